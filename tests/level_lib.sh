# shellcheck shell=sh
# Reads a compiled level from its records alone, for comparing two of them.

# level_corners FOLDER: a line for each corner of each triangle that a sector draws, in the world:
# SECTOR ENTRY X Y Z U V LIGHT_MAP_U LIGHT_MAP_V SKY SUN RED GREEN BLUE SWAY NX NY NZ AREA
# The light is in bytes; a tree's is after its scale and bias. AREA is a third of the triangle's.
level_corners() {
    xr-dump "$1/level.geom" >geom.records
    xr-dump "$1/level" >level.records
    awk -F '\t' -f "$TESTS_DIR/cli/level_corners.awk" geom.records level.records
}

# level_sums FOLDER: for each sector and entry, the number of triangles, their area, and the mean of
# each other column.
level_sums() {
    level_corners "$1" | awk '
        { key = $1 " " $2; count[key]++; for (i = 3; i <= NF; i++) sum[key, i] += $i }
        END { for (key in count) {
                  printf "%s %d %.3f", key, count[key] / 3, sum[key, 19]
                  for (i = 3; i < 19; i++) printf " %.5f", sum[key, i] / count[key]
                  print "" } }' | sort
}

# collision_faces FOLDER: its triangles in sorted order, each from its lowest corner.
collision_faces() {
    xr-dump "$1/level.cform" | awk '
        $2 == "vertex" { point[n++] = $3 + 0 "," $4 + 0 "," $5 + 0 }
        $2 == "triangle" { a = point[$3]; b = point[$4]; c = point[$5]
            for (turn = 0; turn < 2 && (a > b || a > c); turn++) { first = a; a = b; b = c; c = first }
            print a, b, c, "material", $6, "sector", $9 }' | sed 's/-0\([, ]\)/0\1/g' | sort
}

# same_level A B: all that a rebuilt level promises to keep.
same_level() {
    level_sums "$1" >first.sums
    level_sums "$2" >second.sums
    [ -s first.sums ] || fail "$1 draws nothing"
    equal "$(cut -d ' ' -f 1-3 first.sums)" "$(cut -d ' ' -f 1-3 second.sums)"
    near "$(cut -d ' ' -f 4 first.sums)" "$(cut -d ' ' -f 4 second.sums)" 0.01
    near "$(cut -d ' ' -f 5-17 first.sums)" "$(cut -d ' ' -f 5-17 second.sums)" 0.0002
    near "$(cut -d ' ' -f 18- first.sums)" "$(cut -d ' ' -f 18- second.sums)" 0.01
    collision_faces "$1" >first.faces
    collision_faces "$2" | cmp - first.faces
}
