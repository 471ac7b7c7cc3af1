/* Loads the binary buffers of a glTF: from the .glb itself, a data: URI or a file beside it. */
#include "exchange/gltf_read_document.h"

#include "base/input.h"
#include "base/parse_number.h"

#include <strings.h>

const char *xr_gltf_uri(const xr_gltf *gltf, const xr_json *owner)
{
    xr_buffer plain = {0};
    for (const char *at = xr_json_text(owner, "uri"); *at && plain.size < 4096; at++) {
        const int32_t high = *at == '%' ? xr_hex_digit(at[1]) : -1;
        const int32_t low = high >= 0 ? xr_hex_digit(at[2]) : -1;
        const bool is_escape = low >= 0 && high + low > 0;
        xr_put_byte(&plain, (uint8_t)(is_escape ? high * 16 + low : *at));
        at += is_escape ? 2 : 0;
    }
    return xr_keep_string(gltf->import->arena, &plain);
}

static xr_bytes decode_base64(const xr_gltf *gltf, const xr_json *uri, const char *digits)
{
    static const char alphabet[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint8_t values[256] = {0}; /* plus 1 */
    for (uint8_t i = 0; i < 64; i++)
        values[(uint8_t)alphabet[i]] = (uint8_t)(i + 1);
    uint8_t *const bytes = XR_NEW(gltf->import->arena, uint8_t, strlen(digits) / 4 * 3 + 3);
    size_t size = 0;
    const char *at = digits;
    for (uint32_t bits = 0, held = 0; values[(uint8_t)*at]; at++) {
        bits = (bits & 0xff) << 6 | (values[(uint8_t)*at] - 1U);
        held += 6;
        if (held >= 8)
            bytes[size++] = (uint8_t)(bits >> (held -= 8));
    }
    if (at[strspn(at, "=")])
        XR_GLTF_INVALID(gltf, uri, "character %td is not base64", at - uri->text);
    return (xr_bytes){bytes, size};
}

static xr_bytes read_uri(xr_gltf *gltf, const xr_json *buffer)
{
    const xr_json *const uri = xr_json_get(buffer, "uri");
    const char *const text = xr_json_text(buffer, "uri");
    xr_bytes bytes = {0};
    xr_error cause = {0};
    if (strncasecmp(text, "data:", 5) == 0) {
        const char *const digits = strstr(text, ";base64,");
        if (digits)
            return decode_base64(gltf, uri, digits + strlen(";base64,"));
        XR_GLTF_INVALID(gltf, uri, "a data: URI must be base64");
    } else if (text[strcspn(text, ":/")] == ':') {
        XR_GLTF_REFUSE(
            gltf, uri,
            "%.200s: only files under the glTF's own folder are read; export it as one .glb", text);
    } else if (!xr_read_beside(gltf->import, xr_gltf_uri(gltf, buffer), &bytes, &cause)) {
        XR_GLTF_REFUSE(gltf, uri,
                       "%.200s: %s; keep the buffer beside the glTF, or export it as one .glb",
                       text, cause.text);
    } else if ((gltf->size += bytes.size) > XR_LARGEST_FILE) {
        XR_GLTF_REFUSE(gltf, uri,
                       "the buffers are past the limit of 2 GiB in all; export less at a time");
    }
    return bytes;
}

bool xr_gltf_read_buffers(xr_gltf *gltf, const xr_bytes *binary_chunk)
{
    const xr_json *const buffers = xr_gltf_array(gltf, gltf->root, "buffers");
    gltf->buffers = XR_NEW(gltf->import->arena, xr_bytes, xr_json_size(buffers));
    gltf->values = XR_NEW(gltf->import->arena, xr_gltf_values,
                          xr_json_size(xr_gltf_array(gltf, gltf->root, "accessors")));
    for (size_t i = 0; i < xr_json_size(buffers) && xr_gltf_ok(gltf); i++) {
        const xr_json *const buffer = &buffers->items[i];
        const size_t length = xr_gltf_count(gltf, xr_gltf_required(gltf, buffer, "byteLength"), 0);
        xr_bytes bytes = {0};
        if (xr_json_get(buffer, "uri"))
            bytes = read_uri(gltf, buffer);
        else if (i == 0 && binary_chunk)
            bytes = *binary_chunk;
        else if (xr_json_get(buffer, "extensions"))
            continue; /* a stand-in for compressed data */
        if (bytes.size < length)
            XR_GLTF_INVALID(gltf, buffer, "the buffer should have %zu bytes, but has %zu", length,
                            bytes.size);
        gltf->buffers[i] = (xr_bytes){bytes.data, length};
    }
    return xr_gltf_ok(gltf);
}
