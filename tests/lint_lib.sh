# shellcheck shell=sh disable=SC2016
# What the tests of xr-lint share.

# broken FIXTURE AWK: the fixture's records through awk, packed as FIXTURE.
broken() {
    awk -F '\t' -v OFS='\t' "function long(n, s) { while (n-- > 0) s = s \"x\"; return s } $2" \
        "$FIXTURES/$1.txt" | xr-pack --force -o "$1" 2>/dev/null
}

# finds SEVERITY RULE ARGUMENT...: and nothing once that rule is off.
finds() {
    severity=$1 rule=$2
    shift 2
    if [ "$severity" = error ]; then exits 1 '' xr-lint "$@"; else exits 0 '' xr-lint "$@"; fi
    grep -q ": $severity: .* \[$rule\]\$" stdout || fail "no $severity [$rule] in: $(cat stdout stderr)"
    xr-lint --disable "$rule" "$@" >without || [ $? = 1 ]
    lacks without "[$rule]"
}

# trips SEVERITY RULE FIXTURE AWK [OPTION...]
trips() {
    severity=$1 rule=$2 name=$3
    broken "$name" "$4"
    shift 4
    finds "$severity" "$rule" "$@" "$name"
}

passes() {
    exits 0 '' xr-lint "$@"
    equal '' "$(cat stdout stderr)"
}

# An awk program that repeats the item at PATH under new names, up to COUNT more.
copies() {
    printf '%s\n' '$1 == "'"$1"'" || index($1, "'"$1"'/") == 1 { held[n++] = $0; print; next }
        n { for (i = 0; i < '"$2"'; i++) for (j = 0; j < n; j++) {
                line = held[j]; sub("^'"$1"'", "&" i, line); sub(/\tname\t.*/, "&" i, line); print line }
            n = 0 } 1'
}

# with_refs CHUNK NAME...: chest.ogf with references in place of its motions.
with_refs() {
    {
        grep -v '^params\|^partitions\|^motions\|^\..end' "$FIXTURES/chest.ogf.txt"
        chunk=$1
        shift
        for ref; do printf '%s\tmotion_ref\t%s\n' "$chunk" "$ref"; done
        echo '. end'
    } | xr-pack -o chest.ogf
}

game() {
    mkdir -p g/meshes/m g/textures/prop
    touch g/textures/prop/chest_wood.dds g/textures/prop/CHEST_iron.dds
    xr-pack -o g/meshes/m/chest.omf "$FIXTURES/chest.omf.txt"
}

level() {
    broken yard "${1:-1}"
    mv yard level
    xr-pack -o level.geom "$FIXTURES/yard.geom.txt"
}

# with_userdata LINE...: chest.ogf with these lines as its userdata.
with_userdata() {
    printf 'userdata\ttext\t%s\n' "$@" >lines
    broken chest.ogf '$2 == "text" { while ((getline line <"lines") > 0) print line; next } 1'
}
