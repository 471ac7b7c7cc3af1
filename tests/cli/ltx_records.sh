# shellcheck shell=sh
# shellcheck disable=SC2016 # awk programs, and keys that start with $
# Configs as records: dumping, packing, editing, and the files that they name.

weapons() {
    printf '%s\r\n' '; arms' '[base]' "weight$TAB= 3" 'cost = 1' '' '[wpn_ak74]:base ; rifle' \
        "cost$TAB$TAB= 2000$TAB; was 1500" "ammo_class$TAB= a, b" "source$TAB$TAB= x" '' \
        '; next' '[wpn_ak74_hud]:elsewhere' 'visual = wpn\ak' >w.ltx
}

# changes FILE: the lines of w.ltx that it lacks (<) and has instead (>), without their CR.
changes() {
    diff w.ltx "$1" | grep '^[<>]' | tr -d '\r' | tr '\t\n' ' |'
}

test_any_text_packs_back() {
    for text in '' '\n' '[' '[]\r[.]:\r\r\nk' '[a]\nk=\nk =  \n=v\n k\t \t=\t1 ;\0x\n' 'k=1\n[a]\n[A]\n[a]' \
        '[a]\nk="b;c\n  d" ;e\nl="\n[b]' '#include x\n # #include " a " b\n#include "c' '\357\273\277' \
        '[a]\ncolumns=1\nempty\nraw=00\nformat=x 1\nend\nstored_size=2\ncomment=1\nparents=b\n#k=%%41' \
        '[a/b:c~2] :d\n\230=\001x\001\n' '[a]\r\n\nk=1\r\n[b]\n\r\n;\320\264 \342\230\203' '[a]]: b ,\n!![a]x' \
        '[a]\nk="\0\n"' '#NAME #include "a"'; do
        # shellcheck disable=SC2059
        printf "$text" >a.ltx
        xr-dump a.ltx >records
        equal '' "$(awk '$2 == "raw"' records)"
        xr-pack records | cmp - a.ltx
    done
}

test_utf16_is_kept_raw_with_a_message() {
    printf '\377\376[\0a\0]\0' >a.ltx
    exits 1 'UTF-16' xr-dump a.ltx
    xr-pack stdout | cmp - a.ltx
}

test_an_edit_touches_only_the_value() {
    weapons
    expected='< cost  = 2000 ; was 1500|> cost  = 4000 ; was 1500|'
    edited w.ltx awk '$1 == "wpn_ak74" && $2 == "cost" { $3 = 4000 } 1' >awk.ltx
    edited w.ltx sed 's/2000$/4000/' >sed.ltx
    xr-set -p wpn_ak74 cost=4000 w.ltx >set.ltx
    xr-sub cost 2000 4000 <w.ltx >sub.ltx
    for file in awk sed set sub; do equal "$expected" "$(changes $file.ltx)"; done
    xr-sub ammo_class b c w.ltx >new
    equal '< ammo_class = a, b|> ammo_class = a, c|' "$(changes new)"
    xr-set source=y w.ltx | xr-sub source y z >new
    equal '< source  = x|> source  = z|' "$(changes new)"
    xr-set visual=wpn/new w.ltx >new
    equal '< visual = wpn\ak|> visual = wpn\new|' "$(changes new)"
}

test_the_comment_of_a_deleted_key_does_not_join_another() {
    weapons
    edited w.ltx awk '$2 != "cost"' >new
    equal '< cost = 1|< cost  = 2000 ; was 1500|> ; was 1500|' "$(changes new)"
    xr-set -p wpn_ak74 --delete cost w.ltx >new
    equal '< cost  = 2000 ; was 1500|' "$(changes new)"
}

test_an_inherited_key_gets_a_line_of_its_own() {
    weapons
    xr-set -p 'wpn_*' weight=4 w.ltx >new 2>said
    equal '> weight  = 4|' "$(changes new)"
    equal weight "$(sed -n '10s/\t.*//p' new)"
    has said 'another file'
    exits 0 'is added to [wpn_ak74_hud]' xr-set -p wpn_ak74_hud weight=4 w.ltx
    equal '> weight = 4|' "$(changes stdout)"
    exits 1 'no record matches' xr-set -p wpn_ak74 wieght=4 w.ltx
    xr-set -p wpn_ak74 weight=3 w.ltx | cmp - w.ltx
}

test_keys_and_items_are_added_and_deleted() {
    weapons
    xr-set -p base --add slot=2 w.ltx >new
    equal '> slot = 2|' "$(changes new)"
    xr-set --add ammo_class=c w.ltx | xr-set --delete ammo_class=a >new
    equal '< ammo_class = a, b|> ammo_class = b, c|' "$(changes new)"
    xr-set -p wpn_ak74 parents=base,more w.ltx >new
    equal '< [wpn_ak74]:base ; rifle|> [wpn_ak74]:base,more ; rifle|' "$(changes new)"
}

