# shellcheck shell=sh disable=SC2016
# What the tests of xr-bone and of joining meshes share: a model in which everything that can name
# or number a bone does, and its posed triangles.

# arm: makes arm.ogf, arm.omf and arm.object. The bones are root > upper > hand > finger, and
# root > tail. The four meshes have 1 to 4 weights. The first is a progressive strip along the arm,
# and the third belongs to the hand and the finger alone.
arm() {
    fixture chest.ogf
    xr-dump chest.ogf | awk -F '\t' -v OFS='\t' '
        function put(path, key, values) { gsub(/ /, "\t", values); print path, key, values }
        function mesh(n, links, rows, triangles, windows,    i, count, row, path) {
            path = "children/" n
            for (i = 0; i < headers; i++) {
                row = header[i]
                if (windows) sub(/skinned_plain/, "skinned_progressive", row)
                print path "/header", row
            }
            print path "/material", "texture", "skin" n; print path "/material", "shader", "models/model"
            print path "/vertices", "layout", "link" links; print path "/vertices", "tag", "short"
            count = split(rows, row_of, ",")
            for (i = 1; i <= count; i++)
                put(path "/vertices", "vertex", (int((i - 1) / 2) / 10) " " (i % 2 / 10 + n / 10) " " (i * i / 500) \
                    " 0 0 -1 1 0 0 0 1 0 " (int((i - 1) / 2) / 8) " " (i % 2) " " row_of[i])
            count = split(triangles, row_of, ",")
            for (i = 1; i <= count; i++) put(path "/indices", "triangle", row_of[i])
            if (windows) put(path "/windows", "reserved", "0 0 0 0")
            count = split(windows, row_of, ",")
            for (i = 1; i <= count; i++) put(path "/windows", "window", row_of[i])
        }
        function motion(name, flags, target,    b, f, path) {
            path = "motions/" name
            put(path, "name", name); put(path, "flags", flags); put(path, "bone_or_part", target)
            put(path, "speed", 1); put(path, "power", 1); put(path, "accrue", 2); put(path, "falloff", 2)
            put(path, "frames", 2)
            for (b = 1; b <= 5; b++) {
                put(path "/" names[b], "track_flags", 0)
                for (f = 1; f <= 2; f++)
                    put(path "/" names[b], "rotation", sprintf("%d 0 %d %d", 19660 * sin(b * f / 9), 26214 * sin(b * f / 9), 32767 * cos(b * f / 9)))
                put(path "/" names[b], "position", "0.1 " b / 100 " 0")
            }
        }
        $1 == "." && $2 == "format" || $1 == "header"
        $1 == "children/0/header" { header[headers++] = substr($0, length($1) + 2) }
        $1 == "bones/body" && $2 !~ /^(name|parent|dumped_index)$/ { setting[settings++] = substr($0, length($1) + 2) }
        END {
            mesh(0, 1, "0,0,1,1,2,2,3,3", "0 1 6,0 1 4,0 1 2,2 1 3,2 3 4,4 3 5,4 5 6,6 5 7", "6 6 8,3 3 5,0 2 7,0 1 7")
            mesh(1, 2, "0 4 0.25,4 4 0,1 4 0.5,1 2 0.25,2 3 0.5,2 1 0.25", "0 1 2,2 1 3,3 4 5")
            mesh(2, 3, "2 3 3 0.5 0.25,3 2 2 0.75 0.25,2 2 2 1 0", "0 1 2")
            mesh(3, 4, "0 1 4 4 0.25 0.25 0.25,4 1 0 0 0.5 0.25 0.25,1 0 4 1 0.125 0.25 0.5", "0 1 2")
            split("root upper hand finger tail", names, " "); split(",root,upper,hand,root", parents, ",")
            print "bones", "layout", "ik"
            for (b = 1; b <= 5; b++) {
                print "bones/" names[b], "name", names[b]; print "bones/" names[b], "parent", parents[b]
                for (i = 0; i < settings; i++)
                    if (setting[i] ~ /^bind_rotation/) put("bones/" names[b], "bind_rotation", b / 10 " " b / 7 " -0.2")
                    else if (setting[i] ~ /^bind_offset/) put("bones/" names[b], "bind_offset", "0.1 " b / 100 " 0")
                    else print "bones/" names[b], setting[i]
            }
            print "userdata", "newline", "crlf"; print "userdata", "text", "[hand]"
            print "userdata", "text", "grip = upper,Hand, hand_2, left-hand, sounds\\hand, hand.ltx"
            print "params", "version", 4
            print "partitions/body", "name", "body"
            put("partitions/body", "bone", "tail"); put("partitions/body", "track", 4)
            put("partitions/body", "bone", "root"); put("partitions/body", "track", 0)
            print "partitions/arm", "name", "arm"
            for (b = 2; b <= 4; b++) { put("partitions/arm", "bone", names[b]); put("partitions/arm", "track", b - 1) }
            motion("wave", 0, 1); motion("wag", "fx", 4); motion("twitch", "fx", 3)
            print ".", "end"
        }' | xr-pack -o arm.ogf
    xr-split arm.ogf
    xr-ogf2object -o arm.object arm.ogf 2>/dev/null
}

# posed FILE [NAME=VALUE...]: its triangles in the second frame of `wave`; see cli/posed.awk.
posed() {
    posed_file=$1
    shift
    case $posed_file in
    *.object) xr-object2ogf "$posed_file" 2>/dev/null | xr-dump ;;
    *) xr-dump "$posed_file" ;;
    esac | awk -f "$TESTS_DIR/cli/posed.awk" motion=wave frame=1 "$@" -
}

# corners: the numbers of such rows, whatever the order of the triangles and their corners.
corners() {
    awk '{ for (i = 1; i < 9; i += 3) printf "%.3f %s %s %s\n", $i + 3 * $(i + 1), $i, $(i + 1), $(i + 2) }' |
        sort -n | cut -d ' ' -f 2-
}

bones_of() {
    values "$1" name bones
}

# rules FILE...: the rules of xr-lint that they break.
rules() {
    xr-lint "$@" 2>/dev/null | sed 's/.*\[//' | sort -u
}

# lints_as_well SOURCE RESULT
lints_as_well() {
    rules "$1" >source.rules
    equal '' "$(rules "$2" | comm -13 source.rules -)"
}
