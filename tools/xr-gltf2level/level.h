/* xr-gltf2level builds a compiled level from a glTF scene. This header has what its files share, in
 * the order of the work:
 *
 *   scene.c      sorts the nodes by their names into meshes, trees, collision and so on
 *   edits.c      finds out what was done to an exported level
 *   shaders.c    chooses the shader of each mesh
 *   batches.c    gathers the triangles of each shader, and subdivides large ones
 *   collision.c  makes level.cform, and tells which sector a point lies in
 *   portals.c    makes the portals, the sectors and level.hom
 *   lights.c     makes the lights and the glows
 *   bake.c       lights the vertices
 *   geometry.c   packs vertices and indices into level.geom
 *   visuals.c    cuts the batches into visuals, and groups those
 *
 * Errors go to the job, and are sticky. */
#ifndef XR_GLTF2LEVEL_LEVEL_H
#define XR_GLTF2LEVEL_LEVEL_H

#include "convert/import.h"
#include "game/game_materials.h"
#include "model/daylight.h"

/* A list for XR_APPEND. */
#define LIST(type)                                                                                 \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses) */                                      \
        size_t count;                                                                              \
    }

/* Sectors and shader entries are numbered with 16 bits. */
enum { NO_SECTOR = UINT16_MAX, MOST_SHADER_ENTRIES = UINT16_MAX };

typedef enum { VERTEX_LIT, LIGHT_MAPPED, TREE, VERTEX_LAYOUTS } vertex_layout;

/* A packed UV must be smaller than this, either way from 0. */
static inline float uv_reach(vertex_layout layout)
{
    return layout == TREE ? 16 : 32;
}

typedef struct {
    xr_vertex shape;
    xr_baked light;
} vertex;

typedef struct {
    uint32_t corners[3];
} triangle;

/* Where the vertices and indices of one visual are in level.geom: a buffer, a start and a count. */
typedef struct {
    uint32_t vertex_range[3], index_range[3];
    const uint32_t *triangles; /* which of its batch it has */
    uint32_t sector;
} piece;

/* Triangles that are drawn alike, from any number of meshes. */
typedef struct {
    uint32_t entry; /* its number among the level's shader entries */
    vertex_layout layout;
    uint32_t sector;
    bool needs_light, is_two_sided;
    LIST(vertex) vertices;
    LIST(triangle) triangles;
    size_t front_count; /* of triangles; the backs of a two-sided batch follow them */
    LIST(piece) pieces;
} batch;

typedef LIST(batch *) batch_list;

/* A tree is any model that the level stores once and places many times. */
typedef struct {
    xr_model meshes; /* in its own space */
    batch_list batches;
    uint32_t checksum; /* of the shapes of those that were exported */
} tree_model;

typedef struct {
    tree_model *model;
    xr_placement place;
    uint32_t sector;
    const xr_gltf_node *impostor; /* its parent, if that is an impostor and it has not moved */
    bool needs_light;
    /* The light of a vertex is its sky light times the scale, plus the bias. The five channels are
     * red, green, blue, sky and sun. */
    float light_scale[5], light_bias[5];
} planted_tree;

/* A mesh that is solid or an occluder, in its place. */
typedef struct {
    const xr_mesh *mesh;
    const xr_placement *place; /* NULL if the mesh is in the world's space */
    uint32_t sector;
    bool is_visible;
} placed_mesh;

typedef LIST(const xr_gltf_node *) node_list;

