/* xr-lint decodes each file into its tree of records, and runs checks on the tree that report what
 * would stop the game or the SDK. examine.c says which checks each kind of file gets.
 *
 * The declarations here are in layers: a file calls only those that are named above it. */
#ifndef XR_LINT_H
#define XR_LINT_H

#include "cli/gamedata.h"
#include "config/config.h"
#include "game/engine_limits.h"
#include "game/libraries.h"
#include "model/model.h"

/* ERROR_IF_GAME_ABORTS is for a missing texture or shader, which only some games abort on. */
typedef enum { WARNING, ERROR, ERROR_IF_GAME_ABORTS } severity;

typedef struct {
    const char *name;
    severity level; /* of its worst findings */
    const char *summary;
} rule;

enum { MOST_RULES = 160 };

/* The options and the results of one run of xr-lint, which all threads share. */
typedef struct {
    const xr_game *game;
    const xr_game *named_game; /* the same, but NULL without --game */
    xr_gamedata gamedata;
    bool errors_only, lists_all, disabled[MOST_RULES];
    xr_libraries libraries;
    xr_text baseline; /* the rows of an earlier run */

    xr_mutex lock; /* guards the members below */
    xr_arena arena;
    xr_names summarised; /* for each asset that summary_of has read, its position in `summaries` */
    struct {
        const void **items;
        size_t count;
    } summaries;
    xr_names on_disk; /* the folders that is_on_disk has listed, and the files in them */
    struct {
        struct finding *items;
        size_t count;
    } findings;
    xr_names rows; /* of the findings in configs, which several roots may include */
    struct {
        struct config_input *items;
        size_t count;
    } configs;
} lint_run;

typedef struct fitting fitting;

/* Whether the game that a mod is laid over is among the places where names are looked for. */
typedef enum { BASE_NOT_KNOWN, HAS_GAME, HAS_ONLY_MOD, HAS_NO_PLACES } base_game;

/* One file that is being checked. */
typedef struct {
    xr_job *job;
    lint_run *run;
    xr_arena *arena;     /* the job's */
    const xr_game *game; /* the run's */
    const xr_file *decoded;
    const xr_node *root;
    xr_names bones;  /* the number of each bone of a model, plus 1 */
    fitting *fit;    /* see fitting.c; NULL until an .omf of the model is found */
    xr_buffer sites; /* an xr_chunk_location for each chunk, which says where its bytes lie */
    bool has_unknown_grass; /* some grass slot names a model that does not exist */
    size_t input;           /* the number of the job, by which findings are sorted */
    base_game base;         /* see base_of */
    bool is_for_fork;       /* without --game: the configs use what only forks of the engine read */
} lint;

/* Where a finding is: at a record of the file that is being checked, or at a line of a config. */
typedef struct {
    const xr_node *node;
    xr_config_place line;
    const char *absent; /* the name that is not found, if a base game could supply it */
} site;

/* Whether the file has one of the comma-separated formats. */
static inline bool is_format(const lint *file, const char *names)
{
    return xr_has_format(file->decoded, names);
}

static inline bool is_empty(xr_extent extent)
{
    return extent.low.x > extent.high.x;
}

/* rules.c. The table ends with a row without a name, which rule_named gives for an unknown one. */
extern const rule rules[MOST_RULES];
const rule *rule_named(xr_text name);
bool is_error(const lint_run *run, const rule *row);

/* base_game.c. `own` is the gamedata that the file at `path` lies in. base_of works that out for
 * the job's input, once. */
base_game find_base_game(lint *file, xr_places *own, const char *path);
base_game base_of(lint *file);

/* findings.c. A message names the value, what the game does about it, and what to do. Backquotes
 * are only for names from the file. A baseline tells findings apart by those, so a message must
 * never gain, lose or reorder them. A NULL `node` stands for the whole file. Returns false, so that
 * a check that returns whether all is well can end with it. */
bool report(lint *file, const char *rule_name, bool is_severe, const xr_node *node,
            const char *format, ...) XR_PRINTF(5, 6);
void report_at(lint *file, const char *rule_name, bool is_severe, site where, const char *format,
               ...) XR_PRINTF(5, 6);
