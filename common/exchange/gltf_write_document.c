#include "exchange/gltf_write_document.h"

size_t xr_glb_open_element(xr_glb *glb, xr_glb_list *list, const char *cp1251)
{
    xr_put_json(&list->json, NULL, "{");
    if (cp1251 && cp1251[0])
        xr_put_json_string(&list->json, "name", xr_text_of(xr_to_utf8(glb->arena, cp1251)));
    return list->count++;
}

size_t xr_glb_add_view(xr_glb *glb, size_t start, size_t stride, size_t target)
{
    xr_buffer *const json = &glb->views.json;
    const size_t number = xr_glb_open_element(glb, &glb->views, NULL);
    xr_put_json(json, "buffer", "0");
    xr_put_json_count(json, "byteOffset", start);
    xr_put_json_count(json, "byteLength", glb->binary.size - start);
    if (stride)
        xr_put_json_count(json, "byteStride", stride);
    if (target)
        xr_put_json_count(json, "target", target);
    xr_put_byte(json, '}');
    xr_put(&glb->binary, "\0\0\0", -glb->binary.size % 4);
    return number;
}

size_t xr_glb_add_accessor(xr_glb *glb, xr_glb_accessor accessor)
{
    static const char *const types[] = {
        [1] = "\"SCALAR\"", "\"VEC2\"", "\"VEC3\"", "\"VEC4\"", [16] = "\"MAT4\""};
    xr_buffer *const json = &glb->accessors.json;
    const size_t number = xr_glb_open_element(glb, &glb->accessors, NULL);
    xr_put_json_count(json, "bufferView", accessor.view);
    if (accessor.offset)
        xr_put_json_count(json, "byteOffset", accessor.offset);
    xr_put_json_count(json, "componentType", accessor.component);
    xr_put_json_count(json, "count", accessor.count);
    xr_put_json(json, "type", types[accessor.width]);
    if (accessor.least) {
        xr_put_json_floats(json, "min", accessor.least, accessor.width);
        xr_put_json_floats(json, "max", accessor.most, accessor.width);
    }
    xr_put_byte(json, '}');
    return number;
}
