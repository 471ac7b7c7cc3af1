#include "exchange/json.h"

#include "base/parse_number.h"
#include "base/print_number.h"
#include "base/sort.h"

#include <ctype.h>
#include <stdlib.h>

typedef struct {
    xr_arena *arena;
    xr_error *error;
    const char *text, *at, *end;
    size_t start, value_count;
    xr_buffer open; /* the finished items of the arrays and objects that are not yet closed */
    xr_buffer string;
} parser;

static bool fail(const parser *in, const char *message)
{
    size_t line = 1;
    for (const char *at = in->text; at < in->at; at++)
        line += *at == '\n';
    return xr_fail(in->error, "JSON line %zu, at byte %zu: %s%s", line,
                   in->start + (size_t)(in->at - in->text), message,
                   in->at == in->end ? ", but the text ends" : "");
}

static void skip_space(parser *in)
{
    while (in->at < in->end && (xr_is_blank(*in->at) || *in->at == '\n' || *in->at == '\r'))
        in->at++;
}

static bool take(parser *in, char wanted)
{
    skip_space(in);
    const bool found = in->at < in->end && *in->at == wanted;
    in->at += found;
    return found;
}

/* Returns the value of the escape \uXXXX at `at`, or -1 if there is none. */
static int32_t code_unit(const char *at, const char *end)
{
    int32_t unit = end - at >= 6 && at[0] == '\\' && at[1] == 'u' ? 0 : -1;
    for (size_t i = 2; unit >= 0 && i < 6; i++)
        unit = xr_hex_digit(at[i]) < 0 ? -1 : unit * 16 + xr_hex_digit(at[i]);
    return unit;
}

static void put_character(xr_buffer *out, uint32_t code)
{
    static const uint8_t leads[] = {0, 0xc0, 0xe0, 0xf0};
    uint32_t more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    xr_put_byte(out, (uint8_t)(leads[more] | code >> 6 * more));
    while (more-- > 0)
        xr_put_byte(out, (uint8_t)(0x80 | (code >> 6 * more & 0x3f)));
}

/* A NUL and half a surrogate pair become the replacement character. */
static bool take_escape(parser *in)
{
    static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    const char *const letter =
        in->end - in->at > 1 ? memchr(letters, in->at[1], sizeof letters - 1) : NULL;
    int32_t code = letter ? meanings[letter - letters] : code_unit(in->at, in->end);
    if (code < 0)
        return fail(in, "this backslash starts no valid escape; write \\\\ for a backslash");
    in->at += letter ? 2 : 6;
    const int32_t low = code_unit(in->at, in->end);
    if (code / 0x400 == 0x36 && low / 0x400 == 0x37) {
        code = 0x10000 + code % 0x400 * 0x400 + low % 0x400;
        in->at += 6;
    }
    put_character(&in->string, code == 0 || code / 0x800 == 0x1b ? 0xfffd : (uint32_t)code);
    return true;
}

/* The opening quote has been taken already. */
static bool take_string(parser *in, const char **text)
{
    for (in->string.size = 0;;) {
        const char *const plain = in->at;
        while (in->at < in->end && *in->at != '"' && *in->at != '\\' && (uint8_t)*in->at >= ' ')
            in->at++;
        xr_put(&in->string, plain, (size_t)(in->at - plain));
        if (in->at == in->end || (uint8_t)*in->at < ' ')
            return fail(in, "expected the `\"` that closes a string");
        if (*in->at == '"')
            break;
        if (!take_escape(in))
            return false;
    }
    in->at++;
    *text = xr_copy(in->arena, xr_buffer_string(&in->string), in->string.size);
    return true;
}

static bool take_word(parser *in, xr_json *value)
{
    const char *end = in->at;
    while (end < in->end && (isalnum((uint8_t)*end) || *end == '-' || *end == '+' || *end == '.'))
        end++;
    const xr_text word = xr_between(in->at, end);
    value->number = xr_is(word, "true");
    value->kind = xr_is(word, "null")                           ? XR_JSON_NULL
                  : xr_is(word, "true") || xr_is(word, "false") ? XR_JSON_BOOLEAN
                                                                : XR_JSON_NUMBER;
    if (value->kind == XR_JSON_NUMBER && xr_parse_double(word, &value->number) == XR_NOT_A_NUMBER)
        return fail(in, "expected a value");
    in->at = end;
    return true;
}

static int by_key(const void *left, const void *right)
{
    const xr_json *const a = left, *const b = right;
    return strcmp(a->key, b->key);
}

static bool take_key(parser *in, const char **key)
{
    if (!take(in, '"'))
        return fail(in, "expected a key");
    return take_string(in, key) && (take(in, ':') || fail(in, "expected `:`"));
}

static bool take_value(parser *in, xr_json *value, size_t depth);

static bool take_items(parser *in, xr_json *value, char closer, size_t depth)
{
    const size_t first = in->open.size;
    value->kind = closer == '}' ? XR_JSON_OBJECT : XR_JSON_ARRAY;
    if (depth == XR_DEEPEST_JSON)
        return fail(in, "the nesting is past the limit of 128");
    if (take(in, closer))
        return true;
    do {
        xr_json item = {0};
        if ((closer == '}' && !take_key(in, &item.key)) || !take_value(in, &item, depth + 1))
            return false;
        xr_put(&in->open, &item, sizeof item);
    } while (take(in, ','));
    if (!take(in, closer))
        return fail(in, closer == '}' ? "expected `,` or `}`" : "expected `,` or `]`");
    value->count = (uint32_t)((in->open.size - first) / sizeof *value);
    xr_json *const items = XR_NEW(in->arena, xr_json, value->count);
    value->items = memcpy(items, in->open.data + first, in->open.size - first);
    in->open.size = first;
    if (closer == '}')
        xr_sort(items, value->count, sizeof *items, by_key);
    return true;
}

