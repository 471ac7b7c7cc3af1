# Textbook rotations, as strings of numbers: a vector is "x y z" and a quaternion "x y z w".

function join(x, y, z, w) {
    return sprintf("%.9f %.9f %.9f", x, y, z) (w == "" ? "" : sprintf(" %.9f", w))
}

function plus(a, b,    p, q) {
    split(a, p)
    split(b, q)
    return join(p[1] + q[1], p[2] + q[2], p[3] + q[3])
}

# Each part of a vector or quaternion times a factor of its own.
function times(a, factors,    p, f) {
    split(factors, f)
    if (split(a, p) == 3)
        return join(p[1] * f[1], p[2] * f[2], p[3] * f[3])
    return join(p[1] * f[1], p[2] * f[2], p[3] * f[3], p[4] * f[4])
}

function unit(a,    p, f) {
    split(a, p)
    f = sprintf("%.12f ", 1 / sqrt(p[1] ^ 2 + p[2] ^ 2 + p[3] ^ 2 + p[4] ^ 2))
    return times(a, f f f f)
}

function conjugate(q) {
    return times(q, "-1 -1 -1 1")
}

# Hamilton's product, in which b acts first.
function product(a, b,    p, q) {
    split(a, p)
    split(b, q)
    return join(p[4] * q[1] + p[1] * q[4] + p[2] * q[3] - p[3] * q[2],
                p[4] * q[2] + p[2] * q[4] + p[3] * q[1] - p[1] * q[3],
                p[4] * q[3] + p[3] * q[4] + p[1] * q[2] - p[2] * q[1],
                p[4] * q[4] - p[1] * q[1] - p[2] * q[2] - p[3] * q[3])
}

function rotate(q, vector,    p) {
    split(product(product(q, vector " 0"), conjugate(q)), p)
    return join(p[1], p[2], p[3])
}

# X-Ray's angles about x, y and z: the one about z acts first, then x, then y.
function from_angles(x, y, z) {
    return product(product(join(0, sin(y / 2), 0, cos(y / 2)), join(sin(x / 2), 0, 0, cos(x / 2))),
                   join(0, 0, sin(z / 2), cos(z / 2)))
}

# A vector or rotation in the right-handed axes of glTF and OBJ, or back from them.
function mirror(a,    p) {
    return times(a, split(a, p) == 3 ? "1 1 -1" : "-1 -1 1 1")
}
