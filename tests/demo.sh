#!/bin/sh
# The main job, on the sample model. Usage: demo.sh FOLDER
set -e
rm -rf "$1"
sh "$(dirname "$0")/samples.sh" "$1"
cd "$1"
while IFS= read -r line; do
    printf '\n$ %s\n' "$line"
    sh -ec "$line" </dev/null 2>&1
done <<'END'
xr-dump -k texture,speed chest.ogf
xr-dump chest.ogf | sed 's/chest_wood/chest_pine/' | xr-pack -o pine.ogf
xr-dump -k texture pine.ogf
cmp -l chest.ogf pine.ogf | wc -l    # the bytes that differ
xr-ogf2obj -o pine.obj pine.ogf
xr-ogf2gltf -G gamedata -o chest.glb chest.ogf
xr-info --header chest.ogf pine.ogf
END
printf '\nThe files are in %s, where the examples of the manual run too.\n' "$1"
