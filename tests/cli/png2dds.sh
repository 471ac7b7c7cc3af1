# shellcheck shell=sh
# Most of these tests write uncompressed textures, whose bytes show the pixels without any decoder.

# tga FILE WIDTH HEIGHT 'RED, GREEN, BLUE, ALPHA': a picture from awk expressions of x and y.
tga() {
    awk -v w="$2" -v h="$3" 'function put(r, g, b, a) { printf ". raw %02x%02x%02x%02x\n", b, g, r, a }
        BEGIN { printf ". format raw 1\n. raw 000002000000000000000000%02x%02x%02x%02x2028\n",
                    w % 256, w / 256, h % 256, h / 256
                for (y = 0; y < h; y++) for (x = 0; x < w; x++) put('"$4"')
                print ". end" }' | xr-pack >"$1"
}

# words FILE OFFSET COUNT: 32-bit numbers, in hex.
words() {
    od -An -v -tx4 -j "$2" -N $((4 * $3)) "$1" | xargs
}

# channel FILE FIRST COUNT N: of some pixels of an uncompressed texture; 1 is blue, 3 red and 4 alpha.
channel() {
    od -An -v -tu1 -j $((128 + 4 * $2)) -N $((4 * $3)) "$1" | xargs -n 4 | cut -d ' ' -f "$4" | xargs
}

shape() {
    echo "$(values "$1" four_cc header) $(values "$1" width header)x$(values "$1" height header)" \
        "$(values "$1" mip_count header)"
}

test_the_header_is_that_of_the_games_own_textures() {
    tga a.tga 16 4 '10, 20, 30, 255'
    xr-png2dds -o a.dds a.tga
    zeroes='00000000 00000000 00000000 00000000 00000000'
    equal "20534444 0000007c 000a1007 00000004 00000010 00000020 00000000 00000005 $zeroes $zeroes 00000000" \
        "$(words a.dds 0 19)"
    equal "00000020 00000004 31545844 $zeroes 00401008 00000000 00000000 00000000 00000000" "$(words a.dds 76 13)"
    equal $((128 + 32 + 16 + 8 + 8 + 8)) "$(wc -c <a.dds)"
    xr-png2dds --no-mips <a.tga >b.dds
    equal '00081007 00001000' "$(words b.dds 8 1) $(words b.dds 108 1)"
    equal 160 "$(wc -c <b.dds)"
}

test_alpha_chooses_the_format_and_its_loss_is_said() {
    tga a.tga 8 8 '200, 100, 0, x == 7 && y == 7 ? 254 : 255'
    exits 0 '' xr-png2dds -o a.dds a.tga
    equal 'DXT5 8x8 4' "$(shape a.dds)"
    for pair in dxt1:DXT1:56 dxt3:DXT3:112 dxt5:DXT5:112 bc4:ATI1:56 bc5:ATI2:112 bc7:DX10:132 rgba:none:340; do
        IFS=: read -r to code size <<EOF
$pair
EOF
        exits 0 '' xr-png2dds --to "$to" -o a.dds a.tga
        equal "$code 8x8 4" "$(shape a.dds)"
        case $to in
        dxt1 | bc4 | bc5) has stderr 'alpha is left out' ;;
        *) equal '' "$(cat stderr)" ;;
        esac
        equal $((128 + size)) "$(wc -c <a.dds)"
    done
}

test_dxt1_has_holes_only_for_a_cutout() {
    tga a.tga 4 4 '255, 0, 0, x < 2 ? 0 : 255'
    xr-png2dds --to dxt1 -o solid.dds a.tga 2>/dev/null
    exits 0 '' xr-png2dds --to dxt1 --cutout -o holes.dds a.tga
    for name in solid holes; do xr-dds2png "$name.dds" | xr-png2dds --to rgba -o "$name.rgba.dds"; done
    equal 'ffff0000 ffff0000 ffff0000 ffff0000' "$(words solid.rgba.dds 128 4)"
    equal '00000000 00000000 ffff0000 ffff0000' "$(words holes.rgba.dds 128 4)"
}

test_a_mipmap_is_the_mean_and_keeps_colour_under_no_alpha() {
    tga a.tga 4 2 '40 * x + 8 * y, 7, 200, x < 2 ? 0 : 100 + 20 * y'
    xr-png2dds --to rgba -o a.dds a.tga
    equal '001807c8 6e6807c8 374007c8' "$(words a.dds $((128 + 32)) 3)"
    tga odd.tga 5 1 '50 * x, 0, 0, 255'
    xr-png2dds --to rgba --any-size -o a.dds odd.tga
    equal '40 160 100' "$(channel a.dds 5 3 3)"
}

