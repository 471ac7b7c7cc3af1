# shellcheck shell=sh disable=SC2016
# xr-bone. What remains of a model must move as it did, which posed.awk works out by itself.
# shellcheck source=tests/bone_lib.sh
. "$TESTS_DIR/bone_lib.sh"

# reversed: makes reversed.ogf, whose bones after the root are in the opposite order.
reversed() {
    xr-dump arm.ogf | awk -F '\t' '$1 ~ /^bones\// && $1 != "bones/root" { if ($2 == "name") n++; kept[n] = kept[n] $0 "\n"; next }
        $1 == "userdata" { while (n) printf "%s", kept[n--] } 1' | xr-pack -o reversed.ogf 2>/dev/null
    equal 'root tail finger hand upper' "$(bones_of reversed.ogf)"
}

test_the_poses_of_these_tests_agree_with_a_known_one() {
    fixture chest.ogf
    # The lid turns 60 degrees about its hinge at 0 0.4 -0.3, so its front edge rises.
    near '-0.5 0.9196 0' "$(posed chest.ogf motion=open frame=6 | awk 'NR == 13 { print $1, $2, $3 }')" 1e-3
}

test_rename_reaches_every_name() {
    arm
    xr-bone --rename hand=palm -o new.ogf arm.ogf
    equal 'root upper palm finger tail' "$(bones_of new.ogf)"
    equal palm "$(values new.ogf parent bones/finger)"
    equal 'upper palm finger' "$(values new.ogf bone partitions/arm)"
    equal '[palm] grip = upper,palm, hand_2, left-hand, sounds\hand, hand.ltx' "$(values new.ogf text)"
    equal "$(posed arm.ogf)" "$(posed new.ogf)"
    xr-bone --rename HAND=palm -o new.object arm.object
    equal palm "$(values new.object weight_map bones/palm)"
    equal palm "$(values new.object name 'meshes/*/vmaps/palm')"
    equal "$(posed arm.object)" "$(posed new.object)"
    lints_as_well arm.object new.object
}

test_a_swap_made_twice_gives_the_same_bytes() {
    arm
    xr-split -C parts arm.object
    xr-join -o arm.skls parts/*.skl
    for file in arm.ogf arm.omf arm.object arm.skls parts/wave.skl parts/arm.bones; do
        xr-bone --rename upper=tail --rename tail=upper "$file" >swapped
        if cmp -s swapped "$file"; then fail "$file is unchanged"; fi
        xr-bone --rename upper=tail --rename tail=upper <swapped | cmp - "$file"
    done
}

# The SDK numbers the bones of an .object depth first and by name: root tail upper hand finger.
test_effects_of_an_object_follow_the_numbers_of_the_sdk() {
    arm
    equal '1 1 4' "$(values arm.object bone_or_part)"
    xr-bone --rename tail=wing -o new.object arm.object
    equal '1 4 3' "$(values new.object bone_or_part)"
    xr-bone --add ear --parent root -o new.object arm.object
    equal '1 2 5' "$(values new.object bone_or_part)"
}

test_delete_takes_descendants_and_their_triangles() {
    arm
    exits 0 'triangles that are deleted with their bones: 5' xr-bone --delete 'ha*' -o new.ogf arm.ogf
    has stderr 'collision shapes that are deleted with their bones: 2'
    has stderr 'descendants that are deleted too: 1'
    has stderr 'The number of such lines: 2'
    equal 'root upper tail' "$(bones_of new.ogf)"
    equal 'skin0 skin1 skin3' "$(values new.ogf texture)"
    equal 'tail 2 root 0 upper 1' "$(values new.ogf bone,track)"
    equal '1 2 1' "$(values new.ogf bone_or_part)"
    equal '0.2 0.1 0.05' "$(values new.ogf box_max children/0)"
    # The third and the fifth triangle lie at the cut, and have a corner that follows `upper`.
    equal "$(posed arm.ogf without='hand|finger' | sed '3d; 5d')" "$(posed new.ogf | sed '3d; 5d')"
    lints_as_well arm.ogf new.ogf
}

test_levels_of_detail_lose_the_same_part() {
    arm
    xr-bone --delete hand -o new.ogf arm.ogf 2>/dev/null
    equal '0 1 4 0 1 2 2 1 3 2 3 4' "$(values new.ogf triangle children/0)"
    # The last window had only a triangle that reached to the finger, so it repeats the one before.
    equal '3 3 5 0 3 5 0 1 5 0 1 5' "$(values new.ogf window)"
    xr-bone --delete finger -o new.ogf arm.ogf 2>/dev/null
    equal "$(posed arm.ogf level=1 | sed 3q)" "$(posed new.ogf level=1 | sed 3q)"
}

# A bone that holds its bind pose moves its vertices just as its parent would.
test_keep_mesh_moves_like_bones_at_rest() {
    arm
    xr-bone --delete hand --keep-mesh -o new.ogf arm.ogf 2>/dev/null
    xr-bone --like new.ogf arm.omf 2>/dev/null | xr-bone --like arm.ogf -o resting.omf 2>/dev/null
    xr-dump arm.ogf resting.omf | sed 's/^[^:]*://' | awk -f "$TESTS_DIR/cli/posed.awk" motion=wave frame=1 >expected
    equal 11 "$(grep -c . expected)"
    near "$(cat expected)" "$(posed new.ogf)" 1e-4
    equal "$(values arm.ogf bounds_half_size bones/root)" "$(values new.ogf bounds_half_size bones/root)"
    [ "$(values arm.ogf bounds_center bones/upper)" != "$(values new.ogf bounds_center bones/upper)" ] ||
        fail 'the box of the parent is unchanged'
}

test_an_object_is_cut_as_its_compiled_model_is() {
    arm
    for option in --delete=finger --keep-mesh; do
        xr-bone --delete hand "$option" -o new.ogf arm.ogf 2>/dev/null
        xr-bone --delete hand "$option" -o new.object arm.object 2>/dev/null
        near "$(posed new.ogf | corners)" "$(posed new.object | corners)" 1e-3
        equal "$(values new.ogf texture)" "$(values new.object texture)"
        equal 'root upper tail' "$(xr-dump -k name -p 'meshes/*/vmaps' new.object | cut -f 3 | grep -v Texture | xargs)"
        lints_as_well arm.object new.object
    done
}

