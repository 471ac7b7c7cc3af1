/* Writes small models as glTF and OBJ, and compares all numbers with ones worked out by hand. */
#include "exchange/gltf_write.h"
#include "exchange/json.h"
#include "exchange/obj_write.h"
#include "unit.h"

#include <stdlib.h>

static xr_arena arena;
static xr_warnings warnings;
static const xr_json *document;
static const uint8_t *binary;

static bool write_source(xr_glb_source source)
{
    xr_buffer out = {0};
    source.name = "scene";
    warnings = (xr_warnings){0};
    if (!xr_write_glb(&out, &arena, &source, &warnings, &(xr_error){0}))
        return false;
    const size_t size = out.size;
    const uint8_t *const file = (const uint8_t *)xr_keep_string(&arena, &out);
    const size_t length = xr_u32(file + 12);
    ck_assert(xr_u32(file + 4) == 2 && xr_u32(file + 8) == size && length % 4 == 0 &&
              size % 4 == 0);
    document = xr_parse_json(&arena, (xr_text){(const char *)file + 20, length}, 0, &(xr_error){0});
    binary = file + xr_min(28 + length, size);
    return document;
}

static void write_model(const xr_model *model)
{
    ck_assert(write_source((xr_glb_source){.model = model}));
}

static const xr_json *find(const char *path)
{
    const xr_json *value = document;
    for (xr_text rest = xr_text_of(path); rest.data;) {
        const xr_text step = xr_next_piece(&rest, '/');
        const char *const key = xr_copy(&arena, step.data, step.size);
        value = xr_json_size(value) ? xr_json_at(value, strtoul(key, NULL, 10))
                                    : xr_json_get(value, key);
    }
    return value;
}

/* Returns 0 for a member that is absent. */
static size_t count_in(const xr_json *object, const char *key)
{
    const xr_json *const value = xr_json_get(object, key);
    return value ? (size_t)value->number : 0;
}

static void check_next(const char *path, const char **wanted, double value)
{
    char *end = NULL;
    const double number = strtod(*wanted, &end);
    ck_assert_msg(end != *wanted && fabs(number - value) < 2e-5, "%s: %g at `%s`", path, value,
                  *wanted);
    *wanted = end;
}

/* Checks a number or an array. `wanted` is empty if there must be neither. */
static void check(const char *path, const char *wanted)
{
    const xr_json *const value = find(path);
    if (value && value->kind == XR_JSON_NUMBER)
        check_next(path, &wanted, value->number);
    for (size_t i = 0; i < xr_json_size(value); i++)
        check_next(path, &wanted, value->items[i].number);
    ck_assert_msg(!wanted[0], "%s lacks %s", path, wanted);
}

static void check_text(const char *path, const char *wanted)
{
    const xr_json *const value = find(path);
    ck_assert_str_eq(value ? value->text : "", wanted);
}

/* Checks the numbers of the accessor that `path` names, and the target of its buffer view. */
static void check_data(const char *path, size_t target, const char *wanted)
{
    const xr_json *const accessor = xr_json_at(find("accessors"), (size_t)find(path)->number);
    const xr_json *const view = xr_json_at(find("bufferViews"), count_in(accessor, "bufferView"));
    const char *const type = xr_json_text(accessor, "type");
    const size_t width = type[0] == 'S' ? 1 : type[0] == 'M' ? 16 : (size_t)(type[3] - '0');
    const size_t component = count_in(accessor, "componentType"), size = component == 5123 ? 2 : 4;
    const size_t stride = xr_max(count_in(view, "byteStride"), width * size);
    size_t at = 0;
    for (size_t i = 0; i < count_in(accessor, "count") * width; i++) {
        at = count_in(accessor, "byteOffset") + i / width * stride + i % width * size;
        const uint8_t *const number = binary + count_in(view, "byteOffset") + at;
        check_next(path, &wanted,
                   component == 5126 ? (double)xr_f32(number)
                   : size == 2       ? xr_u16(number)
                                     : xr_u32(number));
    }
    ck_assert_msg(!wanted[0], "%s lacks %s", path, wanted);
    ck_assert_uint_le(at + size, count_in(view, "byteLength"));
    ck_assert_uint_eq(count_in(view, "byteOffset") % 4, 0);
    ck_assert_uint_eq(count_in(view, "target"), target);
}

