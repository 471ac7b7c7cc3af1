# shellcheck shell=sh
# `make threads` runs this under ThreadSanitizer.

test_threads_change_no_output() {
    sh "$TESTS_DIR/samples.sh" .
    for i in $(seq 12); do
        cp -R gamedata/meshes/props "gamedata/meshes/copy$i"
        cp -R gamedata/textures/prop "gamedata/textures/copy$i"
        cp flag.object "gamedata/meshes/copy$i"
        xr-set motion_ref=props/chest -o "gamedata/meshes/copy$i/shared.ogf" chest.ogf 2>/dev/null
    done
    xr-ogf2gltf -C glb gamedata/meshes 2>/dev/null
    xr-split-dds -C split gamedata/textures
    while read -r command; do
        for jobs in 1 4; do
            rm -rf out
            mkdir out
            # shellcheck disable=SC2086 # the command is several words
            $command -j $jobs >out/stdout 2>out/stderr </dev/null || [ $? = 1 ] || fail "$command: $(cat out/stderr)"
            mv out $jobs
        done
        [ "$(find 1 -type f -size +0 ! -name stderr | wc -l)" -gt 0 ] || fail "$command wrote nothing"
        diff -r 1 4
        rm -r 1 4
    done <<'END'
xr-dump gamedata
xr-info --motions gamedata/meshes
xr-sub -C out mass 5 6 gamedata
xr-skl2txt gamedata
xr-ogf2gltf -C out gamedata
xr-ogf2obj --textures -C out gamedata
xr-ogf2object -C out gamedata
xr-object2ogf -C out gamedata
xr-render --size 16 -C out gamedata
xr-gltf2object -C out glb
xr-gltf2level --max-edge 0.05 -C out glb/gamedata/meshes/props/chest.glb
xr-dds2png -C out gamedata
xr-merge-dds -C out split
xr-deps gamedata
xr-deps --unused gamedata
xr-lint -G gamedata gamedata
END
}
