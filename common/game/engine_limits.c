#include "game/engine_limits.h"

#include "base/text.h"

/* What a row leaves out is false. */
static const xr_game games[] = {
    {
        .name = "soc",
        .title = "Shadow of Chernobyl",
        .most_weights = 2,
        .most_bones_in_debug_build = XR_MOST_BONES - 1,
        .most_refs_in_string = 3,
        .motions_version = 3,
        .include_buffer = 64,
        .longest_texture_side = 16384,
        .picks_thm_by_format = true,
        .aborts_without_texture_or_shader = true,
        .scene_object_version = 17,
        .loads_open_groups = true,
    },
    {
        .name = "cop",
        .title = "Call of Pripyat",
        .most_weights = 4,
        .reads_short_vertex_tags = true,
        .has_lod_refs = true,
        .most_bones_in_debug_build = XR_MOST_BONES,
        .most_refs_in_string = 47,
        .reads_motion_ref_list = true,
        .motions_version = 4,
        .reads_older_motions = true,
        .has_16_bit_keys = true,
        .has_motion_marks = true,
        .include_buffer = XR_PATH_BUFFER,
        .has_quoted_values = true,
        .has_directx_10 = true,
        .longest_texture_side = 8192,
        .has_parallax_mode = true,
        .reads_archive_header = true,
        .smooths_by_edge_flags = true,
        .has_text_scenes = true,
        .scene_object_version = 18,
    },
};

const xr_game *xr_game_named(const char *name)
{
    for (size_t i = 0; i < XR_COUNT(games); i++)
        if (strcmp(games[i].name, name ? name : "cop") == 0)
            return &games[i];
    return NULL;
}
