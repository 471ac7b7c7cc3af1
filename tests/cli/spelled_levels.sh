# shellcheck shell=sh disable=SC2016
# Conversions of levels and editor scenes, against values that are worked out without xr.
# shellcheck source=tests/spelled/lib.sh
. "$TESTS_DIR/spelled/lib.sh"

FIRST=meshes/0/primitives/0

# visual NUMBER TYPE
visual() {
    printf "visuals/$1/header %s\\n" 'version 4' "type $2" 'shader_id 0' 'box_min 0 0 0' \
        'box_max 0 0 0' 'sphere_center 0 0 0' 'sphere_radius 0'
}

# level_of BUFFER [RECORD...]: a level whose first visual draws the last three of four vertices in
# that buffer of level/geom.txt, and is followed by those records; the last visual is the root. The
# vertices are at (9, 2, 3), (1, 2, 3), (2, 2, 3) and (1, 3, 3), and otherwise as spelled, but for
# the bytes 204, 51 and 255 of their normal.
level_of() {
    spelled level/geom spelled.geom
    xr-dump spelled.geom | awk -v buffer="vertex_buffers/$1" '$2 == "dumped_index" { next }
        $1 == buffer && $2 == "vertex" {
            $6 = 204; $7 = 51; $8 = 255
            $3 = 9; print; $3 = 1; print; $3 = 2; print; $3 = 1; $4 = 3
        }
        $2 == "triangle" { print $1, $2, "0 0 0" } 1' | xr-pack -o level.geom
    {
        printf '%s\n' '. format level 1' 'header version 14' 'header quality draft'
        visual 0 normal
        printf 'visuals/0/geometry %s\n' "vertex_range $1 1 3" 'index_range 0 3 3'
        shift
        printf '%s\n' "$@" 'shaders/0 shader default' 'shaders/0 texture wood'
    } >records
    printf '%s\n' "sectors/0 visual $(($(grep -c 'header type' records) - 1))" \
        'sectors/0/portals empty' '. end' | cat records - | xr-pack -o level
}

first_of() {
    glb_data a.glb "$FIRST/attributes/$1" | cut -d ' ' -f "1-$2"
}

# A base UV is (stored + fraction / 255) / 1024, that of a tree stored / 2048, and a byte of a normal
# stands for byte * 2 / 255 - 1.
test_packed_vertices_are_unpacked() {
    while IFS='|' read -r buffer uv; do
        level_of "$buffer"
        xr-level2gltf --no-textures -o a.glb level
        near "$(calculate "print join($uv, 0)" | cut -d ' ' -f 1,2)" "$(first_of TEXCOORD_0 2)" 1e-8
        near "$(calculate 'print mirror(unit("0.6 -0.6 1"))')" "$(first_of NORMAL 3)"
        equal '1 2 -3 2 2 -3 1 3 -3' "$(first_of POSITION 9)"
        equal '2 1 0' "$(glb_data a.glb $FIRST/indices)"
    done <<'END'
0|(-16 + 11 / 255) / 1024, (17 + 255 / 255) / 1024
1|(20 + 11 / 255) / 1024, (-21 + 15 / 255) / 1024
2|16 / 2048, -17 / 2048
3|0.25, 0.75
END
}

test_visuals_of_one_sector_and_shader_are_joined() {
    level_of 0 "$(visual 1 normal)" 'visuals/1/geometry vertex_range 0 0 3' \
        'visuals/1/geometry index_range 0 3 3' "$(visual 2 hierarchy)" \
        'visuals/2/child_links visual 0' 'visuals/2/child_links visual 1'
    xr-level2gltf --no-textures -o a.glb level
    equal '1 2 -3 2 2 -3 1 3 -3 9 2 -3 1 2 -3 2 2 -3' "$(glb_data a.glb $FIRST/attributes/POSITION)"
    equal '2 1 0 5 4 3' "$(glb_data a.glb $FIRST/indices)"
    equal wood "$(glb a.glb 'materials/./name')"
}

