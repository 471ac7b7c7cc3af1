/* Changes to the records of a decoded file. Some need care, such as keeping a model's type in step
 * with its motions, or the game would ignore them. */
#ifndef XR_FORMATS_EDIT_H
#define XR_FORMATS_EDIT_H

#include "formats/file.h"
#include "formats/model_records.h"

/* Gives a record, which may be NULL, new values as text. They are checked when the tree is packed.
 */
void xr_set_words(xr_node *record, const char *words);
/* Gives a record the values of another. Nothing happens if either is NULL. */
void xr_copy_values(xr_node *record, const xr_node *other);
/* Returns a record's values as text, with spaces between them. */
const char *xr_values_as_text(xr_arena *arena, const xr_node *record);
/* Removes the children of `parent` that have one of the comma-separated keys or labels. */
void xr_remove_all(xr_node *parent, const char *keys);
/* Gives a branch the children of another in place of its own. */
void xr_take_children(xr_node *to, xr_node *from);

/* Adds a top-level chunk before the first that has one of the comma-separated `later` labels, or
 * else at the end. */
xr_node *xr_add_chunk(xr_tree *tree, const char *label, const char *later);
/* Makes a model's type `skeleton_anim` if it has motions, and `skeleton_rigid` if not. The game
 * loads motions only for the first type, and aborts if that has none. */
void xr_match_type_to_motions(xr_node *root);
/* Raises the version of a motion to one that has marks, and returns the record after which a new
 * mark goes. */
xr_node *xr_make_room_for_marks(xr_node *motion);

#endif