test_several_items_are_added_and_deleted_one_by_one() {
    weapons
    xr-set --add ammo_class=b,c,d w.ltx >added
    equal '< ammo_class = a, b|> ammo_class = a, b, c, d|' "$(changes added)"
    xr-set --delete 'ammo_class=d, c' added -f ltx | cmp - w.ltx
}

# becomes LIST OPTION ITEMS EXPECTED
becomes() {
    printf '[s]\nl = %s\n' "$1" >a.ltx
    equal "l = $4" "$(xr-set "$2" "l=$3" a.ltx | tail -n 1)"
}

test_items_with_their_counts_stay_together() {
    becomes a,1 --add b,1 a,1,b,1
    becomes a,1,b,1 --add 'b, 1' a,1,b,1
    becomes 'a, 1, b, 1, c, 1' --delete b,1 'a, 1, c, 1'
    becomes a,1,b,1 --delete a,1 b,1
    becomes a,1,b,2 --delete b,1 a,1,b,2
    becomes a,b, --add c,d a,b,c,d
    becomes a,b, --delete c a,b,
}

test_a_folder_with_overrides_is_edited_where_the_list_is_defined() {
    mkdir -p gamedata/configs
    printf '[p]\nl = a,b\n[w]:p\n[v]:w\n' >gamedata/configs/system.ltx
    printf '![w]\n>l = c\n' | tee old >gamedata/configs/mod_system_a.ltx
    xr-set -i -p '*' --delete l=a gamedata/configs >list
    equal 'b b,c b,c' "$(xr-ltx gamedata | cut -f 3 | xargs)"
    cmp old gamedata/configs/mod_system_a.ltx
    exits 1 'DLTX changes the list' xr-set -i -p w --delete l=c gamedata/configs
    exits 1 'only in a file that you name' xr-set -i -p v --add '>l=d' gamedata/configs
    printf '![z]\nq = 2\n' >gamedata/configs/mod_system_a.ltx
    printf '[p]\nl = a,b\n[w]:p\n[z]\n' >gamedata/configs/system.ltx
    xr-set -i -p p -p w --add l=c gamedata/configs >list
    printf '[p]\nl = a,b,c\n[w]:p\n[z]\n' | cmp - gamedata/configs/system.ltx
}

test_an_item_is_deleted_from_an_inherited_list() {
    printf '[base]\nammo = a, b\n[gun]:base\n' >a.ltx
    xr-set -p gun --delete ammo=c a.ltx | cmp - a.ltx
    xr-set -p gun --delete ammo=a a.ltx >new
    printf '[base]\nammo = a, b\n[gun]:base\nammo = b\n' | cmp - new
    printf '[gun]:elsewhere\n' >b.ltx
    exits 1 'were not found' xr-set -p gun --delete ammo=a b.ltx
}

test_a_list_that_dltx_edits_is_not_edited_twice() {
    mkdir -p gamedata/configs
    printf '[gun]\nammo = a, b\n' >gamedata/configs/system.ltx
    mod=gamedata/configs/mod_system_a.ltx
    printf '![gun]\n>ammo = x\n[child]:gun\n' | tee old >$mod
    exits 1 "with a line \`>ammo\`" xr-set -i -p gun --add ammo=c $mod
    exits 1 "with a line \`>ammo\`" xr-set -i -p gun --delete ammo=x $mod
    xr-set -i -p gun --add ammo=x $mod
    cmp old $mod
    exits 0 "also has a line \`>ammo\`" xr-set -p gun ammo=z $mod
    xr-set -p child --add ammo=c $mod >new
    has new 'ammo = a,b,x,c'
    xr-set -i -p gun --add '>ammo=c' $mod >list
    equal 'a,b,x,c a,b,x,c' "$(xr-ltx gamedata | cut -f 3 | xargs)"
}

test_an_inherited_list_is_edited_as_dltx_leaves_it() {
    mkdir -p gamedata/configs
    printf '[p]\nl = a\n[w]:p\n' >gamedata/configs/system.ltx
    printf '![p]\nl = b,c\n' >gamedata/configs/mod_system_a.ltx
    xr-set -i -p w --add l=z gamedata/configs >list
    equal 'b,c b,c,z' "$(xr-ltx gamedata | cut -f 3 | xargs)"
    printf '![w]\n>l = x\n' >gamedata/configs/mod_system_b.ltx
    xr-set -i -p w --add '>l=y' gamedata/configs >list
    equal 'b,c b,c,z,x,y' "$(xr-ltx gamedata | cut -f 3 | xargs)"
}

