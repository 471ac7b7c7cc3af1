#!/bin/sh
# Fills a folder with the files that the manual's examples use. Usage: samples.sh FOLDER
set -e
fixtures=$(cd "$(dirname "$0")/fixtures" && pwd)
mkdir -p "$1"
cd "$1"
for records in "$fixtures"/*.txt; do
    xr-pack -o "$(basename "$records" .txt)" "$records"
done
TESTS_DIR=$fixtures/..
# shellcheck source=tests/spelled/lib.sh
. "$TESTS_DIR/spelled/lib.sh"
spelled library/particles particles.xr
spelled library/particle_actions other_particles.xr
spelled library/ogg shot.ogg
rm 0.bytes 0.records

mkdir -p gamedata/meshes/props gamedata/textures/prop gamedata/levels/yard rawdata/objects/props
cp chest.ogf chest.omf gamedata/meshes/props
cp chest_*.dds gamedata/textures/prop
cp flag.object rawdata/objects/props
cp yard gamedata/levels/yard/level
for extension in geom cform hom som details; do
    cp "yard.$extension" "gamedata/levels/yard/level.$extension"
done

mkdir -p gamedata/configs/weapons
printf '%s\r\n' '[weapon]' 'inv_weight = 3.3' '[actor]' '#include "weapons\w_ak74.ltx"' \
    >gamedata/configs/system.ltx
printf '%s\r\n' '[wpn_ak74]:weapon' 'cost = 2000 ; roubles' '' '[wpn_ak74_m1]:wpn_ak74' 'cost = 3500' \
    >gamedata/configs/weapons/w_ak74.ltx

# picture NAME 'RED, GREEN, BLUE': 64 by 64 pixels, from awk expressions of x and y.
picture() {
    awk 'function put(r, g, b) { printf ". raw %02x%02x%02x\n", b + 0.5, g + 0.5, r + 0.5 }
        BEGIN { print ". format raw 1\n. raw 000002000000000000000000400040001820"
            for (y = 0; y < 64; y++) for (x = 0; x < 64; x++) {
                u = x * 3.14159 / 16; v = y * 3.14159 / 8; h = sin(u) * sin(v)
                nx = -cos(u) * sin(v) / 4; ny = sin(u) * cos(v) / 2; n = 127.5 / sqrt(nx * nx + ny * ny + 1)
                put('"$2"') }
            print ". end" }' | xr-pack | xr-png2dds --to rgba --no-mips | xr-dds2png -o "$1"
}

picture wall.png '150 + 40 * h, 80 + 20 * h, 60'
picture wall_h.png '128 + 60 * h, 128 + 60 * h, 128 + 60 * h'
picture wall_g.png '60 + 30 * h, 60 + 30 * h, 60 + 30 * h'
picture wall_n.png '127.5 + nx * n, 127.5 + ny * n, 127.5 + n'
mkdir -p rawdata/textures/prop
cp wall.png rawdata/textures/prop
