# shellcheck shell=sh disable=SC2016
# What xr-lint finds by looking at the files that a file refers to.

# shellcheck source=tests/lint_lib.sh
. "$TESTS_DIR/lint_lib.sh"
# shellcheck source=tests/spelled/lib.sh
. "$TESTS_DIR/spelled/lib.sh"

test_other_files_are_looked_for_only_with_places() {
    game
    with_refs motion_refs 'm\chest' 'm\gone'
    mv chest.ogf g/meshes
    passes g/meshes
    finds error missing_motions -G g g/meshes
    with_refs motion_refs 'M\Chest' 'm\*.omf'
    passes -G g chest.ogf
    xr-db -c game.db g
    passes -G game.db chest.ogf
    exits 1 '' xr-lint -G game.db --game soc g/meshes/chest.ogf
    rm g/textures/prop/chest_wood.dds
    finds warning missing_texture -G g chest.ogf
    broken chest.ogf '$2 == "tag" { $3 = "long" } 1'
    finds error missing_texture --game soc -G g chest.ogf
    trips error missing_file chest.ogf '1; $3 == "[collide]" { print $1, $2, "#include \"gone.ltx\"" }' -G g
    trips warning missing_extra chest_wood.thm 1 -G g
    trips warning missing_extra flags.part 1 -L g
}

test_a_wildcard_may_match_nothing_if_another_reference_does() {
    game
    with_refs motion_refs 'm\chest' 'none\*.omf'
    finds warning missing_extra -G g chest.ogf
    with_refs motion_refs 'none\*.omf'
    finds error missing_motions -G g chest.ogf
}

test_motions_must_fit_their_model() {
    game
    with_refs motion_refs 'm\chest'
    edited g/meshes/m/chest.omf sed 's/lid/cap/' >other.omf
    mv other.omf g/meshes/m/chest.omf
    finds error motion_bones -G g chest.ogf
    has stdout '`cap` is only in the motions'
    for edit in '$2 == "bone" && $3 == "lid" { $3 = "Lid" } 1' '$2 == "track" { $3 = 1 } 1'; do
        broken chest.omf "$edit"
        mv chest.omf g/meshes/m
        finds error motion_bones -G g chest.ogf
    done
    : >g/meshes/m/chest.omf
    finds error motion_bones -G g chest.ogf
}

# materials FLAGS: a gamemtl.xr in which material 7 is `m`.
materials() {
    spelled library/gamemtl plain.xr
    xr-sub name materials/bush m plain.xr | xr-set -p materials/m "material_flags=$1" >g/gamemtl.xr
}

test_game_materials() {
    game
    materials dynamic
    trips error game_material chest.ogf 1 -G g
    broken chest.ogf '$2 == "game_material" { $3 = "M" } 1'
    passes -G g chest.ogf
    trips error game_material yard.cform 1 -G g
    materials 0
    passes -G g yard.cform
    trips error game_material yard.cform '$2 == "triangle" { $6 = 8 } 1' -G g
    finds error game_material -G g chest.ogf
}

test_shaders() {
    game
    spelled library/shaders lit.xr
    spelled library/shaders_listed model.xr
    xr-join -o g/shaders.xr lit.xr model.xr
    fixture chest.ogf
    passes -G g chest.ogf
    trips warning light_map chest.ogf '$2 == "shader" { $3 = "own/lit" } 1' -G g
    trips warning missing_shader chest.ogf '$2 == "shader" { $3 = "Models/model" } 1' -G g
    has stdout 'letter case'
    trips warning missing_shader chest.ogf '$2 == "shader" { $3 = "own/lens" } 1' -G g
    finds error missing_shader --game soc -G g chest.ogf
    mkdir -p g/shaders/r2
    touch g/shaders/r2/Own_Lens.s
    passes -G g chest.ogf
    rm -r g/shaders
    head -c 400 lit.xr >g/shaders.xr
    passes -G g chest.ogf
}

# with_lod NAME LOD: a chest in the game's meshes that names that LOD model.
with_lod() {
    broken chest.ogf '$1 == "params" { print "lod", "lod_ref", "'"$2"'" } 1'
    mv chest.ogf "g/meshes/$1.ogf"
}

test_lod_references() {
    game
    with_lod a b
    with_lod b c.ogf
    xr-pack -o g/meshes/c.ogf "$FIXTURES/chest.ogf.txt"
    passes -G g g/meshes
    with_lod c B
    finds error lod_ref g/meshes/a.ogf
    has stdout 'go round in a circle'
    with_lod a a
    finds error lod_ref -G g g/meshes/a.ogf
    with_lod a b
    echo text >g/meshes/b.ogf
    finds error lod_ref g/meshes/a.ogf
    trips error lod_ref chest.ogf '$1 == "params" { print "lod", "lod_ref" } 1'
    broken chest.ogf '$1 == "params" { print "lod lod_ref\nlod newline none" } 1'
    passes chest.ogf
}

