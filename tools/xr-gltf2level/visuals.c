/* Makes the level's visuals. The game decides for each visual whether it is in view, so meshes are
 * cut by place into small ones, and these are put in groups that it can skip as a whole. */
#include "level.h"

#include "formats/ogf.h"
#include "formats/shared_layouts.h"

/* A visual is cut in two if it has more triangles than the first number, or is longer than the
 * second in metres and has more than the third. The first two are the aims of the SDK's compiler.
 */
enum { MOST_TRIANGLES = 2048, LONGEST_VISUAL = 32, FEW_TRIANGLES = 64, MOST_IN_GROUP = 8 };

typedef struct {
    level *work;
    xr_node *list;
    LIST(xr_extent) boxes; /* of each visual so far */
    /* The visuals that are not yet in a group, and their sectors. */
    LIST(uint32_t) loose;
    LIST(uint32_t) sectors;
} visuals;

static xr_vec3 centre_of(xr_extent box)
{
    return xr_scale(xr_add(box.low, box.high), 0.5F);
}

static void extend_by_box(xr_extent *box, xr_extent other)
{
    xr_extend(box, other.low);
    xr_extend(box, other.high);
}

static xr_extent box_of_centres(const xr_vec3 *centres, const uint32_t *items, size_t count)
{
    xr_extent box = XR_NO_EXTENT;
    for (size_t i = 0; i < count; i++)
        xr_extend(&box, centres[items[i]]);
    return box;
}

/* Reorders the items so that those in the first half of the longest side of their `box` come first.
 * Returns how many those are, which is neither none nor all. */
static size_t halve(const xr_vec3 *centres, xr_extent box, uint32_t *items, size_t count)
{
    const xr_vec3 size = xr_subtract(box.high, box.low);
    const xr_vec3 axis = size.x >= size.y && size.x >= size.z ? (xr_vec3){1, 0, 0}
                         : size.y > size.z                    ? (xr_vec3){0, 1, 0}
                                                              : (xr_vec3){0, 0, 1};
    const float middle = xr_dot(centre_of(box), axis);
    size_t before = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t item = items[i];
        if (xr_dot(centres[item], axis) < middle) {
            items[i] = items[before];
            items[before++] = item;
        }
    }
    return before > 0 && before < count ? before : count / 2;
}

static void cut_into_pieces(xr_arena *arena, batch *group, const xr_vec3 *centres, uint32_t *items,
                            size_t count, uint32_t sector)
{
    const xr_extent box = box_of_centres(centres, items, count);
    const bool is_long = !xr_is_near(box.low, box.high, LONGEST_VISUAL) && group->layout != TREE;
    if (count > (group->layout == TREE ? UINT16_MAX / 3
                 : is_long             ? FEW_TRIANGLES
                                       : MOST_TRIANGLES)) {
        const size_t half = halve(centres, box, items, count);
        cut_into_pieces(arena, group, centres, items, half, sector);
        cut_into_pieces(arena, group, centres, items + half, count - half, sector);
    } else if (count > 0) {
        XR_APPEND(arena, group->pieces, (piece){{0}, {0, 0, 3 * (uint32_t)count}, items, sector});
    }
}

/* A batch outside all sectors may reach into several, so each triangle is asked for its own. */
static void cut_batch(const level *work, batch *group)
{
    const size_t count = group->triangles.count;
    const bool is_placed = group->sector != NO_SECTOR;
    const size_t sector_count = is_placed ? 1 : work->sector_count;
    xr_vec3 *const centres = XR_NEW(work->arena, xr_vec3, count);
    uint32_t *const sectors = XR_NEW(work->arena, uint32_t, count);
    for (size_t i = 0; i < count; i++) {
        for (size_t corner = 0; corner < 3; corner++)
            centres[i] = xr_add(
                centres[i],
                group->vertices.items[group->triangles.items[i].corners[corner]].shape.position);
        centres[i] = xr_scale(centres[i], 1.0F / 3);
        sectors[i] = is_placed ? 0 : sector_at(work, centres[i]);
    }
    const xr_buckets sorted = xr_sort_by_key(work->arena, sectors, sector_count, NULL, count);
    for (uint32_t i = 0; i < sector_count; i++)
        cut_into_pieces(work->arena, group, centres, &sorted.items[sorted.starts[i]],
                        sorted.starts[i + 1] - sorted.starts[i], is_placed ? group->sector : i);
}

