# shellcheck shell=sh
# xr-gltf2dds, and the names and shaders that the importers must agree with it on.
# shellcheck source=tests/gltf_lib.sh
. "$TESTS_DIR/gltf_lib.sh"

OUT=gamedata/textures

# flat FILE R G B [A [WIDTH HEIGHT]]: a TGA of one colour.
flat() {
    hex "$(awk -v r="$2" -v g="$3" -v b="$4" -v a="${5:-255}" -v w="${6:-4}" -v h="${7:-4}" 'BEGIN {
        printf "000002000000000000000000%02x00%02x002028", w, h
        for (i = 0; i < w * h; i++) printf "%02x%02x%02x%02x", b, g, r, a }')" >"$1"
}

# pixel NAME [OPTION...]: R G B A of a texture's first pixel.
pixel() {
    pixel_name=$1
    shift
    xr-dds2png -o pixel.png "$@" "$OUT/$pixel_name.dds"
    for byte in $(png-pixels pixel.png | sed -n '2s/^\(..\)\(..\)\(..\)\(..\).*/\1 \2 \3 \4/p'); do
        printf '%d ' "0x$byte"
    done
}

# shape NAME: width, height and format, from the header's own bytes.
shape() {
    od -A n -t u4 -j 12 -N 8 "$OUT/$1.dds" | awk '{ printf "%s %s ", $2, $1 }'
    dd if="$OUT/$1.dds" bs=1 skip=84 count=4 2>/dev/null
}

# model IMAGES MATERIAL...: a.gltf, with a triangle for each material. Texture n shows image n.
model() {
    if [ ! -f a.bin ]; then
        triangle
        data VEC2 5126 3 '0 0  1 0  0 1'
    fi
    images=$1 materials='' primitives='' count=0
    shift
    for material; do
        primitives="${primitives:+$primitives,}{'attributes':{'POSITION':0,'TEXCOORD_0':1},'material':$count}"
        materials="${materials:+$materials,}{$material}" count=$((count + 1))
    done
    gltf "'nodes':[{'mesh':0}],'meshes':[{'primitives':[$primitives]}],'materials':[$materials],
        'images':[$images],'textures':[${textures:-{'source':0\},{'source':1\},{'source':2\}}]"
}

# pbr [MEMBERS]: those of a material that is no metal and shows image 0.
pbr() {
    echo "'pbrMetallicRoughness':{'metallicFactor':0,'baseColorTexture':{'index':0}${1:+,$1}}"
}

colour() {
    echo "'pbrMetallicRoughness':{'metallicFactor':0,'baseColorFactor':[$1]}"
}

embedded() {
    echo "'uri':'data:image/png;base64,$(base64 <"$1" | tr -d '\n')'"
}

obj() {
    printf 'mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl m\nf 1/1 2/1 3/1\n' >a.obj
    printf '%s\n' "${heading-}" 'newmtl m' "$@" >a.mtl
}

# into_game FILE: the two lines, into an empty folder. The messages are left in `stderr`.
into_game() {
    rm -rf gamedata
    mkdir -p gamedata/meshes
    case $1 in *.obj) importer=xr-obj2object ;; *) importer=xr-gltf2object ;; esac
    $importer "$1" | xr-object2ogf --rigid -o gamedata/meshes/a.ogf
    exits 0 '' xr-gltf2dds -C $OUT "$1"
    equal '' "$(xr-deps --missing -G gamedata gamedata/meshes/a.ogf)"
    equal '' "$(xr-lint -G gamedata gamedata)"
}

used() {
    values gamedata/meshes/a.ogf "$1"
}

files() {
    (cd "${1:-$OUT}" && find . -type f | cut -c 3- | sort | tr '\n' ' ' | sed 's/ $//')
}

test_colour_is_multiplied_in_linear_light() {
    flat wood.tga 255 128 255
    flat shade.tga 0 255 255 255 8 16
    # 128 stores the light 0.216, and the lights 0.5, 0.108 and 0.25 are stored as 188, 92 and 137.
    model "{'uri':'wood.tga'}" "$(pbr "'baseColorFactor':[0.5,0.5,0.25,1]")"
    into_game a.gltf
    equal 'wood.dds wood.thm' "$(files)"
    equal '4 4 DXT1' "$(shape wood)"
    near '188 92 137 255' "$(pixel wood)" 2
    model "{'uri':'wood.tga'},{'uri':'shade.tga'}" "$(pbr),'occlusionTexture':{'index':1,'strength':0.5}"
    into_game a.gltf
    equal '8 16 DXT1' "$(shape wood)"
    near '188 92 188 255' "$(pixel wood)" 2
}

