# shellcheck shell=sh disable=SC2016

# shellcheck source=tests/lint_lib.sh
. "$TESTS_DIR/lint_lib.sh"

test_every_rule_has_a_test() {
    xr-lint --rules | cut -f 1,2 >rules
    [ "$(wc -l <rules)" -gt 60 ] || fail 'too few rules'
    while read -r rule severity; do
        grep -Eq "(trips|finds) $severity $rule " "$TESTS_DIR"/cli/lint*.sh || fail "untested: $rule"
        grep -Eq "Cm( [a-z_]+ ,)* $rule( |\$)" "$TESTS_DIR/../man/xr-lint.1" || fail "not in the manual: $rule"
    done <rules
}

test_the_samples_pass() {
    fixture chest.ogf chest.omf blade.dm camera.anm chest_wood.thm flag.bones flag.object flag.skl \
        flag.skls flags.group flags.level flags.part flags_text.part yard.cform yard.details \
        yard.err
    broken yard.hom '1; $2 == "face" { $3 = 4; $4 = 2; print }'
    broken yard.som '1; $2 == "face" { $3 = 4; $4 = 2; print }'
    level
    passes .
}

test_damage() {
    fixture chest.ogf
    head -c 900 chest.ogf >cut.ogf
    finds error unreadable cut.ogf
    : >empty.omf
    finds error unreadable empty.omf
    echo text >notes
    finds error unreadable notes
    trips error unreadable chest.ogf '1; $1 == "header" && $2 == "sphere_radius" { print $1, "raw", "00" }'
    # A chunk without bytes counts as absent, and hides a later one of its id.
    trips error unreadable chest.ogf '$1 == "children/0/header" { if (!n++) print "children/0/0x1 empty"; next }
        $1 !~ /^children\/0/'
    { printf '\015\0\0\0\0\0\0\0' && xr-pack "$FIXTURES/chest.ogf.txt"; } >hidden.ogf
    finds error unreadable hidden.ogf
    trips error unreadable chest_wood.thm '$2 != "type"'
    trips error unreadable flag.object '$1 !~ /^surfaces/'
}

# shorten FILE TEXT: makes the size of the chunk that starts with TEXT too small.
shorten() {
    poke "$1" $(($(grep -abo -F "$2" "$1" | head -n 1 | cut -d : -f 1) - ${3:-4})) 05
}

test_wrong_chunk_sizes() {
    fixture chest.ogf chest_wood.thm
    shorten chest.ogf 'prop\chest_wood'
    finds error chunk_lost chest.ogf
    xr-dump chest.ogf | xr-pack --clean -o mended.ogf
    passes mended.ogf
    shorten chest_wood.thm 'prop\chest_wood_bump' 12
    finds warning chunk_size chest_wood.thm
    trips warning chunk_size chest.ogf '$2 == "end" { print ".", "raw", "0102" } 1'
    trips warning item_gap chest.ogf '$1 == "bones" { print "children/1", "stored_id", 2, 1 } 1'
    trips warning item_gap chest.ogf '$1 == "bones" { print "children/1", "stored_id", 0, 1 } 1'
    trips warning item_gap chest.ogf '$1 == "bones" { print "children/1", "stored_id", 1000, 1 } 1'
}