static xr_node *add_visual(visuals *all, int64_t type, uint32_t entry, xr_extent box)
{
    xr_tree *const records = &all->work->records;
    xr_node *const visual =
        xr_add_branch(records, all->list, xr_sprintf(records->arena, "%zu", all->boxes.count));
    xr_add_visual_header(records, visual, type, entry, box);
    XR_APPEND(records->arena, all->boxes, box);
    return visual;
}

/* `place` is NULL unless the piece is part of a tree. */
static xr_node *add_piece(visuals *all, const batch *group, const piece *part,
                          const xr_placement *place)
{
    const xr_vec3 margin = {0.001F, 0.001F, 0.001F};
    xr_tree *const records = &all->work->records;
    xr_extent box = XR_NO_EXTENT;
    for (size_t i = 0; i < part->index_range[2]; i++) {
        const uint32_t corner = group->triangles.items[part->triangles[i / 3]].corners[i % 3];
        xr_extend(&box, xr_place_point(place, group->vertices.items[corner].shape.position));
    }
    xr_node *const visual =
        add_visual(all, place ? XR_OGF_TREE_PLAIN : XR_OGF_NORMAL, group->entry,
                   (xr_extent){xr_subtract(box.low, margin), xr_add(box.high, margin)});
    xr_node *const ranges = xr_add_branch(records, visual, "geometry");
    xr_add_table(records, ranges, "vertex_range", "u32 buffer first count", part->vertex_range, 1);
    xr_add_table(records, ranges, "index_range", "u32 buffer first count", part->index_range, 1);
    return visual;
}

static void leave_loose(visuals *all, size_t visual, uint32_t sector)
{
    XR_APPEND(all->work->arena, all->loose, (uint32_t)visual);
    XR_APPEND(all->work->arena, all->sectors, sector);
}

static xr_node *add_group(visuals *all, int64_t type, uint32_t entry, const uint32_t *children,
                          size_t count)
{
    xr_tree *const records = &all->work->records;
    xr_extent box = count > 0 ? XR_NO_EXTENT : (xr_extent){all->work->box.low, all->work->box.low};
    for (size_t i = 0; i < count; i++)
        extend_by_box(&box, all->boxes.items[children[i]]);
    xr_node *const visual = add_visual(all, type, entry, box);
    xr_add_table(records, xr_add_branch(records, visual, "child_links"), "visual", "u32",
                 xr_copy(records->arena, children, count * sizeof *children), count);
    return visual;
}

static void add_tree(visuals *all, const planted_tree *planted)
{
    xr_tree *const records = &all->work->records;
    float *const matrix = XR_NEW(records->arena, float, 16);
    for (size_t row = 0; row < 4; row++)
        memcpy(&matrix[4 * row], row < 3 ? &planted->place.axes[row] : &planted->place.origin,
               sizeof(xr_vec3));
    matrix[15] = 1;
    for (size_t n = 0; n < planted->model->batches.count; n++) {
        const batch *const group = planted->model->batches.items[n];
        for (size_t i = 0; i < group->pieces.count; i++) {
            const char *const channels = "f32 red green blue hemi sun";
            xr_node *const branch = xr_add_branch(
                records, add_piece(all, group, &group->pieces.items[i], &planted->place), "tree");
            xr_add_table(records, branch, "matrix", XR_MATRIX, matrix, 1);
            xr_add_table(records, branch, "light_scale", channels, planted->light_scale, 1);
            xr_add_table(records, branch, "light_bias", channels, planted->light_bias, 1);
        }
    }
}

/* The visuals from `first` on become the children of the impostor. */
static void add_impostor(visuals *all, const xr_node *recorded, size_t first)
{
    level *const work = all->work;
    const size_t count = all->boxes.count - first;
    uint32_t *const children = XR_NEW(work->arena, uint32_t, count);
    for (size_t i = 0; i < count; i++)
        children[i] = (uint32_t)(first + i);
    const uint32_t entry = entry_number(work, xr_get_string(recorded, "shader"),
                                        xr_get_string(recorded, "texture"), NULL);
    xr_node *const corners = xr_add_branch(
        &work->records, add_group(all, XR_OGF_LOD, entry, children, count), "impostor");
    XR_RECORDS (corner, recorded, "corner")
        xr_add_copy(&work->records, corners, corner)->key = "vertex";
}

