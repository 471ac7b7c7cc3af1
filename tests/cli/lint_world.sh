# shellcheck shell=sh
# What xr-lint finds in spawn files, graphs and AI maps.
# shellcheck source=tests/spelled/lib.sh
. "$TESTS_DIR/spelled/lib.sh"
# shellcheck source=tests/lint_lib.sh
. "$TESTS_DIR/lint_lib.sh"

test_two_objects_with_one_id() {
    spelled world/all_spawn_8 all.spawn
    passes all.spawn
    xr-dump all.spawn | sed "/^objects/s/${TAB}id${TAB}1/${TAB}id${TAB}0/" | xr-pack --force -o same.spawn
    finds error id_repeated same.spawn
    xr-dump all.spawn | sed "s/${TAB}story_id${TAB}-1/${TAB}story_id${TAB}7/" | xr-pack --force -o same.spawn
    finds error story_id same.spawn
}

# A game of one level, whose files agree.
navigation() {
    mkdir -p "$1/levels/yard" "$1/spawns" "$1/meshes"
    spelled world/ai_8 "$1/levels/yard/level.ai"
    spelled world/gct "$1/levels/yard/level.gct"
    spelled world/graph "$1/game.graph"
    spelled world/all_spawn_8 "$1/spawns/all.spawn"
}

# mismatched ARGUMENT...: the files that xr-lint finds to be of another build.
mismatched() {
    xr-lint "$@" | sed -n 's/:.*\[build_guid\]$//p' | xargs
}

test_files_of_different_builds() {
    navigation game
    equal '' "$(mismatched game)"
    xr-set -i 'guid=11 13' game/levels/yard/level.ai >/dev/null
    equal 'game/game.graph game/levels/yard/level.gct' "$(mismatched game)"
    navigation game
    xr-set -i 'guid=20 22' game/game.graph >/dev/null
    equal 'game/levels/yard/level.gct game/spawns/all.spawn' "$(mismatched game)"
    finds error build_guid game/spawns/all.spawn
}

test_a_mod_of_another_build_than_the_game() {
    navigation game
    mkdir -p mod/levels/yard mod/meshes
    xr-set 'guid=1 2' -o mod/levels/yard/level.ai game/levels/yard/level.ai
    equal '' "$(mismatched mod)"
    equal mod/levels/yard/level.ai "$(mismatched -G mod -G game mod)"
    rm mod/levels/yard/level.ai
    xr-set 'guid=1 2' -o mod/game.graph game/game.graph
    equal mod/game.graph "$(mismatched -G mod -G game mod)"
}

test_the_graph_inside_all_spawn_is_of_another_build() {
    spelled world/all_spawn_10 good.spawn
    equal '' "$(mismatched <good.spawn)"
    for path in header graph/cross_tables; do
        xr-set -p $path 'graph_guid=1 2' -o all.spawn good.spawn
        equal all.spawn "$(mismatched all.spawn)"
    done
}
