# shellcheck shell=sh disable=SC2016,SC2086
# xr-transform. Poses are worked out by posed_points.awk and moved by moved_points.awk, which share
# nothing with it. Options are passed around as one string, and split where they are used.
# shellcheck source=tests/spelled/lib.sh
. "$TESTS_DIR/spelled/lib.sh"

SQUARE='--mirror z --scale 1.2 --rotate 90,180,0 --move 0.1,0.2,0.3'
ASKEW='--move 0.1,0.2,0.3 --rotate 20,30,40 --mirror x --scale 0.8'

changes() {
    printf '%s\n' '--scale 1.2' '--mirror x' '--mirror y' '--mirror z --mirror x' '--move 1,2,3' \
        '--rotate 0,30,0' '--rotate 0,90,0 --mirror x --rotate 0,0,45' "$SQUARE" "$ASKEW"
}

# posed MODEL [OMF]: only the first motions are posed, to save time.
posed() {
    for posed_file; do xr-dump "$posed_file"; done |
        awk '$1 ~ /^motions/ && $2 == "name" { count++ } count <= 3 || $1 !~ /^motions/' |
        awk -f "$TESTS_DIR/cli/posed_points.awk"
}

# moved OPTIONS TOLERANCE: compares the rows in `before` and `after`.
moved() {
    awk -v options="$1" -v tolerance="$2" -f "$TESTS_DIR/cli/moved_points.awk" before after
}

# follows MODEL TOLERANCE: for each change.
follows() {
    posed "$1" >before
    changes | while read -r options; do
        xr-transform $options -o new.ogf "$1" 2>err
        posed new.ogf >after
        moved "$options" "$2"
    done
}

rules() {
    xr-lint "$1" | sed 's/.*\[//' | sort -u
}

# The root of this chest leans and wanders, and the lid is askew and has a cylinder.
restless_chest() {
    awk -v OFS='\t' '$1 == "bones/body" && $2 == "bind_rotation" { $3 = 0.3; $4 = -0.7; $5 = 1.1 }
        $1 == "bones/lid" && $2 == "bind_rotation" { $3 = -1; $4 = 0.2; $5 = 0.5 }
        $1 == "bones/lid" && $2 == "shape_type" { $3 = "cylinder" }
        $2 ~ /^(cylinder_.*[nr]|center_of_mass|box_center|bounds_center)$/ { $3 = 0.48; $4 = 0.6; $5 = -0.64 }
        $2 ~ /^cylinder_(height|radius)$/ { $3 = 0.1 }
        $2 ~ /_axes$/ { $3 = $7 = 0.6; $4 = 0.8; $6 = -0.8 }
        $2 == "translation" { $3 = 20 * ++frame - 70; $5 = frame * frame }
        $2 == "translation_scale" { $3 = 0.0002; $5 = 0.0003 }
        $1 ~ /body$/ && $2 == "rotation" { $3 = 9000; $4 = -12000; $5 = 20000; $6 = 21181 } 1' \
        "$FIXTURES/chest.$1.txt" | xr-pack -o "chest.$1"
}

test_a_model_poses_as_the_changed_original() {
    restless_chest ogf
    follows chest.ogf 2e-4
}

test_every_vertex_layout_and_version_follows() {
    for name in skinned v3_ik_a v3_ik_b v3_ik_c; do
        spelled "ogf/$name" old.ogf
        follows old.ogf 1e-2
    done
}

test_a_model_and_its_omf_stay_in_step() {
    restless_chest ogf
    restless_chest omf
    edited chest.ogf grep -Ev '^(params|partitions|motions)' | xr-set motion_ref=props/chest -o model.ogf
    posed model.ogf chest.omf >before
    changes | while read -r options; do
        exits 0 '' xr-transform $options -C out model.ogf chest.omf
        lacks stderr 'xr-transform -i'
        lacks stderr 'taken for the root'
        posed out/model.ogf out/chest.omf >after
        moved "$options" 2e-4
    done
}

