/* Curves, poses and the quantising of keys, against values worked out by hand. */
#include "geometry.h"
#include "model/compile.h"
#include "model/read.h"
#include "model/write.h"

static xr_arena arena;
static xr_tree tree;

static xr_key line_to(float time, float value)
{
    return (xr_key){.time = time, .value = value, .reach = time, .shape = XR_LINEAR};
}

/* The keys span 1 to 4, so the engine takes the times -2.75, 5 and 7.5 to 1 + time mod 3, which is
 * 1.25, 3 and 2.5, in the cycles -1, 1 and 2. An odd cycle oscillates to 3 minus that. */
START_TEST(curves_that_start_late_repeat_as_in_the_engine)
{
    xr_key keys[] = {line_to(1, 2), line_to(2, 5), line_to(4, -1)};
    const float times[] = {-2.75F, 5, 7.5F};
    static const float values[][3] = {{0, 0, 0},         {2, -1, -1},        {2.75F, 2, 3.5F},
                                      {4.25F, -1, 3.5F}, {5.75F, -1, -2.5F}, {-9.25F, -4, -11.5F}};
    static const float searched[][3] = {{NAN, NAN, NAN},  {NAN, NAN, NAN},  {1.25F, 3, 2.5F},
                                        {1.75F, 0, 2.5F}, {1.25F, 3, 2.5F}, {NAN, NAN, NAN},
                                        {-2.75F, 5, 7.5F}};
    for (int64_t kind = 0; kind < 7; kind++) {
        for (size_t i = 0; i < 3; i++) {
            const xr_curve curve = {keys, 3, i ? XR_RESET : kind, i ? kind : XR_RESET};
            const float time = xr_curve_search_time(&curve, times[i]);
            HOLDS(isnan(searched[kind][i]) ? isnan(time) : time == searched[kind][i]);
            if (kind < 6)
                NEAR(xr_curve_at(&curve, times[i]), values[kind][i], 1e-5);
            NEAR(xr_curve_at(&curve, keys[i].time), keys[i].value, 0);
            NEAR(xr_curve_search_time(&curve, keys[i].time), keys[i].time, 0);
        }
    }
}
END_TEST

START_TEST(odd_curves_have_values)
{
    xr_key keys[] = {line_to(2, 7), line_to(2, 9)};
    NEAR(xr_curve_at(&(xr_curve){keys, 0, XR_RESET, XR_RESET}, 5), 0, 0);
    NEAR(xr_curve_at(&(xr_curve){keys, 1, XR_RESET, XR_RESET}, 5), 7, 0);
    NEAR(xr_curve_at(&(xr_curve){keys, 2, XR_OFFSET, XR_OFFSET}, 5), 7, 0);
    const xr_curve curve = {keys, 2, XR_EXTEND, XR_EXTEND};
    keys[1] = line_to(4, 9);
    keys[1].shape = 6; /* no such shape */
    NEAR(xr_curve_at(&curve, 3), 0, 0);
    NEAR(xr_curve_at(&curve, 4), 9, 0);
    keys[0].shape = keys[1].shape = XR_STEP;
    NEAR(xr_curve_at(&curve, 0), 7, 0);
    NEAR(xr_curve_at(&curve, 6), 9, 0);
    /* A handle that points straight up counts as 0.00001 s long. */
    keys[0] = (xr_key){.time = 2, .value = 7, .p = {0, 0, 0, 3e-5F}, .shape = XR_BEZIER_2D};
    keys[1] = (xr_key){.time = 4, .value = 9, .p = {-0.5F, 2}, .reach = 4, .shape = XR_BEZIER_2D};
    NEAR(xr_curve_at(&curve, 1), 4, 1e-5);
    NEAR(xr_curve_at(&curve, 6), 1, 1e-5);
}
END_TEST

/* The engine takes the first span, from the second key on, whose end is not before the time. */
START_TEST(keys_out_of_order_are_searched_from_the_front)
{
    uint64_t state = 1;
    for (size_t round = 0; round < 40; round++) {
        struct {
            float time, value;
            uint32_t shape;
            float rest[7];
        } rows[9] = {0};
        for (size_t i = 0; i < 9; i++) {
            rows[i].time = i == 8 ? 2 : random_float(&state);
            rows[i].value = random_float(&state);
            rows[i].shape = XR_STEP;
        }
        xr_node *const channel = xr_start_tree(&tree, &arena);
        xr_add_table(&tree, channel, "behaviour", "u8 a b", (const uint8_t[]){1, 1}, 1);
        xr_add_table(&tree, channel, "key", "f32 time value u32 shape f32 " XR_KEY_PARAMETERS, rows,
                     9);
        xr_curve curve;
        xr_read_curve(&curve, &arena, channel);
        for (size_t step = 0; step < 20; step++) {
            const float time = rows[0].time + 0.00005F + 0.05F * (float)step;
            size_t end = 1;
            while (time > rows[end].time)
                end++;
            NEAR(xr_curve_at(&curve, time), rows[end - 1].value, 0);
        }
    }
}
END_TEST

