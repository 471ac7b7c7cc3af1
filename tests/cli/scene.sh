# shellcheck shell=sh disable=SC2016 # messages quote with backticks
# The scene format: its text, its records and xr-scene2obj.

# loads TEXT: the scene as it is written back, on one line, without default values.
loads() {
    printf '%s' "$1" | xr-scene-run -e '' -o - | tr -d '\n' |
        sed 's/[XYZxyzM](0)//g; s/[Chijl](4294967295)//g; s/Q(1)//g; s/^""//'
}

# refused MESSAGE TEXT
refused() {
    printf '%s' "$2" >bad.txt
    exits 1 "$1" xr-scene-run bad.txt
    exits 1 '' xr-dump -f scene bad.txt
    lacks stdout "${TAB}raw${TAB}"
    mv stdout bad.dump
    xr-pack bad.dump | cmp - bad.txt
}

# edited SCRIPT: the sample's records through sed, in `edited`.
edited() {
    fixture room.scene
    xr-dump room.scene | sed "$1" >edited
}

test_a_scene_is_written_as_it_was_read() {
    fixture room.scene
    xr-scene-run -e '' -o - room.scene | cmp - room.scene
    xr-dump room.scene | xr-scene-run -e '' -o - | cmp - room.scene
    equal 'scene - 9 4 - 2' "$(xr-info room.scene | cut -f 2,5- | xargs)"
}

test_line_ends_a_bom_and_decimal_commas_change_nothing() {
    fixture room.scene
    xr-scene2obj room.scene >expected.obj
    { printf '\357\273\277' && awk '{ sub(/5\.5/, "5,5"); sub(/2\.5/, "2,5"); print $0 "\r" }' room.scene; } >windows
    tr '\n' '\r' <room.scene >mac
    for file in windows mac; do
        xr-scene-run -e '' -o - $file | cmp - room.scene
        xr-scene2obj $file | cmp - expected.obj
        round_trips $file
    done
    equal 'stored_bom newline' "$(xr-dump windows | cut -f 2 | grep -E 'stored|newline' | xargs)"
}

test_numbers_flags_and_colours() {
    equal 'O(o)X(0.5)Y(-1200)Z(5)x(0.001)' "$(loads 'O(o)X(,5)Y(- 1 200)Z(+5.)x(1e-3)y()z(-0.0000001)')"
    equal 'O(o)V(a)M(-1)V(b)V(c)M(-1)' "$(loads 'O(o)V(a)M(True)V(b)M(FALSE)V(c)M(0.5)')"
    equal 'O(o)C(1)V(v)C(67305985)' "$(loads 'O(o)C(4294967297.9)V(v)R(257)G(2)B(3)A(-252)')"
    equal 'O(o)P(p)Q(3)a(o)b(o)c(o)d(o)j(7)' "$(loads 'O(o)P(p)Q(3.5)k(7)')"
}

