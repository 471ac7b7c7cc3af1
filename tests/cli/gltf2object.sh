# shellcheck shell=sh
# xr-gltf2object, and xr-gltf2anm, which shares its reader.

# shellcheck source=tests/gltf_lib.sh
. "$TESTS_DIR/gltf_lib.sh"

test_a_model_comes_back() {
    fixture chest.ogf chest.omf
    xr-ogf2gltf --no-textures --motions chest.omf chest.ogf | xr-gltf2object -o back.object
    xr-skls2omf --skeleton chest.ogf -o back.omf back.object
    same-asset chest.omf back.omf
    keys=flags,speed,accrue,falloff,power,mark,interval,bone_or_part,bone
    equal "$(values chest.omf $keys)" "$(values back.omf $keys)"
    xr-ogf2gltf --no-textures chest.ogf | xr-gltf2object | xr-object2ogf >back.ogf
    same-asset chest.ogf back.ogf
    xr-ogf2object chest.ogf | xr-object2ogf >direct.ogf
    equal "$(xr-dump -p bones -p userdata -p description direct.ogf)" \
        "$(xr-dump -p bones -p userdata -p description back.ogf)"
}

test_an_object_keeps_its_surfaces_and_bones() {
    fixture flag.object
    xr-ogf2gltf --no-textures flag.object | xr-gltf2object >back.object
    keys=shader,compiler_shader,game_material,texture,surface_flags,sphere_radius,joint_type,creator
    equal "$(values flag.object $keys)" "$(values back.object $keys)"
}

test_grass_says_what_it_loses() {
    fixture blade.dm
    xr-ogf2gltf --no-textures -o a.glb blade.dm
    exits 0 'settings of waving and scale: 1' xr-gltf2object a.glb
}

test_every_model_of_the_corpus_comes_back() {
    needs_corpus
    find "$XR_CORPUS/xray" -iname '*.ogf' >models
    [ -s models ]
    while IFS= read -r model; do
        xr-ogf2gltf --no-textures "$model" | xr-gltf2object | xr-object2ogf >back.ogf
        same-asset "$model" back.ogf || fail "$model"
    done <models >/dev/null 2>messages
}

test_node_transforms_and_mirrors() {
    triangle
    gltf "$MESH,'nodes':[{'children':[1],'scale':[2,2,2]},{'mesh':0,'translation':[0,0,1]}]"
    near '1 2 2.666667 0 0 -4 2 2 -4' "$(facts)"
    gltf "$MESH,'nodes':[{'mesh':0,'matrix':[-1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1]}]"
    near '1 0.5 0.1666667 -1 0 -1 0 1 -1' "$(facts)"
    gltf "$MESH,'nodes':[{'mesh':0,'rotation':[-0.7071068,0,0,0.7071068]},{'mesh':0}],'scenes':[{'nodes':[0]}]"
    near '1 0.5 0.1666667 0 1 0 1 1 1' "$(facts)"
}

test_strips_and_fans() {
    data VEC3 5126 4 '0 0 1  1 0 1  0 1 1  1 1 1'
    data SCALAR 5121 4 'i8 0 1 3 2'
    for rest in "'mode':5" "'mode':6,'indices':1"; do
        gltf "'meshes':[{'primitives':[{'attributes':{'POSITION':0},$rest}]}],'nodes':[{'mesh':0}]"
        near '2 1 0.3333333 0 0 -1 1 1 -1' "$(facts)"
    done
}

test_sparse_and_normalised_accessors_in_a_data_uri() {
    data VEC3 5122 3 'i16 0 0 0  -32768 0 0  0 0 0' "'normalized':true,'sparse':{'count':1,
        'indices':{'bufferView':1,'componentType':5123},'values':{'bufferView':2}}"
    data SCALAR 5123 1 'i16 2'
    data VEC3 5122 1 'i16 0 32767 0'
    uri="data:application/octet-stream;base64,$(base64 <a.bin | tr -d '\n')"
    gltf "$MESH,'nodes':[{'mesh':0}]"
    rm a.bin
    near '1 0.5 0 -1 0 0 0 1 0' "$(facts)"
}

