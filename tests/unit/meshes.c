/* Smoothing, welding and skin weights, against slow searches and values worked out by hand. */
#include "formats/file.h"
#include "formats/object.h"
#include "geometry.h"
#include "model/fit.h"
#include "model/read.h"
#include "model/write.h"
#include "model/write_object_mesh.h"

enum { SIDE = 5, POINTS = SIDE * SIDE, FACES = 2 * (SIDE - 1) * (SIDE - 1), CORNERS = 3 * FACES };

static xr_arena arena;
static xr_tree tree;

/* A bumpy grid. Each face starts at any of its corners. */
typedef struct {
    xr_vec3 points[POINTS];
    uint32_t corners[CORNERS];
} terrain;

static terrain random_terrain(uint64_t *state)
{
    terrain land;
    for (uint32_t i = 0, face = 0; i < POINTS; i++) {
        const uint32_t column = i % SIDE, row = i / SIDE;
        land.points[i] = xr_add(vec(column, 0, row), xr_scale(random_vector(state), 0.3F));
        const uint32_t halves[2][3] = {{i, i + SIDE, i + 1}, {i + 1, i + SIDE, i + SIDE + 1}};
        for (size_t half = 0; half < 2 && column < SIDE - 1 && row < SIDE - 1; half++, face++)
            for (uint32_t c = 0, start = next_random(state) % 3; c < 3; c++)
                land.corners[3 * face + c] = halves[half][(start + c) % 3];
    }
    return land;
}

static size_t after(size_t corner)
{
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}

/* The side that runs the other way along the same edge, or CORNERS at the border. */
static size_t opposite(const terrain *land, size_t side)
{
    size_t other = 0;
    while (other < CORNERS && (land->corners[other] != land->corners[after(side)] ||
                               land->corners[after(other)] != land->corners[side]))
        other++;
    return other;
}

static void add_chunk(xr_node *mesh, const char *chunk, const char *key, const char *spec,
                      const void *rows, size_t count)
{
    xr_add_table(&tree, xr_add_branch(&tree, mesh, chunk), key, spec, rows, count);
}

static xr_node *smoothed_mesh(const uint32_t *corners, const uint32_t *numbers, size_t faces)
{
    xr_node *const root = xr_start_tree(&tree, &arena);
    xr_node *const mesh = xr_add_branch(&tree, xr_add_branch(&tree, root, "meshes"), "m");
    add_chunk(mesh, "faces", "triangle", "u32 a b c", corners, faces);
    add_chunk(mesh, "smoothing", "smoothing", "u32", numbers, faces);
    return mesh;
}

/* A face with the flag 8 was turned over, so its bits count the edges the other way round. */
static uint32_t bit_of(uint32_t flags, size_t side)
{
    static const uint32_t bits[2][3] = {{1, 2, 4}, {2, 1, 4}};
    return bits[flags >> 3][side % 3];
}

/* Adds up the normals of the faces that are reached over soft edges, going round a corner. */
static xr_vec3 fan_sum(const terrain *land, const uint32_t *flags, const xr_vec3 *normals,
                       size_t corner, bool *seen)
{
    xr_vec3 sum = normals[corner / 3];
    seen[corner / 3] = true;
    for (size_t i = 0; i < 2; i++) {
        const size_t own = i ? after(after(corner)) : corner, other = opposite(land, own);
        if (other == CORNERS || seen[other / 3])
            continue;
        const uint32_t a = flags[own / 3], b = flags[other / 3];
        if (a >> 3 == b >> 3 && !(a & bit_of(a, own)) && !(b & bit_of(b, other)))
            sum = xr_add(sum, fan_sum(land, flags, normals, i ? other : after(other), seen));
    }
    return sum;
}

