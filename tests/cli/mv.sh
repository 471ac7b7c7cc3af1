# shellcheck shell=sh disable=SC2016

# put PATH [LINE...]: a file of the mod `g`, with the line ends of Windows.
put() {
    path=g/$1
    shift
    mkdir -p "${path%/*}"
    if [ $# = 0 ]; then : >"$path"; else printf '%s\r\n' "$@" >"$path"; fi
}

# made FIXTURE PATH [SED]
made() {
    put "$2"
    sed "${3-}" "$FIXTURES/$1.txt" | xr-pack -o "g/$2"
}

is() {
    path=g/$1
    shift
    equal "$(printf '%s\r\n' "$@")" "$(cat "$path")"
}

files() {
    (cd "g/$1" && find . -type f | cut -c 3- | sort | tr '\n' ' ' | sed 's/ $//')
}

# there_and_back OLD NEW CHECK: CHECK runs in between.
there_and_back() {
    rm -rf before
    cp -R g before
    xr-deps --missing g 2>/dev/null | cut -f 2,3 | sort -u >missing_before
    exits 0 '' xr-mv -G g "$1" "$2"
    $3
    xr-deps --missing g 2>/dev/null | cut -f 2,3 | sort -u | diff missing_before -
    xr-mv -G g "$2" "$1" >/dev/null
    diff -r before g
}

textured_mod() {
    made chest.ogf meshes/chest.ogf
    made chest_wood.thm textures/prop/chest_wood.thm
    for name in chest_wood chest_wood_bump 'chest_wood_bump#' chest_wood2 chest_iron; do
        put "textures/prop/$name.dds"
    done
    put textures/fx/blink.seq 10 'prop\chest_wood.tga' 'prop\chest_wood2'
    put textures/textures.ltx '[specification]' 'prop\chest_wood  = bump_mode[use:prop\chest_wood_bump], material[1]'
    put configs/system.ltx '[box] ; prop\chest_wood' 'icon_texture	=	PROP\CHEST_WOOD ; as it was' \
        'wallmarks = prop\chest_iron , Prop/Chest_wood.dds' 'skins = prop\chest_wood,prop\chest_wood2'
    put configs/ui/box.xml '<!-- prop\chest_wood --><file name="prop\chest_wood"><texture x="1">' ' prop\chest_wood </texture>'
    put scripts/box.script 'w:InitTexture("prop\\chest_wood") -- "prop\\chest_wood"' 'local t = {[[prop\chest_wood]], "prop\chest_wood"}'
}

check_texture() {
    equal 'box/oak.dds box/oak.thm box/oak_bump#.dds box/oak_bump.dds chest_iron.dds chest_wood2.dds' "$(files textures/prop)"
    equal 'prop\box\oak prop\chest_iron' "$(values g/meshes/chest.ogf texture)"
    equal 'prop\box\oak_bump' "$(values g/textures/prop/box/oak.thm texture bump)"
    is textures/fx/blink.seq 10 'prop\box\oak.tga' 'prop\chest_wood2'
    is textures/textures.ltx '[specification]' 'prop\box\oak  = bump_mode[use:prop\box\oak_bump], material[1]'
    is configs/system.ltx '[box] ; prop\chest_wood' 'icon_texture	=	PROP\BOX\OAK ; as it was' \
        'wallmarks = prop\chest_iron , Prop/Box/oak.dds' 'skins = prop\box\oak,prop\chest_wood2'
    is configs/ui/box.xml '<!-- prop\chest_wood --><file name="prop\box\oak"><texture x="1">' ' prop\box\oak </texture>'
    is scripts/box.script 'w:InitTexture("prop\\box\\oak") -- "prop\\chest_wood"' 'local t = {[[prop\box\oak]], "prop\chest_wood"}'
    equal '' "$(cat stderr)"
    has stdout "g/textures/prop/chest_wood.thm${TAB}file${TAB}textures\\prop\\chest_wood.thm${TAB}textures\\prop\\box\\oak.thm"
    has stdout "g/meshes/chest.ogf:children/0/material${TAB}texture${TAB}prop\\chest_wood${TAB}prop\\box\\oak"
    has stdout "g/configs/system.ltx:3${TAB}texture${TAB}Prop/Chest_wood.dds${TAB}Prop/Box/oak.dds"
}

test_a_texture_moves_with_its_companions_and_all_that_names_it() {
    textured_mod
    there_and_back textures/prop/chest_wood.dds textures/prop/box/oak.dds check_texture
}

test_a_dry_run_prints_the_same_plan_and_changes_nothing() {
    textured_mod
    cp -R g before
    xr-mv -n -j 1 -G g textures/prop/chest_wood.dds textures/oak.dds >plan
    diff -r before g
    xr-mv -j 4 -G g textures/prop/chest_wood.dds textures/oak.dds | cmp - plan
    equal 16 "$(wc -l <plan)"
}

test_operands_may_be_paths_in_any_case_and_with_either_slash() {
    textured_mod
    xr-mv g/textures/prop/chest_iron.dds g/textures/prop/a.dds >/dev/null
    xr-mv -G g 'TEXTURES\Prop\A.DDS' 'textures\PROP\b.dds' >/dev/null
    (cd g/textures/prop && xr-mv b.dds c.dds >/dev/null)
    (cd g && xr-mv textures/prop/c.dds textures/fx/ >/dev/null)
    XR_GAMEDATA=g xr-mv "$PWD/g/textures/fx/c.dds" textures/fx/C.dds >/dev/null
    equal 'C.dds blink.seq' "$(files textures/fx)"
    equal 'fx prop textures.ltx' "$(cd g/textures && echo *)"
    equal 'prop\chest_wood fx\c' "$(values g/meshes/chest.ogf texture)"
}

check_sounds() {
    equal 'dog/cry1.ogg wolf/howl_0.ogg wolf/howl_12.ogg' "$(files sounds)"
    is configs/dog.ltx '[dog]' 'sound_idle = wolf\howl_, dog\cry' 'snd_hit = wolf\howl_12, 1.0'
    equal '' "$(cat stderr)"
}

test_numbered_sounds_move_by_their_stem() {
    put meshes/none.txt
    for name in bark_0 bark_12 cry1; do put "sounds/dog/$name.ogg"; done
    put configs/dog.ltx '[dog]' 'sound_idle = dog\bark_, dog\cry' 'snd_hit = dog\bark_12, 1.0'
    there_and_back sounds/dog/bark_.ogg sounds/wolf/howl_.ogg check_sounds
    exits 0 'dog.ltx:2: `dog\bark_` is not rewritten: it also stands for files that do not move' \
        xr-mv -G g sounds/dog/bark_12.ogg sounds/dog/yelp.ogg
    is configs/dog.ltx '[dog]' 'sound_idle = dog\bark_, dog\cry' 'snd_hit = dog\yelp, 1.0'
}

check_models() {
    equal 'box/all/a.omf box/all/b.omf box/chest.ltx box/chest.ogf user.ogf' "$(files meshes)"
    equal 'box\all\*.omf' "$(values g/meshes/user.ogf motion_ref)"
    is configs/system.ltx '[a]' 'visual = box\chest.ogf' '[b]' 'visual = props\stock' '[prefetch_visuals_single]' 'box\chest'
}

test_a_folder_moves_and_names_of_the_games_own_files_stay() {
    made chest.ogf meshes/props/chest.ogf
    put meshes/props/chest.ltx
    made chest.omf meshes/props/all/a.omf
    made chest.omf meshes/props/all/b.omf
    made chest.ogf meshes/user.ogf '/^params/,/^motions.open.lid.position/d; s/^\..end/motion_refs motion_ref props\\all\\*.omf\n&/'
    put configs/system.ltx '[a]' 'visual = props\chest.ogf' '[b]' 'visual = props\stock' '[prefetch_visuals_single]' 'props\chest'
    there_and_back meshes/props meshes/box check_models
    exits 0 '' xr-mv -G g meshes/props/all/a.omf meshes/props/all/c.omf
    equal 1 "$(cat stdout stderr | wc -l)"
    exits 0 'also stands for files that do not move' xr-mv -G g meshes/props/all/c.omf meshes/c.omf
}

check_includes() {
    is configs/system.ltx '#include "items\guns\all.ltx"' '#include "items\guns\w_*.ltx"' '[a]' 'cfg = items\guns\all.ltx'
    is configs/items/guns/all.ltx '#include "parts\a.ltx"' '#include "..\..\base.ltx"'
    equal '#include "items\guns\all.ltx"' "$(xr-dump -k text g/meshes/chest.ogf | head -n 1 | cut -f 3)"
}

test_includes_follow_when_either_file_moves() {
    made chest.ogf meshes/chest.ogf 's/^\(userdata.text.\)\[collide\]/\1#include "weapons\\all.ltx"/'
    put configs/system.ltx '#include "weapons\all.ltx"' '#include "weapons\w_*.ltx"' '[a]' 'cfg = weapons\all.ltx'
    put configs/weapons/all.ltx '#include "parts\a.ltx"' '#include "..\base.ltx"'
    for name in base weapons/parts/a weapons/w_1; do put "configs/$name.ltx"; done
    there_and_back configs/weapons configs/items/guns check_includes
    exits 0 'leads up with `..`' xr-mv -G g configs/weapons/parts/a.ltx configs/a.ltx
    is configs/weapons/all.ltx '#include "..\a.ltx"' '#include "..\base.ltx"'
}

test_a_levels_own_texture_hides_one_of_the_same_name() {
    made yard levels/a/level
    made yard levels/b/level
    put levels/b/prop/chest_wood.dds
    put textures/prop/chest_wood.dds
    xr-mv -G g textures/prop/chest_wood.dds textures/oak.dds >/dev/null
    xr-mv -G g levels/b/prop/chest_wood.dds levels/b/pine.dds >/dev/null
    equal 'oak glow\lamp|pine glow\lamp' "$(values g/levels/a/level texture)|$(values g/levels/b/level texture)"
    exits 1 'the name of a level' xr-mv -G g levels/a levels/c
}

test_what_cannot_be_rewritten_is_listed() {
    put textures/wpn/skin_1.dds
    put sounds/wpn/skin_1.ogg
    put scripts/a.script 'a("wpn\\skin_" .. n)' 'b("wpn\\skin_1")' 'c(string.format("wpn\\skin_%d", n))' 'sound_object("wpn\\skin_1")'
    printf '\033LuaQ\0' >g/scripts/compiled.script
    mkdir -p game/meshes game/textures/wpn
    sed 's/prop.chest_wood/wpn\\skin_1/' "$FIXTURES/chest.ogf.txt" | xr-pack -o game/meshes/stock.ogf
    : >game/textures/wpn/skin_1.dds
    : >game/textures/wpn/skin_1.thm
    xr-db -c base.db game
    cp g/scripts/a.script before
    exits 0 '' xr-mv -G g -G base.db textures/wpn/skin_1.dds textures/wpn/camo.dds
    cmp before g/scripts/a.script
    has stderr 'a.script:1: `wpn\skin_` is not rewritten: a script computes'
    has stderr 'a.script:2: `wpn\skin_1` is not rewritten: an asset of another kind'
    has stderr 'a.script:3: `wpn\skin_`'
    lacks stderr 'a.script:4'
    has stderr 'compiled.script is compiled'
    has stderr 'base.db:meshes/stock.ogf:children/0/material: `wpn\skin_1` is not rewritten: it is in an archive'
    has stderr 'skin_1.thm belongs to it, but cannot move'
    has stderr 'it replaced a file of the game'
    put textures/fx/fx_rain.dds
    exits 0 'the engine may load it by the old name' xr-mv -G g textures/fx/fx_rain.dds textures/rain.dds
}

test_a_stray_nul_and_a_byte_order_mark_are_kept() {
    put meshes/a.ogf
    put configs/a.ltx
    printf '\357\273\277[a]\0\nvisual=a' >g/configs/a.ltx
    xr-mv -G g meshes/a.ogf meshes/b/c.ogf >/dev/null
    printf '\357\273\277[a]\0\nvisual=b\\c' | cmp - g/configs/a.ltx
}

test_a_move_that_would_break_something_changes_nothing() {
    textured_mod
    put textures/stale.thm
    cp -R g before
    while IFS='|' read -r old new message; do
        exits 1 "$message" xr-mv -G g "textures/$old" "$new"
        equal '' "$(cat stdout)"
    done <<END
prop/chest_wood.dds|textures/prop/CHEST_IRON.dds|exists
prop/chest_wood.dds|textures/stale.dds|stale.thm exists
prop|textures/fx|end it with /
prop|textures/prop/inner|into itself
prop/gone.dds|textures/a.dds|is not found
prop/chest_wood.dds|textures/a.png|must end in .dds
prop/chest_wood.dds|meshes/a.dds|must stay there
prop/chest_wood.dds|textures/../../a.dds|is not inside
prop/chest_wood.dds|textures/\$a.dds|engine's own
prop|textures/a.|would drop
prop/chest_wood.dds|textures/a,b.dds|has a meaning
prop/chest_wood.dds|textures/a b.dds|drops the spaces
prop/chest_wood.dds|textures/$(printf %0130d 0).dds|so long a name
prop/chest_wood.dds|textures/é.dds|Windows-1251
prop/chest_wood_bump#.dds|textures/a#.dds|move that, and both will go
END
    diff -r before g
    exits 2 NEW xr-mv -G g textures/prop/chest_wood.dds
    system_has symlinks || return 0
    mv g/scripts scripts
    ln -s ../scripts g/scripts
    exits 1 'is a symlink' xr-mv -G g textures/prop/chest_wood.dds textures/oak.dds
    diff -r before g
}

test_a_failure_at_the_last_step_takes_all_steps_back() {
    textured_mod
    : >g/textures/blocked
    cp -R g before
    exits 1 blocked xr-mv -G g textures/prop/chest_wood.dds textures/blocked/oak.dds
    diff -r before g
}

test_a_second_run_finishes_a_move_that_was_killed_at_any_step() {
    command -v strace >/dev/null || skip 'strace is not installed'
    strace -o /dev/null true 2>/dev/null || skip 'strace cannot trace here'
    textured_mod
    mv g before
    cp -R before whole
    xr-mv -G whole textures/prop/chest_wood.dds textures/box/oak.dds >/dev/null
    for point in $(seq -f rename:%g 18) fsync:1 fsync:7 unlink:1; do
        rm -rf g
        cp -R before g
        if strace -f -o /dev/null -e "inject=/^${point%:*}:signal=KILL:when=${point#*:}" \
            xr-mv -j 1 -G g textures/prop/chest_wood.dds textures/box/oak.dds >/dev/null 2>&1; then
            fail "it was not killed at $point"
        fi
        exits 0 '' xr-mv -G g textures/prop/chest_wood.dds textures/box/oak.dds
        diff -r whole g
    done
}

test_a_journal_that_came_with_a_mod_cannot_reach_outside() {
    textured_mod
    mkdir g/.xr-mv
    echo kept >outside
    printf '%s\0' a b ../outside textures/taken >g/.xr-mv/steps
    exits 1 'leads out of gamedata' xr-mv -G g textures/prop/chest_iron.dds textures/a.dds
    equal kept "$(cat outside)"
    printf '%s\0' a b textures/prop/chest_wood2.dds textures/taken.dds >g/.xr-mv/steps
    exits 0 'has been finished' xr-mv -G g textures/prop/chest_iron.dds textures/a.dds
    equal 'a.dds fx prop taken.dds textures.ltx' "$(cd g/textures && echo *)"
    absent g/.xr-mv
}

check_real_files() {
    has stdout "all.spawn:"
    has stdout "particles.xr:"
    has stdout "gamemtl.xr:"
}

test_real_spawns_and_libraries_come_back_byte_for_byte() {
    needs_corpus
    put meshes/none.txt
    mkdir g/spawns
    cp "$XR_CORPUS"/xray/*/gamedata/spawns/all.spawn g/spawns
    cp "$XR_CORPUS"/xray/ElkBat*/gamedata/*.xr "$XR_CORPUS"/xray/*/gamemtl.xr g
    chmod -R u+w g
    xr-deps g | awk -F '\t' '$2 == "texture" && $3 ~ /^[a-z0-9_]+\\[a-z0-9_]+$/ { print "textures/" $3 ".dds" }' |
        tr '\134' / | sort -u >names
    while IFS= read -r name; do put "$name"; done <names
    cp -R g before
    for folder in pfx wm lights glow detail; do xr-mv -G g "textures/$folder" "textures/moved/$folder"; done >stdout
    check_real_files
    equal '' "$(xr-deps --missing g | grep -E "${TAB}texture$TAB(moved|(pfx|wm|lights|glow|detail).[a-z0-9_]*$TAB)")"
    for folder in pfx wm lights glow detail; do xr-mv -G g "textures/moved/$folder" "textures/$folder"; done >stdout
    diff -r -x shaders.xr before g
    # Its names have a fixed size, so a longer one has pushed some junk off the end.
    equal "$(xr-dump before/shaders.xr | grep -v padding)" "$(xr-dump g/shaders.xr | grep -v padding)"
}

check_odd_names() {
    is scripts/a.script 'a = {"dog\\new howl (2)", "dog\\bark 2"}' \
        'b = "[logic]\ncfg = scripts\\j@n\\box.ltx\n" .. rest'
    is configs/a.ltx '[a]' 'mine = 1, "dog\new howl (2)"'
    equal '' "$(cat stderr)"
}

check_custom_data() {
    has g/scripts/a.script '"[logic]\ncfg = logic\\box.ltx\n" .. rest'
}

test_names_with_spaces_or_signs_and_names_between_escapes_are_rewritten() {
    put sounds/dog/bark.ogg
    put 'sounds/dog/bark 2.ogg'
    put 'sounds/dog/old howl!.ogg'
    put 'configs/scripts/j@n/box.ltx'
    put scripts/a.script 'a = {"dog\\old howl!", "dog\\bark 2"}' \
        'b = "[logic]\ncfg = scripts\\j@n\\box.ltx\n" .. rest'
    put configs/a.ltx '[a]' 'mine = 1, "dog\old howl!"'
    there_and_back 'sounds/dog/old howl!.ogg' 'sounds/dog/new howl (2).ogg' check_odd_names
    there_and_back configs/scripts/j@n configs/logic check_custom_data
    equal 1 "$(xr-mv -G g sounds/dog/bark.ogg sounds/dog/yelp.ogg 2>&1 | wc -l)"
}

# listed OLD NEW: the places that a move would not rewrite.
listed() {
    xr-mv -n -G g "$1" "$2" 2>&1 >/dev/null | sed -n 's,.*/\([^/]*\): `.* is not rewritten.*,\1,p' | xargs
}

test_parts_of_a_name_are_listed() {
    put sounds/voice/human/help/cry_1.ogg
    put anims/camera_effects/shake.anm
    put textures/hud/frame_lt.dds
    put configs/a.xml '<snd_config>voice\human\</snd_config>' '<texture>hud\frame</texture>' '<text>help, cry</text>'
    put configs/a.ltx '[a]' 'on_info = %=run_cam_effector(shake)%' 'shake = 1' 'path = voice\human'
    put scripts/a.script 'a = "voice\\human\\help\\cry_"' 'b = folder .. "\\help\\cry_1"' 'c = folder .. "cry_1"' \
        'd = string.format("%s\\cry_1", folder)' 'e = "gamedata\\sounds\\voice\\human\\help\\cry_1.ogg"' \
        'f = "human\\help\\" .. name' 'g = "voice\\humane" .. "cry_1 is a word here"'
    equal 'a.ltx:4 a.xml:1 a.script:2 a.script:3 a.script:4 a.script:5 a.script:6 a.script:7' \
        "$(listed sounds/voice/human sounds/voice/man)"
    equal a.ltx:2 "$(listed anims/camera_effects/shake.anm anims/camera_effects/jolt.anm)"
    equal a.xml:2 "$(listed textures/hud textures/screen)"
}

test_a_companion_that_loses_its_main_file_is_reported() {
    made yard levels/a/level
    put levels/a/prop/chest_wood.dds
    put textures/prop/chest_wood_mask.dds
    put meshes/a.ogf
    put meshes/a.ltx
    while read -r old new companion; do
        exits 0 "$companion: the game finds it by the name" xr-mv -n -G g "$old" "$new"
    done <<END
levels/a/prop/chest_wood.dds levels/a/prop/oak.dds chest_wood_mask.dds
textures/prop/chest_wood_mask.dds textures/prop/oak_mask.dds chest_wood_mask.dds
textures/prop textures/things chest_wood_mask.dds
meshes/a.ltx meshes/b.ltx a.ltx
END
    equal '' "$(xr-mv -G g meshes/a.ogf meshes/b.ogf 2>&1 >/dev/null)"
}

test_names_that_differ_only_in_case_are_refused() {
    put textures/wpn/a.dds
    put textures/WPN/b.dds
    put textures/c.dds
    put textures/C.dds
    [ "$(files textures)" = 'C.dds WPN/b.dds c.dds wpn/a.dds' ] || skip 'this disk ignores case'
    exits 1 'only in letter case' xr-mv -G g textures/wpn textures/guns
    exits 1 'one name to the game' xr-mv -G g textures/c.dds textures/d.dds
}

test_gamedata_is_found_among_folders_that_are_named_like_its_own() {
    put textures/ui/config/a.dds
    put configs/a.ltx '[a]' 'texture = ui\config\a'
    xr-mv g/textures/ui/config/a.dds g/textures/ui/config/b.dds >/dev/null
    mkdir textures
    mv g textures
    xr-mv textures/g/textures/ui/config/b.dds textures/g/textures/ui/c.dds >/dev/null
    xr-deps --why textures/g/textures/ui/c.dds >uses 2>/dev/null
    has uses "a.ltx${TAB}texture${TAB}ui\\c${TAB}2"
}

test_a_path_from_inside_the_mod_never_moves_a_file_of_the_game() {
    put textures/a.dds
    cp -R g game
    put textures/own.dds
    cd g || return
    exits 1 'both in the working folder and in' xr-mv -G ../game textures/a.dds textures/b.dds
    xr-mv -G ../game textures/own.dds textures/mine.dds >/dev/null
    xr-mv -G . -G ../game textures/a.dds textures/b.dds >/dev/null 2>&1
    equal 'textures/b.dds textures/mine.dds ../game/textures/a.dds' "$(echo textures/* ../game/textures/*)"
}

check_cases() {
    equal '[a] a = pets\old_cat b = pets/Old_Cat c = PETS\OLD_CAT d = Pets\\old_cat e = \pets\old_cat' \
        "$(tr -d '\r' <g/configs/a.ltx | tr '\n' ' ' | sed 's/ $//')"
}

test_each_part_of_a_name_keeps_its_letter_case_also_in_cyrillic() {
    put textures/стены/Кирпич.dds
    put configs/a.ltx
    printf '%s\r\n' '[a]' 'a = стены\кирпич' 'c = СТЕНЫ\КИРПИЧ' 'd = Стены\кирпич' | iconv -f UTF-8 -t CP1251 >g/configs/a.ltx
    there_and_back textures/стены/Кирпич.dds textures/wall/brick.dds :
    put textures/act/big_dog.dds
    put configs/a.ltx '[a]' 'a = act\big_dog' 'b = act/Big_Dog' 'c = ACT\BIG_DOG' 'd = Act\\big_dog' 'e = \act\big_dog'
    there_and_back textures/act/big_dog.dds textures/pets/old_cat.dds check_cases
}

check_motions() {
    is configs/a.ltx '[a]' 'mine = hands\run.omf, hands\run'
}

test_motions_are_found_with_and_without_their_extension() {
    made chest.omf meshes/hands/walk.omf
    put configs/a.ltx '[a]' 'mine = hands\walk.omf, hands\walk'
    there_and_back meshes/hands/walk.omf meshes/hands/run.omf check_motions
}

test_a_name_among_unknown_bytes_is_listed_although_letters_come_before_it() {
    put sounds/dog/bark.ogg
    made chest.ogf meshes/chest.ogf
    printf '\167\0\0\0\15\0\0\0\0\0\310Bdog\\bark\0' >>g/meshes/chest.ogf
    exits 0 '`dog\bark` is not rewritten: it is among bytes' xr-mv -G g sounds/dog/bark.ogg sounds/dog/yelp.ogg
}

test_a_wildcard_is_not_widened_to_other_files() {
    put configs/system.ltx '#include "items\w_*.ltx"'
    put configs/items/w_a.ltx '[a]'
    put configs/items/old.ltx '[a]'
    exits 0 'would take in other files' xr-mv -G g configs/items/w_a.ltx configs/items/a.ltx
    is configs/system.ltx '#include "items\w_*.ltx"'
}

test_a_config_that_would_be_loaded_twice_is_mentioned() {
    put configs/system.ltx '#include "ak.ltx"' '#include "items\w_*.ltx"'
    put configs/ak.ltx '[ak]'
    put configs/items/w_a.ltx '[a]'
    exits 0 'system.ltx:2: this #include now takes in' xr-mv -n -G g configs/ak.ltx configs/items/w_ak.ltx
    exits 0 'may load it by the new name' xr-mv -n -G g configs/ak.ltx configs/mod_system_ak.ltx
    xr-mv -n -G g configs/items/w_a.ltx configs/items/w_b.ltx 2>&1 >/dev/null | cmp - /dev/null
}

test_no_folder_of_sounds_or_models_gets_a_dot() {
    put sounds/wpn/shot.ogg
    put textures/wpn/a.dds
    exits 1 'leave the dot out' xr-mv -G g sounds/wpn sounds/wpn_5.45
    exits 1 'leave the dot out' xr-mv -G g sounds/wpn/shot.ogg sounds/wpn_5.45/shot.ogg
    exits 0 '' xr-mv -G g textures/wpn textures/wpn_5.45
}

test_a_name_in_character_data_is_rewritten() {
    put textures/wpn/c.dds
    put configs/ui/a.xml '<a><![CDATA[1 < 2]]></a>' '<texture><![CDATA[wpn\c]]></texture>'
    xr-mv -G g textures/wpn/c.dds textures/wpn/d.dds >rows
    is configs/ui/a.xml '<a><![CDATA[1 < 2]]></a>' '<texture><![CDATA[wpn\d]]></texture>'
    has rows a.xml:2
}
