#include "exchange/json_write.h"

#include "base/print_number.h"

/* Writes the comma and the key, and returns room for a value of up to `size` bytes. */
static char *start_value(xr_buffer *out, const char *key, size_t size)
{
    const size_t length = key ? strlen(key) : 0;
    char *at = xr_room(out, length + 4 + size);
    if (out->size > 0 && at[-1] != '{' && at[-1] != '[')
        *at++ = ',';
    if (key) {
        *at++ = '"';
        at = mempcpy(at, key, length);
        *at++ = '"';
        *at++ = ':';
    }
    return at;
}

void xr_put_json(xr_buffer *out, const char *key, const char *json)
{
    const size_t size = strlen(json);
    xr_filled(out, mempcpy(start_value(out, key, size), json, size));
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
            at = mempcpy(at, c < 16 ? "u000" : "u001", 4);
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