test_a_namesake_outside_system_ltx_inherits_nothing_from_it() {
    mkdir -p gamedata/configs
    printf '[w]\ncost = 1\n' >gamedata/configs/system.ltx
    printf '[w]:x\n' >gamedata/configs/trade.ltx
    exits 1 'left as they are' xr-set -p 'w*' cost=3 gamedata/configs/trade.ltx
}

test_a_slash_means_a_backslash_in_every_name_of_an_asset() {
    for key in flame_particles shader material color_anim; do
        printf '[s]\n%s = old\\fx\n' $key >a.ltx
        printf '[s]\n%s = new\\fx\n' $key >wanted
        xr-set $key=new/fx a.ltx | cmp - wanted
        xr-sub --prefix $key old/ new/ a.ltx | cmp - wanted
        xr-dump a.ltx | sed 's,old.fx,new/fx,' | xr-pack | cmp - wanted
    done
}

test_a_value_that_would_read_differently_is_refused() {
    weapons
    cp w.ltx old.ltx
    for value in '1;2' 'a//b' "$(printf '1\n2')" '"open' "$(printf '"1\r2"')" "$(printf '%05000d' 1)"; do
        exits 1 '`cost`' xr-set -i "cost=$value" w.ltx
        exits 1 '`cost`' xr-sub -i cost 2000 "$value" w.ltx
    done
    cmp w.ltx old.ltx
    xr-dump w.ltx | sed 's/2000$/1;2/' >records
    exits 1 'line 12: the key `cost`' xr-pack records
    xr-dump w.ltx | awk '$2 == "end" { print "base new 1" } 1' >records
    exits 1 'a second time' xr-pack records
    xr-set -p base 'cost="1;2"' w.ltx >new
    equal '< cost = 1|> cost = "1;2"|' "$(changes new)"
}

test_only_sure_names_are_missing() {
    mkdir -p g/meshes g/configs/weapons g/sounds/m
    : >g/sounds/m/song_l.ogg
    : >g/sounds/m/song_r.ogg
    cat >g/configs/weapons/w.ltx <<'END'
#include "..\base.ltx"
#include "near.ltx"
#include "w_*.ltx"
[a]
visual = wpn\gun ; comment
item_visual = {=x}0
snd_shoot1 = wpn\shot, 0.5, 1
snd_shoot = a_section
snd_collide_max_volume = 0.5
sound_idle = dog\idle_
sound = m\song
sounds = s\a, s\b
scope_texture = an_id
sky_texture = "sky\day"
pp_eff_name = a.ppe
cfg = scripts\l.ltx
[prefetch_visuals_single]
dog\dog
END
    exits 1 '' xr-deps --missing g/configs/weapons/w.ltx
    equal 'a.ppe base.ltx dog\dog s\a s\b scripts\l.ltx sky\day weapons\near.ltx wpn\gun wpn\shot' \
        "$(cut -f 3 stdout | LC_ALL=C sort | tr '\n' ' ' | sed 's/ $//')"
}

test_textures_ltx_counts_for_the_texture_that_it_describes() {
    mkdir -p g/meshes g/textures
    fixture chest.ogf
    mv chest.ogf g/meshes
    printf '%s\n' '[association]' 'prop\chest_iron = detail\rust, 4.0, usage[diffuse]' '[specification]' \
        'prop\chest_iron = bump_mode[use:iron_bump], material[1]' 'prop\chest_wood = bump_mode[none], material[1]' \
        'other = bump_mode[use:other_bump], material[1]' >g/textures/textures.ltx
    exits 1 '' xr-deps --missing g/meshes
    equal 'detail detail\rust|bump iron_bump|bump iron_bump#|' \
        "$(awk '$2 == "bump" || $2 == "detail" { printf "%s %s|", $2, $3 }' stdout)"
}

test_the_configs_of_the_corpus_pack_back() {
    needs_corpus
    find "$XR_CORPUS" -iname '*.ltx' >list
    [ -s list ] || skip 'the corpus has no configs'
    while IFS= read -r file; do round_trips "$file"; done <list
}

test_parents_in_other_files_are_looked_up() {
    weapons
    mkdir -p g/configs
    cp w.ltx g/configs
    printf '%s\n' '[elsewhere]' 'bones = a, b' '[last]' '#include "w.ltx"' >g/configs/system.ltx
    exits 0 '' xr-set -p 'wpn_*' --add bones=c g/configs/w.ltx
    equal '> bones  = c|> bones = a,b,c|' "$(changes stdout)"
    exits 0 '' xr-set -p 'wpn_*' bones=c g/configs/w.ltx
    equal '> bones = c|' "$(changes stdout)$(cat stderr)"
    exits 1 'no record matches' xr-set -p wpn_ak74_hud bnoes=c g/configs/w.ltx
}
