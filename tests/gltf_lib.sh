# shellcheck shell=sh
# For the tests of the glTF importers, after lib.sh: small files, written by hand.

# data TYPE COMPONENT COUNT NUMBERS [MEMBERS]: adds an accessor; they are numbered from 0.
data() {
    : >>a.bin
    start=$(wc -c <a.bin)
    # shellcheck disable=SC2086 # a list
    put-numbers $4 >>a.bin
    views="${views:+$views,}{\"buffer\":0,\"byteOffset\":$start,\"byteLength\":$(($(wc -c <a.bin) - start))}"
    accessors="${accessors:+$accessors,}{\"bufferView\":${next:-0},\"type\":\"$1\",\"componentType\":$2,\"count\":$3${5:+,$5}}"
    next=$((${next:-0} + 1))
}

# gltf MEMBERS: writes a.gltf around the accessors. A ' stands for a ".
gltf() {
    printf '{"asset":{"version":"2.0","generator":"%s"},"buffers":[{"uri":"%s","byteLength":%d}],
"bufferViews":[%s],"accessors":[%s],\n%s}' "${generator-}" "${uri:-a.bin}" "$(wc -c <a.bin)" \
        "$views" "$accessors" "$1" | tr "'" '"' >a.gltf
}

triangle() {
    data VEC3 5126 3 '0 0 1  1 0 1  0 1 1'
}

# shellcheck disable=SC2034 # for the tests
MESH="'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}]"

# Triangles, area, volume and box, in X-Ray's axes.
facts() {
    xr-gltf2object a.gltf 2>/dev/null | xr-ogf2obj 2>/dev/null | awk -f "$TESTS_DIR/cli/obj_facts.awk"
}

# pose FILE BONE FRAME
pose() {
    xr-skl2txt "$1" | awk -v bone="$2" -v frame="$3" '$2 == bone && $3 == frame' | cut -f 5-
}
