#include "exchange/gltf_write_document.h"

#include "record/escape.h"
#include "record/print.h"
#include "record/print_row.h"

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

#define FILE_BRANCHES                                                                              \
    "header,userdata,params,partitions,partitions_v0,compiler_shaders,description,lod,"            \
    "motion_refs,motion_refs_soc,transform,guid,options,level_options,level_tag,main,modif"

static bool is_one_of(const char *words, const xr_node *node)
{
    return xr_word_index(words, xr_text_of(node->key)) >= 0;
}

/* The glTF holds the geometry itself, and how the source file was stored does not matter. */
static bool is_left_out(const xr_node *record)
{
    if (record->kind == XR_TABLE)
        return is_one_of("vertex,triangle,index", record);
    if (!record->parent->parent && (record->kind == XR_RAW || is_one_of("source,damaged", record)))
        return true;
    return strncmp(record->key, "stored_", 7) == 0;
}

static void collect_record(xr_glb *glb, const xr_node *record)
{
    xr_puts(&glb->head, record->key);
    if (record->kind == XR_RAW) {
        xr_print_hex(&glb->lines, &glb->head, (xr_bytes){record->data, record->count});
    } else if (record->kind == XR_TABLE) {
        xr_print_rows(&glb->lines, &glb->head,
                      (xr_rows){record->shape, record->data, 0, record->count});
    } else {
        xr_put(&glb->lines, glb->head.data, glb->head.size);
        xr_print_values(&glb->lines, record);
        xr_put_byte(&glb->lines, '\n');
    }
}

void xr_glb_collect_records(xr_glb *glb, const xr_node *branch, bool with_branches)
{
    size_t path_size = 0; /* 0 until `head` starts with the path of this branch */
    for (const xr_node *node = xr_first(branch); node; node = node->next) {
        if (node->kind != XR_BRANCH && !is_left_out(node)) {
            glb->head.size = path_size;
            if (path_size == 0) {
                xr_put_path(&glb->head, branch);
                xr_put_byte(&glb->head, '\t');
                path_size = glb->head.size;
            }
            collect_record(glb, node);
        } else if (node->kind == XR_BRANCH && with_branches &&
                   !is_one_of("objects,attached", node)) { /* those have nodes of their own */
            xr_glb_collect_records(glb, node, true);
            path_size = 0;
        }
    }
}

void xr_glb_collect_file_records(xr_glb *glb)
{
    const xr_node *const root = glb->source->records;
    xr_glb_collect_records(glb, root, false);
    XR_BRANCHES (branch, root)
        if (is_one_of(FILE_BRANCHES, branch))
            xr_glb_collect_records(glb, branch, !is_one_of("lod", branch));

    /* A model whose motions are in an .omf has its bone parts there too. */
    const xr_motions motions = glb->source->motions;
    const xr_node *const first = motions.count > 0 ? motions.items[0].records : NULL;
    if (first && !xr_branch(root, "partitions"))
        xr_glb_collect_records(glb, xr_branch(first->parent->parent, "partitions"), true);
}

void xr_glb_open_extras(xr_glb *glb, xr_buffer *json)
{
    xr_put_json(json, "extras", "{");
    /* One string, since assimp 5.2 aborts on a node whose extras hold an array. */
    if (glb->lines.size > 0)
        xr_put_json_string(json, "xr",
                           (xr_text){(const char *)glb->lines.data, glb->lines.size - 1});
    glb->lines.size = 0;
}

void xr_glb_close_with_extras(xr_glb *glb, xr_buffer *json)
{
    if (glb->lines.size > 0) {
        xr_glb_open_extras(glb, json);
        xr_put_byte(json, '}');
    }
    xr_put_byte(json, '}');
}
