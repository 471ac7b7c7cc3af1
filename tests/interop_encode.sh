#!/bin/sh
# Has ImageMagick read textures that xr-png2dds writes, and checks that it sees the same pixels as
# xr-dds2png. With a corpus, the pictures of its ENCODED.tsv are tried too.
# Needs the tools on the PATH.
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

# agrees PICTURE OPTION...
agrees() {
    picture=$1 count=$((count + 1))
    shift
    xr-png2dds --any-size "$@" -o $count.dds "$picture" 2>messages || fail "$(cat messages)"
    xr-dds2png -o $count.png $count.dds
    convert $count.png -depth 8 rgba:ours
    convert $count.dds -depth 8 rgba:theirs
    cmp ours theirs || fail "ImageMagick sees other pixels in $picture with $*"
}

# A photograph whose sides are no multiples of 4, one whose alpha has all values, and one in whole
# blocks.
convert rose: opaque.png
convert rose: -resize '128x64!' \( -size 128x64 radial-gradient: -level 20%,80% \) \
    -alpha off -compose CopyOpacity -composite png32:fading.png
convert rose: -crop 68x44+0+0 +repage cropped.png
set -- cropped.png fading.png
if [ -f "${XR_CORPUS-}/ENCODED.tsv" ]; then
    sed 1d "$XR_CORPUS/ENCODED.tsv" >rows
    while read -r file _; do set -- "$@" "$XR_CORPUS/$file"; done <rows
fi

formats='dxt1 dxt3 dxt5 rgba'
# This leaves out BC7, as ImageMagick 7.1 misreads its partial blocks at the right edge.
for format in $formats; do
    agrees opaque.png --to "$format"
done

# This asks the version, so that a file of ours that is wrong cannot pass for a lack of support.
if convert -version | grep -Eq 'ImageMagick (7\.[1-9]|[89])'; then
    formats="$formats bc7"
else
    echo "skipped BC7: it needs ImageMagick 7.1 or later"
fi
for source; do
    for format in $formats; do
        agrees "$source" --to "$format"
    done
done
agrees fading.png --to dxt1 --cutout
echo "$count textures have the same pixels in ImageMagick"
