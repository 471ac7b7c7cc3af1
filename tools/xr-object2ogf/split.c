/* Shares the faces of a model out among the meshes of the .ogf, and makes their vertices. The faces
 * with the same texture, shader and breakable bone form a batch. A batch becomes one mesh, or
 * several if it has too many vertices. */
#include "compile.h"

#include "model/write.h"

enum { BREAKABLE = 1, MOST_VERTICES = XR_MOST_VERTICES - 1, MOST_IN_WINDOW = UINT16_MAX };
/* A source vertex becomes up to four: for the front or back, with the texture mirrored or not. */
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
    uint32_t *batches; /* the batch of each face */
    size_t face_count;

    ogf_mesh *first, *current;
    vertex *vertices;  /* room for the vertices of the current mesh */
    uint16_t *indices; /* room for the indices of all meshes that are still to come */
    uint32_t earlier;  /* how many vertices the meshes before the current one have */
    bool may_repeat;   /* the current mesh has back faces or several surfaces, so needs merging */
} splitter;

/* A breakable bone takes its descendants with it, so their faces need meshes of their own. */
static const uint32_t *breakable_groups(xr_arena *arena, const xr_model *model)
{
    const uint32_t *const order = xr_bones_in_sdk_order(arena, model);
    uint32_t *const groups = XR_NEW(arena, uint32_t, model->bone_count + 1);
    for (size_t i = 0; i < model->bone_count; i++) {
        const xr_bone *const bone = &model->bones[order[i]];
        const bool starts_one =
            bone->parent == XR_NO_PARENT || xr_get_integer(bone->records, "ik_flags") & BREAKABLE;
        groups[order[i]] = starts_one ? order[i] : groups[bone->parent];
    }
    return groups;
}

static void list_faces(splitter *split, const xr_mesh *mesh, const uint32_t *groups,
                       xr_names *batches)
{
    xr_arena *const arena = split->state->tree.arena;
    uint32_t *const made = XR_NEW(arena, uint32_t, VARIANTS * mesh->vertex_count);
    uint32_t *const batch_of = XR_NEW(arena, uint32_t, split->state->model.bone_count + 1);
    const bool splits_seams = mesh->links && !xr_has_closed_seams(mesh); /* for the tangents */
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *const corners = &mesh->indices[3 * i];
        if (!xr_is_visible_face(mesh, corners)) {
            xr_add_warning(&split->state->warnings, 1, "degenerate faces are left out");
            continue;
        }
        const uint32_t group = mesh->links ? groups[mesh->links[corners[0]].bones[0]] : 0;
        if (!batch_of[group])
            batch_of[group] =
                1 + xr_number_key(batches, xr_sprintf(arena, "%s\n%s\n%u", mesh->texture,
                                                      mesh->shader, group));
        split->batches[split->face_count] = batch_of[group] - 1;
        split->faces[split->face_count++] = (face){mesh, corners, made, splits_seams};
    }
}

/* The SDK merges normals that agree within 0.001. Adding zero turns -0 into 0. */
static float rounded(float value)
{
    return rintf(value * 1000) + 0;
}

/* Merges the vertices that differ only in their tangents, and adds those up. */
static void merge_vertices(ogf_mesh *mesh, xr_arena *arena)
{
    typedef struct {
        xr_vertex vertex;
        xr_links links;
        uint32_t is_mirrored;
    } key;
    key *const keys = XR_NEW(arena, key, mesh->vertex_count);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const vertex *const own = &mesh->vertices[i];
        const xr_vec3 normal = {rounded(own->normal.x), rounded(own->normal.y),
                                rounded(own->normal.z)};
        keys[i] = (key){{own->position, normal, own->u, own->v}, own->links, own->is_mirrored};
    }
    uint32_t *const numbers =
        xr_find_first_equal_keys(arena, keys, sizeof *keys, mesh->vertex_count);
    uint32_t kept = 0;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const vertex own = mesh->vertices[i];
        if (numbers[i] == i) {
            numbers[i] = kept;
            mesh->vertices[kept++] = own;
            continue;
        }
        numbers[i] = numbers[numbers[i]];
        vertex *const first = &mesh->vertices[numbers[i]];
        first->tangent = xr_add(first->tangent, own.tangent);
        first->binormal = xr_add(first->binormal, own.binormal);
    }
    mesh->vertex_count = kept;
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++)
        mesh->indices[i] = (uint16_t)numbers[mesh->indices[i]];
}

