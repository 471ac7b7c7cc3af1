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
    exits 1 'Permission denied' $unprivileged "$@" -o target "$input"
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
    for name in 'a b.ogf' 'c:d.ogf' "$(printf 'e\nf\tg.ogf')" 'сундук.OGF' '-h.ogf' '#%41~2.Ogf' "$(printf '\377.ogf')"; do
        cp chest.ogf "tree/$name"
    done
    equal 7 "$(xr-info tree | wc -l)"
    xr-dump tree | sed 's/chest_wood/oak/' | xr-pack -i
    equal 7 "$(xr-sub -i texture prop/oak prop/chest_wood tree | wc -l)"
    for file in tree/*; do cmp chest.ogf "$file"; done
    (cd tree && xr-ogf2obj -C ../obj -- * 2>/dev/null)
    equal 7 "$(find obj -name '*.obj' -exec echo \; | wc -l)"
}

# limited STATUS MESSAGE COMMAND...: with 256 MB and 5 seconds of processor time.
limited() {
    limited_status=$1 limited_message=$2
    shift 2
    exits "$limited_status" "$limited_message" sh -c 'ulimit -v 262144; ulimit -t 5; exec "$@"' sh "$@"
}

test_small_files_that_claim_much_are_refused_quickly() {
    (limited 0 '' xr-dump --version) 2>/dev/null || skip 'a sanitizer needs more address space'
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
