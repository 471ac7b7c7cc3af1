# shellcheck shell=sh
# xr-gltf2object --like. The glTF is written by hand as Blender would leave it: without records,
# with its joints in another order, and turned so that their y points at their children.

# shellcheck source=tests/gltf_lib.sh
. "$TESTS_DIR/gltf_lib.sh"

# bone NAME PARENT OFFSET
bone() {
    printf "bones/$1 %s\n" "name $1" "parent $2" 'bounds_axes 1 0 0 0 1 0 0 0 1' \
        'bounds_center 0 0 0' 'bounds_half_size 1 1 1' "game_material objects/$1" 'shape_type sphere' \
        'shape_flags 0' 'box_axes 1 0 0 0 1 0 0 0 1' 'box_center 0 0 0' 'box_half_size 0 0 0' \
        'sphere_center 0.5 0 0' 'sphere_radius 0.25' 'cylinder_center 0 0 0' \
        'cylinder_direction 0 0 0' 'cylinder_height 0' 'cylinder_radius 0' 'joint_type joint' \
        'limit_x -1 2 1 1' 'limit_y 0 0 1 1' 'limit_z 0 0 1 1' 'spring 1' 'damping 1' 'ik_flags 0' \
        'break_force 0' 'break_torque 0' 'friction 0' 'bind_rotation 0 0 0' "bind_offset $3" \
        'mass 7' 'center_of_mass 0 0 0'
}

# header PATH TYPE
header() {
    printf "$1header %s\n" 'version 4' "type $2" 'shader_id 0' 'box_min 0 0 0' 'box_max 2 1 0' \
        'sphere_center 1 0.5 0' 'sphere_radius 1.2'
}

# mesh NUMBER SHADER
mesh() {
    header "children/$1/" skinned_plain
    printf "children/$1/%s\n" 'material texture prop/crane' "material shader $2" \
        'vertices layout link1' 'vertices tag short' \
        'vertices vertex 0 0 0 0 0 -1 1 0 0 0 1 0 0 0 0' 'vertices vertex 0 1 0 0 0 -1 1 0 0 0 1 0 0 1 2' \
        'vertices vertex 2 0 0 0 0 -1 1 0 0 0 1 0 1 0 1' 'indices triangle 0 1 2'
}

# A crane: base, then tip before arm, which is not the SDK's order. All point along x. In `swing`,
# which is 11 frames long, the arm rises by 0.1 m in frame 5 alone.
crane() {
    mkdir -p gamedata/meshes
    {
        echo '. format ogf 1'
        header '' skeleton_anim
        mesh 0 models/weapons
        mesh 1 models/lens
        echo 'bones layout ik'
        bone base '' '0 0 0'
        bone tip arm '1 0 0'
        bone arm base '1 0 0'
        printf '%s\n' 'userdata newline crlf' 'userdata text [crane]' 'motion_refs motion_ref crane' '. end'
    } | xr-pack -o gamedata/meshes/crane.ogf
    awk 'BEGIN { print "motion bone frame x y"
        for (i = 0; i <= 10; i++) print "swing arm", i, 1, (i == 5) / 10 }' | xr-txt2skl |
        xr-skls2omf --hq --skeleton gamedata/meshes/crane.ogf 2>/dev/null | xr-set speed=1.5 |
        xr-set flags=stop_at_end | xr-set 'mark=Left 0.1 0.2' >gamedata/meshes/crane.omf
}

LIKE='--like gamedata/meshes/crane.ogf'
# A quarter turn that brings y to x.
TURNED="'rotation':[0,0,-0.7071068,0.7071068]"

