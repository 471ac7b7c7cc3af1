/* Exports what a scene holds besides meshes: placements, lights, cameras and extras. */
#include "export.h"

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

SUITE("export_scenes", a_placement_splits_into_rotation_and_scale,
      a_placement_that_is_a_line_or_a_point_still_has_a_rotation,
      scale_and_shear_count_on_each_axis, lights_have_a_colour_up_to_1_and_an_intensity,
      placements_share_meshes_and_cameras_are_numbered, extras_leave_out_how_the_file_was_stored)
