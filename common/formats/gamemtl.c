#include "formats/gamemtl.h"

#include "base/print_number.h"
#include "formats/library.h"
#include "formats/string_layouts.h"
#include "record/io.h"

enum { VERSION = 0x1000, NEXT_IDS, MATERIALS, PAIRS };

xr_material_index xr_index_materials(xr_arena *arena, const xr_node *root)
{
    xr_material_index index = {xr_list_branches(arena, xr_branch(root, "materials")),
                               {.arena = arena}};
    for (size_t i = index.materials.count; i-- > 0;) {
        const xr_node *const id = xr_record(index.materials.items[i], "material_id");
        if (id)
            xr_names_add(&index.numbers, xr_decimal(arena, (uint32_t)xr_cell(id, 0, 0)))->value =
                (uint32_t)i + 1;
    }
    return index;
}

xr_node *xr_indexed_material(const xr_material_index *index, uint32_t id)
{
    char key[sizeof "4294967295"];
    snprintf(key, sizeof key, "%u", id);
    const xr_named *const found = xr_names_find(&index->numbers, key);
    return found ? index->materials.items[found->value - 1] : NULL;
}

xr_node *xr_material_of_pair(const xr_material_index *index, const xr_node *pair, size_t side)
{
    const xr_node *const ids = xr_record(pair, "material_ids");
    return ids ? xr_indexed_material(index, (uint32_t)xr_cell(ids, 0, side)) : NULL;
}

static void next_ids(xr_io *io)
{
    xr_field(io, "next_material_id", "u32");
    xr_field(io, "next_pair_id", "u32");
}

static void identity(xr_io *io)
{
    xr_field(io, "material_id", "u32");
    xr_item_name(io);
}

static void physics(xr_io *io)
{
    xr_field(io, "friction", "f32");
    xr_field(io, "damping", "f32");
    xr_field(io, "spring", "f32");
    xr_field(io, "bounce_start_velocity", "f32");
    xr_field(io, "bounce", "f32");
}

static void factors(xr_io *io)
{
    xr_field(io, "shoot_factor", "f32");
    xr_field(io, "bounce_damage", "f32");
    xr_field(io, "sight_transparency", "f32");
    xr_field(io, "sound_occlusion", "f32");
}

/* Each row is for low, middle and high frequencies. */
static void acoustics(xr_io *io)
{
    xr_field(io, "absorption", "f32 a b c");
    xr_field(io, "scattering", "f32");
    xr_field(io, "transmission", "f32 a b c");
}

static void material(xr_io *io)
{
    static const xr_chunk chunks[] = {
        {0x1000, "material_id", identity, XR_NO_BRANCH | XR_MANDATORY},
        XR_VALUE(0x1005, "description", "string", 0),
        XR_VALUE(0x1001, "material_flags",
                 "u32 |breakable,,bounces,skid_marks,blood_marks,climbable,,passable,dynamic,"
                 "liquid,no_shadows,no_wallmarks,blocks_actor,no_ricochet,,,,,,,,,,,,,,,injures,"
                 "shootable,transparent,slows",
                 XR_MANDATORY),
        {0x1002, "friction", physics, XR_NO_BRANCH | XR_MANDATORY},
        {0x1003, "shoot_factor", factors, XR_NO_BRANCH | XR_MANDATORY},
        XR_VALUE(0x1008, "multiplayer_shoot_factor", "f32", 0),
        XR_VALUE(0x1004, "flotation", "f32", 0),
        XR_VALUE(0x1006, "injury_speed", "f32", 0),
        XR_VALUE(0x1007, "density", "f32", 0),
        {0x1009, "absorption", acoustics, XR_NO_BRANCH},
        {0},
    };
    xr_chunks(io, chunks);
}

static void materials(xr_io *io)
{
    xr_numbered_chunks(io, material);
    if (io->decoding)
        *(xr_material_index *)xr_context(io) =
            xr_index_materials(xr_arena_of(io), io->scope->parent);
}

