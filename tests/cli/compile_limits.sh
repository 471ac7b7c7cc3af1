# shellcheck shell=sh disable=SC2016
# The compilers refuse what the engine cannot load, and say what xr-lint would warn of.

# shellcheck source=tests/lint_lib.sh
. "$TESTS_DIR/lint_lib.sh"

# compiles STATUS MESSAGE FIXTURE AWK COMMAND...
compiles() {
    wanted=$1 message=$2 source=$3
    broken "$source" "$4 1"
    shift 4
    rm -f result
    exits "$wanted" "$message" "$@" -o result "$source"
    [ "$wanted" = 0 ] || [ ! -e result ] || fail 'a refused result is written'
}

test_userdata_that_aborts_the_game_is_refused() {
    compiles 1 'userdata, line 1: the section `a` inherits `b`' flag.object '$2 == "text" { $3 = "[a]:b" }' xr-object2ogf
    compiles 0 'userdata may be misread' flag.object '$2 == "text" { $3 = "[a] :b" }' xr-object2ogf
    broken flag.object '$2 == "text" { $3 = "#include \"b.ltx\"\nuserdata\ttext\t[a]:b" } 1'
    equal '' "$(xr-object2ogf -o result flag.object 2>&1)"
}

test_names_past_the_buffers_are_refused() {
    compiles 1 'LOD model' flag.object '$2 == "lod_ref" { $3 = long(256) }' xr-object2ogf
    compiles 1 'limit of 127 bytes' flag.object '$2 == "texture" { $3 = long(128) }' xr-object2dm
    compiles 1 'limit of 255 bytes' flag.object '$2 == "shader" { $3 = long(256) }' xr-object2dm
    broken flag.object '$2 == "lod_ref" { $3 = "%20" } $2 == "end" { print "motion_refs motion_ref .omf" } 1'
    xr-object2ogf flag.object | passes -
}

test_what_is_misdrawn_is_said() {
    for tool in xr-object2ogf xr-object2dm; do
        compiles 0 'UV that is not a number' flag.object '$2 == "uv" { $3 = "nan" }' $tool
        compiles 0 'absurdly large' flag.object '$2 == "vertex" && !n++ { $3 = "1e30" }' $tool
        compiles 0 'have no texture' flag.object '$2 == "texture" { $3 = "," }' $tool
    done
    compiles 0 'over 1 km' flag.object '$2 == "bind_offset" { $3 = 1001 }' xr-object2ogf
    for edit in '$2 == "mass" { $3 = 0 }' '$2 == "sdk_limit_x" { $3 = "nan" }' '$2 == "joint_type" { $3 = 9 }'; do
        compiles 0 'physics cannot use' flag.object "$edit" xr-object2ogf
    done
}

test_what_is_misplayed_is_said() {
    compiles 0 'more than 1 km' flag.skl '$1 ~ /pos_x/ && $2 == "key" { $4 = 1001 }' xr-skls2omf
    compiles 0 'run backwards' flag.skl '$2 == "interval" { $4 = 0 }' xr-skls2omf
}

test_joining_says_what_the_game_cannot_load() {
    compiles 0 '`idle` has no frames' chest.omf '$2 == "frames" && $3 == 2 { $3 = 0 }' xr-join
    compiles 0 'name of over 127 bytes' chest.omf '$2 == "name" && $3 == "idle" { $3 = long(128) }' xr-join
    compiles 0 'fx on bone 2, but there are only 2' chest.omf '$2 == "flags" { $3 = "fx" } $2 == "bone_or_part" { $3 = 2 }' xr-join
    compiles 0 'each bone once' chest.omf '$2 == "bone" { $3 = "lid" }' xr-join
    compiles 0 '5 partitions' chest.omf '$1 == "motions/idle" && !n++ { for (i = 0; i < 4; i++) print "partitions/" i, "name", i }' xr-join
    compiles 0 '16383 motions' chest.omf "$(copies motions/idle 16381); { next }" xr-join
}

test_motions_are_not_compiled_for_a_bone_that_is_named_twice() {
    fixture chest.omf
    xr-omf2skls -o chest.skls chest.omf
    broken chest.ogf '$1 ~ /^bones/ && $2 == "name" { $3 = "body" } 1'
    exits 1 '`body` has two tracks' xr-skls2omf --skeleton chest.ogf -o result chest.skls
    absent result
}

test_too_many_different_warnings_are_not_dropped_silently() {
    awk 'BEGIN { print "v 0 0 0\nv 1 0 0\nv 0 1 0"; for (i = 0; i < 40; i++) print "usemtl m" i "\nf 1 2 3" }' >many.obj
    xr-obj2object -o many.object many.obj
    edited many.object awk '$2 == "shader" { $3 = "levels/" NR } 1' >levels.object
    exits 0 'further warnings are not listed' xr-object2ogf -o result levels.object
}
