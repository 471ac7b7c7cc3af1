# shellcheck shell=sh disable=SC2016 # messages quote with backticks
# Motions: xr-omf2skls and xr-skls2omf.

definitions() {
    xr-dump -k name,flags,bone_or_part,speed,power,accrue,falloff,mark,interval,frames,bone "$1"
}

# slide METRES: a motion of 31 frames in which the flag travels along x.
slide() {
    awk -v metres="$1" '$1 == "motions/turn/flag/pos_x" && $2 == "key" {
        print $1, "key 0 0 linear 0 0 0 0 0 0 0"; $0 = $1 " key 1 " metres " linear 0 0 0 0 0 0 0" } 1' \
        "$FIXTURES/flag.skl.txt"
}

# keys OPTION...: the flags of the flag's track in the compiled standard input.
keys() {
    xr-skls2omf "$@" >keys.omf
    values keys.omf track_flags motions/turn/flag
}

# pose FILE BONE: its position and rotation in the first frame of `still`.
pose() {
    xr-skl2txt -m still -b "$2" "$1" | head -n 1 | cut -f 5-
}

test_motions_come_back() {
    fixture chest.omf chest.ogf
    exits 0 '' xr-omf2skls -o chest.skls chest.omf
    equal '0 0 1 6' "$(values chest.skls frame_start) $(values chest.skls frame_end)"
    xr-omf2skls chest.ogf | cmp - chest.skls
    exits 0 '' xr-skls2omf --skeleton chest.ogf -o again.omf chest.skls
    equal '' "$(cat stderr)"
    same-asset chest.omf again.omf
    equal "$(definitions chest.omf)" "$(definitions again.omf)"
    equal "$(values chest.omf translation)" "$(values again.omf translation)"
    xr-skls2omf chest.skls | cmp - again.omf
    xr-skls2omf --skeleton chest.omf chest.skls | cmp - again.omf
    xr-ogf2object chest.ogf | xr-skls2omf | cmp - again.omf
    xr-omf2skls again.omf | xr-skls2omf | cmp - again.omf
}

test_the_size_of_keys() {
    equal translation_present "$(slide 1 | keys)"
    equal 'translation_present translation_16' "$(slide 1 | keys --hq)"
    cp keys.omf fine.omf
    equal 'translation_present translation_16' "$(xr-omf2skls fine.omf | keys)"
    same-asset fine.omf keys.omf
    equal 'translation_present translation_16' "$(slide 4 | keys)"
    equal translation_present "$(slide 4 | keys --game soc)"
    equal 3 "$(values keys.omf version)"
    slide 40 >far.txt
    exits 0 'over 1 cm off: 1' xr-skls2omf --game soc far.txt
}

test_curves_are_sampled_at_each_frame() {
    fixture flag.skls flag.object
    xr-skls2omf --skeleton flag.object -o flag.omf flag.skls
    equal '2 31' "$(values flag.omf frames)"
    near "$(xr-skl2txt flag.skls | cut -f 3-)" "$(xr-skl2txt flag.omf | cut -f 3-)" 5e-5
    xr-dump flag.skls | awk '$2 == "fps" { $3 = 24 } 1' >slow.txt
    exits 0 'will play at 30 frames a second: 2' xr-skls2omf slow.txt
}

test_tracks_are_matched_by_name() {
    fixture flag.object flag.skls chest.ogf
    xr-dump flag.skls | sed 's|/flag|/sail|; s/flag$/sail/; s/post$/POST/; s|/post|/POST|' >sail.txt
    exits 0 'the skeleton lacks are left out: 2' xr-skls2omf --skeleton flag.object -o sail.omf sail.txt
    has stderr 'hold the bind pose: 2'
    near '0 1 0 0 0 0 1' "$(pose sail.omf flag)"
    exits 1 'no model gives its bind pose' xr-skls2omf flag.skls sail.txt
    exits 1 'moves no bone of this skeleton' xr-skls2omf --skeleton chest.ogf flag.skls
    exits 1 'expected one of ogf,object,omf' xr-skls2omf --skeleton flag.skls flag.skls
}

