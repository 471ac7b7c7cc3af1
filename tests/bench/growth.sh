# shellcheck shell=sh
# Every tool on ten times the files, and on ten times the motions, bones, meshes or names in one
# file. The folders `small` and `large` hold the same inputs at the two sizes.
# shellcheck disable=SC2016 # the commands are for the shell that runs them
# shellcheck disable=SC2034 # for run.sh
RUNS=3
unset XR_GAMEDATA

# prepare FUNCTION COUNT: runs it in `small` with that count, and in `large` with ten times as many.
prepare() {
    (cd small && "$1" "$2")
    (cd large && "$1" $((10 * $2)))
}

# Results are moved aside, not removed: ext4 is slow to reuse inodes that were just freed.
aside='for out in */out; do [ ! -e "$out" ] || mv "$out" "$(mktemp -d spent.XXXXXX)"; done'

# grows WHAT: measures each line of standard input as a command. `out` is a free name for results.
grows() {
    while IFS= read -r command; do
        within "$(printf '%.52s' "$1: $command")" 15 "cd large && $command 2>/dev/null" \
            "cd small && $command 2>/dev/null" "$aside" </dev/null
    done
}

mkdir small large
sh "$TESTS_DIR/samples.sh" samples
(
    cd samples || exit
    printf 'v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl prop/chest_wood\nf 1/1 2/1 3/1\n' >leaf.obj
    xr-obj2object -o leaf.object leaf.obj
    xr-object2ogf -o leaf.ogf leaf.object
    xr-ogf2gltf --no-textures -o leaf.glb leaf.ogf
    xr-ogf2gltf -o camera.glb camera.anm
    xr-level2gltf --no-textures -L rawdata/objects -o flags.glb flags.part
    blank 16 5 tiny.dds
) 2>/dev/null

many_files() {
    for sample in leaf.obj leaf.object leaf.glb camera.glb flags.glb chest.omf flag.skls yard.cform \
        room.scene tiny.dds; do
        copies "$sample" "$1" "../samples/$sample"
    done
    copies mod/meshes "$1" ../samples/leaf.ogf
    cp -r ../samples/gamedata/textures mod
    xr-dump -H mod/meshes >models.txt
    xr-split-dds -C split tiny.dds
}
prepare many_files 500
grows files <<'END'
xr-chunks mod/meshes
xr-dds2png -n -C out tiny.dds
xr-deps mod/meshes
xr-deps --closure mod/meshes
xr-deps --unused mod
xr-dump -H mod/meshes
xr-gltf2anm -n -C out camera.glb
xr-gltf2object -n -C out leaf.glb
xr-gltf2part -n -C out flags.glb
xr-info mod/meshes/*
xr-level2gltf -n -C out yard.cform/*
xr-level2obj -n -C out yard.cform/*
xr-lint mod
xr-merge-dds -C out split
xr-obj2object -n -C out leaf.obj
xr-object2dm -n -C out leaf.object
xr-object2ogf -C out leaf.object
xr-ogf2gltf --no-textures -n -C out mod/meshes
xr-ogf2obj -n -C out mod/meshes
xr-ogf2object -n -C out mod/meshes
xr-omf2skls -n -C out chest.omf
xr-pack -C out models.txt
xr-render --size 8 -n -C out mod/meshes
xr-scene2obj -n -C out room.scene
xr-set -n texture=a mod/meshes
xr-skl2txt flag.skls
xr-skls2omf --skeleton ../samples/flag.object -n -C out flag.skls
xr-split-dds -n -C out tiny.dds
xr-sub -i --part texture wood wood2 mod/meshes
END

many_entries() {
    mkdir -p tree/textures
    seq "$1" | (cd tree/textures && split -a 4 -l 1)
    (cd tree && find textures -type f) >names
    sed 's|.*/|*/|' names >globs
    xr-db -c a.db0 tree
    cp a.db0 a.db1
    xr-db -x -C there a.db0
}
prepare many_entries 2000
grows entries <<'END'
xr-db -c - tree
xr-db -c - tree $(sed 's/^/--exclude=/' names)
xr-db -t a.db0 $(cat names)
set -f && xr-db -t a.db0 $(cat globs)
xr-db -xn -C out a.db0 a.db1
xr-db -x -C there a.db0
END

