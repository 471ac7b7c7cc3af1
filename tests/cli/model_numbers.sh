# shellcheck shell=sh disable=SC2016
# Whole results of reading and writing models and levels, on inputs with several uneven items. The
# expected values are worked out by hand. OBJ and glTF negate z and reverse each triangle.
# shellcheck source=tests/spelled/lib.sh
. "$TESTS_DIR/spelled/lib.sh"

# statements KEYWORD: their values in a.obj, on one line.
statements() {
    sed -n "s/^$1 //p" a.obj | xargs
}

test_every_faulty_face_edge_and_point_is_shown() {
    printf '%s\n' '. format err 1' 'points point 1 2 3' 'points point 4 5 6' \
        'edges edge 7 8 9 10 11 12' 'edges edge 13 14 15 16 17 18' \
        'faces face 1 0 2 0 3 4 5 6 1' 'faces face 9 1 2 3 8 4 5 6 7' '. end' | xr-level2obj -o a.obj
    equal '1 0 -2 0 3 -4 5 6 -1 9 1 -2 3 8 -4 5 6 -7 1 2 -3 4 5 -6 7 8 -9 10 11 -12 13 14 -15 16 17 -18' \
        "$(statements v)"
    equal '1 3 2 4 6 5|7 8|9 10 11 12' "$(statements f)|$(statements p)|$(statements l)"
}

test_collision_faces_share_vertices_within_each_material() {
    edit yard.cform '$2 == "vertex" { $4 = ++n }
        $2 == "triangle" { if (!done++) print ". triangle 3 1 2 9 0 0 0\n. triangle 2 0 3 1 0 0 0\n" \
            ". triangle 1 3 0 9 0 0 0\n. triangle 0 1 2 1 0 0 0\n. triangle 2 1 3 0 0 0 0"; next }' |
        xr-level2obj -o a.obj
    equal 'collision_0 collision_1 collision_9' "$(statements usemtl)"
    equal '3 2 4 3 1 4 2 4 2 3 1' "$(awk '$1 == "v" { print $3 }' a.obj | xargs)"
    equal '1 3 2 4 6 5 5 4 7 8 10 9 9 11 8' "$(statements f)"
}

# A compiled portal has room for six points, whatever its count says.
test_portals_are_fans_of_three_to_six_points() {
    fixture grove.geom
    edit grove '$2 == "portal" { for (count = 2; count <= 7; count += count == 3 ? 4 : 1)
        print "portals portal 0 1 " count " 0 0 1  2 0 1  3 1 1  2 3 1  1 3 1  0 2 1"; next }' |
        xr-pack --force -o level
    xr-level2gltf --no-textures --portals --geom grove.geom -o a.glb level
    equal 'tree_1 sector_0 sector_1 portal_1 portal_2' "$(glb a.glb 'meshes/./name')"
    equal '0 2 1' "$(glb_data a.glb meshes/3/primitives/0/indices)"
    equal '0 2 1 0 3 2 0 4 3 0 5 4' "$(glb_data a.glb meshes/4/primitives/0/indices)"
    equal '0 0 -1 2 0 -1 3 1 -1 2 3 -1 1 3 -1 0 2 -1' \
        "$(glb_data a.glb meshes/4/primitives/0/attributes/POSITION)"
}

test_a_text_scene_gives_portals_and_lights() {
    edit flags_text.part '$2 == "reference" { next }
        $2 == "class" { $3 = $1 ~ /north/ ? "portal" : "light" }
        $2 == "version" && $1 ~ /north/ { for (i = 0; i < 4; i++) print $1, "vertex_000" i, i, i * i, 7 }
        $2 == "version" && $1 ~ /south/ { print $1, "type", 1; print $1, "brightness", 2
            print $1, "color", 0.5, 0.25, 0.125, 1; print $1, "range", 3 }' | xr-pack -o a.part
    xr-level2gltf --no-textures --portals -o a.glb a.part
    equal '0 0 -7 1 1 -7 2 4 -7 3 9 -7' "$(glb_data a.glb meshes/0/primitives/0/attributes/POSITION)"
    equal 'point 1 0.5 0.25 3' "$(glb a.glb 'extensions/.*/(type|color/.|range)')"
}

# A light shines along its -z, and one without a direction shines down.
test_lights_point_along_their_direction() {
    fixture grove.geom
    while IFS='|' read -r type direction wanted; do
        awk -v type="$type" -v direction="$direction" '$1 == "lights/1" {
                if ($2 == "light_type") $3 = type
                if ($2 == "cone") $3 = 0.8
                if ($2 == "direction") $0 = $1 " direction " direction } 1' "$FIXTURES/grove.txt" |
            xr-level2gltf --no-textures --geom grove.geom -o a.glb
        near "$wanted" "$(glb a.glb 'nodes/3/rotation/.' | awk '
            { print -2 * ($1 * $3 + $4 * $2), 2 * ($4 * $1 - $2 * $3), 2 * ($1 ^ 2 + $2 ^ 2) - 1
              print 2 * ($1 * $2 + $4 * $3) }')" # the last is the height of its x axis
        equal "$type" "$(glb a.glb 'extensions/.*/1/type')"
    done <<'END'
