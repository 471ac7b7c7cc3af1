# shellcheck shell=sh
# Whole jobs on a generated mod of 20,000 files, against reading them all, and against a tenth of it.
unset XR_GAMEDATA

# mod FOLDER COUNT: that many items, each with a config, a model, two textures and the settings of one.
mod() {
    mkdir -p "$1/configs"
    for sample in chest.ogf chest_iron.dds chest_wood.thm; do
        awk -v count="$2" -v kind="${sample#*.}" '
            function put(name,    j, line) {
                for (j = 0; j < n; j++) {
                    line = lines[j]
                    sub(/prop.chest_/, item "_", line)
                    print name "." kind ":" line
                }
            }
            !/^#/ { sub(/bump_mode\tuse/, "bump_mode\tnone"); lines[n++] = $0 }
            END { for (i = 0; i < count; i++) {
                item = "set" int(i / 100) "/item" i
                put(kind == "ogf" ? "meshes/" item : "textures/" item "_wood")
                if (kind == "dds") put("textures/" item "_iron")
            } }' "$TESTS_DIR/fixtures/$sample.txt" | xr-pack -C "$1"
    done
    awk -v count="$2" -v folder="$1/configs/" 'BEGIN { for (i = 0; i < count; i++) {
        printf "#include \"item%d.ltx\"\r\n", i >(folder "system.ltx")
        file = folder "item" i ".ltx"
        printf "[item%d]\r\nvisual = set%d\\item%d\r\nicon_texture = set%d\\item%d_wood\r\n", i, i / 100, i, i / 100, i >file
        for (k = 0; k < 30; k++) printf "setting_%d\t\t= %d.5\t; what it is for\r\n", k, i >file
        close(file)
    } }'
}

# job LABEL COMMAND [BEFORE]: both run in the mod's folder.
job() {
    before=${3:+"(cd large && $3) && (cd small && $3)"}
    within "$1, against cat" 3 "cd large && $2" "find large -type f -exec cat {} +" "${before:-:}"
    within "$1, ten times the files" 12 "cd large && $2" "cd small && $2" "${before:-:}"
}

# shellcheck disable=SC2034 # for run.sh
RUNS=5
mod small 400
mod large 4000
job "xr-lint of 20,000 files" "xr-lint -j 1 -G . ."
job "xr-deps --missing of them" "xr-deps -j 1 --missing -G . ."
job "xr-sub of a texture" "xr-sub -j 1 -i texture set0/item7_iron set0/other ." \
    "{ xr-sub -i texture set0/other set0/item7_iron meshes/set0 2>/dev/null || :; }"
job "xr-mv of a texture" "xr-mv -j 1 -G . textures/set0/item7_wood.dds textures/set0/oak.dds" \
    "{ [ ! -f textures/set0/oak.dds ] || xr-mv -G . textures/set0/oak.dds textures/set0/item7_wood.dds; }"
