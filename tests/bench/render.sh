# shellcheck shell=sh
# A picture of the default size, 512 by 512, of models of 20,000 triangles.
unset XR_GAMEDATA

# It fills much of the picture, and is textured throughout.
mkdir textures
xr-pack -o textures/ground.dds "$TESTS_DIR/fixtures/chest_wood.dds.txt"
grid-model 101 2 | xr-object2ogf -o ground.ogf 2>/dev/null
within "xr-render of textured ground, against xxd" 20 "xr-render -G . ground.ogf" "xxd ground.ogf"
blank 4096 13 textures/ground.dds
within "xr-render with a texture of 4096 x 4096, against xxd" 20 "xr-render -G . ground.ogf" "xxd ground.ogf"

needs_corpus
find "$XR_CORPUS/xray" -name wpn_l85_hud_eot.ogf -exec cp {} rifle.ogf \;
within "xr-render of a rifle, against xxd" 20 "xr-render rifle.ogf 2>/dev/null" "xxd rifle.ogf"