directional|0 0 0|0 -1 0 0
directional|-9 12 -20|-0.36 0.48 0.8 0
spot|12 -20 9|0.48 -0.8 -0.36 0
END
    near '1 2 -3 0.4' "$(glb a.glb 'nodes/3/translation/.') $(glb a.glb '.*outerConeAngle')"
}

# The top of a slot is at 0.2 * y_base - 200 + 0.1 * y_height. A y_base of 0 means no ground.
test_each_grass_slot_is_a_square_of_two_metres() {
    edit yard.details '$2 == "offset_x" { $3 = 3 } $2 == "offset_z" { $3 = -5 } $2 == "size_z" { $3 = 2 }
        $2 == "slot" { if (!n++) for (i = 0; i < 4; i++)
            print "slots slot " i % 2 " " int(i / 2) " " (i == 1 ? 0 : 500 * i + 1) " " 10 * i \
                " 63 63 0 63 0 0 0 0 0 0 0 " (i != 2) " 0"
            next }' | xr-level2obj -o a.obj
    near '-6 -199.8 -10  -6 -199.8 -12  -4 -199.8 -12  -4 -199.8 -10
        -4 103.2 -12  -4 103.2 -14  -2 103.2 -14  -2 103.2 -12' "$(statements v)" 1e-4
    equal '1 3 2 1 4 3 5 7 6 5 8 7' "$(statements f)"
}

# progressive FIRST_VERTEX FIX...: five vertices and three triangles. Three splits, which restore
# the vertices from that one on, take two, none and one of the fixes.
progressive() {
    spelled ogf/v3_static old.ogf
    xr-dump old.ogf | awk -v first="$1" -v fixes="$(shift && echo "$*")" '
        $2 == "vertex" { if (!n++) for (i = 0; i < 5; i++) print $1, $2, i, i * i, 1, 0, 0, 0; next }
        $2 == "triangle" { print $1, $2, "0 1 0"; print $1, $2, "1 0 0"; $0 = $1 " triangle 0 1 1" }
        $2 == "min_vertices" { $3 = first }
        $2 == "split" { print $1, $2, "0 0 2"; print $1, $2, "0 0 0"; $0 = $1 " split 0 0 1" }
        $2 == "fix" { if (!m++) for (i = 1; i <= split(fixes, fix); i++) print $1, $2, fix[i]; next }
        1' >records
}

test_each_vertex_split_restores_its_own_vertex() {
    progressive 2 2 4 8
    xr-ogf2gltf --no-textures -o a.glb records
    equal '0 2 1 1 0 2 0 4 1' "$(glb_data a.glb meshes/0/primitives/0/indices)"
    for damaged in '3 2 4 8' '2 2 4 9' '2 2 4'; do
        # shellcheck disable=SC2086 # a list
        progressive $damaged
        exits 1 vertex_splits xr-ogf2gltf --no-textures -o b.glb records
    done
}

# Three textures have one name, the fourth has none, and the name of the last has 120 bytes.
test_surfaces_get_different_names_and_the_defaults_of_the_sdk() {
    awk '$1 ~ /^children\/0/ { held[n++] = $0; next } $1 ~ /^children\/1/ { next }
        n && !done++ {
            split("a/wood b/wood wood - c/" sprintf("%0120d", 7), textures)
            for (child = 0; child < 5; child++) for (i = 0; i < n; i++) {
                line = held[i]; sub(/\/0/, "/" child, line)
                sub(/prop.chest_wood/, child == 3 ? "" : textures[child + 1], line); print line }
        } 1' "$FIXTURES/chest.ogf.txt" | xr-ogf2object -o a.object
    equal "wood wood_2 wood_3 surface $(printf '%0100d' 0)" "$(values a.object name 'surfaces/*')"
    equal 'default default Texture 0 274 1' \
        "$(values a.object compiler_shader,game_material,uv_map,surface_flags,fvf,uv_count surfaces/wood_3)"
    equal '16 17 2 2 6 7' "$(values a.object version)" # only the second motion has marks
    equal 'visible 0.5 0.5' "$(values a.object mesh_flags,length)"
}

test_a_bone_without_settings_gets_those_of_the_sdk() {
    spelled object/object_0 plain.object
    xr-object2ogf plain.object | xr-ogf2object -o a.object
    bone=bones/$(values a.object name 'bones/*' | cut -d ' ' -f 1)
    near '0 0 1 1 0 0 1 1 0 0 1 1' "$(values a.object sdk_limit_x,sdk_limit_y,sdk_limit_z "$bone")"
    equal 'default_object rigid 1 1 10' \
        "$(values a.object game_material,joint_type,spring,damping,mass "$bone")"
}

# Angles that xr would spell otherwise are kept if they still give the bind pose.
test_bind_angles_keep_their_digits() {
    edit chest.ogf '$1 == "bones/lid" && $2 == "bind_rotation" { $3 = 2.5; $4 = -7; $5 = 4 }' |
        xr-ogf2object -o a.object
    equal '2.5 -7 4' "$(values a.object bind_rotation bones/lid)"
}

