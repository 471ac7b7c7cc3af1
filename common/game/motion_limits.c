#include "game/motion_limits.h"

#include "formats/omf.h"
#include "formats/parts.h"
#include "game/engine_limits.h"
#include "record/escape.h"

static xr_fault motion_fault(const xr_node *motion, size_t bone_count)
{
    const size_t target = (size_t)xr_get_integer(motion, "bone_or_part");
    if (xr_count_frames(motion) == 0)
        return (xr_fault){"no_frames", motion, 0, "has no frames"};
    if (strlen(xr_get_string(motion, "name")) >= XR_MOTION_NAME_BUFFER)
        return (xr_fault){"name_length", motion, 0, "has a name of over 127 bytes"};
    if (xr_get_integer(motion, "flags") & XR_MOTION_FX && target != XR_ALL_PARTS &&
        target >= bone_count)
        return (xr_fault){"motion_bones", motion, 0, "is an fx of a bone that is not there"};
    XR_BRANCHES (track, motion)
        if (xr_get_integer(track, "track_flags") & XR_FLOAT_KEYS)
            return (xr_fault){"key_width", motion, 0, "has float keys, which only IX-Ray reads"};
    return (xr_fault){0};
}

xr_fault xr_motions_fault(xr_arena *arena, const xr_node *root)
{
    const xr_node *const partitions = xr_branch(root, "partitions");
    const xr_strings tracks = xr_track_names(arena, root);
    xr_names bones = {.arena = arena};
    if (xr_count_branches(partitions) > XR_MOST_PARTITIONS)
        return (xr_fault){
            "partition_count", partitions, 0,
            xr_sprintf(arena, "there are %zu partitions, and the game has room for %d; merge some",
                       xr_count_branches(partitions), XR_MOST_PARTITIONS)};
    for (size_t i = 0; i < tracks.count; i++) {
        xr_named *const bone = xr_names_add(&bones, tracks.items[i]);
        if (bone && bone->value++ > 0)
            return (xr_fault){"motion_bones", partitions, 0,
                              xr_sprintf(arena,
                                         "the bone `%s` has two tracks, so the game crashes; list "
                                         "each bone once in the partitions",
                                         xr_escaped(arena, bone->name, XR_AS_STRING))};
    }
    XR_BRANCHES (motion, xr_branch(root, "motions")) {
        const xr_fault fault = motion_fault(motion, tracks.count);
        if (fault.message)
            return (xr_fault){
                fault.rule, motion, 0,
                xr_sprintf(arena, "the motion `%s` %s, so the game crashes; correct or remove it",
                           xr_escaped(arena, xr_get_string(motion, "name"), XR_AS_STRING),
                           fault.message)};
    }
    return (xr_fault){0};
}
