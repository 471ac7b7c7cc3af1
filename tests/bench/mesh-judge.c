/* mesh-judge THEIRS.ogf OURS.ogf: compares two compilations of one model. It reads the bytes itself
 * and shares no code with xr. For each mesh that has the same texture and number of triangles in
 * both, it prints rows of a name, their figure, our figure and the number of triangles:
 *
 *   plain16, plain32    cache misses per triangle, in a first-in first-out cache of that size
 *   window16, window32  the same for a progressive mesh, at full detail and at each fifth of their
 *                       levels of detail
 *   mean, most          at each such fifth, the mean and the greatest distance between that level
 *                       and the full surface, as a share of the mesh's diagonal
 *
 * Our level is the finest that has no more triangles than theirs. Without one, it counts as
 * infinitely far. */
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_MESHES = 1024, STEPS = 5 };
enum { HEADER = 1, TEXTURE, VERTICES, INDICES, WINDOWS = 6, CHILDREN = 9 };

typedef struct {
    const uint8_t *data;
    size_t size;
} bytes;

typedef struct {
    const char *texture;
    const uint8_t *positions, *indices, *windows;
    size_t stride, index_count, window_count;
} mesh;

/* The triangles that one level of detail draws. */
typedef struct {
    const mesh *owner;
    size_t first_index, count;
} level;

typedef struct {
    double x, y, z;
} point;

typedef struct {
    point corners[3], centre;
    double radius;
} face;

typedef struct {
    double sum, area, most;
} distances;

static size_t number_at(const uint8_t *data, size_t size)
{
    size_t value = 0;
    while (size-- > 0)
        value = value << 8 | data[size];
    return value;
}

static bytes chunk(bytes list, size_t id)
{
    for (size_t at = 0; at + 8 <= list.size; at += 8 + number_at(list.data + at + 4, 4))
        if ((number_at(list.data + at, 4) & INT32_MAX) == id)
            return (bytes){list.data + at + 8, number_at(list.data + at + 4, 4)};
    return (bytes){0};
}

static size_t read_meshes(bytes visual, mesh *meshes, size_t count)
{
    const bytes vertices = chunk(visual, VERTICES), indices = chunk(visual, INDICES);
    const bytes windows = chunk(visual, WINDOWS), children = chunk(visual, CHILDREN);
    for (size_t i = 0; chunk(children, i).size > 0; i++)
        count = read_meshes(chunk(children, i), meshes, count);
    if (vertices.size <= 8 || !indices.data || count == MOST_MESHES)
        return count;
    const size_t stride = (vertices.size - 8) / number_at(vertices.data + 4, 4);
    const size_t bone_bytes = stride == 64 ? 4 : stride == 70 ? 6 : stride == 76 ? 8 : 0;
    meshes[count] = (mesh){.texture = (const char *)chunk(visual, TEXTURE).data,
                           .positions = vertices.data + 8 + bone_bytes,
                           .indices = indices.data + 4,
                           .windows = windows.data ? windows.data + 20 : NULL,
                           .stride = stride,
                           .index_count = number_at(indices.data, 4),
                           .window_count = windows.data ? number_at(windows.data + 16, 4) : 0};
    return count + 1;
}

static size_t read_model(const char *path, uint8_t *room, size_t room_size, mesh *meshes)
{
    FILE *const file = fopen(path, "rb");
    if (!file)
        exit(2);
    const bytes model = {room, fread(room, 1, room_size, file)};
    fclose(file);
    const bytes header = chunk(model, HEADER);
    return model.size < room_size && header.data && header.data[0] == 4
               ? read_meshes(model, meshes, 0)
               : 0;
}

static level level_of(const mesh *owner, size_t window)
{
    if (!owner->windows)
        return (level){owner, 0, owner->index_count / 3};
    const uint8_t *const row = owner->windows + 8 * window;
    return (level){owner, number_at(row, 4), number_at(row + 4, 2)};
}

static size_t index_at(level drawn, size_t corner)
{
    return number_at(drawn.owner->indices + 2 * (drawn.first_index + corner), 2);
}

static double misses_per_triangle(level drawn, size_t cache_size)
{
    size_t cache[32] = {0}, misses = 0;
    for (size_t i = 0; i < 3 * drawn.count; i++) {
        size_t slot = 0;
        while (slot < cache_size && cache[slot] != index_at(drawn, i) + 1)
            slot++;
        if (slot == cache_size)
            cache[misses++ % cache_size] = index_at(drawn, i) + 1;
    }
    return (double)misses / (double)drawn.count;
}

static point minus(point a, point b)
{
    return (point){a.x - b.x, a.y - b.y, a.z - b.z};
}

static point between(point a, point b, double share)
{
    return (point){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share, a.z + (b.z - a.z) * share};
}

