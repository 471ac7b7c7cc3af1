# shellcheck shell=sh
# What every tool that writes must survive. Each is given its usual input and `-o`.

writers() {
    sh "$TESTS_DIR/samples.sh" .
    xr-dump chest.ogf >chest.txt
    xr-skl2txt flag.skls >poses.tsv
    xr-ogf2obj -o chest.obj chest.ogf 2>/dev/null
    xr-ogf2gltf --no-textures -o chest.glb chest.ogf
    xr-ogf2gltf -o camera.glb camera.anm
    xr-level2gltf --no-textures -L rawdata/objects -o flags.glb flags.part
    xr-db -c mod.db gamedata
    xr-split-dds -C split chest_wood.dds
    while read -r input command; do
        # shellcheck disable=SC2086 # the command is several words
        "$1" "$input" $command </dev/null
    done <<'END'
chest.ogf xr-dump
chest.txt xr-pack
chest.ogf xr-info
chest.ogf xr-chunks
chest.ogf xr-sub mass 5 6
chest.ogf xr-set mass=6
chest.omf xr-join
chest.omf xr-skl2txt
poses.tsv xr-txt2skl
chest.ogf xr-ogf2obj
chest.ogf xr-ogf2gltf --no-textures
yard.cform xr-level2obj
yard.cform xr-level2gltf
chest.ogf xr-ogf2object
flag.object xr-object2ogf
flag.object xr-object2dm
chest.obj xr-obj2object
chest.glb xr-gltf2object
camera.glb xr-gltf2anm
flags.glb xr-gltf2part
chest.omf xr-omf2skls
flag.skls xr-skls2omf --skeleton flag.object
chest_wood.dds xr-dds2png
chest.ogf xr-render --no-textures --size 16
split/chest_wood.dds.0 xr-merge-dds --force
room.scene xr-scene2obj
room.scene xr-scene-run -e n:=1
mod.db xr-db -t
chest.ogf xr-deps -G gamedata
END
}

# The limit on a file's size stands in for a disk that fills up.
fills_the_disk() {
    input=$1
    shift
    exits 1 'No space left' "$@" -o /dev/full "$input"
    echo old >target
    if (ulimit -f 0 && exec "$@" -o target "$input" >/dev/null 2>&1); then fail "$*"; fi
    equal "$* old" "$* $(cat target)"
    equal '' "$(find . -name '.xr-*')"
}

test_a_full_disk_is_an_error_and_leaves_the_old_file() {
    writers fills_the_disk
}

is_killed() {
    input=$1
    shift
    echo old >target
    if strace -f -o /dev/null -e inject=linkat,/^rename:signal=KILL "$@" -o target "$input" 2>/dev/null; then
        fail "$* was not killed"
    fi
    equal "$* old" "$* $(cat target)"
}

test_a_kill_leaves_the_old_file() {
    strace -o /dev/null true 2>/dev/null || skip 'strace is not available'
    writers is_killed
}

meets_a_protected_file() {
    input=$1
    shift
    rm -f target
    echo old >target
    chmod 444 target
    # shellcheck disable=SC2086
    exits 1 'Permission denied; the file is read-only' $unprivileged "$@" -o target "$input"
    equal old "$(cat target)"
}

test_a_read_only_target_is_refused() {
    unprivileged=
    [ "$(id -u)" != 0 ] || unprivileged='setpriv --bounding-set -dac_override'
    $unprivileged true 2>/dev/null || skip 'root cannot give up its rights here'
    writers meets_a_protected_file
}

meets_a_closed_pipe() {
    input=$1
    shift
    rm -f pipe
    mkfifo pipe
    status=0
    (exec 3<>pipe && exec 4>pipe 3<&- && exec "$@" -o - "$input" >&4 2>stderr) || status=$?
    equal "$* 141" "$* $status"
    lacks stderr Broken
}

test_a_closed_pipe_ends_a_tool_quietly() {
    writers meets_a_closed_pipe
}

# Only an edit may replace its input.
writes_over_its_input() {
    input=$1
    shift
    cp "$input" same
    case $1 in
    xr-sub | xr-set | xr-join | xr-scene-run)
        "$@" -o other same
        "$@" -o same same
        cmp other same
        ;;
    xr-merge-dds)
        exits 1 'would replace' "$@" -o "$input" "$input"
        ;;
    *)
        exits 1 'would replace this input' "$@" -o same same
        cmp "$input" same
        ;;
    esac
}

test_input_may_be_output() {
    writers writes_over_its_input
}

# As after `-o *.ogf`, where the name of the output was forgotten.
meets_an_asset() {
    input=$1
    shift
    [ "$1" != xr-merge-dds ] || set -- "$1" # its --force replaces anything
    for asset in yard.hom mod.db; do
        [ "$asset" != "$input" ] || continue
        cp "$asset" kept
        if "$@" -o "$asset" "$input" >/dev/null 2>&1; then fail "$* -o $asset"; fi
        cmp kept "$asset"
    done
}

