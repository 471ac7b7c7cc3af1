# shellcheck shell=sh disable=SC2016
# shellcheck source=tests/export_lib.sh
. "$TESTS_DIR/export_lib.sh"

FIRST=meshes/0/primitives/0

test_z_is_negated_and_triangles_reversed() {
    edit blade.dm '$2 == "vertex" { $5 = ++n }' | xr-ogf2gltf --no-textures >a.glb
    near '-0.1 0 -1 0 0.5 -2 0.1 0 -3' "$(glb_data a.glb $FIRST/attributes/POSITION)"
    equal '0 1 0.5 0 1 1' "$(glb_data a.glb $FIRST/attributes/TEXCOORD_0)"
    equal '0 2 1' "$(glb_data a.glb $FIRST/indices)"
    equal '-0.1 0 -3 0.1 0.5 -1' "$(glb a.glb 'accessors/0/m(in|ax)/.')"
    equal '' "$(glb a.glb "$FIRST/attributes/NORMAL|skins.*")"
    equal MASK "$(glb a.glb materials/0/alphaMode)"
}

test_skeleton_and_skin() {
    edit chest.ogf '$1 == "bones/body" && $2 == "bind_rotation" { $4 = 1.5707963 }' |
        xr-ogf2gltf --no-textures >a.glb
    equal 'body lid ogf' "$(glb a.glb 'nodes/./name')"
    equal '1' "$(glb a.glb 'nodes/./children/.')"
    near '0 -0.707107 0 0.707107' "$(glb a.glb 'nodes/0/rotation/.')"
    equal '0 0.4 0.3' "$(glb a.glb 'nodes/1/translation/.')"
    near '0 0 -1 0 0 1 0 0 1 0 0 0 0 0 0 1  0 0 -1 0 0 1 0 0 1 0 0 0 0 -0.4 -0.3 1' \
        "$(glb_data a.glb skins/0/inverseBindMatrices)"
    equal "$(xr-pack "$FIXTURES/chest.ogf.txt" | xr-dump -k vertex -p children/0 | cut -f 17)" \
        "$(glb_data a.glb $FIRST/attributes/JOINTS_0 | tr ' ' '\n' | awk 'NR % 4 == 1')"
}

test_weights_are_tidied() {
    edit chest.ogf '$1 ~ /^children.0/ && $2 == "layout" { $3 = "link2" }
        $1 ~ /^children.0/ && $2 == "vertex" { $17 = 1; $18 = ++n == 2; $19 = n == 3 ? 1.5 : 0.25 }' |
        xr-ogf2gltf --no-textures >a.glb
    equal '1 0 0 0 1 0 0 0 0 0 0 0' "$(glb_data a.glb $FIRST/attributes/JOINTS_0 | cut -d ' ' -f 1-12)"
    equal '0.75 0.25 0 0 1 0 0 0 1 0 0 0' \
        "$(glb_data a.glb $FIRST/attributes/WEIGHTS_0 | cut -d ' ' -f 1-12)"
}

test_a_mesh_of_65536_vertices_has_wide_indices() {
    edit blade.dm '$2 == "triangle" { for (i = 3; i < 65536; i++) print ". vertex 1 1 1 0 0"; $5 = 65535 }' |
        xr-ogf2gltf --no-textures >a.glb
    equal '0 65535 1' "$(glb_data a.glb $FIRST/indices)"
    equal 5125 "$(glb a.glb accessors/2/componentType)"
}

test_animations_hold_the_poses() {
    fixture chest.ogf
    xr-ogf2gltf --no-textures -o a.glb chest.ogf
    equal 'idle open' "$(glb a.glb 'animations/./name')"
    equal '1 rotation' "$(glb a.glb 'animations/1/channels/3/target/.*')"
    near "$(xr-skl2txt -m open -b lid chest.ogf | awk '{ print -$8, -$9, $10, $11 }')" \
        "$(glb_data a.glb animations/1/samplers/3/output)"
    near "$(xr-skl2txt -m open -b body chest.ogf | awk '{ print $5, $6, -$7 }')" \
        "$(glb_data a.glb animations/1/samplers/0/output)"
    near "$(xr-skl2txt -m open -b lid chest.ogf | cut -f 4)" \
        "$(glb_data a.glb animations/1/samplers/3/input)"
    # A still motion keeps its length, with one key in all channels but the first.
    near '0 0.033333' "$(glb_data a.glb animations/0/samplers/0/input)"
    equal '0 0.4 0.3' "$(glb_data a.glb animations/0/samplers/2/output)"
}

