# shellcheck shell=sh

rigid_chest() {
    grep -Ev '^(params|partitions|motions|userdata)' "$FIXTURES/chest.ogf.txt" |
        sed 's/skeleton_anim/skeleton_rigid/' | xr-pack -o rigid.ogf
}

test_references_come_and_go_with_the_type() {
    rigid_chest
    cp rigid.ogf model.ogf
    equal 'model.ogf:motion_refs motion_ref - a\b,c' \
        "$(xr-set -i motion_ref='a/b.omf, c' model.ogf | tr '\t' ' ')"
    equal skeleton_anim "$(values model.ogf type header)"
    xr-set -i --add motion_ref=C,d model.ogf
    xr-set -i --delete motion_ref=A/B model.ogf
    equal 'c d' "$(values model.ogf motion_ref)"
    exits 1 'record matches' xr-set -i --delete motion_ref=absent model.ogf
    xr-set -i --delete motion_ref model.ogf
    cmp model.ogf rigid.ogf
}

test_references_take_the_form_of_the_game() {
    rigid_chest
    edited rigid.ogf sed 's/tag\tshort/tag\tlong/' | xr-set motion_ref=a,b >soc.ogf
    equal 'a b' "$(values soc.ogf motion_ref motion_refs_soc)"
    xr-set --game cop --add motion_ref=c soc.ogf >cop.ogf
    equal 'a b c' "$(values cop.ogf motion_ref)"
    equal 'a b c' "$(values cop.ogf motion_ref motion_refs)"
    exits 1 'at most 47' xr-set motion_ref="$(seq -s , 48)" soc.ogf
    fixture chest.ogf
    exits 0 'hide its own motions: 2' xr-set motion_ref=a chest.ogf
}

test_a_new_chunk_is_not_lost_behind_a_wrong_size() {
    rigid_chest
    poke rigid.ogf 7277 09
    xr-set lod_ref=props/far rigid.ogf >out.ogf
    equal 'props\far' "$(values out.ogf lod_ref)"
    exits 1 '' xr-dump -k stored_size out.ogf
}

test_userdata_comes_from_a_file() {
    rigid_chest
    fixture flag.object
    printf '[a]\nb = ключ\n' >unix.ltx
    printf '\357\273\277[a]\r\nb = ключ\r\n' >windows.ltx
    for model in rigid.ogf flag.object; do
        xr-set userdata=@unix.ltx "$model" >one
        xr-set userdata=@windows.ltx "$model" | cmp - one
        equal '[a] b = ключ c' "$(xr-set --add userdata=c one | values - text)"
        equal '[a] ' "$(xr-set --delete 'userdata=b = ключ' one | values - text)"
        xr-set --delete userdata one | cmp - "$model"
    done
    printf 'b = \352\353\376\367\n' >cp1251.ltx
    equal 'b = ключ ' "$(xr-set userdata=@cp1251.ltx rigid.ogf | values - text userdata)"
    printf 'b = \344\270\255\n' >chinese.ltx
    exits 1 'letters that Windows-1251 lacks' xr-set userdata=@chinese.ltx rigid.ogf
    exits 1 'absent.ltx' xr-set userdata=@absent.ltx rigid.ogf
}

test_the_lod_comes_and_goes() {
    fixture chest.ogf flag.object
    for model in chest.ogf flag.object; do
        xr-set lod_ref=a/b "$model" >with
        equal 'a\b' "$(values with lod_ref)"
        xr-set --delete lod_ref with | cmp - "$model"
    done
}

test_speed_and_flags_of_chosen_motions() {
    fixture chest.omf flag.skls
    equal '1 1.5' "$(xr-set -m 'OP*' speed=1,5 chest.omf | values - speed)"
    equal '2 1' "$(xr-set -p motions/still speed=2 flag.skls | values - speed)"
    xr-set --add flags=idle,sync_part chest.omf | xr-set --delete flags=idle >out.omf
    equal 'sync_part stop_at_end sync_part' "$(values out.omf flags)"
    equal '0 0' "$(xr-set --delete flags out.omf | values - flags)"
    exits 1 'one of fx,stop_at_end' xr-set flags=loop chest.omf
    exits 1 'record matches' xr-set -m absent speed=2 chest.omf
    exits 1 'is a table' xr-set translation=1 chest.omf
    exits 2 'KEY=VALUE' xr-set speed chest.omf
}

test_a_mark_raises_the_version() {
    fixture chest.omf flag.skls
    xr-set --delete mark chest.omf | xr-set version=3 >soc.omf
    xr-set -m open 'mark=Creak 0.05 0.15' soc.omf | cmp - chest.omf
    equal 'Creak Slam' "$(xr-set -m open --add 'mark=Slam 0.1 0.2' chest.omf | values - mark)"
    equal '7 7' "$(xr-set mark=Step flag.skls | values - version)"
}

test_version_3_takes_no_lod_reference() {
    needs_corpus
    exits 1 'version 3 has no place' xr-set lod_ref=a/b "$(find "$XR_CORPUS" -name test_fmt_ogf_v3.ogf)"
}

test_a_wildcard_reference_keeps_its_extension() {
    fixture chest.ogf
    equal 'all\*.omf one' "$(xr-set 'motion_ref=all/*.omf,one.omf' chest.ogf 2>/dev/null | values - motion_ref)"
}

test_a_miss_names_the_option_that_narrowed_the_search() {
    fixture chest.omf
    exits 1 'in the motions that -m names' xr-set -m walk speed=2 chest.omf
    exits 1 'at the paths that -p names' xr-set -p bones speed=2 chest.omf
}