static size_t warned(const char *word)
{
    for (size_t i = 0; i < warnings.count; i++)
        if (strstr(warnings.kinds[i].what, word))
            return warnings.kinds[i].count;
    return 0;
}

static float random_part(uint64_t *state)
{
    return (float)(next_random(state) % 2001) / 1000 - 1;
}

static void write_placement(xr_placement placement)
{
    placement.name = "";
    write_model(&(xr_model){.placements = &placement});
}

/* `q` is in X-Ray's axes. The file may have either of the two quaternions of that rotation. */
static void check_rotation(xr_quat q)
{
    const xr_json *const got = find("nodes/0/rotation")->items;
    const double x = (double)-q.x, y = (double)-q.y, z = (double)q.z, w = (double)q.w;
    const double sign =
        copysign(1, x * got[0].number + y * got[1].number + z * got[2].number + w * got[3].number);
    check("nodes/0/rotation",
          xr_sprintf(&arena, "%f %f %f %f", sign * x, sign * y, sign * z, sign * w));
}

START_TEST(a_placement_splits_into_rotation_and_scale)
{
    static const xr_vec3 scales[] = {{2, 3, 0.5F}, {-2, 3, 4}, {0, 2, 3}, {2, 0, 3}, {2, 3, 0}};
    static const xr_quat exact[] = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}};
    uint64_t state = 1;
    for (size_t i = 0; i < 100; i++) {
        xr_quat q = {0};
        q.x = random_part(&state);
        q.y = random_part(&state);
        q.z = random_part(&state);
        q.w = i % 7 ? random_part(&state) : 0;
        q = i < XR_COUNT(exact) ? exact[i] : xr_unit_quat(q);
        const xr_vec3 scale = scales[i % XR_COUNT(scales)];
        write_placement(xr_placement_of((xr_pose){{1, -2, 3}, q}, scale));
        check("nodes/0/translation", "1 -2 -3");
        check_rotation(q);
        check("nodes/0/scale",
              xr_sprintf(&arena, "%f %f %f", (double)scale.x, (double)scale.y, (double)scale.z));
        ck_assert_uint_eq(warnings.count, 0);
    }
}
END_TEST

START_TEST(a_placement_that_is_a_line_or_a_point_still_has_a_rotation)
{
    write_placement((xr_placement){0});
    check_rotation((xr_quat){0, 0, 0, 1});
    /* y stays up, and the turn about it has a sine of 0.6. */
    write_placement((xr_placement){.axes[2] = {3, 0, 4}});
    check_rotation((xr_quat){0, 0.316228F, 0, 0.948683F});
    check("nodes/0/scale", "0 0 5");
    /* x goes to z, y to x and z to y. */
    write_placement((xr_placement){.axes[2] = {0, 2, 0}});
    check_rotation((xr_quat){-0.5F, -0.5F, -0.5F, 0.5F});
}
END_TEST

START_TEST(scale_and_shear_count_on_each_axis)
{
    write_placement(XR_UNMOVED);
    check("nodes/0/scale", "");
    static const char *const scales[] = {"1.0001 1 1", "1 1.0001 1", "1 1 1.0001"};
    for (size_t i = 0; i < 3; i++) {
        xr_placement place = XR_UNMOVED;
        place.axes[i] = xr_scale(place.axes[i], 1.0001F);
        write_placement(place);
        check("nodes/0/scale", scales[i]);
        /* A shear counts from a thousandth of the x and y scales together, here 0.005. */
        for (size_t is_over = 0; is_over < 2; is_over++) {
            float shear[3] = {0};
            shear[i] = is_over ? 0.0055F : -0.0045F;
            write_placement(
                (xr_placement){.axes = {{2, shear[0], shear[1]}, {0, 3, shear[2]}, {0, 0, 7}}});
            ck_assert_uint_eq(warned("sheared"), is_over);
        }
    }
}
END_TEST

