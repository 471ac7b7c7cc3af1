#include "convert/split_plan.h"

#include "base/path.h"

typedef struct {
    xr_dds dds;
    bool is_alpha;
    xr_bytes kept[2]; /* the bytes after the mips, before and after the alpha's chunk */
} texture;

static xr_spans *start_piece(xr_split_plan *plan, int32_t number, bool is_alpha)
{
    plan->pieces[plan->count] = (xr_split_piece){.number = number, .is_alpha = is_alpha};
    return &plan->pieces[plan->count++].spans;
}

static void add_mips(xr_split_plan *plan, xr_spans *spans, const xr_dds *dds, uint32_t first,
                     uint32_t end)
{
    for (uint32_t face = 0; face < dds->faces; face++)
        xr_add_span(spans,
                    xr_slice_at(&plan->file, dds->pixels.data + xr_dds_offset(dds, first, face),
                                xr_dds_run_size(dds, first, end)));
}

static void mark_as_split(xr_dds *dds)
{
    if (!xr_dds_is_cryengine(dds->header)) {
        xr_set_u32(dds->header + XR_DDS_SIGNATURE, xr_u32("FYRC"));
        dds->header[XR_DDS_PERSISTENT_MIPS] = 0;
    }
    xr_set_u32(dds->header + XR_DDS_IMAGE_FLAGS, dds->image_flags | XR_CRY_SPLIT);
}

/* CryEngine's texture compiler keeps no mip narrower than 4 pixels, unless it is the only one. */
static void trim_mips(xr_split_plan *plan, xr_dds *dds)
{
    uint32_t kept = 1;
    while (kept < dds->mips && xr_min(dds->width, dds->height) >> kept >= 4)
        kept++;
    if (kept == dds->mips)
        return;
    xr_say_count(plan->job, dds->mips - kept, "mips under 4 pixels are left out");
    dds->mips = kept;
    xr_set_u32(dds->header + XR_DDS_MIPS, kept);
}

static uint32_t count_parts(xr_split_plan *plan, const texture *whole, const xr_dds *head)
{
    const uint32_t parts = head->depth > 1 && !plan->new_layout ? 0 : xr_dds_usual_parts(head);
    const size_t kept = whole->kept[0].size + whole->kept[1].size;
    if (parts == 0 || kept < head->faces * xr_dds_run_size(head, 0, parts))
        return parts;
    xr_say(plan->job,
           "it gets no parts, and the head holds all of the texture: with the %zu bytes after the "
           "mips, a smaller head would be mistaken for a whole file",
           kept);
    return 0;
}

static void add_texture(xr_split_plan *plan, const texture *whole)
{
    xr_dds head = whole->dds;
    if (plan->new_layout)
        mark_as_split(&head);
    if (plan->trim)
        trim_mips(plan, &head);
    const uint32_t parts = count_parts(plan, whole, &head);
    for (uint32_t mip = 0; mip < parts; mip++)
        add_mips(plan, start_piece(plan, (int32_t)(parts - mip), whole->is_alpha), &whole->dds, mip,
                 mip + 1);

    const size_t skipped = whole->is_alpha ? XR_DDS_MAGIC_SIZE : 0,
                 size = head.header_size - skipped;
    const char *const header = xr_copy(plan->job->arena, head.header + skipped, size);
    xr_spans *const spans =
        start_piece(plan, plan->new_layout ? XR_UNNUMBERED : 0, whole->is_alpha);
    xr_add_span(spans, xr_memory_span(header, size));
    add_mips(plan, spans, &whole->dds, parts, head.mips);
    for (size_t i = 0; i < XR_COUNT(whole->kept); i++)
        if (whole->kept[i].size > 0)
            xr_add_span(spans, xr_slice_at(&plan->file, whole->kept[i].data, whole->kept[i].size));
}

static bool parse_whole(xr_bytes bytes, xr_dds *dds, xr_error *error)
{
    if (!xr_dds_parse(bytes, dds, error))
        return false;
    if (dds->format.block_bytes == 0)
        return xr_fail(error,
                       "the pixel format %s is not known, so its mips cannot be told apart; save "
                       "the texture in a format that xr-dds(5) lists",
                       dds->format.name);
    /* Some mergers leave the flag set, but a flagged file that needs no parts is a head. */
    if (dds->first_mip > 0 || xr_dds_lacks_magic(bytes) ||
        (dds->image_flags & XR_CRY_SPLIT && xr_dds_usual_parts(dds) == 0))
        return xr_fail(error,
                       "this is the head of a split texture; merge it first with xr-merge-dds");
    return true;
}

static bool add_alpha(xr_split_plan *plan, xr_bytes bytes)
{
    texture alpha = {.is_alpha = true};
    xr_error cause = {0};
    xr_dds_trailer trailer;
    if (!parse_whole(bytes, &alpha.dds, &cause))
        return xr_fail(&plan->job->error, "its attached alpha: %s", cause.text);
    if (!xr_dds_parse_trailer(alpha.dds.rest, &trailer) || trailer.count > 0)
        alpha.kept[0] = alpha.dds.rest;
    add_texture(plan, &alpha);
    return true;
}

bool xr_plan_split(xr_split_plan *plan)
{
    texture whole = {0};
    xr_dds_trailer trailer;
    if (!parse_whole(plan->file.bytes, &whole.dds, &plan->job->error))
        return false;
    if (plan->new_layout && whole.dds.faces == 36 && !xr_dds_is_cryengine(whole.dds.header) &&
        xr_u32(whole.dds.header + XR_DDS_ARRAY_SIZE) == 6)
        return xr_fail(
            &plan->job->error,
            "in the new layout, an array of six cubemaps would be read as one; leave out --new");
    const xr_bytes rest = whole.dds.rest;
    const bool has_trailer = xr_dds_parse_trailer(rest, &trailer);
    const xr_bytes alpha = trailer.alpha;
    if (alpha.data && !add_alpha(plan, alpha))
        return false;
    if (alpha.data && trailer.count > 1) {
        const uint8_t *const after = alpha.data + alpha.size;
        whole.kept[0] =
            (xr_bytes){rest.data, (size_t)(alpha.data - rest.data) - XR_DDS_CHUNK_HEADER};
        whole.kept[1] = (xr_bytes){after, (size_t)(rest.data + rest.size - after)};
    } else if (!alpha.data && !(plan->trim && has_trailer && trailer.count == 0)) {
        whole.kept[0] = rest;
    }
    add_texture(plan, &whole);
    return true;
}

static bool is_planned(const xr_split_plan *plan, int32_t number, bool is_alpha)
{
    for (size_t i = 0; i < plan->count; i++)
        if (plan->pieces[i].number == number && plan->pieces[i].is_alpha == is_alpha)
            return true;
    return false;
}

static void report_left_over(const xr_split_plan *plan, const char *stem, bool is_alpha)
{
    for (int32_t number = is_alpha ? XR_UNNUMBERED : 0; number < XR_DDS_MOST_MIPS; number++) {
        const char *const path = xr_member_path(plan->job->arena, stem, number, is_alpha);
        if (!is_planned(plan, number, is_alpha) && xr_path_exists(path))
            xr_say(plan->job,
                   "%s is left over from another version; remove it, or a merge may take it for "
                   "part of this one",
                   path);
    }
}

void xr_report_left_over_pieces(const xr_split_plan *plan, const char *stem)
{
    report_left_over(plan, stem, false);
    report_left_over(plan, stem, true);
}

void xr_free_split_plan(xr_split_plan *plan)
{
    for (size_t i = 0; i < plan->count; i++)
        xr_spans_free(&plan->pieces[i].spans);
}
