# shellcheck shell=sh disable=SC2016

# broken FIXTURE AWK: the fixture's records through awk, packed as FIXTURE.
broken() {
    awk -F '\t' -v OFS='\t' "function long(n, s) { while (n-- > 0) s = s \"x\"; return s } $2" \
        "$FIXTURES/$1.txt" | xr-pack --force -o "$1" 2>/dev/null
}

# finds SEVERITY RULE ARGUMENT...: and nothing once that rule is off.
finds() {
    severity=$1 rule=$2
    shift 2
    if [ "$severity" = error ]; then exits 1 '' xr-lint "$@"; else exits 0 '' xr-lint "$@"; fi
    grep -q ": $severity: .* \[$rule\]\$" stdout || fail "no $severity [$rule] in: $(cat stdout stderr)"
    xr-lint --disable "$rule" "$@" >without || [ $? = 1 ]
    lacks without "[$rule]"
}

# trips SEVERITY RULE FIXTURE AWK [OPTION...]
trips() {
    severity=$1 rule=$2 name=$3
    broken "$name" "$4"
    shift 4
    finds "$severity" "$rule" "$@" "$name"
}

passes() {
    exits 0 '' xr-lint "$@"
    equal '' "$(cat stdout stderr)"
}

# An awk program that repeats the item at PATH under new names, up to COUNT more.
copies() {
    printf '%s\n' '$1 == "'"$1"'" || index($1, "'"$1"'/") == 1 { held[n++] = $0; print; next }
        n { for (i = 0; i < '"$2"'; i++) for (j = 0; j < n; j++) {
                line = held[j]; sub("^'"$1"'", "&" i, line); sub(/\tname\t.*/, "&" i, line); print line }
            n = 0 } 1'
}

# with_refs CHUNK NAME...: chest.ogf with references in place of its motions.
with_refs() {
    {
        grep -v '^params\|^partitions\|^motions\|^\..end' "$FIXTURES/chest.ogf.txt"
        chunk=$1
        shift
        for ref; do printf '%s\tmotion_ref\t%s\n' "$chunk" "$ref"; done
        echo '. end'
    } | xr-pack -o chest.ogf
}

game() {
    mkdir -p g/meshes/m g/textures/prop
    touch g/textures/prop/chest_wood.dds g/textures/prop/CHEST_iron.dds
    xr-pack -o g/meshes/m/chest.omf "$FIXTURES/chest.omf.txt"
}

level() {
    broken yard "${1:-1}"
    mv yard level
    xr-pack -o level.geom "$FIXTURES/yard.geom.txt"
}

test_every_rule_has_a_test() {
    xr-lint --rules | cut -f 1,2 >rules
    [ "$(wc -l <rules)" -gt 60 ] || fail 'too few rules'
    while read -r rule severity; do
        grep -Eq "(trips|finds) $severity $rule " "$TESTS_DIR/cli/lint.sh" || fail "untested: $rule"
        grep -Eq "Cm( [a-z_]+ ,)* $rule( |\$)" "$TESTS_DIR/../man/xr-lint.1" || fail "not in the manual: $rule"
    done <rules
}

test_the_samples_pass() {
    fixture chest.ogf chest.omf blade.dm camera.anm chest_wood.thm flag.bones flag.object flag.skl \
        flag.skls flags.group flags.level flags.part flags_text.part yard.cform yard.details \
        yard.err yard.hom yard.som
    level
    passes .
}

test_a_finding_names_its_place() {
    broken chest.ogf '$1 == "children/1/indices" && ++n == 3 { $4 = 999 } 1'
    exits 1 '' xr-lint chest.ogf
    grep -q '^chest.ogf:children/1/indices: error: triangle 2: index 999 .* \[index_range\]$' stdout
    xr-dump chest.ogf | grep -v damaged >records
    sed 's/^chest.ogf/records/' stdout >expected
    exits 1 '' xr-lint records
    cmp expected stdout
}

test_options() {
    broken chest.omf '$2 == "speed" { $3 = 200 } 1'
    passes --errors chest.omf
    passes --disable mark,Motion_Rate --disable version chest.omf
    exits 2 'there is no rule `speed`' xr-lint --disable speed chest.omf
    equal 'off error' "$(xr-lint --rules --game soc --disable mark | grep '^mark\|^missing_tex' | cut -f 2 | xargs)"
    exits 1 'gone.ogf: No such file' xr-lint gone.ogf chest.omf
    has stdout motion_rate
}

