#include "lint.h"

// clang-format off
const rule rules[MOST_RULES] = {
    {XR_UNREADABLE, ERROR, "a part that is loaded is missing or cannot be decoded"},
    {"version", ERROR, "a version that the game or the SDK does not load"},
    {"chunk_lost", ERROR, "a wrong chunk size hides a chunk that is needed"},
    {"chunk_size", WARNING, "a wrong chunk size that hides only optional chunks, or stray bytes"},
    {"item_gap", ERROR, "a gap in a numbered list of a level or its grass; as a warning, of a model"},
    {"name_length", ERROR, "a name is too long for the loader's buffer"},

    {"not_finite", ERROR, "a bind pose that is not finite; as a warning, a key or a place"},
    {"far_away", WARNING, "a bone beyond 1 km, or a place beyond 100 km"},

    {"model_type", ERROR, "a type of model or mesh that cannot be loaded in its place"},
    {"no_material", ERROR, "a mesh without a material, or a shader without a name"},
    {"no_texture", WARNING, "a material that names no texture"},
    {"light_map", ERROR, "a light-mapped shader without its light maps"},
    {"stale_bounds", WARNING, "vertices outside the box or sphere by which the game culls them"},
    {"vertex_format", ERROR, "a vertex format that the game does not know"},
    {"vertex_weights", ERROR, "more than 2 weights a vertex, for soc"},
    {"vertex_count", ERROR, "more vertices in a mesh or a grass model than can be drawn"},
    {"triangle_count", WARNING, "more than 65,535 triangles in a skinned mesh"},
    {"vertex_range", WARNING, "a position, normal, UV or weight beyond what can be drawn, or not a number"},
    {"index_range", ERROR, "an index of a vertex, face or point that is not there"},
    {"index_count", ERROR, "the indices of a detail model are not whole triangles; as a warning, of a mesh"},
    {"window_range", ERROR, "a level of detail is missing or lies outside its mesh"},
    {"table_length", ERROR, "tables that must be equally long are not"},
    {"unused_rows", WARNING, "a table of the wrong length that does no harm"},
    {"lod_form", ERROR, "an embedded LOD model, for cop; as a warning, a named one for soc"},
    {"lod_ref", ERROR, "a LOD reference that is empty, circular or leads to no model"},
    {"userdata", ERROR, "userdata, or a file that it includes, that the config parser cannot take"},

    {"bone_count", ERROR, "more than 64 bones"},
    {"bone_root", ERROR, "no root bone, or more than one"},
    {"root_order", WARNING, "a root that is not bone 0"},
    {"bone_parent", ERROR, "a parent that is no bone"},
    {"bone_cycle", WARNING, "a bone that is its own ancestor"},
    {"bone_range", ERROR, "a bone id that is not there"},
    {"bone_repeated", WARNING, "two bones of one name"},
    {"bone_type", WARNING, "an unknown type of shape or joint"},
    {"bone_physics", WARNING, "a collision shape without a usable size, mass or joint limits"},
    {"bind_pose", WARNING, "a skeleton without its bind pose and physics"},

    {"no_motions", ERROR, "an animated model has no motions that the game loads"},
    {"unused_motions", WARNING, "motions or references that the game passes over"},
    {"motion_refs", ERROR, "too many motion references in one string, or an empty one"},
    {"partition_count", ERROR, "more than 4 partitions"},
    {"partition_range", WARNING, "a cycle of a partition that is not there"},
    {"partition_bones", ERROR, "a source bone in no partition, or in two"},
    {"track_index", ERROR, "track numbers out of range or repeated"},
    {"track_bone", ERROR, "tracks or partitions that do not match the bones"},
    {"motion_version", WARNING, "motions of version 4, for soc, whose first release refuses them"},
    {"key_width", ERROR, "float keys, or 16-bit translation keys for soc"},
    {"no_frames", ERROR, "a motion without frames, or that counts more than it has"},
    {"key_rotation", WARNING, "a rotation key that is no unit quaternion"},
    {"mark", ERROR, "a mark with 10 or 13 intervals; as a warning, one with no name"},
    {"motion_repeated", WARNING, "two motions of one name"},
    {"motion_rate", WARNING, "a speed, power, accrue or falloff outside 0 to 100"},
    {"debug_build", WARNING, "what stops only a debug build of the engine"},
    {"key_order", WARNING, "the keys of a curve are not in order of time"},
    {"key_shape", WARNING, "a key of a shape that the engine does not know"},
    {"curve_ends", ERROR, "a curve that the engine cannot evaluate before or after its keys"},
    {"frame_range", WARNING, "a source motion ends before it starts, or has no frame rate"},

    {"empty_mesh", ERROR, "a mesh or a surface without faces, or an occluder with too few"},
    {"mesh_box", ERROR, "a source mesh lies outside its box"},
    {"surface_name", ERROR, "faces of a surface that is not there"},
    {"uv_count", ERROR, "a surface without a UV set"},
    {"weight_map", ERROR, "weights of a bone that is not there"},
    {"extra_weights", WARNING, "a source vertex has more weights than are exported"},
    {"surface_size", WARNING, "a skinned surface has too many vertices to be exported"},
    {"flat_face", WARNING, "a source face repeats a vertex"},

    {"shader_entry", ERROR, "a level's shader without its slash and textures"},
    {"shader_range", ERROR, "a shader id that is not there, or any in a lone model"},
    {"visual_range", ERROR, "a visual that is not there, or comes after its parent"},
    {"portal_range", ERROR, "a portal or sector that is not there"},
    {"portal_points", ERROR, "a portal without area, or with fewer than 3 points or more than 6"},
    {"no_sun", ERROR, "a level without a directional light"},
    {"no_glow", WARNING, "a level without a glow, which static lighting needs"},
    {"geometry_range", ERROR, "a level does not fit its level.geom, level.geomx or level.cform"},
    {"geometry_packed", ERROR, "a compressed chunk in level.geom or level.geomx"},
    {"model_count", ERROR, "more than 64 grass models"},
    {"model_range", ERROR, "a grass slot names a model that is not there"},

    {"missing_key", ERROR, "a scene of text lacks a key or an object that it counts"},
    {"vector_values", WARNING, "a position, rotation or scale that is not three numbers"},
    {"open_group", WARNING, "an open group, which the editor of cop refuses"},
    {"part_guid", WARNING, "a part that the editor skips, as it is of another scene"},

    {"missing_motions", ERROR, "with -G: an .omf is not found"},
    {"motion_bones", ERROR, "with -G: an .omf does not fit the bones of its model"},
    {"bone_axes", WARNING, "with -G: bones that are turned or scaled against those of an .omf"},
    {"bone_order", WARNING, "with -G: bones that are numbered otherwise than those of an .omf"},
    {"missing_shader", ERROR_IN_SOC, "with -G: a shader is not in shaders.xr, and has no script"},
    {"missing_texture", ERROR_IN_SOC, "with -G: a texture is not found"},
    {"missing_file", ERROR, "with -G: a LOD model, include, level.geom or level.cform is not found"},
    {"missing_extra", WARNING, "with -G or -L: something is not found that loading goes on without"},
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

bool is_error(const settings *run, const rule *row)
{
    return row->level == ERROR || (row->level == ERROR_IN_SOC && run->is_soc);
}
