# shellcheck shell=sh disable=SC2016
# Spawn files, graphs and the side files of levels: editing and recognising them.
# shellcheck source=tests/spelled/lib.sh
. "$TESTS_DIR/spelled/lib.sh"

# spelled_with NAME FILE SED: the spelled file after an edit of its description.
spelled_with() {
    sed "$3" "$SPELLED/world/$1.txt" >changed.txt
    spell changed.txt 1
    mv 0.file "$2"
}

# u16_at FILE OFFSET
u16_at() {
    od -An -tu1 -j "$2" -N 2 "$1" | awk '{ print $1 + 256 * $2 }'
}

# Five chunks enclose the spawn packet of the first object, which has its own size at byte 114.
test_every_size_follows_a_longer_name() {
    spelled world/all_spawn_10 all.spawn
    xr-sub -o longer.spawn model 'dynamics/box' 'dynamics/big_box' all.spawn
    equal 'dynamics\big_box' "$(values longer.spawn model)"
    for size in 56 76 84 102 110 114; do
        equal $(($(u16_at all.spawn $size) + 4)) "$(u16_at longer.spawn $size)"
    done
    exits 0 '' xr-dump longer.spawn
    lacks stdout stored_
    xr-set 'model=dynamics/box' longer.spawn | cmp - all.spawn
}

test_the_size_of_a_scripts_part_follows_its_hint() {
    spelled world/spawn_128_zones level.spawn
    xr-set hint=asking level.spawn | od -An -v -tx1 | tr -d ' \n' >bytes
    has bytes 61736b696e67000800
}

test_custom_data_takes_new_lines() {
    spelled world/all_spawn_8 all.spawn
    edited all.spawn sed "/cfg=/a\\
objects/box/custom_data${TAB}text${TAB}[more]" >new.spawn
    equal $(($(wc -c <all.spawn) + 8)) $(($(wc -c <new.spawn)))
    equal '[logic] cfg=scripts\a.ltx [more]' "$(values new.spawn text objects/box)"
}

test_an_object_that_is_too_large() {
    spelled world/all_spawn_8 all.spawn
    long=$(printf '%9000s' '' | tr ' ' x)
    exits 0 'has room for 8192' edited all.spawn sed "s/cfg=/$long/"
    exits 1 'holds at most 65535' edited all.spawn awk -v long="$long" \
        '{ print } /cfg=/ { for (i = 0; i < 8; i++) print $1 "\ttext\t" long }'
}

test_deleting_an_object_keeps_the_other_ids() {
    spelled world/all_spawn_8 all.spawn
    edited all.spawn grep -v '^objects/box' >new.spawn
    equal '1 1' "$(u16_at new.spawn 44) $(u16_at new.spawn 68)"
    equal 1 "$(values new.spawn id objects)"
}

# with_copy AWK: all.spawn with a changed copy of its first object.
with_copy() {
    edited all.spawn awk -F '\t' -v OFS='\t' '/^objects\/camp/ && !done++ { printf "%s", copy } { print }
        /^objects\/box/ { sub(/box/, "box~2", $1); '"$1"'; copy = copy $0 "\n" }'
}

test_a_copied_object_needs_ids_of_its_own() {
    spelled world/all_spawn_8 all.spawn
    exits 1 'give this one a free id, such as 2' with_copy ''
    exits 1 'has the story_id 7 too' with_copy 'if ($2 == "id") $3 = 2'
    with_copy 'if ($2 == "id") $3 = 2; if ($2 == "story_id") $3 = -1' >new.spawn
    equal '3 3' "$(u16_at new.spawn 44) $(u16_at new.spawn 68)"
}

# refuses NAME MESSAGE SED
refuses() {
    spelled "world/$1" file
    exits 1 "$2" edited file sed "$3"
}

test_numbers_that_lead_nowhere_are_refused() {
    refuses all_spawn_8 'nothing in this list has the id 1' '/points\/wp01/d'
    refuses all_spawn_10 'there are 2 graph vertices' '/^objects.box.graph_vertex/s/1$/2/'
    refuses all_spawn_10 'there are 2 vertices' "s/cell${TAB}1/cell${TAB}2/"
    refuses ai_10 'leads to node 1, but there are 1 nodes' "/node${TAB}1$TAB/d"
    refuses gct 'from 40 to 42' "s/cell${TAB}41/cell${TAB}42/"
    refuses graph 'edge_offset 90' "/graph_edge${TAB}0/d"
    refuses graph 'there are 3 edges' "/graph_edge${TAB}0/p"
    refuses graph 'point_offset 97' "s/${TAB}96${TAB}1${TAB}1/${TAB}97${TAB}1${TAB}1/"
    refuses graph 'the vertices have only 1' '/^death_points.point/p'
    refuses graph 'there are 2 vertices' "s/graph_edge${TAB}1/graph_edge${TAB}2/"
    refuses graph 'no level has the level_id 7' "s/level_id${TAB}7/level_id${TAB}6/"
    refuses game 'there are 1 points' '/points\/wp01/d'
    refuses snd_env 'there are 1 presets' '/presets\/cave/d'
    refuses wallmarks 'delete the whole group' '/marks\/0/d'
}

test_links_follow_a_moved_point() {
    spelled world/game level.game
    edited level.game awk '/points\/wp00/ { held = held $0 "\n"; next }
        /\/links/ { printf "%s", held } { print }' >new.game 2>/dev/null
    equal '0 1 0.5' "$(values new.game link)"
}

