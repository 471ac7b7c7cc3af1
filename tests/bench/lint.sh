# shellcheck shell=sh
# Checking a tree of every kind of file. xxd is given them all as one, so it starts only once.
needs_corpus

loads() {
    xr-lint --errors "$1"
}

gather tree 4 '*.*' loads
cat tree/* >tree.bytes
faster "xr-lint of a tree, against xxd" 10 "xr-lint -j 1 tree" "xxd tree.bytes"

# grows WHAT ARGUMENTS: with 10 for 1 in the arguments, it takes at most fifteen times as long.
grows() {
    within "xr-lint of ten times the $1" 15 "xr-lint -j 1 $(echo "$2" | sed 's/1/10/g'); :" "xr-lint -j 1 $2; :"
}

for size in 1 10; do
    mkdir -p "mod$size/meshes" "rig$size/meshes"
    awk -v count="${size}000" 'BEGIN { for (i = 0; i < count; i++) print i }' >numbers
    # Models that each lack a texture of their own.
    awk -F '\t' -v OFS='\t' 'NR == FNR { if (!/^#/) lines[n++] = $0; next }
        { for (i = 0; i < n; i++) print $0 ".ogf:" lines[i] (lines[i] ~ /\ttexture\t/ ? $0 : "") }' \
        "$TESTS_DIR/fixtures/chest.ogf.txt" numbers | xr-pack -C "mod$size/meshes"
    xr-lint --all -G "mod$size" "mod$size" >"listed$size"
    # A model with as many bones and sections of userdata, and an .omf with a track for each bone.
    for format in ogf omf; do
        awk -F '\t' -v OFS='\t' -v count="${size}000" '
            /^motions\/open/ || (FILENAME ~ /ogf/ && /^(partitions|motions)/) { next }
            /^(bones|motions\/idle)\/lid/ { held[n++] = $0; next }
            n { for (i = 0; i < count; i++) for (j = 0; j < n; j++) { line = held[j]; gsub(/\/lid/, "&" i, line); sub(/\tlid$/, "&" i, line); print line }
                n = 0 }
            $2 == "bone" && $3 == "lid" { getline; for (i = 0; i < count; i++) print $1 " bone lid" i "\n" $1 " track " i + 1; next }
            $1 == "params" && FILENAME ~ /ogf/ { for (i = 0; i < count; i++) print "userdata", "text", "[s" i "]:collide"
                print "motion_refs motion_ref rig"; next } 1' \
            "$TESTS_DIR/fixtures/chest.$format.txt" |
            xr-pack -o "rig$size/meshes/rig.$format" 2>/dev/null
    done
done
grows 'files' '-G mod1 mod1'
grows 'rows in a baseline' '--baseline listed1 -G mod1 mod1'
grows 'bones and sections' '-G rig1 rig1'
