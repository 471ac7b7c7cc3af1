# shellcheck shell=sh disable=SC2016

test_split_then_join_is_the_same_file() {
    fixture chest.omf flag.skls chest.ogf
    xr-split -C omf chest.omf
    equal 'omf/idle.omf omf/open.omf' "$(echo omf/*)"
    xr-join omf | cmp - chest.omf
    xr-split -C skl flag.skls
    xr-join skl/still.skl skl/turn.skl | cmp - flag.skls
    printf junk >>chest.ogf
    xr-split --chunks -C chunks chest.ogf
    xr-join chunks | cmp - chest.ogf
    cmp chunks/chest.ogf.000.0x1.chunk chest.ogf 0 8 2>&1 | grep -q EOF
}

test_models_are_split_into_motion_and_bone_files() {
    fixture chest.ogf chest.omf yard.details blade.dm flag.object flag.skls flag.bones
    xr-split -C parts chest.ogf
    cmp parts/chest.omf chest.omf
    xr-split -C parts yard.details
    cmp parts/yard_0.dm blade.dm
    xr-join -o whole.object flag.object flag.skls flag.bones
    xr-split -C source whole.object
    cmp source/whole.bones flag.bones
    equal source/turn.skl "$(xr-split -n -C source -m 't*' whole.object)"
    exits 1 '-m matches none of the motions' xr-split -m absent flag.skls
    exits 1 'try --chunks' xr-split blade.dm
}

test_names_stay_in_the_folder_and_come_back() {
    fixture flag.skls
    xr-set name='../a b' flag.skls >odd.skls
    xr-split -C parts odd.skls
    equal 'parts/_._a b.skl parts/_._a b~2.skl' "$(echo parts/*)"
    xr-join parts | cmp - odd.skls
    mv 'parts/_._a b.skl' walk.skl
    equal walk "$(xr-join walk.skl | values - name)"
}

test_a_split_file_never_replaces_its_source() {
    fixture chest.omf
    cp chest.omf idle.omf
    exits 1 'would replace it' xr-split idle.omf
    cmp idle.omf chest.omf
}

test_tracks_are_reordered_by_bone() {
    fixture chest.omf
    xr-dump chest.omf | awk '$2=="track"{$3=1-$3} $1~/\/body$/{held=held $0 "\n"; next}
        $1!~/\/lid$/{printf "%s", held; held=""} 1' | xr-pack -o swapped.omf
    exits 0 'replaces the motion `open`' xr-join -o out.omf chest.omf swapped.omf
    cmp out.omf chest.omf
    xr-sub bone lid top chest.omf >other.omf
    exits 1 'it lacks `lid`' xr-join -o none.omf chest.omf other.omf
    absent none.omf
}

test_partitions_are_matched() {
    fixture chest.omf
    two='s/^partitions\/default\tbone\tlid/partitions\/top name top\npartitions\/top bone lid/
        s/^partitions\/default\ttrack\t1/partitions\/top track 1/'
    edited chest.omf sed "$two; /mark\|interval/d; s/version\t4/version 3/" >first.omf
    xr-dump first.omf | awk '$1=="partitions/default"{held=held $0 "\n"; next}
        $1~/^motions/{printf "%s", held; held=""} $2=="bone_or_part"{$3=0} 1' | xr-pack -o second.omf
    equal '1 1' "$(xr-join first.omf second.omf | values - bone_or_part)"
}

test_the_version_rises_only_when_asked() {
    fixture chest.omf
    xr-omf2skls -m idle chest.omf | xr-skls2omf --game soc -o old.omf
    xr-omf2skls -m open chest.omf | xr-skls2omf --hq -o new.omf
    exits 0 'unless you use --game cop; marks left out: 1' xr-join -o soc.omf old.omf new.omf
    has stderr 'rounded to 8 bits: 1'
    equal 3 "$(values soc.omf version,mark)"
    equal translation_present "$(values soc.omf track_flags motions/open/body | cut -d ' ' -f 1)"
    xr-dump soc.omf >records
    lacks records translation_16
    near "$(xr-skl2txt -m open new.omf | cut -f 3-)" "$(xr-skl2txt -m open soc.omf | cut -f 3-)" 1e-3
    exits 0 '' xr-join --game cop -o cop.omf old.omf new.omf
    equal '4 Creak' "$(values cop.omf version,mark)"
    equal 4 "$(xr-join new.omf old.omf | values - version)"
    xr-join --game soc cop.omf | cmp - soc.omf
    edited "$FIXTURES/chest.ogf.txt" sed -E '/^(params|partitions|motions)/d; s/_anim/_rigid/; s/short$/long/' >soc.ogf
    equal 3 "$(xr-join soc.ogf new.omf | values - version params)"
}

test_bones_in_partitions_are_put_in_lower_case() {
    fixture chest.omf
    xr-sub bone lid LID chest.omf >upper.omf
    exits 0 'lower case, as the engine needs: 1' xr-join -o out.omf upper.omf chest.omf
    cmp out.omf chest.omf
}

test_keep_params_keeps_the_old_settings() {
    fixture chest.omf flag.skls
    for old in chest.omf flag.skls; do
        xr-set --delete mark "$old" | xr-set speed=3 | xr-set flags=idle >new
        xr-join --keep-params "$old" new | cmp - "$old"
        equal '3 3' "$(xr-join "$old" new | values - speed)"
    done
}

test_motions_go_into_a_model_unless_they_would_be_hidden() {
    fixture chest.ogf chest.omf flag.skls
    edited chest.ogf sed -E '/^(params|partitions|motions)/d; s/_anim/_rigid/' >rigid.ogf
    xr-join rigid.ogf chest.omf | cmp - chest.ogf
    xr-set motion_ref=a rigid.ogf >referring.ogf
    exits 1 'would hide' xr-join referring.ogf chest.omf
    exits 1 'xr-skls2omf' xr-join rigid.ogf flag.skls
    exits 1 'does not go by the name' xr-join -o wrong.omf flag.skls
    xr-sub bone lid top chest.omf >other.omf
    exits 1 'no bone `top`' xr-join rigid.ogf other.omf
}

test_bones_go_into_a_compiled_model_with_their_limits_turned() {
    fixture chest.ogf flag.bones
    xr-sub name,bone flag lid flag.bones >lid.bones
    exits 0 'bones that the model lacks are left out: 1' xr-join -o out.ogf chest.ogf lid.bones
    equal '-1 0.5 1 1 2' "$(values out.ogf limit_x,mass bones/lid)"
    exits 1 'none of its bones' xr-join chest.ogf flag.bones
}

test_corpus_motions_survive_split_and_join() {
    needs_corpus
    find "$XR_CORPUS/xray" -name '*.skls' -o -name '*.omf' ! -name '*hand_bizon*' |
        while IFS= read -r file; do
            rm -rf parts
            xr-split -C parts "$file"
            xr-join -o joined parts
            for version in "$file" joined; do
                xr-dump "$version" | grep -av "${TAB}stored_\|^params\|columns" | sort -s -t / -k 2,2 | cksum
            done | uniq | wc -l | grep -qx 1 || fail "$file"
        done
}
