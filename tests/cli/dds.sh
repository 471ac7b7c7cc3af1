# shellcheck shell=sh
# shellcheck source=tests/textures.sh
. "$TESTS_DIR/textures.sh"

test_the_header_is_named_and_each_mip_is_apart() {
    fixture chest_wood.dds
    equal '64 DXT1' "$(values chest_wood.dds width) $(values chest_wood.dds four_cc)"
    equal 32 "$(values chest_wood.dds raw faces/0/mips/3 | awk '{ print length($0) / 2 }')"
    equal "dds${TAB}-${TAB}2872" "$(xr-info chest_wood.dds | cut -f 2-4)"
}

test_heads_say_where_their_mips_start() {
    new_set t/x.dds && add_alpha t/x.dds a
    equal 'split 3' "$(values t/x.dds image_flags) $(values t/x.dds first_mip)"
    equal 'no_magic split_head' "$(values t/x.dds.a layout)"
    xr-dump t/x.dds >records
    has records "faces/0/mips/5${TAB}raw"
    round_trips t/x.dds
    round_trips t/x.dds.a
}

test_an_attached_alpha_is_a_texture_whose_size_follows_an_edit() {
    new_set t/x.dds && add_alpha t/x.dds a
    equal 'DXT1 ATI1' "$(values expected four_cc)"
    round_trips expected
    xr-dump expected | grep -v '^trailer/0/faces/0/mips/4' | xr-pack -o less.dds
    equal '6 4' "$(values less.dds mip_count)"
}

test_the_mip_count_follows_the_mips() {
    grep -v 'mips/[456]' "$FIXTURES/chest_wood.dds.txt" >records
    exits 0 'is written as 4, not 7' xr-pack -o x.dds records
    equal 4 "$(values x.dds mip_count)"
}

test_pixels_that_do_not_fit_the_header_are_refused() {
    sed "s/width${TAB}64/width${TAB}128/" "$FIXTURES/chest_wood.dds.txt" >records
    exits 1 '2048 bytes where 4096 are needed' xr-pack -o x.dds records
    grep -v '^faces' "$FIXTURES/chest_wood.dds.txt" >records
    exits 1 '0 items where 1 are needed' xr-pack -o x.dds records
    absent x.dds
}

test_a_dxgi_format_is_edited_by_name() {
    header x.dds 4 4 1 DX10 72 1 4 && noise 1 48 >>x.dds
    xr-dump x.dds | sed 's/BC1_UNORM_SRGB/bc1_unorm/' | xr-pack -o y.dds
    set_words x.dds 128 71
    cmp x.dds y.dds
}

test_unknown_and_damaged_files_keep_their_header_readable() {
    fixture chest_wood.dds
    head -c 1000 chest_wood.dds >cut.dds
    exits 1 'its mips need 2744 bytes, and there are 872' xr-dump cut.dds
    has stdout "width${TAB}64"
    round_trips cut.dds
    set_text chest_wood.dds 84 ABCD
    set_words chest_wood.dds 4 24
    equal 'other unsized' "$(values chest_wood.dds four_cc) $(values chest_wood.dds layout)"
    round_trips chest_wood.dds
}

test_the_corpus_is_decoded_and_comes_back() {
    needs_corpus
    find "$XR_CORPUS/" -iname '*.dds' -o -iname '*.dds.[0a]' >files
    [ -s files ]
    while IFS= read -r file; do
        xr-dump "$file" >records
        lacks records unsized
        xr-pack records | cmp - "$file"
    done <files
}
