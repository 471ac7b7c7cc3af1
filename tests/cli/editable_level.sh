# shellcheck shell=sh disable=SC2016
# A level to glTF with xr-level2gltf --editable, and back with xr-gltf2level.
# shellcheck source=tests/level_lib.sh
. "$TESTS_DIR/level_lib.sh"
# shellcheck source=tests/spelled/lib.sh
. "$TESTS_DIR/spelled/lib.sh"

# grove: the level of that name with light-map UVs, a glow, an impostor, occluders, and a collision
# mesh that has a two-sided face and one without area.
grove() {
    mkdir grove
    awk -v OFS='\t' '$2 == "vertex" && $1 ~ /0$/ { $9 = 20 * ++n; $20 = 4000 * n; $21 = -300 * n }
        $2 == "vertex" && $1 ~ /1$/ { $20 = 100 * ++n } 1' "$FIXTURES/grove.geom.txt" | xr-pack -o grove/level.geom
    awk '$1 == "glows" { $0 = "glows glow 1 2 3 0.25 3" } $2 == "dumped_index" { next }
        $1 == "visuals/3/header" && $2 == "type" { $3 = "lod" } $1 == "visuals/3/header" && $2 == "shader_id" { $3 = 4 }
        $1 == "visuals/3/child_links" && $3 == 0 { next }
        $1 == "visuals/4/header" && !n++ { for (i = 0; i < 32; i++) print "visuals/3/impostor vertex 1", i / 16, "2 0.5 0.25 1 2 3", i, "5 0 0 0" }
        $1 == "shaders/0" { print "visuals/5/header version 4\nvisuals/5/header type hierarchy\nvisuals/5/header shader_id 0"
            print "visuals/5/header box_min -9 -9 -9\nvisuals/5/header box_max 9 9 9\nvisuals/5/header sphere_center 0 0 0"
            print "visuals/5/header sphere_radius 16\nvisuals/5/child_links visual 0\nvisuals/5/child_links visual 3" }
        $1 == "sectors/0" { print "shaders/3 shader effects/glow\nshaders/3 texture glow/lamp"
            print "shaders/4 shader details/lod\nshaders/4 texture level_lods"; $3 = 5 } 1' \
        "$FIXTURES/grove.txt" | xr-pack -o grove/level
    printf '. %s\n' 'format cform 1' 'version 4' 'box_min 0 0 0' 'box_max 8 1 4' 'vertex 0 0 0' 'vertex 0 0 4' \
        'vertex 4 0 4' 'vertex 8 1 4' 'vertex 8 1 0' 'triangle 0 1 2 5 0 0 0' 'triangle 0 2 1 5 0 0 0' \
        'triangle 0 0 1 7 0 0 0' 'triangle 2 3 4 5 0 0 1' end | xr-pack -o grove/level.cform
    xr-pack -o grove/level.hom "$FIXTURES/yard.hom.txt"
    xr-level2gltf --editable --no-textures -o grove.glb grove
}

# same_records A B KEY...: of the files `level`, in any order.
same_records() {
    first=$1 second=$2
    shift 2
    for key; do
        xr-dump -k "$key" "$first/level" | cut -f 2- | sort >first.records
        [ -s first.records ] || fail "$first has no $key"
        xr-dump -k "$key" "$second/level" | cut -f 2- | sort | diff first.records -
    done
}

check_grove() {
    same_level grove "$1"
    same_records grove "$1" vertex matrix light_scale light_bias portal portal_id color direction position range
    equal '1 2 3 0.25' "$(values "$1/level" glow | cut -d ' ' -f 1-4)"
    equal 'glow\lamp' "$(values "$1/level" texture "shaders/$(values "$1/level" glow | cut -d ' ' -f 5)")"
    equal "$(xr-dump -k face grove/level.hom)" "$(xr-dump -k face "$1/level.hom" | uniq)"
    exits 0 '' xr-lint "$1"
}

test_a_level_comes_back_whole() {
    grove
    exits 0 'copy them from the original level: lmap#1_1.dds lmap#1_2.dds level_lods.dds' xr-gltf2level -C again grove.glb
    equal 1 "$(wc -l <stderr)"
    check_grove again
    touch 'again/LMAP#1_1.dds' 'again/lmap#1_2.dds' again/level_lods.dds
    exits 0 '' xr-gltf2level -C again grove.glb
    equal '' "$(cat stderr)"
}

test_a_scene_without_its_extras_is_refused() {
    grove
    sed 's/"extras":/"extraz":/g' grove.glb >bare.glb
    exits 1 'Custom Properties' xr-gltf2level -C out bare.glb
    absent out
}

