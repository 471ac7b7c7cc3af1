# shellcheck shell=sh disable=SC2016
# Levels of versions 4 to 12. Each spelled one draws the triangle (1, 3, 3), (1, 2, 3), (2, 2, 3)
# with the texture `wall`.
# shellcheck source=tests/spelled/lib.sh
. "$TESTS_DIR/spelled/lib.sh"

VERSIONS='4 5 8 9 10 11 12'

attribute() {
    glb_data a.glb "meshes/$1/primitives/0/attributes/$2" | cut -d ' ' -f "1-$3"
}

test_each_version_is_exported_without_a_geom() {
    for version in $VERSIONS; do
        spelled "level/level_$version" level
        xr-level2gltf --no-textures -o a.glb level 2>/dev/null
        case $version in
        4 | 5) uv='0.125 0.375 0.625 0.375 0.125 0.875' ;; # the light map's UVs come first
        *) uv='0.25 0.5 0.75 0.5 0.25 1' ;;
        esac
        mesh=$((version == 11)) # its tree comes first
        equal '1 2 -3 2 2 -3 1 3 -3' "$(attribute $mesh POSITION 9)"
        equal "$version $uv" "$version $(attribute $mesh TEXCOORD_0 6)"
        equal wall "$(glb a.glb 'materials/0/name')"
        grep -q default a.glb
        equal 'glow\lamp wall' \
            "$(xr-deps level 2>/dev/null | awk '$2 == "texture" && $3 !~ /lmap/ { print $3 }' | sort | paste -s -d ' ' -)"
        xr-render --no-textures --size 16 -o a.png level
    done
}

test_a_mesh_with_lods_is_taken_at_full_detail() {
    spelled level/level_5 level
    equal '5 3 10 3' "$(xr-info level | cut -f 3,5-7 | xargs)"
    xr-level2obj -o a.obj level 2>/dev/null
    equal 3 "$(grep -c '^f ' a.obj)"
    equal '1 2 -3,1 3 -3,2 2 -3' "$(awk '$1 == "v" { v[++n] = $2 " " $3 " " $4 }
        $1 == "f" { for (i = 2; i <= 4; i++) print v[$i + 0] }' a.obj | sort -u | paste -s -d , -)"
}

test_only_a_tree_has_its_uvs_in_2048ths() {
    spelled level/level_11 level
    xr-level2gltf --no-textures -o a.glb level 2>/dev/null
    equal 'tree_1 sector_0' "$(glb a.glb 'meshes/./name')"
    equal '0.125 0.25 0.25 0.5' "$(attribute 0 TEXCOORD_0 2) $(attribute 1 TEXCOORD_0 2)"
}

test_collision_is_inside_up_to_version_9() {
    spelled level/level_9 level
    xr-level2gltf --no-textures --collision -o a.glb level 2>/dev/null
    grep -q collision_5 a.glb
    equal '' "$(xr-deps level 2>/dev/null | awk '$2 == "geometry"')"
    spelled level/level_10 level
    exits 0 'level.cform is not found' xr-level2gltf --no-textures --collision -o a.glb level
    equal level.cform "$(xr-deps level 2>/dev/null | awk '$2 == "geometry" { print $3 }')"
}

test_a_detail_patch_is_said_to_be_left_out() {
    spelled level/level_8 old
    edited old sed '/^visuals\/0/{/container/d; s/normal/detail_patch/;}' >level
    exits 0 'detail patches are left out' xr-level2gltf --no-textures -o a.glb level
}

test_lint_says_that_the_game_does_not_load_them() {
    for version in $VERSIONS; do
        spelled "level/level_$version" level
        exits 1 '' xr-lint level
        equal '[version]' "$(xr-lint level | sed 's/.* //')"
    done
}

test_an_edit_cannot_leave_a_number_pointing_nowhere() {
    while IFS='|' read -r version script message; do
        spelled "level/level_$version" level
        xr-dump level | sed "/dumped_index/d; $script" >records
        exits 1 "$message" xr-pack records
    done <<END
8|/^fvf.*vertex${TAB}9/d|ends at 4, but its buffer has 3
8|/triangle${TAB}0/d|ends at 6, but its buffer has 3
8|/^strings\/3/d|there are 3 lists of textures
8|/^glows${TAB}glow/s/2$/4/|there are 4 shaders
5|/^visuals\/1.*vertex${TAB}9/d|index 3 is out of range
5|/^visuals\/0.*texture_id/s/1$/2/|there are 2 lists of textures
5|/^visuals\/0.mat.*shader_id/s/0$/2/|there are 2 shaders
9|/^collision${TAB}vertex${TAB}2/d|index 2 is out of range
8|s/bytes_here/&_too/|there is room for 63
END
}

test_numbers_follow_a_new_string_or_buffer() {
    spelled level/level_8 level
    xr-dump level | awk '$1 == "strings/0" && !a++ { print "strings/new string new" }
        $1 == "fvf_buffers/0" && !b++ { print "fvf_buffers/new fvf 2" } 1' | xr-pack -o moved 2>/dev/null
    equal '2 1' "$(values moved texture_id,shader_id '*material_link')"
    equal '51 52 53 54 4 3' "$(xr-dump -k glow moved | cut -f 3- | xargs)"
    equal '1 1 3' "$(xr-dump -k vertex_range moved | cut -f 3- | xargs)"
}

test_a_shorter_name_is_padded() {
    spelled level/level_10 level
    edited level sed 's/mill/m/' >short
    equal 3 "$(cmp -l level short | wc -l)"
}

test_chunk_11_of_version_8_may_hold_visibility() {
    spelled level/level_8 level
    edited level sed '/^index_buffers\//d; /index_container/d
        s/^index_buffers.*/index_buffers layout visibility\nindex_buffers raw 0102030405/' >early
    equal visibility "$(values early layout index_buffers)"
    round_trips early
}

# The first release printed an old level as raw chunks, and so could not see this fault in it.
test_a_stream_of_raw_chunks_still_packs() {
    spelled level/level_8 sound
    xr-dump sound | sed '/^strings\/3/d; /dumped_index/d' | xr-pack --force -o level
    xr-dump -f chunks level | sed '1s/chunks/level/; 1a\
. damaged unreadable' | xr-pack | cmp - level
}