#define LIGHT "extensions/KHR_lights_punctual/lights/0/"

/* The intensity is the brightest part of the colour times the square of half the range. */
START_TEST(lights_have_a_colour_up_to_1_and_an_intensity)
{
    static const struct {
        xr_light light;
        const char *type, *colour, *range, *intensity, *cone;
    } cases[] = {{{XR_POINT_LIGHT, {1, 0.5F, 4}, 6, 1}, "point", "0.25 0.125 1", "6", "36", ""},
                 {{XR_SPOT_LIGHT, {0.5F, -1, 0.25F}, 0.5F, 1.2F},
                  "spot",
                  "1 0 0.5",
                  "0.5",
                  "0.03125",
                  "0.6"},
                 {{XR_SPOT_LIGHT, {0, 0, 0}, 0, 4}, "spot", "0 0 0", "", "0", "1.57"},
                 {{XR_SPOT_LIGHT, {1, 2, 1}, -1, 0}, "spot", "0.5 1 0.5", "", "2", "0.001"},
                 {{XR_DIRECTIONAL_LIGHT, {3, 0, 0}, 6, 1}, "directional", "1 0 0", "", "3", ""}};
    for (size_t i = 0; i < XR_COUNT(cases); i++) {
        write_placement((xr_placement){.light = &cases[i].light});
        check("nodes/0/extensions/KHR_lights_punctual/light", "0");
        check_text("extensionsUsed/0", "KHR_lights_punctual");
        check_text(LIGHT "type", cases[i].type);
        check(LIGHT "color", cases[i].colour);
        check(LIGHT "range", cases[i].range);
        check(LIGHT "intensity", cases[i].intensity);
        check(LIGHT "spot/outerConeAngle", cases[i].cone);
        ck_assert(!find("buffers") && !find("meshes"));
    }
}
END_TEST

static xr_mesh *add_triangle(xr_model *model, const char *name, const char *texture)
{
    xr_mesh *const mesh = xr_add_mesh(model, &arena, 3, 1);
    mesh->name = name;
    mesh->texture = texture;
    mesh->shader = "";
    mesh->vertices[0] = (xr_vertex){{1, 2, 3}, {0.6F, 0, 0.8F}, 0.25F, 0.125F};
    mesh->vertices[1] = (xr_vertex){{4, -5, 6}, {0, 1, 0}, 2, 3};
    mesh->vertices[2] = (xr_vertex){{-7, 8, 9}, {0, 0, -1}, -1, 0.5F};
    memcpy(mesh->indices, (const uint32_t[]){1, 2, 0}, 3 * sizeof(uint32_t));
    return mesh;
}

/* Four meshes, with each choice of normals and UVs, and then two points and two edges. */
static xr_model mixed_model(void)
{
    static xr_vec3 loose[] = {{1, 2, 3}, {4, 5, 6}, {7, 8, 9}, {3, 2, 1}};
    xr_model model = {.points = loose + 2, .point_count = 2, .edges = loose, .edge_count = 2};
    add_triangle(&model, "a b#", "t")->lacks_uv = true;
    add_triangle(&model, "a b#", "-u v");
    add_triangle(&model, "", "")->has_normals = true;
    model.last_mesh->lacks_uv = true;
    add_triangle(&model, "c", "t")->has_normals = true;
    model.last_mesh->shader = "s";
    return model;
}

enum { VERTICES = 34962, INDICES = 34963 };

