/* Runs the format's own check, which finds indices and names that lead nowhere. xr-pack refuses all
 * such faults alike. Here they are sorted by what the game does about them. */
#include "lint.h"

#include "formats/model_records.h"

static bool is_never_loaded(const lint *file, const xr_node *node)
{
    while (node->parent && node->parent->parent)
        node = node->parent;
    return is_format(file, "ogf") && is_motion_chunk(xr_text_of(node->key)) &&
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

/* The game reads windows only in a progressive mesh, and does not rely on their vertex counts. */
static bool is_harmless_window(const xr_node *windows)
{
    const xr_node *const mesh = windows->parent->parent;
    const xr_node *const indices = xr_branch(mesh, "indices");
    const size_t count = xr_count_indices(indices);
    return !is_progressive(type_of(mesh)) || first_window_past(windows, count) == windows->count;
}

static void report_fault(void *context, const xr_fault *fault)
{
    lint *const file = context;
    const xr_node *const node = fault->node ? fault->node : file->root;
    const xr_text given = xr_text_of(fault->rule);
    const char *rule_name = fault->rule;
    file->has_unknown_grass |= xr_is(given, "model_range");
    if (is_never_loaded(file, node) || xr_is(given, "model_range"))
        return; /* grass.c looks at the slots more closely */
    if (xr_is(given, "bone_parent") && xr_names_find(&file->bones, node->text))
        rule_name = "bone_cycle";
    else if (xr_is(given, "bone_parent") && is_format(file, "object"))
        return; /* the SDK takes such a bone for a root, and skeleton.c counts the roots */
    if (xr_is(given, "table_length") && is_harmless_table(file, node))
        rule_name = "unused_rows";
    const bool is_severe = !xr_is(given, "window_range") || !is_harmless_window(node);
    const char *const row =
        fault->row > 0 ? xr_sprintf(file->arena, "%s %zu: ", node->key, fault->row) : "";
    const bool stops = is_severe && is_error(file->run, rule_named(xr_text_of(rule_name)));
    report(file, rule_name, is_severe, node, "%s%s (%s)", row, fault->message,
           stops ? "otherwise the game or the SDK may crash" : "the file loads all the same");
}

void check_indices(lint *file)
{
    if (file->decoded->format->check)
        file->decoded->format->check(&(xr_checker){file->arena, report_fault, file}, file->root);
}
