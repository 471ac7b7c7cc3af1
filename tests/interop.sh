#!/bin/sh
# Has other programs judge what the exporters write: the Khronos validator each GLB, and assimp
# each OBJ. With a corpus, geometry and poses are also compared with its tables.
# Needs the tools on the PATH, and node, npm and assimp.
set -eu
TESTS_DIR=$(cd "$(dirname "$0")" && pwd)
judges=$TESTS_DIR/../build/interop
export LC_ALL=C NODE_PATH="$judges/node_modules"
unset XR_GAMEDATA
# shellcheck source=tests/lib.sh
. "$TESTS_DIR/lib.sh"
# shellcheck source=tests/bump_lib.sh
. "$TESTS_DIR/bump_lib.sh"
# shellcheck source=tests/export_lib.sh
. "$TESTS_DIR/export_lib.sh"

for program in node npm assimp; do
    command -v "$program" >/dev/null ||
        fail "$program is missing; Debian has all in nodejs, npm and assimp-utils"
done
[ -d "$NODE_PATH/gltf-validator" ] ||
    npm install --silent --no-audit --no-fund --ignore-scripts --prefix "$judges" \
        gltf-validator@2.0.0-dev.3.10

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'exit 1' INT TERM
cd "$scratch"
mkdir out
: >glbs
: >objs
number=0

# convert TOOL LABEL FACTS ARGUMENT...: a file may fail only for having nothing to export.
convert() {
    tool=$1 label=$2 facts=$3 number=$((number + 1))
    shift 3
    case $tool in
    *obj) list=objs result=out/$number.obj ;;
    *) list=glbs result=out/$number.glb ;;
    esac
    "$tool" -o "$result" "$@" 2>messages </dev/null || [ $? = 1 ] || fail "$tool crashed on $label"
    if [ -f "$result" ]; then
        printf '%s\t%s\t%s\n' "$result" "$label" "$facts" >>"$list"
    else
        case $facts in -* | 0*) ;; *) fail "$label: $(cat messages)" ;; esac
        grep -q 'there is no mesh\|level.geom is not found' messages || fail "$(cat messages)"
    fi
}

# both ogf|level LABEL FACTS ARGUMENT...
both() {
    kind=$1 both_label=$2 both_facts=$3
    shift 3
    convert "xr-${kind}2gltf" "$both_label" "$both_facts" "$@"
    convert "xr-${kind}2obj" "$both_label" "$both_facts" --textures "$@"
}

# The chest, with a bone for each track of a motion file.
skeleton_for() {
    xr-dump -k bone "$1" | awk -F '\t' -v OFS='\t' '
        NR == FNR { if ($2 == "bone" && $3 != "body" && $3 != "lid" && !seen[$3]++) names[++count] = $3
                    next }
        $1 == "bones/lid" { lid[++lines] = $0 }
        $1 == "userdata" { exit }
        { print }
        END { for (i = 1; i <= count; i++)
                  for (line = 1; line <= lines; line++) {
                      $0 = lid[line]; $1 = "bones/" i
                      if ($2 == "name") $3 = names[i]
                      print }
              print ".", "end" }' - "$FIXTURES/chest.ogf.txt"
}

sample_tree
odd_samples
spelled_pair gamedata/textures/prop/chest_wood_bump
for texture in chest_wood flag_red; do
    xr-pack -o "gamedata/textures/prop/$texture.thm" "$FIXTURES/chest_wood.thm.txt"
done
for file in gamedata/meshes/*.ogf gamedata/meshes/*.dm rawdata/objects/*/* ./*.ogf; do
    both ogf "$file" - "$file"
done
for file in gamedata/levels/grove/level.[cdehs]* rawdata/*.* ./*.part ./*.err; do
    both level "$file" - "$file"
done
both level grove - --collision --portals --grass gamedata/levels/grove
convert xr-level2gltf "editable grove" - --editable gamedata/levels/grove
convert xr-ogf2gltf camera - gamedata/meshes/camera.anm
convert xr-ogf2gltf flag.skls - --motions "$FIXTURES/flag.skls.txt" "$FIXTURES/flag.object.txt"

poses=
if [ -f "${XR_CORPUS-}/FACTS.tsv" ]; then
    poses=$XR_CORPUS/POSES.tsv
    grep '^xray/' "$XR_CORPUS/FACTS.tsv" | cut -f 1,2,5,9-16 | tr '\t' '|' >rows
    while IFS='|' read -r name format values; do
        file=$XR_CORPUS/$name values=$(echo "$values" | tr '|' ' ')
        case $format in
        ogf | object | dm | details) both ogf "$name" "$values" "$file" ;;
        anm) convert xr-ogf2gltf "$name" - "$file" ;;
        omf | skl | skls)
            skeleton_for "$file" >skeleton
            convert xr-ogf2gltf "$name" - --no-textures --motions "$file" skeleton
            ;;
        level | *cform | hom | som | err) both level "$name" "$values" "$file" ;;
        part | group | selection) both level "$name" - --portals -L "${file%/*}" "$file" ;;
        esac
        case $format in
        details) both level "slots of $name" - "$file" ;;
        level) both level "all of $name" - --collision --portals --grass "$file" ;;
        esac
    done <rows
else
    echo "skipped the corpus: XR_CORPUS names none"
fi

while IFS=$TAB read -r result label facts; do
    assimp info "$result" -r >report 2>&1 || fail "assimp cannot load $label: $(tail -n 3 report)"
    awk -v file="$label" -v facts="$facts - - - - - - - -" -f "$TESTS_DIR/cli/obj_facts.awk" "$result"
done <objs
echo "$(wc -l <objs) OBJ files load in assimp"
node "$TESTS_DIR/interop.js" glbs "$poses"
sh "$TESTS_DIR/interop_pictures.sh"
sh "$TESTS_DIR/interop_encode.sh"
