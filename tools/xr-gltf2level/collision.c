/* Makes the collision mesh. Each of its triangles has a game material and a sector: the game looks
 * at the triangle below the camera to know which sector to draw. */
#include "level.h"

#include "base/parse_number.h"
#include "record/escape.h"

#include <strings.h>

enum { MOST_MATERIAL_ID = (1 << 14) - 1 };

typedef struct {
    LIST(xr_blocker) shapes;
    LIST(uint32_t) materials;
    LIST(uint32_t) sectors;
    size_t given_count; /* of those that come from collision objects, and not from visible ones */
} solid_faces;

/* Returns the game material that the custom property names, or else the material's own name if
 * that can be meant as one. */
static const char *material_name_of(const level *work, const placed_mesh *solid)
{
    const char *const property = xr_get_string(solid->mesh->surface, "game_material");
    const char *const name = solid->mesh->material;
    if (property[0])
        return property;
    if (!solid->is_visible && strncasecmp(name, "collision_", strlen("collision_")) == 0)
        return name + strlen("collision_");
    return xr_game_material_named(&work->materials, name).name ||
                   (!solid->is_visible && strchr(name, '\\'))
               ? name
               : "0";
}

static uint32_t material_id_of(level *work, const placed_mesh *solid)
{
    const char *const name = material_name_of(work, solid);
    const char *const shown = xr_escaped(work->arena, name, XR_AS_ASSET);
    int64_t id = 0;
    const bool is_id = xr_parse_integer(xr_text_of(name), 0, MOST_MATERIAL_ID, &id) == XR_PARSED;
    if (!work->materials.file) {
        xr_add_warning(work->warnings, !is_id,
                       "meshes name a game material, but get id 0, since no gamemtl.xr was found "
                       "to look the name up in (-G names the game)");
        return is_id ? (uint32_t)id : 0;
    }
    const xr_game_material found = is_id ? xr_game_material_with_id(&work->materials, (uint32_t)id)
                                         : xr_game_material_named(&work->materials, name);
    const char *const object = xr_escaped(work->arena, solid->mesh->name, XR_AS_STRING);
    if (!found.name || found.id > MOST_MATERIAL_ID)
        xr_fail(&work->job->error,
                "`%s` has the game material `%s`, which %s does not have for levels; choose one "
                "that `xr-dump -k name -p materials` lists for that file",
                object, shown, work->materials.file->path);
    else if (found.is_dynamic)
        xr_fail(&work->job->error,
                "`%s` has the game material `%s`, which is dynamic: it is for models, and the game "
                "aborts on it in a level; set the material's custom property game_material to "
                "another, such as `default`",
                object, xr_escaped(work->arena, found.name, XR_AS_ASSET));
    return found.id;
}

static void add_faces(level *work, solid_faces *faces, const placed_mesh *solid)
{
    const xr_mesh *const mesh = solid->mesh;
    const uint32_t material = material_id_of(work, solid);
    const size_t sides = mesh->two_sided ? 2 : 1;
    if (faces->shapes.count + sides * mesh->triangle_count > XR_MOST_IMPORTED_TRIANGLES)
        xr_fail(&work->job->error,
                "the collision has over %d triangles; give objects that need none the custom "
                "property collision=0",
                XR_MOST_IMPORTED_TRIANGLES);
    for (size_t i = 0; i < sides * mesh->triangle_count && is_sound(work); i++) {
        xr_blocker shape = {.passing = 0};
        for (size_t corner = 0; corner < 3; corner++) {
            const uint32_t index =
                mesh->indices[3 * (i / sides) + (i % sides ? 2 - corner : corner)];
            /* Adding 0 turns -0 into 0, so that equal points have equal bytes. */
            shape.corners[corner] =
                xr_add(xr_place_point(solid->place, mesh->vertices[index].position), (xr_vec3){0});
        }
        if (solid->is_visible &&
            !xr_is_triangle(shape.corners[0], shape.corners[1], shape.corners[2]))
            continue;
        XR_APPEND(work->arena, faces->shapes, shape);
        XR_APPEND(work->arena, faces->materials, material);
        XR_APPEND(work->arena, faces->sectors, solid->sector);
    }
}

uint32_t sector_at(const level *work, xr_vec3 point)
{
    const float reach = 2 * XR_WORLD_REACH;
    xr_hit hit;
    point.y += 0.05F; /* a floor's own points are in its sector */
    return work->ground && (xr_first_hit(work->ground, (xr_ray){point, {0, -1, 0}, reach}, &hit) ||
                            xr_first_hit(work->ground, (xr_ray){point, {0, 1, 0}, reach}, &hit))
               ? work->ground_sectors[hit.triangle]
               : 0;
}

static void settle_sectors(level *work, const solid_faces *faces)
{
    xr_blocker *const known = XR_NEW(work->arena, xr_blocker, faces->shapes.count);
    uint32_t *const sectors = XR_NEW(work->arena, uint32_t, faces->shapes.count);
    size_t count = 0;
    for (size_t i = 0; work->sector_count > 1 && i < faces->shapes.count; i++) {
        known[count] = faces->shapes.items[i];
        sectors[count] = faces->sectors.items[i];
        count += sectors[count] != NO_SECTOR;
    }
    work->ground = count > 0 ? xr_build_ray_tree(work->arena, known, count) : NULL;
    work->ground_sectors = sectors;
    for (size_t i = 0; i < faces->shapes.count; i++) {
        const xr_vec3 *const at = faces->shapes.items[i].corners;
        if (faces->sectors.items[i] == NO_SECTOR)
            faces->sectors.items[i] =
                sector_at(work, xr_scale(xr_add(xr_add(at[0], at[1]), at[2]), 1.0F / 3));
    }
}

