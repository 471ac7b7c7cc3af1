# shellcheck shell=sh

make_tree() {
    mkdir -p tree/meshes/Props tree/textures/пусто tree/levels/a 'tree/configs/a b'
    fixture chest.ogf
    cp chest.ogf tree/meshes/Props/Chest.ogf
    cp chest.ogf tree/meshes/copy.ogf
    seq 60000 >tree/configs/Сундук.ltx
    seq 60000 >tree/levels/a/level.geom
    echo x >'tree/configs/a b/[1] 5%.txt'
    : >tree/empty
    echo dash >tree/-
}

# one_entry NAME_IN_HEX: an archive in which that name holds "hi\n".
one_entry() {
    length=$(($(printf '%s' "$1" | tr -d ' ' | wc -c) / 2))
    hex 00000000 03000000 68690a 01000000 "$(printf '%02x000000 %02x00' $((length + 18)) \
        $((length + 16)))" 03000000 03000000 7a7a6fed "$1" 08000000
}

names() {
    xr-db -t "$@" | cut -f 1 | tr '\n' ' ' | sed 's/ $//'
}

test_the_smallest_archive_is_read_and_reproduced() {
    one_entry 612e747874 >a.db
    equal "a.txt${TAB}3${TAB}3${TAB}ed6f7a7a${TAB}8" "$(xr-db -t a.db)"
    equal "name${TAB}size${TAB}stored${TAB}crc${TAB}offset" "$(xr-db -t --header a.db | head -n 1)"
    xr-db -x a.db
    equal hi "$(cat a.txt)"
    xr-db -c --game soc - a.txt | cmp - a.db
}

test_the_older_layouts_are_read_and_reproduced() {
    echo hi >a.txt
    data='00000000 03000000 68690a 01000000'
    hex "$data" 16000000 612e74787400 7a7a6fed 08000000 03000000 03000000 >2945.old
    hex "$data" 12000000 612e74787400 08000000 03000000 03000000 >2215.old
    hex "$data" 12000000 612e74787400 01000000 08000000 03000000 >1114.old
    for variant in 2945 2215 1114; do
        equal hi "$(xr-db -xO $variant.old)"
        xr-db -c --variant $variant - a.txt | cmp - $variant.old
    done
    equal - "$(xr-db -t 2215.old | cut -f 4)"
}

test_create_then_extract_is_the_identity() {
    make_tree
    for variant in cop soc soc-ru soc-ww 2945 2215 1114; do
        for how in '' --compress; do
            xr-db -c --variant $variant $how packed tree
            equal "variant${TAB}$variant" "$(xr-db --info packed | head -n 1)"
            xr-db -x -C "$variant$how" packed
            diff -r tree "$variant$how"
        done
    done
}

test_an_empty_folder_is_an_empty_archive() {
    mkdir tree
    xr-db -c --variant soc-ru a.db tree 2>said
    has said 'too small for a scrambled table'
    exits 0 '' xr-db -t a.db
    equal '' "$(cat stdout)"
}

test_pipes_work_both_ways() {
    make_tree
    xr-db -c a.db tree
    xr-db -c tree | cmp - a.db
    xr-db -c -o b.db -C tree
    cmp a.db b.db
    xr-db -c --compress - tree | xr-db -x -C out
    diff -r tree out
    xr-db -xO - '*/chest.ogf' <a.db | xr-dump | xr-pack | cmp - chest.ogf
}

test_equal_files_are_shared_and_streamed_ones_stay_plain() {
    make_tree
    # These two have one CRC.
    printf plumless >tree/a
    printf buckeroo >tree/b
    xr-db -c --compress a.db tree
    equal 1 "$(xr-db -t a.db meshes | cut -f 5 | uniq | wc -l)"
    equal 1 "$(xr-db -t a.db a b | cut -f 4 | uniq | wc -l)"
    equal plumlessbuckeroo "$(xr-db -xO a.db a b)"
    equal '1 0' "$(xr-db -t a.db '*.ltx' '*.geom' | awk '{ print $3 < $2 }' | xargs)"
}

