# shellcheck shell=sh
# OBJ and MTL files as Windows programs and their users save them.

# triangle LINE...: a.obj, with the lines before its one face.
triangle() {
    printf '%s\r\n' 'v 0 0 0' 'v 1 0 0' 'v 0 1 0' 'vt 0 0' 'vt 1 0' 'vt 0 1' "$@" 'f 1/1 2/2 3/3' >a.obj
}

# library FILE LINE...
library() {
    library_file=$1
    shift
    printf '%s\r\n' "$@" >"$library_file"
}

# gives TEXTURES [WARNING]: a.obj is converted, and says nothing unless a warning is expected.
gives() {
    exits 0 "${2-}" xr-obj2object -o a.object a.obj
    [ -n "${2-}" ] || equal '' "$(cat stderr)"
    equal "$1" "$(values a.object texture)"
}

printed() {
    xr-ogf2obj a.object | sed -n "s/^$1 //p" | sort -u | xargs
}

test_the_path_of_a_picture() {
    triangle 'mtllib a.mtl' 'usemtl m'
    while IFS='|' read -r map texture; do
        library a.mtl 'newmtl m' "map_Kd $map" 'newmtl other' 'map_Kd other.png'
        gives "$texture"
    done <<'END'
E:\\mod\\textures\\prop\\crate.dds|prop\crate
.\\prop\\crate.tga # the new one|prop\crate
prop//crate.tga#2nd try|prop\crate
"C:\My Textures\old -s #crate.png" # quoted|old%20-s%20#crate
file:///C:/mod/crate.png|crate
Map #3.png|Map%20#3
my #best.png|my%20#best
new.jpeg # was old.png|new
-s 1 1 1 01 wall.png|01%20wall
-mm 0 1 -blendu on -imfchan r -texres 512 wall - copy.png -bm 1|wall%20-%20copy
END
    library a.mtl 'newmtl m' "map_Kd C:\\maps\\" 'newmtl other' 'map_Kd other.png'
    gives m 'has no map_Kd'
}

# Between quotes, `-s` and `#` belong to the path. After the closing quote, `-s` is an option again.
test_quotes_around_a_picture() {
    triangle 'mtllib a.mtl' 'usemtl m'
    while IFS='|' read -r map texture uvs; do
        library a.mtl 'newmtl m' "map_Kd $map"
        gives "$texture"
        near "$uvs" "$(printed vt)"
    done <<'END'
"a.png" -s 3|a|0 0 0 1 3 0
"a -s 2 b.png" -s 3|a%20-s%202%20b|0 0 0 1 3 0
" -s 2 b.png"|%20-s%202%20b|0 0 0 1 1 0
"a -s 2 b.png"|a%20-s%202%20b|0 0 0 1 1 0
a -s 2|a|0 0 0 1 2 0
"a.png #b.png" # c|a.png%20#b|0 0 0 1 1 0
END
}

# A comment's `#` need not be followed by a space, and a comment takes up its whole line.
test_comments_and_the_shader_line() {
    triangle '#f 1 2 9' '#' 'mtllib a.mtl' 'usemtl m'
    for line in '# shader a/b' '#shader a/b' "#${TAB}shader  a/b "; do
        library a.mtl 'newmtl m' 'map_Kd one.png' '#map_Kd two.png' "$line"
        gives one
        equal 'a\b' "$(values a.object shader)"
    done
}

test_the_name_of_a_library() {
    mkdir Mtl
    library Mtl/Crate.mtl 'newmtl m' 'map_Kd inner.png'
    library 'my ящик.mtl' 'newmtl m' 'map_Kd outer.png'
    library empty.mtl
    while IFS='|' read -r names texture; do
        triangle "mtllib $names" 'usemtl m'
        gives "$texture"
    done <<END
.\\MTL\\crate.MTL # materials|inner
MY ЯЩИК.MTL|outer
my $(printf '\337\371\350\352').mtl|outer
"my ящик.mtl"|outer
empty.mtl my ящик.mtl|outer
"D:\\work\\my ящик.mtl" D:\\work\\empty.mtl|outer
END
    triangle 'mtllib gone.mtl' 'usemtl m'
    gives m 'line 7: the material library'
}

