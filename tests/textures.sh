# shellcheck shell=sh
# Textures for the tests, put together from bytes rather than by the tools under test.

# words NUMBER...: each as four bytes in hex.
words() {
    for word; do
        printf '%02x%02x%02x%02x' $((word & 255)) $((word >> 8 & 255)) $((word >> 16 & 255)) \
            $((word >> 24 & 255))
    done
}

# set_words FILE OFFSET NUMBER...
set_words() {
    set_file=$1 set_offset=$2
    shift 2
    poke "$set_file" "$set_offset" "$(words "$@")"
}

# set_text FILE OFFSET TEXT
set_text() {
    printf '%s' "$3" | dd of="$1" bs=1 seek="$2" conv=notrunc 2>/dev/null
}

# header FILE WIDTH HEIGHT MIPS FOURCC [DXGI [ARRAY_SIZE [MISC]]]
header() {
    hex 44445320 "$(words 124 0x21007 "$3" "$2" 0 0 "$4" 0 0 0 0 0 0 0 0 0 0 0 32 4 0 0 0 0 0 0 \
        0x401008 0 0 0 0 ${6:+"$6" 3 "${8:-0}" "${7:-1}" 0})" >"$1"
    set_text "$1" 84 "$5"
}

# cryengine FILE IMAGE_FLAGS: signs a header.
cryengine() {
    set_text "$1" 124 FYRC
    set_words "$1" 36 "$2"
}

# noise SEED SIZE: bytes that do not repeat.
noise() {
    seq "${1}00000" 999999999 | head -c "$2"
}

# chain STEM SUFFIX HEADER FACES SMALL PART_SIZE...: parts STEM.1SUFFIX and up, and their head in
# `head.bin`; the sizes are those of one face. `whole.bin` is what they merge to.
chain() {
    stem=$1 suffix=$2 faces=$4 small=$5
    cp "$3" head.bin
    cp "$3" whole.bin
    shift 5
    for face in $(seq "$faces"); do
        noise "${face}0" "$small" | tee -a head.bin >face.bin
        number=0
        for size; do
            number=$((number + 1))
            noise "$face$number" "$size" | tee -a "$stem.$number$suffix" | cat - face.bin >more.bin
            mv more.bin face.bin
        done
        cat face.bin >>whole.bin
    done
}

# old_set STEM: 32x32 in DXT1, as STEM.0 to STEM.3, which merge to `expected`.
old_set() {
    mkdir -p "$(dirname "$1")"
    header header.bin 32 32 6 DXT1
    chain "$1" '' header.bin 1 24 32 128 512
    mv head.bin "$1.0"
    mv whole.bin expected
}

# new_set STEM: the same with the head in STEM.
new_set() {
    old_set "$1"
    mv "$1.0" "$1"
    cryengine "$1" 0x200000
    cryengine expected 0
}

# add_alpha STEM HEAD_SUFFIX: a chain of 16x16 in BC4. `expected` gains it as its trailer.
add_alpha() {
    header header.bin 16 16 5 ATI1
    chain "$1" a header.bin 1 24 32 128
    tail -c +5 head.bin >"$1.$2"
    printf CExtCEnd | cat whole.bin - >expected_alpha
    { printf CExtAttC && hex "$(words 320)" && cat expected_alpha && printf CEnd; } >>expected
}

# listing FOLDER: its files' names.
listing() {
    (cd "$1" && find . ! -type d | sort | cut -c 3- | xargs)
}

# state FOLDER: changes when a file in it is written, replaced or removed.
state() {
    find "$1" -type f -exec ls -i {} + -exec cksum {} + | sort
}

shorten() {
    head -c "$2" "$1" >shorter.bin
    mv shorter.bin "$1"
}