test_add_puts_a_resting_bone_last() {
    arm
    for format in ogf object; do
        xr-bone --add ring --parent finger --add gem --parent ring -o "new.$format" "arm.$format"
        equal 'root upper hand finger tail ring gem' "$(bones_of "new.$format")"
        equal ring "$(values "new.$format" parent bones/gem)"
        equal 'upper hand finger ring gem' "$(values "new.$format" bone partitions/arm)"
        equal "$(posed "arm.$format")" "$(posed "new.$format")"
        lints_as_well "arm.$format" "new.$format"
        xr-bone --delete ring "new.$format" 2>/dev/null | cmp - "arm.$format"
    done
    equal '0 0 0 32767 0 0 0' "$(values new.ogf rotation,position motions/wave/gem)"
}

test_like_reorders_a_model_and_its_motions() {
    arm
    reversed
    xr-bone --like reversed.ogf -o new.ogf arm.ogf
    equal 'root tail finger hand upper' "$(bones_of new.ogf)"
    equal 'tail 1 root 0 upper 4 hand 3 finger 2' "$(values new.ogf bone,track)"
    equal '1 1 2' "$(values new.ogf bone_or_part)"
    equal "$(posed arm.ogf)" "$(posed new.ogf)"
    xr-bone --like arm.omf new.ogf | cmp - arm.ogf
    xr-split new.ogf
    xr-bone --like reversed.ogf arm.omf | cmp - new.omf
}

test_like_gives_motions_the_bones_of_a_model() {
    arm
    xr-bone --delete hand -o short.ogf arm.ogf 2>/dev/null
    exits 0 'bones that the model lacks are left out: 2' xr-bone --like short.ogf -o short.omf arm.omf
    exits 0 'added, at rest: 2' xr-bone --like arm.ogf -o long.omf short.omf
    equal 'tail 4 root 0 upper 1 hand 2 finger 3' "$(values long.omf bone,track)"
    equal '0.1 0.03 0' "$(values long.omf position motions/wave/hand)"
    xr-omf2skls short.omf | xr-bone --like arm.ogf -o long.skls 2>/dev/null
    near '0.4286 0.3 -0.2' "$(for channel in heading pitch bank; do
        values long.skls key "motions/wave/hand/$channel" | cut -d ' ' -f 2
        echo
    done)" 1e-4
    exits 1 'has no bind pose' xr-bone --like arm.omf short.omf
}

