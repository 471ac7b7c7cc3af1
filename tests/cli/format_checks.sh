# shellcheck shell=sh disable=SC2016
# What xr-pack refuses: each number that refers to something, at its last good value and its first
# bad one, and the limits of the layouts.
# shellcheck source=tests/spelled/lib.sh
. "$TESTS_DIR/spelled/lib.sh"

# The spelled header of a model that has only children.
MODEL='chunk 1 { u8 4 1 u16 0 f32 0 0 0 0 0 0 0 0 0 0 }'

# with_cell RECORDS PATH KEY COLUMN VALUE: changes the last such record, and leaves its line number
# in `line`. Columns count from 1.
with_cell() {
    awk -F '\t' -v OFS='\t' -v path="$2" -v key="$3" -v column="$4" -v value="$5" '
        $2 != "dumped_index" { lines[++n] = $0; if ($1 == path && $2 == key) last = n }
        END { $0 = lines[last]; $(column + 2) = value; lines[last] = $0
              for (i = 1; i <= n; i++) print lines[i]
              print last >"line" }' "$1" >edited
}

# limits RECORDS: each row of the input is a path, a key, some columns and the highest good value.
limits() {
    while read -r path key columns most; do
        for column in $(echo "$columns" | tr , ' '); do
            with_cell "$1" "$path" "$key" "$column" "$most"
            exits 0 '' xr-pack edited
            with_cell "$1" "$path" "$key" "$column" $((most + 1))
            exits 1 "line $(cat line): $path $key: " xr-pack edited
            has stderr " $((most + 1))"
        done
    done
}

test_numbers_in_a_source_model() {
    limits "$FIXTURES/flag.object.txt" <<'END'
meshes/cloth/faces triangle 1,2,3,4,5,6 3
meshes/cloth/surface_faces/red face_index 1 1
meshes/cloth/vmrefs vmref 2 3
meshes/cloth/vmrefs vmref 3 2
meshes/cloth/vmrefs vmref 4 1
END
    spelled object/object_0 file
    limits 0.records <<'END'
partitions_v0/legs bone_id 1 0
END
}

# Only the faces make a vmref matter, and each of their corners does.
test_a_faulty_vmref_counts_only_if_a_corner_uses_it() {
    awk '{ print } $2 == "vmref" && ++n == 4 { print $1, $2, 0, 9 }' "$FIXTURES/flag.object.txt" >spare
    xr-pack -o spare.object spare
    equal index_range "$(values spare.object damaged)"
    for column in 4 5 6; do
        with_cell spare meshes/cloth/faces triangle "$column" 4
        exits 1 'entry 9 in vmap 0' xr-pack edited
    done
}

test_numbers_in_a_compiled_model() {
    limits "$FIXTURES/chest.ogf.txt" <<'END'
children/0/indices triangle 1,2,3 59
children/1/vertices vertex 15 1
partitions/default track 1 1
motions/open bone_or_part 1 0
END
    with_cell "$FIXTURES/chest.ogf.txt" motions/open flags 1 fx
    mv edited effect
    echo 'motions/open bone_or_part 1 1' | limits effect
    with_cell "$FIXTURES/chest.ogf.txt" partitions/default track 1 0
    exits 1 '0 to 1 ' xr-pack edited
}

# The mesh has 60 vertices and 32 triangles, and then two indices that make no triangle.
test_windows_and_surplus_indices() {
    awk -v OFS='\t' '$1 ~ /^children\/1/ && !done++ {
            print "children/0/indices", "index", 0; print "children/0/indices", "index", 0
            print "children/0/windows", "reserved", 0, 0, 0, 0
            print "children/0/windows", "window", 0, 1, 3
            print "children/0/windows", "window", 5, 31, 60 } 1' "$FIXTURES/chest.ogf.txt" >windows
    echo 'children/0/indices index 1 59' | limits windows
    with_cell windows children/0/windows window 1 6
    exits 1 '99 indices and 60 vertices' xr-pack edited
    with_cell windows children/0/windows window 3 61
    exits 1 '98 indices and 61 vertices' xr-pack edited
}

