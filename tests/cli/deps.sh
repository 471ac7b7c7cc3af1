# shellcheck shell=sh disable=SC2016

files() {
    for path; do
        mkdir -p "$(dirname "$path")"
        : >"$path"
    done
}

# made FIXTURE PATH [SED]
made() {
    files "$2"
    sed "${3-}" "$FIXTURES/$1.txt" | xr-pack -o "$2"
}

# A model with two textures, one of them with a bump map, and a LOD, an include and motions.
mod() {
    made chest.ogf g/meshes/chest.ogf '/^params/,/^motions.open.lid.position/d
        s/^\(userdata.text.\)\[collide\]/\1#include "models\\chest.ltx"/
        s/^\..end/lod lod_ref far\nmotion_refs motion_ref moves\\*.omf\n&/'
    made chest.ogf g/meshes/far.ogf 's/prop.chest_wood/prop\\far/'
    made chest.omf g/meshes/moves/a.omf
    made chest.omf g/meshes/moves/b.omf
    made chest_wood.thm g/textures/prop/chest_wood.thm
    files g/textures/prop/chest_wood.dds g/textures/prop/Chest_Iron.DDS g/textures/prop/far.dds \
        g/textures/prop/chest_wood_bump.dds 'g/textures/prop/chest_wood_bump#.dds' \
        g/configs/models/chest.ltx g/configs/models/parts/lid.ltx
    printf '\357\273\277 #include "parts\\lid.ltx"\r\n; #include "old.ltx"\r\n' >g/configs/models/chest.ltx
}

unused() {
    xr-deps --unused "$@" 2>stderr | sed 's,.*/,,' | xargs
}

test_rows() {
    mod
    xr-deps --header g/meshes/chest.ogf | sed 's,^g/meshes/chest.ogf,.,' | tr '\t' ' ' >rows
    equal 'file kind name path
. texture prop\chest_wood g/textures/prop/chest_wood.dds
. texture prop\chest_iron g/textures/prop/Chest_Iron.DDS
. include models\chest.ltx g/configs/models/chest.ltx
. lod far g/meshes/far.ogf
. motions moves\*.omf g/meshes/moves/a.omf
. motions moves\*.omf g/meshes/moves/b.omf
. thm prop\chest_wood g/textures/prop/chest_wood.thm
. bump prop\chest_wood_bump g/textures/prop/chest_wood_bump.dds
. bump prop\chest_wood_bump# g/textures/prop/chest_wood_bump#.dds' "$(cat rows)"
    xr-deps -j 1 g >serial
    xr-deps -j 4 g | cmp - serial
    equal "$(xr-deps g/meshes/chest.ogf | cut -f 2-)" "$(xr-dump g/meshes/chest.ogf | xr-deps -G g | cut -f 2-)"
}

