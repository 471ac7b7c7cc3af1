# shellcheck shell=sh disable=SC2016
# The words, numbers and limits of OBJ and MTL, one by one.

# triangle LINE...: a.obj, with the lines from line 7 on, before its one face.
triangle() {
    printf '%s\n' 'v 0 0 0' 'v 1 0 0' 'v 0 1 0' 'vt 0 0' 'vt 1 0' 'vt 0 1' "$@" 'f 1/1 2/2 3/3' >a.obj
}

# converts [WARNING]: unless a warning is expected, it may only say that a texture is lacking.
converts() {
    exits 0 "${1-}" xr-obj2object -o a.object a.obj
    [ -n "${1-}" ] || equal '' "$(sed '/no texture/d' stderr)"
}

# corners KIND: the v (1), vt (2) or vn (3) of each corner of each face of the result.
corners() {
    xr-ogf2obj a.object | awk -v kind="$1" 'BEGIN { split("v vt vn", keys) }
        $1 == keys[kind] { $1 = ""; items[++count] = $0 }
        $1 == "f" { for (i = 2; i <= 4; i++) { split($i, at, "/"); print items[at[kind]] } }'
}

# repeated COUNT TEXT: with its number in place of any %d.
repeated() {
    awk -v count="$1" -v text="$2" 'BEGIN { for (i = 1; i <= count; i++) printf text, i }'
}

test_statements_that_are_ignored_or_counted() {
    triangle vp cstype deg bmat step parm trim hole scrv sp end con mg bevel c_interp d_interp lod \
        maplib usemap shadow_obj trace_obj ctech stech "$(printf '\032')" 's' 's on' 's null' \
        's 4294967295' 's -2147483648' 'v 1 2 3 0.5'
    converts
    triangle curv curv2 surf p l my_own other 'v 1 2 3 4 5'
    converts 'surfaces are left out: 3'
    has stderr 'lines are left out: 2'
    has stderr 'line 12: `my_own` and other unknown statements are left out: 2'
    has stderr 'colours are left out: 1'
}

test_indices_count_from_either_end() {
    {
        repeated 9 'v 9 9 %d\n'
        printf '%s\n' 'v 1 2 3' 'vt 0.25' 'vt 0.5 0.75 9' 'v 4 6 5' 'f 0000000010/-2 -1/+2 12/3' \
            'v 7 8 -9' 'vt 3 -2' 'v 0 0 0'
    } >a.obj
    converts
    near '1 2 3  4 6 5  7 8 -9' "$(corners 1)"
    near '0.25 0  0.5 0.75  3 -2' "$(corners 2)"
}

test_numbers_of_any_length() {
    printf 'v 1.%028d5 2.%029d5 3.%030d5\nv 4 \\\n\\\n6\\\n-5\\\n\nv +7\\\n 8 9\nf 1 2 3\n' 0 0 0 >a.obj
    converts
    near '1 2 3  4 6 -5  7 8 9' "$(corners 1)"
    for word in 1.#A 1.#Z -1,#J 'nan(ind)' 'nan(snan)'; do
        triangle "v 0 0 $word"
        exits 1 'line 7: expected a finite' xr-obj2object a.obj
    done
    for word in 1.# 1.#a 2.#J 11#J; do
        triangle "v 0 0 $word and the rest is a comment"
        converts
    done
}

