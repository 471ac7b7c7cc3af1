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

# vertices FILE: how many it has.
vertices() {
    xr-info "$1" | cut -f 6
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
}

# roof AWK_EXPRESSION: 3 by 3 squares, bent along one axis, with that smoothing for face n.
roof() {
    grid-model 4 | xr-dump | awk '$1 ~ /normals$/ { next } $2 == "smoothing" { $3 = '"$1"'; n++ } 1'
}

test_smoothing_that_the_mesh_shows_wins_over_the_game() {
    equal 2 "$(bent 16 32 | normals)"
    equal 3 "$(bent 16 32 | normals --smoothing cop)"
    # One group for all, so each of the 16 points is one vertex.
    roof 1 >group.txt
    equal 16 "$(xr-object2ogf group.txt | vertices -)"
    [ "$(xr-object2ogf --smoothing cop group.txt | vertices -)" -gt 16 ] || fail 'the same either way'
    # Every edge but the diagonals is hard, so each of the 3 slopes has one normal.
    roof 'n % 2 ? 6 : 5' >flags.txt
    equal 3 "$(normals --game soc <flags.txt)"
    [ "$(normals --smoothing soc <flags.txt)" -gt 3 ] || fail 'the same either way'
}

test_junk_in_an_unused_vmref_is_ignored() {
    fixture flag.object
    xr-object2ogf -o wanted.ogf flag.object
    edited flag.object '$2 == "vmref" { seen = 1 }
        seen && $2 != "vmref" { print "meshes/cloth/vmrefs vmref 0 -842150451 77 0"; seen = 0 }' >junk.txt
    xr-pack -o junk.object junk.txt
    xr-object2ogf junk.object | cmp - wanted.ogf
    awk '$2 == "triangle" && !n++ { $6 = 4 } 1' junk.txt | xr-pack --force -o used.object
    exits 1 'there is no entry' xr-object2ogf used.object
}

test_the_root_becomes_bone_0() {
    edited flag.object '$1 == "bones/post" || $1 ~ /^bones\/post\// { held = held $0 "\n"; next }
        held && $1 !~ /^bones/ { printf "%s", held; held = "" }' >late.txt
    equal 'flag post' "$(values late.txt name bones)"
    exits 0 'needs the root bone first' xr-object2ogf -o late.ogf late.txt
    xr-object2ogf "$FIXTURES/flag.object.txt" | cmp - late.ogf
    xr-skls2omf --skeleton late.txt -o late.omf "$FIXTURES/flag.skls.txt"
    equal 'post flag 0 1' "$(values late.omf bone) $(values late.omf track)"
}

test_bones_keep_their_order_unless_sorted() {
    heavy_chest | xr-set motion_ref=shared | xr-ogf2object -o heavy.object
    exits 0 'use --sort-bones' xr-object2ogf -o kept.ogf heavy.object
    equal 'body lid hasp handle' "$(values kept.ogf name)"
    xr-object2ogf --sort-bones -o sorted.ogf heavy.object
    equal 'body handle hasp lid' "$(values sorted.ogf name)"
    equal '3,1,2,0,0.4,0.3,0.2' "$(column sorted.ogf 15 16 17 18 19 20 21)"
}

test_a_second_root_is_joined_and_moves_as_before() {
    edited chest.ogf '$2 == "parent" { $3 = "" }' | xr-ogf2object -o roots.object
    exits 0 'loads only one root' xr-object2ogf -o joined.ogf roots.object
    equal body "$(values joined.ogf parent bones/lid)"
    # In the second frame of `open` the body is 0.0254 high, so the lid's 0.4 is that much less.
    near '0 0.3746 -0.3' "$(xr-skl2txt -m open -b lid joined.ogf | sed -n 2p | cut -f 5-7)" 1e-3
}

test_shaders_for_levels_are_replaced() {
    while read -r given plain rigid; do
        grid-model 2 | xr-set "shader=$given" >ground.object
        equal "$plain" "$(xr-object2ogf ground.object | values - shader)"
        equal "$rigid" "$(xr-object2ogf --rigid ground.object | values - shader)"
    done <<'END'
default models\model models\model
DEF_SHADERS/def_aref models\model_aref models\model_aref
def_shaders/def_trans models\transparent models\transparent
levels/escape_grass models\model models\model
def_shaders/def_vertex def_shaders\def_vertex models\model
models/weapons models\weapons models\weapons
END
    edited flag.object '$2 == "shader" { $3 = "default" }' >lit.txt
    equal 'details\blend' "$(xr-object2dm lit.txt | values - shader)"
    exits 0 "\`default\` needs a level's light map" xr-object2ogf lit.txt
}