test_missing() {
    mod
    exits 0 '' xr-deps --missing g/meshes
    equal '' "$(cat stdout)"
    rm g/meshes/moves/* g/textures/prop/far.dds
    exits 1 '' xr-deps --missing g/meshes
    equal "g/meshes/chest.ogf motions moves\\*.omf -
g/meshes/far.ogf texture prop\\far -" "$(tr '\t' ' ' <stdout)"
}

test_what_the_engine_passes_over_has_no_row() {
    made chest_wood.thm a.thm 's/bump_mode.use/bump_mode none/; s/^detail.texture/& d/'
    made blade.dm a.dm 's/detail.grass/$user$sky/'
    equal '' "$(xr-deps a.thm a.dm)"
    made chest_wood.thm a.thm 's/mipmaps/bump_detail/; s/^detail.texture/& d/'
    equal 'detail bump bump' "$(xr-deps a.thm | cut -f 2 | xargs)"
}

test_a_sequence_wins_and_brings_its_frames() {
    made blade.dm g/meshes/a.dm 's/detail.grass/fire.tga/'
    files g/textures/fire.dds g/textures/f/1.dds
    printf 'cycled\r\n25\r\nf\\1\r\n\r\n f\\2 \r\n' >g/textures/fire.seq
    equal 'texture g/textures/fire.seq frame g/textures/f/1.dds frame -' \
        "$(xr-deps g/meshes | cut -f 2,4 | xargs)"
}

test_a_level_looks_in_its_folder_first() {
    made yard g/levels/y/level
    files g/levels/y/level.geom g/levels/y/prop/chest_wood.dds g/textures/prop/chest_wood.dds \
        g/textures/glow/lamp.dds g/textures/glow/lamp_nm.dds game/levels/y/level.cform
    xr-db -c game.db game
    equal 'g/levels/y/prop/chest_wood.dds g/textures/glow/lamp.dds g/textures/glow/lamp_nm.dds
g/levels/y/level.geom - game.db:levels/y/level.cform' \
        "$(xr-deps -G g -G game.db g/levels | cut -f 4 | xargs -n 3)"
    equal level.geom "$(cd g/levels/y && xr-deps level | cut -f 4 | grep geom)"
}

test_the_closure_of_a_folder_has_all_its_files() {
    made blade.dm g/levels/y/a.dm
    files g/levels/y/level.ai g/textures/detail/grass.dds
    equal 'g/levels/y/a.dm g/textures/detail/grass.dds g/levels/y/level.ai' "$(xr-deps --closure g/levels | xargs)"
}

test_library_objects() {
    made flag.object s/rawdata/objects/props/flag.object
    files s/gamedata/textures/prop/flag_red.dds
    for scene in flags.part flags_text.part flags.group flags.level; do
        made "$scene" "s/rawdata/levels/$scene"
        equal "object s/rawdata/objects/props/flag.object" "$(xr-deps "s/rawdata/levels/$scene" | cut -f 2,4 | xargs)"
    done
    xr-deps --closure s/rawdata/levels/flags.part >list
    has list s/gamedata/textures/prop/flag_red.dds
    equal '' "$(unused s/gamedata)"
}

test_the_closure_is_complete_and_suits_tar() {
    mod
    files g/meshes/chest.ltx
    find g -type f | sort >all
    files g/textures/other.dds
    xr-deps --closure g/meshes/chest.ogf ./g/meshes/far.ogf | tar cf mod.tar -T -
    tar tf mod.tar | sort | cmp - all
    xr-deps --closure --null g/meshes/chest.ogf | tr '\0' '\n' | sort | cmp - all
    rm g/textures/prop/far.dds
    exits 1 'texture `prop\far` is not found' xr-deps --closure g/meshes/chest.ogf
    has stdout g/meshes/far.ogf
}

test_the_closure_leaves_archives_out_and_ends_on_circles() {
    mod
    printf '%s\n' '#include "..\chest.ltx"' >g/configs/models/parts/lid.ltx
    xr-db -c game.db g
    mv g/meshes/chest.ogf ./-chest.ogf
    exits 0 'inside archives are left out: 11' xr-deps --closure -G game.db -- -chest.ogf
    equal ./-chest.ogf "$(cat stdout)"
}

test_unused_considers_the_whole_tree() {
    mod
    files g/textures/old/chest_wood.dds g/textures/prop/spare.dds g/meshes/spare.omf g/sounds/a.ogg \
        g/levels/y/lmap.dds g/textures/ed/ed_dummy_bump.dds g/textures/prop/far_bump.dds
    equal 'chest_wood.dds spare.dds' "$(unused g/textures)"
    has stderr 'name the game with -G'
    equal 'chest.ogf spare.omf' "$(unused g/meshes)"
    rm -r g/configs
    equal spare.dds "$(cd g/textures/prop && unused .)"
}

# keeps FILE CONTENT ASSET...: each is unused until FILE has CONTENT, a printf format.
keeps() {
    mention=g/$1 content=$2
    shift 2
    rm -rf g
    files "$mention"
    for asset; do files "g/$asset"; done
    equal $# "$(xr-deps --unused g 2>stderr | wc -l | xargs)"
    # shellcheck disable=SC2059
    printf "$content" >"$mention"
    equal '' "$(unused g)"
}

test_any_mention_counts_as_use() {
    keeps configs/a.ltx 'visual = Dyn\\Box.ogf;x\r\n' meshes/dyn/box.ogf
    keeps configs/a.ltx 'sky_texture=sky/dawn//x' textures/sky/dawn.dds 'textures/sky/dawn#small.dds'
    keeps configs/a.ltx 'a = bump_mode[use:t\\b], t\\my tex-1.5' textures/t/b.dds 'textures/t/b#.dds' 'textures/t/my tex-1.5.dds'
    keeps configs/a.ltx 'a = t\\\360\366\n' textures/t/рц.dds
    keeps configs/ui/a.xml '<texture>ui\\box</texture>' textures/ui/box_lt.dds textures/ui/box_back.dds textures/ui/box.thm
    keeps scripts/a.script 'f("gamedata\\\\textures\\\\t\\\\a.dds")' textures/t/a.dds
    keeps scripts/a.script 'f("t\\\\skin" .. n, ("m\\\\v%%d"):format(n))' textures/t/skin_red.dds meshes/m/v2.ogf
    keeps scripts/a.script 'folder = "maps\\\\"; f(x .. "icon"..n)' textures/maps/a/b.dds textures/t/icon12.dds
    keeps shaders/r2/a.s 'texture [[t\\wet]]' textures/t/wet.dds textures/t/wet_bump.dds
    keeps configs/a.ltx '\377\376t\000\\\000a\000\n\000' textures/t/a.dds
    keeps levels/old/level '\001\000def\\vertex/t\\a,t\\b\000' textures/t/a.dds textures/t/b.dds
    keeps particles.xr '\001\000AB?Cpfx\\smoke\000' textures/pfx/smoke.dds
    keeps spawns/all.spawn '\000\377\377zphysics\\box\000\000xycrate\000' meshes/physics/box.ogf meshes/crate.ogf
    keeps textures/ui/ui_a.seq '25\nf\\one\n' textures/f/one.dds
}

test_the_game_and_stored_names_count_as_use() {
    files g/textures/a/b.dds g/textures/a/c.dds g/textures/a/font.dds g/textures/a/font.ini game/configs/a.ltx
    printf 'x = a\\b\n' >game/configs/a.ltx
    xr-db -c game.db game
    equal 'b.dds c.dds' "$(unused g)"
    equal c.dds "$(unused -G game.db g)"
    equal c.dds "$(unused g game.db)"
    made chest_wood.thm g/textures/ed/a.thm 's/^normal_map.texture/& a\\c/'
    equal '' "$(unused -G game.db g)"
}

test_a_link_or_an_inner_tree_does_not_hide_a_use() {
    made blade.dm g/meshes/dm/rain.dm 's/detail.grass/gun\\textures\\a/'
    files g/textures/gun/textures/a.dds g/textures/gun/textures/b.dds g/textures/real.dds
    equal b.dds "$(unused g/textures/gun/textures)"
    ln -sf ../../real.dds g/textures/gun/textures/a.dds
    equal b.dds "$(unused g)"
}

test_a_damaged_model_still_names_its_textures() {
    mod
    head -c 300 g/meshes/far.ogf >cut.ogf
    mv cut.ogf g/meshes/far.ogf
    equal '' "$(unused g/textures)"
}

test_nothing_is_listed_if_something_cannot_be_read() {
    files g/textures/a.dds game/configs/a.ltx loose/a.dds
    exits 1 'nothing is listed' xr-deps --unused g gone
    equal '' "$(cat stdout)"
    exits 0 'not judged' xr-deps --unused loose
    equal '' "$(cat stdout)"
    xr-db -c whole.db game
    head -c 130 whole.db >g/cut.db0
    exits 1 'nothing is listed' xr-deps --unused g/textures
    equal '' "$(cat stdout)"
}

test_usage() {
    exits 2 'exclude one another' xr-deps --missing --unused .
    exits 2 'needs the folder' xr-deps --unused
    echo text >notes
    exits 1 'the format is not known' xr-deps notes
}

test_a_closure_keeps_two_files_whose_names_differ_in_case() {
    echo one >a.ltx
    echo two >A.ltx
    equal 'a.ltx A.ltx' "$(xr-deps --closure a.ltx A.ltx ./a.ltx | xargs)"
}

test_paths_stay_text_and_can_be_used() {
    fixture chest.ogf
    escape=$(printf '\302\233') shown=%C2%9B
    if system_has odd_names; then escape=$(printf '\033') shown=%1B; fi
    xr-sub -o '=a 5%.ogf' texture 'prop\chest_wood' '@x' chest.ogf
    cp chest.ogf "b${escape}c.ogf"
    equal "./=a 5%.ogf${TAB}texture${TAB}%40x${TAB}-" "$(xr-deps '=a 5%.ogf' | grep 'x.-$')"
    equal "b${shown}c.ogf" "$(xr-deps b*.ogf | cut -f 1 | uniq)"
    exits 1 'needs --null' xr-deps --closure '=a 5%.ogf' b*.ogf
    equal './=a 5%.ogf' "$(cat stdout)"
}

test_the_corpus_has_the_textures_of_its_facts() {
    needs_corpus
    awk -F '\t' '$2 == "ogf" && $17 != "-" { n = split(tolower($17), t, "|"); for (i = 1; i <= n; i++)
        if (t[i] !~ /^(\$|$)/) print $1 "\t" t[i] }' "$XR_CORPUS/FACTS.tsv" | sed 's/ /%20/g' | sort -u >expected
    (cd "$XR_CORPUS" && xr-deps xray 2>/dev/null) |
        awk -F '\t' 'NR == FNR { has_facts[$1]; next }
            $1 in has_facts && $1 ~ /\.ogf$/ && $2 == "texture" { print $1 "\t" tolower($3) }' \
            "$XR_CORPUS/FACTS.tsv" - | sed 's/ /%20/g' | sort -u >found
    [ -s expected ] || fail 'no facts'
    equal '' "$(comm -23 expected found)"
    comm -13 expected found >others # the facts leave out what a model's userdata names
    while read -r file name; do
        xr-dump -p userdata "$XR_CORPUS/$file" | grep -qiF "$name" || fail "$file has no $name"
    done <others
}