test_a_scene_without_its_uv_maps_is_refused() {
    grove
    sed 's/"TEXCOORD_4"/"_EXCOORD_4"/g' grove.glb >bare.glb
    exits 1 'UVs ticked' xr-gltf2level -C out bare.glb
    absent out
    exits 0 'meshes get the shader of a new mesh' xr-gltf2level --relight -C out bare.glb
}

test_a_plain_export_is_told_from_an_editable_one() {
    grove
    xr-level2gltf --no-textures -o plain.glb grove 2>/dev/null
    exits 0 'exported without --editable' xr-gltf2level -C out plain.glb
}

# Most levels of Shadow of Chernobyl have def_aref with no light map, and some def_trans_v with one.
test_a_shader_is_kept_whatever_its_name_suggests() {
    grove
    for change in 's/default$/def_shaders\/def_trans_v/' 's/default$/def_shaders\/def_aref/; /lmap#/d'; do
        edited grove/level sed "/^shaders/{$change;}" >odd
        xr-level2gltf --editable --no-textures --geom grove/level.geom -o odd.glb odd 2>/dev/null
        xr-gltf2level -C out odd.glb
        equal "$(values odd shader shaders/1) $(values odd texture shaders/1)" \
            "$(level_sums out | awk '$1 == 1 && $2 ~ /chest/ { gsub(",", " ", $2); print $2 }')"
    done
}

# with_text OLD NEW: grove.glb with a change to its JSON, as edited.gltf.
with_text() {
    size=$(od -An -tu4 -j 12 -N 4 grove.glb | tr -d ' ')
    tail -c +$((size + 29)) grove.glb >edited.bin
    tail -c +21 grove.glb | head -c "$size" |
        sed "s|$1|$2|g; s|\"buffers\":\[{|&\"uri\":\"edited.bin\",|" >edited.gltf
}

test_a_mesh_with_another_shader_is_baked_but_not_made_solid_twice() {
    grove
    with_text '"extras":{"xr":"shaders/1' '"extras":{"shader":"def_shaders/def_vertex","game_material":"9","xr":"shaders/1'
    exits 0 'name a game material in vain' xr-gltf2level -C out edited.gltf
    level_sums out >sums
    has sums '1 def_shaders\def_vertex,prop\chest_wood '
    collision_faces grove >faces
    collision_faces out | cmp - faces
}

test_the_loss_of_collision_is_told() {
    grove
    with_text '"name":"collision_of_sector_1"' '"name":"sector_0","extras":{}'
    exits 0 'sectors have no collision' xr-gltf2level -C out edited.gltf
    with_text '"name":"collision_of_sector_' '"name":"grass_slots_'
    exits 0 'has lost its game materials' xr-gltf2level -C out edited.gltf
    with_text '"name":"collision_[0-9]' '"name":"own'
    exits 0 'only the collision objects and the new meshes are solid' xr-gltf2level -C out edited.gltf
}

test_lights_and_glows_survive_apply_transform() {
    grove
    with_text '"\(translation\)":\[1,2,-3]' '"\1":[0,0,0]'
    sed 's/"rotation":/"was":/g' edited.gltf >applied.gltf
    exits 0 'get back the exported one: 3' xr-gltf2level -C out applied.gltf
    same_records grove out direction position
    equal '1 2 3' "$(values out/level glow | cut -d ' ' -f 1-3)"
    with_text '"rotation":' '"rotation":[-0.70710678,0,0,0.70710678],"was":'
    exits 0 'the sun is not the exported one' xr-gltf2level -C out edited.gltf
}

test_a_moved_tree_loses_its_impostor_and_the_user_hears_what_is_stale() {
    grove
    sed 's/"translation":\[2,0,-1\]/"translation":[7,0,-1]/' grove.glb >moved.glb
    exits 0 'impostors are left out' xr-gltf2level -C out moved.glb
    has stderr 'but its collision was not'
    has stderr '--relight bakes it again'
    equal '' "$(values out/level vertex)"
    xr-dump -k matrix out/level >matrices
    has matrices "7${TAB}0${TAB}1${TAB}1"
    exits 0 '' xr-lint out
}

test_without_collision_objects_all_that_is_opaque_becomes_solid() {
    grove
    rm grove/level.cform
    exits 0 'there is no level.cform' xr-level2gltf --editable --no-textures -o grove.glb grove
    xr-gltf2level -C out grove.glb
    equal '0 0 1 1' "$(collision_faces out | cut -d ' ' -f 7 | xargs)"
}

test_relight_replaces_light_maps() {
    grove
    exits 0 'meshes lose their light maps' xr-gltf2level --relight -C out grove.glb
    level_sums out >sums
    lacks sums lmap
    near '16 216' "$(awk '$1 == 1 { print $4, $12 }' sums)" 12
    has sums '1 def_shaders\def_vertex,prop\chest_wood'
    collision_faces grove >faces
    collision_faces out | cmp - faces
}

