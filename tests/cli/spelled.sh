# shellcheck shell=sh
# Files that are spelled out byte by byte from the descriptions of their formats, beside the records
# that they must give. Unlike the fixtures they are not made by xr-pack, so they show a layout that
# is wrong in both directions. ../spelled/spell.awk explains the notation.
# shellcheck source=tests/spelled/lib.sh
. "$TESTS_DIR/spelled/lib.sh"

# agree_with_their_records KIND [FOLDER]: each spelled file in FOLDER/KIND.
# The files have no telling names, so their formats must be recognised by content.
agree_with_their_records() {
    for spelled in "${2-$SPELLED}/$1"/*.txt; do
        spell "$spelled"
        cat ./*.records >wanted
        for file in *.file; do xr-dump "$file" || echo "status $?"; done |
            grep -v "${TAB}dumped_index$TAB" | diff wanted - ||
            fail "$spelled: xr-dump prints other records (>)"
        cat ./*.file >wanted
        for records in *.records; do xr-pack "$records" || echo "status $?"; done | cmp - wanted ||
            fail "$spelled: xr-pack writes other bytes"
    done
}

test_compiled_models_and_motions() {
    agree_with_their_records ogf
}

test_source_models_and_motions() {
    agree_with_their_records object
}

test_configs() {
    agree_with_their_records config
}

test_compiled_levels() {
    agree_with_their_records level
}

test_libraries_effects_and_sounds() {
    agree_with_their_records library
}

test_spawns_graphs_and_side_files_of_levels() {
    agree_with_their_records world
}

test_each_amount_of_junk_after_a_faulty_point() {
    mkdir made
    words='' names=''
    for count in 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16; do
        sed "s/junk_words 2/junk_words $count/; s/ junk0 junk1/$names/; s/ u32 25 26/${words:+u32}$words/" \
            "$SPELLED/level/err_editor_cop.txt" >"made/$count.txt"
        words="$words $((100 + count))" names="$names junk$count"
    done
    agree_with_their_records made .
}

# A texture of 2^N by 2^N pixels has N + 1 mips. A head that holds only the last starts at mip N.
test_each_first_mip_of_a_split_head() {
    mkdir made
    for first in 1 2 3 4 5 6 7 8 9 10 11 12 13 14; do
        sed "/| \(height\|width\) /s/u32 2/u32 $((1 << first))/; /| mip_count/s/ 2/ $((first + 1))/
            s/first_mip 1/first_mip $first/; s|mips/1|mips/$first|" "$SPELLED/dds/split_head.txt" >"made/$first.txt"
    done
    agree_with_their_records made .
}

test_editor_scenes_and_thumbnails() {
    agree_with_their_records editor
}

# The editor indents a key by 8 and pads it to 32, and ends a section with a line of one space.
test_a_part_in_text() {
    while read -r key value; do
        case $key in
        \[*) printf '%s\r\n' "$key" ;;
        '') printf ' \r\n' ;;
        *) printf '        %-32s = %s\r\n' "$key" "$value" ;;
        esac
    done >file <<'END'
[guid]
guid_g0 21
guid_g1 22

[main]
objects_count 1

[object_0]
clsid 2
co_flags 23
name flag
position 1.000000, 2.000000, 3.000000
reference_name props\flag
rotation 0.400000, 0.500000, 0.600000
scale 7.000000, 8.000000, 9.000000
version 18

END
    tr ' ' '\t' >records <<'END'
. format part 1
. layout ltx
. newline crlf
guid guid_g0 21
guid guid_g1 22
main objects_count
objects/flag class scene_object
objects/flag co_flags 23
objects/flag name flag
objects/flag position 1.000000 2.000000 3.000000
objects/flag reference props\flag
objects/flag rotation 0.400000 0.500000 0.600000
objects/flag scale 7.000000 8.000000 9.000000
objects/flag version 18
. end
END
    xr-dump file | diff records -
    xr-pack records | cmp - file
}

test_textures() {
    agree_with_their_records dds
}

# The numbers are those of DXGI_FORMAT, which a DX10 header has at byte 128.
test_the_names_of_formats_that_no_spelled_texture_has() {
    spelled dds/dx10 a.dds
    for pair in 0=UNKNOWN 66=R1_UNORM 68=R8G8_B8G8_UNORM 69=G8R8_G8B8_UNORM 100=AYUV 101=Y410 \
        102=Y416 103=NV12 104=P010 105=P016 106=420_OPAQUE 107=YUY2 108=Y210 109=Y216 110=NV11 \
        111=AI44 112=IA44 113=P8 114=A8P8; do
        poke a.dds 128 "$(printf %02x "${pair%=*}")"
        equal "${pair#*=}" "$(values a.dds dxgi_format)"
    done
}

# An archive has no records, so its table is compared with the listing.
test_archives() {
    for spelled in "$SPELLED"/archive/*.txt; do
        spell "$spelled"
        for file in *.file; do
            equal "$(sed '$d' "${file%.*}.records")" "$(xr-db -t "$file")"
            equal hi "$(xr-db -xO "$file" '*a.txt')"
        done
        case $spelled in
        */scrambled.txt) equal 'soc soc-ru soc-ww' "$(variants 0.file 1.file 2.file)" ;;
        */build_1114.txt) equal abcabcabcabc "$(xr-db -xO 0.file b.txt)" ;;
        *) equal abcabcabcabcabcabcXYabcZ "$(xr-db -xO 0.file b.txt)" ;;
        esac
    done
}

variants() {
    for archive; do
        xr-db --info "$archive" | sed -n "s/^variant$TAB//p"
    done | xargs
}
