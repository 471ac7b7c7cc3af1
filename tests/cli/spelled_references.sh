# shellcheck shell=sh
# What the spelled files refer to and how much they hold, as read from their text by hand.
# shellcheck source=tests/spelled/lib.sh
. "$TESTS_DIR/spelled/lib.sh"

# references FILE: the kind and name of each, on one line.
references() {
    xr-deps "$1" | cut -f 2,3 | tr '\t\n' '  ' | sed 's/ $//'
}

test_what_each_format_refers_to() {
    while IFS='|' read -r name wanted; do
        spelled "$name" file
        equal "$wanted" "$(references file)"
    done <<'END'
ogf/skinned|texture prop\wood lod props\far motions props\open motions props\shut
ogf/early|motions props\open motions props\shut
ogf/v3_ik_c|texture prop\wood motions props\open
ogf/dm|texture detail\grass
ogf/omf_4|
object/object|lod props\far texture prop\wood motions props\open motions props\shut
object/object_1|texture prop\wood motions props\open motions props\shut
object/object_0|texture prop\wood
level/level_14|texture crete\roof texture lmap#1_1 texture lmap#1_2 texture glow\lamp geometry level.geom geometry level.geomx geometry level.cform
level/details_3|texture detail\grass texture detail\fern
editor/part_objects|object props\flag object props\post object props\well
editor/part_lights|texture lights\spot
editor/selection|texture glow\lamp
editor/group|sound ambient\wind
END
}

# Only a model of the type skeleton_anim loads motions, and it prefers the older list.
test_motions_that_the_engine_passes_over() {
    spell "$SPELLED/ogf/early.txt"
    equal '' "$(references 1.file)"
    xr-dump 0.file | sed "s/^\\.${TAB}end/motion_refs motion_ref newer\\n&/" >records
    equal 'motions props\open motions props\shut' "$(references records)"
}

# Flags and modes are given as the stored numbers. Cube maps and bump maps have no detail or bump.
test_what_the_settings_of_a_texture_switch_on() {
    spelled editor/thm_texture a.thm
    while read -r type flags mode kinds; do
        xr-dump a.thm | sed "s/\\(texture_type\\).*/\\1$TAB$type/; s/\\(texture_flags\\).*/\\1$TAB$flags/
            s/\\(bump_mode\\).*/\\1$TAB$mode/" >records
        equal "$kinds" "$(xr-deps records | cut -f 2 | xargs)"
    done <<'END'
0 0x800000 1 detail
0 0x4000000 0 detail
0 0x3400000 2 bump bump
3 0 3 bump bump
4 0x800000 2 detail bump bump
1 0x800000 2
2 0x800000 2
END
}

test_each_kind_is_looked_for_in_its_folder() {
    mkdir -p gamedata/sounds/ambient gamedata/meshes/props objects/props
    touch gamedata/sounds/ambient/wind.ogg gamedata/meshes/props/far.ogf objects/props/far.object
    spelled editor/group a.group
    spelled ogf/skinned a.ogf
    spelled object/object a.object
    equal 'gamedata/sounds/ambient/wind.ogg gamedata/meshes/props/far.ogf objects/props/far.object' \
        "$(xr-deps -G gamedata -L objects a.group a.ogf a.object | cut -f 4 | grep -vx -e - | xargs)"
}

# The format, version, meshes, vertices, triangles at full detail, bones and motions.
test_what_each_format_holds() {
    while IFS='|' read -r name wanted; do
        spelled "$name" file
        equal "$wanted" "$(xr-info file | cut -f 2,3,5- | xargs)"
    done <<'END'
ogf/skinned|ogf 4 4 8 5 2 0
ogf/v3_ik_b|ogf 3 1 3 1 1 1
ogf/omf_4|omf 4 0 0 0 3 2
ogf/dm|dm - 1 3 2 0 0
object/object|object 16 1 3 2 1 1
object/object_0|object 16 1 3 1 1 0
object/bones|bones - - - - 1 -
object/anm_5|anm 5 - - - - 1
level/level_13|level 13 1 30 19 - -
level/geom|geom 14 - 6 - - -
level/cform|cform 4 - 3 2 - -
level/hom|hom 0 - - 1 - -
level/som|som 0 - - 1 - -
level/details_3|details 3 2 3 2 - -
level/err_compiler|err - - - 1 - -
editor/selection|selection 5 - - - - -
editor/thm_sound|thm 20 - - - - -
END
}
