# shellcheck shell=sh
# shellcheck source=tests/textures.sh
. "$TESTS_DIR/textures.sh"

comes_back() {
    rm -rf pieces
    mkdir pieces
    xr-split-dds -o pieces/x.dds "$1"
    xr-merge-dds -o - pieces | cmp - "$1"
}

test_the_old_layout_is_written_beside_the_file() {
    old_set t/x.dds && add_alpha t/x.dds 0a
    mkdir u && cp expected u/x.dds
    xr-split-dds u
    before=$(state u)
    xr-split-dds u/x.dds
    equal "$before" "$(state u)"
    rm u/x.dds
    diff -r t u
}

test_the_new_layout_is_signed_and_never_replaces_the_input() {
    new_set t/x.dds
    header x.dds 32 32 6 DXT1
    set_words x.dds 36 77 && set_words x.dds 116 5
    tail -c +129 expected >>x.dds
    exits 1 'would replace the input' xr-split-dds --new --force x.dds
    absent x.dds.1
    xr-split-dds --new -C u x.dds
    diff -r t u
}

test_faces_are_gathered_by_mip() {
    mkdir t
    header header.bin 16 16 5 DX10 71 1 4
    chain t/x.dds '' header.bin 6 24 32 128
    mv head.bin t/x.dds.0 && mv whole.bin x.dds
    xr-split-dds -C u x.dds
    diff -r t u
}

test_persistent_mips_stay_in_the_head() {
    old_set t/x.dds
    cryengine expected 0 && set_words expected 116 5
    comes_back expected
    equal 'x.dds.0 x.dds.1' "$(listing pieces)"
}

test_a_volume_is_split_only_in_the_new_layout() {
    header x.dds 16 16 5 DXT1
    cryengine x.dds 2 && set_words x.dds 24 4
    noise 1 600 >>x.dds
    comes_back x.dds
    equal x.dds.0 "$(listing pieces)"
    xr-split-dds --new -C u x.dds
    equal 512 $(($(wc -c <u/x.dds.2)))
    xr-merge-dds -o - u | cmp - x.dds
}

test_trailers_and_tails_come_back() {
    old_set t/x.dds
    for size in 1 32 160 671 672 5000; do
        noise 9 "$size" | cat expected - >x.dds
        comes_back x.dds
    done
    printf CExtCEnd | cat expected - >x.dds
    comes_back x.dds
    { printf CExtAvgC && hex 04000000 01020304 && printf CEnd; } >>t/x.dds.0
    add_alpha t/x.dds 0a
    xr-merge-dds t
    comes_back t/x.dds
    cmp t/x.dds.0 pieces/x.dds.0
}

test_trim_drops_small_mips_and_an_empty_trailer() {
    old_set t/x.dds
    printf CExtCEnd | cat expected - >x.dds
    exits 0 'mips under 4 pixels are left out: 2' xr-split-dds --trim -C u x.dds
    equal 'x.dds.0 x.dds.1' "$(listing u)"
    set_words expected 28 4
    shorten expected 808
    xr-merge-dds -o - u | cmp - expected
}

test_other_files_are_replaced_only_with_force() {
    fixture chest_wood.dds
    echo mine >chest_wood.dds.2
    echo stale >chest_wood.dds.5
    exits 1 'chest_wood.dds.2 exists and is different' xr-split-dds chest_wood.dds
    absent chest_wood.dds.4
    equal 5 "$(xr-split-dds -n --force chest_wood.dds | grep -c .)"
    absent chest_wood.dds.4
    exits 0 'chest_wood.dds.5 is left over' xr-split-dds --force chest_wood.dds
    xr-merge-dds -o - chest_wood.dds.0 | cmp - chest_wood.dds
}

test_heads_cut_files_and_unknown_formats_are_refused() {
    new_set t/x.dds
    exits 1 'merge it first' xr-split-dds -C u t/x.dds
    head -c 500 expected >x.dds
    exits 1 'cut short' xr-split-dds -C u x.dds
    cp expected x.dds && set_text x.dds 84 ABCD
    exits 1 'ABCD is not known' xr-split-dds -C u x.dds
    absent u
}

test_a_stream_needs_a_name() {
    fixture chest_wood.dds
    exits 1 'use -o FILE' xr-split-dds <chest_wood.dds
    xr-dump -H chest_wood.dds | xr-split-dds -C u
    xr-merge-dds -o - u | cmp - chest_wood.dds
    comes_back "$PWD/chest_wood.dds"
}

test_every_whole_file_of_the_corpus_comes_back() {
    needs_corpus
    cut -f 1 "$XR_CORPUS/MERGES.tsv" >heads
    (cd "$XR_CORPUS" && find dds xray -iname '*.dds') | grep -vxFf heads >files
    while IFS= read -r file; do
        comes_back "$XR_CORPUS/$file"
    done <files
}

test_every_set_of_the_corpus_comes_back() {
    needs_corpus
    sed 1d "$XR_CORPUS/MERGES.tsv" | cut -f 1 >heads
    [ -s heads ]
    while IFS= read -r head; do
        stem=$XR_CORPUS/${head%.0}
        rm -rf real ours && mkdir real ours && cp "$stem"* real
        layout=--new
        [ "$head" = "${head%.0}" ] || layout=
        xr-merge-dds -o - real | xr-split-dds $layout -o "ours/${stem##*/}"
        diff -r real ours
    done <heads
}

# two_versions: out holds the pieces of `expected`, and x.dds differs from it in every piece.
two_versions() {
    old_set t/x.dds
    cp expected x.dds
    xr-split-dds -C out x.dds
    for offset in 130 700 780 820; do set_text x.dds $offset new; done
}

test_replaced_pieces_are_listed() {
    two_versions
    equal 'out/x.dds.0 out/x.dds.1 out/x.dds.2 out/x.dds.3' "$(xr-split-dds --force -C out x.dds | sort | xargs)"
    equal '' "$(xr-split-dds --force -C out x.dds)"
}

test_pieces_are_replaced_all_or_none() {
    strace -o trace true 2>/dev/null || skip 'strace is not available'
    two_versions
    before=$(state out)
    for call in write '/^rename'; do
        ASAN_OPTIONS=detect_leaks=0 exits 1 'No space' \
            strace -qq -o trace -e "inject=$call:error=ENOSPC:when=3" xr-split-dds --force -C out x.dds
        equal "$before" "$(state out)"
    done
    exits 143 '' strace -qq -o trace -e 'inject=/^rename:signal=TERM:when=2' xr-split-dds --force -C out x.dds
    equal 'x.dds.0 x.dds.1 x.dds.2 x.dds.3' "$(listing out)"
    xr-merge-dds -o - out/x.dds.0 | cmp - x.dds
}

test_pieces_may_be_mirrored_onto_the_inputs_own_folder() {
    old_set t/x.dds
    mkdir d
    cp expected d/X.DDS
    xr-split-dds -C . d
    equal 'X.DDS X.DDS.0 X.DDS.1 X.DDS.2 X.DDS.3' "$(listing d)"
}
