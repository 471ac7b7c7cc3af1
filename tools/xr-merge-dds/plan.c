#include "plan.h"

#include "base/path.h"

enum { HAS_PITCH = 0x8 };

static void add_text(xr_spans *spans, const char *text)
{
    xr_add_span(spans, xr_memory_span(text, strlen(text)));
}

static void add_from_head(xr_spans *spans, const xr_split_chain *chain, xr_bytes bytes)
{
    if (bytes.size > 0)
        xr_add_span(spans, xr_slice_at(&chain->file, bytes.data, bytes.size));
}

/* Changes the header to that of a smaller texture, whose largest mip is `top`. */
static void drop_mips(const xr_dds *dds, uint32_t top, uint8_t *header)
{
    const uint32_t width = xr_mip_side(dds->width, top), side = dds->format.block_side;
    xr_set_u32(header + XR_DDS_WIDTH, width);
    xr_set_u32(header + XR_DDS_HEIGHT, xr_mip_side(dds->height, top));
    xr_set_u32(header + XR_DDS_MIPS, dds->mips - top);
    if (dds->depth > 1)
        xr_set_u32(header + XR_DDS_DEPTH, xr_mip_side(dds->depth, top));
    if (xr_u32(header + XR_DDS_PITCH) != 0)
        xr_set_u32(header + XR_DDS_PITCH, xr_u32(header + XR_DDS_FLAGS) & HAS_PITCH
                                              ? (width + side - 1) / side * dds->format.block_bytes
                                              : (uint32_t)xr_dds_mip_size(dds, top));
}

static bool can_salvage(const xr_dds *dds)
{
    return dds->format.block_bytes > 0 && !(dds->image_flags & XR_CRY_XBOX_360);
}

/* Finds the part for each mip, from the smallest up. `top` becomes the largest mip that is kept. */
static bool find_parts(merge_plan *plan, const xr_split_chain *chain, xr_span *parts, uint32_t *top)
{
    const xr_dds *const dds = &chain->dds;
    xr_error damage = {0};
    for (*top = dds->first_mip; *top > 0; --*top)
        if (!xr_chain_part(chain, *top - 1, &parts[*top - 1], &damage))
            break;
    if (*top == 0)
        return true;
    if (!plan->salvage || !can_salvage(dds))
        return xr_fail(&plan->job->error, "%s%s", damage.text,
                       can_salvage(dds) ? "; --salvage keeps the smaller mips" : "");
    xr_say(plan->job, "%s; salvaged %u of %u mips, from %ux%u down", damage.text, dds->mips - *top,
           dds->mips, xr_mip_side(dds->width, *top), xr_mip_side(dds->height, *top));
    plan->is_doubtful = true;
    return true;
}

static bool check_unknown_format(merge_plan *plan, const xr_dds *dds)
{
    const uint32_t usual = xr_dds_usual_parts(dds);
    if (dds->first_mip == 0 && !(dds->image_flags & XR_CRY_SPLIT) && plan->main.head->number != 0)
        return true;
    if (dds->pixels.size % dds->faces != 0 && dds->first_mip > 0)
        return xr_fail(
            &plan->job->error,
            "the %zu bytes of its mips do not make %u equal faces; extract the head again",
            dds->pixels.size, dds->faces);
    xr_say(plan->job,
           "the pixel format %s is not known, so lengths are unchecked; look at the result in a "
           "viewer",
           dds->format.name);
    if (dds->first_mip != usual) {
        xr_say(plan->job, "it has %u parts where %u are usual; check that none is missing",
               dds->first_mip, usual);
        plan->is_doubtful = true;
    }
    return true;
}

static void warn_of_oddities(xr_job *job, const xr_split_chain *chain)
{
    const xr_split_set *const set = chain->set;
    if (chain->dds.first_mip == 0 && chain->head->number != 0 &&
        !(chain->dds.image_flags & XR_CRY_SPLIT))
        return; /* it was merged before */
    if (chain->dds.image_flags & XR_CRY_CONSOLE)
        xr_say(job, "it is for a console; merging leaves its pixels swapped, tiled or compressed, "
                    "so convert the result with a tool for that console");
    for (const xr_split_member *member = set->members; member < set->members + set->count; member++)
        if (member->is_alpha == chain->head->is_alpha &&
            member->number > (int32_t)chain->dds.first_mip)
            xr_say(
                job,
                "%s is left over: the head takes %u parts; remove it if it is from another version",
                xr_base_name(member->path), chain->dds.first_mip);
}

/* Adds the header and the pixels. A part holds one mip of all faces, but a whole file holds all
 * mips of one face before the next face. */
