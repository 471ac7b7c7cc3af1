# shellcheck shell=sh
# Importing. The grids have 50,000 and 500,000 triangles.
for side in 159 501; do
    grid-model "$side" 8 | xr-object2ogf -o "$side.ogf"
    xr-ogf2gltf --no-textures -o "$side.glb" "$side.ogf"
    xr-ogf2obj -o "$side.obj" "$side.ogf" 2>/dev/null
    grep -v '^vn' "$side.obj" | sed 's|\(/[0-9]*\)/[0-9]*|\1|g; s/^g .*/s 1/' >"$side.smoothed.obj"
done
within "xr-gltf2object, a mesh ten times larger" 12 "xr-gltf2object 501.glb" "xr-gltf2object 159.glb"
within "xr-obj2object, a mesh ten times larger" 12 "xr-obj2object 501.obj" "xr-obj2object 159.obj"
within "the same, with normals from smoothing" 12 "xr-obj2object 501.smoothed.obj" \
    "xr-obj2object 159.smoothed.obj"
