# shellcheck shell=sh disable=SC2016
# An archive that is named is walked like a folder.
# shellcheck source=tests/lint_lib.sh
. "$TESTS_DIR/lint_lib.sh"

# Makes the folder `loose`, and game/db/all.db with the same files.
packed_game() {
    mkdir -p loose/meshes/a loose/textures/prop loose/levels/yard game/db
    : >game/fsgame.ltx
    fixture chest.ogf chest.omf chest_wood.dds yard yard.geom yard.cform
    for name in a.ogf a/z.ogf B.ogf; do cp chest.ogf "loose/meshes/$name"; done
    cp chest.omf "loose/meshes/$(values chest.ogf motion_ref | tr '\134' /).omf"
    cp chest_wood.dds loose/textures/prop/chest_wood.dds
    cp chest_wood.dds loose/textures/prop/lone_bump.dds
    mv yard loose/levels/yard/level
    mv yard.geom loose/levels/yard/level.geom
    mv yard.cform loose/levels/yard/level.cform
    echo notes >loose/readme.txt
    xr-db -c --compress game/db/all.db loose 2>/dev/null
}

# same_rows COMMAND...: it prints the same for the archive as for the folder.
same_rows() {
    "$@" loose >wanted 2>&1 || echo "status $?" >>wanted
    "$@" game/db/all.db >got 2>&1 || echo "status $?" >>got
    [ "$(wc -l <wanted)" -gt 1 ] || fail "too little to compare: $*"
    sed -E 's#game/db/all.db(:|%3A)#loose/#g' got | diff wanted -
}

test_an_archive_gives_the_rows_of_its_folder() {
    packed_game
    same_rows xr-info
    same_rows xr-info --motions
    same_rows xr-info --textures
    same_rows xr-dump -k texture
    same_rows xr-dump -s -j 1
    same_rows xr-deps
    same_rows xr-deps --missing
    same_rows xr-lint --all
}

# same_results COMMAND...: under -C it writes the same for the archive as for the folder.
same_results() {
    rm -rf from_folder from_archive
    (cd loose && "$@" -C ../from_folder . 2>/dev/null)
    "$@" -C from_archive game/db/all.db 2>/dev/null
    diff -r from_folder from_archive
}

test_an_archive_gives_the_results_of_its_folder() {
    packed_game
    same_results xr-ogf2gltf
    same_results xr-level2obj
    same_results xr-omf2skls
    same_results xr-dds2png
    same_results xr-set shader=other
}

test_one_file_or_folder_of_an_archive() {
    packed_game
    xr-dump loose/meshes/a.ogf >wanted
    xr-dump 'game/db/all.db:MESHES\a.ogf' | diff wanted -
    equal game/db/all.db:meshes/a/z.ogf "$(xr-info game/db/all.db:meshes/a | cut -f 1)"
    exits 1 'the archive has no file or folder `sounds`' xr-info game/db/all.db:sounds
    exits 1 'No such file' xr-info gone.db:meshes
}

test_the_whole_dump_of_an_archive_is_the_archive() {
    packed_game
    xr-dump game/db/all.db | xr-pack | cmp - game/db/all.db
    equal '0x29a 0x0' "$(xr-chunks game/db/all.db | cut -f 1 | head -n 2 | xargs)"
    equal chunks "$(xr-info -f chunks game/db/all.db | cut -f 2)"
    xr-dump game/db/all.db: | xr-pack -C out
    rm loose/readme.txt
    diff -r loose out
}

test_an_archive_is_never_changed() {
    packed_game
    cp game/db/all.db before.db
    exits 1 'write the changed files with -C' xr-set -i shader=other game/db/all.db
    exits 2 'need -C DIR or -n' xr-set shader=other game/db/all.db
    exits 1 '' xr-set -o game/db/all.db shader=other game/db/all.db:meshes/a.ogf
    exits 1 'would replace this input' xr-info -o game/db/all.db game/db/all.db
    xr-dump game/db/all.db:meshes >records
    exits 1 'write the changed files with -C' xr-pack -i records
    equal 3 "$(xr-set -n -p children/0 shader=other game/db/all.db | grep -c .)"
    cmp before.db game/db/all.db
}

found_at() {
    xr-deps "$@" | awk -F '\t' '$3 ~ /chest_wood$/ && $2 == "texture" { print $4; exit }'
}

test_assets_are_looked_for_in_the_game_of_the_archive() {
    packed_game
    mkdir game/mods apart models pictures
    cp -R loose/meshes models
    cp -R loose/textures pictures
    xr-db -c game/mods/m.db models 2>/dev/null
    xr-db -c apart/t.db pictures 2>/dev/null
    equal game/db/all.db:textures/prop/chest_wood.dds "$(found_at game/mods/m.db)"
    equal game/db/all.db:textures/prop/chest_wood.dds "$(xr-dump game/mods/m.db: | found_at)"
    cp game/mods/m.db apart
    equal apart/t.db:textures/prop/chest_wood.dds "$(found_at apart/m.db)"
    equal t.db:textures/prop/chest_wood.dds "$(cd apart && found_at m.db)"
    equal loose/textures/prop/chest_wood.dds "$(found_at -G loose apart/m.db)"
}

test_archives_in_a_folder_are_not_entered() {
    packed_game
    exits 1 'there are no files in it' xr-dump -k texture game/db
}

test_a_damaged_file_does_not_stop_the_others() {
    mkdir meshes
    fixture chest.ogf
    cp chest.ogf meshes/a.ogf
    xr-set -o meshes/b.ogf shader=unique chest.ogf
    xr-db -c m.db meshes 2>/dev/null
    poke m.db "$(grep -abo unique m.db | head -n 1 | cut -d : -f 1)" 55
    exits 1 'm.db:b.ogf: its CRC is' xr-info m.db
    equal m.db:a.ogf "$(cut -f 1 stdout)"
}
