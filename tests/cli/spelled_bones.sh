# shellcheck shell=sh disable=SC2016
# The order of bones, and what the engine asks of bones and motions, against values that are worked
# out from the descriptions of the formats.
# shellcheck source=tests/spelled/lib.sh
. "$TESTS_DIR/spelled/lib.sh"

# skeleton NAME:PARENT...: the records of object/object_0.txt with these bones and no partitions.
skeleton() {
    spelled object/object_0 plain.object
    xr-dump plain.object | grep -v -e '^bones_v0' -e '^object_motions' -e '^partitions_v0' -e "^\\.${TAB}end"
    number=0
    for bone; do
        printf "bones_v0/$((number += 1)) %s\\n" "name ${bone%:*}" "parent ${bone#*:}" \
            "weight_map ${bone%:*}" "bind_offset $number 0 0" 'bind_rotation 0 0 0' 'length 1'
    done
}

# partitions ID...: one partition for each of these numbers of bones, and the end of the records.
partitions() {
    for id; do printf "partitions_v0/part$id %s\\n" "name part$id" "bone_id $id"; done
    echo '. end'
}

# Depth first, and siblings by the bytes of their names in lower case: `a_` is before `AB`, and `a`
# before both. The numbers in the oldest partitions count bones in that order.
test_the_sdk_numbers_bones_depth_first_and_by_name() {
    skeleton z:AB B:root AB:root root: a_:root y:a a:root x:y >bones
    { cat bones; partitions 1 3 5 6; } | xr-pack -o a.object 2>/dev/null
    xr-object2ogf -o a.ogf a.object
    equal 'root a y x a_ ab z b' "$(values a.ogf name 'bones/*')"
    spelled object/skl walk.skl
    xr-dump walk.skl | sed 's/base/root/g' | xr-skls2omf --skeleton a.object -o a.omf
    equal 'x ab z' "$(values a.omf bone 'partitions/part[356]')"
}

# So `A` is bone 1 and `a` bone 2, and deleting `A` makes `a` bone 1.
test_bones_that_differ_only_in_case_keep_the_order_of_the_file() {
    { skeleton root: A:root a:root; partitions 1 2; } | xr-pack --force -o two.object
    xr-dump two.object >records
    grep -v "^bones_v0/A$TAB" records | grep -v "^partitions_v0/part1$TAB" | xr-pack -o one.object
    equal 1 "$(values one.object bone_id)"
}

# The tracks of version 4 have no names: they are in the SDK's order of the bones.
test_tracks_without_names_follow_the_order_of_the_sdk() {
    { skeleton leaf:root root:; partitions; } | xr-pack -o a.object
    spelled object/skls a.skls
    xr-dump a.skls | awk '$1 ~ /^motions\/(five|six)/ || $2 == "dumped_index" || $2 == "key" { next }
        $2 == "fx" || $2 == "bone_or_part" || $2 == "bone_flags" { $3 = 0 }
        $1 ~ /pos_x$/ && $2 == "behaviour" { $0 = $1 " behaviour constant constant\n" $1 " key 0 7 step 0 0 0 0 0 0 0" }
        1' | xr-skls2omf --skeleton a.object -o a.omf
    near '7 0 0' "$(xr-skl2txt -b root a.omf | sed -n 1p | cut -f 5-7)"
    near '1 0 0' "$(xr-skl2txt -b leaf a.omf | sed -n 1p | cut -f 5-7)"
}

# has_rule WANTED RULE FILE: whether xr-lint names the rule; WANTED is yes or no.
has_rule() {
    xr-lint "$3" >findings || [ $? = 1 ]
    if [ "$1" = yes ]; then has findings "[$2]"; else lacks findings "[$2]"; fi
}

