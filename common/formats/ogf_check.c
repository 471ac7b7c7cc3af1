#include "formats/model_records.h"
#include "formats/ogf.h"
#include "formats/omf.h"

static void check_windows(xr_checker *checker, const xr_node *windows, size_t indices,
                          size_t vertices)
{
    for (size_t row = 0; windows && row < windows->count; row++) {
        const size_t end = (size_t)(xr_cell(windows, row, 0) + 3 * xr_cell(windows, row, 1));
        const size_t used = (size_t)xr_cell(windows, row, 2);
        if (end > indices || used > vertices) {
            xr_report(checker, "window_range", windows, row,
                      "the window needs %zu indices and %zu vertices; there are %zu and %zu; "
                      "shorten the window, or restore the rows",
                      end, used, indices, vertices);
            return;
        }
    }
}

static void check_vertex_bones(xr_checker *checker, const xr_node *vertices, size_t bones)
{
    for (size_t i = 0; i < vertices->shape->width; i++) {
        xr_column column = vertices->shape->columns[i];
        if (strncmp(column.name, "bone", 4) != 0)
            continue;
        column.type = XR_U16; /* the engine ignores the upper half of a 32-bit bone number */
        const size_t row = xr_first_beyond(vertices, column, vertices->count, bones);
        if (row < vertices->count) {
            xr_report(checker, "bone_range", vertices, row,
                      "bone %d is out of range: there are %zu bones, numbered from 0; give the "
                      "vertex one of those",
                      (int)xr_load_cell(&column, xr_row(vertices, row)), bones);
            return;
        }
    }
}

static void check_below(xr_checker *checker, const xr_node *visual, const xr_node *skeleton,
                        size_t bone_count)
{
    const xr_node *const bones = xr_branch(visual, "bones");
    if (bones) {
        skeleton = bones;
        bone_count = xr_count_branches(bones);
        xr_check_parents(checker, bones);
    }
    xr_check_motions(checker, visual, bones);

    const xr_node *const vertices = xr_record(xr_branch(visual, "vertices"), "vertex");
    const xr_node *const indices = xr_branch(visual, "indices");
    if (indices && xr_branch(visual, "vertices")) {
        const size_t count = vertices ? vertices->count : 0;
        xr_check_triangles(checker, indices, count);
        check_windows(checker, xr_record(xr_branch(visual, "windows"), "window"),
                      xr_count_indices(indices), count);
    }
    if (vertices && skeleton)
        check_vertex_bones(checker, vertices, bone_count);

    const char *const lists[] = {"children", "lod", "lods"};
    for (size_t i = 0; i < XR_COUNT(lists); i++)
        XR_BRANCHES (child, xr_branch(visual, lists[i]))
            check_below(checker, child, skeleton, bone_count);
}

void xr_check_visual(xr_checker *checker, const xr_node *visual)
{
    check_below(checker, visual, NULL, 0);
}
