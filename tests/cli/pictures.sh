# shellcheck shell=sh
# The readers of PNG, TGA and JPEG, on files that are spelled byte by byte.
# shellcheck source=tests/picture_lib.sh
. "$TESTS_DIR/picture_lib.sh"

# doubts DOUBT PIXELS HEX...: the file has these pixels, with ` / ` between rows, and this doubt.
doubts() {
    doubt=$1 wanted=$2
    shift 2
    bytes "$@" >picture
    exits 0 "$doubt" picture-pixels picture
    equal "$wanted" "$(awk '{ printf "%s%s", (NR > 1 ? " / " : ""), $0 }' stdout)"
}

shows() {
    doubts '' "$@"
    equal '' "$(cat stderr)"
}

refuses() {
    message=$1
    shift
    bytes "$@" >picture
    exits 1 "$message" picture-pixels picture
}

# greys VALUE...: as opaque pixels.
greys() {
    echo "$*" | sed 's/[0-9a-f][0-9a-f]/&&&ff/g'
}

# changed SAMPLE SED_SCRIPT: edits the sample's digits, from which all spaces are taken out.
changed() {
    digits "$("sample_$1")" | sed "$2"
}

test_png_grey_of_every_depth() {
    shows "$(greys ff 00 ff / 00 ff ff)" "$(png_start 3 2 1 0)" "$(png_rows 00 a0 00 7f)"
    shows "$(greys 00 55 aa ff 55)" "$(png_start 5 1 2 0)" "$(png_rows 00 1b40)"
    shows "$(greys 11 ee 77)" "$(png_start 3 1 4 0)" "$(png_rows 00 1e70)"
    shows "$(greys 01 fe)" "$(png_start 2 1 8 0)" "$(png_rows 00 01fe)"
    shows 123412341234ffff "$(png_start 1 1 16 0)" "$(png_rows 00 1234)"
}

test_png_colour_and_alpha() {
    shows '010203ff 000000ff' "$(png_start 2 1 8 2)" "$(png_rows 00 010203 000000)"
    shows '01010102 03030300' "$(png_start 2 1 8 4)" "$(png_rows 00 0102 0300)"
    shows '01020304 05060700' "$(png_start 2 1 8 6)" "$(png_rows 00 01020304 05060700)"
    shows 0102010201020304 "$(png_start 1 1 16 4)" "$(png_rows 00 0102 0304)"
    shows 0102030405060708 "$(png_start 1 1 16 6)" "$(png_rows 00 0102 0304 0506 0708)"
}

test_png_transparency_by_palette_and_by_key() {
    shows 'ff000000 00ff0080 0000ffff / 0000ffff 00ff0080 ff000000' "$(sample_png_palette)"
    shows '55555500 aaaaaaff' "$(png_start 2 1 2 0)" "$(png_chunk tRNS 0001)" "$(png_rows 00 60)"
    shows '01020300 010204ff' "$(png_start 2 1 8 2)" "$(png_chunk tRNS 0001 0002 0003)" \
        "$(png_rows 00 010203 010204)"
    shows '1234123412340000 123512351235ffff' "$(png_start 2 1 16 0)" "$(png_chunk tRNS 1234)" \
        "$(png_rows 00 1234 1235)"
    shows '00800081ffff0000 00800081fffeffff' "$(sample_png_deep)"
    equal '0001ff00 0001ffff' "$(picture-pixels -8 picture)"
}

test_png_filters_and_interlacing() {
    shows "$(greys 10 20 30 40 / f0 10 11 12 / 10 11 13 15 / 09 0e 11 15 / 04 29 0f 16)" \
        "$(sample_png_filters)"
    shows '010203ff 112233ff' "$(png_start 2 1 8 2)" "$(png_rows 01 010203 102030)"
    shows "$(greys 00 01 02 03 04 / 10 11 12 13 14 / 20 21 22 23 24 / 30 31 32 33 34 / \
        40 41 42 43 44)" "$(sample_png_interlaced)"
    shows "$(greys ff / 00)" "$(png_start 1 2 1 0 1)" "$(png_rows 00 80 00 00)"
}

test_png_compressed_in_each_way_and_in_pieces() {
    shows "$(repeated 4 01020304)" "$(sample_png_fixed_codes)"
    shows "$(greys "$(repeated 20 01) $(repeated 20 00)")" "$(sample_png_own_codes)"
    shows "$(greys 80)" "$(png_start 1 1 8 0)" "$(png_chunk gAMA 000186a0)" "$(png_chunk IDAT 78)" \
        "$(png_chunk IDAT)" "$(png_chunk IDAT 01 00 0100 feff 00 01 0100 feff 80 0082)" \
        "$(png_chunk IDAT 0081)" "$PNG_END" 6a756e6b
}