# level_14 has 5 visuals, 2 sectors, 1 portal and 3 shaders.
test_numbers_in_a_level() {
    spelled level/level_14 file
    limits 0.records <<'END'
visuals/2/header shader_id 1 2
glows glow 5 2
visuals/3/child_links visual 1 2
visuals/4/child_links visual 1 3
sectors/1 visual 1 4
sectors/1/portals portal_id 1 0
portals portal 1,2 1
END
    { sed '/^sectors/,$d' "$FIXTURES/yard.txt" && printf 'sectors/0 visual 1\nsectors/0/portals portal_id 0\n. end\n'; } >edited
    exits 1 'there are 0 portals' xr-pack edited
}

test_numbers_in_grass_and_ways() {
    limits "$FIXTURES/yard.details.txt" <<'END'
slots slot 5,6,7,8 0
models/0 triangle 3 2
END
    with_cell "$FIXTURES/yard.details.txt" header size_z 1 2
    exits 1 'needs 4 slots, and there are 2' xr-pack edited
    spelled editor/group file
    echo 'objects/patrol/links link 1,2 1' | limits 0.records
}

test_versions_that_no_layout_fits() {
    while read -r name path versions; do
        spelled "$name" file
        for version in $versions; do
            with_cell 0.records "$path" version 1 "$version"
            exits 1 "version $version is not one of" xr-pack edited
        done
    done <<'END'
level/cform . 1 5
level/details_3 header 1 4
level/level_14 header 3 6 7 15
ogf/static header 2 5
ogf/omf_4 params 5
object/anm_5 motions/fly 2 6
object/skl motions/walk 3
END
}

# spell_here: spells the text on standard input as `file`, and checks it against its records.
spell_here() {
    cat >here.txt
    spell here.txt
    for file in *.file; do
        xr-dump "$file" | grep -v dumped_index | diff "${file%.*}.records" -
        xr-pack "${file%.*}.records" | cmp - "$file"
    done
}

# The position comes first wherever it is stored, and bytes between elements get columns too.
test_a_vertex_with_gaps_and_a_late_position() {
    spell_here <<'END'
                                    | format geom 1
@ header
chunk 1 { u16 14                    | version ...
u16 1 }                             | quality high
@ vertex_buffers/0
chunk 9 { u32 1
u16 0 0  u8 4 0 10 1                | element 0 0 d3dcolor 0 color 1
u16 0 6  u8 1 0 0 0                 | element 0 6 float2 0 position 0
u16 0 14  u8 6 0 3 1                | element 0 14 short2 0 normal 1
hex ff00000011000000
u32 1                               | columns x y at2 at1 at0 at3 at14 at16 at4 at5
u8 1 2 3 4 5 6  f32 7 8  s16 9 10 } | vertex 7 8 3 2 1 4 9 10 5 6
@ index_buffers
chunk 10 { u32 0 }                  | empty
END
}

# declaration STATUS AWK: packs a buffer whose elements the program gives as an offset and a type.
declaration() {
    awk 'function element(at, type) { print "vertex_buffers/0 element 0", at, type, "0 fog 0" }
        BEGIN { print ". format geom 1"; '"$2"'; print "index_buffers empty\n. end" }' >edited
    exits "$1" '' xr-pack -o a.geom edited
}

test_the_limits_of_a_vertex_declaration() {
    declaration 0 'element(1020, "float1")'
    declaration 1 'element(1021, "float1")'
    declaration 0 'element(12, "float1"); element(4, "float2"); element(16, "float1")'
    declaration 1 'element(11, "float1"); element(4, "float2")'
    declaration 1 'element(4, "float2"); element(11, "float1")'
    declaration 1 'element(0, 17)'
    declaration 0 'for (i = 0; i < 64; i++) element(4 * i, "float1")'
    equal 64 "$(xr-dump -f geom -k element a.geom | grep -c .)"
    declaration 1 'for (i = 0; i < 65; i++) element(4 * i, "float1")'
}

