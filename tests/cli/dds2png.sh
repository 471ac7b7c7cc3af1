# shellcheck shell=sh
# shellcheck source=tests/textures.sh
. "$TESTS_DIR/textures.sh"

# pixels ARGUMENT...: the picture's rows.
pixels() {
    xr-dds2png -o out.png "$@"
    png-pixels out.png | sed 1d
}

# shows PIXELS BYTES...: what the header in x.dds makes of those bytes.
shows() {
    wanted=$1
    shift
    hex "$@" | cat x.dds - >y.dds
    equal "$wanted" "$(pixels y.dds)"
}

# masks FLAGS BITS RED GREEN BLUE ALPHA: a header for one pixel.
masks() {
    header x.dds 1 1 1 ''
    mask_flags=$1
    shift
    set_words x.dds 80 "$mask_flags" 0 "$@"
}

same_picture() {
    xr-dds2png -o one.png "$1" && shift
    xr-dds2png "$@" | cmp - one.png
}

test_bc1_has_four_colours_or_three_and_a_hole() {
    header x.dds 4 1 1 DXT1
    shows 'ff0000ff 0000ffff aa0055ff 5500aaff' 00f8 1f00 e4000000
    shows '0000ffff ff0000ff 7f007fff 00000000' 1f00 00f8 e4000000
}

test_bc2_and_bc3_always_have_four_colours() {
    header x.dds 4 1 1 DXT3
    shows '0000ff00 ff000011 5500aa88 aa0055ff' 10f8000000000000 1f00 00f8 e4000000
    header x.dds 4 1 1 DXT5
    shows '0000ff70 ff000000 5500aa60 aa005510' 7000 880e00000000 1f00 00f8 e4000000
    header x.dds 1 1 1 DXT4
    shows 'ff000084' 8400 000000000000 0080 0000 00000000
}

test_bc4_is_grey_and_bc5_red_and_green() {
    header x.dds 4 1 1 ATI1
    shows '000000ff 0a0a0aff 000000ff ffffffff' 0032 900f00000000
    header x.dds 1 1 1 ATI2
    shows '123400ff' 1200000000000000 3400000000000000
    header x.dds 1 1 1 BC5S
    shows 'ff0180ff' 7f00000000000000 8100000000000000
}

test_bc6h_and_bc7_mix_their_endpoints() {
    header x.dds 2 1 1 DX10 98
    shows 'ff0101ff 00000000' c03f00000000fe80 f000000000000000
    shows '00000000 00000000' 00ffffffffffffff ffffffffffffffff
    header x.dds 2 1 1 DX10 95
    shows 'ff0000ff 000000ff' e37f000000000000 f000000000000000
}

test_masks_are_read_as_writers_mean_them() {
    masks 0x40 16 0xf800 0x7e0 0x1f 0 && shows 'ff8100ff' 00fc
    masks 0x40 24 0xff0000 0xff00 0xff 0 && shows '030201ff' 010203
    masks 0x40 32 0xff0000 0xff00 0xff 0xff000000 && shows '030201ff' 01020304
    masks 0x41 32 0xff0000 0xff00 0xff 0xff000000 && shows '03020104' 01020304
    masks 0x1 8 0 0 0 0xff && shows '00000042' 42
    masks 0x20000 16 0xffff 0 0 0 && shows '7f7f7fff' ff7f
    masks 0x20001 8 0xff 0 0 0xff && shows '01010102' 0102
    masks 0x40 8 0xff 0xff00 0 0 && shows '010200ff' 0102
    masks 0x80000 16 0xff 0xff00 0 0 && shows 'ff0080ff' 7f80
}

test_uncompressed_dxgi_formats() {
    header x.dds 1 1 1 DX10 88 && shows '030201ff' 01020304
    header x.dds 1 1 1 DX10 61 && shows '424242ff' 42
    header x.dds 1 1 1 DX10 24 && shows 'ff000055' ff030040
    header x.dds 1 1 1 DX10 10 && shows '7f00ff3f' 0038 00bc 007c 0034
    header x.dds 1 1 1 DX10 26 && shows 'ff7f3fff' "$(words $((0x3c0 | 0x380 << 11 | 0x1a0 << 22)))"
    header x.dds 1 1 1 t && shows '7f00ffff' 0000003f 0000c07f 00000040 0000803f
}