test_png_says_what_it_ignores() {
    start=$(png_start 1 1 8 0) rows=$(png_rows 00 80)
    doubts 'wrong CRC, and is ignored' 808080ff "$start" 00000000 74455874 00000000 "$rows"
    doubts 'only its first picture is used; also, EXIF orientation 3' 808080ff "$start" \
        "$(png_chunk acTL 00000002 00000000)" \
        "$(png_chunk eXIf 49492a00 08000000 0100 1201 0300 01000000 03000000)" "$rows"
}

test_png_with_damaged_chunks() {
    refuses 'chunk PLTE has a wrong CRC' "$(changed png_palette s/504c5445ff/504c5445fe/)"
    refuses 'chunk tRNS has a wrong CRC' "$(changed png_palette s/74524e5300/74524e5301/)"
    refuses 'no chunk at byte 33' "$(changed png_palette s/504c5445/504c5400/)"
    refuses 'as if it were text' "$(changed png_palette s/0d0a/0a/)"
    refuses 'no chunk IHDR' 89504e470d0a1a0a "$PNG_END"
    refuses 'no colour type 2 with 4 bits' "$(png_start 1 1 4 2)" "$PNG_END"
    refuses 'no colour type 0 with 3 bits' "$(png_start 1 1 3 0)" "$PNG_END"
    refuses 'interlacing 2' "$(png_start 1 1 8 0 2)" "$PNG_END"
    refuses 'needs its chunk CgBI' "$(png_start 1 1 8 0)" "$(png_chunk CgBI 00)" "$PNG_END"
    refuses 'tRNS has 2 bytes' "$(png_start 1 1 8 2)" "$(png_chunk tRNS 0000)" "$PNG_END"
    refuses 'palette has 0 bytes' "$(png_start 1 1 8 3)" "$(png_rows 00 00)"
    refuses 'colour 1 is not in its palette' "$(png_start 1 1 8 3)" "$(png_chunk PLTE 000000)" \
        "$(png_rows 00 01)"
    refuses 'no filter 5' "$(png_start 1 1 8 0)" "$(png_rows 05 00)"
}

# In turn: too few bytes, too many, a wrong Adler sum, none, a wrong check of the header and of a
# block's size, a block of type 3, and a match before the start.
test_png_with_damaged_data() {
    for data in "$(stored 00 00 00)" "$(stored 00 00 00 00 00)" \
        '7801 01 0400 fbff 00000000 00040002' '7801 01 0400 fbff 00000000' \
        '7802 01 0400 fbff 00000000 00040001' '7801 01 0400 faff 00000000 00040001' \
        '7801 07 00040001' '7801 030100 00040001'; do
        refuses 'does not unpack to 3x1 pixels' "$(png_start 3 1 8 0)" "$(png_chunk IDAT "$data")" \
            "$PNG_END"
    done
}

test_tga_of_every_depth() {
    shows 030201ff "$(tga 2 1 1 24 00)" 010203 6a756e6b
    shows '03020104 07060500' "$(tga 2 2 1 32 00)" 01020304 05060700
    shows 'ff0000ff 00ff0000 000084ff' "$(sample_tga_16_bits)"
    shows 'ff0000ff 00ff00ff' "$(tga 2 2 1 15 00)" 00fc e003
    shows "$(greys 01 02)" "$(tga 3 2 1 8 00)" 01 02
    shows 01010102 "$(tga 3 1 1 16 08)" 0102
}

test_tga_in_every_order() {
    shows "$(greys 03 04 / 01 02)" "$(tga 3 2 2 8 00)" 01020304
    shows "$(greys 04 03 / 02 01)" "$(tga 3 2 2 8 10)" 01020304
    shows "$(greys 01 02 / 03 04)" "$(tga 3 2 2 8 20)" 01020304
    shows "$(greys 02 01 / 04 03)" "$(tga 3 2 2 8 30)" 01020304
}

test_tga_with_runs_and_palettes() {
    shows '03020104 03020104 03020104 / 03020104 07060508 0b0a090c' "$(sample_tga_runs)"
    shows "$(greys "$(repeated 128 07) 08")" "$(tga 11 129 1 8 00)" ff07 0008
    shows '060504ff 030201ff' "$(sample_tga_palette)"
    # Runs of 16-bit numbers for a palette of 32 bits, and then a palette that no pixel uses.
    shows '03020104 03020104' 00 01 09 0001 0100 20 0000 0000 0200 0100 10 00 01020304 81 0001
    shows 030201ff 00 01 02 0000 0100 0f 0000 0000 0100 0100 18 00 ffff 010203
}