START_TEST(a_glb_holds_each_kind_of_mesh)
{
    const xr_model model = mixed_model();
    write_model(&model);
    check("scenes/0/nodes", "0 1 2 3 4");
    static const char *const names[] = {"a b#", "scene", "c", "points", "edges"};
    for (size_t i = 0; i < XR_COUNT(names); i++) {
        check_text(xr_sprintf(&arena, "nodes/%zu/name", i), names[i]);
        check(xr_sprintf(&arena, "nodes/%zu/mesh", i), xr_sprintf(&arena, "%zu", i));
    }
    static const char *const primitives[] = {"0/primitives/0", "0/primitives/1", "1/primitives/0",
                                             "2/primitives/0"};
    for (size_t i = 0; i < XR_COUNT(primitives); i++) {
        const char *const path = xr_sprintf(&arena, "meshes/%s", primitives[i]);
        const char *const normals = xr_sprintf(&arena, "%s/attributes/NORMAL", path);
        const char *const uvs = xr_sprintf(&arena, "%s/attributes/TEXCOORD_0", path);
        check_data(xr_sprintf(&arena, "%s/attributes/POSITION", path), VERTICES,
                   "1 2 -3  4 -5 -6  -7 8 -9");
        check_data(xr_sprintf(&arena, "%s/indices", path), INDICES, "1 0 2");
        check(xr_sprintf(&arena, "%s/material", path), xr_sprintf(&arena, "%zu", i));
        ck_assert(!find(normals) == (i < 2) && !find(uvs) == (i % 2 == 0));
        if (find(normals))
            check_data(normals, VERTICES, "0.6 0 -0.8  0 1 0  0 0 1");
        if (find(uvs))
            check_data(uvs, VERTICES, "0.25 0.125  2 3  -1 0.5");
    }
    check("accessors/0/min", "-7 -5 -9");
    check("accessors/0/max", "4 8 -3");
    check("bufferViews/1/byteStride", "");
    check("meshes/3/primitives/0/mode", "0");
    check_data("meshes/3/primitives/0/attributes/POSITION", VERTICES, "7 8 -9  3 2 -1");
    check("meshes/4/primitives/0/mode", "1");
    check_data("meshes/4/primitives/0/attributes/POSITION", VERTICES,
               "1 2 -3 4 5 -6 7 8 -9 3 2 -1");
    check("bufferViews/9/byteStride", "");
    check_text("materials/2/extras/xr", "material\ttexture\nmaterial\tshader");
    check_text("materials/3/extras/xr", "material\ttexture\tt\nmaterial\tshader\ts");
}
END_TEST

START_TEST(an_obj_counts_positions_uvs_and_normals_apart)
{
    xr_model model = mixed_model();
    model.meshes->next->vertices[1].u = NAN;
    xr_buffer out = {0};
    ck_assert_uint_eq(xr_write_obj(&out, &arena, &model, "x\\y #\x7f\x1f~"), 1);
#define POSITIONS "v 1 2 -3\nv 4 -5 -6\nv -7 8 -9\n"
#define NORMALS "vn 0.6 0 -0.8\nvn 0 1 0\nvn 0 0 1\n"
    ck_assert_str_eq(xr_keep_string(&arena, &out),
                     "mtllib x/y #__~\n"
                     "g a_b_\nusemtl t\n" POSITIONS "f 2 1 3\n"
                     "g a_b_\nusemtl -u_v\n" POSITIONS "vt 0.25 0.875\nvt 0 -2\nvt -1 0.5\n"
                     "f 5/2 4/1 6/3\n"
                     "g mesh_2\nusemtl untextured\n" POSITIONS NORMALS "f 8//2 7//1 9//3\n"
                     "g c\nusemtl t~2\n" POSITIONS "vt 0.25 0.875\nvt 2 -2\nvt -1 0.5\n" NORMALS
                     "f 11/5/5 10/4/4 12/6/6\n"
                     "g points\nv 7 8 -9\np 13\nv 3 2 -1\np 14\n"
                     "g edges\nv 1 2 -3\nv 4 5 -6\nl 15 16\nv 7 8 -9\nv 3 2 -1\nl 17 18\n");
    xr_write_mtl(&out, &arena, &model, NULL, NULL);
    ck_assert_str_eq(xr_keep_string(&arena, &out),
                     "newmtl t\n# shader \nKd 1 1 1\nmap_Kd t.dds\n\n"
                     "newmtl -u_v\n# shader \nKd 1 1 1\nmap_Kd ./-u v.dds\n\n"
                     "newmtl untextured\n# shader \nKd 1 1 1\n\n"
                     "newmtl t~2\n# shader s\nKd 1 1 1\nmap_Kd t.dds\n\n");
}
END_TEST