# from_blender [SIZE]: the joints are base, arm and tip.
from_blender() {
    size=${1:-1} generator=Blender
    data VEC3 5126 3 "0 0 0  $((2 * size)) 0 0  0 $size 0"
    data VEC4 5121 3 'i8 0 0 0 0  2 0 0 0  1 0 0 0'
    data VEC4 5126 3 '1 0 0 0  1 0 0 0  1 0 0 0'
    data MAT4 5126 3 "0 1 0 0 -1 0 0 0 0 0 1 0 0 0 0 1  0 1 0 0 -1 0 0 0 0 0 1 0 0 -$size 0 1
        0 1 0 0 -1 0 0 0 0 0 1 0 0 -$((2 * size)) 0 1"
    primitive="'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2}"
    members="'meshes':[{'primitives':[{$primitive,'material':0},{$primitive,'material':1}]}],
        'materials':[{'name':'prop\\\\crane.001'},{'name':'prop\\\\crane'}],
        'skins':[{'joints':[1,2,3],'inverseBindMatrices':3}],
        'nodes':[{'name':'rig','children':[1,4]},{'name':'Base',$TURNED,'children':[2]},
            {'name':'arm','translation':[0,$size,0],'children':[3]},
            {'name':'tip','translation':[0,$size,0]},{'mesh':0,'skin':0}]"
    gltf "$members"
}

# animated NAME HEIGHT: adds the arm's way at 24 frames a second. Its key 4 is at frame 5 of 30, and
# keys 3 and 5 are at frames 3.75 and 6.25, where the arm is down. The base's x is the model's -y.
animated() {
    data SCALAR 5126 9 "$(awk 'BEGIN { for (i = 0; i <= 8; i++) print i / 24 }')"
    data VEC3 5126 9 "0 1 0  0 1 0  0 1 0  0 1 0  -$2 1 0  0 1 0  0 1 0  0 1 0  0 1 0"
    gltf "$members,'animations':[{'name':'$1','samplers':[{'input':4,'output':5}],
        'channels':[{'sampler':0,'target':{'node':2,'path':'translation'}}]}]"
}

# shellcheck disable=SC2086 # two words
import() {
    xr-gltf2object $LIKE "$@" -o a.object a.gltf
}

bones_of() {
    xr-dump -p bones "$1" | grep -v bounds_
}

# The heights of the arm in frames 4 to 6.
heights() {
    xr-skl2txt a.object | awk '$2 == "arm" && $3 >= 4 && $3 <= 6 { print $6 }'
}

test_without_the_option_it_is_named() {
    from_blender
    exits 0 'name that with --like' xr-gltf2object -o a.object a.gltf
}

test_the_skeleton_and_records_come_back() {
    crane
    from_blender
    exits 0 '' import
    equal '' "$(cat stderr)"
    xr-object2ogf -o new.ogf a.object
    equal "$(bones_of gamedata/meshes/crane.ogf)" "$(bones_of new.ogf)"
    equal 'prop\crane models\lens prop\crane models\weapons [crane] crane' \
        "$(values new.ogf texture,shader,text,motion_ref)"
    # The far corner hangs on the tip, which is bone 1 again, and the top one on the arm.
    equal '0,0:0 0,1:2 2,0:1' "$(xr-dump -k vertex -p children/0 new.ogf |
        awk '{ print $3 + 0 "," $4 + 0 ":" $17 }' | sort | tr '\n' ' ' | sed 's/ $//')"
}

test_an_object_serves_as_the_original() {
    fixture flag.skls
    xr-join -o flag.object "$FIXTURES/flag.object.txt" flag.skls
    generator=Blender
    triangle
    gltf "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'material':0}]}],'nodes':[{'mesh':0}],
        'materials':[{'name':'$(values flag.object name surfaces | cut -d ' ' -f 1).002'}]"
    exits 0 "follow the original's root bone: 1" xr-gltf2object --like flag.object -o a.object a.gltf
    has stderr 'motions of the original are missing from the glTF and are put back'
    for part in bones partitions userdata; do
        equal "$(xr-dump -p $part flag.object | sort)" "$(xr-dump -p $part a.object | sort)"
    done
    equal "$(xr-dump -p surfaces flag.object | head -n 7)" "$(xr-dump -p surfaces a.object | head -n 7)"
    near "$(xr-skl2txt flag.object | cut -f 3-)" "$(xr-skl2txt a.object | cut -f 3-)" 1e-4
    xr-gltf2object --like flag.object --no-motions a.gltf 2>/dev/null | xr-dump >still
    lacks still motions/
}