test_materials() {
    triangle
    while IFS='|' read -r generator material wanted; do
        gltf "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'material':0}]}],
            'nodes':[{'mesh':0}],'materials':[{$material}],'textures':[{'source':0},{'source':1}],
            'images':[{'uri':'../textures/wpn/my%20gun.png'},{'name':'gun'}]"
        xr-gltf2object -o a.object a.gltf
        equal "$wanted" "$(values a.object shader,texture,surface_flags)"
    done <<'END'
|'pbrMetallicRoughness':{'baseColorTexture':{'index':0}},'doubleSided':true|default wpn\my%20gun two_sided
|'name':'wpn/gun.001','pbrMetallicRoughness':{'baseColorTexture':{'index':1}}|default wpn\gun 0
|'extras':{'xr':'material\ttexture\told/one'},'pbrMetallicRoughness':{'baseColorTexture':{'index':1}}|default gun 0
|'name':'\u0434\u043e\u043c','extras':{'shader':'a/b'}|a\b дом 0
|'extras':{'xr':'material\ttexture\twpn%2fgun'},'pbrMetallicRoughness':{'baseColorTexture':{'index':1}}|default wpn%2Fgun 0
|'name':'a//b'|default a\b 0
Blender|'name':'m','doubleSided':true|default m 0
Blender|'name':'m','doubleSided':true,'alphaMode':'MASK'|def_shaders\def_aref m two_sided
END
}

# Two joints at 0 and 100 cm, with another node between them, under a scale of 0.01.
skinned() {
    data VEC3 5126 3 '0 0 0  100 0 0  0 100 0'
    data VEC4 5121 3 'i8 0 0 0 0  0 1 0 0  1 0 0 0'
    data VEC4 5121 3 'i8 255 0 0 0  204 51 0 0  255 0 0 0' "'normalized':true"
    data MAT4 5126 2 '1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1  1 0 0 0 0 1 0 0 0 0 1 0 0 -100 0 1'
    data SCALAR 5126 2 '1 2'
    data VEC3 5126 2 '0 60 0  0 60 100'
    gltf "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2}}]}],
        'skins':[{'joints':[1,3],'inverseBindMatrices':3}$2],
        'nodes':[{'scale':[0.01,0.01,0.01],'children':[1,4]},{'name':'hip','children':[2]},
            {'translation':[0,40,0],'children':[3]},{'name':'arm',$1},{'mesh':0,'skin':0}$3],
        'animations':[{'name':'reach','samplers':[{'input':4,'output':5}],'channels':[
            {'sampler':0,'target':{'node':3,'path':'translation'}},
            {'sampler':0,'target':{'node':1,'path':'scale'}}]}]"
}

test_a_scaled_armature() {
    skinned "'translation':[0,60,0]"
    exits 0 'channels of scale keys are left out: 1' xr-gltf2object -o a.object a.gltf
    near '1 0.5 0 0 0 0 1 1 0' "$(facts)"
    equal 'hip  arm hip' "$(xr-dump -k name,parent -p bones a.object | cut -f 3 | tr '\n' ' ' | sed 's/ $//')"
    near '0 0 0 0 1 0' "$(values a.object bind_offset)"
    near '1 0.2' "$(values a.object weight '*/arm')"
    equal 30 "$(values a.object frame_end)"
    near '0 1 -0.5 0 0 0 1' "$(pose a.object arm 15)"
}

test_a_posed_skin_goes_back_to_its_bind_pose() {
    skinned "'translation':[5,5,5],'rotation':[1,0,0,0]"
    xr-gltf2object --no-motions -o a.object a.gltf
    near '1 0.5 0 0 0 0 1 1 0' "$(facts)"
    near '0 0 0 0 0 0 0 1 0 0 0 0' "$(values a.object bind_offset,bind_rotation)"
}

# The arm's vertex at (100, 0, 0) follows it by a fifth, and that at (0, 100, 0) is at its origin.
test_a_joint_keeps_the_scale_that_it_shows() {
    skinned "'translation':[0,60,0],'scale':[3,3,3],'rotation':[1,0,0,0]"
    xr-gltf2object --no-motions -o a.object a.gltf
    near '0 0 0  1.4 -0.4 0  0 1 0' "$(xr-dump -k vertex a.object | cut -f 3- | sort -k 2,2g | sort -s -k 1,1 | awk '{ row[NR] = $0 } END { print row[1], row[3], row[2] }')"
}

# A mirror is even. An uneven scale counts for the joint that has it, and for the joint below it.
test_unevenly_scaled_joints_are_counted() {
    triangle
    while read -r upper lower count; do
        gltf "'skins':[{'joints':[0,1]}],'nodes':[{'scale':[$upper],'children':[1]},{'scale':[$lower]}]"
        exits 0 '' xr-gltf2object -o a.object a.gltf
        equal "$count" "$(sed -n 's/.*bones are scaled unevenly.*: //p' stderr)"
    done <<'END'
2,2,2 3,3,3
1,1,1 -2,2,2
1,1,1 1,1.0005,1
1,1,1 1,1.002,1 1
1,1,1 2,1,1 1
1,1,1 1,1,2 1
1,2,1 1,1,1 2
1,2,1 2,1,2 1
END
}

