/* Makes what lets the game draw less. A portal is an opening through which one sector is seen from
 * another, and an occluder is a face behind which nothing is drawn. */
#include "level.h"

#include "base/parse_number.h"
#include "formats/level_parts.h"
#include "formats/shared_layouts.h"

#include <stdlib.h>

typedef struct {
    uint32_t sectors[2], count; /* the first sector is in front of it */
    xr_vec3 points[XR_MOST_PORTAL_POINTS];
} portal;

static void add_point(portal *opening, xr_vec3 point)
{
    for (size_t i = 0; i < xr_min(opening->count, XR_MOST_PORTAL_POINTS); i++)
        if (xr_same_place(opening->points[i], point))
            return;
    if (opening->count++ < XR_MOST_PORTAL_POINTS)
        opening->points[opening->count - 1] = point;
}

/* Sets the portal's points, in any order, and returns the sum of the normals of its triangles. */
static xr_vec3 gather_points(const xr_gltf_node *node, portal *opening)
{
    xr_vec3 normal = {0};
    const xr_mesh *mesh = node->meshes;
    for (size_t n = 0; n < node->mesh_count; n++, mesh = mesh->next) {
        for (size_t i = 0; i < mesh->triangle_count; i++) {
            xr_vec3 corners[3];
            for (size_t corner = 0; corner < 3; corner++) {
                corners[corner] = mesh->vertices[mesh->indices[3 * i + corner]].position;
                add_point(opening, corners[corner]);
            }
            normal = xr_add(normal, xr_polygon_area(corners, 3));
        }
    }
    return normal;
}

static xr_vec3 centre_of(const portal *opening)
{
    xr_vec3 sum = {0};
    for (size_t i = 0; i < opening->count; i++)
        sum = xr_add(sum, opening->points[i]);
    return xr_scale(sum, 1 / (float)opening->count);
}

/* Puts the points in their order around the normal. The first stays first. */
static void order_points(portal *opening, xr_vec3 normal)
{
    xr_vec3 *const points = opening->points;
    const xr_vec3 centre = centre_of(opening), start = xr_subtract(points[0], centre);
    float angles[XR_MOST_PORTAL_POINTS] = {0};
    for (size_t i = 1; i < opening->count; i++) {
        const xr_vec3 point = points[i], arm = xr_subtract(point, centre);
        const float angle =
            (float)XR_PI - xr_atan2(xr_dot(xr_cross(start, arm), normal), -xr_dot(start, arm));
        size_t at = i;
        for (; at > 1 && angles[at - 1] > angle; at--) {
            angles[at] = angles[at - 1];
            points[at] = points[at - 1];
        }
        angles[at] = angle;
        points[at] = point;
    }
}

static bool is_flat_and_convex(const portal *opening, xr_vec3 normal)
{
    const xr_vec3 *const points = opening->points;
    for (size_t i = 0; i < opening->count; i++) {
        const xr_vec3 edge = xr_subtract(points[(i + 1) % opening->count], points[i]);
        const xr_vec3 next =
            xr_subtract(points[(i + 2) % opening->count], points[(i + 1) % opening->count]);
        const float length = xr_length(edge);
        if (fabsf(xr_dot(edge, normal)) > 0.1F * length ||
            xr_dot(xr_cross(edge, next), normal) < -0.1F * length * xr_length(next))
            return false;
    }
    return true;
}

/* Returns the sector that the user's custom property or else the exported record gives for a side,
 * or `otherwise` if there is neither. */
static uint32_t stated_sector(const level *work, const xr_gltf_node *node, const char *side,
                              bool trusts_record, uint32_t otherwise)
{
    const xr_json *const property = xr_json_get(xr_json_get(node->json, "extras"), side);
    if (property && property->kind == XR_JSON_NUMBER)
        return property->number >= 0 && property->number < NO_SECTOR ? (uint32_t)property->number
                                                                     : NO_SECTOR;
    const char *const text = property ? xr_json_text(xr_json_get(node->json, "extras"), side)
                                      : xr_get_string(records_of(work, node), side);
    int64_t number = 0;
    if (!property && (!text[0] || !trusts_record))
        return otherwise;
    return xr_parse_integer(xr_text_of(text), 0, NO_SECTOR, &number) == XR_PARSED ? (uint32_t)number
                                                                                  : NO_SECTOR;
}

/* A copy of an exported portal has the records of that one, wherever it is put. So the records of a
 * moved portal count only if the collision does not tell its sides apart. */
