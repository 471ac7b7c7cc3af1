# shellcheck shell=sh disable=SC2016

test_compiled_keys_are_in_real_units() {
    fixture chest.omf chest.ogf
    near '6 0.2 0 0.4 -0.3 -0.5 0 0 0.866025' "$(xr-skl2txt -m open -b lid chest.omf | tail -n 1 | cut -f 3-)" 1e-4
    near '1 0.033333 0 0.0254 0 0 0 0' "$(xr-skl2txt --euler -m open -b body chest.ogf | sed -n 2p | cut -f 3-)"
    near '-0.087266' "$(xr-skl2txt --fps 60 --euler -m open -b lid chest.omf | sed -n 2p | cut -f 9)" 1e-4
    equal 13 "$(xr-skl2txt --fps 60 -m open -b lid chest.omf | wc -l)"
    exits 1 '' xr-skl2txt -m absent chest.omf
}

# The values are worked out from the formulas, with parameters of 0.
test_each_shape_is_evaluated() {
    fixture camera.anm
    equal "fly$TAB-" "$(xr-skl2txt camera.anm | cut -f 1,2 | uniq)"
    near '1 0.25 1.1875 1.25 -3 0.078125 0.0390625 0.0237' \
        "$(xr-skl2txt --fps 4 --euler camera.anm | sed -n 2p | cut -f 3-)" 1e-3
}

test_each_behaviour_is_evaluated() {
    while read -r behaviour before after; do
        sed "/pos_y.behaviour/s/constant/$behaviour/g; s/start.0/start -10/; s/end.30/end 40/" \
            "$FIXTURES/camera.anm.txt" | xr-skl2txt | sed -n '1p;$p' | cut -f 6 >found
        near "$before $after" "$(cat found)"
    done <<'END'
reset 0 0
constant 1 2
repeat 1.666667 1.333333
oscillate 1.333333 1.666667
offset 0.666667 2.333333
linear 0.666667 2.333333
END
}

test_an_endless_motion_is_refused() {
    sed 's/frame_end.30/frame_end 2000000000/' "$FIXTURES/camera.anm.txt" >records
    exits 1 'past the limit' xr-skl2txt records
}

test_rows_come_back_as_the_same_poses() {
    fixture flag.skls camera.anm chest.omf
    for file in flag.skls camera.anm chest.omf; do
        xr-skl2txt "$file" >rows
        near "$(cut -f 3- rows)" "$(xr-txt2skl rows | xr-skl2txt | cut -f 3-)"
        xr-skl2txt --euler --header "$file" >rows
        sort -r rows | sed '/^motion/d' | xr-txt2skl | xr-skl2txt --euler | sort >again
        sed 1d rows | sort | cmp - again
    done
}

test_awk_retimes_and_like_keeps_the_rest() {
    fixture flag.skls
    xr-skl2txt flag.skls | awk '{$4*=2}1' | xr-txt2skl --like flag.skls -o slow.skls
    equal '2 0 60 stop_at_end Flap' "$(values slow.skls frame_end,flags,mark)"
}

test_a_spreadsheet_authors_a_camera_path() {
    printf 'time\tx\theading\n0\t0\t0\n2\t1.5\t0.5\n' | xr-txt2skl -o path.anm
    near '30 1 0.75 0 0 0.25 0 0' "$(xr-skl2txt --euler path.anm | sed -n 31p | cut -f 3-)"
    printf '\357\273\277Time;X;Heading\r\n\r\n2;1,5;0,5\r\n0;0;0\r\n;;\r\n' | xr-txt2skl | cmp - path.anm
    printf '"heading","frame","x"\n0,0,0\n0.5,60,"1,5"' | xr-txt2skl | cmp - path.anm
    printf 'time x heading\n0 0 0\n2 1,5 0,5\n' | xr-txt2skl | cmp - path.anm
}

test_bad_rows_are_named() {
    while IFS='|' read -r rows message; do
        printf '%b\n' "$rows" >rows
        exits 1 "$message" xr-txt2skl -o out.skl rows
        absent out.skl
    done <<'END'
a b 0|line 1: expected 11 columns
bone time x\nb 0 one|line 2: expected a number
bone time x\nb 0|line 2: expected 3 columns
bone time x\nb 0 1\nb 0 2|line 3: line 2 has the same
bone when x|`when` is repeated, or not one of
time x remarks|`remarks` is repeated, or not one of
time x\r0 1|CR alone
time x\n0 1|line 2: expected a bone
motion bone time\na b 0\nc b 0|holds one motion
# nothing|there are no rows
END
}

test_no_match_is_said() {
    fixture chest.omf
    exits 1 'no motion and bone match' xr-skl2txt -m nope chest.omf
    exits 1 'no motion and bone match' xr-skl2txt -b nope chest.omf
}