test_a_joint_that_is_scaled_to_nothing_keeps_its_part() {
    skinned "'translation':[0,60,0],'scale':[0,0,0]"
    exits 0 'scaled to nothing' xr-gltf2object --no-motions -o a.object a.gltf
    near '1 0.5 0 0 0 0 1 1 0' "$(facts)"
}

# A triangle at z = 1 that faces away from the origin has a volume of 1/6, and inside out -1/6.
test_a_mirrored_skin_is_not_inside_out() {
    data VEC3 5126 3 '0 0 1  1 0 1  0 1 1'
    data VEC3 5126 3 '0 0 1  -1 0 1  0 1 1'
    data VEC3 5126 3 '0 0 1  0 0 1  0 0 1'
    data VEC4 5121 3 'i8 1 0 0 0  1 0 0 0  1 0 0 0'
    data VEC4 5126 3 '1 0 0 0  1 0 0 0  1 0 0 0'
    same='1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1' mirror='-1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1'
    data MAT4 5126 2 "$same $same"
    data MAT4 5126 2 "$mirror $mirror"
    # The armature is mirrored; Blender has put that in the vertices too; one joint is mirrored.
    while read -r armature joint positions matrices; do
        for normals in "'NORMAL':2," ''; do
            gltf "'meshes':[{'primitives':[{'attributes':{'POSITION':$positions,$normals'JOINTS_0':3,'WEIGHTS_0':4}}]}],
                'skins':[{'joints':[1,2],'inverseBindMatrices':$matrices}],
                'nodes':[{'scale':[$armature,1,1],'children':[1,3]},{'children':[2]},
                    {'scale':[$joint,1,1]},{'mesh':0,'skin':0}]"
            near '1 0.5 0.1666667 -1 0 -1 0 1 -1' "$(facts)"
        done
    done <<'END'
-1 1 0 5
-1 1 1 6
1 -1 0 5
END
}

test_shapes_follow_a_scaled_or_mirrored_bone() {
    triangle
    shapes='bones/a\tbind_rotation\t0\t0\t0\nbones/a\tshape_type\tbox\nbones/a\tbox_axes\t0 1 0 -1 0 0 0 0 1'
    shapes="$shapes"'\nbones/a\tbox_center\t1 1 1\nbones/a\tbox_half_size\t1 2 3\nbones/a\tsphere_radius\t1'
    shapes="$shapes"'\nbones/a\tcylinder_direction\t1 0 0\nbones/a\tcylinder_height\t1\nbones/a\tcylinder_radius\t1'
    shapes="$shapes"'\nbones/a\tsdk_limit_y\t-1 2 1 1\nbones/a\tcenter_of_mass\t1 2 3'
    keys=box_center,box_half_size,sphere_radius,cylinder_height,cylinder_radius,sdk_limit_y,center_of_mass
    while IFS='|' read -r scale wanted; do
        gltf "'skins':[{'joints':[0]}],'nodes':[{'name':'a','scale':[$scale],'extras':{'xr':'$shapes'}}]"
        xr-gltf2object -o a.object a.gltf
        near "$wanted" "$(values a.object $keys)"
    done <<'END'
2,2,2|2 2 2  2 4 6  2  2 2  -1 2 1 1  2 4 6
8,1,1|8 1 1  1 16 3  2  8 1  -1 2 1 1  8 2 3
-1,1,1|-1 1 1  1 2 3  1  1 1  -2 1 1 1  -1 2 3
END
}

test_keys_between_frames_name_their_rate() {
    triangle
    data VEC3 5126 3 '0 0 0  1 0 0  0 0 0'
    data SCALAR 5126 3 '0 0.0416667 0.125'
    data SCALAR 5126 3 '0 0.0666667 0.1333333'
    for input in 2 3; do
        gltf "$MESH,'nodes':[{'mesh':0}],'animations':[{'samplers':[{'input':$input,'output':1}],
            'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}}]}]"
        xr-gltf2object -o a.object a.gltf 2>said.$input
        xr-gltf2anm -o a.anm a.gltf 2>>said.$input
    done
    equal 2 "$(grep -c 'with 24 keys a second are resampled to 30' said.2)"
    lacks said.3 resampled
}

