# shellcheck shell=sh
# shellcheck disable=SC2016 # backquotes in messages
# xr-lint on configs. The mod is `g`, and `base` is the game that it is laid over.
# shellcheck source=tests/lint_lib.sh
. "$TESTS_DIR/lint_lib.sh"
# shellcheck source=tests/spelled/lib.sh
. "$TESTS_DIR/spelled/lib.sh"

# config FILE LINE...
config() {
    mkdir -p "$(dirname "$1")" base/meshes g/meshes
    file=$1
    shift
    printf '%s\r\n' "$@" >"$file"
}

# system_trips SEVERITY RULE LINE_NUMBER LINE...: a system.ltx of these lines has that finding.
system_trips() {
    severity=$1 rule=$2 number=$3
    shift 3
    config g/configs/system.ltx "$@"
    finds "$severity" "$rule" -G g -G base g/configs
    has stdout "g/configs/system.ltx:$number: $severity:"
}

test_what_stops_the_game_at_start_up() {
    system_trips error missing_file 2 '[a]' '#include "gone.ltx"' '[b]:in_gone'
    lacks stdout in_gone
    system_trips error include_cycle 1 '#include "system.ltx"'
    system_trips error section_repeated 3 '[a]' '[b]' '[A]'
    system_trips error section_parent 1 '[a]:b'
    system_trips error section_parent 1 '[a]:b' '[b]'
    passes --game anomaly g/configs
    system_trips error config_syntax 1 '[a'
    system_trips warning config_syntax 2 '[a]' '[b] :a'
    system_trips warning unused_override 1 '![a]'
}

test_what_keys_name() {
    system_trips error missing_file 2 '[a]' 'visual = dog\gone'
    system_trips error missing_file 2 '[a]' 'pp_eff_name = gone.ppe'
    system_trips error missing_section 2 '[a]' 'ammo_class = a, gone'
    system_trips warning missing_texture 2 '[a]' 'sky_texture = sky\gone'
    system_trips warning missing_extra 2 '[a]' 'custom_data = scripts\gone.ltx'
    system_trips error missing_sound 2 '[a]' 'snd_draw = wpn\gone'
    finds warning missing_sound --game openxray -G g -G base g/configs
    system_trips warning missing_sound 3 '#include "w_*.ltx"' '[a]' 'snd_draw = wpn\gone'
    : >base/meshes/Here.ogf
    config g/configs/system.ltx '[a]' 'visual = gone' 'visual = here' 'hud = B' '[b]:a'
    passes -G g -G base g/configs
}

test_roots() {
    config base/configs/system.ltx '[parent]' 'visual = gone_from_base' '[last]' '#include "w.ltx"'
    config g/configs/w.ltx '[w]:parent'
    config g/configs/leftover.ltx '[w]:parent'
    config g/configs/scripts/one.ltx '[logic]' '#include "shared.ltx"'
    config g/configs/scripts/two.ltx '[logic]' '#include "shared.ltx"'
    config g/configs/scripts/shared.ltx '[walker]'
    passes -G g -G base g
    config g/configs/scripts/shared.ltx '[walker]' '[walker]'
    finds error section_repeated -G g -G base g
    equal 1 "$(grep -c shared.ltx:2 stdout)"
    config g/configs/leftover.ltx '[w]:unknown' 'visual = gone'
    finds warning section_parent -G g -G base g/configs/leftover.ltx
    config g/configs/w.ltx '[parent]'
    finds error section_repeated -G base g/configs/w.ltx
}

test_without_the_base_game_absences_are_one_row() {
    config g/configs/system.ltx '#include "retail.ltx"' '[a]:retail' 'hud = retail_hud' 'visual = gone0'
    finds warning base_game g
    equal 1 "$(grep -c '' stdout)"
    has stdout '`gone0`'
    finds error missing_file -G g g
    for i in $(seq 30); do printf '[s%s]\nvisual = gone%s\n' "$i" "$i"; done >>g/configs/system.ltx
    finds warning base_game -G g g
    equal 1 "$(grep -c '' stdout)"
    has stdout ': 34 ('
    passes --errors -G g g
    xr-lint --all -G g g >before
    equal 34 "$(grep -c 'warning: .*\[base_game\]' before)"
    printf '\n[new]\nvisual = newly_gone\n' >>g/configs/system.ltx
    finds warning base_game --baseline before -G g g
    has stdout ': 1 (`newly_gone`)'
    finds error missing_file -G g -G base g
    printf '[a]\n' >>g/configs/system.ltx
    finds error section_repeated g
}

