# shellcheck shell=sh disable=SC2016
# The libraries such as particles.xr, .ppe and .seq: editing, splitting and joining them.
# shellcheck source=tests/library_lib.sh
. "$TESTS_DIR/library_lib.sh"

items() {
    xr-info --items "$1" | cut -f 3 | tr '\\\n' '/ ' | sed 's/ $//'
}

test_a_renamed_shader_is_renamed_in_the_list_of_names_too() {
    spelled library/shaders a.xr
    edited a.xr sed 's/own.lit/own\\glow/g' >by_sed.xr
    xr-sub name own/lit own/glow a.xr | cmp - by_sed.xr
    xr-set -p 'shaders/*' name=own/glow a.xr | cmp - by_sed.xr
    equal 2 "$(tr '\0' '\n' <by_sed.xr | grep -ac 'own.glow$')"
    lacks by_sed.xr 'own\lit'
    exits 1 'there is room for 127' xr-sub name own/lit "$(printf '%0128d' 0)" a.xr
}

test_junk_after_a_name_makes_way_and_comes_back() {
    spelled library/shaders a.xr
    xr-set computer=desk a.xr >short.xr
    xr-set computer=laptop_on_a_desk short.xr | xr-set computer=desk | cmp - short.xr
    xr-set computer=workstation_of_someone_far short.xr | cmp - a.xr
}

test_one_edit_changes_an_action_for_the_game_and_the_editor() {
    spelled library/particle_actions a.xr
    exits 0 'set only in' xr-set single_size=0 a.xr
    xr-set rate=250 a.xr >b.xr 2>said
    lacks said warning
    equal '250 250' "$(values b.xr rate)"
    equal 2 "$(od -An -v -tx1 b.xr | tr -d ' \n' | sed 's/00007a43/\n/g' | wc -l)"
}

test_an_unknown_action_keeps_its_list_raw() {
    spelled library/particles a.xr
    poke a.xr 87 63
    exits 1 'action of type 99' xr-dump a.xr
    has stdout 'effects/fx\spark/0x4	raw'
    xr-pack stdout | cmp - a.xr
}

test_edits_that_contradict_the_rest_are_refused() {
    spelled library/gamemtl a.xr
    xr-dump a.xr | grep -v '^materials/objects' >records
    exits 1 'material id that the library lacks' xr-pack records
    xr-dump a.xr | grep -v 'objects.can' | xr-pack >b.xr
    equal materials/bush "$(items b.xr)"
    exits 1 'has the id 7 too' xr-sub material_id 2 7 a.xr
    spelled library/particle_actions a.xr
    xr-dump a.xr | sed '/max_particles/a effects/all effect_flags framed' >records
    exits 1 'the effect has no frame' xr-pack records
}

test_a_library_is_known_by_its_name_only_if_that_is_whole() {
    echo text | tee particles.xr >other.xr
    exits 1 '' xr-info particles.xr other.xr
    equal 'particles raw' "$(cut -f 2 stdout | xargs)"
}

test_a_library_dumped_as_chunks_still_packs() {
    spelled library/lanims a.xr
    xr-dump -f chunks a.xr | xr-pack | cmp - a.xr
}

test_a_sequence_keeps_its_spacing_and_takes_new_frames() {
    for text in '\357\273\277 5\r\n\r\na\\b \t\nc\r' '5' '5\ra\\b\r' 'cycled\n5\n\na\\b  ' 'cycled'; do
        # shellcheck disable=SC2059 # the format is the data
        printf "$text" >a.seq
        exits 0 '' xr-dump a.seq
        lacks stdout "${TAB}raw$TAB"
        xr-pack stdout | cmp - a.seq
    done
    printf '5\na\\b ' >a.seq
    equal "$(printf '5\na\\b \nc\\d')" "$(edited a.seq sed '$i . texture c/d')"
    exits 1 'divide by zero' xr-set fps=0 a.seq
}

test_other_text_is_no_sequence() {
    for text in '5\nplain words' '5\na\\b = 1' '5'; do
        # shellcheck disable=SC2059 # the format is the data
        [ "$(printf "$text" | xr-info | cut -f 2)" != seq ] || fail "taken for a .seq: $text"
    done
}

