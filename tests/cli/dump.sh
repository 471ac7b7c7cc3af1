# shellcheck shell=sh

test_fixtures_are_what_a_dump_prints() {
    for records in "$FIXTURES"/*.txt; do
        name=$(basename "$records" .txt)
        fixture "$name"
        xr-dump "$name" >dump
        grep -v '^#' "$records" | diff - dump
    done
}

test_keys_and_paths_select_records() {
    fixture chest.ogf
    equal 'prop\chest_wood prop\chest_iron' "$(values chest.ogf texture)"
    equal "bones/lid${TAB}mass${TAB}5" "$(xr-dump -k mass,speed -p 'BONES/l*' chest.ogf)"
    exits 1 '' xr-dump -k no_such_key chest.ogf
}

test_a_filtered_view_cannot_be_packed() {
    fixture chest.ogf
    xr-dump -s chest.ogf >short
    has short "children/0/indices${TAB}rows${TAB}triangle${TAB}32"
    lacks short ".${TAB}end"
    exits 1 'line ' xr-pack -o out.ogf short
    absent out.ogf
}

test_several_files_are_named_and_sorted() {
    mkdir -p tree/b
    fixture chest.ogf chest.omf
    name='Z z.OGF' shown=Z%20z.OGF
    if system_has odd_names; then name='Z: z.OGF' shown=Z%3A%20z.OGF; fi
    cp chest.ogf "tree/b/$name"
    cp chest.omf tree/a.omf
    echo text >tree/notes.txt
    xr-pack -o tree/room.txt "$FIXTURES/room.scene.txt"
    equal "tree/a.omf:. tree/b/$shown:. tree/room.txt:." "$(xr-dump -k format tree | cut -f 1 | xargs)"
    equal 'chest.ogf:.' "$(xr-dump -H -k format chest.ogf | cut -f 1)"
}

test_threads_do_not_change_the_output() {
    mkdir tree
    fixture chest.ogf
    for i in $(seq 200); do cp chest.ogf "tree/$i.ogf"; done
    xr-dump -j 1 tree >one
    xr-dump -j 7 tree | cmp - one
}

test_a_bad_file_is_reported_and_the_rest_go_on() {
    fixture chest.ogf
    exits 1 'missing.ogf: No such file' xr-dump -k texture missing.ogf chest.ogf
    has stdout chest_iron
}

test_the_format_comes_from_the_content() {
    fixture chest.omf
    cp chest.omf misnamed.ogf
    equal 'omf 1' "$(values misnamed.ogf format)"
    equal 'omf 1' "$(values - format <chest.omf)"
    xr-dump -f chunks chest.omf >records
    has records "0xf${TAB}raw"
    xr-pack records | cmp - chest.omf
}

test_anything_else_is_raw() {
    echo hello >text
    : >nothing
    equal 68656c6c6f0a "$(values text raw)"
    round_trips text
    round_trips nothing
    : >nothing.dm
    round_trips nothing.dm
}

test_damage_is_located_and_kept() {
    fixture chest.ogf
    poke chest.ogf 169 28230000
    exits 1 'children/0/vertices at byte 173: count 9000 needs 540000 bytes' xr-dump chest.ogf
    has stdout "damaged${TAB}unreadable"
    has stdout chest_iron
    round_trips chest.ogf
}

test_a_cut_file_is_reported_and_kept() {
    fixture chest.ogf
    head -c 3000 chest.ogf >cut.ogf
    exits 1 'at byte' xr-dump cut.ogf
    round_trips cut.ogf
}

test_records_are_taken_as_well_as_files() {
    equal '20 5' "$(values "$FIXTURES/chest.ogf.txt" mass)"
}

test_wrong_usage_exits_2() {
    exits 2 'no option --frob' xr-dump --frob
    exits 2 'no format' xr-dump -f blend x
    exits 2 'whole number' xr-dump -j many x
}
