#!/bin/sh
# Fills a folder with the files that the manual's examples use. Usage: samples.sh FOLDER
set -e
fixtures=$(cd "$(dirname "$0")/fixtures" && pwd)
mkdir -p "$1"
cd "$1"
for records in "$fixtures"/*.txt; do
    xr-pack -o "$(basename "$records" .txt)" "$records"
done

mkdir -p gamedata/meshes/props gamedata/textures/prop gamedata/levels/yard rawdata/objects/props
cp chest.ogf chest.omf gamedata/meshes/props
cp chest_*.dds gamedata/textures/prop
cp flag.object rawdata/objects/props
cp yard gamedata/levels/yard/level
for extension in geom cform hom som details; do
    cp "yard.$extension" "gamedata/levels/yard/level.$extension"
done
