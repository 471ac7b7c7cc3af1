# shellcheck shell=sh
# The case of Cyrillic letters is ignored wherever that of Latin ones is.

# motions NAME...: a.skls, with a motion of each name.
motions() {
    { echo 'motion bone time' && printf '%s Таз 0\n' "$@"; } | xr-txt2skl -o a.skls
}

chosen_by() {
    xr-skl2txt -m "$1" a.skls | cut -f 1 | xargs
}

test_globs() {
    motions Ходьба Бег Їжак Ёж walk
    equal Ходьба "$(chosen_by 'хОДЬБА')"
    equal Їжак "$(chosen_by 'ї*')"
    equal Ёж "$(chosen_by 'ёЖ')"
    equal Бег "$(chosen_by '???')"
    equal Бег "$(chosen_by '[а-в]*')"
    equal walk "$(chosen_by 'W?LK')"
    equal 5 "$(xr-skl2txt -b 'таЗ' a.skls | grep -c .)"
    equal Бег "$(values a.skls name 'motions/бег')"
}

test_names_that_differ_in_a_letter_stay_apart() {
    motions Шаг иаг вол гол Стол Ттол дон дно
    equal 'Шаг иаг вол гол Стол Ттол дон дно' "$(values a.skls name)"
}

test_a_motion_is_found_in_the_other_case() {
    motions Їжак
    edited a.skls sed "s/${TAB}speed${TAB}1/${TAB}speed${TAB}2/" >like.skls
    printf 'motion bone time\nїЖАК Таз 0\n' | xr-txt2skl --like like.skls -o b.skls
    equal 2 "$(values b.skls speed)"
}

test_the_parts_of_a_split_texture() {
    fixture chest_wood.dds
    xr-dds2png -o whole.png chest_wood.dds
    cp chest_wood.dds стена.dds
    xr-split-dds -C parts стена.dds
    mv parts/стена.dds.0 parts/СТЕНА.dds.0
    xr-dds2png parts/СТЕНА.dds.0 | cmp - whole.png
}
