/* The top of the glTF writer. It adds the nodes to a document: the bones and their skin, the
 * objects, lights and cameras that a level or scene places, and the model's own meshes. Then it
 * joins the document's arrays into one JSON text, and wraps that and the binary data as a .glb. */
#include "exchange/gltf_write_document.h"

#include "model/maths_grouping.h"

enum { HEADER_SIZE = 12, CHUNK_HEADER_SIZE = 8 };
enum { MOST_POSES = 1 << 26, MOST_MOVING_BONES = 1024 };

/* The game's default field of view, and its near plane. */
#define CAMERA "\"perspective\",\"perspective\":{\"yfov\":1.178,\"znear\":0.2}}"

static void put_pose(xr_glb *glb, xr_pose pose)
{
    const xr_quat q = xr_unit_quat(xr_glb_rotation(glb, pose.rotation));
    const xr_vec3 v = xr_glb_vector(glb, pose.position);
    xr_put_json_floats(&glb->nodes.json, "translation", (const float[]){v.x, v.y, v.z}, 3);
    xr_put_json_floats(&glb->nodes.json, "rotation", (const float[]){q.x, q.y, q.z, q.w}, 4);
}

static void open_root(xr_glb *glb, const char *name)
{
    xr_put_json_count(&glb->roots, NULL, xr_glb_open_element(glb, &glb->nodes, name));
}

static void add_skin(xr_glb *glb, const xr_model *model)
{
    const size_t start = glb->binary.size;
    for (size_t i = 0; i < model->bone_count; i++) {
        const xr_pose back = xr_invert(model->bones[i].world);
        const xr_pose turned = {xr_glb_vector(glb, back.position),
                                xr_unit_quat(xr_glb_rotation(glb, back.rotation))};
        const xr_placement matrix = xr_placement_of(turned, XR_UNSCALED);
        for (size_t column = 0; column < 4; column++) {
            const xr_vec3 v = column < 3 ? matrix.axes[column] : matrix.origin;
            xr_put(&glb->binary, (const float[]){v.x, v.y, v.z, column < 3 ? 0 : 1}, 16);
        }
    }
    const size_t view = xr_glb_add_view(glb, start, 0, XR_GL_NO_TARGET);
    xr_buffer *const json = &glb->skins.json;
    xr_glb_open_element(glb, &glb->skins, "skeleton");
    xr_put_json_count(json, "inverseBindMatrices",
                      xr_glb_add_accessor(glb, (xr_glb_accessor){view, 0, XR_GL_FLOAT,
                                                                 model->bone_count, 16, 0, 0}));
    xr_put_json(json, "joints", "[");
    for (size_t i = 0; i < model->bone_count; i++)
        xr_put_json_count(json, NULL, i);
    xr_puts(json, "]}");
}

/* Bucket 0 of `children` holds the root bones, and bucket n + 1 the children of bone n. */
static void put_children(xr_buffer *json, xr_buckets children, size_t bucket)
{
    if (children.starts[bucket] == children.starts[bucket + 1])
        return;
    xr_put_json(json, "children", "[");
    for (size_t at = children.starts[bucket]; at < children.starts[bucket + 1]; at++)
        xr_put_json_count(json, NULL, children.items[at]);
    xr_put_byte(json, ']');
}

static void add_skeleton(xr_glb *glb, const xr_model *model)
{
    xr_buffer *const json = &glb->nodes.json;
    const size_t count = model->bone_count;
    uint32_t *const buckets = XR_NEW(glb->arena, uint32_t, count);
    for (size_t i = 0; i < count; i++)
        buckets[i] = (uint32_t)(model->bones[i].parent + 1);
    const xr_buckets children = xr_sort_by_key(glb->arena, buckets, count + 1, NULL, count);
    /* A 3D program reorders the joints, so any order but the SDK's must be recorded. */
    const uint32_t *const numbers = xr_sdk_numbers(glb->arena, model);
    bool needs_ids = false;
    for (size_t i = 0; i < count; i++)
        needs_ids |= numbers[i] != i;
    for (size_t i = 0; i < count; i++) {
        xr_glb_open_element(glb, &glb->nodes, model->bones[i].name);
        put_pose(glb, model->bones[i].local);
        put_children(json, children, i + 1);
        xr_glb_collect_records(glb, model->bones[i].records, false);
        xr_glb_open_extras(glb, json);
        if (needs_ids)
            xr_put_json_count(json, "xr_bone_id", i);
        xr_puts(json, "}}");
    }
    if (children.starts[1] > 1) { /* the joints of a skin need a common root */
        open_root(glb, "skeleton");
        put_children(json, children, 0);
        xr_put_byte(json, '}');
    } else {
        xr_put_json_count(&glb->roots, NULL, children.items[0]);
    }
    add_skin(glb, model);
}

