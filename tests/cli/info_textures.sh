# shellcheck shell=sh

# shellcheck source=tests/textures.sh
. "$TESTS_DIR/textures.sh"

# Blocks of DXT1. Index 3 is clear only if the first colour is not the greater.
SOLID=ffff0000ffffffff
CLEAR_LAST=0000ffff000000c0
# The alpha halves of DXT5 blocks, whose ends are 255 and 0.
ALL_255=ff00000000000000
LAST_0=ff00000000000020
LAST_218=ff00000000000040

# with_blocks FILE BLOCKS WIDTH HEIGHT MIPS FOURCC [DXGI]
with_blocks() {
    blocks_file=$1 blocks=$2
    shift 2
    header "$blocks_file" "$@"
    hex "$blocks" >>"$blocks_file"
}

# alpha_is WORD BLOCKS WIDTH HEIGHT MIPS FOURCC [DXGI]
alpha_is() {
    word_wanted=$1
    shift
    with_blocks a.dds "$@"
    equal "$word_wanted" "$(xr-info --textures a.dds | cut -f 7)"
}

rows() {
    tr '\t' ' ' <stdout
}

test_a_row_a_texture() {
    mkdir t
    with_blocks t/a.dds "$SOLID $SOLID $SOLID" 8 4 2 DXT1
    fixture chest.ogf chest_wood.thm
    cp chest.ogf chest_wood.thm t
    exits 0 '' xr-info --textures --header -o listing t
    equal 'file format width height mips faces alpha
t/a.dds DXT1 8 4 2 1 none' "$(tr '\t' ' ' <listing)"
    equal 'DXT1 8 4 2 1 none' "$(xr-dump t/a.dds | xr-info --textures | cut -f 2- | xargs)"
    equal 't/a.dds dds - 152 - - - - -' "$(xr-info t/a.dds | xargs)"
    exits 1 chest.ogf xr-info --textures chest.ogf
    exits 2 'choose one' xr-info --textures --motions t
    exits 1 'not replaced' xr-info --textures -o t/a.dds t
}

test_alpha_is_judged_from_the_pixels() {
    alpha_is one_bit $CLEAR_LAST 4 4 1 DXT1
    alpha_is unused $ALL_255$SOLID 4 4 1 DXT5
    alpha_is one_bit $LAST_0$SOLID 4 4 1 DXT5
    alpha_is graded $LAST_218$SOLID 4 4 1 DXT5
    alpha_is graded ffffffffffffffef$SOLID 4 4 1 DXT3
    alpha_is none $LAST_218 4 4 1 ATI1
    alpha_is - $SOLID 4 4 1 CTX1
    alpha_is unused 000000ff 1 1 1 DX10 28
    alpha_is graded 000000fe 1 1 1 DX10 28
    # Mode 6 of BC7, with both alphas 127 and both low bits 0, gives 254.
    alpha_is none 400000000000fe7f0000000000000000 4 4 1 DX10 98
    # Neither the padding of a block nor a smaller mipmap counts, but the last row does.
    alpha_is none $CLEAR_LAST 3 4 1 DXT1
    alpha_is none $SOLID$CLEAR_LAST 4 4 2 DXT1
    alpha_is one_bit $SOLID$SOLID$SOLID$SOLID$CLEAR_LAST 4 20 1 DXT1
}

test_every_face_counts() {
    face=$SOLID$CLEAR_LAST
    with_blocks a.dds $face$face$face$face$face$face 4 4 2 DXT1
    with_blocks b.dds $face$face$face$face$face$CLEAR_LAST$SOLID 4 4 2 DXT1
    with_blocks c.dds $SOLID$CLEAR_LAST$SOLID 4 4 2 DXT1
    set_words a.dds 112 0xfe00
    set_words b.dds 112 0xfe00
    set_words c.dds 112 0x200000
    set_words c.dds 24 2
    exits 0 '' xr-info --textures .
    equal '6 none 6 one_bit 2 one_bit' "$(cut -f 6,7 stdout | xargs)"
}

test_a_split_texture_has_one_row() {
    old_set t/old.dds
    new_set t/new.dds
    add_alpha t/new.dds a
    head -c 512 /dev/zero >t/old.dds.3
    exits 0 '' xr-info --textures t
    equal 't/new.dds DXT1 32 32 6 1 attached
t/old.dds.0 DXT1 32 32 6 1 none' "$(rows)"
    poke t/old.dds.3 504 $CLEAR_LAST
    exits 0 '' xr-info --textures t/old.dds.1 t/old.dds.2
    equal 't/old.dds.0 DXT1 32 32 6 1 one_bit' "$(rows)"
    rm t/old.dds.1
    exits 1 'old.dds.1 is missing' xr-info --textures t/old.dds.0
    equal 't/old.dds.0 DXT1 32 32 6 1 -' "$(rows)"
    rm t/old.dds.0
    exits 1 'there is no head' xr-info --textures t
}

test_a_short_texture_still_has_a_row() {
    with_blocks a.dds $SOLID 8 4 1 DXT1
    exits 1 'cut short' xr-info --textures a.dds
    equal 'a.dds DXT1 8 4 1 1 -' "$(rows)"
}
