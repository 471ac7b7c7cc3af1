# shellcheck shell=sh
# Tests xr-grass2png, xr-png2grass, and xr-join on grass. The heights and the light that they expect
# are worked out by hand from the rules of the format.
# shellcheck source=tests/picture_lib.sh
. "$TESTS_DIR/picture_lib.sh"

# details VERSION COLUMNS ROWS MODELS SLOT...: the grid starts at the origin, and a slot is its
# values after the column and the row. Model n has the max_scale n + 1.
details() {
    {
        printf '. format details 1\nheader version %s\nheader offset_x 0\nheader offset_z 0\n' "$1"
        printf 'header size_x %s\nheader size_z %s\n' "$2" "$3"
        awk -v count="$4" '$1 == "." && $2 !~ /^(format|end|columns)$/ { lines[n++] = substr($0, 3) }
            END { for (m = 0; m < count; m++) for (i = 0; i < n; i++)
                print "models/" m "\t" (lines[i] ~ /^max_scale/ ? "max_scale\t" m + 1 : lines[i]) }' \
            "$FIXTURES/blade.dm.txt"
        columns=$2
        shift 4
        printf '%s\n' "$@" | awk -v w="$columns" '{ print "slots slot", (NR - 1) % w, int((NR - 1) / w), $0 }'
        echo '. end'
    } | xr-pack
}

# slots FILE FIELDS: those values of each slot, counted from 1, with a comma between slots.
slots() {
    xr-dump -k slot "$1" | cut -s -f 5- | cut -f "$2" | tr '\t\n' ' ,' | sed 's/,$//'
}

