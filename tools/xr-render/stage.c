#include "stage.h"

piece *stage_pieces(const stage *set, size_t *count)
{
    *count = set->pieces.size / sizeof(piece);
    return (void *)set->pieces.data;
}

const stroke *stage_strokes(const stage *set, size_t *count)
{
    *count = set->strokes.size / sizeof(stroke);
    return (const void *)set->strokes.data;
}

/* Past the limit it only counts. */
void add_piece(stage *set, piece added)
{
    added.first = set->triangle_count;
    set->triangle_count += added.mesh->triangle_count;
    if (added.mesh->triangle_count == 0 || set->triangle_count > MOST_SHAPES)
        return;
    set->most_vertices = xr_max(set->most_vertices, added.mesh->vertex_count);
    xr_put(&set->pieces, &added, sizeof added);
}

void add_stroke(stage *set, stroke added)
{
    xr_put(&set->strokes, &added, sizeof added);
}

void add_line(stage *set, xr_vec3 from, xr_vec3 to, uint32_t rgb, float width)
{
    add_stroke(set, (stroke){from, to, rgb, width, false});
}

void free_stage(stage *set)
{
    xr_buffer_free(&set->pieces);
    xr_buffer_free(&set->strokes);
}

typedef struct {
    void (*visit)(void *context, xr_vec3 point);
    void *context;
    size_t undrawable;
} visitor;

static void visit_shape(visitor *to, const xr_vec3 *points, size_t count)
{
    bool drawable = true;
    for (size_t i = 0; i < count; i++)
        drawable &= is_drawable(points[i]);
    to->undrawable += !drawable;
    for (size_t i = 0; drawable && i < count; i++)
        to->visit(to->context, points[i]);
}

static void visit_piece(visitor *to, const piece *part)
{
    const uint32_t *index = part->mesh->indices;
    for (size_t triangle = 0; triangle < part->mesh->triangle_count; triangle++) {
        xr_vec3 corners[3];
        for (size_t i = 0; i < 3; i++)
            corners[i] = placed_vertex(part, *index++);
        visit_shape(to, corners, 3);
    }
}

size_t each_point(const stage *set, void (*visit)(void *context, xr_vec3 point), void *context)
{
    visitor to = {visit, context, 0};
    size_t count = 0;
    const piece *const pieces = stage_pieces(set, &count);
    bool only_glows = true;
    for (size_t i = 0; i < count; i++)
        only_glows &= pieces[i].material.finish == GLOWING;
    for (size_t i = 0; i < count; i++)
        if (only_glows || pieces[i].material.finish != GLOWING)
            visit_piece(&to, &pieces[i]);
    const stroke *const strokes = stage_strokes(set, &count);
    for (size_t i = 0; i < count; i++)
        visit_shape(&to, (xr_vec3[]){strokes[i].from, strokes[i].to}, 2);
    return to.undrawable;
}

static void extend(void *box, xr_vec3 point)
{
    xr_extend(box, point);
}

xr_extent stage_extent(const stage *set, size_t *undrawable)
{
    xr_extent box = XR_NO_EXTENT;
    *undrawable = each_point(set, extend, &box);
    return box;
}
