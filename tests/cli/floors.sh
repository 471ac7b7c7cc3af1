# shellcheck shell=sh
# The structure of the source. The folders of common/ are floors: each uses only those before it.

FLOORS='os base compress record config texture scene formats game model exchange cli convert'

# includes: prints `FILE HEADER` for each #include, with the header's quotes or angle brackets.
includes() {
    (cd "$TESTS_DIR/.." && grep -r '^ *# *include' common tools) |
        sed 's/: *# *include */ /' | cut -d ' ' -f 1,2
}

test_a_floor_includes_only_those_below_it() {
    includes | grep '^common/.* "' | tr '/"' '  ' >all
    has all 'common base'
    equal '' "$(awk -v floors="$FLOORS" '
        BEGIN { for (i = split(floors, name); i > 0; i--) level[name[i]] = i }
        !level[$2] || !level[$4] || level[$4] > level[$2] { print $2 "/" $3, "includes", $4 "/" $5 }
    ' all)"
}