test_a_cutout_keeps_its_share_of_visible_pixels() {
    tga a.tga 32 32 '0, 90, 0, (x * x * 7 + y * y * 13 + x * y * 5) % 23 < 9 ? 255 : (x + y) % 5 * 30'
    shown() {
        channel "$1" "$2" "$3" 4 | awk '{ for (i = 1; i <= NF; i++) n += $i >= 200; print n / NF }'
    }
    xr-png2dds --to rgba -o plain.dds a.tga
    xr-png2dds --to rgba --cutout -o cutout.dds a.tga
    share=$(shown plain.dds 0 1024)
    near 0.4 "$share" 0.1
    near 0 "$(shown plain.dds 1280 64)" 0.1
    near "$share $share $share" "$(shown cutout.dds 0 1024) $(shown cutout.dds 1024 256) $(shown cutout.dds 1280 64)" 0.06
    equal "$(channel plain.dds 0 1024 4)" "$(channel cutout.dds 0 1024 4)"
}

test_a_side_that_is_no_power_of_two() {
    tga a.tga 3 5 '100 * x, 0, 0, y ? 255 : 128'
    exits 1 3x5 xr-png2dds -o a.dds a.tga
    for option in --resize --pad --any-size; do has stderr "$option"; done
    absent a.dds
    xr-png2dds --to rgba --resize -o a.dds a.tga
    equal 'none 4x4 3' "$(shape a.dds)"
    equal '0 63 138 200' "$(channel a.dds 0 4 3)"
    xr-png2dds --to rgba --pad -o a.dds a.tga
    equal 'none 4x8 4' "$(shape a.dds)"
    equal 'ff000000 ff640000 ffc80000 00c80000 00000000' "$(words a.dds $((128 + 64)) 5)"
    exits 0 'no multiple of 4' xr-png2dds --any-size -o a.dds a.tga
    equal 'DXT5 3x5 3' "$(shape a.dds)"
    exits 2 'exclude' xr-png2dds --pad --resize -o a.dds a.tga
}

test_a_folder_is_mirrored_from_its_textures_folder() {
    mkdir -p rawdata/Textures/prop other
    tga rawdata/Textures/prop/a.TGA 4 4 '1, 2, 3, 255'
    cp rawdata/Textures/prop/a.TGA other/b.tga
    echo text >rawdata/Textures/notes.txt
    equal 'g/textures/prop/a.dds g/textures/prop/a.thm' "$(xr-png2dds -n --thm -C g/textures rawdata | xargs)"
    absent g
    xr-png2dds -C g/textures rawdata/Textures other
    equal 'g/textures/other/b.dds g/textures/prop/a.dds' "$(find g -type f | sort | xargs)"
    cp other/b.tga other/b.png
    exits 1 'b.dds' xr-png2dds -C g other
}

test_a_new_thm_describes_the_texture() {
    mkdir -p textures/prop
    tga a.tga 8 4 '1, 2, 3, 9'
    : >'textures/prop/a_bump#.dds'
    xr-png2dds --thm --cutout -o textures/prop/a.dds a.tga
    equal '18 texture dxt5 mipmaps has_alpha advanced 8 4 image blinn_phong 0 use' \
        "$(values textures/prop/a.thm version,type,texture_format,texture_flags,mip_filter,width,height,texture_type,lighting,lighting_weight,bump_mode)"
    equal 'prop\a_bump' "$(values textures/prop/a.thm texture bump)"
    exits 2 '--thm' xr-png2dds --thm a.tga
}

test_a_thm_beside_the_result_keeps_its_settings() {
    fixture chest_wood.thm
    xr-dump chest_wood.thm >before
    tga a.tga 8 64 '1, 2, 3, 255'
    xr-png2dds --thm --no-mips -o chest_wood.dds a.tga
    equal "> .${TAB}texture_flags${TAB}0 > .${TAB}width${TAB}8" \
        "$(xr-dump chest_wood.thm | diff before - | grep '^>' | tr '\n' ' ' | sed 's/ $//')"
}