typedef struct {
    xr_job *job;
    xr_arena *arena;
    xr_gltf *gltf;
    xr_warnings *warnings;
    bool relights;
    float longest_edge; /* that of --max-edge, or 0 */
    xr_game_materials materials;

    /* What the scene has. */
    batch_list batches, all_batches; /* the second list has those of the trees too */
    xr_names batch_numbers;
    size_t triangle_count; /* of all batches */
    LIST(tree_model *) tree_models;
    LIST(planted_tree) trees;
    LIST(placed_mesh) solids;
    node_list portals, occluders, lights, glows;
    xr_model casters; /* all that is visible, for its shadows */
    float new_area;   /* of the visible meshes that have no light of their own */
    uint32_t sector_count;
    size_t lost_impostors; /* all that the scene has, less those that are written */

    /* The results. */
    xr_tree records; /* of the file `level` */
    xr_node *shaders;
    xr_names entry_numbers;
    xr_strings own_textures;   /* light maps and the like, which must lie in the level's folder */
    xr_extent box;             /* of the collision */
    const xr_ray_tree *ground; /* the collision whose sectors are known, if there are several */
    const uint32_t *ground_sectors;
} level;

static inline bool is_sound(const level *work)
{
    return !xr_failed(&work->job->error);
}

/* scene.c */
bool read_scene(level *work);
/* Returns the records that xr-level2gltf gave the node, or NULL. */
const xr_node *records_of(const level *work, const xr_gltf_node *node);
/* Returns the node's name as a message shows it. */
const char *shown_name(const level *work, const xr_gltf_node *node);

/* edits.c. The checksums are summed as xr-level2gltf sums them. */
typedef struct {
    bool has_sector, has_collision, has_exported_collision, has_moved_tree;
    uint32_t visible_checksum, collision_checksum;
} edit_signs;
/* Fails if an exported level has lost its extras or its light. `all` has the scene's meshes. */
bool check_export(const level *work, xr_model *all, const edit_signs *signs);
/* Moves the faces that were joined to an exported mesh to a mesh of their own, without light. */
xr_mesh *take_added_faces(xr_arena *arena, xr_mesh *mesh);
/* What has its light is not baked again and has its collision already, wherever it stands. */
void say_what_is_stale(const level *work, const edit_signs *signs);
void say_that_sun_has_turned(const level *work);

/* shaders.c. Returns the number of an entry, which is added if it is new. `more` may be NULL, or
 * else is the first of the records that name light maps. */
uint32_t entry_number(level *work, const char *shader, const char *texture, const xr_node *more);
/* Whether the mesh has the baked light and the shader entry that it was exported with. */
bool has_own_light(const xr_mesh *mesh, bool is_tree);
/* Sets the `entry`, `layout` and `needs_light` of a batch for the mesh. */
void choose_shader(level *work, const xr_mesh *mesh, bool is_tree, batch *kind);

/* batches.c. Adds a mesh to the batch of its kind. A tree's meshes get batches of their own. */
void add_to_batches(level *work, const xr_mesh *mesh, uint32_t sector, tree_model *model);
/* Joins equal vertices, and adds the backs of two-sided triangles. */
void finish_batch(level *work, batch *group);

/* collision.c */
const xr_node *make_collision(level *work);
/* Returns the sector of the collision below the point, or else above it, or else 0. */
uint32_t sector_at(const level *work, xr_vec3 point);

/* portals.c. add_portals returns the numbers of the portals of each sector. */
xr_buckets add_portals(level *work);
/* `roots` has the top visual of each sector. */
void add_sectors(level *work, const uint32_t *roots, xr_buckets portals);
/* Returns NULL if there are none. */
const xr_node *make_occluders(level *work);

/* lights.c. add_lights returns the way that the sun's light travels. */
xr_vec3 add_lights(level *work);
void add_glows(level *work);

/* bake.c */
xr_extent box_of_tree(const tree_model *model);
void bake_light(level *work, xr_vec3 sun_direction);

/* geometry.c */
typedef struct geometry geometry;
geometry *start_geometry(xr_arena *arena);
/* Packs the triangles of each of the batch's pieces, and sets the piece's two ranges. The count of
 * the index range must be set already. */
void pack_batch(geometry *geom, batch *group);
/* Returns the records of level.geom. */
const xr_node *finish_geometry(geometry *geom);

/* visuals.c. Returns the top visual of each sector. */
const uint32_t *add_visuals(level *work, geometry *geom);

#endif
