# shellcheck shell=sh
# Running out of memory abandons one input. It must not cost the others, or any file on disk.

# enlarge FILE: adds an unknown chunk of 160 MB, which fits under the limit once but not twice.
enlarge() {
    needs_limited_memory
    hex 77770000 0000000a >>"$1"
    dd if=/dev/null of="$1" bs=1 seek=$(($(wc -c <"$1") + 0x0a000000)) 2>/dev/null
}

# models: makes in/a.ogf, in/big.ogf, in/c.ogf and in/d.ogf.
models() {
    fixture chest.ogf
    rm -rf in
    mkdir in
    for name in a big c d; do cp chest.ogf in/$name.ogf; done
    enlarge in/big.ogf
}

no_temporary_files() {
    equal '' "$(find . -name '.xr-*')"
}

test_the_small_inputs_are_still_dumped() {
    models
    xr-dump in/a.ogf in/c.ogf in/d.ogf >expected
    for jobs in 1 2; do
        limited 1 '' xr-dump -j $jobs in
        equal 'xr-dump: in/big.ogf: out of memory' "$(cat stderr)"
        cmp expected stdout
    done
}

test_the_file_of_o_is_kept() {
    models
    echo old >target
    for jobs in 1 2; do
        limited 1 'in/big.ogf: out of memory' xr-dump -j $jobs -o target in
        has stderr 'target is not written'
        limited 1 'in/big.ogf: out of memory' xr-set -j $jobs -o target mass=1 in/big.ogf
        equal old "$(cat target)"
        no_temporary_files
    done
}

test_an_edit_in_place_keeps_the_large_file_and_lists_the_others() {
    for jobs in 1 2; do
        models
        before=$(cksum <in/big.ogf)
        limited 1 'in/big.ogf: out of memory' xr-set -i -j $jobs mass=1 in
        equal 'in/a.ogf in/c.ogf in/d.ogf' "$(cut -d : -f 1 stdout | uniq | xargs)"
        for name in a c d; do equal '1 1' "$(values in/$name.ogf mass)"; done
        equal "$before" "$(cksum <in/big.ogf)"
        no_temporary_files
    done
}

test_a_later_edit_is_still_checked() {
    models
    exits 1 'in/c.ogf: ' xr-set -n parent=nobody in/c.ogf
    mv stderr refusal
    limited 1 "$(cat refusal)" xr-set -i -j 1 parent=nobody in/big.ogf in/c.ogf
    has stderr 'in/big.ogf: out of memory'
    cmp chest.ogf in/c.ogf
}

test_no_file_stays_locked() {
    fixture chest.ogf
    cp chest.ogf big.ogf
    xr-dump chest.ogf big.ogf | awk '$2 == "mass" { $3 = 1 } 1' >first
    xr-dump -H big.ogf >second
    enlarge big.ogf
    enlarge big.ogf
    limited 1 '' xr-pack -i first second
    equal 2 "$(grep -c 'big.ogf: out of memory' stderr)"
    equal chest.ogf "$(cat stdout)"
}

test_no_result_is_made_of_only_some_inputs() {
    fixture chest.omf
    cp chest.omf big.omf
    enlarge big.omf
    echo old >target
    limited 1 'big.omf: out of memory' xr-join -o target chest.omf big.omf
    equal old "$(cat target)"
}

test_lint_still_reports_the_other_inputs() {
    models
    enlarge in/big.ogf
    poke in/c.ogf 169 ffffff7f
    limited 1 'in/big.ogf: out of memory' xr-lint in
    has stdout in/c.ogf
}

test_the_next_split_texture_is_still_merged() {
    fixture chest_wood.dds
    mkdir in
    for name in big small; do xr-split-dds -o in/$name.dds chest_wood.dds; done
    xr-merge-dds -o expected.dds in/small.dds.0
    enlarge in/big.dds.0
    enlarge in/big.dds.0
    limited 1 'in/big.dds.0: out of memory' xr-merge-dds -j 1 --delete in
    cmp expected.dds in/small.dds
    absent in/big.dds
}