START_TEST(normals_follow_groups_masks_and_edge_flags)
{
    enum { GROUPS, MASKS, FLAGS };
    uint64_t state = 1;
    for (size_t round = 0; round < 30; round++) {
        const size_t kind = round % 3;
        const terrain land = random_terrain(&state);
        uint32_t numbers[FACES];
        xr_vec3 flat[FACES];
        for (size_t i = 0; i < FACES; i++) {
            const uint32_t *const at = &land.corners[3 * i], any = next_random(&state);
            numbers[i] = kind == GROUPS  ? any % 4 - 1
                         : kind == MASKS ? any % 8
                                         : any & any >> 4 & 15;
            numbers[i] ^= kind == FLAGS && round % 2 ? 8 : 0;
            flat[i] = xr_face_normal(land.points[at[0]], land.points[at[1]], land.points[at[2]]);
        }
        xr_node *const mesh = smoothed_mesh(land.corners, numbers, FACES);
        add_chunk(mesh, "vertices", "vertex", XR_VEC3, land.points, POINTS);
        xr_add_integer(&tree, mesh, "mesh_flags", kind == GROUPS ? 3 : 4);
        const xr_vec3 *const normals = xr_corner_normals(&arena, mesh, kind == FLAGS);
        for (size_t i = 0; i < CORNERS; i++) {
            xr_vec3 sum = flat[i / 3];
            for (size_t j = 0; j < CORNERS; j++) {
                const uint32_t a = numbers[i / 3], b = numbers[j / 3];
                if (j != i && land.corners[j] == land.corners[i] &&
                    (kind == MASKS ? (a & b) != 0 : a == b && a != UINT32_MAX))
                    sum = xr_add(sum, flat[j / 3]);
            }
            if (kind == FLAGS)
                sum = fan_sum(&land, numbers, flat, i, (bool[FACES]){0});
            SAME_VECTOR(normals[i], normalised(sum));
        }
    }
}
END_TEST

/* Faces 1 and 2 meet at a right angle, at points that differ by less than 0.01 mm. Faces 3 and 4
 * are back to back, so that their sum has no direction. */
START_TEST(normals_of_split_points_cancelling_faces_and_missing_numbers)
{
    const xr_vec3 points[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {-1e-6F, 0, 0}, {0, 0, 5},
                              {7, 0, 0}, {7, 1, 0}, {7, 0, 1}, {9, 9, 9},      {8, 9, 7}};
    const uint32_t corners[] = {8, 9, 2, 0, 1, 2, 1, 3, 4, 5, 6, 7, 5, 7, 6};
    xr_node *const mesh = smoothed_mesh(corners, (const uint32_t[]){2, 1, 1, 1, 1}, 5);
    add_chunk(mesh, "vertices", "vertex", XR_VEC3, points, XR_COUNT(points));
    const xr_vec3 *const normals = xr_corner_normals(&arena, mesh, false);
    SAME_VECTOR(normals[3], normalised(vec(0, 1, 1)));
    for (size_t i = 9; i < 15; i++)
        SAME_VECTOR(normals[i], vec(1, 0, 0));
    xr_record(xr_branch(mesh, "smoothing"), "smoothing")->count = 2;
    SAME_VECTOR(xr_corner_normals(&arena, mesh, false)[3], vec(0, 0, 1));
    xr_add_integer(&tree, mesh, "mesh_flags", 4);
    SAME_VECTOR(xr_corner_normals(&arena, mesh, false)[3], vec(0, 0, 1));
}
END_TEST

/* Separate pairs of faces, first `blank` ones without any flag. The others have their outer edges
 * hard, and the inner one hard in no face, in both, or in one. */
static const xr_node *pairs(size_t blank, size_t soft, size_t hard, size_t disputed)
{
    const size_t count = blank + soft + hard + disputed;
    uint32_t *const corners = XR_NEW(&arena, uint32_t, 6 * count);
    uint32_t *const numbers = XR_NEW(&arena, uint32_t, 2 * count);
    for (uint32_t face = 0; face < 2 * count; face++) {
        const uint32_t pair = face / 2, back = face % 2, inner = (pair + back * pair / 3) % 3;
        const uint32_t own[] = {back, 1 - back, 2 + back}, reversed = pair % 2 * 8;
        for (uint32_t i = 0; i < 3; i++)
            corners[3 * face + (inner + i) % 3] = 4 * pair + own[i];
        const bool is_hard = pair >= blank + soft && (pair < count - disputed || back);
        numbers[face] = pair < blank ? 0 : (reversed + 7) ^ (is_hard ? 0 : bit_of(reversed, inner));
    }
    smoothed_mesh(corners, numbers, 2 * count);
    return tree.root;
}

