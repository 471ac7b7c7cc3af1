# shellcheck shell=sh disable=SC2016 # messages quote with backticks
# The script language, and xr-scene-run. Scripts run on the sample scene.

on_room() {
    [ -f room.scene ] || fixture room.scene
    xr-scene-run "$@" room.scene
}

# prints LINES CODE: the lines are joined by `|`.
prints() {
    exits 0 '' on_room -e "$2"
    equal "$1" "$(paste -s -d '|' stdout)"
}

# fails MESSAGE CODE [OPTION...]
fails() {
    fails_message=$1
    shift
    exits 1 "$fails_message" on_room -e "$@"
}

test_arithmetic_and_text() {
    prints '14 -5 0.333333 1' 'PRINT(2+3*4, " ", 1-2-4, " ", 1/3, " ", 1/3*3)'
    prints '7|x4|4x|0|1.2' "PRINT(\"3\"+'4') PRINT('x'+4) PRINT(4+x) PRINT(()+()) PRINT('1.'+2)"
    prints '-1|0|-1|-1|0|-1' 'PRINT("9"<"10") PRINT("9a"<"10") PRINT(1!=2) PRINT(2>=2) PRINT("a"="A") PRINT(1<2<0)'
    prints '-2|1-3|a.b' 'PRINT((1 -3)) PRINT((1,-3)) PRINT(a..b.)'
    prints 'ab|ac|a' 's:="" s:=s+"a" t:=s+"b" u:=s+"c" PRINT(t) PRINT(u) PRINT(s)'
    prints '-1-1-100' 'PRINT(NIL=NIL, ""=NIL, nothing=nil, 0=NIL, door=NIL)'
    fails 'division by zero' 'PRINT(1/(1-1))'
    fails 'found `speed`, which names nothing' 'PRINT(speed*2)'
    fails 'too large' 'x:=10 FOR i:=1 TO 9 x:=x*x'
}

test_vectors() {
    prints '(1 1 1)|(-2 -4 -6 -8)|(0.5 1 2)' 'PRINT((2,3,4)-(1,2,3)) PRINT(2*-(1,2,3,4)) PRINT((1,2,4)/2)'
    prints '(1 2 3)(1 9 3)4|12a' 'v:=(1,2,3) w:=v w.y:=9 c:=(1,2,3,4) PRINT(v, w, c.A, c.X) PRINT((1,2,a))'
    fails 'three numbers and the other four' 'x:=(1,2,3)-(1,2,3,4)'
    fails 'has no `R`' 'v:=(1,2,3) v.R:=1'
}

test_control_flow() {
    prints 'b|d' 'IF 0 PRINT(a) ELSE IF "x" THEN PRINT(b); ELSE PRINT(c) IF 1 IF "0" PRINT(c) ELSE PRINT(d)'
    prints '3|2|1' 'n=3 while n do { print n; n=n-1 }'
    prints '5|3|1|0.5' 'e:=1 FOR i=5 TO e STEP -2 { PRINT(i) i:=0 e:=9 } FOR i:=2 TO 1 PRINT(i) FOR door.X:=0.5 TO 1; PRINT(door.X)'
    prints '|x|9a' 'x:=
        5 PRINT
        6 PRINT x // a comment
        PRINT (1+2)*3, a'
    fails 'the step is 0' 'FOR i:=1 TO 2 STEP 0 {}'
}

test_definitions() {
    prints '55' 'Fib(n){ IF n<2 Fib:=n ELSE Fib:=Fib(n-1)+Fib(n-2) } PRINT(Fib(10))'
    prints '-1' 'Even(n){ Even:=-1 IF n Even:=Odd(n-1) } Odd(n){ Odd:=0 IF n Odd:=Even(n-1) } PRINT(Even(8))'
    prints '1b|12' 'F(a, b){ PRINT(a, b) } F(1) F(1, 2, 3)'
    prints 'N|5|5' 'N{} PRINT(N) C(){ C:=C+1 } C:=4 PRINT(C) PRINT(C)'
    prints '30|(2 9 2)' 'M(k){}{ M:=M*k } M(10):=3 PRINT(M) V{}{ V.X:=2 } V:=(1,1,2) V.Y:=9 PRINT(V)'
    prints 'global|inner|global' 'x:="global" Show{ PRINT(x) } F(x){ Show() PRINT(x) } F(inner); { x{} x:=1 } PRINT(x)'
    prints 'L|L' 'FOR i:=1 TO 2 { L{} PRINT(L) L:=i }'
    fails 'not a builtin, definition or script' '{ F{} } F()'
    fails 'cannot assign to the builtin' 'Cre_Obj:=1'
}

