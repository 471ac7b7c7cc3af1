#include "exchange/obj_write.h"

#include "base/print_number.h"

/* Writes a name without the characters that would split it, start a comment or continue a line. */
static void put_name(xr_buffer *out, const char *utf8, bool keep_spaces)
{
    for (const char *at = utf8; *at; at++) {
        const uint8_t c = (uint8_t)*at;
        const bool breaks = c < ' ' || c == 0x7f || (!keep_spaces && (c == ' ' || c == '#'));
        xr_put_byte(out, breaks ? '_' : c == '\\' ? '/' : c);
    }
}

/* Returns the material's name: that of the texture, with `~2` and so on for each further shader
 * that it is used with. `is_new` tells whether this is the material's first use. */
static const char *material_of(xr_names *known, const xr_mesh *mesh, bool *is_new)
{
    xr_arena *const arena = known->arena;
    xr_buffer buffer = {0};
    const char *const plain = mesh->material ? mesh->material : "untextured";
    put_name(&buffer, mesh->texture[0] ? xr_to_utf8(arena, mesh->texture) : plain, false);
    const char *const name = xr_keep_string(arena, &buffer);
    const char *const key = xr_sprintf(arena, "%s\n%s\n%s", name, mesh->texture, mesh->shader);
    const xr_named *const entry = xr_names_find(known, key);
    const uint32_t number = entry ? entry->value : ++xr_names_add(known, name)->value;
    *is_new = !entry;
    if (*is_new)
        xr_names_add(known, key)->value = number;
    return number > 1 ? xr_sprintf(arena, "%s~%u", name, number) : name;
}

typedef struct {
    xr_buffer *out;
    xr_names materials;
    size_t replaced, mesh_count;    /* `replaced` counts the values that were not finite */
    size_t positions, uvs, normals; /* how many of each have been written */
    xr_picture_of *picture_of;
    void *context;
} writer;

static void put_floats(writer *state, const char *keyword, const float *values, size_t count)
{
    char *at = xr_room(state->out, (size_t)4 * XR_NUMBER_ROOM);
    while (*keyword)
        *at++ = *keyword++;
    for (size_t i = 0; i < count; i++) {
        const bool finite = isfinite(values[i]);
        state->replaced += !finite;
        *at++ = ' ';
        at = xr_print_float(at, finite ? values[i] + 0.0F : 0); /* the sum turns -0 into 0 */
    }
    *at++ = '\n';
    xr_filled(state->out, at);
}

static inline void put_vector(writer *state, const char *keyword, xr_vec3 v)
{
    put_floats(state, keyword, (const float[]){v.x, v.y, -v.z}, 3);
}

static void put_vertices(writer *state, const xr_mesh *mesh, const xr_placement *place)
{
    const xr_vertex *const end = mesh->vertices + mesh->vertex_count;
    for (const xr_vertex *v = mesh->vertices; v < end; v++)
        put_vector(state, "v", place ? xr_place_point(place, v->position) : v->position);
    for (const xr_vertex *v = mesh->vertices; !mesh->lacks_uv && v < end; v++)
        put_floats(state, "vt", (const float[]){v->u, 1 - v->v}, 2);
    for (const xr_vertex *v = mesh->vertices; mesh->has_normals && v < end; v++)
        put_vector(state, "vn", place ? xr_place_normal(place, v->normal) : v->normal);
}

static void put_faces(const writer *state, const xr_mesh *mesh, bool is_mirrored)
{
    const size_t order[] = {0, is_mirrored ? 1 : 2, is_mirrored ? 2 : 1};
    for (size_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
        char *at = xr_room(state->out, (size_t)10 * XR_NUMBER_ROOM);
        *at++ = 'f';
        for (size_t corner = 0; corner < 3; corner++) {
            const size_t number = (size_t)mesh->indices[3 * triangle + order[corner]] + 1;
            *at++ = ' ';
            at = xr_print_unsigned(at, state->positions + number);
            if (!mesh->lacks_uv || mesh->has_normals)
                *at++ = '/';
            if (!mesh->lacks_uv)
                at = xr_print_unsigned(at, state->uvs + number);
            if (mesh->has_normals) {
                *at++ = '/';
                at = xr_print_unsigned(at, state->normals + number);
            }
        }
        *at++ = '\n';
        xr_filled(state->out, at);
    }
}

