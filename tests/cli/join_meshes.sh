# shellcheck shell=sh disable=SC2016
# xr-join on the meshes of models, and xr-split --meshes.
# shellcheck source=tests/bone_lib.sh
. "$TESTS_DIR/bone_lib.sh"

# plate: makes plate.object and plate.ogf, one triangle without bones.
plate() {
    printf 'v 0 0 0\nv 0.1 0 0\nv 0 0.2 0\nvt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\n' >plate.obj
    xr-obj2object -o plate.object plate.obj 2>/dev/null
    xr-object2ogf -o plate.ogf plate.object 2>/dev/null
}

test_split_meshes_join_to_the_same_bytes() {
    arm
    xr-split --meshes -C parts arm.ogf
    equal 'parts/arm_0.ogf parts/arm_1.ogf parts/arm_2.ogf parts/arm_3.ogf' "$(echo parts/*)"
    equal "$(posed arm.ogf | sed -n 7,9p)" "$(posed parts/arm_1.ogf)"
    lints_as_well arm.ogf parts/arm_1.ogf
    exits 0 '' xr-join -o again.ogf parts/*
    equal '' "$(cat stderr)"
    cmp again.ogf arm.ogf
    xr-join -o two.object arm.object arm.object
    xr-split --meshes two.object
    cmp two_1.object arm.object
}

test_what_only_a_model_with_bones_may_not_have_is_mended_or_said() {
    arm
    plate
    edited plate.ogf awk '$2 == "vertex" { $9 += 100 } 1' >shifted.ogf
    exits 0 '' xr-join --at upper -o joined.ogf arm.ogf shifted.ogf
    lints_as_well arm.ogf joined.ogf
    equal '-1 -1 0' "$(xr-dump -k vertex -p children/4 joined.ogf | cut -f 15 | sort -n | xargs)"
    edited plate.ogf awk '$2 == "vertex" { $9 *= 100 } 1' >tiled.ogf
    exits 0 'vertices with such UVs: 1' xr-join --at upper -o joined.ogf arm.ogf tiled.ogf
    for format in ogf object; do
        xr-transform --scale 200 -o "large.$format" "plate.$format"
        exits 0 'past 12 m' xr-join --at upper -o joined "arm.$format" "large.$format"
    done
    edited plate.object awk '$2 == "texture" { $3 = "" } 1' >bare.object
    exits 0 'names no texture' xr-join --at upper -o joined arm.object bare.object
}

test_bones_are_matched_by_name() {
    arm
    xr-bone --rename upper=tail --rename tail=upper -o order.ogf arm.ogf
    for format in ogf object; do
        xr-bone --like order.ogf -o "other.$format" "arm.$format"
        xr-join -o "both.$format" "arm.$format" "other.$format"
        near "$( (posed "arm.$format" && posed "arm.$format") | corners)" "$(posed "both.$format" | corners)"
        lints_as_well "arm.$format" "both.$format"
    done
}

test_another_bind_pose_moves_as_it_did() {
    arm
    xr-set -p bones/root 'bind_rotation=1 2 0.5' arm.ogf | xr-set -p bones/root 'bind_offset=2 0 1' -o other.ogf
    exits 0 'take their vertices along: 5' xr-join -o both.ogf arm.ogf other.ogf
    near "$(posed arm.ogf && posed other.ogf)" "$(posed both.ogf)" 1e-4
    lints_as_well arm.ogf both.ogf
    xr-ogf2object -o other.object other.ogf 2>/dev/null
    xr-join -o both.object arm.object other.object 2>/dev/null
    near "$(posed both.ogf | corners)" "$(posed both.object | corners)" 1e-3
    lints_as_well arm.object both.object
}

# The lid has its hinge at 0 0.4 -0.3, and is turned by 60 degrees about x in the last frame.
test_at_puts_the_origin_on_the_bone() {
    fixture chest.ogf
    xr-ogf2object -o chest.object chest.ogf 2>/dev/null
    plate
    for format in ogf object; do
        xr-join --at LID -o "new.$format" "chest.$format" "plate.$format" 2>/dev/null
        near '0 0.5 -0.4732 0 0.4 -0.3 0.1 0.4 -0.3' "$(posed "new.$format" motion=open frame=6 | tail -n 1 |
            xargs -n 3 | awk '{ printf "%.3f %s\n", $1 + $3, $0 }' | sort -n | cut -d ' ' -f 2-)" 1e-3
        equal 'models\model' "$(values "new.$format" shader | xargs -d ' ' -n 1 | grep . | sort -u)"
    done
    near '1 0 0' "$(xr-dump -k vertex -p children/2 new.ogf | sed 1q | cut -f 9-11)"
    near 0.6 "$(values new.ogf box_max header | cut -d ' ' -f 2)"
}

test_at_turns_normals_and_keeps_levels_of_detail() {
    arm
    xr-set -p bones/lid -o turned.ogf 'bind_rotation=0 1.5707964 0' chest.ogf
    exits 0 'its bones are left out: 5' xr-join --at lid -o new.ogf turned.ogf arm.ogf
    has stderr 'motions that the first model lacks are left out: 3'
    equal 'body lid' "$(bones_of new.ogf)"
    near '0.002 0.5 -0.3 -1 0 0 0 0 -1 0 1 0 0 1 1' "$(xr-dump -k vertex -p children/2 new.ogf | sed 1q | cut -f 3-)"
    equal "$(values arm.ogf window)" "$(values new.ogf window)"
    equal 'link1 link1 link1 link1 link1 link1' "$(values new.ogf layout children)"
}

test_at_leaves_a_part_with_that_bone_in_place() {
    arm
    xr-split --meshes arm.ogf
    xr-join --at hand -o new.ogf arm_0.ogf arm_2.ogf 2>/dev/null
    equal "$(xr-dump -k vertex arm_2.ogf | cut -f 3-16)" "$(xr-dump -k vertex -p children/1 new.ogf | cut -f 3-16)"
    equal 2 "$(xr-dump -k vertex -p children/1 new.ogf | cut -f 17- | uniq)"
    xr-set -p bones/hand -o other.ogf 'bind_rotation=0 0 1' arm_2.ogf
    xr-bone --rename hand=grip -o stranger.ogf arm_2.ogf
    xr-join --at hand -o new.ogf arm_0.ogf stranger.ogf 2>/dev/null
    xr-join --at hand arm_0.ogf other.ogf 2>/dev/null | cmp - new.ogf
}

test_a_model_for_soc_keeps_long_tags() {
    arm
    xr-split --meshes arm.ogf
    edited arm_0.ogf sed 's/short$/long/' >soc.ogf
    exits 0 'Shadow of Chernobyl cannot load' xr-join -o new.ogf soc.ogf arm_1.ogf arm_2.ogf
    equal 'long long short' "$(values new.ogf tag)"
}

test_models_without_bones_become_a_group() {
    plate
    xr-join -o two.ogf plate.ogf plate.ogf
    equal 'hierarchy normal normal' "$(values two.ogf type)"
    lints_as_well plate.ogf two.ogf
    xr-set -o other.object texture=steel plate.object
    xr-join -o three.object plate.object other.object plate.object
    name=$(values plate.object surface)
    equal "$name ${name}_2 $name" "$(values three.object surface)"
    equal steel "$(values three.object texture "surfaces/${name}_2")"
}

test_models_that_do_not_fit_write_nothing() {
    arm
    plate
    exits 1 'the first model has no bone `body`' xr-join -o out.ogf arm.ogf chest.ogf
    exits 1 'the first model has no bone `leg`' xr-join --at leg -o out.ogf arm.ogf chest.ogf
    exits 1 'it has no bones; --at' xr-join -o out.ogf arm.ogf plate.ogf
    exits 1 'convert it with xr-object2ogf' xr-join -o out.ogf arm.ogf arm.object
    exits 1 '--at needs a second model' xr-join --at hand -o out.ogf arm.ogf arm.omf
    absent out.ogf
    exits 1 'takes an .ogf or an .object' xr-split --meshes arm.omf
    exits 2 'excludes --chunks' xr-split --meshes --chunks arm.ogf
}

test_the_result_goes_where_the_first_input_says() {
    arm
    xr-join -o both.ogf arm.ogf arm.ogf
    xr-join -C out arm.ogf arm.ogf
    cmp out/arm.ogf both.ogf
    equal arm.ogf "$(xr-join -n -i arm.ogf arm.ogf)"
    xr-dump arm.ogf >text.ogf
    xr-join -i arm.ogf arm.ogf
    cmp arm.ogf both.ogf
    exits 1 'would replace this input' xr-join -i text.ogf arm.ogf
    has text.ogf format
    exits 1 '-C needs' xr-join -C out - arm.ogf <both.ogf
    exits 2 'needs a file' xr-join -i out arm.ogf
    exits 2 'exclude one another' xr-join -i -o new.ogf arm.ogf
}

test_real_models_split_and_join() {
    needs_corpus
    find "$XR_CORPUS/xray" -name '*.ogf' ! -name '*v3*' | sort >files
    while IFS= read -r file; do
        rm -rf parts
        xr-split --meshes -C parts "$file"
        xr-join parts/* | cmp - "$file"
    done <files
}
