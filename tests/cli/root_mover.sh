# shellcheck shell=sh disable=SC2016
# Motions with the flag root_mover. In flag.object the root is `post`, and its only child `flag`
# stands 1 m above it. In the one second of flag.skl the flag turns by 1.5 radians.

# walk [BONE/CHANNEL=VALUE...]: that motion as a root_mover, with these values in its last frame.
walk() {
    awk -v ends="$*" 'BEGIN { for (i = split(ends, pair, "[ =]"); i > 0; i -= 2)
                                  last["motions/turn/" pair[i - 1]] = pair[i] }
        $2 == "flags" { $3 = "root_mover" }
        $2 == "key" && $1 in last { if (seen[$1]++) next
            print $1, "key 0", $4, "linear 0 0 0 0 0 0 0"
            $0 = $1 " key 1 " last[$1] " linear 0 0 0 0 0 0 0" } 1' "$FIXTURES/flag.skl.txt"
}

# pose FILE BONE: its position and rotation in the last frame.
pose() {
    xr-skl2txt -b "$2" "$1" | tail -n 1 | cut -f 5-
}

# The sine and cosine of 0.75 are 0.68164 and 0.73169.
test_the_root_takes_over_travel_and_heading_at_the_height_of_the_lowest_bone() {
    fixture flag.object
    walk flag/pos_x=2 flag/pos_y=1.5 flag/pos_z=-1 >walk.txt
    exits 0 '' xr-skls2omf --skeleton flag.object -o walk.omf walk.txt
    near '2 1.5 -1 0 0.68164 0 0.73169' "$(pose walk.omf post)" 1e-3
    near '0 0 0 0 0 0 1' "$(pose walk.omf flag)" 1e-3
}

# A pitch of 0.5 about a point 1 m up is one about the origin, and a step back by sin 0.5 = 0.47943.
test_the_child_keeps_its_tilt_and_its_place() {
    fixture flag.object
    walk flag/heading=0 flag/pitch=0.5 flag/pos_z=2 | xr-skls2omf --skeleton flag.object -o walk.omf
    near '0 1 1.52057 0 0 0 1' "$(pose walk.omf post)" 1e-3
    near '0 0 0.47943 0.24740 0 0 0.96891' "$(pose walk.omf flag)" 1e-3
}

test_a_turn_past_the_half_keeps_its_heading() {
    fixture flag.object
    walk flag/heading=4 | xr-skls2omf --skeleton flag.object -o walk.omf
    near '0 1 0 0 0.90930 0 -0.41615' "$(pose walk.omf post)" 1e-3
}

test_embedded_motions_are_transferred_too() {
    fixture flag.object
    walk flag/pos_x=2 | xr-pack -o walk.skl
    xr-join -o both.object flag.object walk.skl
    xr-object2ogf -o walk.ogf both.object 2>/dev/null
    near '2 1 0' "$(xr-skl2txt -m walk -b post walk.ogf | tail -n 1 | cut -f 5-7)" 1e-3
}

test_a_decompiled_motion_is_not_transferred_again() {
    fixture flag.object
    for ends in 'flag/pos_x=2 flag/pitch=1 flag/bank=0.4' 'flag/heading=0 flag/pos_y=3'; do
        walk "$ends" | xr-skls2omf --skeleton flag.object -o once.omf
        xr-omf2skls -o once.skls once.omf
        exits 0 '' xr-skls2omf --skeleton flag.object -o twice.omf once.skls
        near "$(xr-skl2txt once.omf | cut -f 5-)" "$(xr-skl2txt twice.omf | cut -f 5-)" 1e-4
    done
}

test_a_root_that_travels_already_is_left_alone() {
    fixture flag.object
    walk post/pos_x=2 >walk.txt
    exits 0 '' xr-skls2omf --skeleton flag.object -o walk.omf walk.txt
    near '2 0 0 0 0 0 1' "$(pose walk.omf post)" 1e-3
    walk post/pos_x=2 flag/pos_z=1 >walk.txt
    exits 0 'both the root and its child' xr-skls2omf --skeleton flag.object -o walk.omf walk.txt
    near '2 0 0 0 0 0 1' "$(pose walk.omf post)" 1e-3
}

test_nothing_moves_without_the_flag_or_the_skeleton() {
    fixture flag.object
    walk flag/pos_x=2 >walk.txt
    exits 0 'name the model with --skeleton' xr-skls2omf -o walk.omf walk.txt
    near '0 0 0 0 0 0 1' "$(pose walk.omf post)" 1e-6
    sed s/root_mover/idle/ walk.txt | xr-skls2omf --skeleton flag.object -o walk.omf
    near '0 0 0 0 0 0 1' "$(pose walk.omf post)" 1e-6
}