test_a_thm_beside_the_picture_chooses_the_format() {
    fixture chest_wood.thm
    tga Wall.tga 1 1 '255, 0, 0, 136'
    for pair in argb4444:008f argb1555:00fc rgb565:00f8 rgb:0000ff rgba:0000ff88 a8:88; do
        xr-set -o wall.thm "texture_format=${pair%:*}" chest_wood.thm
        xr-png2dds --thm -C out Wall.tga 2>/dev/null
        equal "${pair#*:}" "$(od -An -tx1 -j 128 out/Wall.dds | tr -d ' ')"
        equal "${pair%:*}" "$(values out/Wall.thm texture_format)"
    done
    has out/Wall.thm.bak chest_wood_bump
    tga Wall.tga 8 8 '255, 0, 0, 136'
    xr-set texture_format=dxt3 chest_wood.thm | xr-set -o wall.thm texture_flags=fade_to_color
    exits 0 'fade' xr-png2dds -o a.dds Wall.tga
    equal 'DXT3 8x8 0' "$(shape a.dds)"
    xr-png2dds --to dxt5 -o a.dds Wall.tga 2>/dev/null
    equal 'DXT5 8x8 0' "$(shape a.dds)"
    xr-set -i texture_format=nvhs wall.thm >/dev/null
    exits 0 nvhs xr-png2dds -o a.dds Wall.tga
    head -c 30 chest_wood.thm >wall.thm
    exits 1 '.thm: ' xr-png2dds -o b.dds Wall.tga
    if system_has letter_case; then has stderr wall.thm; fi
    absent b.dds
}

test_the_sdks_bump_source_becomes_a_pair() {
    fixture chest_wood.thm
    mkdir -p raw/textures/prop
    tga raw/textures/prop/a.tga 4 4 '9, 9, 9, 255'
    tga raw/textures/prop/a_bump.tga 4 4 '50, 50, 50, 66'
    xr-set -o raw/textures/prop/a_bump.thm texture_type=bump_map chest_wood.thm
    xr-png2dds --thm -C game/textures raw
    equal 'prop\a_bump' "$(values game/textures/prop/a.thm texture bump)"
    equal 'DXT5 4x4 3' "$(shape 'game/textures/prop/a_bump#.dds')"
    xr-dds2png game/textures/prop/a_bump.dds | xr-png2dds --to rgba -o flat.dds
    near '128 255 66 128' "$(channel flat.dds 0 1 1-4)" 2
    xr-set -i -p normal_map texture=prop/tilted raw/textures/prop/a_bump.thm >/dev/null
    exits 1 prop/tilted xr-png2dds -C game/textures raw
    tga raw/textures/prop/tilted.tga 4 4 '204, 128, 230, 255'
    xr-png2dds -C game/textures raw
    xr-dds2png game/textures/prop/a_bump.dds | xr-png2dds --to rgba -o tilted.dds
    near '128 230 66 204' "$(channel tilted.dds 0 1 1-4)" 2
}

test_each_arrangement_of_a_cube_gives_the_same_faces() {
    tga strip.tga 12 2 '10 * int(x / 2), x % 2, y, 255'
    tga column.tga 2 12 '10 * int(y / 2), x, y % 2, 255'
    tga cross.tga 8 6 '10 * substr("929914059399", 1 + int(x / 2) + 4 * int(y / 2), 1), x % 2, y % 2, 255'
    for face in 0 1 2 3 4 5; do tga "face$face.tga" 2 2 "10 * $face, x, y, 255"; done
    xr-png2dds --cube --to rgba --no-mips -o strip.dds strip.tga
    equal '00001008 0000fe00' "$(words strip.dds 108 2)"
    equal 'ff0a0000 ff0a0100 ff0a0001 ff0a0101 ff140000' "$(words strip.dds $((128 + 16)) 5)"
    for input in column.tga cross.tga 'face?.tga'; do
        # shellcheck disable=SC2086 # a pattern
        xr-png2dds --cube --to rgba --no-mips $input | cmp - strip.dds
    done
    xr-png2dds --cube --to rgba -o mips.dds strip.tga
    equal '0 0 0 0 0 10' "$(channel mips.dds 0 6 3)"
    exits 1 'no shape of a cube map' xr-png2dds --cube -o a.dds face0.tga
    tga face5.tga 4 4 '0, 0, 0, 255'
    exits 1 face5.tga xr-png2dds --cube -o a.dds face?.tga
}

