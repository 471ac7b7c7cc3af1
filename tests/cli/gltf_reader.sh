# shellcheck shell=sh disable=SC2016
# All the numbers that the glTF reader makes of small, irregular files. Expected values come from
# the glTF specification, by hand or through gltf_poses.awk.
# shellcheck source=tests/gltf_lib.sh
. "$TESTS_DIR/gltf_lib.sh"

# calc EXPRESSIONS
calc() {
    echo "BEGIN { print $1 }" >calc.awk
    awk -f "$TESTS_DIR/spelled/rotations.awk" -f "$TESTS_DIR/cli/gltf_poses.awk" -f calc.awk
}

# reads MEMBERS [FPS]
reads() {
    gltf "$1"
    exits 0 '' gltf-model a.gltf "${2-0}"
}

# refuses MEMBERS MESSAGE
refuses() {
    gltf "$1"
    exits 1 "$2" gltf-model a.gltf
}

# got KEY: the values of those lines of gltf-model.
got() {
    awk -v key="$1" '$1 == key { for (i = 2; i <= NF; i++) printf "%s%s", n++ ? " " : "", $i }' stdout
}

# counted WORDS: the count of the warning that has them.
counted() {
    sed -n "s/.*$1.*: //p" stderr
}

# mesh ATTRIBUTES [MEMBERS]
mesh() {
    echo "'meshes':[{'primitives':[{'attributes':{$1}${2:+,$2}}]}]"
}

# channel SAMPLER NODE PATH
channel() {
    echo "{'sampler':$1,'target':{'node':$2,'path':'$3'}}"
}

# The reader reverses a triangle, so these corners come out in the order 1, 3, 2.
CORNERS='1 2 3  -2 1 0.5  0.5 -1 2'
ONE_NODE="'nodes':[{'mesh':0}]"
SAME='1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1'

test_each_type_of_component() {
    triangle
    index=0
    while IFS='|' read -r type normalised numbers wanted; do
        data VEC2 "$type" 3 "$numbers" "'normalized':$normalised"
        index=$((index + 1))
        reads "$(mesh "'POSITION':0,'TEXCOORD_0':$index"),$ONE_NODE"
        near "$wanted" "$(got uv)" 1e-6
    done <<'END'
5120|true|i8 -128 127 1 0 -127 64|-1 1 -1 0.503937 0.007874 0
5121|true|i8 255 51 1 0 204 102|1 0.2 0.8 0.4 0.0039216 0
5122|true|i16 -32768 32767 1 0 -32767 4681|-1 1 -1 0.1428571 0.0000305 0
5123|true|i16 65535 13107 1 0 52428 0|1 0.2 0.8 0 0.0000153 0
5120|false|i8 -128 127 1 0 5 6|-128 127 5 6 1 0
5123|1|i16 65535 2 3 4 5 6|65535 2 5 6 3 4
5125|false|i32 70000 2 3 4 5 6|70000 2 5 6 3 4
5126|true|-7 2 3 4 5 6|-7 2 5 6 3 4
END
}

test_a_sparse_accessor_needs_no_view() {
    data SCALAR 5121 2 'i8 9 2 0'
    data VEC3 5126 2 '1 2 3 4 5 6'
    accessors="{'type':'VEC3','componentType':5126,'count':3,'sparse':{'count':2,
        'indices':{'bufferView':0,'byteOffset':1,'componentType':5121},'values':{'bufferView':1}}},
        {'type':'SCALAR','componentType':5121,'count':3,'bufferView':0}"
    reads "$MESH,$ONE_NODE"
    equal '4 5 -6 1 2 -3 0 0 0' "$(got position)"
    refuses "$(mesh "'POSITION':0" "'indices':1"),$ONE_NODE" 'triangle 0 names vertex 9, but there are 3'
    accessors="{'type':'VEC3','componentType':5126,'count':65536}"
    refuses "$MESH,$ONE_NODE" '65536 corners'
    accessors="{'type':'VEC3','componentType':5126,'count':65537}"
    refuses "$MESH,$ONE_NODE" 'count 65537 is more'
}

