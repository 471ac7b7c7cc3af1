# shellcheck shell=sh
# Spells PNG, TGA and JPEG files from their specifications, with no code of xr. Each function prints
# hex digits, and `bytes` turns those into a file. The samples are also the seeds for fuzzing.

digits() {
    printf '%s' "$*" | tr -d ' \n'
}

# byte_values HEX...: one number a line.
byte_values() {
    digits "$@" | awk 'function digit(at) { return index("123456789abcdef", substr($0, at, 1)) }
        { for (i = 1; i < length($0); i += 2) print 16 * digit(i) + digit(i + 1) }'
}

bytes() {
    printf '%b' "$(byte_values "$@" | awk '{ printf "\\0%03o", $1 }')"
}

size_of() {
    echo $(($(digits "$@" | wc -c) / 2))
}

# repeated COUNT TEXT
repeated() {
    awk -v count="$1" -v text="$2" 'BEGIN { while (count-- > 0) printf "%s%s", text, count ? " " : "\n" }'
}

# png_chunk NAME HEX...: the CRC is the one that ends a gzip file.
png_chunk() {
    chunk=$(printf %s "$1" | od -A n -t x1)
    shift
    printf '%08x %s %s ' "$(size_of "$@")" "$chunk" "$*"
    bytes "$chunk" "$@" | gzip | tail -c 8 | od -A n -t x1 | awk '{ print $4 $3 $2 $1 }'
}

# stored HEX...: a zlib stream of one block that is not compressed, of under 256 bytes.
stored() {
    printf '7801 01 %02x00 %02xff %s ' "$(size_of "$@")" $((255 - $(size_of "$@"))) "$*"
    byte_values "$@" | awk '{ low += $1; high += low + 1 }
        END { printf "%04x%04x\n", high % 65521, (low + 1) % 65521 }'
}

# png_start WIDTH HEIGHT DEPTH COLOUR_TYPE [INTERLACED]
png_start() {
    echo 89504e470d0a1a0a
    png_chunk IHDR "$(printf '%08x %08x %02x %02x 00 00 %02x' "$1" "$2" "$3" "$4" "${5:-0}")"
}

PNG_END='00000000 49454e44 ae426082'

# png_rows HEX...: the rest of a file. Each row starts with the number of its filter.
png_rows() {
    png_chunk IDAT "$(stored "$@")"
    echo "$PNG_END"
}

# tga TYPE WIDTH HEIGHT DEPTH DESCRIPTOR: a header without an id field or a palette.
tga() {
    printf '00 00 %02x 0000 0000 00 0000 0000 %02x%02x %02x%02x %02x %s\n' \
        "$1" $(($2 % 256)) $(($2 / 256)) $(($3 % 256)) $(($3 / 256)) "$4" "$5"
}

# segment MARKER HEX...
segment() {
    marker=$1
    shift
    printf 'ff%s %04x %s\n' "$marker" $(($(size_of "$@") + 2)) "$*"
}

# bits BINARY...: the data of a scan, filled up with ones, and with a 0 after each byte ff.
bits() {
    digits "$@" 1111111 | awk '{
        for (i = 1; i <= length($0); i++) {
            byte = byte * 2 + substr($0, i, 1)
            if (i % 8 == 0) { printf byte == 255 ? "%02x00 " : "%02x ", byte; byte = 0 }
        } }'
}