test_the_root_is_found_in_a_model() {
    fixture chest.ogf
    sed 's/body/other/; s/lid/body/; s/other/lid/' "$FIXTURES/chest.omf.txt" | xr-pack -o swapped.omf
    exits 0 'the first bone, `lid`, is taken for the root' xr-transform --move 1,0,0 swapped.omf
    equal '0 0.4 -0.3' "$(values stdout position motions/idle/body)"
    exits 0 '' xr-transform --move 1,0,0 --skeleton chest.ogf -o named.omf swapped.omf
    equal '' "$(cat stderr)"
    equal '0 0 0 1 0.4 -0.3' "$(values named.omf position motions/idle)"
    mkdir in
    mv chest.ogf swapped.omf in
    xr-transform --move 1,0,0 -i in >list
    cmp in/swapped.omf named.omf
    fixture flag.object
    exits 1 'flag.object has no bone of these motions' \
        xr-transform --move 1,0,0 --skeleton flag.object -o new.omf named.omf
    absent new.omf
}

test_keys_are_widened_only_beside_wide_keys() {
    awk -v OFS='\t' '$2 == "translation_scale" { $4 = 0.1 } 1' "$FIXTURES/chest.omf.txt" >far.txt
    awk -v OFS='\t' '$2 == "translation" { $3 = 9 * ++n } $2 == "translation_scale" { $3 = 0.07 } 1' far.txt >narrow.txt
    exits 0 "the root's keys are rounded anew" xr-transform --rotate 0,0,30 narrow.txt
    equal 'translation_present rotation_absent' "$(values stdout track_flags motions/open/body)"
    exits 0 '' xr-transform --rotate 0,0,90 narrow.txt
    lacks stderr 'rounded'
    equal '-0.1 0.07 0' "$(values stdout translation_scale)"
    xr-pack -o narrow.omf narrow.txt
    sed 's/translation_present/&\ttranslation_16/; s/open/wide/g' narrow.txt | xr-pack -o wide.omf
    xr-join -o both.omf narrow.omf wide.omf 2>err
    exits 0 '' xr-transform --rotate 0,0,30 both.omf
    lacks stderr 'rounded'
    equal 'translation_present rotation_absent translation_16' "$(values stdout track_flags motions/open/body)"
}

# sampled FILE BONE AXES: the bone's place in each frame, and where its own AXES point.
sampled() {
    xr-skl2txt --fps "${FPS:-30}" "$1" | awk -F '\t' -v bone="$2" -v axes="$3" -v OFMT=%.9g '$2 == bone {
        x = $8; y = $9; z = $10; w = $11
        print "point", $5, $6, $7
        if (axes ~ /y/) print "direction", 2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x)
        if (axes ~ /z/) print "direction", 2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y) }'
}

test_a_camera_keeps_looking_at_the_changed_scene() {
    fixture camera.anm
    sampled camera.anm - yz >before
    changes | grep -v 'mirror y' | while read -r options; do
        xr-transform $options -o new.anm camera.anm 2>err
        sampled new.anm - yz >after
        moved "$options" 1e-3
    done
}

test_curves_keep_their_shape_between_frames() {
    for name in anm_3 anm_4 anm_5; do
        spelled "object/$name" old.anm
        FPS=70 sampled old.anm - yz >before
        exits 0 '' xr-transform --scale 0.5 --mirror x --rotate 0,90,0 -o new.anm old.anm
        FPS=70 sampled new.anm - yz >after
        grep -q 'at each frame' stderr || moved '--scale 0.5 --mirror x --rotate 0,90,0' 2e-3
    done
    fixture camera.anm
    exits 0 '' xr-transform --scale 3 --rotate 0,90,0 --move 1,2,3 -o new.anm camera.anm
    equal '' "$(cat stderr)"
    equal "$(xr-dump -k key camera.anm | wc -l)" "$(xr-dump -k key new.anm | wc -l)"
}

# An .object with motions and a transform of its own compiles to the changed model.
test_a_source_model_compiles_to_the_changed_model() {
    restless_chest ogf
    xr-ogf2object chest.ogf 2>err | xr-dump |
        awk '$1 == "transform" { next }
            $1 == "description" && !done++ { print "transform position 0.1 0.2 0.3\ntransform rotation 0.4 0.5 0.6" } 1' |
        awk '$1 == "motions/open/lid" && $2 == "bone_flags" { $3 = "world_orient" } 1' |
        xr-pack -o old.object
    equal world_orient "$(values old.object bone_flags motions/open/lid)"
    xr-object2ogf --hq old.object 2>err >old.ogf
    changes | while read -r options; do
        xr-transform $options old.object 2>err | xr-object2ogf --hq 2>err >new.ogf
        corners old.ogf >before
        corners new.ogf >after
        moved "$options" 3e-4
    done
}

