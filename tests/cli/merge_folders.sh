# shellcheck shell=sh disable=SC2016
# xr-merge on three folders.

folders() {
    fixture chest.omf chest.ogf chest_wood.dds chest_iron.dds
    mkdir -p base/meshes/props base/textures/prop base/scripts
    cp chest.omf base/meshes/props
    cp chest_*.dds base/textures/prop
    echo stock | tee base/scripts/a.script >base/scripts/b.script
    cp -R base ours
    cp -R base theirs
}

files_in() {
    (cd "$1" && find . -type f | sed 's,.*/,,' | sort | xargs)
}

test_each_file_is_merged() {
    folders
    xr-set -i -p motions/idle speed=2 ours/meshes/props/chest.omf
    rm theirs/meshes/props/chest.omf theirs/scripts/a.script
    xr-set -p motions/open speed=3 -o theirs/meshes/props/Chest.omf chest.omf
    echo mod >theirs/scripts/b.script
    : >ours/empty
    echo new >theirs/scripts/c.script
    exits 0 '' xr-merge -C out base ours theirs
    equal 'b.script c.script chest.omf chest_iron.dds chest_wood.dds empty' "$(files_in out)"
    equal '2 3' "$(values out/meshes/props/chest.omf speed)"
    equal mod "$(cat out/scripts/b.script)"
    xr-merge -C same base base theirs
    exits 0 '' xr-diff same theirs
    exits 0 '' xr-merge -i base ours theirs
    equal 4 "$(grep -c . stdout)"
    diff -r ours out
}

test_a_conflict_stops_only_its_file() {
    folders
    rm ours/scripts/a.script
    echo mod >theirs/scripts/a.script
    echo one >ours/new
    echo two >theirs/new
    exits 1 'theirs changes the file, and ours deletes it' xr-merge -C out base ours theirs
    has stderr 'both sides add the file'
    equal 'b.script chest.omf chest_iron.dds chest_wood.dds' "$(files_in out)"
    exits 0 '' xr-merge --theirs -C out base ours theirs
    diff -r out theirs
    exits 1 'out/scripts/a.script exists; remove it' xr-merge --ours -C out base ours theirs
}

test_overlays_delete_nothing() {
    folders
    rm -r ours/meshes ours/textures theirs/textures theirs/scripts
    echo mod >ours/scripts/a.script
    exits 1 'use --overlay' xr-merge -n -C out base ours theirs
    absent out
    exits 0 '' xr-merge --overlay -C out base ours theirs
    equal 'a.script b.script chest.omf' "$(files_in out)"
    equal mod "$(cat out/scripts/a.script)"
}

test_a_file_that_one_side_needs_is_not_deleted() {
    folders
    xr-set -o ours/meshes/props/chest.ogf motion_ref=props/chest chest.ogf
    rm theirs/textures/prop/chest_wood.dds
    exits 1 'needs textures/prop/chest_wood.dds, which theirs deletes' xr-merge -C out base ours theirs
    absent out/meshes/props/chest.ogf
    exits 0 '' xr-merge --ours -C first base ours theirs
    diff -r first ours
    exits 0 '' xr-merge --theirs -C second base ours theirs
    diff -r second theirs
    cp chest_wood.dds theirs/textures/prop
    edited chest.omf sed s/lid/cap/ >theirs/meshes/props/chest.omf
    exits 1 'which theirs has made for other bones' xr-merge -C third base ours theirs
}

test_a_model_is_settled_with_its_motions() {
    folders
    xr-set -o base/meshes/props/chest.ogf motion_ref=props/chest chest.ogf
    cp base/meshes/props/chest.ogf theirs/meshes/props
    for file in meshes/props/chest.ogf meshes/props/chest.omf; do
        edited "base/$file" sed s/lid/cap/g >"ours/$file"
    done
    exits 0 '' xr-merge -C alone base ours theirs
    xr-set -i speed=2 theirs/meshes/props/chest.omf
    exits 1 'it has other bones on each' xr-merge -C out base ours theirs
    exits 0 '' xr-merge --ours -C first base ours theirs
    diff -r first ours
    exits 0 '' xr-merge --theirs -C second base ours theirs
    diff -r second theirs
}

test_a_level_comes_from_one_build() {
    fixture yard yard.geom
    mkdir -p base/levels/a
    cp yard base/levels/a/level
    cp yard.geom base/levels/a/level.geom
    cp -R base ours
    cp -R base theirs
    edited yard awk '$2 == "vertex_range" { $5-- } 1' >ours/levels/a/level
    edited yard.geom awk '$2 == "vertex" { $3++ } 1' >theirs/levels/a/level.geom
    exits 1 'must come from one build' xr-merge -C out base ours theirs
    absent out
    exits 0 '' xr-merge --ours -C out base ours theirs
    diff -r out ours
}

test_the_folders_are_not_written_into() {
    folders
    exits 2 'would be written into theirs' xr-merge -C theirs/new/er base ours theirs
    exits 2 'would be written into ours' xr-merge -C ./ours/ base ours theirs
    exits 2 'use -C DIR' xr-merge -o out base ours theirs
}

test_the_base_may_be_an_archive() {
    folders
    xr-db -c -C base stock.db meshes textures scripts 2>/dev/null
    rm -r ours/textures theirs/scripts
    xr-set -i -p motions/idle speed=2 ours/meshes/props/chest.omf
    xr-set -i -p motions/open speed=3 theirs/meshes/props/chest.omf
    xr-merge --overlay -C out stock.db ours theirs
    equal '2 3' "$(values out/meshes/props/chest.omf speed)"
    xr-merge -o one.omf stock.db:meshes/props/chest.omf ours/meshes/props/chest.omf theirs/meshes/props/chest.omf
    cmp one.omf out/meshes/props/chest.omf
    exits 1 '-i cannot change a file inside an archive' xr-merge -i base stock.db theirs
    exits 0 '' xr-diff stock.db base
    exits 1 '' xr-diff stock.db:Meshes/ ours/meshes
    equal 'props/chest.omf:motions/idle speed 1 2' "$(xargs <stdout)"
    exits 2 'the archive has no file' xr-diff stock.db:meshes/none.omf one.omf
}

# config PATH TEXT
config() {
    mkdir -p "${1%/*}"
    printf '[w]\n%b\n' "$2" >"$1"
}

test_folders_that_start_at_different_levels_are_refused() {
    config game/configs/w.ltx 'c=1\nk=1'
    config a/gamedata/configs/w.ltx 'c=2\nk=1'
    config b/configs/w.ltx 'c=1\nk=2'
    exits 2 'name that gamedata folder itself' xr-merge --overlay -C out game a b
    absent out
    mkdir packed
    xr-db -c packed/configs.db0 game 2>/dev/null
    exits 1 'in an archive such as packed/configs.db0' xr-merge --overlay -C out packed a/gamedata b
}

test_new_files_go_into_the_folders_as_ours_spells_them() {
    mkdir game
    config a/configs/Misc/one.ltx k=1
    config b/Configs/MISC/Sub/Two.ltx k=2
    xr-merge --overlay -C out game a b
    equal 'out/configs/Misc/Sub/Two.ltx out/configs/Misc/one.ltx' "$(find out -type f | sort | xargs)"
}
