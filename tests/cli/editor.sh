# shellcheck shell=sh

test_sed_adds_and_deletes_objects() {
    for file in flags.part flags.level flags.group flags_text.part; do
        fixture "$file"
        edited "$file" sed '/objects\/north/d' >fewer
        equal south "$(values fewer name '*objects')"
        edited fewer sed -e '/objects\/south/{H;d;}' -e '/^scene_object\t\(tool\|chunk\)\|group_ref\|\tend/!b' \
            -e 'x;s/^\n//;/./{p;s/south/east/gp;};s/.*//;x' >bigger
        equal 'south east' "$(values bigger name '*objects')"
        exits 1 '' xr-dump -k stored_count,stored_id,stored_text,damaged bigger
    done
    has bigger 'objects_count                    = 2'
    has bigger '[object_1]'
}

test_the_count_of_a_binary_part_follows() {
    fixture flags.part
    edited flags.part sed '/objects\/north/d' >fewer.part
    equal 1 "$(od -A n -t u4 -j 40 -N 4 fewer.part | tr -d ' ')"
}

test_sections_are_sorted_as_the_editor_does() {
    {
        printf '. format part 1\n. layout ltx\n. newline lf\nguid guid_g0 1\nmain objects_count\n'
        for i in $(seq 0 10); do
            printf 'objects/o%s name o%s\nobjects/o%s/spawndata fl 1\n' "$i" "$i" "$i"
        done
        printf 'objects/g name g\nobjects/g ingroup_count\nobjects/g/objects/m name m\n. end\n'
    } >records
    xr-pack --force -o many.part records
    grep '^\[' many.part | tr -d '[]' | sort -c
    has many.part '[object_11_ingroup_0]'
    has many.part 'ingroup_count                    = 1'
    xr-dump many.part | grep -v damaged | tr '\t' ' ' | diff - records
}

test_edited_text_is_read_and_kept() {
    printf '\357\273\277; by hand\n[Object_2]\r\n\tName=b ; second\r\n\r\nclsid=2\r\nposition=1,2 ,3\n' >odd.part
    printf 'end = 1\ndata = "[logic]\r\nactive = a;b"\n[object_0]\nname = a\n[GUID]\nguid_g0 = 1' >>odd.part
    exits 0 '' xr-dump odd.part
    equal '1 2 3' "$(values odd.part position)"
    equal '"[logic]%0D%0Aactive%20=%20a;b"' "$(values odd.part data)"
    round_trips odd.part
    edited odd.part sed 's/\tName\tb/\tName\tc/' >new.part
    has new.part '; second'
    has new.part '[Object_2]'
}

test_text_that_the_editor_cannot_read_is_reported() {
    fixture flags_text.part
    { printf '\357\273\277'; sed 's/north/север/' flags_text.part; } >utf8.part
    exits 1 'saved as UTF-8' xr-dump utf8.part
    round_trips utf8.part
    iconv -f cp1251 -t utf-16 flags_text.part >utf16.part
    exits 1 'UTF-16' xr-dump utf16.part
    sed s/position/Position/ flags_text.part >moved.part
    exits 0 'may be misplaced' xr-level2gltf -o out.glb moved.part
}

test_a_value_cannot_break_the_text() {
    fixture flags_text.part
    xr-dump flags_text.part >records
    sed 's/name\tnorth/name\ta%0A[main]/' records >bad
    exits 1 'would not read back' xr-pack bad
    sed 's/position\t0.000000/position/' records >bad
    exits 1 'line 13: objects/north position: expected three numbers' xr-pack bad
    sed 's/position\t0.000000/position 1,5/; s/\t/ /g' records | xr-pack | grep -q '= 1.5, 0.000000, 4'
}

test_links_of_a_way_need_their_points() {
    cat >records <<'END'
. format part 1
way/objects/walk class way
way/objects/walk name walk
way/objects/walk/points/wp00 position 0 0 0
way/objects/walk/points/wp00 point_flags 0
way/objects/walk/points/wp00 selected 0
way/objects/walk/points/wp00 name wp00
way/objects/walk/links link 0 1 1
. end
END
    exits 1 'line 8: way/objects/walk/links link: index 1 is out of range' xr-pack records
}

test_a_level_of_an_unknown_version_is_raw_chunks() {
    fixture yard
    poke yard 8 07
    exits 1 'version 7' xr-dump yard
    lacks stdout visuals
    round_trips yard
}

test_indices_are_checked_in_every_format() {
    while IFS='|' read -r name script message; do
        sed "$script" "$FIXTURES/$name.txt" >records
        exits 1 "$message" xr-pack records
    done <<'END'
flag.object|/vertex.1.1.0/d|there are 3 vertices
flag.object|s/vmref.0.3.2.1/vmref 0 4/|no entry 4 in vmap 0
flag.object|/face_index.1/d|the surfaces list 1 faces
flag.object|s/name.red/name blue/|no surface `red`
flag.object|/vertex_index.3/d|3 rows where 4 are needed
flags_text.part|s/position/positon/|there is no `position`
flag.bones|s/bone.flag/bone sail/|no bone `sail`
yard|/^shaders.2/d|there are 2 shaders
yard|s/links.visual.0/links visual 1/|visuals before this one
yard.cform|/vertex.4.0.0/d|there are 3 vertices
yard.details|s/size_x.2/size_x 3/|the grid needs 3 slots
END
}