static bool add_chain(merge_plan *plan, const xr_split_chain *chain, xr_spans *spans)
{
    const xr_dds *const dds = &chain->dds;
    xr_span parts[XR_DDS_MOST_MIPS] = {{0}};
    uint32_t top = 0;
    if (!find_parts(plan, chain, parts, &top) ||
        (!dds->format.block_bytes && !check_unknown_format(plan, dds)))
        return false;
    warn_of_oddities(plan->job, chain);

    uint8_t *const header = (uint8_t *)xr_copy(plan->job->arena, dds->header, sizeof dds->header);
    if (dds->image_flags & XR_CRY_SPLIT)
        xr_set_u32(header + XR_DDS_IMAGE_FLAGS, dds->image_flags & ~(uint32_t)XR_CRY_SPLIT);
    if (top > 0)
        drop_mips(dds, top, header);
    xr_add_span(spans, xr_memory_span(header, dds->header_size));

    const size_t faces = dds->first_mip > 0 ? dds->faces : 1, small = dds->pixels.size / faces;
    for (size_t face = 0; face < faces; face++) {
        for (uint32_t mip = top; mip < dds->first_mip; mip++) {
            const uint64_t size = parts[mip].size / faces;
            xr_add_span(spans, xr_slice(parts[mip], face * size, size));
        }
        add_from_head(spans, chain, (xr_bytes){dds->pixels.data + face * small, small});
    }

    XR_APPEND(plan->job->arena, plan->consumed, chain->head->path);
    for (uint32_t mip = top; mip < dds->first_mip; mip++)
        XR_APPEND(plan->job->arena, plan->consumed, parts[mip].path);
    plan->differs_from_head |= dds->first_mip > 0 || dds->image_flags & XR_CRY_SPLIT ||
                               xr_dds_lacks_magic(chain->file.bytes);
    return true;
}

static void add_rest(merge_plan *plan, const xr_split_chain *chain, xr_spans *spans)
{
    xr_dds_trailer trailer;
    const xr_bytes rest = chain->dds.rest;
    if (rest.size > 0 && !xr_dds_parse_trailer(rest, &trailer) &&
        (plan->differs_from_head || chain->head->number == 0))
        xr_say(plan->job, "%zu bytes after the mips of %s are not a trailer; they are kept",
               rest.size, xr_base_name(chain->head->path));
    add_from_head(spans, chain, rest);
}

static bool add_alpha_chain(merge_plan *plan, xr_spans *spans)
{
    const xr_split_set *const set = plan->main.set;
    xr_split_chain alpha;
    if (!xr_open_chain(&alpha, set, xr_head_of(set, true), &plan->alpha_head, &plan->job->error) ||
        !add_chain(plan, &alpha, spans))
        return false;
    add_rest(plan, &alpha, spans);
    if (alpha.dds.rest.size == 0)
        add_text(spans, "CExtCEnd");
    return true;
}

static bool add_trailer_with_alpha(merge_plan *plan)
{
    xr_job *const job = plan->job;
    const xr_bytes rest = plan->main.dds.rest;
    xr_dds_trailer trailer;
    xr_spans alpha = {0};
    if (!xr_dds_parse_trailer(rest, &trailer) && rest.size > 0)
        xr_fail(&job->error,
                "the alpha cannot be attached: %zu bytes after the mips are not a trailer; "
                "--salvage merges the texture without it",
                rest.size);
    else if (add_alpha_chain(plan, &alpha) && alpha.size > UINT32_MAX)
        xr_fail(&job->error,
                "the alpha has %ju bytes, past the limit of 4 GiB; --alpha writes it as a texture "
                "of its own",
                (uintmax_t)alpha.size);
    if (!xr_failed(&job->error)) {
        plan->alpha_size = (uint32_t)alpha.size;
        add_text(&plan->spans, "CExt");
        add_from_head(&plan->spans, &plan->main, trailer.chunks);
        add_text(&plan->spans, "AttC");
        xr_add_span(&plan->spans, xr_memory_span(&plan->alpha_size, sizeof plan->alpha_size));
        xr_add_spans(&plan->spans, &alpha);
        add_text(&plan->spans, "CEnd");
        plan->differs_from_head = true;
    }
    xr_spans_free(&alpha);
    if (!xr_failed(&job->error) || !plan->salvage)
        return !xr_failed(&job->error);

    xr_say(job, "%s; salvaged without the alpha", job->error.text);
    xr_clear_error(&job->error);
    plan->is_doubtful = true;
    add_rest(plan, &plan->main, &plan->spans);
    return true;
}

static bool has_alpha_inside(const xr_dds *dds)
{
    xr_dds_trailer trailer;
    const xr_bytes body = dds->body;
    if (dds->format.block_bytes == 0) /* where the pixels end is not known */
        return body.size >= 8 && memcmp(body.data + body.size - 8, "CEndCEnd", 8) == 0;
    return xr_dds_parse_trailer(dds->rest, &trailer) && trailer.alpha.data;
}

bool plan_texture(merge_plan *plan)
{
    const xr_split_chain *const chain = &plan->main;
    if (!add_chain(plan, chain, &plan->spans))
        return false;
    if (!has_alpha_inside(&chain->dds)) {
        if (xr_head_of(chain->set, true))
            return add_trailer_with_alpha(plan);
        if (chain->dds.image_flags & XR_CRY_ATTACHED_ALPHA || xr_highest_part(chain->set, true) > 0)
            xr_say(plan->job, "the head of its alpha, .0a or .a, is missing, so the result has no "
                              "alpha; look for that file in the game's other archives");
    }
    add_rest(plan, chain, &plan->spans);
    return true;
}

bool plan_alpha_alone(merge_plan *plan)
{
    xr_dds_trailer trailer;
    xr_dds_parse_trailer(plan->main.dds.rest, &trailer);
    add_from_head(&plan->spans, &plan->main, trailer.alpha);
    return trailer.alpha.data || !xr_head_of(plan->main.set, true) ||
           add_alpha_chain(plan, &plan->spans);
}
