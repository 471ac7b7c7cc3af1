# shellcheck shell=sh
# Exporting to glTF. The copies lie outside any gamedata, so only embedded motions are written.
needs_corpus
unset XR_GAMEDATA

gather models 4 '*.ogf' xr-ogf2gltf
cat models/* >models.bytes
faster "xr-ogf2gltf --no-textures, against xxd" 3 \
    "xr-ogf2gltf --no-textures -j 1 -n -C out models 2>/dev/null" "xxd models.bytes"
