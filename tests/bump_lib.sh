# shellcheck shell=sh
# For the tests of bump maps, after lib.sh.
# shellcheck source=tests/textures.sh
. "$TESTS_DIR/textures.sh"

# paint FILE WIDTH HEIGHT PROGRAM: a TGA. The awk program sets r, and perhaps g and b, from x and y.
paint() {
    hex "$(awk -v width="$2" -v height="$3" 'BEGIN {
        printf "000002000000000000000000%02x00%02x001820", width, height
        for (y = 0; y < height; y++)
            for (x = 0; x < width; x++) {
                g = b = -1; '"$4"'
                printf "%02x%02x%02x", b < 0 ? r : b, g < 0 ? r : g, r
            } }')" >"$1"
}

# hills FILE up|down: a normal map of 32x32 pixels, whose green points that way.
hills() {
    paint "$1" 32 32 'u = x * 0.3927; v = y * 0.3927
        nx = -0.7 * cos(u) * sin(v); ny = -0.7 * sin(u) * cos(v); if ("'"$2"'" == "up") ny = -ny
        size = sqrt(nx * nx + ny * ny + 1) / 127.5
        r = 128 + nx / size; g = 128 + ny / size; b = 127.9 + 1 / size'
}

# channels ARGUMENT...: what xr-dds2png makes of those, as a line `R G B A` for each pixel.
channels() {
    xr-dds2png -o channels.png "$@"
    png-pixels channels.png | sed 1d | tr ' ' '\n' | awk '
        function digit(at) { return index("0123456789abcdef", substr($0, at, 1)) - 1 }
        function byte(at) { return 16 * digit(at) + digit(at + 1) }
        { print byte(1), byte(3), byte(5), byte(7) }'
}

# spelled_pair STEM: a pair of one pixel. It has a gloss of 66 and a height of 200. Its x, y and z
# are stored as 176, 99 and 243, with errors of +4, -7 and -5.
spelled_pair() {
    header "$1.dds" 1 1 1 DXT5
    cp "$1.dds" "$1#.dds"
    hex b000 000000000000 8c47 0000 00000000 >>"$1.dds"
    hex c800 000000000000 cf83 0000 00000000 >>"$1#.dds"
}
