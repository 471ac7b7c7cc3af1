# shellcheck shell=sh disable=SC2016

test_whole_values_match_in_any_case_and_slash() {
    fixture chest.ogf
    xr-sub texture PROP/Chest_Wood prop/chest_pine chest.ogf >pine.ogf
    equal 'prop\chest_pine prop\chest_iron' "$(values pine.ogf texture)"
    equal 4 "$(cmp -l chest.ogf pine.ogf | wc -l)"
    exits 1 'no value matches' xr-sub texture prop/chest x chest.ogf
    cmp stdout chest.ogf
}

test_prefix_and_part_are_literal() {
    fixture chest.ogf
    xr-sub --prefix texture prop/ 'Сундук/&1 ' chest.ogf | xr-sub --part texture сУНДУК . >out.ogf
    equal '.\&1%20chest_wood .\&1%20chest_iron' "$(values out.ogf texture)"
    xr-sub --part -p children/1 texture o oo chest.ogf >out.ogf
    equal 'prop\chest_wood proop\chest_iroon' "$(values out.ogf texture)"
    exits 1 'no value matches' xr-sub --part texture 'c.*t' x chest.ogf
    exits 1 'Windows-1251' xr-sub texture prop/chest_wood 木 chest.ogf
}

test_a_tree_is_edited_in_place_and_listed() {
    mkdir tree
    (cd tree && fixture chest.ogf chest.omf chest_wood.thm flag.object yard.details)
    cp -R tree before
    xr-sub -n --prefix texture prop/chest_wood prop/oak tree >planned
    diff -r tree before
    xr-sub -i --prefix texture prop/chest_wood prop/oak tree | cmp - planned
    equal 'tree/chest.ogf:children/0/material texture prop\chest_wood prop\oak
tree/chest_wood.thm:bump texture prop\chest_wood_bump prop\oak_bump' "$(tr '\t' ' ' <planned)"
    xr-sub -C patch --prefix texture prop/oak prop/chest_wood tree
    equal 'chest.ogf chest_wood.thm' "$(cd patch/tree && echo *)"
    cp patch/tree/* tree
    diff -r tree before
    exits 2 'several files need' xr-sub texture a b tree
}

test_a_bone_is_renamed_everywhere_or_not_at_all() {
    fixture chest.ogf
    exits 1 'there is no bone `body`' xr-sub -i name body base chest.ogf
    xr-sub -i name,parent,bone body base chest.ogf
    equal 'base lid' "$(values chest.ogf bone)"
}

test_numbers_and_words_are_values_too() {
    fixture chest.ogf flags_text.part
    equal '20 7.5' "$(xr-sub mass 5 7.5 chest.ogf | values - mass)"
    exits 1 'expected a number' xr-sub mass 5 heavy chest.ogf
    xr-sub reference props/flag props/banner flags_text.part | grep -qF '= props\banner'
}

test_cyrillic_case_is_ignored_in_utf8_too() {
    fixture room.scene
    name=$(values room.scene name | cut -d ' ' -f 1)
    xr-sub name "$name" Шаг room.scene >a.scene
    equal 'Бег' "$(xr-sub name шАГ Бег a.scene | values - name | cut -d ' ' -f 1)"
    exits 1 'no value matches' xr-sub name иаг Бег a.scene
}
