/* Both sides of each limit of the model compilers, and each word of their lists of shaders. */
#include "geometry.h"
#include "model/compile.h"
#include "model/read.h"
#include "model/write.h"

static xr_arena arena;
static xr_tree tree;

START_TEST(warnings_add_up_and_the_32nd_kind_takes_the_rest)
{
    xr_warnings warnings = {0};
    xr_add_warning(&warnings, 0, "nothing");
    for (size_t i = 0; i < 80; i++)
        xr_add_warning(&warnings, 1 + i / 40, xr_sprintf(&arena, "<%zu>", i % 40));
    HOLDS(warnings.count == 32 && warned(&warnings, "further") == 27);
    for (size_t i = 0; i < 31; i++)
        HOLDS(warned(&warnings, xr_sprintf(&arena, "<%zu>", i)) == 3);
}
END_TEST

START_TEST(shaders_tell_their_transparency)
{
    static const char *const names[][12] = {
        [XR_OPAQUE] = {"models\\model", "details", "effects", "furniture"},
        [XR_ALPHA_TESTED] = {"m\\aref_trans", "flora\\leaf_wave", "details\\blend", "m_fur",
                             "hair"},
        [XR_BLENDED] = {"transparent", "m\\blend", "effects\\glow", "glass", "window",
                        "lightplanes", "water", "pautina", "xdistortion", "anomaly", "lenses",
                        "collimsight"}};
    for (size_t kind = 0; kind < 3; kind++)
        for (size_t i = 0; i < 12 && names[kind][i]; i++)
            HOLDS(xr_transparency_of(&(xr_mesh){.shader = names[kind][i]}) == kind);
}
END_TEST

START_TEST(names_and_numbers_fit_up_to_the_limit)
{
    xr_error error = {0};
    HOLDS(xr_check_motion_count(16382, &error) && !xr_check_motion_count(16383, &error));
    HOLDS(xr_check_name_length(&arena, "bone", "abcd", 5, &error));
    HOLDS(!xr_check_name_length(&arena, "bone", "abcde", 5, &error));
    HOLDS(strcmp(xr_lower_case(&arena, "@AMZ[az"), "@amz[az") == 0);
    for (size_t i = 0; i < 16; i++) {
        float values[8] = {0};
        values[i / 2] = (i / 6 == 1 ? -2.0F : 100000.0F) * (i % 2 ? 1.001F : 1);
        xr_vertex vertices[2] = {0};
        memcpy(&vertices[1], values, sizeof values);
        xr_warnings warnings = {0};
        const xr_mesh mesh = {
            .texture = ",a", .shader = "", .vertices = vertices, .vertex_count = 2};
        HOLDS(xr_check_mesh(&arena, &mesh, &warnings, &error));
        HOLDS(warnings.count == i % 2 && warned(&warnings, "absurd") == i % 2);
    }
}
END_TEST

START_TEST(intervals_may_touch_but_not_run_backwards)
{
    static const float cases[][7] = {{-1, 2, -1, 3, 3, 3, 3},       {1, 2, 0, 3, 4, 5, 1},
                                     {1, 2, 3, 4, 6, 5, 2},         {1, 9, 3, 4, 2, 9, 2},
                                     {-INFINITY, 2, 3, 4, 5, 6, 0}, {1, 2, 3, NAN, 5, 6, 1}};
    for (size_t i = 0; i < XR_COUNT(cases); i++) {
        xr_node *const root = xr_start_tree(&tree, &arena);
        const xr_node *const rows = xr_add_table(&tree, root, "interval", XR_VEC2, cases[i], 3);
        NEAR(xr_first_unordered_interval(rows), cases[i][6], 0);
    }
}
END_TEST

/* A skeleton of three bones, whose SDK order is root, a, b, and a motion of 30 frames a second. */
typedef struct {
    xr_bone bones[3];
    xr_track tracks[3];
    xr_vec3 places[3][2];
    xr_motion motion;
    xr_node *records;
    xr_warnings warnings;
    xr_error error;
} scene;

static scene *new_scene(void)
{
    static const char *const names[] = {"root", "b", "a"};
    scene *const all = XR_NEW(&arena, scene, 1);
    xr_node *const root = xr_start_tree(&tree, &arena);
    xr_node *const child = xr_add_branch(&tree, root, "child");
    xr_add_string(&tree, child, "parent", XR_STRING, "root");
    for (size_t i = 0; i < 3; i++) {
        all->bones[i] = (xr_bone){names[i], i ? 0 : XR_NO_PARENT, XR_IDENTITY, XR_IDENTITY, child};
        all->tracks[i] = (xr_track){names[i], .positions = all->places[i], .position_count = 2};
    }
    all->records = xr_add_branch(&tree, root, "m");
    all->motion = (xr_motion){"m", all->records, 0, 2, 30, all->tracks, 3};
    return all;
}

