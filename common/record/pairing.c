#include "record/pairing.h"

#define SEVERAL UINT32_MAX

typedef struct {
    xr_arena *arena;
    const xr_item *old, *new;
    xr_pairing pairs;
} pairer;

typedef enum { BY_NAME, BY_CONTENTS } likeness;

static uint64_t hash_of(const xr_item *item, likeness by)
{
    return by == BY_NAME ? item->name_hash : item->hash;
}

static void pair(pairer *state, size_t old, size_t new, bool is_guess)
{
    state->pairs.of_old[old] = (xr_partner){&state->new->children[new], is_guess};
    state->pairs.of_new[new] = (xr_partner){&state->old->children[old], is_guess};
}

/* The table gives the one child that has a hash, counted from 1, or SEVERAL. */
static void note_owner(xr_names *owners, uint64_t hash, size_t child)
{
    xr_named *const owner = xr_names_add_number(owners, hash);
    owner->value = owner->value == 0 || owner->value == child + 1 ? (uint32_t)child + 1 : SEVERAL;
}

static void pair_unique(pairer *state, likeness by)
{
    xr_names in_old = {.arena = state->arena}, in_new = {.arena = state->arena};
    for (size_t i = 0; i < state->old->count; i++)
        if (!state->pairs.of_old[i].item)
            note_owner(&in_old, hash_of(&state->old->children[i], by), i);
    for (size_t i = 0; i < state->new->count; i++)
        if (!state->pairs.of_new[i].item)
            note_owner(&in_new, hash_of(&state->new->children[i], by), i);
    for (size_t i = 0; i < state->new->count; i++) {
        if (state->pairs.of_new[i].item)
            continue;
        const uint64_t hash = hash_of(&state->new->children[i], by);
        const uint32_t old = xr_names_add_number(&in_old, hash)->value;
        if (old != 0 && old != SEVERAL && xr_names_add_number(&in_new, hash)->value != SEVERAL)
            pair(state, old - 1, i, false);
    }
}

/* Pairs like children that come next to a pair, or to an end of the list. `step` is 1 or -1. */
static void pair_neighbours(pairer *state, likeness by, ptrdiff_t step)
{
    const ptrdiff_t old_count = (ptrdiff_t)state->old->count;
    const ptrdiff_t new_count = (ptrdiff_t)state->new->count;
    ptrdiff_t old = step > 0 ? 0 : old_count - 1;
    for (ptrdiff_t new = step > 0 ? 0 : new_count - 1; new >= 0 && new < new_count; new += step) {
        const xr_item *const item = &state->new->children[new];
        const xr_partner *const partner = &state->pairs.of_new[new];
        if (!partner->item && old >= 0 && old < old_count && !state->pairs.of_old[old].item &&
            hash_of(item, by) == hash_of(&state->old->children[old], by))
            pair(state, (size_t)old, (size_t) new, item->hash != state->old->children[old].hash);
        if (partner->item)
            old = partner->item - state->old->children + step;
    }
}

static void pair_all_neighbours(pairer *state, likeness by)
{
    pair_neighbours(state, by, 1);
    pair_neighbours(state, by, -1);
}

/* A trait of a branch is a record below it that none of its namesakes has. */
typedef struct {
    uint64_t *items;
    size_t count;
} hashes;

static void list_records(xr_arena *arena, const xr_item *item, uint64_t name_hash, hashes *list)
{
    for (const xr_item *child = item->children; child < item->children + item->count; child++) {
        if (xr_is_branch_item(child))
            list_records(arena, child, name_hash, list);
        else
            XR_APPEND(arena, *list, xr_mix_hashes(name_hash, child->hash));
    }
}

static hashes records_below(xr_arena *arena, const xr_item *item)
{
    hashes list = {0};
    if (xr_is_branch_item(item))
        list_records(arena, item, item->name_hash, &list);
    return list;
}