# corners MODEL: poses of everything but the vertices and bone boxes, which the compiler makes anew.
corners() {
    xr-dump "$1" | grep -Ev "vertex$TAB|bounds_" | awk -f "$TESTS_DIR/cli/posed_points.awk"
}

# lit_faces FILE: each triangle in an OBJ, as the sum of its corners, its area along x, and a sum
# that ties each corner's normal and UV to its place. With `-` it is of the mirror image.
lit_faces() {
    xr-ogf2obj "$1" 2>err | awk -v sign="${2-}1" '
        $1 == "v" { x[++v] = sign * $2; y[v] = $3; z[v] = $4 }
        $1 == "vn" { normal[++n] = sign * $2 + 2 * $3 + 3 * $4 }
        $1 == "vt" { uv[++t] = $2 + 2 * $3 }
        $1 == "f" {
            tie = sum = 0
            for (i = 2; i <= 4; i++) {
                split($i, c, "/"); p[i] = c[1]
                sum += place = x[c[1]] + 3 * y[c[1]] + 7 * z[c[1]]
                tie += place * (normal[c[3]] + uv[c[2]])
            }
            area = (y[p[3]] - y[p[2]]) * (z[p[4]] - z[p[2]]) - (z[p[3]] - z[p[2]]) * (y[p[4]] - y[p[2]])
            printf "%.4f %.4f %.4f\n", sum, sign * area, tie
        }'
}

