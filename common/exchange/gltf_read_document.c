/* Opens a glTF: unwraps the .glb container if there is one, parses the JSON, loads the binary
 * buffers, and links the nodes into a tree. It refuses versions and required extensions that xr
 * cannot read. */
#include "exchange/gltf_read_document.h"

#include "base/input.h"

#include <strings.h>

enum { GLB = 0x46546c67, JSON_CHUNK = 0x4e4f534a, BINARY_CHUNK = 0x004e4942 };
enum { HEADER_SIZE = 12, CHUNK_HEADER_SIZE = 8, MOST_NODES = 1 << 20 };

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

xr_bytes xr_gltf_data_uri(const xr_gltf *gltf, const xr_json *owner)
{
    const xr_json *const uri = xr_json_get(owner, "uri");
    const char *const digits = strstr(uri->text, ";base64,");
    if (digits)
        return decode_base64(gltf, uri, digits + strlen(";base64,"));
    XR_GLTF_INVALID(gltf, uri, "a data: URI must be base64");
    return (xr_bytes){0};
}

static xr_bytes read_uri(xr_gltf *gltf, const xr_json *buffer)
{
    const xr_json *const uri = xr_json_get(buffer, "uri");
    const char *const text = xr_json_text(buffer, "uri");
    xr_bytes bytes = {0};
    xr_error cause = {0};
    if (strncasecmp(text, "data:", 5) == 0) {
        bytes = xr_gltf_data_uri(gltf, buffer);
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

/* A buffer is the binary chunk of the .glb, a data: URI, or a file beside the glTF. */
static bool read_buffers(xr_gltf *gltf, xr_bytes binary_chunk)
{
    const xr_json *const buffers = xr_gltf_array(gltf, gltf->root, "buffers");
    gltf->buffers = XR_NEW(gltf->import->arena, xr_bytes, xr_json_size(buffers));
    gltf->values = XR_NEW(gltf->import->arena, xr_gltf_values,
                          2 * xr_json_size(xr_gltf_array(gltf, gltf->root, "accessors")));
    for (size_t i = 0; i < xr_json_size(buffers) && xr_gltf_ok(gltf); i++) {
        const xr_json *const buffer = &buffers->items[i];
        const size_t length = xr_gltf_count(gltf, xr_gltf_required(gltf, buffer, "byteLength"), 0);
        xr_bytes bytes = {0};
        if (xr_json_get(buffer, "uri"))
            bytes = read_uri(gltf, buffer);
        else if (i == 0 && binary_chunk.data)
            bytes = binary_chunk;
        else if (xr_json_get(buffer, "extensions"))
            continue; /* a stand-in for compressed data */
        if (bytes.size < length)
            XR_GLTF_INVALID(gltf, buffer, "the buffer should have %zu bytes, but has %zu", length,
                            bytes.size);
        gltf->buffers[i] = (xr_bytes){bytes.data, length};
    }
    return xr_gltf_ok(gltf);
}

xr_placement xr_gltf_matrix(const float *columns)
{
    return (xr_placement){.axes = {xr_gltf_vector(columns), xr_gltf_vector(columns + 4),
                                   xr_scale(xr_gltf_vector(columns + 8), -1)},
                          .origin = xr_gltf_vector(columns + 12)};
}

static void read_transform(const xr_gltf *gltf, xr_gltf_node *node)
{
    float matrix[16], position[3] = {0}, rotation[] = {0, 0, 0, 1}, scale[] = {1, 1, 1};
    if (xr_gltf_floats(gltf, xr_json_get(node->json, "matrix"), matrix, 16)) {
        node->local = xr_gltf_matrix(matrix);
        xr_split_placement(&node->local, &node->pose, &node->scale);
        return;
    }
    xr_gltf_floats(gltf, xr_json_get(node->json, "translation"), position, 3);
    xr_gltf_floats(gltf, xr_json_get(node->json, "rotation"), rotation, 4);
    xr_gltf_floats(gltf, xr_json_get(node->json, "scale"), scale, 3);
    node->pose = (xr_pose){xr_gltf_vector(position), xr_gltf_rotation(rotation)};
    node->scale = (xr_vec3){scale[0], scale[1], scale[2]};
    node->local = xr_placement_of(node->pose, node->scale);
}

static void read_node(xr_gltf *gltf, xr_gltf_node *node, const xr_json *json)
{
    const xr_json *const children = xr_gltf_array(gltf, json, "children");
    if (json->kind != XR_JSON_OBJECT)
        XR_GLTF_INVALID(gltf, json, "expected an object");
    node->json = json;
    node->mesh = xr_gltf_item(gltf, "meshes", xr_json_get(json, "mesh"));
    node->bone = XR_NO_PARENT;
    read_transform(gltf, node);
    node->bind = node->pose;
    for (size_t i = 0; i < xr_json_size(children); i++) {
        xr_gltf_node *const child = xr_gltf_node_at(gltf, &children->items[i]);
        if (child && child->parent)
            XR_GLTF_INVALID(gltf, &children->items[i], "node %td has two parents",
                            child - gltf->nodes);
        else if (child)
            child->parent = node;
    }
}

/* Fills in `order`, depth first. It does not recurse, since all nodes may form one chain. */
static bool put_in_order(xr_gltf *gltf)
{
    xr_gltf_node **const waiting = XR_NEW(gltf->import->arena, xr_gltf_node *, gltf->node_count);
    size_t depth = 0, count = 0;
    for (size_t i = gltf->node_count; i-- > 0;)
        if (!gltf->nodes[i].parent)
            waiting[depth++] = &gltf->nodes[i];
    while (depth > 0) {
        xr_gltf_node *const node = gltf->order[count++] = waiting[--depth];
        const xr_json *const children = xr_json_get(node->json, "children");
        node->world =
            node->parent ? xr_place_within(&node->parent->world, &node->local) : node->local;
        node->is_shown |= node->parent ? node->parent->is_shown : !gltf->scene;
        for (size_t i = xr_json_size(children); i-- > 0;)
            waiting[depth++] = xr_gltf_node_at(gltf, &children->items[i]);
    }
    return count == gltf->node_count || XR_GLTF_INVALID(gltf, xr_json_get(gltf->root, "nodes"),
                                                        "some nodes are their own ancestors");
}

static bool read_nodes(xr_gltf *gltf)
{
    const xr_json *const nodes = xr_gltf_array(gltf, gltf->root, "nodes");
    const xr_json *const scenes = xr_gltf_array(gltf, gltf->root, "scenes");
    const xr_json *const chosen = xr_json_get(gltf->root, "scene");
    gltf->scene = chosen ? xr_gltf_item(gltf, "scenes", chosen) : xr_json_at(scenes, 0);
    gltf->node_count = xr_json_size(nodes);
    if (gltf->node_count > MOST_NODES)
        return XR_GLTF_REFUSE(gltf, nodes,
                              "%zu nodes are past the limit of %d; export the scene in pieces",
                              gltf->node_count, MOST_NODES);
    gltf->nodes = XR_NEW(gltf->import->arena, xr_gltf_node, gltf->node_count);
    gltf->order = XR_NEW(gltf->import->arena, xr_gltf_node *, gltf->node_count);
    for (size_t i = 0; i < gltf->node_count && xr_gltf_ok(gltf); i++)
        read_node(gltf, &gltf->nodes[i], &nodes->items[i]);
    const xr_json *const shown = xr_gltf_array(gltf, gltf->scene, "nodes");
    for (size_t i = 0; i < xr_json_size(shown) && xr_gltf_ok(gltf); i++) {
        xr_gltf_node *const node = xr_gltf_node_at(gltf, &shown->items[i]);
        if (node)
            node->is_shown = true;
    }
    xr_add_warning(gltf->import->warnings, xr_max(xr_json_size(scenes), 1) - 1,
                   "scenes other than the main one are left out");
    return xr_gltf_ok(gltf) && put_in_order(gltf);
}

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
    gltf->pictures =
        XR_NEW(import->arena, xr_picture_file, xr_json_size(xr_json_get(gltf->root, "images")));
    xr_start_tree(&gltf->tree, import->arena);
    return gltf->root && check_kind(gltf) && read_buffers(gltf, binary) && read_nodes(gltf);
}