# Each edit makes one value unbelievable, and the bytes are then not named.
test_a_tail_that_makes_no_sense_stays_raw() {
    spelled_with spawn_128_zones file 's/strz comet.anm/strz comet%01anm/; s/u8 1  *| silent/u8 2 | silent/'
    equal 'zone restrictor zone ladder zone plain zone plain zone visible_anomaly' "$(values file layout)"
    round_trips file
    spelled_with spawn_128_things file 's/strz glow.white/strz glow%01white/; s/strz food.bread/strz food%FF%FFread/'
    equal 'person thing plain thing helicopter other other opaque' "$(values file layout)"
    round_trips file
}

test_old_versions_are_raw_but_not_damaged() {
    spelled_with spawn_101 level.spawn 's/^u16 101/u16 97/'
    spelled_with ai_8 level.ai 's/8=8/7=7/'
    spelled_with graph game.graph 's/^u8 8 /u8 7 /'
    for file in level.spawn level.ai game.graph; do
        exits 0 '' xr-dump $file
        has stdout "${TAB}raw"
        xr-pack stdout | cmp - $file
    done
}

test_a_file_that_is_cut_short_is_reported_and_kept() {
    for pair in spawn_118:level.spawn all_spawn_8:all.spawn ai_8:level.ai gct:level.gct graph:game.graph \
        game:level.game lights_104:build.lights wallmarks:level.wallmarks snd_env:level.snd_env \
        snd_static:level.snd_static ps_static_1:level.ps_static env_mod_21:level.env_mod \
        fog_vol_3:level.fog_vol; do
        spelled "world/${pair%:*}" whole
        head -c $(($(wc -c <whole) - 11)) whole >"${pair#*:}"
        exits 1 'at byte' xr-dump "${pair#*:}"
        xr-pack stdout | cmp - "${pair#*:}"
    done
}

test_the_name_tells_what_the_content_cannot() {
    mkdir yard
    : >yard/level.spawn
    : >yard/level.ps_static
    hex 00000000 01000000 07 >yard/level_sectors.ai
    equal 'ps_static level_spawn' "$(xr-info yard | cut -f 2 | xargs)"
    equal chunks "$(xr-info yard/level_sectors.ai | cut -f 2)"
    round_trips yard/level.spawn
}

test_rows_of_xr_info() {
    for pair in 'all_spawn_10:10 - 2 -' 'spawn_118:118 - - -' 'ai_13:13 - 2 -' 'gct:8 - 2 -' \
        'graph:8 - 2 -' 'game:19 - 2 -' 'lights_104:104 - - -' 'wallmarks:- 1 3 1' 'snd_env:4 - 3 1' \
        'ps_static_0:0 - - -' 'env_mod_21:21 - - -' 'env_mod_23:22 - - -' 'fog_vol_3:3 - - -'; do
        spelled "world/${pair%:*}" file
        equal "$pair" "${pair%:*}:$(xr-info file | cut -f 3,5-7 | xargs)"
    done
}

test_what_the_objects_refer_to() {
    mkdir meshes
    spelled world/all_spawn_8 all.spawn
    exits 1 '' xr-deps --missing all.spawn
    has stdout 'dynamics\box'
    has stdout 'scripts\a.ltx'
    xr-set -i 'model=meshes/brkbl#0' all.spawn >/dev/null
    xr-deps --missing all.spawn >missing || :
    lacks missing brkbl
}

# counted FILE FORMAT: the number that GAME.tsv gives as a file's items.
counted() {
    case $2 in
    game) keys=version,team ;;
    level_spawn) keys=section ;;
    all_spawn) xr-dump -k name "$1" | grep -cE '^(objects|paths)/[^/]*.name' && return ;;
    wallmarks) keys=sphere_radius ;;
    snd_static | env_mod) keys=position ;;
    ps_static | fog_vol) keys=matrix ;;
    *) keys=light,triangle,cell,node ;;
    esac
    [ "$2" != graph ] || keys=vertex
    xr-dump -k "$keys" "$1" | awk 'END { print NR }'
}

test_real_files_agree_with_an_independent_reader() {
    needs_corpus
    formats='wallmarks|snd_static|snd_env|ps_static|fog_vol|env_mod|game|lights|ai|gct|graph|level_spawn|all_spawn'
    grep -E "^[^$TAB]*$TAB($formats)$TAB" "$XR_CORPUS/GAME.tsv" >rows
    while IFS=$TAB read -r file format version items references first; do
        file=$XR_CORPUS/$file
        round_trips "$file"
        equal "$file $format $items" "$file $(xr-info <"$file" | cut -f 2) $(counted "$file" "$format")"
        [ "$version" = - ] || equal "$file $version" "$file $(xr-info "$file" | cut -f 3)"
        xr-dump -k texture,shader,sound,particles,light_animation,sound_environment,model,section,level,config,animation \
            "$file" | cut -s -f 2,3 | sed "/$TAB/!d; s/^light_//; s/%20/ /g; s/$TAB/:/" | LC_ALL=C sort -u >names
        # That reader takes the condition of one weapon, 0.7, for the name of an animation, `333?`.
        case $file in *Golden-Sphere*) references=$((references - 1)) first=- ;; esac
        equal "$file $references" "$file $(awk 'END { print NR }' names)"
        [ "$first" = - ] || equal "$first" "$(head -n 5 names | paste -s -d '|' -)"
    done <rows
}
