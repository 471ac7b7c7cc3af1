#include "formats/editor.h"

#include "base/parse_number.h"
#include "formats/details.h"
#include "formats/editor_text.h"
#include "formats/shared_layouts.h"

enum { SCENE_VERSION = 0x9df3, GUID = 0x7000, FIRST_TOOL = 0x8000, OBJECT_NAME = 0xf907 };

/* The number of objects has a chunk of its own, before or after their list. */
typedef struct {
    xr_slot count;
    uint32_t listed;
    bool has_list;
} tally;

static void object_count(xr_io *io)
{
    tally *const objects = xr_context(io);
    if (objects->has_list)
        xr_derived(io, XR_U32, "stored_count", objects->listed);
    else
        objects->count = xr_reserve(io, XR_U32);
}

static void object_list(xr_io *io)
{
    tally *const objects = xr_context(io);
    objects->listed = xr_editor_objects(io);
    objects->has_list = true;
    xr_settle(io, objects->count, "stored_count", objects->listed);
}

// clang-format off
#define TOOL \
    XR_MODIFICATION_CHUNK, \
    {2, "object_count", object_count, XR_READ_FIRST}, \
    {3, "objects", object_list, XR_COMPRESSIBLE}, \
    XR_VALUE(0x1001, "version", "u16", 0)
// clang-format on

static void plain_tool(xr_io *io)
{
    static const xr_chunk chunks[] = {TOOL, XR_VALUE(0x1002, "tool_flags", "u32", 0), {0}};
    xr_chunks_with_context(io, chunks, &(tally){0});
}

static void append_random(xr_io *io)
{
    xr_field(io, "scale_min", XR_VEC3);
    xr_field(io, "scale_max", XR_VEC3);
    xr_field(io, "rotation_min", XR_VEC3);
    xr_field(io, "rotation_max", XR_VEC3);
    XR_ENTRIES (io, "reference", xr_counted(io, XR_U32))
        xr_asset(io, "reference");
}

static void object_tool(xr_io *io)
{
    static const xr_chunk chunks[] = {
        TOOL,
        XR_VALUE(0x1003, "tool_flags", "u32", 0),
        {0x1002, "append_random", append_random, 0},
        {0},
    };
    xr_chunks_with_context(io, chunks, &(tally){0});
}

static void sun(xr_io *io)
{
    xr_field(io, "unused", "u8");
    xr_field(io, "sun_direction", "f32 altitude longitude");
}

static void controls(xr_io *io)
{
    XR_ITEMS (io, xr_to_end()) {
        xr_name(io);
        xr_field(io, "control_id", "u32");
    }
}

static void light_tool(xr_io *io)
{
    static const xr_chunk chunks[] = {
        TOOL,
        XR_VALUE(0x1004, "tool_flags", "u32", 0),
        {0x1006, "sun", sun, 0},
        XR_VALUE(0x1003, "last_control", "u32", 0),
        {0x1002, "controls", controls, 0},
        {0},
    };
    xr_chunks_with_context(io, chunks, &(tally){0});
}

static void build_params(xr_io *io)
{
    xr_field(io, "smooth_angle", "f32");
    xr_field(io, "weld_distance", "f32");
    xr_field(io, "pixels_per_meter", "f32");
    xr_field(io, "jitter_samples", "u32");
    xr_field(io, "rms_zero", "u32");
    xr_field(io, "rms", "u32");
    xr_field(io, "quality", XR_QUALITY);
    xr_field(io, "reserved", "u16 a f32 b c d e f g");
}

static void map_usage(xr_io *io)
{
    if (xr_unusual_layout(io, "mask", xr_bytes_ahead(io).size == 2))
        xr_field(io, "game_types", "u16");
    else
        xr_field(io, "map_usage", "s32 deathmatch team_deathmatch artefact_hunt");
}