# The post is at (1, 2, 3), turned. The flag becomes its child, and must stay at (0, 1, 0).
test_a_second_root_keeps_its_place_under_a_turned_first_one() {
    edit flag.object '$2 == "parent" { $3 = "" }
        $1 == "bones/post" && $2 == "bind_offset" { $3 = 1; $4 = 2; $5 = 3 }
        $1 == "bones/post" && $2 == "bind_rotation" { $3 = 0.3; $4 = 0.5; $5 = 0.7 }' >records
    exits 0 'children of the first: 1' xr-object2ogf -o a.ogf records
    near "$(calculate 'back = conjugate(from_angles(0.3, 0.5, 0.7)); print rotate(back, "-1 -1 -3")')" \
        "$(values a.ogf bind_offset bones/flag)"
    near "$(calculate 'print conjugate(from_angles(0.3, 0.5, 0.7))')" \
        "$(calculate "print from_angles($(values a.ogf bind_rotation bones/flag | tr ' ' ,))")"
}

test_weights_that_are_missing_or_negative_are_counted() {
    edit flag.object '$2 == "weight" && ++n > 1 { $3 = n == 2 ? 0.25 : 0 }' >records
    exits 0 'bound to the first bone: 2' xr-object2ogf -o a.ogf records
    lacks stderr heaviest
    equal 0 "$(xr-dump -k vertex a.ogf | awk '{ print $NF }' | sort -u)"
    edit chest.ogf '$2 == "layout" && $3 == "link1" { $3 = "link2" } $2 == "columns" { next }
        $2 == "vertex" { $NF = "0\t1\t" (++n <= 3 ? 1.002 : n <= 7 ? 1.0005 : 0.5) }' >records
    exits 0 'negative weights are left out: 3' xr-ogf2object -o a.object records
}

# float_level ELEMENT...: the level `yard`, whose vertices have these elements, each an offset, a
# type and a usage. The vertices are read from standard input.
float_level() {
    {
        printf '%s\n' '. format geom 1' 'header version 14' 'header quality draft'
        printf 'vertex_buffers/0 element 0 %s 0\n' "$@"
        sed 's|^|vertex_buffers/0 vertex |'
        printf 'index_buffers/0 triangle %s\n' '0 1 2' '3 1 0'
        echo '. end'
    } | xr-pack -o level.geom
    xr-pack -o level "$FIXTURES/yard.txt"
}

test_level_vertices_may_be_floats_and_may_lack_parts() {
    printf '%s\n' '1 2 3 0.36 0.48 0.8 0.5 2' '4 2 7 0.48 0.8 0.36 3 4' '1 8 3 0.8 0.36 0.48 5 6' \
        '9 9 8 0 -1 0 7 8' >vertices
    float_level '0 float3 0 position' '12 float3 0 normal' '24 float2 0 texcoord' <vertices
    xr-level2obj -o a.obj level
    near '0.36 0.48 -0.8 0.48 0.8 -0.36 0.8 0.36 -0.48 0 -1 0' "$(statements vn)"
    near '0.5 -1 3 -3 5 -5 7 -7' "$(statements vt)"
    cut -d ' ' -f 1-3 vertices >places
    float_level '0 float3 0 position' <places
    xr-level2obj -o a.obj level
    equal '1 2 -3 4 2 -7 1 8 -3 9 9 -8||0 1 0 1 0 1 0 1' \
        "$(statements v)|$(statements vn)|$(statements vt)"
    float_level '0 float3 0 normal' <places
    exits 1 'no position' xr-level2obj level
}

# Visual 4, here in no sector, has the indices 0 1 2 0 1 2 0 2 3, which end the buffer.
test_a_window_counts_from_the_start_of_its_range() {
    fixture grove.geom
    while read -r status start count wanted; do
        awk -v window="$start $count 4" '$1 == "visuals/4/windows" && $2 == "window" && !n++ {
            $0 = $1 " window " window } $1 !~ /^sectors\/1|^portals|^sectors\/0\/portals/' \
            "$FIXTURES/grove.txt" | xr-pack --force -o level
        exits "$status" '' xr-level2gltf --no-textures --geom grove.geom -o a.glb level
        [ "$status" = 1 ] || equal "no_sector $wanted" \
            "$(glb a.glb meshes/2/name) $(glb_data a.glb meshes/2/primitives/0/indices)"
    done <<'END'
0 0 1 0 2 1
0 6 1 0 3 2
0 4 1 1 0 2
1 7 1
END
}

test_loops_and_unknown_parents_are_counted() {
    while read -r body lid count; do
        edit chest.ogf '$2 == "parent" { $3 = $1 ~ /body/ ? "'"$body"'" : "'"$lid"'" }' |
            xr-pack --force -o a.ogf
        exits 0 "become roots: $count" xr-ogf2gltf --no-textures -o a.glb a.ogf
    done <<'END'
lid body 1
body lid 2
ghost body 1
ghost ghost 2
END
}
