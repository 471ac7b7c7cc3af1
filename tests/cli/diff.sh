# shellcheck shell=sh disable=SC2016
# xr-diff: its rows, how it matches items, and its exit statuses.

# differs OLD NEW ROW...: these are all the rows, with spaces for tabs.
differs() {
    exits 1 '' xr-diff "$1" "$2"
    shift 2
    equal "$(printf '%s\n' "$@")" "$(tr '\t' ' ' <stdout)"
}

test_equal_files_print_nothing() {
    fixture chest.ogf
    exits 0 '' xr-diff chest.ogf "$FIXTURES/chest.ogf.txt"
    equal '' "$(cat stdout stderr)"
    xr-dump chest.ogf | xr-diff - chest.ogf
}

test_a_value_is_a_row_of_four_columns() {
    fixture chest.omf
    edited chest.omf awk '$1 == "motions/idle" && $2 == "speed" { $3 = 1.5 }
        $1 == "motions/idle/lid" && $2 == "position" { $4 = 2 } $2 == "mark" { $3 = "a%20b" } 1' >new.omf
    differs chest.omf new.omf 'motions/idle speed 1 1.5' \
        'motions/idle/lid position 0,0.4,-0.3 0,2,-0.3' 'motions/open mark Creak a%20b'
}

test_items_are_matched_by_name() {
    fixture chest.omf
    edited chest.omf awk '$1 ~ /^motions.idle/ { held = held $0 "\n"; next }
        $2 == "end" { printf "%s", held } 1' >moved.omf
    differs chest.omf moved.omf 'motions reordered'
    edited chest.omf grep -v '^motions/idle' >fewer.omf
    differs chest.omf fewer.omf 'motions/idle deleted'
    differs fewer.omf chest.omf 'motions/idle added'
}

test_items_without_a_name_are_matched_by_contents() {
    fixture chest.ogf
    edited chest.ogf sed '/^children.0/d; s/chest_iron/rust/' >new.ogf
    differs chest.ogf new.ogf 'children/0 deleted' 'children/0/material texture prop\chest_iron prop\rust'
}

test_a_table_is_one_row() {
    fixture chest.omf
    edited chest.omf awk '$1 == "motions/open/lid" && $2 == "rotation" && ++n > 5 { $4 -= n } 1' >new.omf
    differs chest.omf new.omf 'motions/open/lid rows rotation 7 7 2 7'
    edited chest.omf awk '$2 == "interval" { print } 1' >new.omf
    differs chest.omf new.omf 'motions/open rows interval 1 2 1 0'
}

test_every_byte_counts() {
    fixture chest.omf
    { cat chest.omf && printf x; } >longer.omf
    differs chest.omf longer.omf '. rows raw 0 1 1 -'
    echo 'print(1)' >a.script
    echo 'print(2)' >b.script
    differs a.script b.script '. rows raw 1 1 1 -'
    printf '[a]\r\nk = 1\r\n' >a.ltx
    printf '[A]\nk = 1\n' >b.ltx
    differs a.ltx b.ltx '. newline crlf lf' 'A name a A'
    fixture blade.dm
    size=$(wc -c <blade.dm)
    at=0
    while [ "$at" -lt "$size" ]; do
        cp blade.dm poked.dm
        poke poked.dm "$at" ed
        exits 1 '' xr-diff blade.dm poked.dm
        [ -s stdout ] || fail "no row for byte $at"
        at=$((at + 7))
    done
}

test_configs_give_columns_without_blanks() {
    printf '[0]\n; one\n; two\nk = a, b\nempty_key =\ndash = 1\n[1]\n' >a.ltx
    printf '[0]\n; new one\n; one\n; two\nk = a\nempty_key = x\ndash = -\n[2]\n' >b.ltx
    exits 1 '' xr-diff a.ltx b.ltx
    grep -v stored_spacing stdout | tr '\t' ' ' >rows
    equal '0 comment - ;%20new%20one
0 k a,%20b a
0 empty_key "" x
0 dash 1 %2D
2 added
1 deleted' "$(cat rows)"
}

test_folders() {
    fixture chest.omf
    mkdir -p old/Meshes new/meshes
    cp chest.omf 'old/Meshes/A b.omf'
    xr-set -p motions/open speed=2 -o 'new/meshes/a b.omf' chest.omf
    echo same | tee old/same.xml >new/same.xml
    : >old/gone
    : >new/more
    differs old new/ 'gone:. deleted' 'meshes/a%20b.omf:motions/open speed 1 2' 'more:. added'
    exits 0 '' xr-diff old old
    mkdir none
    exits 0 '' xr-diff none none
}

test_trouble_is_status_2() {
    fixture chest.omf chest.ogf
    exits 2 'chest.ogf is ogf and chest.omf is omf' xr-diff chest.ogf chest.omf
    equal '' "$(cat stdout)"
    exits 2 'absent.ogf: No such file' xr-diff chest.ogf absent.ogf
    exits 2 'some are folders' xr-diff chest.ogf .
    exits 2 'name 2 files' xr-diff chest.ogf
    exits 2 'only one' xr-diff - -
    xr-dump chest.ogf | sed '$d' >cut.txt
    exits 2 'cut.txt: ' xr-diff chest.ogf cut.txt
}
