# shellcheck shell=sh
# For the tests of the OBJ and glTF exporters, after lib.sh.

# texture PATH: a DDS of two pixels, an opaque red one and a clear blue one.
texture() {
    mkdir -p "$(dirname "$1")"
    head -c 136 /dev/zero >"$1"
    poke "$1" 0 44445320 7c000000 0f100000 01000000 02000000 08000000
    poke "$1" 76 20000000 41000000 00000000 20000000 0000ff00 00ff0000 ff000000 000000ff 00100000
    poke "$1" 128 0000ffff ff000000
}

# Every sample that can be exported, with what it refers to, laid out as in the game and the SDK.
sample_tree() {
    mkdir -p gamedata/meshes gamedata/levels/grove rawdata/objects/props
    for sample in chest.ogf chest.omf blade.dm camera.anm; do
        xr-pack -o "gamedata/meshes/$sample" "$FIXTURES/$sample.txt"
    done
    for sample in grove grove.geom yard.cform yard.details yard.hom yard.som yard.err; do
        xr-pack -o "gamedata/levels/grove/level${sample#"${sample%.*}"}" "$FIXTURES/$sample.txt"
    done
    for sample in flags.part flags_text.part flags.group flags.level; do
        xr-pack -o "rawdata/$sample" "$FIXTURES/$sample.txt"
    done
    xr-pack -o rawdata/objects/props/flag.object "$FIXTURES/flag.object.txt"
    texture gamedata/textures/prop/chest_wood.dds
    mkdir -p gamedata/levels/grove/trees
    for sample in textures/prop/Chest_Iron textures/prop/flag_red levels/grove/trees/leaves; do
        cp gamedata/textures/prop/chest_wood.dds "gamedata/$sample.dds"
    done
}

# referring NAME...: the records of the chest, with references in place of its motions.
referring() {
    grep -v -e '^params' -e '^partitions' -e '^motions' -e "^\.${TAB}end" "$FIXTURES/chest.ogf.txt"
    printf 'motion_refs\tmotion_ref\t%s\n' "$@"
    printf '.\tend\n'
}

# edit FIXTURE PROGRAM: its records after an awk program has changed them.
edit() {
    awk -F '\t' -v OFS='\t' "$2
        1" "$FIXTURES/$1.txt"
}

# Samples with NaNs, no directions, a circle of bones and the like, which must still export well.
# shellcheck disable=SC2016 # these are awk's fields
odd_samples() {
    edit chest.ogf '$2 == "vertex" && ++n < 4 { $3 = "nan"; $6 = $7 = $8 = 0; $15 = "inf" }
        $1 == "bones/lid" && $2 ~ /^bind_/ { $3 = "nan" }
        $2 == "position" { $4 = "-inf" } $2 == "rotation" { $3 = $4 = $5 = $6 = 0 }' |
        xr-pack -o nan.ogf
    edit chest.ogf '$1 == "bones/body" && $2 == "parent" { $3 = "lid" }' |
        xr-pack --force -o circle.ogf 2>/dev/null
    edit chest.ogf '$2 == "parent" { $3 = "" }' | xr-pack -o roots.ogf
    edit chest.ogf '$2 == "texture" { $3 = "a\"b%0A%01/я" } $2 == "text" { $3 = "\"}\\" }' |
        xr-pack -o quotes.ogf
    edit flags.part '$2 == "scale" { $3 = ++n == 1 ? -2 : 0 }' | xr-pack -o mirror.part
    edit flags.part '$2 == "scale" { $4 = "nan" } $2 == "rotation" { $3 = "inf" }' |
        xr-pack -o nan.part
    edit yard.err '$1 == "edges" { $0 = "edges edge 0 0 1 0 2 1" }' | xr-pack -o edge.err
}

# glb FILE PATTERN: on one line, the values in a GLB whose paths match; see glb-text.c.
glb() {
    glb-text <"$1" >glb.txt
    awk -F '\t' -v pattern="^($2)\$" '$1 ~ pattern { sub(/^[^\t]*\t/, ""); print }' glb.txt |
        tr '\t\n' '  ' | sed 's/ $//'
}

# glb_data FILE PATH: the numbers of the accessor that the value at PATH names.
glb_data() {
    glb "$1" "data/$(glb "$1" "$2")"
}

# obj_facts [FILE]: triangles, area, volume and box, in X-Ray's axes.
obj_facts() {
    awk -f "$TESTS_DIR/cli/obj_facts.awk" "$@"
}
