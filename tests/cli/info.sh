# shellcheck shell=sh
# shellcheck source=tests/export_lib.sh
. "$TESTS_DIR/export_lib.sh"

test_a_row_a_file() {
    fixture chest.ogf chest.omf flag.object
    xr-info --header -o rows chest.ogf chest.omf flag.object
    vertices=$(grep -c "${TAB}vertex$TAB" "$FIXTURES/chest.ogf.txt")
    triangles=$(grep -c "${TAB}triangle$TAB" "$FIXTURES/chest.ogf.txt")
    equal "file format version bytes meshes vertices triangles bones motions
chest.ogf ogf 4 $(wc -c <chest.ogf) 2 $vertices $triangles 2 2
chest.omf omf 4 $(wc -c <chest.omf) 0 0 0 2 2
flag.object object 16 $(wc -c <flag.object) 1 4 2 2 0" "$(tr '\t' ' ' <rows)"
    equal "$(xr-info <chest.ogf)" "$(xr-dump chest.ogf | xr-info)"
}

test_progressive_trees_need_the_geometry() {
    fixture grove
    equal - "$(xr-info grove | cut -f 7)"
    fixture grove.geom
    equal 8 "$(xr-info grove | cut -f 7)"
}

test_a_row_a_motion() {
    fixture chest.ogf camera.anm
    equal 'file name frames speed flags
chest.ogf idle 2 1 0
chest.ogf open 7 1 stop_at_end
camera.anm fly 31 - -' "$(xr-info --motions --header chest.ogf camera.anm | tr '\t' ' ')"
}

test_motions_follow_references() {
    sample_tree
    referring chest gone | xr-pack -o a.ogf
    exits 0 'meshes/gone.omf is not found' xr-info --motions -G gamedata a.ogf
    equal 'a.ogf idle a.ogf open' "$(cut -f 1,2 stdout | xargs)"
    mv a.ogf gamedata/meshes
    equal 'idle open' "$(xr-info --motions gamedata/meshes/a.ogf | cut -f 2 | xargs)"
    equal 0 "$(xr-info gamedata/meshes/a.ogf | cut -f 9)"
}

test_a_bad_file_does_not_stop_the_rest() {
    fixture chest.ogf
    head -c 100 chest.ogf >cut.ogf
    exits 1 'gone.ogf' xr-info gone.ogf cut.ogf chest.ogf
    has stderr 'cut.ogf: '
    equal 'cut.ogf chest.ogf' "$(cut -f 1 stdout | xargs)"
}

test_a_count_of_motions_is_not_taken_for_a_chunk_id() {
    for count in 1 10 14 15 2064 4352 4608; do
        seq "$count" | sed 's/.*/m& root 0/; 1i\
motion bone time' | xr-txt2skl --to skls >motions
        equal "skls$TAB$count" "$(xr-info <motions | cut -f 2,9)"
    done
}

test_an_archive_is_named_so() {
    mkdir tree
    echo text >tree/a.ltx
    xr-db -c -o patch.db tree 2>/dev/null
    cp patch.db renamed
    cp patch.db piped
    row="archive $(xr-db --info patch.db | sed -n "s/^variant$TAB//p") $(wc -c <patch.db) - - - - -"
    equal "renamed $row - $row" "$(xr-info renamed - <piped | xargs)"
    head -c 60 patch.db >cut.db
    exits 1 'cut short' xr-info cut.db
    echo 'no archive' >Thumbs.db
    equal raw "$(xr-info Thumbs.db | cut -f 2)"
}
