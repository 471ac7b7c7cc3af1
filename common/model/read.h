/* Reads the neutral model and motions from the records of a decoded file. The results are in the
 * arena and point into the records. Levels and scenes are read by read_level.h. */
#ifndef XR_MODEL_READ_H
#define XR_MODEL_READ_H

#include "formats/file.h"
#include "model/model.h"
#include "model/motion.h"

/* Reads the skeleton and the meshes, at full detail, of an .ogf, .object, .dm or .details file. */
bool xr_read_model(const xr_file *file, xr_model *model, xr_error *error);
/* Fails if an index in the file's meshes is out of range. xr_read_model checks this itself; check
 * it before any other function that reads meshes. */
bool xr_has_sound_geometry(const xr_file *file, xr_error *error);

/* Reads the branch `bones` of an .ogf or .object, which may be NULL. Read it before the meshes. */
void xr_read_skeleton(xr_model *model, xr_arena *arena, const xr_node *bones);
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

#endif
