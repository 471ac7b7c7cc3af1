# Prints the lines of level_corners in ../level_lib.sh, from the records of level.geom and of level.
# It follows the description of the format, and shares nothing with the code that reads levels.

function number_in(path, parts) { split(path, parts, "/"); return parts[2] }

$2 == "columns" && $1 ~ /^vertex_buffers/ { for (i = 3; i <= NF; i++) column[number_in($1), $i] = i }
$2 == "element" { layout[number_in($1)] = layout[number_in($1)] $4 $5 $7 $8 }
$2 == "vertex" && $1 ~ /^vertex_buffers/ { b = number_in($1); vertex[b, vertices[b]++] = $0 }
$2 == "triangle" { b = number_in($1); for (i = 3; i <= 5; i++) index_at[b, indices[b]++] = $i }
$2 == "window" && $1 ~ /^window_sets/ && !(number_in($1) in set) { set[number_in($1)] = $3 " " $4 }

$1 ~ /fast_path/ { next }
$2 == "shader" { entry[number_in($1)] = $3 }
$2 == "texture" { entry[number_in($1)] = entry[number_in($1)] "," $3 }
$2 == "shader_id" { shader[number_in($1)] = $3 }
$2 == "vertex_range" { vertex_range[number_in($1)] = $3 " " $4 }
$2 == "index_range" { index_range[number_in($1)] = $3 " " $4 " " $5 }
$2 == "window" && $1 ~ /^visuals/ && !(number_in($1) in window) { window[number_in($1)] = $3 " " $4 }
$2 == "window_set" { window[number_in($1)] = set[$3] }
$2 ~ /^(matrix|light_scale|light_bias)$/ { for (i = 3; i <= NF; i++) tree[number_in($1), $2, i - 3] = $i }
$2 == "visual" && $1 ~ /^visuals/ { children[number_in($1)] = children[number_in($1)] " " $3 }
$2 == "visual" && $1 ~ /^sectors/ { root[number_in($1)] = $3 }

function cell(name) { return (named, name) in column ? row[column[named, name]] : 0 }

function lit(visual, channel, own) {
    if (!((visual, "matrix", 0) in tree)) return own
    return tree[visual, "light_scale", channel] * cell("hemi") + 255 * tree[visual, "light_bias", channel]
}

function corner(visual, buffer, number, k, is_tree, axis, step) {
    split(vertex[buffer, number], row, "\t")
    is_tree = (visual, "matrix", 0) in tree
    for (axis = 0; axis < 3; axis++)
        at[k, axis] = !is_tree ? row[3 + axis] : tree[visual, "matrix", 12 + axis] + \
            row[3] * tree[visual, "matrix", axis] + row[4] * tree[visual, "matrix", 4 + axis] + \
            row[5] * tree[visual, "matrix", 8 + axis]
    step = is_tree ? 2048 : 1024
    return sprintf("%.6f %.6f %.6f %.6f %.6f %.6f %.6f %.3f %.3f %.3f %.3f %.3f %.5f %.3f %.3f %.3f",
        at[k, 0], at[k, 1], at[k, 2], (cell("u") + cell("u_fraction") / 255) / step,
        (cell("v") + cell("v_fraction") / 255) / step, cell("u2") / 32768, cell("v2") / 32768,
        lit(visual, 3, cell("hemi")), lit(visual, 4, cell("sun")), lit(visual, 0, cell("red")),
        lit(visual, 1, cell("green")), lit(visual, 2, cell("blue")), cell("sway") / 2048,
        cell("nx") / 127.5 - 1, cell("ny") / 127.5 - 1, cell("nz") / 127.5 - 1)
}

function area(axis, a, b, sum) {
    for (axis = 0; axis < 3; axis++) {
        a = (axis + 1) % 3
        b = (axis + 2) % 3
        sum += ((at[1, a] - at[0, a]) * (at[2, b] - at[0, b]) - (at[1, b] - at[0, b]) * (at[2, a] - at[0, a])) ^ 2
    }
    return sqrt(sum) / 2
}

function draw(sector, visual, list, count, i, k, from, to, part, lines) {
    count = split(children[visual], list, " ")
    for (i = 1; i <= count; i++) draw(sector, list[i])
    if (!(visual in index_range)) return
    split(vertex_range[visual], from, " ")
    split(index_range[visual], to, " ")
    split(visual in window ? window[visual] : "0 " to[3] / 3, part, " ")
    # Only the first buffer with some layout has its columns named.
    for (named = 0; layout[named] != layout[from[1]]; named++) continue
    for (i = 0; i < part[2]; i++) {
        for (k = 0; k < 3; k++)
            lines[k] = corner(visual, from[1], from[2] + index_at[to[1], to[2] + part[1] + 3 * i + k], k)
        for (k = 0; k < 3; k++)
            printf "%d %s %s %.9f\n", sector, entry[shader[visual]], lines[k], area() / 3
    }
}

END { for (sector = 0; sector in root; sector++) draw(sector, root[sector]) }
