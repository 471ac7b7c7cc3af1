#include "vertex_maps.h"

#include "formats/object.h"

enum { PAIR_SIZE = 8, CORNER_SIZE = 8 };

static const char *weight_map_of(const bone *own)
{
    return xr_get_string(own->rest.records, "weight_map");
}

static const bone *owner_of(const edit *state, const xr_names *owners, const xr_node *records)
{
    const size_t number = xr_find_number(owners, xr_get_string(records, "name"));
    return xr_holds_weights(records) && number != SIZE_MAX ? &state->bones[number] : NULL;
}

/* A weight map follows its bone if it was named after it, and if no other would have its name. */
static bool follows_its_bone(const edit *state, const xr_names *owners, const bone *own)
{
    const size_t other = xr_find_number(owners, own->name);
    return is_renamed(own) && xr_same_name(weight_map_of(own), own->old_name) &&
           (other == SIZE_MAX || is_deleted(&state->bones[other]) ||
            xr_same_name(state->bones[other].old_name, own->name));
}

static bool have_added_bones_own_maps(edit *state)
{
    const bone *const added = state->bones + state->skeleton.bone_count;
    for (const bone *own = added; own < state->bones + state->count; own++)
        for (const bone *other = state->bones; other < added; other++)
            if (!is_deleted(other) && xr_same_name(weight_map_of(other), own->name))
                return xr_fail(&state->job->error,
                               "`%s` is the weight_map of the bone `%s`, so the two would share "
                               "their vertices; choose another name",
                               shown(state, own->name), shown(state, other->name));
    return true;
}

bool rename_weight_maps(edit *state)
{
    const xr_names owners = xr_index_weight_maps(state->arena, &state->skeleton);
    XR_BRANCHES (mesh, xr_branch(state->tree->root, "meshes")) {
        XR_BRANCHES (records, xr_newest_branch(mesh, "vmaps")) {
            const bone *const own = owner_of(state, &owners, records);
            if (own && follows_its_bone(state, &owners, own))
                xr_record(records, "name")->text = own->name;
        }
    }
    for (const bone *own = state->bones; own < state->bones + state->skeleton.bone_count; own++)
        if (follows_its_bone(state, &owners, own))
            xr_record(own->rest.records, "weight_map")->text = own->name;
    return have_added_bones_own_maps(state);
}

static void read_entries(xr_arena *arena, vmap *map)
{
    const xr_node *const values = xr_vmap_values(map->records);
    for (size_t i = 0; values && i < values->count; i++) {
        XR_APPEND(arena, *map, (entry){0});
        memcpy(map->items[i].value, xr_row(values, i), values->shape->size);
    }
}

/* If the heir of a bone has no map in this mesh, the first map that it inherits becomes that. */
static void choose_heirs(vertex_maps *all)
{
    const edit *const state = all->state;
    vmap **const homes = XR_NEW(state->arena, vmap *, state->count);
    for (vmap *map = all->maps + all->map_count; map-- > all->maps;)
        if (map->bone && !is_deleted(map->bone) && xr_record(map->records, "weight"))
            homes[map->bone - state->bones] = map;
    for (vmap *map = all->maps; map < all->maps + all->map_count; map++) {
        if (!map->bone || !is_deleted(map->bone) || !xr_record(map->records, "weight"))
            continue;
        vmap **const home = &homes[map->bone->heir - state->bones];
        if (!*home) {
            *home = map;
            xr_record(map->records, "name")->text = xr_name_weight_map(&map->bone->heir->rest);
        }
        map->heir = (*home)->heir = *home;
    }
}

bool read_vertex_maps(vertex_maps *all, edit *state, xr_node *mesh)
{
    const xr_names owners = xr_index_weight_maps(state->arena, &state->skeleton);
    const xr_nodes list = xr_list_branches(state->arena, xr_newest_branch(mesh, "vmaps"));
    const xr_node *const vmrefs = xr_record(xr_branch(mesh, "vmrefs"), "vmref");
    *all = (vertex_maps){state, mesh, XR_NEW(state->arena, vmap, list.count), list.count, NULL, 0};
    bool is_affected = false;
    for (size_t i = 0; i < list.count; i++) {
        all->maps[i] = (vmap){list.items[i], .bone = owner_of(state, &owners, list.items[i])};
        is_affected |= all->maps[i].bone && is_deleted(all->maps[i].bone);
    }
    if (!is_affected || !vmrefs)
        return false;
    for (size_t i = 0; i < list.count; i++)
        read_entries(state->arena, &all->maps[i]);
    choose_heirs(all);
    all->vmrefs = XR_NEW(state->arena, const uint8_t *, vmrefs->count);
    for (const uint8_t *row = vmrefs->data; all->vmref_count < vmrefs->count;
         row += xr_row_size(vmrefs->shape, row))
        all->vmrefs[all->vmref_count++] = row;
    return true;
}

/* One entry of one map, as a vmref lists it. */
typedef struct {
    vmap *map;
    uint32_t index;
} pair;

static pair pair_at(const vertex_maps *all, const uint8_t *vmref, size_t i)
{
    const uint8_t *const at = vmref + 1 + i * PAIR_SIZE;
    return (pair){&all->maps[xr_u32(at)], xr_u32(at + 4)};
}

static float weight_at(pair at)
{
    return xr_f32(at.map->items[at.index].value);
}

float deleted_share(const vertex_maps *all, size_t vmref)
{
    float deleted = 0, total = 0;
    for (size_t i = 0; i < *all->vmrefs[vmref]; i++) {
        const pair at = pair_at(all, all->vmrefs[vmref], i);
        if (at.map->bone && weight_at(at) > 0) {
            total += weight_at(at);
            deleted += is_deleted(at.map->bone) ? weight_at(at) : 0;
        }
    }
    return total > 0 ? deleted / total : 0;
}