static void add_loose_node(xr_glb *glb, const char *name, const xr_vec3 *points, size_t count,
                           bool as_edges)
{
    if (count == 0)
        return;
    open_root(glb, name);
    xr_put_json_count(&glb->nodes.json, "mesh",
                      xr_glb_add_loose_mesh(glb, name, points, count, as_edges));
    xr_put_byte(&glb->nodes.json, '}');
}

/* Adds a node for each run of meshes that share a name. */
static void add_own_meshes(xr_glb *glb, const xr_model *model)
{
    const bool skinned = model->bone_count > 0;
    for (const xr_mesh *first = model->meshes, *end = first; first; first = end) {
        while (end && strcmp(end->name, first->name) == 0)
            end = end->next;
        const char *const name = first->name[0] ? first->name : glb->source->name;
        open_root(glb, name);
        xr_put_json_count(&glb->nodes.json, "mesh",
                          xr_glb_add_mesh(glb, name, first, end, skinned));
        xr_puts(&glb->nodes.json, skinned ? ",\"skin\":0}" : "}");
    }
    add_loose_node(glb, "points", model->points, model->point_count, false);
    add_loose_node(glb, "edges", model->edges, 2 * model->edge_count, true);
}

/* The rotation that takes x, y and z to these unit vectors. */
static xr_quat rotation_to(xr_vec3 x, xr_vec3 y, xr_vec3 z)
{
    /* Each row is the quaternion times one of its components; the largest is most precise. */
    const xr_quat rows[] = {{1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y},
                            {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                            {z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                            {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}};
    const float sizes[] = {rows[0].x, rows[1].y, rows[2].z, rows[3].w};
    size_t best = 3;
    for (size_t i = 0; i < 3; i++)
        best = sizes[i] > sizes[best] ? i : best;
    return xr_unit_quat(rows[best]);
}

/* glTF allows no shear, so a placement is written as translation, rotation and scale.
 * xr_split_placement finds nearly the same, but rounds otherwise and would change the output. */
static void put_transform(xr_glb *glb, const xr_placement *placement)
{
    const xr_vec3 *const axes = placement->axes;
    const xr_vec3 z = xr_unit(axes[2], xr_unit(xr_cross(axes[0], axes[1]), (xr_vec3){0, 0, 1}));
    const xr_vec3 any = xr_cross(fabsf(z.y) < 0.9F ? (xr_vec3){0, 1, 0} : (xr_vec3){1, 0, 0}, z);
    const xr_vec3 x = xr_unit(xr_cross(axes[1], z), xr_unit(axes[0], xr_unit(any, any)));
    const xr_vec3 y = xr_cross(z, x);
    put_pose(glb, (xr_pose){placement->origin, rotation_to(x, y, z)});
    const float scale[] = {xr_glb_number(glb, xr_dot(axes[0], x)),
                           xr_glb_number(glb, xr_dot(axes[1], y)),
                           xr_glb_number(glb, xr_dot(axes[2], z))};
    if (fabsf(scale[0] - 1) + fabsf(scale[1] - 1) + fabsf(scale[2] - 1) > 2e-6F)
        xr_put_json_floats(&glb->nodes.json, "scale", scale, 3);
    const float skew =
        fabsf(xr_dot(axes[0], y)) + fabsf(xr_dot(axes[0], z)) + fabsf(xr_dot(axes[1], z));
    xr_add_warning(glb->warnings, skew > 1e-3F * (fabsf(scale[0]) + fabsf(scale[1])),
                   "objects are sheared, which glTF cannot hold");
}

static size_t add_light(xr_glb *glb, const xr_light *light)
{
    static const char *const types[] = {"", "point", "spot", "directional"};
    xr_buffer *const json = &glb->lights.json;
    const size_t number = xr_glb_open_element(glb, &glb->lights, NULL);
    float colour[] = {light->colour.x, light->colour.y, light->colour.z}, brightest = 0;
    for (size_t i = 0; i < 3; i++) {
        colour[i] = fmaxf(xr_glb_number(glb, colour[i]), 0);
        brightest = fmaxf(brightest, colour[i]);
    }
    for (size_t i = 0; i < 3 && brightest > 0; i++)
        colour[i] /= brightest;
    xr_put_json_string(json, "type", xr_text_of(types[light->type]));
    xr_put_json_floats(json, "color", colour, 3);
    const float range = light->type == XR_DIRECTIONAL_LIGHT ? 0 : xr_glb_number(glb, light->range);
    if (range > 0) {
        xr_put_json_float(json, "range", range);
        brightest *= range * range / 4; /* so that it is that bright halfway out */
    }
    xr_put_json_float(json, "intensity", xr_glb_number(glb, brightest));
    if (light->type == XR_SPOT_LIGHT) {
        xr_put_json(json, "spot", "{");
        xr_put_json_float(json, "outerConeAngle", fminf(fmaxf(light->cone / 2, 0.001F), 1.57F));
        xr_put_byte(json, '}');
    }
    xr_put_byte(json, '}');
    return number;
}

/* All placements of one model share one glTF mesh. */
static size_t shared_mesh(xr_glb *glb, const xr_placement *placement)
{
    const char *const key = xr_sprintf(glb->arena, "%p", (const void *)placement->model);
    xr_named *const known = xr_names_add(&glb->known_models, key);
    const char *const reference = xr_get_string(placement->records, "reference");
    const xr_mesh *const first = placement->model->meshes;
    const char *const name = reference[0] ? reference : first->name;
    if (!known->value)
        known->value = (uint32_t)xr_glb_add_mesh(glb, name, first, NULL, false) + 1;
    return known->value - 1;
}

/* Writes nothing for an empty array, which glTF forbids. Frees `elements`. */
static void put_array(xr_buffer *json, const char *key, xr_buffer *elements)
{
    if (elements->size > 0) {
        xr_put_json(json, key, "[");
        xr_put(json, elements->data, elements->size);
        xr_put_byte(json, ']');
    }
    xr_buffer_free(elements);
}

/* Returns the number of its node. */
static size_t add_placement(xr_glb *glb, const xr_placement *placement)
{
    xr_buffer *const json = &glb->nodes.json;
    xr_buffer children = {0};
    for (const xr_placement *member = placement->members; member; member = member->next)
        xr_put_json_count(&children, NULL, add_placement(glb, member));
    const size_t number = xr_glb_open_element(glb, &glb->nodes, placement->name);
    put_array(json, "children", &children);
    put_transform(glb, placement);
    if (placement->model && placement->model->meshes)
        xr_put_json_count(json, "mesh", shared_mesh(glb, placement));
    if (placement->is_camera) {
        xr_put_json_count(json, "camera", xr_glb_open_element(glb, &glb->cameras, placement->name));
        xr_put_json(&glb->cameras.json, "type", CAMERA);
    }
    if (placement->light) {
        xr_put_json(json, "extensions", "{\"KHR_lights_punctual\":{");
        xr_put_json_count(json, "light", add_light(glb, placement->light));
        xr_puts(json, "}}");
    }
    xr_glb_collect_records(glb, placement->records, true);
    xr_glb_close_with_extras(glb, json);
    return number;
}

static void put_document(xr_glb *glb, xr_buffer *json)
{
    xr_puts(json,
            "{\"asset\":{\"version\":\"2.0\",\"generator\":\"xr\"},\"scene\":0,\"scenes\":[{");
    xr_put_json_string(json, "name", xr_text_of(xr_to_utf8(glb->arena, glb->source->name)));
    put_array(json, "nodes", &glb->roots);
    xr_glb_collect_file_records(glb);
    xr_glb_close_with_extras(glb, json);
    xr_put_byte(json, ']');
    if (glb->lights.count > 0) {
        xr_put_json(json, "extensionsUsed", "[\"KHR_lights_punctual\"]");
        xr_put_json(json, "extensions", "{\"KHR_lights_punctual\":{");
        put_array(json, "lights", &glb->lights.json);
        xr_puts(json, "}}");
    }
    put_array(json, "nodes", &glb->nodes.json);
    put_array(json, "cameras", &glb->cameras.json);
    put_array(json, "skins", &glb->skins.json);
    put_array(json, "meshes", &glb->meshes.json);
    put_array(json, "materials", &glb->materials.json);
    put_array(json, "textures", &glb->textures.json);
    put_array(json, "images", &glb->images.json);
    put_array(json, "animations", &glb->animations.json);
    put_array(json, "accessors", &glb->accessors.json);
    put_array(json, "bufferViews", &glb->views.json);
    if (glb->binary.size > 0)
        xr_putf(json, ",\"buffers\":[{\"byteLength\":%zu}]", glb->binary.size);
    xr_put_byte(json, '}');
    xr_put(json, "   ", -json->size % 4);
}

static void put_chunk(xr_buffer *out, const char *type, const xr_buffer *data)
{
    xr_put_u32(out, (uint32_t)data->size);
    xr_put(out, type, 4);
    xr_put(out, data->data, data->size);
}

static bool check_motion_limits(const xr_glb_source *source, xr_error *error)
{
    uint64_t poses = 0;
    for (size_t i = 0; i < source->motions.count; i++)
        poses +=
            (uint64_t)source->motions.items[i].frame_count * source->motions.items[i].track_count;
    if (poses > MOST_POSES)
        return xr_fail(error,
                       "its motions are past the limit of %d poses in all; choose some with -m",
                       MOST_POSES);
    return source->motions.count == 0 || source->model->bone_count <= MOST_MOVING_BONES ||
           xr_fail(error, "a model with motions may have at most %d bones; use --no-motions",
                   MOST_MOVING_BONES);
}

bool xr_write_glb(xr_buffer *out, xr_arena *arena, const xr_glb_source *source,
                  xr_warnings *warnings, xr_error *error)
{
    xr_glb glb = {.source = source,
                  .arena = arena,
                  .warnings = warnings,
                  .known_materials.arena = arena,
                  .known_textures.arena = arena,
                  .known_models.arena = arena};
    if (!check_motion_limits(source, error))
        return false;
    if (source->model->bone_count > 0) /* first, so that a bone's number is also that of its node */
        add_skeleton(&glb, source->model);
    for (const xr_placement *at = source->model->placements; at; at = at->next)
        xr_put_json_count(&glb.roots, NULL, add_placement(&glb, at));
    add_own_meshes(&glb, source->model);
    for (size_t i = 0; i < source->motions.count; i++)
        xr_glb_add_motion(&glb, &source->motions.items[i]);
    xr_buffer json = {0};
    put_document(&glb, &json);
    const uint64_t size = (uint64_t)HEADER_SIZE + CHUNK_HEADER_SIZE + json.size +
                          (glb.binary.size ? CHUNK_HEADER_SIZE + glb.binary.size : 0);
    if (size <= UINT32_MAX) {
        xr_puts(out, "glTF");
        xr_put_u32(out, 2);
        xr_put_u32(out, (uint32_t)size);
        put_chunk(out, "JSON", &json);
        if (glb.binary.size > 0)
            put_chunk(out, "BIN", &glb.binary);
    }
    xr_buffer_free(&json);
    xr_buffer_free(&glb.binary);
    xr_buffer_free(&glb.head);
    xr_buffer_free(&glb.lines);
    return size <= UINT32_MAX ||
           xr_fail(error, "the result is past the 4 GB that a GLB can hold; try --no-textures");
}