# The digits stand for 0 to 63 in turn, so each four make one vertex of three bytes.
test_each_digit_of_base64() {
    data VEC3 5121 16 "i32 0 0 0 0 0 0 0 0 0 0 0 0"
    data SCALAR 5121 18 'i8 0 2 1 3 5 4 6 8 7 9 11 10 12 14 13 15 0 0'
    digits=ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/
    uri="DATA:;base64,${digits}AAIBAwUEBggHCQsKDA4NDwAA"
    reads "$(mesh "'POSITION':0" "'indices':1"),$ONE_NODE"
    near "$(awk 'BEGIN { for (i = 0; i < 18; i++) {
        d = i < 16 ? 4 * i : 0; n = ((d * 64 + d + 1) * 64 + d + 2) * 64 + d + 3
        print int(n / 65536), int(n / 256) % 256, -(n % 256) } }')" "$(got position)"
    uri=${uri%A}=
    refuses "$ONE_NODE" 'should have 66 bytes, but has 65'
    uri='data:;base64,ab*c'
    refuses "$ONE_NODE" 'character 15 '
}

test_escapes_in_a_uri() {
    triangle
    cp a.bin "datJ%00%g1%1g$TAB!%"
    uri='dat%4a%00%g1%1g%09%21%'
    reads "$MESH,$ONE_NODE"
    uri=$(printf 'x\001')
    cp a.bin "$uri"
    uri=x%01
    reads "$MESH,$ONE_NODE"
}

# The JSON has 28 bytes, so the binary chunk starts at byte 48.
test_each_length_in_a_glb() {
    while IFS='|' read -r head tail message; do
        # shellcheck disable=SC2086 # lists
        { printf glTF && put-numbers i32 $head && printf 'JSON{"asset":{"version":"2.0"}}\0' &&
            put-numbers i32 $tail; } >a.glb
        exits 1 "$message" gltf-model a.glb
    done <<'END'
2 48 28||no mesh
2 48 28|7|no mesh
2 56 28|0 5130562|no mesh
2 60 28|4 1 0|no mesh
1 48 28||version 1
2 49 28||should have 49 bytes, but has 48
2 11 28||should have 11 bytes
2 12 28||at byte 12: the file ends
2 19 28||at byte 12: the file ends
2 48 29||at byte 12: a chunk needs 29 bytes, 28 left
2 55 28|0 5130562|at byte 48: the file ends
2 60 28|5 5130562 0|at byte 48: a chunk needs 5 bytes, 4 left
2 48 20||at byte 40: a chunk needs
END
    printf glTF >a.glb
    exits 1 'at byte 4: the file ends' gltf-model a.glb
    put-numbers i32 2 12 >>a.glb
    exits 1 'at byte 12: the file ends in a chunk' gltf-model a.glb
    { printf glTF && put-numbers i32 2 24 4 && printf 'JSOX{}  '; } >a.glb
    exits 1 'not JSON' gltf-model a.glb
    { printf glTF && put-numbers i32 2 24 4 && printf 'JSON{ x}'; } >a.glb
    exits 1 'at byte 22' gltf-model a.glb
    for case in 'x|expected glTF' '{|a key' ' {}|`asset`' '|empty'; do
        printf %s "${case%|*}" >a.gltf
        exits 1 "${case#*|}" gltf-model a.gltf
    done
}

test_corners_of_lists_strips_and_fans() {
    data VEC3 5126 6 '0 0 0  1 0 0  2 0 0  3 0 0  4 0 0  5 0 0'
    data SCALAR 5125 6 'i32 5 3 1 1 3 4'
    data SCALAR 5123 3 'i16 5 3 1'
    while IFS='|' read -r rest scale vertices indices; do
        reads "$(mesh "'POSITION':0,'NORMAL':0" "$rest"),'nodes':[{'mesh':0,'scale':[1,$scale,1]}]"
        equal "$vertices $indices" "$(awk '$1 == "position" { printf "%s ", $2 }' stdout)$(got index)"
    done <<'END'
'mode':4|1|0 2 1 3 5 4|0 1 2 3 4 5
'mode':4|-1|0 1 2 3 4 5|0 1 2 3 4 5
'mode':5|1|0 2 1 3 4 5|0 1 2 2 1 3 1 4 3 3 4 5
'mode':6|1|0 2 1 3 4 5|0 1 2 0 3 1 0 4 3 0 5 4
'indices':1|1|5 1 3 4|0 1 2 1 3 2
'indices':2,'mode':5|1|5 1 3|0 1 2
END
}