# Red grows with the heading, from 0 behind the viewer, and green with the angle from straight up.
test_a_panorama_is_seen_in_each_direction() {
    tga a.tga 128 64 '2 * x + 1, 4 * y + 2, 0, 255'
    xr-png2dds --cube --to rgba --no-mips -o a.dds a.tga
    centre() { channel a.dds $(($1 * 1024 + 16 * 32 + 16)) 1 "$2"; }
    near '192 64 128' "$(centre 0 3) $(centre 1 3) $(centre 4 3)" 2
    near '128 0 255' "$(centre 0 2) $(centre 2 2) $(centre 3 2)" 5
    near '97 159' "$(channel a.dds $((4 * 1024 + 16 * 32)) 32 3 | cut -d ' ' -f 1,32)" 1
}

test_a_sky_has_the_horizon_at_the_bottom_of_its_sides() {
    tga a.tga 96 16 '10 * int(x / 16), 16 * y + 8, 16 * (x % 16), 255'
    xr-png2dds --sky --to rgba --thm -o sky.dds a.tga
    equal 'none 16x16 0' "$(shape sky.dds)"
    equal 'none 32x32 0' "$(shape 'sky#small.dds')"
    equal '16 cube_map' "$(values sky.thm texture_type,width)"
    near '8 60 124' "$(channel sky.dds 0 1 2) $(channel sky.dds $((7 * 16)) 1 2) $(channel sky.dds $((15 * 16)) 1 2)" 1
    equal 248 "$(channel sky.dds $((2 * 256 + 15 * 16)) 1 2)"
    # The rim of the bottom face continues the last row of +Z above it, and of +X to its right.
    near '48 136 40' "$(channel sky.dds $((3 * 256 + 3)) 1 1-3)" 5
    near '48 136 0' "$(channel sky.dds $((3 * 256 + 3 * 16 + 15)) 1 1-3)" 5
    exits 2 '--sky' xr-png2dds --sky a.tga
}

test_like_keeps_the_header_and_a_backup() {
    tga a.tga 16 16 '1, 2, 3, 100'
    xr-png2dds --to dxt3 -o old.dds a.tga
    poke old.dds 28 03000000 deadbeef
    head -c $((128 + 256 + 64 + 16)) old.dds >short.dds
    cp short.dds old.dds
    tga b.tga 32 32 '9, 9, 9, 255'
    exits 0 old.dds.bak xr-png2dds --like old.dds -o old.dds b.tga
    cmp short.dds old.dds.bak
    equal 'DXT3 32x32 4' "$(shape old.dds)"
    equal '00000400 00000000 00000004 efbeadde' "$(words old.dds 20 4)"
    xr-png2dds --like short.dds --resize -o small.dds b.tga
    equal "$(words short.dds 0 32) $(wc -c <short.dds)" "$(words small.dds 0 32) $(wc -c <small.dds)"
    exits 2 'both choose' xr-png2dds --like old.dds --to dxt1 b.tga
    exits 1 'not a DDS' xr-png2dds --like a.tga -o c.dds b.tga
    poke short.dds 84 71000000
    exits 1 'cannot be written' xr-png2dds --like short.dds -o c.dds b.tga
    absent c.dds
}

# cry FILE: 32 by 32 pixels of BC5 with an attached BC4 alpha, each with mipmaps down to 4 by 4.
cry() {
    tga flat.tga 32 32 '0, 0, 0, 255'
    for to in bc5 bc4; do
        xr-png2dds --to $to -o $to.dds flat.tga
        poke $to.dds 28 04000000
        poke $to.dds 124 46595243
    done
    poke bc5.dds 36 00040000
    {
        head -c $((128 + 1360)) bc5.dds && printf CExtAttC && hex 30030000
        head -c $((128 + 680)) bc4.dds && printf CExtCEndCEnd
    } >"$1"
}

test_like_a_cryengine_normal_map_with_attached_alpha() {
    cry old.dds
    tga a.tga 32 32 '170, 200, 220, 77'
    exits 0 'normal map' xr-png2dds --like old.dds -o new.dds a.tga
    equal "$(wc -c <old.dds) $(words old.dds 0 32)" "$(wc -c <new.dds) $(words new.dds 0 32)"
    xr-dds2png new.dds | xr-png2dds --to rgba -o colour.dds
    xr-dds2png --alpha new.dds | xr-png2dds --to rgba -o alpha.dds
    near '170 55 77' "$(channel colour.dds 0 1 2-3) $(channel alpha.dds 0 1 3)" 2
    xr-dds2png new.dds | xr-png2dds --like old.dds | xr-dds2png | xr-png2dds --to rgba | cmp - colour.dds
    lacks stderr 'has no alpha'
    xr-dds2png -o flat.png new.dds
    exits 0 'the gloss, becomes white' xr-png2dds --like old.dds -o flat.dds flat.png
}