test_includes_are_parsed_with_the_userdata() {
    game
    mkdir -p g/configs/models
    printf '#include "base.ltx"\r\n[b]:a\r\n' >g/configs/models/top.ltx
    with_userdata '#include "models\Top.ltx"' '[c]:a,b'
    finds error missing_file -G g chest.ogf
    has stdout 'line 1 of g/configs/models/top.ltx: the included file `models\base.ltx`'
    printf '[a]\r\n' >g/configs/models/base.ltx
    passes -G g chest.ogf
    for last in '[c]:d' '[b]' '#include "models\base.ltx"'; do
        with_userdata '#include "models\top.ltx"' "$last"
        finds error userdata -G g chest.ogf
    done
    with_userdata '#include "models\top.ltx"'
    printf '#include "top.ltx"\r\n[a]\r\n' >g/configs/models/base.ltx
    finds error userdata -G g chest.ogf
    has stdout 'leads back to itself'
}

# rig AWK [AWK]: a chest with four lids at 0, 0.4, -0.3 as rig.ogf, and its motions as the file
# m\chest that it refers to. The first program edits the model, the second the motions.
rig() {
    broken chest.omf '$1 == "partitions/default" && $3 == 1 { print
            for (i = 0; i < 3; i++) print $1 " bone lid" i "\n" $1 " track " i + 2; next }
        $1 ~ /^motions\/open/ { next } '"$(copies motions/idle/lid 3)"
    edited chest.omf awk -F '\t' -v OFS='\t' "${2:-1}" >g/meshes/m/chest.omf
    broken chest.ogf '$1 == "params" { print "motion_refs motion_ref m/chest" }
        /^(params|partitions|motions)/ { next } '"$(copies bones/lid 3)"
    edited chest.ogf awk -F '\t' -v OFS='\t' "$1" >rig.ogf
}

test_bones_must_have_the_axes_of_their_motions() {
    game
    rig 1
    passes -G g rig.ogf
    rig '$1 == "bones/lid1" && $2 == "bind_offset" { $4 = -0.3; $5 = 0.4 } 1'
    passes -G g rig.ogf
    # The body is turned a quarter about x where it stands, and the lids stay as they were.
    rig '$2 == "bind_rotation" { $3 = $1 == "bones/body" ? 1.5708 : -1.5708 }
        $2 == "bind_offset" && $4 != 0 { $4 = -0.3; $5 = -0.4 } 1'
    finds warning bone_axes -G g rig.ogf
    has stdout '4 of 4 lie in another direction'
    xr-ogf2object rig.ogf >rig.object
    finds warning bone_axes -G g rig.object
    rig '$2 == "bind_rotation" { $5 = 1.5708 } 1'
    finds warning bone_axes -G g rig.ogf
    rig '$2 == "bind_offset" { $4 *= 1.5; $5 *= 1.5 } 1'
    finds warning bone_axes -G g rig.ogf
    has stdout 'another size'
}

test_bones_must_be_in_the_order_of_their_motions() {
    game
    last='$1 == "bones/lid" { held = held $0 "\n"; next } $1 == "userdata" { printf "%s", held; held = "" } 1'
    parts='$2 == "bone" && $3 == "lid2" { print "partitions/top name top"; top = 1 }
        top && /^partitions/ { $1 = "partitions/top" } 1'
    rig "$last"
    passes --disable stale_bounds -G g rig.ogf
    rig 1 "$parts"
    passes -G g rig.ogf
    rig "$last" "$parts"
    finds warning bone_order -G g rig.ogf
    has stdout '`lid` is bone 4 here and bone 1 in'
    rig "$last" '$2 == "flags" { $3 = "fx" } $2 == "bone_or_part" { $3 = 1 } 1'
    finds warning bone_order -G g rig.ogf
}

test_real_models_fit_their_motions() {
    needs_corpus
    find "$XR_CORPUS/xray" -type d -name meshes | while IFS= read -r meshes; do
        xr-lint --all -G "${meshes%/*}" "$meshes" || [ $? = 1 ]
    done >found
    has found '[missing_texture]'
    lacks found '[bone_axes]'
    lacks found '[bone_order]'
}

test_a_model_is_told_of_motions_that_crash_it() {
    game
    with_refs motion_refs m/chest m/other
    broken chest.omf '$2 == "frames" && $3 == 2 { $3 = 0 } 1'
    mv chest.omf g/meshes/m/other.omf
    finds error no_frames -G g chest.ogf
    has stdout 'other.omf, the motion `idle` has no frames'
    poke g/meshes/m/other.omf 0 63 # the keys become a chunk that the game does not look for
    finds warning motion_bones -G g chest.ogf
    with_refs motion_refs m/other
    finds error motion_bones -G g chest.ogf
}