test_paths_fields_and_properties() {
    prints 'knob|5.5|1234567' 'PRINT(DOOR.створка.Handle.KNOB) n:="handle" PRINT(n.knob.Z)
        PRINT(door.knob.TIP, door.leaf.TIP, door.stem.TIP, handle.TIP, door.TIP, open.TIP, tour.TIP)'
    prints '2111|edge 2|(0 100 -100)' 'PRINT(door.KOLV, door.KOLE, door.KOLL, door.KOLP) PRINT(door.leaf.VER3) PRINT(door.leaf.REA)'
    prints '(1 2 3 255)(255 7 0 255)(0 1 0 0)' 'p:=door.leaf p.COL:=(257,2,3) p.COL1.G:=7 p.COL4:=256 PRINT(p.COL, p.COL1, p.COL4)'
    prints '-13(0 1 2)' 'door.MAR:=5 door.MCL:=3 door.EUGOL.Y:=1 door.UZ:=2 PRINT(door.MAR, door.MCL, door.EUGL)'
    prints '3.5|(0 4 0)0|room||' 'door.цена:=door.ЦЕНА+1 PRINT(door.Цена) door.OMOV.Y:=4 PRINT(door.OMOV, door.OPER)
        door.in:=room PRINT(door.in.NAM) door.in:=NIL PRINT(door.in) PRINT(door.no.such.path)'
    prints 'Ручка|_USER|mine' 'handle.NAM:=Ручка PRINT(ручка) Cre_Obj(_USER) PRINT(_USES) e:=Cre_Ele(Ручка, _USER) e.is:=mine PRINT(Ручка.is)'
    prints '1|4' 'Cre_Ver(handle, door) PRINT(door.handle.TIP) Cre_Ver(Створка, "door.Створка") PRINT(door.Створка.TIP)'
    fails 'REA is read-only' 'door.REA.X:=1'
    fails 'the vertex `knob` itself' 'door.knob:=1'
    fails '`ghost` does not exist' 'ghost.X:=1'
    fails 'only NAM, TIP and TXT' 'open.X:=1'
    fails 'another object' 'door.NAM:="ROOM"'
    fails 'not a vertex or element of the object `door`' 'door.leaf.VER1:=room.a'
    fails 'LOC takes three numbers' 'door.LOC:=1'
}

test_turns_go_x_then_y_then_z() {
    prints '(0 0 -1)|(0 0 1)|(0 1 0)|(-3 1 2)' 'q:=1.570796327 o:=Cre_Obj() v:=Cre_Ver(o)
        At(turn, place){ o.EUGL:=turn v.LOC:=place PRINT(v.REA) }
        At((q,0,0), (0,1,0)) At((0,q,0), (1,0,0)) At((0,0,q), (1,0,0)) At((q,q,q), (2,1,3))'
}

test_creating() {
    prints 'O 1E 1V 1L 1P 1A 1S 1' 'o:=Cre_Obj PRINT(o, Cre_Ele(o), Cre_Ver(o), Cre_Lin(o), Cre_Plo(o), Cre_Ani(), Cre_Scr())'
    prints 'V 2|V 4' 'FOR i:=1 TO 3 Cre_Ver(room) Del_Ver(V_2, room) PRINT(Cre_Ver(room)) PRINT(Cre_Ver(room))'
    prints '-1|2handle' 'PRINT(Cre_Ver(KNOB, door)=door.knob) l:=Cre_Lin(l, "door.handle") PRINT(door.KOLL, l.VER2)'
    prints '1|1|2' 'Cre_Scr(s, "PRINT(1)") Cre_Scr(t, s) s() s.TXT:="PRINT(2)" t() s()'
    fails 'takes 0, 1 or 3 arguments, not 2' 'Cre_Ani(a, door)'
    fails 'an object or element, but found the vertex `knob`' 'Cre_Ver(door.knob)'
    fails 'cannot hold `)`' 'Cre_Obj("a)")'
    fails 'MaxKolVerInEle is 4' 'MaxKolVerInEle:=4 Cre_Ver(room)'
    fails 'MaxKolEleInEle is 16' 'FOR i:=1 TO 17 Cre_Ele(room)'
    prints 600 'MaxKolVerInEle:=600 FOR i:=5 TO 600 Cre_Ver(room) PRINT(room.KOLV)'
}