test_alpha_modes_and_their_shaders() {
    flat leaf.tga 0 255 0 102
    while IFS='|' read -r members format alpha shader filter; do
        model "{'uri':'leaf.tga'}" "$(pbr),$members"
        into_game a.gltf
        equal "4 4 $format 0 255 0 $alpha $shader $filter" \
            "$(shape leaf) $(pixel leaf)$(used shader) $(values $OUT/leaf.thm mip_filter)"
    done <<'EOF'
'alphaMode':'BLEND'|DXT5|102|models\transparent|box
'alphaMode':'MASK'|DXT5|160|models\model_aref|advanced
'alphaMode':'MASK','alphaCutoff':0.4|DXT5|200|models\model_aref|advanced
'alphaMode':'MASK','alphaCutoff':0.401|DXT5|199|models\model_aref|advanced
'alphaMode':'MASK','alphaCutoff':0.25|DXT5|211|models\model_aref|advanced
'alphaMode':'MASK','alphaCutoff':0|DXT1|255|models\model_aref|box
'extras':{'shader':'models/model_aref'}|DXT5|102|models\model_aref|advanced
'alphaMode':'OPAQUE'|DXT1|255|models\model|box
EOF
    has stderr "the picture's alpha is left out"
}

test_normals_roughness_and_metal() {
    flat wall.tga 255 0 0
    flat n.tga 128 204 230 255 8 8 # 0, 0.6, 0.8
    flat rm.tga 0 255 128 255 16 4
    model "{'uri':'wall.tga'},{'uri':'n.tga'},{'uri':'rm.tga'}" "'normalTexture':{'index':1,'scale':0.5},
        'emissiveFactor':[0,1,0],'pbrMetallicRoughness':{'baseColorTexture':{'index':0},
        'roughnessFactor':0.5,'metallicRoughnessTexture':{'index':2}}"
    into_game a.gltf
    has stderr 'left out: emissive light'
    equal '16 8 DXT5' "$(shape wall_bump)"
    # Gloss, z, y and x of the direction 0, -0.3, 0.8.
    near '64 247 83 128' "$(pixel wall_bump)" 2
    equal 'use wall_bump' "$(values $OUT/wall.thm bump_mode,texture bump)"
    equal 'phong_metal 0' "$(values $OUT/wall.thm lighting,lighting_weight)"
    exits 0 '' xr-gltf2dds --directx --game soc -C $OUT a.gltf
    near '64 247 172 128' "$(pixel wall_bump)" 2
    equal '[specification]
wall = bump_mode[use:wall_bump], material[2.00]' "$(cat stdout)"
}

test_gloss_follows_a_plain_roughness() {
    for roughness in 0.5:64 0:255 1:0; do
        model '' "'name':'m','pbrMetallicRoughness':{'roughnessFactor':${roughness%:*}}"
        xr-gltf2dds -C $OUT a.gltf
        near "${roughness#*:} 255 128 128" "$(pixel m_bump)" 2
    done
}

test_a_map_with_other_uvs_is_left_out() {
    flat wall.tga 255 0 0
    model "{'uri':'wall.tga'},{'uri':'absent.png'}" "$(pbr),'occlusionTexture':{'index':1,'texCoord':1}"
    into_game a.gltf
    has stderr 'left out: occlusionTexture'
}

test_materials_without_pictures_or_names() {
    model '' "'name':'Material',$(colour 1,0,0,1)" "'name':'Material.001',$(colour 0,0,1,1)" \
        "$(colour 0,1,0,1)" "'name':'Material.002',$(colour 1,0,0,1)"
    into_game a.gltf
    # shellcheck disable=SC2046 # a list
    set -- $(used texture)
    equal '255 0 0 255 0 0 255 255 0 255 0 255 ' "$(pixel "$1")$(pixel "$2")$(pixel "$3")"
    # Models that users have compiled hold such names, so they must stay as they are.
    equal 'Material Material_93c1bcb9 material_fe218d4c' "$*"
    gltf "'nodes':[{'mesh':0}],$MESH"
    into_game a.gltf
    equal 'untextured 255 255 255 255 ' "$(used texture) $(pixel untextured)"
}

