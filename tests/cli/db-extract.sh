# shellcheck shell=sh
# Which file xr-db -x leaves where archives, or an archive and the disk, have one name.

# packed ARCHIVE TEXT NAME...: each of those files holds the text.
packed() {
    archive=$1 text=$2
    shift 2
    for name; do
        mkdir -p "$(dirname "source/$name")" "$(dirname "$archive")"
        echo "$text" >"source/$name"
    done
    xr-db -c "$archive" source 2>/dev/null
    rm -r source
}

contents() {
    (cd "$1" && grep -r '' . | cut -c 3- | sort | xargs)
}

test_a_patch_wins_whatever_its_case() {
    packed g.db0 old meshes/псы/ёж.ogf meshes/cat.ogf
    packed g.db1 new MESHES/Псы/ЁЖ.ogf Meshes/Rat.ogf
    exits 0 '' xr-db -x -C out g.db0 g.db1
    equal '' "$(cat stderr)"
    equal 'meshes/Rat.ogf:new meshes/cat.ogf:old meshes/псы/ЁЖ.ogf:new' "$(contents out)"
    exits 0 '' xr-db -x -C out g.db0 g.db1
    equal '' "$(cat stderr)"
    equal new "$(xr-db -xO g.db0 g.db1 '*/ёж.ogf')"
    equal new "$(xr-db -xO - g.db1 '*/ёж.ogf' <g.db0)"
    equal old "$(xr-db -xO g.db1 g.db0 '*/ёж.ogf')"
}

test_a_patch_wins_over_what_an_earlier_run_extracted() {
    packed g.db0 old meshes/псы/ёж.ogf
    packed g.db1 new MESHES/Псы/ЁЖ.ogf MESHES/Псы/Rat.ogf
    xr-db -x -C out g.db0
    exits 0 'out/meshes/псы/ёж.ogf had other contents and is replaced' xr-db -x -C out g.db1
    equal 'meshes/псы/Rat.ogf:new meshes/псы/ёж.ogf:new' "$(contents out)"
}

test_a_file_is_found_under_either_of_two_folders_that_differ_in_case() {
    packed g.db1 new meshes/a meshes/b meshes/c
    mkdir -p out/meshes out/Meshes
    echo old | tee out/Meshes/A out/meshes/B out/meshes/c >out/Meshes/c
    exits 0 'takes out/Meshes/c for the same name' xr-db -x -C out g.db1
    equal 'Meshes/A:new Meshes/c:old meshes/B:new meshes/c:new' "$(contents out)"
}

test_a_games_folder_is_extracted_in_the_order_of_mounting() {
    packed game/resources/r.db0 resources a b
    packed game/patches/p.db patches A
    packed game/z.db0 root a b c
    xr-db -x -C out game
    equal 'A:patches b:resources c:root' "$(contents out)"
}

test_an_entry_that_its_own_archive_hides_is_named() {
    mkdir tree
    echo first >tree/A
    echo second >tree/a
    xr-db -c a.db tree 2>/dev/null
    exits 0 'A is left out, since the game takes the later entry a' xr-db -x -C out a.db
    equal a:second "$(contents out)"
}

test_a_dry_run_checks_hidden_entries_too() {
    packed g.db0 old a
    packed g.db1 new a
    poke g.db0 "$(xr-db -t g.db0 | cut -f 5)" 00
    exits 1 'g.db0: a: its CRC' xr-db -xn g.db0 g.db1
    equal ./a "$(cat stdout)"
}

test_existing_files_are_replaced_aloud_or_kept() {
    packed a.db new edited same fresh
    mkdir out
    echo own >out/edited
    echo new >out/same
    exits 0 'out/edited had other contents and is to be replaced' xr-db -xn -C out a.db
    exits 0 'out/edited had other contents and is kept' xr-db -x --keep-existing -C out a.db
    equal 'edited:own fresh:new same:new' "$(contents out)"
    exits 0 'out/edited had other contents and is replaced; --keep-existing' xr-db -x -C out a.db
    lacks stderr same
    equal new "$(cat out/edited)"
}

test_many_replaced_files_are_counted() {
    # shellcheck disable=SC2046
    packed old.db old $(seq 25) && packed new.db new $(seq 25)
    xr-db -x -C out old.db
    exits 0 'in all, 25 files' xr-db -x -C out new.db
    equal 21 "$(grep -c . stderr)"
}

test_no_archive_that_is_read_is_overwritten() {
    packed a.db0 junk A.DB0 a.db1 link b
    packed a.db1 new c
    ln -s a.db0 link
    before=$(cksum a.db0 a.db1)
    exits 1 'a.db1 is an archive that this command reads' xr-db -x a.db0 a.db1
    equal 3 "$(grep -c 'this command reads' stderr)"
    equal "$before junk new" "$(cksum a.db0 a.db1) $(cat b) $(cat c)"
    system_has known_stdin || return 0
    exits 1 'a.db0 is an archive that this command reads' xr-db -x - a.db0/ <a.db0
    equal "$before" "$(cksum a.db0 a.db1)"
}

test_no_link_of_another_case_leads_outside() {
    packed a.db new meshes/a file dead/b
    mkdir out elsewhere
    echo kept | tee elsewhere/a >elsewhere/file
    ln -s ../elsewhere out/Meshes
    ln -s ../elsewhere/file out/FILE
    ln -s ../elsewhere/new out/dead
    exits 1 'out/Meshes is a link that leads outside' xr-db -x -C out a.db
    equal 'a:kept file:kept' "$(contents elsewhere)"
}

test_another_entry_point_is_pointed_out() {
    mkdir tree
    echo a >tree/level.ltx
    xr-db -c --set entry_point=gamedata/levels/l a.db tree 2>/dev/null
    exits 0 'under GAME/gamedata/levels/l/' xr-db -x -C out a.db
}

test_listed_names_are_text_and_choose_their_entries() {
    packed a.db x '=1+1' '@a/5% b' c/-d
    equal '%3D1+1|%40a/5%25 b|c/-d' "$(xr-db -t a.db | cut -f 1 | paste -s -d '|' -)"
    xr-db -t a.db | cut -f 1 | tr '\n' '\0' | xargs -0 xr-db -x -C out a.db
    equal '=1+1:x @a/5% b:x c/-d:x' "$(contents out)"
}

test_each_of_many_globs_finds_its_entries() {
    packed a.db x ab/abc abc/ab a/b1 'a/[b]2' a/b2 c
    exits 1 "no entry matches \`b1\`" xr-db -t a.db ab '*c/a?' b1 '?/[ab]1' 'a/[b]2'
    equal 'a/[b]2 a/b1 a/b2 ab/abc abc/ab' "$(cut -f 1 stdout | xargs)"
    equal 1 "$(grep -c . stderr)"
}