START_TEST(poses_are_interpolated_and_the_last_one_holds)
{
    const xr_vec3 axis = {1, -2, 3};
    xr_vec3 positions[] = {{1, 2, 3}, {5, -2, 11}, {9, 6, 7}, {99, 99, 99}};
    xr_quat rotations[] = {about(axis, 0.2F), about(axis, 1), about(axis, 1.4F), about(axis, 3)};
    xr_track track = {.positions = positions, .rotations = rotations};
    SAME_VECTOR(xr_pose_at(NULL, &track, 0.5).position, vec(0, 0, 0));
    SAME_TURN(xr_pose_at(NULL, &track, 0.5).rotation, about(axis, 0));
    track.position_count = track.rotation_count = 3;
    static const float cases[][5] = {{-1, 1, 2, 3, 0.2F},   {0.25F, 2, 1, 5, 0.4F},
                                     {1, 5, -2, 11, 1},     {1.75F, 8, 4, 8, 1.3F},
                                     {2.5F, 9, 6, 7, 1.4F}, {7, 9, 6, 7, 1.4F}};
    for (size_t i = 0; i < XR_COUNT(cases); i++) {
        const xr_pose pose = xr_pose_at(NULL, &track, (double)cases[i][0]);
        SAME_VECTOR(pose.position, (xr_vec3){cases[i][1], cases[i][2], cases[i][3]});
        SAME_TURN(pose.rotation, about(axis, cases[i][4]));
    }
}
END_TEST

static const xr_node *compiled(const xr_pose *poses, size_t count, xr_key_bits bits, float *error)
{
    xr_node *const track = xr_start_tree(&tree, &arena);
    *error = xr_compile_track(&tree, track, poses, count, bits);
    return track;
}

static float *axis_of(xr_vec3 *vector, size_t axis)
{
    return axis == 0 ? &vector->x : axis == 1 ? &vector->y : &vector->z;
}

START_TEST(positions_get_the_nearest_of_evenly_spread_keys)
{
    uint64_t state = 2;
    for (size_t round = 0; round < 6; round++) {
        const bool wide = round >= 3;
        const int32_t most = wide ? 32767 : 127;
        xr_vec3 half = {0.25F, 0.375F, 0.5F}, middle = {0.5F, -0.25F, 0.125F};
        *axis_of(&half, round % 3) *= 64;
        xr_pose poses[12] = {{.position = xr_subtract(middle, half)},
                             {.position = xr_add(middle, half)}};
        for (size_t i = 2; i < 12; i++)
            poses[i].position = xr_add(middle, xr_scale(random_vector(&state), 0.25F));
        float error, worst = 0;
        const xr_node *const track = compiled(poses, 12, wide ? XR_16_BITS : XR_8_BITS, &error);
        HOLDS(xr_get_integer(track, "track_flags") == (wide ? 7 : 3));
        SAME_VECTOR(xr_get_vec3(track, "translation_base"), middle);
        xr_vec3 scale = xr_get_vec3(track, "translation_scale");
        for (size_t i = 0; i < 36; i++) {
            const float step = *axis_of(&half, i % 3) / (float)most;
            NEAR(*axis_of(&scale, i % 3) / step, 1, 1e-6);
            const float key = xr_cell_float(xr_record(track, "translation"), i / 3, i % 3);
            const float off = fabsf(*axis_of(&middle, i % 3) + key * step -
                                    *axis_of(&poses[i / 3].position, i % 3));
            HOLDS(off <= 0.51F * step);
            worst = fmaxf(worst, off);
        }
        NEAR(error, worst, 5e-6);
    }
}
END_TEST

