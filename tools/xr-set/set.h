#ifndef XR_SET_H
#define XR_SET_H

#include "cli/editing.h"
#include "formats/edit.h"

typedef struct {
    xr_editing editing;
    xr_globs motions;
    bool add, delete;
    const char *game;
    const char *key;
    const char *value;  /* as typed; NULL for --delete KEY */
    const char *stored; /* in Windows-1251, and read from the file if it names one; or NULL */
} setting;

/* One file being edited. */
typedef struct {
    xr_job *job;
    setting *set;
    xr_tree *tree;
    bool is_ogf;
    xr_buffer changes;
} edit;

/* Lists a change unless the two are the same. */
void note(edit *state, const xr_node *record, const char *before, const char *after);
/* Fails, and returns "", if the value cannot be stored. */
const char *stored_value(edit *state);

/* What an .ogf or .object holds in a chunk that it may lack. */
void set_motion_refs(edit *state);
void set_userdata(edit *state);
void set_lod(edit *state);

void set_marks(edit *state);
void set_records(edit *state);

#endif