test_deleting() {
    prints 'handle|01-1|-1' 'k:=door.knob PRINT(Del_Ele(handle)) PRINT(door.KOLL, door.KOLP, k=NIL, k.X) PRINT(handle=NIL)'
    prints '00|-1-1-1' 'Del_Plo(leaf, handle) Del_Lin("door.stem") PRINT(door.KOLP, door.KOLL)
        door.me:=door Del_Obj(door) Del_Ani(open) Del_Scr(tour) PRINT(door=NIL, open=NIL, tour=NIL)'
    prints '-1' 'd:=door Cle_Sce() PRINT(d=NIL)'
    prints 'gone' 'Cre_Scr(s, "Del_Scr(s) PRINT(gone)") s()'
    fails 'no vertex `hinge_1` under `handle`' 'Del_Ver(hinge_1, handle)'
    fails 'has been deleted' 'd:=door Del_Obj(d) Del_Obj(d)'
}

test_frames() {
    prints 'open(-45.5 100 -30)|shut(30 100 -94.5)' 'f:=open WHILE f<>NIL { Set_Ani(door, f) PRINT(f, door.knob.REA) f:=door.KADR } Set_Ani(door, f)'
    prints '-40 2 3' 'f:=Cre_Ani() f.TXT:="E(no)X(9)V(knob)X(2)O(no)O(self)X(9)O(room)X(3)S(s)"+'"'\"\"'"'
        Set_Ani(door, f) PRINT(door.X, " ", door.knob.X, " ", room.X)'
    prints 'O(self)|E(handle)z(1)|V(knob)C(5)|' 'Sav_Obj(d.txt) t:=Loa_Obj(d.txt) t.X:=1 t.handle.UZ:=1 t.knob.COL:=5
        f:=Cre_Ani(f, door, t) PRINT(f.TXT)'
    prints 'near|' 'o:=Cre_Obj(far) o.X:=9 o.OGTI:=box o:=Cre_Obj(near) o.Y:=-3 o.OGTI:=box PRINT(Fin_Tip(room, box)) PRINT(Fin_Tip(room, cat))'
    fails 'open:1:1: expected a number' 'open.TXT:="X(a)" Set_Ani(door, open)'
}

test_saving_and_loading() {
    prints '-1|door1|open1tour1|room1|-1' 'Sav_Sce(all.txt) d:=door Del_Obj(room) Loa_Sce(all.txt) PRINT(d=NIL)
        Sav_Ani(k.txt, open) Sav_Scr(s.txt) Sav_Obj(o.txt, room) PRINT(Loa_Obj(all.txt)) PRINT(Loa_Ani(k.txt), Loa_Scr(s.txt))
        PRINT(room1) PRINT(Loa_Obj(k.txt)=NIL)'
    cmp all.txt room.scene
    equal 'A room with a door' "$(values o.txt text)"
    echo 'O(new)X(?)' >bad.txt
    fails 'bad.txt:1:7: expected a number' 'Loa_Sce(bad.txt) PRINT(door.X)'
    equal -40 "$(cat stdout)"
    fails 'MaxKolVerInMir is 14' 'MaxKolVerInMir:=14 Loa_Obj(all.txt) PRINT(room1=NIL)'
    equal -1 "$(cat stdout)"
}

test_files_stay_under_the_folder() {
    mkdir -p box/sub outside
    echo '"kept"' >outside/a.txt
    ln -s ../outside box/folder
    ln -s ../outside/a.txt box/link.txt
    ln -s ../outside/new.txt box/dangling.txt
    mkfifo box/pipe
    for builtin in Sav_Sce Loa_Sce; do
        fails '`..` is refused' "$builtin('sub/../../outside/a.txt')" -C box --force
        fails '`..` is refused' "$builtin('..\\outside\\a.txt')" -C box --force
        fails 'absolute path' "$builtin('$PWD/outside/a.txt')" -C box --force
        fails 'not a regular file' "$builtin(sub)" -C box --force
        fails 'no/a.txt' "$builtin('no/a.txt')" -C box
        system_has symlinks || continue
        for name in folder/a.txt link.txt dangling.txt; do
            fails 'is a symlink' "$builtin('$name')" -C box --force
        done
        fails 'not a regular file' "$builtin(pipe)" -C box --force
    done
    equal 'a.txt "kept"' "$(ls -A outside) $(cat outside/a.txt)"
    on_room -C box -o out.txt -e 'Sav_Sce("sub\a..b") Loa_Sce("./sub/a..b")'
    cmp box/sub/a..b out.txt
}