/* 'f' for edge flags, 'g' for groups, or '?' if the numbers do not tell. */
static int verdict(const xr_node *root)
{
    const bool yes = xr_has_edge_flags(&arena, root, true);
    return yes != xr_has_edge_flags(&arena, root, false) ? '?' : yes ? 'f' : 'g';
}

START_TEST(the_kind_of_smoothing_is_told_from_enough_edges)
{
    static const uint16_t cases[][5] = {
        {0, 3, 3, 0, 'f'}, {0, 2, 3, 0, '?'},    {0, 3, 2, 0, '?'},    {0, 9, 9, 1, '?'},
        {0, 0, 0, 2, '?'}, {0, 0, 0, 3, 'g'},    {0, 99, 50, 3, 'g'},  {0, 100, 50, 3, '?'},
        {5, 2, 3, 0, '?'}, {2100, 3, 3, 0, 'f'}, {4, 2045, 3, 1, 'f'}, {4, 2044, 3, 1, '?'},
        {1, 3, 3, 0, 'f'}, {7, 0, 0, 0, '?'}};
    for (size_t i = 0; i < XR_COUNT(cases); i++)
        ck_assert_msg(verdict(pairs(cases[i][0], cases[i][1], cases[i][2], cases[i][3])) ==
                          cases[i][4],
                      "case %zu", i);
    const uint32_t corners[] = {0, 1, 2, 3, 4, 5};
    HOLDS(verdict(smoothed_mesh(corners, (const uint32_t[]){0, 15}, 2)->parent->parent) == '?');
    HOLDS(verdict(smoothed_mesh(corners, (const uint32_t[]){16, 0}, 2)->parent->parent) == 'g');
    pairs(0, 3, 3, 0);
    xr_add_integer(&tree, tree.root, "object_flags", 0x800);
    HOLDS(verdict(tree.root) == 'g');
    pairs(0, 0, 0, 3);
    xr_add_integer(&tree, tree.root, "object_flags", 0x1000);
    HOLDS(verdict(tree.root) == 'f');
}
END_TEST

/* Each corner has its own vertex, whose normal, UV and weights depend on its point. A fifth of the
 * corners have another normal, and a fifth another UV. There is room for as many faces again. */
static xr_mesh *loose_mesh(xr_model *model, const terrain *land, uint64_t *state)
{
    xr_mesh *const mesh = xr_add_mesh(model, &arena, (size_t)2 * CORNERS, (size_t)2 * FACES);
    mesh->links = XR_NEW(&arena, xr_links, (size_t)2 * CORNERS);
    mesh->has_normals = true;
    mesh->vertex_count = CORNERS;
    mesh->triangle_count = FACES;
    for (uint32_t i = 0; i < CORNERS; i++) {
        const uint32_t point = land->corners[i], choice = next_random(state) % 5;
        const xr_vec3 at = land->points[point];
        mesh->vertices[i] = (xr_vertex){at, normalised(vec(point, 9, choice == 0)), at.x,
                                        at.z + (float)(choice == 1)};
        const uint16_t bone = (uint16_t)(1 + point % 4);
        mesh->links[i] = point % 3 ? (xr_links){{bone, bone, bone, bone}, {1}}
                                   : (xr_links){{bone, 6, 0, 7}, {0.5F, 0.25F, 0.1875F, 0.0625F}};
        mesh->indices[i] = i;
    }
    return mesh;
}

