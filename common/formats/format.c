#include "formats/format.h"

#include "base/path.h"
#include "record/chunk.h"

enum { MOST_TOP_CHUNKS = 256 };

xr_file_name xr_file_name_of(const char *path)
{
    const char *const colon = strrchr(path, ':'); /* as in ARCHIVE:NAME */
    const char *const name = xr_base_name(colon ? colon + 1 : path);
    return (xr_file_name){xr_text_of(name), xr_text_of(xr_extension(name))};
}

bool xr_name_has_extension(const xr_file_name *name, const char *extensions)
{
    return xr_word_index(extensions, name->extension) >= 0 ||
           xr_word_index(extensions, name->whole) >= 0;
}

bool xr_has_extension(const char *path, const char *extensions)
{
    const xr_file_name name = xr_file_name_of(path);
    return xr_name_has_extension(&name, extensions);
}

void xr_summarise_version(const xr_node *root, xr_summary *summary)
{
    if (xr_record(root, "version"))
        summary->version = xr_get_integer(root, "version");
}

xr_bytes xr_top_chunk(xr_bytes bytes, uint32_t id)
{
    for (size_t seen = 0; seen < MOST_TOP_CHUNKS && bytes.size >= XR_HEADER_SIZE; seen++) {
        const xr_found_chunk piece = xr_chunk_at(bytes);
        if (xr_plain_id(piece.id) == id)
            return piece.payload;
        bytes = (xr_bytes){piece.payload.data + piece.payload.size,
                           bytes.size - XR_HEADER_SIZE - piece.payload.size};
    }
    return (xr_bytes){0};
}

uint32_t xr_first_chunk_id(xr_bytes bytes)
{
    return bytes.size >= XR_HEADER_SIZE ? xr_plain_id(xr_u32(bytes.data)) : UINT32_MAX;
}