test_only_force_replaces_a_file() {
    prints '' 'Sav_Obj(a.txt) Sav_Obj("./a.txt") Sav_Sce(a.txt)'
    fails 'the file exists; --force' 'Sav_Scr(a.txt)'
    cmp a.txt room.scene
    chmod 640 a.txt
    on_room --force -e 'Sav_Scr(a.txt)'
    lacks a.txt 'O(room)'
    equal '' "$(find . -name '.xr*')"
    if system_has modes; then equal ./a.txt "$(find . -perm 640)"; fi
}

test_force_spares_inputs_and_other_kinds() {
    fixture room.scene chest.ogf
    echo 'Sav_Sce(s.txt)' >s.txt
    echo '// nothing' >empty.txt
    cat room.scene chest.ogf s.txt >before
    exits 1 'a script that this command runs' xr-scene-run --force --file ./s.txt room.scene
    exits 1 'all but one item would be lost' xr-scene-run --force -e 'Sav_Obj("room.scene")' room.scene
    exits 1 'asset of another kind' xr-scene-run --force -e 'Sav_Sce(chest.ogf)' room.scene
    exits 1 'would replace' xr-scene-run --file empty.txt -o empty.txt --empty
    cat room.scene chest.ogf s.txt | cmp - before
    xr-scene-run --force -e 'Cre_Obj(new) Sav_Sce("room.scene")' room.scene
    has room.scene 'O(new)'
}

test_the_smallest_free_number_is_taken() {
    exits 0 '' xr-scene-run --empty -e 'FOR i:=1 TO 12 DO Cre_Obj()
        Del_Obj("O 12") Del_Obj("O 7") Del_Obj("O 2") Del_Obj("O 9") Cre_Obj("o_7") O_10.NAM:="O 010"
        FOR i:=1 TO 5 DO PRINT(Cre_Obj())
        FOR i:=1 TO 100 { Del_Obj("O 5") Cre_Obj("O 5") } Del_Obj("O 3")
        PRINT(Cre_Obj()) PRINT(Cre_Obj())'
    equal 'O 2,O 9,O 10,O 12,O 13,O 3,O 14' "$(paste -s -d , stdout)"
}

test_windows_1251_draws_a_warning() {
    printf 'O(door)\nO(\344\342\345\360\374)V(a)\n' >old.txt
    printf 'PRINT(\344\342\345\360\374.X)\n' >script.txt
    exits 0 'old.txt:2:3: warning: this text is not UTF-8' xr-scene-run old.txt
    exits 0 'script.txt:1:7: warning: this text is not UTF-8' xr-scene-run --empty --file script.txt
    exits 0 'old.txt:2:3: warning' xr-scene-run --empty -e 'Loa_Obj(old.txt)'
    exits 0 'line 2, column 3: warning' xr-scene2obj old.txt
    iconv -f cp1251 -t utf-8 old.txt | exits 0 '' xr-scene-run -e 'PRINT(ДВЕРЬ.KOLV)'
    equal 1 "$(cat stdout stderr)"
}

test_scripts_run_in_the_order_given() {
    equal 'knob at (-45.5 100 -30)' "$(on_room)"
    printf '\357\273\277n:=n*2\r\nPRINT("a\r\nb", n)\r\n' >twice.txt
    equal 'a|b6|knob at (-45.5 100 -30)|6' "$(on_room -e n:=3 --file twice.txt --script TOUR -e 'PRINT n' | paste -s -d '|')"
    equal 2 "$(printf 'S(a)"Del_Scr(b) Cre_Scr(d, c)" S(b)"PRINT(1)" S(c)"PRINT(2)"' | xr-scene-run)"
    exits 1 'no script `none`' on_room --script none
    exits 1 'No such file' on_room --file none.txt
    exits 2 'takes no scene' on_room --empty
}

test_runs_can_be_piped() {
    xr-scene-run --empty -e 'o:=Cre_Obj(box) o.note:="a (b)" PRINT(made)' -o - 2>printed |
        xr-scene-run -e 'PRINT(box.note)' >second
    equal 'made a (b)' "$(cat printed second | xargs)"
    exits 1 'the input is empty' xr-scene-run -o out.txt
    absent out.txt
}

