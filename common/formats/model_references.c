/* Lists the references that compiled and source models have in common. */
#include "formats/model_records.h"
#include "formats/reference.h"

static bool is_loaded(const xr_node *motion_refs, bool (*is_animated)(const xr_node *model))
{
    const xr_node *const model = motion_refs->parent;
    return (!is_animated || is_animated(model)) && motion_refs == xr_motion_refs_of(model);
}

void xr_refer_as_model(const xr_reference_visitor *visitor, const xr_node *root,
                       xr_reference_kind lod_kind, bool (*is_animated)(const xr_node *model))
{
    XR_DESCENDANTS(node, root)
    {
        xr_refer_if_texture(visitor, node);
        if (xr_is_string_record(node, "motion_ref"))
            xr_refer(visitor, XR_REF_MOTIONS,
                     is_loaded(node->parent, is_animated) ? XR_REQUIRED : XR_DORMANT,
                     xr_trim(xr_text_of(node->text)), node);
        else if (xr_is_string_record(node, "lod_ref"))
            xr_refer_by_record(visitor, lod_kind, XR_REQUIRED, node, "");
        else if (node->kind == XR_BRANCH && strcmp(node->key, "userdata") == 0)
            xr_refer_in_ltx_text(visitor, node);
    }
}