static void put_group(writer *state, const char *name)
{
    xr_puts(state->out, "g ");
    if (name[0])
        put_name(state->out, xr_to_utf8(state->materials.arena, name), false);
    else
        xr_putf(state->out, "mesh_%zu", state->mesh_count);
    xr_put_byte(state->out, '\n');
    state->mesh_count++;
}

static void put_mesh(void *context, const xr_mesh *mesh, const xr_placement *place)
{
    writer *const state = context;
    bool is_new = false;
    if (!place || mesh == place->model->meshes)
        put_group(state, place ? place->name : mesh->name);
    xr_putf(state->out, "usemtl %s\n", material_of(&state->materials, mesh, &is_new));
    put_vertices(state, mesh, place);
    put_faces(state, mesh, xr_is_mirrored(place));
    state->positions += mesh->vertex_count;
    state->uvs += mesh->lacks_uv ? 0 : mesh->vertex_count;
    state->normals += mesh->has_normals ? mesh->vertex_count : 0;
}

static void put_loose(writer *state, const xr_model *model)
{
    if (model->point_count > 0)
        put_group(state, "points");
    for (size_t i = 0; i < model->point_count; i++) {
        put_vector(state, "v", model->points[i]);
        xr_putf(state->out, "p %zu\n", ++state->positions);
    }
    if (model->edge_count > 0)
        put_group(state, "edges");
    for (size_t i = 0; i < model->edge_count; i++, state->positions += 2) {
        put_vector(state, "v", model->edges[2 * i]);
        put_vector(state, "v", model->edges[2 * i + 1]);
        xr_putf(state->out, "l %zu %zu\n", state->positions + 1, state->positions + 2);
    }
}

size_t xr_write_obj(xr_buffer *out, xr_arena *arena, const xr_model *model, const char *library)
{
    if (library) {
        xr_puts(out, "mtllib ");
        put_name(out, library, true);
        xr_put_byte(out, '\n');
    }
    writer state = {.out = out, .materials.arena = arena};
    xr_each_mesh(model, put_mesh, &state);
    put_loose(&state, model);
    for (const xr_placement *place = model->placements; place; place = place->next)
        if (!place->model && xr_record(place->records, "reference"))
            put_group(&state, place->name);
    return state.replaced;
}

static void put_map(xr_buffer *out, const char *keyword, const char *path, const char *extension)
{
    xr_putf(out, "%s %s", keyword, path[0] == '-' ? "./" : "");
    put_name(out, path, true);
    xr_putf(out, "%s\n", extension);
}

static void put_material(void *context, const xr_mesh *mesh, const xr_placement *place)
{
    (void)place;
    writer *const state = context;
    xr_arena *const arena = state->materials.arena;
    bool is_new = false;
    const char *const name = material_of(&state->materials, mesh, &is_new);
    if (!is_new)
        return;
    xr_putf(state->out, "newmtl %s\n# shader ", name);
    put_name(state->out, xr_to_utf8(arena, mesh->shader), true);
    xr_puts(state->out, "\nKd 1 1 1\n");
    const char *const picture = mesh->texture[0] && state->picture_of
                                    ? state->picture_of(state->context, mesh->texture)
                                    : NULL;
    if (picture)
        put_map(state->out, "map_Kd", picture, "");
    else if (mesh->texture[0])
        put_map(state->out, "map_Kd", xr_to_utf8(arena, mesh->texture), ".dds");
    if (picture && xr_transparency_of(mesh) != XR_OPAQUE)
        put_map(state->out, "map_d", picture, "");
    xr_put_byte(state->out, '\n');
}

void xr_write_mtl(xr_buffer *out, xr_arena *arena, const xr_model *model, xr_picture_of *picture_of,
                  void *context)
{
    xr_each_mesh(
        model, put_material,
        &(writer){out, .materials.arena = arena, .picture_of = picture_of, .context = context});
}
