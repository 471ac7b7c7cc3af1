/* Checks the includes of a merged config: none that a side deletes may come back, and each section
 * must be behind those that its parents may be in. */
#include "merge.h"
#include "record/escape.h"

/* Gives each include and each header its place in the text, counted from 1. */
static xr_names places_of_lines(xr_arena *arena, const xr_node *root)
{
    xr_names places = {.arena = arena};
    uint32_t count = 0;
    XR_DESCENDANTS(node, root)
    if (is_config_include(node) || is_config_header(node))
        xr_names_add(&places, is_config_header(node) ? statement_of(node) : node->key)->value =
            ++count;
    return places;
}

/* A parent may come from any include before its child, so the child must stay behind the last of
 * them. Counts, by header, the sides that have it, and of those the ones for which it does not. */
static void count_overtaken(const xr_node *side, const xr_names *merged, xr_names *had,
                            xr_names *overtaken)
{
    const xr_named *include = NULL;
    XR_DESCENDANTS(node, side)
    {
        const xr_named *const kept =
            is_config_include(node) ? xr_names_find(merged, node->key) : NULL;
        include = kept && (!include || kept->value > include->value) ? kept : include;
        if (!is_config_header(node) || !parents_of(node)[0])
            continue;
        const xr_named *const header = xr_names_find(merged, statement_of(node));
        xr_names_add(had, statement_of(node))->value++;
        xr_names_add(overtaken, statement_of(node))->value +=
            header && include && header->value < include->value;
    }
}

/* To move an include to another section is to delete one line and add another, and then the other
 * side's deletion meets no conflict. */
static bool check_deleted(const merger *merge, const xr_node *root, xr_error *error)
{
    xr_names places[VERSIONS];
    for (version side = BASE; side < VERSIONS; side++)
        places[side] = places_of_lines(merge->arena, merge->root->in[side]->node);
    XR_DESCENDANTS(node, root)
    {
        if (!is_config_include(node) || !xr_names_find(&places[BASE], node->key))
            continue;
        for (version side = OURS; side <= THEIRS; side++)
            if (!xr_names_find(&places[side], node->key) &&
                (!merge->settles || side == merge->winner))
                return xr_fail(error, "%s deletes `%s`, and %s moves it", side_name(side),
                               xr_escaped(merge->arena, name_of_line(node), XR_AS_TEXT),
                               side_name(other_side(side)));
    }
    return true;
}

bool check_includes(const merger *merge, const xr_node *root, xr_error *error)
{
    const xr_names merged = places_of_lines(merge->arena, root);
    xr_names had = {.arena = merge->arena}, overtaken = {.arena = merge->arena};
    for (version side = OURS; side <= THEIRS; side++)
        count_overtaken(merge->root->in[side]->node, &merged, &had, &overtaken);
    XR_DESCENDANTS(node, root)
    {
        const xr_named *const sides =
            is_config_header(node) ? xr_names_find(&had, statement_of(node)) : NULL;
        if (sides && sides->value == xr_names_find(&overtaken, statement_of(node))->value)
            return xr_fail(error, "`%s` would come before an #include that may have its parent",
                           xr_escaped(merge->arena, statement_of(node), XR_AS_TEXT));
    }
    return check_deleted(merge, root, error);
}