test_tga_with_doubtful_alpha() {
    doubts 'taken as opaque' '030201ff 060504ff' "$(tga 2 2 1 32 08)" 01020300 04050600
    doubts 'taken as opaque' 00ff00ff "$(tga 2 1 1 16 00)" e003
    set -- "$(tga 2 1 1 32 08)" 01020304 ef01 "$(repeated 492 00)"
    footer='16000000 00000000 54525545564953494f4e2d5846494c452e00'
    shows 03020104 "$@" 03 "$footer"
    doubts premultiplied 03020104 "$@" 04 "$footer"
}

test_tga_that_is_damaged() {
    refuses 'past the last pixel' "$(tga 11 2 1 8 00)" 8201
    refuses 'colour 4 is not in its palette' "$(changed tga_palette 's/05$/04/')"
    refuses 'colour 7 is not in its palette' "$(changed tga_palette 's/05$/07/')"
    refuses interleaved "$(tga 3 1 1 8 40)" 00
}

test_jpeg_baseline() {
    shows "$(greys "$(repeated 8 90) 70")" "$(sample_jpeg_grey)"
    shows "$(greys "$(repeated 8 90) 60")" "$(sample_jpeg_restarts)"
    # 128 + 15 sqrt(2) cos((2x + 1) pi / 16), by way of the code of 16 bits.
    shows "$(greys 95 92 8c 84 7c 74 6e 6b)" "$(jpeg_start c0 8 1 011100)" "$(scan 0 63 00 01)" \
        "$(bits 0000 0110000000000000 1111 0000)" ffd9
    # A quantiser of 16 bits, 320, takes the place of the first.
    shows "$(greys a8)" "$(jpeg_start c1 1 1 011100)" "$(segment db 10 "$(repeated 64 0140)")" \
        "$(scan 0 63 00 01)" "$(bits 0001 1 0000)" ffd9
    # The data has a byte ff, and the second block is brighter than white.
    shows "$(greys "$(repeated 8 8f) ff")" "$(jpeg_start c0 9 1 011100)" "$(scan 0 63 00 01)" \
        "$(bits 0100 1111 0000 1000 11111111 0000)" ffd9
}

# 133 - 7 sqrt(2) cos((2x + 1) pi / 16) + sqrt(2) cos(pi / 16)
test_jpeg_progressive() {
    shows "$(greys 7d 7e 81 84 88 8c 8f 90 84)" "$(sample_jpeg_progressive)"
    doubts 'lacks its last scans' "$(greys 84)" "$(jpeg_start c2 1 1 011100)" "$(scan 0 0 01 01)" \
        "$(bits 0010 10)" ffd9
}

# The red differences at the seam are 16 and 48; red gains 1.402 times that, and green loses 0.714.
test_jpeg_enlarges_colour_smoothly() {
    shows "$(repeated 15 808080ff) 967580ff c35e80ff da5280ff" "$(sample_jpeg_subsampled)"
}

# The components are 144, 112 and 160, and the fourth is 128.
test_jpeg_colour_spaces() {
    data='0101 10000 0000  0101 01111 0000  0110 100000 0000' adobe='41646f6265 0064 0000 0000'
    three=$(jpeg_start c0 1 1 011100 021100 031100) rest="$(scan 0 63 00 01 02 03) $(bits "$data") ffd9"
    shows bd7f74ff "$three" "$rest"
    shows 9070a0ff "$three" "$(segment ee "$adobe" 00)" "$rest"
    shows 9070a0ff "$(jpeg_start c0 1 1 521100 471100 421100)" "$(scan 0 63 00 52 47 42)" \
        "$(bits "$data")" ffd9
    shows bd7f74ff "$three" "$(scan 0 63 00 03)" "$(bits 0110 100000 0000)" \
        "$(scan 0 63 00 01 02)" "$(bits 0101 10000 0000 0101 01111 0000)" ffd9
    four=$(jpeg_start c0 1 1 011100 021100 031100 041100)
    rest="$(scan 0 63 00 01 02 03 04) $(bits "$data" 0000 0000) ffd9"
    doubts CMYK 483850ff "$four" "$(segment ee "$adobe" 00)" "$rest"
    doubts CMYK 214046ff "$four" "$(segment ee "$adobe" 02)" "$rest"
}