/* Returns the compiled motion, or NULL if it is refused. */
static const xr_node *compile(scene *all)
{
    const xr_model model = {.bones = all->bones, .bone_count = 3};
    const xr_motion_target target = {&model, .game = xr_game_named("cop")};
    xr_start_tree(&tree, &arena);
    return xr_compile_motions(&tree, &all->motion, 1, &target, &all->warnings, &all->error)
               ? xr_branch(tree.root, "motions/m")
               : NULL;
}

START_TEST(rates_are_from_0_to_100_and_have_defaults)
{
    static const char *const keys[] = {"speed", "power", "accrue", "falloff"};
    const float values[] = {0, 100, -0.01F, 100.01F, INFINITY};
    for (size_t i = 0; i < 20; i++) {
        scene *const all = new_scene();
        xr_add_floats(&tree, all->records, keys[i % 4], &values[i / 4], 1);
        const xr_node *const item = compile(all);
        for (size_t key = 0; key < 4; key++)
            NEAR(xr_get_float(item, keys[key]),
                 key == i % 4 && i < 16 ? values[i / 4]
                 : key < 2              ? 1
                                        : 2,
                 0);
        HOLDS(all->warnings.count == (i >= 8));
        HOLDS(warned(&all->warnings, i < 16 ? "outside" : "NaN") == (i >= 8));
    }
}
END_TEST

START_TEST(only_10_or_13_intervals_have_their_last_one_repeated)
{
    float times[28];
    for (int32_t i = 0; i < 28; i++)
        times[i] = (float)i;
    for (size_t count = 9; count <= 14; count++) {
        scene *const all = new_scene();
        xr_add_string(&tree, all->records, "mark", XR_STRING, "L");
        xr_add_table(&tree, all->records, "interval", XR_VEC2, times, count);
        const xr_node *const item = compile(all), *const extra = xr_record(item, "interval")->next;
        const bool is_misread = count == 10 || count == 13;
        HOLDS(strcmp(xr_get_string(item, "mark"), "L") == 0);
        HOLDS(all->warnings.count == is_misread &&
              warned(&all->warnings, "10 or 13") == is_misread);
        HOLDS(xr_count_records(item, "interval") == 1U + is_misread);
        HOLDS(!is_misread ||
              (extra->count == 1 && xr_cell_float(extra, 0, 0) == times[2 * count - 2]));
    }
}
END_TEST

START_TEST(a_motion_names_a_partition_or_a_bone_that_exists)
{
    static const int64_t cases[][4] = {/* fx, given, written, warnings */
                                       {0, 0, 0, 0}, {0, 1, 65535, 1}, {0, 65535, 65535, 0},
                                       {1, 2, 2, 0}, {1, 3, 65535, 1}, {1, 65537, 1, 0}};
    for (size_t i = 0; i < XR_COUNT(cases); i++) {
        scene *const all = new_scene();
        xr_add_integer(&tree, all->records, "flags", cases[i][0]);
        xr_add_integer(&tree, all->records, "bone_or_part", cases[i][1]);
        HOLDS(xr_get_integer(compile(all), "bone_or_part") == cases[i][2]);
        NEAR(warned(&all->warnings, cases[i][0] ? "missing bone" : "missing part"), cases[i][3], 0);
    }
}
END_TEST

START_TEST(far_and_lost_poses_and_roots_left_behind_are_counted)
{
    static const struct {
        size_t bone;
        xr_vec3 last;
        const char *warning;
        size_t count;
    } cases[] = {{1, {0, 1000, 0}, "km", 0},
                 {1, {0, 1001, 0}, "than 1 km", 1},
                 {1, {0, 8e37F, 0}, "km", 1},
                 {1, {0, 8e37F, 0}, "NaN", 0},
                 {1, {0, 9e37F, 0}, "NaN", 1},
                 {2, {0.006F, 0, -0.006F}, "root_mover", 1},
                 {2, {0.004F, 5, -0.004F}, "root_mover", 0},
                 {1, {1, 0, 0}, "exactly one child", 1},
                 {0, {1, 0, 0}, "root_mover", 0}};
    for (size_t i = 0; i < XR_COUNT(cases); i++) {
        scene *const all = new_scene();
        xr_add_integer(&tree, all->records, "flags", 0x20);
        all->places[cases[i].bone][1] = cases[i].last;
        HOLDS(compile(all) && warned(&all->warnings, cases[i].warning) == cases[i].count);
    }
}
END_TEST

