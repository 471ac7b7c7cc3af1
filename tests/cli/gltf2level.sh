# shellcheck shell=sh
# xr-gltf2level on scenes that are written by hand. Their z is the level's -z.
# shellcheck source=tests/gltf_lib.sh
. "$TESTS_DIR/gltf_lib.sh"
# shellcheck source=tests/level_lib.sh
. "$TESTS_DIR/level_lib.sh"

# scene NODES [MEMBERS]: mesh 0 is a level square of 2 m that faces up, meshes 1 and 2 are that with
# an alpha-tested and a blended material, and mesh 3 is one whose material has $extras.
scene() {
    views='' accessors='' next=0
    rm -f a.bin
    data VEC3 5126 6 '-1 0 -1  -1 0 1  1 0 -1  1 0 -1  -1 0 1  1 0 1'
    data VEC2 5126 6 "0 0  0 ${tiles:-1}  ${tiles:-1} 0  ${tiles:-1} 0  0 ${tiles:-1}  ${tiles:-1} ${tiles:-1}"
    meshes=$(for i in 0 1 2 3; do
        printf "{'primitives':[{'attributes':{'POSITION':0,'TEXCOORD_0':1},'material':%d}]}," $i
    done)
    gltf "'meshes':[${meshes%,}],'nodes':[$1],${2:+$2,}
        'materials':[{'name':'ground'},{'name':'net','alphaMode':'MASK'},{'name':'glass','alphaMode':'BLEND'},
                     {'name':'${material:-special}',${members:+$members,}'extras':{${extras-}}}]"
}

# square MESH HALF_SIDE X Y Z [MEMBERS]
square() {
    echo "{'mesh':$1,'scale':[$2,1,$2],'translation':[$3,$4,$5]${6:+,$6}}"
}

GROUND=$(square 0 10 0 0 0)
SHELF=$(square 0 0.25 -9 0.5 -9) # so that the scene is not flat
UPRIGHT="'rotation':[0.70710678,0,0,0.70710678]" # it faces the level's -z

# light_at X Y Z: the sky and the sun of a vertex of the level in `out`.
light_at() {
    level_corners out | awk -v x="$1" -v y="$2" -v z="$3" '$3 == x && $4 == y && $5 == z && !n++ { print $10, $11 }'
}

test_any_scene_becomes_a_level_that_lint_passes() {
    scene "$GROUND,$(square 1 1 0 2 0),$(square 2 1 4 2 0)"
    exits 0 '' xr-gltf2level -C out a.gltf
    equal '' "$(cat stderr)"
    equal 'level level.cform level.geom level.geomx level.ltx' "$(cd out && echo *)"
    exits 0 '' xr-lint out
    equal '' "$(cat stdout)"
    level_sums out | cut -d ' ' -f 1,2,4 >sums
    equal '0 def_shaders\def_aref_v,net 4.000
0 def_shaders\def_trans_v,glass 4.000
0 def_shaders\def_vertex,ground 400.000' "$(cat sums)"
    collision_faces out >faces
    equal 6 "$(grep -c 'material 0 sector 0$' faces)"
    has faces '-10,0,-10 10,0,10 10,0,-10' # clockwise from above
    equal directional "$(values out/level light_type)"
    equal 1 "$(xr-dump -k glow out/level | wc -l)"
    equal '' "$(values out/level.geomx vertex)"
}

test_the_bytes_of_a_vertex_are_those_of_the_format() {
    scene "$(square 0 0.5 0 0 0),$SHELF"
    xr-gltf2level -C out a.gltf
    # After the header, two counts and seven elements: -0.5 0 0.5; the normal (z, y, x) with the sky
    # of 166 directions in 196; u along +x; v along -z; no lamps and full sun; and the UV 0 0.
    equal '000000bf000000000000003f80ff80d88080ff00008080000000008000000000' \
        "$(od -An -v -tx1 -j 84 -N 32 out/level.geom | tr -d ' \n')"
    # The game reads 520 bytes from the start of the elements, at byte 24.
    [ "$(wc -c <out/level.geom)" -ge 544 ] || fail 'level.geom ends too soon'
}

test_roofs_cast_shadows_by_their_alpha() {
    for case in '0 0 0' '1 108 64' '2 216 128'; do
        scene "$(square 0 1 0 0 0),$(square "${case%% *}" 3000 0 1 0)"
        xr-gltf2level --max-edge 9000 -C out a.gltf
        near "${case#* }" "$(light_at -1 0 -1)" 1
    done
}