test_globs_ignore_case_and_slashes() {
    make_tree
    xr-db -c a.db tree
    equal meshes/Props/Chest.ogf "$(names a.db 'MESHES\props/')"
    equal 'meshes/Props/Chest.ogf meshes/copy.ogf' "$(names a.db '*.og[f]')"
    equal configs/Сундук.ltx "$(names a.db '*/сУН?ук.*')"
    equal 'configs/a b/[1] 5%25.txt' "$(names a.db './configs/a b/[1] 5%.txt')"
    exits 1 'no entry matches' xr-db -x -C out a.db mesh empty
    equal out/empty "$(find out -type f)"
}

test_later_archives_replace_earlier_ones() {
    mkdir old new all
    echo old >old/a.txt
    echo new >new/a.txt
    xr-db -c all/g.db0 old
    xr-db -c all/g.db1 new
    xr-db -x all/g.db0 all/g.db1 '*.txt'
    equal new "$(cat a.txt)"
    echo 'some thumbnails' >all/Thumbs.db
    equal 'all/g.db0 a.txt all/g.db1 a.txt' "$(xr-db -t all | cut -f 1,2 | xargs)"
}

test_no_name_leads_outside() {
    mkdir in
    # ../a  ..\a  b\..\..\a  /a  \a  c:a  and one with a NUL
    for name in 2e2e2f61 2e2e5c61 625c2e2e5c2e2e5c61 2f61 5c61 633a61 610062; do
        one_entry $name >bad.db
        exits 1 'its name ' xr-db -x -C in/out bad.db
        equal '' "$(find in -type f)"
    done
}

test_no_link_leads_outside() {
    mkdir -p tree/away/deep tree/near out/real outside
    echo 1 | tee tree/away/deep/a tree/near/a tree/file >/dev/null
    echo kept >outside/file
    ln -s ../outside out/away
    ln -s ../outside/file out/file
    ln -s real out/near
    xr-db -c a.db tree
    exits 1 'out/away is a link that leads outside' xr-db -x -C out a.db
    equal 'file kept 1' "$(ls outside) $(cat outside/file) $(cat out/real/a)"
}

test_a_wrong_crc_costs_only_that_file() {
    mkdir tree out
    echo first >tree/a
    echo second >tree/b
    echo old >out/a
    xr-db -c --game soc a.db tree
    poke a.db 8 46
    exits 1 'a.db: a: its CRC is ' xr-db -x -C out a.db
    equal 'old second a b' "$(cat out/a out/b | xargs) $(find out -type f | cut -c 5- | sort | xargs)"
    exits 1 'its CRC' xr-db -xO a.db
    equal second "$(cat stdout)"
    exits 1 'its CRC' xr-db -xn -C dry a.db
    equal dry/b "$(cat stdout)"
    absent dry
    equal First "$(xr-db -xO --ignore-crc a.db a)"
}

test_damage_is_named() {
    fixture chest.ogf
    exits 1 'not a game archive' xr-db -t chest.ogf
    exits 1 'not a game archive' xr-db -t /dev/null
    exits 1 'No such file' xr-db -t missing.db
    xr-db -c --compress --variant soc-ww a.db chest.ogf
    head -c 100 a.db >short.db
    exits 1 'cut short' xr-db -t short.db
    cp a.db table.db
    poke table.db $(($(xr-db -t a.db | cut -f 3) + 19)) ff
    exits 1 'the file table is damaged' xr-db -t table.db
    poke a.db 8 10ffff
    exits 1 'its LZO stream is damaged' xr-db -x -C out a.db
    one_entry 61 >far.db
    cp far.db huge.db
    poke far.db 34 09
    exits 1 'lies outside' xr-db -t far.db
    poke huge.db 21 ffffffff
    exits 1 'could unpack to' xr-db -xO huge.db
}

test_names_are_stored_as_asked() {
    mkdir -p tree/Meshes tree/other
    echo a >tree/Meshes/Я.ogf
    echo b >tree/other/b
    xr-db -c tree/a.db -C tree Meshes ./Meshes/Я.ogf
    equal Meshes/Я.ogf "$(names tree/a.db)"
    xr-db -c --lower-case tree/a.db tree
    equal 'meshes/я.ogf other/b' "$(names tree/a.db)"
    echo c >tree/other/B
    exits 0 'this hides' xr-db -c a.db tree/other
    exits 1 'its name would be that of' xr-db -c --lower-case a.db tree/other
}

