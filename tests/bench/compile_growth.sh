# shellcheck shell=sh disable=SC2016
# Ten times the files, motions, bones, surfaces or vmaps in the tools that compile and join.

# many FIXTURE ITEM NAME COUNT: its records, with COUNT renamed copies after the item.
many() {
    awk -v item="$2/" -v name="$3" -v count="$4" '$2 == "dumped_index" { next }
        index($1 "/", item) == 1 { block = block $0 "\n"; print; next }
        block { pieces = split(block, piece, name)
                for (i = 0; i < count; i++)
                    for (j = 1; j <= pieces; j++) printf "%s%s", piece[j], j < pieces ? name i : ""
                block = "" } 1' "$TESTS_DIR/fixtures/$1.txt"
}

for size in small large; do
    count=1500
    [ $size = small ] || count=15000
    many chest.omf motions/open open $count | xr-pack -o $size.omf
    xr-omf2skls -o $size.skls $size.omf
    xr-split -C $size.omfs $size.omf
    xr-split -C $size.skl $size.skls
    awk -v count=$count 'BEGIN { print "bone time x"; for (i = 0; i < count; i++) print "bone" i, 0, i }' |
        xr-txt2skl | xr-skls2omf -o $size.tracks.omf
    grid-model 3 $count >$size.object
    grid-model 3 $((count / 10)) >$size.few.object
    xr-split -C $size.parts $size.few.object
    many flag.object surfaces/red red $count | xr-pack -o $size.surfaces.object
    many flag.object meshes/cloth/vmaps/flag flag $count | xr-pack -o $size.vmaps.object
    xr-dump $size.vmaps.object | awk '$1 ~ /vmaps.post$/ { held = held $0 "\n"; next }
        $1 !~ /vmaps/ { printf "%s", held; held = "" } 1' >$size.moved
    many flag.object meshes/cloth cloth $count | xr-pack -o $size.meshes.object
done

# grows LABEL COMMAND: SIZE in the command stands for either size.
grows() {
    within "$1, ten times as many" 15 "$(echo "$2" | sed s/SIZE/large/g) 2>/dev/null" \
        "$(echo "$2" | sed s/SIZE/small/g) 2>/dev/null"
}

grows "xr-join, .skl files" "xr-join SIZE.skl"
grows "xr-join, .omf files" "xr-join SIZE.omfs"
grows "xr-join, replaced motions" "xr-join --keep-params SIZE.omf SIZE.omf"
grows "xr-join, tracks" "xr-join SIZE.tracks.omf SIZE.tracks.omf"
grows "xr-join, bones" "xr-join SIZE.few.object SIZE.parts"
grows "xr-omf2skls, motions" "xr-omf2skls SIZE.omf"
grows "xr-omf2skls, tracks" "xr-omf2skls SIZE.tracks.omf"
grows "xr-skls2omf, motions" "xr-skls2omf SIZE.skls"
grows "xr-skls2omf, files" "xr-skls2omf SIZE.skl"
grows "xr-skls2omf, bones" "xr-omf2skls SIZE.tracks.omf | xr-skls2omf --skeleton SIZE.object"
grows "xr-object2ogf, surfaces" "xr-object2ogf SIZE.surfaces.object"
grows "xr-object2ogf, vmaps" "xr-object2ogf SIZE.vmaps.object"
grows "xr-object2ogf, meshes" "xr-object2ogf SIZE.meshes.object"
grows "xr-pack, moved vmaps" "xr-pack SIZE.moved"