test_the_name_of_a_material() {
    library a.mtl 'newmtl Wood' 'map_Kd oak.png' 'newmtl wood # darker' 'map_Kd pine.png' \
        'newmtl Material #25' 'map_Kd one.png' 'newmtl Material #26' 'map_Kd two.png' \
        'newmtl "Old Iron"' 'map_Kd iron.png' 'newmtl дверь_в' 'map_Kd door.png' \
        'newmtl дверь_г' 'map_Kd gate.png'
    while IFS='|' read -r name texture; do
        triangle 'mtllib a.mtl' "usemtl $name"
        gives "$texture"
    done <<END
Wood #light|oak
"wood"|pine
"Material #25" # first|one
Material #26|two
old iron|iron
ДВЕРЬ_Г|gate
$(printf '\344\342\345\360\374_\342')|door
END
    triangle 'mtllib a.mtl' 'usemtl Wood' 'f 1/1 3/3 2/2' 'usemtl wood'
    gives 'oak pine'
    triangle 'mtllib a.mtl' 'usemtl stone'
    gives stone 'is in no material library'
    triangle 'mtllib a.mtl' 'usemtl WOOD'
    gives WOOD 'is in no material library'
}

test_the_first_of_two_materials_holds() {
    library a.mtl 'newmtl m' 'map_Kd first.png'
    library b.mtl '' 'newmtl m' 'map_Kd second.png'
    triangle 'mtllib a.mtl b.mtl' 'usemtl m'
    gives first 'b.mtl, line 2: the material'
}

test_map_options_move_the_texture() {
    triangle 'mtllib a.mtl' 'usemtl m'
    library a.mtl 'newmtl m' 'map_Kd -o 0.5 0.25 0 -s 4 2 1 a.png'
    gives a
    near '0.5 0.25 0.5 2.25 4.5 0.25' "$(printed vt)"
    library a.mtl 'newmtl m' 'map_Kd a.png -s 3'
    gives a
    near '0 0 0 1 3 0' "$(printed vt)"
    library a.mtl 'newmtl m' 'map_Kd -clamp on a.png' 'map_Ka a.png' 'bump b.png'
    gives a 'the map options -clamp'
    has stderr 'one texture: 1'
}

test_unusable_normals_are_made_anew() {
    for normal in '' 'vn 0 0 0' 'vn -1.#IND00 -1.#IND00 -1.#IND00' 'vn 1 0 1.#QNAN0' 'vn 1,#INF 0 0' \
        'vn -nan(ind) 0 0'; do
        printf '%s\n' 'v 0 0 0' 'v 1 0 0' 'v 0 1 0' "$normal" 'f 1//1 2//1 3//-1' >a.obj
        exits 0 'get one made from the faces' xr-obj2object -o a.object a.obj
        near '0 0 1' "$(printed vn)"
    done
}

test_other_numbers_that_are_none() {
    triangle 'usemtl m' 'v 0 0 1' 'vt 0.5 1.#QNAN' 'f 1/1/0 4/4/0 2/0/0'
    gives m 'not numbers get 0 0: 2'
    triangle 'v 0 0 1.#QNAN'
    exits 1 'line 7: expected a finite coordinate' xr-obj2object a.obj
    triangle 'v 0 0 1 v 0 0 2'
    exits 1 'line 7: expected a colour' xr-obj2object a.obj
}

test_the_nul_that_zbrush_ends_with() {
    triangle 'usemtl m'
    printf '\n\0\n' >>a.obj
    gives m
    printf 'f 1 2 3\n' >>a.obj
    exits 1 'line 10: ' xr-obj2object a.obj
}
