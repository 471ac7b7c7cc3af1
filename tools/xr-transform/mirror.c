/* What a mirror does besides changing signs: triangles would face inwards, so the second and third
 * corner of each change places, and joints bend the other way. */
#include "transform.h"

enum { SLIDER = 5 };                            /* a `joint_type` */
enum { GROUPS_ARE_MASKS = 4 };                  /* in `mesh_flags` */
enum { REVERSED = 8, LARGEST_EDGE_FLAGS = 15 }; /* in the edge flags of a face */

/* A source face has the same three columns again for its vmrefs. */
static void swap_corners(edit *state, xr_node *triangles)
{
    if (!triangles)
        return;
    const xr_shape *const shape = triangles->shape;
    uint8_t *row = own_rows(state, triangles);
    for (size_t left = triangles->count; left > 0; left--, row += shape->size)
        for (const xr_column *a = shape->columns; a < shape->columns + shape->width; a += 3)
            swap_bytes(row + a[1].offset, row + a[2].offset, xr_type_size(a->type));
}

static void swap_normals(edit *state, xr_node *normals)
{
    uint8_t *const rows = normals ? own_rows(state, normals) : NULL;
    for (size_t i = 0; normals && i + 2 < normals->count; i += 3)
        swap_bytes(rows + (i + 1) * sizeof(xr_vec3), rows + (i + 2) * sizeof(xr_vec3),
                   sizeof(xr_vec3));
}

/* A vertex split of version 3 names the corners that it changes by their place among the indices.
 */
static void swap_fixes(edit *state, xr_node *fixes)
{
    uint8_t *const rows = fixes ? own_rows(state, fixes) : NULL;
    for (size_t i = 0; fixes && i < fixes->count; i++) {
        const int64_t index = xr_cell(fixes, i, 0), corner = index % 3;
        xr_store_cell(fixes->shape->columns, rows + i * fixes->shape->size,
                      index - corner + (3 - corner) % 3);
    }
}

/* Few files say whether their smoothing is edge flags or groups. Swapping two bits is needed for
 * flags, and merely renumbers groups, so it is done unless the numbers cannot be flags. */
static bool may_be_edge_flags(const xr_node *mesh, const xr_node *numbers)
{
    const int64_t most =
        xr_get_integer(mesh, "mesh_flags") & GROUPS_ARE_MASKS ? REVERSED - 1 : LARGEST_EDGE_FLAGS;
    for (size_t i = 0; i < numbers->count; i++)
        if (xr_cell(numbers, i, 0) > most)
            return false;
    return true;
}

/* The first and the last edge change places. A reversed face keeps the first in bit 1. */
static void swap_edge_flags(edit *state, xr_node *numbers)
{
    uint8_t *const rows = own_rows(state, numbers);
    for (size_t i = 0; i < numbers->count; i++) {
        const int64_t flags = xr_cell(numbers, i, 0), pair = flags & REVERSED ? 6 : 5;
        if ((flags & pair) != 0 && (flags & pair) != pair)
            xr_store_cell(numbers->shape->columns, rows + i * numbers->shape->size, flags ^ pair);
    }
}

void reverse_triangles(edit *state, xr_node *mesh)
{
    if (!xr_has_whole_windows(state->job->arena, mesh, &state->job->error))
        return;
    swap_corners(state, xr_record(mesh, "triangle"));
    XR_BRANCHES (chunk, mesh)
        swap_corners(state, xr_record(chunk, "triangle"));
    swap_fixes(state, xr_record(xr_branch(mesh, "vertex_splits"), "fix"));
    swap_normals(state, xr_record(xr_branch(mesh, "normals"), "normal"));
    xr_node *const numbers = xr_record(xr_branch(mesh, "smoothing"), "smoothing");
    if (numbers && (state->has_edge_flags || may_be_edge_flags(mesh, numbers)))
        swap_edge_flags(state, numbers);
}

/* A negative factor makes the low end of the range the high one. */
static void multiply_limit(edit *state, xr_node *limit, double factor)
{
    multiply_columns(state, limit, 0, (const double[]){factor, factor}, 2);
    if (limit && factor < 0) {
        uint8_t *const row = own_rows(state, limit);
        swap_bytes(row, row + sizeof(float), sizeof(float));
    }
}

/* The limits are angles about x, y and z. Those of a slider are a length along z and an angle about
 * z. */
void resize_joint(edit *state, xr_node *bone)
{
    static const char *const keys[][2] = {
        {"limit_x", "sdk_limit_x"}, {"limit_y", "sdk_limit_y"}, {"limit_z", "sdk_limit_z"}};
    const change *const whole = state->change;
    const bool slides = xr_get_integer(bone, "joint_type") == SLIDER;
    const double factors[] = {slides ? whole->scale * whole->signs[2] : turn_sign(whole, 0),
                              turn_sign(whole, slides ? 2 : 1), turn_sign(whole, 2)};
    for (size_t axis = 0; axis < 3; axis++)
        for (size_t form = 0; form < 2; form++)
            multiply_limit(state, xr_record(bone, keys[axis][form]), factors[axis]);
}
