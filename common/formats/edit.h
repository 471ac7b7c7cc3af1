/* Edits to a decoded file that must be made with care to take effect in the game. */
#ifndef XR_FORMATS_EDIT_H
#define XR_FORMATS_EDIT_H

#include "formats/file.h"

/* Gives a record other values, spelled as in a stream; they are checked when the tree is packed. */
void xr_set_words(xr_node *record, const char *words);
/* Gives it those of another record. Either may be NULL. */
void xr_set_like(xr_node *record, const xr_node *other);
/* Its values as they are spelled, with spaces between them. */
const char *xr_words_of(xr_arena *arena, const xr_node *record);
/* An asset name as it is stored. Never NULL. */
const char *xr_with_backslashes(xr_arena *arena, xr_text name);
/* Removes the children of `parent` that have one of the comma-separated keys or labels. */
void xr_remove_all(xr_node *parent, const char *keys);

/* A new top-level chunk, before the first of the comma-separated `later` ones, or else last. */
xr_node *xr_add_chunk(xr_tree *tree, const char *label, const char *later);
/* The branch of references that the engine uses; NULL if there is none, or it names no file. */
xr_node *xr_motion_refs_of(const xr_node *root);
/* The names in such a branch, trimmed, without the empty ones. */
xr_strings xr_motion_ref_names(xr_arena *arena, const xr_node *refs);
/* Only one type of skeleton loads motions, and it must have some. */
void xr_match_type_to_motions(xr_node *root);
/* The record after which a motion's next mark goes, and a version that has a place for marks. */
xr_node *xr_make_room_for_marks(xr_node *motion);

#endif