test_the_shadow_falls_along_the_scenes_sun() {
    # The usual sun is 25 degrees high, so a roof 2 m up shades the ground 4 m along x and 1.6 along z.
    roof=$(square 0 1 -3.98 2 1.61)
    scene "$GROUND,$roof"
    xr-gltf2level -C out a.gltf
    equal 0.000 "$(light_at 0 0 0 | cut -d ' ' -f 2)"
    equal 128.000 "$(light_at -3.75 0 -1.25 | cut -d ' ' -f 2)"
    scene "$GROUND,$roof,{'rotation':[-0.70710678,0,0,0.70710678],'extensions':{'KHR_lights_punctual':{'light':0}}},
        {'translation':[1,2,3],'extensions':{'KHR_lights_punctual':{'light':1}}}" \
        "'extensions':{'KHR_lights_punctual':{'lights':[{'type':'directional'},{'type':'point','color':[1,0.5,0],'range':7}]}}"
    exits 0 'new lamps light only what moves' xr-gltf2level -C out a.gltf
    equal 128.000 "$(light_at 0 0 0 | cut -d ' ' -f 2)"
    equal 0.000 "$(light_at -3.75 0 -1.25 | cut -d ' ' -f 2)"
    near '0 -1 0' "$(values out/level direction lights/0)"
    equal '1 0.5 0 1|1 2 -3|7' "$(values out/level color lights/1)|$(values out/level position lights/1)|$(values out/level range lights/1)"
}

test_long_edges_are_halved_without_cracks_and_meshes_cut_by_place() {
    scene "$(square 0 100 0 0 0),$SHELF"
    xr-gltf2level --max-edge 5 -C out a.gltf
    # Each inner edge must be run through once in each direction, and none is longer than 5 m.
    level_corners out | awk '$4 == 0 { x[n % 3] = $3; z[n % 3] = $5 } $4 == 0 && ++n % 3 == 0 {
            for (i = 0; i < 3; i++) { j = (i + 1) % 3; edge[x[i] " " z[i] " " x[j] " " z[j]]++
                long += (x[i] - x[j]) ^ 2 + (z[i] - z[j]) ^ 2 > 25 } }
        END { for (e in edge) { split(e, p, " ")
                  if (!((p[3] " " p[4] " " p[1] " " p[2]) in edge)) border += sqrt((p[1] - p[3]) ^ 2 + (p[2] - p[4]) ^ 2) }
              print n / 3, long, border }' >facts
    equal '8192 0 800' "$(cat facts)"
    xr-dump out/level | awk '$2 == "type" { mesh = $3 == "normal" } mesh && $2 == "sphere_radius" { n++; wide += $3 > 32 }
        END { print (n >= 32), wide }' >facts
    equal '1 0' "$(cat facts)"
    equal 4 "$(collision_faces out | wc -l)"
    exits 0 '' xr-lint out
}

test_uvs_past_the_formats_reach_are_shifted_by_whole_tiles() {
    tiles=200 scene "$GROUND,$SHELF"
    xr-gltf2level --max-edge 100 -C out a.gltf
    level_corners out | awk 'function off(a) { a -= int(a + (a < 0 ? -0.5 : 0.5)); return a * a > 1e-6 }
        $4 == 0 { n++; wrong += off($6 - ($3 + 10) * 10) || off($7 - (10 - $5) * 10); u[n % 3] = $6 - $3 * 10 }
        $4 == 0 && n % 3 == 0 { torn += (u[0] - u[1]) ^ 2 + (u[0] - u[2]) ^ 2 > 1e-4 }
        END { print (n > 300), wrong, torn }' >facts
    equal '1 0 0' "$(cat facts)"
}

test_a_two_sided_surface_gets_both_sides() {
    members="'doubleSided':true" scene "$SHELF,$(square 3 0.5 0 1 0)"
    xr-gltf2level -C out a.gltf
    equal '-1.000 1.000' "$(level_corners out | awk '$2 ~ /special/ { print $17 }' | sort -u | xargs)"
    equal 6 "$(collision_faces out | wc -l)"
}

test_five_sets_of_uvs_do_not_make_an_exported_level() {
    scene "$GROUND,$SHELF"
    xr-gltf2level -C one a.gltf
    sed 's/"TEXCOORD_0":1/&,"TEXCOORD_1":1,"TEXCOORD_2":1,"TEXCOORD_3":1,"TEXCOORD_4":1/g' a.gltf >b.gltf
    has b.gltf TEXCOORD_4
    xr-gltf2level -C five b.gltf
    diff -r one five
}

