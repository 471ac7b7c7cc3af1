/* This carries out the commands of scene text: those of a whole file, to load it, or those of one
 * frame, to pose an object. */
#include "base/parse_number.h"
#include "scene/scene.h"
#include "scene/value.h"

#include <math.h>

enum { MOST_WARNINGS = 10 };

typedef struct {
    xr_scene *scene;
    xr_heap *heap;
    xr_text text;
    xr_scene_location start;
    xr_scene_tokens tokens;
    xr_scene_token token;
    xr_error cause;

    xr_scene_entity *object, *container, *entity, *line, *plane;
    xr_scene_entity *subject; /* the entity that the last command acted on */
    bool is_frame;
    bool lost; /* a frame has selected an entity that does not exist */

    xr_scene_observer *observer;
    void *context;

    xr_scene_text file;
    xr_scene_location counted; /* the location of `counted_to`; updated at each K and S */
    const char *counted_to;
} reader;

static bool read_number(reader *in, xr_text text, double *number)
{
    if (!xr_scene_parse_number(text, number))
        return xr_fail(&in->cause, "expected a number, found `%.*s`", XR_SHOW(text));
    return isfinite(*number) ||
           xr_fail(&in->cause, "the number `%.*s` is too large; numbers reach to about 1e308",
                   XR_SHOW(text));
}

/* A second O(name) selects the first object again, unless all of its position, angles and colour
 * follow: that is how the editor saves two objects of the same name. */
static bool full_header_follows(xr_scene_tokens tokens)
{
    for (const char *letter = "XYZxyzC"; *letter;) {
        xr_scene_token token;
        xr_scene_next_token(&tokens, &token);
        if (token.letter == *letter)
            letter++;
        else if (token.letter != XR_SCENE_COMMENT && token.letter != XR_SCENE_JUNK)
            return false;
    }
    return true;
}

static xr_scene_entity *add_to_root(reader *in, xr_scene_kind kind)
{
    xr_scene_entity *const root = &in->scene->root;
    const xr_text name = in->token.argument;
    return (xr_scene_find(root, kind, name) ? xr_scene_add_numbered : xr_scene_add)(
        in->scene, root, kind, name, &in->cause);
}

/* A frame skips commands that have no object; in a file they are an error. */
static bool lacks_object(reader *in)
{
    return in->is_frame ||
           xr_fail(&in->cause, "there is no object yet; put O(name) before this command");
}

static bool select_object(reader *in)
{
    if (!xr_is(in->token.argument, "self")) {
        in->object = xr_scene_find(&in->scene->root, XR_SCENE_OBJECT, in->token.argument);
        if (!in->is_frame && (!in->object || full_header_follows(in->tokens)))
            in->object = add_to_root(in, XR_SCENE_OBJECT);
        in->line = in->plane = NULL;
    }
    in->subject = in->container = in->entity = in->object;
    in->lost = !in->object;
    return in->object || lacks_object(in);
}

static bool select_part(reader *in, xr_scene_kind kind)
{
    xr_scene_entity *entity = xr_scene_find(in->object, kind, in->token.argument);
    if (!entity && !in->is_frame)
        entity = xr_scene_add(in->scene, in->container, kind, in->token.argument, &in->cause);
    in->lost = !entity;
    if (!entity)
        return in->is_frame;
    in->subject = in->entity = entity;
    if (kind == XR_SCENE_LINE)
        in->line = entity;
    else if (kind == XR_SCENE_PLANE)
        in->plane = entity;
    else
        in->container = kind == XR_SCENE_ELEMENT ? entity : entity->owner;
    return true;
}

static bool add_animation_or_script(reader *in, xr_scene_kind kind)
{
    xr_scene_entity *const entity = in->subject = add_to_root(in, kind);
    if (!entity)
        return false;
    xr_scene_advance_location(&in->counted, xr_between(in->counted_to, in->token.quoted.data));
    in->counted_to = in->token.quoted.data;
    entity->from_file = true;
    entity->file = xr_scene_share(in->file);
    entity->line = in->counted.line;
    entity->column = in->counted.column;
    return xr_scene_append_lines(in->heap, &entity->text, in->token.quoted, true, &in->cause);
}

static bool parse_escaped(reader *in, xr_text text, xr_scene_value *value)
{
    *value = (xr_scene_value){.type = XR_SCENE_TEXT};
    for (size_t i = 0; i < text.size; i++) {
        char c = text.data[i];
        if (c == '%' && i + 2 < text.size && xr_hex_digit(text.data[i + 1]) >= 0 &&
            xr_hex_digit(text.data[i + 2]) >= 0) {
            c = (char)(xr_hex_digit(text.data[i + 1]) * 16 + xr_hex_digit(text.data[i + 2]));
            i += 2;
        }
        if (!xr_scene_append(in->heap, &value->text, (xr_text){&c, 1}, &in->cause))
            return false;
    }
    return true;
}

