# shellcheck shell=sh disable=SC2016
# xr-merge on binary files: what is combined, what conflicts, and how that is settled.
# shellcheck source=tests/spelled/lib.sh
. "$TESTS_DIR/spelled/lib.sh"
# shellcheck source=tests/merge_lib.sh
. "$TESTS_DIR/merge_lib.sh"

test_one_changed_side_is_the_result() {
    fixture chest.omf
    head -c 100 chest.omf >cut.omf
    xr-merge chest.omf cut.omf chest.omf | cmp - cut.omf
    xr-merge chest.omf chest.omf cut.omf | cmp - cut.omf
    xr-merge chest.omf cut.omf cut.omf | cmp - cut.omf
    xr-set speed=2 -o fast.omf chest.omf
    exits 1 'cut.omf is damaged' xr-merge chest.omf fast.omf cut.omf
}

test_changes_to_different_things_are_combined() {
    fixture chest.omf chest.ogf flag.object flags.level flags_text.part room.scene yard.details
    combines chest.omf "$(setting motions/idle speed 2)" "$(setting motions/idle power 3)"
    combines chest.omf "$(moving motions idle)" "$(setting motions/idle speed 2)"
    combines chest.omf "$(setting motions/idle speed 2)" "$(moving motions idle)"
    combines chest.omf "$(deleting motions/idle)" "$(setting motions/open speed 2)"
    combines chest.omf "$(copying motions idle a)" "$(copying motions open b)"
    combines chest.omf "$(row motions/open/lid rotation 2 4 9)" "$(row motions/open/lid rotation 5 4 8)"
    combines chest.ogf "$(row children/0/vertices vertex 1 4 0.1)" "$(row children/0/vertices vertex 9 4 0.2)"
    combines chest.ogf "$(moving bones body)" "$(setting bones/lid mass 7)"
    combines chest.ogf "$(moving children 0)" '{ sub(/chest_wood/, "oak") } 1'
    combines chest.ogf "$(deleting children/0)" '{ sub(/chest_iron/, "rust") } 1'
    combines flag.object "$(setting bones/post mass 7)" "$(setting bones/flag mass 8)"
    combines flags.level "$(deleting scene_object/objects/north)" "$(setting scene_object/objects/south scale 2)"
    combines flags_text.part "$(setting objects/north scale 2)" "$(setting objects/south scale 3)"
    combines yard.details "$(setting models/0 min_scale 0.1)" "$(setting models/0 max_scale 9)"
}

test_two_changes_to_one_value_conflict() {
    fixture chest.omf
    sides chest.omf "$(setting motions/idle speed 2)" "$(setting motions/idle speed 3)"
    also theirs "$(setting motions/open power 5)"
    conflicts 'motions/idle speed: ours changes `1` to `2`, and theirs to `3`'
    settles --theirs theirs
    edited ours awk "$(setting motions/open power 5)" >expected
    settles --ours expected
    sides chest.omf "$(row motions/open/lid rotation 2 4 9)" "$(row motions/open/lid rotation 2 5 8)"
    conflicts 'both sides change row 1'
}

test_items_that_are_deleted_renamed_or_added_twice_conflict() {
    fixture chest.omf
    sides chest.omf "$(deleting motions/idle)" "$(setting motions/idle speed 3)"
    conflicts 'motions/idle: ours deletes it, and theirs changes it'
    settles --ours ours
    settles --theirs theirs
    sides chest.omf "$(setting motions/idle name rest)" "$(setting motions/idle speed 3)"
    conflicts 'ours renames it to motions/rest'
    settles --theirs theirs
    sides chest.omf "$(setting motions/idle name rest)" "$(setting motions/idle name wait)"
    conflicts 'theirs deletes or renames it'
    settles --ours ours
    sides chest.omf "$(copying motions idle run)" "$(copying motions open Run)"
    conflicts 'motions/run: both sides add it'
    sides chest.omf "$(copying motions idle run)" "$(copying motions idle run)"
    also theirs "$(setting motions/open speed 2)"
    xr-merge base ours theirs | cmp - theirs
}