static xr_source_mesh welded(const xr_mesh *mesh, bool edge_flags)
{
    xr_source_mesh result;
    xr_weld_points(&result, &arena, &(xr_weld_input){mesh, 3}, 1, false, &(xr_warnings){0});
    xr_weld_edges(&result, &arena, edge_flags);
    return result;
}

static void add_back(xr_mesh *mesh, size_t face, size_t start)
{
    for (size_t i = 0; i < 3; i++) {
        xr_vertex *const back = &mesh->vertices[mesh->vertex_count];
        *back = mesh->vertices[3 * face + (start + 3 - i) % 3];
        back->normal = xr_scale(back->normal, -1);
        mesh->indices[mesh->vertex_count] = (uint32_t)mesh->vertex_count;
        mesh->vertex_count++;
    }
    mesh->triangle_count++;
}

static void check_welding(const terrain *land, const xr_mesh *mesh, uint32_t two_sided)
{
    const xr_source_mesh flagged = welded(mesh, true), grouped = welded(mesh, false);
    uint32_t flags[FACES] = {0}, groups[FACES];
    for (uint32_t i = 0; i < FACES; i++)
        groups[i] = 16 + i;
    for (size_t pass = 0; pass < (size_t)FACES * CORNERS; pass++) {
        const size_t side = pass % CORNERS, other = opposite(land, side);
        const xr_vertex *const all = mesh->vertices;
        if (other == CORNERS)
            continue;
        if (!xr_same_place(all[side].normal, all[after(other)].normal) ||
            !xr_same_place(all[after(side)].normal, all[other].normal))
            flags[side / 3] |= 1U << side % 3;
        else if (groups[other / 3] < groups[side / 3])
            groups[side / 3] = groups[other / 3];
    }
    HOLDS(flagged.face_count == FACES && grouped.face_count == FACES);
    HOLDS(flagged.point_count == POINTS);
    for (size_t i = 0; i < FACES; i++) {
        HOLDS(flagged.smoothing[i] == flags[i] && grouped.smoothing[i] == groups[i]);
        HOLDS(flagged.faces[i].surface == 6 + (two_sided >> i & 1));
    }
}

START_TEST(welding_finds_hard_edges_groups_and_backs)
{
    uint64_t state = 2;
    for (size_t round = 0; round < 9; round++) {
        const terrain land = random_terrain(&state);
        xr_mesh *const mesh = loose_mesh(&(xr_model){0}, &land, &state);
        const uint32_t two_sided = round % 3 == 2 ? next_random(&state)
                                   : round % 3    ? UINT32_MAX
                                                  : 0;
        for (size_t i = FACES; i-- > 0;)
            if (two_sided >> i & 1)
                add_back(mesh, i, next_random(&state) % 3);
        check_welding(&land, mesh, two_sided);
    }
}
END_TEST

START_TEST(a_two_sided_sheet_keeps_faces_that_look_one_way)
{
    uint64_t state = 3;
    for (size_t round = 0; round < 9; round++) {
        const terrain land = random_terrain(&state);
        xr_mesh *const mesh = loose_mesh(&(xr_model){0}, &land, &state);
        for (size_t i = 0; i < FACES; i++)
            add_back(mesh, i, next_random(&state) % 3);
        for (size_t i = 3; i < CORNERS; i++) {
            if (i / 3 * (round + 1) % 5 < 2) { /* the back comes first */
                mesh->indices[i] += CORNERS;
                mesh->indices[i + CORNERS] -= CORNERS;
            }
        }
        const xr_source_mesh sheet = welded(mesh, true);
        HOLDS(sheet.face_count == FACES);
        for (size_t i = 0; i < FACES; i++)
            HOLDS(sheet.faces[i].corners[0]->normal.y > 0);
    }
}
END_TEST

