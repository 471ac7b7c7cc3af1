/* Opens a glTF: unwraps the .glb container if there is one, parses the JSON, and refuses versions
 * and required extensions that xr cannot read. */
#include "exchange/gltf_read_document.h"

enum { GLB = 0x46546c67, JSON_CHUNK = 0x4e4f534a, BINARY_CHUNK = 0x004e4942 };
enum { HEADER_SIZE = 12, CHUNK_HEADER_SIZE = 8 };

/* Moves `at` past one chunk, and sets `chunk` only if that is of the wanted type. */
static bool take_chunk(xr_bytes file, size_t *at, uint32_t type, xr_bytes *chunk, xr_error *error)
{
    if (file.size - *at < CHUNK_HEADER_SIZE)
        return xr_fail(error, "at byte %zu: the file ends in a chunk's header", *at);
    const size_t size = xr_u32(file.data + *at), left = file.size - *at - CHUNK_HEADER_SIZE;
    if (size > left)
        return xr_fail(error, "at byte %zu: a chunk needs %zu bytes, %zu left", *at, size, left);
    if (xr_u32(file.data + *at + 4) == type)
        *chunk = (xr_bytes){file.data + *at + CHUNK_HEADER_SIZE, size};
    *at += CHUNK_HEADER_SIZE + size;
    return true;
}

static bool unwrap(xr_bytes file, xr_bytes *json, xr_bytes *binary, xr_error *error)
{
    size_t at = HEADER_SIZE;
    if (file.size < HEADER_SIZE)
        return xr_fail(error, "at byte %zu: the file ends in its header", file.size);
    const uint32_t version = xr_u32(file.data + 4), length = xr_u32(file.data + 8);
    if (version != 2)
        return xr_fail(error, "at byte 4: GLB version %u is not 2; export it as glTF 2.0", version);
    if (length > file.size || length < HEADER_SIZE)
        return xr_fail(
            error, "at byte 8: the file should have %u bytes, but has %zu; copy or export it again",
            length, file.size);
    file.size = length;
    if (!take_chunk(file, &at, JSON_CHUNK, json, error))
        return false;
    if (!json->data)
        return xr_fail(error, "at byte 16: the first chunk is not JSON");
    return at == file.size || take_chunk(file, &at, BINARY_CHUNK, binary, error);
}

/* Each of these extensions is read, or is reported as left out, or affects only shading. */
static bool is_understood(const char *extension)
{
    static const char *const known =
        "KHR_mesh_quantization,KHR_lights_punctual,KHR_animation_pointer,"
        "EXT_mesh_gpu_instancing,KHR_texture_transform,KHR_texture_basisu,EXT_texture_webp,"
        "EXT_texture_avif,MSFT_texture_dds,KHR_techniques_webgl";
    return xr_word_index(known, xr_text_of(extension)) >= 0 ||
           xr_glob("*_materials_*", extension) || xr_glob("EXT_lights_*", extension) ||
           xr_glob("KHR_xmp*", extension);
}

static bool check_kind(const xr_gltf *gltf)
{
    const xr_json *const asset = xr_json_get(gltf->root, "asset");
    if (!asset)
        return XR_GLTF_REFUSE(
            gltf, NULL, "this JSON is not glTF: `asset` is missing; name a .gltf or .glb file");
    if (xr_json_text(asset, "version")[0] != '2')
        return XR_GLTF_REFUSE(gltf, asset, "the version is `%.20s`; export it as glTF 2.0",
                              xr_json_text(asset, "version"));
    const xr_json *const required = xr_gltf_array(gltf, gltf->root, "extensionsRequired");
    for (size_t i = 0; i < xr_json_size(required); i++) {
        const xr_json *const name = &required->items[i];
        if (name->kind != XR_JSON_STRING)
            return XR_GLTF_INVALID(gltf, name, "expected the name of an extension");
        if (!is_understood(name->text))
            return XR_GLTF_REFUSE(gltf, name,
                                  "the file requires the extension %.60s, which xr cannot read; "
                                  "export it again without %s",
                                  name->text,
                                  xr_glob("*_compression", name->text) ? "compression" : "that");
    }
    return true;
}

bool xr_open_gltf(xr_gltf *gltf, const xr_import *import)
{
    const xr_bytes file = import->bytes;
    const bool is_binary = file.size >= 4 && xr_u32(file.data) == GLB;
    xr_bytes json = is_binary ? (xr_bytes){0} : file, binary = {0};
    xr_text text;
    *gltf = (xr_gltf){.import = import, .size = file.size};
    if (file.size == 0)
        return xr_fail(import->error, "the input is empty");
    if ((is_binary && !unwrap(file, &json, &binary, import->error)) ||
        !xr_plain_text(json, &text, import->error))
        return false;
    if (!is_binary && text.size > 0 && !strchr("{ \t\r\n", text.data[0]))
        return xr_fail(import->error, "at byte 0: expected glTF, which starts with `glTF` or `{`");
    const size_t start = (size_t)(text.size ? (const uint8_t *)text.data - file.data : 0);
    gltf->root = xr_parse_json(import->arena, text, start, import->error);
    gltf->is_from_blender =
        strstr(xr_json_text(xr_json_get(gltf->root, "asset"), "generator"), "Blender");
    xr_start_tree(&gltf->tree, import->arena);
    return gltf->root && check_kind(gltf) &&
           xr_gltf_read_buffers(gltf, binary.data ? &binary : NULL) && xr_gltf_read_nodes(gltf);
}
