# shellcheck shell=sh
ROOT=$TESTS_DIR/..

tools() {
    for tool in "$ROOT"/tools/xr-*; do basename "$tool" .c; done
}

# A failure early in a pipeline shows only in its message.
run_examples() {
    rm -rf work
    cp -R samples work
    while IFS= read -r line; do
        (cd work && sh -ec "$line") </dev/null >out 2>err || fail "$line
$(cat err)"
        if grep -E 'usage:|No such file|does not exist|: not found|expected|is empty' err; then fail "$line"; fi
    done
}

test_every_example_of_the_manual_runs() {
    sh "$TESTS_DIR/samples.sh" samples
    for page in "$ROOT"/man/*.[157]; do
        examples_of "$page" >examples
        [ -s examples ] || [ "${page##*.}" = 5 ] || fail "$page has no example"
        run_examples <examples
    done
}

test_the_readme_shows_real_output() {
    sh "$TESTS_DIR/samples.sh" .
    awk '/^```/ { shown = $0 == "```console"; next } shown' "$ROOT/README.md" >expected
    sed -n 's/^\$ //p' expected | while IFS= read -r line; do
        printf '$ %s\n' "$line"
        sh -ec "$line" </dev/null 2>&1
    done | tr -s '\t ' '  ' >actual
    has actual '$ xr-dump'
    tr -s '\t ' '  ' <expected | diff - actual
}

test_the_jobs_at_the_top_of_the_readme_run() {
    sh "$TESTS_DIR/samples.sh" samples
    (
        cd samples || exit
        cp chest.ogf dog.ogf
        cp chest.omf dog.omf
        xr-ogf2gltf -G gamedata -o crate.glb chest.ogf
        xr-bone --rename lid=wpn_scope -o ak74.ogf chest.ogf
        mv gamedata/levels/yard gamedata/levels/bar
        rm gamedata/levels/bar/level.[hs]om
        mkdir gamedata/textures/wpn
        cp chest_wood.dds gamedata/textures/wpn/ak.dds
        for copy in stock mod_a mod_b; do cp -R gamedata "$copy"; done
        xr-db -c resources.db0 gamedata
    )
    awk '/^```/ && blocks++ { exit } blocks && /^xr-/' "$ROOT/README.md" >examples
    has examples xr-lint
    run_examples <examples
}

test_each_tool_and_option_is_documented() {
    for tool in $(tools); do
        equal "$tool" "$("$tool" --version | cut -d ' ' -f 1)"
        has "$ROOT/README.md" "\`$tool\`"
        has "$ROOT/man/xr.7" "Xr $tool 1"
        plain <"$ROOT/man/$tool.1" >page
        for option in $("$tool" --help | sed -n 's/^  .\{4\}-\(-[a-z0-9-]*\).*/\1/p'); do
            [ "$option" = -help ] || [ "$option" = -version ] || has page "Fl $option"
        done
    done
}

test_a_letter_has_one_long_form() {
    for tool in $(tools); do "$tool" --help; done | awk '/^  -., --/ { print $1, $2 }' | sort -u >pairs
    has pairs '-o, --output'
    equal '' "$(cut -d ' ' -f 1 pairs | uniq -d)"
}

test_the_programs_in_the_guide_compile() {
    plain <"$ROOT/man/xr-hacking.7" |
        awk '/^\/\* / { file = "example" ++count ".c" } /^\.Ed/ { file = "" } file { print >file }'
    equal 'example1.c example2.c' "$(echo example*.c)"
    cc -std=c11 -D_GNU_SOURCE -Wall -Werror -fsyntax-only -I"$ROOT/common" \
        -I"$ROOT/common/os/posix" example*.c
}