START_TEST(positions_that_were_8_bit_keys_get_the_same_keys)
{
    static const int32_t ends[][2] = {{-127, 127}, {-127, 126}, {-128, 127}, {-126, 126}};
    for (size_t round = 0; round < 12; round++) {
        const int32_t keys[] = {ends[round / 3][0], -90, 3, 77, ends[round / 3][1]};
        xr_pose poses[5] = {0};
        for (size_t i = 0; i < 5; i++)
            *axis_of(&poses[i].position, round % 3) = 0.7F + 0.004F * (float)keys[i];
        float error;
        const xr_node *const track = compiled(poses, 5, XR_16_BITS_IF_INEXACT, &error);
        HOLDS(xr_get_integer(track, "track_flags") == 3 && error < 1e-6F);
        for (size_t i = 0; i < 15; i++)
            HOLDS(xr_cell(xr_record(track, "translation"), i / 3, i % 3) ==
                  (i % 3 == round % 3 ? keys[i / 3] : 0));
        *axis_of(&poses[2].position, round % 3) += 0.0001F;
        HOLDS(xr_get_integer(compiled(poses, 5, XR_16_BITS_IF_INEXACT, &error), "track_flags") ==
              7);
        HOLDS(xr_get_integer(compiled(poses, 5, XR_16_BITS_IF_FAR, &error), "track_flags") == 3);
    }
}
END_TEST

START_TEST(travel_decides_the_size_of_keys)
{
    static const struct {
        xr_vec3 way;
        int64_t flags;
    } cases[] = {{{1, 2, 2}, 3},     {{1, 2, 2.01F}, 7}, {{2e-6F, 0, 0}, 3},
                 {{0, 2e-6F, 0}, 3}, {{0, 0, 2e-6F}, 3}, {{8e-7F, 8e-7F, 8e-7F}, 2}};
    for (size_t i = 0; i < XR_COUNT(cases); i++) {
        const xr_pose poses[] = {XR_IDENTITY, {.position = cases[i].way}};
        float error;
        const xr_node *const track = compiled(poses, 2, XR_16_BITS_IF_FAR, &error);
        HOLDS(xr_get_integer(track, "track_flags") == cases[i].flags && error < 1e-6F);
    }
    NEAR(xr_get_vec3(tree.root, "position").y, 4e-7, 1e-9);
}
END_TEST

START_TEST(each_rotation_key_is_the_conjugate_nearer_to_the_last)
{
    uint64_t state = 3;
    xr_pose poses[60] = {0};
    for (size_t i = 0; i < 60; i++)
        poses[i].rotation = random_turn(&state);
    float error, last[] = {0, 0, 0, 1};
    const xr_node *const keys = xr_record(compiled(poses, 60, XR_8_BITS, &error), "rotation");
    HOLDS(keys->count == 60 && xr_get_integer(tree.root, "track_flags") == 0);
    for (size_t i = 0; i < 60; i++) {
        const xr_quat q = poses[i].rotation;
        const float own[] = {-q.x, -q.y, -q.z, q.w};
        float agreement = 0;
        for (size_t j = 0; j < 4; j++)
            agreement += own[j] * last[j];
        for (size_t j = 0; j < 4; j++) {
            last[j] = agreement < 0 ? -own[j] : own[j];
            NEAR(xr_cell(keys, i, j), last[j] * 32767, 0.51);
        }
    }
    poses[2] = poses[1];
    HOLDS(xr_count_rows(compiled(poses, 3, XR_8_BITS, &error), "rotation") == 3);
    HOLDS(xr_count_rows(compiled(poses + 1, 2, XR_8_BITS, &error), "rotation") == 1);
}
END_TEST

