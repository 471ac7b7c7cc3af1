#include "formats/positions.h"

#include "compress/crc32.h"
#include "formats/bone_order.h"

/* More items than this cannot have been deleted from a list, so a higher index is not believed. */
enum { MOST_DELETED = 1 << 20 };

static const xr_number_column *columns_of(const xr_numbered_list *list, size_t *count)
{
    *count = list->columns.size / sizeof(xr_number_column);
    return (const void *)list->columns.data;
}

/* Adds `place`, which grows by one a row, to the check of each number under `end`. Every dump
 * passes through here for each vertex and vmref, so those have loops of their own. */
static void add_uses(uint32_t *checks, size_t end, const xr_number_column *numbers, uint32_t place)
{
    const xr_column column = numbers->column;
    const size_t size = numbers->table->shape->size;
    const uint32_t last = place + numbers->table->count;
    const uint8_t *at = numbers->table->data;
    if (numbers->table->shape->counted) {
        for (; place != last; place++)
            for (uint8_t left = *at++; left > 0; left--, at += size)
                if (xr_u32(at) < end)
                    checks[xr_u32(at)] += place;
    } else if (column.type == XR_U16 && !column.bits) {
        for (at += column.offset; place != last; place++, at += size)
            if (xr_u16(at) < end)
                checks[xr_u16(at)] += place;
    } else if (size >= 4 && column.least == 0 && column.most << column.shift % 8 <= UINT32_MAX &&
               column.type != XR_F32) {
        const xr_bit_field field = xr_as_bit_field(numbers->table->shape, &column);
        for (; place != last; place++, at += size)
            if (xr_load_bit_field(field, at) < end)
                checks[xr_load_bit_field(field, at)] += place;
    } else {
        for (; place != last; place++, at += size)
            if ((size_t)xr_load_cell(&column, at) < end)
                checks[xr_load_cell(&column, at)] += place;
    }
}

/* For each number under `size`, a check of where it is used; 0 if nowhere. It goes by rows within
 * their tables, so that it still holds after a mesh that does not use the number is deleted. */
static const uint32_t *check_uses(xr_arena *arena, const xr_numbered_list *list, size_t size)
{
    uint32_t *const checks = XR_NEW(arena, uint32_t, size);
    size_t count = 0;
    const xr_number_column *const all = columns_of(list, &count);
    for (uint32_t i = 0; i < count; i++)
        add_uses(checks, xr_min(size, all[i].column.most), &all[i],
                 all[i].table->kind == XR_FIELD ? i + 1 : 1);
    return checks;
}

static uint32_t check_name(const xr_node *item)
{
    const char *const name = xr_get_string(item, "name");
    return xr_crc32(0, (xr_bytes){(const uint8_t *)name, strlen(name)}) & UINT16_MAX;
}

