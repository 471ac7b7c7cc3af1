#include "game/engine_limits.h"

#include "base/text.h"

/* What Clear Sky and all the engines after it have in common. */
// clang-format off
#define SINCE_CLEAR_SKY \
    .most_weights = 4, \
    .most_bones_in_debug_build = XR_MOST_BONES, \
    .reads_short_vertex_tags = true, \
    .has_lod_refs = true, \
    .most_refs_in_string = 47, \
    .reads_motion_ref_list = true, \
    .motions_version = 4, \
    .reads_older_motions = true, \
    .has_16_bit_keys = true, \
    .has_motion_marks = true, \
    .has_directx_10 = true, \
    .has_parallax_mode = true, \
    .reads_archive_header = true, \
    .most_pair_sounds = 6, \
    .reads_color_times = true, \
    .smooths_by_edge_flags = true, \
    .has_text_scenes = true, \
    .scene_object_version = 18
// clang-format on

/* What a row leaves out is false. */
static const xr_game games[] = {
    {
        .name = "soc",
        .title = "Shadow of Chernobyl",
        .most_weights = 2,
        .most_bones_in_debug_build = XR_MOST_BONES - 1,
        .most_refs_in_string = 3,
        .motions_version = 3,
        .dialect = &xr_soc_dialect,
        .longest_texture_side = 16384,
        .picks_thm_by_format = true,
        .aborts_without_texture_or_shader = true,
        .aborts_without_sound = true,
        .aborts_without_hands_motion = true,
        .aborts_on_sample_rate = true,
        .aborts_on_sound_distance = true,
        .most_pair_sounds = 4,
        .reads_plain_colors = true,
        .scene_object_version = 17,
        .loads_open_groups = true,
    },
    {
        .name = "cs",
        .title = "Clear Sky",
        SINCE_CLEAR_SKY,
        .dialect = &xr_cop_dialect,
        .longest_texture_side = 8192,
        .aborts_without_sound = true,
        .aborts_without_hands_motion = true,
        .aborts_on_sample_rate = true,
        .aborts_on_sound_distance = true,
    },
    {
        .name = "cop",
        .title = "Call of Pripyat",
        SINCE_CLEAR_SKY,
        .dialect = &xr_cop_dialect,
        .longest_texture_side = 8192,
        .aborts_without_sound = true,
        .aborts_without_hands_motion = true,
        .aborts_on_sample_rate = true,
        .aborts_on_sound_distance = true,
    },
    {
        .name = "openxray",
        .title = "OpenXRay",
        SINCE_CLEAR_SKY,
        .dialect = &xr_openxray_dialect,
        .longest_texture_side = 16384,
        .aborts_without_hands_motion = true,
        .plays_any_sample_rate = true,
        .reads_plain_colors = true,
    },
    {
        .name = "anomaly",
        .title = "Anomaly",
        SINCE_CLEAR_SKY,
        .dialect = &xr_dltx_dialect,
        .longest_texture_side = 16384,
        .aborts_on_sound_distance = true,
    },
};

const xr_game *xr_game_named(const char *name)
{
    for (size_t i = 0; i < XR_COUNT(games); i++)
        if (strcmp(games[i].name, name ? name : "cop") == 0)
            return &games[i];
    return NULL;
}
