#include "formats/dm.h"

#include "formats/shared_layouts.h"

void xr_detail_model(xr_io *io)
{
    xr_asset(io, "shader");
    xr_asset(io, "texture");
    xr_field(io, "detail_flags", "u32 |no_waving");
    xr_field(io, "min_scale", "f32");
    xr_field(io, "max_scale", "f32");
    const xr_count vertices = xr_counted(io, XR_U32);
    const xr_slot indices = xr_reserve(io, XR_U32);
    xr_table(io, "vertex", "f32 x y z u v", vertices);
    xr_triangles(io, indices);
}

static bool recognise(xr_bytes bytes)
{
    size_t at = 0;
    for (size_t string = 0; string < 2 && at < bytes.size; string++)
        at += strnlen((const char *)bytes.data + at, xr_min(bytes.size - at, 1024)) + 1;
    return at > 2 && at + 20 <= bytes.size &&
           bytes.size - at - 20 ==
               (size_t)20 * xr_u32(bytes.data + at + 12) + (size_t)2 * xr_u32(bytes.data + at + 16);
}

void xr_check_detail_model(xr_checker *checker, const xr_node *model)
{
    xr_check_triangles(checker, model, xr_count_rows(model, "vertex"));
}

void xr_copy_detail_model(xr_tree *tree, xr_node *to, const xr_node *from)
{
    for (const xr_node *record = from->first; record; record = record->next)
        if (xr_word_index("format,source,damaged,compression,stored_bytes,stored_size,stored_id",
                          xr_text_of(record->key)) < 0)
            xr_add_copy(tree, to, record);
}

static void summarise(const xr_node *root, xr_summary *summary)
{
    if (xr_record(root, "shader"))
        *summary = (xr_summary){.version = XR_NOT_APPLICABLE,
                                .meshes = 1,
                                .vertices = (int64_t)xr_count_rows(root, "vertex"),
                                .triangles = (int64_t)xr_count_rows(root, "triangle")};
}

XR_FORMAT(dm, ".dm", recognise, .layout = xr_detail_model, .kind = XR_KIND_DETAIL_MODEL,
          .check = xr_check_detail_model, .summarise = summarise,
          .list_references = xr_refer_to_textures);
