# shellcheck shell=sh
# Programs that were built for another system give the same bytes as those built for this one.

needs_two_builds() {
    [ -n "${XR_NATIVE-}" ] || skip 'it is for make test-windows and its kin'
}

# on_both_systems SCRIPT: runs it in two copies of the folder `start`, and compares all results.
on_both_systems() {
    cp -R start native
    cp -R start foreign
    (cd native && PATH=$XR_NATIVE:$PATH sh "../$1") >native.out 2>&1 </dev/null || :
    (cd foreign && sh "../$1") >foreign.out 2>&1 </dev/null || :
    diff native.out foreign.out
    diff -r -x '*.tar' native foreign # tar stores the time
    if diff -rq start foreign >/dev/null; then fail 'nothing was written'; fi
}

test_the_examples_of_the_manual() {
    needs_two_builds
    PATH=$XR_NATIVE:$PATH sh "$TESTS_DIR/samples.sh" samples
    mkdir start
    for page in "$TESTS_DIR"/../man/*.[157]; do
        name=$(basename "$page")
        cp -R samples "start/$name"
        echo "(cd $name"
        examples_of "$page" | sed '/git /d'
        echo ')'
    done >examples.sh
    on_both_systems examples.sh
}

test_real_files() {
    needs_two_builds
    needs_corpus
    mkdir start
    (cd "$XR_CORPUS" && tar -cf - .) | (cd start && mkdir in && tar -xf - -C in)
    chmod -R u+w start
    cat >jobs.sh <<'END'
xr-dump in | xr-pack -C packed
xr-dump in | cksum
xr-lint --all in
xr-ogf2gltf --no-textures -C gltf in
xr-gltf2object -C imported gltf
xr-ogf2object -C objects in
xr-object2ogf -C compiled objects
xr-transform --rotate 10,20,30 -C turned compiled
xr-render --size 64x64 -C pictures compiled
xr-png2dds --to bc7 -C textures pictures
END
    on_both_systems jobs.sh
}
