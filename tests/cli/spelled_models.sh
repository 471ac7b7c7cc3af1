# shellcheck shell=sh disable=SC2016
# Conversions of models, against values that are worked out without xr.
# shellcheck source=tests/spelled/lib.sh
. "$TESTS_DIR/spelled/lib.sh"

FIRST=meshes/0/primitives/0

# bones NAME: the records of a spelled model's bone `base`, copied into a chain of the bones a to e.
# Bone a is at (1, 2, 3) with the angles 0.3, 0.5 and 0.7, and each other at (0.4, 0.5, 0.6) in its
# parent with the angles -0.2, 0.9 and 0.4.
bones() {
    spelled "$1" bones.file
    xr-dump -p bones bones.file | awk '
        $1 == "bones/base" && $2 != "dumped_index" { records[++count] = $0 }
        END {
            for (b = 1; b <= 5; b++) for (i = 1; i <= count; i++) {
                $0 = records[i]
                $1 = "bones/" (name = substr("abcde", b, 1))
                if ($2 == "name" || $2 == "weight_map") $3 = name
                if ($2 == "parent") $3 = b > 1 ? substr("abcde", b - 1, 1) : ""
                if ($2 == "ik_flags") $3 = 0
                if ($2 == "bind_offset") $0 = $1 " " $2 (b > 1 ? " 0.4 0.5 0.6" : " 1 2 3")
                if ($2 == "bind_rotation") $0 = $1 " " $2 (b > 1 ? " -0.2 0.9 0.4" : " 0.3 0.5 0.7")
                print
            }
        }'
}

# The same poses for `calculate`: in the parent's space, and those of a and b in model space.
POSES='turn_a = from_angles(0.3, 0.5, 0.7); turn = from_angles(-0.2, 0.9, 0.4)
    turn_b = product(turn_a, turn); place_b = plus("1 2 3", rotate(turn_a, "0.4 0.5 0.6"))'

# header PATH TYPE
header() {
    printf "$1 %s\\n" 'version 4' "type $2" 'shader_id 0' 'box_min 0 0 0' 'box_max 0 0 0' \
        'sphere_center 0 0 0' 'sphere_radius 0'
}

# compiled LAYOUT LINKS: an .ogf of one triangle, whose vertices end with those bones and weights.
compiled() {
    echo '. format ogf 1'
    header header skeleton_rigid
    header children/0/header skinned_plain
    cat <<END
children/0/material texture wood
children/0/material shader models/model
children/0/vertices layout $1
children/0/vertices tag short
children/0/vertices vertex 1 2 3  0.36 0.48 0.8  1 0 0  0 1 0  0.1 0.2  $2
children/0/vertices vertex 4 2 7  0.48 0.8 0.36  1 0 0  0 1 0  0.3 0.4  $2
children/0/vertices vertex 1 8 3  0.8 0.36 0.48  1 0 0  0 1 0  0.5 0.9  $2
children/0/indices triangle 0 1 2
bones layout ik
$(bones ogf/skinned)
. end
END
}