test_world_orientation_and_placement() {
    fixture flag.object
    awk '$1 == "motions/still/post/heading" && $2 == "key" { $4 = 1 }
         $1 == "motions/still/flag" && $2 == "bone_flags" { $3 = "world_orient" } 1' \
        "$FIXTURES/flag.skls.txt" | xr-skls2omf --skeleton flag.object -o world.omf
    near '0 1 0 0 -0.47943 0 0.87758' "$(pose world.omf flag)" 1e-4
    xr-dump flag.object |
        awk '$1 == "description" && !n++ { print "transform position 1 2 3\ntransform rotation 0 1 0" } 1' >placed.txt
    xr-skls2omf --skeleton placed.txt -o placed.omf "$FIXTURES/flag.skls.txt"
    near '1 2 3 0 -0.47943 0 0.87758' "$(pose placed.omf post)" 1e-4
}

test_partitions_come_from_the_model() {
    mkdir -p gamedata/meshes
    awk '$1 == "partitions/default" && $3 == "lid" { print "partitions/top name top"; top = 1 }
         $1 == "partitions/default" && top { $1 = "partitions/top" }
         $1 == "motions/open" && $2 == "bone_or_part" { $3 = 1 } 1' "$FIXTURES/chest.omf.txt" |
        xr-pack -o gamedata/meshes/parts.omf
    awk '$1 == "params" { print "motion_refs motion_ref parts" } $1 !~ /^(params|partitions|motions)/' \
        "$FIXTURES/chest.ogf.txt" | xr-pack -o bare.ogf
    cp bare.ogf gamedata/meshes
    exits 0 'partitions, which .skls cannot hold, are left out: 2' \
        xr-omf2skls -o parts.skls gamedata/meshes/parts.omf
    xr-ogf2object --partitions gamedata/meshes/parts.omf -o parts.object bare.ogf
    xr-ogf2object gamedata/meshes/bare.ogf | cmp - parts.object
    xr-ogf2object -G gamedata bare.ogf | cmp - parts.object
    xr-set --delete motion_ref parts.object | xr-join - parts.skls | xr-skls2omf -o own.omf
    equal "$(definitions gamedata/meshes/parts.omf)" "$(definitions own.omf)"
    xr-set -o gamedata/meshes/lost.ogf motion_ref=lost bare.ogf
    exits 0 'lost.omf is not at hand' xr-ogf2object gamedata/meshes/lost.ogf
    for options in gamedata/meshes/bare.ogf 'bare.ogf -G gamedata' parts.object \
        'bare.ogf --partitions gamedata/meshes/parts.omf'; do
        # shellcheck disable=SC2086 # several arguments
        xr-skls2omf --skeleton $options -o again.omf parts.skls
        equal "$(definitions gamedata/meshes/parts.omf)" "$(definitions again.omf)"
    done
    exits 0 'parts.omf is not at hand' xr-skls2omf --skeleton bare.ogf parts.skls
    has stderr 'missing partition play on all bones: 1'
    exits 1 'no partitions' xr-skls2omf --partitions bare.ogf parts.skls
}

test_partition_members_are_lower_case() {
    sed 's/lid/Lid/g' "$FIXTURES/chest.ogf.txt" | xr-ogf2object -o chest.object
    equal 'body lid' "$(values chest.object bone partitions)"
    equal 'body lid' "$(xr-omf2skls "$FIXTURES/chest.omf.txt" | xr-sub bone lid LID | xr-skls2omf | values - bone)"
}