START_TEST(a_back_must_match_at_each_corner)
{
    uint64_t state = 4;
    const terrain land = random_terrain(&state);
    for (size_t i = 0; i < 15; i++) {
        xr_mesh *const mesh = loose_mesh(&(xr_model){0}, &land, &state);
        add_back(mesh, 7, 0);
        xr_vertex *const odd = &mesh->vertices[CORNERS + i % 3];
        float *const fields[] = {&odd->normal.x, &odd->normal.z, &odd->u, &odd->v,
                                 &odd->position.y};
        *fields[i / 3] += i < 3 ? 0.0019F : 0.0021F;
        HOLDS(welded(mesh, true).face_count == (i < 3 ? FACES : FACES + 1));
    }
}
END_TEST

/* Each vmref's entries must name the point, and on a seam the face, of the corners that use it. */
static void check_vmrefs(const xr_node *mesh)
{
    const xr_nodes maps = xr_list_branches(&arena, xr_branch(mesh, "vmaps"));
    const xr_node *const faces = xr_record(xr_branch(mesh, "faces"), "triangle");
    const xr_node *const vmrefs = xr_record(xr_branch(mesh, "vmrefs"), "vmref");
    for (size_t i = 0; i < CORNERS; i++) {
        const uint8_t *row = vmrefs->data;
        HOLDS(xr_cell(faces, i / 3, 3 + i % 3) < vmrefs->count);
        for (int64_t skip = xr_cell(faces, i / 3, 3 + i % 3); skip > 0; skip--)
            row += xr_row_size(vmrefs->shape, row);
        for (size_t pair = 0; pair < row[0]; pair++) {
            const xr_node *const map = xr_node_at(maps, xr_u32(row + 1 + 8 * pair));
            const size_t entry = xr_u32(row + 5 + 8 * pair);
            const xr_node *const per_face = xr_record(map, "face_index");
            HOLDS(xr_cell(xr_record(map, "vertex_index"), entry, 0) ==
                  xr_cell(faces, i / 3, i % 3));
            HOLDS(!per_face || (size_t)xr_cell(per_face, entry, 0) == i / 3);
            HOLDS(xr_get_integer(map, "per_face") == (per_face != NULL));
            HOLDS(xr_get_integer(map, "dimension") == (pair ? 1 : 2));
        }
    }
}

START_TEST(every_corner_survives_an_object)
{
    uint64_t state = 5;
    const terrain land = random_terrain(&state);
    xr_bone bones[8];
    for (int32_t i = 0; i < 8; i++)
        bones[i] = (xr_bone){xr_sprintf(&arena, "b%d", i), i - 1, XR_IDENTITY, XR_IDENTITY, NULL};
    xr_model model = {.bones = bones, .bone_count = 8}, back = {0};
    const xr_mesh *const mesh = loose_mesh(&model, &land, &state);
    xr_warnings warnings = {0};
    const xr_node *const root = xr_write_object(
        &arena, &(xr_object_source){.model = &model, .game = xr_game_named("cop")}, &warnings);
    check_vmrefs(xr_branch(root, "meshes/mesh"));
    HOLDS(xr_count_branches(xr_branch(root, "meshes/mesh/vmaps")) == 9); /* bone 5 has no weight */
    xr_read_skeleton(&back, &arena, xr_branch(root, "bones"));
    xr_read_object_meshes(&back, &arena, root, true, &warnings);
    HOLDS(warnings.count == 0 && back.meshes->triangle_count == FACES);
    for (size_t i = 0; i < CORNERS; i++) {
        const uint32_t *const indices = back.meshes->indices;
        HOLDS(XR_SAME_BITS(back.meshes->vertices[indices[i]], mesh->vertices[i]));
        HOLDS(XR_SAME_BITS(back.meshes->links[indices[i]], mesh->links[i]));
        for (size_t j = 0; j < i; j++)
            HOLDS((indices[i] == indices[j]) == XR_SAME_BITS(mesh->vertices[i], mesh->vertices[j]));
    }
}
END_TEST