# Each of these findings advises that cure.
test_cleaning_mends_what_it_is_advised_for() {
    set -- chest.ogf '$2 == "end" { print ".", "raw", "0102" } 1' \
        chest.ogf '1; $1 == "header" && $2 == "sphere_radius" { print $1, "raw", "00" }' \
        chest.ogf '$1 == "bones" { print "children/1", "stored_id", 2, 1 } 1' \
        yard.details '$1 == "slots" && !n++ { print "models", "stored_count", 2, 1 } 1' \
        yard.hom '1; $2 == "face" { $3 = 4; print; print $1, "raw", "00" }'
    while [ $# -gt 0 ]; do
        broken "$1" "$2"
        xr-lint "$1" >found || :
        has found 'xr-pack --clean -o NEW mends it'
        xr-dump "$1" | xr-pack --clean | passes -
        shift 2
    done
}

# follows_advice RULE FILE [OPTION...]: the commands in the finding make a file without it.
follows_advice() {
    rule=$1 name=$2
    shift 2
    xr-lint "$@" "$name" >found || :
    commands=$(sed -n "s/.*\(xr-[fo][a-z0-9]* FILE .*-o NEW\).*\[$rule\]\$/\1/p" found | head -n 1)
    [ -n "$commands" ] || fail "no commands for $rule in: $(cat found)"
    sh -c "$(echo "$commands" | sed "s/FILE/$name/g; s/NEW/new_$name/")"
    exits 0 '' xr-lint "$@" "new_$name"
    lacks stdout "[$rule]"
}

test_the_advised_commands_work() {
    fixture chest.ogf chest.omf
    follows_advice vertex_format chest.ogf --game soc
    has found 'stored as 1 (tag short), but soc knows that count only as 0x12071980'
    follows_advice motion_version chest.ogf --game soc
    follows_advice motion_version chest.omf --game soc
    broken chest.omf '$1 == "motions/idle/lid" && $2 == "track_flags" { $4 = "float_keys" } 1'
    follows_advice key_width chest.omf
    broken chest.ogf '$1 == "params" { print "lod lod_ref far" } 1'
    follows_advice lod_form chest.ogf --game soc
    broken chest.ogf '$2 == "parent" { $3 = $3 == "" ? "lid" : "" } 1'
    follows_advice root_order chest.ogf
    broken chest.ogf '$2 == "vertex" { $4 += 2 } 1'
    follows_advice stale_bounds chest.ogf
    with_refs motion_refs 'm\chest'
    follows_advice no_motions chest.ogf --game soc
    has found '(chunk 24, motion_refs), but soc reads only one string'
}

test_versions() {
    trips error version flag.object '$1 == "." && $2 == "version" { $3 = 15 } 1'
    trips error version flag.object '$1 == "meshes/cloth" && $2 == "version" { $3 = 16 } 1'
    trips error version flags.level '$1 == "." && $2 == "version" { $3 = 4 } 1'
    trips error version yard '$1 == "header" && $2 == "version" { $3 = 13 } 1'
    trips warning version yard.som '$2 == "version" { $3 = 1 } 1; $2 == "face" { $3 = 4; print }'
    trips warning motion_version chest.omf 1 --game soc
}

test_name_lengths() {
    broken chest.ogf '$2 == "texture" { $3 = long(127) "," long(127) } 1'
    passes chest.ogf
    trips error name_length chest.ogf '$2 == "texture" { $3 = long(128) } 1'
    trips error name_length chest.ogf '$2 == "texture" { $3 = long(99) "," long(99) "," long(56) } 1'
    trips error name_length chest.ogf '$1 == "params" { print "lod", "lod_ref", long(256) } 1'
    trips error name_length flag.object '$2 == "texture" { $3 = long(128) } 1'
    with_refs motion_refs "$(printf %0515d 0)"
    passes chest.ogf
    with_refs motion_refs "$(printf %0516d 0)"
    finds error name_length chest.ogf
    trips error name_length chest.omf '$1 == "motions/idle" && $2 == "name" { $3 = long(128) } 1'
    trips error name_length blade.dm '$2 == "shader" { $3 = long(256) } 1'
    trips error name_length flag.skl '$2 == "bone" { $3 = long(64) } 1'
    trips error name_length flags.part '$2 == "reference" { $3 = long(1024) } 1'
    trips error name_length yard '$2 == "texture" { $3 = long(500) } 1'
}

test_meshes() {
    trips error model_type chest.ogf '$1 == "header" && $2 == "type" { $3 = "lod" }
        $1 == "children/0/header" && $2 == "type" { $3 = "fluid_volume" } $2 == "tag" { $3 = "long" } 1'
    trips error model_type chest.ogf '$1 == "children/0/header" && $2 == "type" { $3 = "normal" }
        $2 == "tag" { $3 = "long" } 1'
    trips error vertex_format chest.ogf 1 --game soc
    three='$2 == "layout" && $3 == "link1" { $3 = "link3" } $2 == "vertex" { $0 = $0 "\t0\t0\t1\t0" } 1'
    trips error vertex_weights chest.ogf "$three" --game soc
    passes chest.ogf
    trips warning vertex_range chest.ogf '$2 == "vertex" { $4 = 12.5 } 1'
    trips warning vertex_range chest.ogf '$2 == "vertex" { $15 = "nan" } 1'
    trips warning vertex_range chest.ogf '$2 == "vertex" { $7 = "inf" } 1'
    trips error index_range blade.dm '$2 == "triangle" { $5 = 3 } 1'
    trips error index_count blade.dm '1; $2 == "triangle" { print ".", "index", 0 }'
    progressive='$1 == "children/1/header" && $2 == "type" { $3 = "skinned_progressive" }
        $1 == "bones" { print "children/1/windows", "reserved", 0, 0, 0, 0'
    trips error window_range chest.ogf "$progressive } 1"
    trips error window_range chest.ogf "$progressive"'; print "children/1/windows window 0 999 3" } 1'
    trips warning window_range chest.ogf "$progressive"'; print "children/1/windows window 0 1 999" } 1'
    trips warning window_range chest.ogf "$progressive"'; print "children/1/windows window 0 0 3" } 1'
    trips warning window_range chest.ogf "$progressive"'; print "children/1/windows window 1 1 4" } 1'
    trips warning index_count chest.ogf '$1 == "bones" { print "children/1/indices index 0" } 1'
}

# static AWK: the first mesh of the chest as a model without bones, static.ogf, through awk.
static() {
    awk -F '\t' -v OFS='\t' '$1 == "." { print } !sub(/^children\/0\//, "") || $2 == "columns" { next }
        $2 == "type" { $3 = "normal" } $2 == "layout" { $3 = "fvf" } $2 == "tag" { $2 = "fvf"; $3 = 274 }
        $2 == "vertex" { $0 = $1 " vertex " $3 " " $4 " " $5 " 0 1 0 0 0"; gsub(/ /, "\t") } '"$1" \
        "$FIXTURES/chest.ogf.txt" | xr-pack --force -o static.ogf
}

test_visuals_must_be_in_their_place() {
    static 1
    passes static.ogf
    static '$2 == "fvf" { $3 = 18 } $2 == "vertex" { $0 = $1 " vertex " $3 " " $4 " " $5 " 0 1 0" } 1'
    finds warning vertex_format static.ogf
    trips error model_type chest.ogf '$1 == "header" && $2 == "type" { $3 = "hierarchy" } 1'
    trips error model_type chest.ogf '$1 == "." || sub(/^children\/0\//, "")'
    static '$1 == "material" && !n++ { print "geometry vertex_range 0 0 3\ngeometry index_range 0 0 3" } 1'
    finds error model_type static.ogf
    trips error shader_range chest.ogf '$1 == "children/1/header" && $2 == "shader_id" { $3 = 1 } 1'
}

test_meshes_need_a_material_and_triangles() {
    trips error no_material chest.ogf '$1 != "children/1/material"'
    trips error no_material chest.ogf '$2 == "shader" { $3 = "" } 1'
    trips error no_material chest.ogf '$1 ~ /^children/ && !n++ { print "material texture a\nmaterial shader" } 1'
    trips error no_material blade.dm '$2 == "shader" { $3 = "" } 1'
    trips warning no_material flag.object '$2 == "shader" { $3 = "" } 1'
    trips warning no_texture chest.ogf '$2 == "texture" { $3 = "" } 1'
    trips error empty_mesh chest.ogf '$1 != "children/0/indices" { print; next } !n++ { print $1, "empty" }'
    fixture chest.ogf
    poke chest.ogf 55 80 # the meshes are marked as compressed, and unpack to nothing
    finds error empty_mesh chest.ogf
    trips error empty_mesh blade.dm '$2 != "triangle"'
}

test_light_mapped_shaders_need_their_light_maps() {
    static '$2 == "shader" { $3 = "default" } 1'
    finds error light_map static.ogf
    static '$2 == "shader" { $3 = "def_shaders/def_aref" } 1'
    finds error light_map static.ogf
    static '$2 == "shader" { $3 = "default" } $2 == "texture" { $3 = "a,b,c" } 1'
    passes static.ogf
    trips warning light_map chest.ogf '$2 == "shader" { $3 = "default" } 1'
    trips error light_map yard '$1 == "shaders/1" && $2 == "shader" { $3 = "default" } 1'
}

test_bounds_must_hold_the_vertices() {
    broken chest.ogf '$2 == "vertex" { $4 += 0.05 } 1'
    passes chest.ogf
    trips warning stale_bounds chest.ogf '$2 == "vertex" { $4 += 2 } 1'
    equal 1 "$(grep -c 'reach 2 m out of the model.s box' stdout)"
    trips warning stale_bounds chest.ogf '$1 == "header" && $2 == "sphere_radius" { $3 = 0.1 } 1'
    trips warning stale_bounds chest.ogf '$1 == "header" && $2 == "box_max" { $3 = "nan" } 1'
    trips warning stale_bounds chest.ogf '$2 == "bounds_center" { $3 += 3 } 1'
    has stdout 'reach 3 m out of the bounds of the bones'
    trips warning stale_bounds chest.ogf '$2 == "bounds_half_size" { $4 = "nan" } 1'
    trips warning stale_bounds chest.ogf '$2 == "bounds_half_size" { $3 = 1001 } 1'
    trips warning stale_bounds chest.ogf '$1 == "children/1/header" && $2 == "sphere_radius" { $3 = 0 } 1'
    trips warning not_finite chest.ogf '$1 == "children/1/header" && $2 == "box_min" { $3 = "nan" } 1'
    trips warning far_away chest.ogf '$1 == "header" && $2 == "box_max" { $3 = "1e30" } 1'
    static '$2 == "vertex" { $3 -= 5 } 1'
    finds warning stale_bounds static.ogf
    trips warning stale_bounds yard.cform '$2 == "vertex" { $3 *= 3 } 1'
}

test_numbers_must_be_finite_and_near() {
    trips error not_finite chest.ogf '$2 == "bind_rotation" { $4 = "inf" } 1'
    trips error not_finite flag.object '$2 == "bind_offset" { $5 = "nan" } 1'
    trips warning not_finite yard.cform '$2 == "vertex" && ++n == 3 { $3 = "nan" } 1'
    has stdout 'vertex 2 holds nan'
    trips warning not_finite yard '$2 == "box_max" { $3 = "inf" } 1'
    trips warning not_finite yard '$2 == "sphere_radius" { $3 = "nan" } 1'
    trips warning not_finite yard.details '$2 == "max_scale" { $3 = "nan" } 1'
    trips warning not_finite chest.omf '$2 == "position" { $5 = "nan" } 1'
    equal 1 "$(wc -l <stdout | xargs)"
    trips warning not_finite chest.omf '$2 == "translation_scale" { $3 = "inf" } 1'
    trips warning not_finite camera.anm '$2 == "key" { $4 = "nan" } 1'
    trips warning far_away chest.ogf '$2 == "bind_offset" { $3 = 1001 } 1'
    trips warning far_away chest.omf '$2 == "translation_base" { $3 = "-1e9" } 1'
    trips warning far_away camera.anm '$2 == "key" { $4 = "1e9" } 1'
    static '$2 == "vertex" { $3 = "1e20" } 1'
    finds warning vertex_range static.ogf
    trips warning vertex_range chest.ogf '$2 == "layout" && $3 == "link1" { $3 = "link2" }
        $2 == "vertex" { $0 = $0 "\t0\t1.5" } 1'
}

test_mesh_sizes() {
    broken blade.dm '$2 == "vertex" && !n++ { for (i = 0; i < 65533; i++) print } 1'
    passes blade.dm
    trips error vertex_count blade.dm '$2 == "vertex" && !n++ { for (i = 0; i < 65534; i++) print } 1'
    trips warning vertex_count chest.ogf '$2 == "vertex" && !n++ { for (i = 0; i < 65536; i++) print } 1'
    trips warning triangle_count chest.ogf '$2 == "triangle" && !n++ { for (i = 0; i < 65536; i++) print } 1'
}

test_skeletons() {
    rigid='$2 == "type" && $3 == "skeleton_anim" { $3 = "skeleton_rigid" } /^(params|partitions|motions)/ { next }'
    broken chest.ogf "$rigid $(copies bones/lid 62)"
    passes chest.ogf
    trips error bone_count chest.ogf "$rigid $(copies bones/lid 63)"
    trips error bone_root chest.ogf '$2 == "parent" { $3 = "" } 1'
    trips error bone_root chest.ogf '$2 == "parent" && $3 == "" { $3 = "lid" } 1'
    trips error bone_parent chest.ogf '$2 == "parent" && $3 == "body" { $3 = "gone" } 1'
    trips warning bone_cycle chest.ogf '$2 == "parent" && $3 == "body" { $3 = "lid" } 1'
    trips error bone_range chest.ogf '$2 == "vertex" { $17 = 2 } 1'
    trips warning bone_repeated chest.ogf "$rigid"' $1 == "bones/lid" && $2 == "name" { $3 = "BODY" } 1'
    trips warning root_order chest.ogf '$2 == "parent" { $3 = $3 == "" ? "lid" : "" } 1'
    trips warning bone_physics chest.ogf '$2 == "box_half_size" { $4 = 0 } 1'
    trips warning bone_physics chest.ogf '$2 == "limit_y" { $4 = "nan" } 1'
    equal bones/lid "$(cut -d : -f 2 stdout)"
    trips warning bone_physics flag.object '$2 == "mass" { $3 = "nan" } 1'
    broken chest.ogf '$2 == "mass" { $3 = "nan" } $2 == "shape_type" { $3 = "none" } 1'
    passes chest.ogf
    trips warning bone_physics chest.ogf '$2 == "shape_type" { $3 = "cylinder" } $2 ~ /^cylinder_[hr]/ { $3 = 1 } 1'
    trips warning bone_type flag.bones '$2 == "joint_type" { $3 = 9 } 1'
    trips warning bind_pose chest.ogf '$1 == "bones" { $3 = "plain" }
        $1 !~ /^bones\// || $2 ~ /^(name|parent|bounds)/'
    trips error lod_form chest.ogf '$1 ~ /^children\/0/ { lod = lod "lod" substr($0, 9) "\n" }
        $1 == "params" { printf "lod\tlayout\tembedded\n%s", lod } 1'
    trips warning lod_form chest.ogf '$2 == "tag" { $3 = "long" } $1 == "params" { print "lod lod_ref far" } 1' --game soc
}

test_userdata_that_the_parser_takes() {
    with_userdata 'ignored = "' '[A]' 'x = "one ; not a comment"' 'y = "two' '; lines"' \
        '[b]:a, A,' '; [a]' '// [b]' '[c]:' "$(printf %04094d 0)" ''
    passes chest.ogf
    with_userdata '#include "elsewhere.ltx"' '[a]:from_there'
    passes chest.ogf
    with_userdata '[a]' 'x = "open'
    xr-lint --game soc chest.ogf >found || :
    lacks found '[userdata]'
}

test_userdata_that_it_does_not() {
    for lines in '[a]| [A] ; again' '[a' '[a]:b|[b]' '[a]:a' '[a]|[b]:a,,a' '[a]|x = "open|y = 1' \
        '#include gone.ltx' "[a]|$(printf %04095d 0)" '[a]%0D[a]'; do
        with_userdata "$(echo "$lines" | sed "s/|/\\
userdata${TAB}text$TAB/g")"
        finds error userdata chest.ogf
    done
    for first in '[a] :b' '%EF%BB%BF[a]' '#include "a*.ltx"'; do
        with_userdata "$first"
        finds warning userdata chest.ogf
    done
    with_userdata '[a]' 'x = "open' '[b]'
    finds warning userdata chest.ogf
    has stdout 'line 2: the value of `x`'
    with_userdata "#include \"$(printf %064d 0)\""
    passes chest.ogf
    finds error name_length --game soc chest.ogf
    with_userdata "[$(printf %0256d 0)]" "[b]:$(printf %0256d 0)"
    finds error name_length chest.ogf
    # After the NUL come a line end and [collide] again.
    trips error userdata chest.ogf '$1 == "params" { print "userdata raw 0d0a5b636f6c6c6964655d" } 1'
    trips error userdata flag.object '$2 == "text" { $3 = "[a]:b" } 1'
}

test_where_motions_come_from() {
    trips error no_motions chest.ogf '!/^(params|partitions|motions)/'
    with_refs motion_refs a b c d
    passes chest.ogf
    finds error no_motions --game soc chest.ogf
    with_refs motion_refs_soc a b c d
    passes chest.ogf
    finds error motion_refs --game soc chest.ogf
    with_refs motion_refs_soc a ''
    passes chest.ogf
    with_refs motion_refs_soc a '' b
    finds error motion_refs chest.ogf
    with_refs motion_refs a ' '
    finds error motion_refs chest.ogf
    # shellcheck disable=SC2046
    with_refs motion_refs_soc $(seq 48)
    finds error motion_refs chest.ogf
    # shellcheck disable=SC2046
    with_refs motion_refs $(seq 200)
    passes chest.ogf
}

test_faults_in_motions_that_are_not_loaded_are_no_errors() {
    rigid='$2 == "type" && $3 == "skeleton_anim" { $3 = "skeleton_rigid" }'
    trips warning unused_motions chest.ogf "$rigid"' $2 == "track" { $3 = 7 } 1'
    trips warning unused_motions chest.ogf "$rigid"' /^(partitions|motions)/ { next }
        $1 == "params" { $0 = "0xf raw 09" } 1'
}

test_damage_in_chunks_that_are_not_loaded_is_no_error() {
    trips warning unreadable chest.ogf '$1 == "bones" { print "children/1/0x6 raw 010203" } 1'
    trips warning unreadable chest.ogf '$1 == "params" { print "0x3 raw 010203" } 1'
    trips warning unreadable chest.ogf '$1 == "params" { print "motion_refs_soc motion_ref a\n0x18 raw 01" } 1'
    broken chest.ogf '$1 == "bones" { print "children/1/child_links visual 3" }
        $1 == "params" { print "index_container index_range 0 0 3" } 1'
    passes chest.ogf
    trips error unreadable chest.ogf '$1 == "children/1/header" && $2 == "type" { $3 = "skinned_progressive" }
        $1 == "bones" { print "children/1/0x6 raw 010203" } 1'
}

test_compiled_motions() {
    trips error partition_count chest.omf '1; $2 == "track" && $3 == 1 { for (i = 0; i < 4; i++) print "partitions/" i, "name", i }'
    trips warning partition_range chest.omf '$2 == "bone_or_part" { $3 = 4 } 1'
    trips error track_index chest.omf '$2 == "track" && $3 == 1 { $3 = 2 } 1'
    trips error track_bone chest.omf '$2 == "bone" && $3 == "lid" { $3 = "Lid" } 1'
    trips error track_bone chest.ogf '$2 == "bone" && $3 == "lid" { $3 = "cap" } 1'
    trips error key_width chest.omf '$3 == "translation_present" { $0 = $0 "\ttranslation_16" } 1' --game soc
    passes chest.omf
    trips error key_width chest.omf '$1 == "motions/idle/lid" && $2 == "track_flags" { $4 = "float_keys" } 1'
    trips error no_frames chest.omf '$2 == "frames" && $3 == 2 { $3 = 0 } 1'
    trips error mark chest.omf '1; $2 == "interval" { for (i = 1; i < 13; i++) print }'
    trips warning mark chest.omf '$2 == "mark" { $3 = "" } 1'
    trips error mark chest.omf '$2 == "mark" { $3 = ""; $0 = $0 "\n" $1 " newline lf" } 1'
    trips warning no_motions chest.ogf '!/^motions/ { print; next } !n++ { print "motions empty" }'
    trips warning mark chest.omf '$2 == "interval" { $3 = 9 } 1'
    trips warning motion_repeated chest.omf '$2 == "name" && $3 == "open" { $3 = "IDLE" } 1'
    trips warning motion_rate chest.omf '$2 == "power" { $3 = 101 } 1'
    fixture chest.omf
    poke chest.omf 11 80 # the engine ignores the compression bit of the count
    passes chest.omf
    xr-dump chest.omf | xr-pack | cmp - chest.omf
    poke chest.omf 16 01
    finds error table_length chest.omf
    fixture chest.omf
    poke chest.omf 28 78
    finds warning debug_build chest.omf
    xr-dump chest.omf | xr-pack --clean -o mended.omf
    passes mended.omf
}

test_motions_that_fit_no_model() {
    trips error track_bone chest.ogf '$2 == "bone" && $3 == "lid" { $3 = "body" } 1'
    trips error track_bone chest.omf '$2 == "bone" && $3 == "lid" { $3 = "body" } 1'
    trips error track_bone chest.omf '/^partitions/ { if (!n++) print "partitions empty"; next } !/^motions\/.*\//'
    broken chest.omf '$2 == "flags" { $3 = "fx" } $2 == "bone_or_part" { $3 = 1 } 1'
    passes chest.omf
    trips error bone_range chest.omf '$2 == "flags" { $3 = "fx" } $2 == "bone_or_part" { $3 = 2 } 1'
}

test_compiled_keys() {
    trips warning key_rotation chest.omf '$2 == "rotation" { $6 = 0 } 1'
    for row in 1 4 7; do
        trips warning key_rotation chest.omf '$1 == "motions/open/lid" && $2 == "rotation" &&
            ++n == '$row' { $3 = $4 = $5 = $6 = -32768 } 1'
        has stdout "rotation $((row - 1)) does not"
    done
    trips warning far_away chest.omf '$2 == "translation_scale" { $4 = 8 } 1' # 127 steps are 1,016 m
    trips warning mark chest.omf '1; $2 == "interval" { print $1, $2, 0, 0.01 }'
    fixture chest.omf
    poke chest.omf $(($(grep -abo open chest.omf | head -n 1 | cut -d : -f 1) + 8)) 01
    finds error no_frames chest.omf
    has stdout 'frames is 16777223'
}

test_references_that_are_misspelled() {
    with_refs motion_refs a.omf
    finds warning motion_refs chest.ogf
    with_refs motion_refs 'a%20'
    finds warning motion_refs chest.ogf
    with_refs motion_refs_soc 'a%20' 'b/*.omf'
    passes chest.ogf
}

test_source_motions() {
    trips warning key_shape camera.anm '$5 == "tcb" { $5 = 6 } 1'
    trips warning far_away camera.anm '$2 == "key" && $3 == 1 { $3 = "1e30" } 1'
    trips warning not_finite camera.anm '$2 == "version" { $3 = 3 } $2 == "key" { for (i = 6; i < 13; i++) $i = "nan" } 1'
    trips warning frame_range camera.anm '$2 == "fps" { $3 = "inf" } 1'
    trips warning key_order camera.anm '$2 == "key" && $3 == 0.5 { $3 = 7 } 1'
    trips warning frame_range camera.anm '$2 == "frame_end" { $3 = -1 } 1'
}

# curve BEHAVIOUR SHAPE TIME...: camera.anm, which lasts a second, with these keys in pos_x.
curve() {
    behaviour=$1 shape=$2
    shift 2
    broken camera.anm '$1 != "motions/fly/pos_x" { print } $1 == "motions/fly/pos_x" && $2 == "behaviour" {
        print $1, $2, "'"$behaviour"'", "'"$behaviour"'"
        for (i = 1; i <= split("'"$*"'", times, " "); i++)
            print $1 " key " times[i], i, "'"$shape"'", 32768, 32768, 32768, 32768, 32768, 32768, 32768 }'
}

test_curves_outside_their_keys() {
    # With keys from 0.3 to 0.6 s, 0.7 s is wrapped to 0.4 s and mirrored to -0.1 s.
    curve oscillate bezier_2d 0.3 0.6
    finds error curve_ends camera.anm
    # With keys from -0.3 to 0.1 s, 0.15 s is wrapped to -0.15 s and mirrored to 0.55 s.
    curve oscillate linear -0.3 0.1
    finds error curve_ends camera.anm
    # The search for a time finds no later key.
    for unsafe in '9 linear 0 0.5' '9 linear 0.5 0.5' 'repeat linear 0.7 0.2'; do
        # shellcheck disable=SC2086
        curve $unsafe
        finds error curve_ends camera.anm
    done
    curve linear linear 0.5 0.5
    finds warning curve_ends camera.anm
    for safe in 'oscillate linear 0.3 0.6' 'oscillate bezier_2d 0 0.3' 'repeat bezier_2d 0.3 0.6' \
        'oscillate bezier_2d -0.5 1.5'; do
        # shellcheck disable=SC2086
        curve $safe
        passes camera.anm
    done
}

test_source_models() {
    trips error empty_mesh flag.object '$2 !~ /^(triangle|smoothing|face_index)$/ { print; next }
        $2 != "face_index" && !seen[$2]++ { print $1, "empty" }'
    trips error mesh_box flag.object '$2 == "box_max" { $3 = 0.5 } 1'
    trips error surface_name flag.object '$2 == "surface" { $3 = "blue" } 1'
    trips error uv_count flag.object '$2 == "uv_count" { $3 = 0 } 1'
    trips error weight_map flag.object '$2 == "weight_map" && $3 == "flag" { $3 = "Flag" } 1'
    # The weight_map of an earlier bone may differ from a later one only in case.
    broken flag.object '$3 == "post" && ($2 == "weight_map" || $1 ~ /vmaps/) { $3 = "Flag" } 1'
    passes flag.object
    trips warning extra_weights flag.object '$2 == "vmref" { $0 = $0 "\t1\t0\t2\t0" } 1' --game soc
    passes flag.object
    trips warning flat_face flag.object '$2 == "triangle" { $4 = 0 } 1'
    trips error table_length flag.object '1; $2 == "smoothing"'
    trips warning unused_rows flag.object '$2 == "vmref" && !n++ { print "meshes/cloth/normals normal 0 0 1" } 1'
    broken flag.object '$2 == "end" { for (i = 0; i < 48; i++) print "motion_refs_soc", "motion_ref", i } 1'
    passes flag.object
    finds error motion_refs --game soc flag.object
    trips error partition_bones flag.object '!($2 == "bone" && $3 == "flag")'
    trips error bone_root flag.object '$2 == "parent" && $3 == "post" { $3 = "gone" } 1'
    broken flag.object '$2 == "parent" && $3 == "" { $3 = "gone" } 1'
    passes flag.object
    trips warning surface_size flag.object '$2 == "smoothing" { next }
        $2 == "vertex" && !a++ { for (i = 0; i < 66000; i++) print }
        $2 == "triangle" && !b++ { for (i = 0; i < 66000; i += 3) print $1, $2, i, i + 1, i + 2, 0, 0, 0 }
        $2 == "face_index" && !c++ { for (i = 2; i < 22002; i++) print $1, $2, i } 1'
}

test_levels() {
    trips error shader_entry yard '$2 != "texture"'
    trips error shader_range yard '$2 == "shader_id" { $3 = 3 } 1'
    trips error visual_range yard '$2 == "visual" { $3 = 1 } 1'
    trips error portal_range yard '$1 == "sectors/0/portals" { $2 = "portal_id"; $3 = 0 } 1'
    trips error portal_points yard '$1 == "portals" { $2 = "portal"; for (i = 3; i < 24; i++) $i = 0 } 1'
    trips error portal_points yard '$1 == "portals" { $2 = "portal"; for (i = 3; i < 24; i++) $i = 0; $5 = 3 } 1'
    has stdout 'has no area'
    trips error table_length yard '$1 == "portals" { $2 = "raw"; $3 = "00" } 1'
    trips error no_material yard '$2 == "shader_id" { $3 = 0 } 1'
    trips error model_type yard '$2 == "type" && $3 == "normal" { $3 = "skinned_plain" } 1'
    trips error unreadable yard '$2 == "type" && $3 == "normal" { $3 = "tree_plain" } 1'
    trips error no_sun yard '$2 == "light_type" { $3 = "point" } 1'
    trips warning no_glow yard '$1 != "glows"'
    trips error empty_mesh yard.geom '$2 != "vertex"'
    trips error geometry_packed yard.geom '$1 == "window_sets" { $0 = $1 " compression lzhuf" } 1'
    for edit in '$2 == "vertex_range" { $3 = 1 }' '$2 == "vertex_range" { $5 = 3 }' \
        '$2 == "index_range" { $4 = 3 }'; do
        level "$edit 1"
        finds error geometry_range level
    done
    level
    broken yard.cform '$2 == "triangle" { $9 = 1 } 1'
    mv yard.cform level.cform
    finds error geometry_range level
}

# grove SEVERITY RULE AWK: that level through awk, with a glow, and beside its level.geom.
grove() {
    [ -f level.geom ] || xr-pack -o level.geom "$FIXTURES/grove.geom.txt"
    broken grove '$2 == "dumped_index" { next } $1 == "glows" { $0 = "glows\tglow\t0\t0\t0\t1\t1" } '"$3"
    mv grove level
    if [ "$1" ]; then finds "$1" "$2" level; else passes level; fi
}

test_chunks_of_levels() {
    grove '' '' 1
    grove error unreadable '1; $2 == "quality" { print "header raw 00" }'
    grove error unreadable '1; $1 == "visuals/0/header" && $2 == "sphere_radius" { print $1, "raw", "00" }'
    grove error unreadable '1; $1 == "sectors/0" { print "sectors/0/visual.chunk raw 00" }'
    grove error unreadable '$1 == "visuals/0" { $0 = "visuals/0/fast_path/0x5 raw 00" } 1'
    grove error unreadable '$1 == "visuals/4" { print $1 "/fast_path/geometry vertex_range 0 4 4"
        $0 = $1 "/fast_path/geometry index_range 0 6 9" } 1'
    grove error item_gap '1; $1 == "visuals/4" { print $1, "stored_id", 5, 4 }'
    grove error version '$1 == "visuals/3/child_links" && !n++ { print $1, "layout", "short" } 1'
    grove error version '$1 == "visuals/0/geometry" { $1 = "visuals/0/" $2; sub(/range/, "container", $1) } $1 != "visuals/0"'
    grove error window_range '$2 != "window"'
    grove warning no_material '$2 == "glow" { $7 = 0 } 1'
    grove warning no_glow '1; $2 == "glow" { print $1, "raw", "00" }'
    grove warning no_sun '$2 == "direction" { $3 = $4 = 0 } 1'
    grove warning not_finite '$2 == "range" { $3 = "nan" } 1'
    grove warning not_finite '$2 == "portal" { $15 = "nan" } 1'
    grove warning empty_mesh '$1 == "visuals/0/geometry" && $2 == "index_range" { $5 = 0 } 1'
}