test_an_untouched_motion_gets_its_keys_back() {
    crane
    from_blender
    animated swing_rig 0.1
    exits 0 '' import
    equal '' "$(cat stderr)"
    equal 'swing 10 stop_at_end 1.5 Left' "$(values a.object name,frame_end,flags,speed,mark motions)"
    near '0 0.1 0' "$(heights)" 1e-4
}

# Frames 4 and 6 lie a fifth of the way from keys 3 and 5 to key 4.
test_an_edited_motion_is_resampled_in_the_old_axes() {
    crane
    from_blender
    animated 'rig|swing' 0.5
    exits 0 'with 24 keys a second are resampled to 30' import
    equal 'swing 10 1.5' "$(values a.object name,frame_end,speed motions)"
    near '0.1 0.5 0.1' "$(heights)"
    near '1 0.5 0 0 0 0 1' "$(pose a.object arm 5)"
}

test_a_new_motion_gets_the_defaults() {
    crane
    from_blender
    animated wave 0.5
    exits 0 'match no motion of the original' import
    equal 'wave 1' "$(values a.object name,speed motions)"
}

test_the_motions_of_a_loose_original_are_found_by_option() {
    crane
    from_blender
    animated swing 0.1
    mkdir ../loose.$$
    cp gamedata/meshes/crane.ogf ../loose.$$
    LIKE="--like ../loose.$$/crane.ogf"
    exits 0 'crane.omf' import
    for option in '-G gamedata' '--motions gamedata/meshes/crane.omf'; do
        # shellcheck disable=SC2086 # two words
        import $option
        equal 1.5 "$(values a.object speed)"
    done
}

test_an_applied_scale_reaches_the_shapes() {
    crane
    from_blender 2
    exits 0 "have moved from where the model's .omf files put them" import
    near '2 0 0  1 0 0  0.5' "$(values a.object bind_offset,sphere_center,sphere_radius bones/arm)"
}

# The user has raised the arm by a quarter turn, and made that the rest pose.
test_a_bone_that_was_turned_with_its_mesh_stays_turned() {
    crane
    from_blender
    gltf "$(printf %s "$members" | sed "s/,'inverseBindMatrices':3//; s/'name':'arm',/&'rotation':[0,0,0.7071068,0.7071068],/")"
    import 2>said
    lacks said 'have moved'
    near '0 0 0  0 0 0  1 0 0  0 0 0  1 0 0  0 0 1.570796' "$(values a.object bind_offset,bind_rotation)"
}

test_missing_bones_come_back_and_new_ones_go_last() {
    crane
    from_blender
    gltf "$(printf %s "$members" | sed "s/'tip'/'hook'/")"
    exits 0 'missing from the glTF and are put back: 1' import
    has stderr "bones differ from those of the model's .omf files"
    equal 'base tip arm hook' "$(values a.object name bones)"
    equal arm "$(values a.object parent bones/hook)"
}

test_materials_of_one_name_keep_their_own_shaders() {
    crane
    # shellcheck disable=SC2086 # two words
    xr-ogf2gltf --no-textures --no-motions gamedata/meshes/crane.ogf | xr-gltf2object $LIKE >a.object
    equal 'models\weapons models\lens' "$(values a.object shader)"
    from_blender
    gltf "$(printf %s "$members" | sed 's/crane.001/crane/')"
    import
    equal 'models\weapons models\lens' "$(values a.object shader)"
    gltf "$(printf %s "$members" | sed 's/crane.001/crane.002/')"
    exits 0 'several shaders for their texture' import
}

test_edits_that_the_game_would_undo_are_said() {
    crane
    from_blender
    gltf "$(printf %s "$members" | sed "s/'name':'rig',/&'translation':[0,1,0],/")"
    exits 0 "root bones have been moved or turned, which the model's .omf files will undo" import
    lacks stderr 'collision shapes'
    data SCALAR 5126 2 '0 0.1'
    data VEC3 5126 2 '0 1 0  0 1 1'
    gltf "$members,'animations':[{'name':'swing','samplers':[{'input':4,'output':5}],
        'channels':[{'sampler':0,'target':{'node':2,'path':'translation'}}]}]"
    exits 0 'their marks keep the old times' import
}

