# shellcheck shell=sh
# The structure of the source. The folders of common/ are floors: each uses only those before it in
# FLOORS, the files inside one do not call each other in a circle, and only os/ calls the system.

FLOORS='os base compress record config texture scene formats game model exchange cli convert'

# includes: prints `FILE HEADER` for each #include, with the header's quotes or angle brackets.
includes() {
    (cd "$TESTS_DIR/.." && grep -r '^ *# *include' common tools) |
        sed 's/: *# *include */ /' | cut -d ' ' -f 1,2
}

# symbols FOLDER...: prints `SOURCE TYPE NAME` for each global symbol, where type U means "used".
symbols() {
    objects=$(dirname "$(command -v xr-dump)")/../obj
    (cd "$TESTS_DIR/.." && find "$@" -name '*.c' ! -path '*/windows/*') | sed 's/c$/o/' |
        (cd "$objects" && xargs nm -A -P -g) | awk '{ sub(/o:$/, "c", $1); print $1, $3, $2 }'
}

needs_objects() {
    [ -z "${XR_TESTED_SYSTEM-}" ] || skip 'it looks at the source, which make test has done'
    command -v nm >/dev/null || skip 'nm is not available'
    [ -d "$(dirname "$(command -v xr-dump)")/../obj" ] || skip 'the object files are not there'
}

test_only_os_includes_system_headers() {
    portable='assert|ctype|errno|float|getopt|immintrin|inttypes|limits|math|setjmp|strings?'
    includes >all
    has all 'common/os/posix/file.c <unistd.h>'
    equal '' "$(grep -v '^common/os/' all | grep ' <' | grep -Ev "<($portable|std[a-z]*)\.h>")"
}

# The portable headers declare some calls to the system too, such as getenv, rename and fopen, so
# this lists what is allowed. Names that start with `_` belong to the compiler and the C library.
# qsort, sinf and their kin are left out because their results differ from one system to another.
test_only_os_links_system_calls() {
    needs_objects
    symbols common tools >all
    has all 'common/os/posix/file.c U rename'
    cat >allowed <<'END'
_.*|bcmp|mem(chr|cmp|cpy|mem|move|set)|stpcpy|str(n?(case)?cmp|n?(cat|cpy|len)|r?chr|c?spn|pbrk|str)
strto(d|f|k_r|u?ll?)|(is|to)(alnum|alpha|blank|cntrl|graph|lower|print|punct|space|upper|x?digit)
[cm]alloc|realloc|free|bsearch|abort|exit|(long|set)jmp|l*abs|getopt_long|opt(arg|err|ind|opt)
v?(f|sn)?printf|sscanf|f?put[cs]|putchar|fwrite|fflush|ferror|perror|setvbuf|stdout|stderr
a?(cos|sin|tan)|sincos|atan2|cbrt|hypot|pow|exp2?|log(2|10)?|(sqrt|frexp|ldexp|copysign|nextafter)f?
(ceil|floor|trunc|l*round|l*rint|nearbyint|f(abs|max|min|mod)|modf|remainder)f?
END
    awk '$2 != "U" { defined[$3] } $2 == "U" && $1 !~ /^common\/os\// { user[$3] = $1 }
        END { for (name in user) if (!(name in defined)) print name }' all >used
    has used malloc
    equal '' "$(grep -Evx -f allowed used)"
}

test_only_os_asks_which_system_it_is() {
    equal 'common/os/posix/file.c' "$(cd "$TESTS_DIR/.." &&
        grep -rlE '^ *# *(el)?if.*(_WIN|MINGW|linux|APPLE|BSD|GLIBC|POSIX_ONLY)' common tools)"
}

test_a_floor_includes_only_those_below_it() {
    includes | grep '^common/.* ".*/' | sed -E 's,os/(posix|windows)/,os/,' | tr '/"' '  ' >all
    has all 'common base'
    equal '' "$(awk -v floors="$FLOORS" '
        BEGIN { for (i = split(floors, name); i > 0; i--) level[name[i]] = i }
        !level[$2] || !level[$4] || level[$4] > level[$2] { print $2 "/" $3, "includes", $4 "/" $5 }
    ' all)"
}

test_files_call_each_other_in_one_direction() {
    needs_objects
    symbols common | awk '$2 == "U" { user[NR] = $1; name[NR] = $3; next } { home[$3] = $1 }
        END { for (i in user) if (name[i] in home) print user[i], home[name[i]] }' | sort -u >calls
    has calls 'common/base/output.c common/os/posix/file.c'
    exits 0 '' tsort calls
}