test_bounds_of_levels() {
    for visual in 0 3; do
        grove warning stale_bounds '$1 == "visuals/'$visual'/header" && $2 == "box_max" { $3 = 1 } 1'
        equal "visuals/$visual/header" "$(cut -d : -f 2 stdout)"
    done
    grove warning stale_bounds '$1 == "visuals/2/tree" && $2 == "matrix" { $15 = 50 } 1'
    broken grove.geom '$2 == "vertex" && !n++ { $3 = "nan" } 1'
    mv grove.geom level.geom
    grove warning vertex_range 1
}

test_collision_meshes_and_occluders() {
    trips error empty_mesh yard.hom 1
    trips error empty_mesh yard.cform '$2 != "triangle" || !n++'
    trips error table_length yard.hom '1; $2 == "face" { print; print $1, "raw", "00" }'
    trips warning not_finite yard.hom '1; $2 == "face" { $11 = "nan"; print }'
}

test_grass() {
    broken yard.details "$(copies models/0 62)"
    passes yard.details
    trips warning model_count yard.details "$(copies models/0 63)"
    trips error model_count yard.details "$(copies models/0 64)"
    trips error model_range yard.details '$2 == "slot" { $7 = 1 } 1'
    trips error model_range yard.details '$2 == "slot" { $8 = 1 } 1' # beside a layer that grows
    trips warning model_range yard.details '$2 == "slot" && $3 == 1 { $8 = 1 } 1'
    trips error item_gap yard.details '$1 == "slots" && !n++ { print "models/0 stored_id 1 0" } 1'
    trips error unreadable yard.details '1; $2 == "size_z" { print "header raw 00" }'
    trips warning empty_mesh yard.details '$2 ~ /_scale/ { $3 = 0 } 1'
    broken yard.details '$2 == "vertex" && !n++ { for (i = 3; i < 1074; i++) print } 1'
    passes yard.details
    trips warning vertex_count yard.details '$2 == "vertex" && !n++ { for (i = 3; i < 1075; i++) print } 1'
    trips warning vertex_range yard.details '$2 == "vertex" { $6 = 2.5 } 1'
    trips error table_length yard.details '$2 == "size_z" { $3 = 2 } 1'
    trips warning unused_rows yard.details '$2 == "size_x" { $3 = 1 } 1'
}

