/* If a section of a config repeats a key, the game takes the last value. Lines that merge without a
 * conflict can so hide one side's value, and these checks compare what the game would read. */
#include "merge.h"
#include "record/escape.h"

enum { MERGED = VERSIONS };

typedef struct {
    const char *last[VERSIONS + 1]; /* NULL where a version lacks the key */
    const xr_node *line;            /* one that has the key, for messages */
    bool is_repeated, is_settled;
} config_key;

typedef struct {
    xr_names positions; /* by section and key, counted from 1 */
    config_key *items;
    size_t count;
} config_keys;

static config_key *key_of(config_keys *keys, const xr_node *line)
{
    xr_arena *const arena = keys->positions.arena;
    const char *const section =
        is_config_section(line->parent) ? xr_get_string(line->parent, "name") : "";
    xr_named *const known = xr_names_add(
        &keys->positions,
        xr_sprintf(arena, "%s]%s", xr_caseless(arena, xr_text_of(section)), name_of_line(line)));
    if (known->value == 0) {
        XR_APPEND(arena, *keys, (config_key){.line = line});
        known->value = (uint32_t)keys->count;
    }
    return &keys->items[known->value - 1];
}

static config_keys read_keys(const merger *merge, const entry *config)
{
    config_keys keys = {.positions = {merge->arena, .is_exact = true}};
    for (size_t i = 0; i <= MERGED; i++) {
        const xr_node *const root = i == MERGED ? config->merged : config->in[i]->node;
        if (!root)
            continue;
        XR_DESCENDANTS(node, root)
        {
            if (!is_config_key(node))
                continue;
            config_key *const key = key_of(&keys, node);
            key->is_repeated |= key->last[i] != NULL;
            key->last[i] = statement_of(node);
        }
    }
    return keys;
}

static bool agree(const config_key *key, size_t a, size_t b)
{
    return key->last[a] && key->last[b] ? strcmp(key->last[a], key->last[b]) == 0
                                        : key->last[a] == key->last[b];
}

static bool is_contested(const config_key *key)
{
    return !agree(key, BASE, OURS) && !agree(key, BASE, THEIRS) && !agree(key, OURS, THEIRS);
}

static bool has_settled_part(const entry *own)
{
    EACH_ENTRY (child, own->children)
        if (has_settled_part(child))
            return true;
    return own->is_settled;
}

static void settle_parts(entry *own)
{
    if (!own->is_open)
        settle(own);
    EACH_ENTRY (child, own->children)
        settle_parts(child);
}

static void list_key_lines(xr_arena *arena, entry *own, entries *lines)
{
    if (is_config_key(any_item(own)->node))
        XR_APPEND(arena, *lines, own);
    else
        EACH_ENTRY (child, own->children)
            list_key_lines(arena, child, lines);
}

static const char *shown_value(const merger *merge, const config_key *key, version side)
{
    return key->last[side] ? xr_sprintf(merge->arena, "`%.200s`",
                                        xr_escaped(merge->arena, key->last[side], XR_AS_TEXT))
                           : "none";
}

void find_hidden_values(merger *merge, entry *own)
{
    if (!own->is_open || !is_spread_config(own->in[BASE]->node)) {
        EACH_ENTRY (child, own->children)
            find_hidden_values(merge, child);
        return;
    }
    config_keys keys = read_keys(merge, own);
    entries lines = {0};
    list_key_lines(merge->arena, own, &lines);
    EACH_ENTRY (line, lines)
        key_of(&keys, any_item(line)->node)->is_settled |= has_settled_part(line);
    EACH_ENTRY (line, lines) {
        config_key *const key = key_of(&keys, any_item(line)->node);
        if (!key->is_repeated || !is_contested(key))
            continue;
        if (!key->is_settled)
            report_conflict(merge,
                            "%s: the key is repeated, and the last value, which the game takes, is "
                            "%s in ours and %s in theirs",
                            place_of(merge, line), shown_value(merge, key, OURS),
                            shown_value(merge, key, THEIRS));
        key->is_settled = true;
        settle_parts(line);
    }
}

/* To settle a conflict may drop other changes of the loser, but never one of the winner. */
static bool has_right_value(const merger *merge, const config_key *key)
{
    const version loser = other_side(merge->winner);
    if (is_contested(key) && merge->conflicts == 0)
        return false;
    if (!agree(key, BASE, merge->winner))
        return agree(key, MERGED, merge->winner);
    return agree(key, MERGED, loser) || (merge->conflicts > 0 && agree(key, MERGED, BASE));
}

bool check_last_values(const merger *merge, const entry *own, xr_error *error)
{
    if (!own->merged || !is_spread_config(own->merged)) {
        EACH_ENTRY (child, own->children)
            if (!check_last_values(merge, child, error))
                return false;
        return true;
    }
    const config_keys keys = read_keys(merge, own);
    for (const config_key *key = keys.items; key < keys.items + keys.count; key++)
        if (!has_right_value(merge, key))
            return xr_fail(error,
                           "%s: the game takes the last value of a repeated key, which would undo "
                           "one side's change",
                           place_of_node(merge->arena, key->line));
    return true;
}
