/* Rotations, placements, polygons and grouping, against their definitions. */
#include "geometry.h"

static xr_arena arena;

START_TEST(rotations_follow_rodrigues)
{
    uint64_t state = 1;
    for (size_t i = 0; i < 50; i++) {
        const xr_vec3 p = random_vector(&state), a = random_vector(&state);
        const xr_vec3 b = random_vector(&state), angles = xr_scale(random_vector(&state), 3);
        const xr_pose outer = {b, about(a, angles.x)}, inner = {a, about(b, angles.y)};
        const xr_vec3 moved = xr_add(turned(p, b, angles.y), a);
        SAME_VECTOR(xr_apply(inner, p), moved);
        SAME_VECTOR(xr_apply(xr_invert(inner), moved), p);
        SAME_VECTOR(xr_apply(xr_compose(outer, inner), p), xr_add(turned(moved, a, angles.x), b));
        const xr_vec3 pitched = turned(turned(p, vec(0, 0, 1), angles.z), vec(1, 0, 0), angles.x);
        SAME_VECTOR(xr_rotate(xr_from_angles(angles), p), turned(pitched, vec(0, 1, 0), angles.y));
    }
}
END_TEST

START_TEST(angles_come_back_to_the_last_digits)
{
    for (int32_t i = -310; i <= 310; i++) {
        const xr_vec3 angles = vec(i * 0.001, i * 0.01, (i * 37 % 310) * 0.01);
        const xr_vec3 back = xr_to_angles(xr_from_angles(angles));
        NEAR(back.x, angles.x, 3e-7);
        NEAR(back.y, angles.y, 6e-7);
        NEAR(back.z, angles.z, 6e-7);
    }
    SAME_VECTOR(xr_to_angles(xr_from_angles(vec(1.5, 0.4, -2))), vec(1.5, 0.4, -2));
    /* Straight up or down, heading and bank turn about one axis, and the heading gets it all. */
    SAME_VECTOR(xr_to_angles(xr_from_angles(vec(XR_PI / 2, 0.9, 0.2))), vec(XR_PI / 2, 0.7, 0));
    SAME_VECTOR(xr_to_angles(xr_from_angles(vec(-XR_PI / 2, 0.9, 1.2))), vec(-XR_PI / 2, 2.1, 0));
    SAME_VECTOR(xr_to_angles((xr_quat){0}), vec(0, 0, 0));
}
END_TEST

START_TEST(the_nearest_angles_are_found_any_number_of_turns_away)
{
    uint64_t state = 2;
    for (int32_t i = 0; i < 54; i++) {
        const xr_vec3 a = xr_scale(random_vector(&state), 1.5F);
        const int32_t x = i % 3 - 1, y = i / 3 % 3 * 2 - 2, z = i / 9 % 3 * 3 - 3;
        const xr_vec3 other = xr_add(vec(XR_PI, XR_PI, XR_PI), (xr_vec3){-a.x, a.y, a.z});
        const xr_vec3 wanted = xr_add(i < 27 ? a : other, xr_scale(vec(x, y, z), 6.2831853F));
        SAME_VECTOR(xr_nearest_angles(a, xr_add(wanted, random_vector(&state))), wanted);
    }
}
END_TEST

START_TEST(interpolation_is_even_along_short_and_long_arcs)
{
    const xr_vec3 axis = {2, -3, 5};
    const xr_quat start = about(vec(-4, 1, 2), 1.3F);
    const float arcs[] = {0, 0.0015F, 0.01F, 0.8F, 3};
    for (size_t i = 0; i < XR_COUNT(arcs); i++) {
        const xr_quat end = xr_multiply(start, about(axis, arcs[i]));
        const xr_quat wanted = xr_multiply(start, about(axis, 0.8F * arcs[i]));
        SAME_TURN(xr_slerp(start, end, 0.8F), wanted);
        SAME_TURN(xr_slerp(start, (xr_quat){-end.x, -end.y, -end.z, -end.w}, 0.8F), wanted);
    }
}
END_TEST

START_TEST(only_what_has_a_length_has_a_direction)
{
    SAME_VECTOR(xr_unit(vec(2e-7, -3e-7, 6e-7), vec(9, 9, 9)), vec(2. / 7, -3. / 7, 6. / 7));
    SAME_VECTOR(xr_unit(vec(0, 9e-8, 0), vec(7, 8, 9)), vec(7, 8, 9));
    SAME_VECTOR(xr_unit((xr_vec3){INFINITY, 0, 0}, vec(7, 8, 9)), vec(7, 8, 9));
    SAME_VECTOR(xr_face_normal(vec(1, 2, 3), vec(4, 2, 7), vec(1, 8, 3)), vec(-0.8, 0, 0.6));
    SAME_VECTOR(xr_face_normal(vec(1, 2, 3), vec(2, 4, 6), vec(3, 6, 9)), vec(0, 0, 0));
}
END_TEST