START_TEST(weights_are_merged_sorted_cut_and_scaled)
{
    static const struct {
        xr_links given, wanted;
        size_t most, count;
    } cases[] = {
        {{{5, 6, 7, 8}, {1, 0, 0, 0}}, {{5, 5, 5, 5}, {1}}, 4, 1},
        {{{5, 6, 7, 8}, {1, 1, 0, 0}}, {{5, 6, 5, 5}, {0.5F, 0.5F}}, 4, 2},
        {{{5, 6, 7, 8}, {1, 0, 1, 0}}, {{5, 7, 5, 5}, {0.5F, 0.5F}}, 4, 2},
        {{{5, 6, 7, 8}, {1, 0, 0, 1}}, {{5, 8, 5, 5}, {0.5F, 0.5F}}, 4, 2},
        {{{5, 6, 7, 8}, {1, 3, 2, 4}}, {{8, 6, 7, 5}, {0.4F, 0.3F, 0.2F, 0.1F}}, 4, 4},
        {{{5, 6, 7, 8}, {1, 3, 2, 5}}, {{8, 6, 8, 8}, {0.625F, 0.375F}}, 2, 4},
        {{{5, 5, 7, 5}, {1, 2, 4, 3}}, {{5, 7, 5, 5}, {0.6F, 0.4F}}, 4, 2},
        {{{5, 6, 6, 8}, {-1, 1, 2, INFINITY}}, {{6, 6, 6, 6}, {1}}, 4, 1},
        {{{5, 6, 7, 8}, {NAN, 9e-7F, 2e-6F, 0}}, {{7, 7, 7, 7}, {1}}, 4, 1},
        {{{5, 6, 7, 8}, {0, 0, 0, 0}}, {{5, 5, 5, 5}, {1}}, 4, 0},
    };
    for (size_t i = 0; i < XR_COUNT(cases); i++) {
        xr_links links = cases[i].given;
        HOLDS(xr_tidy_links(&links, cases[i].most) == cases[i].count);
        for (size_t j = 0; j < 4; j++) {
            HOLDS(links.bones[j] == cases[i].wanted.bones[j]);
            NEAR(links.weights[j], cases[i].wanted.weights[j], 1e-7);
        }
    }
}
END_TEST

START_TEST(a_flat_face_is_kept_if_its_bones_can_open_it)
{
    for (size_t i = 0; i < 9; i++) {
        const size_t one = i % 3, other = after(one);
        xr_vertex vertices[3] = {0};
        xr_links links[3] = {{{2}, {1}}, {{2}, {1}}, {{2}, {1}}};
        vertices[after(other)].position.y = i < 6 ? 1 : INFINITY;
        links[other].bones[0] = i < 3 ? 2 : 3;
        links[other].bones[1] = 9; /* without a weight */
        HOLDS(xr_is_visible_face(&(xr_mesh){.vertices = vertices, .links = links},
                                 (const uint32_t[]){0, 1, 2}) == (i / 3 == 1));
    }
}
END_TEST

START_TEST(near_normals_at_one_place_become_one)
{
    xr_mesh *const mesh = xr_add_mesh(&(xr_model){0}, &arena, 38, 0);
    xr_vertex *const all = mesh->vertices;
    for (int32_t i = 0; i < 33; i++)
        all[i].normal = vec(i, 0, 0);
    all[33].normal = vec(1, 0.005, 0);  /* the 32nd from the end is still compared */
    all[34].normal = vec(0, 0.005, 0);  /* the 33rd is not */
    all[35].normal = vec(20, 0, 0.007); /* too far */
    all[36] = (xr_vertex){vec(1, 0, 0), vec(30, 0.005, 0), 0, 0};
    all[37] = (xr_vertex){vec(1, 0, 0), vec(30, 0, 0), 0, 0};
    xr_unify_near_normals(&arena, mesh);
    const xr_vec3 wanted[] = {
        {1, 0, 0}, {0, 0.005F, 0}, {20, 0, 0.007F}, {30, 0.005F, 0}, {30, 0.005F, 0}};
    for (size_t i = 0; i < 5; i++)
        SAME_VECTOR(all[33 + i].normal, wanted[i]);
}
END_TEST