test_a_mirror_keeps_faces_outwards_and_edges_hard() {
    fixture chest.ogf blade.dm
    xr-ogf2object -o normals.object chest.ogf 2>err
    edited normals.object grep -v /normals >flags.object
    edited flags.object awk '$2 == "smoothing" { $3 = n++ % 16 } 1' >mixed.object
    xr-ogf2object --game soc chest.ogf 2>err | xr-dump | grep -v /normals | xr-pack -o groups.object
    for file in chest.ogf blade.dm normals.object flags.object mixed.object groups.object; do
        xr-transform --mirror x -o "new.${file#*.}" "$file" 2>err
        near "$(lit_faces "$file" -)" "$(lit_faces "new.${file#*.}")" 1e-3
    done
    fixture flag.object
    edited flag.object awk '$2 == "smoothing" { $3 = n++ ? 10 : 1 } 1' | xr-transform --mirror x >new.object
    equal '4 12' "$(values new.object smoothing)"
    edited flag.object awk '$2 == "smoothing" { $3 = n++ ? 17 : 1 } 1' | xr-transform --mirror x >new.object
    equal '1 17' "$(values new.object smoothing)"
}

test_a_mirror_reaches_tangents_splits_and_lod_models() {
    fixture chest.ogf
    xr-dump chest.ogf | awk '/^children\/1/ { lod = lod "lod/0" substr($0, 11) "\n" }
        $1 == "params" { printf "lod layout embedded\n%s", lod } 1' | xr-pack -o both.ogf
    xr-transform --mirror z --scale 2 -o new.ogf both.ogf 2>err
    for mesh in children/1 lod/0; do
        equal '-1.04 -0.02 0.64 -1 0 0 0 0 -1 0 1 0 0 0 0' "$(values new.ogf vertex $mesh | cut -d ' ' -f 1-15)"
        equal '0 2 1' "$(values new.ogf triangle $mesh | cut -d ' ' -f 1-3)"
        equal '-1.04 -0.02 -0.66 1.04 0.92 0.64' "$(values new.ogf box_min,box_max $mesh)"
    done
    spelled ogf/v3_static old.ogf
    xr-transform --mirror x -o new.ogf old.ogf
    near "$(lit_faces old.ogf -)" "$(lit_faces new.ogf)" 1e-2
}

test_joints_bend_the_mirrored_way() {
    fixture chest.ogf flag.object
    edited chest.ogf awk '$2 ~ /^limit_/ { $3 = -1; $4 = 2 } $3 == "rigid" { $3 = "slider" } 1' >old.ogf
    limits() { xr-dump -k 'limit_x,limit_y,limit_z' -p "bones/$1" new.ogf | awk '{ printf "%s %s,", $3, $4 }'; }
    xr-transform --mirror x --scale 2 -o new.ogf old.ogf 2>err
    equal '-1 2,-2 1,-2 1,' "$(limits lid)"
    equal '-2 4,-2 1,-2 1,' "$(limits body)"
    xr-transform --mirror z -o new.ogf old.ogf 2>err
    equal '-2 1,-2 1,-1 2,' "$(limits lid)"
    equal '-2 1,-1 2,-1 2,' "$(limits body)"
    xr-set 'sdk_limit_y=-1 2 3 4' flag.object | xr-transform --mirror x --scale 2 -o new.object 2>err
    equal '-2 1 3 4' "$(values new.object sdk_limit_y bones/flag)"
    equal '1 0.5' "$(values new.object length,sphere_radius bones/flag)"
}

test_options_apply_in_their_order() {
    fixture flag.object
    third() { xr-transform "$@" flag.object 2>err >new.object && values new.object vertex | cut -d ' ' -f 7-9; }
    equal '3 4 0' "$(third --scale 2 --move 1,0,0)"
    equal '4 4 0' "$(third --move 1,0,0 --scale 2)"
    equal '0 2 -1' "$(third --rotate 0,90,0)"
    equal '1 0 2' "$(third --rotate 90,0,90 --rotate 0,90,0)"
    equal '-2.5 2 0' "$(third --move '1,5 0 0' --mirror X)"
    equal '-2.5 1 0 -1.5 2 0' "$(values new.object box_min,box_max)"
}

test_p_changes_only_some_meshes_and_their_bounds() {
    fixture chest.ogf chest.omf flag.object
    exits 0 'the collision shapes stay' xr-transform -p children/1 --move 0,5,0 -o new.ogf chest.ogf
    xr-dump chest.ogf >old.txt
    xr-dump new.ogf | diff old.txt - | awk '$1 == ">" && $3 !~ /^bounds_/ { print $2 }' | uniq >changed
    equal 'header children/1/header children/1/vertices' "$(xargs <changed)"
    equal '-0.52 0 -0.32 0.52 5.46 0.33' "$(values new.ogf box_min,box_max header)"
    equal '' "$(rules new.ogf)"
    xr-transform -p 'meshes/cl*' --mirror x -o new.object flag.object 2>err
    equal '-1 1 0 0 2 0 0 2 1 0 2 1' "$(values new.object box_min,box_max,triangle | cut -d ' ' -f 1-12)"
    exits 1 'no mesh matches -p' xr-transform -p children/7 --scale 2 -o none.ogf chest.ogf
    absent none.ogf
}

test_what_cannot_follow_is_said() {
    fixture chest.ogf
    xr-set motion_ref=props/a,props/b chest.ogf 2>err | xr-set lod_ref=props/far |
        xr-set --add 'userdata=offset = 0, 1.5, 0' -o old.ogf
    exits 0 'run: xr-transform -i --scale 30 --mirror x props/a.omf props/b.omf' \
        xr-transform --scale 30 --mirror x -o new.ogf old.ogf
    has stderr 'xr-transform -i --scale 30 --mirror x props/far.ogf'
    has stderr 'lines with numbers or an #include: 1'
    has stderr '$3 *= 27000'
    has stderr 'skinned vertices are past 12 m'
    mkdir in
    xr-set "motion_ref=props/Chest,it's #1" -o in/model.ogf chest.ogf 2>err
    xr-pack -o in/chest.omf "$FIXTURES/chest.omf.txt"
    exits 0 "--move '1 2 3' 'it'\\''s #1.omf'" xr-transform --move '1 2 3' -n in
    exits 0 '' xr-transform --mirror x -o new.ogf chest.ogf
    equal '' "$(cat stderr)"
}

test_i_and_n_list_the_changes() {
    fixture chest.ogf
    cp chest.ogf old.ogf
    exits 0 '' xr-transform -n --move 1,0,0 chest.ogf
    has stdout "chest.ogf:bones/body${TAB}bind_offset${TAB}0 0 0${TAB}1 0 0"
    has stdout "chest.ogf:children/1/vertices${TAB}vertex${TAB}rows 48${TAB}rows 48"
    cmp chest.ogf old.ogf
    xr-transform -i --move 1,0,0 chest.ogf | cmp - stdout
    equal '1 0 0' "$(values chest.ogf bind_offset bones/body)"
    equal '' "$(xr-transform -i --rotate 0,360,0 --scale 1 chest.ogf)"
}

test_bad_requests_write_nothing() {
    fixture chest.ogf yard.cform
    for scale in 0 -1 nan 1,2,1 ''; do
        exits 2 '--scale takes a number' xr-transform --scale "$scale" -o new chest.ogf
    done
    for move in 1,2 1,2,3,4 1,,3 a,b,c inf,0,0; do
        exits 2 '--move takes three numbers' xr-transform --move "$move" -o new chest.ogf
    done
    exits 2 'expected --scale' xr-transform -o new chest.ogf
    exits 1 'the format is cform' xr-transform --scale 2 -o new yard.cform
    head -c 5000 chest.ogf >cut.ogf
    exits 1 'not changed, since it is damaged' xr-transform --scale 2 -o new cut.ogf
    spelled ogf/v3_files piece.ogf
    exits 1 'its vertices are in another file' xr-transform --scale 2 -o new piece.ogf
    spelled ogf/own_motions plain.ogf
    exits 1 'stores no bind pose' xr-transform --move 1,0,0 -o new plain.ogf
    absent new
}

# undone FILE: scaling back and mirroring back give the same records, but for mended checksums.
undone() {
    xr-transform --scale 2 --mirror x --mirror y "$1" 2>err >there
    xr-transform --scale 0.5 --mirror y there 2>err | xr-transform --mirror x 2>err >back
    cmp -s "$1" back || [ -n "$(values "$1" stored_crc,stored_bytes)" ] || fail "$1 does not come back"
}

test_a_change_can_be_undone_byte_for_byte() {
    for file in chest.ogf chest.omf flag.object flag.skl flag.skls flag.bones camera.anm blade.dm; do
        fixture "$file"
        undone "$file"
        if cmp -s "$file" there; then fail "$file did not change"; fi
    done
    for name in early omf_3 omf_4 own_motions skinned static v3_float_poses v3_ik_a v3_static; do
        spelled "ogf/$name" old
        undone old
    done
}

test_the_scale_does_not_decide_whether_bounds_are_stale() {
    fixture chest.ogf
    edited chest.ogf awk '$2 == "bounds_center" { $3 += 0.8 } 1' >stale.ogf
    for scale in 0.01 1 4; do
        xr-transform --scale $scale stale.ogf 2>/dev/null | xr-lint >report
        has report stale_bounds
        xr-transform --scale $scale chest.ogf 2>/dev/null | xr-lint >report
        lacks report stale_bounds
    done
}

test_real_files_come_back_and_lint_as_before() {
    needs_corpus
    find "$XR_CORPUS/xray" -type f | grep -E '[.](ogf|object|omf|skls?|anm|dm)$' | while IFS= read -r file; do
        xr-info "$file" >info 2>&1 || continue
        name=model.${file##*.}
        cat "$file" >"$name"
        undone "$file"
        rules "$name" >old_rules
        xr-transform $ASKEW -i "$name" >list 2>err
        equal '' "$(rules "$name" | comm -13 old_rules -)"
    done
}

test_real_models_and_their_motions_pose_as_the_changed_originals() {
    needs_corpus
    find "$XR_CORPUS/xray" -name '*.ogf' | while IFS= read -r model; do
        set -- "$model"
        motions=${model%/meshes/*}/meshes/$(values "$model" motion_ref | cut -d ' ' -f 1 | tr '\134' /).omf
        [ ! -f "$motions" ] || set -- "$model" "$motions"
        posed "$@" >before
        for options in "$SQUARE" "$ASKEW"; do
            xr-transform $options -o new.ogf "$1" 2>err
            [ $# = 1 ] || xr-transform $options --skeleton "$1" -o new.omf "$2" 2>err
            posed new.ogf ${2:+new.omf} >after
            moved "$options" 5e-3 || fail "in $*"
        done
    done
}

test_each_path_must_match_a_mesh() {
    fixture chest.ogf
    exits 1 'no mesh matches -p `children/7`' xr-transform -p children/0 -p children/7 --scale 2 -o new chest.ogf
    absent new
}

test_a_model_in_an_archive_tells_the_root() {
    fixture chest.ogf chest.omf
    mkdir -p mod/meshes
    xr-set -o mod/meshes/a.ogf motion_ref=chest chest.ogf 2>/dev/null
    cp chest.omf mod/meshes
    xr-db -c -C mod mod.db meshes 2>/dev/null
    exits 0 '' xr-transform --move 0,1,0 -C out mod.db
    lacks stderr 'taken for the root'
    lacks stderr 'in other files'
}