test_a_world_oriented_track_undoes_its_parent() {
    edit flag.skl '$1 ~ /post$/ && $2 == "bone" { $3 = "flag"; flag = 1 } $1 ~ /flag$/ && $2 == "bone" { $3 = "post"; flag = 0 }
        $2 == "bone_flags" && flag { $3 = "world_orient" }' | xr-pack -o a.skl 2>/dev/null
    xr-ogf2gltf --no-textures --motions a.skl "$FIXTURES/flag.object.txt" >a.glb
    parent=$(glb_data a.glb animations/0/samplers/1/output)
    [ "$(echo "$parent" | wc -w)" -gt 4 ] || fail "the parent does not turn"
    near "$(echo "$parent" | awk '{ for (i = 1; i <= NF; i++) print i % 4 ? -$i : $i }')" \
        "$(glb_data a.glb animations/0/samplers/3/output)"
}

test_an_anm_is_a_camera() {
    edit camera.anm '$2 == "name" { $3 = "" }' | xr-pack -o orbit.anm 2>/dev/null
    xr-ogf2gltf -o a.glb orbit.anm
    equal 'orbit' "$(glb a.glb animations/0/name)"
    equal '0 1 3 0' "$(glb a.glb 'nodes/0/(translation/.|camera)')"
    near "$(xr-skl2txt orbit.anm | awk -F '\t' '{ print -$8, -$9, $10, $11 }')" \
        "$(glb_data a.glb animations/0/samplers/1/output)"
}

test_references_are_followed() {
    sample_tree
    rm -r rawdata
    referring CHEST 'ch*.omf' 'actors\gone' | xr-pack -o gamedata/meshes/a.ogf
    exits 0 'meshes/actors/gone.omf is not found' xr-ogf2gltf -o a.glb gamedata/meshes/a.ogf
    equal 'idle open' "$(glb a.glb 'animations/./name')"
    has glb.txt 'partitions/default\tbone\tlid'
    exits 0 'meshes/CHEST.omf is not found; say where to look with -G' \
        xr-ogf2gltf -o a.glb - <gamedata/meshes/a.ogf
    xr-db -c gamedata >game.db
    xr-ogf2gltf -G game.db -m 'OP*' <gamedata/meshes/a.ogf >a.glb
    equal 'open' "$(glb a.glb 'animations/./name')"
    echo junk >gamedata/meshes/chest.omf
    exits 0 'meshes/chest.omf is left out' xr-ogf2gltf -o a.glb gamedata/meshes/a.ogf
}

test_choosing_motions() {
    fixture chest.ogf flag.skls blade.dm
    edit chest.omf '$2 == "bone" && $3 == "body" { $3 = "tail" } $3 == "idle" { $3 = "rest" }' |
        xr-pack -o other.omf 2>/dev/null
    exits 0 'match no bone are left out: 2' xr-ogf2gltf --motions other.omf -o a.glb chest.ogf
    equal 'rest open' "$(glb a.glb 'animations/./name')"
    equal '1 1' "$(glb a.glb 'animations/0/channels/./target/node')"
    exits 0 'motions that move none of its bones' xr-ogf2gltf --motions flag.skls -o a.glb chest.ogf
    equal '' "$(glb a.glb 'animations.*')"
    xr-ogf2gltf --no-motions --no-textures chest.ogf >a.glb
    equal '' "$(glb a.glb 'animations.*')"
    exits 1 '-m matches none of the motions' xr-ogf2gltf -m run -o b.glb chest.ogf
    exits 1 'blade.dm: the format is dm' xr-ogf2gltf --motions blade.dm -o b.glb chest.ogf
    exits 1 'gone.omf' xr-ogf2gltf --motions gone.omf -o b.glb chest.ogf
    exits 2 'excludes' xr-ogf2gltf --no-motions -m open chest.ogf
    absent b.glb
}

test_textures_are_embedded() {
    sample_tree
    exits 0 '' xr-ogf2gltf -o a.glb gamedata/meshes/chest.ogf
    equal '' "$(cat stderr)"
    equal 'chest_wood chest_iron' "$(glb a.glb 'images/./name')"
    xr-dds2png gamedata/textures/prop/chest_wood.dds >wanted.png
    view=$(glb a.glb images/0/bufferView)
    glb-text "$view" <a.glb | cmp - wanted.png
    edit chest.ogf '$2 == "texture" { $3 = "prop/chest_wood.tga" } $2 == "shader" && n++ { $3 = "models/window" }' |
        XR_GAMEDATA=gamedata xr-ogf2gltf >a.glb
    equal '0 0 BLEND chest_wood.tga' "$(glb a.glb 'materials/.*(index|alphaMode)|images/./name')"
    xr-ogf2gltf --no-textures -o a.glb gamedata/meshes/chest.ogf
    equal '' "$(glb a.glb 'images.*')"
}

test_a_missing_or_bad_texture_is_a_warning() {
    sample_tree
    rm gamedata/textures/prop/chest_wood.dds
    echo junk >gamedata/textures/prop/Chest_Iron.dds
    exits 0 'textures/prop/chest_wood.dds is not found' xr-ogf2gltf -o a.glb gamedata/meshes/chest.ogf
    has stderr 'gamedata/textures/prop/Chest_Iron.dds: '
    equal '' "$(glb a.glb 'images.*')"
}