# Only the chosen shape counts, the limits only if there is a joint, and nothing if the bone has no
# physics. The numbers are those that are stored.
test_which_numbers_of_a_bone_must_make_sense() {
    fixture chest.ogf
    while read -r wanted rule shape flags joint key value; do
        edited chest.ogf awk -v shape="$shape" -v flags="$flags" -v joint="$joint" -v key="$key" \
            -v value="$value" '$1 != "bones/lid" { print; next }
            $2 == "shape_type" { $3 = shape } $2 == "joint_type" { $3 = joint }
            $2 == "shape_flags" { $0 = $1 " " $2 " " flags }
            $2 ~ /radius|height|half_size|direction/ { for (i = 3; i <= NF; i++) $i = 1 }
            $2 == key { $0 = $1 " " $2 " " value } 1' >a.ogf
        has_rule "$wanted" "$rule" a.ogf
    done <<'END'
no bone_type 3 0 5 mass 1
yes bone_type 4 0 0 mass 1
yes bone_type 0 0 6 mass 1
no bone_physics 0 0 2 mass 0
yes bone_physics 1 0 0 mass 0
no bone_physics 1 4 0 mass 0
yes bone_physics 1 11 0 mass 0
no bone_physics 1 0 0 center_of_mass 0 -1 0
yes bone_physics 1 0 0 center_of_mass 0 inf 0
yes bone_physics 1 0 0 box_half_size 1 1 0
no bone_physics 2 0 0 box_half_size 1 1 0
yes bone_physics 2 0 0 sphere_radius 0
no bone_physics 2 0 0 sphere_radius 0.5
no bone_physics 3 0 0 sphere_radius 0
yes bone_physics 3 0 0 cylinder_radius 0
yes bone_physics 3 0 0 cylinder_height -1
yes bone_physics 3 0 0 cylinder_direction 0 0 0
no bone_physics 3 0 0 cylinder_direction 0 -1 0
no bone_physics 3 0 0 cylinder_center 0 0 0
no bone_physics 1 0 0 limit_y inf 0 0 0
no bone_physics 1 0 4 limit_y inf 0 0 0
yes bone_physics 1 0 1 limit_y inf 0 0 0
yes bone_physics 1 0 5 limit_y inf 0 0 0
END
}

test_four_partitions_compile_and_five_do_not() {
    spelled object/skl walk.skl
    skeleton base: a:base b:base c:base d:base >bones
    { cat bones; partitions 0 1 2 3; } | xr-pack -o four.object
    { cat bones; partitions 0 1 2 3 4; } | xr-pack -o five.object
    exits 0 '' xr-skls2omf --skeleton four.object -o a.omf walk.skl
    exits 1 5 xr-skls2omf --skeleton five.object -o b.omf walk.skl
    absent b.omf
}

test_a_bone_in_two_partitions_stays_in_the_first() {
    spelled object/skl walk.skl
    { skeleton base: a:base; partitions 1 0 | sed 's/.*part0 bone_id 0/&\npartitions_v0\/part0 bone_id 1/'; } |
        xr-pack -o a.object
    xr-skls2omf --skeleton a.object -o a.omf walk.skl
    equal 'part1 a 1 part0 base 0' "$(values a.omf name,bone,track 'partitions/*')"
}

test_a_motion_needs_a_positive_frame_rate() {
    spelled object/skl walk.skl
    for fps in 0 -1 inf nan; do
        xr-dump walk.skl | awk -v fps="$fps" '$2 == "fps" { $3 = fps } 1' >records
        exits 1 fps xr-skl2txt records
    done
    xr-dump walk.skl | awk '$2 == "fps" { $3 = 0.5 } 1' >records
    exits 0 '' xr-skl2txt records
}

test_a_pose_that_is_no_number_is_compiled_as_zero() {
    spelled object/skl walk.skl
    xr-dump walk.skl | awk '$2 == "key" { $4 = "inf" } 1' | xr-skls2omf -o a.omf 2>stderr
    has stderr NaN
    near '0 0 0 0 0 0 1' "$(xr-skl2txt a.omf | sed -n 1p | cut -f 5-)"
}