/* REPORT is as severe as its rule. WARN is for a case of the rule that the game survives. */
#define REPORT(file, rule, node, ...) report(file, rule, true, node, __VA_ARGS__)
#define WARN(file, rule, node, ...) report(file, rule, false, node, __VA_ARGS__)
/* Advice that several messages end with. PORTING_MODEL takes the name of the game. */
#define CLEANING "xr-dump FILE | xr-pack --clean -o NEW mends it"
#define REBUILDING "xr-ogf2object FILE | xr-object2ogf -o NEW"
#define PORTING_MODEL "convert the model with xr-ogf2object FILE | xr-object2ogf --game %s -o NEW"
/* Reports the damage that the decoder found, followed by the advice. */
void report_damage(lint *file, const char *rule_name, bool is_severe, const char *advice);
/* These make a name from the file, and the path of a file on disk, safe to print in a message. */
const char *escaped(const lint *file, const char *name);
const char *escaped_path(const lint *file, const char *path);

/* values.c. Each record and branch may be NULL. A check that returns bool says if all is well. */
/* Checks that a text of `size` bytes, which the message calls `what`, fits the engine's buffer. */
bool check_fits(lint *file, const xr_node *node, const char *what, size_t size, size_t buffer_size);
void check_length(lint *file, const xr_node *record, size_t buffer_size);
void report_missing_chunk(lint *file, const xr_node *branch, const char *name);
bool check_version(lint *file, const xr_node *branch, int64_t least, int64_t most);
/* Reports spare bytes at the end of a chunk whose size the engine asserts. */
void check_exact_size(lint *file, const xr_node *chunk);
/* Reports spare bytes at the end of a chunk of rows, which are each called a `what`. */
void check_whole_rows(lint *file, const xr_node *chunk, const char *what);
/* Reports a value that is known to be beyond `most` or not finite. */
bool report_number(lint *file, const xr_node *record, size_t row, float value, float most);
/* Checks that the floats of one row, from column `first` to before `end`, are within the world. */
bool check_cells(lint *file, const xr_node *table, size_t row, size_t first, size_t end);
/* Checks that the first `width` floats of each row are within `most`. */
bool check_numbers(lint *file, const xr_node *record, size_t width, float most);
/* Checks `width` floats of each vertex, from the column named `first` if there is one. */
void check_vertex_range(lint *file, const xr_node *vertices, const char *first, size_t width,
                        float most);

/* loading.c */
int64_t type_of(const xr_node *visual);
const char *type_name(const lint *file, const xr_node *visual);
bool is_skeleton(int64_t type);
bool is_group(int64_t type);
bool is_skinned(int64_t type);
bool is_progressive(int64_t type);
/* Whether the game never looks for the chunk `label` in this visual of a model. */
bool is_skipped(const xr_node *visual, xr_text label);
/* Returns the list of motion references that the game follows, or NULL. */
const xr_node *motion_refs_in_effect(const lint *file);
bool plays_own_motions(const lint *file);
/* Returns the commands that compile the motions of this .omf or .ogf again for the game. */
const char *porting_motions(const lint *file);
/* Whether a top-level chunk of a model belongs to the motions that are stored in the model. */
bool is_motion_chunk(xr_text label);
/* Returns the first window that needs more than so many indices, or else the number of windows. */
size_t first_window_past(const xr_node *windows, size_t indices);

/* assets.c. Returns the file that the game would take for a name, or NULL. It looks in the places
 * of -G, or else in the gamedata folder that the checked file lies in. */
const xr_asset_file *find_asset(lint *file, xr_reference_kind kind, const char *name);
/* Whether there is a file at this path, whatever the case of its name. Lists each folder once. */
bool is_on_disk(lint *file, const char *path);
/* Returns the name by which the game knows the texture at this path, such as `act\dog.dds`, or NULL
 * if it does not lie under a folder `textures`. The path may be NULL. */
const char *texture_name(const lint *file, const char *path);
/* Hundreds of models share a few large files, so each is read once. `summarise` copies what is
 * needed into `keep`. Its `problem` is NULL unless the file is damaged or of none of `formats`. */
typedef const void *summariser(xr_arena *keep, const xr_file *asset, const char *problem);
const void *summary_of(lint *file, const xr_asset_file *asset, const xr_formats *formats,
                       summariser *summarise);
const char *copy_string(xr_arena *arena, const char *text);

/* definitions.c checks against the game's gamemtl.xr and shaders.xr, if -G leads to them. */
void check_bone_materials(lint *file, const xr_node *bones);
void check_face_materials(lint *file);
/* Reports a shader that the game does not have. Returns how many textures the shader needs. */
size_t check_shader(lint *file, const xr_node *shader);

