/* The rules of xr-lint, as --rules lists them. Users name rules in --disable, in baselines and in
 * their scripts, so a name must never change. */
#include "lint.h"

// clang-format off
const rule rules[MOST_RULES] = {
    {XR_UNREADABLE, ERROR, "data that the game loads is missing, cut short or cannot be decoded"},
    {"version", ERROR, "a version that the game or the SDK does not load"},
    {"chunk_lost", ERROR, "a wrong chunk size hides a chunk that is needed"},
    {"chunk_size", WARNING, "a wrong chunk size that hides only optional chunks, or stray bytes"},
    {"item_gap", ERROR, "a gap in the numbering of a list in a level or its grass; a warning in a model"},
    {"name_length", ERROR, "a name is too long for the loader's buffer"},

    {"not_finite", ERROR, "NaN or infinity in a bind pose; a warning in a key or a position"},
    {"far_away", WARNING, "a bone beyond 1 km, or a position beyond 100 km"},

    {"model_type", ERROR, "a type of model or mesh that the game cannot load where it stands"},
    {"no_material", ERROR, "a mesh without a material, or a shader without a name"},
    {"no_texture", WARNING, "a material that names no texture"},
    {"light_map", ERROR, "a light-mapped shader without its light maps"},
    {"stale_bounds", WARNING, "vertices outside the box or sphere by which the game decides whether they are in view"},
    {"vertex_format", ERROR, "a vertex format that the game does not know"},
    {"vertex_weights", ERROR, "a vertex has more weights than the game takes (2 in soc)"},
    {"vertex_count", ERROR, "more vertices in a mesh or a grass model than can be drawn"},
    {"triangle_count", WARNING, "more than 65,535 triangles in a skinned mesh"},
    {"vertex_range", WARNING, "a position, normal, UV or weight beyond what can be drawn, or not a number"},
    {"index_range", ERROR, "an index that is past the last vertex, face or point"},
    {"index_count", ERROR, "the indices of a detail model are not whole triangles; a warning in a mesh"},
    {"window_range", ERROR, "a level of detail is missing or lies outside its mesh"},
    {"table_length", ERROR, "a table has more or fewer rows than the rest of the file needs"},
    {"unused_rows", WARNING, "a table of the wrong length that does no harm"},
    {"lod_form", ERROR, "an embedded LOD model in cop; a warning for one given by name in soc"},
    {"lod_ref", ERROR, "a LOD reference that is empty, circular or leads to no model"},
    {"userdata", ERROR, "userdata, or a file that it includes, that the config parser cannot take"},

    {"bone_count", ERROR, "more than 64 bones"},
    {"bone_root", ERROR, "no root bone, or more than one"},
    {"root_order", WARNING, "a root that is not bone 0"},
    {"bone_parent", ERROR, "the parent of a bone does not exist"},
    {"bone_cycle", WARNING, "a bone that is its own ancestor"},
    {"bone_range", ERROR, "a bone number that is past the last bone"},
    {"bone_repeated", WARNING, "two bones have the same name"},
    {"bone_type", WARNING, "an unknown type of shape or joint"},
    {"bone_physics", WARNING, "a collision shape without a usable size, mass or joint limits"},
    {"bind_pose", WARNING, "a skeleton without its bind pose and physics"},

    {"no_motions", ERROR, "an animated model has no motions that the game loads"},
    {"unused_motions", WARNING, "motions or references that the game does not load"},
    {"motion_refs", ERROR, "too many motion references in one string, or an empty one"},
    {"partition_count", ERROR, "more than 4 bone parts (partitions)"},
    {"partition_range", WARNING, "a motion plays on a bone part (partition) that does not exist"},
    {"partition_bones", ERROR, "a bone of an .object is in no bone part (partition), or in two"},
    {"track_index", ERROR, "track numbers out of range or repeated"},
    {"track_bone", ERROR, "tracks or partitions that do not match the bones"},
    {"motion_version", WARNING, "motions of version 4, for soc, whose first release refuses them"},
    {"key_width", ERROR, "float keys, or 16-bit translation keys for soc"},
    {"no_frames", ERROR, "a motion without frames, or that counts more frames than it has keys"},
    {"key_rotation", WARNING, "a rotation key that is not a unit quaternion"},
    {"mark", ERROR, "a mark with 10 or 13 intervals; a warning for one without a name"},
    {"motion_repeated", WARNING, "two motions have the same name"},
    {"motion_rate", WARNING, "a speed, power, accrue or falloff outside 0 to 100"},
    {"debug_build", WARNING, "a fault that stops only a debug build of the engine"},
    {"key_order", WARNING, "the keys of a curve are not in order of time"},
    {"key_shape", WARNING, "a key of a shape that the engine does not know"},
    {"curve_ends", ERROR, "a curve that the engine cannot evaluate before or after its keys"},
    {"frame_range", WARNING, "a source motion ends before it starts, or has no frame rate"},

    {"empty_mesh", ERROR, "a mesh or a surface without faces, or a collision or occluder mesh with too few"},
    {"mesh_box", ERROR, "a source mesh lies outside its box"},
    {"surface_name", ERROR, "faces belong to a surface that does not exist"},
    {"uv_count", ERROR, "a surface without a UV set"},
    {"weight_map", ERROR, "a vertex map of weights belongs to no bone"},
    {"extra_weights", WARNING, "a source vertex has more weights than are exported"},
    {"surface_size", WARNING, "a skinned surface has too many vertices to be exported"},
    {"flat_face", WARNING, "a source face repeats a vertex"},

    {"shader_entry", ERROR, "a shader of a level names no texture"},
    {"shader_range", ERROR, "a shader_id past the level's last shader, or other than 0 in a model"},
    {"visual_range", ERROR, "a link to a visual that does not exist, or that comes after its parent"},
    {"portal_range", ERROR, "a link to a portal or sector that does not exist"},
    {"portal_points", ERROR, "a portal without area, or with fewer than 3 points or more than 6"},
    {"no_sun", ERROR, "a level without a directional light"},
    {"no_glow", WARNING, "a level without a glow, which static lighting needs"},
    {"geometry_range", ERROR, "a level does not fit its level.geom, level.geomx or level.cform"},
    {"geometry_packed", ERROR, "a compressed chunk in level.geom or level.geomx"},
    {"model_count", ERROR, "more than 64 grass models"},
    {"model_range", ERROR, "a grass slot names a model that does not exist"},
    {"build_guid", ERROR, "level.ai, level.gct, the game graph and all.spawn are not of one build"},
    {"id_repeated", ERROR, "two objects of all.spawn, or two points of a path, have the same id"},
    {"story_id", ERROR, "two objects of all.spawn have the same story id"},

    {"texture_format", ERROR, "a pixel format that the game does not load; a warning if some engines do"},
    {"dx10_texture", WARNING, "a texture that only the renderers for DirectX 10 or 11 load"},
    {"texture_header", WARNING, "a DDS header that contradicts itself or the length of the file"},
    {"texture_size", ERROR, "a cube map without all faces; a warning for sides that some renderers refuse or scale"},
    {"mip_chain", WARNING, "mipmaps that end early, or that the header counts wrongly"},
    {"no_mips", WARNING, "a texture for models or levels without mipmaps"},
    {"bump_pair", WARNING, "half a bump map: NAME_bump without NAME_bump#, or the reverse"},
    {"bump_format", WARNING, "a bump map in a format without graded alpha"},
    {"bump_ignored", WARNING, "a .thm names a bump map in a way that soc does not read"},

    {"shader_repeated", ERROR, "two shaders in shaders.xr have the same name"},
    {"item_repeated", WARNING, "two items of another library have the same name"},
    {"material_id", WARNING, "two game materials have the same id"},
    {"pair_material", WARNING, "a pair of game materials names an id that gamemtl.xr lacks"},
    {"pair_size", ERROR, "a pair of game materials has too many sounds, particle effects or wallmarks"},
    {"effect_flags", ERROR, "a particle effect lacks the settings that one of its flags needs"},
    {"particle_form", ERROR, "particle effects in the form of soc for a later game, or the reverse"},
    {"group_effect", WARNING, "a particle group plays an effect that particles.xr lacks"},
    {"frame_rate", ERROR, "a .seq whose frame rate makes the game divide by zero"},

    {"sound_rate", ERROR, "a sample rate other than 44,100; a warning for anomaly, and none for openxray"},
    {"sound_comment", WARNING, "a sound without the X-Ray comment that holds its distances"},
    {"sound_distance", ERROR, "a greatest distance below 0.1; a warning for one below the least distance"},
    {"sound_checksum", ERROR, "a wrong checksum in the headers of a sound; a warning in its audio"},
    {"sound_end", WARNING, "the audio of a sound is cut short"},

    {"missing_key", ERROR, "a scene in text form lacks a key, or has fewer objects than it counts"},
    {"vector_values", WARNING, "a position, rotation or scale that is not three numbers"},
    {"open_group", WARNING, "an open group, which the editor of cop refuses"},
    {"part_guid", WARNING, "a .part that the editor skips, as its guid is that of another scene"},

    {"config_syntax", ERROR, "a line of a config that the parser cannot take; a warning if it misreads it"},
    {"include_cycle", ERROR, "a config that includes itself, directly or not"},
    {"section_repeated", ERROR, "a section that is defined twice under one root"},
    {"section_parent", ERROR, "a parent section that is missing, comes too late, or inherits its own child"},
    {"unused_override", WARNING, "a DLTX override of a section that does not exist"},
    {"missing_section", ERROR, "a key or a spawned object names a section that system.ltx lacks"},
    {"hud_motion", ERROR, "a HUD section names a motion that the hands lack"},
    {"hud_bone", ERROR, "a HUD section names a bone that the item lacks"},
    {"base_game", WARNING, "names that are not found, while the game under the mod is not given"},

    {"missing_motions", ERROR, "with -G: an .omf is not found"},
    {"motion_bones", ERROR, "with -G: an .omf does not fit the bones of its model"},
    {"bone_axes", WARNING, "with -G: bones that are turned or scaled against those of an .omf"},
    {"bone_order", WARNING, "with -G: bones that are in another order than those of an .omf"},
    {"missing_shader", ERROR_IF_GAME_ABORTS, "with -G: a shader is not in shaders.xr, and has no script"},
    {"missing_texture", ERROR_IF_GAME_ABORTS, "with -G: a texture is not found"},
    {"missing_file", ERROR, "with -G: a model, config, .anm, .ppe, level.geom or level.cform is not found"},
    {"missing_sound", ERROR, "with -G: a sound is not found; a warning for openxray and anomaly"},
    {"missing_particles", ERROR, "a particle effect is not in particles.xr"},
    {"missing_extra", WARNING, "with -G or -L: a file is not found, but loading goes on without it"},
    {"game_material", ERROR, "with -G: a material is not in gamemtl.xr, or is of the wrong kind"},
    {NULL, ERROR, NULL},
};
// clang-format on

const rule *rule_named(xr_text name)
{
    const rule *row = rules;
    while (row->name && !xr_is_any_case(name, row->name))
        row++;
    return row;
}

bool is_error(const lint_run *run, const rule *row)
{
    return row->level == ERROR ||
           (row->level == ERROR_IF_GAME_ABORTS && run->game->aborts_without_texture_or_shader);
}