# The tree is scaled by (2, 3, 4), then turned, then moved to (10, 20, 30). The rows of its matrix
# are the images of the axes. Normals take the inverse scale.
test_a_tree_is_placed_by_its_matrix() {
    turn='turn = from_angles(0.3, 0.5, 0.7)'
    level_of 2 "visuals/0/tree matrix $(calculate "$turn"'
        print rotate(turn, "2 0 0"), 0, rotate(turn, "0 3 0"), 0, rotate(turn, "0 0 4"), 0') 10 20 30 1" \
        'visuals/0/tree light_scale 0 0 0 0 0' 'visuals/0/tree light_bias 0 0 0 0 0'
    xr-level2gltf --no-textures -o a.glb level
    near "$(calculate "$turn"'; print "10 20 -30", mirror(turn), "2 3 4"')" \
        "$(glb a.glb 'nodes/0/(translation|rotation|scale)/.')"
    xr-level2obj -o a.obj level
    near "$(calculate "$turn"'; print mirror(plus("10 20 30", rotate(turn, "2 6 12")))')" \
        "$(sed -n 's/^v //p' a.obj | sed -n 1p)"
    near "$(calculate "$turn"'; print mirror(rotate(turn, unit("0.3 -0.2 0.25")))')" \
        "$(sed -n 's/^vn //p' a.obj | sed -n 1p)"
}

# mesh_visual NUMBER FIRST_VERTEX SHADER: like the first visual of level_of, from another vertex on.
mesh_visual() {
    visual "$1" normal | sed "s/shader_id 0/shader_id $3/"
    printf "visuals/$1/geometry %s\\n" "vertex_range 2 $2 3" 'index_range 0 3 3'
}

# tree NUMBER X: makes that visual a tree, which stands at (X, 0, 0).
tree() {
    printf "visuals/$1/tree %s\\n" "matrix 1 0 0 0 0 1 0 0 0 0 1 0 $2 0 0 1" \
        'light_scale 0 0 0 0 0' 'light_bias 0 0 0 0 0'
}

test_trees_share_a_mesh_only_if_they_draw_the_same() {
    level_of 2 "$(tree 0 100; mesh_visual 1 0 0; tree 1 200; mesh_visual 2 1 0; tree 2 300
        mesh_visual 3 0 0; tree 3 400)"
    xr-level2gltf --no-textures -o a.glb level
    equal 'tree_0 tree_1 tree_2 tree_3' "$(glb a.glb 'nodes/./name')"
    equal '0 1 0 1' "$(glb a.glb 'nodes/./mesh')"
    equal '101 102 101 209 201 202 301 302 301 409 401 402' \
        "$(xr-level2obj level | awk '$1 == "v" { print $2 }' | xargs)"
    level_of 2 "$(tree 0 100; mesh_visual 1 0 0; tree 1 200)"
    equal '101 102 101 209 201 202' "$(xr-level2obj level | awk '$1 == "v" { print $2 }' | xargs)"
}

# Visuals 0 and 2 have shader 0 and visual 1 has shader 1. No sector leads to visual 3.
test_meshes_come_by_sector_then_shader_then_visual() {
    level_of 2 "$(mesh_visual 1 1 1; mesh_visual 2 0 0; mesh_visual 3 0 1; visual 4 hierarchy)" \
        'visuals/4/child_links visual 2' 'visuals/4/child_links visual 1' \
        'visuals/4/child_links visual 0' 'shaders/first shader default' 'shaders/first texture moss'
    xr-level2obj -o a.obj level
    equal 'moss 1 2 1 9 1 2 wood 1 2 1 wood 9 1 2' \
        "$(awk '$1 == "usemtl" || $1 == "v" { print $2 }' a.obj | xargs)"
}

# The buffer has four vertices and two triangles.
test_a_range_may_reach_the_end_of_its_buffer_and_no_further() {
    level_of 2
    xr-dump level >whole
    while IFS='|' read -r status key range; do
        sed "s/$key.*/$key$TAB$(echo "$range" | tr ' ' '\t')/" whole | xr-pack --force -o level
        exits "$status" '' xr-level2obj level
        [ "$status" = 0 ] || has stderr visuals/0
    done <<'END'
0|vertex_range|2 1 3
1|vertex_range|2 2 3
1|vertex_range|2 1 2
1|vertex_range|5 1 3
0|index_range|0 3 3
1|index_range|0 3 6
1|index_range|9 3 3
END
}