/* A pair has no name, so it is labelled with those of its materials. Packing ignores that label, so
 * renaming a material needs no change to its pairs. */
static void label_pair(xr_io *io, const uint8_t *ids)
{
    const xr_node *const first = xr_indexed_material(xr_context(io), xr_u32(ids));
    const xr_node *const second = xr_indexed_material(xr_context(io), xr_u32(ids + 4));
    if (first && second)
        xr_label(io, xr_sprintf(xr_arena_of(io), "%s+%s", xr_get_string(first, "name"),
                                xr_get_string(second, "name")));
}

static void pair_identity(xr_io *io)
{
    const uint8_t *const ids = xr_field_bytes(io, "material_ids", "u32 a b");
    if (ids && io->decoding)
        label_pair(io, ids);
    xr_field(io, "pair_id", "u32");
    xr_field(io, "parent_pair_id", "s32");
    xr_field(io, "own_fields",
             "u32 |,breaking_sounds,step_sounds,,collision_sounds,particles,marks");
}

static void sounds(xr_io *io)
{
    xr_optional_asset_list(io, "sound");
}

static void collision(xr_io *io)
{
    xr_optional_asset_list(io, "sound");
    xr_optional_asset_list(io, "particles");
    xr_optional_asset_list(io, "texture");
}

static void pair(xr_io *io)
{
    static const xr_chunk chunks[] = {
        {0x1000, "material_ids", pair_identity, XR_NO_BRANCH | XR_MANDATORY},
        {0x1002, "breaking", sounds, XR_MANDATORY},
        {0x1003, "step", sounds, XR_MANDATORY},
        {0x1005, "collision", collision, XR_MANDATORY},
        {0},
    };
    xr_chunks(io, chunks);
}

static void pairs(xr_io *io)
{
    xr_numbered_chunks(io, pair);
}

static void layout(xr_io *io)
{
    static const xr_chunk chunks[] = {
        XR_VALUE(VERSION, "version", "u16", XR_MANDATORY),
        {NEXT_IDS, "next_material_id", next_ids, XR_NO_BRANCH | XR_MANDATORY},
        {MATERIALS, "materials", materials, 0},
        {PAIRS, "pairs", pairs, 0},
        {0},
    };
    xr_chunks_with_context(io, chunks, &(xr_material_index){0});
}

static bool recognise(xr_bytes bytes)
{
    return xr_first_chunk_id(bytes) == VERSION && xr_top_chunk(bytes, VERSION).size == 2 &&
           xr_top_chunk(bytes, NEXT_IDS).size == 8 && xr_top_chunk(bytes, MATERIALS).data;
}

static void check(xr_checker *checker, const xr_node *root)
{
    const xr_material_index index = xr_index_materials(checker->arena, root);
    XR_BRANCHES (item, xr_branch(root, "materials")) {
        const xr_node *const id = xr_record(item, "material_id");
        if (id && xr_indexed_material(&index, (uint32_t)xr_cell(id, 0, 0)) != item)
            xr_report(checker, "material_id", id, 0,
                      "an earlier material has the id %u too; give this one an unused id",
                      (uint32_t)xr_cell(id, 0, 0));
    }
    const xr_node *first = NULL;
    size_t count = 0;
    XR_BRANCHES (item, xr_branch(root, "pairs")) {
        const xr_node *const ids = xr_record(item, "material_ids");
        if (ids && !(xr_material_of_pair(&index, item, 0) && xr_material_of_pair(&index, item, 1)))
            first = count++ == 0 ? ids : first;
    }
    if (first)
        xr_report(checker, "pair_material", first, 0,
                  "the pair names a material id that the library lacks (pairs that do so: %zu); "
                  "delete those pairs, or correct the ids",
                  count);
}

XR_FORMAT(gamemtl, ".xr,gamemtl.xr", recognise, .layout = layout, .kind = XR_KIND_LIBRARY,
          .check = check, .summarise = xr_summarise_version, .list_references = xr_refer_by_keys);