test_a_repeated_name_does_not_mislead() {
    fixture chest.omf
    edited chest.omf awk "$(setting motions/open name idle)" >twice.omf 2>/dev/null
    sides twice.omf '$1 ~ /^motions.idle($|\/)/ { next } 1' "$(setting motions/idle speed 3)"
    conflicts 'ours deletes it, and theirs changes it'
}

test_vertices_conflict_with_triangles_and_bounds() {
    fixture chest.ogf
    sides chest.ogf "$(row children/0/vertices vertex 1 4 0.1)" "$(row children/0/indices triangle 1 3 3)"
    also theirs "$(setting bones/lid mass 7)"
    conflicts 'ours changes children/0/vertices vertex and theirs changes children/0/indices triangle'
    settles --theirs theirs
    edited ours awk "$(setting bones/lid mass 7)" >expected
    settles --ours expected
    sides chest.ogf "$(row children/0/vertices vertex 1 4 0.1)" "$(setting header box_max 0.51)"
    conflicts 'the bounds must hold the vertices'
    # The bounds of theirs go with its vertices, and so with its triangles.
    sides chest.ogf "$(row children/0/indices triangle 1 3 3)" "$(row children/0/vertices vertex 1 3 -0.4)"
    also theirs "$(setting children/0/header box_min -0.4)"
    settles --ours ours
    has stderr 'theirs also changes children/0/header box_min'
}

test_numbers_conflict_with_their_lists() {
    fixture chest.ogf chest.omf yard.details
    sides chest.ogf "$(moving bones body)" "$(copying children 1 2)"
    conflicts 'referred to by their numbers'
    settles --ours ours
    settles --theirs theirs
    also chest.ogf '$1 !~ /^(params|partitions|motions)/ { sub(/skeleton_anim/, "skeleton_rigid"); print }'
    sides chest.ogf "$(copying bones lid lock)" "$(row children/0/vertices vertex 1 17 1)"
    conflicts 'ours adds bones/lock and theirs changes children/0/vertices vertex'
    sides chest.ogf "$(copying bones lid lock)" "$(copying bones lid key)"
    conflicts 'ours adds bones/lock and theirs adds bones/key'
    settles --theirs theirs
    sides chest.omf '$2 == "track" { $3 = 1 - $3 } 1' "$(copying motions open shut)"
    conflicts 'each motion has a track for each bone'
    settles --ours ours
    sides yard.details "$(copying models 0 a 'sub(/grass/, "moss")')" "$(copying models 0 b 'sub(/grass/, "fern")')"
    conflicts 'referred to by their numbers'
}

test_keys_conflict_with_what_they_are_read_by() {
    fixture chest.omf
    sides chest.omf "$(row motions/open/body translation 1 3 5)" "$(setting motions/open/body translation_scale 1)"
    conflicts 'the records of a track are read together'
    sides chest.omf '$2 == "position" { $4 *= 2 } 1' "$(copying motions open shut)"
    conflicts 'the keys of all motions would miss the new one'
    # A motion is never settled into half of one side's keys and half of the other's.
    sides chest.omf "$(setting motions/idle/lid position 1)" '$1 ~ /idle/ && $2 == "position" { $3 = 2 } 1'
    settles --ours ours
}

test_a_result_that_does_not_fit_is_a_conflict() {
    fixture blade.dm
    edited blade.dm awk '$2 == "min_scale" { $3 = 1 } $2 == "max_scale" { $3 = 4 } 1' >wide.dm
    sides wide.dm "$(setting . min_scale 3)" "$(setting . max_scale 2)"
    conflicts 'min_scale would be above max_scale'
    exits 0 'the file is taken as that side has it' xr-merge --theirs base ours theirs
    cmp stdout theirs
    fixture chest.omf
    sides chest.omf "$(deleting motions/idle)" "$(deleting motions/open)"
    conflicts 'motions: nothing would be left of it'
}

