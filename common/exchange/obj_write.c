#include "exchange/obj.h"

#include "base/names.h"
#include "base/print_number.h"

/* A name as one word that starts no comment and continues no line. */
static void put_name(xr_buffer *out, const char *utf8, bool keep_spaces)
{
    for (const char *at = utf8; *at; at++) {
        const uint8_t c = (uint8_t)*at;
        const bool breaks = c < ' ' || (!keep_spaces && (c == ' ' || c == '#'));
        xr_put_byte(out, breaks ? '_' : c == '\\' ? '/' : c);
    }
}

/* One name for each pair of texture and shader. `is_new` is set at a pair's first use. */
static const char *material_of(xr_names *known, const xr_mesh *mesh, bool *is_new)
{
    xr_arena *const arena = known->arena;
    xr_buffer buffer = {0};
    put_name(&buffer, mesh->texture[0] ? xr_to_utf8(arena, mesh->texture) : "untextured", false);
    const char *const name = xr_keep_string(arena, &buffer);
    const char *const key = xr_sprintf(arena, "%s\n%s", mesh->texture, mesh->shader);
    xr_named *entry = key ? xr_names_add(known, key) : NULL;
    uint32_t number = entry ? entry->value : 1;
    *is_new = number == 0;
    if (*is_new && (entry = xr_names_add(known, name))) {
        number = ++entry->value;
        if ((entry = xr_names_add(known, key)))
            entry->value = number;
    }
    const char *const numbered = number > 1 ? xr_sprintf(arena, "%s~%u", name, number) : name;
    return numbered ? numbered : name;
}

static size_t put_floats(xr_buffer *out, const char *keyword, const float *values, size_t count)
{
    size_t replaced = 0;
    char *at = xr_room(out, (size_t)4 * XR_NUMBER_ROOM);
    if (!at)
        return 0;
    while (*keyword)
        *at++ = *keyword++;
    for (size_t i = 0; i < count; i++) {
        const bool finite = isfinite(values[i]);
        replaced += !finite;
        *at++ = ' ';
        at = xr_print_float(at, finite ? values[i] + 0.0F : 0); /* the sum turns -0 into 0 */
    }
    *at++ = '\n';
    xr_filled(out, at);
    return replaced;
}

static size_t put_vertices(xr_buffer *out, const xr_mesh *mesh)
{
    size_t replaced = 0;
    const xr_vertex *const end = mesh->vertices + mesh->vertex_count;
    for (const xr_vertex *v = mesh->vertices; v < end; v++)
        replaced +=
            put_floats(out, "v", (const float[]){v->position.x, v->position.y, -v->position.z}, 3);
    for (const xr_vertex *v = mesh->vertices; v < end; v++)
        replaced += put_floats(out, "vt", (const float[]){v->u, 1 - v->v}, 2);
    for (const xr_vertex *v = mesh->vertices; mesh->has_normals && v < end; v++)
        replaced +=
            put_floats(out, "vn", (const float[]){v->normal.x, v->normal.y, -v->normal.z}, 3);
    return replaced;
}

static void put_faces(xr_buffer *out, const xr_mesh *mesh, size_t first_vertex, size_t first_normal)
{
    static const size_t reversed[] = {0, 2, 1};
    for (size_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
        char *at = xr_room(out, (size_t)10 * XR_NUMBER_ROOM);
        if (!at)
            return;
        *at++ = 'f';
        for (size_t corner = 0; corner < 3; corner++) {
            const size_t index = mesh->indices[3 * triangle + reversed[corner]];
            *at++ = ' ';
            at = xr_print_unsigned(at, first_vertex + index);
            *at++ = '/';
            at = xr_print_unsigned(at, first_vertex + index);
            if (mesh->has_normals) {
                *at++ = '/';
                at = xr_print_unsigned(at, first_normal + index);
            }
        }
        *at++ = '\n';
        xr_filled(out, at);
    }
}

size_t xr_write_obj(xr_buffer *out, xr_arena *arena, const xr_model *model, const char *library)
{
    if (library) {
        xr_puts(out, "mtllib ");
        put_name(out, library, true);
        xr_put_byte(out, '\n');
    }
    xr_names materials = {.arena = arena};
    size_t replaced = 0, number = 0, first_vertex = 1, first_normal = 1;
    for (const xr_mesh *mesh = model->meshes; mesh; mesh = mesh->next) {
        bool is_new = false;
        xr_putf(out, "g mesh_%zu\nusemtl %s\n", number++, material_of(&materials, mesh, &is_new));
        replaced += put_vertices(out, mesh);
        put_faces(out, mesh, first_vertex, first_normal);
        first_vertex += mesh->vertex_count;
        first_normal += mesh->has_normals ? mesh->vertex_count : 0;
    }
    return replaced;
}

void xr_write_mtl(xr_buffer *out, xr_arena *arena, const xr_model *model)
{
    xr_names materials = {.arena = arena};
    for (const xr_mesh *mesh = model->meshes; mesh; mesh = mesh->next) {
        bool is_new = false;
        const char *const name = material_of(&materials, mesh, &is_new);
        if (!is_new)
            continue;
        xr_putf(out, "newmtl %s\n# shader ", name);
        put_name(out, xr_to_utf8(arena, mesh->shader), true);
        xr_puts(out, "\nKd 1 1 1\n");
        if (mesh->texture[0]) {
            xr_puts(out, mesh->texture[0] == '-' ? "map_Kd ./" : "map_Kd ");
            put_name(out, xr_to_utf8(arena, mesh->texture), true);
            xr_puts(out, ".dds\n");
        }
        xr_put_byte(out, '\n');
    }
}