# Types 1, 3, 6 and 10 have children, 3 and 10 have bones, and 2 and 4 have windows.
test_each_type_of_model_needs_its_chunks() {
    while read -r types needed others; do
        for type in $(echo "$types" | tr , ' '); do
            printf 'chunk 1 { u8 4 %s u16 0 f32 0 0 0 0 0 0 0 0 0 0 } %s\n' "$type" "$others" >here.txt
            spell here.txt
            case $needed in
            -) exits 0 '' xr-dump 0.file ;;
            *) exits 1 "\`$needed\`" xr-dump 0.file ;;
            esac
        done
    done <<'END'
1,3,6,10 children
1,6 - chunk 10 { u32 0 }
3,10 bones chunk 10 { u32 0 }
0,5,7,11 vertices chunk 4 { u32 0 }
0 indices chunk 3 { u32 2 0 }
0,5 - chunk 7 { u32 0 0 0 }
2,4 windows chunk 21 { u32 0 0 0 0 0 0 }
END
}

# The engine takes a count of 10 or 13 for part of the line end after the name.
test_marks_that_the_engine_misreads() {
    for count in 9 10 11 13 14; do
        awk -v count="$count" '$2 == "interval" { if (!done++) while (count--) print; next } 1' \
            "$FIXTURES/chest.omf.txt" >edited
        exits 0 '' xr-pack edited
        case $count in
        10 | 13) has stderr intervals ;;
        *) lacks stderr intervals ;;
        esac
    done
}

# Tracks are stored in the order of their numbers, and equal numbers in the order of the bones.
test_tracks_with_equal_numbers_keep_their_order() {
    cat >here.txt <<'END'
chunk 14 { chunk 0 { u32 1 } chunk 1 { strz m u32 1
u8 2 s16 0 0 0 1 f32 1 0 0  u8 2 s16 0 0 0 1 f32 2 0 0
u8 2 s16 0 0 0 1 f32 3 0 0  u8 2 s16 0 0 0 1 f32 4 0 0 } }
chunk 15 { u16 3 1 strz p u16 4 strz a u32 1 strz b u32 0 strz c u32 1 strz d u32 0
u16 1 strz m u32 0 u16 0 0 f32 1 1 2 2 }
END
    spell here.txt
    equal 'motions/m/b 1 motions/m/d 2 motions/m/a 3 motions/m/c 4' \
        "$(xr-dump -k position 0.file | cut -f 1,3 | xargs)"
}

# From the format on, as in the spelled files' text.
test_what_the_other_spelled_files_hold() {
    while IFS='|' read -r name wanted; do
        spelled "$name" file
        equal "$wanted" "$(xr-info file | cut -f 2,3,5- | xargs)"
    done <<'END'
level/level_14|level 14 3 36 - - -
level/err_editor|err - - - 1 - -
object/skls|skls 4 - - - - 3
END
}

test_a_count_of_objects_is_right_wherever_its_record_stands() {
    printf '%s\n' '. format part 1' 'group/objects/a class glow' 'group/objects/a name a' \
        'group/object_count empty' '. end' | xr-pack -o a.part
    at=$(xr-chunks a.part | awk '$1 == "group/object_count" { print $3 + 8 }')
    equal '1 0 0 0' "$(od -A n -t u1 -j "$at" -N 4 a.part | xargs)"
}

test_motions_need_a_track_for_each_bone() {
    awk '$1 == "bones/lid" { lid = lid $0 "\n" }
        lid && $1 != "bones/lid" && !done++ { gsub(/lid/, "lock", lid); printf "%s", lid } 1' \
        "$FIXTURES/chest.ogf.txt" | grep -v dumped_index >edited
    exits 1 '2 tracks, the model 3 bones' xr-pack edited
}