# A normal is scaled by the inverse of the scale.
test_vertices_go_through_a_chain_of_nodes() {
    data VEC3 5126 3 "$CORNERS"
    data VEC3 5126 3 '0.6 0 0.8  0 1 0  0.36 0.48 -0.8'
    reads "$(mesh "'POSITION':0,'NORMAL':1"),'nodes':[{'mesh':0,$(calc 'members(B)'),'scale':[2,0.5,4]},
        {'children':[0],'matrix':$(calc 'array(matrix(A, "3 3 3"))')}]"
    near "$(for point in '1 2 3' '0.5 -1 2' '-2 1 0.5'; do
        calc "mirror(apply(A, scaled(apply(B, times(\"$point\", \"2 0.5 4\")), 3)))"
    done)" "$(got position)" 1e-4
    near "$(for normal in '0.6 0 0.8' '0.36 0.48 -0.8' '0 1 0'; do
        calc "mirror(rotate(turn(within(A, B)), unit(times(\"$normal\", \"0.5 2 0.25\"))))"
    done)" "$(got normal)"
    equal '0 0 0 0 0 0' "$(got uv)"
    equal '' "$(cat stderr)"
}

test_a_mesh_without_normals_is_flat() {
    data VEC3 5126 4 '0 0 0  2 0 0  1 4 3  0 0 5'
    data SCALAR 5121 6 'i8 0 1 2 0 3 1'
    reads "$(mesh "'POSITION':0" "'indices':1"),$ONE_NODE"
    near '0 -0.6 -0.8  0 -0.6 -0.8  0 -0.6 -0.8  0 1 0  0 1 0  0 1 0' "$(got normal)"
    equal '0 1 2 3 4 5' "$(got index)"
}

test_meshes_are_named_and_losses_counted() {
    triangle
    one="{'attributes':{'POSITION':0}}"
    reads "'extensionsRequired':['KHR_mesh_quantization','KHR_lights_punctual','KHR_animation_pointer',
        'EXT_mesh_gpu_instancing','KHR_texture_transform','KHR_texture_basisu','EXT_texture_webp',
        'EXT_texture_avif','MSFT_texture_dds','KHR_techniques_webgl','EXT_lights_ies','KHR_xmp_json_ld'],
        'meshes':[{'name':'m','primitives':[$one,{'mode':3,'attributes':{'POSITION':0}},$one]},
            {'primitives':[{'targets':[{},{}],'attributes':{'POSITION':0,'COLOR_0':0,'TEXCOORD_1':0}}]}],
        'scene':1,'scenes':[{'nodes':[5]},{'nodes':[0,3]},{}],
        'nodes':[{'name':'n','mesh':0,'children':[4,2,1]},{'mesh':1,'camera':0},{'mesh':0},
            {'name':'n','mesh':0,'extensions':{'EXT_mesh_gpu_instancing':{}}},
            {'extensions':{'KHR_lights_punctual':{}}},{'mesh':1,'camera':0}]"
    equal 'n n m m mesh n_2 n_2' "$(got mesh)"
    equal '2 2 1 3 2 1 1' "$(for words in scenes cameras instances lines morph colours coordinates; do
        counted $words
    done | xargs)"
    reads "$MESH,'scenes':[{'nodes':[1]}],'nodes':[{'mesh':0},{'mesh':0,'name':'a'}]"
    equal a "$(got mesh)$(cat stderr)"
}

