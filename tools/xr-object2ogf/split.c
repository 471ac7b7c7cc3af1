/* Sharing out the faces among the meshes of an .ogf. */
#include "compile.h"

#include "model/seams.h"
#include "model/skinning.h"
#include "model/weld.h"

enum { BREAKABLE = 1 };
/* A source vertex becomes up to four: for either side, and either way round of the texture. */
enum { BACK = 1, MIRRORED = 2, VARIANTS = 4 };

typedef struct {
    const xr_mesh *mesh;
    const uint32_t *corners;
    uint32_t *made; /* for each variant of the mesh's vertices: its number among all made, plus 1 */
    bool splits_seams;
} face;

typedef struct {
    compilation *state;
    face *faces;
    uint32_t *parts; /* of each face */
    size_t face_count;

    piece *first, *current;
    vertex *vertices;  /* room for the current piece's */
    uint16_t *indices; /* room for all */
    uint32_t earlier;  /* vertices in the pieces before it */
    bool may_repeat;   /* it has back faces, or faces of several surfaces */
} splitter;

/* A breakable bone takes its descendants with it, so their faces need meshes of their own. */
static const uint32_t *breakable_groups(xr_arena *arena, const xr_model *model)
{
    const uint32_t *const order = xr_bones_in_sdk_order(arena, model);
    uint32_t *const groups = order ? XR_NEW(arena, uint32_t, model->bone_count + 1) : NULL;
    for (size_t i = 0; groups && i < model->bone_count; i++) {
        const xr_bone *const bone = &model->bones[order[i]];
        const bool starts_one =
            bone->parent == XR_NO_PARENT || xr_get_integer(bone->records, "ik_flags") & BREAKABLE;
        groups[order[i]] = starts_one ? order[i] : groups[bone->parent];
    }
    return groups;
}

static void list_faces(splitter *split, const xr_mesh *mesh, const uint32_t *groups,
                       xr_names *parts)
{
    xr_arena *const arena = split->state->tree.arena;
    uint32_t *const made = XR_NEW(arena, uint32_t, VARIANTS * mesh->vertex_count);
    uint32_t *const part_of = XR_NEW(arena, uint32_t, split->state->model.bone_count + 1);
    const bool splits_seams = mesh->links && !xr_has_closed_seams(mesh); /* for the tangents */
    for (size_t i = 0; made && part_of && i < mesh->triangle_count; i++) {
        const uint32_t *const corners = &mesh->indices[3 * i];
        if (!xr_is_visible_face(mesh, corners)) {
            xr_add_loss(&split->state->losses, 1, "degenerate faces are left out");
            continue;
        }
        const uint32_t group = mesh->links ? groups[mesh->links[corners[0]].bones[0]] : 0;
        if (!part_of[group])
            part_of[group] = 1 + xr_number_key(parts, xr_sprintf(arena, "%s\n%s\n%u", mesh->texture,
                                                                 mesh->shader, group));
        split->parts[split->face_count] = part_of[group] - 1;
        split->faces[split->face_count++] = (face){mesh, corners, made, splits_seams};
    }
}

static void close_piece(splitter *split)
{
    piece *const done = split->current;
    if (!done)
        return;
    split->earlier += (uint32_t)done->vertex_count;
    split->indices += 3 * done->triangle_count;
    done->vertices = (void *)xr_copy(split->state->tree.arena, split->vertices,
                                     done->vertex_count * sizeof(vertex));
    if (done->vertices && split->may_repeat)
        merge_vertices(done, split->state->tree.arena);
    split->may_repeat = false;
}

static bool start_piece(splitter *split, const xr_mesh *material)
{
    piece *const next = XR_NEW(split->state->tree.arena, piece, 1);
    if (!next)
        return false;
    close_piece(split);
    *next = (piece){.material = material, .indices = split->indices};
    *(split->current ? &split->current->next : &split->first) = next;
    split->current = next;
    return true;
}

typedef struct {
    xr_vec3 normal, tangent, binormal;
    float uv_area;
} frame;

/* The directions in which u and v grow; zero if the face has no area in the texture. */
static frame frame_of(const face *source)
{
    const xr_vertex *const all = source->mesh->vertices;
    const xr_vertex a = all[source->corners[0]], b = all[source->corners[1]],
                    c = all[source->corners[2]];
    const xr_vec3 ab = xr_subtract(b.position, a.position),
                  ac = xr_subtract(c.position, a.position);
    const float u1 = b.u - a.u, v1 = b.v - a.v, u2 = c.u - a.u, v2 = c.v - a.v;
    const float area = xr_uv_area(&a, &b, &c), share = isnormal(area) ? 1 / area : 0;
    const xr_vec3 none = {0};
    return (frame){xr_face_normal(a.position, b.position, c.position),
                   xr_unit(xr_subtract(xr_scale(ab, v2 * share), xr_scale(ac, v1 * share)), none),
                   xr_unit(xr_subtract(xr_scale(ac, u1 * share), xr_scale(ab, u2 * share)), none),
                   area};
}

