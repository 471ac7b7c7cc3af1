# shellcheck shell=sh
# Starting, large files, filtered views and threads. formats.sh has dumping and packing of real files.

# memory_allowed FILE...: four times the largest plus 16, in MB.
memory_allowed() {
    wc -c "$@" /dev/null | sed '$d' | sort -n | awk 'END { print 4 * $1 / 1048576 + 16 }'
}

# level_records BUFFERS: each has 50000 vertices and 75000 triangles, which makes 2.05 MB.
level_records() {
    awk -v buffers="$1" 'BEGIN {
        print ". format geom 1\nheader version 14\nheader quality draft"
        for (i = 0; i < 50000; i++) {
            row = sprintf("%.9g %.9g %.9g", 800 * rand() - 400, 60 * rand(), 800 * rand() - 400)
            for (j = 0; j < 16; j++)
                row = row " " int(j < 12 ? 256 * rand() : 65536 * rand() - 32768)
            vertices[i] = row
        }
        parts = split("0 float3 0 position 0,12 d3dcolor 0 normal 0,16 d3dcolor 0 tangent 0," \
            "20 d3dcolor 0 binormal 0,24 short2 0 texcoord 0,28 short2 0 texcoord 1", elements, ",")
        for (buffer = 0; buffer < buffers; buffer++) {
            for (i = 1; i <= parts; i++)
                print "vertex_buffers/" buffer, "element 0", elements[i]
            for (i = 0; i < 50000; i++)
                print "vertex_buffers/" buffer, "vertex", vertices[i]
        }
        for (buffer = 0; buffer < buffers; buffer++)
            for (i = 0; i < 75000; i++)
                print "index_buffers/" buffer, "triangle", i % 50000, (i + 1) % 50000, (i + 99) % 50000
        print ". end"
    }'
}

# on_two_cores LABEL COMMAND: two programs side by side show how much this machine's two cores can give.
on_two_cores() {
    CLOCK=wall faster "$1, two cores against one" 1.8 "$2 -j 2" "$2 -j 1"
    CLOCK=wall faster "the same twice, side by side against in turn" 1 "$2 -j 1 & $2 -j 1; wait" "$2 -j 1; $2 -j 1"
}

# twenty COMMAND: one start is too short to time.
twenty() {
    seq 20 | sed "s/.*/$1/"
}

xr-pack -o chest.omf "$TESTS_DIR/fixtures/chest.omf.txt"
xr-dump chest.omf >chest.txt
(
    export RUNS=25
    within "start of xr-dump, against cat" 1.5 "$(twenty 'xr-dump chest.omf')" "$(twenty 'cat chest.omf')"
    within "start of xr-pack, against cat" 1.5 "$(twenty 'xr-pack chest.txt')" "$(twenty 'cat chest.txt')"
)

level_records 74 | xr-pack -o level.geom
(RUNS=3 against_xxd "a 150 MB level.geom" 6 5 level.geom)
RUNS=5 on_two_cores "xr-dump of it" "xr-dump level.geom"
peak "memory of xr-dump of it" $(($(wc -c <level.geom) / 1048576 + 32)) "xr-dump level.geom"
peak "memory of xr-pack of it" "$(memory_allowed level.geom)" "xr-pack both.txt | cmp - level.geom"

head -c 30000000 /dev/urandom >noise
(RUNS=3 against_xxd "raw bytes" 4 5 noise)
rm level.geom noise

needs_corpus
gather meshes 4 '*.ogf' xr-ogf2obj
cat meshes/* >meshes.bytes
faster "xr-ogf2obj, against xxd" 2 "xr-ogf2obj -j 1 -n -C out meshes 2>/dev/null" "xxd meshes.bytes"

gather tree 20 '*.ogf'
faster "xr-dump -k texture over a tree, against cat" 2.5 "xr-dump -j 1 -k texture tree" "cat tree/*"
on_two_cores "xr-dump over a tree" "xr-dump tree"
xr-dump tree/1-* tree/2-* tree/3-* tree/4-* tree/5-* tree/6-* >tree.txt
on_two_cores "xr-pack of its records" "xr-pack -n -C out tree.txt"
peak "memory of xr-dump | xr-pack over a tree" "$(memory_allowed tree/*)" "xr-dump -j 1 tree | xr-pack -j 1 -n -C out"
