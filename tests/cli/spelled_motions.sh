# shellcheck shell=sh disable=SC2016
# Conversions of motions, against values that are worked out without xr.
# shellcheck source=tests/spelled/lib.sh
. "$TESTS_DIR/spelled/lib.sh"

# envelopes VERSION SHAPE: an .anm in which keys of that shape alternate with keys of every shape,
# one a channel. Each channel has two behaviours of its own, and all parameters differ. The frames
# reach over two periods to either side.
envelopes() {
    awk -v version="$1" -v shape="$2" '
        function stored(x) { return version == 3 ? x : int((x + 32) / 64 * 65535 + 0.5) }
        BEGIN {
            split("pos_x pos_y pos_z heading pitch bank", channels)
            split("tcb hermite bezier_1d linear step bezier_2d", shapes)
            split("reset constant repeat oscillate offset linear reset", behaviours)
            split("0 0.5 1.25 2.25", times)
            split("0.5 2 -1 1.25", values)
            print ". format anm 1\nmotions/a name a\nmotions/a frame_start -38"
            print "motions/a frame_end 60\nmotions/a fps 8\nmotions/a version", version
            for (c = 1; c <= 6; c++) {
                path = "motions/a/" channels[c]
                print path, "behaviour", behaviours[c], behaviours[c + 1]
                for (k = 1; k <= 4; k++) {
                    own = k % 2 ? shapes[c] : shape
                    printf "%s key %s %s %s", path, times[k], values[k], own
                    if (own != "step" || version == 3)
                        printf " %s %s %s %s %s %s %s", stored(0.1 * k), stored(-0.15 * k),
                            stored(0.22 * k), stored(-0.1 - 0.03 * k), stored(0.3 - 0.11 * k),
                            stored(0.2 + 0.02 * k), stored(0.17 * k - 0.4)
                    print ""
                }
            }
            print ". end"
        }'
}

test_every_pair_of_shapes_and_every_behaviour() {
    for kind in '5 tcb' '5 hermite' '5 bezier_1d' '5 linear' '5 step' '5 bezier_2d' '3 tcb' '3 bezier_2d'; do
        # shellcheck disable=SC2086 # two arguments
        envelopes $kind >records
        near "$(awk -f "$SPELLED/curves.awk" records)" "$(xr-skl2txt --euler records | cut -f 5-)" 2e-3
    done
}

# pose FILE MOTION BONE: its position and rotation in each frame.
pose() {
    xr-skl2txt -m "$2" -b "$3" "$1" | cut -f 5-
}

# The keys of ogf/omf_4.txt. A translation is key * scale + base, and a stored rotation is the
# conjugate of the textbook one.
holds_the_spelled_keys() {
    near "$(calculate 'print "11.7 10.4 15.7", conjugate(unit("1 -2 3 32000"))
        print "-1.8 37.4 16", conjugate(unit("4 5 -6 31000"))')" "$(pose "$1" walk hip)"
    near "$(calculate 'q = conjugate(unit("14 15 -16 30000")); print "17 18 19", q, "17 18 19", q')" \
        "$(pose "$1" walk knee)"
    near '143 -176 325  -13083.8 16407.5 385' "$(pose "$1" walk neck | cut -f 1-3)" 2e-3
    near "$(calculate 'print "26 27 28", conjugate(unit("0.1 0.2 0.3 0.9"))')" "$(pose "$1" hit hip)"
    near "$(calculate 'print "29 30 31", conjugate(unit("0.4 0.5 0.6 0.7"))')" "$(pose "$1" hit knee)"
    near "$(calculate 'print "35 36 37", conjugate(unit("32 33 34 28000"))')" "$(pose "$1" hit neck)"
}

test_compiled_keys_are_dequantised_and_conjugated() {
    spelled ogf/omf_4 a.omf
    holds_the_spelled_keys a.omf
    spelled ogf/v3_ik_a old.ogf
    near "$(calculate 'print "4 5 6", conjugate(unit("1 2 3 32000"))
        print "10 11 12", conjugate(unit("7 8 9 31000"))')" "$(pose old.ogf idle base)"
}

test_decompiled_motions_keep_their_poses_and_settings() {
    spelled ogf/omf_4 a.omf
    xr-omf2skls -o a.skls a.omf
    holds_the_spelled_keys a.skls
    equal '0 1 30 7 stop_at_end 1 1.5 3.5 4.5 2.5 Left 0.01 0.02 0.03 0.04 Right' \
        "$(values a.skls "frame_start,frame_end,fps,version,$SETTINGS" motions/walk)"
    equal '0 0 30 6 fx 65535 1.5 3.5 4.5 2.5' \
        "$(values a.skls "frame_start,frame_end,fps,version,$SETTINGS" motions/hit)"
}

SETTINGS=flags,bone_or_part,speed,accrue,falloff,power,mark,interval

