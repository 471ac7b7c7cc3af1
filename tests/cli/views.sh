# shellcheck shell=sh
# A filtered view skips parts of a file, and must still show just what the whole dump has.
# shellcheck source=tests/spelled/lib.sh
. "$TESTS_DIR/spelled/lib.sh"

# The models, motions and thumbnails among the spelled files have all the keys that can be skipped.
spell_files_with_parts_to_skip() {
    mkdir files
    for source in "$SPELLED"/ogf/*.txt "$SPELLED"/object/object*.txt "$SPELLED"/editor/thm_*.txt; do
        spell "$source" 3
        for file in *.file; do mv "$file" "files/$(basename "$source" .txt).$file"; done
    done
    (cd files && fixture chest.ogf chest.omf flag.object)
    with_thumbnail >files/thumbnail.thm
    # A wrong checksum of keys is a record that only exact decoding makes.
    cp files/chest.omf files/checksum.omf
    poke files/checksum.omf 105 ff
    xr-dump files/* | grep -v "$TAB\(end\|dumped_index\)\($TAB\|\$\)" >whole
    has whole stored_crc
}

with_thumbnail() {
    awk '{ print } $2 == "version" { print "pixels raw 0102030401020304\npixels compression lzhuf" }' \
        "$FIXTURES/chest_wood.thm.txt" | xr-pack
}

test_each_key_shows_its_lines_of_the_whole_dump() {
    spell_files_with_parts_to_skip
    # shellcheck disable=SC2013 # a key is one word
    for key in $(cut -f 2 whole | sort -u); do
        awk -F '\t' -v key="$key" '$2 == key' whole >wanted
        xr-dump -k "$key" files/* | diff wanted - || fail "-k $key"
    done
}

test_each_top_branch_shows_its_lines_of_the_whole_dump() {
    spell_files_with_parts_to_skip
    for top in . motions MOTIONS pixels bones children '*s' 'm?tions' lod; do
        awk -F '\t' -v top="$top" 'BEGIN { top = tolower(top); gsub(/\./, "[.]", top); gsub(/\*/, ".*", top); gsub(/\?/, ".", top) }
            $2 != "columns" && $1 ~ ":" top "(/|$)"' whole >wanted
        xr-dump -p "$top" files/* | grep -v "${TAB}columns$TAB" | diff wanted - || fail "-p $top"
    done
}

# With a track too few, the keys of a motion end early. Only those who read the keys can see that.
test_keys_that_are_not_needed_are_not_read() {
    grep -v '^motions/open/lid' "$FIXTURES/chest.ogf.txt" | xr-pack --force -o short.ogf
    exits 1 'motions/open' xr-dump short.ogf
    exits 1 'motions/open' xr-dump -k rotation short.ogf
    exits 1 '' xr-lint --errors short.ogf
    has stdout motions/open
    equal '1 1' "$(values short.ogf speed)"
    for command in 'xr-dump -k texture' 'xr-dump -p children' xr-info xr-deps; do
        # shellcheck disable=SC2086 # a command of several words
        exits 0 '' $command short.ogf
    done
    exits 1 'motions/open' xr-sub -n texture prop/chest_wood prop/oak short.ogf
}

test_an_edit_keeps_a_thumbnail_as_it_is_or_compresses_it_anew() {
    with_thumbnail >a.thm
    xr-sub -o b.thm fade_delay 0 7 a.thm
    equal 1 "$(cmp -l a.thm b.thm | grep -c .)"
    edited a.thm sed s/01020304/0a0b0c0d/ >c.thm
    equal '0a0b0c0d01020304 lzhuf' "$(values c.thm raw,compression,stored_bytes)"
}