# jpeg_start MARKER WIDTH HEIGHT COMPONENT...: a component is its id, its resolution and 00.
# Every quantiser is 8, so a block with only the coefficient 0 is 128 plus that throughout.
# The DC code is the width of a difference as 4 bits. The AC code has, as zeros and width:
#   0000 end of block    0001 0,1    0010 0,2    0011 1,1    0100 end of 2 or 3 blocks
#   0101 sixteen zeros   0110000000000000 0,4
jpeg_start() {
    frame=$(printf '08 %04x %04x %02x' "$3" "$2" $(($# - 3))) kind=$1
    shift 3
    echo ffd8
    segment db 00 "$(repeated 64 08)"
    segment c4 00 0000000c 00000000 00000000 00000000 000102030405060708090a0b \
        10 00000006 00000000 00000000 00000001 0001021110f004
    segment "$kind" "$frame" "$@"
}

# scan FIRST LAST BITS ID...: a header. BITS is the lowest bit of the scan before, and of this one.
scan() {
    range=$(printf '%02x %02x %s' "$1" "$2" "$3")
    shift 3
    segment da "0$#" "$(printf '%s00' "$@")" "$range"
}

sample_png_palette() {
    png_start 3 2 2 3
    png_chunk PLTE ff0000 00ff00 0000ff
    png_chunk tRNS 00 80
    png_rows 00 18 00 90
}

sample_png_deep() {
    png_start 2 1 16 2
    png_chunk tRNS 0080 0081 ffff
    png_rows 00 0080 0081 ffff 0080 0081 fffe
}

# A row for each filter. In the last, Paeth takes the pixel above, the corner, the left one, and the
# one above where that is as near as the corner.
sample_png_filters() {
    png_start 4 5 8 0
    png_rows 00 10203040 01 f0200101 02 20010203 03 01010102 04 fb20e601
}

sample_png_interlaced() {
    png_start 5 5 8 0 1
    png_rows 00 00 00 04 00 4044 00 02 02 40 00 202224 00 0103 00 2123 00 4143 \
        02 1011121314 02 2020202020
}

# Fixed codes: the bytes 00 01 02 03 04, and a match of 12 at distance 4.
sample_png_fixed_codes() {
    png_start 4 1 8 6
    png_chunk IDAT 7801 636064626641c600 01510029
    echo "$PNG_END"
}

# What zlib makes of filter 0, 20 bytes 01 and 20 bytes 00, when it may not use matches.
sample_png_own_codes() {
    png_start 40 1 8 0
    png_chunk IDAT 7801 05c101010000008010fd3f1daaaaaaaaaa000060 028b0015
    echo "$PNG_END"
}

# Four pixels that repeat, across the end of a row, and two that do not.
sample_tga_runs() {
    tga 10 3 2 32 28
    echo 83 01020304 01 05060708 090a0b0c
}

# An id field of 3 bytes, and a palette of 24 bits for the colours 5 and 6.
sample_tga_palette() {
    echo 03 01 01 0500 0200 18 0000 0000 0200 0100 08 00 616263 010203 040506 06 05
}

sample_tga_16_bits() {
    tga 2 3 1 16 01
    echo 00fc e003 1080
}

# Differences of +16 and -32, in two blocks of which the second is mostly cut off.
sample_jpeg_grey() {
    jpeg_start c0 9 1 011100
    scan 0 63 00 01
    bits 0101 10000 0000 0110 011111 0000
    echo ffd9
}

# Brightness 128 throughout, and red differences of 0 and 64 at half the resolution.
sample_jpeg_subsampled() {
    jpeg_start c0 18 1 012100 021100 031100
    scan 0 63 00 01 02 03
    bits "$(repeated 7 '0000 0000')" 0111 1000000 0000
    echo ffd9
}

sample_jpeg_restarts() {
    jpeg_start c0 9 1 011100
    segment dd 0001
    scan 0 63 00 01
    bits 0101 10000 0000
    echo ffffd0
    bits 0110 011111 0000
    echo ffd9
}

# The first block has the coefficients 5, -7 and 1, and the second only 4.
sample_jpeg_progressive() {
    jpeg_start c2 9 1 011100
    scan 0 0 01 01
    bits 0010 10 0000
    scan 1 63 01 01
    bits 0010 00 0100 0
    scan 0 0 10 01
    bits 1 0
    scan 1 63 10 01
    bits 0001 1 1 0100 0
    echo ffd9
}

# picture_samples: writes each sample_FORMAT_NAME as FORMAT/NAME.
picture_samples() {
    mkdir -p png tga jpeg
    sed -n 's/^sample_\([a-z]*\)_\(.*\)() {$/\1 \2/p' "$TESTS_DIR/picture_lib.sh" |
        while read -r format name; do
            bytes "$("sample_${format}_$name")" >"$format/$name"
        done
}
