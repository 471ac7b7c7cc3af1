# Measures an OBJ file in X-Ray's axes: triangles, area, volume, then the corners of the box.
# Prints them, or with -v facts='...' fails unless they agree with each that is not `-`.
$1 == "v" { n++; x[n] = $2; y[n] = $3; z[n] = $4 }

$1 == "f" {
    a = $2 + 0; b = $3 + 0; c = $4 + 0
    used[a]; used[b]; used[c]
    ux = x[b] - x[a]; uy = y[b] - y[a]; uz = z[b] - z[a]
    vx = x[c] - x[a]; vy = y[c] - y[a]; vz = z[c] - z[a]
    nx = uy * vz - uz * vy; ny = uz * vx - ux * vz; nz = ux * vy - uy * vx
    got[1]++
    got[2] += sqrt(nx * nx + ny * ny + nz * nz) / 2
    got[3] += (x[a] * nx + y[a] * ny + z[a] * nz) / 6
}

function widen(axis, value) {
    if (!((4 + axis) in got) || value < got[4 + axis]) got[4 + axis] = value
    if (!((7 + axis) in got) || value > got[7 + axis]) got[7 + axis] = value
}

END {
    for (i in used) { widen(0, x[i] + 0); widen(1, y[i] + 0); widen(2, 0 - z[i]) }
    split(facts, wanted, " ")
    for (i = 1; i <= 9; i++) {
        if (facts == "")
            printf "%.7g%s", got[i], i < 9 ? " " : "\n"
        else if (wanted[i] != "-" && (got[i] - wanted[i]) ^ 2 > 1e-10 * (1 + wanted[i] ^ 2)) {
            print file ": value " i " is " got[i] ", not " wanted[i]
            exit 1
        }
    }
}