test_split_and_join_give_each_library_back() {
    for name in gamemtl shaders shaders_xrlc lanims lanims_0 particle_actions; do
        spelled "library/$name" a.xr
        xr-split -C "$name" a.xr
        exits 0 '' xr-join -o b.xr "$name"
        cmp a.xr b.xr
    done
    equal 'pulse 000a own/lit' "$(items shaders/shaders/own/lit.xr)"
    absent shaders/matrices
}

test_split_chooses_items_by_name() {
    spelled library/particles a.xr
    xr-split -C parts --name '*burst' a.xr
    equal parts/groups/fx/burst.xr "$(find parts -type f)"
    exits 1 'matches none of the items' xr-split -C parts --name x a.xr
    exits 1 'choose its items with --name' xr-split -C parts -m x a.xr
}

test_parts_get_names_that_windows_can_store() {
    spelled library/lanims a.xr
    xr-set 'name=con\Aux.1' a.xr >n1.xr
    xr-set 'name=dots..\space \last.' a.xr >n2.xr
    xr-set 'name=console\lpt1' a.xr >n3.xr
    xr-join -o all.xr n1.xr n2.xr n3.xr
    xr-split -C parts all.xr
    equal 'con_/Aux_.1.xr console/lpt1_.xr dots._/space_/last..xr' \
        "$(cd parts/* && find . -type f | cut -c 3- | sort | xargs)"
    xr-join all.xr parts | cmp - all.xr
}

test_names_that_lead_to_one_path_and_names_that_repeat() {
    spelled library/lanims a.xr
    xr-set name=a:b a.xr >n1.xr
    xr-set name=A_b a.xr >n2.xr
    xr-set name=../a a.xr >n3.xr
    xr-join -o all.xr n1.xr n2.xr n3.xr
    xr-split -C parts all.xr
    equal 'A_b.2.xr __/a.xr a_b.xr' "$(cd parts/* && find . -type f | cut -c 3- | LC_ALL=C sort | xargs)"
    xr-join all.xr parts | cmp - all.xr
    xr-sub name A_b a:b all.xr >twice.xr
    xr-split -C repeats twice.xr
    xr-join -o back.xr repeats
    equal '../a a:b a:b' "$(items back.xr)"
}

test_a_later_item_replaces_one_of_its_name_by_the_engines_rule_of_case() {
    spelled library/senvironment a.xr
    changed a.xr b.xr '$3 == "tunnel" { $3 = "TUNNEL" } $1 ~ /tunnel/ && $2 == "room" { $3 = 9 } 1'
    exits 0 'replaces the sound environment `TUNNEL`' xr-join -o c.xr a.xr b.xr
    lacks stderr '`old`'
    cmp b.xr c.xr
    spelled library/lanims l.xr
    xr-set name=Lamp/blink l.xr | xr-join -o c.xr l.xr -
    equal 'lamp/blink Lamp/blink' "$(items c.xr)"
    exits 1 'only others of its own format' xr-join -o c.xr a.xr l.xr
}

test_colours_of_an_old_light_animation_are_converted() {
    spelled library/lanims a.xr
    spelled library/lanims_0 b.xr
    xr-join -o c.xr a.xr b.xr
    equal '03 02 01 04' "$(tail -c 4 c.xr | od -An -tx1 | xargs)"
}

test_a_shader_keeps_its_own_matrix() {
    spelled library/shaders a.xr
    changed a.xr b.xr '$2 == "name" && $1 ~ /^shaders/ { $3 = "new" } $2 == "matrix_flags" { $3 = 4 } 1'
    exits 0 'is added as `000a_2`' xr-join -o c.xr a.xr b.xr b.xr
    equal 'pulse 000a 000a_2 own/lit new' "$(items c.xr)"
    equal '000a 000a_2 derived' "$(values c.xr matrix_ref,name_list)"
    equal 'scale scroll' "$(values c.xr matrix_flags)"
}

