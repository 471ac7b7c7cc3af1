# shellcheck shell=sh

test_every_parser_survives_cut_and_mutated_input() {
    sh "$TESTS_DIR/fuzz/seeds.sh" seeds
    for target in seeds/*; do
        mutate "${target#*/}" 200 "$target"/*
    done
}
