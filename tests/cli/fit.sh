# shellcheck shell=sh disable=SC2016
# xr-fit, on models whose bounds are known by hand.

# outside MODEL: prints the vertices that are not in the box of their bone. The bones of the chest
# are not turned, so a bone's space is the model's less the bone's offset.
outside() {
    xr-dump "$1" | awk '$2 == "vertex" { vertex[++n] = $0 } $1 ~ /^bones/ && $2 == "name" { b++ }
        $2 ~ /^bounds_|^bind_offset/ { for (i = 3; i <= NF; i++) v[b, $2, i - 2] = $i }
        END { for (; n; n--) {
            split(vertex[n], p); b = p[17] + 1
            for (a = 0; a < 3; a++) {
                along = 0
                for (i = 1; i <= 3; i++)
                    along += v[b, "bounds_axes", 3 * a + i] * (p[i + 2] - v[b, "bind_offset", i] - v[b, "bounds_center", i])
                if (along ^ 2 > (v[b, "bounds_half_size", a + 1] + 1e-5) ^ 2) print vertex[n]
            } } }'
}

test_stale_bounds_are_made_anew() {
    fixture chest.ogf
    edited chest.ogf awk '$2 == "vertex" { $4 *= 5 } 1' >tall.ogf
    xr-lint tall.ogf >report
    has report stale_bounds
    [ -n "$(outside tall.ogf)" ]
    xr-fit -o new.ogf tall.ogf
    equal '' "$(xr-lint new.ogf)$(outside new.ogf)"
    near '-0.5 0 -0.3 0.5 2.9985 0.3 0 1.49925 0 1.608649' \
        "$(values new.ogf box_min,box_max,sphere_center,sphere_radius children/0)"
    near '-0.52 -0.05 -0.32 0.52 2.9985 0.33' "$(values new.ogf box_min,box_max header)"
    near '1 0 0 0 1 0 0 0 1 0 0.975 0 0.52 1.025 0.32' \
        "$(values new.ogf bounds_axes,bounds_center,bounds_half_size bones/body)"
    xr-dump tall.ogf >old.txt
    equal '' "$(xr-dump new.ogf | diff old.txt - | grep '^>' | grep -Ev 'header|bounds_')"
    equal '' "$(xr-fit -i new.ogf)"
}

test_a_bone_box_turns_with_its_vertices() {
    fixture chest.ogf
    for turn in 0,30,0 20,30,40 45,45,45 70,-10,130; do
        edited chest.ogf awk '$1 == "children/1/vertices" && $2 == "vertex" { $17 = 1 } 1' |
            xr-transform -p 'children/*' --rotate "$turn" 2>err | xr-fit -o new.ogf
        equal '' "$(outside new.ogf)"
        near '0.2 0.3 0.5' "$(values new.ogf bounds_half_size bones/body | tr ' ' '\n' | sort -n)" 0.01
    done
}

test_the_box_of_a_source_mesh_is_made_anew() {
    fixture flag.object
    edited flag.object awk '$2 == "vertex" { $5 = $3 + 1 } 1' >old.object
    exits 0 '' xr-fit -n old.object
    has stdout "old.object:meshes/cloth${TAB}box_max${TAB}1 2 0${TAB}1 2 2"
}

test_the_compiler_makes_the_same_bounds() {
    fixture chest.ogf
    xr-transform -p 'children/*' --rotate 20,30,40 chest.ogf 2>err | xr-ogf2object 2>err | xr-object2ogf -o new.ogf
    equal '' "$(xr-fit -n new.ogf)$(outside new.ogf)"
}

test_shapes_and_masses() {
    fixture chest.ogf
    xr-fit -o fitted.ogf chest.ogf
    xr-fit --shapes chest.ogf | cmp - fitted.ogf
    xr-set -p bones/lid shape_type=none chest.ogf | xr-fit --shapes -o one.ogf
    equal "box $(values fitted.ogf bounds_center,bounds_half_size bones/lid)" \
        "$(values one.ogf shape_type,box_center,box_half_size bones/lid)"
    equal "$(values one.ogf box_center bones/lid)" "$(values one.ogf center_of_mass bones/lid)"
    near "20 $(values one.ogf box_half_size bones/lid | awk '{ print 20 * $1 * $2 * $3 / (0.52 * 0.21 * 0.32) }')" \
        "$(values one.ogf mass)" 1e-3
    xr-set shape_type=none chest.ogf | xr-set 'limit_x=nan 0 1 1' -o bare.ogf
    exits 0 'limits that were not numbers are set to 0: 2' xr-fit --shapes -o all.ogf bare.ogf
    equal '' "$(xr-lint all.ogf)"
    near 10 "$(values all.ogf mass | awk '{ print $1 + $2 }')"
    xr-fit --shapes -b 'b*' --mass 7 -o some.ogf bare.ogf 2>err
    equal 'box 7 none 5' "$(values some.ogf shape_type,mass)"
}

test_a_flat_source_bone_without_a_mass_gets_both() {
    fixture flag.object
    xr-set shape_type=none flag.object | xr-dump | grep -v mass | xr-fit --shapes --mass 3 -o new.object
    equal '1 0.5 0 0.005 0.5 0.005 1.5' "$(values new.object box_center,box_half_size,mass bones/flag)"
}

test_bad_requests_write_nothing() {
    fixture chest.ogf flag.object
    exits 2 'need --shapes' xr-fit --mass 3 -o new chest.ogf
    exits 2 '--mass takes a number' xr-fit --shapes --mass 0 -o new chest.ogf
    exits 1 'no bone matches -b' xr-fit --shapes -b tail -o new chest.ogf
    edited flag.object grep -Ev '^(bones|partitions)' >static.object
    exits 1 'xr-object2ogf --rigid' xr-fit --shapes -o new static.object
    xr-dump chest.ogf | awk '$2 == "vertex" { $17 = 9 } 1' | xr-pack --force -o wild.ogf
    exits 1 'bone 9 is out of range' xr-fit -o new wild.ogf
    absent new
}

test_real_models_lose_their_stale_bounds() {
    needs_corpus
    find "$XR_CORPUS/xray" -name '*.ogf' | while IFS= read -r model; do
        xr-fit -o new.ogf "$model"
        xr-lint new.ogf >report || [ $? = 1 ]
        lacks report stale_bounds
        equal '' "$(xr-fit -n new.ogf)"
    done
}

test_requests_that_do_nothing_are_named() {
    fixture chest.ogf
    exits 1 'no bone matches -b `lod`' xr-fit --shapes -b lid -b lod -o new chest.ogf
    absent new
    xr-fit --shapes -o solid.ogf chest.ogf
    exits 0 'no shape is added' xr-fit --shapes --mass 3 -o new solid.ogf
}
