/* Gathers the changes that depend on one another, and finds out whether the two sides have each
 * changed some of them. */
#include "merge.h"

uint8_t sides_of(const merger *merge, const entry *own)
{
    const bool is_won = merge->is_following && own->is_settled && own->changed;
    return (uint8_t)(own->changed | (is_won ? merge->winner : 0));
}

static uint8_t sides_of_member(const merger *merge, member one)
{
    if (!one.is_order)
        return sides_of(merge, one.own);
    const bool is_won = merge->is_following && one.own->is_overruled && one.own->rearranged;
    return (uint8_t)(one.own->rearranged | (is_won ? merge->winner : 0));
}

void add_to_tie(const merger *merge, tie *set, entry *own, uint8_t role)
{
    if (own->changed && !own->is_open)
        XR_APPEND(merge->arena, *set, (member){own, role, false});
    EACH_ENTRY (child, own->children)
        add_to_tie(merge, set, child, role);
}

typedef struct {
    const merger *merge;
    tie *set;
    xr_strings basis, dependents;
    xr_buffer path;
} gatherer;

static xr_strings split_patterns(xr_arena *arena, const char *patterns)
{
    xr_strings list = {0};
    for (xr_text rest = xr_text_of(patterns); rest.data;) {
        const xr_text pattern = xr_next_piece(&rest, ',');
        XR_APPEND(arena, list, xr_copy(arena, pattern.data, pattern.size));
    }
    return list;
}

static bool matches_any(xr_strings patterns, const char *path)
{
    for (size_t i = 0; i < patterns.count; i++)
        if (xr_match_pattern(patterns.items[i], path, 0))
            return true;
    return false;
}

static uint8_t role_of_path(gatherer *state)
{
    const char *const path = xr_buffer_string(&state->path);
    return (uint8_t)((matches_any(state->basis, path) ? BASIS : 0) |
                     (matches_any(state->dependents, path) ? DEPENDENT : 0));
}

/* An item that is taken whole has the roles of all that it holds. */
static uint8_t role_of_item(gatherer *state, const xr_item *item)
{
    if (!item)
        return 0;
    const size_t size = state->path.size;
    xr_puts(&state->path, item->node->key);
    uint8_t role = role_of_path(state);
    xr_put_byte(&state->path, '/');
    for (size_t i = 0; i < item->count && role != MUTUAL; i++)
        role |= role_of_item(state, &item->children[i]);
    state->path.size = size;
    return role;
}

static void gather(gatherer *state, entry *branch)
{
    xr_arena *const arena = state->merge->arena;
    xr_put_byte(&state->path, '/');
    const size_t size = state->path.size;
    if (branch->rearranged && role_of_path(state))
        XR_APPEND(arena, *state->set, (member){branch, role_of_path(state), true});
    EACH_ENTRY (child, branch->children) {
        state->path.size = size;
        if (child->changed && child->is_open) {
            xr_puts(&state->path, any_item(child)->node->key);
            gather(state, child);
        } else if (child->changed) {
            const uint8_t role =
                role_of_item(state, child->in[OURS]) | role_of_item(state, child->in[THEIRS]);
            if (role)
                XR_APPEND(arena, *state->set, (member){child, role, false});
        }
    }
}

void add_paths_to_tie(const merger *merge, tie *set, entry *scope, const char *basis,
                      const char *dependents)
{
    gatherer state = {merge, set, split_patterns(merge->arena, basis),
                      .dependents = split_patterns(merge->arena, dependents)};
    gather(&state, scope);
    xr_buffer_free(&state.path);
}

/* Returns a member with this role that the side changes, other than `but` if possible. One that is
 * an entry says more than one that is an order. */
static const member *find_member(const merger *merge, const tie *set, uint8_t role, version side,
                                 const member *but)
{
    const member *found = NULL;
    for (size_t i = 0; i < set->count; i++) {
        const member *const one = &set->items[i];
        if (one->role & role && sides_of_member(merge, *one) & side &&
            (!found || found == but || (found->is_order && !one->is_order && one != but)))
            found = one;
    }
    return found;
}

static const char *deed_of_member(const merger *merge, const member *one, version side)
{
    if (!one->is_order)
        return deed_of(merge, one->own, side);
    EACH_ENTRY (child, one->own->children)
        if (is_on_one_side(child) && child->changed & side)
            return deed_of(merge, child, side);
    return xr_sprintf(merge->arena, "changes the order of %s", place_of(merge, one->own));
}

/* Finds a change of each side such that one depends on the other. */
static bool find_cause(const merger *merge, const tie *set, const member *cause[VERSIONS])
{
    /* If both sides change just one entry, that may still be merged row by row. */
    if (set->count == 1 && !set->items->is_order)
        return false;
    for (version side = OURS; side <= THEIRS; side++) {
        cause[side] = find_member(merge, set, BASIS, side, NULL);
        cause[other_side(side)] = find_member(merge, set, DEPENDENT, other_side(side), cause[side]);
        if (cause[OURS] && cause[THEIRS])
            return true;
    }
    return false;
}

static bool is_settled(member one)
{
    return one.is_order ? one.own->is_order_settled : one.own->is_settled;
}

/* Whether a member of a tie that is one piece makes all the others be settled. */
static bool takes_others_along(member one, version loser)
{
    return is_settled(one) &&
           (one.role == MUTUAL || (one.role == BASIS && one.own->changed & loser));
}

void check_tie(merger *merge, const tie *set)
{
    const version loser = other_side(merge->winner);
    const member *first_lost = NULL, *cause[VERSIONS] = {0};
    size_t lost = 0, settled = 0;
    for (size_t i = 0; i < set->count; i++) {
        settled += takes_others_along(set->items[i], loser);
        if (!is_settled(set->items[i]) && sides_of_member(merge, set->items[i]) & loser &&
            lost++ == 0)
            first_lost = &set->items[i];
    }
    if (!first_lost ||
        !(set->is_one_piece ? merge->is_following && settled > 0 : find_cause(merge, set, cause)))
        return;
    const char *const more =
        merge->settles ? xr_sprintf(merge->arena, " (changes dropped: %zu)", lost) : "";
    if (merge->is_following)
        report_conflict(merge, "%s also %s, which goes with what was settled, since %s%s",
                        side_name(loser), deed_of_member(merge, first_lost, loser), set->reason,
                        more);
    else
        report_conflict(merge, "ours %s and theirs %s, but %s%s",
                        deed_of_member(merge, cause[OURS], OURS),
                        deed_of_member(merge, cause[THEIRS], THEIRS), set->reason, more);
    for (size_t i = 0; i < set->count; i++)
        (set->items[i].is_order ? settle_order : settle)(set->items[i].own);
}