static bool take_value(parser *in, xr_json *value, size_t depth)
{
    skip_space(in);
    value->offset = (uint32_t)(in->start + (size_t)(in->at - in->text));
    if (++in->value_count > XR_MOST_JSON_VALUES)
        return fail(in, "the values are past the limit of 16,777,216");
    if (take(in, '{'))
        return take_items(in, value, '}', depth);
    if (take(in, '['))
        return take_items(in, value, ']', depth);
    value->kind = XR_JSON_STRING;
    return take(in, '"') ? take_string(in, &value->text) : take_word(in, value);
}

const xr_json *xr_parse_json(xr_arena *arena, xr_text text, size_t start, xr_error *error)
{
    parser in = {arena, error, text.data, text.data, text.data + text.size, .start = start};
    xr_json *const root = XR_NEW(arena, xr_json, 1);
    take_value(&in, root, 0);
    while (take(&in, '\0')) /* some writers pad a GLB's text with these */
        ;
    if (!xr_failed(error) && in.at != in.end)
        fail(&in, "expected the end of the text");
    xr_buffer_free(&in.open);
    xr_buffer_free(&in.string);
    return xr_failed(error) ? NULL : root;
}

const xr_json *xr_json_get(const xr_json *object, const char *key)
{
    if (!object || object->kind != XR_JSON_OBJECT || object->count == 0)
        return NULL;
    const xr_json *const found =
        bsearch(&(xr_json){.key = key}, object->items, object->count, sizeof *object, by_key);
    return found && found->kind != XR_JSON_NULL ? found : NULL;
}

const char *xr_json_text(const xr_json *object, const char *key)
{
    const xr_json *const found = xr_json_get(object, key);
    return found && found->kind == XR_JSON_STRING ? found->text : "";
}

/* Returns the item of `parent` that is or holds `value`: the last one to start at or before it. */
static const xr_json *item_around(const xr_json *parent, const xr_json *value)
{
    const xr_json *last = NULL;
    for (size_t i = 0; i < parent->count; i++) {
        const xr_json *const item = &parent->items[i];
        if (item->offset <= value->offset && (!last || item->offset > last->offset))
            last = item;
    }
    return last;
}

const char *xr_json_path(xr_arena *arena, const xr_json *root, const xr_json *value)
{
    xr_buffer path = {0};
    for (const xr_json *item; (item = item_around(root, value)); root = item) {
        xr_puts(&path, path.size ? "/" : "");
        if (item->key)
            xr_putf(&path, "%.60s", item->key);
        else
            xr_putf(&path, "%td", item - root->items);
    }
    xr_puts(&path, path.size ? "" : ".");
    return xr_keep_string(arena, &path);
}

/* Writes the comma and the key, and returns room for a value of up to `size` bytes. */
static char *start_value(xr_buffer *out, const char *key, size_t size)
{
    const size_t length = key ? strlen(key) : 0;
    char *at = xr_room(out, length + 4 + size);
    if (out->size > 0 && at[-1] != '{' && at[-1] != '[')
        *at++ = ',';
    if (key) {
        *at++ = '"';
        at = xr_copy_on(at, key, length);
        *at++ = '"';
        *at++ = ':';
    }
    return at;
}

void xr_put_json(xr_buffer *out, const char *key, const char *json)
{
    const size_t size = strlen(json);
    xr_filled(out, xr_copy_on(start_value(out, key, size), json, size));
}

void xr_put_json_string(xr_buffer *out, const char *key, xr_text utf8)
{
    char *at = start_value(out, key, 6 * utf8.size + 2);
    *at++ = '"';
    for (size_t i = 0; i < utf8.size; i++) {
        const uint8_t c = (uint8_t)utf8.data[i];
        if (c == '"' || c == '\\' || c < ' ')
            *at++ = '\\';
        if (c >= ' ') {
            *at++ = (char)c;
        } else if (c == '\t' || c == '\n') {
            *at++ = c == '\t' ? 't' : 'n';
        } else {
            at = xr_copy_on(at, c < 16 ? "u000" : "u001", 4);
            *at++ = "0123456789abcdef"[c & 15];
        }
    }
    *at++ = '"';
    xr_filled(out, at);
}

void xr_put_json_count(xr_buffer *out, const char *key, size_t value)
{
    xr_filled(out, xr_print_unsigned(start_value(out, key, XR_NUMBER_ROOM), value));
}

void xr_put_json_float(xr_buffer *out, const char *key, float value)
{
    char *const at = start_value(out, key, XR_NUMBER_ROOM);
    xr_filled(out, xr_print_float(at, value + 0.0F)); /* the sum turns -0 into 0 */
}

void xr_put_json_floats(xr_buffer *out, const char *key, const float *values, size_t count)
{
    xr_put_json(out, key, "[");
    for (size_t i = 0; i < count; i++)
        xr_put_json_float(out, NULL, values[i]);
    xr_put_byte(out, ']');
}
