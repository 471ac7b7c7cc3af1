# shellcheck shell=sh
# The records of the two formats that are text: the level editor's LTX, and AbTim scenes.

# is_dumped_as FILE: its records, but for those that only keep spacing, are those on standard input,
# and all of them give the file back.
is_dumped_as() {
    xr-dump "$1" >records || [ $? = 1 ]
    grep -v "${TAB}\\(stored_text\\|format\\|layout\\|damaged\\|end\\)\\($TAB\\|\$\\)" records | tr '\t' ' ' >shown
    diff - shown
    xr-pack records | cmp - "$1"
}

test_sections_form_a_tree() {
    printf '%s\n' '[guid]' '[main]' 'objects_count = 5' '[object_0]' 'clsid = 0' 'name = 7' \
        'ingroup_count = 2' 'attached_count = 1' 'objects_count = 4' 'ref_name = g' \
        '[object_0_attached_0]' 'name = t' '[object_0_ingroup_0]' 'name = u' 'texture_name = v' \
        'shader_name = w' '[object_0_ingroup_1]' 'name = u' 'clsid = 99' '[object_0_ingroup_1_data]' \
        'clsid = 3' '[object_10]' 'name = c' 'clsid = 02' '[object_11]' 'name = d' '[object_2]' 'name = b' \
        '[object_2_]' 'k = 1' '[object_2_z]' 'k = 2' '[object_2_z_y]' 'k = 3' '[object_a]' 'k = 4' \
        >a.part
    is_dumped_as a.part <<'END'
. newline lf
main objects_count
main stored_count 5 4
object_2_ k 1
object_a k 4
objects/7 class group
objects/7 name 7
objects/7 ingroup_count
objects/7 attached_count
objects/7 objects_count 4
objects/7 group_ref g
objects/7/objects/u name u
objects/7/objects/u texture v
objects/7/objects/u shader w
objects/7/objects/u~2 name u
objects/7/objects/u~2 class 99
objects/7/objects/u~2/data clsid 3
objects/7/attached/t name t
objects/b stored_id 2 1
objects/b name b
objects/b/z k 2
objects/b/z_y k 3
objects/c stored_id 10 3
objects/c name c
objects/c class 02
objects/d name d
END
}

test_numbers_of_objects_have_up_to_nine_digits() {
    printf '[guid]\r\nk\r\n[object_01]\r\nk\r\n[object_1000000000]\r\nk\r\n[object_999999999]\r\nname=a\r\n' >a.part
    is_dumped_as a.part <<'END'
. newline crlf
guid k
object_01 k
object_1000000000 k
objects/a stored_id 999999999 0
objects/a name a
END
}

test_keys_and_values_that_records_would_mistake() {
    printf '%s\n' '' '[guid]' 'end = 1 ,2,  3.5' 'stored_ = 1,' 'stored_a = 1 2' 'stored = a,1' '= -4' \
        'class = "a;b"' '[ZA]' 'k' '[b]' 'k' '[C]' 'k' >a.part
    is_dumped_as a.part <<'END'
. newline lf
. section_order guid
. section_order za
. section_order b
. section_order c
b k
c k
guid %65nd 1 2 3.5
guid stored_ %31,
guid %73tored_a 1%202
guid stored a,1
guid %00 -4
guid %63lass "a;b"
za k
END
}

test_names_that_a_section_cannot_have() {
    printf '[guid]\nk\n[%s]\nk\n' "$(letters 256)" >a.part
    exits 0 '' xr-dump a.part
    for name in "$(letters 257)" '' . objects attached GUID; do
        printf '[guid]\nk\n[%s]\nk\n' "$name" >a.part
        exits 1 'the section' xr-dump a.part
    done
    printf '[guid]\nk\n[x]\nk\n[x]\nk\n' >a.part
    exits 1 '[x] is repeated' xr-dump a.part
}

test_only_a_mark_with_foreign_letters_means_utf8() {
    for text in '\357\273\277[guid]\nk = \177' '[guid]\nk = \320\260' '\357\273\277[guid]'; do
        # shellcheck disable=SC2059 # the format is the data
        printf "$text" >a.part
        exits 0 '' xr-dump a.part
    done
    printf '\357\273\277[guid]\nk = \200' >a.part
    exits 1 UTF-8 xr-dump a.part
}

# The editor indents a key by 8 and pads it to 32.
test_an_edited_line_keeps_its_comments() {
    printf '; top\n[guid] ; a\nk="b;c" ; d\n;e\n\nm; f\nn=1' >a.part
    xr-dump a.part | sed "s/${TAB}k$TAB.*/${TAB}k${TAB}1,5${TAB}2/; s/${TAB}m\$/&${TAB}x/
        s/^\\.${TAB}end/z o 3\\n&/" | xr-pack -o b.part
    printf '; top\n[guid] ; a\n%8s%-32s = 1.5, 2\n; d\n;e\n%8s%-32s = x\n; f\nn=1\n[z]\n%8s%-32s = 3\n \n' \
        '' k '' m '' o | diff - b.part
}