test_hud_motions_and_bones() {
    config g/configs/system.ltx
    fixture chest.ogf
    cp chest.ogf base/meshes/item.ogf
    xr-sub name open open2 chest.ogf >base/meshes/numbered.ogf 2>said
    with_refs motion_refs moves
    mv chest.ogf base/meshes/hands.ogf
    xr-pack -o base/meshes/moves.omf "$FIXTURES/chest.omf.txt"
    set -- '[ammo]' '[actor_hud]' 'visual = hands' '[gun]' 'ammo_class = ammo' 'hud = gun_hud' '[gun_hud]'
    config g/configs/system.ltx "$@" 'item_visual = item' 'anm_show = open, absent' 'fire_bone = lid'
    passes -G g -G base g/configs
    system_trips error hud_motion 9 "$@" 'item_visual = item' 'anm_show = gone, open'
    finds warning hud_motion --game anomaly -G g -G base g/configs
    rm base/meshes/moves.omf
    passes -G g -G base g/configs
    system_trips error hud_bone 9 "$@" 'item_visual = item' 'shell_bone = gone'
    config g/configs/system.ltx "$@" 'visual = numbered' 'anim_draw = open' 'shell_bone = unread'
    passes -G g -G base g/configs
    system_trips error hud_motion 9 "$@" 'visual = item' 'anim_draw = gone'
    system_trips warning hud_motion 9 "$@" 'visual = item' 'anim_idle_aim = gone'
}

test_a_hud_config_of_the_base_game_points_to_the_choice_of_that_game() {
    config base/configs/system.ltx '#include "mod.ltx"' '[gun]' 'hud = gun_hud' '[gun_hud]' \
        'visual = item' 'anim_draw = gone'
    config g/configs/mod.ltx
    mkdir -p g/meshes
    xr-pack -o g/meshes/item.ogf "$FIXTURES/chest.ogf.txt"
    finds error hud_motion -G g -G base g/configs
    has stdout 'check that -G names the game that the mod was made for'
    cp base/configs/system.ltx g/configs
    finds error hud_motion -G g -G base g/configs/mod.ltx
    has stdout 'correct the name, or add the motion'
}

test_textures_ltx_matters_for_textures_that_are_there() {
    config g/textures/textures.ltx '[specification]' 'a = bump_mode[use:a_bump], material[1]'
    passes -G g g/textures/textures.ltx
    : >g/textures/a.dds
    finds warning missing_extra -G g g/textures/textures.ltx
    has stdout 'textures.ltx:2: warning: the bump map `a_bump#`'
}

test_what_libraries_define() {
    config g/configs/system.ltx '[a]' 'idle_particles = fx\gone' 'material = stuff\gone' 'color_anim = gone'
    passes -G g -G base g/configs
    for name in particles gamemtl lanims; do
        spell "$(grep -l "| format $name 1" "$SPELLED"/library/*.txt | head -n 1)" 1
        mv 0.file "base/$name.xr"
    done
    finds error missing_particles -G g -G base g/configs
    has stdout 'system.ltx:3: error: the material `stuff\gone` is not in gamemtl.xr'
    has stdout 'system.ltx:4: warning: the light animation `gone`'
    name=$(xr-dump -p effects -k name base/particles.xr | head -n 1 | cut -f 3)
    xr-sub -i name "$name" 'fx\here' base/particles.xr >changes
    config g/configs/system.ltx '[a]' 'idle_particles = fx\here'
    passes -G g -G base g/configs
}

test_what_spawned_objects_name() {
    config g/configs/system.ltx '[other]'
    mkdir g/spawns
    spell "$(grep -l '| format all_spawn 1' "$SPELLED"/*/*.txt | head -n 1)" 1
    mv 0.file g/spawns/all.spawn
    finds error missing_section g/spawns
    xr-dump -k section g/spawns/all.spawn | cut -f 3 | sort -u | sed 's/.*/[&]/' >g/configs/system.ltx
    xr-lint g/spawns >found || :
    lacks found missing_section
}

test_configs_in_an_archive() {
    config g/configs/system.ltx '[a]' '[last]' '#include "sub\b.ltx"'
    config g/configs/sub/b.ltx '[b]:a' '[a]'
    mkdir packed
    xr-db -c packed/g.db0 g
    finds error section_repeated -G ./packed/g.db0 packed/g.db0
    equal 1 "$(grep -c '' stdout)"
    has stdout 'g.db0:configs/sub/b.ltx:2: error'
    exits 1 'g.db0:configs/sub/b.ltx:2: the section `a` is defined twice' xr-ltx packed/g.db0
}
