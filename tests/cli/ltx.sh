# shellcheck shell=sh
# shellcheck disable=SC2016 # backquotes in messages
# xr-ltx. The expected rows are worked out by hand from the rules in xr-ltx(5).

# config FILE LINE...
config() {
    mkdir -p "$(dirname "$1")"
    file=$1
    shift
    printf '%s\r\n' "$@" >"$file"
}

# rows ARGUMENT...: on one line, with a bar after each.
rows() {
    xr-ltx "$@" | tr '\t\n' ' |'
}

test_includes_and_parents() {
    config g/configs/system.ltx 'ignored = 1' '[B]' 'x = 1' 'y = 1' '#include "Sub\A.LTX"' 'z = b , c ; d' \
        '[c]:a, b' 'y = "p  q" r' 'y = "p q"' 'K' '[d] :c'
    config g/configs/sub/a.ltx 'dropped = 1' '[a]' 'x = 2 // 3' 'w = a/b//c' '#include "..\..\top.ltx"'
    config g/top.ltx '; nothing'
    equal 'a w a/b//c|a x 2|b x 1|b y 1|b z b,c|c K |c w a/b//c|c x 1|c y "p%20q"|c z b,c|' \
        "$(rows g/configs/system.ltx 2>said)"
    has said 'system.ltx:11: warning: the section `d` inherits nothing'
    equal 'c w a/b//c g/configs/sub/a.ltx:4|c x 1 g/configs/system.ltx:3|' \
        "$(rows --origin --section 'C*' -k x,w g/configs/system.ltx 2>said)"
    equal 'g/configs/system.ltx:a x 2|' "$(rows --section a -k x g 2>said)"
    equal 'a x 2|' "$(cd g/configs && rows --section a -k x system.ltx 2>../said)"
    exits 1 '' xr-ltx -k k g/configs/system.ltx
}

test_a_file_outside_gamedata_and_standard_input() {
    config x/y/root.ltx '#include "..\up.ltx"' '[b]:a'
    config x/up.ltx '#include "y\Near.ltx"'
    config x/y/near.ltx '[a]' 'k = -1'
    equal 'a k -1|b k -1|' "$(rows x/y/root.ltx)"
    equal 'a k -1|b k -1|' "$(cd x/y && xr-dump <root.ltx | rows)"
}

test_quotes_in_each_game() {
    config a.ltx '[a]' 'k = "x;y"' 'l = "open' 'm = 1' '[b]' 'n = shut"'
    equal 'a k "x|a l "open|a m 1|b n shut"|' "$(rows --game soc a.ltx)"
    for game in cs cop anomaly; do
        equal 'a k "x;y"|a l "open%0D%0Am%20=%201%0D%0A[b]%0D%0An%20=%20shut"|' "$(rows --game $game a.ltx)"
    done
    exits 1 'a.ltx:6: the value of `n` opens a quote' xr-ltx --game openxray a.ltx
    equal '"x;y" open 1' "$(awk '$1 == "a" { printf "%s%s", gap, $3; gap = " " }' stdout)"
    mkdir -p g/config && cp a.ltx g/config
    equal "$(rows --game soc a.ltx)" "$(rows g/config/a.ltx)"
}

test_wildcards() {
    config configs/system.ltx '#include "w\w_*.ltx"' '#include "none\*.ltx"'
    config configs/w/W_b.ltx '[b]:a'
    config configs/w/w_a.ltx '[a]' 'k = 1'
    config configs/w/w_deeper/c.ltx '[c]' 'k = 2'
    equal 'a k 1|b k 1|' "$(rows configs/system.ltx)"
    exits 1 'system.ltx:1: only forks' xr-ltx --game cop configs/system.ltx
}

test_dltx() {
    config configs/system.ltx '[child]:base,old' 'own = 1' 'k = mine' 'list = a,b,a' '[base]' 'k = base' \
        '[old]' 'o = 1' '[new]' 'n = 1' '[gone]' 'g = 1'
    config configs/mod_system_a.ltx '![child]:new,!old' 'own = 2' '!k' '>list = c' '>absent = c' '!![gone]'
    config configs/mod_system_b.ltx '![child]' 'own = 3' '<list = a' '@[made]' 'm = 1' '![typo]' 't = 1'
    config configs/system_x.ltx
    config configs/mod_system_x_y.ltx '![child]' 'own = 4'
    expected='base k base|child k base|child list b,c|child n 1|child own 3|made m 1|new n 1|old o 1|'
    equal "$expected" "$(rows configs/system.ltx 2>said)"
    has said 'mod_system_b.ltx:6: warning: there is no section `typo`'
    equal "$expected" "$(rows --game anomaly configs/system.ltx 2>said)"
    exits 1 'system.ltx:1: the section `child` inherits `base`, which does not come before' \
        xr-ltx --game cop configs/system.ltx
}

test_a_mod_over_a_game() {
    config base/configs/system.ltx '#include "a.ltx"' '#include "b.ltx"'
    config base/configs/a.ltx '[a]' 'k = base'
    config base/configs/b.ltx '[b]' 'k = base'
    config mod/configs/a.ltx '[a]' 'k = mod'
    equal 'a k mod|b k base|' "$(rows -G mod -G base base/configs/system.ltx)"
    cp base/configs/system.ltx mod/configs
    exits 1 'system.ltx:2: the included file `b.ltx` is not found' xr-ltx mod/configs/system.ltx
    xr-db -c base.db0 base
    equal 'a k mod|b k base|' "$(rows -G base.db0 mod/configs/system.ltx)"
}

test_faults_have_their_place() {
    config a.ltx '[a]' '#include "b.ltx"'
    config b.ltx '' '#include "A.ltx"'
    exits 1 'b.ltx:2: `a.ltx` leads back to itself' xr-ltx a.ltx
    config a.ltx '[a]:b' '[b]:a'
    exits 1 'a.ltx:2: the section `b` inherits `a`, which leads back' xr-ltx --game anomaly a.ltx
    config a.ltx '[a]' '#include "b.ltx"'
    config b.ltx '[b]:a' '[A]' '[c]:x'
    exits 1 'b.ltx:1: the section `b` inherits `a`, which does not come before' xr-ltx a.ltx
    has stderr 'b.ltx:2: the section `A` is defined twice, so the game aborts; merge it with the one in line 1 of a.ltx'
    has stderr 'b.ltx:3: the section `c` inherits `x`, which is not defined'
    printf '\357\273\277[a]\nk=1\n' >a.ltx
    equal 'a k 1|' "$(rows a.ltx 2>said)"
    has said 'byte order mark'
    printf '\377\376[\0' >a.ltx
    exits 1 'UTF-16' xr-ltx a.ltx
}

test_include_bombs_and_long_chains() {
    for i in $(seq 40); do config "$i.ltx" "#include \"$((i + 1)).ltx\"" "#include \"$((i + 1)).ltx\""; done
    config 41.ltx '; nothing'
    exits 0 '' xr-ltx 1.ltx
    config 41.ltx '@[a]' 'k = 1'
    exits 1 'pass a limit' xr-ltx 1.ltx
    awk 'BEGIN { for (i = 100000; i > 0; i--) print "[s" i "]:s" i - 1; print "[s0]\nk = 1" }' >a.ltx
    equal 's100000 k 1|' "$(rows --game anomaly --section s100000 a.ltx)"
}

test_a_part_that_lacks_its_parents_points_to_the_root() {
    echo '[rifle]:weapon' | tee rifle.ltx >system.ltx
    exits 1 'name system.ltx instead' xr-ltx rifle.ltx
    exits 1 'inherits' xr-ltx system.ltx
    lacks stderr instead
}
