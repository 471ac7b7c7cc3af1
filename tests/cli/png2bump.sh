# shellcheck shell=sh
# shellcheck source=tests/bump_lib.sh
. "$TESTS_DIR/bump_lib.sh"

# shaded STEM [ARGUMENT...]: x, y and z as the shader adds them up, the gloss and the height.
shaded() {
    stem=$1
    shift
    channels "$@" "$stem.dds" >first.txt
    channels "$@" "$stem#.dds" | paste -d ' ' first.txt - |
        awk '{ print $4 + $5 - 128, $3 + $6 - 128, $2 + $7 - 128, $1, $8 }'
}

tilted() {
    paint "$1" "${2:-4}" "${3:-4}" 'r = 160; g = 180; b = 239'
}

quietly() {
    exits 0 '' "$@"
    equal '' "$(cat stderr)"
}

test_the_channels_are_those_of_the_shader() {
    tilted n.tga
    quietly xr-png2bump -o a_bump.dds n.tga
    near '160 75 239 23 127' "$(shaded a_bump | sort -u)" 1
    quietly xr-png2bump --directx --gloss 0.8 -o a_bump.dds - <n.tga
    near '160 180 239 204 127' "$(shaded a_bump --mip 2)" 1
    for file in a_bump.dds 'a_bump#.dds'; do
        equal '176 DXT5 3' "$(($(wc -c <"$file"))) $(head -c 88 "$file" | tail -c 4) $(values "$file" mip_count)"
    done
}

test_gloss_comes_from_a_picture_or_from_roughness() {
    tilted n.tga
    paint grey.tga 4 4 'r = 51'
    paint packed.tga 2 1 'r = 255; g = 51; b = 0'
    for case in '51 --gloss grey.tga' '163 --roughness grey.tga' '64 --roughness 0.5' \
        '102 --gloss packed.tga' '163 --roughness packed.tga'; do
        # shellcheck disable=SC2086 # an option and its value
        exits 0 '' xr-png2bump ${case#* } -o a_bump.dds n.tga
        near "${case%% *}" "$(shaded a_bump | cut -d ' ' -f 4 | sort -u)" 1
    done
    has stderr 'packed.tga is not grey, so its green is taken'
    has stderr 'packed.tga is stretched from 2x1 to its size, 4x4'
    exits 2 'from 0 to 1, not 50' xr-png2bump --gloss 50 -o a_bump.dds n.tga
    exits 2 'exclude' xr-png2bump --gloss 1 --roughness 1 -o a_bump.dds n.tga
}

# A rise of 10 in 255 a pixel is a slope of 0.392, and 5 is 0.196. The mean height is 122.5.
test_heights_give_slopes_and_are_centred() {
    paint h.tga 16 16 'r = 10 + 10 * x + 5 * y'
    quietly xr-png2bump --height h.tga -o a_bump.dds
    near '82 105 244 23 90' "$(shaded a_bump | sed -n 86p)" 3
    near '247 119 171' "$(shaded a_bump | sed -n 81p | cut -d ' ' -f 1-3)" 4 # the edge wraps
    quietly xr-png2bump --height h.tga --virtual-height 0.003125 -o a_bump.dds
    near '124 126 255 23 122' "$(shaded a_bump | sed -n 86p)" 2
    tilted n.tga 16 16
    quietly xr-png2bump --height h.tga -o a_bump.dds n.tga
    near '160 75 239 23 240' "$(shaded a_bump | sed -n 256p)" 1
}

# The heights are 8000, 8040, 8080 and 8040 in hexadecimal, which are all 128 in eight bits.
test_sixteen_bits_of_height_count() {
    hex 89504e470d0a1a0a 0000000d49484452000000040000000110000000008cc78c52 \
        00000014494441547801010900f6ff0080008040808080400d0903019920220c 0000000049454e44ae426082 >h.png
    quietly xr-png2bump --height h.png --virtual-height 1 -o a_bump.dds
    near '128 103 128 152' "$(shaded a_bump | cut -d ' ' -f 1)" 3
}

# Each mip's errors must be those of its own blocks. Noise leaves errors that do not average out.
test_the_second_file_corrects_every_mip() {
    paint n.tga 32 32 'i = int(x / 2) * 7 + int(y / 2) * 131; r = 68 + i * i % 121
        g = 68 + i * i * i % 119; b = 215 + i % 37'
    paint half.tga 16 16 'i = x * 7 + y * 131; r = 68 + i * i % 121
        g = 68 + i * i * i % 119; b = 215 + i % 37'
    xr-png2bump -o a_bump.dds n.tga
    xr-png2bump -j 1 -o half_bump.dds half.tga
    equal "$(shaded half_bump)" "$(shaded a_bump --mip 1)"
    # shellcheck disable=SC2016 # these are awk's fields
    miss='{ i = (NR - 1) % 16 * 7 + int((NR - 1) / 16) * 131
        sum += ($column - (187 - i * i * i % 119)) ^ 2 } END { print int(sum) }'
    corrected=$(shaded half_bump | awk -v column=2 "$miss")
    uncorrected=$(channels half_bump.dds | awk -v column=3 "$miss")
    [ "$corrected" -lt "$uncorrected" ] || fail "the error grows from $uncorrected to $corrected"
}

