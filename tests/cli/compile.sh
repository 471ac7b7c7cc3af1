# shellcheck shell=sh
# shellcheck disable=SC2016 # awk programs
# Models: xr-ogf2object, xr-object2ogf and xr-object2dm.

# edited FIXTURE PROGRAM: its records after an awk program.
edited() {
    awk -F '\t' -v OFS='\t' "$2
        1" "$FIXTURES/$1.txt"
}

# column FILE NUMBER...: the different values that those columns of the vertices take together.
column() {
    column_file=$1
    shift
    xr-dump -k vertex "$column_file" | awk -v wanted="$*" '$2 == "vertex" {
        n = split(wanted, at, " ")
        for (i = 1; i <= n; i++) printf "%.3g%s", $(at[i] + 2) + 0 == 0 ? 0 : $(at[i] + 2), i < n ? "," : "\n" }' |
        sort -u | tr '\n' ' ' | sed 's/ $//'
}

# What an .object and an .ogf both keep, apart from meshes and keys. Signs of NaNs may change.
settings() {
    xr-dump -p bones -p userdata -p lod -p 'motion_refs*' -p partitions "$1" |
        awk -F '\t' -v OFS='\t' '$2 !~ /^(bounds_|stored_|layout|raw|newline|empty|compression)/ && $1 !~ /[.]chunk$/ &&
             !($2 == "text" && NF == 2) { sub(/_soc/, "", $1); gsub(/-?nan[^\t]*/, "nan"); print }'
    xr-dump -k flags,bone_or_part,speed,power,accrue,falloff,mark,interval,frames "$1" || :
}

# bent FIRST SECOND: one-sided cloth, folded along its diagonal, with this smoothing.
bent() {
    edited flag.object '$2 == "vertex" && $3 == 1 && $4 == 1 { $3 = 0.5; $4 = 1.5; $5 = -1 }
        $2 == "surface_flags" { $3 = 0 }
        $2 == "smoothing" { $3 = n++ ? '"$2"' : '"$1"' }'
}

# The chest with 4 bones, all of which move each vertex.
heavy_chest() {
    edited chest.ogf '$1 ~ /^(params|partitions|motions)/ || $2 == "columns" { next }
        $1 == "header" && $2 == "type" { $3 = "skeleton_rigid" }
        $3 == "link1" { $3 = "link4" }
        $2 == "vertex" { $17 = "0\t1\t2\t3\t0.1\t0.4\t0.2" }
        $1 == "bones/lid" { lid = lid $0 "\n" }
        $1 == "userdata" && lid { a = b = lid; gsub(/lid/, "hasp", a); gsub(/lid/, "Handle", b)
                                  printf "%s%s", a, b; lid = "" }'
}

test_a_model_comes_back() {
    fixture chest.ogf
    exits 0 '' xr-ogf2object -o chest.object chest.ogf
    equal '' "$(cat stderr)"
    exits 0 '' xr-object2ogf -o again.ogf chest.object
    equal '' "$(cat stderr)"
    same-asset chest.ogf again.ogf
    equal "$(settings chest.ogf)" "$(settings again.ogf)"
    equal '-0 1.5 1 1' "$(values chest.object sdk_limit_x bones/lid)"
    equal 'chest_wood chest_iron' "$(values chest.object name surfaces)"
    near "$(values chest.ogf box_min header) $(values chest.ogf sphere_radius header)" \
        "$(values again.ogf box_min header) $(values again.ogf sphere_radius header)" 1e-3
    xr-dump chest.ogf | xr-ogf2object | xr-dump | xr-object2ogf | cmp - again.ogf
}

test_the_comparison_sees_changes() {
    fixture chest.ogf
    for change in '$6 += 0.01' '$15 += 0.01' '$17 = 1 - $17' '$3 += 0.01'; do
        edited chest.ogf "\$2 == \"vertex\" && !n++ { $change }" >changed.txt
        exits 1 'a face is missing or changed' same-asset chest.ogf changed.txt
    done
    edited chest.ogf '$2 == "rotation" && $3 == 2856 { $3 += 2 }' >changed.txt
    exits 1 'more than a step' same-asset chest.ogf changed.txt
}

test_vertices_are_welded() {
    fixture chest.ogf
    xr-ogf2object -o chest.object chest.ogf
    equal "$(column chest.ogf 1 2 3 15 | wc -w)" "$(xr-info chest.object | cut -f 6)"
}

test_two_sides_are_doubled_and_found_again() {
    fixture flag.object
    xr-object2ogf -o flag.ogf flag.object
    equal '8 4' "$(xr-info flag.ogf | cut -f 6,7 | tr '\t' ' ')"
    equal '0,0,-1,1,0,0,0,-1,0 0,0,1,1,0,0,0,-1,0' "$(column flag.ogf 4 5 6 7 8 9 10 11 12)"
    equal skeleton_rigid "$(values flag.ogf type header)"
    equal '1 0.5 0 0 0.5 0' \
        "$(values flag.ogf bounds_center bones/flag) $(values flag.ogf bounds_half_size bones/flag)"
    xr-ogf2object -o again.object flag.ogf
    equal two_sided "$(values again.object surface_flags)"
    equal '0 0 -1 0 0 -1 0 0 -1 0 0 -1 0 0 -1 0 0 -1' "$(values again.object normal | sed 's/-0/0/g')"
}