static const char *short_picture(void *context, const char *texture)
{
    (void)context;
    return texture[0] == 't' ? "p" : NULL;
}

START_TEST(only_a_picture_with_alpha_is_also_a_mask)
{
    xr_model model = {0};
    add_triangle(&model, "", "t");
    add_triangle(&model, "", "t")->shader = "models\\model_aref";
    xr_buffer out = {0};
    xr_write_mtl(&out, &arena, &model, short_picture, NULL);
    ck_assert_str_eq(xr_keep_string(&arena, &out),
                     "newmtl t\n# shader \nKd 1 1 1\nmap_Kd p\n\n"
                     "newmtl t~2\n# shader models/model_aref\nKd 1 1 1\nmap_Kd p\nmap_d p\n\n");
}
END_TEST

/* The second triangle lies in a plane with the normal 0 -0.6 0.8, and the third has no area. */
START_TEST(normals_get_a_length_of_1)
{
    xr_model model = {0};
    xr_mesh *const mesh = add_triangle(&model, "", "");
    mesh->has_normals = true;
    mesh->vertices = (xr_vertex[]){{.normal = {0, 3, 4}},   {.normal = {1.0001F, 0, 0}},
                                   {.position = {0, 0, 0}}, {.position = {2, 0, 0}},
                                   {.position = {1, 4, 3}}, {.position = {9, 9, 9}}};
    mesh->indices = (uint32_t[]){0, 1, 0, 2, 3, 4, 4, 4, 5};
    mesh->vertex_count = 6;
    mesh->triangle_count = 3;
    write_model(&model);
    check_data("meshes/0/primitives/0/attributes/NORMAL", VERTICES,
               "0 0.6 -0.8  1 0 0  0 -0.6 -0.8  0 -0.6 -0.8  0 -0.6 -0.8  0 1 0");
    ck_assert_uint_eq(warned("normals"), 4);
}
END_TEST

START_TEST(indices_are_short_up_to_65535_vertices)
{
    xr_model model = {0};
    xr_mesh *const mesh = add_triangle(&model, "", "");
    mesh->vertices = XR_NEW(&arena, xr_vertex, 65536);
    for (mesh->vertex_count = 65535; mesh->vertex_count <= 65536; mesh->vertex_count++) {
        write_model(&model);
        check_data("meshes/0/primitives/0/indices", INDICES, "1 0 2");
        check("bufferViews/1/byteLength", mesh->vertex_count == 65535 ? "6" : "12");
    }
}
END_TEST

static xr_model skeleton(size_t count)
{
    const xr_model model = {.bones = XR_NEW(&arena, xr_bone, count), .bone_count = count};
    for (size_t i = 0; i < count; i++)
        model.bones[i] = (xr_bone){xr_sprintf(&arena, "b%zu", i), i ? 0 : XR_NO_PARENT, XR_IDENTITY,
                                   XR_IDENTITY, NULL};
    return model;
}

START_TEST(weights_are_merged_and_add_up_to_1)
{
    xr_model model = skeleton(5);
    add_triangle(&model, "a", "")->links = (xr_links[]){{{4, 3, 2, 1}, {0.1F, 0.2F, 0.3F, 1.4F}},
                                                        {{1, 2, 3, 3}, {0, 1, 2, 1}},
                                                        {{3, 1, 2, 4}, {0, -1, NAN, 0}}};
    add_triangle(&model, "b", "");
    write_model(&model);
    check_data("meshes/0/primitives/0/attributes/JOINTS_0", VERTICES, "4 3 2 1  2 3 0 0  3 0 0 0");
    check_data("meshes/0/primitives/0/attributes/WEIGHTS_0", VERTICES,
               "0.05 0.1 0.15 0.7  0.25 0.75 0 0  1 0 0 0");
    check_data("meshes/1/primitives/0/attributes/WEIGHTS_0", VERTICES, "1 0 0 0  1 0 0 0  1 0 0 0");
    ck_assert_uint_eq(warned("NaN"), 1);
    check("skins/0/joints", "0 1 2 3 4");
    check("nodes/0/children", "1 2 3 4");
    check("nodes/1/extras/xr_bone_id", "");
    check("scenes/0/nodes", "0 5 6");
    model.bones[0].parent = model.bones[3].parent = 2;
    model.bones[2].parent = XR_NO_PARENT;
    write_model(&model);
    check("nodes/0/children", "1 4");
    check("nodes/2/children", "0 3");
    check("nodes/3/extras/xr_bone_id", "3");
    check("scenes/0/nodes", "2 5 6");
}
END_TEST