static void choose_sectors(const level *work, const xr_gltf_node *node, xr_vec3 normal,
                           portal *opening)
{
    const xr_vec3 centre = centre_of(opening), step = xr_scale(normal, 0.3F);
    const uint32_t ahead = sector_at(work, xr_add(centre, step));
    const uint32_t behind = sector_at(work, xr_subtract(centre, step));
    const char *const checksum = xr_get_string(records_of(work, node), "checksum");
    const bool trusts_record =
        ahead == behind || strtoul(checksum, NULL, 10) == xr_checksum_of_shape(node->meshes);
    const uint32_t front = stated_sector(work, node, "front", trusts_record, ahead);
    const uint32_t back = stated_sector(work, node, "back", trusts_record, behind);
    /* The game would see through a portal with swapped sides only from behind. */
    const bool is_swapped = front == behind && back == ahead;
    opening->sectors[0] = is_swapped ? back : front;
    opening->sectors[1] = is_swapped ? front : back;
}

static bool read_portal(level *work, const xr_gltf_node *node, portal *opening)
{
    const xr_vec3 normal = xr_unit(gather_points(node, opening), (xr_vec3){0});
    const char *const name = shown_name(work, node);
    if (opening->count > XR_MOST_PORTAL_POINTS || xr_dot(normal, normal) == 0)
        return xr_fail(&work->job->error,
                       "`%s` is named as a portal, which must be one flat face with 3 to %d "
                       "corners and one side; make it so, or rename it",
                       name, XR_MOST_PORTAL_POINTS);
    order_points(opening, normal);
    if (!is_flat_and_convex(opening, normal))
        xr_say(work->job,
               "the portal `%s` is bent or concave, so things behind it may vanish; flatten it, or "
               "make two of it",
               name);
    choose_sectors(work, node, normal, opening);
    const uint32_t front = opening->sectors[0], back = opening->sectors[1];
    if (front == back || xr_max(front, back) >= work->sector_count)
        return xr_fail(&work->job->error,
                       "the portal `%s` must join two of the %u sectors, but has %s; give it the "
                       "numbers of those in the custom properties front and back",
                       name, work->sector_count,
                       front == back ? "the same one on both sides" : "one that the scene lacks");
    return true;
}

xr_buckets add_portals(level *work)
{
    xr_tree *const records = &work->records;
    const size_t count = work->portals.count;
    portal *const rows = XR_NEW(work->arena, portal, count);
    uint32_t *const sides = XR_NEW(work->arena, uint32_t, 2 * count);
    for (size_t i = 0; i < count; i++) {
        if (!read_portal(work, work->portals.items[i], &rows[i]))
            return (xr_buckets){0};
        memcpy(&sides[2 * i], rows[i].sectors, sizeof rows[i].sectors);
    }
    xr_add_table(records, xr_add_branch(records, records->root, "portals"), "portal",
                 "u32 front back points " XR_SIX_POINTS, rows, count);
    const xr_buckets by_sector =
        xr_sort_by_key(work->arena, sides, work->sector_count, NULL, 2 * count);
    for (size_t i = 0; i < 2 * count; i++)
        by_sector.items[i] /= 2;
    return by_sector;
}

void add_sectors(level *work, const uint32_t *roots, xr_buckets portals)
{
    xr_tree *const records = &work->records;
    xr_node *const sectors = xr_add_branch(records, records->root, "sectors");
    for (uint32_t i = 0; i < work->sector_count; i++) {
        xr_node *const sector = xr_add_branch(records, sectors, xr_sprintf(work->arena, "%u", i));
        const size_t own = portals.starts[i + 1] - portals.starts[i];
        xr_add_integer(records, sector, "visual", roots[i]);
        xr_add_table(records, xr_add_branch(records, sector, "portals"), "portal_id", "u32",
                     &portals.items[portals.starts[i]], own);
        xr_add_warning(work->warnings, own == 0 && work->sector_count > 1,
                       "sectors have no portal, so they cannot be seen from any other");
    }
}

typedef struct {
    xr_vec3 corners[3];
    uint32_t is_two_sided;
} occluder;

const xr_node *make_occluders(level *work)
{
    LIST(occluder) faces = {0};
    for (size_t n = 0; n < work->occluders.count; n++) {
        const xr_mesh *mesh = work->occluders.items[n]->meshes;
        for (size_t left = work->occluders.items[n]->mesh_count; left > 0;
             left--, mesh = mesh->next) {
            occluder face = {.is_two_sided =
                                 mesh->two_sided || xr_glob("*two_sided", mesh->material)};
            for (size_t i = 0; i < 3 * mesh->triangle_count; i++) {
                face.corners[i % 3] = mesh->vertices[mesh->indices[i]].position;
                if (i % 3 == 2)
                    XR_APPEND(work->arena, faces, face);
            }
        }
    }
    if (faces.count == 0)
        return NULL;
    while (faces.count < XR_LEAST_COLLISION_FACES)
        XR_APPEND(work->arena, faces, faces.items[0]);
    xr_tree tree;
    xr_node *const root = xr_start_records(&tree, work->arena, &xr_hom_format);
    xr_add_integer(&tree, root, "version", 0);
    xr_add_table(&tree, xr_add_branch(&tree, root, "faces"), "face", XR_FACE " u32 two_sided",
                 faces.items, faces.count);
    return root;
}