test_like_a_split_texture_is_split_alike() {
    cry a.dds
    tga a.tga 32 32 '5 * x, 5 * y, 0, 77'
    xr-png2dds --like a.dds -o whole.dds a.tga
    xr-split-dds -C old a.dds
    xr-split-dds --new -C new a.dds
    for head in old/a.dds.0 new/a.dds; do
        folder=${head%/*}
        xr-png2dds --like "$head" -o "$folder/a.dds" a.tga 2>/dev/null
        equal 4 "$(find "$folder" -name '*.bak' | wc -l)"
        rm "$folder"/*.bak
        equal 4 "$(find "$folder" -type f | wc -l)"
        xr-merge-dds -o merged.dds "$head"
        cmp merged.dds whole.dds
    done
    exits 0 'not split' xr-png2dds --like new/a.dds a.tga
    rm new/a.dds.a
    exits 1 'attached alpha is missing' xr-png2dds --like new/a.dds -o b.dds a.tga
}

test_the_files_of_a_texture_are_written_all_or_none() {
    tga a.tga 24 4 '1, 2, 3, 255'
    mkdir 'sky#small.dds'
    exits 1 'small.dds' xr-png2dds --sky -o sky.dds a.tga
    absent sky.dds
    exits 1 'a.tga' xr-png2dds --resize -o a.tga a.tga
}

test_an_ordinary_picture_does_not_spoil_a_bump_map() {
    tga n.tga 8 8 '128 + 4 * x, 128, 255, 255'
    tga grey.tga 8 8 '9 * x, 9 * x, 9 * x, 255'
    exits 0 'xr-png2bump makes' xr-png2dds -o new_bump.dds n.tga
    xr-png2bump -o a_bump.dds n.tga 2>/dev/null
    cp a_bump.dds before.dds
    for picture in n.tga grey.tga; do
        exits 1 'xr-png2bump makes' xr-png2dds -o a_bump.dds $picture
        exits 1 'xr-png2bump makes' xr-png2dds --like before.dds -o a_bump.dds $picture
    done
    cmp before.dds a_bump.dds
    xr-dds2png -o packed.png a_bump.dds 2>/dev/null
    equal '' "$(xr-png2dds -o a_bump.dds packed.png 2>&1)"
    exits 0 'xr-png2bump makes' xr-png2dds --overwrite -o a_bump.dds grey.tga
}

test_a_sky_is_not_rebuilt_by_half_in_silence() {
    tga sky.tga 24 4 '1, 2, 3, 255'
    exits 1 'use --cube or --sky' xr-png2dds -o sky.dds sky.tga
    equal '' "$(xr-png2dds --cube -o sky.dds sky.tga 2>&1 && xr-png2dds --sky -o sky.dds sky.tga 2>&1)"
    exits 0 'sky#small.dds, from which' xr-png2dds --cube -o sky.dds sky.tga
    cp sky.tga 'sky#small.tga'
    equal '' "$(xr-png2dds --cube -o sky.dds sky.tga 2>&1)"
}

test_a_rebuild_keeps_the_bump_map_that_was_linked_since() {
    mkdir raw textures
    tga raw/a.tga 8 8 '1, 2, 3, 255'
    tga n.tga 8 8 '128, 128, 255, 255'
    xr-png2dds --thm -o raw/a.dds raw/a.tga
    xr-png2dds --thm -o textures/a.dds raw/a.tga
    xr-png2bump --thm -o textures/a_bump.dds n.tga 2>/dev/null
    cp textures/a.thm linked.thm
    exits 0 'keeps its bump map a_bump' xr-png2dds --thm -o textures/a.dds raw/a.tga
    cmp linked.thm textures/a.thm
    exits 0 'no word for BC7' xr-png2dds --thm --to bc7 -o raw/a.dds raw/a.tga
    exits 1 'does not go by the name' xr-png2dds --thm -o b.thm raw/a.tga
}

test_threads_change_no_byte() {
    tga a.tga 128 128 '(x * y) % 256, (x * x) % 256, 2 * y, (x + 3 * y) % 256'
    for to in dxt1 dxt5 bc7; do
        xr-png2dds -j 1 --cutout --to $to -o one.dds a.tga
        xr-png2dds -j 5 --cutout --to $to a.tga | cmp - one.dds
    done
}