many_motions() {
    awk -v count="$1" 'BEGIN { print "motion bone time x"
        for (i = 0; i < count; i++) for (t = 0; t < 2; t++) print "m" i, "post", t / 30, t "\nm" i, "flag", t / 30, 0 }' >motions.txt
    xr-txt2skl -o motions.skls motions.txt
    xr-dump motions.skls >motions.records
    xr-split -C motions motions.skls
    xr-skls2omf --skeleton ../samples/flag.object -o motions.omf motions.skls
    xr-split -C omfs motions.omf
    xr-join -o motions.object ../samples/flag.object motions.skls
    xr-object2ogf -o motions.ogf motions.object
    xr-ogf2gltf --no-textures -o motions.glb motions.ogf
    seq 0 10 $(($1 - 1)) | sed 's/^/-mm/' >chosen
} 2>/dev/null
prepare many_motions 1000
grows motions <<'END'
xr-dump motions.omf
xr-gltf2object motions.glb
xr-gltf2object --like motions.ogf motions.glb
xr-info --motions motions.omf
xr-join motions
xr-join omfs
xr-join --keep-params motions.omf motions.omf
xr-lint motions.ogf motions.omf motions.skls
xr-object2ogf motions.object
xr-ogf2gltf --no-textures motions.ogf
xr-ogf2object motions.ogf
xr-omf2skls motions.omf
xr-omf2skls motions.omf $(cat chosen)
xr-pack motions.records
xr-set speed=2 motions.omf
xr-skl2txt motions.omf
xr-skls2omf --skeleton ../samples/flag.object motions.skls
xr-split -n -C out motions.skls
xr-split -n -C out motions.omf
xr-txt2skl motions.txt
xr-txt2skl --like motions.skls motions.txt
END

# rig NAME BONES: an .object with a motion of all its bones.
rig() {
    grid-model 40 "$2" >"$1.still.object"
    xr-dump -p bones -k name "$1.still.object" |
        awk 'BEGIN { print "motion bone time x" } $2 == "name" { print "m", $3, 0, 1 }' >"$1.txt"
    xr-txt2skl -o "$1.skls" "$1.txt"
    xr-join -o "$1.object" "$1.still.object" "$1.skls"
}

# The game's 64 bones are too few to time, so these stay in the SDK's formats. An export to glTF
# takes 1024, and is timed on ten files.
many_bones() {
    rig bones "$1"
    rig fewer $(($1 / 5))
    copies rigs 10 fewer.object
    xr-ogf2gltf --no-textures -C glb rigs
} 2>/dev/null
prepare many_bones 500
grows bones <<'END'
xr-dump bones.object
xr-gltf2object -n -C out glb
xr-gltf2object --like fewer.object -n -C out glb
xr-join bones.still.object bones.skls
xr-lint bones.object || [ $? = 1 ]
xr-ogf2gltf --no-textures -n -C out rigs
xr-render --no-textures --size 8 -m m bones.object
xr-set mass=2 bones.object
xr-skl2txt bones.object
xr-txt2skl --like bones.skls bones.txt
END

