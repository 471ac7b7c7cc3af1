# shellcheck shell=sh

exported() {
    fixture "$1"
    xr-level2gltf --no-textures -o a.glb "$1" 2>/dev/null
}

# nodes JSON: a ' stands for a ".
nodes() {
    echo "{'asset':{'version':'2.0'},'meshes':[{'name':'trees/oak.001'},{}],'nodes':[$1]}" |
        tr "'" '"' >a.gltf
}

objects() {
    xr-dump "$1" | grep objects/ | grep -v stored_
}

test_scenes_come_back() {
    for name in flags.part flags_text.part flags.group flags.level; do
        exported $name
        xr-gltf2part a.glb >back
        equal "$(objects $name)" "$(objects back)"
        equal "$(values $name format,layout,guid_g0)" "$(values back format,layout,guid_g0)"
    done
}

test_every_form_from_any() {
    for name in flags.part flags_text.part flags.group flags.level; do
        exported $name
        for output in soc.part cop.part soc.group cop.group soc.level cop.level; do
            xr-gltf2part --game "${output%.*}" -o $output a.glb 2>/dev/null
            near '0 0 4 0 0.5 0 0 0 -4 0 0.5 0' "$(values $output position,rotation '*objects/*')"
            equal 'props\flag props\flag' "$(values $output reference)"
        done
    done
    equal '17 17' "$(values soc.part version '*objects/*')"
    equal 'ltx' "$(values cop.part layout)"
    equal 'selection 1' "$(values cop.level format)"
}

test_plain_nodes() {
    nodes "{'children':[1],'translation':[1,0,0]},
        {'name':'a','mesh':0,'translation':[0,2,3],'rotation':[0,0.7071068,0,0.7071068],'scale':[-1,2,3]},
        {'name':'a','extras':{'reference':'props/box'}},{'name':'rock.002','mesh':1},{'name':'lamp'}"
    exits 0 'refer to no library object are left out: 1' xr-gltf2part -o a.level a.gltf
    equal 'a trees\oak a_2 props\box rock.002 rock' "$(values a.level name,reference)"
    near '1 2 -3 0 1.570796 0 -1 2 3' "$(values a.level position,rotation,scale '*objects/a')"
}

test_the_guid_of_a_part() {
    nodes "{'mesh':0}"
    exits 0 GUID xr-gltf2part a.gltf
    fixture flags.part flags.group
    xr-gltf2part --scene flags.part -o a.part a.gltf
    equal '1 2' "$(values a.part guid_g0,guid_g1)"
    exits 1 'expected one of selection,part' xr-gltf2part --scene flags.group a.gltf
}

test_nothing_placed() {
    nodes '{}'
    exits 1 'no node of its scene is a placed object' xr-gltf2part -o a.part a.gltf
    absent a.part
}

test_every_group_of_the_corpus_comes_back() {
    needs_corpus
    find "$XR_CORPUS/xray" -name '*.group' >groups
    [ -s groups ]
    while IFS= read -r group; do
        xr-level2gltf --no-textures "$group" 2>/dev/null | xr-gltf2part | cmp - "$group"
    done <groups
}
