#include "formats/object.h"

#include "record/escape.h"

/* Returns for each of `count` vmrefs whether a corner of a face uses it. */
static const bool *used_vmrefs(xr_arena *arena, const xr_node *faces, size_t count)
{
    bool *const used = XR_NEW(arena, bool, count);
    for (size_t i = 0; faces && i < (size_t)3 * faces->count; i++) {
        const size_t number = (size_t)xr_cell(faces, i / 3, 3 + i % 3);
        if (number < count)
            used[number] = true;
    }
    return used;
}

/* The SDK leaves junk in the vmrefs of faces that it has deleted, and never reads those again. */
static void check_vmrefs(xr_checker *checker, const xr_node *mesh, bool unused_too)
{
    const xr_node *const faces = xr_record(xr_branch(mesh, "faces"), "triangle");
    const xr_node *const vmrefs = xr_record(xr_branch(mesh, "vmrefs"), "vmref");
    const xr_node *const vmaps = xr_newest_branch(mesh, "vmaps");
    uint32_t *const sizes = XR_NEW(checker->arena, uint32_t, xr_count_branches(vmaps));
    uint32_t count = 0;
    XR_BRANCHES (vmap, vmaps) {
        const xr_node *const values = xr_vmap_values(vmap);
        sizes[count++] = values ? values->count : 0;
    }
    const bool *used = NULL;
    const uint8_t *at = vmrefs ? vmrefs->data : NULL;
    for (size_t row = 0; at && row < vmrefs->count; row++) {
        for (uint8_t left = *at++; left > 0; left--, at += 8) {
            if (xr_u32(at) < count && xr_u32(at + 4) < sizes[xr_u32(at)])
                continue;
            used = used ? used : used_vmrefs(checker->arena, faces, vmrefs->count);
            if (unused_too || used[row]) {
                xr_report(checker, "index_range", vmrefs, row,
                          "there is no entry %u in vmap %u; correct the vmref, or restore the row",
                          xr_u32(at + 4), xr_u32(at));
                return;
            }
        }
    }
}

static void check_surfaces(xr_checker *checker, const xr_node *mesh, const xr_names *surfaces,
                           size_t faces)
{
    const xr_node *const lists = xr_branch(mesh, "surface_faces");
    size_t listed = 0;
    XR_BRANCHES (list, lists) {
        const xr_node *const name = xr_record(list, "surface");
        if (!xr_names_find(surfaces, name->text))
            xr_report(checker, "surface_name", name, 0,
                      "there is no surface `%s`; name one that is under `surfaces`",
                      xr_escaped(checker->arena, name->text, XR_AS_STRING));
        xr_check_indices(checker, "index_range", xr_record(list, "face_index"), 0, 1, faces,
                         "faces");
        listed += xr_count_rows(list, "face_index");
    }
    if (lists && listed != faces)
        xr_report(
            checker, "table_length", lists, 0,
            "the surfaces list %zu faces, and there are %zu; list each face under one surface",
            listed, faces);
}

static void check_mesh(xr_checker *checker, const xr_node *mesh, const xr_names *surfaces,
                       bool unused_too)
{
    const xr_node *const faces = xr_record(xr_branch(mesh, "faces"), "triangle");
    const xr_node *const vmrefs = xr_record(xr_branch(mesh, "vmrefs"), "vmref");
    const size_t face_count = faces ? faces->count : 0;
    xr_check_indices(checker, "index_range", faces, 0, 3,
                     xr_count_rows(xr_branch(mesh, "vertices"), "vertex"), "vertices");
    xr_check_indices(checker, "index_range", faces, 3, 3, vmrefs ? vmrefs->count : 0, "vmrefs");
    check_vmrefs(checker, mesh, unused_too);
    check_surfaces(checker, mesh, surfaces, face_count);
    xr_check_length(checker, xr_record(xr_branch(mesh, "smoothing"), "smoothing"), face_count);
    xr_check_length(checker, xr_record(xr_branch(mesh, "normals"), "normal"), 3 * face_count);
}

static void check_object(xr_checker *checker, const xr_node *root, bool unused_too)
{
    const xr_names surfaces = xr_names_of(checker->arena, xr_newest_branch(root, "surfaces"));
    XR_BRANCHES (mesh, xr_branch(root, "meshes"))
        check_mesh(checker, mesh, &surfaces, unused_too);
    const xr_node *const bones = xr_newest_branch(root, "bones");
    xr_check_parents(checker, bones);
    xr_check_partition_bones(checker, root, bones);
    XR_BRANCHES (partition, xr_branch(root, "partitions_v0"))
        xr_check_indices(checker, "bone_range", xr_record(partition, "bone_id"), 0, 1,
                         xr_count_branches(bones), "bones");
}

void xr_check_object(xr_checker *checker, const xr_node *root)
{
    check_object(checker, root, false);
}

void xr_check_object_fully(xr_checker *checker, const xr_node *root)
{
    check_object(checker, root, true);
}
