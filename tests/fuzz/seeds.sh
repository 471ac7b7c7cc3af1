#!/bin/sh
# Makes a folder of small inputs for each target, out of the samples. Usage: seeds.sh FOLDER
set -e
TESTS_DIR=$(cd "$(dirname "$0")/.." && pwd)
fixtures=$TESTS_DIR/fixtures
# shellcheck source=tests/picture_lib.sh
. "$TESTS_DIR/picture_lib.sh"
mkdir -p "$1"
cd "$1"
mkdir -p layout records lzhuf lzo dds archive scene script obj gltf

for records in "$fixtures"/*.txt; do
    cp "$records" records
    xr-pack -o "layout/$(basename "$records" .txt)" "$records"
done
# shellcheck source=tests/spelled/lib.sh
. "$TESTS_DIR/spelled/lib.sh"
for name in "$SPELLED"/level/level_*.txt "$SPELLED"/editor/part_*.txt "$SPELLED"/world/*.txt \
    "$SPELLED"/library/*.txt; do
    spell "$name" 1
    mv 0.file "layout/$(basename "$name" .txt)"
    mv 0.records "records/$(basename "$name")"
    rm 0.bytes
done
sed '$i\
body.chunk compression lzhuf' "$fixtures/flag.object.txt" | xr-pack -o layout/packed.object
tail -c +9 layout/packed.object >lzhuf/stream
cp layout/chest.omf lzo

cp layout/*.dds dds
for code in DXT3 DXT5 ATI1 ATI2 BC4S BC5S; do
    sed "s/DXT1/$code/; s/^\(header.height\).*/\1 8/" "$fixtures/chest_wood.dds.txt" |
        xr-pack --force -o "dds/$code" 2>/dev/null
done
for format in 28 95 96 98; do # RGBA, both kinds of BC6H, and BC7
    { head -c 84 dds/DXT5; printf DX10; tail -c +89 dds/DXT5 | head -c 40
        printf '%b' "\\0$(printf %o $format)" '\0\0\0\03\0\0\0\0\0\0\0\01\0\0\0\0\0\0\0'
        tail -c +129 dds/DXT5; } >"dds/dx10-$format"
done

picture_samples
xr-dds2png -o png/wood layout/chest_wood.dds

for variant in cop soc soc-ru soc-ww 2945 2215 1114; do
    xr-db -c --compress --variant $variant "archive/$variant" lzo lzhuf
done

mkdir -p config text
printf '%s\n' 'sound_object("a\\b" .. n, [=[c\d]=]) --[[ x ]] /* y */ s:dx10texture("a", '"'e/f'"')' >text/lua
printf '%s\n' '#include "a\b.xml"' '<!-- x --><file name="c\d"><visual a=1>e\f</visual><b/>' >text/xml
for name in "$SPELLED"/config/*.txt; do
    spell "$name" 1
    mv 0.file "config/$(basename "$name" .txt)"
    mv 0.records "records/config-$(basename "$name")"
    rm 0.bytes
done
printf '#include "1"\n[a]:b\nk=1,2\n#include "*.ltx"\f[b]\nvisual="x\ny"\f![a]:!b,c\n>k=3\n<k=1\n!j\n@[c]\n!![b]' \
    >config/several

cp layout/room.scene scene
cat >script/tile <<'END'
p:=Cre_Plo(face, Cre_Obj(tile)) At(x, z){ At:=Cre_Ver(tile) At.LOC:=(x, 0, z) }
p.VER1:=At(0, 0) p.VER2:=At(0, 1) tile.UY:=0.5 PRINT(tile.face.REA, stick.b.X * 2)
n:=0 WHILE(n<3){ n:=n+1 IF(n=2){ Del_Ver(stick.a) } ELSE { PRINT("n", n) } }
END

xr-ogf2obj layout/flag.object >obj/flag 2>/dev/null
xr-ogf2gltf --no-textures layout/chest.ogf >gltf/chest
xr-ogf2gltf layout/camera.anm >gltf/camera
xr-level2gltf --no-textures layout/flags.group >gltf/flags 2>/dev/null