test_an_asset_is_not_replaced_by_another_kind() {
    writers meets_an_asset
    exits 1 'room.scene is an asset of another kind' xr-dump -o room.scene chest.ogf
    exits 1 'chest.obj is an asset of another kind' xr-info -o chest.obj chest.ogf
    xr-dump chest.omf | exits 1 'another kind' xr-pack -o chest.ogf
    xr-split --chunks -C chunks chest.ogf
    exits 1 'another kind' xr-join -o chest.omf chunks
    echo notes | xr-dump | exits 1 'another kind' xr-pack -o chest.omf
    xr-dump -f raw chest.omf | xr-pack -o chest.omf
    head -c 99 /dev/zero >level.game
    exits 1 'another kind' xr-chunks -o level.game chest.omf
    for _ in first again; do xr-db -xO -o chest.ogf mod.db '*chest.ogf'; done
    xr-scene-run -e n:=1 -o copy.txt room.scene
    xr-scene-run -e n:=2 -o copy.txt room.scene
}

test_a_scratch_name_may_change_its_kind() {
    fixture chest.ogf
    cp chest.ogf scratch
    exits 0 'scratch holds an asset of another kind' xr-dump -o scratch chest.ogf
    xr-pack -o misnamed.omf scratch
    xr-pack -o misnamed.omf scratch
    xr-dump -o text.ogf chest.ogf
    xr-dump -o text.ogf chest.ogf
}

test_a_file_that_an_option_names_is_not_lost() {
    fixture chest.ogf chest.omf
    cp chest.omf motions
    exits 1 'which an option names' xr-ogf2gltf --no-textures --motions motions -o motions chest.ogf
    exits 1 'which an option names' xr-ogf2object --partitions motions -o motions chest.ogf
    cmp chest.omf motions
    echo 'n:=1' >script
    exits 1 'which an option names' xr-scene-run --empty --file script -o script
    exits 1 'which an option names' xr-set -o script userdata=@script chest.ogf
    equal n:=1 "$(cat script)"
    xr-set speed=3 chest.omf | xr-omf2skls >fast.skls
    exits 0 'kept as motions.bak' xr-skls2omf --skeleton chest.ogf --partitions motions -o motions fast.skls
    cmp chest.omf motions.bak
    equal '3 3' "$(values motions speed)"
}

test_a_result_never_replaces_another_input() {
    fixture chest.ogf
    mkdir mod
    xr-set mass=1 chest.ogf >mod/chest.ogf
    exits 1 'mod/chest.ogf: the result would replace this input' \
        xr-set -j 1 -C mod mass=2 chest.ogf mod/chest.ogf
    equal '1 1' "$(values mod/chest.ogf mass)"
    xr-dump chest.ogf >records
    exits 1 'would replace this input' xr-set -o records mass=2 records
    xr-set -C . mass=2 chest.ogf
    equal '2 2' "$(values chest.ogf mass)"
}

test_a_file_whose_name_comes_from_an_input_is_kept() {
    fixture chest.ogf chest.omf
    echo mine >idle.omf
    exits 0 'kept as ./idle.omf.bak' xr-split chest.omf
    exits 0 '' xr-split chest.omf
    equal '' "$(cat stderr)"
    echo second >idle.omf
    exits 0 'kept as ./idle.omf.2.bak' xr-split chest.omf
    echo third >idle.omf
    xr-split --overwrite chest.omf
    equal 'mine second' "$(cat idle.omf.bak) $(cat idle.omf.2.bak)"
    absent idle.omf.3.bak
    # A sed that also hits the name of the file.
    xr-set mass=1 chest.ogf >crate.ogf
    cp crate.ogf crate.copy
    xr-dump -H chest.ogf | sed s/chest/crate/ | exits 0 'kept as ./crate.ogf.bak' xr-pack -C .
    cmp crate.copy crate.ogf.bak
    xr-dump -H chest.ogf | sed s/wood/oak/ | xr-pack -C .
    absent chest.ogf.bak
}

test_a_picture_beside_an_obj_is_kept() {
    sh "$TESTS_DIR/samples.sh" .
    mkdir prop
    echo painted >prop/chest_wood.png
    exits 0 'kept as prop/chest_wood.png.bak' xr-ogf2obj -G gamedata --textures -o a.obj chest.ogf
    equal painted "$(cat prop/chest_wood.png.bak)"
    echo 'newmtl mine' >b.mtl
    exits 0 'kept as b.mtl.bak' xr-ogf2obj -o b.obj chest.ogf
    xr-ogf2obj -o b.obj flag.object 2>/dev/null
    equal 'newmtl mine' "$(cat b.mtl*.bak)"
}