static void options(xr_io *io)
{
    static const xr_chunk chunks[] = {
        XR_VALUE(0x7801, "version", "u32", 0),
        XR_VALUE(0x7802, "level_path", "string", 0),
        XR_VALUE(0x7804, "level_prefix", "string", 0),
        {0x7803, "bop", xr_long_text, 0},
        XR_VALUE(0x7853, "map_version", "string", 0),
        XR_VALUE(0x7849, "params_version", "u32", 0),
        {0x7850, "build_params", build_params, 0},
        XR_VALUE(0x7851, "light_quality", "u8 hemi sun", 0),
        {0x7852, "map_usage", map_usage, XR_NO_BRANCH},
        {0},
    };
    xr_chunks(io, chunks);
}

static void guid(xr_io *io)
{
    xr_field(io, "guid_g0", "u64");
    xr_field(io, "guid_g1", "u64");
}

static void level_tag(xr_io *io)
{
    xr_string(io, "owner");
    xr_field(io, "create_time", "u32");
}

static void camera(xr_io *io)
{
    xr_field(io, "hpb", "f32 heading pitch bank");
    xr_field(io, "pos", XR_VEC3);
}

static void scene(xr_io *io)
{
    static const xr_chunk chunks[] = {
        XR_VALUE(SCENE_VERSION, "version", "u32", 0),
        {0x7711, "options", options, XR_COMPRESSIBLE},
        {GUID, "guid", guid, 0},
        {0x7777, "level_tag", level_tag, 0},
        {0x7709, "camera", camera, 0},
        {0x7710, "snap_objects", xr_members, 0},
        {0x7712, "object_count", object_count, XR_READ_FIRST},
        {0x7708, "objects", object_list, XR_COMPRESSIBLE},
        {FIRST_TOOL + 0, "group", plain_tool, XR_COMPRESSIBLE},
        {FIRST_TOOL + 1, "glow", plain_tool, XR_COMPRESSIBLE},
        {FIRST_TOOL + 2, "scene_object", object_tool, XR_COMPRESSIBLE},
        {FIRST_TOOL + 3, "light", light_tool, XR_COMPRESSIBLE},
        {FIRST_TOOL + 4, "shape", plain_tool, XR_COMPRESSIBLE},
        {FIRST_TOOL + 5, "sound_src", plain_tool, XR_COMPRESSIBLE},
        {FIRST_TOOL + 6, "spawn", plain_tool, XR_COMPRESSIBLE},
        {FIRST_TOOL + 7, "way", plain_tool, XR_COMPRESSIBLE},
        {FIRST_TOOL + 8, "sector", plain_tool, XR_COMPRESSIBLE},
        {FIRST_TOOL + 9, "portal", plain_tool, XR_COMPRESSIBLE},
        {FIRST_TOOL + 10, "sound_env", plain_tool, XR_COMPRESSIBLE},
        {FIRST_TOOL + 11, "ps", plain_tool, XR_COMPRESSIBLE},
        {FIRST_TOOL + 12, "detail_object", xr_editor_grass, XR_COMPRESSIBLE},
        {FIRST_TOOL + 13, "ai_map", xr_editor_ai_map, XR_COMPRESSIBLE},
        {FIRST_TOOL + 14, "wallmark", xr_editor_wallmarks, XR_COMPRESSIBLE},
        {FIRST_TOOL + 15, "fog_volume", plain_tool, XR_COMPRESSIBLE},
        {0},
    };
    if (xr_unusual_layout(io, "ltx", xr_is_editor_text(xr_bytes_ahead(io))))
        xr_editor_text(io);
    else
        xr_chunks_with_context(io, chunks, &(tally){0});
}

static void group(xr_io *io)
{
    xr_editor_object_body(io, XR_GROUP_CLASS);
}

static bool is_selection(xr_bytes bytes)
{
    return xr_editor_text_has(bytes, "[level_options]") || xr_top_chunk(bytes, SCENE_VERSION).data;
}

static bool is_part(xr_bytes bytes)
{
    return xr_editor_text_has(bytes, "[guid]") || xr_first_chunk_id(bytes) == GUID ||
           xr_first_chunk_id(bytes) - FIRST_TOOL < 16;
}

static bool is_group(xr_bytes bytes)
{
    return xr_top_chunk(bytes, OBJECT_NAME).data;
}