test_a_name_that_cannot_be_stored_keeps_the_old_archive() {
    echo old >a.db
    set -- 日本
    if system_has odd_names; then set -- "$@" 'a:b' 'a\b' "a${TAB}b"; fi
    for name; do
        mkdir tree
        echo x >"tree/$name"
        exits 1 'its name has' xr-db -c a.db tree
        rm -r tree
    done
    exits 1 'No such file' xr-db -c a.db missing
    exits 1 'name it from -C' xr-db -c a.db ../x
    equal old "$(cat a.db)"
}

test_a_forgotten_archive_name_replaces_nothing() {
    echo a | tee a.ltx >b.ltx
    exits 1 'is no archive' xr-db -c a.ltx b.ltx
    equal a "$(cat a.ltx)"
    equal 'a.ltx b.ltx' "$(xr-db -c -C . a.ltx b.ltx | names -)"
}

test_header_keys_can_be_set() {
    echo a >a
    xr-db -c --set auto_load=no --set AUTO_LOAD=false --set 'creator="Я; и ты"' a.db a
    xr-db --info a.db >info
    has info "AUTO_LOAD${TAB}false"
    has info "creator${TAB}\"Я; и ты\""
    has info "entry_point${TAB}\$fs_root\$\\gamedata\\"
    lacks info auto_load
}

test_volumes_are_complete_archives() {
    mkdir tree
    for n in 1 2 3; do seq $n 75000 >tree/$n; done
    equal 'v.db0 v.db1' "$(xr-db -cn --split 1 v.db tree | xargs)"
    absent v.db0
    xr-db -c --split 1 v.db tree
    equal '1 2|3' "$(names v.db0)|$(names v.db1)"
    xr-db -x -C out v.db*
    diff -r tree out
    exits 0 'v.db1 is not one of the new volumes' xr-db -c --split 2 v.db tree
}

test_too_much_is_refused_before_writing() {
    mkdir tree
    for n in 1 2 3; do dd of=tree/$n bs=1048576 seek=1500 count=0 </dev/null 2>/dev/null; done
    exits 1 'use --split' xr-db -c a.db tree
    absent a.db
}

test_a_failed_write_is_an_error() {
    make_tree
    xr-db -c a.db tree
    exits 1 'No space' xr-db -c -o /dev/full tree
    exits 1 'No space' xr-db -xO -o /dev/full a.db
    exits 1 'chest.ogf is not a folder' xr-db -x -C chest.ogf a.db
}

test_wrong_usage() {
    exits 2 'choose one' xr-db a.db
    exits 2 'choose one' xr-db -tx a.db
    exits 2 'go with -c' xr-db -x --compress a.db
    exits 2 'is missing' xr-db -c a.db
    exits 2 'KEY=VALUE' xr-db -c --set creator a.db .
    exits 2 'needs a header' xr-db -c --game soc --set a=b a.db .
}

test_the_corpus_extracts_with_matching_crcs() {
    needs_corpus
    for pair in cop.db:cop soc_ru.db0:soc-ru soc_ww.db0:soc-ww; do
        archive=$XR_CORPUS/archive/${pair%:*}
        equal "variant${TAB}${pair#*:}" "$(xr-db --info "$archive" | head -n 1)"
        xr-db -x -C "${pair#*:}" "$archive"
        equal "$(xr-db -t "$archive" | wc -l)" "$(find "${pair#*:}" -type f | wc -l)"
    done
    diff -r soc-ru soc-ww
    cmp cop/meshes/monsters/dog/dog_black_dead.ogf \
        "$XR_CORPUS/xray/burguois+Radium/gamedata/meshes/monsters/dog/dog_black_dead.ogf"
}

test_a_root_that_the_game_would_miss_is_pointed_out() {
    mkdir -p gamedata/meshes gamedata/textures
    echo a >gamedata/meshes/a.ogf
    exits 0 'try -C gamedata' xr-db -c a.db gamedata/meshes
    exits 0 'try -C gamedata' xr-db -c b.db gamedata/meshes gamedata/textures
    exits 0 '' xr-db -c c.db gamedata/
    lacks stderr try
}