static void close_mesh(splitter *split)
{
    ogf_mesh *const done = split->current;
    if (!done)
        return;
    split->earlier += (uint32_t)done->vertex_count;
    split->indices += 3 * done->triangle_count;
    done->vertices = (void *)xr_copy(split->state->tree.arena, split->vertices,
                                     done->vertex_count * sizeof(vertex));
    if (split->may_repeat)
        merge_vertices(done, split->state->tree.arena);
    split->may_repeat = false;
    for (size_t i = 0; i < done->vertex_count; i++)
        xr_extend(&done->box, done->vertices[i].position);
}

static void start_mesh(splitter *split, const xr_mesh *material)
{
    ogf_mesh *const next = XR_NEW(split->state->tree.arena, ogf_mesh, 1);
    close_mesh(split);
    *next = (ogf_mesh){.material = material, .indices = split->indices, .box = XR_NO_EXTENT};
    *(split->current ? &split->current->next : &split->first) = next;
    split->current = next;
}

typedef struct {
    xr_vec3 normal, tangent, binormal;
    float uv_area;
} tangent_frame;

static tangent_frame tangent_frame_of(const face *source)
{
    const xr_vertex *const all = source->mesh->vertices;
    const xr_vertex a = all[source->corners[0]], b = all[source->corners[1]],
                    c = all[source->corners[2]];
    const xr_tangents own = xr_face_tangents(&a, &b, &c);
    return (tangent_frame){xr_face_normal(a.position, b.position, c.position), own.tangent,
                           own.binormal, xr_uv_area(&a, &b, &c)};
}

static vertex new_vertex(const xr_mesh *mesh, uint32_t index, const tangent_frame *axes, bool back)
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

static void add_triangle(splitter *split, const face *source, const tangent_frame *axes, bool back)
{
    const bool mirrored = source->splits_seams && (back ? axes->uv_area > 0 : axes->uv_area < 0);
    const size_t variant = (back ? BACK : 0) | (mirrored ? MIRRORED : 0);
    size_t needed = 0;
    for (size_t i = 0; i < 3; i++)
        needed += source->made[(size_t)VARIANTS * source->corners[i] + variant] <= split->earlier;
    const bool is_full =
        split->current->vertex_count + needed > MOST_VERTICES ||
        (source->mesh->links && split->current->triangle_count == XR_MOST_SKINNED_TRIANGLES) ||
        (split->state->is_progressive && split->current->triangle_count == MOST_IN_WINDOW);
    if (is_full)
        start_mesh(split, source->mesh);
    ogf_mesh *const out = split->current;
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
}

static void add_batch(splitter *split, const uint32_t *faces, size_t count)
{
    start_mesh(split, split->faces[faces[0]].mesh);
    for (size_t i = 0; i < count; i++) {
        const face *const source = &split->faces[faces[i]];
        const tangent_frame axes = tangent_frame_of(source);
        add_triangle(split, source, &axes, false);
        if (source->mesh->two_sided)
            add_triangle(split, source, &axes, true);
    }
}

ogf_mesh *split_meshes(compilation *state)
{
    xr_arena *const arena = state->tree.arena;
    size_t faces = 0, corners = 0;
    for (const xr_mesh *mesh = state->model.meshes; mesh; mesh = mesh->next) {
        faces += mesh->triangle_count;
        corners += (mesh->two_sided ? 6 : 3) * mesh->triangle_count;
    }
    splitter split = {.state = state,
                      .faces = XR_NEW(arena, face, faces),
                      .batches = XR_NEW(arena, uint32_t, faces),
                      .vertices = XR_NEW(arena, vertex, xr_min(corners, MOST_VERTICES)),
                      .indices = XR_NEW(arena, uint16_t, corners)};
    const uint32_t *const groups = breakable_groups(arena, &state->model);
    xr_names batches = {.arena = arena};
    for (const xr_mesh *mesh = state->model.meshes; mesh; mesh = mesh->next)
        list_faces(&split, mesh, groups, &batches);
    const xr_buckets sorted =
        xr_sort_by_key(arena, split.batches, batches.count, NULL, split.face_count);
    for (size_t batch = 0; batch < batches.count; batch++)
        add_batch(&split, sorted.items + sorted.starts[batch],
                  sorted.starts[batch + 1] - sorted.starts[batch]);
    close_mesh(&split);
    return split.first;
}