test_rare_formats() {
    header x.dds 1 1 1 DX10 67 && shows 'ff7f3fff' "$(words $((256 | 128 << 9 | 64 << 18 | 16 << 27)))"
    header x.dds 1 1 1 DX10 89 && shows 'ff4000aa' "$(words $((1000 | 512 << 10 | 100 << 20 | 2 << 30)))"
    header x.dds 1 1 1 DX10 40 && shows '7f7f7fff' 0000003f
    header x.dds 1 1 1 DX10 191 && shows '11223344' 3412
    header x.dds 3 1 1 RGBG && shows '010203ff 010403ff 050607ff' 01020304 05060708
    header x.dds 2 1 1 DX10 69 && shows '020104ff 020304ff' 01020304
    header x.dds 2 1 1 YUY2 && shows '000000ff ffffffff' 1080eb80
    header x.dds 1 1 1 UYVY && shows 'ff0000ff' 5a51f051
    header x.dds 1 1 1 DX10 100 && shows 'ff000042' f05a5142
    header x.dds 1 1 1 RXGB && shows '4200ffff' 4200000000000000 1f00 0000 00000000
    header x.dds 1 1 1 '' && set_words x.dds 84 21 && shows '03020104' 01020304
    header x.dds 1 1 1 DX10 28 && set_words x.dds 144 2 && shows 'ff7f0080' 80400080
}

test_a_palette() {
    masks 0x20 8 0 0 0 0
    shows '0a0b0cff' 01020300 0a0b0c00 "$(printf '%02032d' 0)" 01
    shows '0a0b0c40' 010203ff 0a0b0c40 "$(printf '%02032d' 0)" 01
    head -c 500 y.dds >cut.dds
    exits 1 'cut short' xr-dds2png cut.dds
}

# warns TEXT PIXELS BYTES...
warns() {
    warning=$1
    shift
    shows "$@" 2>said
    has said "$warning"
}

test_flags_and_four_cc_disagree() {
    masks 0 0 0 0 0 0 && set_text x.dds 84 DXT1
    warns 'not the flag' 'ff0000ff' 00f8 0000 00000000
    masks 0x41 32 0xff0000 0xff00 0xff 0xff000000 && set_text x.dds 84 DXT1
    warns 'read as DXT1' 'ff0000ff' 00f8 0000 00000000
    shows '03020104' 01020304
    masks 0x45 32 0xff0000 0xff00 0xff 0xff000000
    warns 'promise a FourCC' '03020104' 01020304
    set_text x.dds 84 DXT5
    warns 'read as A8R8G8B8' '03020104' 01020304
    shows 'ff000042' 4200000000000000 00f8 0000 00000000 2>said
    equal '' "$(cat said)"
}

test_flags_masks_and_bit_count_disagree() {
    masks 0x1 32 0xff0000 0xff00 0xff 0xff000000 && warns 'flags do not say' '03020104' 01020304
    masks 0 24 0xff0000 0xff00 0xff 0 && warns 'flags do not say' '030201ff' 010203
    masks 0 8 0xff 0 0 0 && warns 'no kind of pixel' '424242ff' 42
    masks 0x40 24 0 0 0 0 && warns 'masks are 0' '030201ff' 010203
    masks 0x40 0 0xf800 0x7e0 0x1f 0 && warns 'bit count' 'ff0000ff' 00f8
    masks 0x40 32 0xff0000 0xff00 0xff 0 && warns 'bit count' '030201ff' 010203
    masks 0x41 24 0xff0000 0xff00 0xff 0xff000000 && warns 'alpha mask' '030201ff' 010203
    warns 'bit count' '03020104' 01020304
    masks 0x40 8 0xff 0 0 0 && shows '424242ff' 42
}

test_rows_padded_to_four_bytes() {
    masks 0x40 24 0xff0000 0xff00 0xff 0 && set_words x.dds 12 2
    shows '030201ff
060504ff' 01020300 04050600
}

test_a_count_of_mips_without_its_flag() {
    header x.dds 2 1 2 DX10 28 && set_words x.dds 8 0x1007
    shows '01020304 05060708' 01020304 05060708
}

test_bytes_that_the_header_does_not_explain() {
    header x.dds 8 8 1 DXT1
    noise 1 56 | cat x.dds - >mips.dds
    exits 0 '' xr-dds2png mips.dds
    equal '' "$(cat stderr)"
    noise 1 64 | cat x.dds - >dxt5.dds
    exits 0 'accounts for 32 of the 64 bytes' xr-dds2png dxt5.dds
}

test_another_format_is_named() {
    for format in CTX1:CTX1 ABCD:ABCD; do
        header x.dds 4 4 1 "${format%:*}" && noise 1 16 >>x.dds
        exits 1 "pixel format ${format#*:} cannot" xr-dds2png -o x.png x.dds
    done
    header x.dds 4 4 1 DX10 103 && exits 1 'pixel format NV12 cannot' xr-dds2png -o x.png x.dds
    header x.dds 4 4 1 DX10 999 && exits 1 'DXGI 999' xr-dds2png -o x.png x.dds
    masks 0x200 16 0 0 0 0 && noise 1 2 >>x.dds
    exits 1 '16-bit YUV' xr-dds2png -o x.png x.dds
    absent x.png
}

test_only_channels_that_say_something_are_written() {
    header x.dds 1 1 1 DX10 28
    for case in 050505ff:0 05050580:4 050506ff:2 05060580:6; do
        shows "${case%:*}" "${case%:*}"
        equal "${case#*:}" $(($(od -An -tu1 -j25 -N1 out.png)))
    done
}

