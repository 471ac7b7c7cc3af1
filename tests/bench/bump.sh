# shellcheck shell=sh
# How far the normals of a new bump pair are from the wanted ones. The normal maps and some height
# maps come out of real pairs. The other height maps are photographs, which are far rougher.
needs_corpus

# measure LIST [-h] PICTURE
measure() {
    list=$1
    shift
    if [ "$1" = -h ]; then
        xr-png2bump --height "$2" --gloss gloss.png -o x_bump.dds 2>/dev/null
    else
        xr-png2bump --gloss gloss.png -o x_bump.dds "$1" 2>/dev/null
    fi
    bump-angle x_bump.dds 'x_bump#.dds' "$@" >>"$list"
}

# mean_angle LABEL LIST
mean_angle() {
    report "$1" "$(awk '{ sum += $1 } END { print sum / NR }' "$2")" deg '<=' 3 \
        "$(wc -l <"$2") maps, the worst $(sort -n "$2" | tail -n 1)"
}

find "$XR_CORPUS/xray" -name '*_bump#.dds' | sort | while IFS= read -r pair; do
    for map in normal gloss height; do
        xr-dds2png "--$map" -o "$map.png" "$pair"
    done
    measure of_normals normal.png
    measure of_heights -h height.png
done
sed 1d "$XR_CORPUS/ENCODED.tsv" | cut -f 1 | while IFS= read -r picture; do
    xr-png2bump --height "$XR_CORPUS/$picture" -o x_bump.dds 2>/dev/null
    bump-angle x_bump.dds 'x_bump#.dds' -h "$XR_CORPUS/$picture" >>of_photographs
done
mean_angle 'bump pair from a normal map' of_normals
mean_angle 'bump pair from a height map' of_heights
mean_angle 'bump pair from a photograph as height' of_photographs