test_jpeg_is_not_turned_by_exif() {
    exif='457869660000 4d4d002a 00000008 0002 0100 0003 00000001 00020000 0112 0003 00000001'
    pixels=$(greys "$(repeated 8 90) 70") rest=$(changed jpeg_grey s/^ffd8//)
    shows "$pixels" ffd8 "$(segment e1 "$exif" 00010000)" "$rest"
    doubts 'EXIF orientation 6 is ignored' "$pixels" ffd8 "$(segment e1 "$exif" 00060000)" "$rest"
}

test_jpeg_of_a_kind_that_is_not_read() {
    refuses lossless "$(changed jpeg_grey s/ffc0/ffc3/)"
    refuses hierarchical "$(changed jpeg_grey s/ffc0/ffc5/)"
    refuses arithmetic "$(changed jpeg_grey s/ffc0/ffc9/)"
    refuses 12-bit "$(changed jpeg_grey s/ffc0000b08/ffc1000b0c/)"
    refuses '2 components' "$(jpeg_start c0 1 1 011100 021100)"
}

test_jpeg_that_is_damaged() {
    start=$(jpeg_start c0 9 1 011100) header=$(scan 0 63 00 01)
    refuses 'missing or garbled' "$start" "$header" "$(bits 0000 0000)" ffd9
    refuses 'missing or garbled' "$start" "$header" "$(bits 0000 0000 1100 0000 0000 0000)" ffd9
    refuses 'missing or garbled' "$start" "$header" \
        "$(bits 0000 0000 0000 0101 0101 0101 "$(repeated 8 '0011 1')")" ffd9
    refuses 'missing or garbled' "$(changed jpeg_restarts s/ffd0/ffd1/)"
    refuses 'no scan has its component 2' "$(jpeg_start c0 1 1 011100 021100 031100)" "$header" 00ffd9
    refuses 'scan header' "$start" "$header" 0000 "$header" 0000 ffd9
    refuses 'scan header' "$(changed jpeg_progressive s/013f10/013f21/)"
    refuses 'frame header' "$(jpeg_start c0 1 1 015100)"
    refuses 'no frame header' ffd8 ffd9
    refuses 'a Huffman table before' ffd8 "$(segment c4 00 03 "$(repeated 15 00)" 000102)"
    refuses 'Huffman table is missing' "$(changed jpeg_grey s/ffc4/fffe/)"
    refuses 'quantisation table is missing' "$(changed jpeg_grey s/ffdb/fffe/)"
    doubts 'belong to nothing' "$(greys "$(repeated 9 80)")" "$start" "$header" 0000 00 ffd9
}

test_a_picture_cut_at_any_byte_is_refused() {
    picture_samples
    for file in png/palette tga/runs tga/palette jpeg/progressive; do
        for size in $(seq 18 $(($(wc -c <"$file") - 1))); do
            head -c "$size" "$file" >part
            exits 1 'cut short' picture-pixels part
        done
    done
}

test_a_size_is_checked_before_memory_is_taken() {
    refuses '16385x1 pixels, and a side may have at most 16384' "$(png_start 16385 1 8 0)" "$PNG_END"
    refuses 'at most 16384' "$(tga 2 1 16385 24 00)"
    refuses 'at most 16384' "$(jpeg_start c0 65535 1 011100)"
    refuses 'claims 0x1 pixels' "$(png_start 0 1 8 0)" "$PNG_END"
    too_many='cannot hold 16384x16384 pixels'
    refuses "$too_many" "$(png_start 16384 16384 1 0)" "$(png_rows 00 00)"
    refuses "$too_many" "$(tga 10 16384 16384 24 00)" ff000000
    refuses "$too_many" "$(jpeg_start c2 16384 16384 011100)" ffd9
}

test_other_formats_are_refused_by_name() {
    refuses 'in WebP format' 52494646 00000000 57454250
    refuses 'in KTX2 format' ab4b5458 203230bb
    refuses 'in BMP format' 424d3a00
    refuses 'in GIF format' 47494638 3961
    refuses 'in TIFF format' 49492a00
    refuses 'in TIFF format' 4d4d002a
    refuses 'in PSD format' 38425053
    refuses 'in EXR format' 762f3101
    refuses 'in AVIF format' 0000001c 66747970 61766966
    refuses 'with xr-dds2png' 44445320
    refuses 'not a PNG, TGA or JPEG file' "$(repeated 20 78)"
    refuses 'file is empty'
}