# extras FILE: all of them, as records.
extras() {
    glb-text <"$1" | grep 'extras/xr' | cut -f 2 | sed "s/\\\\\\\\/%5C/g; s/\\\\t/$TAB/g; s/\\\\n/\\n/g; s/%5C/\\\\/g"
}

test_extras_are_the_records() {
    fixture chest.ogf flag.object
    xr-ogf2gltf --no-textures -o a.glb chest.ogf
    equal "$(xr-dump chest.ogf | grep -v -e '^children/./[miv]' -e '^motions/.*/' -e "${TAB}end" -e layout -e dumped_index | sort)" \
        "$(extras a.glb | grep -v ^material | sort)"
    equal 'material\ttexture\tprop\\chest_wood\nmaterial\tshader\tmodels\\model' \
        "$(glb a.glb 'materials/0/extras/xr')"
    glb a.glb animations/1/extras/xr | grep -qF 'mark\tCreak\nmotions/open\tinterval\t0.05\t0.15'
    xr-ogf2gltf --no-textures -o a.glb flag.object
    equal "$(xr-dump flag.object | grep -v -e '^meshes/.*/' -e "${TAB}end" -e "${TAB}empty" | sort)" \
        "$(extras a.glb | sort)"
    equal 'cloth red true' "$(glb a.glb 'meshes/0/name|materials/0/(name|doubleSided)')"
}

test_odd_models_still_export() {
    odd_samples
    exits 0 'values that are NaN or infinite' xr-ogf2gltf -o a.glb nan.ogf
    has stderr 'taken from their faces: 3'
    equal '' "$(glb a.glb '(data|accessors|nodes/./[rt]).*' | tr -d ' .0-9-' | grep -o 'nan\|inf')"
    exits 0 'unknown parent become roots: 1' xr-ogf2gltf -o a.glb circle.ogf
    equal 1 "$(glb a.glb 'nodes/./children/.' | wc -w)"
    xr-ogf2gltf --no-textures -o a.glb roots.ogf
    equal 'skeleton 0 1' "$(glb a.glb 'nodes/2/(name|children/.)')"
    xr-ogf2gltf --no-textures -o a.glb quotes.ogf
    equal 'a\"b\n\u0001\\я' "$(glb a.glb materials/0/name)"
}

test_bad_input_writes_nothing() {
    edit chest.ogf '$2 == "triangle" { $3 = 999 }' | xr-pack --force -o bad.ogf 2>/dev/null
    exits 1 'out of range' xr-ogf2gltf -o a.glb bad.ogf
    fixture chest.omf
    exits 1 'the format is omf' xr-ogf2gltf -o a.glb chest.omf
    absent a.glb
}

test_a_tree_converts_alike_on_any_number_of_threads() {
    sample_tree
    xr-ogf2gltf -j 1 -C one gamedata 2>/dev/null
    xr-ogf2gltf -j 4 -C four gamedata 2>/dev/null
    diff -r one four
    equal 'level.details.glb blade.glb camera.glb chest.glb' \
        "$(find one -type f | sort | sed 's|.*/||' | xargs)"
    xr-dump -H gamedata/meshes/chest.ogf | xr-ogf2gltf | cmp - one/gamedata/meshes/chest.glb
}

test_files_of_one_stem_do_not_share_an_output() {
    mkdir in
    xr-pack -o in/a.ogf "$FIXTURES/chest.ogf.txt"
    xr-pack -o in/a.object "$FIXTURES/flag.object.txt"
    xr-pack -o in/b.object "$FIXTURES/flag.object.txt"
    equal 'out/in/a.object.glb out/in/a.glb out/in/b.glb' "$(xr-ogf2gltf -n -C out in | xargs)"
}

test_too_many_poses_are_refused() {
    edit flag.skls '$2 == "frame_end" { $3 = 4000000 }' >long
    set --
    for _ in 1 2 3 4 5 6 7 8 9; do set -- "$@" --motions long; done
    exits 1 'past the limit of 67108864 poses' xr-ogf2gltf "$@" -o a.glb "$FIXTURES/flag.object.txt"
    absent a.glb
}

test_only_what_the_tool_reads_is_a_rival() {
    fixture chest.ogf flag.object
    mv flag.object chest.object
    xr-ogf2gltf --no-textures -C models chest.ogf chest.object
    equal 'chest.glb chest.object.glb' "$(cd models && echo *)"
    xr-pack -o chest.part "$FIXTURES/flags.part.txt"
    xr-level2gltf --no-textures -C levels chest.part
    equal chest.glb "$(cd levels && echo *)"
}

test_a_name_of_another_format_is_refused() {
    fixture chest.ogf
    exits 1 'a .glb file, which does not go by the name a.gltf' xr-ogf2gltf -o a.gltf chest.ogf
    absent a.gltf
    exits 1 'a .png file, which does not go by the name a.JPG' xr-render -o a.JPG chest.ogf
    exits 0 '' xr-ogf2gltf --no-textures -o a.GLB chest.ogf
}
