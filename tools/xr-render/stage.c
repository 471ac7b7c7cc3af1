#include "stage.h"

void add_piece(stage *set, piece added)
{
    added.first = set->triangle_count;
    set->triangle_count += added.mesh->triangle_count;
    if (added.mesh->triangle_count == 0 || set->triangle_count > MOST_SHAPES)
        return;
    set->most_vertices = xr_max(set->most_vertices, added.mesh->vertex_count);
    xr_put(&set->piece_buffer, &added, sizeof added);
    set->pieces = (void *)set->piece_buffer.data;
    set->piece_count++;
}

void add_stroke(stage *set, stroke added)
{
    xr_put(&set->stroke_buffer, &added, sizeof added);
    set->strokes = (void *)set->stroke_buffer.data;
    set->stroke_count++;
}

void add_line(stage *set, xr_vec3 from, xr_vec3 to, uint32_t rgb, float width)
{
    add_stroke(set, (stroke){from, to, rgb, width, false});
}

void free_stage(stage *set)
{
    xr_buffer_free(&set->piece_buffer);
    xr_buffer_free(&set->stroke_buffer);
}
