#include "formats/string_layouts.h"

#include "base/parse_number.h"
#include "compress/crc32.h"
#include "record/io.h"

static uint32_t check_of(const char *name)
{
    return xr_crc32(0, (xr_bytes){(const uint8_t *)name, strlen(name)});
}

static void encode_name_copy(xr_io *io, const char *name)
{
    xr_buffer *const stored = &io->encoder->scratch;
    if (xr_at_record(io->source, "stored_name")) {
        xr_text words = xr_source_words(io->source);
        xr_error cause = {0};
        int64_t check = 0;
        stored->size = 0;
        if (!xr_unescape(stored, xr_next_word(&words), XR_AS_STRING, &cause))
            xr_reject(io, "%s", cause.text);
        else if (xr_parse_integer(xr_trim(words), 0, UINT32_MAX, &check) != XR_PARSED)
            xr_reject(
                io, "expected a name and its check, as xr-dump printed them; or delete the record");
        else if (check == check_of(name) && !io->encoder->clean)
            name = xr_buffer_string(stored);
        xr_source_skip(io->source);
    }
    xr_put(io->out, name, strlen(name) + 1);
}

void xr_name_copy(xr_io *io, const char *name)
{
    if (!io->decoding) {
        encode_name_copy(io, name);
        return;
    }
    const char *const stored = xr_take_string(io, "name");
    if (io->options.exact && strcmp(stored, name) != 0) {
        const char *const word =
            stored[0] ? xr_escaped(xr_arena_of(io), stored, XR_AS_STRING) : "%00";
        xr_emit_string(io, "stored_name", XR_WORDS,
                       xr_sprintf(xr_arena_of(io), "%s\t%u", word, check_of(name)));
    }
}

#define NEWLINES "crlf,lf,cr,none"
enum { CRLF, LF, CR, NO_NEWLINE };
static const char *const newlines[] = {"\r\n", "\n", "\r", ""};

static size_t newline_at(xr_bytes bytes)
{
    size_t kind = CRLF;
    while (strlen(newlines[kind]) > bytes.size ||
           memcmp(bytes.data, newlines[kind], strlen(newlines[kind])) != 0)
        kind++;
    return kind;
}

const char *xr_string_line(xr_io *io, const char *key, bool is_asset)
{
    const xr_kind kind = is_asset ? XR_ASSET : XR_STRING;
    if (!io->decoding) {
        const char *const text = xr_keep_text(io, xr_put_string(io, key, kind, "\r\n"));
        const bool unusual = xr_at_record(io->source, "newline");
        xr_puts(io->out, newlines[unusual ? xr_choice(io, "newline", NEWLINES, 0) : CRLF]);
        return text;
    }
    size_t size = 0;
    while (size < xr_min(xr_bytes_left(io), XR_LONGEST_STRING) && !strchr("\r\n", io->in.at[size]))
        size++;
    const char *const text = xr_keep_text(io, (xr_text){(const char *)io->in.at, size});
    xr_emit_string(io, key, kind, text);
    io->in.at += size;
    const size_t newline = newline_at(xr_bytes_ahead(io));
    if (newline != CRLF)
        xr_choice(io, "newline", NEWLINES, newline);
    io->in.at += strlen(newlines[newline]);
    return text;
}

void xr_asset_list(xr_io *io, const char *head_key, const char *key)
{
    if (io->decoding) {
        xr_text rest = xr_text_of(xr_take_string(io, key));
        if (head_key)
            xr_emit_string(io, head_key, XR_ASSET, xr_keep_text(io, xr_next_piece(&rest, '/')));
        while (rest.data)
            xr_emit_string(io, key, XR_ASSET, xr_keep_text(io, xr_next_piece(&rest, ',')));
        return;
    }
    xr_put_string(io, head_key ? head_key : key, XR_ASSET, head_key ? "/" : ",");
    for (uint8_t separator = head_key ? '/' : ','; !xr_stopped(io) && xr_at_record(io->source, key);
         separator = ',') {
        xr_put_byte(io->out, separator);
        xr_put_string(io, key, XR_ASSET, ",");
    }
    xr_put_byte(io->out, '\0');
}

void xr_optional_asset_list(xr_io *io, const char *key)
{
    if (io->decoding ? xr_bytes_left(io) > 0 && *io->in.at == '\0' : !xr_at_record(io->source, key))
        xr_constant(io, XR_U8, 0);
    else
        xr_asset_list(io, NULL, key);
}

static bool has_bare_lf(xr_text text)
{
    for (size_t i = 0; i < text.size; i++)
        if (text.data[i] == '\n' && (i == 0 || text.data[i - 1] != '\r'))
            return true;
    return false;
}

static void decode_lines(xr_io *io, xr_text text, size_t newline)
{
    io->in.at += text.size;
    while (text.data && !xr_stopped(io)) {
        xr_text line = xr_next_piece(&text, '\n');
        line.size -= newline == CRLF && text.data;
        if (line.size > XR_LONGEST_STRING)
            xr_reject(io, "a line of text is longer than the limit of 256 KiB");
        xr_emit_string(io, "text", XR_TEXT, xr_keep_text(io, line));
    }
}

void xr_long_text(xr_io *io)
{
    const xr_bytes ahead = xr_bytes_ahead(io);
    const xr_text text = {(const char *)ahead.data, strnlen((const char *)ahead.data, ahead.size)};
    const bool unterminated = xr_unusual_layout(io, "unterminated", text.size == ahead.size);
    const size_t newline = xr_choice(io, "newline", "crlf,lf", has_bare_lf(text) ? LF : CRLF);
    if (io->decoding) {
        io->ran_to_end |= unterminated;
        decode_lines(io, text, newline);
    } else {
        for (const char *separator = ""; !xr_stopped(io) && xr_at_record(io->source, "text");
             separator = newlines[newline]) {
            xr_puts(io->out, separator);
            xr_put_string(io, "text", XR_TEXT, "");
        }
    }
    if (!unterminated)
        xr_constant(io, XR_U8, 0);
}

/* The rest of a field of `size` bytes that starts with `text`. Junk there means nothing, so a
 * longer text pushes some out. A shorter one repeats its last bytes: junk is mostly a short
 * pattern, so undoing an edit then gives the same bytes back. */
static void padding(xr_io *io, const char *key, const char *text, size_t size)
{
    enum { PERIOD = 4 };
    const size_t used = strlen(text) + 1, spare = size - xr_min(used, size);
    const xr_bytes rest = xr_bytes_ahead(io);
    bool has_junk = false;
    for (size_t i = 0; i < xr_min(spare, rest.size); i++)
        has_junk |= rest.data[i] != 0;
    if (used > size)
        xr_reject(io, "the %s has %zu bytes, and there is room for %zu; shorten it", key, used - 1,
                  size - 1);
    size_t junk = xr_raw(io, "padding", xr_given(has_junk ? (uint32_t)spare : 0));
    if (junk > spare)
        io->out->size -= junk - spare;
    for (const bool repeats = junk >= PERIOD; junk < spare; junk++)
        xr_constant(io, XR_U8,
                    repeats && !io->decoding ? io->out->data[io->out->size - PERIOD] : 0);
}

void xr_padded_string(xr_io *io, const char *key, size_t size)
{
    padding(io, key, xr_string(io, key), size);
}

const char *xr_padded_asset(xr_io *io, const char *key, size_t size)
{
    const char *const text = xr_asset(io, key);
    padding(io, key, text, size);
    return text;
}
