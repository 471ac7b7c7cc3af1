# shellcheck shell=sh disable=SC2016 # awk's fields
# xr-render.
# shellcheck source=tests/export_lib.sh
. "$TESTS_DIR/export_lib.sh"
unset XR_GAMEDATA

# paint NAME WIDTH HEIGHT PIXELS...: a texture, from blue, green, red and alpha in hex.
paint() {
    painted=textures/$1.dds
    texture "$painted"
    poke "$painted" 12 "$(printf '%02x000000 %02x000000' "$3" "$2")"
    shift 3
    poke "$painted" 128 "$@"
}

# card SHADER TEXTURE [REPEATS]: the records of a square that faces along z, its texture upright.
card() {
    printf '. %s\n' 'format dm 1' "shader $1" "texture $2" 'detail_flags 0' 'min_scale 1' \
        'max_scale 1' "vertex 1 1 0 0 0" "vertex -1 1 0 ${3:-1} 0" \
        "vertex -1 -1 0 ${3:-1} ${3:-1}" "vertex 1 -1 0 0 ${3:-1}" 'triangle 0 1 2' \
        'triangle 0 2 3' end
}

# pixels FILE: x, y, red, green, blue and alpha, a pixel a line.
pixels() {
    png-pixels "$1" | awk 'function digit(at) { return index("123456789abcdef", substr($i, at, 1)) }
        function byte(n) { return 16 * digit(2 * n - 1) + digit(2 * n) }
        NR > 1 { for (i = 1; i <= NF; i++) print i - 1, NR - 2, byte(1), byte(2), byte(3), byte(4) }'
}

# count FILE CONDITION: how many pixels meet it; it is in x, y, r, g, b and a.
count() {
    pixels "$1" | awk "{ x = \$1; y = \$2; r = \$3; g = \$4; b = \$5; a = \$6 }
        $2 { n++ } END { print n + 0 }"
}

some() {
    [ "$(count "$@")" -gt 0 ] || fail "no pixel of $1 has $2"
}

none() {
    some "$1" 'x == 0'
    [ "$(count "$@")" = 0 ] || fail "a pixel of $1 has $2"
}

# quarters FILE: the colour in the middle of each quarter of a picture of 32 by 32.
quarters() {
    pixels "$1" | awk '($1 == 8 || $1 == 23) && ($2 == 8 || $2 == 23) {
        name = $3 > 2 * ($4 + $5) ? "red" : $4 > 2 * ($3 + $5) ? "green" : "grey"
        name = $6 < 32 ? "clear" : $3 + $4 + $5 < 80 ? "black" : $5 > 2 * ($3 + $4) ? "blue" : name
        printf "%s%s", n++ ? " " : "", name }'
}

# outline FILE: left, top, right and bottom of what is drawn.
outline() {
    pixels "$1" | awk '$6 > 0 { if (!n++) { left = $1; top = $2 }
            if ($1 < left) left = $1; if ($1 > right) right = $1; bottom = $2 }
        END { print left, top, right + 1, bottom + 1 }'
}

front() {
    xr-render -G . --size 32 --view 0,0 -o out.png "$@"
}

differ() {
    if cmp -s "$1" "$2"; then fail "$1 and $2 are the same"; fi
}

test_a_picture_is_upright_and_not_mirrored() {
    paint four 2 2 0000ffff 00ff00ff ff0000ff 808080ff
    card default four >card.txt
    front card.txt
    equal 'red green blue grey' "$(quarters out.png)"
    front --view 180,0 card.txt
    equal 'green red grey blue' "$(quarters out.png)"
    # As a map: x runs right and z up.
    awk '$2 == "vertex" { $3 = -$3; $5 = $4; $4 = 0 } 1' card.txt | front --view 180,90
    equal 'red green blue grey' "$(quarters out.png)"
}

test_the_view_moves_right_and_up() {
    card default '' >card.txt
    front --view 50,0 card.txt
    [ "$(count out.png 'a && x > 15')" -gt "$(count out.png 'a && x < 16')" ]
    front --view 0,50 card.txt
    [ "$(count out.png 'a && y < 16')" -gt "$(count out.png 'a && y > 15')" ]
}

