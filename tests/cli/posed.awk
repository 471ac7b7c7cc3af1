# Prints the corners of the triangles of an .ogf, a row for each, as one frame of a motion poses
# them. It reads the records of the model, and then perhaps those of an .omf, and follows the
# description of the formats and none of xr's code. The variables are `motion` and `frame`, `level`
# for the level of detail, and `without`, a pattern for bones whose triangles are left out.
BEGIN { FS = "\t"; bones = meshes = 0 }

{ split($1, step, "/") }
$2 == "format" { members = tracks = 0 }
step[1] == "bones" && $2 == "name" { name[bones] = $3; number[$3] = bones++ }
step[1] == "bones" && $2 == "parent" { parent[name[bones - 1]] = $3 }
$2 == "bind_rotation" { for (i = 0; i < 3; i++) angle[name[bones - 1], i] = $(3 + i) }
$2 == "bind_offset" { for (i = 0; i < 3; i++) offset[name[bones - 1], i] = $(3 + i) }

step[3] == "material" && $2 == "texture" { mesh = meshes++; vertices = windows = 0 }
$2 == "vertex" { vertex[mesh, vertices++] = $0 }
$2 == "triangle" { triangle[mesh, triangles[mesh]++] = $3 " " $4 " " $5 }
$2 == "window" && windows++ <= level + 0 { first[mesh] = $3 / 3; drawn[mesh] = $4; limit[mesh] = $5 }

step[1] == "partitions" && $2 == "bone" { member = $3 }
step[1] == "partitions" && $2 == "track" { bone_of[$3] = member }
step[1] == "motions" && step[2] == motion {
    if ($2 == "track_flags") { own = bone_of[tracks++]; turns = moves = 0 }
    if ($2 == "rotation" && turns++ <= frame + 0) for (i = 0; i < 4; i++) key[own, i] = $(3 + i) / 32767
    if (($2 == "position" || $2 == "translation") && moves++ <= frame + 0)
        for (i = 0; i < 3; i++) place[own, i] = $(3 + i)
    if ($2 == "translation_scale") for (i = 0; i < 3; i++) place[own, i] *= $(3 + i)
    if ($2 == "translation_base") for (i = 0; i < 3; i++) place[own, i] += $(3 + i)
}

# Each of these moves the point v.
function turn(axis, by,    a, b, old) {
    a = (axis + 1) % 3; b = (axis + 2) % 3; old = v[a]
    v[a] = cos(by) * old - sin(by) * v[b]
    v[b] = sin(by) * old + cos(by) * v[b]
}

function into_bone(bone,    i) {
    if (parent[bone] != "") into_bone(parent[bone])
    for (i = 0; i < 3; i++) v[i] -= offset[bone, i]
    turn(1, -angle[bone, 1]); turn(0, -angle[bone, 0]); turn(2, -angle[bone, 2])
}

# A key is the conjugate of the usual quaternion.
function out_of_bone(bone,    i, a, b, t) {
    if (!((bone, 3) in key)) { print "no track for", bone; exit 1 }
    for (i = 0; i < 3; i++) { a = (i + 1) % 3; b = (i + 2) % 3; t[i] = 2 * (key[bone, b] * v[a] - key[bone, a] * v[b]) }
    for (i = 0; i < 3; i++) {
        a = (i + 1) % 3; b = (i + 2) % 3
        v[i] += key[bone, 3] * t[i] + key[bone, b] * t[a] - key[bone, a] * t[b] + place[bone, i]
    }
    if (parent[bone] != "") out_of_bone(parent[bone])
}

# Returns a posed vertex as text, and adds the weight of the bones of `without` to `share`.
function posed(row,    cell, links, weight, rest, link, i, sum) {
    links = (split(row, cell, "\t") - 15) / 2
    rest = 1
    for (link = 1; link < links; link++) rest -= weight[links == 2 ? 2 : link] = cell[16 + links + link]
    weight[links == 2 ? 1 : links] = rest
    for (link = 1; link <= links; link++) {
        for (i = 0; i < 3; i++) v[i] = cell[3 + i]
        into_bone(name[cell[16 + link]])
        out_of_bone(name[cell[16 + link]])
        for (i = 0; i < 3; i++) sum[i] += weight[link] * v[i]
        if (without != "" && name[cell[16 + link]] ~ without) share += weight[link]
    }
    return sprintf(" %.5f %.5f %.5f", sum[0], sum[1], sum[2])
}

END {
    for (mesh = 0; mesh < meshes; mesh++) {
        count = mesh in drawn ? drawn[mesh] : triangles[mesh]
        for (n = first[mesh] + 0; count-- > 0; n++) {
            split(triangle[mesh, n], corner, " ")
            row = ""; share = 0
            for (c = 1; c <= 3; c++) {
                if (mesh in limit && corner[c] + 0 >= limit[mesh] + 0) { print "past the window"; exit 1 }
                row = row posed(vertex[mesh, corner[c]])
            }
            if (share <= 1.5) print row
        }
    }
}