# grey FILE WIDTH HEIGHT HEX...: a TGA file, from the top row. One value fills the picture.
grey() {
    grey_file=$1 grey_width=$2 grey_height=$3
    shift 3
    [ $# -gt 1 ] || set -- "$(repeated $((grey_width * grey_height)) "$1")"
    bytes "$(tga 3 "$grey_width" "$grey_height" 8 20)" "$@" >"$grey_file"
}

# ground QUAD...: writes level/level.cform. A quad is `X0 X1 Z0 Z1 Y0 Y1 [MATERIAL]`; it faces up,
# and has the height Y0 at X0 and Y1 at X1.
ground() {
    mkdir -p level
    printf '%s\n' "$@" | awk '
        BEGIN { print ". format cform 1\n. version 4\n. box_min -999 -999 -999\n. box_max 999 999 999" }
        { print ". vertex", $1, $5, $3 "\n. vertex", $1, $5, $4
          print ". vertex", $2, $6, $4 "\n. vertex", $2, $6, $3; material[NR - 1] = $7 + 0 }
        END { for (i = 0; i < NR; i++) for (j = 1; j < 3; j++)
                  print ". triangle", 4 * i, 4 * i + j, 4 * i + j + 1, material[i], 0, 0, 0
              print ". end" }' | xr-pack -o level/level.cform
}

# lawn WIDTH HEIGHT: a folder with one model that grows everywhere.
lawn() {
    mkdir -p lawn
    xr-pack -o lawn/blade.dm "$FIXTURES/blade.dm.txt"
    grey lawn/blade.tga "$1" "$2" ff
}

# The slots have: layers out of order; one model twice; a model with the density 0, and a density
# with no model; and neither ground nor grass.
awkward() {
    details 3 2 2 3 '1000 5 2 63 0 1 7 12 1 2 3 0x1111 0 0x4321 0xf000' \
        '1010 2 0 0 63 63 3 9 0 0 0 0x0051 0x0324 0 0' \
        '990 255 1 63 63 63 0 0 0 0 0 0 0x7777 0 0' \
        '0 0 63 63 63 63 0 0 0 0 0 0 0 0 0' >old.details
    xr-grass2png -C grass old.details
}

test_a_picture_has_north_at_the_top_and_a_pixel_for_each_corner() {
    awkward
    equal 'model_00.dm model_00.png model_01.dm model_01.png model_02.dm model_02.png original.details' \
        "$(cd grass && echo *)"
    equal '00 00 00 00,00 00 00 00,33 44 33 00,11 22 44 55' \
        "$(png-pixels grass/model_00.png | sed '1d; s/\(..\)....ff/\1/g' | paste -s -d , -)"
    equal 3 "$(values grass/model_02.dm max_scale)"
}

test_untouched_pictures_give_the_same_bytes() {
    awkward
    exits 0 '' xr-png2grass -o new.details grass
    equal '' "$(cat stderr)"
    cmp old.details new.details
    details 2 2 1 2 '-0.25 1.5 1 255 1 0 0x1234 7 0x4321 0 0xabcd' 'inf -1e30 255 255 255 255 0 0 0 0 0' >v2.details
    xr-dump v2.details | xr-grass2png -C two
    xr-png2grass two/ | cmp - v2.details
}

test_real_grass_gives_the_same_bytes() {
    needs_corpus
    find "$XR_CORPUS/" -name '*.details' >list
    [ -s list ] || fail "the corpus has no grass"
    while IFS= read -r file; do
        rm -rf grass
        xr-grass2png -C grass "$file"
        xr-png2grass grass | cmp - "$file"
    done <list
}

test_only_the_painted_slots_change() {
    awkward
    rm grass/model_01.png
    grey grass/MODEL_01.TGA 4 4 00 00 00 00 00 00 00 00 00 ff 00 ff 00 00 08 09
    xr-png2grass -o new.details grass
    # 0x08 rounds to no density, and 0x09 to 1. Model 1 is then the denser, with 16 to 12.
    equal '1010 2 1 0 63 63 3 9 0 0 0 61456 852 0 0' "$(slots new.details 1- | cut -d , -f 2)"
    equal "$(slots old.details 1- | cut -d , -f 1,3,4)" "$(slots new.details 1- | cut -d , -f 1,3,4)"
}

test_new_grass_is_not_left_dark_or_groundless_in_silence() {
    awkward
    cp grass/model_00.dm grass/bush.dm
    grey grass/bush.tga 4 4 11
    exits 0 'get that of open ground (--level bakes the shadows): 1' xr-png2grass -o new.details grass
    has stderr 'new grass but no ground'
    equal '3 63 7 12,3 63 0 0' "$(slots new.details 3,4,7,8 | cut -d , -f 3,4)"
}

test_a_removed_model_renumbers_the_others() {
    awkward
    rm grass/model_00.dm
    exits 0 'model_00.png is left out' xr-png2grass -o new.details grass
    equal '2 3' "$(values new.details max_scale)"
    equal '1 63 63 0,63 63 63 63,0 63 63 63,63 63 63 63' "$(slots new.details 3-6)"
}

test_a_slot_that_names_a_missing_model_is_reported() {
    details 3 1 1 1 '1000 1 0 63 63 63 7 12 0 0 0 1 0 0 0' >old.details
    poke old.details $(($(wc -c <old.details) - 14)) 50
    exits 0 'name a model that the file lacks, which is left out: 1' xr-grass2png -C grass old.details
    xr-png2grass -o new.details grass
    equal '63 63 63 63 0' "$(slots new.details 3-6,12)"
}

test_a_slot_keeps_its_four_densest_models() {
    details 3 2 1 6 '1000 1 63 63 63 63 7 12 0 0 0 0 0 0 0' '1000 1 63 63 63 63 7 12 0 0 0 0 0 0 0' >old.details
    xr-grass2png -C grass old.details
    rm grass/*.png
    set -- 33 11 55 22 33 66
    for model in 0 1 2 3 4 5; do
        grey "grass/model_0$model.tga" 4 2 "$1" "$1" 00 00 "$1" "$1" 00 00
        shift
    done
    exits 0 'keep only the 4 densest: 1' xr-png2grass -o new.details grass
    equal '5 2 0 4 26214 21845 13107 13107,63 63 63 63 0 0 0 0' "$(slots new.details 3-6,12-)"
}

test_pictures_as_paint_programs_save_them() {
    details 3 1 1 1 '1000 1 63 63 63 63 7 12 0 0 0 0 0 0 0' >old.details
    xr-grass2png -C grass old.details
    density() {
        rm -f grass/*.png
        bytes "$2" >"grass/$1"
        xr-png2grass -o new.details grass
        rm "grass/$1"
        printf %04x "$(slots new.details 12)"
    }
    # Red, green, blue and white are 0.299, 0.587, 0.114 and 1 bright.
    equal 94f2 "$(density model_00.png "$(png_start 2 2 8 2 && png_rows 00 ff0000 00ff00 00 0000ff ffffff)")"
    equal 8f00 "$(density Model_00.PNG "$(png_start 2 2 8 4 && png_rows 00 ffff ff88 00 ff00 00ff)")"
    equal 21f3 "$(density model_00.png "$(png_start 2 2 16 0 && png_rows 00 1111 2222 00 3333 ffff)")"
    equal 0550 "$(density model_00.png "$(png_start 2 2 1 3 && png_chunk PLTE 000000 555555 && png_rows 00 80 00 40)")"
    equal 4321 "$(density model_00.tga "$(tga 3 2 2 8 00) 11 22 33 44")"
    equal 8888 "$(density model_00.jpeg "$(jpeg_start c0 2 2 011100 && scan 0 63 00 01 && bits 0100 1000 0000) ffd9")"
}

test_faults_of_the_folder_are_named() {
    awkward
    echo precious >new.details
    grey grass/model_01.tga 4 3 00
    exits 1 'model_01.dm has two pictures, model_01.png and model_01.tga' xr-png2grass -o new.details grass
    rm grass/model_01.png
    exits 1 'model_01.tga has 4x3 pixels, but needs 4x4' xr-png2grass -o new.details grass
    echo BM >grass/model_01.tga
    exits 1 'model_01.tga: the picture is in BMP format' xr-png2grass -o new.details grass
    rm grass/model_01.tga
    exits 1 'model_01.dm has no picture' xr-png2grass -o new.details grass
    grey grass/model_01.tga 4 4 00
    exits 0 'model_01.tga is all black' xr-png2grass -n grass
    exits 1 'would replace this input' xr-png2grass -o grass/original.details grass
    rm grass/original.details
    exits 1 'there is no original.details in it' xr-png2grass -o new.details grass
    exits 0 '' xr-png2grass --like old.details grass
    exits 1 'there is no level.cform in it' xr-png2grass --level grass -o new.details grass
    exits 1 'nowhere: there is no such folder' xr-png2grass -o new.details nowhere
    exits 2 'expected one folder' xr-png2grass old.details
    echo damaged >grass/model_02.dm
    exits 1 'grass/model_02.dm: ' xr-png2grass --like old.details -o new.details grass
    equal precious "$(cat new.details)"
}

test_there_are_at_most_63_models() {
    details 3 1 1 63 '1000 1 62 63 63 63 7 12 0 0 0 1 0 0 0' >old.details
    xr-grass2png -C grass old.details
    xr-png2grass grass | cmp - old.details
    cp grass/model_00.dm grass/more.dm
    cp grass/model_00.png grass/more.png
    exits 1 "there are 64 models, and a level's grass can have at most 63" xr-png2grass grass
    exits 1 'its slots can name no more' xr-join old.details grass/more.dm
}

test_painted_pictures_are_not_lost() {
    awkward
    echo painted >grass/model_01.png
    cp grass/model_00.dm grass/bush.dm
    exits 0 'other .dm files are in the folder' xr-grass2png -C grass old.details
    equal painted "$(cat grass/model_01.png.bak)"
    mkdir -p blocked/model_02.png
    exits 1 model_02.png xr-grass2png -C blocked old.details
    equal model_02.png "$(ls -A blocked)"
    head -c 100 old.details >short.details
    exits 1 short.details xr-grass2png -C short short.details
    absent short
}

test_grass_from_nothing_follows_a_slope() {
    ground '-3 1 2.5 3.5 10 12'
    lawn 6 2
    xr-png2grass --level level -o new.details lawn
    equal '2 -1 3 1' "$(values new.details offset_x,offset_z,size_x,size_z)"
    # The slots hold 10 to 10.5, 10.5 to 11.5 and 11.5 to 12 m. With 3 cm more, their bottoms round
    # down to 9.8, 10.4 and 11.4 m.
    equal '1049 8 0 65535,1052 12 0 65535,1057 7 0 65535' "$(slots new.details 1-3,12)"
}

test_moved_ground_is_refitted() {
    awkward
    ground '0 4 0 2 50.1 50.1'
    exits 0 '' xr-png2grass --level level -o new.details grass
    equal '1250 2 7 12,1250 2 7 12,0 0 0 0,0 0 0 0' "$(slots new.details 1,2,7,8)"
    equal "$(slots old.details 3-6,9-)" "$(slots new.details 3-6,9-)"
    ground '10 14 0 2 0 0'
    exits 1 'no slot has ground in level' xr-png2grass --level level grass
}

test_version_2_is_refitted_and_keeps_its_light() {
    details 2 1 1 1 '5 6 0 255 255 255 1 0 0 0 4660' >old.details
    xr-grass2png -C grass old.details
    ground '0 2 0 2 -1 0'
    exits 0 'the light is kept' xr-png2grass --level level -o new.details grass
    near '-1.03 0.03 4660' "$(slots new.details 1,2,11)"
}

test_a_roof_gets_no_grass_and_casts_a_shadow() {
    ground '0 1.9 0 1.9 0.1 0.1' '-50 50 -50 50 3.1 3.1'
    details 3 1 1 1 '0 0 0 63 63 63 0 0 0 0 0 1 0 0 0' >old.details
    xr-grass2png -C grass old.details
    exits 0 'such as a roof over a floor' xr-png2grass --level level -o new.details grass
    equal '1000 2 0 0' "$(slots new.details 1,2,7,8)"
    xr-png2grass --level level --highest -o top.details grass
    equal '1015 2 7 12' "$(slots top.details 1,2,7,8)"
    # Grass that was on top, as above a tunnel, stays there.
    xr-png2grass --level level --like top.details grass | cmp - top.details
}

test_a_cliff_has_grass_on_top_and_a_wall_under_a_roof_has_none() {
    lawn 2 2
    ground '0 1 0 1.9 0.1 0.1' '1 1.9 0 1.9 3.1 3.1'
    xr-png2grass --level level -o new.details lawn
    equal '1000 32' "$(slots new.details 1,2)"
    ground '0 1 0 1.9 0.1 0.1' '0.7 1.9 0 1.9 3.1 3.1'
    xr-png2grass --level level -o new.details lawn
    equal '1000 2' "$(slots new.details 1,2)"
}

test_heights_past_the_format_are_counted() {
    ground '0 1 0 1.9 0.1 0.1' '1 2 0 1.9 40 40' '2 4 0 1.9 -300 -300' '6 7.9 0 1.9 700 700'
    lawn 8 2
    exits 0 'so their upper part is bare: 1' xr-png2grass --level level -o new.details lawn
    has stderr 'where nothing can grow: 2'
    has stderr 'no ground, so nothing grows there: 1'
    equal '1000 255,0 0,0 0,0 0' "$(slots new.details 1,2)"
}

test_passable_materials_are_no_ground() {
    mkdir game
    awk -v common="$TESTS_DIR/spelled/common" -f "$TESTS_DIR/spelled/spell.awk" \
        "$TESTS_DIR/spelled/library/gamemtl.txt" >spelled
    xr-pack -o game/gamemtl.xr "$(grep -l 'material_flags.passable' ./*.records | head -n 1)"
    ground '0 1.9 0 1.9 0.1 0.1' '0 1.9 0 1.9 1.1 1.1 7'
    lawn 2 2
    exits 0 'gamemtl.xr is not found' xr-png2grass --level level --highest -o new.details lawn
    equal 1005 "$(slots new.details 1)"
    xr-png2grass --level level --highest -G game -o new.details lawn
    equal 1000 "$(slots new.details 1)"
}

test_the_shadow_falls_along_the_levels_own_sun() {
    # The default sun is 25 degrees high in the west, so a roof 2 m up shades the ground 4 m east.
    ground '0 7.9 0 1.9 0 0' '0 2 -10 1.9 2 2'
    lawn 8 12
    xr-png2grass --level level -o new.details lawn
    equal 7,7,0,7 "$(slots new.details 7 | cut -d , -f 21-)"
    # The sun of this level is straight above.
    xr-pack -o level/level "$FIXTURES/yard.txt"
    exits 0 'level.geom is not found' xr-png2grass --level level -o new.details lawn
    equal 0,7,7,7 "$(slots new.details 7 | cut -d , -f 21-)"
    # Of two suns the last counts.
    awk '$1 == "lights/0" { sun = sun "lights/1" substr($0, 9) "\n" } $1 == "lights/1" { next }
        $1 == "glows" { sub(/direction\t[^\n]*/, "direction 0.84 -0.423 0.34", sun); printf "%s", sun; sun = "" } 1' \
        "$FIXTURES/yard.txt" | xr-pack -o level/level
    xr-png2grass --level level -o new.details lawn
    equal 7,7,0,7 "$(slots new.details 7 | cut -d , -f 21-)"
}