test_commands_find_their_context() {
    equal 'O(o)O(self)E(a)V(v)' "$(loads 'O(o)E(a)V(v)')"
    equal 'O(o)O(self)E(a)x(1)V(v)V(w)E(a)E(b)' "$(loads 'O(o)E(a)V(v)E(b)V(V)x(1)V(w)')"
    equal 'O(o)O(self)E(a)V(v)L(l)e(a)f(a)' "$(loads 'O(o)E(a)L(l)V(v)')"
    equal 'O(Ёж 1)X(2)' "$(loads 'O( Ёж 1 )O(ёЖ_1)X(2)H(1)J(next)')"
    equal 'O(o)O(o1)X(1)C(0)' "$(loads 'O(o)O(o)X(1)Y(0)Z(0)x(0)y(0)z(0)C(0)')"
    equal '"ab"O(p)K(k)""K(K1)"a""b"' "$(loads '"a"O(o)K(k)""N(p)K(K) "a""b" "b"')"
    for ends in 'e(a)f(b)' 'd(a)e(b)' 'e(b)d(a)'; do
        equal 'O(o)V(a)V(b)L(l)e(a)f(b)' "$(loads "O(o)V(a)V(b)L(l)$ends")"
    done
    equal "O(o)U(a=1 2 3)U(b='%29%20%25)U(c=0)" "$(loads "O(o)U(a=1)U(b='%29%20%)U(A=1 2 3)U(c=)")"
}

test_a_corner_hidden_by_a_namesake_survives_saving() {
    equal 'O(o)V(n)O(self)E(n)E(n)L(l)e(n)' "$(loads 'O(o)V(n)E(n)L(l)e(n)')"
}

test_junk_is_skipped_with_a_warning() {
    printf '// a (comment\nO(o) W(1) (2) ?!\nX(3)' >junk.txt
    exits 0 'junk.txt:2:6: warning: an unknown command' xr-scene-run -e 'PRINT(o.X)' junk.txt
    has stderr 'junk.txt:2:15: warning: stray text'
    equal 3 "$(cat stdout)"
    round_trips junk.txt
    equal 'W(1) (2) ?!' "$(values junk.txt junk)"
}

test_bad_text_is_refused_with_its_place() {
    refused 'bad.txt:2:7: expected a number, found `1x`' 'O(o)
V(Таз)X(1x)Y(2)'
    has bad.dump "y${TAB}2"
    exits 1 '    V(Таз)X(1x)Y(2)' xr-scene-run bad.txt
    equal '          ^' "$(tail -n 1 stderr)"
    exits 1 'line 2, column 7: expected a number' xr-scene2obj bad.txt
    refused 'no object yet' 'X(1)'
    exits 1 'line 1, column 1: there is no object yet' xr-scene2obj bad.txt
    exits 1 'no object in it' xr-scene2obj
    refused 'too large' 'O(o)X(1e999)'
    refused 'expected a number' 'O(o)X(nan)'
    refused '1:6: this `(` is never closed' 'O(o)X(1'
    refused 'quote is never closed' 'S(s)"a""'
    refused 'expected quoted text' 'K(k)O(o)'
    refused 'expected `(`' 'O(o)X 1'
    refused 'no object yet' 'V(v)'
    refused 'no plane yet' 'O(o)P(p)O(q)a(q)'
    refused 'has no vertex `v`' 'O(o)L(l)e(v)V(v)'
    refused 'colour mode' 'O(o)P(p)Q(4)'
    refused 'name is empty' 'O( )'
    refused 'another vertex' 'O(o)V(a)V(b)N(A)'
    refused '`self`' 'O(o)N(self)'
    refused '1, 3 or 4 numbers' 'O(o)U(a=1 2)'
    printf '\377\376O\0' >wide.txt
    exits 1 UTF-16 xr-scene-run wide.txt
}

test_text_after_broken_syntax_is_kept_a_line_a_record() {
    printf 'O(o)X 1\n\nV(a)\nend' >broken.txt
    exits 1 'expected `(`' xr-dump -f scene broken.txt
    equal 'X%201%0A,%0A,V(a)%0A,end,' "$(awk -F '\t' '$2 == "unread" { printf "%s,", $3 }' stdout)"
    { printf 'O(o)X' && head -c 5000 /dev/zero | tr '\0' 1; } >long.txt
    exits 1 'expected `(`' xr-dump -f scene long.txt
    equal '4096 905' "$(awk -F '\t' '$2 == "unread" { print length($3) }' stdout | xargs)"
}

test_odd_spelling_is_kept_and_clean_drops_it() {
    printf '"a""b\r\n\n""c"  O (名 1)V(a)x\n( 1 )X(2)V(\377)L(l)e(a)d(\377)P(p)k(1)\tS( s ) ""//end' >odd.txt
    round_trips odd.txt
    lacks round_trip.txt "${TAB}raw${TAB}"
    has round_trip.txt "objects/0${TAB}angle_x${TAB}1"
    equal a "$(values odd.txt end2)"
    xr-pack --clean round_trip.txt >clean.txt
    has clean.txt 'L(l)f(a)e('
    xr-dump clean.txt >clean.dump
    lacks clean.dump stored_
    equal "$(xr-scene-run -e '' -o - odd.txt)" "$(xr-scene-run -e '' -o - clean.txt)"
}

test_records_can_be_edited() {
    edited "s/5\\.5/7/; /^objects.room.lines/d; s/knob at/\"at\"/"
    xr-pack edited >new.txt
    equal '0 (30 100 -93)' "$(xr-scene-run -e 'PRINT(room.KOLL, " ", door.knob.REA)' new.txt)"
    has new.txt '""""at""'
}

test_edits_that_break_a_scene_are_refused() {
    edited '/vertices.knob/d'
    exits 1 'has no vertex `knob`' xr-pack edited
    edited '/vertices.knob.name/d'
    exits 1 'expected a `name`' xr-pack edited
    edited 's/5\.5/5)V(new/'
    exits 1 'cannot hold `)`' xr-pack edited
    edited 's/angle_x/angle/'
    exits 1 'unknown' xr-pack edited
    edited "s/name${TAB}leaf/name${TAB}panel/"
    exits 0 'label `leaf` differs' xr-pack edited
}

test_other_text_is_no_scene() {
    printf 'Some notes (not a scene)\n' >notes.txt
    equal raw "$(xr-info notes.txt | cut -f 2)"
    fixture chest.ogf room.scene
    exits 1 'the format is ogf' xr-scene-run chest.ogf
    mkdir tree
    mv notes.txt tree
    mv room.scene tree/room.txt
    equal out/tree/room.obj "$(xr-scene2obj -n -C out tree)"
}

test_obj_has_world_positions_and_colours() {
    fixture room.scene
    exits 0 'frames, which OBJ cannot hold, are left out: 2' xr-scene2obj -o room.obj room.scene
    has stderr 'scripts, which OBJ cannot hold, are left out: 1'
    equal 'f 1 2 3 4,l 5 6,f 7 8 9 10,l 11 12,' "$(grep '^[fl]' room.obj | tr '\n' ,)"
    has room.obj 'v -100 0 -100 1 0 0'
    has room.obj 'v 100 0 100 0 0 0'
    has room.obj 'v 40 200 -100 0.6 0.4 0.2'
    sed 's/Q(2)/Q(3)/' room.scene | xr-scene2obj --pose DOOR=open >open.obj
    has open.obj 'v -40 200 -20 0 0 1'
    has open.obj 'v -45.5 100 -30 1 1 0'
    exits 1 'no frame `ajar`' xr-scene2obj --pose door=ajar -o no.obj room.scene
    exits 1 'no object `gate`' xr-scene2obj --pose gate=open -o no.obj room.scene
    exits 2 OBJECT=FRAME xr-scene2obj --pose open room.scene
    absent no.obj
}

test_obj_keeps_triangles_and_lone_vertices() {
    printf 'O(a #1)V(a)V(b)X(1)V(c)Y(1)V(d)Z(1)A(9)P(p)a(a)b(b)c(c)d(c)' >shapes.txt
    exits 0 'become opaque, since OBJ has no alpha: 1' xr-scene2obj shapes.txt
    equal 'o a__1,f 1 2 3 4,p 5,' "$(grep -v '^v' stdout | tr '\n' ,)"
}

test_elements_nest_to_any_depth() {
    awk 'BEGIN { print "O(o)"; for (i = 0; i < 65536; i++) print "E(e" i ")X(1)"; print "V(v)" }' >deep.txt
    equal '(65536 0 0)' "$(xr-scene-run -e 'PRINT(o.v.REA) Del_Ele(e1)' -o out.txt deep.txt)"
    equal 'v 65536 0 0 1 1 1' "$(xr-scene2obj deep.txt | grep '^v')"
    echo 'E(more)' >>deep.txt
    exits 1 'the limit MaxKolEleInMir is 65536' xr-scene-run deep.txt
    exits 0 '' xr-scene-run --limit maxkoleleinmir=65537 deep.txt
}

test_corpus_scenes_agree_with_their_facts() {
    needs_corpus
    awk -F '\t' -v OFS='\t' '$2 == "scene" { print $1, $3 " " $4 " " $5 " " $6 " " $7, $8,
        $11 " " $12 " " $13 " " $14 " " $15 " " $16 }' "$XR_CORPUS/FACTS.tsv" >facts
    [ -s facts ] || fail "the corpus has no scenes"
    while IFS=$TAB read -r name counts objects box; do
        file=$XR_CORPUS/$name
        equal "$counts" "$(xr-info "$file" | cut -f 5- | xargs)"
        xr-scene-run -e '' -o saved.txt "$file"
        equal "$objects" "$(grep '^O(' saved.txt | grep -vc '^O(self)')"
        xr-scene2obj -o scene.obj "$file" 2>/dev/null
        near "$box" "$(awk '$1 == "v" { for (i = 2; i < 5; i++) {
                if (!n || $i < low[i]) low[i] = $i; if (!n || $i > high[i]) high[i] = $i }; n++ }
            END { print low[2], low[3], low[4], high[2], high[3], high[4] }' scene.obj)" 0.001
        round_trips "$file"
        lacks round_trip.txt "${TAB}raw${TAB}"
    done <facts
}
