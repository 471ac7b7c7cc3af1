# shellcheck shell=sh disable=SC2016
# xr-merge on configs. Each text is spelled out, with | for a line end.
# shellcheck source=tests/merge_lib.sh
. "$TESTS_DIR/merge_lib.sh"

text() {
    printf '%s' "$1" | tr '|~^' '\n\t\r'
}

# texts BASE OURS THEIRS
texts() {
    text "$1" >base
    text "$2" >ours
    text "$3" >theirs
}

# gives EXPECTED [OPTION]
gives() {
    exits 0 '' xr-merge ${2:+"$2"} base ours theirs
    equal "$1" "$(tr '\n\t\r' '|~^' <stdout)"
}

test_comments_and_spacing_survive() {
    texts '; top|[a] ; first|~cost~~= 1 ; price|  k=2|' '; top|[a] ; first|~cost~~= 5 ; price|  k=2|' \
        '; top|[a]:b ; first|~cost~~= 1 // roubles|; why|  k   =  2|'
    gives '; top|[a]:b ; first|~cost~~= 5 // roubles|; why|  k   =  2|'
    texts '[a]|k = 1 ; x|' '[a]|k = 1 ; y|' '[a]|k = 1 ; z|'
    conflicts 'the comment after a k'
    texts '[a]|k = 1 ; x|' '[a]|k = 2 ; x|' '[a]|k = 3 ; z|'
    gives '[a]|k = 2 ; z|' --ours
}

test_both_sides_add() {
    texts '[a]|k = 1' '[a]|k = 1|o = 1||; ours|[b]|x = 1' '[a]|k = 1|t  = 2||; theirs|[c]|x = 1'
    gives '[a]|k = 1|o = 1|t  = 2||; ours|[b]|x = 1||; theirs|[c]|x = 1'
    texts '[a]|' '[b]|[a]|' '#include "x.ltx"|[a]|'
    gives '#include "x.ltx"|[b]|[a]|'
    texts '[a]|' '[a]|k = 1|' '[a]|k=1|m=2|'
    gives '[a]|k = 1|m=2|'
    texts '[a]|0 = x|' '[a]|0 = x|1 = y|' '[a]|0 = x|1 = z|'
    conflicts 'a 1: both sides add it'
    texts '[a]|' '[a]|[b]|k = 1|' '[B]|m = 1|[a]|'
    conflicts 'b: both sides add it'
}

test_line_ends_and_a_byte_order_mark_are_changes_of_their_own() {
    mark=$(printf '\357\273\277')
    texts '[a]^|k = 1^|m = 1^|' "${mark}[a]|k = 2|m   = 1|" '[a]^|k = 1^|n = 3^|'
    gives "${mark}[a]|k = 2|n = 3|"
    texts '[a]|k|' '[a]|k  |' '[a]|k = 1|'
    gives '[a]|k = 1  |'
}

test_a_moved_section_takes_the_edit() {
    texts '[a]|k = 1|[b]|k = 1|' '[b]|k = 1|[a]|k = 1|' '[a]|k = 2|[b]|k = 1|'
    gives '[b]|k = 1|[a]|k = 2|'
    texts '[a]|[b]|[c]|' '[b]|[a]|[c]|' '[a]|[c]|[b]|'
    conflicts 'both sides change the order'
    gives '[a]|[c]|[b]|' --theirs
}

test_a_key_that_is_commented_out_is_deleted() {
    texts '[a]|k = 1|m = 1|' '[a]|;k = 1|m = 1|' '[a]|k = 1|;m = 1|'
    gives '[a]|;k = 1|;m = 1|'
    texts '[a]|k = 1|m = 1|' '[a]|;k = 1|m = 1|' '[a]|k = 2|m = 3|'
    conflicts 'a k: ours deletes it, and theirs changes it'
    gives '[a]|;k = 1|m = 3|' --ours
}

test_a_repeated_key_could_hide_a_change() {
    texts '[a]|k = 1|m = 1|' '[a]|k = 1|m = 1|k = 2|' '[a]|k = 3|m = 1|'
    conflicts 'the name is repeated'
    gives '[a]|k = 3|m = 1|' --theirs
}

