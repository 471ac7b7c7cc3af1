/* How the commands of an AbTim scene are named in records, and spaced in the file. */
#include "formats/scene.h"

const char *const xr_scene_keys[128] = {
    ['X'] = "x",          ['Y'] = "y",          ['Z'] = "z",       ['x'] = "angle_x",
    ['y'] = "angle_y",    ['z'] = "angle_z",    ['C'] = "color",   ['R'] = "red",
    ['G'] = "green",      ['B'] = "blue",       ['A'] = "alpha",   ['M'] = "route",
    ['Q'] = "color_mode", ['a'] = "corner1",    ['b'] = "corner2", ['c'] = "corner3",
    ['d'] = "corner4",    ['e'] = "end1",       ['f'] = "end2",    ['h'] = "color1",
    ['i'] = "color2",     ['j'] = "color3",     ['l'] = "color4",  ['N'] = "rename",
    ['U'] = "property",   ['J'] = "next_frame", ['H'] = "static",
};

const char *const xr_scene_groups[XR_SCENE_KINDS] = {
    ".", "vertices", "planes", "lines", "elements", "objects", "animations", "scripts"};

size_t xr_scene_usual_breaks(xr_scene_spacing *spacing, char letter, bool selects)
{
    const char last = spacing->last;
    const size_t section = letter == XR_SCENE_END ? 3 : letter == 'S' ? 2 : letter == 'K';
    const bool continues_line = xr_scene_keys[(uint8_t)letter] || letter == XR_SCENE_JUNK ||
                                (spacing->selected && (last == 'O' || last == 'E') && !selects &&
                                 xr_scene_kind_of(letter) != XR_SCENE_ROOT && section == 0);
    size_t breaks = last == XR_SCENE_REMARK || last == 'K' || last == 'S' ? 2 : 1;
    if (!last || (continues_line && last != XR_SCENE_COMMENT))
        breaks = 0;
    if (section > spacing->section)
        breaks += 2 * (section - spacing->section) + (letter == XR_SCENE_END);
    *spacing = (xr_scene_spacing){letter, selects, xr_max(section, spacing->section)};
    return breaks;
}