test_pictures_of_one_name_stay_apart() {
    flat red.tga 255 0 0
    flat blue.tga 0 0 255
    for name in "'name':'Image_0'," "'name':'wood'," ''; do
        model "{$name$(embedded red.tga)},{$name$(embedded blue.tga)}" "$(pbr)" \
            "'pbrMetallicRoughness':{'baseColorTexture':{'index':1}}"
        into_game a.gltf
        equal '255 0 0 255 0 0 255 255 ' "$(for texture in $(used texture); do pixel "$texture"; done)"
    done
}

test_materials_that_share_a_picture() {
    flat wood.tga 255 255 255 102
    model "{'uri':'wood.tga'}" "$(pbr "'baseColorFactor':[1,0,0,1]")" "$(pbr)" \
        "$(pbr),'alphaMode':'BLEND'" "$(pbr),'alphaMode':'MASK'" "'name':'wet',$(pbr "'roughnessFactor':0")"
    into_game a.gltf
    has stderr 'shares the texture wood'
    # shellcheck disable=SC2046 # a list
    set -- $(used texture)
    equal 'wood wood' "$2 $3"
    equal '255 0 0 255 255 255 255 102 255 255 255 160 ' "$(pixel "$1")$(pixel wood)$(pixel "$4")"
}

test_a_name_that_was_chosen_stays() {
    model '' "'name':'wpn/gun',$(colour 1,0,0,1)" "'name':'wpn/gun.001',$(colour 0,0,1,1)"
    xr-gltf2object -o a.object a.gltf
    equal 'wpn\gun wpn\gun' "$(values a.object texture)"
    exits 1 'which has other colours' xr-gltf2dds -C $OUT a.gltf
    model '' "'name':'wpn/gun',$(colour 0.8,0.8,0.8,1)"
    exits 1 'name the game with -G' xr-gltf2dds -C mod a.gltf
    exits 0 '' xr-gltf2dds -G gamedata -C mod a.gltf
    absent mod
}

test_sides_become_powers_of_two() {
    flat odd.tga 255 0 0 255 12 20
    model "{'uri':'odd.tga'}" "$(pbr)"
    exits 0 '' xr-gltf2dds --any-size -C $OUT a.gltf
    equal '12 20 DXT1' "$(shape odd)"
    flat odd.tga 255 0 0 255 15 9
    into_game a.gltf
    has stderr 'stretched from 15x9 to 16x8'
    equal '16 8 DXT1' "$(shape odd)"
}

test_odd_names_stay_in_the_folder() {
    mkdir -p Textures/Дом outside
    flat 'Textures/Дом/Моя стена.tga' 255 0 0
    model "{'uri':'../../textures/дом/моя%20стена.TGA'}" "$(pbr)" "'name':'a:b,c'"
    into_game a.gltf
    equal 'a_b_c.dds a_b_c.thm дом/моя стена.dds дом/моя стена.thm' "$(files)"
    for name in ../../outside/x a/../../../outside/x C:/x; do
        model '' "'name':'$name',$(colour 1,0,0,1)"
        exits 1 'leads out of the folder' xr-gltf2dds -C $OUT a.gltf
    done
    if system_has symlinks; then
        ln -s ../../outside $OUT/link
        model '' "'name':'link/x',$(colour 1,0,0,1)"
        exits 1 '' xr-gltf2dds -C $OUT a.gltf
    fi
    equal '' "$(files outside)"
    system_has letter_case || return 0
    model '' "'name':'ДОМ/x',$(colour 1,0,0,1)"
    equal "$OUT/дом/x.dds" "$(xr-gltf2dds -n -C $OUT a.gltf | head -n 1)"
    absent $OUT/дом/x.dds
}

test_pictures_elsewhere_need_an_option() {
    mkdir model
    flat wood.tga 255 0 0
    obj "map_Kd $PWD/wood.tga"
    mv a.obj a.mtl model
    exits 1 --pictures xr-gltf2dds -C $OUT model/a.obj
    if system_has symlinks; then
        ln -s ../wood.tga model/wood.tga
        exits 1 'wood.tga cannot be read' xr-gltf2dds -C $OUT model/a.obj
    fi
    absent gamedata
    exits 0 '' xr-gltf2dds --pictures . -C $OUT model/a.obj
    equal '255 0 0 255 ' "$(pixel wood)"
}

