# shellcheck shell=sh
# Dumping, packing and exporting. xxd is given all the files as one, so it starts only once.
needs_corpus

for format in ogf omf; do
    gather "$format" 4 "*.$format"
    cat "$format"/* >"$format.bytes"
    xxd "$format.bytes" >"$format.hex"
    xr-dump "$format" >"$format.txt"
    faster "xr-dump of .$format, against xxd" 2 "xr-dump -j 1 $format" "xxd $format.bytes"
    faster "xr-pack of .$format, against xxd -r" 3 "xr-pack -n -C out $format.txt" "xxd -r $format.hex"
done

gather meshes 4 '*.ogf' xr-ogf2obj
cat meshes/* >meshes.bytes
faster "xr-ogf2obj, against xxd" 2 "xr-ogf2obj -j 1 -n -C out meshes 2>/dev/null" "xxd meshes.bytes"

gather tree 20 '*.ogf'
faster "xr-dump -k texture over a tree, against cat" 1 "xr-dump -j 1 -k texture tree" "cat tree/*"

allowed=$(wc -c tree/* | sed '$d' | sort -n | awk 'END { print 4 * $1 / 1048576 + 16 }')
peak "memory of xr-dump | xr-pack over a tree" "$allowed" "xr-dump -j 1 tree | xr-pack -n -C out"