test_custom_properties_choose_the_shader_and_the_collision() {
    extras="'shader':'effects/water','texture':'water/pond','game_material':'12'" \
        scene "$GROUND,$(square 3 1 0 1 0),$(square 0 1 5 1 0 "'extras':{'collision':0}")"
    xr-gltf2level -C out a.gltf
    level_sums out >sums
    has sums 'effects\water,water\pond'
    equal '0 0 12 12' "$(collision_faces out | cut -d ' ' -f 5 | sort | xargs)"
    # These would make the game abort on vertices that have no light map.
    for shader in default levels/zaton_earth models/model; do
        extras="'shader':'$shader'" scene "$GROUND,$(square 3 1 0 1 0)"
        exits 0 'meshes get the shader of a new mesh' xr-gltf2level -C out a.gltf
        equal ' def_shaders\def_vertex def_shaders\def_vertex effects\glow' "$(values out/level shader)"
    done
}

test_game_materials_go_by_name_and_must_not_be_dynamic() {
    mkdir game
    fixture gamemtl.xr
    mv gamemtl.xr game
    extras="'game_material':'Materials/Earth'" scene "$GROUND,$(square 3 1 0 1 0)"
    exits 0 'no gamemtl.xr was found' xr-gltf2level -C out a.gltf
    xr-gltf2level -G game -C out a.gltf
    equal '0 0 5 5' "$(collision_faces out | cut -d ' ' -f 5 | sort | xargs)"
    material=materials/earth scene "$GROUND,$(square 3 1 0 1 0 "'name':'Collision.001'")"
    xr-gltf2level -G game -C out a.gltf
    equal '0 0 5 5' "$(collision_faces out | cut -d ' ' -f 5 | sort | xargs)"
    equal 1 "$(level_sums out | wc -l)"
    for case in 'default_object|is dynamic' '83|is dynamic' 'cheese|does not have'; do
        extras="'game_material':'${case%|*}'" scene "$GROUND,$(square 3 1 0 1 0)"
        exits 1 "${case#*|}" xr-gltf2level -G game -C refused a.gltf
    done
    absent refused
}

test_trees_share_their_vertices_and_are_lit_where_they_stand() {
    scene "$GROUND,$(square 0 1 5 1 0 "'name':'Tree.001',$UPRIGHT"),$(square 0 1 100 1 0 "'name':'tree_oak',$UPRIGHT"),
        $(square 0 50 100 2.1 0 "'name':'treehouse'")"
    xr-gltf2level -C out a.gltf
    exits 0 '' xr-lint out
    equal 'tree_plain tree_plain' "$(xr-dump -k type out/level | grep tree | cut -f 3 | xargs)"
    equal 1 "$(xr-dump out/level | awk '$2 == "type" { t = $3 } t ~ /tree/ && $2 == "vertex_range" { print $3, $4 }' | sort -u | wc -l)"
    near '0 0 0 0.53 0.31 0 0 0 0 0' "$(values out/level light_scale)" 0.02
    level_sums out >sums
    has sums 'flora\trunk_wave,ground 4 8.000'
    equal 8 "$(collision_faces out | wc -l)"
}

test_a_tree_far_from_its_origin_is_told() {
    views='' accessors='' next=0
    data VEC3 5126 6 '0 50 0  0 50 1  1 50 0  1 50 0  0 50 1  1 52 1'
    gltf "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],'nodes':[{'mesh':0,'name':'tree'}]"
    exits 0 'trees have their origin far from them' xr-gltf2level -C out a.gltf
}

# Two rooms side by side, with an opening between them at z = 0.
ROOMS="$(square 0 5 0 0 -5 "'name':'sector_0'"),$(square 0 5 0 0.1 5 "'name':'Sector_1.001'")"

test_sectors_and_portals_are_found_by_the_ground_below() {
    scene "$ROOMS,$(square 0 1 0 1.1 0 "'name':'portal_0',$UPRIGHT"),$(square 1 0.5 0 1 3),$(square 2 0.5 0 1 -3)"
    exits 0 '' xr-gltf2level -C out a.gltf
    equal '' "$(cat stderr)"
    exits 0 '' xr-lint out
    equal '0 glass 0 ground 1 net 1 ground' "$(level_sums out | sed 's/ [^,]*,/ /' | cut -d ' ' -f 1,2 | xargs)"
    equal '0 0 0 0 1 1 1 1' "$(collision_faces out | cut -d ' ' -f 7 | sort | xargs)"
    equal '0 0' "$(values out/level portal_id)"
    # Its points go clockwise as seen from sector 1, which is in front.
    near '1 0 4  -1 2.1 0  1 2.1 0  1 0.1 0  -1 0.1 0  0 0 0  0 0 0' "$(values out/level portal)"
}

