# shellcheck shell=sh
# The quality and speed of texture compression, on the pictures that the corpus lists in
# ENCODED.tsv, each with the PSNR that the best DXT1 encoder reaches on it.
needs_corpus

# pixels FORMAT PICTURE: compresses it and decodes it again, and prints its size and pixels in hex.
pixels() {
    rm -f made.dds made.png
    xr-png2dds --no-mips --to "$1" -o made.dds "$2" 2>messages || cat messages >&2
    xr-dds2png -o made.png made.dds
    png-pixels made.png
}

# measure FORMAT PICTURE: prints the PSNR of colour and of alpha, and how many 0s and 255s changed.
measure() {
    pixels rgba "$2" | sed 1d | xxd -r -p >wanted.rgba
    pixels "$1" "$2" | sed 1d | xxd -r -p >got.rgba
    psnr wanted.rgba got.rgba
}

# without_alpha PICTURE: writes it as a TGA file of 24 bits.
without_alpha() {
    pixels rgba "$1" | awk '
        NR == 1 { printf "000002000000000000000000%02x%02x%02x%02x1820\n",
                      $1 % 256, $1 / 256, $2 % 256, $2 / 256; next }
        { for (i = 1; i <= NF; i++) print substr($i, 5, 2) substr($i, 3, 2) substr($i, 1, 2) }' |
        xxd -r -p
}

# summary mean|least|most FILE COLUMN: of the figures there that are not infinite.
summary() {
    awk -v kind="$1" -v column="$3" '$column != "inf" {
            value = $column + 0
            if (!count++ || value < least) least = value
            if (count == 1 || value > most) most = value
            sum += value }
        END { print kind == "least" ? least : kind == "most" ? most : sum / count }' "$2"
}

sed 1d "$XR_CORPUS/ENCODED.tsv" >rows
while read -r file _ best; do
    picture=$XR_CORPUS/$file
    measure dxt1 "$picture" | awk -v best="$best" '{ print best - $1 }' >>dxt1.figures
    within "DXT1 of ${file##*/}, against xxd" 2 \
        "xr-png2dds -j 1 --no-mips --to dxt1 -o made.dds '$picture' 2>/dev/null" \
        "xxd wanted.rgba" "rm -f made.dds"
    measure dxt5 "$picture" >>dxt5.figures
    measure bc7 "$picture" >>bc7.figures
    without_alpha "$picture" >opaque.tga
    measure bc7 opaque.tga >>opaque_bc7.figures
done <rows

report "DXT1 below the best encoder, on average" "$(summary mean dxt1.figures 1)" ' dB' '<=' 0.1
report "DXT1 below the best encoder, at most" "$(summary most dxt1.figures 1)" ' dB' '<=' 0.35
report "DXT5 alpha, at least" "$(summary least dxt5.figures 2)" ' dB' '>=' 43
report "DXT5 alphas of 0 or 255 that change" "$(summary most dxt5.figures 3)" '' '<=' 0
report "BC7 colour without alpha, on average" "$(summary mean opaque_bc7.figures 1)" ' dB' '>=' 43
# Alpha takes bits from colour. On these pictures bc7enc reaches 42.06 dB at its slowest setting.
report "BC7 colour beside alpha, on average" "$(summary mean bc7.figures 1)" ' dB' '>=' 42.06 \
    "the target is bc7enc's best"
report "BC7 alpha, on average" "$(summary mean bc7.figures 2)" ' dB' '>=' 43
report "BC7 alphas of 0 or 255 that change" "$(cat ./*bc7.figures | summary most - 3)" '' '<=' 0