/* In the chain a to e, b and e are world oriented and c has no track. */
START_TEST(world_oriented_tracks_play_and_compile_relative_to_their_parent)
{
    static const char *const names[] = {"a", "b", "c", "d", "e"};
    uint64_t state = 4;
    xr_bone bones[5];
    xr_track tracks[4];
    xr_quat turns[5][2];
    xr_node *const parents = xr_start_tree(&tree, &arena);
    for (int32_t i = 0, next = 4; i < 5; i++) {
        turns[i][0] = random_turn(&state);
        turns[i][1] = i == 2 ? turns[i][0] : random_turn(&state);
        xr_node *const records = xr_add_branch(&tree, parents, names[i]);
        xr_add_string(&tree, records, "parent", XR_STRING, i ? names[i - 1] : "");
        bones[i] = (xr_bone){names[i], i - 1, {.rotation = turns[i][0]}, XR_IDENTITY, records};
        if (i != 2)
            tracks[--next] =
                (xr_track){names[i], i % 3 == 1, .rotations = turns[i], .rotation_count = 2};
    }
    const xr_model model = {.bones = bones, .bone_count = 5};
    const xr_motion motion = {"m", .frame_count = 2, .fps = 30, .tracks = tracks, .track_count = 4};
    xr_warnings warnings = {0};
    xr_start_tree(&tree, &arena);
    HOLDS(xr_compile_motions(&tree, &motion, 1,
                             &(xr_motion_target){&model, .game = xr_game_named("cop")}, &warnings,
                             &(xr_error){0}));
    HOLDS(warnings.count == 1 && warned(&warnings, "bind pose") == 1);
    xr_motion back;
    HOLDS(xr_read_motion(&back, &arena, xr_branch(tree.root, "motions/m"), &(xr_error){0}));
    for (size_t i = 0; i < 4; i++) {
        xr_playback playback;
        xr_start_playback(&playback, &arena, &model, i < 2 ? &motion : &back);
        HOLDS(playback.matched == (i < 2 ? 4 : 5));
        xr_quat world = XR_IDENTITY.rotation;
        for (size_t bone = 0; bone < 5; bone++) {
            const xr_quat own = xr_played_pose(&playback, bone, (double)(i % 2)).rotation;
            world = xr_multiply(world, own);
            SAME_TURN(bone % 3 == 1 ? world : own, turns[bone][i % 2]);
        }
    }
}
END_TEST

START_TEST(a_source_curve_has_keys_only_where_its_value_changes)
{
    xr_vec3 positions[] = {{1, 4, 0}, {1, 4, 0}, {1, 4, 1}, {2, 4, 1},
                           {2, 4, 1}, {2, 4, 1}, {2, 5, 1}, {9, 9, 9}};
    xr_quat turns[] = {xr_from_angles(vec(0.1, 3, 0.3)), xr_from_angles(vec(0.2, 3.5, 0.5))};
    xr_track track = {"", .positions = positions, .rotations = turns, .position_count = 8,
                      .rotation_count = 2};
    const xr_motion motion = {"m", NULL, -3, 7, 4, &track, 1};
    xr_add_source_motion(&tree, xr_start_tree(&tree, &arena), &motion, false);
    xr_motion back;
    HOLDS(xr_read_motion(&back, &arena, xr_branch(tree.root, "m"), &(xr_error){0}));
    HOLDS(back.first_frame == -3 && back.frame_count == 7 && back.fps == 4);
    HOLDS(xr_get_integer(back.records, "version") == 5);
    static const char *const frames[] = {"023", "056", "012", "01", "01", "01"};
    for (size_t i = 0; i < XR_CHANNELS; i++) {
        const xr_curve *const curve = &back.tracks->curves[i];
        HOLDS(curve->count == strlen(frames[i]));
        HOLDS(curve->before == XR_CONSTANT && curve->after == XR_CONSTANT);
        for (size_t j = 0; j < curve->count; j++) {
            NEAR(curve->keys[j].time, (frames[i][j] - '0' - 3) / 4.0, 0);
            NEAR(curve->keys[j].tension, 32768 * 64.0 / 65535 - 32, 4e-6);
        }
    }
    for (size_t i = 0; i < 7; i++)
        SAME_VECTOR(xr_pose_at(&back, back.tracks, (double)i).position, positions[i]);
    SAME_VECTOR(xr_angles_at(&back, back.tracks, 0.5, vec(0, 0, 0)), vec(0.15, 3.25, 0.4));
    track.position_count = track.rotation_count = 0;
    xr_add_source_motion(&tree, xr_start_tree(&tree, &arena), &motion, false);
    for (size_t i = 0; i < XR_CHANNELS; i++) {
        const xr_node *const keys =
            xr_record(xr_branch(tree.root->first, xr_channel_name(i)), "key");
        HOLDS(keys->count == 1 && xr_cell_float(keys, 0, 1) == 0);
    }
}
END_TEST

SUITE("motions", curves_that_start_late_repeat_as_in_the_engine, odd_curves_have_values,
      keys_out_of_order_are_searched_from_the_front, poses_are_interpolated_and_the_last_one_holds,
      positions_get_the_nearest_of_evenly_spread_keys,
      positions_that_were_8_bit_keys_get_the_same_keys, travel_decides_the_size_of_keys,
      each_rotation_key_is_the_conjugate_nearer_to_the_last,
      world_oriented_tracks_play_and_compile_relative_to_their_parent,
      a_source_curve_has_keys_only_where_its_value_changes)
