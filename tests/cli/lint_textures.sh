# shellcheck shell=sh disable=SC2016

# shellcheck source=tests/lint_lib.sh
. "$TESTS_DIR/lint_lib.sh"
# shellcheck source=tests/textures.sh
. "$TESTS_DIR/textures.sh"

# texture FILE BYTES WIDTH HEIGHT MIPS FOURCC [DXGI]: a header, and so many bytes of pixels.
texture() {
    texture_file=$1 texture_size=$2
    shift 2
    mkdir -p "$(dirname "$texture_file")"
    header "$texture_file" "$@"
    head -c "$texture_size" /dev/zero >>"$texture_file"
}

# plain FILE BYTES FLAGS BITS MASK...: 4x4 without compression.
plain() {
    texture "$1" "$2" 4 4 1 DXT1
    plain_file=$1 plain_flags=$3
    shift 3
    set_words "$plain_file" 80 "$plain_flags" 0 "$@"
}

bump() {
    for half; do texture "$half" 16 4 4 1 DXT5; done
}

# 16x16 in DXT1 has mipmaps of 128, 32, 8, 8 and 8 bytes.
test_a_short_file_and_its_causes() {
    texture a.dds 184 16 16 5 DXT1
    passes a.dds
    texture a.dds 183 16 16 5 DXT1
    finds error unreadable a.dds
    has stdout 'needs 184 bytes of DXT1 pixels and finds 183, so it cannot load the texture; it is cut short'
    texture a.dds 160 16 16 5 DXT1
    finds error unreadable a.dds
    has stdout 'counts 5 mipmaps, but the file ends after 2'
    # This is as long as the head of a split texture.
    texture a.dds 24 16 16 5 DXT1
    finds error unreadable a.dds
    plain a.dds 48 0x40 32 0xff0000 0xff00 0xff
    finds error unreadable a.dds
    has stdout 'contradicts itself: the bit count does not suit the masks'
    lacks stdout 'cut short'
    shorten a.dds 100
    finds error unreadable a.dds
    texture a.dds 8 0 4 1 DXT1
    finds error unreadable a.dds
}

test_pixel_formats() {
    for code in DXT3 DXT5; do
        texture a.dds 16 4 4 1 $code
        passes --game soc a.dds
    done
    for code in ET2A RXGB WHAT; do
        texture a.dds 16 4 4 1 $code
        finds error texture_format a.dds
        has stdout "pixel format $code;"
    done
    texture a.dds 16 4 4 1 ATI2
    finds warning dx10_texture a.dds
    finds error texture_format --game soc a.dds
    texture a.dds 8 4 4 1 DX10 71
    finds warning dx10_texture a.dds
    has stdout 'only with DirectX 10 or 11;'
    finds error texture_format --game soc a.dds
    texture a.dds 16 4 4 1 DX10 99
    finds warning dx10_texture a.dds
    has stdout 'only with DirectX 11, and as sRGB'
    texture a.dds 16 4 4 1 DX10 500
    finds error texture_format a.dds
    plain a.dds 64 0x41 32 0xff0000 0xff00 0xff 0xff000000
    passes --game soc a.dds
    plain a.dds 64 0x41 32 0xff000000 0xff0000 0xff00 0xff
    finds warning texture_format a.dds
    hex 89504e470d0a1a0a 0000000d >a.dds
    finds warning texture_format a.dds
    has stdout PNG
}

test_a_header_that_contradicts_itself() {
    plain a.dds 64 0x40 32 0 0 0
    finds warning texture_header a.dds
    has stdout 'the colour masks are 0'
    plain a.dds 48 0x44 24 0xff0000 0xff00 0xff
    finds error texture_format a.dds
    has stdout 'the flags promise a FourCC'
    texture a.dds 8 4 4 1 DXT1
    set_words a.dds 80 0
    finds error texture_format a.dds
    has stdout 'it has a FourCC, but not the flag'
    plain a.dds 48 0x40 24 0xff0000 0xff00 0xff
    set_words a.dds 16 3
    finds warning texture_header a.dds
    has stdout padded
    # The palette is as long as a second mipmap.
    texture a.dds 5120 64 64 1 DXT1
    set_words a.dds 80 0x20 0 8
    passes a.dds
}

test_sizes() {
    texture a.dds 16384 8192 4 1 DXT1
    passes a.dds
    texture a.dds 32768 16384 4 1 DXT1
    finds warning texture_size a.dds
    passes --game soc a.dds
    texture a.dds 16 6 4 1 DXT1
    finds warning texture_size a.dds
    passes --game soc a.dds
    texture textures/ui/a.dds 24 12 4 1 DXT1
    passes textures
    texture textures/act/a.dds 24 12 4 1 DXT1
    finds warning texture_size textures
    has stdout 'power of two'
}