test_no_link_leads_out_of_the_folder_of_results() {
    fixture chest.ogf chest.omf
    mkdir in out elsewhere inside
    mv chest.ogf in
    ln -s ../elsewhere out/in
    exits 1 'out/in is a link that leads outside out' xr-ogf2object -C out in
    ln -s ../elsewhere/new out/idle.omf
    exits 1 'leads outside' xr-split -C out chest.omf
    equal '' "$(ls elsewhere)"
    mkdir inside/real
    ln -s real inside/in
    ln -s inside link
    xr-ogf2object -C link in
    [ -f inside/real/chest.object ]
}

test_a_file_with_two_paths_is_edited_once() {
    fixture chest.ogf
    mkdir tree
    mv chest.ogf tree
    ln -s chest.ogf tree/link.ogf
    ln tree/chest.ogf tree/twin.ogf
    xr-sub -i --part texture wood wood2 tree tree/../tree/chest.ogf >list
    equal 'tree/chest.ogf tree/twin.ogf' "$(cut -d : -f 1 list | tr '\n' ' ' | sed 's/ $//')"
    for name in chest twin; do
        equal 'prop\chest_wood2' "$(values tree/$name.ogf texture children/0)"
    done
}

test_edits_at_once_are_all_in_the_file() {
    fixture chest.ogf
    xr-set -i motion_ref=first chest.ogf >/dev/null 2>&1
    for number in 1 2 3 4 5 6 7 8 9 10; do
        xr-set -i --add motion_ref=a$number chest.ogf >/dev/null &
        xr-set -o chest.ogf --add motion_ref=b$number chest.ogf &
        xr-set -C . --add motion_ref=c$number chest.ogf &
    done
    wait
    equal 31 "$(xr-dump -k motion_ref chest.ogf | wc -l)"
}