test_visible_geometry_casts_the_shadows() {
    ground '0 3.9 0 3.9 -1 -1'
    xr-pack -o level/level "$FIXTURES/yard.txt"
    xr-pack -o level/level.geom "$FIXTURES/yard.geom.txt"
    lawn 4 4
    exits 0 '' xr-png2grass --level level -o new.details lawn
    lacks stderr shadows
    equal 0,0,0,0 "$(slots new.details 7)"
}

test_the_light_is_the_same_on_any_number_of_threads() {
    ground '0 39 0 39 0 5' '10 20 10 20 6 9'
    lawn 40 40
    xr-png2grass -j 1 --level level -o one.details lawn
    xr-png2grass -j 5 --level level lawn | cmp - one.details
}

test_join_replaces_and_adds_grass_models() {
    awkward
    xr-split -C parts old.details
    exits 0 '' xr-join -o new.details old.details parts grass
    equal '' "$(cat stderr)"
    cmp old.details new.details
    edited parts/old_1.dm sed '/max_scale/s/2$/9/' >edited_1.dm
    fixture blade.dm
    exits 0 'edited_1.dm: it replaces model 1' xr-join -o new.details old.details edited_1.dm blade.dm
    has stderr 'blade.dm: it is added as model 3'
    equal '1 9 3 2' "$(values new.details max_scale)"
    equal "$(slots old.details 1-)" "$(slots new.details 1-)"
    cp blade.dm old_7.dm
    exits 1 'stands for model 7, but there are only 3' xr-join old.details old_7.dm
    exits 1 'a .details must be named first' xr-join blade.dm old.details
    edited blade.dm sed 's/0.5	0$/2.5	0/' >old_0.dm
    exits 0 'the game clamps the UVs' xr-join old.details old_0.dm
}

test_join_passes_over_grass_models_among_motions() {
    mkdir meshes
    (cd meshes && fixture blade.dm chest.omf)
    xr-join meshes >all.omf
    xr-join meshes/chest.omf | cmp - all.omf
}