test_joined_effects_have_the_form_of_one_game() {
    spelled library/particles soc.xr
    spelled library/particle_actions cop.xr
    exits 0 'lose their time_from and time_to: 1' xr-join -o a.xr soc.xr cop.xr
    equal '' "$(values a.xr time_to)"
    passes --game soc a.xr
    exits 0 'converted for the games after SoC: 1' xr-join --game cop -o b.xr soc.xr
    equal '0 1 1 0 1' "$(values b.xr time_from,time_to,action_version)"
    passes b.xr
    xr-join --game soc b.xr | cmp - soc.xr
}

test_joined_materials_keep_their_ids_or_are_named() {
    spelled library/gamemtl a.xr
    changed a.xr b.xr '$3 == "materials\\bush" { $3 = "reeds" } $2 == "material_id" && $3 == 2 { $3 = 3 }
        $2 == "material_ids" { $3 = 3 } 1'
    exits 0 '`reeds` gets the id 8 instead of 7; a level.cform' xr-join -o c.xr a.xr b.xr
    has stderr '`objects\can` gets the id 2 instead of 3'
    has stderr 'such pairs that no input has: 1'
    equal '9 6 7 2 8' "$(values c.xr next_material_id,next_pair_id,material_id)"
    equal '2 7 4 2 8 5' "$(values c.xr material_ids,pair_id)"
    changed a.xr b.xr '$3 == "materials\\bush" { $3 = "reeds" } $2 == "material_id" && $3 == 7 { $3 = 20 }
        $2 == "material_ids" { $4 = 20 } 1'
    exits 0 '' xr-join -o c.xr a.xr b.xr
    lacks stderr 'gets the id'
    equal '21 7 2 20' "$(values c.xr next_material_id,material_id)"
}

test_the_part_of_a_pair_does_not_undo_an_edit_of_its_material() {
    spelled library/gamemtl a.xr
    xr-split -C parts a.xr
    xr-set -i friction=9 parts/materials/objects/can.xr
    xr-sub -i sound hit/can hit/tin parts/pairs
    exits 0 'pairs of game materials replaced: 1' xr-join -o b.xr a.xr parts
    xr-set -p 'materials/objects*' friction=9 a.xr | xr-sub sound hit/can hit/tin | cmp - b.xr
}

# The items of a .ppe are its keys, and those of an .ogg its pages.
count_items() {
    case $2 in
    ppe) xr-dump -k key "$1" | wc -l ;;
    seq) xr-dump -k texture "$1" | wc -l ;;
    ogg) tr -c 'OgS' '\n' <"$1" | grep -c OggS ;;
    gamemtl) xr-dump -k material_id,pair_id "$1" | wc -l ;;
    *) xr-info --items "$1" | grep -vc "${TAB}matrices$TAB" ;;
    esac
}

test_real_files_agree_with_another_reader() {
    needs_corpus
    awk '$2 ~ /^(gamemtl|shaders|shaders_xrlc|particles|lanims|senvironment|ppe|seq|ogg)$/' \
        "$XR_CORPUS/GAME.tsv" >rows
    [ "$(wc -l <rows)" -ge 9 ] || fail "GAME.tsv has too few such files"
    while IFS=$TAB read -r file format version count references first; do
        file=$XR_CORPUS/$file
        exits 0 '' xr-dump - <"$file"
        xr-pack stdout | cmp - "$file"
        equal '' "$(awk '$2 == "raw" && $1 !~ /^(audio|code_books|comments)/' stdout | head -n 1)"
        equal "$file $format $(echo "$version" | sed 's/^[a-z]*$/-/') $count" \
            "$file $(xr-info - <"$file" | cut -f 2,3 | xargs) $(count_items "$file" "$format")"
        awk -F '\t' -v format="$format" '$2 ~ /^(texture|shader|sound|particles)$/ && $3 !~ /^(\$|$)/ {
            if (format == "seq") sub(/\.tga$/, "", $3)
            print $2 ":" $3 }' stdout |
            LC_ALL=C sort -u >names
        equal "$file $references ${first#-}" "$file $(wc -l <names) $(head -n 5 names | paste -s -d '|')"
    done <rows
}