static xr_track track_of(const char *bone, xr_vec3 *positions, size_t position_count,
                         xr_quat *rotations, size_t rotation_count)
{
    return (xr_track){bone, .positions = positions, .rotations = rotations,
                      .position_count = position_count, .rotation_count = rotation_count};
}

static bool write_motion(const xr_model *model, size_t frames, xr_track *tracks, size_t count)
{
    xr_motion motion = {"m", .frame_count = frames, .fps = 8, .tracks = tracks,
                        .track_count = count};
    return write_source((xr_glb_source){.model = model, .motions = {&motion, 1}});
}

START_TEST(channels_have_one_key_two_or_all)
{
    const xr_model model = skeleton(4);
    xr_vec3 path[] = {{1, 2, 3}, {1, 2, 3}, {1, 2, 3}, {1, 2, 4}};
    xr_quat turns[] = {{0, 0.6F, 0, 0.8F}, {0.6F, 0, 0, 0.8F}};
    xr_track tracks[] = {track_of("b3", path + 2, 2, turns, 1),
                         track_of("b0", path + 3, 1, turns + 1, 1),
                         track_of("b1", path, 1, turns, 2), track_of("b2", path, 4, turns, 1)};
    ck_assert(write_motion(&model, 4, tracks, 4));
    static const char *const all = "0 0.125 0.25 0.375";
    const char *const wanted[][2] = {
        {"0 0.375", "1 2 -4  1 2 -4"},
        {"0", "-0.6 0 0 0.8"},
        {"0", "1 2 -3"},
        {all, "0 -0.6 0 0.8  -0.6 0 0 0.8  -0.6 0 0 0.8  -0.6 0 0 0.8"},
        {all, "1 2 -3  1 2 -3  1 2 -3  1 2 -4"},
        {"0", "0 -0.6 0 0.8"},
        {all, "1 2 -3  1 2 -4  1 2 -4  1 2 -4"},
        {"0", "0 -0.6 0 0.8"}};
    for (size_t i = 0; i < XR_COUNT(wanted); i++) {
        check_data(xr_sprintf(&arena, "animations/0/samplers/%zu/input", i), 0, wanted[i][0]);
        check_data(xr_sprintf(&arena, "animations/0/samplers/%zu/output", i), 0, wanted[i][1]);
        check(xr_sprintf(&arena, "animations/0/channels/%zu/target/node", i),
              xr_sprintf(&arena, "%zu", i / 2));
    }
    check("accessors/2/min", "0");
    check("accessors/2/max", "0.375");
    for (size_t frames = 0; frames < 3; frames++) {
        ck_assert(write_motion(&model, frames, tracks + 1, 1));
        check_data("animations/0/samplers/0/input", 0, frames < 2 ? "0" : "0 0.125");
    }
}
END_TEST

START_TEST(each_rotation_key_is_on_the_side_of_the_one_before)
{
    enum { FRAMES = 60 };
    const xr_model model = skeleton(1);
    xr_quat turns[FRAMES];
    xr_buffer wanted = {0};
    float before[4] = {0};
    uint64_t state = 2;
    for (size_t frame = 0; frame < FRAMES; frame++) {
        float q[4], square = 0, dot = 0;
        for (size_t i = 0; i < 4; i++) {
            q[i] = random_part(&state);
            square += q[i] * q[i];
            dot += q[i] * before[i];
        }
        for (size_t i = 0; i < 4; i++) {
            q[i] /= sqrtf(square);
            before[i] = dot < 0 ? -q[i] : q[i];
            xr_putf(&wanted, " %f", (double)before[i]);
        }
        turns[frame] = (xr_quat){-q[0], -q[1], q[2], q[3]};
    }
    xr_track track = track_of("b0", &(xr_vec3){0}, 1, turns, FRAMES);
    ck_assert(write_motion(&model, FRAMES, &track, 1));
    check_data("animations/0/samplers/1/output", 0, xr_keep_string(&arena, &wanted));
}
END_TEST

