/* Finds the ground of each slot. The triangles are clipped to the slots, one row of the grid at a
 * time, which gives pieces. The game drops each plant from the top of its slot, so a roof within
 * the slot's heights would get the grass. Hence, where pieces lie over one another, only one of
 * them is ground: the one near the slot's old heights, or else the lowest. Whether they do is told
 * by a small grid of probes in the slot. */
#include "grass.h"

#include "base/sort.h"

enum { PROBES_A_SIDE = 6, MOST_CORNERS = 16 };

/* Ground that has moved by up to this many metres is still known by its old heights. */
#define FARTHEST_MOVE 2.0F
/* A surface this near to the ground is a kerb or a slab, and grass grows on top of it. */
#define HIGHEST_STEP 0.3F

typedef struct {
    xr_vec3 corners[MOST_CORNERS];
    size_t count;
} polygon;

typedef struct {
    const ground_triangle *triangle;
    size_t column;
    float low, high;
    float distance, rank; /* pieces are tried in the order of these two */
    uint64_t probes;      /* a bit for each that it covers */
    bool is_ground;
} piece;

/* Keeps the part on one side of a line: where `way`, which is 1 or -1, times x or z is past `edge`.
 */
static polygon clip(const polygon *whole, bool along_x, float edge, float way)
{
    polygon part = {.count = 0};
    for (size_t i = 0; i < whole->count && part.count + 2 <= MOST_CORNERS; i++) {
        const xr_vec3 a = whole->corners[i], b = whole->corners[(i + 1) % whole->count];
        const float from = way * ((along_x ? a.x : a.z) - edge);
        const float to = way * ((along_x ? b.x : b.z) - edge);
        if (from > 0)
            part.corners[part.count++] = a;
        if ((from > 0) != (to > 0))
            part.corners[part.count++] = xr_add(a, xr_scale(xr_subtract(b, a), from / (from - to)));
    }
    return part;
}

static polygon clip_to_strip(const polygon *whole, bool along_x, float start)
{
    const polygon half = clip(whole, along_x, start, 1);
    return clip(&half, along_x, start + XR_SLOT_METRES, -1);
}

static xr_extent box_of(const xr_vec3 *corners, size_t count)
{
    xr_extent box = XR_NO_EXTENT;
    for (size_t i = 0; i < count; i++)
        xr_extend(&box, corners[i]);
    return box;
}

static float edge_of(size_t place, int64_t offset)
{
    return (float)(((int64_t)place - offset) * XR_SLOT_METRES);
}

/* Returns the column or row that a coordinate is in, or the nearest of the `count` that there are.
 */
static size_t place_of(float coordinate, int64_t offset, size_t count)
{
    const int64_t place = (int64_t)floorf(coordinate / XR_SLOT_METRES) + offset;
    return place < 0 ? 0 : xr_min((size_t)place, count - 1);
}

static xr_vec3 probe_at(const xr_slot_grid *grid, size_t column, size_t row, size_t probe)
{
    const float step = (float)XR_SLOT_METRES / PROBES_A_SIDE;
    const size_t east = probe % PROBES_A_SIDE, north = probe / PROBES_A_SIDE;
    return (xr_vec3){edge_of(column, grid->offset_x) + step * ((float)east + 0.5F), 0,
                     edge_of(row, grid->offset_z) + step * ((float)north + 0.5F)};
}

static bool covers(const ground_triangle *triangle, xr_vec3 point)
{
    for (size_t i = 0; i < 3; i++) {
        const xr_vec3 a = xr_subtract(triangle->corners[i], point);
        const xr_vec3 b = xr_subtract(triangle->corners[(i + 1) % 3], point);
        if (a.z * b.x < a.x * b.z)
            return false;
    }
    return true;
}

bool get_heights(const xr_slot_grid *grid, const xr_grass_slot *slot, float *bottom, float *top)
{
    const bool is_old = grid->version == 2;
    *bottom = is_old ? slot->y_bottom : (float)(LOWEST_GROUND + BASE_STEP * slot->y_base);
    *top = is_old ? slot->y_top : *bottom + (float)(HEIGHT_STEP * slot->y_height);
    return is_old ? *bottom < *top : slot->y_base > 0;
}

