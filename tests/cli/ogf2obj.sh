# shellcheck shell=sh disable=SC2016
# shellcheck source=tests/export_lib.sh
. "$TESTS_DIR/export_lib.sh"

test_axes_winding_and_uv() {
    equal 'g mesh_0
usemtl detail/grass
v -0.1 0 -1
v 0 0.5 -2
v 0.1 0 -3
vt 0 0
vt 0.5 1
vt 1 0
f 1/1 3/3 2/2' "$(edit blade.dm '$2 == "vertex" { $5 = ++n }' | xr-ogf2obj)"
}

test_a_model_and_its_materials() {
    fixture chest.ogf
    exits 0 'bones, which OBJ cannot hold, are left out: 2' xr-ogf2obj -o 'my chest.obj' chest.ogf
    has stderr 'motions, which OBJ cannot hold, are left out: 2'
    equal 'mtllib my chest.mtl' "$(head -n 1 'my chest.obj')"
    equal "$(xr-info chest.ogf | cut -f 7) $(values chest.ogf box_min header) $(values chest.ogf box_max header)" \
        "$(obj_facts 'my chest.obj' | cut -d ' ' -f 1,4-)"
    equal 'prop/chest_wood.dds prop/chest_iron.dds' "$(sed -n 's/^map_Kd //p' 'my chest.mtl' | xargs)"
    edit chest.ogf '$2 == "texture" { $3 = "a" } $2 == "shader" { $3 = n++ }' | xr-ogf2obj >a.obj
    equal 'a a~2' "$(sed -n 's/^usemtl //p' a.obj | xargs)"
    lacks a.obj mtllib
}

test_objects_and_grass_keep_their_names() {
    equal 'g cloth' "$(xr-ogf2obj "$FIXTURES/flag.object.txt" | grep '^g')"
    equal 'g model_0' "$(xr-ogf2obj "$FIXTURES/yard.details.txt" | grep '^g')"
}

test_textures_become_png() {
    sample_tree
    rm gamedata/textures/prop/Chest_Iron.dds
    mkdir out
    exits 0 '' xr-ogf2obj --textures -n -o out/a.obj gamedata/meshes/chest.ogf
    equal 'out/a.obj out/prop/chest_wood.png out/a.mtl' "$(xargs <stdout)"
    equal out "$(find out)"
    exits 0 'textures/prop/chest_iron.dds is not found' \
        xr-ogf2obj --textures -o out/a.obj gamedata/meshes/chest.ogf
    equal 'map_Kd prop/chest_wood.png map_Kd prop/chest_iron.dds' "$(grep '^map' out/a.mtl | xargs)"
    xr-dds2png gamedata/textures/prop/chest_wood.dds | cmp - out/prop/chest_wood.png
    exits 2 'needs -o FILE or -C DIR' xr-ogf2obj --textures gamedata/meshes/chest.ogf
}

test_a_texture_name_stays_inside_the_output() {
    sample_tree
    mkdir out
    edit chest.ogf '$2 == "texture" { $3 = n++ ? "../textures/prop/chest_wood" : "/prop/chest_wood" }' >odd
    exits 0 'its name leads outside' xr-ogf2obj --textures -o out/a.obj odd
    equal ./out/prop/chest_wood.png "$(find . -name '*.png')"
}

test_odd_values_and_names() {
    odd_samples
    exits 0 'NaN or infinite are written as 0: 6' xr-ogf2obj nan.ogf
    lacks stdout nan
    xr-ogf2obj -o a.obj quotes.ogf
    equal 'newmtl a"b__/я' "$(grep newmtl a.mtl)"
}

test_bad_input_writes_nothing() {
    edit blade.dm '$2 == "triangle" { $3 = 3 }' | xr-pack --force -o bad.dm 2>/dev/null
    exits 1 'out of range' xr-ogf2obj -o a.obj bad.dm
    edit blade.dm '$2 == "triangle" { next }' >bare
    exits 1 'there is no mesh in it' xr-ogf2obj -o a.obj bare
    exits 1 'use -C DIR' xr-ogf2obj -o a.obj "$FIXTURES/blade.dm.txt" "$FIXTURES/chest.ogf.txt"
    absent a.obj
    absent a.mtl
}
