/* The faults that xr-pack refuses, sorted by whether the loader survives them. */
#include "lint.h"

#include "formats/object.h"

typedef struct {
    lint *file;
    xr_names bones;
} sorter;

/* For the faults that do not say what to do, which would follow a semicolon. */
static const char *advice_for(const char *rule_name, const char *message)
{
    static const char *const advice[][2] = {
        {"partition_range", "; the motion does not play, so set its bone_or_part to 65535"},
        {"unused_rows", "; the loader does without the surplus, which you can delete"},
        {"missing_key", "; add the key"},
        {"vector_values", "; write x, y and z"},
    };
    if (strstr(message, "; "))
        return "";
    for (size_t i = 0; i < XR_COUNT(advice); i++)
        if (strcmp(rule_name, advice[i][0]) == 0)
            return advice[i][1];
    return "; correct the record, or export the file again from its source";
}

bool is_motion_part(xr_text label)
{
    return xr_word_index("params,partitions,motions,motion_keys,motion_keys.chunk", label) >= 0;
}

static bool is_never_loaded(const lint *file, const xr_node *node)
{
    while (node->parent && node->parent->parent)
        node = node->parent;
    return is_format(file, "ogf") && is_motion_part(xr_text_of(node->key)) &&
           !plays_own_motions(file);
}

static bool is_harmless_table(const lint *file, const xr_node *node)
{
    return xr_word_index("normal,surface_info", xr_text_of(node->key)) >= 0 ||
           (strcmp(node->key, "size_x") == 0 &&
            (uint64_t)xr_get_integer(node->parent, "size_x") *
                    (uint64_t)xr_get_integer(node->parent, "size_z") <
                xr_count_rows(xr_branch(file->root, "slots"), "slot"));
}

/* Only a progressive mesh has windows, and their count of vertices is no more than a hint. */
static bool is_harmless_window(const xr_node *windows)
{
    const xr_node *const mesh = windows->parent->parent;
    const xr_node *const indices = xr_branch(mesh, "indices");
    const size_t count = 3 * xr_count_rows(indices, "triangle") + xr_count_rows(indices, "index");
    return !is_progressive(type_of(mesh)) || first_window_past(windows, count) == windows->count;
}

static void sort_fault(void *context, const xr_fault *fault)
{
    const sorter *const sort = context;
    lint *const file = sort->file;
    const xr_node *const node = fault->node ? fault->node : file->root;
    const xr_text given = xr_text_of(fault->rule);
    const char *rule_name = fault->rule;
    file->has_unknown_grass |= xr_is(given, "model_range");
    if (is_never_loaded(file, node) || xr_is(given, "model_range"))
        return;
    if (xr_is(given, "bone_parent") && xr_names_find(&sort->bones, node->text))
        rule_name = "bone_cycle";
    else if (xr_is(given, "bone_parent") && is_format(file, "object"))
        return; /* to the SDK that bone is a root, and those are counted */
    if (xr_is(given, "table_length") && is_harmless_table(file, node))
        rule_name = "unused_rows";
    const bool is_severe = !xr_is(given, "window_range") || !is_harmless_window(node);
    const char *const advice = advice_for(rule_name, fault->message);
    if (fault->row > 0)
        report(file, rule_name, is_severe, node, "%s %zu: %s%s", node->key, fault->row,
               fault->message, advice);
    else
        report(file, rule_name, is_severe, node, "%s%s", fault->message, advice);
}

void check_as_packed(lint *file)
{
    xr_arena *const arena = file->job->arena;
    sorter sort = {file, xr_names_of(arena, xr_newest(file->root, "bones"))};
    if (file->file->format->check)
        file->file->format->check(&(xr_checker){arena, sort_fault, &sort}, file->root);
}