# A polygon of four points is two triangles.
test_a_portal_of_an_editor_scene_is_a_polygon() {
    spelled editor/group a.group
    xr-dump a.group | awk '$1 == "objects/door/points" { if (n++) next
        print $1, "point 0 0 7\n" $1, "point 2 0 7\n" $1, "point 2 3 7"; $0 = $1 " point 0 3 7" } 1' |
        xr-pack -o door.group
    xr-level2obj --portals -o a.obj door.group
    near '2 6 0 0 7 2 3 7' "$(obj_facts a.obj | cut -d ' ' -f 1,2,4-)"
}

# squares FILE: the box of each square in the OBJ of a .details, in X-Ray's axes: x, x, y, z, z.
squares() {
    xr-level2obj "$1" | awk '$1 == "v" && n++ % 4 == 0 { x = $2; z = -$4 }
        $1 == "v" && n % 4 == 3 { print x, $2, $3, z, -$4 }'
}

# A slot starts at 2 * (column - offset_x) and 2 * (row - offset_z). In version 3 its top is at
# 0.2 * y_base - 200 + 0.1 * y_height.
test_grass_slots_lie_where_the_grid_says() {
    spelled level/details_3 new.details
    near '10 12 363.3 -12 -10  12 14 -199.6 -12 -10' "$(squares new.details)" 1e-4
    spelled level/details_2 old.details
    near '-10 -8 2.5 12 14  -10 -8 4.5 14 16' "$(squares old.details)"
}

# Something grows in a slot if one layer has both a model and a density.
test_a_slot_needs_a_model_and_a_density_in_one_layer() {
    spelled level/details_3 a.details
    while IFS='|' read -r models densities count; do
        xr-dump a.details | awk -v slot="slots slot 1 0 5 5 $models 0 0 0 0 0 $densities" \
            '$2 == "slot" && n++ { $0 = slot } $2 != "dumped_index"' >records
        equal "$count" "$(squares records | grep -c .)"
    done <<'END'
63 63 63 0|0 0 0 1|2
0 63 63 63|1 0 0 0|2
0 63 0 63|0 1 0 1|1
END
}

test_collision_has_a_mesh_for_each_material() {
    spelled level/cform a.cform
    xr-level2obj a.cform >a.obj
    equal 'collision_4 collision_8195' "$(sed -n 's/^usemtl //p' a.obj | xargs)"
    equal '4 9 -6 1 2 -3 7 8 -11 7 8 -11 1 2 -3 4 9 -6' "$(sed -n 's/^v //p' a.obj | xargs)"
    equal '1 3 2 4 6 5' "$(sed -n 's/^f //p' a.obj | xargs)"
    spelled level/build_cform build.cform
    equal 'collision_3 collision_4' "$(xr-level2obj build.cform | sed -n 's/^usemtl //p' | xargs)"
}

test_both_kinds_of_fault_list_give_their_points() {
    for kind in compiler editor; do
        spelled level/err_$kind a.err
        equal '10 11 -12 13 14 -15 16 17 -18 1 2 -3 4 5 -6 7 8 -9' \
            "$(xr-level2obj a.err | sed -n 's/^v //p' | xargs)"
    done
}

# The angles of a placed object have the opposite sign to those of a bone.
test_editor_objects_are_scaled_turned_and_moved() {
    spelled editor/part_objects a.part
    xr-level2gltf --no-textures -o a.glb a.part
    for node in 0 1 2; do
        near "$(calculate 'print "1 2 -3", mirror(from_angles(-0.4, -0.5, -0.6)), "7 8 9"')" \
            "$(glb a.glb "nodes/$node/(translation|rotation|scale)/.")"
    done
    xr-gltf2part -o again.part a.glb
    near '1 2 3 0.4 0.5 0.6 7 8 9' "$(values again.part position,rotation,scale | cut -d ' ' -f 1-9)"
}