static xr_placement random_placement(uint64_t *state)
{
    xr_placement placement = {.origin = random_vector(state)};
    const xr_quat turn = random_turn(state);
    for (size_t i = 0; i < 3; i++)
        placement.axes[i] = xr_add(xr_rotate(turn, vec(3 * (i == 0), 4 * (i == 1), -5 * (i == 2))),
                                   random_vector(state));
    return placement;
}

START_TEST(sheared_placements_compose_invert_and_keep_normals_upright)
{
    uint64_t state = 3;
    for (size_t i = 0; i < 20; i++) {
        const xr_placement a = random_placement(&state), b = random_placement(&state);
        const xr_placement both = xr_place_within(&a, &b);
        const xr_vec3 p = random_vector(&state), q = random_vector(&state), o = {0};
        xr_placement back;
        HOLDS(xr_invert_placement(&a, &back));
        SAME_VECTOR(xr_place_point(&back, xr_place_point(&a, p)), p);
        SAME_VECTOR(xr_place_point(&both, p), xr_place_point(&a, xr_place_point(&b, p)));
        HOLDS(xr_is_mirrored(&a) && !xr_is_mirrored(&both));
        SAME_VECTOR(xr_place_normal(&a, xr_face_normal(o, p, q)),
                    xr_face_normal(a.origin, xr_place_point(&a, q), xr_place_point(&a, p)));
        HOLDS(!xr_split_placement(&a, &(xr_pose){0}, &(xr_vec3){0}));
    }
    const xr_placement flat = xr_placement_of(XR_IDENTITY, vec(1, 0, 1));
    HOLDS(!xr_invert_placement(&flat, &(xr_placement){0}) && !xr_is_mirrored(&flat));
}
END_TEST

START_TEST(placements_split_into_what_made_them)
{
    const xr_vec3 scales[] = {{2, 3, 4.5F}, {-2, 3, 4.5F}, {0, 3, 4}, {2, 0, 4}, {2, 3, 0}};
    const xr_quat square[] = {{0, 0, 0, 1}, {1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}};
    uint64_t state = 4;
    for (size_t i = 0; i < 100; i++) {
        const xr_vec3 position = random_vector(&state);
        const xr_pose given = {position, i < 20 ? square[i / 5] : random_turn(&state)};
        const xr_placement placement = xr_placement_of(given, scales[i % 5]);
        xr_pose pose;
        xr_vec3 scale;
        HOLDS(xr_split_placement(&placement, &pose, &scale));
        SAME_VECTOR(pose.position, position);
        SAME_TURN(pose.rotation, given.rotation);
        SAME_VECTOR(scale, scales[i % 5]);
        NEAR(xr_mean_scale(&placement), i % 5 < 2 ? 3 : 0, 1e-5);
    }
    xr_pose pose;
    HOLDS(xr_split_placement(&(xr_placement){0}, &pose, &(xr_vec3){0}));
    SAME_TURN(pose.rotation, square[0]);
}
END_TEST

/* An axis may be off by a 10000th of its length, and an origin at 32 m by 0.3 mm. */
START_TEST(placements_are_the_same_within_rounding)
{
    const xr_placement a = {.axes = {{2, 0, 0}, {0, 3, 0}, {0, 0, 5}}, .origin = {32, 0, 0}};
    const float allowed[] = {2e-4F, 3e-4F, 5e-4F, 3e-4F};
    for (size_t i = 0; i < 8; i++) {
        xr_placement b = a;
        xr_vec3 *const changed = i < 6 ? &b.axes[i / 2] : &b.origin;
        *(i / 2 == 1 ? &changed->x : &changed->y) = allowed[i / 2] * (i % 2 ? 1.01F : 0.99F);
        HOLDS(xr_same_placement(&a, &b) == (i % 2 == 0));
    }
}
END_TEST

/* The triangles cover a polygon exactly if none faces backwards and their areas add up. The polygon
 * is given counterclockwise in x and y, and is tried from each corner in six planes. */