test_raw_bytes_are_not_mixed() {
    fixture chest_wood.dds
    sides chest_wood.dds "$(row faces/0/mips/0 raw 1 3 '"1234" substr($3, 5)')" \
        "$(row faces/0/mips/1 raw 1 3 '"1234" substr($3, 5)')"
    conflicts 'made together'
    printf 'a\nb\nc\n' >base
    printf 'A\nb\nc\n' >ours
    printf 'a\nb\nC\n' >theirs
    conflicts 'xr has no records for such a file'
}

test_libraries() {
    spelled library/particles particles.xr
    shorten='{ gsub(/fx.spark/, "spark"); gsub(/fx.burst/, "burst") } 1'
    edited particles.xr awk "$shorten" >plain.xr
    combines plain.xr "$(copying effects spark ember)" "$(setting groups/burst time_limit 9)"
    also plain.xr "$(copying effects spark ember)"
    sides plain.xr "$(deleting effects/ember)" "$(setting groups/burst/entries/0 particles ember)"
    conflicts 'one names what the other deletes'
    settles --ours ours
    settles --theirs theirs
    sides plain.xr "$(copying effects spark fire)" "$(copying groups burst fire)"
    conflicts 'an effect and a group cannot share a name'
    settles --theirs theirs
    sides plain.xr '$1 ~ /actions$/ && $2 == "layout" { $3 = "timed_color" } 1
        $1 ~ /target_color$/ && $2 == "approach" {
            print $1, "time_from", 0; print $1, "time_to", 1 }' "$(copying effects spark fire)"
    conflicts 'some would be in the form of Shadow of Chernobyl'
    sides plain.xr "$(setting effects/spark/authors modifier cy)" "$(setting effects/spark/authors modifier di)"
    xr-merge base ours theirs | cmp - ours
}

test_spawned_objects_need_ids_of_their_own() {
    spelled world/all_spawn_8 all.spawn
    new='if ($2 == "id") $3 = 2; if ($2 == "story_id") $3 = -1'
    sides all.spawn "$(copying objects box a "$new")" "$(copying objects box b "$new")"
    conflicts 'ours gives the id 2 to objects/a, and theirs to objects/b'
    exits 0 'objects/b gets the id 3 in place of 2' xr-merge --ours -o out base ours theirs
    equal '0 1 2 3' "$(values out id objects)"
    exits 0 'objects/a gets the id 3 in place of 2' xr-merge --theirs -o out base ours theirs
    equal '0 1 3 2' "$(values out id objects)"
    also ours "$(setting objects/a story_id 50)"
    also theirs '$1 == "objects/b" && $2 ~ /^(story_)?id$/ { $3 = 50 } 1'
    conflicts 'gives the story_id 50'
    settles --ours ours
    sides all.spawn "$(setting objects/box position 5)" "$(setting objects/box node_id 5)"
    conflicts 'must be those of the position'
}

test_custom_data_is_merged_as_a_config() {
    spelled world/all_spawn_8 all.spawn
    add='1; $3 == "[logic]" { print $1 "\ttext\t" '
    sides all.spawn "$add\"a = 1\" }" "$add\"b = 2\" }"
    xr-merge -o out base ours theirs
    equal '[logic] a = 1 b = 2 cfg=scripts\a.ltx' "$(values out text objects/box)"
    sides all.spawn "$add\"a = 1\" }" "$add\"a = 2\" }"
    conflicts 'logic a: both sides add it'
}

test_different_formats_are_refused() {
    fixture chest.omf chest.ogf
    exits 1 'different formats' xr-merge -o out.ogf chest.ogf chest.ogf chest.omf
    exits 1 'different formats' xr-merge --ours -o out.ogf chest.omf chest.ogf chest.ogf
    absent out.ogf
    exits 2 exclude xr-merge --ours --theirs chest.ogf chest.ogf chest.ogf
}

test_where_the_result_goes() {
    fixture chest.omf chest.ogf
    combines chest.omf "$(setting motions/idle speed 2)" "$(setting motions/idle power 3)"
    mv stdout expected
    xr-dump ours | xr-merge base - theirs | cmp - expected
    xr-dump ours >ours.txt
    exits 1 'not records' xr-merge -i base ours.txt theirs
    exits 1 'another kind' xr-merge -o chest.ogf base ours theirs
    cp ours before
    equal ours "$(xr-merge -n -i base ours theirs)"
    cmp ours before
    equal ours "$(xr-merge -i base ours theirs)"
    cmp ours expected
    exits 0 'kept as theirs.bak' xr-merge -o theirs base before theirs
}

