/* Exports meshes and their materials as glTF and as OBJ. */
#include "export.h"

#include "exchange/obj_write.h"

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

SUITE("export_meshes", a_glb_holds_each_kind_of_mesh, an_obj_counts_positions_uvs_and_normals_apart,
      only_a_picture_with_alpha_is_also_a_mask, normals_get_a_length_of_1,
      indices_are_short_up_to_65535_vertices)
