/* A config, or .ltx file, is text with sections of keys. */
#include "formats/ltx.h"

#include "formats/format.h"
#include "formats/ltx_assets.h"
#include "record/io.h"

enum { SNIFFED_BYTES = 64 * 1024 };

/* The first statement is a section header or an include. A bracket also starts a list in JSON. */
static bool recognise(xr_bytes bytes)
{
    const xr_text start = {(const char *)bytes.data, xr_min(bytes.size, SNIFFED_BYTES)};
    xr_ltx_text text = {XR_DIALECT_OF_RECORDS, xr_skip_bom(start), 0};
    for (xr_ltx_line line; xr_next_ltx_line(&text, &line);) {
        if (memchr(line.whole.data, '\0', line.whole.size))
            return false;
        if (line.kind == XR_LTX_INCLUDE)
            return line.name.size > 0;
        if (line.kind != XR_LTX_BLANK)
            return line.kind == XR_LTX_HEADER && !line.lacks_bracket && line.name.size > 0 &&
                   !memchr(line.name.data, ',', line.name.size);
    }
    return false;
}

static void layout(xr_io *io)
{
    if (io->decoding)
        xr_decode_ltx(io);
    else
        xr_encode_ltx(io);
}

XR_FORMAT(ltx, ".ltx", recognise, .layout = layout, .kind = XR_KIND_CONFIG,
          .list_references = xr_refer_as_config);