static double dot(point a, point b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static double length(point a)
{
    return sqrt(dot(a, a));
}

static point cross(point a, point b)
{
    return (point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static point normal_of(const face *own)
{
    return cross(minus(own->corners[1], own->corners[0]), minus(own->corners[2], own->corners[0]));
}

static int compare_faces(const void *one, const void *other)
{
    return memcmp(one, other, sizeof(point[3]));
}

static face *sorted_faces(level drawn)
{
    face *const faces = calloc(drawn.count + 1, sizeof *faces);
    if (!faces)
        exit(2);
    for (size_t i = 0; i < drawn.count; i++) {
        point *const corners = faces[i].corners;
        for (size_t corner = 0; corner < 3; corner++) {
            const size_t vertex = index_at(drawn, 3 * i + corner);
            float xyz[3];
            memcpy(xyz, drawn.owner->positions + vertex * drawn.owner->stride, sizeof xyz);
            corners[corner] = (point){(double)xyz[0], (double)xyz[1], (double)xyz[2]};
        }
        faces[i].centre = between(between(corners[0], corners[1], 0.5), corners[2], 1.0 / 3);
        for (size_t corner = 0; corner < 3; corner++)
            faces[i].radius =
                fmax(faces[i].radius, length(minus(corners[corner], faces[i].centre)));
    }
    qsort(faces, drawn.count, sizeof *faces, compare_faces);
    return faces;
}

static double distance_to_face(point from, const face *own)
{
    const point normal = normal_of(own);
    bool is_above = dot(normal, normal) > 0;
    double nearest = INFINITY;
    for (size_t i = 0; i < 3; i++) {
        const point a = own->corners[i], b = own->corners[(i + 1) % 3], edge = minus(b, a);
        const double share = fmin(fmax(dot(minus(from, a), edge) / dot(edge, edge), 0), 1);
        nearest = fmin(nearest, length(minus(from, between(a, b, share))));
        is_above &= dot(cross(edge, minus(from, a)), normal) >= 0;
    }
    return is_above ? fabs(dot(minus(from, own->corners[0]), normal)) / length(normal) : nearest;
}

/* The search starts at `*nearest`, the face that was nearest to the sample before. */
static double distance_to_surface(point from, const face *faces, size_t count, size_t *nearest)
{
    double least = distance_to_face(from, &faces[*nearest]);
    for (size_t i = 0; i < count; i++) {
        const point way = minus(from, faces[i].centre);
        if (dot(way, way) >= (least + faces[i].radius) * (least + faces[i].radius))
            continue;
        const double distance = distance_to_face(from, &faces[i]);
        if (distance < least) {
            least = distance;
            *nearest = i;
        }
    }
    return least;
}

/* Cuts each face of `from` into four, and measures from the middle of each part. */
static void measure(distances *all, const face *from, size_t count, const face *to, size_t to_count)
{
    size_t nearest = 0;
    for (const face *own = from; own < from + count; own++) {
        const double area = length(normal_of(own));
        all->area += area;
        if (bsearch(own, to, to_count, sizeof *to, compare_faces))
            continue;
        for (size_t i = 0; i < 4; i++) {
            const point sample = i < 3 ? between(own->centre, own->corners[i], 0.5) : own->centre;
            const double distance = distance_to_surface(sample, to, to_count, &nearest);
            all->sum += distance * area / 4;
            all->most = fmax(all->most, distance);
        }
    }
}

static double diagonal_of(const face *faces, size_t count)
{
    point low = faces[0].corners[0], high = low;
    for (size_t i = 0; i < 3 * count; i++) {
        const point own = faces[i / 3].corners[i % 3];
        low = (point){fmin(low.x, own.x), fmin(low.y, own.y), fmin(low.z, own.z)};
        high = (point){fmax(high.x, own.x), fmax(high.y, own.y), fmax(high.z, own.z)};
    }
    return length(minus(high, low));
}

/* Measures both ways, so that a part that is lost counts as much as one that sticks out. */
static distances distances_to_full(level coarse)
{
    const level full = level_of(coarse.owner, 0);
    face *const few = sorted_faces(coarse), *const many = sorted_faces(full);
    const double diagonal = diagonal_of(many, full.count);
    distances all = {0};
    measure(&all, few, coarse.count, many, full.count);
    measure(&all, many, full.count, few, coarse.count);
    free(few);
    free(many);
    return (distances){all.sum / diagonal, all.area, all.most / diagonal};
}

static void compare_misses(const char *name, level theirs, level ours)
{
    for (size_t size = 16; size <= 32; size *= 2)
        printf("%s%zu %g %g %zu\n", name, size, misses_per_triangle(theirs, size),
               misses_per_triangle(ours, size), theirs.count);
}

static void compare_level(level theirs, const mesh *ours)
{
    size_t window = 0;
    while (window < ours->window_count && level_of(ours, window).count > theirs.count)
        window++;
    const distances a = distances_to_full(theirs);
    distances b = {1e9, 1, 1e9};
    if (window < ours->window_count) {
        b = distances_to_full(level_of(ours, window));
        compare_misses("window", theirs, level_of(ours, window));
    }
    printf("mean %g %g %zu\n", a.sum / a.area, b.sum / b.area, theirs.count);
    printf("most %g %g %zu\n", a.most, b.most, theirs.count);
}

static void compare_meshes(const mesh *theirs, const mesh *ours)
{
    compare_misses(theirs->windows ? "window" : "plain", level_of(theirs, 0), level_of(ours, 0));
    for (size_t step = 1, last = 0; theirs->windows && step <= STEPS; step++) {
        const size_t window = (theirs->window_count - 1) * step / STEPS;
        if (window > last && level_of(theirs, window).count > 0)
            compare_level(level_of(theirs, window), ours);
        last = window;
    }
}

int main(int argc, char **argv)
{
    static uint8_t room[2][1 << 26];
    static mesh theirs[MOST_MESHES], ours[MOST_MESHES];
    if (argc != 3)
        return 2;
    const size_t their_count = read_model(argv[1], room[0], sizeof room[0], theirs);
    const size_t our_count = read_model(argv[2], room[1], sizeof room[1], ours);
    for (const mesh *a = theirs; a < theirs + their_count; a++) {
        for (mesh *b = ours; b < ours + our_count; b++) {
            if (a->texture && b->texture && strcmp(a->texture, b->texture) == 0 &&
                level_of(a, 0).count == level_of(b, 0).count && !a->windows == !b->windows) {
                compare_meshes(a, b);
                b->texture = NULL; /* it is taken */
                break;
            }
        }
    }
    return 0;
}
