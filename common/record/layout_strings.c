/* The calls of the layout language for strings. */
#include "record/io.h"

const char *xr_take_string(xr_io *io, const char *key)
{
    const uint8_t *const end =
        memchr(io->in.at, '\0', xr_min(xr_bytes_left(io), XR_LONGEST_STRING));
    if (!end)
        xr_reject(io, "the string `%s` has no end within %zu bytes", key,
                  xr_min(xr_bytes_left(io), XR_LONGEST_STRING));
    const uint8_t *const start = end ? xr_take(io, key, (size_t)(end - io->in.at) + 1) : NULL;
    return start ? (const char *)start : "";
}

xr_text xr_put_string(xr_io *io, const char *key, xr_kind kind, const char *enders)
{
    const size_t start = io->out->size;
    if (!xr_expect(io, key))
        return xr_text_of("");
    xr_source_string(io->source, xr_spelling_of(kind), io->out);
    const char *const all = xr_buffer_string(io->out);
    if (xr_failed(io->error))
        return xr_text_of("");
    const xr_text text = {all + start, io->out->size - start};
    const size_t sound = strcspn(text.data, enders);
    if (sound < text.size)
        xr_reject(io,
                  "the `%s` before this line holds the byte %%%02X, which would end it in the "
                  "file; take it out",
                  key, text.data[sound]);
    return text;
}

static const char *string(xr_io *io, const char *key, xr_kind kind)
{
    if (io->decoding) {
        const char *const text = xr_take_string(io, key);
        xr_emit_string(io, key, kind, text);
        return text;
    }
    const char *const text = xr_keep_text(io, xr_put_string(io, key, kind, ""));
    xr_put_byte(io->out, '\0');
    return text;
}

const char *xr_string(xr_io *io, const char *key)
{
    return string(io, key, XR_STRING);
}

const char *xr_asset(xr_io *io, const char *key)
{
    return string(io, key, XR_ASSET);
}

const char *xr_name(xr_io *io)
{
    const char *const name = xr_string(io, "name");
    xr_label(io, name);
    return name;
}