# Each mesh has a material and a texture of its own.
many_meshes() {
    copies many/textures "$1" ../samples/tiny.dds
    find many/textures -type f | sed 's|.*/||; s|\.dds$||' | awk 'BEGIN { print "mtllib meshes.mtl\nvt 0 0" } {
        print "o " $0 "\nv " NR / 100 " 0 0\nv " NR / 100 " 1 0\nv 0 0 1\nusemtl " $0 "\nf -3/1 -2/1 -1/1"
        print "newmtl " $0 "\nmap_Kd " $0 ".dds" >"meshes.mtl" }' >meshes.obj
    xr-obj2object -o meshes.object meshes.obj
    xr-object2ogf -o meshes.ogf meshes.object
    xr-ogf2gltf --no-textures -o meshes.glb meshes.ogf
} 2>/dev/null
prepare many_meshes 500
grows meshes <<'END'
xr-chunks meshes.ogf
xr-deps -G many meshes.ogf
xr-dump meshes.object | xr-pack
xr-gltf2object meshes.glb
xr-gltf2object --like meshes.ogf meshes.glb
xr-lint -G many meshes.ogf meshes.object
xr-obj2object meshes.obj
xr-object2ogf meshes.object
xr-ogf2gltf --no-textures meshes.ogf
xr-ogf2obj -n -o out.obj meshes.ogf
xr-ogf2object meshes.ogf
xr-render -G many --size 8 meshes.ogf
xr-sub --part texture a b meshes.object
END

# The textures are looked for in many archives. Every model of `guns` has a wildcard for its
# motions, and a folder of textures that makes its own folder look like a tree.
many_places() {
    mkdir game
    xr-db -c game/a.db0 ../samples/gamedata
    copies game $(($1 / 10)) game/a.db0
    xr-dump ../samples/chest.ogf | sed '/^params/,/^motions.open.lid.position/d
        s/^\..end/motion_refs motion_ref all\\*.omf\n&/' | xr-pack -o wild.ogf
    copies guns/meshes/all "$1" wild.ogf
    cp ../samples/chest.omf guns/meshes/all
    seq -f guns/meshes/%g/textures "$1" | xargs mkdir -p
    seq -f guns/meshes/%g/a.dm "$1" | xargs -n 500 sh -c 'tee "$@" <../samples/blade.dm >/dev/null' sh
}
prepare many_places 500
grows places <<'END'
xr-deps -G game meshes.ogf
xr-deps guns/meshes/all
xr-deps --unused guns
END

# Each placed object refers to a library object of its own.
many_placed() {
    copies objects "$1" ../samples/leaf.object
    find objects -type f | sed 's|.*/||; s|\.object$||' >placed
    awk -v OFS='\t' 'NR == FNR { names[NR] = $0; next }
        /\/north\t/ { rows[++count] = $0 }
        /^scene_object\tversion/ { for (n in names) for (i = 1; i <= count; i++) {
            row = rows[i]; gsub(/north|props.flag/, names[n], row); print row } }
        !/\/(north|south)\t/' placed "$TESTS_DIR/fixtures/flags.part.txt" | xr-pack -o placed.part
    xr-level2gltf --no-textures -o placed.glb placed.part
} 2>/dev/null
prepare many_placed 500
grows placed <<'END'
xr-deps placed.part
xr-gltf2part placed.glb
xr-gltf2part --scene placed.part placed.glb
xr-level2gltf --no-textures placed.part
xr-level2obj placed.part
xr-lint placed.part
xr-render --no-textures --size 8 placed.part
END

# A script names each vertex of the scene, and a variable for each.
many_names() {
    awk -v count="$1" 'BEGIN { for (i = 0; i < count; i++) {
        if (i % 500 == 0) print "O(o" i ")X(0)Y(0)Z(0)x(0)y(0)z(0)C(0)"
        print "V(v" i ")M(0)X(" i % 97 ")Y(" i % 89 ")Z(0)C(0)"
        if (i % 500 > 2) print "P(p" i ")M(0)Q(1)C(0)a(v" i ")b(v" i - 1 ")c(v" i - 2 ")d(v" i - 3 ")h(0)i(0)j(0)l(0)"
        print "n" i ":=" i >"names.script" } }' >names.scene
}
prepare many_names 3000
grows names <<'END'
xr-dump names.scene | xr-pack
xr-lint names.scene
xr-render --size 8 names.scene
xr-scene-run --file names.script names.scene
xr-scene2obj names.scene
END
