# Compares poses with the matrices that the engine computes for the file $FILE.
# The first input is ENGINE.tsv. The second has tab-separated rows of two kinds:
#   parent BONE PARENT
#   MOTION BONE FRAME TIME x y z qx qy qz qw, as xr-skl2txt prints them
# A bone holds its pose until its next row.
BEGIN { FS = "\t" }

NR == FNR {
    if ($1 == ENVIRON["FILE"]) {
        wanted[++count] = $0
        if (!(($2, $3) in listed)) times[$2, ++time_count[$2]] = $3
        listed[$2, $3]
    }
    next
}

{ gsub(/%20/, " "); $0 = tolower($0) } # as the engine has names
NF == 3 { parent[$2] = $3; next }

{
    motion = ENVIRON["FILE"] ~ /[.](skl|anm)$/ ? "-" : $1
    for (i = 1; i <= time_count[motion]; i++)
        if ($4 < times[motion, i] + 0.001) pose[motion, times[motion, i], $2] = $0
}

# Takes the point v from a bone's space to its parent's; a direction has a weight of 0.
function move(row, v, weight,    p, x, y, z) {
    split(row, p, "\t")
    x = 2 * (p[9] * v[3] - p[10] * v[2])
    y = 2 * (p[10] * v[1] - p[8] * v[3])
    z = 2 * (p[8] * v[2] - p[9] * v[1])
    v[1] += p[11] * x + p[9] * z - p[10] * y + weight * p[5]
    v[2] += p[11] * y + p[10] * x - p[8] * z + weight * p[6]
    v[3] += p[11] * z + p[8] * y - p[9] * x + weight * p[7]
}

END {
    for (n = 1; n <= count; n++) {
        split(wanted[n], engine, "\t")
        for (axis = 0; axis <= 3; axis++) { # the origin, then i, j and k
            for (i = 1; i <= 3; i++) v[i] = i == axis
            for (bone = engine[4]; bone != ""; bone = parent[bone]) {
                if (!((engine[2], engine[3], bone) in pose)) { print "no pose:", wanted[n]; exit 1 }
                move(pose[engine[2], engine[3], bone], v, axis == 0)
            }
            for (i = 1; i <= 3; i++) {
                error = v[i] - engine[4 + 3 * axis + i]
                error = (error < 0 ? -error : error) / (axis ? 1 : 1 + sqrt(v[i] ^ 2))
                if (error > worst) { worst = error; where = wanted[n] }
            }
        }
    }
    if (worst > tolerance) print "off by", worst, "at", where
    exit worst > tolerance || count == 0
}