static bool parse_value(reader *in, xr_text text, xr_scene_value *value)
{
    if (text.size > 0 && *text.data == '\'')
        return parse_escaped(in, (xr_text){text.data + 1, text.size - 1}, value);
    for (; text.size > 0 && value->length < 4; text = xr_scene_trim(text))
        if (!read_number(in, xr_next_word(&text), &value->vector[value->length++]))
            return false;
    value->type = value->length > 1 ? XR_SCENE_VECTOR : XR_SCENE_NUMBER;
    return (text.size == 0 && value->length != 2) ||
           xr_fail(&in->cause, "expected 1, 3 or 4 numbers, or ' and text");
}

static bool set_property(reader *in)
{
    xr_text rest = in->token.argument;
    const xr_text name = xr_scene_trim(xr_next_piece(&rest, '='));
    xr_scene_value value = {0};
    const bool done = (rest.data || xr_fail(&in->cause, "expected NAME=VALUE for a property")) &&
                      xr_scene_check_name(XR_SCENE_ROOT, name, &in->cause) &&
                      parse_value(in, xr_scene_trim(rest), &value) &&
                      xr_scene_set_property(in->heap, in->entity, name, &value, &in->cause);
    xr_scene_drop_value(&value);
    return done;
}

static bool set_next_frame(reader *in)
{
    xr_scene_value next = {.type = XR_SCENE_TEXT};
    const bool done =
        xr_scene_append(in->heap, &next.text, in->token.argument, &in->cause) &&
        xr_scene_set_property(in->heap, in->object, xr_text_of("KADR"), &next, &in->cause);
    xr_scene_drop_value(&next);
    return done;
}

static bool set_on_shape(reader *in, char letter)
{
    const bool is_end = letter == 'e' || letter == 'f';
    xr_scene_entity *const shape = in->subject = is_end ? in->line : in->plane;
    double number = 0;
    if (!shape)
        return xr_fail(&in->cause, "there is no %s yet; put L(name) or P(name) before this command",
                       is_end ? "line" : "plane");
    if (letter <= 'f') {
        xr_scene_entity *const point = xr_scene_find_point(in->object, in->token.argument);
        if (!point)
            return xr_fail(
                &in->cause,
                "the object `%.*s` has no vertex `%.*s`; put its V(name) before this command",
                XR_SHOW(xr_scene_name(in->object)), XR_SHOW(in->token.argument));
        xr_scene_attach_corner(shape, (size_t)(letter - (is_end ? 'e' : 'a')), point);
        return true;
    }
    if (!read_number(in, in->token.argument, &number))
        return false;
    shape->corner_colours[letter == 'l' ? 3 : letter - 'h'] = xr_scene_to_u32(number);
    return true;
}

static bool set_number(reader *in, char letter)
{
    xr_scene_entity *const entity = in->entity;
    const xr_text text = in->token.argument;
    double number = letter == 'M' && xr_is_any_case(text, "true");
    if (!(letter == 'M' && (number != 0 || xr_is_any_case(text, "false"))) &&
        !read_number(in, text, &number))
        return false;
    if (letter >= 'x') {
        in->subject = in->container;
        in->container->angles[letter - 'x'] = number;
    } else if (letter >= 'X') {
        entity->position[letter - 'X'] = number;
    } else if (letter == 'C') {
        entity->colour = xr_scene_to_u32(number);
    } else if (letter == 'M') {
        entity->route = number != 0;
    } else if (letter == 'Q') {
        if (number < 1 || number >= 4)
            return xr_fail(&in->cause, "the colour mode is 1, 2 or 3, not `%.*s`", XR_SHOW(text));
        entity->colour_mode = (uint8_t)number;
    } else {
        const uint32_t shift = letter == 'R' ? 0 : letter == 'G' ? 8 : letter == 'B' ? 16 : 24;
        entity->colour = (entity->colour & ~(0xffU << shift)) | (xr_scene_to_u32(number) & 0xff)
                                                                    << shift;
    }
    return true;
}

static bool carry_out_on_object(reader *in, char letter)
{
    if (!in->object)
        return lacks_object(in);
    if (xr_scene_kind_of(letter) != XR_SCENE_ROOT)
        return select_part(in, xr_scene_kind_of(letter));
    if (letter == 'J')
        return set_next_frame(in);
    if (in->lost)
        return true;
    if (letter == 'N')
        return xr_scene_rename(in->scene, in->entity, in->token.argument, &in->cause);
    if (letter == 'U')
        return set_property(in);
    return letter >= 'a' && letter <= 'l' ? set_on_shape(in, letter) : set_number(in, letter);
}

static void warn_at(xr_scene_host *host, xr_scene_location start, xr_text text, const char *at,
                    const char *complaint)
{
    xr_error cause = {0}, message = {0};
    if (!complaint || !host->warn || host->warnings++ > MOST_WARNINGS)
        return;
    xr_fail(&cause, "warning: %s", complaint);
    xr_scene_fail_at(&message, start, text, at, cause.text);
    host->warn(host->context,
               host->warnings > MOST_WARNINGS ? "more warnings are not shown" : message.text);
}

