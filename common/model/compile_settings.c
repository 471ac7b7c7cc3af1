/* Compiles the settings of a motion, and works around those that the engine would misread. */
#include "model/compile.h"

#include "model/write.h"

static void add_rates(xr_tree *tree, xr_node *item, const xr_node *records, xr_warnings *warnings)
{
    static const char *const keys[] = {"speed", "power", "accrue", "falloff"};
    const char *const outside = xr_sprintf(tree->arena,
                                           "speeds, powers and blending rates are outside 0 to %d, "
                                           "where the engine clamps them; correct them with xr-set",
                                           XR_MOST_MOTION_RATE);
    for (size_t i = 0; i < XR_COUNT(keys); i++) {
        const float value = xr_get_float(records, keys[i]);
        const bool is_number = isfinite(value);
        xr_add_motion_setting(tree, item, is_number ? records : NULL, keys[i]);
        xr_add_warning(
            warnings, !is_number,
            "speeds, powers and blending rates that are NaN or infinite get the default");
        xr_add_warning(warnings, is_number && (value < 0 || value > XR_MOST_MOTION_RATE), outside);
    }
}

size_t xr_first_unordered_interval(const xr_node *intervals)
{
    float latest = -INFINITY;
    for (size_t row = 0; row < intervals->count; row++) {
        const float start = xr_cell_float(intervals, row, 0);
        if (!isfinite(start) || start < latest || !(start <= xr_cell_float(intervals, row, 1)))
            return row;
        latest = start;
    }
    return intervals->count;
}

/* The engine skips every CR and LF after a mark's name, and so also a count of 10 or 13 intervals.
 * It asks only whether a time is in some interval, so it does not notice one that is repeated. */
static void add_intervals(xr_tree *tree, xr_node *item, const xr_node *intervals,
                          xr_warnings *warnings)
{
    xr_add_copy(tree, item, intervals);
    xr_add_warning(warnings, xr_first_unordered_interval(intervals) < intervals->count,
                   "marks have intervals that run backwards or are out of order, which the game "
                   "passes over; sort their times");
    if ((uint8_t)intervals->count != '\n' && (uint8_t)intervals->count != '\r')
        return;
    xr_node *const last = xr_add_copy(tree, item, intervals);
    last->data = xr_row(intervals, intervals->count - 1);
    last->count = 1;
    xr_add_warning(
        warnings, 1,
        "the engine misreads 10 or 13 intervals, so such marks have their last one twice");
}

void xr_compile_settings(xr_tree *tree, xr_node *item, const xr_node *records, const xr_game *game,
                         xr_warnings *warnings)
{
    add_rates(tree, item, records, warnings);
    if (!game->has_motion_marks) {
        xr_add_warning(
            warnings, xr_count_records(records, "mark"),
            xr_sprintf(tree->arena, "marks, which %s does not have, are left out", game->title));
        return;
    }
    for (const xr_node *node = xr_first(records); node; node = node->next) {
        if (node->kind == XR_TABLE && strcmp(node->key, "interval") == 0) {
            add_intervals(tree, item, node, warnings);
        } else if (node->kind != XR_BRANCH && strcmp(node->key, "mark") == 0) {
            xr_add_string(tree, item, "mark", XR_STRING, node->text[0] ? node->text : "unnamed");
            xr_add_warning(
                warnings, !node->text[0],
                "the engine misreads a mark without a name, so such marks are called `unnamed`");
        }
    }
}
