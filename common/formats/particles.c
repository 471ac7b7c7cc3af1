/* particles.xr defines the particle effects, and the groups that play several effects together. */
#include "formats/library.h"
#include "formats/particle_actions.h"
#include "formats/shared_layouts.h"

enum { VERSION = 1, OLD_SYSTEMS, EFFECTS, GROUPS };
enum { NAME = 2 };
enum { PLAYS_CHILD = 1 << 1, ENABLED = 1 << 2, BIRTH_CHILD = 1 << 5, DEATH_CHILD = 1 << 6 };

/* The effects that an entry of a group may start for each of its particles, with their switches. */
static const struct {
    const char *label;
    int64_t flag;
} children[] = {{"on_play", PLAYS_CHILD}, {"on_birth", BIRTH_CHILD}, {"on_death", DEATH_CHILD}};

static void name(xr_io *io)
{
    xr_item_name(io);
}

static void frame(xr_io *io)
{
    xr_field(io, "frame_size", XR_VEC2);
    xr_field(io, "reserved", XR_VEC2);
    xr_field(io, "frames_per_row", "s32");
    xr_field(io, "frames", "s32");
    xr_field(io, "fps", "f32");
}

static void sprite(xr_io *io)
{
    xr_asset(io, "shader");
    xr_asset_list(io, NULL, "texture");
}

static void collision(xr_io *io)
{
    xr_field(io, "one_minus_friction", "f32");
    xr_field(io, "resilience", "f32");
    xr_field(io, "squared_cutoff", "f32");
}

static void authors(xr_io *io)
{
    xr_string(io, "creator");
    xr_string(io, "modifier");
    xr_field(io, "creation_time", "u32");
    xr_field(io, "modification_time", "u32");
}

static void effect(xr_io *io)
{
    static const xr_chunk chunks[] = {
        XR_VALUE(VERSION, "version", "u16", XR_MANDATORY),
        {NAME, "name", name, XR_NO_BRANCH | XR_MANDATORY},
        XR_VALUE(3, "max_particles", "u32", XR_MANDATORY),
        {4, "actions", xr_compiled_actions, XR_MANDATORY},
        XR_VALUE(5, "effect_flags",
                 "u32 |sprite,,,,,,,,,,framed,animated,random_frame,random_playback,time_limit,"
                 "align_to_path,collision,die_on_collision,velocity_scale,dynamic_collision,"
                 "world_aligned,face_aligned,culling,cull_counter_clockwise",
                 0),
        {6, "frame", frame, 0},
        {7, "sprite", sprite, 0},
        XR_VALUE(8, "time_limit", "f32", 0),
        {0x21, "collision", collision, 0},
        XR_VALUE(0x22, "velocity_scale", XR_VEC3, 0),
        {0x23, "authors", authors, XR_GAME_IGNORES},
        {0x24, "editor_actions", xr_editor_actions, XR_GAME_IGNORES},
        XR_VALUE(0x25, "default_rotation", XR_VEC3, 0),
        {0},
    };
    xr_chunks(io, chunks);
}

static void entries(xr_io *io)
{
    XR_ITEMS (io, xr_counted(io, XR_U32)) {
        xr_asset(io, "particles");
        for (size_t i = 0; i < XR_COUNT(children); i++) {
            xr_enter(io, children[i].label);
            xr_asset(io, "particles");
            xr_leave(io);
        }
        xr_field(io, "start_time", "f32");
        xr_field(io, "end_time", "f32");
        xr_field(io, "entry_flags",
                 "u32 |deferred_stop,on_play,enabled,,rewind_on_play,on_birth,on_death");
    }
}

static void group(xr_io *io)
{
    static const xr_chunk chunks[] = {
        XR_VALUE(VERSION, "version", "u16", XR_MANDATORY),
        {NAME, "name", name, XR_NO_BRANCH | XR_MANDATORY},
        XR_VALUE(3, "particle_group_flags", "u32", 0),
        {4, "entries", entries, 0},
        XR_VALUE(5, "time_limit", "f32", 0),
        {6, "authors", authors, XR_GAME_IGNORES},
        {0},
    };
    xr_chunks(io, chunks);
}

