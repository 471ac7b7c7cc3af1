# shellcheck shell=sh
# The way out for bump maps: xr-dds2png --normal, --gloss and --height, and glTF materials.
# shellcheck source=tests/bump_lib.sh
. "$TESTS_DIR/bump_lib.sh"
# shellcheck source=tests/export_lib.sh
. "$TESTS_DIR/export_lib.sh"

test_either_file_of_a_pair_gives_its_maps() {
    spelled_pair a_bump
    for file in a_bump.dds 'a_bump#.dds'; do
        equal '180 163 238 255' "$(channels --normal "$file" 2>&1)"
        equal '180 92 238 255' "$(channels --normal --directx "$file" 2>&1)"
        equal '66 66 66 255' "$(channels --gloss "$file" 2>&1)"
        equal '200 200 200 255' "$(channels --height "$file" 2>&1)"
    done
    exits 2 'exclude' xr-dds2png --normal --alpha a_bump.dds
    exits 2 'needs --normal' xr-dds2png --directx a_bump.dds
}

test_half_a_pair() {
    spelled_pair a_bump
    mv 'a_bump#.dds' 'b_bump#.dds'
    equal '176 156 242 255' "$(channels --normal a_bump.dds 2>stderr)"
    has stderr 'a_bump#.dds is missing'
    exits 0 'the # file of the pair is missing' xr-dds2png --normal <a_bump.dds
    exits 1 'a_bump#.dds is missing' xr-dds2png --height a_bump.dds
    exits 1 'in the other file' xr-dds2png --height <a_bump.dds
    exits 1 'b_bump.dds is missing' xr-dds2png --normal 'b_bump#.dds'
    head -c 130 'b_bump#.dds' >'a_bump#.dds'
    exits 1 'a_bump#.dds: cut short' xr-dds2png --normal a_bump.dds
}

test_the_files_of_a_pair_may_differ_in_size() {
    spelled_pair a_bump
    set_words a_bump.dds 12 2 4
    equal '180 163 238 255' "$(channels --normal a_bump.dds | sort -u)"
}

test_bc5_gets_its_blue() {
    header a.dds 1 1 1 ATI2
    cp a.dds signed.dds
    set_text signed.dds 84 BC5S
    hex b400 000000000000 5c00 000000000000 >>a.dds
    hex 3480 000000000000 dc80 000000000000 >>signed.dds
    for file in a.dds signed.dds; do
        equal '180 92 238 255' "$(channels --normal "$file" 2>stderr)"
        has stderr 'it is taken to be up'
        cp "$file" b_ddn.dds
        equal '92 75 238 255' "$(channels --normal b_ddn.dds 2>&1)"
        cryengine "$file" 0
        equal '92 180 238 255' "$(channels --normal --directx "$file" 2>&1)"
    done
    exits 1 '--alpha gives' xr-dds2png --gloss a.dds
}

test_the_green_of_bc5_is_judged_by_its_shapes() {
    for way in up down; do
        hills n.tga "$way"
        header a.dds 128 128 1 ATI2 # a flat block for each pixel of the picture
        hex "$(tail -c +19 n.tga | od -An -v -tx1 | xargs -n 96 |
            awk '{ for (i = 1; i < NF; i += 3) printf "%s%014d%s%014d", $(i + 2), 0, $(i + 1), 0 }')" >>a.dds
        channels --normal a.dds 2>stderr >"$way.txt"
        has stderr "by its shapes it is $way"
    done
    near "$(cat up.txt)" "$(cat down.txt)" 2
}

test_other_textures_are_refused_or_passed_over() {
    mkdir in
    spelled_pair in/a_bump
    spelled_pair in/odd
    xr-pack -o in/wood.dds "$FIXTURES/chest_wood.dds.txt"
    exits 1 'neither an X-Ray bump map' xr-dds2png --normal in/wood.dds
    for map in normal gloss height; do
        equal "out/in/a_bump_$map.png out/in/odd_$map.png" "$(xr-dds2png -n "--$map" -C out in | xargs)"
    done
    cp in/wood.dds in/a_bump.dds
    exits 0 'do not look like' xr-dds2png --normal in/a_bump.dds
}

test_out_and_in_again_loses_only_compression() {
    mkdir in
    hills n.tga up
    paint h.tga 32 32 'r = 4 * x + 2 * y'
    xr-png2bump --height h.tga --gloss 0.3 -o in/a_bump.dds n.tga
    for map in normal gloss height; do xr-dds2png "--$map" -C pictures in; done
    exits 0 '' xr-png2bump -C again pictures
    for map in normal gloss height; do
        near "$(channels "--$map" in/a_bump.dds)" "$(channels "--$map" again/pictures/in/a_bump.dds)" 16
    done
}

# map_of KEY: the pixel of that map of the first material in a.glb.
map_of() {
    image=$(glb a.glb "textures/$(glb a.glb "materials/0/.*$1/index")/source")
    view=$(glb a.glb "images/$image/bufferView")
    glb-text "$view" <a.glb >map.png
    png-pixels map.png | sed 1d
}

# A gloss of 66 is a roughness of 1 - sqrt(66 / 255), which is 125 in 255.
test_gltf_has_the_bump_map_that_the_thm_names() {
    sample_tree
    prop=gamedata/textures/prop
    spelled_pair $prop/chest_wood_bump
    xr-ogf2gltf -o a.glb gamedata/meshes/chest.ogf
    equal 'chest_wood chest_iron' "$(glb a.glb 'images/./name')"
    xr-pack -o $prop/chest_wood.thm "$FIXTURES/chest_wood.thm.txt"
    cp $prop/chest_wood.thm $prop/chest_iron.thm
    exits 0 '' xr-ogf2gltf -o a.glb gamedata/meshes/chest.ogf
    equal 'chest_wood chest_wood_bump_normal chest_wood_bump_roughness chest_iron' \
        "$(cat stderr)$(glb a.glb 'images/./name')"
    equal 'b4a3eeff 7d7d7dff' "$(map_of normalTexture) $(map_of metallicRoughnessTexture)"
    equal '0 1 0 1' "$(glb a.glb 'materials/.*(metallicFactor|normalTexture/index)')"
    xr-gltf2object -o a.object a.glb
    equal 'prop\chest_wood prop\chest_iron' "$(values a.object texture)"
    xr-ogf2gltf --no-textures -o a.glb gamedata/meshes/chest.ogf
    equal '' "$(glb a.glb 'images.*')"
}

test_gltf_goes_on_without_a_bump_map() {
    sample_tree
    prop=gamedata/textures/prop
    spelled_pair $prop/chest_wood_bump
    for case in '|s/use$/none/' 'PBR|s/blinn_phong/4/' 'prop/other.dds is not found|s/chest_wood_bump/other/'; do
        sed "${case#*|}" "$FIXTURES/chest_wood.thm.txt" | xr-pack -o $prop/chest_wood.thm
        exits 0 "${case%|*}" xr-ogf2gltf -o a.glb gamedata/meshes/chest.ogf
        equal 'chest_wood chest_iron' "$(glb a.glb 'images/./name')"
    done
    xr-pack -o $prop/chest_wood.thm "$FIXTURES/chest_wood.thm.txt"
    rm "$prop/chest_wood_bump#.dds"
    exits 0 'chest_wood_bump#.dds is not found' xr-ogf2gltf -o a.glb gamedata/meshes/chest.ogf
    equal b09cf2ff "$(map_of normalTexture)"
    shorten $prop/chest_wood.thm 40
    exits 0 'the bump map is left out' xr-ogf2gltf -o a.glb gamedata/meshes/chest.ogf
}
