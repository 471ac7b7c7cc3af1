/* This writes a scene as text, in the same layout as the AbTim editor. */
#include "scene/scene.h"
#include "scene/value.h"

typedef struct {
    xr_buffer *out;
    size_t most;
    xr_error *error;
} writer;

/* Entities can share one string, so a scene that is small in memory can be huge as text. */
static bool fits(const writer *to, size_t more)
{
    if (to->out->size + more > to->most)
        xr_fail(to->error,
                "the scene's text is larger than the limit of %zu MiB; --max-memory changes it",
                to->most >> 20);
    return !xr_failed(to->error);
}

static void put_command(xr_buffer *out, char letter, xr_text argument)
{
    xr_put(out, (const char[]){letter, '('}, 2);
    xr_put(out, argument.data, argument.size);
    xr_put_byte(out, ')');
}

static void put_number(xr_buffer *out, char letter, double number)
{
    char digits[XR_SCENE_NUMBER_ROOM];
    put_command(out, letter, xr_between(digits, xr_scene_print_number(digits, number)));
}

static void put_name(xr_buffer *out, const xr_scene_entity *entity)
{
    put_command(out, XR_SCENE_LETTERS[entity->kind], xr_scene_name(entity));
}

static void put_selection(xr_buffer *out, const xr_scene_entity *container)
{
    if (container->kind == XR_SCENE_OBJECT)
        xr_puts(out, "O(self)");
    else
        put_name(out, container);
}

static void put_quoted(const writer *to, xr_text text)
{
    if (!fits(to, text.size))
        return;
    xr_put_byte(to->out, '"');
    while (text.data) {
        const xr_text piece = xr_next_piece(&text, '"');
        xr_put(to->out, piece.data, piece.size);
        xr_puts(to->out, text.data ? "\"\"" : "\"\n\n");
    }
}

static void put_property(const writer *to, const xr_scene_property *property)
{
    xr_scene_digits digits;
    const xr_scene_type type = property->value.type;
    xr_text text = xr_scene_as_text(&property->value, &digits);
    const bool is_text = type != XR_SCENE_NUMBER && type != XR_SCENE_VECTOR;
    if (type == XR_SCENE_VECTOR)
        text = (xr_text){text.data + 1, text.size - 2};
    xr_puts(to->out, "U(");
    xr_put(to->out, xr_scene_view(property->entry.name).data, property->entry.name.size);
    xr_puts(to->out, is_text ? "='" : "=");
    for (size_t i = 0; i < text.size && fits(to, 0); i++) {
        const char c = text.data[i];
        if (is_text && (xr_scene_is_blank(c) || c == '%' || c == ')'))
            xr_putf(to->out, "%%%02X", (unsigned)c);
        else
            xr_put_byte(to->out, (uint8_t)c);
    }
    xr_put_byte(to->out, ')');
}

static void end_record(const writer *to, const xr_scene_entity *entity)
{
    for (const xr_scene_property *at = entity->oldest; at && fits(to, 0); at = at->newer)
        put_property(to, at);
    xr_put_byte(to->out, '\n');
}

#define POSE_LETTERS "XYZxyzC"

static double pose_value(const xr_scene_entity *entity, size_t index)
{
    return index < 3   ? entity->position[index]
           : index < 6 ? entity->angles[index - 3]
                       : entity->colour;
}

static void put_point(const writer *to, const xr_scene_entity *entity)
{
    put_name(to->out, entity);
    if (entity->route || entity->kind == XR_SCENE_VERTEX)
        put_number(to->out, 'M', -entity->route);
    for (size_t i = 0; POSE_LETTERS[i]; i++)
        if (entity->kind != XR_SCENE_VERTEX || POSE_LETTERS[i] < 'x')
            put_number(to->out, POSE_LETTERS[i], pose_value(entity, i));
    end_record(to, entity);
}

/* A corner names its point, and a vertex wins over an element or object of the same name. Returns a
 * corner's point that is hidden in this way. It is written by selecting it before the shape and
 * leaving the corner unset, which works for only one point in each shape. */
static const xr_scene_entity *hidden_corner(const writer *to, const xr_scene_entity *shape)
{
    const xr_scene_entity *hidden = NULL;
    for (size_t i = 0; i < xr_scene_corner_count(shape); i++) {
        const xr_scene_entity *const point = shape->corners[i].point;
        if (point->kind == XR_SCENE_VERTEX ||
            xr_scene_find_point(shape->home, xr_scene_name(point)) == point)
            continue;
        if (hidden && hidden != point)
            xr_fail(to->error, "`%.*s` cannot be written: `%.*s` names two points; rename one",
                    XR_SHOW(xr_scene_name(shape)), XR_SHOW(xr_scene_name(point)));
        hidden = point;
    }
    return hidden;
}

