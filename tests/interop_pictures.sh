#!/bin/sh
# Has ImageMagick, and cjpeg if it is installed, write a picture in every way that they can, and
# checks that xr reads the same pixels from each file as ImageMagick does.
# Needs the test helper picture-pixels on the PATH.
set -eu
TESTS_DIR=$(cd "$(dirname "$0")" && pwd)
export LC_ALL=C
# shellcheck source=tests/lib.sh
. "$TESTS_DIR/lib.sh"
command -v convert >/dev/null || fail 'convert is missing; Debian has it in imagemagick'

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'exit 1' INT TERM
cd "$scratch"
count=0

# agrees FILE LABEL: PNG and TGA must be exact, at 16 bits if the file has them, and JPEG within 2.
agrees() {
    picture-pixels -r "$1" >ours 2>messages || fail "$2: $(cat messages)"
    tolerance=0 count=$((count + 1))
    case $1 in *.jpg | *.jpeg) tolerance=2 ;; esac
    for depth in 8 16; do
        # ImageMagick leaves the rows of a TGA file in their order, and only notes what that is.
        convert "$1" -auto-orient -colorspace sRGB -depth $depth -endian LSB rgba:theirs
        [ "$(wc -c <ours)" != "$(wc -c <theirs)" ] || break
    done
    equal "$2 $(wc -c <theirs)" "$2 $(wc -c <ours)"
    cmp -l ours theirs | awk -v tolerance=$tolerance '
        function byte(octal) { return int(octal / 100) * 64 + int(octal / 10) % 10 * 8 + octal % 10 }
        (byte($2) - byte($3)) ^ 2 > tolerance ^ 2 { exit 1 }' || fail "$2: the pixels differ"
}

# saved_as FILE ARGUMENT...: has ImageMagick make the file, and compares.
saved_as() {
    saved=$1
    shift
    convert "$@" "$saved"
    agrees "$saved" "convert $* $saved"
}

# The sides are odd, so that rows end within a byte, a block and a pass.
convert rose: -resize '67x45!' -depth 16 colour.miff
convert colour.miff \( -size 67x45 radial-gradient: \) -alpha off -compose CopyOpacity -composite \
    alpha.miff
convert alpha.miff -channel A -threshold 50% +channel -background red -alpha background keyed.miff

for interlace in none PNG; do
    set -- -interlace $interlace
    for depth in 1 2 4 8 16; do
        saved_as a.png colour.miff -colorspace gray -depth $depth "$@" \
            -define png:color-type=0 -define png:bit-depth=$depth
    done
    for colours in 2 4 16 200; do
        saved_as a.png colour.miff -depth 8 -colors $colours -type palette "$@"
        saved_as a.png alpha.miff -depth 8 -colors $colours -type palettealpha "$@"
    done
    for depth in 8 16; do
        for source in colour keyed; do
            saved_as a.png $source.miff -depth $depth "$@" -define png:color-type=2
        done
        saved_as a.png keyed.miff -colorspace gray -depth $depth "$@"
        saved_as a.png alpha.miff -colorspace gray -depth $depth "$@" -define png:color-type=4
        saved_as a.png alpha.miff -depth $depth "$@" -define png:color-type=6
    done
done
for size in 1x1 2x3 5x1 1x9 700x500; do
    saved_as a.png alpha.miff -resize "$size!" -interlace PNG
done
# The tens of the quality are the level of compression, and the ones choose the filter.
for quality in 01 10 91 92 93 94 95; do
    saved_as a.png colour.miff -depth 8 -quality $quality
done
saved_as a.png colour.miff -define png:compression-level=0
saved_as a.png colour.miff -define png:compression-strategy=4

for compress in none RLE; do
    set -- -depth 8 -compress $compress
    for orientation in top-left bottom-left top-right bottom-right; do
        saved_as a.tga keyed.miff "$@" -orient $orientation
    done
    saved_as a.tga alpha.miff "$@" -set comment 'this goes into the id field'
    saved_as a.tga colour.miff "$@"
    saved_as a.tga colour.miff "$@" -colorspace gray
    saved_as a.tga colour.miff "$@" -colors 50 -type palette
done

for interlace in none JPEG; do
    set -- -interlace $interlace
    for sampling in 1x1 2x1 1x2 2x2 4x1 4x2 3x1; do
        saved_as a.jpg colour.miff "$@" -sampling-factor $sampling
    done
    for size in 1x1 3x3 5x2 16x16 17x33 700x500; do
        saved_as a.jpg colour.miff "$@" -resize "$size!" -sampling-factor 2x2
    done
    for quality in 1 100; do
        saved_as a.jpg colour.miff "$@" -quality $quality
    done
    saved_as a.jpg colour.miff "$@" -colorspace gray
    saved_as a.jpg colour.miff "$@" -colorspace cmyk
done

if command -v cjpeg >/dev/null; then
    convert colour.miff -depth 8 colour.ppm
    echo '0; 1; 2;' >one_by_one
    echo '0: 0-0,0,2; 1 2: 0-0,0,0; 0: 0-0,2,1; 0: 0-0,1,0; 0: 1-63,0,3; 0: 1-63,3,2; 0: 1-63,2,1;
        0: 1-9,1,0; 0: 10-63,1,0; 1: 1-63,0,0; 2: 1-1,0,0; 2: 2-63,0,0;' >bit_by_bit
    for restart in 0 1 3B; do
        for options in -optimize -progressive -rgb '-rgb -progressive' '-quality 3' \
            '-grayscale -sample 2x2' '-sample 2x2,2x1,1x2' '-sample 1x1,2x2,1x1' \
            '-scans one_by_one' '-scans bit_by_bit'; do
            # shellcheck disable=SC2086 # these are several words
            cjpeg $options -restart $restart colour.ppm >a.jpg 2>/dev/null
            agrees a.jpg "cjpeg $options -restart $restart"
        done
    done
else
    echo 'skipped the files of cjpeg: it is not installed'
fi
echo "$count pictures have the same pixels in ImageMagick"
