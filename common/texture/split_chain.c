#include "texture/split_chain.h"

#include "base/path.h"

#include <inttypes.h>

static bool is_alpha(const xr_split_chain *chain)
{
    return chain->head && chain->head->is_alpha;
}

/* The path of the result is NULL if there is no such file. */
static xr_span part_numbered(const xr_split_chain *chain, uint32_t number)
{
    const xr_split_member *const member =
        number > 0 ? xr_member_of(chain->set, (int32_t)number, is_alpha(chain)) : NULL;
    const xr_status status = member ? xr_status_of(member->path) : (xr_status){0};
    return status.is_file ? xr_file_span(member->path, status.size) : (xr_span){0};
}

static bool holds_largest_mip(const xr_split_chain *chain, uint32_t number)
{
    return part_numbered(chain, number).size == chain->dds.faces * xr_dds_mip_size(&chain->dds, 0);
}

static bool is_surely_a_head(const xr_split_chain *chain)
{
    return chain->dds.image_flags & XR_CRY_SPLIT || is_alpha(chain) ||
           (chain->head && chain->head->number == 0) || xr_highest_part(chain->set, false) > 0;
}

static uint32_t count_parts(const xr_split_chain *chain)
{
    const uint32_t usual = xr_dds_usual_parts(&chain->dds);
    uint32_t fitting = 0;
    if (!xr_dds_find_first_mip(&chain->dds, &fitting))
        return is_surely_a_head(chain) ? usual : 0;
    /* A head that is cut short, or has extra bytes, may by chance fit another number of parts. */
    const bool by_chance = fitting != 0 && fitting != usual && holds_largest_mip(chain, usual) &&
                           !holds_largest_mip(chain, fitting);
    return by_chance ? usual : fitting;
}

/* If the pixel format is unknown, the only clue is that a whole file is longer than its parts. */
static uint32_t count_unsized_parts(const xr_split_chain *chain)
{
    const uint32_t highest = xr_highest_part(chain->set, is_alpha(chain));
    const uint32_t count = (uint32_t)xr_min(highest, chain->dds.mips - 1);
    uint64_t size = 0;
    for (uint32_t number = 1; number <= count; number++)
        size += part_numbered(chain, number).size;
    return size > chain->dds.body.size ? count : 0;
}

bool xr_place_chain(xr_split_chain *chain, xr_error *error)
{
    xr_dds *const dds = &chain->dds;
    return xr_dds_place_pixels(
        dds, dds->format.block_bytes ? count_parts(chain) : count_unsized_parts(chain), error);
}

bool xr_open_chain(xr_split_chain *chain, const xr_split_set *set, const xr_split_member *head,
                   xr_input *input, xr_error *error)
{
    xr_error cause = {0};
    xr_bytes bytes;
    *chain = (xr_split_chain){.set = set, .head = head};
    if (xr_input_open(input, head->path, &cause) && xr_input_all(input, &bytes, &cause)) {
        chain->file = xr_span_source_of(input, head->path, bytes);
        if (xr_dds_parse_header(bytes, &chain->dds, &cause) && xr_place_chain(chain, &cause))
            return true;
    }
    return head->is_alpha ? xr_fail(error, "%s: %s", xr_base_name(head->path), cause.text)
                          : xr_fail(error, "%s", cause.text);
}

bool xr_chain_part(const xr_split_chain *chain, uint32_t mip, xr_span *part, xr_error *error)
{
    const xr_dds *const dds = &chain->dds;
    const uint32_t number = dds->first_mip - mip;
    const uint64_t needed = dds->faces * xr_dds_mip_size(dds, mip);
    if (!chain->head)
        return xr_fail(error,
                       "this is the head of a split texture, and mip %u is in a part; name the "
                       "head as x.dds or x.dds.0",
                       mip);
    *part = part_numbered(chain, number);
    if (!part->path) {
        const char *const name = xr_base_name(chain->head->path);
        const xr_text stem = xr_between(name, chain->head->path + chain->head->stem_size);
        return needed ? xr_fail(error,
                                "%.*s.%u%s is missing: mip %u needs its %" PRIu64
                                " bytes; put the part beside the head",
                                XR_SHOW(stem), number, is_alpha(chain) ? "a" : "", mip, needed)
                      : xr_fail(error, "%.*s.%u%s is missing; put the part beside the head",
                                XR_SHOW(stem), number, is_alpha(chain) ? "a" : "");
    }
    if (needed && part->size != needed)
        return xr_fail(error, "%s has %" PRIu64 " bytes where mip %u needs %" PRIu64 "%s",
                       xr_base_name(part->path), part->size, mip, needed,
                       part->size < needed && dds->image_flags & XR_CRY_XBOX_360
                           ? "; Xbox 360 parts may be compressed"
                           : "; it is cut short, or belongs to another texture");
    if (part->size == 0 || part->size % dds->faces != 0)
        return xr_fail(error,
                       "%s has %" PRIu64 " bytes, which do not make %u equal faces; it is cut "
                       "short, or belongs to another texture",
                       xr_base_name(part->path), part->size, dds->faces);
    return true;
}