test_errors_quote_what_was_found() {
    long=$(repeated 40 x)
    while IFS='|' read -r line message; do
        triangle "$line"
        exits 1 "$message" xr-obj2object a.obj
    done <<END
v 1 2 ${long}y|found \`$long\`
v 1 2 $(printf '\001')|not text
vn 1 2|the end of the line
vt|the end of the line
f 1 2 3/4|\`vt\` number 4, and the file has 3
f 1 2 4|\`v\` number 4, and the file has 3
f 1 2 -4|negative
f 1 2 /1|count from 1
f 1 2 3:|count from 1
f 1 2 4294967299|count from 1
s 4294967296|smoothing
1a|statement
g $(repeated 1001 x)|1001 bytes
END
    triangle 'vn 0 0 1' 'f 1//1 2//1 3//2'
    exits 1 'line 8: the face uses `vn` number 2, and the file has 1' xr-obj2object a.obj
    triangle "g $(repeated 1000 x)"
    converts
    printf 'v 0 0 0\r\n\n\r\rv \\\n1 1 1\nv' >a.obj
    exits 1 'line 7: ' xr-obj2object a.obj
}

# Two faces of different sizes meet at a right angle, with the normals 0 0 1 and 0 1 0.
test_faces_are_smooth_only_within_one_group() {
    h=0.707107
    while IFS='|' read -r first second wanted; do
        printf '%s\n' 'v 0 0 0' 'v 2 0 0' 'v 0 1 0' 'v 0 0 5' "s $first" 'f 1 2 3' "s $second" 'f 2 1 4' >a.obj
        converts
        near "$wanted" "$(corners 3)" 1e-4
    done <<END
1|on|0 $h $h  0 $h $h  0 0 1  0 $h $h  0 $h $h  0 1 0
1|2|0 0 1  0 0 1  0 0 1  0 1 0  0 1 0  0 1 0
0|off|0 0 1  0 0 1  0 0 1  0 1 0  0 1 0  0 1 0
END
}

test_groups_and_materials_make_the_meshes() {
    triangle 'o a' 'usemtl x' 'f 1/1 2/2 3/3' 'g "b"' 'f 1/1 3/3 2/2' 'usemtl y'
    converts
    equal 'a b' "$(xr-ogf2obj a.object | sed -n 's/^g //p' | uniq | xargs)"
    equal 'x y' "$(values a.object texture)"
    for name in untextured none '(null)'; do
        triangle "usemtl $name"
        xr-obj2object -o a.object a.obj
        equal untextured "$(values a.object texture)"
    done
}

# The UVs are 0 0, 1 0 and 0 1 before the options.
test_each_option_of_a_picture() {
    triangle 'mtllib a.mtl' 'usemtl m'
    while IFS='|' read -r options texture count uvs; do
        printf 'newmtl m\nmap_Kd %s a.png\n' "$options" >a.mtl
        converts "${count:+are left out: $count}"
        equal "$texture" "$(values a.object texture)"
        near "${uvs:-0 0 1 0 0 1}" "$(corners 2)"
    done <<'END'
-bm 1 -blendu on -blendv on -boost 1 -cc on -colorspace x -imfchan r -texres 1 -type x -clamp off|a||
-t 0 0 5 -mm 0 1 7|7%20a||
-o 2 -s 3 4 5 6|6%20a||2 0 5 0 2 4
-t 1 -t 0 1 -mm 1 -mm 0 2 -clamp on|a|5|
-s 0 2 -s 2 0|a|2|
-s 1e9 2|a|1|0 0 1 0 0 2
END
}

test_comments_after_names_and_paths() {
    triangle 'mtllib a.mtl' 'usemtl m'
    while IFS='|' read -r path texture; do
        printf 'newmtl m\nmap_Kd %s\n' "$path" >a.mtl
        converts
        equal "$texture" "$(values a.object texture)"
    done <<'END'
a.ab#1|a.ab#1
a.abc#1|a.abc
a.abcd#1|a.abcd
a.abcde#1|a.abcde#1
abc#1|abc#1
a #|a
a #1|a%20#1
#a|#a
END
}

test_library_names_in_a_list() {
    printf 'newmtl m\nmap_Kd one.png\n' >.mtl
    cp .mtl b
    cp .mtl 'b.mtl c.mtl'
    : >a.mtl
    for names in '.mtl a.mtl' 'a.mtl b' '"b""a.mtl"' 'b.mtl c.mtl' c:b /x/b '\b'; do
        triangle "mtllib $names" 'usemtl m'
        converts
        equal one "$(values a.object texture)"
    done
}

test_the_limits_on_libraries_and_warnings() {
    for case in '20 20 0 0' '21 20 1 0' '256 20 1 0' '258 20 1 1'; do
        triangle "$(repeated "${case%% *}" 'mtllib %d.mtl\n')"
        exits 0 '' xr-obj2object -o a.object a.obj
        equal "${case#* }" "$(for words in 'cannot be read' 'more warnings' 'limit of 256.*: 2$'; do
            grep -c "$words" stderr || :
        done | xargs)"
    done
}

test_warnings_about_a_library_name_its_line() {
    triangle 'mtllib a.mtl' 'usemtl m'
    printf 'newmtl m\nmap_Kd -x 1 a.png\nnewmtl other\n' >a.mtl
    converts 'a.mtl, line 2: `-x 1 a.png`'
    equal 1 "$(grep -c . stderr)"
    printf 'newmtl m\nnewmtl m\nmap_Kd -x.png\n' >a.mtl
    converts
    equal -x "$(values a.object texture)"
}