static piece piece_of(const ground_search *search, const ground_triangle *triangle, size_t column,
                      size_t row, xr_extent box)
{
    const xr_slot_grid *const grid = search->grid;
    piece part = {triangle, column, box.low.y, box.high.y, FARTHEST_MOVE, .rank = box.low.y};
    float bottom, top;
    if (search->prefers_highest)
        part.rank = -part.high;
    else if (get_heights(grid, &grid->slots[row * grid->columns + column], &bottom, &top))
        part.distance = fminf(fmaxf(fmaxf(part.low - top, bottom - part.high), 0), FARTHEST_MOVE);
    for (size_t probe = 0; probe < (size_t)PROBES_A_SIDE * PROBES_A_SIDE; probe++)
        part.probes |= (uint64_t)covers(triangle, probe_at(grid, column, row, probe)) << probe;
    return part;
}

static void cut_into_pieces(xr_buffer *pieces, const ground_search *search,
                            const ground_triangle *triangle, size_t row)
{
    const xr_slot_grid *const grid = search->grid;
    const polygon whole = {{triangle->corners[0], triangle->corners[1], triangle->corners[2]}, 3};
    const polygon strip = clip_to_strip(&whole, false, edge_of(row, grid->offset_z));
    if (strip.count == 0)
        return;
    const xr_extent box = box_of(strip.corners, strip.count);
    const size_t last = place_of(box.high.x, grid->offset_x, grid->columns);
    for (size_t column = place_of(box.low.x, grid->offset_x, grid->columns); column <= last;
         column++) {
        const polygon part = clip_to_strip(&strip, true, edge_of(column, grid->offset_x));
        if (part.count == 0)
            continue;
        const piece next =
            piece_of(search, triangle, column, row, box_of(part.corners, part.count));
        xr_put(pieces, &next, sizeof next);
    }
}

