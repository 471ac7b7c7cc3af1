# shellcheck shell=sh
# Compiling and decompiling. The grids have 50,000 and 500,000 triangles.
for side in 159 501; do
    grid-model "$side" 8 | xr-object2ogf -o "$side.ogf"
    xr-ogf2object -o "$side.object" "$side.ogf"
    xr-dump "$side.object" | grep -v /normals | xr-pack -o "$side.smoothed.object"
done
within "xr-ogf2object, a mesh ten times larger" 12 "xr-ogf2object 501.ogf" "xr-ogf2object 159.ogf"
within "xr-object2ogf, a mesh ten times larger" 12 "xr-object2ogf 501.object" "xr-object2ogf 159.object"
within "the same, with normals from smoothing" 12 "xr-object2ogf 501.smoothed.object" \
    "xr-object2ogf 159.smoothed.object"

needs_corpus
gather ogf 4 '*.ogf' xr-ogf2object
cat ogf/* >ogf.bytes
faster "xr-ogf2object, against xxd" 1.5 "xr-ogf2object -j 1 -n -C out ogf 2>/dev/null" "xxd ogf.bytes"

gather omf 4 '*.omf' xr-omf2skls
cat omf/* >omf.bytes
faster "xr-omf2skls, against xxd" 1.5 "xr-omf2skls -j 1 -n -C out omf 2>/dev/null" "xxd omf.bytes"