# normals OPTION...: how many different ones the compiled standard input has.
normals() {
    xr-object2ogf "$@" >normals.ogf
    column normals.ogf 4 5 6 | wc -w
}

test_smoothing_follows_the_game() {
    equal 2 "$(bent 4 4 | normals)"
    equal 3 "$(bent 4 4 | normals --game soc)"
    equal 3 "$(bent 4 4 | normals --smoothing soc)"
    equal 3 "$(bent 1 2 | normals --game soc --smoothing cop)"
    equal 2 "$(bent 1 2 | normals --game soc)"
    bent 16 32 >groups.txt
    exits 0 "looks like SoC's" xr-object2ogf groups.txt
}

test_smoothing_is_rebuilt_for_either_game() {
    for numbers in '0 0' '7 7'; do
        # shellcheck disable=SC2086 # two arguments
        bent $numbers | xr-object2ogf -o bent.ogf
        for game in soc cop; do
            xr-ogf2object --game $game bent.ogf | xr-dump | grep -v /normals |
                xr-object2ogf --game $game -o again.ogf
            same-asset bent.ogf again.ogf
        done
    done
}

test_weights_are_cut_to_the_heaviest() {
    heavy_chest | xr-ogf2object -o heavy.object
    xr-object2ogf -o cop.ogf heavy.object
    equal '1,3,2,0,0.4,0.3,0.2' "$(column cop.ogf 15 16 17 18 19 20 21)"
    equal 'body lid hasp handle' "$(values cop.ogf name)"
    exits 0 'more than 2 weights keep the heaviest' xr-object2ogf --game soc -o soc.ogf heavy.object
    equal '1,3,0.429' "$(column soc.ogf 15 16 17)"
    equal 'short short long long' "$(values cop.ogf tag) $(values soc.ogf tag)"
}

test_weights_of_no_bone_are_said() {
    edited flag.object '$1 ~ /vmaps\/flag/ && $2 == "name" { $3 = "pole" }' >stray.txt
    exits 0 'belong to no bone are left out: 1' xr-object2ogf stray.txt
    has stderr 'bound to the first bone: 2'
}

test_soc_gets_only_what_it_loads() {
    fixture chest.ogf
    xr-ogf2object chest.ogf >chest.object
    exits 0 'marks, which SoC does not have, are left out: 1' xr-object2ogf --game soc chest.object
    equal 3 "$(values stdout version params)"
    xr-dump chest.object | awk '$2 == "lod_ref" { $3 = "far" }
        $1 == "description" && !n++ { for (i = 1; i <= 5; i++) print "motion_refs motion_ref m" i } 1' >refs.txt
    exits 0 'the references replace them: 2' xr-object2ogf refs.txt
    equal 'm1 m2 m3 m4 m5 far' "$(values stdout motion_ref motion_refs) $(values stdout lod_ref)"
    exits 0 'past the 3 that SoC loads are left out: 2' xr-object2ogf --game soc refs.txt
    equal 'm1 m2 m3 ' "$(values stdout motion_ref motion_refs_soc) $(values stdout lod_ref)"
    edited flag.object '$2 == "parent" { $3 = "" }' >roots.txt
    exits 0 'loads only one' xr-object2ogf roots.txt
    exits 0 'children of the first' xr-object2ogf --game soc roots.txt
    equal post "$(values stdout parent bones/flag)"
}

test_a_breakable_bone_gets_its_own_mesh() {
    fixture chest.ogf
    xr-ogf2object chest.ogf | xr-dump | sed '/^surfaces/s/\\chest_iron/\\chest_wood/' >wood.txt
    equal 1 "$(xr-object2ogf wood.txt | xr-info | cut -f 5)"
    awk '$1 == "bones/lid" && $2 == "ik_flags" { $3 = "breakable" } 1' wood.txt >broken.txt
    equal 2 "$(xr-object2ogf broken.txt | xr-info | cut -f 5)"
}

test_static_models() {
    grid-model 3 | xr-object2ogf -o small.ogf
    equal 'normal 274' "$(values small.ogf type) $(values small.ogf fvf)"
    grid-model 300 >large.object
    xr-object2ogf -o large.ogf large.object
    equal 'hierarchy normal normal' "$(values large.ogf type)"
    near 65535 "$(xr-dump -s -p children/0/vertices large.ogf | awk '$2 == "rows" { print $4 }')" 2
    same-asset large.object large.ogf
    xr-ogf2object large.ogf | xr-info | cut -f 5-7 >counts
    equal "1${TAB}90000${TAB}178802" "$(cat counts)"
    exits 1 '90000 vertices are past the limit' xr-object2dm large.object
}

