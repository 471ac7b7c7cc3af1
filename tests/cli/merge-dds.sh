# shellcheck shell=sh
# shellcheck source=tests/textures.sh
. "$TESTS_DIR/textures.sh"

# merges [MESSAGE]: t/x.dds comes out as expected, with that warning or none.
merges() {
    exits 0 "${1-}" xr-merge-dds --delete t
    [ $# = 1 ] || equal '' "$(cat stderr)"
    cmp expected t/x.dds
}

# refused MESSAGE [OPTION...]: and nothing in t changes.
refused() {
    before=$(state t) message=$1
    shift
    exits 1 "$message" xr-merge-dds "$@" t
    equal "$before" "$(state t)"
}

test_a_plain_set_is_header_parts_and_the_rest_of_the_head() {
    old_set t/deep/x.dds
    printf CExtCEnd >>t/deep/x.dds.0
    (cd t && xr-merge-dds)
    cd t/deep || exit
    { head -c 128 x.dds.0 && cat x.dds.3 x.dds.2 x.dds.1 && tail -c +129 x.dds.0; } | cmp - x.dds
    equal 'x.dds x.dds.0 x.dds.1 x.dds.2 x.dds.3' "$(listing .)"
}

test_the_result_goes_where_it_is_told() {
    old_set t/x.dds
    xr-merge-dds -o - t/x.dds.0 | cmp - expected
    xr-merge-dds -o y.dds t/x.dds.*
    cmp y.dds expected
    xr-merge-dds -C out t
    cmp out/t/x.dds expected
    exits 0 'would remove t/x.dds.3' xr-merge-dds -n --delete t
    equal t/x.dds "$(cat stdout)"
    equal 'x.dds.0 x.dds.1 x.dds.2 x.dds.3' "$(listing t)"
    old_set t/z.dds
    exits 1 'use -C DIR' xr-merge-dds -o z.dds t
}

test_a_second_run_changes_nothing() {
    old_set t/x.dds
    xr-merge-dds t
    before=$(state t)
    xr-merge-dds t
    equal "$before" "$(state t)"
    merges
    equal x.dds "$(listing t)"
    before=$(state t)
    xr-merge-dds --delete t
    xr-merge-dds --delete t/x.dds.0
    equal "$before" "$(state t)"
}

test_a_second_run_on_an_emptied_folder_succeeds() {
    new_set t/x.dds
    xr-merge-dds --delete -C out t
    equal '' "$(listing t)"
    xr-merge-dds --delete -C out t
    cmp expected out/t/x.dds
}

test_a_different_file_needs_force() {
    old_set t/x.dds
    cp expected t/x.dds
    set_text t/x.dds 800 edit
    refused 't/x.dds exists and is different' --delete
    xr-merge-dds --force t
    cmp expected t/x.dds
}

test_the_new_layouts_head_needs_force_or_delete() {
    new_set t/x.dds
    refused 'would replace this head'
    merges
    equal x.dds "$(listing t)"
}

test_a_complete_head_ignores_parts_beside_it() {
    new_set t/x.dds
    add_alpha t/x.dds a
    xr-merge-dds --force t
    before=$(state t)
    xr-merge-dds t
    merges 'it is whole already'
    equal "$before" "$(state t)"
}

test_a_head_without_parts_only_loses_its_flag() {
    mkdir t
    header t/x.dds 4 4 1 DXT1
    noise 1 8 >>t/x.dds
    cp t/x.dds expected
    cryengine expected 0x800
    cryengine t/x.dds 0x200800
    merges
}

test_offset_36_is_left_alone_in_foreign_files() {
    old_set t/x.dds
    set_words t/x.dds.0 36 0x200000
    set_words expected 36 0x200000
    merges
}

test_a_dx10_header_stays_in_one_piece() {
    mkdir t
    header header.bin 32 32 6 DX10 98
    chain t/x.dds '' header.bin 1 48 64 256 1024
    mv head.bin t/x.dds.0 && mv whole.bin expected
    merges
}

test_cubemaps_and_arrays_go_face_by_face() {
    header cube 16 16 5 DXT1 && set_words cube 112 0xfe00
    header partial 16 16 5 DXT1 && set_words partial 112 0x1600
    header flagged 16 16 5 DXT1 && cryengine flagged 1
    header array 16 16 5 DX10 71 3
    header cubes 16 16 5 DX10 71 2 4
    header crytek 16 16 5 DX10 71 6 4 && cryengine crytek 1
    for kind in cube:6 partial:2 flagged:6 array:3 cubes:12 crytek:6; do
        rm -rf t && mkdir t
        chain t/x.dds '' "${kind%:*}" "${kind#*:}" 24 32 128
        mv head.bin t/x.dds.0 && mv whole.bin expected
        merges
    done
}

test_twelve_parts_are_in_numeric_order() {
    mkdir t
    header header.bin 16384 1 15 DXT1
    chain t/x.dds '' header.bin 1 24 16 32 64 128 256 512 1024 2048 4096 8192 16384 32768
    mv head.bin t/x.dds.0 && mv whole.bin expected
    merges
    equal x.dds "$(listing t)"
}

test_a_head_may_hold_more_mips_than_usual() {
    mkdir t
    header header.bin 32 32 6 DXT1
    chain t/x.dds '' header.bin 1 56 128 512
    mv head.bin t/x.dds.0 && mv whole.bin expected
    merges
}

test_an_alpha_is_attached_in_either_layout() {
    old_set t/x.dds && add_alpha t/x.dds 0a
    merges
    equal x.dds "$(listing t)"
    rm t/x.dds
    new_set t/x.dds && add_alpha t/x.dds a
    merges
    equal x.dds "$(listing t)"
}

test_an_alpha_follows_the_other_chunks_of_a_trailer() {
    old_set t/x.dds
    { printf CExtAvgC && hex 04000000 01020304 && printf CEnd; } >>t/x.dds.0
    add_alpha t/x.dds 0a
    xr-merge-dds t
    equal 'AvgC AttC' "$(values t/x.dds tag)"
}

test_an_alpha_can_be_had_alone() {
    old_set t/x.dds && add_alpha t/x.dds 0a
    xr-merge-dds --alpha t
    cmp expected_alpha t/x_alpha.dds
    merges
    xr-merge-dds --alpha -o - t/x.dds | cmp - expected_alpha
    exits 1 'no attached alpha' xr-merge-dds --alpha t/x_alpha.dds
}

test_letter_case_does_not_matter() {
    old_set t/X.DDS && add_alpha t/X.DDS 0A
    mv t/X.DDS.2 t/x.dds.2
    xr-merge-dds --delete t/X.DDS.0
    cmp expected t/X.DDS
    equal X.DDS "$(listing t)"
}

test_sets_that_differ_only_in_case_stay_apart() {
    old_set t/X.dds && old_set t/x.dds
    set_text t/X.dds.3 0 other
    merges
    equal 'X.dds x.dds' "$(listing t)"
    has t/X.dds other
}

test_names_that_only_look_like_parts_are_left_alone() {
    old_set t/x.dds.bak/y.dds && old_set t/x.dds_old.dds && old_set t/x_ddna.dds
    old_set t/x.v2.dds && old_set t/x.dds
    touch t/x.dds.cryasset t/x.dds.20240101 t/x.dds.01 t/x.dds.1b t/x.dds.
    merges
    equal "x.dds x.dds. x.dds.01 x.dds.1b x.dds.20240101 x.dds.bak/y.dds x.dds.cryasset \
x.dds_old.dds x.v2.dds x_ddna.dds" "$(listing t)"
    cmp expected t/x.dds.bak/y.dds
    cmp expected t/x.dds_old.dds
    exits 1 'not the name of a split texture' xr-merge-dds t/x.dds.cryasset
    exits 1 'No such file' xr-merge-dds t/none.dds.0
}

test_a_set_reached_twice_is_merged_once() {
    new_set t/x.dds
    ln -s t link
    equal ./t/x.dds "$(xr-merge-dds -n --force t link ./t/x.dds t/x.dds.1)"
}

test_a_missing_short_or_long_part_is_named() {
    old_set t/x.dds
    mv t/x.dds.2 part
    refused 'x.dds.2 is missing: mip 1 needs its 128 bytes' --delete
    head -c 100 part >t/x.dds.2
    refused 'x.dds.2 has 100 bytes where mip 1 needs 128' --delete
    cat part part >t/x.dds.2
    refused 'x.dds.2 has 256 bytes where mip 1 needs 128' --delete
}

test_a_lone_head_is_reported_and_other_lone_files_are_not() {
    new_set t/x.dds
    rm t/x.dds.?
    echo text >t/y.dds
    cp expected t/z.dds
    refused 't/x.dds: x.dds.1 is missing' --delete
    equal 1 "$(grep -c . stderr)"
}

test_a_bad_head_is_refused_even_for_salvage() {
    old_set t/x.dds
    shorten t/x.dds.0 144
    refused 'cut short: its mips need 24 bytes, and there are 16' --delete --salvage
    shorten t/x.dds.0 100
    refused 'the header needs 128 bytes' --delete --salvage
    noise 1 152 >t/x.dds.0
    refused 'not a DDS file' --delete --salvage
    header t/x.dds.0 32 32 7 DXT1
    refused '7 mips are more than a size of 32x32 allows' --delete
    header t/x.dds.0 0 32 1 DXT1
    refused 'a size of 0x32' --delete
    header t/x.dds.0 32 32 6 DX10 71 4000000000
    refused 'past the limit' --delete
}

test_one_bad_set_does_not_stop_the_rest() {
    old_set t/a.dds && old_set t/x.dds
    rm t/a.dds.3
    exits 1 a.dds.3 xr-merge-dds --delete t
    equal 'a.dds.0 a.dds.1 a.dds.2 x.dds' "$(listing t)"
}

test_salvage_keeps_the_good_mips_and_all_sources() {
    old_set t/x.dds
    set_words t/x.dds.0 20 512
    shorten t/x.dds.2 5
    header expected 8 8 4 DXT1
    set_words expected 20 32
    tail -c 24 t/x.dds.0 | cat t/x.dds.1 - >>expected
    exits 0 'salvaged 4 of 6 mips, from 8x8 down' xr-merge-dds --salvage --delete t
    cmp expected t/x.dds
    equal 'x.dds x.dds.0 x.dds.1 x.dds.2 x.dds.3' "$(listing t)"
}

test_salvage_does_not_replace_a_head_without_force() {
    new_set t/x.dds
    rm t/x.dds.3
    refused 'would replace this head' --salvage --delete
}

test_a_damaged_alpha_fails_the_set_or_is_salvaged() {
    old_set t/x.dds
    cp expected plain
    add_alpha t/x.dds 0a
    rm t/x.dds.2a
    refused 'x.dds.2a is missing' --delete
    xr-merge-dds --salvage -o part.dds t
    equal '32 8' "$(values part.dds width)"
    echo junk >t/x.dds.0a
    refused 'x.dds.0a: not a DDS' --delete
    xr-merge-dds --salvage -o - t | cmp - plain
}

test_parts_left_over_are_kept() {
    old_set t/x.dds
    noise 9 2048 >t/x.dds.4
    merges 'x.dds.4 is left over'
    equal 'x.dds x.dds.4' "$(listing t)"
}

test_a_tail_is_kept_but_takes_no_alpha() {
    old_set t/x.dds
    noise 9 32 | tee -a expected >>t/x.dds.0 # as long as the next mip
    exits 0 '32 bytes after the mips of x.dds.0 are not a trailer' xr-merge-dds -o - t
    cmp expected stdout
    add_alpha t/x.dds 0a
    refused 'the alpha cannot be attached' --delete
}

test_parts_without_a_head_are_explained() {
    old_set t/x.dds
    rm t/x.dds.0
    refused 'it may be in another archive' --delete
}

test_a_missing_alpha_head_leaves_the_alpha_parts() {
    old_set t/x.dds
    noise 9 32 >t/x.dds.1a
    merges 'the head of its alpha'
    equal 'x.dds x.dds.1a' "$(listing t)"
    rm t/*
    old_set t/x.dds
    cryengine t/x.dds.0 0x400 && cryengine expected 0x400
    merges 'the head of its alpha'
}

test_an_unknown_format_is_merged_unchecked_and_only_once() {
    mkdir t
    header header.bin 32 32 6 ABCD && set_words header.bin 112 0xfe00
    chain t/x.dds '' header.bin 6 7 11 50 170
    mv head.bin t/x.dds && mv whole.bin expected
    add_alpha t/x.dds a
    mv t/x.dds.2 part
    refused 'x.dds.2 is missing' --delete --salvage
    head -c 299 part >t/x.dds.2
    refused 'do not make 6 equal faces' --delete
    mv part t/x.dds.2
    exits 0 'ABCD is not known, so lengths are unchecked' xr-merge-dds --force t
    merges 'it is whole already'
}

test_an_unknown_format_with_too_few_parts_keeps_its_sources() {
    old_set t/x.dds
    set_text t/x.dds.0 84 ABCD
    rm t/x.dds.3
    exits 0 '2 parts where 3 are usual' xr-merge-dds --delete t
    equal 'x.dds x.dds.0 x.dds.1 x.dds.2' "$(listing t)"
}

test_console_textures_get_a_warning() {
    old_set t/x.dds
    cryengine t/x.dds.0 0x1000
    exits 0 'for a console' xr-merge-dds -o y.dds t
    shorten t/x.dds.3 100
    refused 'Xbox 360 parts may be compressed' --salvage
}

test_a_source_is_never_the_result() {
    old_set t/x.dds
    refused 'would replace its source t/x.dds.2' --force --delete -o t/x.dds.2
    ln -s x.dds.0 t/x.dds
    refused 'would replace its source t/x.dds.0' --force --delete
    exits 2 'needs a result on disk' xr-merge-dds --delete -o - t
    exits 2 'needs a result on disk' xr-merge-dds --delete -o /dev/null t
}

test_a_failed_write_leaves_nothing_and_removes_nothing() {
    new_set t/x.dds
    before=$(state t)
    exits 1 't/x.dds: ' sh -c 'ulimit -f 1 && xr-merge-dds --delete t'
    if system_has size_limit_errors; then has stderr 'File too large'; fi
    equal "$before" "$(state t)"
}

# at_call CALL ACTION: merges t with a fault in the first such system call.
at_call() {
    ASAN_OPTIONS=detect_leaks=0 strace -qq -o trace -e "inject=$1:$2:when=1" xr-merge-dds --delete t
}

test_a_kill_or_a_full_disk_at_any_step_loses_nothing() {
    strace -o trace true 2>/dev/null || skip 'strace is not available'
    for call in write fsync '/^(linkat|rename)' '/^unlink'; do
        for action in signal=KILL error=ENOSPC; do
            rm -rf t && old_set t/x.dds
            if at_call "$call" "$action" 2>/dev/null; then fail "$call did not fail"; fi
            equal 4 "$(find t -name 'x.dds.?' | grep -c .)"
            [ ! -e t/x.dds ] || cmp expected t/x.dds
            merges
        done
    done
}

test_force_replaces_no_asset_of_another_kind() {
    old_set t/x.dds
    fixture chest.ogf
    mv chest.ogf t
    refused 'asset of another kind' --force -o t/chest.ogf
}

test_results_that_replace_or_remove_files_are_listed() {
    old_set 't/a b.dds'
    new_set t/new.dds
    equal '' "$(xr-merge-dds 't/a b.dds.0')"
    equal t/new.dds "$(xr-merge-dds --force t)"
    equal 't/a b.dds' "$(xr-merge-dds --delete t 2>/dev/null)"
    equal '' "$(xr-merge-dds --delete t 2>/dev/null)"
}

test_a_set_that_two_paths_lead_to_is_merged_once() {
    new_set t/x.dds
    ln -s t again
    equal t/x.dds "$(xr-merge-dds --delete -j 2 t again ./t/../again/x.dds.1 | sed 's/.*again/t/')"
    equal x.dds "$(listing t)"
    cmp expected t/x.dds
}

test_an_interruption_finishes_and_lists_the_set_that_is_begun() {
    strace -o trace true 2>/dev/null || skip 'strace is not available'
    old_set t/a.dds
    old_set t/b.dds
    exits 143 '' strace -qq -o trace -e 'inject=/^unlink:signal=TERM:when=1' xr-merge-dds -j 1 --delete t
    equal t/a.dds "$(cat stdout)"
    equal 'a.dds b.dds.0 b.dds.1 b.dds.2 b.dds.3' "$(listing t)"
}

test_an_ignored_signal_skips_no_set() {
    strace -o trace true 2>/dev/null || skip 'strace is not available'
    old_set t/a.dds
    old_set t/b.dds
    ASAN_OPTIONS=detect_leaks=0 nohup strace -qq -o trace -e 'inject=/^unlink:signal=HUP:when=1' \
        xr-merge-dds -j 1 --delete t >list
    equal 'a.dds b.dds' "$(listing t)"
}

# The slow run has read the head when the other would remove the parts.
test_two_runs_at_once_never_salvage_over_the_whole_texture() {
    strace -o trace true 2>/dev/null || skip 'strace is not available'
    old_set t/x.dds
    ASAN_OPTIONS=detect_leaks=0 strace -qq -o trace -P t/x.dds.1 \
        -e 'inject=%%stat:delay_exit=1000000:when=1' xr-merge-dds --salvage --force t 2>/dev/null &
    until grep -qs x.dds.1 trace; do kill -0 $!; done
    xr-merge-dds --delete t
    wait $!
    equal x.dds "$(listing t)"
    cmp expected t/x.dds
}

test_the_corpus_merges_as_expected() {
    needs_corpus
    sed 1d "$XR_CORPUS/MERGES.tsv" >rows
    [ -s rows ]
    while IFS=$TAB read -r head bytes sum _; do
        xr-merge-dds -o - "$XR_CORPUS/$head" >merged
        equal "$bytes $sum" "$(($(wc -c <merged))) $(sha256sum <merged | cut -c -64)"
    done <rows
}
