# shellcheck shell=sh
# Files that are spelled out byte by byte from the descriptions of their formats, beside the records
# that they must give. Unlike the fixtures they are not made by xr-pack, so they show a layout that
# is wrong in both directions. ../spelled/spell.awk explains the notation.
# shellcheck source=tests/spelled/lib.sh
. "$TESTS_DIR/spelled/lib.sh"

# The files have no telling names, so their formats must be recognised by content.
agree_with_their_records() {
    for spelled in "$SPELLED/$1"/*.txt; do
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

test_compiled_levels() {
    agree_with_their_records level
}

test_editor_scenes_and_thumbnails() {
    agree_with_their_records editor
}

test_textures() {
    agree_with_their_records dds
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
