/* same-asset A B: fails unless two models have the same faces, or two files the same poses.
 * Faces may come in any order and start at any corner; those with two corners in one place are
 * ignored. Prints the largest differences that it met. */
#include "cli/run.h"
#include "model/read.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_BONES = 256 };

typedef struct {
    const xr_mesh *mesh;
    uint32_t corners[3];
    xr_vec3 places[3];
    bool taken;
} face;

static xr_arena arena;

static _Noreturn void fail(const char *what, const char *where)
{
    fprintf(stderr, "same-asset: %s %s\n", what, where);
    exit(1);
}

static int by_place(const xr_vec3 *a, const xr_vec3 *b)
{
    return memcmp((const uint8_t *)a, (const uint8_t *)b, sizeof *a);
}

static int by_places(const void *left, const void *right)
{
    const face *const a = left, *const b = right;
    return memcmp((const uint8_t *)a->places, (const uint8_t *)b->places, sizeof a->places);
}

static face face_at(const xr_mesh *mesh, size_t triangle, size_t first)
{
    face found = {.mesh = mesh};
    for (size_t i = 0; i < 3; i++) {
        found.corners[i] = mesh->indices[3 * triangle + (first + i) % 3];
        found.places[i] = xr_add(mesh->vertices[found.corners[i]].position, (xr_vec3){0});
    }
    return found;
}

static face *sorted_faces(const xr_model *model, size_t *count)
{
    size_t most = 0;
    for (const xr_mesh *mesh = model->meshes; mesh; mesh = mesh->next)
        most += mesh->triangle_count;
    face *const faces = XR_NEW(&arena, face, most);
    for (const xr_mesh *mesh = model->meshes; mesh; mesh = mesh->next) {
        for (size_t i = 0; i < mesh->triangle_count; i++) {
            const face given = face_at(mesh, i, 0);
            size_t first = 0;
            for (size_t corner = 1; corner < 3; corner++)
                first = by_place(&given.places[corner], &given.places[first]) < 0 ? corner : first;
            if (xr_is_triangle(given.places[0], given.places[1], given.places[2]))
                faces[(*count)++] = face_at(mesh, i, first);
        }
    }
    qsort(faces, *count, sizeof *faces, by_places);
    return faces;
}

static float distance(xr_vec3 a, xr_vec3 b)
{
    return fmaxf(fabsf(a.x - b.x), fmaxf(fabsf(a.y - b.y), fabsf(a.z - b.z)));
}

/* Negative weights count for nothing. */
static float weight_of(const xr_links *links, size_t link)
{
    float sum = 0;
    for (size_t i = 0; i < XR_MOST_LINKS; i++)
        sum += fmaxf(links->weights[i], 0);
    return fmaxf(links->weights[link], 0) / sum;
}

static float weight_difference(const xr_links *a, const xr_links *b)
{
    float weights[MOST_BONES] = {0}, most = 0;
    for (size_t i = 0; i < XR_MOST_LINKS; i++) {
        weights[a->bones[i] % MOST_BONES] += weight_of(a, i);
        weights[b->bones[i] % MOST_BONES] -= b->weights[i];
    }
    for (size_t i = 0; i < XR_MOST_LINKS; i++)
        most = fmaxf(most, fmaxf(fabsf(weights[a->bones[i] % MOST_BONES]),
                                 fabsf(weights[b->bones[i] % MOST_BONES])));
    return most;
}

/* In the normals, UVs and weights. A normal of no length may be replaced. */
static xr_vec3 differences(const face *a, const face *b)
{
    xr_extent box = {0};
    if (b->taken || strcasecmp(a->mesh->texture, b->mesh->texture) != 0 ||
        strcasecmp(a->mesh->shader, b->mesh->shader) != 0 || !a->mesh->links != !b->mesh->links)
        return (xr_vec3){1, 1, 1};
    for (size_t i = 0; i < 3; i++) {
        const xr_vertex p = a->mesh->vertices[a->corners[i]], q = b->mesh->vertices[b->corners[i]];
        xr_extend(&box, (xr_vec3){xr_dot(p.normal, p.normal) > 0 ? distance(p.normal, q.normal) : 0,
                                  fmaxf(fabsf(p.u - q.u), fabsf(p.v - q.v)),
                                  a->mesh->links ? weight_difference(&a->mesh->links[a->corners[i]],
                                                                     &b->mesh->links[b->corners[i]])
                                                 : 0});
    }
    return box.high;
}