test_normals_that_blender_has_rounded_apart_are_one() {
    data VEC3 5126 6 '0 0 0  1 0 0  0 1 0  1 0 0  1 1 0  0 1 0'
    data VEC3 5126 6 '0 0 1  0 0 1  0 0 1  0.0003 0 1  0 0 1  0 0.1 0.995'
    generator=Blender
    gltf "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'NORMAL':1}}]}],'nodes':[{'mesh':0}]"
    equal 5 "$(xr-gltf2object a.gltf | xr-object2ogf | xr-dump -k vertex | wc -l)"
}

test_unused_bones_can_be_left_out() {
    skinned "'translation':[0,60,0],'children':[5]" ",{'joints':[2,5]}" ",{'name':'tip'}"
    xr-gltf2object -o all.object a.gltf 2>/dev/null
    equal 'hip arm bone tip' "$(values all.object name bones)"
    exits 0 'without weight or collision shape are left out: 2' \
        xr-gltf2object --drop-unused-bones -o a.object a.gltf
    equal 'hip  arm hip' "$(xr-dump -k name,parent -p bones a.object | cut -f 3 | tr '\n' ' ' | sed 's/ $//')"
    near '0 0 0 0 1 0' "$(values a.object bind_offset)"
    near '1 0.2' "$(values a.object weight '*/arm')"
    near '0 1 -0.5 0 0 0 1' "$(pose a.object arm 15)"
}

test_several_skins_share_a_root() {
    skinned "'translation':[0,60,0]" ",{'joints':[5,6],'inverseBindMatrices':3}" \
        ",{'name':'hip','children':[6],'translation':[0,0,2]},{'translation':[0,100,0]},{'mesh':0,'skin':1}"
    exits 0 'root bones are added' xr-gltf2object -o a.object a.gltf
    equal 'root hip arm hip_2 bone' "$(values a.object name bones)"
    near '2 5000.5 3333.333 0 0 -2 100 100 0' "$(facts)" 0.01
}

test_bones_that_blender_turned_get_their_axes_back() {
    triangle
    generator=Blender
    gltf "'skins':[{'joints':[0,1]}],'nodes':[{'name':'a','children':[1],'rotation':[0,0,1,0],
        'extras':{'xr':'bones/a\\tbind_rotation\\t0\\t0\\t0'}},{'name':'b','translation':[-1,0,0],
        'extras':{'xr':'bones/b\\tbind_offset\\t1\\t0\\t0\\nbones/b\\tbind_rotation\\t0\\t0.5\\t0'}}]"
    xr-gltf2object -o a.object a.gltf
    near '0 0 0 0 0 0 1 0 0 0 0.5 0' "$(values a.object bind_offset,bind_rotation)"
}

# moving INTERPOLATION OUTPUT NODES: node 0 goes from x = 0 to 1 in a second.
moving() {
    [ -f a.bin ] || {
        triangle
        data SCALAR 5126 2 '0 1'
        data VEC3 5126 2 '0 0 0  1 0 0'
        data VEC3 5126 6 '9 9 9  0 0 0  2 0 0  0 0 0  1 0 0  9 9 9'
    }
    gltf "$MESH,'cameras':[{}],'nodes':[$3],'animations':[{'name':'go','channels':[{'sampler':0,
        'target':{'node':0,'path':'translation'}}],'samplers':[{'input':1,'output':$2,'interpolation':'$1'}]}]"
}

test_an_animated_mesh_gets_a_bone() {
    moving LINEAR 2 "{'name':'door','mesh':0},{'mesh':0}"
    xr-gltf2object -o a.object a.gltf
    equal 'root door' "$(values a.object name bones)"
    near '1 0 0 0 0 0 1' "$(pose a.object door 30)"
    xr-gltf2object --no-motions a.gltf | xr-dump >static
    lacks static bones/
    exits 1 'no animation matches' xr-gltf2object -m other a.gltf
}

test_animations_without_a_name_get_one() {
    triangle
    data SCALAR 5126 2 '0 1'
    data VEC3 5126 2 '0 0 0  1 0 0'
    keys="'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}}],
        'samplers':[{'input':1,'output':2}]"
    gltf "$MESH,'nodes':[{'mesh':0}],
        'animations':[{$keys},{'name':'go',$keys},{'name':'',$keys},{'name':'go',$keys}]"
    xr-gltf2object -o a.object a.gltf
    equal 'motion go motion_2 go_2' "$(values a.object name motions)"
}