test_a_picture_that_looks_wrong_gets_a_warning() {
    hills up.tga up
    hills down.tga down
    quietly xr-png2bump -o a_bump.dds up.tga
    quietly xr-png2bump --directx -o a_bump.dds down.tga
    exits 0 'try --directx' xr-png2bump -o a_bump.dds down.tga
    exits 0 'try without --directx' xr-png2bump --directx -o a_bump.dds up.tga
    paint x.tga 8 8 'r = 200 + x'
    exits 0 'give a height map with --height' xr-png2bump -o a_bump.dds x.tga
    paint x.tga 8 8 'r = 150; g = 90; b = 10 * x'
    exits 0 'does not look like a normal map' xr-png2bump -o a_bump.dds x.tga
    paint x.tga 4 4 'r = 160; g = 180; b = 0'
    exits 0 'it has no blue' xr-png2bump -o a_bump.dds x.tga
    near '160 75 239 23 127' "$(shaded a_bump | sort -u)" 1
}

test_sides_must_be_powers_of_two() {
    tilted n.tga 5 3
    paint h.tga 5 3 'r = 9'
    exits 1 'use --resize' xr-png2bump -o a_bump.dds n.tga
    absent a_bump.dds
    for case in '4 4 --resize' '8 4 --pad' '5 3 --any-size'; do
        quietly xr-png2bump "${case##* }" --height h.tga --gloss h.tga -o a_bump.dds n.tga
        equal "${case% *}" "$(values 'a_bump#.dds' width) $(values a_bump.dds height)"
        near '160 75 239 9 127' "$(shaded a_bump | sort -u)" 1
    done
}

test_the_output_is_a_pair_or_nothing() {
    tilted n.tga
    exits 2 'standard output' xr-png2bump n.tga
    exits 2 'standard output' xr-png2bump -o - n.tga
    for name in wall.dds 'wall_bump#.dds' wall_bump.png wall_bump a_bump/wall.dds; do
        exits 2 'such as wall_bump.dds' xr-png2bump -o "$name" n.tga
    done
    mkdir out
    equal 'out/a_bump.dds out/a_bump#.dds' "$(xr-png2bump -n -o out/a_bump.dds n.tga | xargs)"
    exits 1 'missing.png' xr-png2bump --gloss missing.png -o out/a_bump.dds n.tga
    equal '' "$(listing out)"
    echo old >out/a_bump.dds
    mkdir 'out/a_bump#.dds'
    exits 1 'a_bump#.dds' xr-png2bump -o out/a_bump.dds n.tga
    equal 'a_bump.dds old' "$(listing out) $(cat out/a_bump.dds)"
}

