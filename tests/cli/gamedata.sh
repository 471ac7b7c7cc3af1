# shellcheck shell=sh
unset XR_GAMEDATA

files() {
    for path; do
        mkdir -p "$(dirname "$path")"
        echo "$path" >"$path"
    done
}

# packed ARCHIVE [OPTION...]: it holds textures/a.dds.
packed() {
    files source/textures/a.dds
    mkdir -p "$(dirname "$1")"
    xr-db -c -o "$@" source
}

texture() {
    find-asset --name 'textures\a.dds' "$@"
}

test_the_default_is_the_nearest_parent_with_assets() {
    files g/Textures/a.dds g/meshes/x/m.ogf g/mod/textures/a.dds g/mod/meshes/m.ogf
    equal 'g/Textures/a.dds g/mod/textures/a.dds' "$(texture -j 2 g/meshes g/mod/meshes | xargs)"
    equal "$PWD/g/Textures/a.dds" "$(texture "$PWD/g/meshes/x/m.ogf")"
    equal ../../Textures/a.dds "$(cd g/meshes/x && texture m.ogf)"
    equal ../../Textures/a.dds "$(cd g/mod/meshes && texture ../../meshes/x/m.ogf)"
    equal Textures/a.dds "$(cd g && texture - </dev/null)"
}

test_folders_that_differ_in_case_have_their_own_defaults() {
    files A/textures/a.dds A/m.ogf a/textures/a.dds a/m.ogf
    equal 'A/textures/a.dds a/textures/a.dds' "$(texture A/m.ogf a/m.ogf | xargs)"
}

test_a_level_and_an_sdk_use_their_gamedata() {
    files s/gamedata/textures/a.dds s/gamedata/levels/l/level s/gamedata/levels/l/meshes/m.ogf \
        s/rawdata/objects/trees/oak.object s/rawdata/levels/l.level other/trees/oak.object other/index.db
    equal s/gamedata/textures/a.dds "$(texture s/gamedata/levels/l/level)"
    equal s/gamedata/textures/a.dds "$(texture s/rawdata/levels/l.level)"
    equal s/rawdata/objects/trees/oak.object "$(find-asset --object s/rawdata/levels/l.level)"
    equal other/trees/oak.object "$(find-asset --object -L other s/rawdata/levels/l.level)"
}

test_options_win_over_the_environment_and_that_over_the_default() {
    files g/textures/a.dds g/m.ogf mod/textures/a.dds empty/meshes/m.ogf
    packed game.db
    equal game.db:textures/a.dds "$(XR_GAMEDATA=empty::game.db:mod texture g/m.ogf)"
    equal mod/textures/a.dds "$(XR_GAMEDATA=game.db texture -G mod -G game.db g/m.ogf)"
    equal g/textures/a.dds "$(XR_GAMEDATA='' texture g/m.ogf)"
    exits 1 'XR_GAMEDATA: gone: No such file' env XR_GAMEDATA=gone find-asset g/m.ogf
    exits 1 'neither a folder nor a game archive' find-asset -G g/m.ogf g/m.ogf
}

test_a_game_is_mounted_in_the_engines_order() {
    for archive in gamedata.db9 gamedata.dba resources/r.db0 localization/l.db patches/x/p.db; do
        packed "game/$archive"
        equal "game/$archive:textures/a.dds" "$(texture -G game m.ogf)"
    done
    files game/bin/engine.exe game/Thumbs.db game/gamedata/textures/a.dds
    equal game/gamedata/textures/a.dds "$(find-asset -G game m.ogf)"
}

test_archives_sorted_into_folders_are_found() {
    for archive in textures/t.db0 patches/p.db0 mods/m.db0; do
        packed "game/db/$archive"
        equal "game/db/$archive:textures/a.dds" "$(texture -G game m.ogf)"
        equal "game/db/$archive:textures/a.dds" "$(find-asset -G game/db m.ogf)"
    done
}

test_the_entry_point_is_followed() {
    # shellcheck disable=SC2016,SC1003
    for point in '$fs_root$\gamedata\levels\' '$game_levels$\' '$game_data$\levels\'; do
        packed a.db --set "entry_point=$point"
        equal a.db:levels/textures/a.dds "$(find-asset -G a.db m.ogf)"
    done
}

test_names_follow_an_entry_point_without_a_separator_as_in_the_engine() {
    packed a.db
    equal a.db:textures/a.dds "$(texture -G a.db m.ogf)"
    # The header's last backslash becomes a blank, so the name is gamedatatextures\a.dds.
    poke a.db $(($(grep -abo gamedata a.db | cut -d : -f 1) + 8)) 20
    exits 0 '' find-asset -G a.db m.ogf
    lacks stdout a.dds
}

test_every_extension_that_starts_with_db_is_mounted() {
    packed game/gamedata.dbd
    packed game/gamedata.dbmod
    equal game/gamedata.dbmod:textures/a.dds "$(texture -G game m.ogf)"
}

test_a_damaged_archive_is_an_error_once_it_is_reached() {
    packed game/a.db1
    head -c 130 game/a.db1 >game/a.db0
    exits 1 'game/a.db0: cut short' find-asset -G game m.ogf
}