/* The number by which each item is referred to. */
static const uint32_t *numbers_of(xr_arena *arena, const xr_numbered_list *list, size_t count)
{
    if (list->in_sdk_order)
        return xr_number_records_as_sdk(arena, list->items);
    uint32_t *const numbers = XR_NEW(arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        numbers[i] = i;
    return numbers;
}

static void note_list(void *context, const xr_numbered_list *list)
{
    xr_tree *const tree = context;
    const size_t count = xr_count_branches(list->items);
    const uint32_t *const uses = check_uses(tree->arena, list, count);
    const uint32_t *number = numbers_of(tree->arena, list, count);
    XR_BRANCHES (item, list->items) {
        const char *const words =
            xr_sprintf(tree->arena, "%u\t%u\t%u", *number, uses[*number], check_name(item));
        /* Second, since a script may know an item by its first record or by its last. */
        xr_node *const first = item->first;
        xr_move_after(xr_add_string(tree, item, XR_DUMPED_INDEX, XR_WORDS, words), item, first);
        number++;
    }
}

void xr_note_positions(xr_file *file)
{
    if (file->format->list_numbered)
        file->format->list_numbered(&(xr_list_visitor){note_list, &file->tree}, file->tree.root);
}

typedef struct {
    const xr_node *records;
    const xr_index_note *note; /* NULL for an item that was added */
    uint32_t number;
} item;

typedef struct {
    xr_arena *arena;
    const xr_encoder *encoder;
    xr_names starts; /* from a list's key to its first note, counted from 1 */
    xr_error *error; /* NULL only to find out whether anything has moved */
    bool has_moved;

    const xr_numbered_list *list; /* the current one, like the rest */
    item *items;                  /* by their numbers now */
    size_t count, size;           /* of items; of numbers, old or new */
    const uint32_t *uses;
    const item **owners; /* for each number of the dump, the item that had it then */
    size_t changed;
} follower;

static const xr_index_note *notes_of(const xr_encoder *encoder, size_t *count)
{
    *count = encoder->index_notes.size / sizeof(xr_index_note);
    return (const void *)encoder->index_notes.data;
}

static const char *key_of(xr_arena *arena, const char *list, uint32_t outer)
{
    return xr_sprintf(arena, "%s %u", list, outer);
}

static bool in_one_list(const xr_index_note *a, const xr_index_note *b)
{
    return a->outer == b->outer && strcmp(a->list, b->list) == 0;
}

/* Returns whether any item has another number than it had. */
static bool list_items(follower *state)
{
    const xr_numbered_list *const list = state->list;
    const xr_named *const start =
        xr_names_find(&state->starts, key_of(state->arena, list->items->key, list->outer));
    if (!start)
        return false;
    const xr_nodes records = xr_list_branches(state->arena, list->items);
    const uint32_t *const numbers = numbers_of(state->arena, list, records.count);
    state->items = XR_NEW(state->arena, item, records.count);
    state->size = state->count = records.count;
    size_t note_count = 0;
    const xr_index_note *const notes = notes_of(state->encoder, &note_count);
    bool has_moved = false;
    for (size_t i = start->value - 1;
         i < note_count && in_one_list(&notes[i], &notes[start->value - 1]); i++) {
        if (notes[i].index >= records.count || notes[i].dumped >= records.count + MOST_DELETED)
            continue;
        const uint32_t number = numbers[notes[i].index];
        state->items[number] = (item){records.items[notes[i].index], &notes[i], number};
        state->size = xr_max(state->size, notes[i].dumped + (size_t)1);
        has_moved |= number != notes[i].dumped;
    }
    return has_moved;
}

static bool is_used_as_before(const follower *state, const item *own, size_t number)
{
    return own->note && own->note->uses == state->uses[number];
}

/* A copy of an item, or an item from another file, may have the same old number. The strongest
 * claim to it wins. */
static uint32_t claim_of(const follower *state, const item *own)
{
    return 4U * is_used_as_before(state, own, own->note->dumped) +
           2U * (own->note->name == check_name(own->records)) + (own->number == own->note->dumped);
}

static void find_owners(follower *state)
{
    for (const item *own = state->items; own < state->items + state->count; own++) {
        const item **const owner = own->note ? &state->owners[own->note->dumped] : NULL;
        if (owner && (!*owner || claim_of(state, own) > claim_of(state, *owner)))
            *owner = own;
    }
}

static void refuse(const follower *state, size_t number)
{
    const char *const what = state->list->what;
    const char *const path = xr_path_of(state->arena, state->list->items);
    const item *const owner = state->owners[number];
    if (owner)
        xr_fail(state->error,
                "%s: %s %zu is now %s %u, and the numbers that refer to it were edited too, so it "
                "is not clear which order they mean. Make one edit at a time; or, if they mean the "
                "new order, delete the " XR_DUMPED_INDEX " records",
                path, what, number, what, owner->number);
    else
        xr_fail(state->error,
                "%s: %s %zu was deleted but is still used, and that number now means %s. First "
                "delete what uses it, or give that to another %s; or, if this is meant, delete "
                "the " XR_DUMPED_INDEX " records",
                path, what, number, xr_path_of(state->arena, state->items[number].records), what);
}

/* Refuses the edit if a number is in use, cannot follow its item, and would now mean another item.
 */
static void check_number(follower *state, size_t number)
{
    const item *const owner = state->owners[number];
    const item *const here = number < state->count ? &state->items[number] : NULL;
    if (owner && owner != here && is_used_as_before(state, owner, number))
        return;
    const bool is_replaced =
        !owner && (!here || !here->note || state->owners[here->note->dumped] != here);
    const bool is_renumbered = here && is_used_as_before(state, here, number) &&
                               !is_used_as_before(state, here, here->note->dumped);
    if (state->uses[number] && owner != here && !is_replaced && !is_renumbered &&
        !state->encoder->force)
        refuse(state, number);
}

static void renumber(follower *state, const xr_column *column, const uint8_t *row)
{
    const size_t number = (size_t)xr_load_cell(column, row);
    const item *const owner =
        number < xr_min(state->size, column->most) ? state->owners[number] : NULL;
    if (!owner || owner->number == number || !is_used_as_before(state, owner, number))
        return;
    if (owner->number >= column->most)
        xr_fail(state->error, "%s: it is used, so it must be among the first %zu; move it up",
                xr_path_of(state->arena, owner->records), (size_t)column->most);
    uint8_t *at = NULL; /* the tree views its bytes as const, but these are a copy made for this */
    memcpy((void *)&at, (const void *)&row, sizeof at);
    at += column->offset;
    uint64_t bits = 0;
    memcpy(&bits, at, xr_type_size(column->type));
    bits ^= (uint64_t)(number ^ owner->number) << column->shift;
    memcpy(at, &bits, xr_type_size(column->type));
    state->changed++;
}

static void renumber_all(follower *state)
{
    size_t count = 0;
    const xr_number_column *const all = columns_of(state->list, &count);
    for (const xr_number_column *numbers = all; count-- > 0; numbers++) {
        const xr_shape *const shape = numbers->table->shape;
        const uint8_t *at = numbers->table->data;
        for (size_t row = 0; row < numbers->table->count; row++)
            for (uint8_t left = shape->counted ? *at++ : 1; left > 0; left--, at += shape->size)
                renumber(state, &numbers->column, at);
    }
}

static void warn(const follower *state)
{
    const xr_numbered_list *const list = state->list;
    const char *const message =
        xr_sprintf(state->arena, "warning: %s: the order has changed%s%s%s",
                   xr_path_of(state->arena, list->items),
                   state->changed ? xr_sprintf(state->arena, ", and %zu %s numbers follow it",
                                               state->changed, list->what)
                                  : "",
                   list->elsewhere ? "; " : "", list->elsewhere ? list->elsewhere : "");
    if ((state->changed || list->elsewhere) && state->encoder->warn)
        state->encoder->warn(state->encoder->warn_context, message);
}

static void follow_list(void *context, const xr_numbered_list *list)
{
    follower *const state = context;
    state->list = list;
    if (!list_items(state))
        return;
    state->has_moved = true;
    if (!state->error)
        return;
    if (list->cannot_follow && !state->encoder->force)
        xr_fail(state->error,
                "%s: the order has changed, but the motions of this old format have their tracks "
                "in that order; move those too and delete the " XR_DUMPED_INDEX " records",
                xr_path_of(state->arena, list->items));
    state->uses = check_uses(state->arena, list, state->size);
    state->owners = XR_NEW(state->arena, const item *, state->size);
    state->changed = 0;
    find_owners(state);
    for (size_t number = 0; number < state->size; number++)
        check_number(state, number);
    renumber_all(state);
    if (!xr_failed(state->error))
        warn(state);
}

static bool follow(const xr_file *file, const xr_encoder *encoder, xr_error *error)
{
    xr_arena *const arena = file->tree.arena;
    follower state = {.arena = arena, .encoder = encoder, .starts.arena = arena, .error = error};
    size_t count = 0;
    const xr_index_note *const notes = notes_of(encoder, &count);
    for (uint32_t i = 0; i < count; i++) {
        xr_named *const start =
            i == 0 || !in_one_list(&notes[i], &notes[i - 1])
                ? xr_names_add(&state.starts, key_of(arena, notes[i].list, notes[i].outer))
                : NULL;
        if (start && !start->value)
            start->value = i + 1;
    }
    if (count > 0 && file->format->list_numbered)
        file->format->list_numbered(&(xr_list_visitor){follow_list, &state}, file->tree.root);
    return state.has_moved;
}

bool xr_has_moved_items(const xr_file *file, const xr_encoder *encoder)
{
    return follow(file, encoder, NULL);
}

bool xr_follow_moved_items(const xr_file *file, const xr_encoder *encoder, xr_error *error)
{
    follow(file, encoder, error);
    return !xr_failed(error);
}