test_framing_fills_the_picture_at_any_scale_and_place() {
    for change in '' '$3 *= 1e-4; $4 *= 1e-4' '$3 *= 1e6; $4 *= 1e6' '$3 += 5000; $5 -= 900'; do
        card default '' | awk "\$2 == \"vertex\" { $change } 1" | front --size 100x50
        near '27 2 73 48' "$(outline out.png)" 1
    done
    card default '' | xr-render >usual.png
    equal '512 512' "$(png-pixels usual.png | sed -n 1p)"
}

test_a_pane_is_not_shown_edge_on() {
    for slant in 1 -1; do
        card default '' | awk -v slant="$slant" '$2 == "vertex" { $5 = slant * $3 } 1' |
            xr-render --size 32 >out.png
        [ "$(count out.png a)" -gt 400 ]
    done
}

test_edges_are_smooth_and_seams_are_tight() {
    card default '' | front --view 30,25
    [ "$(count out.png 'a > 0 && a < 255')" -gt 40 ]
    grid-model 40 | front --no-textures --size 64 --view 0,90
    none out.png 'x > 12 && x < 52 && y > 12 && y < 52 && a < 255'
}

test_a_fine_texture_becomes_its_mean() {
    paint chequers 2 2 0000ffff ff0000ff ff0000ff 0000ffff
    card selflight chequers 301 | front
    some out.png 'a == 255'
    none out.png 'a == 255 && (r < 176 || r > 184 || g > 0 || b < 176 || b > 184)'
}

test_alpha_is_used_as_the_shader_says() {
    paint holes 2 2 0000ffff 00ff0060 ff0000a0 000000ff
    card default holes | front
    none out.png 'x > 2 && x < 29 && y > 2 && y < 29 && a < 255'
    card 'def_shaders\def_aref' holes | front
    equal 'red clear blue black' "$(quarters out.png)"
    some out.png 'x == 8 && y == 23 && a > 230'
    for shader in transparent lenses collimsight; do
        card "models\\$shader" holes | front
        some out.png 'x == 23 && y == 8 && a > 85 && a < 115 && g > r + b'
    done
    card 'models\lightplanes' holes | front
    equal 'red green blue clear' "$(quarters out.png)"
}

test_distant_leaves_keep_their_cover() {
    paint sparse 2 2 00ff00ff 0000ff00 0000ff00 0000ff00
    card 'flora\leaf_wave' sparse 301 | front
    some out.png 'x == 16 && y == 16 && a > 55 && a < 75 && g > 4 * r'
}

# roofed HEIGHT: a scene of a white floor and a smaller red roof.
roofed() {
    printf 'O(o)V(a)X(-9)Z(-9)V(b)X(9)Z(-9)V(c)X(9)Z(9)V(d)X(-9)Z(9)P(p)a(a)b(b)c(c)d(d)\n'
    printf 'O(p)Y(%s)V(a)X(-2)Z(-2)V(b)X(2)Z(-2)V(c)X(2)Z(2)V(d)X(-2)Z(2)' "$1"
    printf 'P(p)Q(2)C(4278190335)a(a)b(b)c(c)d(d)\n'
}

test_the_nearer_hides_the_farther_and_casts_a_shadow() {
    roofed 4 | front --view 0,90
    some out.png 'x == 16 && y == 16 && r > 4 * g'
    some out.png 'a == 255 && b > r && r < 200 && x > 18 && y < 14'
    roofed -4 | front --view 0,90
    none out.png 'a == 255 && r < 200'
    none out.png 'r > 4 * g'
}

test_the_back_of_a_face_hides_nothing() {
    paint four 2 2 0000ffff 00ff00ff ff0000ff 808080ff
    card default four | awk '$2 == "triangle" && !n++ { for (i = 0; i < 3; i++)
        print ". vertex", i == 1 ? -1 : 1, i == 2 ? -1 : 1, 0.1, 0.75, 0.75
        print ". triangle 4 6 5" } 1' | front
    equal 'red green blue grey' "$(quarters out.png)"
}

