# shellcheck shell=sh
# Dumping, packing and exporting. xxd is given all the files as one, so it starts only once.

# against_xxd NAME INPUT BYTES
against_xxd() {
    xxd "$3" >both.hex
    xr-dump -H "$2" >both.txt
    faster "xr-dump of $1, against xxd" 2 "xr-dump -j 1 $2" "xxd $3"
    faster "xr-pack of $1, against xxd -r" 3 "xr-pack -n -C out both.txt" "xxd -r both.hex"
}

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
(RUNS=3 against_xxd "a 150 MB level.geom" level.geom level.geom)
peak "memory of xr-dump of it" "$(memory_allowed level.geom)" "xr-dump level.geom"
peak "memory of xr-pack of it" "$(memory_allowed level.geom)" "xr-pack both.txt | cmp - level.geom"

head -c 30000000 /dev/urandom >noise
(RUNS=3 against_xxd "raw bytes" noise noise)
rm level.geom noise

needs_corpus
for format in ogf omf; do
    gather "$format" 4 "*.$format"
    cat "$format"/* >"$format.bytes"
    against_xxd ".$format" "$format" "$format.bytes"
done

gather meshes 4 '*.ogf' xr-ogf2obj
cat meshes/* >meshes.bytes
faster "xr-ogf2obj, against xxd" 2 "xr-ogf2obj -j 1 -n -C out meshes 2>/dev/null" "xxd meshes.bytes"

gather tree 20 '*.ogf'
faster "xr-dump -k texture over a tree, against cat" 1 "xr-dump -j 1 -k texture tree" "cat tree/*"
CLOCK=wall faster "xr-dump over a tree, two cores against one" 1.6 "xr-dump -j 2 tree" "xr-dump -j 1 tree"
peak "memory of xr-dump | xr-pack over a tree" "$(memory_allowed tree/*)" "xr-dump -j 1 tree | xr-pack -n -C out"