# source_mesh VERTICES TRIANGLES SMOOTHING [WEIGHT...]: an .object. The first three arguments are
# lists with commas. A vertex is x y z u v, and has those weights for the bones from a on.
source_mesh() {
    awk -v vertices="$1" -v triangles="$2" -v smoothing="$3" -v weights="$(shift 3 && echo "$*")" '
        function put(path, record) { print "meshes/m" path, record }
        function vmap(name, dimension, type) {
            put(path = "/vmaps/" name, "name " name); put(path, "dimension " dimension)
            put(path, "per_face 0"); put(path, "vmap_type " type)
        }
        BEGIN {
            points = split(vertices, vertex, ","); faces = split(triangles, face, ",")
            split(smoothing, group, ","); links = split(weights, weight)
            print ". format object 1\n. version 16\n. object_flags 0"
            put("", "version 17"); put("", "name m"); put("", "box_min 0 0 0"); put("", "box_max 9 9 9")
            put("", "mesh_flags visible")
            for (i = 1; i <= points; i++) { $0 = vertex[i]; put("/vertices", "vertex " $1 " " $2 " " $3) }
            for (i = 1; i <= faces; i++) put("/faces", "triangle " face[i] " " face[i])
            for (i = 1; i <= faces; i++) put("/smoothing", "smoothing " group[i])
            for (i = 0; i < points; i++) {
                pairs = "0 " i
                for (b = 1; b <= links; b++) pairs = pairs " " b " " i
                put("/vmrefs", "vmref " pairs)
            }
            put("/surface_faces/s", "surface s")
            for (i = 0; i < faces; i++) put("/surface_faces/s", "face_index " i)
            vmap("uv", 2, "uv")
            for (i = 1; i <= points; i++) { $0 = vertex[i]; put(path, "uv " ($4 + 0) " " ($5 + 0)) }
            for (i = 0; i < points; i++) put(path, "vertex_index " i)
            for (b = 1; b <= links; b++) {
                vmap(substr("abcde", b, 1), 1, "weight")
                for (i = 0; i < points; i++) put(path, "weight " weight[b])
                for (i = 0; i < points; i++) put(path, "vertex_index " i)
            }
        }'
    printf 'surfaces/s %s\n' 'name s' 'shader models/model' 'compiler_shader default' \
        'game_material default' 'texture wood' 'uv_map uv' 'surface_flags 0' 'fvf 274' 'uv_count 1'
    [ $# = 3 ] || bones object/object
    echo '. end'
}

# source_triangle [WEIGHT...]: the triangle of `compiled`.
source_triangle() {
    source_mesh '1 2 3 0.1 0.2, 4 2 7 0.3 0.4, 1 8 3 0.5 0.9' '0 1 2' 0 "$@"
}

# The weight of each of the five bones on the first vertex, in a GLB and in an .object.
gltf_weights() {
    echo "$(glb_data "$1" $FIRST/attributes/JOINTS_0) $(glb_data "$1" $FIRST/attributes/WEIGHTS_0)" |
        awk '{ for (i = 1; i <= 4; i++) sum[$i] += $(NF / 2 + i); for (b = 0; b < 5; b++) print sum[b] + 0 }'
}

source_weights() {
    xr-dump -k weight "$1" | awk '!(($1 = substr($1, length($1))) in first) { first[$1] = $3 }
        END { for (b = 1; b <= 5; b++) print first[substr("abcde", b, 1)] + 0 }'
}

# With two links the stored weight is the second bone's; with more, the last bone has the rest.
test_compiled_weights_reach_their_bones() {
    while IFS='|' read -r layout links weights; do
        compiled "$layout" "$links" >records
        xr-ogf2gltf --no-textures -o a.glb records
        near "$weights" "$(gltf_weights a.glb)"
        xr-ogf2object -o a.object records
        near "$weights" "$(source_weights a.object)"
        xr-gltf2object -o again.object a.glb
        near "$weights" "$(source_weights again.object)"
    done <<'END'
link1|3|0 0 0 1 0
link2|3 1 0.25|0 0.25 0 0.75 0
link3|2 4 1 0.5 0.3|0 0.2 0.5 0 0.3
link4|4 0 3 1 0.15 0.45 0.3|0.45 0.1 0 0.3 0.15
link4|2 1 2 1 0.15 0.45 0.3|0 0.55 0.45 0 0
END
}

# The heaviest come first, and are divided by their sum.
test_source_weights_are_sorted_and_scaled() {
    while IFS='|' read -r game weights layout links; do
        # shellcheck disable=SC2086 # a list
        source_triangle $weights | xr-object2ogf --game "$game" -o a.ogf
        equal "$layout" "$(values a.ogf layout children/0/vertices)"
        near "$links" "$(xr-dump -k vertex a.ogf | sed -n 1p | cut -f 17-)"
    done <<'END'
cop|0 0 0.5|link1|2
cop|0.2 0 0.6|link2|2 0 0.25
cop|0.6 0.4 0 1|link3|3 0 1 0.5 0.3
cop|0 0.2 0.8 0.4 0.6|link4|2 4 3 1 0.4 0.3 0.2
cop|0.6 0.1 0.2 0.4 0.8|link4|4 0 3 2 0.4 0.3 0.2
soc|0.1 0.2 0 0.6|link2|3 1 0.25
END
}

test_bind_rotations_go_about_z_then_x_then_y() {
    compiled link1 1 >compiled.txt
    source_triangle 1 >source.txt
    for model in compiled.txt source.txt; do
        xr-ogf2gltf --no-textures -o a.glb $model
        near "$(calculate "$POSES"'; print "1 2 -3", mirror(turn_a), "0.4 0.5 -0.6", mirror(turn)')" \
            "$(glb a.glb 'nodes/[01]/(translation|rotation)/.')"
        # The columns of bone b's inverse matrix are the images of the axes and of the origin.
        near "$(calculate "$POSES"'; back = mirror(conjugate(turn_b))
            print rotate(back, "1 0 0"), 0, rotate(back, "0 1 0"), 0, rotate(back, "0 0 1"), 0
            print rotate(back, times(mirror(place_b), "-1 -1 -1")), 1')" \
            "$(glb_data a.glb skins/0/inverseBindMatrices | cut -d ' ' -f 17-32)"
        xr-gltf2object -o again.object a.glb
        near '0.4 0.5 0.6 -0.2 0.9 0.4' "$(values again.object bind_offset,bind_rotation bones/b)"
    done
}

# old LAYOUT: a model of version 3 with the five bones, whose vertices belong to bone b.
old() {
    spelled "ogf/v3_$1" old.ogf
    xr-dump old.ogf | awk '$1 ~ /^bones\// { exit } $2 == "vertex" { $NF = 1 } 1'
    bones "ogf/v3_$1"
    echo '. end'
}

# The first vertex is (1, 2, 3) with the normal (4, 5, 6), in the space of its bone.
test_vertices_of_version_3_move_with_their_bone() {
    old ik_b | xr-ogf2gltf --no-textures -o a.glb
    near "$(calculate "$POSES"'; print mirror(plus(place_b, rotate(turn_b, "1 2 3")))')" \
        "$(glb_data a.glb $FIRST/attributes/POSITION | cut -d ' ' -f 1-3)"
    near "$(calculate "$POSES"'; print mirror(rotate(turn_b, unit("4 5 6")))')" \
        "$(glb_data a.glb $FIRST/attributes/NORMAL | cut -d ' ' -f 1-3)"
}

test_the_oldest_bind_pose_is_in_model_space() {
    old ik_a | xr-ogf2gltf --no-textures -o a.glb
    near "$(calculate "$POSES"'; back = conjugate(turn_a)
        print mirror(rotate(back, "-0.6 -1.5 -2.4")), mirror(product(back, turn))')" \
        "$(glb a.glb 'nodes/1/(translation|rotation)/.')"
    near "$(calculate "$POSES"'; print mirror(plus("0.4 0.5 0.6", rotate(turn, "1 2 3")))')" \
        "$(glb_data a.glb $FIRST/attributes/POSITION | cut -d ' ' -f 1-3)"
}

# The settings of common/bone_shape.txt and the joints beside it, with the limits turned round.
has_the_spelled_settings() {
    equal '-0.2 0.1 61 62 -0.4 0.3 63 64 -0.6 0.5 65 66' "$(values "$1" "$2_x,$2_y,$2_z" bones/base)"
    keys=game_material,shape_type,shape_flags,box_axes,box_center,box_half_size,sphere_center
    keys=$keys,sphere_radius,cylinder_center,cylinder_direction,cylinder_height,cylinder_radius
    keys=$keys,joint_type,spring,damping,break_force,break_torque,friction,mass,center_of_mass
    equal "objects\\box box no_fog_collider $(seq 31 57 | xargs) joint 67 68 71 72 73 84 85 86 87" \
        "$(values "$1" $keys bones/base)"
    equal breakable "$(values "$1" ik_flags bones/base)"
    near '81 82 83' "$(values "$1" bind_offset bones/base)" 1e-4
    near '0.7 0.8 0.9' "$(values "$1" bind_rotation bones/base)"
}

test_joint_limits_are_negated_and_swapped() {
    spelled object/object a.object
    xr-object2ogf -o compiled.ogf a.object
    has_the_spelled_settings compiled.ogf limit
    spelled ogf/skinned a.ogf
    xr-ogf2object -o decompiled.object a.ogf
    has_the_spelled_settings decompiled.object sdk_limit
    xr-ogf2gltf --no-textures --no-motions a.ogf | xr-gltf2object -o imported.object
    has_the_spelled_settings imported.object sdk_limit
}

test_authors_userdata_and_references_are_carried_over() {
    spelled object/object a.object
    xr-object2ogf -o compiled.ogf a.object
    spelled ogf/skinned a.ogf
    xr-ogf2object -o decompiled.object a.ogf
    authors=creator,creation_time,modifier,modification_time
    equal 'anna 1001 boris 1002' "$(values compiled.ogf $authors)"
    equal 'boris 1002 Вера 1003' "$(values decompiled.object $authors)"
    for model in compiled.ogf decompiled.object; do
        equal '[physics] mass=5 props\far props\open props\shut' "$(values $model text,lod_ref,motion_ref)"
    done
    equal 'skeleton_anim' "$(values compiled.ogf type header)"
    equal 'dynamic progressive' "$(values decompiled.object object_flags)"
}

# corners FILE: the position, normal and UV of each corner of an .ogf, from the one at y = 2, z = 3.
corners() {
    xr-dump -k vertex,triangle "$1" | awk '
        $2 == "vertex" { corner[n++] = $3 " " $4 " " $5 " " $6 " " $7 " " $8 " " \
            (NF > 10 ? $15 " " $16 : $9 " " $10) }
        $2 == "triangle" {
            for (first = 0; first < 2 && corner[$(3 + first)] !~ /^1 2 3 /;) first++
            for (i = 0; i < 3; i++) print corner[$(3 + (first + i) % 3)]
        }'
}

CORNERS='1 2 3 0.36 0.48 0.8 0.1 0.2  4 2 7 0.48 0.8 0.36 0.3 0.4  1 8 3 0.8 0.36 0.48 0.5 0.9'

# Both negate z and reverse the triangle. Only OBJ counts v from the bottom.
test_obj_and_gltf_are_right_handed() {
    compiled link1 0 >records
    xr-ogf2obj -o a.obj records
    near '1 2 -3 4 2 -7 1 8 -3' "$(sed -n 's/^v //p' a.obj)"
    near '0.36 0.48 -0.8 0.48 0.8 -0.36 0.8 0.36 -0.48' "$(sed -n 's/^vn //p' a.obj)"
    near '0.1 0.8 0.3 0.6 0.5 0.1' "$(sed -n 's/^vt //p' a.obj)"
    has a.obj 'f 1/1/1 3/3/3 2/2/2'
    xr-ogf2gltf --no-textures -o a.glb records
    near '1 2 -3 4 2 -7 1 8 -3' "$(glb_data a.glb $FIRST/attributes/POSITION)"
    near '0.36 0.48 -0.8 0.48 0.8 -0.36 0.8 0.36 -0.48' "$(glb_data a.glb $FIRST/attributes/NORMAL)"
    near '0.1 0.2 0.3 0.4 0.5 0.9' "$(glb_data a.glb $FIRST/attributes/TEXCOORD_0)"
    equal '0 2 1' "$(glb_data a.glb $FIRST/indices)"

    xr-obj2object a.obj | xr-object2ogf -o from_obj.ogf
    xr-gltf2object a.glb | xr-object2ogf -o from_gltf.ogf
    xr-ogf2object records | xr-object2ogf -o from_object.ogf
    for model in from_*.ogf; do
        near "$CORNERS" "$(corners "$model")"
    done
}

# The edges are (3, 0, 4) and (0, 6, 0), and their cross product is (-24, 0, 18). Along the first
# only u grows, and along the second v falls.
test_compiling_makes_normals_tangents_and_bounds() {
    source_mesh '1 2 3 0.1 0.9, 4 2 7 0.3 0.9, 1 8 3 0.1 0.2' '0 1 2' 0 0 1 | xr-object2ogf -o a.ogf
    near '1 2 3  -0.8 0 0.6  0.6 0 0.8  0 -1 0  0.1 0.9  1' \
        "$(xr-dump -k vertex a.ogf | sed -n 1p | cut -f 3-)"
    for visual in header children/0/header; do
        near '1 2 3  4 8 7  2.5 5 5  3.905125' \
            "$(values a.ogf box_min,box_max,sphere_center,sphere_radius $visual)"
    done
}

# Two faces meet at a right angle along the edge from vertex 0 to vertex 1. The first faces +z and
# the second +y, whatever their areas; the normal is that of the first at vertex 0.
test_each_reading_of_the_smoothing_numbers() {
    soft='0 0.707107 0.707107' hard='0 0 1'
    while IFS='|' read -r game mesh_flags first_face smoothing normal; do
        source_mesh '0 0 0, 1 0 0, 0 1 0, 0 0 5' "$first_face, 1 0 3" "$smoothing" |
            sed "s/mesh_flags visible/mesh_flags $mesh_flags/" |
            xr-object2ogf --smoothing "$game" -o a.ogf
        near "$normal" "$(xr-dump -k vertex a.ogf | awk '$3 + $4 + $5 == 0 && $8 > 0.1' | cut -f 6-8)"
    done <<END
cop|0|0 1 2|6,6|$soft
cop|0|0 1 2|1,0|$hard
cop|0|0 1 2|0,1|$hard
cop|0|2 0 1|5,0|$soft
cop|0|2 0 1|2,0|$hard
cop|0|1 2 0|3,0|$soft
cop|0|1 2 0|4,0|$hard
cop|0|0 1 2|8,0|$hard
cop|0|0 1 2|13,13|$soft
cop|0|0 1 2|10,8|$hard
cop|0|2 0 1|9,8|$hard
cop|0|2 0 1|14,8|$soft
cop|0|1 2 0|12,8|$hard
cop|0|1 2 0|11,8|$soft
soc|0|0 1 2|0,0|$soft
soc|0|0 1 2|3,6|$hard
soc|0|0 1 2|4294967295,4294967295|$hard
soc|sg_mask|0 1 2|3,6|$soft
soc|sg_mask|0 1 2|1,6|$hard
soc|sg_mask|0 1 2|0,0|$hard
END
}

test_only_the_full_detail_is_exported() {
    # Window 0 starts at the second of three triangles.
    spelled ogf/skinned a.ogf
    xr-ogf2gltf --no-textures --no-motions -o a.glb a.ogf
    equal '2 1 0 1 2 0' "$(glb_data a.glb $FIRST/indices)"
    # The one split puts vertex 2 at the indices 2 and 3, which gives the triangles 0 1 2 and 2 1 0.
    spelled ogf/v3_static old.ogf
    xr-dump old.ogf | awk '$2 == "triangle" { print $1, $2, "0 1 1"; $0 = $1 " " $2 " 1 1 0" }
        $2 == "fix" { $3 = n++ ? 3 : 2 } 1' | xr-ogf2gltf --no-textures -o old.glb
    equal '0 2 1 2 0 1' "$(glb_data old.glb $FIRST/indices)"
}