bool xr_is_editor_object(const xr_node *node)
{
    return node->kind == XR_BRANCH && node->parent &&
           (strcmp(node->parent->key, "objects") == 0 ||
            strcmp(node->parent->key, "attached") == 0) &&
           (xr_record(node, "class") || xr_record(node, "name"));
}

static bool has_three_numbers(xr_text words)
{
    uint32_t bits = 0;
    for (size_t i = 0; i < 3; i++)
        if (xr_parse_float_bits(xr_next_word(&words), &bits) != XR_PARSED)
            return false;
    return xr_trim(words).size == 0;
}

/* In a scene saved as LTX text, no layout makes sure that an object has its keys and their numbers.
 */
static void check_keys(xr_checker *checker, const xr_node *object)
{
    static const char *const keys[] = {"position", "rotation", "scale",    "class",
                                       "co_flags", "name",     "reference"};
    const bool refers = strcmp(xr_get_string(object, "class"), "scene_object") == 0;
    for (size_t i = 0; i < XR_COUNT(keys) - !refers; i++) {
        const xr_node *const record = xr_record(object, keys[i]);
        if (!record)
            xr_report(checker, "missing_key", object, 0, "there is no `%s`; add that key", keys[i]);
        else if (i < 3 && !has_three_numbers(xr_text_of(record->text)))
            xr_report(checker, "vector_values", record, 0,
                      "expected three numbers; write x, y and z");
    }
}

static void check(xr_checker *checker, const xr_node *root)
{
    const bool is_text = strcmp(xr_get_string(root, "layout"), "ltx") == 0;
    XR_DESCENDANTS(node, root)
    {
        if (xr_is_editor_object(node) && is_text)
            check_keys(checker, node);
        else if (xr_is_editor_object(node))
            xr_check_indices(checker, "index_range", xr_record(xr_branch(node, "links"), "link"), 0,
                             2, xr_count_branches(xr_branch(node, "points")), "points");
    }
    xr_check_editor_grass(checker, xr_branch(root, "detail_object"));
    xr_check_ai_map(checker, xr_branch(root, "ai_map"));
}

static void summarise(const xr_node *root, xr_summary *summary)
{
    if (xr_record(root, "version"))
        summary->version = xr_get_integer(root, "version");
}

/* These records are settings of the editor, or repeat another record, and place nothing. */
static bool is_setting(const xr_node *record)
{
    const xr_node *const branch = record->parent;
    return xr_word_index("append_random,params,detail_object", xr_text_of(branch->key)) >= 0 ||
           (branch->parent && strcmp(branch->parent->key, "colors") == 0);
}

static void list_references(const xr_reference_visitor *visitor, const xr_node *root)
{
    XR_DESCENDANTS(node, root)
    {
        if (xr_is_string_record(node, "texture") && is_setting(node))
            xr_refer_by_record(visitor, XR_REF_TEXTURE, XR_DORMANT, node, "");
        else if (xr_is_string_record(node, "texture"))
            xr_refer_if_texture(visitor, node);
        else if (xr_is_string_record(node, "reference"))
            xr_refer_by_record(visitor, XR_REF_OBJECT, is_setting(node) ? XR_DORMANT : XR_REQUIRED,
                               node, "");
        else if (xr_is_string_record(node, "sound"))
            xr_refer_by_record(visitor, XR_REF_SOUND, XR_REQUIRED, node, "");
    }
}

static void list_numbered(const xr_list_visitor *visitor, const xr_node *root)
{
    xr_list_grass_models(visitor, xr_branch(root, "detail_object"));
}

XR_FORMAT(selection, ".level", is_selection, .layout = scene, .kind = XR_KIND_EDITOR_SCENE,
          .check = check, .summarise = summarise, .list_references = list_references,
          .list_numbered = list_numbered);
XR_FORMAT(part, ".part,.part1,.part2,.part3,.part4,.part5,.part6,.part7,.part8,.part9", is_part,
          .layout = scene, .kind = XR_KIND_EDITOR_SCENE, .check = check, .summarise = summarise,
          .list_references = list_references, .list_numbered = list_numbered);
XR_FORMAT(group, ".group", is_group, .layout = group, .kind = XR_KIND_EDITOR_SCENE, .check = check,
          .summarise = summarise, .list_references = list_references);
