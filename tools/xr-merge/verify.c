/* The last defence against a wrong merge. The result must read back as the records that were
 * merged, and may have no more faults of any kind than one of the sides has. */
#include "config/line.h"
#include "game/engine_limits.h"
#include "merge.h"
#include "record/escape.h"

typedef struct {
    xr_arena *arena;
    xr_names counts; /* of faults, by their kind */
    /* For the result, these are the tallies of the two sides and the place for the first excess. */
    const xr_names *allowed[2];
    xr_error *error;
} tally;

static void count_fault(void *context, const xr_fault *fault)
{
    tally *const faults = context;
    const uint32_t count = ++xr_names_add(&faults->counts, fault->rule)->value;
    if (!faults->error)
        return;
    for (size_t i = 0; i < XR_COUNT(faults->allowed); i++) {
        const xr_named *const allowed = xr_names_find(faults->allowed[i], fault->rule);
        if (allowed && count <= allowed->value)
            return;
    }
    xr_fail(faults->error, "%s: %s", xr_path_of(faults->arena, fault->node), fault->message);
}

static void check_range(xr_checker *checker, const xr_node *least)
{
    const char *const most = xr_sprintf(checker->arena, "max_%s", least->key + strlen("min_"));
    if (xr_record(least->parent, most) &&
        xr_get_float(least->parent, least->key) > xr_get_float(least->parent, most))
        xr_report(checker, least->key, least, 0, "%s would be above %s", least->key, most);
}

static void check_parents(xr_checker *checker, const xr_node *header, const xr_names *earlier)
{
    const xr_node *const section = header->parent;
    xr_text rest = xr_text_of(parents_of(header)), name;
    while (xr_next_ltx_item(&rest, &name)) {
        const char *const parent = xr_caseless(checker->arena, xr_trim(name));
        if (!xr_names_find(earlier, parent))
            xr_report(checker, xr_sprintf(checker->arena, "[%s]:%s", section->key, parent), section,
                      0, "its parent `%s` would not come before it",
                      xr_escaped(checker->arena, parent, XR_AS_STRING));
    }
}

/* Each of these faults is a kind of its own, since a parent may well be in another file. */
static void check_config(xr_checker *checker, const xr_node *root)
{
    xr_names sections = {.arena = checker->arena}, includes = {.arena = checker->arena};
    XR_DESCENDANTS(node, root)
    {
        if (is_config_header(node)) {
            check_parents(checker, node, &sections);
            xr_names_add(&sections, node->parent->key);
        } else if (is_config_include(node) && xr_names_add(&includes, node->key)->value++ > 0) {
            xr_report(checker, node->key, node->parent, 0, "`%s` would be repeated",
                      xr_escaped(checker->arena, name_of_line(node), XR_AS_TEXT));
        }
    }
}

/* Shadow of Chernobyl and the later games store this action differently, and misread the other
 * form. */
static void check_color_actions(xr_checker *checker, const xr_node *root)
{
    bool has_form[2] = {false, false};
    XR_BRANCHES (effect, xr_branch(root, "effects"))
        XR_BRANCHES (action, xr_branch(effect, "actions"))
            if (strcmp(action->key, "target_color") == 0)
                has_form[xr_record(action, "time_from") != NULL] = true;
    if (has_form[0] && has_form[1])
        xr_report(
            checker, "particle_form", xr_branch(root, "effects"), 0,
            "some would be in the form of Shadow of Chernobyl, and some in that of later games");
}

/* Each side may delete a part of a list, or add a little to it. */
static void check_list_lengths(xr_checker *checker, const xr_node *root)
{
    XR_BRANCHES (list, root)
        if (!list->first)
            xr_report(checker, list->key, list, 0, "nothing would be left of it");
    const xr_node *const refs = xr_branch(root, "motion_refs_soc");
    size_t size = 0;
    XR_RECORDS (ref, refs, "motion_ref")
        size += strlen(ref->text) + 1;
    if (size > XR_PATH_BUFFER ||
        xr_count_records(refs, "motion_ref") > xr_game_named("soc")->most_refs_in_string)
        xr_report(checker, "motion_refs", refs, 0, "it would be too long for Shadow of Chernobyl");
}

static void count_faults(const merger *merge, const xr_node *root, tally *faults)
{
    const xr_format *const format = merge->files[BASE].format;
    xr_checker checker = {merge->arena, count_fault, faults};
    faults->arena = faults->counts.arena = merge->arena;
    if (format->kind & XR_KIND_CONFIG) {
        check_config(&checker, root);
        return;
    }
    if (format->check)
        format->check(&checker, root);
    check_color_actions(&checker, root);
    check_list_lengths(&checker, root);
    XR_DESCENDANTS(node, root)
    if (node->kind == XR_FIELD && strncmp(node->key, "min_", strlen("min_")) == 0)
        check_range(&checker, node);
}

static bool has_no_new_fault(const merger *merge, const xr_node *root, xr_error *error)
{
    tally ours = {0}, theirs = {0};
    count_faults(merge, merge->root->in[OURS]->node, &ours);
    count_faults(merge, merge->root->in[THEIRS]->node, &theirs);
    count_faults(merge, root, &(tally){.allowed = {&ours.counts, &theirs.counts}, .error = error});
    return !xr_failed(error);
}

/* Whether packing works the record out anew. */
static bool is_derived(const xr_node *node)
{
    return is_incidental(node) ||
           (node->kind != XR_BRANCH &&
            xr_word_index("stored_text,chunk_order,section_order", xr_text_of(node->key)) >= 0);
}

/* Packing lets pass the kinds of fault that a side has already; they are counted afterwards. */
static void excuse_damage(const merger *merge, xr_tree *tree)
{
    for (version side = OURS; side <= THEIRS; side++)
        XR_RECORDS (damage, merge->root->in[side]->node, "damaged")
            xr_move_after(xr_add_copy(tree, tree->root, damage), tree->root, tree->root->first);
}

static bool pack_records(merger *merge, xr_tree *tree, xr_bytes *bytes, xr_error *error)
{
    xr_arena *const arena = merge->arena;
    xr_file packed = {0};
    excuse_damage(merge, tree);
    if (!gather_inner_configs(tree, error) ||
        !xr_pack_tree(tree->root, arena, merge->job->encoder, &packed, error))
        return false;
    packed.bytes.data = (const uint8_t *)xr_copy(arena, packed.bytes.data, packed.bytes.size);
    *bytes = packed.bytes;
    xr_decode_exactly(&packed, arena, merge->job->encoder);
    const xr_item *const other =
        first_difference(xr_outline(arena, tree->root, false),
                         xr_outline(arena, packed.tree.root, false), is_derived);
    if (other)
        return xr_fail(error, "%s%s%s would be read otherwise than on either side",
                       xr_path_of(arena, other->node), xr_is_branch_item(other) ? "" : " ",
                       xr_is_branch_item(other) ? "" : other->name);
    return has_no_new_fault(merge, packed.tree.root, error);
}

bool pack_merged(merger *merge, xr_tree *tree, xr_bytes *bytes, xr_error *error)
{
    if (!check_last_values(merge, merge->root, error))
        return false;
    if (!xr_is_of_kind(&merge->files[BASE], XR_KIND_CONFIG))
        return pack_records(merge, tree, bytes, error);
    const char *const text = gather_config(merge->arena, tree->root, error);
    *bytes = (xr_bytes){(const uint8_t *)text, text ? strlen(text) : 0};
    return text && has_no_new_fault(merge, tree->root, error) &&
           check_includes(merge, tree->root, error);
}
