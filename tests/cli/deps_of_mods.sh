# shellcheck shell=sh disable=SC2016
# xr-deps on configs, scripts, XML files, libraries and sounds.

# put PATH [LINE...]: a file of the mod `g`.
put() {
    path=g/$1
    shift
    mkdir -p "${path%/*}" g/meshes
    if [ $# = 0 ]; then : >"$path"; else printf '%s\r\n' "$@" >"$path"; fi
}

# rows ARGUMENT...: without the first column.
rows() {
    xr-deps "$@" 2>stderr | cut -f 2- | tr '\t' ' '
}

unused() {
    xr-deps --unused "$@" 2>stderr | sed 's,.*/,,' | xargs
}

test_only_whole_literal_arguments_of_lua_are_sure() {
    put textures/ui/found.dds
    put scripts/a.script 'sound_object("a\\shot"):play() sound_object [[a\long]]' \
        "level.add_cam_effector('cam\\\\shake.anm', 1) level.add_pp_effector (" '"blur.ppe")' \
        'sound_object("a\\step_" .. n) sound_object(dir .. "a\\end") sound_object(pick("a\\inner"))' \
        '-- sound_object("a\\comment")' '--[==[ ]] sound_object("a\\block") ]==] ini_file("absent.ltx")' \
        'w:InitTexture("ui_id") w:InitTexture("ui\\gone") local t = {"ui\\found", "no\\such", "a\"\\b"}'
    put shaders/r2/a.s 'shader:dx10texture("s_base", "water\\foam") shader:sampler("s"):texture("$user$sky0")'
    equal 'sound a\shot -
sound a\long -
animation cam\shake.anm -
post_process blur.ppe -
texture ui\gone -
texture water\foam -' "$(rows --missing g)"
    equal 'texture ui\found g/textures/ui/found.dds' "$(rows g/scripts/a.script | grep -v -- ' -$')"
}

test_xml_is_read_although_it_is_not_well_formed() {
    put textures/ui/found.dds
    put configs/ui/a.xml '#include "ui\part.xml"' '<w><!-- <visual>a\old</visual> --><visual>' 'actors\hero</visual>' \
        '<file name="ui\icons"><texture id="x"/>a\text</file><texture>ui\frame</texture><texture a=1>ui\found</texture>' \
        '<sound>ui\click</sound> <texture>an_id</texture> <a b="unclosed'
    equal 'include ui\part.xml -
model actors\hero -
texture ui\icons -
texture ui\found g/textures/ui/found.dds
sound ui\click -' "$(rows g/configs/ui/a.xml)"
}

test_a_config_names_numbered_sounds_and_files_under_any_key() {
    for name in bark_1 bark_20 bark_x; do put "sounds/dog/$name.ogg"; done
    put meshes/dog.ogf
    put meshes/odd/fur.ogf
    put configs/dog.ltx '[dog]' 'sound_idle = dog\bark_' 'visual = dog' 'my_own_key = 1, odd\fur ; odd\other'
    equal 'sound dog\bark_ g/sounds/dog/bark_1.ogg
sound dog\bark_ g/sounds/dog/bark_20.ogg
model dog g/meshes/dog.ogf
model odd\fur g/meshes/odd/fur.ogf' "$(rows g/configs/dog.ltx)"
}

test_an_item_of_a_library_is_missing_only_if_the_library_is_there() {
    put configs/a.ltx '[a]' 'material = materials\earth' '[b]' 'material = materials\cheese'
    exits 0 'are not judged' xr-deps --missing g/configs
    xr-pack -o g/gamemtl.xr "$FIXTURES/gamemtl.xr.txt"
    equal 'game_material materials\earth g/gamemtl.xr
game_material materials\cheese -' "$(rows g/configs)"
    exits 1 '' xr-deps --missing g/configs
    equal 1 "$(wc -l <stdout)"
    equal g/configs/a.ltx "$(xr-deps --closure g/configs)"
}

test_the_sections_of_a_real_spawn_are_looked_up_in_system_ltx() {
    needs_corpus
    put configs/system.ltx '#include "zones.ltx"'
    put configs/zones.ltx '[zone_team_base]'
    cp "$XR_CORPUS"/xray/ElkBat*/gamedata/levels/mp_atp_test/level.spawn g
    equal 'section climable_object -
section zone_team_base g/configs/zones.ltx' "$(rows g/level.spawn | sort)"
}

test_sounds_and_animations_are_unused_unless_some_form_of_their_name_occurs() {
    for name in dog/bark2 music/theme_l music/guitar_solo characters_voice/human/fight/attack_3 ambient/rain dog/spare; do
        put "sounds/$name.ogg"
    done
    for name in camera_effects/weapon/ak_reload1.anm blur.ppe spare.ppe; do put "anims/$name"; done
    put configs/a.ltx '[a]' 'sound_idle = dog\bark' 'music = music\theme' 'sound_attack = fight\attack_' \
        'anm_reload = ak_reload' 'pp_eff_name = blur.ppe'
    put scripts/a.script 'play("music\\guitar_" .. n)'
    printf '\033LuaQ\0' >g/scripts/compiled.script
    mv g/sounds/dog/spare.ogg g/sounds/dog/extra.ogg
    equal 'spare.ppe extra.ogg' "$(unused g)"
    has stderr 'perhaps used'
    has stderr 'compiled.script is damaged, compiled or encrypted'
    has stderr 'does not look like a whole game'
}

test_a_file_that_replaces_one_of_the_games_is_never_unused() {
    put textures/wall.dds
    put textures/new.dds
    mkdir -p game/textures
    : >game/textures/WALL.dds
    xr-db -c base.db game
    equal 'new.dds wall.dds' "$(unused g)"
    equal new.dds "$(unused -G game g)"
    equal new.dds "$(unused -G g -G base.db g)"
    equal "base.db:textures/wall.dds replaced" "$(xr-deps -G g -G base.db --why g/textures/wall.dds 2>/dev/null | cut -f 1,2 | tr 'A-Z\t' 'a-z ')"
}

test_why_prints_each_user_with_its_place() {
    put textures/prop/chest_wood.dds
    put textures/prop/spare.dds
    xr-pack -o g/meshes/chest.ogf "$FIXTURES/chest.ogf.txt"
    put configs/a.ltx '[a]' '' 'icon_texture = prop\chest_wood'
    put configs/b.ltx '; chest_wood'
    put scripts/a.script '' 'x = "prop\\chest_wood"'
    put scripts/b.script 'x = "prop\\chest_" .. kind'
    xr-deps --header --why g/textures/prop/chest_wood.dds 2>/dev/null | tr '\t' ' ' >uses
    equal 'file kind name place
g/configs/a.ltx texture prop\chest_wood 3
g/configs/b.ltx mention textures\prop\chest_wood.dds -
g/meshes/chest.ogf texture prop\chest_wood children/0/material
g/scripts/a.script mention prop\chest_wood 2
g/scripts/b.script stem textures\prop\chest_wood.dds -' "$(cat uses)"
    equal 5 "$(xr-deps -G g --why 'textures\prop\CHEST_WOOD.dds' 2>/dev/null | wc -l)"
    exits 1 'nothing that was read uses' xr-deps --why g/textures/prop/spare.dds
    exits 2 'takes a file of gamedata' xr-deps --why g
    # A file that is missing has users too.
    xr-deps --why g/textures/prop/chest_iron.dds >uses 2>/dev/null
    has uses g/meshes/chest.ogf
}

test_a_mod_without_meshes_and_textures_is_found_too() {
    put configs/system.ltx '#include "misc\items.ltx"'
    put configs/misc/items.ltx '[a]' 'snd_use = food\eat' 'theme = music\song'
    for name in food/eat food/spare music/song_2; do put "sounds/$name.ogg"; done
    rmdir g/meshes
    exits 0 '' xr-deps --missing g
    equal spare.ogg "$(unused g)"
    cd g/configs || return
    equal 'include misc\items.ltx 1' "$(rows --why misc/items.ltx)"
}

test_why_has_the_line_of_any_key_and_tells_cyrillic_names_apart() {
    put textures/стены/кирпич.dds
    put configs/a.ltx
    printf '%s\r\n' '[a]' 'mine = стены\кирпич' | iconv -f UTF-8 -t CP1251 >g/configs/a.ltx
    put configs/b.ltx '[b]'
    equal 'mention стены\кирпич 2' "$(rows --why g/textures/стены/кирпич.dds)"
}
