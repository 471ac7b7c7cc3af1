# shellcheck shell=sh disable=SC2016

test_a_string_changes_and_no_other_byte() {
    fixture chest.ogf
    edited chest.ogf sed 's/chest_wood/chest_pine/' >pine.ogf
    equal 4 "$(cmp -l chest.ogf pine.ogf | wc -l)"
    edited chest.ogf sed 's/chest_wood/a_longer_name/' >long.ogf
    edited long.ogf sed 's/a_longer_name/chest_wood/' | cmp - chest.ogf
}

test_awk_may_write_spaces_and_slashes() {
    fixture chest.ogf
    edited chest.ogf awk '$2=="speed"{$3*=2} $2=="shader"{$3="models/glass"} 1' >out.ogf
    equal '2 2' "$(values out.ogf speed)"
    equal 'models\glass models\glass' "$(values out.ogf shader)"
}

test_items_can_be_deleted_and_copied() {
    fixture chest.omf
    edited chest.omf grep -v '^motions/idle[/[:space:]]' >one.omf
    equal 'open' "$(values one.omf name motions)"
    xr-dump one.omf >records
    { sed '$d' records; sed -n 's/^motions\/open/&~2/p' records; echo '. end'; } | xr-pack -o two.omf
    equal 'open open' "$(values two.omf name motions)"
    exits 1 '' xr-dump -k stored_index,stored_count,stored_id,stored_crc two.omf
}

test_frames_follow_the_rows() {
    fixture chest.omf
    xr-dump chest.omf | awk '$1~/^motions\/open\// && /\t(rotation|translation)\t/ && ++n[$1,$2]>3 {next} 1' >records
    exits 0 '`frames` is written as 3, not 7' xr-pack -o short.omf records
    equal '2 3' "$(values short.omf frames)"
}

test_text_as_people_save_it() {
    fixture chest.ogf
    xr-dump chest.ogf >records
    { printf '\357\273\277# note\n\n'; sed 's/$/\r/' records; } | xr-pack | cmp - chest.ogf
    tr '\t' ' ' <records | xr-pack | cmp - chest.ogf
    sed 's/$/\t\t/; s/\([0-9]\)\.\([0-9]\)/\1,\2/g' records | xr-pack | cmp - chest.ogf
    printf '%s' "$(sed 's/speed\t1/speed\t+1.0/; s/version\t4/version\t4.0/' records)" | xr-pack | cmp - chest.ogf
}

# refused MESSAGE SED_SCRIPT
refused() {
    sed "$2" "$FIXTURES/chest.ogf.txt" >records
    exits 1 "$1" xr-pack -o out.ogf records
    has stderr 'line '
    absent out.ogf
}

test_bad_records_are_named_and_nothing_is_written() {
    refused 'line 4: header kind: expected the key `type`' 's/^header\ttype/header\tkind/'
    refused 'expected the key `shader`' '/\tshader\t/d'
    refused 'add ~2' '/^bones\/lid\tcenter_of_mass/a\
bones/lid\tname\tlid'
    refused 'surplus values' 's/speed\t1/& 2/'
    refused 'out of range' 's/shader_id\t0/shader_id\t65536/'
    refused 'awk may have rounded' 's/bone_or_part\t65535/bone_or_part\t6.5e4/'
    refused '/' 's/prop.chest/prop\achest/'
    refused 'Windows-1251' 's/chest_wood/木/'
    refused 'UTF-8' "s/chest_wood/$(printf '\377')/"
    refused 'no `end`' '$d'
    exits 1 'no records' xr-pack
}

test_an_edit_that_leads_nowhere_is_refused() {
    refused 'index 60 is out of range' 's/triangle\t0\t/triangle\t60\t/'
    refused 'there is no bone `hinge`' 's/parent\tbody/parent\thinge/'
    refused 'its own ancestor' 's/^bones\/body\tparent/&\tlid/'
    refused 'bone 2 is out of range' '/\tvertex\t/s/\t1$/\t2/'
    refused 'earlier tables of the motion have 6' '/translation\t0\t127/d'
    refused 'would not load' '/^children\/0\/indices/d'
}

test_what_was_forced_is_marked_and_then_passes() {
    sed 's/triangle\t0\t/triangle\t60\t/' "$FIXTURES/chest.ogf.txt" | xr-pack --force -o forced.ogf
    equal index_range "$(values forced.ogf damaged)"
    round_trips forced.ogf
}

test_in_place_touches_only_what_changes() {
    mkdir tree
    (cd tree && fixture chest.ogf chest.omf)
    chmod 640 tree/chest.ogf
    ln tree/chest.omf same.omf
    xr-dump tree | sed 's/chest_wood/oak/' >records
    equal tree/chest.ogf "$(xr-pack -i -n records)"
    equal 'prop\chest_wood prop\chest_iron' "$(values tree/chest.ogf texture)"
    xr-pack -i records
    equal 'prop\oak prop\chest_iron' "$(values tree/chest.ogf texture)"
    equal tree/chest.omf "$(find tree -type f -links 2)"
    if system_has modes; then equal tree/chest.ogf "$(find tree -perm 640)"; fi
}

test_in_place_needs_the_very_source() {
    fixture chest.ogf
    xr-dump -H chest.ogf | sed 's/chest_wood/oak/' >stale
    xr-sub -i texture prop/chest_iron tin chest.ogf
    exits 1 'not the file that these records were dumped from' xr-pack -i stale
    exits 1 'xr-dump -H' xr-pack -i "$FIXTURES/chest.ogf.txt"
    equal 'prop\chest_wood tin' "$(values chest.ogf texture)"
}