test_an_effect_keeps_its_bone() {
    # A third bone, which the SDK would put before the lid.
    awk '$1 == "motions/open" && $2 == "flags" { $3 = "fx" }
         $1 == "motions/open" && $2 == "bone_or_part" { $3 = 1 }
         $1 ~ /\/lid$/ { held = held $0 "\n" }
         $1 !~ /\/lid$/ { gsub(/lid/, "hasp", held); printf "%s", held; held = "" } { print }
         $2 == "track" && $3 == 1 { print $1, "bone hasp"; print $1, "track 2" }' "$FIXTURES/chest.ogf.txt" |
        xr-ogf2object -o chest.object
    equal 2 "$(values chest.object bone_or_part motions/open)"
    equal 1 "$(xr-object2ogf chest.object | values - bone_or_part motions/open)"
    equal 2 "$(xr-object2ogf --sort-bones chest.object | values - bone_or_part motions/open)"
    xr-object2ogf -o plain.ogf chest.object
    xr-object2ogf --sort-bones -o sorted.ogf chest.object
    xr-omf2skls -o plain.skls plain.ogf
    exits 0 'start at `lid`' xr-skls2omf --skeleton sorted.ogf -o sorted.omf plain.skls
    equal 2 "$(values sorted.omf bone_or_part motions/open)"
    xr-skls2omf --skeleton plain.ogf -o plain.omf plain.skls
    equal 1 "$(values plain.omf bone_or_part motions/open)"
    equal 2 "$(xr-join sorted.omf plain.omf 2>/dev/null | values - bone_or_part motions/open)"
    equal 1 "$(xr-join plain.ogf sorted.omf 2>/dev/null | values - bone_or_part motions/open)"
    xr-split -C parts chest.object
    equal 1 "$(xr-skls2omf --skeleton plain.ogf parts 2>/dev/null | values - bone_or_part motions/open)"
    xr-bone --rename hasp=zz -o renamed.object chest.object
    xr-object2ogf -o renamed.ogf renamed.object
    xr-split -C renamed renamed.object
    equal 1 "$(xr-skls2omf --skeleton renamed.ogf renamed 2>/dev/null | values - bone_or_part motions/open)"
    xr-dump plain.skls | grep -v '^motions/open/body' | xr-pack -o partial.skls
    exits 0 'start at `lid`' xr-skls2omf --skeleton plain.ogf -o partial.omf partial.skls
    equal 1 "$(values partial.omf bone_or_part motions/open)"
}

test_settings_that_the_engine_misreads_are_mended() {
    awk '$2 == "speed" { $3 = "nan" } $2 == "power" { $3 = 101 } $2 == "mark" { $3 = "" }
        $2 == "interval" { for (i = 1; i < 10; i++) print } 1' "$FIXTURES/flag.skl.txt" | xr-pack -o turn.skl
    exits 0 'outside 0 to 100' xr-skls2omf -o out.omf turn.skl turn.skl
    equal '1 unnamed' "$(xr-dump -k speed,mark out.omf | head -n 2 | cut -f 3 | xargs)"
    equal 22 "$(xr-dump -k interval out.omf | wc -l)"
    has stderr 'the name of an earlier one, so the game never plays them; rename them: 1'
}

test_several_files_make_one() {
    mkdir in
    fixture flag.skl
    cp flag.skl in/wave.skl
    cp flag.skl in/droop.skl
    xr-skls2omf -o all.omf in
    equal 'droop wave' "$(values all.omf name motions)"
    xr-omf2skls -m 'w*' all.omf >wave.skls
    equal wave "$(values wave.skls name)"
    xr-skls2omf -C out in
    equal 'droop.omf wave.omf' "$(cd out/in && echo *)"
    exits 1 '-m matches none of the motions' xr-omf2skls -m none all.omf
    exits 1 '-m matches none of the motions' xr-skls2omf -m none in
    head -c 100 flag.skl >in/cut.skl
    exits 1 cut.skl xr-skls2omf -o partial.omf in
    absent partial.omf
}

test_impossible_lengths_are_refused() {
    slide 1 | awk '$2 == "frame_end" { $3 = -5 } 1' >empty.txt
    exits 1 'has no frames' xr-skls2omf empty.txt
    slide 1 | awk '$2 == "frame_end" { $3 = 2000000000 } 1' >endless.txt
    exits 1 'past the limit' xr-skls2omf endless.txt
}

test_every_real_motion_comes_back() {
    needs_corpus
    awk -F '\t' '$2 == "omf" { print $1 }' "$XR_CORPUS/FACTS.tsv" | grep . >files
    while IFS= read -r file; do
        file=$XR_CORPUS/$file
        xr-omf2skls "$file" 2>/dev/null | xr-skls2omf --skeleton "$file" -o again.omf
        same-asset "$file" again.omf || fail "$file"
        equal "$(definitions "$file")" "$(definitions again.omf)"
    done <files
}