test_motions_borrow_their_parents_from_a_named_model() {
    arm
    exits 0 'any such bones stay' xr-bone --delete hand -o alone.omf arm.omf
    equal 'tail root upper finger' "$(values alone.omf bone)"
    xr-bone -i --delete hand arm.ogf arm.omf >rows 2>/dev/null
    has rows "arm.omf:.${TAB}bone${TAB}finger${TAB}-"
    xr-split -C split arm.ogf
    cmp arm.omf split/arm.omf
}

test_the_command_for_referenced_motions_makes_them_fit() {
    arm
    mkdir -p "my mod/meshes/a"
    mv arm.omf "my mod/meshes/a"
    xr-set -o "my mod/meshes/arm.ogf" motion_ref=a/arm arm.ogf 2>/dev/null
    exits 0 "like 'out/my mod/meshes/arm.ogf'" xr-bone -C out --delete hand "my mod/meshes/arm.ogf"
    exits 0 'no longer fit' xr-bone -i --rename tail=wing --delete hand --add ear --parent root "my mod/meshes/arm.ogf"
    command=$(sed -n 's/.*change them with: //p' stderr)
    rules -G "my mod" "my mod/meshes/arm.ogf" >before
    has before motion_bones
    sh -c "$command" >/dev/null 2>&1
    rules -G "my mod" "my mod/meshes/arm.ogf" >after
    lacks after motion_bones
    equal 'wing root ear upper' "$(values "my mod/meshes/a/arm.omf" bone)"
    xr-bone -i --rename ear=horn "my mod/meshes/a/arm.omf" >/dev/null
    exits 0 '' xr-bone -i --rename ear=horn "my mod/meshes/arm.ogf"
    lacks stderr 'no longer fit'
}

