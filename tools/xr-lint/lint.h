#ifndef XR_LINT_H
#define XR_LINT_H

#include "cli/gamedata.h"

typedef enum { WARNING, ERROR, ERROR_IN_SOC } severity;

typedef struct {
    const char *name;
    severity level;
    const char *summary;
} rule;

enum { MOST_RULES = 96 };
/* Ends with a row without a name. */
extern const rule rules[MOST_RULES];
/* The last row if there is none. */
const rule *rule_named(xr_text name);

/* The materials of gamemtl.xr. */
typedef struct {
    bool is_known;
    xr_names flags;
    bool has_id[1 << 14];
} materials;

/* What all threads share. */
typedef struct {
    xr_gamedata gamedata;
    bool is_soc, errors_only;
    bool disabled[MOST_RULES];
    materials library;

    pthread_mutex_t lock; /* over the rest */
    xr_arena arena;
    xr_names motion_files; /* by address, to positions in `skeletons` */
    xr_buffer skeletons;
} settings;

bool is_error(const settings *run, const rule *row);

/* One file under examination. */
typedef struct {
    xr_checker checker;
    xr_job *job;
    settings *run;
    const xr_file *file;
    const xr_node *root;
    xr_buffer sites; /* an xr_site for each chunk */
    size_t counts[MOST_RULES];
} lint;

#define REPORT(file, rule, node, ...) xr_report(&(file)->checker, rule, node, 0, __VA_ARGS__)

/* The `report` of a lint's checker. */
void print_fault(void *context, const xr_fault *fault);
void print_unreadable(lint *file, const char *rule_name);
void print_omitted(lint *file);
/* A name from the file, fit for a message. */
const char *shown(const lint *file, const char *name);

bool examine(xr_job *job, xr_file *decoded);
bool is_format(const lint *file, const char *names);
/* A string record, which may be NULL, must fit a buffer of `size` bytes. */
void check_length(lint *file, const xr_node *record, size_t size);
/* Whether the `version` of a branch, if it has one, is in the range. */
bool check_version(lint *file, const xr_node *branch, int64_t least, int64_t most);

void check_model(lint *file);
void check_detail_model(lint *file, const xr_node *model);
/* The branch of motion references that the game follows, if any. */
const xr_node *motion_refs_in_effect(const lint *file);
bool plays_own_motions(const lint *file);

void check_skeleton(lint *file, const xr_node *bones);
void check_bone_types(lint *file, const xr_node *bones);
void check_userdata(lint *file);
void check_partition_count(lint *file);
void check_compiled_motions(lint *file);
void check_source_motions(lint *file);
void check_object(lint *file);
void check_level(lint *file);
void check_geometry(lint *file);
void check_details(lint *file);
void check_scene(lint *file);

/* These look at other files. */
void check_references(lint *file);
void check_motion_file(lint *file, const xr_node *reference, const xr_asset_file *asset);
bool read_materials(settings *run, xr_error *error);
void check_bone_materials(lint *file, const xr_node *bones);
void check_face_materials(lint *file);

#endif