test_skinned_meshes_are_split_too() {
    grid-model 200 64 >large.object
    xr-object2ogf -o large.ogf large.object
    equal 'skeleton_rigid skinned_plain skinned_plain' "$(values large.ogf type)"
    same-asset large.object large.ogf
}

test_far_uvs_are_shifted() {
    edited flag.object '$2 == "uv" { $3 += 100 }' | xr-object2ogf -o flag.ogf
    equal '-1 0' "$(column flag.ogf 13)"
}

test_what_cannot_load_is_refused() {
    grid-model 3 65 >many.object
    exits 1 "65 bones are past the engine's limit of 64" xr-object2ogf -o out.ogf many.object
    edited flag.object '$2 == "texture" { $3 = sprintf("%0256d", 0) }' >long.txt
    exits 1 'limit of 255 bytes' xr-object2ogf -o out.ogf long.txt
    edited flag.object '$1 ~ /^meshes\// { next }' >bare.txt
    exits 1 'no mesh' xr-object2ogf -o out.ogf bare.txt
    edited flag.object '$2 == "triangle" { $3 = 9 }' | xr-pack --force -o wild.object
    exits 1 'index 9 is out of range' xr-object2ogf -o out.ogf wild.object
    exits 2 'only 8-bit keys' xr-object2ogf --game soc --hq many.object
    absent out.ogf
}

test_degenerate_faces_are_said() {
    edited flag.object '$2 == "triangle" && !n++ { $4 = 0 }' >thin.txt
    exits 0 'degenerate faces are left out: 1' xr-object2ogf thin.txt
    exits 0 'degenerate faces are left out: 1' xr-object2dm thin.txt
    edited chest.ogf '$2 == "triangle" && !n++ { $4 = $3 }' >thin.txt
    exits 0 'degenerate faces are left out: 1' xr-ogf2object thin.txt
}

test_detail_models() {
    fixture blade.dm chest.ogf
    xr-ogf2object -o blade.object blade.dm
    xr-object2dm blade.object | cmp - blade.dm
    xr-object2dm --min-scale 1 --max-scale 3 --no-waving -o still.dm blade.object
    equal '1 3 no_waving' "$(xr-dump -k min_scale,max_scale,detail_flags still.dm | cut -f 3 | sort | xargs)"
    exits 0 'waving and scale are left out: 3' xr-ogf2object still.dm
    exits 2 'above --max-scale' xr-object2dm --min-scale 3 blade.object
    xr-ogf2object -o chest.object chest.ogf
    exits 1 'several materials' xr-object2dm chest.object
}

test_the_format_can_be_named() {
    fixture flag.object chest.omf
    for tool in xr-object2ogf xr-object2dm xr-skls2omf; do
        exits 1 'the format is thm' "$tool" -f thm -o out flag.object
    done
    xr-omf2skls -f omf -o named.skls chest.omf
    xr-omf2skls -o found.skls chest.omf
    cmp named.skls found.skls
}

test_folders_are_mirrored() {
    mkdir -p in/a
    (cd in/a && fixture chest.ogf blade.dm)
    xr-ogf2object -C source in
    xr-object2ogf -C built source
    equal 'blade.ogf chest.ogf' "$(cd built/source/in/a && echo *)"
    exits 1 'use -C DIR' xr-ogf2object in
}

# corpus FORMAT: the paths of its files that have meshes.
corpus() {
    awk -F '\t' -v root="$XR_CORPUS" -v format="$1" '$2 == format && $5 > 0 { print root "/" $1 }' \
        "$XR_CORPUS/FACTS.tsv" | grep .
}

test_every_real_model_comes_back() {
    needs_corpus
    corpus ogf >files
    while IFS= read -r file; do
        xr-ogf2object -o real.object "$file" 2>/dev/null
        xr-object2ogf -o again.ogf real.object 2>/dev/null
        same-asset "$file" again.ogf || fail "$file"
        [ "$(values "$file" version header)" = 3 ] ||
            equal "$file $(settings "$file")" "$file $(settings again.ogf)"
        xr-object2ogf --game soc real.object 2>/dev/null |
            xr-dump -k layout,tag,version,parent,motion_ref,lod_ref,mark,track_flags | awk '
                /link[34]|tag\tshort|^params.*4|lod_ref|\tmark|translation_16/ || $1 == "motion_refs" { bad = 1 }
                $2 == "motion_ref" { refs++ }
                $2 == "parent" && NF == 2 { roots++ }
                END { exit bad || refs > 3 || roots != 1 }' || fail "not for SoC: $file"
    done <files
    corpus dm >files
    while IFS= read -r file; do
        xr-ogf2object "$file" | xr-object2dm -o again.dm
        same-asset "$file" again.dm || fail "$file"
    done <files
}

test_every_real_source_compiles() {
    needs_corpus
    corpus object >files
    while IFS= read -r file; do
        xr-object2ogf -o real.ogf "$file" 2>/dev/null || fail "$file"
        xr-ogf2object real.ogf | xr-object2ogf -o again.ogf
        same-asset real.ogf again.ogf || fail "$file"
    done <files
}