test_an_old_level_is_baked_and_keeps_its_collision() {
    spelled level/level_9 old
    edited old awk -v OFS='\t' '$2 ~ /^portal/ { next }
        $1 == "collision" && $2 == "vertex" { y = $4; $4 = $5; $5 = y } 1
        $1 == "collision" && $2 == "vertex" && ++n == 3 { print "collision vertex 9 3 9" }
        $1 == "collision" && $2 == "triangle" { $3 = 3; print }' >level
    xr-level2gltf --editable --no-textures -o old.glb level 2>/dev/null
    xr-gltf2level -C out old.glb
    equal '5 5' "$(collision_faces out | cut -d ' ' -f 5 | xargs)"
    level_corners out | awk '$10 > 50 { lit++ } END { exit lit != NR || NR == 0 }'
}

test_editable_takes_only_sound_compiled_levels() {
    grove
    exits 1 'for compiled levels' xr-level2gltf --editable -o out.glb grove/level.cform
    exits 2 xr-grass2png xr-level2gltf --editable --grass -o out.glb grove
    poke grove/level.cform 96 ff
    exits 1 level.cform xr-level2gltf --editable -o out.glb grove
    absent out.glb
}

test_render_shows_the_baked_light() {
    grove
    edited grove/level.geom awk '$2 == "vertex" { $9 = 0 } 1' >dark.geom
    for geom in grove/level.geom dark.geom; do
        xr-render --light --no-textures --geom $geom --size 32 --view 0,90 -o "${geom#*/}.png" grove 2>/dev/null
    done
    png-pixels level.geom.png >lit
    png-pixels dark.geom.png >dark
    if cmp -s lit dark; then fail 'the sky light does not show'; fi
    xr-render --no-textures --geom dark.geom --size 32 -o dark.png grove
    xr-render --no-textures --size 32 -o lit.png grove
    cmp dark.png lit.png
}

real_levels() {
    needs_corpus
    find "$XR_CORPUS/xray" -name level.geom | sed 's|/level.geom$||' | sort >levels
    [ -s levels ] || fail 'the corpus has no level with its geometry'
}

test_real_levels_come_back() {
    real_levels
    while IFS= read -r level; do
        rm -rf out
        xr-level2gltf --editable --no-textures "$level/level" | xr-gltf2level -C out 2>/dev/null
        same_level "$level" out
        exits 0 '' xr-lint out
    done <levels
}

test_relight_comes_near_the_sky_light_of_the_sdk() {
    real_levels
    level=$(grep '/tss$' levels)
    xr-level2gltf --editable --no-textures "$level/level" | xr-gltf2level --relight -C out 2>/dev/null
    level_corners "$level" >theirs
    level_corners out >ours
    awk '$2 ~ /^flora/ { next } { at = $3 " " $4 " " $5 } NR == FNR { sky[at] = $10; next }
        at in sky && !seen[at]++ { error += sqrt(($10 - sky[at]) ^ 2); count++ }
        END { print count, error / count }' theirs ours >result
    read -r count error <result
    equal 2294 "$count"
    near 0 "$error" 10
}

test_a_level_comes_back_through_blender() {
    command -v blender >/dev/null || skip 'Blender is not installed'
    grove
    blender -b --factory-startup --python-exit-code 1 --python-expr "
import bpy, numpy
numpy.bool = bool  # Blender 3.4 needs this name, which later versions of numpy lack
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.import_scene.gltf(filepath='grove.glb')
bpy.ops.export_scene.gltf(filepath='same.glb', export_extras=True)
bpy.ops.mesh.primitive_cube_add(location=(6, 2, 1))
bpy.data.objects['sector_1'].select_set(True)
bpy.context.view_layer.objects.active = bpy.data.objects['sector_1']
bpy.context.selected_objects[-1].data.materials.append(bpy.context.object.data.materials[0])
bpy.ops.object.join()
bpy.ops.export_scene.gltf(filepath='joined.glb', export_extras=True)
bpy.data.objects['tree_1'].data.vertices[0].co.z += 1
bpy.ops.export_scene.gltf(filepath='bent.glb', export_extras=True)" >log 2>&1 || fail "$(cat log)"
    xr-gltf2level -C same same.glb
    check_grove same
    # Faces that were joined to a lit mesh are baked, and made solid.
    exits 0 '' xr-gltf2level -C joined joined.glb
    lacks stderr 'were changed'
    equal '24.000' "$(level_sums joined | awk '$1 == 1 && $2 ~ /def_vertex/ { print $4 }')"
    equal 16 "$(collision_faces joined | wc -l)"
    exits 0 'were changed' xr-gltf2level -C bent bent.glb
}