test_a_motion_poses_the_model() {
    fixture chest.ogf chest.omf flag.skl
    set -- --no-textures --view 90,0 chest.ogf
    front "$@" && mv out.png shut.png
    front -m idle "$@" && equal "$(outline shut.png)" "$(outline out.png)"
    front -m open --frame 6 "$@" && mv out.png open.png
    # The lid rises at the front, which is on the left.
    some open.png 'a && y < 4 && x < 20'
    none open.png 'a && y == 13 && x < 10'
    some shut.png 'a && y == 13 && x < 10'
    front --motions chest.omf -m OPEN --frame 6 "$@" && cmp open.png out.png
    front -m open --frame 5.5 "$@" && differ open.png out.png
    exits 0 'idle is shown, the first of 2 motions' front -m '*' "$@"
    exits 0 'match no bone' front --motions flag.skl "$@"
    exits 1 'there is no frame 7: those of open are 0 to 6' front -m open --frame 7 "$@"
    exits 1 '-m matches none of the motions' front -m fly "$@"
    card default '' >card.txt
    exits 1 'no skeleton' front -m open card.txt
    front --show-bones "$@" && some out.png 'r > b + 60'
    none shut.png 'r > b + 60'
}

test_every_sample_is_drawn_and_a_tree_is_mirrored() {
    sample_tree
    fixture room.scene
    mv room.scene rawdata/room.txt
    echo 'Not a scene.' >rawdata/notes.txt
    cp rawdata/objects/props/flag.object gamedata/meshes/chest.object
    exits 0 'textures/detail/grass.dds is not found' xr-render --size 24 -C one -j 1 gamedata rawdata
    equal "blade camera chest chest.object flag flags flags.group flags.part flags_text level \
level.cform level.details level.err level.hom level.som room" \
        "$(find one -type f | sed 's,.*/,,; s/.png$//' | LC_ALL=C sort | xargs)"
    find one -type f >pictures
    while read -r picture; do
        some "$picture" 'a > 64'
        none "$picture" 'a > 128 && (x % 23 == 0 && y % 23 == 0)'
    done <pictures
    exits 0 '' xr-render --size 24 -C many -j 4 gamedata rawdata
    diff -r one many
    exits 0 '' xr-render -n -C dry gamedata/meshes
    has stdout dry/gamedata/meshes/chest.png
    absent dry
    exits 1 'use -C DIR' xr-render -o all.png gamedata/meshes
}

test_a_levels_folder_stands_for_the_level() {
    sample_tree
    set -- gamedata/levels/grove
    exits 0 '' xr-render --size 48 -o folder.png "$1"
    exits 0 '' xr-render --size 48 -o file.png "$1/level"
    cmp folder.png file.png
    exits 0 '' xr-render --size 48 --collision -o more.png "$1"
    differ file.png more.png
}

test_a_missing_object_is_a_dot() {
    fixture flags.part
    exits 0 'props/flag.object is not found' xr-render --size 256 -o out.png flags.part
    some out.png 'a == 255 && r == 240 && g == 140 && b == 40'
}

test_a_camera_moves_along_its_path() {
    fixture camera.anm
    front --size 96 camera.anm && mv out.png start.png
    some start.png 'a > 64 && b > 2 * r'
    some start.png 'a > 64 && r > 2 * b'
    front --size 96 --frame 15 camera.anm && differ start.png out.png
}

test_an_abtim_scene_is_right_handed_and_takes_a_pose() {
    cat >scene.txt <<'END'
O(o)V(a)X(-1)Y(1)V(b)Y(1)V(c)V(d)X(-1)P(red)Q(2)C(4278190335)a(a)b(b)c(c)d(d)
V(e)X(1)V(f)X(1)Y(-1)V(g)Y(-1)P(blue)Q(2)C(4294901760)a(c)b(e)c(f)d(g)
K(turn)"O(self)z(1.5708)"
END
    front --view 180,0 scene.txt
    equal 'red clear clear blue' "$(quarters out.png)"
    front --view 180,0 --pose o=turn scene.txt
    equal 'clear blue red clear' "$(quarters out.png)"
    exits 1 'use --pose' front -m turn scene.txt
    exits 1 'spin' front --pose o=spin scene.txt
}

test_a_background_fills_the_rest() {
    card default '' | front --view 40,40 --background '#1080fF'
    none out.png 'a < 255'
    some out.png 'x == 0 && y == 0 && r == 16 && g == 128 && b == 255'
}