/* No 8-bit grid holds 0, 0.3333 and 1. A curve is baked if it never changes over a longer time than
 * a frame and a half. */
START_TEST(only_baked_curves_get_16_bits_for_being_inexact)
{
    for (size_t i = 0; i < 24; i++) {
        const size_t channel = i % 4, slow_span = i / 4 % 3;
        const bool changes = i < 12;
        xr_key baked[3], other[3];
        for (size_t key = 0; key < 3; key++) {
            const float time = (float)key / 30, late = slow_span && key >= slow_span ? 0.02F : 0;
            baked[key] = (xr_key){time, (const float[]){0, 0.3333F, 1}[key], .reach = time,
                                  .shape = XR_LINEAR};
            other[key] = (xr_key){1 + time + late, changes ? (float)key : 5, .shape = XR_LINEAR};
        }
        xr_curve curves[XR_CHANNELS] = {0};
        curves[channel] = (xr_curve){other, 3, XR_CONSTANT, XR_CONSTANT};
        curves[(channel + 1) % 3] = (xr_curve){baked, 3, XR_CONSTANT, XR_CONSTANT};
        scene *const all = new_scene();
        all->tracks[1] = (xr_track){"b", .curves = curves};
        all->motion.frame_count = 3;
        const bool is_baked = !slow_span || !changes || channel == 3;
        HOLDS(xr_get_integer(xr_branch(compile(all), "b"), "track_flags") == (is_baked ? 7 : 3));
    }
}
END_TEST

START_TEST(tracks_that_are_empty_unknown_or_repeated_are_left_out)
{
    scene *all = new_scene();
    all->tracks[0].position_count = 0;
    all->tracks[2].bone = "b";
    all->places[1][0] = all->places[1][1] = vec(1, 2, 3);
    SAME_VECTOR(xr_get_vec3(xr_branch(compile(all), "b"), "position"), vec(1, 2, 3));
    HOLDS(warned(&all->warnings, "lacks") == 1 && warned(&all->warnings, "bind pose") == 2);
    all = new_scene();
    all->motion.track_count = 0;
    HOLDS(compile(all) && warned(&all->warnings, "bind pose") == 3);
    all->motion.track_count = 1;
    all->tracks[0].bone = "tail";
    HOLDS(!compile(all) && strstr(all->error.text, "`tail`") && strstr(all->error.text, "`root`"));
    all = new_scene(); /* version 4 has its tracks in the SDK's order */
    xr_add_integer(&tree, all->records, "version", 4);
    all->places[1][0] = all->places[1][1] = vec(1, 2, 3);
    SAME_VECTOR(xr_get_vec3(xr_branch(compile(all), "a"), "position"), vec(1, 2, 3));
}
END_TEST

/* A motion may have 8388608 poses, and a file 8 times as many. */
START_TEST(too_many_poses_are_refused_before_any_work)
{
    static const struct {
        size_t frames;
        const char *limit;
    } cases[] = {{2796203, " 8388608 "}, {22369621, " 8388608 "}, {22369622, " 67108864 "}};
    for (size_t i = 0; i < XR_COUNT(cases); i++) {
        scene *const all = new_scene();
        all->motion.frame_count = cases[i].frames;
        HOLDS(!compile(all) && strstr(all->error.text, cases[i].limit));
    }
    for (int64_t i = 0; i < 2; i++) {
        xr_node *const records = xr_start_tree(&tree, &arena);
        xr_add_integer(&tree, records, "fps", 30);
        xr_add_integer(&tree, records, "frame_end", 8388607 + i);
        HOLDS(xr_read_motion(&(xr_motion){0}, &arena, records, &(xr_error){0}) == (i == 0));
    }
}
END_TEST

SUITE("model_limits", warnings_add_up_and_the_32nd_kind_takes_the_rest,
      shaders_tell_their_transparency, names_and_numbers_fit_up_to_the_limit,
      intervals_may_touch_but_not_run_backwards, rates_are_from_0_to_100_and_have_defaults,
      only_10_or_13_intervals_have_their_last_one_repeated,
      a_motion_names_a_partition_or_a_bone_that_exists,
      far_and_lost_poses_and_roots_left_behind_are_counted,
      only_baked_curves_get_16_bits_for_being_inexact,
      tracks_that_are_empty_unknown_or_repeated_are_left_out,
      too_many_poses_are_refused_before_any_work)
