# shellcheck shell=sh disable=SC2016
# What the game takes, on both sides of each limit: physics, motions, and the chunks of an archive.
# shellcheck source=tests/lint_lib.sh
. "$TESTS_DIR/lint_lib.sh"
# shellcheck source=tests/spelled/lib.sh
. "$TESTS_DIR/spelled/lib.sh"

# A row is the rule that is broken, a shape, a joint, and one record with its values.
test_only_the_numbers_that_physics_uses_must_be_sound() {
    while read -r rule shape joint record; do
        broken flag.bones '$2 ~ /^(box_half_size|cylinder_direction)$/ { $3 = $4 = $5 = 1 }
            $2 ~ /^(sphere_radius|cylinder_radius|cylinder_height|mass)$/ { $3 = 1 }
            $2 == "shape_type" { $3 = "'"$shape"'" } $2 == "joint_type" { $3 = "'"$joint"'" }
            index("'"$record"'", $2 " ") == 1 { $0 = $1 " '"$record"'" } 1'
        xr-lint flag.bones >stdout
        equal "$shape $joint $record: ${rule#-}" \
            "$shape $joint $record: $(sed -n 's/.*\[bone_\(.*\)\]$/\1/p' stdout | sort -u)"
    done <<'END'
physics box rigid box_half_size 1 1 0
- sphere rigid box_half_size 1 1 0
physics sphere rigid sphere_radius 0
- sphere rigid sphere_radius 0.5
- box rigid sphere_radius 0
physics cylinder rigid cylinder_radius -1
physics cylinder rigid cylinder_height 0
physics cylinder rigid cylinder_direction 0 0 0
- cylinder rigid cylinder_direction 0 -1 0
- cylinder rigid cylinder_center 0 0 0
physics box rigid mass 0
physics box rigid center_of_mass 0 inf 0
physics box slider sdk_limit_x nan 0 1 1
- box none sdk_limit_x nan 0 1 1
- box rigid sdk_limit_x nan 0 1 1
type 4 rigid mass 1
type box 6 mass 1
END
}

test_motions_that_crash_the_game() {
    mkdir -p g/meshes
    with_refs motion_refs chest
    while IFS='|' read -r wanted edit; do
        broken chest.omf "$edit"
        mv chest.omf g/meshes
        xr-lint -G g chest.ogf >stdout || [ $? = 1 ]
        equal "$wanted" "$(sed -n 's/.*the motion `[^`]*` \([^,]*\),.*/\1/p' stdout)"
    done <<'END'
|$1 == "motions/open" && $2 == "name" { $3 = long(127) } 1
has a name of over 127 bytes|$1 == "motions/open" && $2 == "name" { $3 = long(128) } 1
|$1 == "motions/open" && $2 == "flags" { $3 = "fx" } $2 == "bone_or_part" && $1 == "motions/open" { $3 = 1 } 1
is an fx on bone 2|$1 == "motions/open" && $2 == "flags" { $3 = "fx" } $2 == "bone_or_part" && $1 == "motions/open" { $3 = 2 } 1
has float keys|$1 == "motions/idle/lid" && $2 == "track_flags" { $0 = $0 "\tfloat_keys" } 1
END
}

# archive BYTES: spells a.db, with `ENTRY` for a table entry of a file "a" that starts at byte 8.
archive() {
    echo "$*" | sed 's/ENTRY/u16 17 u32 3 3 0xed6f7a7a text a u32 8/g' >here.txt
    spell here.txt
    mv 0.file a.db
}

test_the_chunks_of_an_archive() {
    data='chunk 0 { text hi%0A }'
    others=$(awk 'BEGIN { for (i = 0; i < 62; i++) printf "u32 9 0 " }')
    for rest in 'chunk 1 { ENTRY }' 'chunk 1 { ENTRY } chunk 1 { u8 1 } chunk 0 { }' \
        'chunk 1 { ENTRY } u32 666 99' "$others chunk 1 { ENTRY }"; do
        archive "$data $rest"
        equal hi "$(xr-db -xO a.db a)"
    done
    archive "$data chunk 1 { }"
    exits 0 '' xr-db -t a.db
    archive "$data chunk 1 { ENTRY } chunk 666 { text k=v }"
    xr-db --info a.db >info
    has info "variant${TAB}cop"
    while IFS='|' read -r message bytes; do
        archive "$bytes"
        exits 1 "$message" xr-db -t a.db
    done <<END
no file table|$data
no file table|$data $others u32 9 0 chunk 1 { ENTRY }
no data|chunk 666 { } chunk 1 { }
end at byte 39, but the file has 38|$data u32 1 20 ENTRY
not a game archive|chunk 1 { ENTRY }
compressed header|$data chunk 1 { ENTRY } chunk 0x8000029a { u32 9999 }
END
}

test_a_header_may_have_one_mib() {
    for size in 1048576 1048577; do
        archive "chunk 0 { text hi%0A } chunk 1 { ENTRY } u32 666 $size"
        dd if=/dev/zero bs="$size" count=1 2>/dev/null | cat a.db - >"$size.db"
    done
    exits 0 '' xr-db -t 1048576.db
    exits 1 '1048577 bytes' xr-db -t 1048577.db
}

# Each archive wins over all those before it.
test_every_folder_of_archives_has_its_turn() {
    mkdir -p tree/textures/prop
    touch tree/textures/prop/chest_wood.dds
    fixture chest.ogf
    xr-db -c one.db tree
    for archive in z.db db/z.db mp/y.db levels/x.db resources/w.db localization/v.db db/patches/u.db \
        patches/t.db patches/u/a.db db/addons/s.db addons/r.db db/mods/patches/q.db mods/p.db; do
        mkdir -p "game/$(dirname "$archive")"
        cp one.db "game/$archive"
        xr-deps -G game chest.ogf >found || [ $? = 1 ]
        has found "game/$archive:"
    done
}