test_inputs_that_share_a_texture() {
    flat wood.tga 255 0 0 255 64 64
    model "{'uri':'wood.tga'}" "$(pbr)"
    for copy in b c d; do cp a.gltf $copy.gltf; done
    obj 'map_Kd wood.tga'
    equal 'x/wood.dds x/wood.thm ' "$(xr-gltf2dds -n -j 4 -C x . | tr '\n' ' ')"
    model "{'uri':'wood.tga'}" "$(pbr "'baseColorFactor':[0,0,0,1]")"
    exits 1 'of b.gltf, which has other colours' xr-gltf2dds -j 4 -C $OUT b.gltf a.gltf c.gltf
    xr-gltf2dds -j 1 -C one d.gltf
    diff -r one $OUT
    model '' "'name':'m','pbrMetallicRoughness':{'roughnessFactor':0}" "'name':'m_bump'"
    exits 1 'is made for the bump map of' xr-gltf2dds -C $OUT a.gltf
}

test_bad_pictures_stop_only_their_own_texture() {
    printf 'RIFF\044\0\0\0WEBPVP8 ................' >a.webp
    printf '\253KTX 20\273\r\n\032\n................' >a.ktx2
    flat a.tga 255 0 0
    while IFS='|' read -r image message; do
        model "{$image}" "$(pbr)" "'name':'good'"
        exits 1 "$message" xr-gltf2dds -C $OUT a.gltf
        equal 'good.dds good.thm' "$(files)"
        xr-gltf2object -o a.object a.gltf
    done <<'EOF'
'uri':'a.webp'|WebP
'uri':'a.ktx2'|KTX2
'uri':'data:image/png;base64,??'|is not base64
'bufferView':9|past the end of `bufferViews`
EOF
    textures="{'source':1,'extensions':{'EXT_texture_webp':{'source':0}}}"
    model "{'uri':'a.webp'},{'uri':'a.tga'}" "$(pbr)"
    into_game a.gltf
    equal '255 0 0 255 ' "$(pixel a)"
}

test_obj_colours_and_alpha() {
    flat red.tga 255 0 0
    flat holes.tga 255 0 0 102
    flat grey.tga 51 51 51
    while IFS='|' read -r heading first second wanted shader; do
        obj "$first" "$second"
        into_game a.obj
        near "$wanted" "$(pixel "$(used texture)")" 2
        equal "$shader" "$(used shader)"
    done <<'EOF'
|Kd 0.5 0 1|d 0|128 0 255 255|models\model
# Blender 3.4.1|Kd 0.5 0 1|d 0.4|188 0 255 102|models\transparent
|Kd 0.6 0.6 0.6|map_Kd red.tga|255 0 0 255|models\model
|map_Kd red.tga|Tr 0.6|255 0 0 102|models\transparent
|map_Kd holes.tga|map_d holes.tga|255 0 0 160|models\model_aref
|map_Kd red.tga|map_d holes.tga|255 0 0 160|models\model_aref
|map_Kd red.tga|map_d grey.tga|255 0 0 80|models\model_aref
EOF
}

test_obj_bump_and_shine() {
    flat n.tga 128 166 249 # 0, 0.3, 0.95
    flat grey.tga 51 51 51
    while IFS='|' read -r heading first second wanted material; do
        obj "$first" "$second"
        into_game a.obj
        near "$wanted" "$(pixel m_bump)" 2
        exits 0 '' xr-gltf2dds --game soc -C $OUT a.obj
        has stdout "material[$material]"
    done <<'EOF'
|norm n.tga|Ns 250|64 249 89 128|1.00
|map_Bump -bm 0 n.tga|Pr 0|255 255 128 128|1.00
|bump grey.tga|Pm 0.5|0 255 128 128|2.00
|map_Pr grey.tga|map_Ns n.tga|163 255 128 128|1.00
|map_Ns grey.tga|map_refl grey.tga|10 255 128 128|1.00
# Blender 3.4.1|map_Ns grey.tga|map_refl grey.tga|163 255 128 128|1.40
EOF
}

test_the_games_own_textures_are_left_alone() {
    sh "$TESTS_DIR/samples.sh" .
    xr-ogf2gltf -G gamedata -o chest.glb chest.ogf
    xr-ogf2obj -G gamedata --textures -o chest.obj chest.ogf
    cp -R gamedata before
    exits 0 'is left alone' xr-gltf2dds -C $OUT chest.glb
    exits 0 'is left alone' xr-gltf2dds -G gamedata -C mod chest.obj
    diff -r before gamedata
    absent mod
    exits 0 'is compressed again' xr-gltf2dds -C mod <chest.glb
    equal 'prop/chest_iron.dds prop/chest_wood.dds' "$(files mod)"
}

