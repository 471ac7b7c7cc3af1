# shellcheck shell=sh disable=SC2016
# Also xr-level2obj.
# shellcheck source=tests/export_lib.sh
. "$TESTS_DIR/export_lib.sh"

GROVE=gamedata/levels/grove

test_a_level_has_sectors_trees_and_lights() {
    sample_tree
    exits 0 'visuals lose their baked lighting: 4' xr-level2gltf -o a.glb $GROVE
    equal 'tree_1 tree_2 light_0 light_1 sector_0 sector_1' "$(glb a.glb 'nodes/./name')"
    equal '0 0 1 2' "$(glb a.glb 'nodes/./mesh')"
    near '1 0 -3  0 -0.707107 0 0.707107  2 3 1' "$(glb a.glb 'nodes/0/(translation|rotation|scale)/.')"
    has glb.txt 'visuals/1/tree\tlight_bias'
    equal 'directional 1 1 1 1 point 1 0.5 0 4 8' "$(glb a.glb 'extensions/.*')"
    # The sun shines along its -z.
    near '0.6 -0.8 0' "$(glb a.glb 'nodes/2/rotation/.' |
        awk '{ print -2 * ($1 * $3 + $4 * $2), 2 * ($4 * $1 - $2 * $3), 2 * ($1 ^ 2 + $2 ^ 2) - 1 }')"
    equal 'MASK leaves chest_wood' "$(glb a.glb 'materials/./alphaMode|images/./name')"
    xr-level2gltf $GROVE/level 2>/dev/null | cmp - a.glb
}

test_packed_vertices_and_windows() {
    sample_tree
    xr-level2gltf --no-textures -o a.glb $GROVE
    equal '0 0.5 0 0 1 0 1 0.5' "$(glb_data a.glb meshes/0/primitives/0/attributes/TEXCOORD_0)"
    equal '0 0 0 0.5 1 0.5 1 0' "$(glb_data a.glb meshes/2/primitives/0/attributes/TEXCOORD_0)"
    near '0 0 1 0 0 1 0 0 1 0 0 1' "$(glb_data a.glb meshes/0/primitives/0/attributes/NORMAL)" 0.01
    equal '0 2 1 0 3 2' "$(glb_data a.glb meshes/2/primitives/0/indices)"
}

test_an_obj_is_in_world_space() {
    sample_tree
    exits 0 'objects without a mesh are left out: 2' xr-level2obj --textures -o a.obj $GROVE
    equal '8 39 -2.333333 0 0 0 8 3 4' "$(obj_facts a.obj)"
    equal 'sector_0 sector_1 tree_1 tree_2' "$(sed -n 's/^g //p' a.obj | xargs)"
    near '-1 0 0' "$(grep '^vn' a.obj | sed -n '9s/vn//p')" 0.02
    has a.mtl 'map_d trees/leaves.png'
    cmp trees/leaves.png prop/chest_wood.png
}

test_collision_portals_and_grass_on_request() {
    sample_tree
    mv $GROVE/level.cform $GROVE/LEVEL.CFORM
    xr-level2gltf --collision --portals --grass -o a.glb $GROVE
    equal 'collision grass_slots portal_0' "$(glb a.glb 'nodes/[6-9]/name')"
    equal 'collision_7' "$(glb a.glb materials/2/name)"
    near '0 0.1 0 0 0.1 -2 2 0.1 -2 2 0.1 0' "$(glb_data a.glb meshes/4/primitives/0/attributes/POSITION)"
    equal '4 0 0 4 3 0 4 3 -4 4 0 -4' "$(glb_data a.glb meshes/5/primitives/0/attributes/POSITION)"
    rm $GROVE/level.details
    exits 0 "$GROVE/level.details is not found" xr-level2gltf --grass -o a.glb $GROVE
}

test_side_files_alone() {
    sample_tree
    odd_samples
    equal '2 16 0 0 0 0 4 0 4' "$(edit yard.cform '$2 == "triangle" { $6 = n++ }' | xr-level2obj | tee a.obj | obj_facts)"
    equal 'collision_0 collision_1' "$(sed -n 's/^usemtl //p' a.obj | xargs)"
    near "$(xr-dump -k face $GROVE/level.hom | awk '{ print $3, $4, -$5, $6, $7, -$8, $9, $10, -$11 }')" \
        "$(xr-level2obj $GROVE/level.hom | sed -n 's/^v //p')"
    equal 'f 1 3 2 p 4 l 5 6' "$(xr-level2obj edge.err | grep '^[fpl] ' | xargs)"
    xr-level2gltf -o a.glb edge.err
    equal 'faces points 0 edges 1' "$(glb a.glb 'meshes/./name|meshes/.*/mode')"
    equal '0 0 -1 0 2 -1' "$(glb_data a.glb meshes/2/primitives/0/attributes/POSITION)"
    xr-level2gltf -C out $GROVE/level.hom $GROVE/level.details
    equal 'level.details.glb level.hom.glb' "$(cd out/$GROVE && echo *)"
}

