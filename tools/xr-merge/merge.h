/* xr-merge lines up three versions of a file as one tree of entries, finds the conflicts in it,
 * builds the merged records from it, and checks what they pack into.
 *
 * The declarations here are in layers: a file calls only those that are named above it. */
#ifndef XR_MERGE_H
#define XR_MERGE_H

#include "cli/job.h"
#include "record/outline.h"

/* The versions, in the order of the operands. OURS and THEIRS are also bits in a set of sides. */
typedef enum { BASE, OURS, THEIRS, VERSIONS } version;
enum { BOTH = OURS | THEIRS };

typedef struct entry entry;
typedef struct {
    entry **items;
    size_t count;
} entries;

/* One branch or record, with what each version has of it. An entry is open if it is a branch whose
 * children are merged one by one. Any other is taken whole from one side. */
struct entry {
    const xr_item *in[VERSIONS]; /* NULL where a version lacks it */
    entry *parent;
    bool is_open;
    entries children;
    entries order[VERSIONS]; /* the children that each version has, in its order */

    /* These are sets of sides. A change that both sides make alike counts for neither. */
    uint8_t changed;
    uint8_t reordered;  /* moved children */
    uint8_t rearranged; /* moved, added or deleted children */

    bool is_settled;       /* the winner's version is taken, whoever changed it */
    bool is_order_settled; /* the winner's children are taken, in the winner's order */
    bool is_overruled;     /* some addition, deletion or move of a child was settled */
    const xr_node *blend;  /* a table that has rows from both sides, or NULL */
    entries users;         /* the entries that refer to the children by number */

    entry *next;           /* in the merged order */
    const xr_node *merged; /* the branch that is built from an open entry */
};

typedef struct {
    xr_job *job;
    xr_arena *arena;
    xr_file *files; /* by version */
    /* Without --ours or --theirs, conflicts are marked as if ours won, and nothing is written. */
    version winner;
    bool settles;

    entry *root;
    size_t conflicts;
    bool is_following; /* all conflicts are found, and what depends on them is being settled */
    bool renumbers;    /* the loser's new spawned objects may need other ids */
} merger;