static bool carry_out(reader *in)
{
    const char letter = in->token.letter;
    in->subject = in->entity;
    switch (letter) {
    case XR_SCENE_BROKEN:
        return xr_fail(&in->cause, "%s", in->token.complaint);
    case XR_SCENE_JUNK:
        warn_at(in->scene->host, in->start, in->text, in->token.all.data, in->token.complaint);
        return true;
    case XR_SCENE_COMMENT:
        in->scene->had_comments |= !in->is_frame;
        return true;
    case XR_SCENE_END:
    case 'H':
        return true;
    case XR_SCENE_REMARK:
        return in->is_frame || xr_scene_append_lines(in->heap, &in->scene->remark, in->token.quoted,
                                                     true, &in->cause);
    case 'K':
    case 'S':
        return in->is_frame || add_animation_or_script(in, xr_scene_kind_of(letter));
    case 'O':
        return select_object(in);
    default:
        return (letter == 'J' && !in->is_frame) || carry_out_on_object(in, letter);
    }
}

static bool read_all(reader *in, xr_error *error)
{
    xr_scene_host *const host = in->scene->host;
    in->heap = &host->heap;
    in->heap->work += 4 * in->text.size; /* parsing is slower than copying */
    in->tokens = xr_scene_tokens_of(in->text);
    in->counted_to = in->text.data;
    do {
        const uint64_t serial = host->serial;
        xr_scene_next_token(&in->tokens, &in->token);
        if (!carry_out(in)) {
            if (!xr_failed(error))
                xr_scene_fail_at(error, in->start, in->text, in->token.all.data, in->cause.text);
            if (!in->observer || in->token.letter == XR_SCENE_BROKEN || in->heap->failed ||
                xr_scene_kind_of(in->token.letter) != XR_SCENE_ROOT)
                return false;
        }
        if (in->observer)
            in->observer(in->context, &in->token, in->subject, host->serial != serial);
    } while (in->token.letter != XR_SCENE_END);
    return true;
}

bool xr_scene_check_encoding(xr_scene_host *host, xr_text text, xr_text file, xr_error *error)
{
    if (xr_scene_is_utf16(text))
        return xr_fail(error, "%s%sthe text is UTF-16; save it as UTF-8", file.data,
                       file.size ? ": " : "");
    const size_t at = xr_utf8_prefix(text);
    if (at < text.size)
        warn_at(host, (xr_scene_location){.file = file}, text, text.data + at,
                "this text is not UTF-8, so its letters are misread; if the file is Windows-1251, "
                "convert it with iconv -f cp1251 -t utf-8");
    return true;
}

xr_scene *xr_scene_load(xr_scene_host *host, xr_bytes bytes, const char *file, xr_error *error)
{
    reader in = {.text = xr_skip_bom((xr_text){(const char *)bytes.data, bytes.size}),
                 .start.file = xr_text_of(file ? file : "")};
    if (xr_scene_check_encoding(host, in.text, in.start.file, error))
        in.scene = xr_scene_new(host, error);
    const bool done = in.scene && xr_scene_append(&host->heap, &in.file, in.start.file, error) &&
                      read_all(&in, error);
    xr_scene_drop_text(&in.file);
    if (!done)
        xr_scene_free(in.scene);
    return done ? in.scene : NULL;
}

void xr_scene_observe(xr_text text, xr_scene_observer *observer, void *context, xr_error *error)
{
    xr_scene_host host = XR_SCENE_HOST;
    reader in = {.text = text, .observer = observer, .context = context};
    if ((in.scene = xr_scene_new(&host, error)))
        read_all(&in, error);
    xr_scene_free(in.scene);
}

xr_scene_location xr_scene_location_of(const xr_scene_entity *stored)
{
    if (!stored->from_file)
        return (xr_scene_location){.file = xr_scene_name(stored)};
    return (xr_scene_location){xr_scene_view(stored->file), stored->line, stored->column, true};
}

bool xr_scene_apply_frame(xr_scene *scene, xr_scene_entity *object, const xr_scene_entity *frame,
                          xr_error *error)
{
    reader in = {.scene = scene,
                 .text = xr_scene_view(frame->text),
                 .start = xr_scene_location_of(frame),
                 .object = object,
                 .container = object,
                 .entity = object,
                 .is_frame = true};
    return read_all(&in, error);
}

bool xr_scene_pose(xr_scene *scene, const char *pose, xr_error *error)
{
    xr_text rest = xr_text_of(pose);
    const xr_text name = xr_scene_trim(xr_next_piece(&rest, '='));
    if (!rest.data)
        return xr_fail(error, "a pose is OBJECT=FRAME, not `%s`", pose);
    xr_scene_entity *const object = xr_scene_find(&scene->root, XR_SCENE_OBJECT, name);
    const xr_scene_entity *const frame =
        xr_scene_find(&scene->root, XR_SCENE_ANIMATION, xr_scene_trim(rest));
    if (!object)
        return xr_fail(error,
                       "there is no object `%.*s`; xr-dump -k name lists the names in the scene",
                       XR_SHOW(name));
    if (!frame)
        return xr_fail(error, "there is no frame `%.*s`; xr-dump -k name -p animations lists them",
                       XR_SHOW(rest));
    return xr_scene_apply_frame(scene, object, frame, error);
}
