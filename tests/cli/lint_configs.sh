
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