static void put_shape(const writer *to, const xr_scene_entity *shape)
{
    const bool is_plane = shape->kind == XR_SCENE_PLANE;
    const xr_scene_entity *const hidden = hidden_corner(to, shape);
    if (hidden)
        put_selection(to->out, hidden);
    put_name(to->out, shape);
    put_number(to->out, 'M', -shape->route);
    if (is_plane)
        put_number(to->out, 'Q', shape->colour_mode);
    put_number(to->out, 'C', shape->colour);
    for (size_t i = 0; i < xr_scene_corner_count(shape); i++)
        if (shape->corners[i].point != hidden)
            put_command(to->out, (is_plane ? "abcd" : "ef")[i],
                        xr_scene_name(shape->corners[i].point));
    for (size_t i = 0; is_plane && i < 4; i++)
        put_number(to->out, "hijl"[i], shape -> corner_colours[i]);
    end_record(to, shape);
}

static void put_each(const writer *to, const xr_scene_entity *owner, xr_scene_kind kind,
                     void (*put)(const writer *to, const xr_scene_entity *entity))
{
    for (const xr_scene_entity *at = xr_scene_first(owner, kind); at && fits(to, 0); at = at->next)
        put(to, at);
}

static void put_child_of_root(const writer *to, const xr_scene_entity *entity)
{
    if (entity->kind != XR_SCENE_OBJECT) {
        put_name(to->out, entity);
        put_quoted(to, xr_scene_view(entity->text));
        return;
    }
    for (const xr_scene_entity *at = entity; at && fits(to, 0);
         at = xr_scene_next_container(at, entity)) {
        if (at != entity)
            put_selection(to->out, at->owner);
        put_point(to, at);
        put_each(to, at, XR_SCENE_VERTEX, put_point);
    }
    put_each(to, entity, XR_SCENE_LINE, put_shape);
    put_each(to, entity, XR_SCENE_PLANE, put_shape);
}

bool xr_scene_write(const xr_scene *scene, const xr_scene_entity *only, xr_buffer *out,
                    xr_error *error)
{
    const writer to = {out, scene->host->heap.limit, error};
    put_quoted(&to, xr_scene_view(scene->remark));
    for (xr_scene_kind kind = XR_SCENE_OBJECT; kind < XR_SCENE_KINDS; kind++) {
        if (!only)
            put_each(&to, &scene->root, kind, put_child_of_root);
        else if (only->kind == kind)
            put_child_of_root(&to, only);
        xr_puts(out, kind == XR_SCENE_SCRIPT ? "\n\n\n" : "\n\n");
    }
    scene->host->heap.work += 4 * out->size;
    return fits(&to, 0);
}

static bool print_alike(double a, double b)
{
    char first[XR_SCENE_NUMBER_ROOM], second[XR_SCENE_NUMBER_ROOM];
    if (a == b)
        return true;
    *xr_scene_print_number(first, a) = *xr_scene_print_number(second, b) = '\0';
    return strcmp(first, second) == 0;
}

static void put_difference(xr_buffer *out, const xr_scene_entity *object,
                           const xr_scene_entity *part)
{
    const xr_scene_entity *const old = xr_scene_find(object, part->kind, xr_scene_name(part));
    bool differs = false;
    for (size_t i = 0; old && POSE_LETTERS[i]; i++) {
        if (print_alike(pose_value(old, i), pose_value(part, i)))
            continue;
        if (!differs)
            put_name(out, part);
        put_number(out, POSE_LETTERS[i], pose_value(part, i));
        differs = true;
    }
    if (differs)
        xr_put_byte(out, '\n');
}

void xr_scene_write_frame(const xr_scene_entity *object, const xr_scene_entity *model,
                          xr_buffer *out)
{
    xr_puts(out, "O(self)\n");
    for (const xr_scene_entity *at = model; at; at = xr_scene_next_container(at, model)) {
        if (at != model)
            put_difference(out, object, at);
        for (const xr_scene_entity *vertex = xr_scene_first(at, XR_SCENE_VERTEX); vertex;
             vertex = vertex->next)
            put_difference(out, object, vertex);
    }
}
