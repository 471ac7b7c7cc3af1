# shellcheck shell=sh disable=SC2016
# Editing the grass, the AI map and the wallmarks of an editor scene.
# shellcheck source=tests/spelled/lib.sh
. "$TESTS_DIR/spelled/lib.sh"

# refused MESSAGE FILE SED-SCRIPT
refused() {
    xr-dump "$2" | sed "$3" >records
    exits 1 "$1" xr-pack -o refused.part records
    absent refused.part
}

test_slots_follow_their_grass_models() {
    spelled editor/part_grass a.part
    xr-dump a.part | awk '$1 ~ /models\/0/ { held = held $0 "\n"; next }
        $1 ~ /colors/ { printf "%s", held; held = "" } 1' | xr-pack -o b.part 2>/dev/null
    equal 'detail\fern detail\nettle' "$(values b.part reference '*models')"
    equal '0 0 1 63 63 1 63 0' "$(xr-dump -k slot b.part | cut -f 7-10 | xargs)"
    refused 'model' a.part '/models\/1/d'
    refused 'needs 4 slots' a.part 's/size_z.*/size_z 2/'
    refused 'model 2 is out of range' a.part "/dumped_index/d; s/137${TAB}1/137 2/"
}

# The editor empties all slots when it loads such a scene.
test_a_colour_must_name_a_grass_model() {
    spelled editor/part_grass a.part
    refused 'no grass model' a.part '/colors/s/fern/moss/'
    xr-sub reference detail/fern detail/moss a.part >b.part
    equal 'detail\nettle detail\moss detail\moss Detail\Nettle' "$(values b.part reference)"
}

test_a_link_must_lead_to_an_ai_node() {
    spelled editor/part_ai_map a.part
    refused 'node 2 is out of range' a.part '/40002/d'
    refused 'node 16777214 is out of range' a.part "s/16777215${TAB}124/16777214 124/"
    refused '16777215' a.part "s/16777215${TAB}124/16777216 124/"
    xr-dump a.part | sed '/40002/d' | xr-pack --force -o bad.part
    exits 1 '' xr-lint bad.part
    xr-lint bad.part | grep -q index_range
}

test_wider_ai_nodes_stay_raw() {
    nodes=060000001d00000001000000$(printf '%050d' 0)
    hex "0d8000002f00000001000000020000000200$nodes" >a.part
    equal unknown "$(values a.part layout)"
    round_trips a.part
}

test_wallmarks_are_counted() {
    spelled editor/part_wallmarks a.part
    edited a.part awk '$1 ~ /marks\/0/ { copy = $0; sub(/marks\/0/, "marks/new", copy); all = all copy "\n" }
        $2 == "end" { printf "%s", all } 1' >b.part
    equal '10 10' "$(values b.part sphere_radius)"
    equal $(($(wc -c <a.part) + 1 + 24 + 16 + 12 + 4 + 3 * 24)) "$(wc -c <b.part)"
    refused 'no marks left' a.part '/marks\/0/d'
}

test_only_what_is_placed_is_needed() {
    mkdir -p gamedata/textures library
    spelled editor/part_grass grass.part
    spelled editor/part_wallmarks marks.part
    equal 'detail\fern detail\nettle wm\stain' \
        "$(xr-deps --missing -G gamedata -L library grass.part marks.part | cut -f 3 | sort | paste -s -d ' ' -)"
}

# The first release printed these three classes as raw bytes, whatever they held.
test_a_stream_of_raw_bytes_still_packs() {
    spelled editor/part_ai_map a.part
    xr-dump a.part | sed '/40002/d' | xr-pack --force -o bad.part
    spelled editor/part_grass grass.part
    spelled editor/part_wallmarks marks.part
    cp a.part short.part
    poke short.part 118 04 # one node more than there are bytes for
    exits 1 'ai_map/nodes' xr-dump short.part
    for pair in a.part:ai_map bad.part:ai_map short.part:ai_map grass.part:detail_object marks.part:wallmark; do
        {
            xr-dump -k format,guid_g0,guid_g1 a.part
            od -An -v -tx1 -j 32 "${pair%:*}" | sed "s/ //g; s/^/${pair#*:} raw /"
            echo '. end'
        } | xr-pack --clean | cmp - "${pair%:*}"
    done
}
