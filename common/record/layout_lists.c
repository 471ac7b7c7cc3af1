/* Branches, items and their labels. */
#include "record/io.h"

#include "base/print_number.h"

/* A label is repeated on every line of its item, so an item with a longer name keeps its index. */
enum { LONGEST_LABEL = 128 };

xr_count xr_counted(xr_io *io, xr_type type)
{
    return (xr_count){xr_reserve(io, type)};
}

xr_count xr_given(uint32_t count)
{
    return (xr_count){{.mode = XR_GIVEN, .value = count}};
}

xr_count xr_exactly(uint32_t count)
{
    return (xr_count){{.mode = XR_EXACT, .value = count}};
}

xr_count xr_to_end(void)
{
    return (xr_count){{.mode = XR_TO_END}};
}

void xr_enter(xr_io *io, const char *label)
{
    if (!io->decoding) {
        xr_source_enter(io->source, xr_at_branch(io->source, label));
        return;
    }
    /* One level is kept free for a chunk's `.chunk` branch. */
    if (io->depth + 1 >= XR_DEEPEST)
        xr_reject(io, "the records are nested deeper than the limit of %d levels", XR_DEEPEST);
    if (!xr_failed(io->error)) {
        io->scope = xr_append_node(io->tree->arena, io->scope, label, XR_BRANCH);
        io->depth++;
    }
}

void xr_leave(xr_io *io)
{
    if (!io->decoding) {
        xr_source_leave(io->source);
    } else if (!xr_failed(io->error)) {
        io->scope = io->scope->parent;
        io->depth--;
    }
}

static bool makes_label(const char *name)
{
    /* 0x starts the label of a raw chunk. */
    return name[0] && (name[0] != '0' || name[1] != 'x') &&
           strnlen(name, LONGEST_LABEL + 1) <= LONGEST_LABEL;
}

static bool is_index(xr_text label)
{
    size_t digits = 0;
    while (digits < label.size && label.data[digits] >= '0' && label.data[digits] <= '9')
        digits++;
    return digits == label.size;
}

static void compare_label(xr_io *io, const char *name)
{
    const xr_text label = xr_source_label(io->source, io->item_depth);
    if (is_index(label) || xr_is(label, name))
        return;
    const char *const spelled = xr_escaped(xr_arena_of(io), name, XR_AS_LABEL);
    if (!xr_is(label, spelled))
        xr_warn_on_pack(
            io,
            "the item labelled `%.*s` is written as `%s`; a label changes nothing, so check "
            "the item's name and place",
            XR_SHOW(label), spelled);
}

void xr_label(xr_io *io, const char *name)
{
    if (io->item && makes_label(name))
        io->item->key = name;
    else if (!io->decoding && io->source->reader && makes_label(name))
        compare_label(io, name);
    io->item = NULL;
    io->item_depth = 0;
}

void xr_begin_item(xr_io *io, xr_list *list)
{
    list->outer_item = io->item;
    list->outer_depth = io->item_depth;
    if (io->decoding) {
        xr_enter(io, xr_decimal(io->tree->arena, list->index));
        io->item = xr_failed(io->error) ? NULL : io->scope;
    } else {
        io->source->indices[xr_min(io->source->depth, XR_DEEPEST) + 1] = list->index;
        xr_source_enter(io->source, true);
        io->item_depth = io->source->depth;
    }
}

void xr_end_item(xr_io *io, const xr_list *list)
{
    xr_leave(io);
    io->item = list->outer_item;
    io->item_depth = list->outer_depth;
}

static bool has_another(xr_io *io, xr_list *list, bool has_record, const char *key)
{
    const xr_count count = list->count;
    list->index += list->started;
    list->started = true;
    if (xr_failed(io->error))
        return false;
    if (io->decoding) {
        io->ran_to_end |= count.slot.mode == XR_TO_END;
        return count.slot.mode == XR_TO_END ? xr_bytes_left(io) > 0
                                            : list->index < count.slot.value;
    }
    if (has_record)
        return true;
    if (count.slot.mode == XR_STORED)
        xr_settle_count(io, count.slot, list->index, key);
    else if (count.slot.mode == XR_EXACT && list->index != count.slot.value)
        xr_refuse_to_pack(io, "there are %u items where %u are needed; add or delete some",
                          list->index, count.slot.value);
    return false;
}

bool xr_next_item(xr_io *io, xr_list *list)
{
    if (list->started)
        xr_end_item(io, list);
    if (has_another(io, list, !io->decoding && io->source->at == XR_AT_BRANCH, NULL)) {
        xr_begin_item(io, list);
        return true;
    }
    if (io->decoding && list->index > 1)
        xr_number_repeats(io->tree, io->scope);
    return false;
}

bool xr_next_entry(xr_io *io, xr_list *list, const char *key)
{
    return has_another(io, list, !io->decoding && xr_at_record(io->source, key), key);
}
