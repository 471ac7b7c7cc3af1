#ifndef XR_LINT_H
#define XR_LINT_H

#include "cli/gamedata.h"
#include "game/engine_limits.h"
#include "model/model.h"

typedef enum { WARNING, ERROR, ERROR_IN_SOC } severity;

typedef struct {
    const char *name;
    severity level; /* of its worst findings */
    const char *summary;
} rule;

enum { MOST_RULES = 112 };
/* Ends with a row without a name. */
extern const rule rules[MOST_RULES];
/* The last row if there is none. */
const rule *rule_named(xr_text name);

/* What gamemtl.xr and shaders.xr hold. A table is empty if its file was not given. */
typedef struct {
    xr_names material_flags;
    bool is_static_material[1 << 14]; /* by id */
    xr_names shader_textures;         /* how many each shader needs */
} libraries;

/* What all threads share. */
typedef struct {
    xr_gamedata gamedata;
    bool is_soc, errors_only, lists_all;
    bool disabled[MOST_RULES];
    libraries library;
    xr_text baseline; /* the rows of an earlier run */

    xr_mutex lock; /* over the rest */
    xr_arena arena;
    xr_names remembered; /* assets, to positions in `memories` */
    xr_buffer memories;
    xr_buffer findings;
} settings;

bool is_error(const settings *run, const rule *row);

/* One file under examination. */
typedef struct {
    xr_job *job;
    settings *run;
    const xr_file *file;
    const xr_node *root;
    xr_buffer sites;        /* an xr_site for each chunk */
    bool has_unknown_grass; /* so its slots are worth a second look */
} lint;

/* REPORT is as severe as its rule. WARN is for a case of the rule that the engine survives. */
#define REPORT(file, rule, node, ...) report(file, rule, true, node, __VA_ARGS__)
#define WARN(file, rule, node, ...) report(file, rule, false, node, __VA_ARGS__)
#define CLEANING "xr-dump FILE | xr-pack --clean mends it"
/* Backquotes in a message are for names from the file, which a baseline tells findings apart by. */
void report(lint *file, const char *rule_name, bool is_severe, const xr_node *node,
            const char *format, ...) XR_PRINTF(5, 6);
void report_unreadable(lint *file, const char *rule_name, bool is_severe, const char *advice);
/* A name from the file, and the path of a file, fit for a message. */
const char *shown(const lint *file, const char *name);
const char *shown_path(const lint *file, const char *path);

bool examine(xr_job *job, xr_file *decoded);
bool is_format(const lint *file, const char *names);
void check_chunks(lint *file);
void check_as_packed(lint *file);

/* Single values. Each record may be NULL. */

/* A string must fit a buffer of `size` bytes. */
void check_length(lint *file, const xr_node *record, size_t size);
/* Whether the `version` of a branch, if it has one, is in the range. */
bool check_version(lint *file, const xr_node *branch, int64_t least, int64_t most);
/* For a chunk whose size the engine asserts. */
void check_exact_size(lint *file, const xr_node *chunk);
/* For a chunk of rows that the engine reads to its very end. */
void check_whole_rows(lint *file, const xr_node *chunk, const char *what);
/* Reports a number that is not finite, or else is too far. */
void report_number(lint *file, const xr_node *record, size_t row, float value, float most);
/* Whether the first `width` floats of each row are within `most`. */
bool check_numbers(lint *file, const xr_node *record, size_t width, float most);
/* The same from the column `first`, if there is one, for vertices, which the engine loads whatever
 * they hold. */
void check_vertex_range(lint *file, const xr_node *vertices, const char *first, size_t width,
                        float most);

/* Models. */

int64_t type_of(const xr_node *visual);
bool is_skeleton(int64_t type);
bool is_skinned(int64_t type);
bool is_progressive(int64_t type);
/* Whether the loader of a visual outside a level never looks for this chunk. */
bool is_passed_over(const xr_node *visual, xr_text label);
void check_containers(lint *file, const xr_node *visual);
void check_model(lint *file);
/* Returns the extent of its vertices, or none if they are at fault. */
xr_extent check_mesh(lint *file, const xr_node *mesh);
/* For the `window` rows of a progressive visual, which may be NULL. */
void check_windows(lint *file, const xr_node *owner, const xr_node *windows);
/* The first window that ends past so many indices; the count of windows if none does. */
size_t first_window_past(const xr_node *windows, size_t indices);
/* Returns how many textures a branch names. */
size_t check_textures(lint *file, const xr_node *material);
/* The same and its `shader`. */
void check_material(lint *file, const xr_node *material, bool has_bones);
/* None if a coordinate is beyond `most`. */
xr_extent extent_of(const xr_node *vertices, float most);
static inline bool is_empty(xr_extent extent)
{
    return extent.low.x > extent.high.x;
}
/* The same, and it reports such a coordinate. */
xr_extent check_positions(lint *file, const xr_node *vertices, float most);
/* Whether the box and sphere of a branch hold the extent. */
bool check_overhang(lint *file, const xr_node *bounds, xr_extent extent);
/* The same, and whether their numbers are sensible. */
bool check_bounds(lint *file, const xr_node *bounds, xr_extent extent);
/* For the header of a mesh in a skeleton. */
void check_part_bounds(lint *file, const xr_node *header, xr_extent extent);
void check_bone_bounds(lint *file, const xr_model *skeleton, xr_extent extent);
void check_level_box(lint *file, xr_extent extent);
/* Whether the bones have one root and a pose. */
bool check_skeleton(lint *file, const xr_node *bones);
void check_bone_settings(lint *file, const xr_node *bones);
void check_userdata(lint *file);
void check_lod(lint *file);
void check_object(lint *file);

/* Motions. */

/* The branch of motion references that the game follows, if any. */
const xr_node *motion_refs_in_effect(const lint *file);
bool plays_own_motions(const lint *file);
/* Whether a top-level chunk of a model belongs to its own motions. */
bool is_motion_part(xr_text label);
void check_motion_source(lint *file);
bool has_capitals(const char *name);
void check_partition_count(lint *file);
void check_compiled_motions(lint *file);
void check_tracks(lint *file, const xr_node *motions);
void check_source_motions(lint *file);
void check_curves(lint *file, const xr_node *motion, const xr_node *owner);

/* Levels and scenes. */

void check_level(lint *file);
void check_level_geometry(lint *file);
void check_geometry(lint *file);
void check_collision(lint *file);
void check_occluders(lint *file);
void check_detail_model(lint *file, const xr_node *model);

void check_details(lint *file);
void check_scene(lint *file);

/* These look at other files. */

void check_references(lint *file);
/* The one file that the game would take, from the places of -G or else the file's own tree. */
const xr_asset_file *find_asset(lint *file, xr_reference_kind kind, const char *name);
/* Hundreds of models share a few large files, so each is read once. `summarise` copies what is
 * needed of it into `keep`, and gets the reason if it is damaged or of none of the `formats`.
 * NULL without memory. */
typedef const void *summariser(xr_arena *keep, const xr_file *asset, const char *problem);
const void *remembered(lint *file, const xr_asset_file *asset, const char *formats,
                       summariser *summarise);
/* A copy that is never NULL. */
const char *kept(xr_arena *keep, const char *text);
bool read_libraries(settings *run, xr_error *error);
void check_bone_materials(lint *file, const xr_node *bones);
void check_face_materials(lint *file);
/* How many textures a shader needs. It reports one that the game does not have. */
size_t check_shader(lint *file, const xr_node *shader);

#endif