# The root joint is shown at C under an armature at D, and was bound at A. The other was bound at B,
# in the mesh's space like A, and is shown elsewhere. So the mesh moves by D C / A.
test_a_skin_is_put_in_its_bind_pose() {
    data VEC3 5126 3 "$CORNERS"
    data VEC4 5123 3 'i16 0 0 0 0  1 0 0 0  0 1 0 0'
    data VEC4 5126 3 '1 0 0 0  1 0 0 0  0.75 0.25 0 0'
    data MAT4 5126 2 "$(calc 'matrix(inverse(B), "1 1 1"), matrix(inverse(A), "1 1 1")')"
    reads "$(mesh "'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2"),'skins':[{'joints':[2,1],'inverseBindMatrices':3}],
        'nodes':[{$(calc 'members(D)'),'children':[1]},{'name':'a',$(calc 'members(C)'),'children':[2]},
            {'name':'b',$(calc 'members(D)')},{'mesh':0,'skin':0,'translation':[9,9,9]},{'mesh':0}]"
    equal 'b 1 a -1' "$(got bone)"
    moved='within(within(D, C), inverse(A))'
    near "$(calc "printed(within(inverse(A), B)), printed(within($moved, B)),
        printed(within(D, C)), printed(within(D, C))")" "$(got bind)" 1e-4
    near "$(calc "mirror(apply($moved, \"1 2 3\")), mirror(apply($moved, \"0.5 -1 2\")),
        mirror(apply($moved, \"-2 1 0.5\"))") 1 2 -3  0.5 -1 -2  -2 1 -0.5" "$(got position)" 1e-4
    equal '0 1 0 0.75 1 0.25 1 1 1 1 1 1 1 1' "$(got link)"
    equal '1 1' "$(counted 'follow its root') $(grep -c . stderr)"
}

# Without inverse bind matrices, each vertex is a blend of where its joints take it.
test_vertices_are_blended_between_joints() {
    data VEC3 5126 3 "$CORNERS"
    data VEC4 5121 3 'i8 0 0 0 0  0 0 0 1  1 0 0 0'
    data VEC4 5126 3 '2 0 0 0  0 0 0 1  1.5 0.5 0 0'
    data VEC3 5126 3 '0.6 0 0.8  0.6 0 0.8  0.6 0 0.8'
    reads "$(mesh "'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2,'NORMAL':3"),'skins':[{'joints':[0,1]}],
        'nodes':[{$(calc 'members(A)'),'children':[1]},{$(calc 'members(B)')},{'mesh':0,'skin':0}]"
    near "$(calc 'mirror(apply(A, "1 2 3")),
        mirror(plus(scaled(apply(A, "0.5 -1 2"), 0.25), scaled(apply(within(A, B), "0.5 -1 2"), 0.75))),
        mirror(apply(within(A, B), "-2 1 0.5"))')" "$(got position)"
    near "$(calc 'mirror(a = rotate(turn(A), "0.6 0 0.8")),
        mirror(unit(plus(a, scaled(b = rotate(turn(within(A, B)), "0.6 0 0.8"), 3)))), mirror(b)')" \
        "$(got normal)"
}

# The second joint is shown mirrored along y, and turned away from where it was bound.
test_a_joint_keeps_its_mirror_and_its_uneven_scale() {
    data MAT4 5126 2 "$SAME $(calc 'matrix(inverse(B), "1 1 1")')"
    # The inverse of B after a scale of 2 -4 0.5.
    data MAT4 5126 2 "$SAME $(calc 'times(rotate(q = conjugate(turn(B)), "1 0 0"), s = "0.5 -0.25 2"), 0,
        times(rotate(q, "0 1 0"), s), 0, times(rotate(q, "0 0 1"), s), 0, times(place(inverse(B)), s), 1')"
    data VEC3 5126 3 "$CORNERS"
    while read -r matrices scale; do
        reads "$(mesh "'POSITION':2"),'skins':[{'joints':[0,1],'inverseBindMatrices':$matrices}],
            'nodes':[{'children':[1]},{$(calc 'members(C)'),'scale':$(calc "array(\"$scale\")"),'mesh':0}]"
        near "$(calc "mirror(apply(B, times(\"1 2 3\", \"$scale\")))")" "$(got position | cut -d ' ' -f 1-3)" 1e-4
    done <<'END'
0 2 3 0.5
0 1 1 1.001
1 2 -4 0.5
1 3 -1 2
END
}

test_the_four_heaviest_weights_are_kept() {
    triangle
    data VEC4 5121 3 'i8 0 1 2 3  5 4 9 9  9 9 9 9'
    data VEC4 5126 3 '0.3 0.05 0.2 0.1  0.5 0.25 0 -1  0 0 0 0'
    data VEC4 5121 3 'i8 4 5 0 0  0 3 2 0  0 0 0 0'
    data VEC4 5126 3 '0.15 0.07 0 0  0 0.125 0.0625 0  0 0 0 0'
    sets="$(mesh "'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2,'JOINTS_1':3,'WEIGHTS_1':4")"
    nodes="'nodes':[{'children':[1,2,3,4,5]},{},{},{},{},{},{'mesh':0,'skin':0}]"
    reads "$sets,$nodes,'skins':[{'joints':[0,1,2,3,4,5]}]"
    equal '0 0.3 4 0.15 2 0.2 3 0.1 0 1 5 0.5 4 0.25 3 0.125 2 0.0625' "$(got link)"
    equal '1 1' "$(counted heaviest) $(counted 'without weights')"
    refuses "$sets,$nodes,'skins':[{'joints':[0,1,2,3,4]}]" 'vertex 0 names joint 5, but the skin has 5'
    refuses "$sets,$nodes,'skins':[{'joints':[]}]" 'no joints'
    data MAT4 5126 1 "$SAME"
    refuses "$sets,$nodes,'skins':[{'joints':[0,1],'inverseBindMatrices':5}]" '1 matrices for 2 joints'
    data VEC4 5121 2 'i32 0 0'
    nodes="$nodes,'skins':[{'joints':[0]}]"
    refuses "$(mesh "'POSITION':0,'JOINTS_0':6,'WEIGHTS_0':2"),$nodes" 'JOINTS_0 has 2 elements'
    refuses "$(mesh "'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':6"),$nodes" 'WEIGHTS_0 has 2 elements'
}

# Three triangles face +z. Their node is mirrored, so the normals of their first corners vote.
test_most_normals_decide_the_outside_of_a_mirrored_skin() {
    data VEC3 5126 9 '0 0 0 1 0 0 0 1 0  0 0 0 1 0 0 0 1 0  0 0 0 1 0 0 0 1 0'
    data VEC4 5121 9 'i32 0 0 0 0 0 0 0 0 0'
    data VEC4 5121 9 'i32 1 1 1 1 1 1 1 1 1'
    data SCALAR 5121 6 'i8 0 1 2 3 4 5'
    index=3
    while IFS='|' read -r a b c rest wanted; do
        data VEC3 5126 9 "0 0 $a 1 0 0 1 0 0  0 0 $b 1 0 0 1 0 0  0 0 $c 1 0 0 1 0 0"
        index=$((index + 1))
        reads "$(mesh "'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2,'NORMAL':$index" "$rest"),
            'skins':[{'joints':[0]}],'nodes':[{},{'mesh':0,'skin':0,'scale':[-1,1,1]}]"
        equal "$wanted" "$(got index)"
    done <<'END'
-1|1|1||0 1 2 3 4 5 6 7 8
1|-1|-1||0 2 1 3 5 4 6 8 7
-1|1|1|'indices':3|0 1 2 3 4 5
END
}

test_nodes_between_bones_are_carried_into_the_lower_one() {
    triangle
    reads "'skins':[{'joints':[0,3,4]}],'nodes':[{$(calc 'members(A)'),'scale':[2,2,2],'children':[1]},
        {$(calc 'members(B)'),'children':[2]},{'children':[3]},{$(calc 'members(C)'),'children':[4]},
        {$(calc 'members(D)')}]"
    near "$(calc 'printed(A), printed(A), printed(c = within(I = "0 0 0 0 0 0 1", within(B, C), 2)),
        printed(c = within(A, c)), printed(d = within(I, D, 2)), printed(within(c, d))')" "$(got bind)" 1e-4
    equal 'bone -1 bone_2 0 bone_3 1' "$(got bone)"
    equal '' "$(cat stderr)"
    while IFS='|' read -r between wanted; do
        reads "'skins':[{'joints':[1]}],'nodes':[{$between,'children':[1]},{'translation':[0,10,0]}]"
        near "$wanted $wanted" "$(got bind)" 2e-6
    done <<'END'
'translation':[0.00001,0,0]|0.00001 10 0 0 0 0 1
'scale':[1.00002,1.00002,1.00002]|0 10.0002 0 0 0 0 1
'rotation':[0,0,0.0001,1]|-0.002 10 0 0 0 0.0001 1
END
}

test_a_model_may_have_4096_bones() {
    triangle
    joints=$(awk 'BEGIN { for (i = 1; i < 4096; i++) printf "%d,", i }')
    nodes="'nodes':[$(echo "$joints" | sed 's/[0-9][0-9]*/{}/g'){},{}]"
    reads "$nodes,'skins':[{'joints':[${joints}0]}]"
    equal 4097 "$(grep -c ^bone stdout)"
    refuses "$nodes,'skins':[{'joints':[${joints}0,4096]}]" '4097 bones are past the limit of 4096'
}

# animated SAMPLER [PATH]: one node with a mesh, and one channel.
animated() {
    echo "$MESH,$ONE_NODE,'animations':[{'samplers':[{$1}],'channels':[$(channel 0 0 "${2-translation}")]}]"
}

positions() {
    awk '$1 == "pose0" { print $2, $3, -$4 }' stdout
}

# The frames are at 1, 1.5, 2, 2.5, 3 and, as the last is at the last key, 3.7.
test_keys_at_uneven_times() {
    triangle
    data SCALAR 5126 4 '1 1.25 2.5 3.7'
    data VEC3 5126 4 '9 8 7  1 2 3  6 -3 13  0 3 1'
    reads "$(animated "'input':1,'output':2")" 2
    near '9 8 7  2 1 5  4 -1 9  6 -3 13  3.5 -0.5 8  0 3 1' "$(positions)"
    reads "$(animated "'input':1,'output':2,'interpolation':'STEP'")" 2
    near '9 8 7  1 2 3  1 2 3  6 -3 13  6 -3 13  0 3 1' "$(positions)"
    # The Hermite basis as the specification gives it. A key is a tangent, a value and a tangent.
    keys='1 2 3 9 8 7 -1 0 2  3 1 -2 1 2 3 4 -1 1  2 5 -3 6 -3 13 0.5 2 -4  -2 1 3 0 3 1 7 7 7'
    data VEC3 5126 12 "$keys"
    reads "$(animated "'input':1,'output':3,'interpolation':'CUBICSPLINE'")" 2
    near "$(echo "$keys" | awk '
        function at(key, t, span,    i, k, a, b) {
            for (i = 1; i <= 3; i++) {
                k = 9 * key + i
                a = (2 * t^3 - 3 * t^2 + 1) * $(k + 3) + span * (t^3 - 2 * t^2 + t) * $(k + 6)
                b = (3 * t^2 - 2 * t^3) * $(k + 12) + span * (t^3 - t^2) * $(k + 9)
                print a + b
            }
        }
        { print 9, 8, 7; at(1, 0.2, 1.25); at(1, 0.6, 1.25); print 6, -3, 13; at(2, 5 / 12, 1.2); print 0, 3, 1 }')" \
        "$(positions)" 1e-4
}

# Node 0 is no bone, and turns from A to B. Halfway along an arc is the sum of its ends.
test_channels_of_several_nodes_and_animations() {
    triangle
    data SCALAR 5126 2 '0.5 1.5'
    data VEC4 5126 2 "$(calc 'turn(A), scaled(turn(B), 3)')"
    data SCALAR 5126 2 '0 1'
    data VEC3 5126 2 '1 2 3  3 -2 4'
    samplers="'samplers':[{'input':1,'output':2},{'input':3,'output':4}]"
    reads "'skins':[{'joints':[1,2]}],'nodes':[{$(calc 'members(D)'),'children':[1]},
            {$(calc 'members(C)'),'children':[2]},{$(calc 'members(B)')},{}],
        'animations':[{'name':'a',$samplers,'channels':[$(channel 0 0 rotation),$(channel 1 2 translation)]},
            {'name':'none',$samplers,'channels':[$(channel 1 3 translation),$(channel 1 1 weights)]},
            {'name':'b',$samplers,'channels':[$(channel 1 1 translation)]}]" 2
    equal 'a b 2 0 4 2 0 3 2' "$(got motion) $(got timing) $(counted 'other things')"
    half=$(calc 'turn(A), turn(B)' | awk '{ print $1 + $5, $2 + $6, $3 + $7, $4 + $8 }')
    near "$(calc "a = printed(within(place(D) \" \" turn(A), C)), a, printed(within(place(D) \" $half\", C)),
        printed(within(place(D) \" \" turn(B), C)), printed(within(D, \"1 2 3 \" turn(C))),
        printed(within(D, \"2 0 3.5 \" turn(C))), printed(within(D, \"3 -2 4 \" turn(C)))")" "$(got pose0)" 1e-4
    near "$(calc 'printed("1 2 3 " turn(B)), printed("2 0 3.5 " turn(B)), a = printed("3 -2 4 " turn(B)), a,
        b = printed(B), b, b')" "$(got pose1)"
}

# Each row has times, an interpolation, the rate asked for, the rate and number of the frames, and
# the rate of the keys if they fall between frames.
test_frame_rates() {
    triangle
    data VEC3 5126 3 "$CORNERS"
    index=1
    while IFS='|' read -r times kind asked rate frames between; do
        data SCALAR 5126 3 "$times"
        index=$((index + 1))
        reads "$(animated "'input':$index,'output':1,'interpolation':'$kind'")" "$asked"
        equal "$times: $rate 0 $frames $between" \
            "$times: $(got timing) $(sed -n 's/.*with \(.*\) keys a second.*/\1/p' stderr)"
    done <<'END'
2 2.125 2.5|LINEAR|keys|8|5|
2 2.125 2.5|LINEAR|0|30|16|8
2 2.125 2.5|LINEAR|24|24|13|
2 2.125 2.5|LINEAR|24.02|24.02|13|8
2 2.125 2.5|STEP|keys|30|16|
0 0.126 0.252|LINEAR|keys|30|9|
0 0.0010005 0.002001|LINEAR|keys|999.5|3|
0 0.0009995 0.001999|LINEAR|keys|30|2|
0 0.03003 0.06006|LINEAR|keys|33.3|3|
0 0.1 0.304|LINEAR|keys|9.87|4|
0 0.1 0.306|LINEAR|keys|30|10|
1 1 1|LINEAR|0|30|1|
0 0 0.00003|LINEAR|0|30|1|
0 0 0.00004|LINEAR|0|30|2|
END
}

# The first channel has 10 keys a second, which is kept only if that suits the second as well.
test_the_rate_of_keys_must_suit_all_channels() {
    triangle
    data SCALAR 5126 3 '0.5 0.6 0.9'
    data VEC3 5126 3 "$CORNERS"
    data VEC4 5121 2 'i32 1 256'
    data VEC4 5121 3 'i32 1 256 1'
    data VEC4 5121 6 'i32 0 1 0 0 256 0'
    index=5
    while IFS='|' read -r count times output kind rate; do
        data SCALAR 5126 "$count" "$times"
        index=$((index + 1))
        reads "$MESH,$ONE_NODE,'animations':[{'channels':[$(channel 0 0 translation),$(channel 1 0 rotation)],
            'samplers':[{'input':1,'output':2},{'input':$index,'output':$output,'interpolation':'$kind'}]}]" keys
        equal "$times $kind $rate" "$times $kind $(got timing | cut -d ' ' -f 1)"
    done <<'END'
2|0.5 0.804|3|LINEAR|10
2|0.5 0.806|3|LINEAR|30
2|0.5 0.55|3|LINEAR|20
2|0.45 0.85|3|LINEAR|30
2|0.5 0.9|3|STEP|10
3|0.5 0.7 0.9|4|STEP|30
2|0.5 0.9|5|CUBICSPLINE|30
END
}

test_keys_that_are_wrong_or_too_many() {
    triangle
    data SCALAR 5126 3 '0 2 1'
    data SCALAR 5126 3 '0 1 8388608'
    data VEC3 5126 3 '0 0 0  0 0 0  0 0 nan'
    data SCALAR 5126 3 'nan 1 2'
    refuses "$(animated "'input':1,'output':0")" 'time of key 2'
    refuses "$(animated "'input':4,'output':0")" 'time of key 0'
    refuses "$(animated "'input':2,'output':3")" 'element 2 '
    refuses "$(animated "'input':2,'output':0,'interpolation':'CUBICSPLINE'")" '3 keys need 9 values'
    gltf "$(animated "'input':2,'output':0")"
    exits 1 '8388609 frames of 1 nodes are past the limit of 8388608' gltf-model a.gltf 1
}

# A key counts if it is off by a thousandth of the largest scale, here 0.004.
test_only_scale_keys_that_change_something_are_counted() {
    triangle
    data SCALAR 5126 2 '0 1'
    index=1
    while IFS='|' read -r key count; do
        data VEC3 5126 2 "2 -4 3 $key"
        index=$((index + 1))
        reads "$MESH,'nodes':[{'mesh':0,'scale':[2,-4,3]}],'animations':[{'channels':[$(channel 0 0 scale)],
            'samplers':[{'input':1,'output':$index}]}]"
        equal "$count" "$(got bone)$(got motion)$(counted 'scale keys')"
    done <<'END'
2.0035 -4.0035 2.9965|
2 -4 3.0045|1
1.9955 -4 3|1
END
}

test_a_motion_keeps_its_first_frame_only_at_its_own_rate() {
    triangle
    data SCALAR 5126 3 '0 1 2'
    for case in '0.5 0 0.5 7 2' '5 5 5 7 11' '5 2 2 0 5' '-5 0 30 0 61'; do
        # shellcheck disable=SC2086 # five words
        set -- $case
        reads "$MESH,$ONE_NODE,'animations':[{'samplers':[{'input':1,'output':0}],
            'channels':[$(channel 0 0 translation)],'extras':{'xr':'m\\tfps\\t$1\\nm\\tframe_start\\t7'}}]" "$2"
        equal "$3 $4 $5" "$(got timing)"
    done
}

test_each_object_flag_comes_back() {
    triangle
    for flag in dynamic using_lod hom multiple_usage sound_occluder hq_export progressive; do
        gltf "$MESH,$ONE_NODE,'scenes':[{'nodes':[0],'extras':{'xr':'.\\tobject_flags\\tother\\t$flag'}}]"
        xr-gltf2object -o a.object a.gltf
        equal "$flag" "$(values a.object object_flags)"
    done
}

# As KHR_texture_transform has it: scale, then turn by an angle whose sine is 0.6, then offset.
test_a_texture_transform_moves_the_uvs() {
    triangle
    data VEC2 5126 3 '1 0  0 1  2 -3'
    while IFS='|' read -r map wanted; do
        reads "$(mesh "'POSITION':0,'TEXCOORD_2':1" "'material':1"),$ONE_NODE,'textures':[{}],
            'materials':[{},{'pbrMetallicRoughness':{'baseColorTexture':{'index':0,$map}}}]"
        near "$wanted" "$(got uv)"
    done <<'END'
'texCoord':2|1 0  2 -3  0 1
'texCoord':2,'extensions':{'KHR_texture_transform':{}}|1 0  2 -3  0 1
'extensions':{'KHR_texture_transform':{'texCoord':2,'offset':[10,20],'scale':[2,5],'rotation':0.6435011}}|11.6 18.8  4.2 5.6  13 24
END
}

test_the_kind_of_an_old_motion_comes_back() {
    triangle
    data SCALAR 5126 3 '0 1 2'
    for case in 'fx fx' 'cycle 0'; do
        gltf "$MESH,$ONE_NODE,'animations':[{'samplers':[{'input':1,'output':0}],
            'channels':[$(channel 0 0 translation)],'extras':{'xr':'m\\tkind\\t${case% *}'}}]"
        xr-gltf2object -o a.object a.gltf
        equal "${case#* }" "$(values a.object flags motions)"
    done
}

test_members_of_the_wrong_kind() {
    triangle
    refuses "'nodes':{}" 'expected an array'
    refuses "'nodes':[1]" 'expected an object'
    refuses "'meshes':[1],$ONE_NODE" 'meshes/0 at byte'
    refuses "'extensionsRequired':[1]" 'the name of an extension'
    refuses "$MESH,'nodes':[{'mesh':2147483647}]" 'index 2147483647 is past the end'
    refuses "$MESH,'nodes':[{'mesh':2147483648}]" 'a whole number'
    refuses "'nodes':[{'translation':['1',2,3]}]" 'nodes/0/translation/0 at byte'
}
