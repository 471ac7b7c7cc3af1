#!/bin/sh
# Makes a folder of small inputs for each target, out of the fixtures. Usage: seeds.sh FOLDER
set -e
fixtures=$(cd "$(dirname "$0")/../fixtures" && pwd)
mkdir -p "$1"
cd "$1"
mkdir -p layout records lzhuf lzo

for records in "$fixtures"/*.txt; do
    cp "$records" records
    xr-pack -o "layout/$(basename "$records" .txt)" "$records"
done
sed '$i\
body.chunk compression lzhuf' "$fixtures/flag.object.txt" | xr-pack -o layout/packed.object
tail -c +9 layout/packed.object >lzhuf/stream
cp layout/chest.omf lzo
