/* Joins libraries of one format, such as two particles.xr, by the names of their items. items.c
 * adds one item, materials.c and effects.c do what game materials and particle effects need
 * besides, and library.c goes through the lists of an input. */
#ifndef XR_JOIN_LIBRARY_H
#define XR_JOIN_LIBRARY_H

#include "cli/run.h"
#include "formats/edit.h"
#include "formats/library.h"
#include "game/engine_limits.h"

/* One list of the result. */
typedef struct {
    xr_node *branch;
    xr_nodes items;
    xr_names positions; /* from a name to the first position in `items` that has it, plus 1 */
} item_list;

/* Zero it, and set `tree` to the records of the first input. */
typedef struct {
    xr_tree *tree;
    item_list lists[XR_LIBRARY_LISTS];
    xr_names said; /* the messages so far, since many parts may give cause for the same one */

    item_list pairs;                 /* of game materials, by the two ids in decimal */
    xr_names material_ids, pair_ids; /* those in use, in decimal */
    uint32_t next_material_id, next_pair_id;
    bool has_new_materials;

    const xr_node *first_color; /* the first action target_color, whose form the others take */
    const xr_node *first_action_version;
} joined_library;

/* library.c. The records of `input` move into the result. `game` may be NULL. */
bool join_library(xr_job *job, joined_library *result, const xr_file *input);
void finish_library(xr_job *job, joined_library *result, const xr_game *game);

/* items.c */
void say_once(xr_job *job, joined_library *result, const char *format, ...) XR_PRINTF(3, 4);
const char *shown_name(xr_job *job, const xr_node *item);
/* Whether two items, or two records, have the same values, apart from their names and history. */
bool has_same_values(const xr_node *a, const xr_node *b);
xr_node *find_item(const item_list *list, const char *name);
/* Notes an item that is in the list's branch already. */
void remember_item(joined_library *result, item_list *list, const char *name, xr_node *item);
/* Moves an item to the end of the list, or into the place of `old` if that is not NULL. Returns
 * whether that changes the values of `old`. */
bool put_item(joined_library *result, item_list *list, const char *name, xr_node *item,
              xr_node *old);

/* materials.c. match_materials gives the materials of an input the ids that they are to have in the
 * result, and adds its pairs. It must come before the materials themselves are added. */
void prepare_materials(joined_library *result);
bool match_materials(xr_job *job, joined_library *result, const item_list *materials,
                     const xr_node *input);
/* Whether the input is just one pair with its materials, as xr-split writes it. */
bool is_one_pair(xr_arena *arena, const xr_node *input);
void finish_materials(xr_job *job, joined_library *result);

/* effects.c */
void note_effect_form(joined_library *result, const xr_node *input);
void unify_effects(xr_job *job, joined_library *result, const xr_game *game);

#endif
