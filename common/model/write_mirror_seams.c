/* A mirror seam is a line along which a texture is flipped over, as down the middle of a face. A
 * bump map needs separate vertices on either side of it, so xr-object2ogf splits such seams. Older
 * compilers did not, and a model of theirs should not gain vertices by being decompiled and
 * compiled again. So xr-ogf2object leaves a note in the .object to keep its seams closed. */
#include "model/write.h"

#include "formats/edit.h"

/* The note is the second of a mesh's `options`, which the SDK saves but never uses. Old files have
 * junk there, so the value is one that will not turn up by chance. */
enum { CLOSED_SEAMS = 0x78720001 };

enum { PLAIN_SIDE = 1, MIRRORED_SIDE = 2, BOTH_SIDES = 3 };

static uint32_t *first_equal_vertices(xr_arena *arena, const xr_mesh *mesh)
{
    typedef struct {
        xr_vertex vertex;
        xr_links links;
    } key;
    key *const keys = XR_NEW(arena, key, mesh->vertex_count);
    for (size_t i = 0; i < mesh->vertex_count; i++)
        keys[i] = (key){mesh->vertices[i], mesh->links ? mesh->links[i] : (xr_links){{0}, {0}}};
    return xr_find_first_equal_keys(arena, keys, sizeof *keys, mesh->vertex_count);
}

/* How many vertices the mesh would have if equal ones were merged and its seams then split. */
static size_t count_when_split(xr_arena *arena, const xr_mesh *mesh)
{
    uint8_t *const sides = XR_NEW(arena, uint8_t, mesh->vertex_count);
    const xr_vertex *const all = mesh->vertices;
    bool is_closed = false;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *const corners = &mesh->indices[3 * i];
        const float area = xr_uv_area(&all[corners[0]], &all[corners[1]], &all[corners[2]]);
        for (size_t corner = 0; corner < 3; corner++) {
            sides[corners[corner]] |= area < 0 ? MIRRORED_SIDE : PLAIN_SIDE;
            is_closed |= sides[corners[corner]] == BOTH_SIDES;
        }
    }
    if (!is_closed)
        return mesh->vertex_count;
    const uint32_t *const firsts = first_equal_vertices(arena, mesh);
    size_t count = 0;
    for (size_t i = mesh->vertex_count; i-- > 0;) {
        sides[firsts[i]] |= sides[i];
        if (firsts[i] == i)
            count += (size_t)(sides[i] != 0) + (sides[i] == BOTH_SIDES);
    }
    return count;
}

void xr_note_closed_seams(xr_arena *arena, const xr_model *compiled, xr_node *object)
{
    size_t now = 0, when_split = 0;
    for (const xr_mesh *mesh = compiled->meshes; mesh && mesh->links; mesh = mesh->next) {
        now += mesh->vertex_count;
        when_split += count_when_split(arena, mesh);
    }
    XR_BRANCHES (mesh, when_split > now ? xr_branch(object, "meshes") : NULL)
        xr_set_words(xr_record(mesh, "options"), xr_sprintf(arena, "0 %d", CLOSED_SEAMS));
}

bool xr_has_closed_seams(const xr_mesh *mesh)
{
    const xr_node *const options = xr_record(mesh->records, "options");
    return options && xr_cell(options, 0, 1) == CLOSED_SEAMS;
}
