/* A .seq file is an animated texture. It is text: perhaps the line `cycled`, then the frames a
 * second, then the name of one texture a line. Whatever lies between two such values, if it is not
 * just the file's line end, is kept in a `stored_spacing` record. */
#include "formats/format.h"
#include "record/io.h"

#include <stdlib.h>

#define BOM "\xEF\xBB\xBF"
enum { CRLF, LF, CR };
/* The engine divides 1000 by the rate, and then divides by the result. */
enum { HIGHEST_RATE = 1000 };
enum { LARGEST_RECOGNISED = 65536 };
static const char *const newlines[] = {"\r\n", "\n", "\r"};

static bool is_line_end(char c)
{
    return c == '\r' || c == '\n';
}

/* Takes off `rest` the blanks, line ends and other control characters that start it. */
static xr_text take_spacing(xr_text *rest)
{
    const char *const start = rest->data;
    for (; rest->size > 0 && (uint8_t)*rest->data <= ' '; rest->size--)
        rest->data++;
    return xr_between(start, rest->data);
}

/* Takes off `rest` the text up to the end of the line, but not the blanks at its end. */
static xr_text take_value(xr_text *rest)
{
    xr_text value = {rest->data, 0};
    for (size_t i = 0; i < rest->size && !is_line_end(rest->data[i]); i++)
        value.size = (uint8_t)rest->data[i] > ' ' ? i + 1 : value.size;
    *rest = (xr_text){rest->data + value.size, rest->size - value.size};
    return value;
}

static size_t first_newline(xr_text text)
{
    for (size_t i = 0; i < text.size; i++)
        if (is_line_end(text.data[i]))
            return text.data[i] == '\n'                            ? LF
                   : i + 1 < text.size && text.data[i + 1] == '\n' ? CRLF
                                                                   : CR;
    return CRLF;
}

static void emit(xr_io *io, const char *key, xr_kind kind, xr_text text)
{
    if (text.size > XR_LONGEST_STRING)
        xr_reject(io, "a line is longer than the limit of 256 KiB");
    xr_emit_string(io, key, kind, xr_keep_text(io, text));
}

static void decode(xr_io *io, xr_text text, const char *newline)
{
    if (memchr(text.data, '\0', text.size))
        xr_reject(io, "it is not plain text; save it in the ANSI encoding");
    xr_text rest = xr_skip_bom(text);
    take_spacing(&rest);
    if (rest.size == 0)
        xr_reject(io, "it has no frame rate and no textures");
    if (rest.data > text.data)
        emit(io, "stored_spacing", XR_STRING, xr_between(text.data, rest.data));
    for (size_t line = 0, rate_line = 0; rest.size > 0 && !xr_stopped(io); line++) {
        const xr_text value = take_value(&rest), spacing = take_spacing(&rest);
        if (line == 0 && xr_is_any_case(value, "cycled")) {
            emit(io, "playback", XR_STRING, value);
            rate_line++;
        } else if (line == rate_line) {
            emit(io, "fps", XR_STRING, value);
        } else {
            emit(io, "texture", XR_ASSET, value);
        }
        if (spacing.size > 0 && !xr_is(spacing, newline))
            emit(io, "stored_spacing", XR_STRING, spacing);
    }
    io->in.at = io->in.end;
}

/* Writes the `stored_spacing` records that come next. Returns what they hold. */
static xr_text encode_spacing(xr_io *io)
{
    const size_t start = io->out->size;
    while (xr_at_record(io->source, "stored_spacing")) {
        xr_text rest = xr_put_string(io, "stored_spacing", XR_STRING, "");
        rest = start == 0 ? xr_skip_bom(rest) : rest;
        take_spacing(&rest);
        if (rest.size > 0)
            xr_reject(io, "the stored_spacing before this line is not blank; delete the record");
    }
    if (io->encoder->clean)
        io->out->size = start;
    return (xr_text){xr_buffer_string(io->out) + start, io->out->size - start};
}

static void encode_line(xr_io *io, const char *key, xr_kind kind, const char *newline,
                        bool unterminated)
{
    xr_put_string(io, key, kind, "\r\n");
    const xr_text spacing = encode_spacing(io);
    const bool has_end = strcspn(spacing.data, "\r\n") < spacing.size;
    const bool is_last = !xr_at_record(io->source, "fps") && !xr_at_record(io->source, "texture");
    if (!has_end && !(is_last && (unterminated || spacing.size > 0)))
        xr_puts(io->out, newline);
}