#define EACH_ENTRY(child, list)                                                                    \
    for (entry **at_##child = (list).items, *child = NULL;                                         \
         (list).count > 0 && at_##child < (list).items + (list).count && (child = *at_##child);    \
         at_##child++)

static inline version other_side(version side)
{
    return side == OURS ? THEIRS : OURS;
}

static inline const char *side_name(version side)
{
    return side == OURS ? "ours" : "theirs";
}

static inline const xr_item *any_item(const entry *own)
{
    return own->in[OURS] ? own->in[OURS] : own->in[THEIRS] ? own->in[THEIRS] : own->in[BASE];
}

static inline bool is_on_one_side(const entry *own)
{
    return !own->in[OURS] != !own->in[THEIRS];
}

/* config.c. To be merged, a config is spread out into a branch for each section and each line. */
bool is_spread_config(const xr_node *node);
bool is_config_section(const xr_node *node);
bool is_config_line(const xr_node *node);
bool is_config_key(const xr_node *node);
bool is_config_comment(const xr_node *node);
bool is_config_header(const xr_node *node);
bool is_config_include(const xr_node *node);
bool is_blank_line(const xr_node *node);
/* Returns a header, an include or the value of a key as it is spelled. */
const char *statement_of(const xr_node *line);
/* Returns what a header has after its colon, which may be nothing. */
const char *parents_of(const xr_node *header);
/* Returns the key of a line, or the like, for messages. */
const char *name_of_line(const xr_node *line);
/* Adds the includes that have a key of their section after them. */
void note_inner_includes(xr_names *inner, xr_text text);
/* Appends the sections and lines of the text, which must hold no NUL, to `parent`. `inner` has the
 * inner includes of all three versions, so that each is put in the same place; NULL means all. */
void spread_config(xr_tree *tree, xr_node *parent, xr_text text, const xr_names *inner);
/* Returns the text of what was spread out under `parent`, or NULL if it would be read otherwise. */
const char *gather_config(xr_arena *arena, const xr_node *parent, xr_error *error);
/* These do the same for each config inside a file, such as a model's userdata. */
void spread_inner_configs(xr_tree *tree);
bool gather_inner_configs(xr_tree *tree, xr_error *error);

/* align.c */
/* Whether a node says only how or when the file was saved. Changes to it never conflict. */
bool is_incidental(const xr_node *node);
/* Whether a record is one of a list to which both sides may add, such as a `motion_ref`. */
bool is_list_member(const xr_node *node);
/* Returns the first item of `a`, or of `b`, in which the two differ, or NULL. */
const xr_item *first_difference(const xr_item *a, const xr_item *b,
                                bool (*is_ignored)(const xr_node *node));
entry *align(xr_arena *arena, const xr_node *const roots[VERSIONS]);

/* conflict.c */
const char *place_of_node(xr_arena *arena, const xr_node *node);
const char *place_of(const merger *merge, const entry *own);
/* Says what a side does to an entry, such as "deletes motions/idle". */
const char *deed_of(const merger *merge, const entry *own, version side);
void report_conflict(merger *merge, const char *format, ...) XR_PRINTF(2, 3);
void settle(entry *own);
void settle_order(entry *list);
/* Reports and settles each entry that both sides change, unless it is settled already. */
void find_clashes(merger *merge, entry *own);

/* tie.c. A tie is a set of changes that may not be mixed: if one side changes a member of its
 * basis, the other may change no dependent member. */
enum { BASIS = 1, DEPENDENT = 2, MUTUAL = BASIS | DEPENDENT };

typedef struct {
    entry *own;
    uint8_t role;
    bool is_order; /* the member is not the entry, but the choice and order of its children */
} member;

typedef struct {
    const char *reason;
    bool is_one_piece; /* the members may be mixed, but all are settled if one of the basis is */
    member *items;
    size_t count;
} tie;

/* Returns the sides that have a say in an entry: by a change, or by winning it. */
uint8_t sides_of(const merger *merge, const entry *own);
/* Adds the changed entries at and below `own`. */
void add_to_tie(const merger *merge, tie *set, entry *own, uint8_t role);
/* Adds the changes below `scope` whose paths match one of the comma-separated patterns. A path
 * starts with `/`. One that also ends with `/` stands for the order of that branch's children. */
void add_paths_to_tie(const merger *merge, tie *set, entry *scope, const char *basis,
                      const char *dependents);
/* If the tie is broken, this reports a conflict and settles all members. */
void check_tie(merger *merge, const tie *set);

/* known_ties.c. Checks the ties that follow from what the records of each format mean. */
void check_known_ties(merger *merge, entry *branch);

/* references.c. These find the conflicts between items and what refers to them. */
void find_users_of_numbers(merger *merge);
void check_numbered_lists(merger *merge, entry *branch);
void check_deleted_names(merger *merge);

/* repeated_keys.c. These look at the configs at and below `own`. The first reports and settles the
 * repeated keys whose last value both sides change. The second fails if a merged config has a wrong
 * one. */
void find_hidden_values(merger *merge, entry *own);
bool check_last_values(const merger *merge, const entry *own, xr_error *error);

/* includes.c. `root` is the merged config. */
bool check_includes(const merger *merge, const xr_node *root, xr_error *error);

/* spawn_ids.c */
void check_spawn_ids(merger *merge);
void renumber_spawns(merger *merge, xr_node *root);

/* build.c. Appends the merged children of an open entry to `branch`. */
void build_children(const merger *merge, entry *own, xr_tree *tree, xr_node *branch);

/* verify.c. Turns merged records into bytes, and fails if those have a fault that no side had. */
bool pack_merged(merger *merge, xr_tree *tree, xr_bytes *bytes, xr_error *error);

/* file.c. Merges files of one format that all differ. Returns false if a conflict is left. */
bool merge_records(merger *merge, xr_bytes *result);
/* Reports a conflict that concerns all of the file, and returns whether that is settled. */
bool take_whole_file(merger *merge, const char *cause);

#endif