test_many_of_a_kind_are_counted() {
    broken chest.omf '$2 == "speed" { $3 = -1 } '"$(copies motions/idle 9)"
    exits 0 '' xr-lint chest.omf
    equal 6 "$(wc -l <stdout | xargs)"
    has stdout 'and 6 more of this kind [motion_rate]'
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
    trips warning item_gap chest.ogf '$1 == "bones" { print "children/1", "stored_id", 2, 1 } 1'
}

test_versions() {
    trips error version flag.object '$1 == "." && $2 == "version" { $3 = 15 } 1'
    trips error version flag.object '$1 == "meshes/cloth" && $2 == "version" { $3 = 16 } 1'
    trips error version flags.level '$1 == "." && $2 == "version" { $3 = 4 } 1'
    trips error version yard '$1 == "header" && $2 == "version" { $3 = 13 } 1'
    trips error version yard.som '$2 == "version" { $3 = 1 } 1'
    trips warning motion_version chest.omf 1 --game soc
}

test_name_lengths() {
    broken chest.ogf '$2 == "texture" { $3 = long(255) } 1'
    passes chest.ogf
    trips error name_length chest.ogf '$2 == "texture" { $3 = long(256) } 1'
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
    trips error index_range blade.dm '$2 == "triangle" { $5 = 3 } 1'
    trips error index_count blade.dm '1; $2 == "triangle" { print ".", "index", 0 }'
    progressive='$1 == "children/1/header" && $2 == "type" { $3 = "skinned_progressive" }
        $1 == "bones" { print "children/1/windows", "reserved", 0, 0, 0, 0'
    trips error window_range chest.ogf "$progressive } 1"
    trips error window_range chest.ogf "$progressive"'; print "children/1/windows window 0 999 3" } 1'
}

test_mesh_sizes() {
    broken blade.dm '$2 == "vertex" && !n++ { for (i = 0; i < 65533; i++) print } 1'
    passes blade.dm
    trips error vertex_count blade.dm '$2 == "vertex" && !n++ { for (i = 0; i < 65534; i++) print } 1'
    trips error vertex_count chest.ogf '$2 == "vertex" && !n++ { for (i = 0; i < 65536; i++) print } 1'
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
    trips warning bone_type flag.bones '$2 == "joint_type" { $3 = 9 } 1'
    trips warning bind_pose chest.ogf '$1 == "bones" { $3 = "plain" }
        $1 !~ /^bones\// || $2 ~ /^(name|parent|bounds)/'
    trips error userdata chest.ogf '1; $3 == "[collide]" { print $1, $2, " [Collide] ; again" }'
    trips error userdata chest.ogf '$3 == "[collide]" { $3 = "[collide" } 1'
    trips error lod_form chest.ogf '$1 ~ /^children\/0/ { lod = lod "lod" substr($0, 9) "\n" }
        $1 == "params" { printf "lod\tlayout\tembedded\n%s", lod } 1'
}

test_where_motions_come_from() {
    trips error no_motions chest.ogf '!/^(params|partitions|motions)/'
    with_refs motion_refs a b c d
    passes chest.ogf
    finds error no_motions --game soc chest.ogf
    with_refs motion_refs_soc a b c d
    passes chest.ogf
    finds error motion_refs --game soc chest.ogf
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
    trips warning motion_repeated chest.omf '$2 == "name" && $3 == "open" { $3 = "IDLE" } 1'
    trips warning motion_rate chest.omf '$2 == "power" { $3 = 101 } 1'
    fixture chest.omf
    poke chest.omf 16 01
    finds error table_length chest.omf
    fixture chest.omf
    poke chest.omf 28 78
    finds warning debug_build chest.omf
    xr-dump chest.omf | xr-pack --clean -o mended.omf
    passes mended.omf
}

test_source_motions() {
    trips warning key_order camera.anm '$2 == "key" && $3 == 0.5 { $3 = 7 } 1'
    trips warning frame_range camera.anm '$2 == "frame_end" { $3 = -1 } 1'
}

test_source_models() {
    trips error empty_mesh flag.object '$2 !~ /^(triangle|smoothing|face_index)$/ { print; next }
        $2 != "face_index" && !seen[$2]++ { print $1, "empty" }'
    trips error mesh_box flag.object '$2 == "box_max" { $3 = 0.5 } 1'
    trips error surface_name flag.object '$2 == "surface" { $3 = "blue" } 1'
    trips error uv_count flag.object '$2 == "uv_count" { $3 = 0 } 1'
    trips error weight_map flag.object '$2 == "weight_map" && $3 == "flag" { $3 = "Flag" } 1'
    trips warning extra_weights flag.object '$2 == "vmref" { $0 = $0 "\t1\t0\t2\t0" } 1' --game soc
    passes flag.object
    trips warning flat_face flag.object '$2 == "triangle" { $4 = 0 } 1'
    trips error table_length flag.object '1; $2 == "smoothing"'
    trips warning unused_rows flag.object '$2 == "vmref" && !n++ { print "meshes/cloth/normals normal 0 0 1" } 1'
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
    trips error no_sun yard '$2 == "light_type" { $3 = "point" } 1'
    trips warning no_glow yard '$1 != "glows"'
    trips error geometry_packed yard.geom '$1 == "window_sets" { $0 = $1 " compression lzhuf" } 1'
    for edit in '$2 == "vertex_range" { $3 = 1 }' '$2 == "vertex_range" { $5 = 3 }' \
        '$2 == "index_range" { $4 = 3 }'; do
        level "$edit 1"
        finds error geometry_range level
    done
}

test_grass() {
    broken yard.details "$(copies models/0 62)"
    passes yard.details
    trips error model_count yard.details "$(copies models/0 63)"
    trips error model_range yard.details '$2 == "slot" { $8 = 1 } 1'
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

test_other_files_are_looked_for_only_with_places() {
    game
    with_refs motion_refs 'm\chest' 'm\gone'
    mv chest.ogf g/meshes
    passes g/meshes
    finds error missing_motions -G g g/meshes
    with_refs motion_refs 'M\Chest' 'm\*.omf'
    passes -G g chest.ogf
    xr-db -c game.db g
    passes -G game.db chest.ogf
    exits 1 '' xr-lint -G game.db --game soc g/meshes/chest.ogf
    rm g/textures/prop/chest_wood.dds
    finds warning missing_texture -G g chest.ogf
    broken chest.ogf '$2 == "tag" { $3 = "long" } 1'
    finds error missing_texture --game soc -G g chest.ogf
    trips error missing_file chest.ogf '1; $3 == "[collide]" { print $1, $2, "#include \"gone.ltx\"" }' -G g
    trips warning missing_extra chest_wood.thm 1 -G g
    trips warning missing_extra flags.part 1 -L g
}

test_a_wildcard_may_match_nothing_if_another_reference_does() {
    game
    with_refs motion_refs 'm\chest' 'none\*.omf'
    finds warning missing_extra -G g chest.ogf
    with_refs motion_refs 'none\*.omf'
    finds error missing_motions -G g chest.ogf
}

test_motions_must_fit_their_model() {
    game
    with_refs motion_refs 'm\chest'
    edited g/meshes/m/chest.omf sed 's/lid/cap/' >other.omf
    mv other.omf g/meshes/m/chest.omf
    finds error motion_bones -G g chest.ogf
    has stdout '`cap` is only in the motions'
    : >g/meshes/m/chest.omf
    finds error motion_bones -G g chest.ogf
}

# materials FLAGS: a gamemtl.xr with the one material 7, `m`.
materials() {
    hex 02100000 22000000 00000000 1a000000 00100000 06000000 07000000 6d00 01100000 04000000 "$1" >g/gamemtl.xr
}

test_game_materials() {
    game
    materials 00010000
    trips error game_material chest.ogf 1 -G g
    broken chest.ogf '$2 == "game_material" { $3 = "M" } 1'
    fixture yard.cform
    passes -G g chest.ogf yard.cform
    trips error game_material yard.cform '$2 == "triangle" { $6 = 8 } 1' -G g
    materials 00000000
    finds error game_material -G g chest.ogf
}

test_the_corpus_has_errors_only_where_the_loaders_stop() {
    needs_corpus
    exits 1 '' xr-lint --errors "$XR_CORPUS/xray"
    equal '' "$(cat stderr)"
    equal 'dev_hand_geiger_hud_animation.omf test_fmt_broken.part test_fmt_export_path.part
test_fmt_no_exists.part test_fmt_ogf_v3.ogf test_fmt_v2.details
wpn_hand_bizon_hud_animation.omf wpn_hand_no_outfit.ogf' \
        "$(sed 's/:.*//; s,.*/,,' stdout | sort -u | xargs -n 3)"
    xr-lint -j 1 --errors "$XR_CORPUS/xray" | cmp - stdout
}