/* What is known of an old child. */
typedef struct {
    size_t traits;
    size_t shared;          /* with the new child that is being tried */
    size_t heir, inherited; /* the new child that has most of the traits, and how many */
    bool is_contested;
} lineage;

static void claim(pairer *state, xr_names *owners, lineage *all, size_t new)
{
    const hashes records = records_below(state->arena, &state->new->children[new]);
    lineage *best = NULL;
    for (size_t i = 0; i < records.count; i++) {
        const uint32_t owner = xr_names_add_number(owners, records.items[i])->value;
        records.items[i] = owner == SEVERAL ? 0 : owner;
        if (records.items[i] == 0 || state->pairs.of_old[owner - 1].item)
            continue;
        all[owner - 1].shared++;
        best = !best || all[owner - 1].shared > best->shared ? &all[owner - 1] : best;
    }
    if (best)
        best->is_contested = best->inherited > 0;
    if (best && best->shared > best->inherited) {
        best->heir = new;
        best->inherited = best->shared;
    }
    for (size_t i = 0; i < records.count; i++)
        if (records.items[i] > 0)
            all[records.items[i] - 1].shared = 0;
}

/* Pairs each old branch that is left with the new one that has most of its traits. */
static const lineage *pair_by_traits(pairer *state)
{
    const size_t count = state->old->count;
    lineage *const all = XR_NEW(state->arena, lineage, count);
    xr_names owners = {.arena = state->arena}, wanted = {.arena = state->arena};
    for (size_t i = 0; i < state->new->count; i++)
        if (!state->pairs.of_new[i].item)
            xr_names_add_number(&wanted, state->new->children[i].name_hash)->value = 1;
    hashes *const records = XR_NEW(state->arena, hashes, count);
    for (size_t i = 0; i < count && wanted.count > 0; i++) {
        if (xr_names_add_number(&wanted, state->old->children[i].name_hash)->value)
            records[i] = records_below(state->arena, &state->old->children[i]);
        for (size_t j = 0; j < records[i].count; j++)
            note_owner(&owners, records[i].items[j], i);
    }
    for (size_t i = 0; i < state->new->count &&owners.count > 0; i++)
        if (!state->pairs.of_new[i].item)
            claim(state, &owners, all, i);
    for (size_t i = 0; i < count; i++) {
        lineage *const own = &all[i];
        for (size_t j = 0; j < records[i].count && own->inherited > 0; j++)
            own->traits += xr_names_add_number(&owners, records[i].items[j])->value != SEVERAL;
        if (own->inherited > 0)
            pair(state, i, own->heir, own->is_contested || 2 * own->inherited <= own->traits);
    }
    return all;
}

/* If every child has kept its place, and at most one has kept no trait, none is in doubt. */
static void trust_places(pairer *state, const lineage *all)
{
    size_t strangers = 0;
    if (state->old->count != state->new->count)
        return;
    for (size_t i = 0; i < state->old->count; i++) {
        const xr_partner partner = state->pairs.of_old[i];
        if (partner.item != &state->new->children[i] || all[i].is_contested)
            return;
        strangers += partner.is_guess && all[i].inherited == 0;
    }
    for (size_t i = 0; i < state->old->count && strangers <= 1; i++)
        pair(state, i, i, false);
}

xr_pairing xr_pair_children(xr_arena *arena, const xr_item *old, const xr_item *new)
{
    pairer state = {arena,
                    old,
                    new,
                    {XR_NEW(arena, xr_partner, old->count), XR_NEW(arena, xr_partner, new->count)}};
    pair_unique(&state, BY_NAME);
    pair_unique(&state, BY_CONTENTS);
    pair_all_neighbours(&state, BY_CONTENTS);
    const lineage *const all = pair_by_traits(&state);
    pair_all_neighbours(&state, BY_CONTENTS);
    pair_all_neighbours(&state, BY_NAME);
    trust_places(&state, all);
    return state.pairs;
}