# The motion of object/skl.txt with two frames. The bone goes from (1, 2, 3) to (1.254, 1.492,
# 3.762), and turns from heading 0.5, pitch 0.3 and bank 0.7 to heading -0.4, pitch 1.1 and bank 0.2.
two_frames() {
    spelled object/skl walk.skl
    xr-dump walk.skl | awk 'BEGIN { split("1 1.254 2 1.492 3 3.762 0.5 -0.4 0.3 1.1 0.7 0.2", ends) }
        $2 == "frame_start" { $3 = 15 } $2 == "frame_end" { $3 = 16 } $2 == "fps" { $3 = 30 }
        $2 == "key" { next }
        $2 == "behaviour" {
            print $1, $2, "constant constant\n" $1, "key 0.5", ends[++n], "step"
            $0 = $1 " key 0.52 " ends[++n] " step"
        } 1'
}

test_compiling_conjugates_and_quantises() {
    two_frames >records
    xr-skls2omf -o a.omf records
    near "$(calculate 'most = "32767 32767 32767 32767"
        print times(conjugate(from_angles(0.3, 0.5, 0.7)), most)
        print times(conjugate(from_angles(1.1, -0.4, 0.2)), most)')" "$(values a.omf rotation)" 0.51
    equal '-127 127 -127 127 -127 127' "$(values a.omf translation)"
    near '0.001 0.002 0.003' "$(values a.omf translation_scale)" 1e-7
    near '1.127 1.746 3.381' "$(values a.omf translation_base)"
    equal 'stop_at_end 0 1.5 2.5 3.5 4.5 Left 0.1 0.2 0.3 0.4' "$(values a.omf "$SETTINGS")"
    xr-skls2omf --hq -o fine.omf records
    equal '-32767 32767 -32767 32767 -32767 32767' "$(values fine.omf translation)"
    near '1 2 3 0.5 0.3 0.7  1.254 1.492 3.762 -0.4 1.1 0.2' "$(xr-skl2txt --euler fine.omf | cut -f 5-)" 2e-4
}

# A quarter of the way from no rotation to a turn of 2 about the axis (2, 3, 6) / 7 is a turn of 0.5.
# The second key is stored negated, which must not send the bone the long way round.
test_rotations_between_keys_take_the_shorter_arc() {
    spelled ogf/omf_4 a.omf
    xr-dump a.omf | awk '$1 == "motions/walk/hip" && $2 == "rotation" { f = 32767 * sin(1) / 7
        $0 = $1 " rotation " (n++ ? sprintf("%.0f %.0f %.0f %.0f", 2 * f, 3 * f, 6 * f, -32767 * cos(1)) \
                                  : "0 0 0 32767") } 1' >records
    near "$(calculate 'f = sin(0.25) / 7; print "8.325 17.15 15.775", 2 * f, 3 * f, 6 * f, cos(0.25)')" \
        "$(xr-skl2txt --fps 120 -m walk -b hip records | sed -n 2p | cut -f 5-)" 5e-5
}

test_a_gltf_animation_is_mirrored_and_comes_back() {
    two_frames | xr-pack -o walk.skl
    spelled object/object a.object
    xr-ogf2gltf --no-textures --motions walk.skl -o a.glb a.object
    near '0 0.033333' "$(glb_data a.glb animations/0/samplers/0/input)"
    near '1 2 -3  1.254 1.492 -3.762' "$(glb_data a.glb animations/0/samplers/0/output)"
    near "$(calculate 'print mirror(from_angles(0.3, 0.5, 0.7)), mirror(from_angles(1.1, -0.4, 0.2))')" \
        "$(glb_data a.glb animations/0/samplers/1/output)"
    xr-gltf2object -o again.object a.glb
    near '1 2 3 0.5 0.3 0.7  1.254 1.492 3.762 -0.4 1.1 0.2' \
        "$(xr-skl2txt --euler again.object | cut -f 5-)"
    equal 'stop_at_end 0 1.5 3.5 4.5 2.5 Left 0.1 0.2 0.3 0.4' "$(values again.object "$SETTINGS")"
}

# Version 4 stores the pitch before the heading.
test_an_old_camera_path_has_its_angles_in_order() {
    spelled object/anm_4 a.anm
    xr-dump a.anm | awk '1; $2 == "behaviour" { print $1, "key 0", ++n / 10, "step" }' >records
    near "$(calculate 'print "0.1 0.2 0.3", from_angles(0.4, 0.5, 0.6)')" \
        "$(xr-skl2txt records | sed -n 1p | cut -f 5-)"
}

# Past a pitch of a right angle, the same rotation also has the angles pi - x, y + pi and z + pi.
# The ones nearest to the frame before must be taken, as must a heading past pi.
test_decompiled_angles_run_on_without_a_jump() {
    spelled ogf/omf_3 a.omf
    xr-dump a.omf | sed '/track_flags/,$d' >records
    calculate 'path = "motions/idle/hip"; print path, "track_flags float_keys"
        for (i = 0; i < 4; i++)
            print path, "rotation", conjugate(from_angles(1.1 + 0.3 * i, 2.8 + 0.2 * i, 0.4 - 0.1 * i))
        print path, "position 0 0 0\n. end"' >>records
    xr-pack -o a.omf records
    near '2.8 1.1 0.4  3 1.4 0.3  3.2 1.7 0.2  3.4 2 0.1' \
        "$(xr-omf2skls a.omf | xr-skl2txt --euler | cut -f 8-)" 1e-4
}
