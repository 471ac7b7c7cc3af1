# shellcheck shell=sh
# shellcheck disable=SC2016,SC1003 # entry points have $ and end in a backslash
# What xr-db -c replaces, leaves out, and says about the game that is to mount the archive.

files() {
    for path; do
        mkdir -p "$(dirname "$path")"
        echo "$path" >"$path"
    done
}

names() {
    xr-db -t "$@" | cut -f 1 | xargs
}

silently() {
    exits 0 '' "$@"
    equal '' "$(cat stderr)"
}

entry_point() {
    xr-db --info "$1" | sed -n "s/^entry_point$TAB//p"
}

# large VERSION NAME...: files of which a volume of 1 MiB holds one.
large() {
    version=$1
    shift
    mkdir -p mod out
    for name; do seq "$version" 100000 | sed "1s/^/$name/" >"mod/$name"; done
}

state() {
    (cd out && find . -type f -exec cksum {} + | sort)
}

test_an_archive_named_as_its_own_input_keeps_its_files() {
    files mod/a.ltx new.ltx
    xr-db -c m.db0 mod
    cp m.db0 other.db0
    cp m.db0 v.db0
    ln -s m.db0 link
    for arguments in 'm.db0 m.db0' 'm.db0 ./m.db0 new.ltx' '-o m.db0 link' 'm.db0 other.db0' \
        '--split 1 v.db v.db0' '-n m.db0 m.db0'; do
        # shellcheck disable=SC2086
        exits 1 'a.ltx would be lost' xr-db -c $arguments
    done
    cmp m.db0 other.db0
    cmp v.db0 other.db0
}

test_a_file_to_pack_is_not_replaced_through_o() {
    files mod/a.ltx mod/b.ltx
    exits 1 'is no archive' xr-db -c -o mod/a.ltx mod
    exits 1 'is no archive' xr-db -c -o mod/a.ltx mod/a.ltx mod/b.ltx
    equal mod/a.ltx "$(cat mod/a.ltx)"
}

test_an_asset_is_not_replaced_through_o() {
    files mod/a.ltx
    fixture chest.ogf
    exits 1 'asset of another kind' xr-db -c -o chest.ogf mod
    xr-pack "$FIXTURES/chest.ogf.txt" | cmp - chest.ogf
}

