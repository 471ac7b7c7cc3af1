# shellcheck shell=sh disable=SC2016
# Sounds: the X-Ray comment, and the pages around it.
# shellcheck source=tests/library_lib.sh
. "$TESTS_DIR/library_lib.sh"

COMMENT=version,min_distance,max_distance,volume,game_type,max_ai_distance

test_a_folder_of_sounds_gets_a_value() {
    mkdir ak74
    for name in ogg ogg_1 ogg_plain; do spelled "library/$name" "ak74/$name.ogg"; done
    exits 0 'ogg_plain.ogg: it had no X-Ray comment, so one is added' xr-set -i max_distance=120 ak74
    equal 1 "$(wc -l <stderr)"
    equal '3 2 120 0.5 shooting weapon 80' "$(values ak74/ogg.ogg $COMMENT)"
    equal '1 2 120 ambient world' "$(values ak74/ogg_1.ogg $COMMENT)"
    equal '3 1 120 1 0 300' "$(values ak74/ogg_plain.ogg $COMMENT)"
    passes ak74
}

test_an_old_comment_is_raised_for_a_value_that_it_lacks() {
    spelled library/ogg_1 a.ogg
    exits 0 'version 1 of the X-Ray comment cannot store volume' xr-set -o b.ogg volume=0.25 a.ogg
    equal '3 2 50 0.25 ambient world 50' "$(values b.ogg $COMMENT)"
}

test_a_comment_is_added_for_the_value_that_the_game_assumed_too() {
    spelled library/ogg_plain a.ogg
    cp a.ogg before.ogg
    exits 1 'expected' xr-set -i max_distance=far a.ogg
    exits 1 'no record matches' xr-set -i -p audio max_distance=5 a.ogg
    cmp before.ogg a.ogg
    xr-set -i max_distance=300 a.ogg
    equal 300 "$(values a.ogg max_distance)"
}

test_the_pages_of_audio_follow_the_headers_and_come_back() {
    spelled library/ogg a.ogg
    edited a.ogg lengthen >long.ogg
    equal 3 "$(tail -c 13 long.ogg | od -An -N 1 -tu1 | xargs)"
    passes long.ogg
    edited long.ogg grep -v '^comments/2' | cmp - a.ogg
}

test_another_decoder_hears_the_same_sound() {
    command -v oggenc >/dev/null || skip "vorbis-tools are not installed"
    seq 100000 | head -c 176400 | oggenc -Q -r -C 1 -o a.ogg -
    oggdec -Q -R -o before.raw a.ogg
    xr-set max_distance=120 a.ogg >set.ogg
    edited set.ogg lengthen | xr-set stream_serial=5 >long.ogg
    for file in set.ogg long.ogg; do
        oggdec -Q -R -o - "$file" | cmp - before.raw
        ogginfo "$file" >info 2>&1 || : # it objects to any binary comment
        has info 'Playback length: 0m:02.000s'
        if grep -aiE 'hole|corrupt|sequence number' info; then fail "$file has a bad page"; fi
    done
    equal 'long.ogg 1 44100 2.000 1 120 1 300 0' "$(xr-info --sounds long.ogg | xargs)"
}

test_info_lists_sounds() {
    spelled library/ogg a.ogg
    spelled library/ogg_plain b.ogg
    equal 'a.ogg 1 44100 0.500 2 50 0.5 80 shooting,weapon b.ogg 1 44100 0.500 - - - - -' \
        "$(xr-info --sounds a.ogg b.ogg | xargs)"
}

test_a_tag_before_the_first_page_is_kept() {
    spelled library/ogg plain.ogg
    printf ID3 | cat - plain.ogg >a.ogg
    passes a.ogg
    xr-set -o b.ogg volume=1 a.ogg
    { printf ID3 && xr-set volume=1 plain.ogg; } | cmp - b.ogg
}

test_a_video_is_no_sound() {
    spelled library/ogg a.ogg
    head -c 58 a.ogg | cat - a.ogg >video
    equal raw "$(xr-info video | cut -f 2)"
}