static void effects(xr_io *io)
{
    xr_numbered_chunks(io, effect);
}

static void groups(xr_io *io)
{
    xr_numbered_chunks(io, group);
}

static void layout(xr_io *io)
{
    static const xr_chunk chunks[] = {
        XR_VALUE(VERSION, "version", "u16", XR_MANDATORY),
        {OLD_SYSTEMS, "old_systems", xr_undescribed, XR_GAME_IGNORES},
        {EFFECTS, "effects", effects, 0},
        {GROUPS, "groups", groups, 0},
        {0},
    };
    xr_chunks(io, chunks);
}

/* The file, and each effect and group in it, starts with a chunk that holds a version. */
static bool starts_with_version(xr_bytes bytes)
{
    return xr_first_chunk_id(bytes) == VERSION && xr_top_chunk(bytes, VERSION).size == 2;
}

static bool recognise(xr_bytes bytes)
{
    if (!starts_with_version(bytes))
        return false;
    const xr_bytes first = xr_top_chunk(bytes, EFFECTS), second = xr_top_chunk(bytes, GROUPS);
    const xr_bytes list = first.size > 0 ? first : second;
    return list.size > 0 ? starts_with_version(xr_top_chunk(list, 0)) : first.data && second.data;
}

static bool has_child(const xr_node *branch, const char *name)
{
    const xr_node *node = branch->first;
    while (node && strcmp(node->key, name) != 0)
        node = node->next;
    return node != NULL;
}

/* The game reads some chunks of an effect only if a flag is set, and then insists on them. */
static void check(xr_checker *checker, const xr_node *root)
{
    static const struct {
        uint32_t bit;
        const char *flag, *chunk;
    } needs[] = {{0, "sprite", "sprite"},
                 {10, "framed", "frame"},
                 {14, "time_limit", "time_limit"},
                 {16, "collision", "collision"},
                 {18, "velocity_scale", "velocity_scale"}};
    XR_BRANCHES (item, xr_branch(root, "effects")) {
        const xr_node *const flags = xr_record(item, "effect_flags");
        for (size_t i = 0; flags && i < XR_COUNT(needs); i++)
            if (xr_cell(flags, 0, 0) >> needs[i].bit & 1 && !has_child(item, needs[i].chunk))
                xr_report(
                    checker, "effect_flags", flags, 0,
                    "the flag %s is set, but the effect has no %s; add that, or clear the flag",
                    needs[i].flag, needs[i].chunk);
    }
}

/* The game creates the effect of every entry, even of a disabled one, but only the children that
 * are switched on. */
static void refer_from_entry(const xr_reference_visitor *visitor, const xr_node *entry)
{
    const int64_t flags = xr_get_integer(entry, "entry_flags");
    xr_refer_by_record(visitor, XR_REF_PARTICLES, XR_REQUIRED, xr_record(entry, "particles"), "");
    for (size_t i = 0; i < XR_COUNT(children); i++)
        xr_refer_by_record(visitor, XR_REF_PARTICLES,
                           flags & ENABLED && flags & children[i].flag ? XR_REQUIRED : XR_DORMANT,
                           xr_record(xr_branch(entry, children[i].label), "particles"), "");
}

static void list_references(const xr_reference_visitor *visitor, const xr_node *root)
{
    XR_BRANCHES (item, xr_branch(root, "effects"))
        xr_refer_by_keys(visitor, xr_branch(item, "sprite"));
    XR_BRANCHES (item, xr_branch(root, "groups"))
        XR_BRANCHES (entry, xr_branch(item, "entries"))
            refer_from_entry(visitor, entry);
}

XR_FORMAT(particles, ".xr,particles.xr", recognise, .layout = layout, .kind = XR_KIND_LIBRARY,
          .check = check, .summarise = xr_summarise_version, .list_references = list_references);