test_as_a_git_merge_driver() {
    command -v git >/dev/null || skip 'git is not installed'
    export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
    unset GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE
    git init -q .
    git config user.name tester
    git config user.email tester@example.org
    sh -ec "$(grep '^git config' "$TESTS_DIR/../man/xr-merge.1")"
    grep ' merge=xr$' "$TESTS_DIR/../man/xr-merge.1" >.gitattributes
    fixture chest.omf
    printf '[a]\r\nk = 1\r\nm = 1\r\n' >a.ltx
    git add . && git commit -qm base && git tag base
    # branch NAME MOTION SPEED KEY
    branch() {
        git checkout -q -b "$1" base
        xr-set -i -p "motions/$2" "speed=$3" chest.omf >/dev/null
        xr-set -i "$4=$3" a.ltx >/dev/null
        git commit -qam "$1"
    }
    branch slow idle 0.5 k
    branch fast idle 4 k
    branch other open 2 m
    git merge -q --no-edit slow
    equal '0.5 2' "$(values chest.omf speed)"
    printf '[a]\r\nk = 0.5\r\nm = 2\r\n' | cmp - a.ltx
    exits 1 'conflict: motions/idle speed' git merge -q --no-edit fast
    equal '0.5 2' "$(values chest.omf speed)"
    # shellcheck disable=SC2046 # the three names
    xr-merge --theirs -o chest.omf $(git checkout-index --stage=all chest.omf | cut -f 1)
    equal '4 2' "$(values chest.omf speed)"
}

# Each file is merged with the next one of its format, as if one side had changed it into that.
test_one_changed_side_is_the_result_on_the_corpus() {
    needs_corpus
    awk -F '\t' '$1 ~ /^xray/ && $2 != "damaged" { if ($2 in last) print last[$2] "\t" $1; last[$2] = $1 }' \
        "$XR_CORPUS/FACTS.tsv" >pairs
    [ -s pairs ] || fail 'no pairs'
    while IFS=$TAB read -r base x; do
        xr-merge "$XR_CORPUS/$base" "$XR_CORPUS/$x" "$XR_CORPUS/$base" | cmp - "$XR_CORPUS/$x"
        xr-merge "$XR_CORPUS/$base" "$XR_CORPUS/$base" "$XR_CORPUS/$x" | cmp - "$XR_CORPUS/$x"
    done <pairs
}

test_shapes_go_with_a_scale_that_is_dropped() {
    fixture chest.ogf
    xr-set -i motion_ref=chest chest.ogf >/dev/null 2>&1
    xr-transform --scale 2 -o big.ogf chest.ogf 2>/dev/null
    xr-transform -p children/1 --move 0,0.01,0 -o moved.ogf chest.ogf 2>/dev/null
    exits 0 'the bind pose of ours is dropped' xr-merge --theirs -o both.ogf chest.ogf big.ogf moved.ogf
    keys=box_center,box_half_size,center_of_mass,bind_offset
    equal "$(values chest.ogf $keys bones)" "$(values both.ogf $keys bones)"
    xr-set -p bones/lid 'box_half_size=1 2 3' -o shaped.ogf chest.ogf
    xr-merge --theirs -o both.ogf chest.ogf shaped.ogf moved.ogf
    equal '1 2 3' "$(values both.ogf box_half_size bones/lid)"
}

test_an_object_of_a_scene_is_not_the_library_object_of_the_same_name() {
    sed 's/props.flag$/north/' "$FIXTURES/flags.part.txt" | xr-pack -o flags.part
    sides flags.part "$(deleting scene_object/objects/north)" "$(copying scene_object/objects south east)"
    exits 0 '' xr-merge -o merged.part base ours theirs
    equal 'south east' "$(values merged.part name)"
}