test_what_cannot_be_done_writes_nothing() {
    arm
    for file in arm.ogf arm.object arm.omf; do
        out=out.${file#*.}
        exits 1 'there is no bone `leg`' xr-bone --rename leg=foot -o "$out" "$file"
        exits 1 'there is no bone `leg*`' xr-bone --delete tail --delete 'leg*' -o "$out" "$file"
        exits 1 'there is no bone `leg`' xr-bone --add foot --parent leg -o "$out" "$file"
        exits 1 '`root` is the root bone' xr-bone --delete '*' -o "$out" "$file"
        exits 1 'a bone `tail` already' xr-bone --rename hand=tail -o "$out" "$file"
        exits 1 'a bone `Hand` already' xr-bone --add Hand --parent root -o "$out" "$file"
        exits 1 'none of the bones' xr-bone --like chest.ogf -o "$out" "$file"
        # shellcheck disable=SC2046 # one word for each option
        xr-bone $(seq -f --add=b%g 59) --parent root -o "full.${file#*.}" "$file"
        exits 1 'there would be 65 bones' xr-bone --add last --parent root -o "$out" "full.${file#*.}"
        absent "$out"
    done
    edited chest.ogf awk -F '\t' -v OFS='\t' '$2 == "vertex" { $NF = 1 } $2 != "dumped_index"' >lid.ogf
    exits 1 'own all triangles' xr-bone --delete lid lid.ogf
    head -c 3000 arm.ogf >cut.ogf
    exits 1 '' xr-bone --rename hand=palm -o out.ogf cut.ogf
    absent out.ogf
}

test_wrong_usage() {
    exits 2 'expected --rename, --delete' xr-bone a.ogf
    exits 2 'expects OLD=NEW' xr-bone --rename a a.ogf
    exits 2 'expected the name of a bone' xr-bone --rename a= a.ogf
    exits 2 'two new names' xr-bone --rename a=b --rename A=c a.ogf
    exits 2 'at most 63 letters' xr-bone --rename "a=$(printf '%064d' 0)" a.ogf
    exits 2 'expected one --parent' xr-bone --add a a.ogf
    exits 2 'needs --delete' xr-bone --keep-mesh --rename a=b a.ogf
}

test_files_in_a_folder_need_not_have_the_bone() {
    arm
    mkdir mod
    cp arm.ogf chest.ogf mod
    equal "mod/chest.ogf:.${TAB}bone${TAB}lid${TAB}cover" "$(xr-bone -n --rename lid=cover mod)"
    xr-bone -C out --rename lid=cover mod
    equal out/mod/chest.ogf "$(find out -type f)"
    exits 1 'no file has any' xr-bone -i --delete leg mod
    exits 1 'no file has a bone `leg`' xr-bone -n --delete leg --delete lid mod
    cmp mod/chest.ogf chest.ogf
}

test_real_models_survive_edits() {
    needs_corpus
    find "$XR_CORPUS/xray" -name '*.ogf' ! -name '*v3*' | sort >files
    while IFS= read -r file; do
        cp "$file" real.ogf
        last=$(xr-dump -k name -p bones real.ogf | sed 1d | tail -n 1 | cut -f 3)
        [ -n "$last" ] || continue
        xr-bone --rename "$last=other" real.ogf 2>/dev/null | xr-bone --rename "other=$last" 2>/dev/null | cmp - real.ogf
        xr-bone --delete "$last" --keep-mesh -o new.ogf real.ogf 2>/dev/null
        lints_as_well real.ogf new.ogf
        xr-bone --delete "$last" -o new.ogf real.ogf 2>stderr || has stderr 'own all triangles'
        lints_as_well real.ogf new.ogf
        rm -f real.ogf
    done <files
}

test_motions_take_their_parents_from_a_model_in_a_folder_or_archive() {
    arm
    mkdir -p mod/meshes
    cp arm.ogf arm.omf mod/meshes
    xr-db -c -C mod mod.db meshes 2>/dev/null
    xr-dump arm.ogf >arm.txt
    xr-bone --delete hand -C wanted arm.ogf arm.omf
    equal 'root tail upper' "$(values wanted/arm.omf bone | tr ' ' '\n' | sort | xargs)"
    xr-bone --delete hand -C out mod
    cmp wanted/arm.omf out/mod/meshes/arm.omf
    xr-bone --delete hand -C out mod.db
    cmp wanted/arm.omf out/meshes/arm.omf
    xr-bone --delete hand -C out arm.txt arm.omf
    cmp wanted/arm.omf out/arm.omf
}

test_motions_in_the_same_folder_get_no_advice() {
    fixture chest.ogf chest.omf
    mkdir -p mod/meshes/props
    xr-set -o mod/meshes/chest.ogf 'motion_ref=props\chest' chest.ogf
    cp chest.omf mod/meshes/props
    exits 0 'no longer fit' xr-bone --rename lid=cover -n mod/meshes/chest.ogf
    exits 0 '' xr-bone --rename lid=cover -n mod
    lacks stderr 'no longer fit'
}

test_like_passes_over_other_skeletons_in_a_folder() {
    arm
    reversed
    fixture chest.omf
    mkdir mod
    cp arm.omf chest.omf mod
    xr-bone --rename upper=a --rename hand=b --rename finger=c -o mod/other.omf arm.omf
    exits 0 'passes over this file' xr-bone --like reversed.ogf -C out mod
    equal out/mod/arm.omf "$(find out -type f)"
}

test_a_deleted_box_that_held_other_bones_is_made_up_for() {
    fixture chest.ogf
    xr-bone --add spare --parent lid chest.ogf | xr-set 'bounds_half_size=0 0 0' |
        xr-set -p bones/spare 'bounds_half_size=1 1 1' -o odd.ogf
    xr-bone --delete spare -o new.ogf odd.ogf
    near '0.52 0.205 0.32' "$(values new.ogf bounds_half_size | cut -d ' ' -f 1-3)"
}

test_like_takes_a_model_in_an_archive() {
    arm
    reversed
    mkdir -p stock/meshes
    cp reversed.ogf stock/meshes
    xr-db -c stock.db stock 2>/dev/null
    xr-bone --like stock.db:meshes/reversed.ogf -o new.ogf arm.ogf
    equal 'root tail finger hand upper' "$(bones_of new.ogf)"
    exits 1 'the archive has no such file' xr-bone --like stock.db:meshes/none.ogf -n arm.ogf
}