static void check_cutting(const xr_vec3 *flat, size_t count)
{
    xr_buffer scratch = {0};
    float area = 0;
    for (size_t i = 0; i < count; i++)
        area += xr_cross(flat[i], flat[(i + 1) % count]).z;
    for (size_t turn = 0; turn < 6 * count; turn++) {
        xr_vec3 from[32], corners[32];
        uint32_t cut[90];
        for (size_t i = 0; i < count; i++) {
            from[i] = flat[(i + turn / 6) % count];
            const float x = from[i].x + 3, y = turn % 2 ? 5 - from[i].y : from[i].y;
            corners[i] = (xr_vec3[]){{x, y, 7}, {7, x, y}, {y, 7, x}}[turn % 3];
        }
        NEAR(xr_length(xr_polygon_area(corners, count)), area, 0);
        HOLDS(xr_triangulate(corners, count, cut, &scratch));
        float sum = 0;
        for (const uint32_t *at = cut; at < cut + 3 * (count - 2); at += 3)
            sum += xr_length(xr_cross(xr_subtract(from[at[1]], from[at[0]]),
                                      xr_subtract(from[at[2]], from[at[0]])));
        NEAR(sum, area, 0);
    }
    xr_buffer_free(&scratch);
}

/* Skylines on a small grid have many corners in line, and on the edges of possible ears. */
START_TEST(concave_polygons_are_covered_exactly)
{
    uint64_t state = 5;
    for (size_t round = 0; round < 60; round++) {
        xr_vec3 corners[14];
        for (int32_t i = 0; i < 7; i++) {
            corners[i] = vec(i, -(double)(next_random(&state) % 4), 0);
            corners[7 + i] = vec(6 - i, 1 + next_random(&state) % 4, 0);
        }
        check_cutting(corners, XR_COUNT(corners));
    }
    const xr_vec3 frame[] = {{0, 0, 0}, {9, 0, 0}, {8, 7, 0}, {0, 6, 0}, {0, 0, 0},
                             {2, 2, 0}, {2, 4, 0}, {5, 5, 0}, {6, 2, 0}, {2, 2, 0}};
    check_cutting(frame, XR_COUNT(frame));
}
END_TEST

START_TEST(only_concave_polygons_have_a_limit)
{
    static xr_vec3 corners[4097];
    static uint32_t cut[3 * 4095];
    xr_buffer scratch = {0};
    for (int32_t i = 0; i < 4097; i++)
        corners[i] = vec(i, i * i, 0);
    HOLDS(xr_triangulate(corners, 4097, cut, &scratch));
    for (size_t i = 0; i < 4095; i++)
        HOLDS(cut[3 * i] == 0 && cut[3 * i + 1] == i + 1 && cut[3 * i + 2] == i + 2);
    corners[2].y = 5; /* in line with its neighbours */
    HOLDS(xr_triangulate(corners, 4097, cut, &scratch));
    corners[2].y = 5.25F;
    HOLDS(!xr_triangulate(corners, 4097, cut, &scratch));
    HOLDS(xr_triangulate(corners, 4096, cut, &scratch));
    xr_buffer_free(&scratch);
}
END_TEST

START_TEST(equal_keys_are_found_and_sorted)
{
    uint64_t state = 6;
    for (size_t round = 0; round < 400; round++) {
        const size_t count = round % 40;
        uint32_t keys[40][2], small[40], backwards[40];
        for (size_t i = 0; i < count; i++) {
            keys[i][0] = small[i] = next_random(&state) % 7;
            keys[i][1] = next_random(&state) % 5 + (uint32_t)round;
            backwards[i] = (uint32_t)(count - 1 - i);
        }
        const uint32_t *const firsts = xr_find_first_equal_keys(&arena, keys, 8, count);
        for (size_t i = 0; i < count; i++) {
            size_t first = 0;
            while (keys[first][0] != keys[i][0] || keys[first][1] != keys[i][1])
                first++;
            HOLDS(firsts[i] == first);
        }
        const xr_buckets sorted = xr_sort_by_key(&arena, small, 7, backwards, count);
        size_t next = 0;
        for (uint32_t key = 0; key <= 7; key++) {
            HOLDS(sorted.starts[key] == next);
            for (size_t i = count; i-- > 0;)
                HOLDS(small[i] != key || sorted.items[next++] == i);
        }
    }
}
END_TEST

SUITE("geometry", rotations_follow_rodrigues, angles_come_back_to_the_last_digits,
      the_nearest_angles_are_found_any_number_of_turns_away,
      interpolation_is_even_along_short_and_long_arcs, only_what_has_a_length_has_a_direction,
      sheared_placements_compose_invert_and_keep_normals_upright,
      placements_split_into_what_made_them, placements_are_the_same_within_rounding,
      concave_polygons_are_covered_exactly, only_concave_polygons_have_a_limit,
      equal_keys_are_found_and_sorted)