test_a_folder_is_mirrored_and_never_left() {
    mkdir -p a/b
    (cd a/b && fixture chest.ogf chest.omf)
    xr-dump a >records
    xr-pack -C out records
    diff -r a out/a
    sed 's|^a/b/chest.ogf|../x.ogf|; s|^a/b/chest.omf|/y.omf|' records >hostile
    exits 1 'could lead outside' xr-pack -C out hostile
    absent x.ogf
    cmp out/y.omf a/b/chest.omf
    exits 1 'several files but one output' xr-pack records
}

test_one_bad_file_does_not_stop_a_stream() {
    fixture chest.ogf chest.omf
    xr-dump chest.ogf chest.omf | sed '/\tshader\t/d' >records
    exits 1 'chest.ogf: line' xr-pack -C out records
    absent out/chest.ogf
    cmp out/chest.omf chest.omf
}

test_clean_repairs_a_protected_model() {
    fixture chest.ogf
    cp chest.ogf protected.ogf
    poke protected.ogf 3 80
    poke protected.ogf 7281 39300000
    poke protected.ogf 7863 01ff0d98
    printf junk >>protected.ogf
    exits 0 '' xr-dump protected.ogf
    for record in compression stored_version stored_name raw; do has stdout "$TAB$record$TAB"; done
    xr-pack stdout | cmp - protected.ogf
    xr-pack --clean stdout | cmp - chest.ogf
}

test_a_wrong_size_stays_until_what_it_hides_is_edited() {
    fixture chest_wood.thm
    cp chest_wood.thm right.thm
    poke chest_wood.thm "$(xr-chunks right.thm | awk '$1 == "bump" { print $3 + 4 }')" 18
    equal 0 "$(values chest_wood.thm fade_delay)"
    round_trips chest_wood.thm
    edited chest_wood.thm sed 's/wood_bump/oak_bump/' >edited.thm
    edited edited.thm sed 's/oak_bump/wood_bump/' | cmp - right.thm
    xr-set fade_delay=3 chest_wood.thm | xr-set fade_delay=0 | cmp - right.thm
    xr-set width=8 chest_wood.thm | xr-set width=64 | cmp - chest_wood.thm
}

test_a_size_is_seen_to_be_wrong_even_if_the_list_adds_up() {
    fixture chest_wood.thm
    poke chest_wood.thm "$(xr-chunks chest_wood.thm | awk '$1 == "normal_map" { print $3 + 4 }')" 02
    equal 0 "$(values chest_wood.thm fade_delay)"
    round_trips chest_wood.thm
}

test_a_wrong_size_that_lands_on_a_known_id_is_repaired() {
    fixture chest.ogf
    cp chest.ogf damaged.ogf
    poke damaged.ogf 124 25
    xr-dump damaged.ogf | xr-pack --clean | cmp - chest.ogf
}

test_surplus_tracks_are_decoded() {
    fixture chest.omf
    edited chest.omf sed -e '/^partitions.*\(lid\|\t1\)$/d' \
        -e 's|^\(motions/[a-z]*\)/lid\ttrack_flags|\1 layout surplus_tracks\n&|' -e 's|/lid\t|\t|' >one.omf
    equal 1 "$(xr-info one.omf | cut -f 8)"
    equal 'surplus_tracks surplus_tracks' "$(values one.omf layout)"
    exits 1 '' xr-dump -k raw one.omf
}

test_compressed_chunks_are_read_and_written() {
    fixture chest.ogf
    edited chest.ogf sed '/^bones\tlayout/i\
children\tcompression\tlzhuf' >packed.ogf
    equal 'children lzhuf' "$(xr-chunks packed.ogf | awk '$5 != "-" { print $1, $5 }')"
    equal 52+0 "$(xr-chunks packed.ogf | awk '$1 == "children/0" { print $3 }')"
    edited packed.ogf grep -v compression | cmp - chest.ogf
}

test_a_name_may_look_like_a_chunk_id() {
    printf 'g 0x1f\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n' | xr-obj2object >out.object
    equal 0x1f "$(values out.object name meshes/0 | cut -d ' ' -f 1)"
}

test_lines_that_end_in_cr_alone_are_named() {
    fixture chest.omf
    xr-dump chest.omf >plain.txt
    for records in plain.txt "$FIXTURES/chest.omf.txt"; do # the second starts with a comment
        tr '\n' '\r' <"$records" >cr.txt
        exits 1 'CR alone' xr-pack cr.txt
    done
}

test_a_count_that_the_format_cannot_hold_names_its_list() {
    awk '$1 == "motions/turn/flag/pos_x" && $2 == "key" { for (i = 1; i < 70000; i++) print } 1' \
        "$FIXTURES/flag.skl.txt" >records
    exits 1 'motions/turn/flag/pos_x: there are 70000 `key` records, and the format holds at most 65535' \
        xr-pack -o out.skl records
}

test_a_binary_file_or_a_shortened_dump_is_named_as_such() {
    fixture chest.ogf
    exits 1 'this is a binary file' xr-pack chest.ogf
    xr-dump -s chest.ogf >short.txt
    exits 1 'a dump made with -s cannot be packed' xr-pack short.txt
}