test_errors_show_their_place() {
    printf 'PRINT(1)\n\tщи:=2/0 PRINT(2)\n' >script.txt
    exits 1 'script.txt:2:7: division by zero' on_room --file script.txt -e 'PRINT(3)' -o out.txt
    equal '1 2 3' "$(xargs <stdout)"
    equal '     щи:=2/0 PRINT(2)|          ^' "$(sed -n 2,3p stderr | paste -s -d '|')"
    absent out.txt
    printf 'O(o)\nS(s)"PRINT(""a"") x:=1/0"' >stored.txt
    exits 1 'stored.txt:2:23: division' xr-scene-run stored.txt
    fails '-e:1:15: expected a value' 'PRINT(1) x:=2*}' -e 'PRINT(2)'
    equal '' "$(cat stdout)"
    fails '1:6: this `{` is never closed' 'IF 1 { x'
    fails 'string is never closed' 'x:="a'
    fails 'decimal mark in scripts is a point' 'x:=1,5'
    fails 'found `#`' '# note'
    fails 'more errors are not shown' 'FOR i:=1 TO 1000 x:=1/0'
    equal 100 "$(grep -c division stderr)"
}

test_a_script_cannot_run_away() {
    fails 'more steps than the limit of 1000' 'WHILE 1 {}' --max-steps 1000 -e 'PRINT(1)'
    equal '' "$(cat stdout)"
    exits 0 '' on_room --max-steps 11 -e 'FOR i:=1 TO 10 { x:=i }'
    fails 'more steps' 'FOR i:=1 TO 11 { x:=i }' --max-steps 11
    fails 'more steps' 's:="x" FOR i:=1 TO 20 s:=s+s FOR i:=1 TO 100 t:="y"+s' --max-steps 10000
    fails 'calls are nested deeper than the limit of 256' 'F{ F() } F'
    fails 'calls are nested deeper' 'Cre_Scr(s, "s()") s()'
    prints 0 'F(n){ F:=0 IF n>1 { F:=F(n-1) } } PRINT(F(256))'
    fails 'nested deeper than the limit of 256' "$(printf '%0999d' 0 | tr 0 '(')"
    fails 'nested deeper than the limit of 256' "$(printf '%0999d' 0 | tr 0 '{')"
    fails 'together nested deeper' "F{ $(printf '%099d' 0 | sed 's/0/(1,1,/g') F() $(printf '%099d' 0 | tr 0 ')') } F"
    fails 'than the limit of 8 MiB' 's:="x" WHILE 1 s:=s+s' --max-memory 8
    fails 'than the limit of 2 MiB' 'WHILE 1 Cre_Obj()' --max-memory 2
    fails 'text is larger than the limit of 2 MiB' 's:="x" FOR i:=1 TO 19 s:=s+s FOR i:=1 TO 9 { o:=Cre_Obj() o.p:=s }' --max-memory 2 -o big.txt
    absent big.txt
}

test_long_scripts_take_little_memory() {
    exits 0 '' on_room --max-memory 1 -e 'FOR i:=1 TO 20000 { v:=Cre_Ver("v"+i, room) v.p:="t"+i Del_Ver(v) }'
    awk 'BEGIN { printf "x:=0"; for (i = 0; i < 50000; i++) printf "+1"
                 for (i = 0; i < 1000; i++) print " IF 0 {} ELSE"; print "PRINT(x)" }' >long.txt
    equal 50000 "$(on_room --file long.txt)"
}

# The padding moves the point at which the parser reaches the limit through every kind of node.
test_a_script_too_large_to_parse_names_the_memory_limit() {
    for padding in $(seq 0 100 4000); do
        awk -v padding="$padding" 'BEGIN { printf "%" padding + 1 "s", ""
            for (i = 0; i < 400; i++)
                print "f(a){ IF a { PRINT(-1, \"s\") } ELSE FOR i:=1 TO 2 { x.y:=(i+1) } }{;}" }' >large
        exits 1 'the limit of 1 MiB' xr-scene-run --empty --max-memory 1 --file large
    done
}

test_habits_from_other_languages_draw_a_warning() {
    exits 0 '-e:1:13: warning: this is no keyword' on_room -e 'IF 1=2 THEN BEGIN PRINT(1) END'
    equal 1 "$(cat stdout)"
    exits 0 'this is no keyword' on_room -e 'IF 1=2 or 3=4 { PRINT(1) }'
    exits 0 'no exponent' on_room -e 'a:=1e3'
    exits 1 'no exponent' on_room -e 'a:=1E-3'
    on_room -e 'begin:=2 PRINT(begin, 1 e3, "and")' 2>&1 | grep -x 21e3and
}

test_comments_that_a_save_replaces_are_mentioned() {
    printf '// mine\nO(a)\n' >a.txt
    xr-scene-run -e '' -o b.txt a.txt 2>&1 | cmp - /dev/null
    exits 0 'comments are not kept' xr-scene-run -e '' -o a.txt a.txt
}
