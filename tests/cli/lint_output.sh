# shellcheck shell=sh disable=SC2016
# The rows that xr-lint prints, and which it leaves out.

# shellcheck source=tests/lint_lib.sh
. "$TESTS_DIR/lint_lib.sh"

test_a_finding_names_its_place() {
    broken chest.ogf '$1 == "children/1/indices" && ++n == 3 { $4 = 999 } 1'
    exits 1 '' xr-lint chest.ogf
    grep -q '^chest.ogf:children/1/indices: error: triangle 2: index 999 .* \[index_range\]$' stdout
    xr-dump chest.ogf | grep -v damaged >records
    sed 's/^chest.ogf/records/' stdout >expected
    exits 1 '' xr-lint records
    cmp expected stdout
}

test_options() {
    broken chest.omf '$2 == "speed" { $3 = 200 } 1'
    passes --errors chest.omf
    passes --disable mark,Motion_Rate --disable version chest.omf
    exits 2 'there is no rule `speed`' xr-lint --disable speed chest.omf
    equal 'off error' "$(xr-lint --rules --game soc --disable mark | grep '^mark\|^missing_tex' | cut -f 2 | xargs)"
    exits 1 'gone.ogf: No such file' xr-lint gone.ogf chest.omf
    has stdout motion_rate
}

test_many_of_a_kind_are_counted() {
    broken chest.omf '$2 == "speed" { $3 = -1 } '"$(copies motions/idle 9)"
    exits 0 '' xr-lint chest.omf
    equal 6 "$(wc -l <stdout | xargs)"
    grep -q '^chest.omf:.: warning: and 6 more of this kind; .* \[motion_rate\]$' stdout
    equal 11 "$(xr-lint --all chest.omf | grep -c 'the speed is -1')"
}

# mod COUNT: that many models in mod/, each with the same error.
mod() {
    broken chest.ogf '$1 == "children/0/header" && $2 == "shader_id" { $3 = 9 } 1'
    mkdir -p mod
    for number in $(seq 101 $((100 + $1))); do cp chest.ogf "mod/$number.ogf"; done
}

test_repeats_are_folded_across_files() {
    mod 10
    equal 10 "$(xr-lint mod | grep -c 'shader_id is 9')"
    mod 40
    broken chest.ogf '$1 == "children/0/header" && $2 == "shader_id" { $3 = 8 } 1'
    mv chest.ogf mod/other.ogf
    exits 1 '' xr-lint mod
    equal 'mod/101.ogf mod/other.ogf mod/102.ogf' "$(cut -d : -f 1 stdout | xargs)"
    has stdout 'mod/102.ogf:.: error: and 39 more of this kind in 39 files; --all lists them'
    xr-lint -j 3 mod | cmp - stdout
    equal 41 "$(xr-lint --all mod | cut -d : -f 1 | sort -u | wc -l | xargs)"
}

test_a_baseline_hides_what_it_lists() {
    mod 3
    exits 1 '' xr-lint -o base mod
    passes --baseline base mod
    { printf '\357\273\277'; sort -r base; printf '\nNotes: none\n'; } | awk '{ print $0 "\r" }' >saved
    passes --baseline saved ./mod
    broken chest.ogf '$1 == "children/1/header" && $2 == "shader_id" { $3 = 500 } 1'
    cp chest.ogf mod/101.ogf
    passes --baseline base mod
    broken chest.ogf '$1 ~ /^children/ && $2 == "shader_id" { $3 = 9 } 1'
    cp chest.ogf mod/102.ogf
    exits 1 '' xr-lint --baseline base mod
    equal mod/102.ogf "$(cut -d : -f 1 stdout)"
    broken chest.ogf '$2 == "shader_id" && !n++ { $3 = 0 } $2 == "speed" && !m++ { $3 = 200 } 1'
    cp chest.ogf mod/102.ogf
    finds warning motion_rate --baseline base mod
}

test_a_baseline_tells_names_apart() {
    game
    with_refs motion_refs 'm\one'
    exits 1 '' xr-lint -o base -G g chest.ogf
    with_refs motion_refs 'm\two'
    finds error missing_motions --baseline base -G g chest.ogf
}

test_a_baseline_hides_what_it_counts() {
    mod 40
    exits 1 '' xr-lint -o base mod
    passes --baseline base mod
    cp chest.ogf mod/120a.ogf
    cp chest.ogf mod/120b.ogf
    exits 1 '' xr-lint --baseline base mod
    equal 'mod/120a.ogf mod/120b.ogf' "$(cut -d : -f 1 stdout stderr | xargs)"
    rm mod/120b.ogf mod/130.ogf
    exits 1 'so all are reported; save a baseline with --all' xr-lint --baseline base mod
    rm mod/120a.ogf
    exits 0 'so all are hidden; save a baseline with --all' xr-lint --baseline base mod
    equal '' "$(cat stdout)"
}

test_a_baseline_hides_a_single_counted_finding() {
    broken chest.omf '$2 == "speed" { $3 = -1 } '"$(copies motions/idle 4)"
    exits 0 '' xr-lint -o base chest.omf
    has base 'and 1 more of this kind'
    passes --baseline base chest.omf
}

test_a_baseline_does_not_depend_on_the_wording() {
    game
    with_refs motion_refs 'm\one'
    printf '%s\n' 'chest.ogf:motion_refs: error: other words about `m\one` [missing_motions]' >base
    passes --baseline base -G g chest.ogf
}

test_bad_baselines() {
    mod 1
    exits 1 'gone: No such file' xr-lint --baseline gone mod
    echo 'to do' >notes
    exits 1 'the baseline has no rows of xr-lint' xr-lint --baseline notes mod
    hex fffe 6d00 6f00 >wide
    exits 1 'UTF-16' xr-lint --baseline wide mod
    exits 1 'would replace' xr-lint --baseline notes -o ./notes mod
    equal 'to do' "$(cat notes)"
    : >empty
    finds error shader_range --baseline empty mod
}

test_names_stay_text() {
    broken chest.ogf '$2 == "name" && $3 == "open" { $3 = "idle" }
        $2 == "name" && $3 == "idle" { $3 = "a%1B[2J%0Ab" } 1'
    name=$(printf '=a b50%%\302\233.ogf') shown='%3Da b50%%C2%9B.ogf'
    if system_has odd_names; then name=$(printf '=a b\n50%%\033.ogf') shown='%3Da b%0A50%%1B.ogf'; fi
    mv chest.ogf "$name"
    exits 0 '' xr-lint -o base "$name"
    equal "$shown:motions/a%1B[2J%0Ab~2" "$(cut -d : -f 1,2 base)"
    passes --baseline base "$name"
}
