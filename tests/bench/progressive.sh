# shellcheck shell=sh disable=SC2016
# Levels of detail and the order of triangles: how the time grows, and how the results compare with
# the SDK's, which mesh-judge measures. The grids have 6,272 and 62,658 triangles, in one mesh each.
for side in 57 178; do
    grid-model "$side" 8 | xr-set object_flags=progressive >"$side.object"
done
within "simplifying a mesh ten times larger" 15 "xr-object2ogf 178.object" "xr-object2ogf 57.object"

needs_corpus
gather sdk 1 '*.ogf' xr-ogf2object
for theirs in sdk/*; do
    xr-ogf2object "$theirs" | xr-object2ogf -o ours.ogf
    mesh-judge "$theirs" ours.ogf
    if xr-dump -k window ours.ogf | grep -q window; then
        echo "bytes $(wc -c <"$theirs") $(wc -c <ours.ogf) 1"
        continue
    fi
    # A decompiled mesh has the SDK's order, which the compiler keeps where it finds none better. So
    # it is compiled again from triangles in a scrambled order.
    xr-dump "$theirs" | awk '$2 == "triangle" { face[n++] = $0; next }
        { for (; n > 0; face[i] = face[--n]) print face[i = (seed = (seed * 75 + 74) % 65537) % n]; print }' |
        xr-ogf2object | xr-object2ogf -o scrambled.ogf
    mesh-judge "$theirs" scrambled.ogf | sed s/^plain/scrambled/
done >rows 2>/dev/null

# median LABEL NAME: of our figure over the SDK's. Distances under a millionth count as equal.
median() {
    awk -v name="$2" '$1 == name { printf "%.6f\n", ($3 + 1e-6) / ($2 + 1e-6) }' rows | sort -n >ratios
    report "$1" "$(awk '{ all[NR] = $1 } END { print all[int(NR / 2) + 1] }' ratios)" x '<=' 1 \
        "$(awk '{ worse += $1 > 1 } END { print "worse in", worse, "of", NR }' ratios)"
}

# overall LABEL NAME TARGET: our figure over the SDK's, both weighted by the number of triangles.
overall() {
    awk -v name="$2" '$1 == name { theirs += $2 * $4; ours += $3 * $4; all += $4; n++; worse += $3 > $2 }
        END { printf "%f %.2f against %.2f, worse in %d of %d\n", ours / theirs, ours / all, theirs / all, worse, n }' \
        rows >figures
    report "$1" "$(cut -d ' ' -f 1 figures)" x '<=' "$3" "$(cut -d ' ' -f 2- figures)"
}

median "mean distance to the full surface, against the SDK" mean
median "greatest distance, against the SDK" most
for size in 16 32; do
    overall "misses in a cache of $size, plain meshes" plain$size 1
    overall "misses in a cache of $size, from a scrambled order" scrambled$size 1
    overall "misses in a cache of $size, windows" window$size 1
done
overall "size of progressive files, against the SDK" bytes 1.1