test_geometry_that_is_missing_or_of_another_level() {
    fixture grove yard.geom grove.geom yard.hom
    exits 1 'name the geometry with --geom' xr-level2gltf -o a.glb - <grove
    exits 1 'visuals/1: its vertices are out of range' xr-level2gltf --geom yard.geom -o a.glb grove
    exits 1 'expected geom' xr-level2gltf --geom yard.hom -o a.glb grove
    edit grove '$2 == "index_range" { $4 = 12 }' >edited
    exits 1 'its indices are out of range' xr-level2gltf --geom grove.geom -o a.glb edited
    edit grove '$2 == "vertex_range" { $5 = 3 }' >edited
    exits 1 'an index is past its vertices' xr-level2gltf --geom grove.geom -o a.glb edited
    edit grove '$2 == "window_set" { $3 = 1 }' >edited
    exits 1 'its window set is out of range' xr-level2gltf --geom grove.geom -o a.glb edited
    edit grove '$2 == "visual" && $3 == 2 { $3 = 3 }' | xr-pack --force -o circle 2>/dev/null
    exits 0 'would not draw them: 1' xr-level2obj --geom grove.geom circle
    has stdout 'g tree_2'
    rm grove.geom
    exits 1 'grove.geom is not found' xr-level2gltf -o a.glb grove
    absent a.glb
}

test_scenes_place_library_objects() {
    sample_tree
    for scene in flags.part flags_text.part flags.level flags.group; do
        xr-level2obj "rawdata/$scene" >a.obj
        near '4 2 0 0 1 -4 0.877583 2 4.479426' "$(obj_facts a.obj)"
    done
    xr-level2gltf -o a.glb rawdata/flags.group
    equal 'flags north 0 south 0' "$(glb a.glb 'nodes/./(name|mesh)')"
    near '0 0 -4 0 0.247404 0 0.968912' "$(glb a.glb 'nodes/1/(translation|rotation)/.')"
    equal 'props\\flag flag_red' "$(glb a.glb '(meshes|images|skins)/./name')"
    has glb.txt 'objects/south\treference\tprops\\flag'
}

test_a_mirrored_object_keeps_its_outside() {
    sample_tree
    edit flags.part '$2 == "rotation" { $4 = 0 } $2 == "scale" && !n++ { $3 = -2 }' >scene
    xr-level2obj -L rawdata/objects scene >a.obj
    equal 'f 1/1/1 2/2/2 3/3/3 f 5/5/5 7/7/7 6/6/6' "$(grep '^f' a.obj | sed -n '1p;3p' | xargs)"
    equal 'vn 0 0 1' "$(grep '^vn' a.obj | sort -u)"
    xr-level2gltf -L rawdata/objects scene >a.glb
    equal '0 0 0 1 -2 1 1' "$(glb a.glb 'nodes/0/(rotation|scale)/.')"
}

test_a_missing_object_is_an_empty_node() {
    fixture flags.part
    exits 0 'props/flag.object is not found; say where to look with -L' xr-level2gltf -o a.glb flags.part
    equal 1 "$(wc -l <stderr)"
    equal 'north south' "$(glb a.glb 'nodes/./(name|mesh)')"
    exits 1 'there is no mesh in it' xr-level2obj flags.part
    sample_tree
    edit flags.part '$2 == "reference" { $3 = n++ ? "gone" : "PROPS/flag.object" }' | xr-level2obj >a.obj
    equal 'north south' "$(sed -n 's/^g //p' a.obj | xargs)"
    equal 2 "$(grep -c '^f' a.obj)"
}

test_a_main_file_takes_the_parts_of_its_folder() {
    sample_tree
    printf '[guid]\nguid_g0 = 1\nguid_g1 = 2\n[level_options]\nversion = 12\n' >rawdata/town.level
    exits 1 'the folder of its parts rawdata/town is not found' xr-level2gltf -o a.glb rawdata/town.level
    mkdir rawdata/Town
    cp rawdata/flags.part rawdata/Town/scene_object.part
    printf '%s\n' '[guid]' '[main]' 'objects_count = 2' \
        '[object_0]' 'clsid = 3' 'name = lamp' 'type = 2' 'color = 1, 1, 1, 0' 'brightness = 0.5' \
        'range = 4' 'cone = 1' \
        '[object_1]' 'clsid = 9' 'name = door' 'vertex_0000 = 0, 0, 1' 'vertex_0001 = 0, 2, 1' \
        'vertex_0002 = 1, 2, 1' >rawdata/Town/light.part
    xr-level2gltf --portals -o a.glb rawdata/town.level
    equal 'lamp door north south door' "$(glb a.glb 'nodes/./name')"
    equal 'spot 1 1 1 4 2 0.5' "$(glb a.glb 'extensions/.*')"
    equal '0 0 -1 0 2 -1 1 2 -1' "$(glb_data a.glb meshes/1/primitives/0/attributes/POSITION)"
}

test_real_levels_agree() {
    needs_corpus
    awk -F '\t' '$2 ~ /^(level|.*cform|hom|som|err)$/ && $5 > 0' "$XR_CORPUS/FACTS.tsv" |
        cut -f 1,5,9-16 | while IFS=$TAB read -r file rest; do
        xr-level2obj "$XR_CORPUS/$file" 2>/dev/null | obj_facts -v file="$file" -v facts="$rest"
    done
}

test_a_folder_gives_its_levels_and_scenes() {
    sample_tree
    equal 'level.glb flags.group.glb flags.glb flags.part.glb flags_text.glb' \
        "$(xr-level2gltf -n -C out gamedata rawdata | sed 's|.*/||' | xargs)"
    equal "out/$GROVE/level.hom.glb" "$(xr-level2gltf -n -f hom -C out gamedata)"
}