test_an_interrupted_edit_has_listed_what_it_did() {
    strace -o /dev/null true 2>/dev/null || skip 'strace is not available'
    fixture chest.ogf
    xr-set mass=1 chest.ogf >changed
    for edit in 'xr-set -i -j 1 mass=1 tree' 'xr-set -i -j 3 mass=1 tree' 'xr-pack -i records'; do
        rm -rf tree
        mkdir tree
        for name in a b c d e f g h i j k l m n o p; do cp chest.ogf tree/$name.ogf; done
        xr-dump tree | awk '$2 == "mass" { $3 = 1 } 1' >records
        # shellcheck disable=SC2086 # the command is several words
        if strace -f -o /dev/null -e inject=/^rename:signal=TERM:when=2 $edit >list 2>&1; then
            fail "$edit was not ended"
        fi
        for file in tree/*; do
            if cmp -s changed "$file"; then has list "$file"; else lacks list "$file"; fi
        done
        has list tree/a.ogf
        case $edit in *'-j 3'*) ;; *) lacks list tree/p.ogf ;; esac
    done
}

# strace sends its signal to the one thread that locks the file, which need not be the main one.
test_a_signal_to_any_thread_ends_an_edit() {
    strace -o /dev/null true 2>/dev/null || skip 'strace is not available'
    fixture chest.ogf
    mkdir tree
    for locked in a b c d e f g h; do
        for name in a b c d e f g h; do cp chest.ogf tree/$name.ogf; done
        if strace -f -o /dev/null -P tree/$locked.ogf -e inject=flock:signal=TERM \
            xr-set -i -j 3 mass=1 tree >list 2>&1; then
            fail "the signal at $locked.ogf was lost"
        fi
        has list tree/$locked.ogf
    done
}

test_an_edit_by_another_member_keeps_the_group() {
    as_member='setpriv --groups 100 --bounding-set -chown'
    fixture chest.ogf
    { chown 1000:100 chest.ogf && $as_member true; } 2>/dev/null || skip 'it needs root and setpriv'
    $as_member xr-set -i mass=1 chest.ogf >/dev/null
    equal chest.ogf "$(find chest.ogf -user 0 -group 100)"
}

test_names_cannot_drive_the_terminal_or_a_spreadsheet() {
    name=$(printf 'a\302\2332J') shown=a%C2%9B2J
    if system_has odd_names; then name=$(printf 'a\033[2J\302\233\377') shown='a%1B[2J%C2%9B%FF'; fi
    exits 1 "$shown: No such file" xr-dump "$name"
    exits 2 "$shown" xr-dump -f "$name"
    fixture chest.ogf
    cp chest.ogf "$name"
    equal "$shown:." "$(xr-dump -H -k format "$name" | cut -f 1)"
    cp chest.ogf =1.ogf
    equal "%3D1.ogf:children/0/material${TAB}texture${TAB}prop\\chest_wood$TAB%3D2" \
        "$(xr-sub -n texture prop/chest_wood =2 =1.ogf)"
    system_has odd_names || return 0
    cp chest.ogf "$(printf 'b\nc.ogf')"
    equal 'out/b%0Ac.object' "$(xr-ogf2object -n -C out b*.ogf)"
}

test_an_archive_is_not_replaced_by_an_empty_one() {
    mkdir mod empty
    echo text >mod/a.ltx
    xr-db -c mod.db0 mod
    exits 1 'nothing to pack' xr-db -c mod.db0 empty
    equal text "$(xr-db -xO mod.db0)"
}

test_a_value_that_is_set_already_still_reaches_the_output() {
    fixture chest.omf
    echo stale >out
    xr-set -o out speed=1 chest.omf
    cmp chest.omf out
}

test_two_inputs_never_share_a_result() {
    fixture chest.ogf chest.omf chest_wood.dds chest_iron.dds
    exits 1 'out/chest.skls is the result of another input' xr-omf2skls -C out chest.ogf chest.omf
    mkdir -p a work/a
    xr-split-dds -o a/x.dds chest_wood.dds
    xr-split-dds -o work/a/x.dds chest_iron.dds
    cd work || return
    exits 1 'result of another input' xr-merge-dds --force --delete -C out a ../a
    equal 1 "$(find .. -name x.dds.0 | wc -l)"
}

follows_a_link() {
    input=$1
    shift
    rm -f real link
    echo old >real
    chmod 604 real
    ln -s real link
    "$@" -o link "$input" 2>/dev/null
    equal "$* link real" "$* $(find link -type l) $(find real -perm 604 -size +4c)"
}

test_a_link_is_followed_and_the_mode_kept() {
    writers follows_a_link
}

test_odd_names_come_through_a_pipe() {
    fixture chest.ogf
    mkdir tree
    set -- 'a b.ogf' 'сундук.OGF' '-h.ogf' '#%41~2.Ogf'
    if system_has odd_names; then
        set -- "$@" 'c:d.ogf' "$(printf 'e\nf\tg.ogf')" "$(printf '\377.ogf')"
    fi
    for name; do cp chest.ogf "tree/$name"; done
    equal $# "$(xr-info tree | wc -l)"
    xr-dump tree | sed 's/chest_wood/oak/' | xr-pack -i
    equal $# "$(xr-sub -i texture prop/oak prop/chest_wood tree | wc -l)"
    for file in tree/*; do cmp chest.ogf "$file"; done
    (cd tree && xr-ogf2obj -C ../obj -- * 2>/dev/null)
    equal $# "$(find obj -name '*.obj' -exec echo \; | wc -l)"
}

test_small_files_that_claim_much_are_refused_quickly() {
    needs_limited_memory
    # shellcheck disable=SC3045 # every sh in use has it
    if system_has full_speed; then ulimit -t 5; fi
    fixture chest.ogf flag.skls chest_wood.dds camera.anm
    poke chest.ogf 169 ffffff7f
    limited 1 'count 2147483647 needs' xr-ogf2gltf -o out.glb chest.ogf
    poke flag.skls 0 ffffff7f
    limited 1 'at byte' xr-skl2txt flag.skls
    poke chest_wood.dds 12 00800000 00800000
    limited 1 'chest_wood.dds' xr-dds2png -o out.png chest_wood.dds
    hex 77770080 06000000 ffffff7f 0000 >bomb.object
    limited 1 'does not unpack' xr-dump bomb.object
    xr-set frame_end=2000000000 camera.anm >long.anm
    limited 1 'limit' xr-ogf2gltf -o out.glb long.anm
    limited 1 'limit of 1 MiB' sh -c "yes x | tr -d '\n' | xr-pack"
    limited 1 'steps' xr-scene-run --empty -e 'WHILE(1){ n:=1 }'
    limited 1 'deep' xr-scene-run --empty -e "PRINT($(printf '%9999s' 1 | tr ' ' '('))"
    awk 'BEGIN { print ". format ogf 1"
        for (i = 0; i < 99; i++) { print path "header version 4\n" path "header type hierarchy"
            print path "header shader_id 0\n" path "header box_min 0 0 0\n" path "header box_max 0 0 0"
            print path "header sphere_center 0 0 0\n" path "header sphere_radius 0"
            path = path "children/0/" } }' >deep.txt
    limited 1 'deeper than the limit' xr-pack deep.txt
}

test_a_failure_after_opening_the_result_leaves_nothing() {
    exits 1 'matches none' xr-ogf2gltf --no-textures -m absent -o out.glb "$FIXTURES/chest.ogf.txt"
    absent out.glb
}

test_an_output_in_a_missing_folder_names_that_folder() {
    fixture chest.ogf
    for tool in xr-dump xr-ogf2obj xr-fit; do
        exits 1 'cannot write no/such/out: the folder no/such/ does not exist' \
            "$tool" -o no/such/out chest.ogf
    done
    absent no
}
