# shellcheck shell=sh disable=SC2016
# What xr-lint says of libraries, animated textures and sounds.
# shellcheck source=tests/library_lib.sh
. "$TESTS_DIR/library_lib.sh"

test_it_counts_what_a_pair_holds() {
    spelled library/gamemtl a.xr
    passes a.xr
    changed a.xr b.xr '$1 ~ /step$/ { print } 1'
    passes --game soc b.xr
    changed a.xr b.xr '$1 ~ /step$/ { print; print } 1'
    passes b.xr
    finds error pair_size --game soc b.xr
    changed a.xr b.xr '$2 == "texture" { print; print; print; print } 1'
    finds error pair_size b.xr
    changed a.xr b.xr '$2 == "material_id" { $3 = 7 } 1'
    finds warning material_id b.xr
    finds warning pair_material b.xr
    changed a.xr b.xr '$2 == "version" { $3 = 2 } 1'
    finds error version b.xr
}

test_it_wants_only_the_effects_that_a_group_creates() {
    spelled library/particles a.xr
    passes --game soc a.xr
    xr-set entry_flags=on_death a.xr >b.xr
    passes --game soc b.xr
    xr-set entry_flags=enabled,on_death a.xr >b.xr
    finds warning group_effect --game soc b.xr
    has stdout '`fx\smoke`'
    equal 1 "$(wc -l <stdout)"
    xr-set entry_flags=0 a.xr | xr-sub name fx/spark fx/Spark >b.xr
    finds warning group_effect --game soc b.xr
    changed a.xr b.xr '$1 !~ /sprite$/'
    finds error effect_flags --game soc b.xr
}

test_it_finds_a_repeated_shader() {
    spelled library/shaders_listed a.xr
    changed a.xr b.xr '$1 ~ /^shaders/ { $1 = $1 "~2"; copy = copy $0 "\n"; sub(/~2/, "", $1) }
        $2 == "name_list" { printf "%s", copy } 1'
    passes a.xr
    finds error shader_repeated b.xr
}

test_it_finds_a_rate_that_the_game_divides_by() {
    for start in 0 1001 fast 'cycled \r\n5' '\357\273\2775' '\r\n5'; do
        printf '%b\r\na\\b\r\n' "$start" >a.seq
        finds error frame_rate a.seq
    done
    xr-dump a.seq | xr-pack --clean -o b.seq
    printf '1000\na\\b\n' >c.seq
    passes b.seq c.seq
}

test_it_finds_what_is_no_vorbis() {
    printf 'RIFF\044\0\0\0WAVEfmt ' >a.ogg
    finds error unreadable a.ogg
    has stdout 'it is a WAV file'
    round_trips a.ogg
    spelled library/ogg a.ogg
    head -c 100 a.ogg >short.ogg
    finds error unreadable short.ogg
    poke a.ogg 28 4f70757348656164
    finds error unreadable a.ogg
    has stdout 'no Vorbis audio'
}

test_it_judges_the_rate_and_the_distances_by_the_game() {
    spelled library/ogg a.ogg
    xr-set -o b.ogg sample_rate=48000 a.ogg
    finds error sound_rate b.ogg
    finds warning sound_rate --game anomaly b.ogg
    passes --game openxray b.ogg
    xr-set -o b.ogg max_ai_distance=0.1 a.ogg
    passes b.ogg
    for key in max_ai_distance max_distance; do
        xr-set -o b.ogg $key=0.09 a.ogg
        finds error sound_distance b.ogg
        finds warning sound_distance --game openxray b.ogg
    done
    xr-set -o b.ogg min_distance=51 a.ogg
    finds warning sound_distance b.ogg
    spelled library/ogg_plain b.ogg
    finds warning sound_comment b.ogg
}

test_a_hex_edit_is_found_kept_and_mended() {
    spelled library/ogg a.ogg
    xr-set min_distance=8 a.ogg >wanted.ogg
    poke a.ogg 117 41
    finds error sound_checksum a.ogg
    round_trips a.ogg
    xr-dump a.ogg | xr-pack --clean | cmp - wanted.ogg
}

test_damaged_audio_is_found_and_not_hidden_by_renumbering() {
    spelled library/ogg a.ogg
    size=$(wc -c <a.ogg)
    head -c $((size - 1)) a.ogg >short.ogg
    finds warning sound_end short.ogg
    poke a.ogg $((size - 1)) 00
    edited a.ogg lengthen >long.ogg
    finds warning sound_checksum long.ogg
    poke a.ogg $((size - 13)) 09
    equal out_of_sequence "$(values a.ogg layout)"
    round_trips a.ogg
}

test_it_knows_which_form_of_effects_a_game_reads() {
    spelled library/particles soc.xr
    spelled library/particle_actions cop.xr
    finds error particle_form soc.xr
    has stdout 'checked for Call of Pripyat (the default)'
    has stdout 'if the mod is for Shadow of Chernobyl, use --game soc'
    finds error particle_form --game soc cop.xr
    passes --game openxray soc.xr cop.xr
}

test_it_finds_a_group_with_the_name_of_an_effect() {
    spelled library/particles a.xr
    xr-sub -i name fx/burst fx/Spark a.xr
    passes --game soc a.xr
    xr-sub -i name fx/spark fx/spark a.xr
    finds warning item_repeated --game soc a.xr
}