static void compare_models(const xr_model *models)
{
    size_t count = 0, other_count = 0;
    const face *const faces = sorted_faces(&models[0], &count);
    face *const others = sorted_faces(&models[1], &other_count);
    xr_extent worst = {0};
    if (count != other_count)
        fail("the counts differ of", "faces");
    for (size_t i = 0, run = 0; i < count; i++) {
        run = by_places(&faces[run], &faces[i]) == 0 ? run : i;
        face *best = NULL;
        xr_vec3 least = {2, 2, 2};
        for (size_t j = run; j < count && by_places(&faces[i], &others[j]) == 0; j++) {
            const xr_vec3 found = differences(&faces[i], &others[j]);
            if (xr_dot(found, found) < xr_dot(least, least)) {
                best = &others[j];
                least = found;
            }
        }
        if (!best || least.x > 2e-3F || least.y > 0 || least.z > 1e-5F)
            fail("a face is missing or changed in", faces[i].mesh->texture);
        best->taken = true;
        xr_extend(&worst, least);
    }
    printf("faces %zu normal %g uv %g weight %g\n", count, (double)worst.high.x,
           (double)worst.high.y, (double)worst.high.z);
}

/* In steps of the first track's keys, with a little room for the rounding of floats. */
static xr_vec3 pose_steps(xr_pose a, xr_pose b, xr_vec3 step)
{
    const xr_quat p = a.rotation, q = b.rotation;
    const float sign = p.x * q.x + p.y * q.y + p.z * q.z + p.w * q.w < 0 ? -1 : 1;
    const float turn =
        fmaxf(fabsf(p.w - sign * q.w),
              distance((xr_vec3){p.x, p.y, p.z}, xr_scale((xr_vec3){q.x, q.y, q.z}, sign)));
    const xr_vec3 off = xr_subtract(a.position, b.position);
    const xr_vec3 steps = {off.x / (fabsf(step.x) + 2e-6F), off.y / (fabsf(step.y) + 2e-6F),
                           off.z / (fabsf(step.z) + 2e-6F)};
    return (xr_vec3){turn * INT16_MAX, distance(steps, (xr_vec3){0}), 0};
}

static void compare_motions(const xr_motion *a, const xr_motion *b, xr_extent *worst)
{
    if (a->frame_count != b->frame_count || a->track_count != b->track_count)
        fail("the frames or tracks differ of", a->name);
    const xr_track *track = a->tracks;
    XR_BRANCHES (records, a->records) {
        const xr_track *other = b->tracks;
        while (strcasecmp(other->bone, track->bone) != 0)
            if (++other == b->tracks + b->track_count)
                fail("there is no track for", track->bone);
        for (size_t frame = 0; frame < a->frame_count; frame++)
            xr_extend(worst, pose_steps(xr_pose_at(a, track, (double)frame),
                                        xr_pose_at(b, other, (double)frame),
                                        xr_get_vec3(records, "translation_scale")));
        track++;
    }
    if (worst->high.x > 1 || worst->high.y > 1)
        fail("a pose is more than a step off in", a->name);
}

int main(int argc, char **argv)
{
    xr_model models[2] = {0};
    const xr_motion *motions[2];
    size_t counts[2] = {0};
    xr_error error = {0};
    if (argc != 3)
        fail("usage:", "same-asset A B");
    for (size_t i = 0; i < 2; i++) {
        xr_file file;
        const xr_formats all = xr_all_formats();
        if (!xr_load_path(&arena, argv[i + 1], &all, &file, &error) ||
            (strcmp(file.format->name, "omf") != 0 && !xr_read_model(&file, &models[i], &error)))
            fail("cannot read:", error.text);
        motions[i] =
            xr_read_motions(&arena, xr_branch(file.tree.root, "motions"), &counts[i], &error);
        if (!motions[i])
            fail("cannot read:", error.text);
    }
    compare_models(models);
    if (counts[0] != counts[1])
        fail("the counts differ of", "motions");
    xr_extent worst = {0};
    for (size_t i = 0; i < counts[0]; i++)
        compare_motions(&motions[0][i], &motions[1][i], &worst);
    printf("motions %zu rotation %g translation %g\n", counts[0], (double)worst.high.x,
           (double)worst.high.y);
    xr_arena_free(&arena);
    return 0;
}
