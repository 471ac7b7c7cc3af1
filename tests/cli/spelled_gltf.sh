# shellcheck shell=sh disable=SC2016
# Small glTF files at the edges of what its specification allows, against values worked out by hand.
# shellcheck source=tests/gltf_lib.sh
. "$TESTS_DIR/gltf_lib.sh"

# A quarter of the way from no rotation to a turn of 2 about Y is a turn of 0.5. The mirror in Z
# reverses it.
test_rotations_are_interpolated_along_the_arc() {
    data SCALAR 5126 2 '0 1'
    data VEC4 5126 2 '0 0 0 1  0 0.841471 0 0.540302'
    gltf "'nodes':[{}],'animations':[{'channels':[{'sampler':0,'target':{'node':0,'path':'rotation'}}],
        'samplers':[{'input':0,'output':1}]}]"
    xr-gltf2anm --fps 4 -o a.anm a.gltf
    near '0 0 0 0 -0.247404 0 0.968912' "$(pose a.anm - 1)" 1e-4
}

test_interleaved_vertices_are_read_by_their_stride() {
    data VEC3 5126 3 '9  0 0 1 9  2 0 1 9  0 3 1' "'byteOffset':4"
    views=$(echo "$views" | sed 's/}/,"byteStride":16}/')
    gltf "$MESH,'nodes':[{'mesh':0}]"
    near '1 3 0 0 -1 2 3 -1' "$(facts | cut -d ' ' -f 1,2,4-)"
}

# Each row changes a sound file with sed, and names the place that the message must give.
test_each_bound_is_exact() {
    data VEC3 5126 3 '0 0 1  1 0 1  0 1 1' "'sparse':{'count':1,
        'indices':{'bufferView':1,'componentType':5123},'values':{'bufferView':0}}"
    data SCALAR 5123 2 'i16 1 3'
    data SCALAR 5126 2 '0 1'
    data VEC3 5126 2 '0 0 0  1 0 0'
    gltf "$MESH,'nodes':[{'mesh':0,'scale':[1,1,1]}],'animations':[{'channels':[{'sampler':0,
        'target':{'node':0,'path':'translation'}}],'samplers':[{'input':2,'output':3}]}]"
    sed 's/"values":{"bufferView":0/&,"byteOffset":12/' a.gltf >sound.gltf
    while IFS='|' read -r status place change; do
        sed "$change" sound.gltf >b.gltf
        exits "$status" "$place" xr-gltf2object b.gltf
    done <<'END'
0||s/"byteLength":36/&,"byteStride":12/
1|stride|s/"byteLength":36/&,"byteStride":11/
1|36|s/"byteLength":36/"byteLength":35/
1|73|s/"byteLength":24/"byteLength":25/
1|indices|s/"indices":{/&"byteOffset":2,/
1|mode|s/"attributes"/"mode":7,&/
0||s/"attributes"/"mode":6,&/
1|count|s/"count":3/"count":-1/
1|count|s/"count":3/"count":2.5/
1|5127|s/5126/5127/
1|5119|s/5126/5119/
1|scale|s/\[1,1,1\]/[1,1e99,1]/
1|SMOOTH|s/"input"/"interpolation":"SMOOTH",&/
1|1.0|s/"2.0"/"1.0"/
1|base64|s/a\.bin/data:,abc/
1|base64|s/a\.bin/data:;base64,ab*c/
END
    echo '{}' | cat sound.gltf - >b.gltf
    exits 1 b.gltf xr-gltf2object b.gltf
}

# A pair of surrogates is one character, and Windows-1251 lacks it.
test_a_letter_that_the_game_lacks_becomes_one_underscore() {
    triangle
    gltf "$MESH,'nodes':[{'mesh':0,'name':'a\\ud83d\\ude00b\\u00e9\\u044f'}]"
    xr-gltf2object -o a.object a.gltf 2>stderr
    has stderr 1251
    equal 'a_b_я' "$(values a.object name 'meshes/*' | cut -d ' ' -f 1)"
}
