/* Exports bones, weights and motions as glTF. */
#include "export.h"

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

SUITE("export_skeletons", weights_are_merged_and_add_up_to_1, channels_have_one_key_two_or_all,
      each_rotation_key_is_on_the_side_of_the_one_before, the_limits_on_motions_are_exact)
