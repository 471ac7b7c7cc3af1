# Poses for the tests of the glTF reader, on top of spelled/rotations.awk. A pose is the string
# "x y z  x y z w" of a position and a rotation, in glTF's axes.

function place(pose,    p) {
    split(pose, p)
    return join(p[1], p[2], p[3])
}

function turn(pose,    p) {
    split(pose, p)
    return unit(join(p[4], p[5], p[6], p[7]))
}

function scaled(vector, factor) {
    return times(vector, factor " " factor " " factor " " factor)
}

function apply(pose, point) {
    return plus(place(pose), rotate(turn(pose), point))
}

# `outer` may also scale evenly by `size`.
function within(outer, inner, size) {
    return apply(outer, scaled(place(inner), size ? size : 1)) " " product(turn(outer), turn(inner))
}

function inverse(pose) {
    return rotate(conjugate(turn(pose)), scaled(place(pose), -1)) " " conjugate(turn(pose))
}

# The 16 numbers of a glTF matrix, which scales first.
function matrix(pose, scale,    s) {
    split(scale, s)
    return rotate(turn(pose), s[1] " 0 0") " 0 " rotate(turn(pose), "0 " s[2] " 0") " 0 " \
           rotate(turn(pose), "0 0 " s[3]) " 0 " place(pose) " 1"
}

function array(numbers) {
    gsub(/ +/, ",", numbers)
    return "[" numbers "]"
}

# The members of a node.
function members(pose) {
    return "'translation':" array(place(pose)) ",'rotation':" array(turn(pose))
}

# As gltf-model prints it.
function printed(pose,    q) {
    split(turn(pose), q)
    return mirror(place(pose)) " " scaled(mirror(turn(pose)), q[4] < 0 ? -1 : 1)
}

# Poses with nothing regular about them.
BEGIN {
    A = "1 -2 0.5  1 2 3 7"
    B = "-0.5 0.75 2  -3 1 2 4"
    C = "0.25 1.5 -1  2 -5 1 6"
    D = "2 0.5 1.25  4 1 -2 3"
}
