#include "game/motion_limits.h"

#include "formats/omf.h"
#include "formats/shared_layouts.h"
#include "game/engine_limits.h"
#include "record/escape.h"

static xr_fault fatal(xr_arena *arena, const char *rule, const xr_node *motion, const char *what)
{
    return (xr_fault){
        rule, motion, 0,
        xr_sprintf(arena, "the motion `%s` %s, so the game crashes; correct or remove it",
                   xr_escaped(arena, xr_get_string(motion, "name"), XR_AS_STRING), what)};
}

static xr_fault motion_fault(xr_arena *arena, const xr_node *motion, size_t bone_count)
{
    const size_t bone = (size_t)xr_get_integer(motion, "bone_or_part");
    const bool is_effect = xr_get_integer(motion, "flags") & XR_MOTION_FX;
    if (xr_count_frames(motion) == 0)
        return fatal(arena, "no_frames", motion, "has no frames");
    if (strlen(xr_get_string(motion, "name")) >= XR_MOTION_NAME_BUFFER)
        return fatal(arena, "name_length", motion,
                     xr_sprintf(arena, "has a name of over %d bytes", XR_MOTION_NAME_BUFFER - 1));
    if (is_effect && bone != XR_ALL_PARTS && bone >= bone_count)
        return fatal(
            arena, "motion_bones", motion,
            xr_sprintf(arena, "is an fx on bone %zu, but there are only %zu", bone, bone_count));
    XR_BRANCHES (track, motion)
        if (xr_get_integer(track, "track_flags") & XR_FLOAT_KEYS)
            return fatal(arena, "key_width", motion, "has float keys, which only IX-Ray reads");
    return (xr_fault){0};
}

xr_fault xr_partition_count_fault(xr_arena *arena, const xr_node *root)
{
    xr_fault fault = {.rule = "partition_count", .node = xr_branch(root, "partitions")};
    const size_t count = xr_count_branches(fault.node);
    if (count > XR_MOST_PARTITIONS)
        fault.message = xr_sprintf(arena,
                                   "there are %zu partitions (bone parts), and more than %d "
                                   "overrun the game's memory; merge some",
                                   count, XR_MOST_PARTITIONS);
    return fault;
}

xr_fault xr_motions_fault(xr_arena *arena, const xr_node *root)
{
    const xr_strings tracks = xr_track_names(arena, root);
    xr_names bones = {.arena = arena};
    xr_fault fault = xr_partition_count_fault(arena, root);
    for (size_t i = 0; !fault.message && i < tracks.count; i++) {
        xr_named *const bone = xr_names_add(&bones, tracks.items[i]);
        if (bone->value++ > 0)
            return (xr_fault){"motion_bones", fault.node, 0,
                              xr_sprintf(arena,
                                         "the bone `%s` has two tracks, so the game crashes; list "
                                         "each bone once in the partitions",
                                         xr_escaped(arena, bone->name, XR_AS_STRING))};
    }
    XR_BRANCHES (motion, xr_branch(root, "motions"))
        if (!fault.message)
            fault = motion_fault(arena, motion, tracks.count);
    return fault;
}