test_text_has_two_pixels_to_a_character() {
    paint red 1 1 0000ffff
    card selflight red >card.txt
    set -- xr-render -G . --view 0,0 --text --background none --size 24x6 card.txt
    COLORTERM=truecolor "$@" >true.txt
    equal 3 "$(grep -c '\[0m$' true.txt)"
    has true.txt '[48;2;255;0;0m      '
    if system_has old_terminals; then
        COLORTERM='' TERM=screen "$@" >palette.txt
        has palette.txt '[48;5;196m      '
    fi
    "$@" --size 24x24 --view 30,30 >halves.txt
    has halves.txt '[38;2;255;0;0m▄'
    has halves.txt '▀'
}

test_a_terminal_gets_text_of_its_size() {
    script -qec true /dev/null </dev/null >/dev/null 2>&1 || skip "script(1) gives no terminal"
    fixture chest.ogf camera.anm
    script -qec 'stty cols 40 rows 12; xr-render --no-textures chest.ogf camera.anm' /dev/null \
        </dev/null >screen
    lacks screen PNG
    has screen camera.anm
    equal '20 40' "$(sed -n 's/.\[[0-9;]*m//gp' screen | sed 's/▀/ /g; s/▄/ /g' | tr -d '\r' |
        awk '{ n[length]++ } END { for (width in n) print n[width], width }')"
    script -qec 'xr-render --no-textures -o out.png chest.ogf' /dev/null </dev/null >screen
    equal '512 512' "$(png-pixels out.png | sed -n 1p)"
}

test_bad_input_gets_a_message() {
    odd_samples
    sample_tree
    set -- -G gamedata -L rawdata/objects
    exits 0 'a corner that is NaN' front "$@" nan.ogf
    some out.png a
    exits 0 'become roots' front "$@" -m open --frame 3 circle.ogf
    some out.png a
    exits 0 '' front "$@" mirror.part
    exits 0 '' front "$@" edge.err
    exits 0 'a corner that is NaN' front "$@" -m open nan.ogf
    rm out.png
    card default '' | sed 's/vertex 1 1/vertex 1e30 1/' >far.txt
    exits 1 'too far out are left out: 2' front far.txt
    card default '' | sed 's/triangle 0 2 3/triangle 0 2 9/' | xr-pack --force -o index.dm 2>/dev/null
    exits 1 triangle front index.dm
    card default '' | grep -v triangle >empty.txt
    exits 1 'nothing to draw' front empty.txt
    exits 1 'the format is omf' front gamedata/meshes/chest.omf
    absent out.png
}

test_endless_layers_are_refused() {
    card default '' | awk '$2 == "triangle" { for (i = 0; i < 400; i++) print } 1' >layers.txt
    exits 1 'more than 256 times over' front --size 256 layers.txt
    absent out.png
}

test_wrong_usage() {
    for size in 0 4097x1 8x x8 8x8x8 -8 big; do
        exits 2 '--size takes' xr-render --size "$size" a.ogf
    done
    for view in 30 30,91 a,b 1,2,3 nan,0 ''; do
        exits 2 '--view takes' xr-render --view "$view" a.ogf
    done
    exits 2 '--frame takes' xr-render --frame last a.ogf
    exits 2 '--background takes' xr-render --background fff a.ogf
    exits 2 '--pose takes' xr-render --pose door a.txt
}

test_the_picture_in_the_readme_is_current() {
    mkdir -p gamedata/textures/prop
    fixture chest.ogf chest_wood.dds chest_iron.dds
    mv chest_*.dds gamedata/textures/prop
    xr-render -G gamedata -m open --frame 6 --size 256 -o chest.png chest.ogf
    pixels chest.png >new
    pixels "$TESTS_DIR/../man/chest.png" | paste - new | awk '
        { for (i = 3; i <= 6; i++) sum += ($i - $(i + 6)) ^ 2 }
        END { exit NR != 256 * 256 || sum / NR > 4 }'
}

test_the_dog_is_textured_and_walks() {
    needs_corpus
    set -- --size 96 --view 90,0 -m stand_walk_fwd_0 \
        "$XR_CORPUS/xray/burguois+Radium/gamedata/meshes/monsters/dog/dog_black_dead.ogf"
    xr-render -o 0.png "$@"
    xr-render -o 10.png --frame 10 "$@"
    differ 0.png 10.png
    some 0.png 'a == 255 && x < 20 && r > g + 20' # its mouth
    none 0.png 'a == 255 && x > 30 && r > 128'
}