test_large_pictures_survive_compression() {
    header x.dds 301 300 1 DX10 28
    noise 1 361200 >text
    seq 200000 | gzip -1 | head -c 361200 >random
    head -c 361200 /dev/zero | tr '\0' x >flat
    seq 0 90299 | awk '{ x = $1 % 301; y = int($1 / 301)
        printf "%02x%02x%02x%02x", x * y / 353, (x * x + y) / 400, (x + y * y) / 400, $1 % 7 }' >ramp.hex
    hex "$(cat ramp.hex)" >ramp
    for kind in text random flat ramp; do
        cat x.dds "$kind" >y.dds
        pixels y.dds | tr -d ' \n' >got
        od -An -v -tx1 "$kind" | tr -d ' \n' | cmp - got
        [ "$kind" = random ] || [ "$(wc -c <out.png)" -lt 120000 ]
    done
}

test_mips_faces_and_slices_are_chosen() {
    header x.dds 2 1 2 DX10 61 2
    hex 010203 040506 >>x.dds
    equal '040404ff 050505ff' "$(pixels --face 1 x.dds)"
    equal 060606ff "$(pixels --face 1 --mip 1 x.dds)"
    exits 1 'there is no mip 2: the last is 1' xr-dds2png --mip 2 x.dds
    exits 1 'there is no face 2: the last is 1' xr-dds2png --face 2 x.dds
    header x.dds 1 1 2 DX10 61
    set_words x.dds 24 2 && set_words x.dds 132 4
    hex 0102 03 >>x.dds
    equal '020202ff 030303ff' "$(pixels --face 1 x.dds) $(pixels --mip 1 x.dds)"
}

test_a_split_head_gives_what_the_whole_file_does() {
    mkdir t
    header header.bin 16 16 5 DX10 71 1 4
    chain t/x.dds '' header.bin 6 24 32 128
    mv head.bin t/x.dds.0
    for mip in 0 1 2 4; do
        equal "$(pixels --mip $mip --face 4 whole.bin)" "$(pixels --mip $mip --face 4 t/x.dds.0)"
    done
    rm t/x.dds.2
    exits 1 'x.dds.2 is missing' xr-dds2png t/x.dds.0
    exits 1 'head of a split texture' xr-dds2png <t/x.dds.0
    xr-dds2png --mip 1 -o small.png t/x.dds.0
}

test_alpha_is_the_attached_one_or_else_the_channel() {
    new_set t/x.dds && add_alpha t/x.dds a
    same_picture expected_alpha --alpha t/x.dds
    same_picture expected_alpha --alpha expected
    same_picture expected_alpha t/x.dds.a
    header x.dds 1 1 1 DX10 28 && hex 01020342 >>x.dds
    equal 424242ff "$(pixels --alpha x.dds)"
    masks 0x2 8 0 0 0 0xff
    { cat x.dds && hex 11 && printf CExtAttC && hex "$(words 129)" && cat x.dds && hex 77 &&
        printf CEnd; } >y.dds
    equal 777777ff "$(pixels --alpha y.dds)"
}

test_a_folder_gives_one_picture_a_texture() {
    old_set t/a/x.dds && new_set t/Y.DDS && old_set t/z.dds
    cp expected t/z.dds
    xr-dds2png -C out t
    equal 't/Y.png t/a/x.png t/z.png' "$(listing out)"
    equal out/t/Y_alpha.png "$(xr-dds2png -n --alpha -C out t/Y.DDS)"
}

test_records_and_pipes_are_taken() {
    fixture chest_wood.dds
    same_picture chest_wood.dds "$FIXTURES/chest_wood.dds.txt"
    xr-dds2png <chest_wood.dds | cmp - one.png
}

test_a_cut_file_is_reported_and_gives_the_mips_it_has() {
    fixture chest_wood.dds
    head -c 2300 chest_wood.dds >cut.dds
    exits 1 'cut short' xr-dds2png cut.dds
    xr-dds2png chest_wood.dds | cmp - stdout
    exits 1 'mip 1 is not all there' xr-dds2png --mip 1 -o x.png cut.dds
    header x.dds 65536 65536 1 DXT1
    exits 1 'cut short' xr-dds2png -o x.png x.dds
    absent x.png
}

test_the_corpus_decodes_as_expected() {
    needs_corpus
    sed 1d "$XR_CORPUS/IMAGES.tsv" >rows
    [ -s rows ]
    while IFS=$TAB read -r dds png; do
        xr-dds2png -o out.png "$XR_CORPUS/$dds"
        png-pixels "$XR_CORPUS/$png" >expected
        png-pixels out.png | cmp - expected
    done <rows
}

test_no_piece_is_replaced_by_its_picture() {
    fixture chest_wood.dds
    xr-split-dds -o x.dds chest_wood.dds
    cp x.dds.1 part
    exits 1 'would replace this input' xr-dds2png -o x.dds.1 x.dds.0
    cmp part x.dds.1
}