/* bounds.c. An extent is the box around some vertices. It is empty if one is beyond `most`, which
 * check_positions reports and extent_of does not. */
xr_extent extent_of(const xr_node *vertices, float most);
xr_extent check_positions(lint *file, const xr_node *vertices, float most);
/* Returns the box_min and box_max of a branch. */
xr_extent box_of(const xr_node *bounds);

/* Both check that the box and sphere of a branch hold the extent. check_bounds also checks that
 * their numbers are finite and within the world. */
bool check_overhang(lint *file, const xr_node *bounds, xr_extent extent);
bool check_bounds(lint *file, const xr_node *bounds, xr_extent extent);
void check_skinned_bounds(lint *file, const xr_node *header, xr_extent extent);
void check_bone_bounds(lint *file, const xr_model *skeleton, xr_extent extent);
void check_level_box(lint *file, xr_extent extent);

/* mesh.c. check_textures returns how many textures there are, and check_mesh the mesh's extent. */
size_t check_textures(lint *file, const xr_node *material);
void check_material(lint *file, const xr_node *material, bool has_bones);
/* `windows` is NULL if the progressive visual `owner` has none. */
void check_windows(lint *file, const xr_node *owner, const xr_node *windows);
xr_extent check_mesh(lint *file, const xr_node *mesh);

/* skeleton.c. check_skeleton returns whether the bones have one root and a usable bind pose. */
bool check_skeleton(lint *file, const xr_node *bones);
void check_bone_settings(lint *file, const xr_node *bones);
void check_partition_count(lint *file);

/* tracks.c, curves.c, motions.c. The `owner` of curves is the motion, or one of its bones. */
void check_tracks(lint *file, const xr_node *motions);
void check_curves(lint *file, const xr_node *motion, const xr_node *owner);
bool has_capitals(const char *name);
void check_compiled_motions(lint *file);
void check_source_motions(lint *file);

/* fitting.c. After the last .omf, check_proportions reports a model that has the size of none. */
void check_motion_file(lint *file, const xr_node *reference, const xr_asset_file *asset);
void check_proportions(const lint *file);

/* motion_refs.c, userdata.c, model.c, object.c */
void check_motion_source(lint *file);
void check_userdata(lint *file);
void check_containers(lint *file, const xr_node *visual);
void check_model(lint *file);
void check_object(lint *file);

/* geometry.c, level.c, grass.c, scene.c */
void check_geometry(lint *file);
void check_level_geometry(lint *file);
void check_level(lint *file);
void check_collision(lint *file);
void check_occluders(lint *file);
void check_detail_model(lint *file, const xr_node *model);
void check_details(lint *file);
void check_scene(lint *file);

/* navigation.c */
void check_navigation(lint *file);

/* library.c, sound.c */
void check_library(lint *file);
void check_sound(lint *file);

/* bump_maps.c */
void check_bump_pair(lint *file);
void check_texture_settings(lint *file);

/* dds.c. Returns false if it has not judged the file, as that is CryEngine's or has no usable
 * header. Only the damage that the decoder found is then left to report. */
bool check_dds(lint *file);

/* missing.c. Returns the file that the game would take, or else the one in `other`, or NULL. */
const xr_asset_file *find_either(lint *file, const xr_surroundings *around, xr_places *other,
                                 const xr_reference *reference);
/* These give a warning at most, unless `is_needed` says that the game does load the reference.
 * `advice` may be NULL. */
void report_missing(lint *file, const xr_reference *reference, bool is_needed, site where,
                    const char *advice);
void check_definition(lint *file, xr_places *places, const xr_reference *reference, bool is_needed,
                      site where);
void check_section(lint *file, const xr_config *system, const char *name, bool is_needed,
                   site where);
/* Returns the sections of system.ltx, without their keys, or NULL if the places have none. */
const xr_config *system_config(lint *file, xr_places *places);
/* Whether a base game could add sections to those that have been read. */
bool may_have_more_sections(const xr_config *config);

/* config_roots.c; see configs.h. The second is called after the last input. */
void gather_config(lint *file);
void check_configs(xr_job *job);

/* chunks.c, indices.c and references.c apply to every format. */
void check_chunks(lint *file);
void check_indices(lint *file);
void check_references(lint *file);

/* examine.c. Runs all checks on one file. Returns false only after an error that is no finding. */
bool examine(xr_job *job, xr_file *decoded);

#endif