test_rigid_gives_one_bone_with_a_box_and_a_mass() {
    printf 'v 1 2 3\nv 3 2 3\nv 1 6 3\nf 1 2 3\n' | xr-obj2object -o plate.object
    xr-object2ogf --rigid --mass 2.5 -o plate.ogf plate.object
    equal 'skeleton_rigid skinned_plain' "$(values plate.ogf type)"
    equal 'root box 2.5' "$(values plate.ogf name,shape_type,mass)"
    near '2 4 -3 1 2 0.005 2 4 -3' "$(values plate.ogf box_center,box_half_size,center_of_mass)"
    equal 0 "$(column plate.ogf 15)"
    exits 0 'bones of its own: 2' xr-object2ogf --rigid "$FIXTURES/flag.object.txt"
    xr-dump plate.object | sed '/^description.layout/i\
motion_refs motion_ref dog' >referring.txt
    xr-object2ogf --rigid --mass 2.5 referring.txt | cmp - plate.ogf
    exits 2 'needs --rigid' xr-object2ogf --mass 1 plate.object
}

test_a_round_trip_adds_no_vertices() {
    # The texture of the second face is mirrored, so the two corners of the diagonal are split.
    edited flag.object '$2 == "surface_flags" { $3 = 0 } $2 == "uv" && n++ == 1 { $3 = $4 = 5 }' |
        xr-object2ogf -o split.ogf
    equal 6 "$(vertices split.ogf)"
    equal 6 "$(xr-ogf2object split.ogf | xr-object2ogf | vertices -)"
    # Older compilers leave such a seam closed.
    edited chest.ogf '$2 == "vertex" && n++ == 1 { $15 = -5 }' | xr-pack -o closed.ogf
    equal "$(vertices closed.ogf)" "$(xr-ogf2object closed.ogf | xr-object2ogf | vertices -)"
    # A static model has no tangents to split them for.
    grid-model 3 | xr-dump | awk '$2 == "uv" && $3 > 0.5 { $3 = 0 } 1' | xr-object2ogf -o static.ogf
    equal 9 "$(vertices static.ogf)"
}

test_a_face_that_opens_when_bones_move_is_kept() {
    edited flag.object '$2 == "vertex" && $3 == 1 { $3 = 0 }' >shut.txt
    exits 0 '' xr-object2ogf -o shut.ogf shut.txt
    equal 4 "$(xr-info shut.ogf | cut -f 7)"
    equal 4 "$(xr-ogf2object shut.ogf | xr-object2ogf | xr-info | cut -f 7)"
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
    exits 0 'marks, which Shadow of Chernobyl does not have, are left out: 1' xr-object2ogf --game soc chest.object
    equal 3 "$(values stdout version params)"
    xr-dump chest.object | awk '$2 == "lod_ref" { $3 = "far" }
        $1 == "description" && !n++ { for (i = 1; i <= 5; i++) print "motion_refs motion_ref m" i } 1' >refs.txt
    exits 0 'the references replace them: 2' xr-object2ogf refs.txt
    equal 'm1 m2 m3 m4 m5 far' "$(values stdout motion_ref motion_refs) $(values stdout lod_ref)"
    exits 0 'past the 3 that Shadow of Chernobyl loads are left out: 2' xr-object2ogf --game soc refs.txt
    equal 'm1 m2 m3 ' "$(values stdout motion_ref motion_refs_soc) $(values stdout lod_ref)"
    edited flag.object '$2 == "parent" { $3 = "" }' >roots.txt
    exits 0 'loads only one' xr-object2ogf roots.txt
    exits 0 'children of the first' xr-object2ogf --game soc roots.txt
    equal post "$(values stdout parent bones/flag)"
}