/* The vertices 0 to 2 have the UVs of a plain face. With 3 in place of 2 it is mirrored, and with 7
 * it has no area. The vertices 4 to 6 are copies of 0 to 2. */
static bool gets_closed_seams(const char *triangles, size_t vertex_count)
{
    static const float uvs[][2] = {{1, 2}, {1.5F, 2}, {1, 2.5F}, {1, 1.5F},
                                   {1, 2}, {1.5F, 2}, {1, 2.5F}, {3, 2}};
    xr_model model = {0};
    xr_mesh *const mesh = xr_add_mesh(&model, &arena, vertex_count, (strlen(triangles) + 1) / 4);
    mesh->links = XR_NEW(&arena, xr_links, vertex_count);
    for (size_t i = 0; i < vertex_count; i++)
        mesh->vertices[i] = (xr_vertex){.u = uvs[i][0], .v = uvs[i][1]};
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++)
        mesh->indices[i] = (uint32_t)(triangles[i + i / 3] - '0');
    xr_node *const item = smoothed_mesh(NULL, NULL, 0);
    xr_add_string(&tree, item, "options", XR_WORDS, "0 0");
    xr_note_closed_seams(&arena, &model, tree.root);
    return strcmp(xr_get_string(item, "options"), "0 2020737025") == 0;
}

START_TEST(seams_stay_closed_only_if_splitting_adds_vertices)
{
    HOLDS(!gets_closed_seams("012 103", 4)); /* no face is mirrored */
    HOLDS(!gets_closed_seams("012 453", 6)); /* the seam is split already */
    HOLDS(gets_closed_seams("012 013", 4));  /* 6 vertices when split */
    HOLDS(gets_closed_seams("012 413", 5));  /* likewise, from each corner */
    HOLDS(gets_closed_seams("120 134", 5));
    HOLDS(gets_closed_seams("201 341", 5));
    HOLDS(!gets_closed_seams("012 013", 6));     /* two unused vertices go */
    HOLDS(!gets_closed_seams("012 013 452", 6)); /* two copies go */
    HOLDS(gets_closed_seams("012 453 021", 6));  /* 7 when split */
    HOLDS(!gets_closed_seams("013 031", 6));     /* 6 when split, without vertex 2 */
    HOLDS(!gets_closed_seams("012 017", 8));
}
END_TEST

START_TEST(of_two_bones_with_equal_weights_the_first_gets_the_vertex)
{
    xr_pose poses[3] = {{.rotation.w = 1}, {.rotation.w = 1}, {.rotation.w = 1}};
    xr_points points[3] = {0};
    xr_bone_points sorted = {&arena, poses, points};
    const xr_links equal = {{2, 1, 0, 0}, {0.4F, 0.4F, 0.2F, 0}};
    const xr_links second_leads = {{2, 1, 0, 0}, {0.39F, 0.41F, 0.2F, 0}};
    ck_assert_uint_eq(xr_add_bone_point(&sorted, (xr_vec3){0}, &equal), 2);
    ck_assert_uint_eq(xr_add_bone_point(&sorted, (xr_vec3){0}, &second_leads), 1);
}
END_TEST

SUITE("meshes", normals_follow_groups_masks_and_edge_flags,
      normals_of_split_points_cancelling_faces_and_missing_numbers,
      the_kind_of_smoothing_is_told_from_enough_edges, welding_finds_hard_edges_groups_and_backs,
      a_two_sided_sheet_keeps_faces_that_look_one_way, a_back_must_match_at_each_corner,
      every_corner_survives_an_object, weights_are_merged_sorted_cut_and_scaled,
      a_flat_face_is_kept_if_its_bones_can_open_it, near_normals_at_one_place_become_one,
      seams_stay_closed_only_if_splitting_adds_vertices,
      of_two_bones_with_equal_weights_the_first_gets_the_vertex)