test_vertices_without_weights_follow_the_root() {
    crane
    from_blender
    gltf "$(printf %s "$members" | sed "s/'tip'/'neutral_bone'/")"
    exits 0 'vertices without weights, which follow the root bone' import
    equal 'base tip arm' "$(values a.object name bones)"
}

# One bone has a key every third frame, and another moves on frame 1 alone.
test_keys_off_the_rate_of_other_channels_are_kept() {
    crane
    from_blender
    data SCALAR 5126 4 '0 0.1 0.2 0.3'
    data VEC3 5126 4 '0 1 0  0 1 1  0 1 0  0 1 1'
    data SCALAR 5126 3 '0 0.0333333 0.3'
    data VEC3 5126 3 '0 1 0  -1 1 0  0 1 0'
    gltf "$members,'animations':[{'samplers':[{'input':4,'output':5},{'input':6,'output':7}],
        'channels':[{'sampler':0,'target':{'node':3,'path':'translation'}},
            {'sampler':1,'target':{'node':2,'path':'translation'}}]}]"
    import 2>/dev/null
    near '1 1 0 0 0 0 1' "$(pose a.object arm 1)"
}

# A plank 2 m long on one bone, with a box around it.
test_the_shape_of_a_lone_bone_follows_a_turn_or_is_said_to_stay() {
    printf 'v 0 0 0\nv 2 0 0\nv 0 1 0\nvt 0 0\nusemtl plank\nf 1/1 2/1 3/1\n' | xr-obj2object |
        xr-object2ogf --rigid -o plank.ogf 2>/dev/null
    generator=Blender LIKE='--like plank.ogf'
    data VEC4 5121 3 'i8 0 0 0 0  0 0 0 0  0 0 0 0'
    data VEC4 5126 3 '1 0 0 0  1 0 0 0  1 0 0 0'
    data VEC3 5126 3 '0 0 0  0 2 0  -1 0 0'
    data VEC3 5126 3 '0 1 0  2 1 0  0 2 0'
    for positions in 2 3; do
        gltf "'meshes':[{'primitives':[{'attributes':{'POSITION':$positions,'JOINTS_0':0,'WEIGHTS_0':1}}]}],
            'skins':[{'joints':[0]}],'nodes':[{'name':'$(values plank.ogf name)'},{'mesh':0,'skin':0}]"
        import 2>said.$positions
        values a.object bind_rotation >turn.$positions
    done
    near '0 0 1.570796' "$(cat turn.2)"
    lacks said.2 'collision shapes'
    near '0 0 0' "$(cat turn.3)"
    has said.3 'collision shapes may not fit any more'
}

test_a_wrong_original_is_refused() {
    crane
    fixture chest.ogf
    from_blender
    exits 1 'none of its bones has the name of one in chest.ogf' xr-gltf2object --like chest.ogf a.gltf
    exits 1 'the format is omf' xr-gltf2object --like gamedata/meshes/crane.omf a.gltf
    exits 2 'name it with --like' xr-gltf2object -G gamedata a.gltf
}

test_records_in_the_gltf_restore_the_order_too() {
    crane
    xr-ogf2gltf --no-textures --no-motions -o out.glb gamedata/meshes/crane.ogf
    equal '0 1 2' "$(grep -ao 'xr_bone_id":[0-9]*' out.glb | cut -d : -f 2 | tr '\n' ' ' | sed 's/ $//')"
    from_blender
    for bone in Base:0 tip:1 arm:2; do
        members=$(printf %s "$members" |
            sed "s/'name':'${bone%:*}',/&'extras':{'xr':'bones\\\\tmass\\\\t1','xr_bone_id':${bone#*:}},/")
    done
    gltf "$members"
    xr-gltf2object -o a.object a.gltf
    equal 'Base tip arm' "$(values a.object name bones)"
}