test_cube_maps() {
    texture textures/any/a.dds 192 8 8 1 DXT1
    set_words textures/any/a.dds 112 0xfe00
    passes textures
    set_words textures/any/a.dds 112 0x7e00
    finds error texture_size textures
    has stdout '5 of its 6 faces'
    set_words textures/any/a.dds 12 4 16
    set_words textures/any/a.dds 112 0xfe00
    finds warning texture_size textures
    has stdout square
}

test_mip_chains() {
    texture a.dds 168 16 16 3 DXT1
    passes a.dds
    texture a.dds 160 16 16 2 DXT1
    finds warning mip_chain a.dds
    has stdout 'end at 8x8, after 2 of 5'
    texture a.dds 184 16 16 1 DXT1
    finds warning mip_chain a.dds
    has stdout 'room for 5 mipmaps, but the header counts 1'
    texture a.dds 192 16 16 6 DXT1
    finds warning mip_chain a.dds
    has stdout 'counts 6 mipmaps, but 16x16 allows 5'
    texture a.dds 184 16 16 0xffffffff DXT1
    finds error unreadable a.dds
    has stdout 'ends after 5'
}

test_only_surfaces_need_mipmaps() {
    for name in a textures/a textures/UI/deep/a textures/sky/a textures/wpn/wpn_crosshair levels/l/lmap; do
        texture "$name.dds" 128 16 16 1 DXT1
    done
    passes .
    texture Textures/act/a.dds 128 16 16 0 DXT1
    finds warning no_mips Textures
    cd Textures/act || return
    finds warning no_mips a.dds
}

test_cryengine_textures_are_only_checked_for_damage() {
    old_set textures/act/old.dds
    new_set textures/act/new.dds
    texture textures/act/a_bump.dds 256 16 16 1 DX10 98
    cryengine textures/act/a_bump.dds 0
    passes --game soc textures textures/act/old.dds.0
    shorten textures/act/a_bump.dds 200
    finds error unreadable textures
}

test_half_a_bump_pair() {
    bump a_bump.dds 'A_Bump#.DDS' b_bumpy.dds
    passes .
    bump mod/textures/p/c_bump.dds
    finds warning bump_pair mod
    has stdout 'c_bump#.dds, is not found'
    bump 'game/textures/p/c_bump#.dds'
    finds warning bump_pair game
    has stdout 'c_bump.dds, is not found'
    passes -G game mod
    xr-dump mod/textures/p/c_bump.dds | passes -
}

test_a_bump_map_needs_alpha() {
    texture a_bump.dds 8 4 4 1 DXT1
    cp a_bump.dds 'a_bump#.dds'
    finds warning bump_format .
    equal 1 "$(wc -l <stdout)"
}

test_settings_that_name_half_a_pair() {
    mkdir -p g/textures/wall
    xr-pack -o g/textures/wall/a.thm "$FIXTURES/chest_wood.thm.txt"
    passes g
    bump g/textures/prop/chest_wood_bump.dds
    finds warning bump_pair g/textures/wall
    has stdout '`prop\chest_wood_bump#` is not found'
    finds warning bump_pair g
    equal g/textures/prop/chest_wood_bump.dds "$(cut -d : -f 1 stdout)"
    finds warning missing_extra -G g g/textures/wall
    lacks stdout bump_pair
    bump 'g/textures/prop/chest_wood_bump#.dds'
    passes g/textures/wall/a.thm
}

test_settings_that_soc_ignores() {
    for format in dxt1 dxt5 argb4444; do
        broken chest_wood.thm '$2 == "texture_format" { $3 = "'$format'" } 1'
        passes --game soc chest_wood.thm
    done
    trips warning bump_ignored chest_wood.thm '$2 == "texture_format" { $3 = "dxt3" } 1' --game soc
    passes chest_wood.thm
    trips warning bump_ignored chest_wood.thm '$2 == "bump_mode" { $3 = "parallax" } 1' --game soc
    passes chest_wood.thm
}

test_the_thumbnail_of_an_object_among_textures() {
    mkdir -p gamedata/textures
    hex "$(words 0x810 2)" 1200 "$(words 0x813 4 0 0x816 8 1 3)" >a.thm
    passes a.thm
    mv a.thm gamedata/textures
    finds error unreadable gamedata
}