test_a_portal_faces_as_the_ground_below_says() {
    # These are the records of a portal that was exported somewhere else.
    moved='"xr":"portal\u0009front\u00095"'
    for extras in "'front':0,'back':1" "$moved"; do
        scene "$ROOMS,$(square 0 1 0 1.1 0 "'name':'portal_0',$UPRIGHT,'extras':{$extras}")"
        xr-gltf2level -C out a.gltf
        equal '1 0' "$(values out/level portal | cut -d ' ' -f 1,2)"
    done
}

test_a_portal_must_join_two_sectors() {
    scene "$ROOMS,$(square 0 1 0 1.1 3 "'name':'portal_0',$UPRIGHT")"
    exits 1 'the same one on both sides' xr-gltf2level -C out a.gltf
    scene "$ROOMS,$(square 0 1 0 1.1 3 "'name':'portal_0',$UPRIGHT,'extras':{'front':0,'back':2}")"
    exits 1 'one that the scene lacks' xr-gltf2level -C out a.gltf
    absent out
    scene "$ROOMS"
    exits 0 'sectors have no portal' xr-gltf2level -C out a.gltf
}

test_occluders_become_level_hom() {
    material=occluders_two_sided scene "$GROUND,$SHELF,$(square 3 1 0 1 0 "'name':'occluders'"),$(square 0 1 0 2 0 "'name':'occluders.001'")"
    xr-gltf2level -C out a.gltf
    equal '1,1 1,1 2,0 2,0' "$(xr-dump -k face out/level.hom | awk '{ print $4 "," $12 }' | xargs)"
    equal 4 "$(collision_faces out | wc -l)"
    scene "$GROUND,$SHELF"
    exits 0 'level.hom is still there' xr-gltf2level -C out a.gltf
}

test_scenes_that_make_no_level_are_refused_with_the_cause() {
    while IFS='|' read -r nodes message; do
        scene "$nodes"
        exits 1 "$message" xr-gltf2level -C out a.gltf
    done <<END
{'name':'camera'}|the scene is empty
$(square 0 0 0 0 0)|the scene is flat
$(square 0 1 0 0 0 "$UPRIGHT")|the scene is flat or has only walls
$(square 0 90000 0 0 0)|too many vertices
$(square 0 1 200000 0 0)|within 100000 m
$(square 0 1 0 0 0 "'name':'sector_65535'")|sectors are numbered from 0 to 65534
$(square 0 1 0 0 0 "'extras':{'collision':false}")|nothing in the scene is solid
END
    absent out
    scene "$GROUND"
    exits 0 'the scene is flat' xr-gltf2level -C out a.gltf
    exits 2 '-C DIR' xr-gltf2level a.gltf
    exits 2 'one glTF file' xr-gltf2level -C out a.gltf a.gltf
}

test_all_files_are_written_or_none_and_level_ltx_is_kept() {
    scene "$GROUND,$SHELF"
    equal 5 "$(xr-gltf2level -n -C out a.gltf | wc -l)"
    absent out
    mkdir -p out/level.cform
    echo old >out/level
    exits 1 level.cform xr-gltf2level -C out a.gltf
    equal 'old level level.cform' "$(cat out/level) $(cd out && echo *)"
    rmdir out/level.cform
    echo '[level_map]' >out/Level.LTX
    echo old >out/LEVEL.GEOM
    xr-gltf2level -C out a.gltf
    equal 'LEVEL.GEOM Level.LTX level level.cform level.geomx' "$(cd out && echo *)"
    equal '[level_map]' "$(cat out/Level.LTX)"
    exits 0 '' xr-lint out/level
}

test_threads_change_no_byte() {
    scene "$GROUND,$(square 0 2 0 2 0),$(square 1 3 1 3 1)"
    xr-gltf2level --max-edge 0.5 -j 1 -C one a.gltf
    xr-gltf2level --max-edge 0.5 -j 5 -C five a.gltf
    diff -r one five
}
