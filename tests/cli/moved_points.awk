# Compares two files of rows from posed_points.awk: the second must be the first after the options
# of xr-transform in `options`, which are applied here one by one to each row.
BEGIN { words = split(options, word, " ") }

function turn(a, b, degrees,    angle, old) {
    angle = degrees * atan2(0, -1) / 180
    old = v[a]
    v[a] = cos(angle) * old - sin(angle) * v[b]
    v[b] = sin(angle) * old + cos(angle) * v[b]
}

function apply(kind, name, value,    n, i) {
    split(value, n, ",")
    if (name == "--scale" && kind != "direction") for (i = 1; i <= 3; i++) v[i] *= value
    if (name == "--move" && kind == "point") for (i = 1; i <= 3; i++) v[i] += n[i]
    if (name == "--mirror" && kind != "size") v[index("xyz", value)] *= -1
    if (name == "--rotate" && kind != "size") { turn(1, 2, n[3]); turn(2, 3, n[1]); turn(3, 1, n[2]) }
}

NR == FNR { before[++rows] = $0; next }

before[++compared] !~ /nan|inf/ {
    split(before[compared], old, " ")
    for (i = 1; i <= 3; i++) v[i] = old[i + 1]
    for (i = 1; i < words; i += 2) apply($1, word[i], word[i + 1])
    for (i = 1; i <= 3; i++) {
        error = sqrt((v[i] - $(i + 1)) ^ 2) / (1 + sqrt(v[1] ^ 2 + v[2] ^ 2 + v[3] ^ 2))
        if ($0 ~ /nan/) error = 1
        if (error > worst) { worst = error; where = compared ": " $0 ", not " v[1] " " v[2] " " v[3] }
    }
}

END {
    if (worst > tolerance) print options ": off by", worst, "in row", where
    if (rows != compared || rows == 0) print options ":", rows + 0, "rows against", compared + 0
    exit worst > tolerance || rows != compared || rows == 0
}