test_a_star_that_takes_in_the_archive_still_repacks() {
    files mod/configs/a.ltx mod/scripts/c.script
    (cd mod && xr-db -c m.db0 ./* && files configs/b.ltx && xr-db -c m.db0 ./*)
    equal 'configs/a.ltx configs/b.ltx scripts/c.script' "$(names mod/m.db0)"
}

test_volumes_are_not_packed_into_themselves() {
    large 1 a b c
    xr-db -c --split 1 mod/v.db mod
    rm mod/c
    xr-db -c --split 1 mod/v.db mod 2>/dev/null
    rm mod/v.db0
    xr-db -c --split 1 mod/v.db mod
    equal 'a|b' "$(names mod/v.db0)|$(names mod/v.db1)"
    absent mod/v.db2
}

test_further_volumes_of_an_earlier_run_are_set_aside() {
    large 1 a b c
    xr-db -c --split 1 out/v.db mod
    cp out/v.db2 out/v.db7
    echo earlier >out/old-v.db2.bak
    before=$(state)
    exits 0 'would be renamed' xr-db -cn --split 9 out/v.db mod
    equal "$before" "$(state)"
    exits 0 'is renamed to out/old-v.db1.bak' xr-db -c --split 9 out/v.db mod
    has stderr 'out/v.db7 is not one of the new volumes, yet'
    equal 'old-v.db1.bak old-v.db2.bak old-v.db2.bak2 v.db0 v.db7' "$(cd out && echo ./* | sed 's|\./||g')"
    equal 'b c earlier' "$(names out/old-v.db1.bak) $(names out/old-v.db2.bak2) $(cat out/old-v.db2.bak)"
    exits 0 'mounts out/v.db0 after out/v.db' xr-db -c out/v.db mod
}

test_a_full_disk_or_a_bad_last_volume_leaves_all_old_volumes() {
    large 1 a b c
    xr-db -c --split 1 out/v.db mod
    before=$(state)
    large 2 a b
    seq 700000 >mod/c
    exits 1 'out/v.db2: ' sh -c 'ulimit -f 2000 && exec xr-db -c --split 1 out/v.db mod'
    if system_has size_limit_errors; then has stderr 'File too large'; fi
    equal "$before" "$(state)"
    mkdir out/v.db3
    large 2 c d
    exits 1 'out/v.db3' xr-db -c --split 1 out/v.db mod
    equal "$before" "$(state)"
}

# with_fault INJECTION...: replaces the volumes in `out`.
with_fault() {
    ASAN_OPTIONS=detect_leaks=0 strace -qq -o trace -e "inject=$1" ${2:+-e "inject=$2"} \
        xr-db -c --split 1 out/v.db mod
}

test_a_fault_or_signal_at_any_step_leaves_the_old_volumes_or_the_new() {
    strace -o trace true 2>/dev/null || skip 'strace is not available'
    large 1 a b c
    xr-db -c --split 1 out/v.db mod
    before=$(state)
    rm mod/c
    large 2 a b
    for step in 1 2 3; do
        exits 1 'No space' with_fault "/^rename:error=ENOSPC:when=$step"
        equal "$before" "$(state)"
    done
    exits 137 '' with_fault pwrite64:signal=KILL:when=9
    equal "$before" "$(state)"
    exits 143 '' with_fault /^rename:signal=TERM:when=1
    equal './old-v.db2.bak ./v.db0 ./v.db1' "$(state | cut -d ' ' -f 3 | sort | xargs)"
    xr-db -x -C new out
    diff -r mod new
}

test_more_volumes_than_the_usual_limit_on_open_files() {
    large 1 a b c d e f g h i j k l
    sh -c 'ulimit -S -n 12 && exec xr-db -c --split 1 out/v.db mod'
    equal l "$(names out/v.db11)"
}

test_exclusions_hold_at_any_depth_and_in_any_case() {
    files mod/.git/config mod/textures/a.dds mod/textures/A.PSD mod/textures/Thumbs.db \
        mod/notes/a mod/textures/notes/b mod/textures/Черновик/c mod/日本/d 'mod/a:b.psd' mod/gitx
    ln -s gone mod/dead.psd
    silently xr-db -c --exclude .git --exclude '*.psd' --exclude thumbs.db --exclude mod/notes/ \
        --exclude 'TEXTURES\черновик' --exclude 日本 a.db mod
    equal 'gitx textures/a.dds textures/notes/b' "$(names a.db)"
    equal 'gitx textures/a.dds' "$(names --exclude notes a.db)"
    equal textures/notes/b "$(names --exclude ./notes --exclude '*.dds' a.db textures)"
    exits 0 'the archive is empty' xr-db -c --exclude '*' b.db mod
}

test_a_file_name_that_the_game_does_not_mount_is_pointed_out() {
    files mod/meshes/a.ogf
    for name in a.db a.DB0 a.xdb1; do silently xr-db -c $name mod; done
    for name in gamedata.dbx GameData.db_mod a.xdb0; do silently xr-db -c --game soc $name mod; done
    silently xr-db -c --game soc --split 1 gamedata.db mod
    exits 0 'will not mount a.pak' xr-db -c a.pak mod
    exits 0 'will not mount vol0' xr-db -c --split 1 vol mod
    exits 0 'name it gamedata.db' xr-db -c --game soc mod.db0 mod
    exits 0 'name it gamedata.db' xr-db -c --variant soc-ww mod.db0 mod
    exits 0 'does not unscramble an .xdb' xr-db -c --variant soc-ru a.xdb0 mod
    exits 0 'which has no header' xr-db -c --game cop --variant soc a.db mod
}

test_the_later_games_share_one_variant() {
    files mod/meshes/a.ogf
    xr-db -c --variant cop cop.db mod
    for game in cs cop openxray anomaly; do
        silently xr-db -c --game $game a.db mod
        cmp a.db cop.db
    done
}

test_a_folder_that_holds_gamedata_is_mounted_at_the_games_root() {
    files mod/gamedata/textures/a.dds mod/readme.txt
    exits 0 'entry_point is set' xr-db -c a.db mod
    equal '$fs_root$\' "$(entry_point a.db)"
    equal a.db:textures/a.dds "$(find-asset --name 'textures\a.dds' -G a.db m.ogf)"
    exits 0 'gamedata\gamedata\textures\a.dds' xr-db -c --game soc gamedata.dbx mod
    exits 0 'gamedata\gamedata\textures\a.dds' xr-db -c --set entry_point=gamedata a.db mod
}

test_files_outside_the_games_folders_are_pointed_out() {
    files mod/scripts/a.script dog.ogf
    exits 0 'gamedata\a.script' xr-db -c a.db mod/scripts
    exits 0 'gamedata\mod\scripts\a.script' xr-db -c a.db mod/scripts dog.ogf --exclude dog.ogf
    exits 0 'gamedata\dog.ogf' xr-db -c a.db dog.ogf
    silently xr-db -c --set 'entry_point=$fs_root$\gamedata\scripts\' a.db mod/scripts
    cp a.db mod/inner.db
    exits 0 'no archive inside another' xr-db -c a.db mod
}

test_an_entry_point_is_written_as_the_engine_reads_it() {
    files mod/a
    for given in '$fs_root$\gamedata\levels' '$fs_root$/gamedata/levels/' gamedata/levels; do
        exits 0 'entry_point is written as' xr-db -c --set "entry_point=$given" a.db mod
        equal '$fs_root$\gamedata\levels\' "$(entry_point a.db)"
    done
    exits 2 'starts with an alias' xr-db -c --set 'entry_point=\gamedata\' a.db mod
    exits 2 'starts with an alias' xr-db -c --set entry_point= a.db mod
    exits 0 'may not know the alias $game_data$' xr-db -c --set 'entry_point=$game_data$\' a.db mod
    exits 0 'for false' xr-db -c --set auto_load=ture a.db mod
}

test_header_values_stay_text() {
    files mod/a
    xr-db -c --set 'creator=me; you' --set link=http://example.org --set 'x==1+1' --set 'y="=1"' a.db mod
    xr-db --info a.db | tail -n 4 | cut -f 2 >values
    equal '"me; you"|"http://example.org"|%3D1+1|%22=1"' "$(paste -s -d '|' values)"
    exits 2 'not closed' xr-db -c --set 'creator=5" disk' a.db mod
    exits 2 'start of a comment' xr-db -c --set 'creator="me"; you' a.db mod
    exits 2 'KEY=VALUE' xr-db -c --set 'a;b=c' a.db mod
}

# Of 255 bytes, gamedata\ takes 9, and the game's folder at least 3 and usually up to 80.
test_names_must_fit_the_engines_paths() {
    files "a/$(printf '%0166d' 0)" "b/$(printf '%0167d' 0)" "c/$(printf '%0243d' 0)" "d/$(printf '%0244d' 0)"
    silently xr-db -c a.db a
    exits 0 'its own folder has more than 79' xr-db -c b.db b
    exits 0 'its own folder has more than 3' xr-db -c c.db c
    exits 1 'has 244 bytes, and the game crashes on one of more than 243' xr-db -c d.db d
    exits 1 'more than 236' xr-db -c --set 'entry_point=$fs_root$\gamedata\levels\' d.db c
    absent d.db
}