static int in_order_of_trial(const void *first, const void *second)
{
    const piece *const a = first, *const b = second;
    if (a->column != b->column)
        return a->column < b->column ? -1 : 1;
    if (a->distance != b->distance)
        return a->distance < b->distance ? -1 : 1;
    if (a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    return (a->triangle > b->triangle) - (a->triangle < b->triangle);
}

static void take(slot_ground *ground, piece *part)
{
    part->is_ground = true;
    ground->low = fminf(ground->low, part->low);
    ground->high = fmaxf(ground->high, part->high);
}

/* Neighbours share the probes on their common edge, so a piece may repeat a few. */
static bool is_mostly_new(const piece *part, uint64_t covered)
{
    return __builtin_popcountll(part->probes & ~covered) >
           __builtin_popcountll(part->probes & covered);
}

/* Takes each piece that lies beside the ground so far, and at most `rise` above it. Returns whether
 * a piece that it has left lies over that ground. */
static bool spread(slot_ground *ground, uint64_t *covered, piece *pieces, size_t count, float rise)
{
    bool is_roofed = false;
    for (piece *part = pieces; part < pieces + count; part++) {
        if (is_mostly_new(part, *covered) &&
            (!*covered || part->distance == 0 || part->low <= ground->high + rise)) {
            take(ground, part);
            *covered |= part->probes;
        }
        is_roofed |= part->low > ground->high + rise && (part->probes & *covered) != 0;
    }
    return is_roofed;
}

/* What is beside the ground and far above it may be the top of a cliff. But if the slot has a roof
 * it is the top of a wall, and the roof would come within the slot's heights with it. */
static slot_ground choose_ground(piece *pieces, size_t count)
{
    slot_ground ground = {INFINITY, -INFINITY, .point_count = 0};
    uint64_t covered = 0;
    if (!spread(&ground, &covered, pieces, count, HIGHEST_STEP))
        spread(&ground, &covered, pieces, count, INFINITY);
    if (count > 0 && !covered)
        take(&ground, pieces);
    const float floor = ground.low - HIGHEST_STEP, ceiling = ground.high + HIGHEST_STEP;
    for (piece *part = pieces; part < pieces + count; part++) {
        if (part->low >= floor && part->high <= ceiling)
            take(&ground, part);
        ground.has_other_floors |= !part->is_ground && part->probes;
    }
    return ground;
}

/* Drops a plant onto the ground at a probe, and adds the point where it lands. */
static bool add_point(slot_ground *ground, const piece *pieces, size_t count, size_t probe,
                      xr_vec3 point)
{
    point.y = -INFINITY;
    for (const piece *part = pieces; part < pieces + count; part++) {
        if (!part->is_ground || !(part->probes >> probe & 1))
            continue;
        const xr_vec3 *const at = part->triangle->corners;
        const xr_vec3 normal = xr_face_normal(at[0], at[1], at[2]);
        const float y =
            at[0].y - (normal.x * (point.x - at[0].x) + normal.z * (point.z - at[0].z)) / normal.y;
        if (y > point.y) {
            point.y = y;
            ground->points[ground->point_count] = point;
            ground->normals[ground->point_count] = normal;
        }
    }
    ground->point_count += isfinite(point.y) != 0;
    return isfinite(point.y);
}

static void add_points(slot_ground *ground, const piece *pieces, size_t count,
                       const xr_slot_grid *grid, size_t row)
{
    /* The probes of the first quarter, from its middle outwards, and where each quarter starts. */
    static const uint8_t probes[] = {7, 1, 6, 8, 13, 0, 2, 12, 14}, starts[] = {0, 3, 18, 21};
    for (size_t quarter = 0; quarter < QUARTERS; quarter++) {
        for (size_t i = 0; i < XR_COUNT(probes); i++) {
            const size_t probe = (size_t)starts[quarter] + probes[i];
            if (add_point(ground, pieces, count, probe, probe_at(grid, pieces->column, row, probe)))
                break;
        }
    }
    if (ground->point_count > 0)
        return;
    /* The ground is a sliver between the probes, so the middle of the slot stands in for it. */
    ground->points[0] = (xr_vec3){edge_of(pieces->column, grid->offset_x) + 1, ground->high,
                                  edge_of(row, grid->offset_z) + 1};
    ground->normals[ground->point_count++] = (xr_vec3){0, 1, 0};
}

static void visit_row(const ground_search *search, size_t row, piece *pieces, size_t count)
{
    const xr_slot_grid *const grid = search->grid;
    xr_sort(pieces, count, sizeof *pieces, in_order_of_trial);
    for (size_t column = 0, first = 0, end = 0; column < grid->columns; column++, first = end) {
        while (end < count && pieces[end].column == column)
            end++;
        slot_ground ground = choose_ground(pieces + first, end - first);
        if (end > first)
            add_points(&ground, pieces + first, end - first, grid, row);
        search->visit(search->context, &grid->slots[row * grid->columns + column], &ground);
    }
}

/* Each triangle waits in the list of the next row that it reaches into. The lists are linked by the
 * triangles' numbers, counted from 1. */
void find_ground(xr_arena *arena, const ground_search *search)
{
    const xr_slot_grid *const grid = search->grid;
    const ground_triangle *const triangles = search->level->ground.items;
    size_t *const first = XR_NEW(arena, size_t, grid->rows + 1);
    size_t *const next = XR_NEW(arena, size_t, search->level->ground.count);
    for (size_t i = 0; i < search->level->ground.count; i++) {
        const size_t row =
            place_of(box_of(triangles[i].corners, 3).low.z, grid->offset_z, grid->rows);
        next[i] = first[row];
        first[row] = i + 1;
    }
    xr_buffer pieces = {0};
    xr_room(&pieces, sizeof(piece)); /* so that an empty row has an address too */
    for (size_t row = 0; row < grid->rows; row++) {
        pieces.size = 0;
        while (first[row]) {
            const size_t i = first[row] - 1;
            first[row] = next[i];
            cut_into_pieces(&pieces, search, &triangles[i], row);
            if (box_of(triangles[i].corners, 3).high.z > edge_of(row + 1, grid->offset_z)) {
                next[i] = first[row + 1];
                first[row + 1] = i + 1;
            }
        }
        visit_row(search, row, (void *)pieces.data, pieces.size / sizeof(piece));
    }
    xr_buffer_free(&pieces);
}
