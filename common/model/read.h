/* Reads the neutral model and motions from the records of a decoded file. The results are in the
 * arena and point into the records. */
#ifndef XR_MODEL_READ_H
#define XR_MODEL_READ_H

#include "formats/file.h"
#include "model/motion.h"

/* Reads the skeleton and the meshes, at full detail, of an .ogf, .object, .dm or .details file. */
bool xr_read_model(const xr_file *file, xr_model *model, xr_error *error);
/* Fails if an index in the file's meshes is out of range. xr_read_model checks this itself; check
 * it before any other function that reads meshes. */
bool xr_has_sound_geometry(const xr_file *file, xr_error *error);

/* Reads the branch `bones` of an .ogf or .object, which may be NULL. Read it before the meshes. */
void xr_read_skeleton(xr_model *model, xr_arena *arena, const xr_node *bones);
/* Reads the skeleton of an .object in the form that the engine needs: with a single root, which is
 * bone 0. Read the meshes afterwards, so that their weights use the final numbers of the bones.
 * The bones keep the file's order, unless its root is not first or `sorts` asks for the SDK's. */
void xr_read_game_skeleton(xr_model *model, xr_arena *arena, const xr_node *root, bool sorts,
                           xr_warnings *warnings);
/* Whether the bone was a second root in the file, and has been made a child of the first. The keys
 * of its motions are then still relative to the model. */
bool xr_was_extra_root(const xr_model *model, size_t bone);
/* The oldest .ogf models store no bind pose. For one of those, returns a sentence that tells the
 * user what xr_read_skeleton uses instead. Returns NULL for any other file. */
const char *xr_bind_pose_warning(const xr_node *root);

/* Most meshes in an .object store no normals, but a smoothing number for each face. Shadow of
 * Chernobyl's SDK takes that as a group: faces of one group are smooth together. Later SDKs take it
 * as edge flags, with a bit for each hard edge. Few files say which they have, but the numbers of
 * most show it. This returns `otherwise` if they do not. */
bool xr_has_edge_flags(xr_arena *arena, const xr_node *root, bool otherwise);
/* Returns three normals for each face of such a mesh: the stored ones if there are any. */
xr_vec3 *xr_corner_normals(xr_arena *arena, const xr_node *mesh, bool edge_flags);

/* Each of these adds the meshes of one format. */
bool xr_read_ogf_meshes(xr_model *model, xr_arena *arena, const xr_node *visual, xr_error *error);
void xr_read_object_meshes(xr_model *model, xr_arena *arena, const xr_node *root, bool edge_flags,
                           xr_warnings *warnings);
/* Returns the mesh of a .dm or of one grass model in a .details, or NULL if it has no faces. */
xr_mesh *xr_read_detail_model(xr_model *model, xr_arena *arena, const xr_node *records);

/* Reads one item of the branch `motions` of any file, whether it holds curves or compiled keys. */
bool xr_read_motion(xr_motion *motion, xr_arena *arena, const xr_node *records, xr_error *error);
/* Reads all the items of `motions`, which may be NULL. Returns NULL after an error. */
xr_motion *xr_read_motions(xr_arena *arena, const xr_node *motions, size_t *count, xr_error *error);
/* Reads one channel of a source motion, such as `pos_x`. A NULL channel gives no keys. */
void xr_read_curve(xr_curve *curve, xr_arena *arena, const xr_node *channel);

/* The rest reads compiled levels, the files that go with them, and the level editor's scenes. Each
 * function takes the root of a decoded file, and adds to a neutral model in world space. */

/* The limit on the vertices, and on the triangles, that a level's visuals take from its buffers. */
enum { XR_LARGEST_LEVEL = 1 << 25 };

/* Reads a `level`, which xr_has_sound_geometry has passed, with its level.geom; an old level is its
 * own. Each sector gets a mesh for each shader; trees, lights and glows become placements. Visuals
 * that belong to no sector are read too, and counted in `strays`. `with_light` adds the baked
 * light, unless the level is older than version 13. */
bool xr_read_level(xr_model *model, xr_arena *arena, const xr_node *level, const xr_node *geom,
                   bool with_light, size_t *strays, xr_error *error);
/* Returns the transform that the branch `tree` of a visual holds. */
xr_placement xr_place_of_tree(const xr_node *tree);
/* Adds a mesh for each portal of a `level` or of an editor scene. */
void xr_read_portals(xr_model *model, xr_arena *arena, const xr_node *root);

/* Adds a mesh for each material of a .cform, which xr_has_sound_geometry has passed. */
void xr_read_collision(xr_model *model, xr_arena *arena, const xr_node *root);
/* Adds a mesh for each material in each sector instead, and names it after the sector. */
void xr_read_collision_by_sector(xr_model *model, xr_arena *arena, const xr_node *root);
/* Adds the faces of a .hom or .som, which block sight or sound. */
void xr_read_occluders(xr_model *model, xr_arena *arena, const xr_node *root);
/* Adds the faces, edges and points that the level compiler marked as faulty in an .err. */
void xr_read_faulty_geometry(xr_model *model, xr_arena *arena, const xr_node *root);
/* Adds a square on top of each slot of a .details in which grass grows. */
void xr_read_grass_slots(xr_model *model, xr_arena *arena, const xr_node *root);

/* Adds a placement for each object of a .part, .group or .level. The caller loads their models. */
void xr_read_editor_scene(xr_model *model, xr_arena *arena, const xr_node *root);

#endif
