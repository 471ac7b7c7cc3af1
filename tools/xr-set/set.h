/* xr-set changes one value in each file. main.c parses the assignment and chooses by its key how to
 * make it: records.c changes records that the file has, chunks.c those values of a model for
 * which a chunk must be added or removed, and config.c the keys of a config. */
#ifndef XR_SET_H
#define XR_SET_H

#include "cli/editing.h"
#include "cli/gamedata.h"
#include "config/config.h"
#include "formats/edit.h"

/* The system.ltx of each gamedata folder for which one has been needed. */
typedef struct {
    xr_mutex lock;
    xr_arena arena;
    xr_gamedata gamedata;
    xr_names folders; /* the position of each in `items` */
    const xr_config **items;
    size_t count;
} known_configs;

/* The command line. */
typedef struct {
    xr_editor editor;
    xr_globs motions;
    bool adds, deletes;
    const char *game; /* NULL without --game */
    const char *key;
    const char *value;  /* as typed; NULL for --delete KEY */
    const char *stored; /* the value or the text of its @FILE in Windows-1251, if it can be */
    known_configs configs;
} setting;

/* One file being edited. */
typedef struct {
    xr_job *job;
    setting *set;
    xr_tree *tree;
    bool is_ogf;
    xr_buffer *changes;
} edit;

/* Notes that a record matched, and lists the change unless the two values are the same. */
void note_change(edit *state, const xr_node *record, const char *before, const char *after);
/* Returns the value in Windows-1251. If it cannot be stored, this sets the error and returns "". */
const char *stored_value(edit *state);

/* These two are in records.c, like the two above. They leave any error in the job. */
void set_records(edit *state);
void set_marks(edit *state);

/* These are in chunks.c, and are for an .ogf or .object. They leave any error in the job. */
void set_motion_refs(edit *state);
void set_userdata(edit *state);
void set_lod(edit *state);

/* inherited.c. Returns the system.ltx that reads the job's input, or NULL if there is none. */
const xr_config *system_config(xr_job *job, known_configs *known);
void forget_configs(known_configs *known);

/* config.c, for an .ltx file. */
void set_in_config(edit *state);

/* This is in sound.c, and is for an .ogg. It leaves any error in the job. */
void set_in_sound(edit *state);

#endif