static void layout(xr_io *io)
{
    const xr_bytes bytes = xr_bytes_ahead(io);
    const xr_text text = {(const char *)bytes.data, bytes.size};
    const bool unterminated =
        xr_unusual_layout(io, "unterminated", bytes.size > 0 && bytes.data[bytes.size - 1] > ' ');
    const char *const newline =
        newlines[xr_choice(io, "newline", "crlf,lf,cr", first_newline(text))];
    if (io->decoding) {
        decode(io, text, newline);
        return;
    }
    encode_spacing(io);
    if (xr_at_record(io->source, "playback"))
        encode_line(io, "playback", XR_STRING, newline, unterminated);
    if (io->source->at == XR_AT_RECORD && !xr_at_record(io->source, "end"))
        encode_line(io, "fps", XR_STRING, newline, unterminated);
    while (xr_at_record(io->source, "texture"))
        encode_line(io, "texture", XR_ASSET, newline, unterminated);
}

static xr_text next_value(xr_text *rest)
{
    take_spacing(rest);
    return take_value(rest);
}

static bool consists_of(xr_text text, bool (*is_allowed)(char c))
{
    for (size_t i = 0; i < text.size; i++)
        if (!is_allowed(text.data[i]))
            return false;
    return text.size > 0;
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static bool may_be_in_name(char c)
{
    return (uint8_t)c > ' ' && !strchr("\"*:<>?|=;,", c);
}

/* Much text starts with a number, so every later line must look like a texture in a folder. */
static bool recognise(xr_bytes bytes)
{
    if (bytes.size == 0 || bytes.size > LARGEST_RECOGNISED || bytes.data[0] < '\t')
        return false;
    xr_text rest = xr_skip_bom((xr_text){(const char *)bytes.data, bytes.size});
    xr_text value = next_value(&rest);
    if (xr_is_any_case(value, "cycled"))
        value = next_value(&rest);
    if (!consists_of(value, is_digit))
        return false;
    size_t frames = 0;
    for (; (value = next_value(&rest)).size > 0; frames++)
        if (!consists_of(value, may_be_in_name) || !memchr(value.data, '\\', value.size))
            return false;
    return frames > 0 && !memchr(bytes.data, '\0', bytes.size);
}

/* The game takes the first line as it is, for `cycled` or else for the rate. Returns the record of
 * any spacing that spoils that. */
static const xr_node *harmful_spacing(const xr_node *root)
{
    const xr_node *const playback = xr_record(root, "playback");
    const xr_node *const first = xr_record(root, "newline")->next;
    if (first && xr_is_string_record(first, "stored_spacing") &&
        (playback || strncmp(first->text, BOM, strlen(BOM)) == 0 ||
         strpbrk(first->text + 1, "\r\n")))
        return first;
    const xr_node *const after = playback ? playback->next : NULL;
    return after && xr_is_string_record(after, "stored_spacing") && !is_line_end(after->text[0])
               ? after
               : NULL;
}

static void check(xr_checker *checker, const xr_node *root)
{
    if (!xr_record(root, "newline"))
        return; /* it is not text */
    const xr_node *const fps = xr_record(root, "fps"), *const spacing = harmful_spacing(root);
    const int64_t rate = strtoll(xr_get_string(root, "fps"), NULL, 10);
    if (rate < 1 || rate > HIGHEST_RATE)
        xr_report(checker, "frame_rate", fps ? fps : root, 0,
                  "the frame rate `%s` makes the game divide by zero; use a number from 1 to 1000",
                  xr_escaped(checker->arena, xr_get_string(root, "fps"), XR_AS_STRING));
    else if (spacing)
        xr_report(
            checker, "frame_rate", spacing, 0,
            "a byte order mark or blanks at the first line make the game read a frame rate of "
            "0 and divide by it; xr-dump FILE | xr-pack --clean -o NEW mends that");
}

static void list_references(const xr_reference_visitor *visitor, const xr_node *root)
{
    XR_RECORDS (frame, root, "texture")
        xr_refer_by_record(visitor, XR_REF_FRAME, XR_REQUIRED, frame, "");
}

XR_FORMAT(seq, ".seq", recognise, .layout = layout, .check = check,
          .list_references = list_references);
