#!/bin/sh
# The main job, on the sample model. Usage: demo.sh FOLDER
set -e
mkdir -p "$1"
cp "$(dirname "$0")/fixtures/chest.ogf.txt" "$1"
cd "$1"
while IFS= read -r line; do
    printf '\n$ %s\n' "$line"
    sh -ec "$line" </dev/null
done <<'END'
xr-pack -o chest.ogf chest.ogf.txt
xr-dump -k texture,speed chest.ogf
xr-dump chest.ogf | sed 's/chest_wood/chest_pine/' | xr-pack -o pine.ogf
xr-dump -k texture pine.ogf
cmp -l chest.ogf pine.ogf | wc -l    # bytes that differ
xr-ogf2obj -o pine.obj pine.ogf
xr-info --header chest.ogf pine.ogf
END
printf '\nThe files are in %s.\n' "$1"