test_interpolations() {
    for case in 'LINEAR 2 0.5' 'STEP 2 0' 'CUBICSPLINE 3 0.75'; do
        # shellcheck disable=SC2086 # three words
        set -- $case
        moving "$1" "$2" '{}'
        xr-gltf2anm --fps 10 -o a.anm a.gltf
        near "$3 0 0 0 0 0 1" "$(pose a.anm - 5)"
        near '1 0 0 0 0 0 1' "$(pose a.anm - 10)"
    done
}

test_the_node_of_an_anm() {
    moving LINEAR 2 "{'name':'rig','children':[1],'rotation':[0,0.7071068,0,0.7071068]},
        {'camera':0,'translation':[0,0,2]},{'name':'still'}"
    xr-gltf2anm -o a.anm a.gltf
    near '3 0 0 0 -0.7071068 0 0.7071068' "$(pose a.anm - 30)"
    xr-gltf2anm --node rig -o a.anm a.gltf
    near '1 0 0 0 -0.7071068 0 0.7071068' "$(pose a.anm - 30)"
    exits 1 'no animation moves' xr-gltf2anm --node still a.gltf
    exits 1 'there is no node' xr-gltf2anm --node other a.gltf
}

test_an_anm_comes_back() {
    fixture camera.anm
    xr-ogf2gltf camera.anm | xr-gltf2anm >back.anm
    near "$(xr-skl2txt camera.anm | cut -f 3-)" "$(xr-skl2txt back.anm | cut -f 3-)"
}

test_uris_stay_under_the_folder() {
    mkdir -p in/sub
    triangle
    cp a.bin 'in/sub/a b.bin'
    ln -s ../a.bin in/link.bin
    set -- ../a.bin %2e%2e/a.bin '..\\a.bin' "$PWD/a.bin" "file://$PWD/a.bin" "Z:$PWD/a.bin"
    if system_has symlinks; then set -- "$@" link.bin; fi
    for uri; do
        gltf "$MESH,'nodes':[{'mesh':0}]"
        mv a.gltf in
        exits 1 'buffers/0/uri at byte' xr-gltf2object in/a.gltf
    done
    uri=sub/a%20b.bin
    gltf "$MESH,'nodes':[{'mesh':0}]"
    mv a.gltf in
    xr-gltf2object -C out in
    [ -n "$(find out -name a.object)" ]
    cd in || exit
    exits 1 'a pipe has no folder' xr-gltf2object <a.gltf
}

test_faults_name_their_place() {
    triangle
    data SCALAR 5121 3 'i8 0 1 3'
    data VEC3 5126 4 '0 0 0'
    while IFS='|' read -r members message; do
        gltf "$members"
        exits 1 "$message" xr-gltf2object -o a.object a.gltf
        absent a.object
    done <<'END'
'nodes':[1,]|JSON line 3, at byte
'nodes':[{'mesh':0}]|nodes/0/mesh at byte
'nodes':[{'scale':[1,1]}]|nodes/0/scale at byte
'nodes':[{'children':[1]},{'children':[0]}]|their own ancestors
'nodes':[{'children':[1,1]},{}]|nodes/0/children/1 at byte
'nodes':[{'mesh':0}],'meshes':[{'primitives':[{'attributes':{'POSITION':0},'indices':1}]}]|names vertex 3
'nodes':[{'mesh':0}],'meshes':[{'primitives':[{'attributes':{'POSITION':2}}]}]|needs 48 bytes
'nodes':[{'mesh':0}],'meshes':[{'primitives':[{'attributes':{'POSITION':1}}]}]|type VEC3
'scenes':[{'extras':{'xr':'oops'}}]|scenes/0/extras/xr at byte
'extensionsRequired':['KHR_draco_mesh_compression']|without compression
'extensionsRequired':['KHR_materials_unlit','ACME_packed']|requires the extension ACME_packed
'nodes':[{}]|there is no mesh
END
    fixture chest.ogf
    xr-ogf2gltf --no-textures --no-motions chest.ogf >whole.glb
    head -c 500 whole.glb >cut.glb
    exits 1 'at byte 8' xr-gltf2object cut.glb
    exits 1 'expected glTF' xr-gltf2object chest.ogf
    awk 'BEGIN { printf "{\"a\":"; for (i = 0; i < 999; i++) printf "[" }' >deep.gltf
    exits 1 'limit of 128' xr-gltf2object deep.gltf
}
