# Reads the records of an .ogf, draws every window as the engine would, and prints what is wrong
# with them. With -v show=last it prints the x, y, z, u and v of each corner of the last windows.
{ mesh = $1; sub(/\/?[a-z]+$/, "", mesh) }
$2 == "columns" && $1 ~ /vertices$/ { for (i = 3; i <= NF; i++) column[$i] = i }
$2 == "vertex" {
    number = vertices[mesh]++
    place[mesh, number] = ($column["x"] + 0) " " ($column["y"] + 0) " " ($column["z"] + 0)
    texel[mesh, number] = $column["u"] " " $column["v"]
}
$2 == "triangle" { for (i = 3; i <= 5; i++) corner[mesh, indices[mesh]++] = $i }
$2 == "window" { row[mesh, windows[mesh]++] = $3 " " $4 " " $5 }

function fault(text) { print mesh, "window", w ":", text }

# Counts how often each edge is drawn one way, less how often the other. That is 0 except on a
# border, so a crack or a moved border changes it.
function draw(first, count, sign,    i, a, b) {
    for (i = first; i < first + 3 * count; i++) {
        a = place[mesh, corner[mesh, i]]
        b = place[mesh, corner[mesh, i % 3 == 2 ? i - 2 : i + 1]]
        if (a != b)
            balance[a < b ? a "|" b : b "|" a] += a < b ? sign : -sign
    }
}

function check(own, full,    i, edge, used, count, most) {
    for (i = own[1]; i < own[1] + 3 * own[2]; i++) {
        count += !used[corner[mesh, i]]++
        if (corner[mesh, i] + 1 > most) most = corner[mesh, i] + 1
    }
    if (own[1] % 3 || own[1] + 3 * own[2] > indices[mesh]) fault("is outside the triangles")
    if (count != own[3] || most != own[3]) fault("does not use just its first vertices")
    split("", balance)
    draw(full[1], full[2], 1)
    draw(own[1], own[2], -1)
    for (edge in balance) if (balance[edge]) return fault("has another border at " edge)
}

END {
    for (mesh in windows) {
        split(row[mesh, 0], full, " ")
        w = 0
        if (full[1] + 3 * full[2] != indices[mesh] || full[3] != vertices[mesh])
            fault("is not the full mesh")
        for (w = 0; w < windows[mesh]; w++) {
            split(row[mesh, w], own, " ")
            if (w > 0 && own[2] >= triangles) fault("is no coarser than the one before")
            triangles = own[2]
            if (!show && (!step || w % step == 0 || w == windows[mesh] - 1)) check(own, full)
        }
        if (own[1] != 0) fault("does not start at 0")
        for (i = 0; show && i < 3 * own[2]; i++)
            print place[mesh, corner[mesh, i]], texel[mesh, corner[mesh, i]]
    }
}