test_an_object_in_text_needs_its_keys() {
    printf '%s\n' '. format part 1' '. layout ltx' '. newline lf' 'guid guid_g0 1' >start
    printf 'objects/a %s\n' 'class scene_object' 'co_flags 0' 'name a' 'position 1 2 3' 'reference b' \
        'rotation 1 2 3' 'scale 1 2 3' >keys
    echo '. end' >end
    cat start keys end | xr-pack -o a.part
    for key in class co_flags name position reference rotation scale; do
        grep -v " $key " keys | cat start - end >records
        exits 1 "\`$key\`" xr-pack records
    done
    grep -v reference keys | sed 's/scene_object/glow/' | cat start - end | xr-pack -o a.part
    for edit in 's/position 1/position/' 's/rotation 1/& 1/' 's/scale 1 2 3/scale 1 2/'; do
        sed "$edit" keys | cat start - end >records
        exits 1 'three numbers' xr-pack records
    done
}

# The editor puts each entity on a line, and two blank lines more before each later kind of item.
test_a_scene_in_the_editors_own_spacing() {
    printf '"a ""b"""\n\nO(o)X(1)\nV(v)Y(2)\n//c d\nV(w)\nE(e)\nO(p)\nO(o)V(u)\n\n\nK(k)"x\ny"\n\nK(l)""\n\n\n\nS(s)"z"\n\n\n\n\n' >a.txt
    is_dumped_as a.txt <<'END'
remark text a "b"
objects/o name o
objects/o x 1
objects/o/vertices/v name v
objects/o/vertices/v y 2
. comment c d
objects/o/vertices/w name w
objects/o/elements/e name e
objects/p name p
objects/o select o
objects/o/vertices/u name u
animations/k name k
animations/k text x
animations/k text y
animations/l name l
animations/l text
scripts/s name s
scripts/s text z
END
    equal '3 0 2' "$(xr-info a.txt | cut -f 6,7,9 | xargs)"
}

test_a_scene_with_other_spellings() {
    printf 'O(o) V (a)V(b)\tL(l)d(a)e(b)P(p)k(5)' >a.txt
    round_trips a.txt
    equal 'V%20(*) d(*) e(*) k(*)' "$(values a.txt stored_spelling)"
    equal 'a b 5' "$(values a.txt end1,end2,color3)"
    xr-pack --clean -o b.txt round_trip.txt
    printf 'O(o)\nV(a)\nV(b)\nL(l)e(a)f(b)\nP(p)j(5)\n\n\n\n\n\n\n\n' | diff - b.txt
    equal 2 "$(xr-info b.txt | cut -f 7)"
}

test_a_long_name_is_labelled_by_its_index() {
    printf 'O(o)V(%s)V(%s)V(c)' "$(letters 255)" "$(letters 256)" >a.txt
    round_trips a.txt
    equal "o $(letters 255) 1 c" "$(xr-dump -k name a.txt | cut -f 1 | sed 's|.*/||' | xargs)"
}

test_line_ends_of_a_scene() {
    printf '\r\nO(o)\r\nV(a)\r\n' >a.txt
    equal crlf "$(values a.txt newline)"
    round_trips a.txt
    for text in '\nO(o)\r\n' 'O(o)\r\n\n' 'O(o)\r\nV(a)\r\nV(b)\n' 'O(o)'; do
        # shellcheck disable=SC2059 # the format is the data
        printf "$text" >a.txt
        equal '' "$(values a.txt newline)"
        round_trips a.txt
    done
}

# with_long FILE BEFORE COUNT AFTER: the two texts, with that many letters between them.
with_long() {
    awk -v before="$2" -v count="$3" -v after="$4" 'BEGIN {
        for (run = "x"; length(run) < count; ) run = run run
        printf "%s%s%s", before, substr(run, 1, count), after }' >"$1"
}

test_a_line_and_its_comments_may_have_256_kib() {
    with_long a.part '[guid]\nk;' 262142 ''
    exits 0 '' xr-dump a.part
    with_long a.part '[guid]\nk;' 262143 ''
    exits 1 '256 KiB' xr-dump a.part
}

# A record has 1 MiB, of which some is kept for its path.
test_a_comment_in_a_scene_must_fit_a_record() {
    with_long a.txt 'O(o)//' 1000000 ''
    exits 0 '' xr-dump a.txt
    with_long a.txt 'O(o)//' 1048570 ''
    exits 1 '1 MiB' xr-dump a.txt
}

test_text_in_a_form_that_is_not_read() {
    printf '[guid]\rk = 1\r' >a.part
    exits 1 'CR alone' xr-dump a.part
    printf '\377\376O\000(\000o\000)\000' >a.txt
    exits 1 UTF-16 xr-dump -f scene a.txt
}

test_records_that_would_break_a_scene() {
    while IFS='|' read -r wanted message record; do
        printf '%s\n' '. format scene 1' 'objects/o name o' "objects/o $record" 'objects/o x 1' '. end' >records
        exits "$wanted" "$message" xr-pack records
    done <<'END'
0||stored_spelling X%20(%09*)%20
1|(*)|stored_spelling X(*
1|(*)|stored_spelling X(*))
1|(*)|stored_spelling X*()
1|blanks|stored_space a
1|line end|comment a%0Ab
1|line end|comment a%0Db
1|%20|y 1 2
END
}

# A record of spacing is left behind when its key is deleted.
test_spacing_records_after_an_edit() {
    printf '[guid]\na=1\nb=2\nc=3\n' >a.part
    xr-dump a.part >records
    equal "$(printf '[guid]\na=1\nc=3')" "$(grep -v "${TAB}b$TAB" records | xr-pack)"
    sed "s/\\(a=1%0A\\)$TAB.*/\\1${TAB}x/" records >edited
    exits 1 checksum xr-pack edited
}