test_an_exported_bump_map_is_left_alone() {
    flat wall.tga 200 100 50
    flat n.tga 100 166 246 255 8 8
    model "{'uri':'wall.tga'},{'uri':'n.tga'}" "$(pbr "'roughnessFactor':0.4"),'normalTexture':{'index':1}"
    into_game a.gltf
    xr-ogf2gltf -o back.glb gamedata/meshes/a.ogf
    grep -q normalTexture back.glb
    equal '' "$(xr-gltf2dds -n -C $OUT back.glb)"
}

test_the_heights_of_parallax_outlast_a_new_normal_map() {
    flat wall.tga 200 100 50 255 8 8
    flat n.tga 100 166 246 255 8 8
    flat other.tga 128 128 255 255 8 8
    flat h.tga 0 0 0 255 8 8
    poke h.tga 18 ffffffff
    mkdir -p $OUT
    xr-png2dds --to rgba --thm -o $OUT/wall.dds wall.tga
    xr-png2bump --thm --height h.tga -o $OUT/wall_bump.dds n.tga 2>/dev/null
    equal '255 255 255 255 ' "$(pixel wall_bump --height)"
    model "{'uri':'wall.tga'},{'uri':'other.tga'}" "$(pbr),'normalTexture':{'index':1}"
    exits 0 'wall_bump#.dds are kept' xr-gltf2dds -C $OUT a.gltf
    near '128 128 255 255' "$(pixel wall_bump --normal)" 2
    equal '255 255 255 255 ' "$(pixel wall_bump --height)"
    flat wall.tga 0 0 50 255 8 8
    cp n.tga other.tga
    exits 0 'are not in the new bump map' xr-gltf2dds -C $OUT a.gltf
    equal '127 127 127 255 ' "$(pixel wall_bump --height)"
}

test_a_bump_map_without_a_thm_stays_in_use() {
    flat wall.tga 255 0 0
    flat n.tga 128 128 255 255 8 8
    model "{'uri':'wall.tga'},{'uri':'n.tga'}" "$(pbr),'normalTexture':{'index':1}"
    into_game a.gltf
    rm $OUT/wall.thm
    model "{'uri':'wall.tga'}" "$(pbr "'roughnessFactor':0")"
    exits 0 'the bump map that is there stays' xr-gltf2dds -C $OUT a.gltf
    equal 'use wall_bump' "$(values $OUT/wall.thm bump_mode,texture bump)"
    equal '8 8 DXT5' "$(shape wall_bump)"
}

test_like_gives_the_originals_folder() {
    fixture chest.ogf
    flat chest_wood.tga 255 0 0
    model "{'uri':'chest_wood.tga'}" "'name':'renamed',$(pbr)"
    xr-gltf2object --like chest.ogf -o a.object a.gltf
    equal 'prop\chest_wood' "$(values a.object texture)"
    xr-gltf2dds --like chest.ogf -C $OUT a.gltf
    equal prop/chest_wood.dds "$(files)"
}

test_a_thm_keeps_its_settings() {
    flat wall.tga 255 0 0 255 8 8
    flat n.tga 128 128 255
    model "{'uri':'wall.tga'}" "$(pbr)"
    into_game a.gltf
    edited $OUT/wall.thm sed "s/^detail${TAB}texture.*/detail texture detail\\\\grain/
        s/blinn_phong/phong_metal/" >wall.thm
    mv wall.thm $OUT
    flat wall.tga 0 0 255 255 16 16
    model "{'uri':'wall.tga'},{'uri':'n.tga'}" "$(pbr),'normalTexture':{'index':1}"
    exits 0 "hides the game's" xr-gltf2dds -G gamedata -C mod a.gltf
    exits 0 'keeps its material value 2.00' xr-gltf2dds -C $OUT a.gltf
    equal '16 detail\grain phong_metal use wall_bump ' \
        "$(values $OUT/wall.thm width,texture,lighting,bump_mode)"
    cmp mod/wall.thm $OUT/wall.thm
    equal 'wall.dds wall.dds.bak wall.thm wall.thm.bak wall_bump#.dds wall_bump.dds' "$(files)"
    equal '' "$(xr-gltf2dds -n -C $OUT a.gltf)"
    model '' "'name':'wall'"
    exits 1 'the material has only a colour' xr-gltf2dds -C $OUT a.gltf
    exits 0 '' xr-gltf2dds --overwrite -C $OUT a.gltf
    equal '4 4 DXT1' "$(shape wall)"
    absent $OUT/wall.dds.2.bak
    echo damaged >$OUT/wall.thm
    exits 1 'its settings cannot be kept' xr-gltf2dds -C $OUT a.gltf
}