test_editor_scenes() {
    trips error missing_key flags_text.part '$2 != "scale"'
    trips warning vector_values flags_text.part '$2 == "scale" { $0 = $1 "\tscale\t1\t1" } 1'
    trips warning open_group flags.group '1; $1 == "." && $2 == "version" { print ".", "group_flags", "open" }'
    passes --game soc flags.group
    mkdir yard
    xr-pack -o yard/flags.part "$FIXTURES/flags.part.txt"
    printf '[guid]\nguid_g0 = 1\nguid_g1 = 3\n[level_options]\n' >yard.level
    finds warning part_guid yard/flags.part
    printf '[guid]\nguid_g0 = 1\nguid_g1 = 2\n[level_options]\n' >yard.level
    passes yard/flags.part
}

test_the_corpus_has_errors_only_where_the_loaders_stop() {
    needs_corpus
    exits 1 '' xr-lint --errors "$XR_CORPUS/xray"
    equal '' "$(cat stderr)"
    equal 'dev_hand_geiger_hud_animation.omf particles.xr pass_no.ogg
test_fmt_broken.part test_fmt_export_path.part test_fmt_no_exists.part
test_fmt_ogf_v3.ogf test_fmt_v2.details wpn_hand_bizon_hud_animation.omf
wpn_hand_no_outfit.ogf' \
        "$(sed 's/:.*//; s,.*/,,' stdout | sort -u | xargs -n 3)"
    xr-lint -j 1 --errors "$XR_CORPUS/xray" | cmp - stdout
}