test_a_folder_gives_a_pair_for_each_normal_map() {
    mkdir -p raw/textures/prop
    for name in wall wall_n Door_Normal old_bump_normal; do tilted "raw/textures/prop/$name.tga"; done
    paint raw/textures/prop/door_roughness.tga 4 4 'r = 51'
    paint raw/textures/prop/wall_h.tga 4 4 'r = x < 2 ? 0 : 100'
    exits 0 'its height is taken from raw/textures/prop/wall_h.tga' xr-png2bump --gloss 1 -C out raw
    equal 'Door_bump#.dds Door_bump.dds old_bump#.dds old_bump.dds wall_bump#.dds wall_bump.dds' \
        "$(listing out/prop)"
    near '160 75 239 163 127' "$(shaded out/prop/Door_bump | sed 1q)" 1
    near '160 75 239 255 77' "$(shaded out/prop/wall_bump | sed 1q)" 1
    equal 'out/prop/wall_bump.dds' "$(xr-png2bump -n --height raw/textures/prop/wall_h.tga -C out | sed 1q)"
    exits 2 'belongs to one bump map' xr-png2bump --height raw/textures/prop/wall_h.tga -C out raw
    exits 1 'another input' xr-png2bump -C out raw/textures/prop/wall.tga raw/textures/prop/wall_n.tga
}

test_thm_is_made_from_the_base_texture() {
    tilted n.tga
    mkdir -p textures/prop
    exits 1 'needs the base texture' xr-png2bump --thm -o textures/prop/a_bump.dds n.tga
    equal '' "$(listing textures)"
    xr-pack -o textures/prop/A.dds "$FIXTURES/chest_wood.dds.txt"
    exits 0 '.dds has no .thm' xr-png2bump -o textures/prop/a_bump.dds n.tga
    if system_has letter_case; then has stderr A.dds; fi
    equal 3 "$(($(xr-png2bump -n --thm -o textures/prop/a_bump.dds n.tga | wc -l)))"
    absent textures/prop/A.thm
    (cd textures/prop && xr-png2bump --thm -o a_bump.dds ../../n.tga)
    equal '0.05 use prop\a_bump' "$(xr-dump -p bump textures/prop/A.thm | grep ^bump | cut -f 3 | tr '\n' ' ' | sed 's/ $//')"
    equal "dxt1 $(values textures/prop/A.dds width)" \
        "$(values textures/prop/A.thm texture_format) $(values textures/prop/A.thm width)"
    quietly xr-png2bump -o textures/prop/a_bump.dds n.tga
}

test_thm_keeps_its_other_settings() {
    tilted n.tga
    mkdir -p textures/prop
    fixture chest_wood.thm
    thm=textures/prop/chest_wood.thm
    for change in '/^bump/d' 's/use$/none/' 's/wood_bump/other/'; do
        edited chest_wood.thm sed "$change" >"$thm"
        exits 0 'does not name this bump map' xr-png2bump -o textures/prop/chest_wood_bump.dds n.tga
        exits 0 '' xr-png2bump --thm -o textures/prop/chest_wood_bump.dds n.tga
        cmp chest_wood.thm "$thm"
    done
    has stderr 'in place of prop\chest_other'
    edited chest_wood.thm sed 's/use$/parallax/; s/wood_bump/other/' >"$thm"
    exits 0 '' xr-png2bump --thm -o textures/prop/chest_wood_bump.dds n.tga
    equal parallax "$(values "$thm" bump_mode)"
    quietly xr-png2bump --thm -o chest_wood_bump.dds n.tga
    equal 'prop\chest_wood_bump' "$(values chest_wood.thm texture bump)"
    cp chest_wood.thm b.thm
    exits 0 'no folder named textures' xr-png2bump --thm -o b_bump.dds n.tga
    shorten b.thm 40
    exits 1 'b.thm' xr-png2bump --thm -o b_bump2.dds n.tga
    absent b_bump2.dds
}

test_a_height_map_is_found_in_another_case_of_cyrillic() {
    mkdir in plain
    tilted in/Стёжка_n.tga
    paint in/стёжка_h.tga 4 4 'r = 10 + 40 * x'
    cp in/Стёжка_n.tga plain/a_n.tga
    cp in/стёжка_h.tga plain/a_h.tga
    xr-png2bump -C out in plain 2>/dev/null
    cmp 'out/in/Стёжка_bump#.dds' 'out/plain/a_bump#.dds'
    mv in/стёжка_h.tga in/СТЁЖКА_H.TGA
    xr-png2bump -C upper in 2>/dev/null
    cmp 'upper/in/Стёжка_bump#.dds' 'out/plain/a_bump#.dds'
}