test_references_lose_their_extension() {
    xr-set motion_ref=dog,all "$FIXTURES/flag.object.txt" | xr-dump | sed 's/dog$/&.OMF/; s|all$|&/*.omf|' >refs.txt
    exits 0 'lose their .omf' xr-object2ogf -o flag.ogf refs.txt
    equal 'dog all\*.omf' "$(values flag.ogf motion_ref)"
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
    grid-model 300 | xr-set shader=models/model >large.object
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

# A model of version 3 without a bind pose, up to its motions: one face, in the space of `tip`.
oldest_model() {
    printf '%s\n' '. format ogf 1' 'header version 3' 'header type skeleton_anim' 'header shader_id 0'
    printf 'children/0/%s\n' 'header version 3' 'header type skinned_plain' 'header shader_id 0' \
        'material texture wood' 'material shader models/model' 'vertices layout link1_old' \
        'vertices vertex 0 0 0 0 0 1 0 0 1' 'vertices vertex 1 0 0 0 0 1 1 0 1' \
        'vertices vertex 0 1 0 0 0 1 0 1 1' 'indices triangle 0 1 2'
    echo 'bones layout plain'
    for bone in 'base ' 'tip base'; do
        printf "bones/${bone% *} %s\n" "name ${bone% *}" "parent ${bone#* }" \
            'bounds_axes 1 0 0 0 1 0 0 0 1' 'bounds_center 0 0 0' 'bounds_half_size 1 1 1'
    done
}

test_a_model_without_a_bind_pose_takes_its_first_frame() {
    { oldest_model && echo '. end'; } >heap.txt
    exits 0 'parts of the model are not put together' xr-ogf2object heap.txt
    exits 0 'parts of the model are not put together' xr-ogf2obj heap.txt
    {
        oldest_model
        printf '%s\n' 'params layout float_poses' 'params version 1' 'partitions/0 name all' \
            'partitions/0 track 0' 'partitions/0 track 1'
        printf 'motions/idle%s\n' ' name idle' ' flags 0' ' bone_or_part 0' ' speed 1' ' power 1' ' accrue 2' \
            ' falloff 2' ' frames 1' '/0 pose 0 0 0 1 0 2 0' '/1 pose 0 0 0 1 0 3 0'
        echo '. end'
    } >posed.txt
    xr-pack -o posed.ogf posed.txt
    equal float_poses "$(values posed.ogf layout params)"
    exits 0 'the first frame of its first motion' xr-ogf2object -o posed.object posed.txt
    equal '0 2 0 0 3 0' "$(values posed.object bind_offset)"
    equal '0 5 0 1 5 0 0 6 0' "$(values posed.object vertex)"
}

test_far_uvs_are_shifted() {
    edited flag.object '$2 == "uv" { $3 += 100 }' | xr-object2ogf -o flag.ogf
    equal '-1 0' "$(column flag.ogf 13)"
}

test_what_cannot_load_is_refused() {
    grid-model 3 65 >many.object
    exits 1 "65 bones are past the engine's limit of 64" xr-object2ogf -o out.ogf many.object
    has stderr '56 of them carry no weight. xr-gltf2object --drop-unused-bones'
    edited flag.object '$2 == "texture" { $3 = sprintf("%0128d", 0) }' >long.txt
    exits 1 'limit of 127 bytes' xr-object2ogf -o out.ogf long.txt
    edited flag.object '$2 == "bind_offset" { $3 = "nan" }' >nowhere.txt
    exits 1 'bone `post` is NaN' xr-object2ogf -o out.ogf nowhere.txt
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
        xr-object2ogf -o again.ogf real.object 2>said
        same-asset "$file" again.ogf || fail "$file"
        [ "$(vertices again.ogf)" -le "$(vertices "$file")" ] || fail "more vertices: $file"
        [ "$(values "$file" version header)" = 3 ] || grep -q 'further roots' said ||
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

test_flags_of_one_byte_are_read_too() {
    awk '$2 == "object_flags" { print "object_flags layout short"; $0 = "object_flags object_flags dynamic progressive" } 1' \
        "$FIXTURES/flag.object.txt" | xr-pack -o old.object
    xr-object2ogf -o old.ogf old.object
    equal skinned_progressive "$(values old.ogf type children/0/header)"
}

test_a_list_of_detail_levels_gives_its_last() {
    {
        printf '%s\n' '. format ogf 1' 'header version 3' 'header type progressive_lods' 'header shader_id 0' \
            'box box_min 0 0 0' 'box box_max 1 1 0'
        for level in 0 1; do
            printf "lods/$level/%s\n" 'header version 3' 'header type normal' 'header shader_id 0' \
                'box box_min 0 0 0' 'box box_max 1 1 0' 'vertices layout fvf' 'vertices fvf 2' 'vertices vertex 0 0 0' \
                'vertices vertex 1 0 0' 'vertices vertex 0 1 0' 'vertices vertex 1 1 0' 'indices triangle 0 1 2'
        done
        printf '%s\n' 'lods/1/indices triangle 2 1 3' '. end'
    } | xr-pack -o old.ogf
    equal 2 "$(xr-info old.ogf | cut -f 7)"
    equal 2 "$(xr-ogf2obj old.ogf | grep -c '^f ')"
}
