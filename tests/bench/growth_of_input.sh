# shellcheck shell=sh
# Ten times the materials, names, objects or files cost at most fifteen times the time.

# inputs N: in a folder of that name.
inputs() {
    mkdir -p "$1/models" "$1/textures"
    awk -v n="$1" 'BEGIN {
        print "mtllib a.mtl\nvt 0 0" >(n "/a.obj")
        print "motion bone time x" >(n "/motions.txt")
        print "motion bone time x" >(n "/bones.txt")
        for (i = 0; i < n; i++) {
            print "newmtl Дверь" i "\nmap_Kd door" i ".png" >(n "/a.mtl")
            print "v", i, "0 0\nv", i, "1 0\nv", i, "0 1\no part" i "\nusemtl ДВЕРЬ" i \
                "\nf -1/1 -2/1 -3/1" >(n "/a.obj")
            print "ход" i, "a 0", i >(n "/motions.txt")
            print "walk кость" i, 0, i >(n "/bones.txt")
            print "O(o" i ")E(arm)V(a)V(b)X(1)L(l)e(a)f(b)" >(n "/scene.txt")
        }
        for (i = 0; i < n / 10; i++) {
            file = n "/models/" i
            print "mtllib " i ".MTL\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl m\nf 1/1 2/1 3/1" >(file ".obj")
            print "newmtl m\nmap_Kd a.png" >(file ".mtl")
            close(file ".obj")
            close(file ".mtl")
        } }'
    xr-obj2object -o "$1/a.object" "$1/a.obj"
    xr-txt2skl -o "$1/motions.skls" "$1/motions.txt"
    xr-txt2skl -o "$1/bones.skls" "$1/bones.txt"
    blank 4 1 one.dds
    (cd "$1/textures" && seq -f 'стена%g.dds' $(($1 / 10)) | xargs sh -c 'tee "$@" <../../one.dds' sh >/dev/null)
    echo "FOR i:=1 TO $1 DO Cre_Obj() FOR i:=1 TO $1 / 2 { Del_Obj('O ' + i) Cre_Obj() Cre_Obj() }" >"$1/names.txt"
}

# grows LABEL COMMAND
grows() {
    RUNS=5 within "$1, ten times as many" 15 "cd 30000 && $2" "cd 3000 && $2"
}

inputs 3000
inputs 30000
grows "xr-obj2object, materials" "xr-obj2object a.obj"
grows "xr-obj2object, files" "xr-obj2object -n -C out models"
grows "xr-ogf2obj, materials" "xr-ogf2obj -o out.obj a.object"
grows "xr-render, materials" "xr-render --size 64 -o out.png a.object 2>/dev/null"
grows "xr-chunks, meshes" "xr-chunks a.object"
grows "xr-txt2skl --like, motions" "xr-txt2skl --like motions.skls motions.txt"
grows "xr-txt2skl --like, bones" "xr-txt2skl --like bones.skls bones.txt"
grows "xr-skl2txt, motions" "xr-skl2txt -m 'ХОД*' motions.skls"
grows "xr-skl2txt, bones" "xr-skl2txt bones.skls"
grows "xr-info, motions" "xr-info --motions motions.skls"
grows "xr-info, files" "xr-info textures"
grows "xr-dds2png, files" "xr-dds2png -n -C out textures/*"
grows "xr-scene-run, free names" "xr-scene-run --empty --file names.txt"
grows "xr-scene-run, objects" "xr-scene-run -o - scene.txt"
grows "xr-scene2obj, objects" "xr-scene2obj scene.txt"
grows "xr-render, objects" "xr-render --size 64 -o out.png scene.txt"
grows "xr-info, objects" "xr-info scene.txt"