/* An impostor is a picture of its trees, so it is kept only while all of them are where they were.
 * `numbers` are those of the trees under one impostor, or of a single tree. */
static void add_trees_of_impostor(visuals *all, const uint32_t *numbers, size_t count)
{
    level *const work = all->work;
    const planted_tree *const first = &work->trees.items[numbers[0]];
    const xr_node *const recorded = first->impostor ? records_of(work, first->impostor) : NULL;
    const uint32_t sector =
        first->sector == NO_SECTOR ? sector_at(work, first->place.origin) : first->sector;
    size_t start = all->boxes.count;
    for (size_t i = 0; i < count; i++)
        add_tree(all, &work->trees.items[numbers[i]]);
    if (recorded && xr_get_float(recorded, "tree_count") == (float)count) {
        add_impostor(all, recorded, start);
        start = all->boxes.count - 1;
        work->lost_impostors--;
    }
    for (size_t i = start; i < all->boxes.count; i++)
        leave_loose(all, i, sector);
}

static void add_trees(visuals *all)
{
    level *const work = all->work;
    const size_t count = work->trees.count, nodes = work->gltf->node_count;
    uint32_t *const keys = XR_NEW(work->arena, uint32_t, count);
    for (size_t i = 0; i < count; i++) {
        const xr_gltf_node *const impostor = work->trees.items[i].impostor;
        keys[i] = (uint32_t)(impostor ? (size_t)(impostor - work->gltf->nodes) : nodes + i);
    }
    const xr_buckets sorted = xr_sort_by_key(work->arena, keys, nodes + count, NULL, count);
    for (size_t key = 0; key < nodes + count; key++)
        if (sorted.starts[key + 1] > sorted.starts[key])
            add_trees_of_impostor(all, &sorted.items[sorted.starts[key]],
                                  sorted.starts[key + 1] - sorted.starts[key]);
    xr_add_warning(work->warnings, work->lost_impostors,
                   "impostors are left out, since their trees were changed; those are drawn in "
                   "full at any distance");
}

/* Returns the number of the group at the top. A child must come before its parent. */
static uint32_t add_hierarchy(visuals *all, const xr_vec3 *centres, uint32_t *items, size_t count)
{
    if (count <= MOST_IN_GROUP) {
        add_group(all, XR_OGF_HIERARCHY, 0, items, count);
    } else {
        const size_t half = halve(centres, box_of_centres(centres, items, count), items, count);
        const uint32_t first = add_hierarchy(all, centres, items, half);
        const uint32_t second = add_hierarchy(all, centres, items + half, count - half);
        add_group(all, XR_OGF_HIERARCHY, 0, (const uint32_t[]){first, second}, 2);
    }
    return (uint32_t)all->boxes.count - 1;
}

static const uint32_t *add_sector_roots(visuals *all)
{
    const level *const work = all->work;
    xr_vec3 *const centres = XR_NEW(work->arena, xr_vec3, all->boxes.count);
    for (size_t i = 0; i < all->boxes.count; i++)
        centres[i] = centre_of(all->boxes.items[i]);
    const xr_buckets sorted =
        xr_sort_by_key(work->arena, all->sectors.items, work->sector_count, NULL, all->loose.count);
    for (size_t i = 0; i < all->loose.count; i++)
        sorted.items[i] = all->loose.items[sorted.items[i]];
    uint32_t *const roots = XR_NEW(work->arena, uint32_t, work->sector_count);
    for (size_t i = 0; i < work->sector_count; i++)
        roots[i] = add_hierarchy(all, centres, &sorted.items[sorted.starts[i]],
                                 sorted.starts[i + 1] - sorted.starts[i]);
    return roots;
}

const uint32_t *add_visuals(level *work, geometry *geom)
{
    visuals all = {.work = work,
                   .list = xr_add_branch(&work->records, work->records.root, "visuals")};
    for (size_t i = 0; i < work->all_batches.count; i++) {
        cut_batch(work, work->all_batches.items[i]);
        pack_batch(geom, work->all_batches.items[i]);
    }
    for (size_t n = 0; n < work->batches.count; n++) {
        const batch *const group = work->batches.items[n];
        for (size_t i = 0; i < group->pieces.count; i++) {
            leave_loose(&all, all.boxes.count, group->pieces.items[i].sector);
            add_piece(&all, group, &group->pieces.items[i], NULL);
        }
    }
    add_trees(&all);
    return add_sector_roots(&all);
}