static void warn_of_empty_sectors(const level *work, const solid_faces *faces)
{
    bool *const has_some = XR_NEW(work->arena, bool, work->sector_count);
    for (size_t i = 0; i < faces->sectors.count; i++)
        has_some[faces->sectors.items[i]] = true;
    for (size_t i = 0; i < work->sector_count; i++)
        xr_add_warning(work->warnings, !has_some[i],
                       "sectors have no collision, so nobody can stand in them");
}

static bool check_shape(level *work, const solid_faces *faces)
{
    bool has_area = false, has_floor = false;
    work->box = XR_NO_EXTENT;
    for (size_t i = 0; i < faces->shapes.count; i++) {
        const xr_vec3 *const at = faces->shapes.items[i].corners;
        const xr_vec3 normal = xr_face_normal(at[0], at[1], at[2]);
        has_area |= xr_dot(normal, normal) > 0;
        has_floor |= fabsf(normal.y) > 0.01F;
        for (size_t corner = 0; corner < 3; corner++)
            xr_extend(&work->box, at[corner]);
    }
    const xr_vec3 size = xr_subtract(work->box.high, work->box.low);
    if (work->solids.count == 0)
        return xr_fail(&work->job->error,
                       "nothing in the scene is solid, but a level needs "
                       "collision; remove the custom property collision=0 from the ground");
    if (!has_area)
        return xr_fail(&work->job->error, "the scene is flat: none of its solid triangles has an "
                                          "area; check that no object has a scale of 0");
    if (!has_floor)
        return xr_fail(&work->job->error,
                       "the scene is flat or has only walls, so there is "
                       "nothing to stand on; add a floor, or export it with +Y up");
    if (size.y < 0.001F) {
        xr_say(work->job, "the scene is flat: all that is solid lies at one height, so nothing "
                          "casts a shadow or keeps the player in");
        work->box.high.y += 1; /* the box sizes the game's index of where objects are */
    }
    return true;
}

typedef struct {
    uint32_t a, b, c, material, no_shadows, no_wallmarks, sector;
} collision_row;

typedef struct {
    LIST(xr_vec3) points;
    LIST(collision_row) rows;
} collision_mesh;

/* A visible triangle that the collision has already is not added again. */
static collision_mesh join_points(xr_arena *arena, const solid_faces *faces)
{
    const size_t count = faces->shapes.count;
    xr_vec3 *const corners = XR_NEW(arena, xr_vec3, 3 * count);
    for (size_t i = 0; i < count; i++)
        memcpy(&corners[3 * i], faces->shapes.items[i].corners, 3 * sizeof *corners);
    uint32_t *const numbers = xr_find_first_equal_keys(arena, corners, sizeof *corners, 3 * count);
    collision_mesh mesh = {0};
    for (size_t i = 0; i < 3 * count; i++) {
        const bool is_new = numbers[i] == i;
        numbers[i] = is_new ? (uint32_t)mesh.points.count : numbers[numbers[i]];
        if (is_new)
            XR_APPEND(arena, mesh.points, corners[i]);
    }
    triangle *const keys = XR_NEW(arena, triangle, count);
    for (size_t i = 0; i < count; i++) {
        const uint32_t *const at = &numbers[3 * i];
        const size_t least = at[0] < at[1] && at[0] < at[2] ? 0 : at[1] < at[2] ? 1 : 2;
        keys[i] = (triangle){{at[least], at[(least + 1) % 3], at[(least + 2) % 3]}};
    }
    const uint32_t *const first = xr_find_first_equal_keys(arena, keys, sizeof *keys, count);
    for (size_t i = 0; i < count; i++) {
        const uint32_t *const at = &numbers[3 * i];
        if (i < faces->given_count || first[i] == i)
            XR_APPEND(arena, mesh.rows,
                      (collision_row){at[0], at[1], at[2], faces->materials.items[i],
                                      .sector = faces->sectors.items[i]});
    }
    return mesh;
}

const xr_node *make_collision(level *work)
{
    enum { LEAST_POINTS = 4 };
    solid_faces faces = {0};
    for (size_t turn = 0; turn < 2; turn++) {
        faces.given_count = faces.shapes.count;
        for (size_t i = 0; i < work->solids.count && is_sound(work); i++)
            if (work->solids.items[i].is_visible == turn)
                add_faces(work, &faces, &work->solids.items[i]);
    }
    if (!is_sound(work) || !check_shape(work, &faces))
        return NULL;
    settle_sectors(work, &faces);
    warn_of_empty_sectors(work, &faces);
    const collision_mesh mesh = join_points(work->arena, &faces);
    if (mesh.points.count < LEAST_POINTS) {
        xr_fail(&work->job->error, "the scene is a single flat triangle, but the game needs a "
                                   "collision mesh of two or more; add some ground");
        return NULL;
    }
    xr_tree tree;
    xr_node *const root = xr_start_records(&tree, work->arena, &xr_cform_format);
    xr_add_integer(&tree, root, "version", 4);
    xr_add_vec3(&tree, root, "box_min", work->box.low);
    xr_add_vec3(&tree, root, "box_max", work->box.high);
    xr_add_table(&tree, root, "vertex", XR_VEC3, mesh.points.items, mesh.points.count);
    xr_add_table(&tree, root, "triangle", "u32 a b c material_id no_shadows no_wallmarks sector_id",
                 mesh.rows.items, mesh.rows.count);
    return root;
}