test_a_repeat_may_not_hide_a_value_that_both_sides_have() {
    texts '[a]|m = 1|' '[a]|k = 1|m = 2|' '[a]|k = 1|m = 1|k = 2|n = 1|'
    conflicts 'a k: the key is repeated, and the last value, which the game takes, is `1` in ours'
    gives '[a]|k = 1|m = 2|n = 1|' --ours
    gives '[a]|k = 1|m = 2|k = 2|n = 1|' --theirs
    texts '[a]|k = 0|' '[a]|k = 1|' '[a]|k = 1|k = 2|'
    conflicts 'the key is repeated'
    gives '[a]|k = 1|' --ours
    texts '[a]|m = 1|' '[a]|k = 1|m = 2|' '[a]|k = 1|m = 1|k = 1|'
    gives '[a]|k = 1|m = 2|k = 1|'
    texts '![a]|k = 0|' '![a]|k = 1|' '![a]|k = 1|![a]|k = 2|'
    conflicts 'the last value of a repeated key'
}

test_a_move_may_not_put_a_repeat_out_of_force() {
    texts '[a]|k = 1|m = 1|' '[a]|k = 1|m = 1|k = 2|' '[a]|m = 1|k = 1|'
    conflicts 'a k: the game takes the last value of a repeated key'
}

test_a_repeat_in_userdata_conflicts_too() {
    fixture chest.ogf
    add='$2 == "text" && !done++ { print $1, $2, "[new]"; print $1, $2, "k=0" } 1'
    edited chest.ogf awk "$add" >first.ogf
    sides first.ogf '{ sub(/k=0/, "k=1") } 1' '{ if (sub(/k=0/, "k=1")) { print; $3 = "k=2" } } 1'
    conflicts 'the key is repeated'
}

test_sections_must_stay_defined() {
    texts '[a]|[b]|k = 1|' '[b]|k = 1|' '[a]|[b]|k = 1|[c]:a|'
    conflicts 'ours deletes a and theirs adds c'
    gives '[b]|k = 1|' --ours
    gives '[a]|[b]|k = 1|[c]:a|' --theirs
    texts '[a]|[b]|ammo = x|' '[b]|ammo = x|' '[a]|[b]|ammo = x, a|'
    conflicts 'one names what the other deletes'
    texts '[a]|[b]|' '[b]|[a]|' '[a]|[b]:a|'
    conflicts 'its parent `a` would not come before it'
    texts '[a]|[b]|' '[a]|#include "x.ltx"|[b]|' '[a]|[b]|#include "x.ltx"|'
    gives '[a]|#include "x.ltx"|[b]|'
    texts '[a]|[b]|k|' '[a]|#include "x.ltx"|[b]|k|' '[a]|[b]|#include "x.ltx"|k|'
    conflicts 'would be repeated'
}

test_a_value_of_several_lines_is_one_value() {
    texts '[a]|k = "1|2"|m = 1|' '[a]|k = "1|3"|m = 1|' '[a]|k = "1|2"|m = 2|'
    gives '[a]|k = "1|3"|m = 2|'
}

test_a_mix_of_encodings_is_told() {
    printf '[a]\nk = 1 ; \344\340\n' >base
    printf '[a]\nk = 1 ; \320\264\320\260\n' >ours
    printf '[a]\nk = 1 ; \344\340\nname = \344\340\n' >theirs
    exits 0 'one side is in UTF-8' xr-merge base ours theirs
}

test_an_include_between_sections_belongs_to_neither() {
    texts '[a]|#include "p"|' '[a]|#include "p"|[x]:p|' '[a]|[y]|#include "p"|'
    gives '[a]|[y]|#include "p"|[x]:p|'
    texts '[a]|#include "p"|' '[a]|' '[a]|[y]|#include "p"|'
    gives '[a]|[y]|'
    texts '[a]|[b]|' '[a]|' '[a]|[b]|#include "p"|[n]:p|'
    gives '[a]|#include "p"|[n]:p|'
    texts '[a]|#include "p"|k = 1|' '[a]|#include "p"|k = 2|' '[a]|j = 0|#include "p"|k = 1|'
    gives '[a]|j = 0|#include "p"|k = 2|'
}

test_a_deleted_include_does_not_come_back() {
    texts '[a]|k = 1|#include "p"|' '[a]|k = 1|' '[a]|k = 1|#include "p"|j = 2|'
    gives '[a]|k = 1|j = 2|'
    texts '[a]|#include "p"|k = 1|' '[a]|#include "p"|' '[a]|#include "q"|k = 1|'
    gives '[a]|#include "q"|'
    texts '[a]|#include "p"|k|[b]|k|' '[a]|k|[b]|k|' '[a]|k|[b]|#include "p"|k|'
    conflicts 'and theirs moves it'
}

test_a_child_stays_behind_the_includes_that_it_follows() {
    texts '[a]|[b]|[c]|' '[a]|#include "p"|[b]|[c]|[x]:p|' '[b]|[c]|[a]|'
    conflicts '`[x]:p` would come before an #include'
}
