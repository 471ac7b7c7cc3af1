#include "formats/editor_text.h"

#include "formats/editor_lines.h"
#include "record/io.h"

bool xr_is_editor_text(xr_bytes bytes)
{
    xr_text text = {(const char *)bytes.data, bytes.size};
    if (bytes.size == 0 || memchr(bytes.data, '\0', bytes.size))
        return false;
    xr_editor_gap(&text);
    return text.size > 0 && xr_next_editor_line(&text).is_header;
}

bool xr_editor_text_has(xr_bytes bytes, const char *header)
{
    xr_text rest = {xr_is_editor_text(bytes) ? (const char *)bytes.data : NULL, bytes.size};
    while (rest.data) {
        xr_text line = xr_next_piece(&rest, '[');
        line = (xr_text){line.data, xr_min(line.size, strlen(header) - 1)};
        if (xr_is_any_case(line, header + 1))
            return true;
    }
    return false;
}

/* Only a byte order mark tells, and it matters only if there is more than ASCII. */
static bool is_utf8(xr_bytes text)
{
    size_t at = 3;
    while (at < text.size && text.data[at] < 0x80)
        at++;
    return at < text.size && memcmp(text.data, "\xef\xbb\xbf", 3) == 0;
}

void xr_editor_text(xr_io *io)
{
    const xr_bytes text = xr_bytes_ahead(io);
    const uint8_t *const end = memchr(text.data, '\n', text.size);
    const bool bare =
        xr_choice(io, "newline", "crlf,lf", end && (end == text.data || end[-1] != '\r'));
    if (!end && memchr(text.data, '\r', text.size))
        xr_reject(io, "its lines end in CR alone; save it with CRLF or LF");
    if (is_utf8(text))
        xr_report_damage(io,
                         "it is saved as UTF-8, and the editor reads Windows-1251; convert it with "
                         "iconv -f utf-8 -t cp1251, without the byte order mark");
    if (io->decoding)
        xr_decode_editor_text(io, bare ? "\n" : "\r\n");
    else
        xr_encode_editor_text(io, bare ? "\n" : "\r\n");
}