/* Returns an entry in the heir's map with the sum of some weights, of which `first` is one. The
 * vmrefs of one vertex share their weights, and so they share this entry too. */
static pair inherit(xr_arena *arena, pair first, float sum)
{
    vmap *const heir = first.map->heir;
    const uint32_t known = first.map->items[first.index].sum;
    if (heir == first.map && sum == weight_at(first))
        return first;
    if (known && weight_at((pair){heir, known - 1}) == sum)
        return (pair){heir, known - 1};
    XR_APPEND(arena, *heir, (entry){0});
    memcpy(heir->items[heir->count - 1].value, &sum, sizeof sum);
    first.map->items[first.index].sum = (uint32_t)heir->count;
    return (pair){heir, (uint32_t)heir->count - 1};
}

/* Replaces a vmref by one in which the weights that have one heir are one pair, and marks its
 * entries as used by this corner. */
static void merge_vmref(vertex_maps *all, size_t vmref, uint32_t vertex, uint32_t face)
{
    const uint8_t *const old = all->vmrefs[vmref];
    uint8_t *const row = xr_alloc(all->state->arena, 1 + (size_t)*old * PAIR_SIZE, 1);
    bool is_merged[UINT8_MAX] = {0};
    for (size_t i = 0; i < *old; i++) {
        pair at = pair_at(all, old, i);
        if (is_merged[i])
            continue;
        float sum = weight_at(at);
        for (size_t later = i + 1; at.map->heir && later < *old; later++) {
            if (pair_at(all, old, later).map->heir == at.map->heir) {
                sum += weight_at(pair_at(all, old, later));
                is_merged[later] = true;
            }
        }
        at = at.map->heir ? inherit(all->state->arena, at, sum) : at;
        entry *const used = &at.map->items[at.index];
        used->vertex = used->is_used ? used->vertex : vertex;
        used->face = used->is_used ? used->face : face;
        used->is_used = true;
        uint8_t *const out = row + 1 + (size_t)(*row)++ * PAIR_SIZE;
        xr_set_u32(out, (uint32_t)(at.map - all->maps));
        xr_set_u32(out + 4, at.index);
    }
    all->vmrefs[vmref] = row;
}

/* Gives a table of the map, if it has that, the member at `offset` of each entry that is used. */
static void write_column(xr_arena *arena, const vmap *map, xr_node *table, size_t offset)
{
    if (!table)
        return;
    const size_t size = table->shape->size;
    uint8_t *const rows = xr_alloc(arena, map->count, size);
    table->data = rows;
    table->count = 0;
    for (const entry *next = map->items; next < map->items + map->count; next++)
        if (next->is_used)
            memcpy(rows + size * table->count++, (const uint8_t *)next + offset, size);
}

/* A map goes if it has lost all its entries, or its bone. */
static void write_maps(vertex_maps *all)
{
    xr_arena *const arena = all->state->arena;
    xr_nodes kept = {0};
    for (vmap *map = all->maps; map < all->maps + all->map_count; map++) {
        uint32_t used = 0;
        for (size_t i = 0; i < map->count; i++) {
            map->items[i].number = used;
            used += map->items[i].is_used;
        }
        if (used == 0 && (map->count > 0 || (map->bone && is_deleted(map->bone))))
            continue;
        const xr_node *const values = xr_vmap_values(map->records);
        write_column(arena, map, values ? xr_record(map->records, values->key) : NULL,
                     offsetof(entry, value));
        write_column(arena, map, xr_record(map->records, "vertex_index"), offsetof(entry, vertex));
        write_column(arena, map, xr_record(map->records, "face_index"), offsetof(entry, face));
        map->number = (uint32_t)kept.count;
        XR_APPEND(arena, kept, map->records);
    }
    xr_set_items(xr_newest_branch(all->mesh, "vmaps"), kept);
}

/* `numbers` is 1 for each vmref that is used, and gets the new number of that. */
static void write_vmrefs(const vertex_maps *all, uint32_t *numbers)
{
    xr_node *const table = xr_record(xr_branch(all->mesh, "vmrefs"), "vmref");
    xr_buffer rows = {0};
    table->count = 0;
    for (size_t vmref = 0; vmref < all->vmref_count; vmref++) {
        if (!numbers[vmref])
            continue;
        numbers[vmref] = table->count++;
        xr_put_byte(&rows, *all->vmrefs[vmref]);
        for (size_t i = 0; i < *all->vmrefs[vmref]; i++) {
            const pair at = pair_at(all, all->vmrefs[vmref], i);
            xr_put_u32(&rows, at.map->number);
            xr_put_u32(&rows, at.map->items[at.index].number);
        }
    }
    table->data = (const uint8_t *)xr_keep_string(all->state->arena, &rows);
}

void rebuild_vertex_maps(vertex_maps *all, uint8_t *faces, size_t face_count)
{
    uint32_t *const numbers = XR_NEW(all->state->arena, uint32_t, all->vmref_count);
    for (size_t i = 0; i < 3 * face_count; i++) {
        const uint8_t *const corner = faces + i * CORNER_SIZE;
        if (!numbers[xr_u32(corner + 4)])
            merge_vmref(all, xr_u32(corner + 4), xr_u32(corner), (uint32_t)(i / 3));
        numbers[xr_u32(corner + 4)] = 1;
    }
    write_maps(all);
    write_vmrefs(all, numbers);
    for (uint8_t *corner = faces; corner < faces + 3 * face_count * CORNER_SIZE;
         corner += CORNER_SIZE)
        xr_set_u32(corner + 4, numbers[xr_u32(corner + 4)]);
}
