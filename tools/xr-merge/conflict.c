/* Names and settles conflicts, and finds the plain ones: those where both sides change one thing.
 */
#include "formats/edit.h"
#include "merge.h"
#include "record/escape.h"

/* The rows of these tables are things of their own, which keep their places while the number of
 * rows and the tables tied to them stay the same. */
#define TABLES_MERGED_BY_ROW "vertex,normal,uv,weight,slot,rotation,translation,position"

const char *place_of_node(xr_arena *arena, const xr_node *node)
{
    if (node->parent && is_config_line(node->parent)) {
        const char *const line = place_of_node(arena, node->parent);
        return strcmp(node->key, "remark") == 0 ? xr_sprintf(arena, "the comment after %s", line)
                                                : line;
    }
    if (is_config_line(node))
        return xr_sprintf(arena, "%s %s", xr_path_of(arena, node->parent),
                          xr_escaped(arena, name_of_line(node), XR_AS_TEXT));
    const char *const path = xr_path_of(arena, node);
    return node->kind == XR_BRANCH ? path : xr_sprintf(arena, "%s %s", path, node->key);
}

/* An item without a name is known by its number in the base. */
const char *place_of(const merger *merge, const entry *own)
{
    return place_of_node(merge->arena, (own->in[BASE] ? own->in[BASE] : any_item(own))->node);
}

static const char *verb_of(const entry *own, version side)
{
    return !own->in[side] ? "deletes" : own->in[BASE] ? "changes" : "adds";
}

/* An item that a side renames is seen as one that it deletes, and another that it adds. */
static bool may_be_renamed(const entry *own, version side)
{
    if (own->in[side] || !xr_is_branch_item(any_item(own)) || !any_item(own)->name[0])
        return false;
    EACH_ENTRY (sibling, own->parent->children)
        if (!sibling->in[BASE] && sibling->in[side])
            return true;
    return false;
}

const char *deed_of(const merger *merge, const entry *own, version side)
{
    return xr_sprintf(merge->arena, "%s %s",
                      may_be_renamed(own, side) ? "deletes or renames" : verb_of(own, side),
                      place_of(merge, own));
}

void report_conflict(merger *merge, const char *format, ...)
{
    xr_error message;
    XR_FORMAT_INTO(message, format);
    merge->conflicts++;
    if (merge->settles)
        xr_say(merge->job, "settled for %s: %s", side_name(merge->winner), message.text);
    else
        xr_say(merge->job, "conflict: %s", message.text);
}

void settle(entry *own)
{
    own->is_settled = true;
    if (is_on_one_side(own))
        own->parent->is_overruled = true;
}

void settle_order(entry *list)
{
    list->is_order_settled = list->is_overruled = true;
    EACH_ENTRY (child, list->children)
        if (is_on_one_side(child) && !is_config_comment(any_item(child)->node))
            settle(child);
}

static bool can_merge_rows(const entry *own)
{
    if (!own->in[BASE] || !own->in[OURS] || !own->in[THEIRS])
        return false;
    const xr_node *const base = own->in[BASE]->node;
    for (size_t i = 0; i < VERSIONS; i++) {
        const xr_node *const table = own->in[i]->node;
        if (table->kind != XR_TABLE || table->count != base->count ||
            strcmp(table->shape->spec, base->shape->spec) != 0)
            return false;
    }
    return !xr_is_ragged(base->shape) &&
           xr_word_index(TABLES_MERGED_BY_ROW, xr_text_of(base->key)) >= 0;
}

/* If the sides clash in any row, the whole table is settled: half of an edit may be of no use. */
static void merge_rows(merger *merge, entry *own)
{
    const xr_node *const base = own->in[BASE]->node;
    const size_t size = base->shape->size;
    uint8_t *const rows = xr_alloc(merge->arena, base->count, size);
    for (size_t row = 0; row < base->count; row++) {
        const uint8_t *const ours = xr_row(own->in[OURS]->node, row);
        const uint8_t *const theirs = xr_row(own->in[THEIRS]->node, row);
        const bool ours_changes = memcmp(ours, xr_row(base, row), size) != 0;
        if (ours_changes && memcmp(theirs, xr_row(base, row), size) != 0 &&
            memcmp(ours, theirs, size) != 0) {
            report_conflict(merge, "%s: both sides change row %zu, counted from 0",
                            place_of(merge, own), row);
            settle(own);
            return;
        }
        memcpy(rows + row * size, ours_changes ? ours : theirs, size);
    }
    xr_node *const blend = XR_NEW(merge->arena, xr_node, 1);
    *blend = *base;
    blend->data = rows;
    own->blend = blend;
}

static bool has_short_value(const xr_item *item)
{
    return item && (item->node->kind == XR_FIELD || item->node->kind >= XR_STRING);
}

static const char *value_in(const merger *merge, const entry *own, version side)
{
    const xr_node *const record = own->in[side]->node;
    if (!is_config_line(record->parent))
        return xr_values_as_text(merge->arena, record);
    xr_buffer words = {0};
    for (xr_text rest = xr_text_of(record->text); xr_trim(rest).size > 0;) {
        xr_puts(&words, words.size > 0 ? " " : "");
        xr_escape(&words, xr_next_word(&rest), XR_AS_TEXT);
    }
    return xr_keep_string(merge->arena, &words);
}