# A slot has 6 bits for a model, and 63 means none.
test_a_used_grass_model_must_stay_among_the_first_63() {
    for count in 62 63; do
        awk -v count="$count" '$1 ~ /^models/ { held[n++] = $0; next }
            $1 == "slots" && !done++ {
                for (i = 0; i <= count; i++)
                    for (j = 0; j < n; j++)
                        if (i == count || held[j] !~ /dumped_index/)
                            print "models/" i substr(held[j], length("models/0") + 1) } 1' \
            "$FIXTURES/yard.details.txt" >"$count"
    done
    exits 0 '' xr-pack -o a.details 62
    equal 62 "$(values a.details slot | cut -d ' ' -f 5)"
    exits 1 'first 63' xr-pack 63
}

# The chunk goes before each of those that the game's compiler writes after it.
test_a_new_chunk_takes_its_usual_place() {
    echo '[a]' >text
    for chunk in motion_refs_soc lod; do
        {
            sed '/^userdata/d; /^params/,$d' "$FIXTURES/chest.ogf.txt"
            case $chunk in
            lod) echo 'lod lod_ref far' ;;
            *) echo 'motion_refs_soc motion_ref a' ;;
            esac
            echo '. end'
        } | xr-pack -o a.ogf
        xr-set userdata=@text -o b.ogf a.ogf
        equal "userdata $chunk" "$(xr-chunks b.ogf | cut -f 1 | tail -n 2 | xargs)"
    done
}

# A faulty point has 20 bytes before its junk, a short link 2, and a window 8.
test_the_size_of_a_chunk_chooses_its_layout() {
    while IFS='|' read -r key wanted bytes; do
        echo "$bytes" >here.txt
        spell here.txt
        equal "$wanted" "$(values 0.file "$key")"
    done <<END
junk_words|0|chunk 10 { u32 0 } chunk 11 { u32 0 } chunk 12 { u32 0 }
junk_words|1|chunk 10 { u32 2 1 2 3 4 5 6 1 2 3 4 5 6 } chunk 11 { u32 0 } chunk 12 { u32 0 }
layout||$MODEL chunk 10 { u32 0 }
layout|short|$MODEL chunk 10 { u32 1 u16 7 }
visual|7 8 9|$MODEL chunk 10 { u32 3 u16 7 8 9 }
window|1 2 3 4 5 6|$MODEL chunk 10 { u32 0 } chunk 6 { u32 2 u32 1 u16 2 3 u32 4 u16 5 6 }
layout|embedded|$MODEL chunk 10 { u32 0 } chunk 23 { chunk 0 { $MODEL chunk 10 { u32 0 } } }
END
}

# Direct3D's flags: 0x10 a normal, 0x20 a point size, 0x40 and 0x80 colours, 0x100 times the UV sets.
test_each_part_of_a_flexible_vertex() {
    while IFS='|' read -r mask columns; do
        words=$(echo "$columns" | sed 's/[a-z_0-9][a-z_0-9]*/0/g')
        echo "$MODEL chunk 10 { u32 0 } chunk 3 { u32 $mask 1 $words }" >here.txt
        spell here.txt
        equal "$columns" "$(values 0.file columns)"
    done <<'END'
0x122|x y z point_size u v
0x142|x y z diffuse u v
0x092|x y z nx ny nz specular
0x3f2|x y z nx ny nz point_size diffuse specular u v u2 v2 u3 v3
END
}

test_a_motion_of_an_object_in_its_oldest_place() {
    spelled object/anm_5 a.anm
    { echo '. format object 1' && sed -n 's/^motions/object_motions/p' 0.records && echo '. end'; } |
        xr-pack --force -o a.object
    xr-dump -k key a.anm | sed 's/^/object_/' >wanted
    exits 1 '' xr-dump -k key a.object
    diff wanted stdout
}

test_records_that_start_a_dump() {
    sed 1,2d "$FIXTURES/blade.dm.txt" >rest
    while IFS='|' read -r wanted message record; do
        printf '. format dm 1\n%s\n' "$record" | cat - rest >edited
        exits "$wanted" "$message" xr-pack edited
    done <<'END'
0||. source 4294967295 4294967295
1|line 2|. source 1
1|line 2|. source 1 2 3
END
}