static vertex new_vertex(const xr_mesh *mesh, uint32_t index, const frame *axes, bool back)
{
    const xr_vertex *const given = &mesh->vertices[index];
    const xr_vec3 normal = isnormal(xr_dot(given->normal, given->normal))
                               ? given->normal
                               : xr_unit(axes->normal, (xr_vec3){0, 1, 0});
    return (vertex){.position = given->position,
                    .normal = xr_scale(normal, back ? -1 : 1),
                    .u = given->u,
                    .v = given->v,
                    .links = mesh->links ? mesh->links[index] : (xr_links){{0}, {0}}};
}

static bool add_triangle(splitter *split, const face *source, const frame *axes, bool back)
{
    const bool mirrored = source->splits_seams && (back ? axes->uv_area > 0 : axes->uv_area < 0);
    const size_t variant = (back ? BACK : 0) | (mirrored ? MIRRORED : 0);
    size_t needed = 0;
    for (size_t i = 0; i < 3; i++)
        needed += source->made[(size_t)VARIANTS * source->corners[i] + variant] <= split->earlier;
    /* The engine numbers a skinned mesh's triangles in 16 bits too. */
    const bool is_full = split->current->vertex_count + needed > MOST_VERTICES ||
                         (source->mesh->links && split->current->triangle_count == UINT16_MAX);
    if (is_full && !start_piece(split, source->mesh))
        return false;
    piece *const out = split->current;
    split->may_repeat |= back || source->mesh != out->material;
    for (size_t i = 0; i < 3; i++) {
        const uint32_t index = source->corners[back ? (3 - i) % 3 : i];
        uint32_t *const made = &source->made[(size_t)VARIANTS * index + variant];
        if (*made <= split->earlier) {
            split->vertices[out->vertex_count] = new_vertex(source->mesh, index, axes, back);
            split->vertices[out->vertex_count++].is_mirrored = mirrored;
            *made = split->earlier + (uint32_t)out->vertex_count;
        }
        const uint32_t number = *made - split->earlier - 1;
        vertex *const shared = &split->vertices[number];
        shared->tangent = xr_add(shared->tangent, axes->tangent);
        shared->binormal = xr_add(shared->binormal, axes->binormal);
        out->indices[3 * out->triangle_count + i] = (uint16_t)number;
    }
    out->triangle_count++;
    return true;
}

static bool add_part(splitter *split, const uint32_t *faces, size_t count)
{
    bool done = start_piece(split, split->faces[faces[0]].mesh);
    for (size_t i = 0; done && i < count; i++) {
        const face *const source = &split->faces[faces[i]];
        const frame axes = frame_of(source);
        done = add_triangle(split, source, &axes, false) &&
               (!source->mesh->two_sided || add_triangle(split, source, &axes, true));
    }
    return done;
}

piece *split_meshes(compilation *state)
{
    xr_arena *const arena = state->tree.arena;
    size_t faces = 0, corners = 0;
    for (const xr_mesh *mesh = state->model.meshes; mesh; mesh = mesh->next) {
        faces += mesh->triangle_count;
        corners += (mesh->two_sided ? 6 : 3) * mesh->triangle_count;
    }
    splitter split = {.state = state,
                      .faces = XR_NEW(arena, face, faces),
                      .parts = XR_NEW(arena, uint32_t, faces),
                      .vertices = XR_NEW(arena, vertex, xr_min(corners, MOST_VERTICES)),
                      .indices = XR_NEW(arena, uint16_t, corners)};
    const uint32_t *const groups = breakable_groups(arena, &state->model);
    xr_names parts = {.arena = arena};
    for (const xr_mesh *mesh = state->model.meshes; mesh && !arena->failed; mesh = mesh->next)
        list_faces(&split, mesh, groups, &parts);
    const xr_buckets sorted =
        xr_sort_by_key(arena, split.parts, parts.count, NULL, split.face_count);
    for (size_t part = 0; part < parts.count && !arena->failed; part++)
        add_part(&split, sorted.items + sorted.starts[part],
                 sorted.starts[part + 1] - sorted.starts[part]);
    close_piece(&split);
    return arena->failed ? NULL : split.first;
}