static void report_clash(merger *merge, entry *own)
{
    const char *const place = place_of(merge, own);
    if (is_on_one_side(own))
        report_conflict(merge, "%s: ours %s it, and theirs %s it", place, verb_of(own, OURS),
                        verb_of(own, THEIRS));
    else if (!own->in[BASE])
        report_conflict(merge, "%s: both sides add it, with different contents", place);
    else if (has_short_value(own->in[BASE]) && has_short_value(own->in[OURS]) &&
             has_short_value(own->in[THEIRS]))
        report_conflict(merge, "%s: ours changes `%.200s` to `%.200s`, and theirs to `%.200s`",
                        place, value_in(merge, own, BASE), value_in(merge, own, OURS),
                        value_in(merge, own, THEIRS));
    else
        report_conflict(
            merge, "%s: both sides change it%s", place,
            xr_is_branch_item(own->in[BASE])
                ? ", and it has no name of its own to prove that they mean the same item"
                : "");
    settle(own);
}

/* A child that neither side seems to keep may live on as an addition that was not recognised. */
static const entry *find_replaced(const merger *merge, const entry *list)
{
    xr_names added = {.arena = merge->arena};
    EACH_ENTRY (child, list->children)
        if (!child->in[BASE] && child->changed && !is_config_comment(any_item(child)->node))
            xr_names_add_number(&added, any_item(child)->name_hash)->value = 1;
    EACH_ENTRY (child, list->children)
        if (!child->in[OURS] && !child->in[THEIRS] &&
            xr_names_add_number(&added, child->in[BASE]->name_hash)->value)
            return child;
    return NULL;
}

/* Returns a hash of all that an item holds besides its name, or 0 if it has no name. */
static uint64_t hash_without_name(const xr_item *item)
{
    if (!item || !xr_is_branch_item(item) || is_config_line(item->node) ||
        !xr_record(item->node, "name"))
        return 0;
    uint64_t hash = 1;
    for (const xr_item *child = item->children; child < item->children + item->count; child++)
        if (strcmp(child->name, "name") != 0 && !is_incidental(child->node) &&
            !is_config_header(child->node))
            hash = xr_mix_hashes(hash, child->hash);
    return hash;
}

/* To rename an item is to delete it and add its like. Those two are settled together. */
static void find_renamed(merger *merge, const entry *list, version side)
{
    const version other = other_side(side);
    xr_names added = {.arena = merge->arena};
    for (size_t i = 0; i < list->children.count; i++) {
        const entry *const child = list->children.items[i];
        if (!child->in[BASE] && !child->in[other] && hash_without_name(child->in[side]))
            xr_names_add_number(&added, hash_without_name(child->in[side]))->value =
                (uint32_t)i + 1;
    }
    EACH_ENTRY (child, list->children) {
        if (added.count == 0 || !child->in[BASE] || child->in[side] ||
            (child->in[other] && !(child->changed & other)))
            continue;
        const uint32_t number =
            xr_names_add_number(&added, hash_without_name(child->in[BASE]))->value;
        if (number == 0)
            continue;
        entry *const renamed = list->children.items[number - 1];
        report_conflict(merge, "%s: %s renames it to %s, and %s %s it", place_of(merge, child),
                        side_name(side), place_of(merge, renamed), side_name(other),
                        child->in[other] ? "changes" : "deletes or renames");
        settle(child);
        settle(renamed);
    }
}

/* The game finds the items of these lists by name, wherever they stand. */
static bool is_unordered(const entry *list)
{
    const xr_item *const item = list->in[BASE];
    return list->parent && !list->parent->parent && !is_config_section(item->node) &&
           item->children->name[0] &&
           xr_word_index(
               "motions,effects,groups,shaders,compiler_shaders,light_animations,pairs,paths",
               xr_text_of(item->name)) >= 0;
}

static void find_clashes_in_list(merger *merge, entry *list)
{
    find_renamed(merge, list, OURS);
    find_renamed(merge, list, THEIRS);
    const entry *const replaced = find_replaced(merge, list);
    if (replaced) {
        report_conflict(merge, "%s: one side replaces it, and the other replaces or deletes it",
                        place_of(merge, replaced));
        settle_order(list);
    } else if (list->reordered == BOTH && !is_unordered(list)) {
        report_conflict(merge, "%s: both sides change the order of its items",
                        place_of(merge, list));
        list->is_overruled = true;
    }
}

void find_clashes(merger *merge, entry *own)
{
    if (own->is_open) {
        if (!own->is_order_settled)
            find_clashes_in_list(merge, own);
        EACH_ENTRY (child, own->children)
            find_clashes(merge, child);
    } else if (own->changed == BOTH && !own->is_settled) {
        if (can_merge_rows(own))
            merge_rows(merge, own);
        else
            report_clash(merge, own);
    }
}