START_TEST(the_limits_on_motions_are_exact)
{
    xr_model model = skeleton(1025);
    xr_track track = track_of("b0", &(xr_vec3){0}, 1, &(xr_quat){0, 0, 0, 1}, 1);
    write_model(&model);
    ck_assert(!write_motion(&model, 1, &track, 1));
    model.bone_count = 1024;
    ck_assert(write_motion(&model, 67108864, &track, 1));
    ck_assert(!write_motion(&model, 67108865, &track, 1));
}
END_TEST

START_TEST(placements_share_meshes_and_cameras_are_numbered)
{
    xr_model scene = {0}, first = {0}, second = {0};
    add_triangle(&first, "one", "");
    add_triangle(&second, "two", "");
    xr_add_placement(&scene, &arena, "a")->model = &first;
    xr_add_placement(&scene, &arena, "b")->model = &second;
    xr_add_placement(&scene, &arena, "c")->model = &first;
    xr_add_placement(&scene, &arena, "d")->is_camera = true;
    write_model(&scene);
    check("nodes/0/mesh", "0");
    check("nodes/1/mesh", "1");
    check("nodes/2/mesh", "0");
    check_text("meshes/1/name", "two");
    check("nodes/3/camera", "0");
    ck_assert(!find("meshes/2") && !find("materials/1") && !find("extensions"));
}
END_TEST

START_TEST(extras_leave_out_how_the_file_was_stored)
{
    xr_tree tree;
    xr_node *const root = xr_start_tree(&tree, &arena);
    static const char *const keys[] = {"source", "damaged", "stored_size", "stored", "storedx"};
    for (size_t i = 0; i < XR_COUNT(keys); i++)
        xr_add_integer(&tree, root, keys[i], 1);
    xr_add_raw(&tree, root, "raw", (xr_bytes){(const uint8_t *)"A", 1});
    xr_node *const header = xr_add_branch(&tree, root, "header");
    xr_add_integer(&tree, header, "source", 2);
    xr_add_integer(&tree, xr_add_branch(&tree, header, "inner"), "a", 3);
    xr_add_integer(&tree, xr_add_branch(&tree, header, "objects"), "a", 4);
    xr_add_raw(&tree, header, "raw", (xr_bytes){(const uint8_t *)"A", 1});
    xr_add_table(&tree, header, "index", "i:u8", "\5", 1);
    xr_add_integer(&tree, xr_add_branch(&tree, xr_add_branch(&tree, root, "lod"), "inner"), "a", 6);
    xr_add_integer(&tree, xr_add_branch(&tree, root, "other"), "a", 7);
    ck_assert(write_source((xr_glb_source){.model = &(xr_model){0}, .records = root}));
    check_text(
        "scenes/0/extras/xr",
        ".\tstored\t1\n.\tstoredx\t1\nheader\tsource\t2\nheader/inner\ta\t3\nheader\traw\t41");
}
END_TEST

SUITE("export", a_placement_splits_into_rotation_and_scale,
      a_placement_that_is_a_line_or_a_point_still_has_a_rotation,
      scale_and_shear_count_on_each_axis, lights_have_a_colour_up_to_1_and_an_intensity,
      a_glb_holds_each_kind_of_mesh, an_obj_counts_positions_uvs_and_normals_apart,
      only_a_picture_with_alpha_is_also_a_mask, normals_get_a_length_of_1,
      indices_are_short_up_to_65535_vertices, weights_are_merged_and_add_up_to_1,
      channels_have_one_key_two_or_all, each_rotation_key_is_on_the_side_of_the_one_before,
      the_limits_on_motions_are_exact, placements_share_meshes_and_cameras_are_numbered,
      extras_leave_out_how_the_file_was_stored)
