# Poses a compiled model from its records alone, with matrices, and prints rows of `KIND x y z`.
# The input is the dump of a model and then perhaps of an .omf. The poses are the bind pose, and the
# first, middle and last frame of each motion. The kinds are:
#   point       a vertex, a joint, a centre of mass, or the centre of a shape or of a bone's box
#   direction   a normal, or the direction of a cylinder
#   size        how far a box reaches from its centre along a line through the bone's joint
# Of a large mesh, only about `most` vertices are printed.
BEGIN { FS = "\t"; OFMT = "%.9g"; if (!most) most = 40 }

{ steps = split($1, step, "/") }
$1 ~ /^lod\// { next }
$1 == "header" && $2 == "version" { version = $3 }
$1 == "bones" && $2 == "layout" { bind_layout = $3 }
$1 ~ /vertices$/ && $2 == "layout" { layout = $3 }
$1 ~ /(^|\/)vertices$/ && $2 == "vertex" { vertex[++vertices] = $0; form[vertices] = layout }
step[1] == "bones" && steps == 2 {
    if ($2 == "name") number[tolower($3)] = ++bones
    bone[bones, $2] = $0
}
step[1] == "motions" && steps == 2 && $2 == "frames" { frames[++motions] = $3 }
step[1] == "motions" && steps == 3 {
    track = motions SUBSEP number[tolower(step[3])] SUBSEP $2
    key[track, keys[track]++] = $0
}

# Reads the values of a record into v[1], v[2] and so on.
function numbers(record, v,    n, f, i) {
    n = split(record, f, "\t")
    for (i = 3; i <= n; i++) v[i - 2] = f[i] + 0
}

function key_at(m, b, name, frame, v) {
    if (!((m, b, name) in keys)) return 0
    numbers(key[m, b, name, frame < keys[m, b, name] ? frame : 0], v)
    return 1
}

function set_row(to, b, row, x, y, z, t) {
    to[b, row, 1] = x; to[b, row, 2] = y; to[b, row, 3] = z; to[b, row, 4] = t
}

function bind_matrix(b,    a, t, sp, cp, sh, ch, sb, cb) {
    numbers(bone[b, "bind_rotation"], a)
    numbers(bone[b, "bind_offset"], t)
    sp = sin(a[1]); cp = cos(a[1]); sh = sin(a[2]); ch = cos(a[2]); sb = sin(a[3]); cb = cos(a[3])
    set_row(own, b, 1, ch * cb + sh * sp * sb, sh * sp * cb - ch * sb, sh * cp, t[1])
    set_row(own, b, 2, cp * sb, cp * cb, -sp, t[2])
    set_row(own, b, 3, ch * sp * sb - sh * cb, sh * sb + ch * sp * cb, ch * cp, t[3])
}

function key_matrix(m, b, frame,    q, t, scale, base, i, x, y, z, w, s) {
    if (key_at(m, b, "pose", frame, q)) for (i = 1; i <= 3; i++) t[i] = q[4 + i]
    else if (!key_at(m, b, "rotation", frame, q)) return bind_matrix(b)
    key_at(m, b, "position", frame, t)
    if (key_at(m, b, "translation", frame, t)) {
        key_at(m, b, "translation_scale", 0, scale)
        key_at(m, b, "translation_base", 0, base)
        for (i = 1; i <= 3; i++) t[i] = t[i] * scale[i] + base[i]
    }
    x = -q[1]; y = -q[2]; z = -q[3]; w = q[4]; s = 2 / (x * x + y * y + z * z + w * w)
    set_row(own, b, 1, 1 - s * (y * y + z * z), s * (x * y - w * z), s * (x * z + w * y), t[1])
    set_row(own, b, 2, s * (x * y + w * z), 1 - s * (x * x + z * z), s * (y * z - w * x), t[2])
    set_row(own, b, 3, s * (x * z - w * y), s * (y * z + w * x), 1 - s * (x * x + y * y), t[3])
}

function chain(world, b, is_local,    f, above, i, j, k) {
    split(bone[b, "parent"], f, "\t")
    above = is_local ? number[tolower(f[3])] : 0
    if (above && !((above, 1, 1) in world)) chain(world, above, is_local)
    for (i = 1; i <= 3; i++)
        for (j = 1; j <= 4; j++) {
            world[b, i, j] = !above ? own[b, i, j] : j == 4 ? world[above, i, 4] : 0
            for (k = 1; above && k <= 3; k++) world[b, i, j] += world[above, i, k] * own[b, k, j]
        }
}

# Adds v, taken from the bone's space to the model's, to `sum`. `w` is 1 for a point, or else 0.
function add_posed(sum, b, v, w, weight,    i) {
    for (i = 1; i <= 3; i++)
        sum[i] += weight * (posed[b, i, 1] * v[1] + posed[b, i, 2] * v[2] + \
                            posed[b, i, 3] * v[3] + posed[b, i, 4] * w)
}

function print_skinned(n, first, w,    f, links, link, left, weight, b, i, k, v, sum) {
    numbers(vertex[n], f)
    if (form[n] == "fvf") { print w ? "point" : "direction", f[first], f[first + 1], f[first + 2]; return }
    links = form[n] == "link1_old" ? 1 : substr(form[n], 5) + 0
    left = 1
    for (link = 1; link <= links; link++) {
        b = f[form[n] == "link1_old" ? 9 : 14 + link] % 65536 + 1
        left -= weight = link == links ? left : links == 2 ? 1 - f[17] : f[14 + links + link]
        for (i = 1; i <= 3; i++) {
            v[i] = version == 3 ? f[first + i - 1] : 0
            for (k = 1; version != 3 && k <= 3; k++)
                v[i] += bound[b, k, i] * (f[first + k - 1] - w * bound[b, k, 4])
        }
        add_posed(sum, b, v, w, weight)
    }
    print w ? "point" : "direction", sum[1], sum[2], sum[3]
}

function print_of_bone(b, name, w,    v, sum) {
    numbers(bone[b, name], v)
    add_posed(sum, b, v, w, 1)
    if (bone[b, name] !~ /nan|inf|e\+/) print w ? "point" : "direction", sum[1], sum[2], sum[3]
}

function print_reach(b, box,    axes, centre, half, i, along, reach) {
    numbers(bone[b, box "_axes"], axes)
    numbers(bone[b, box "_center"], centre)
    numbers(bone[b, box "_half_size"], half)
    for (i = 0; i < 3; i++) {
        along = axes[3 * i + 1] * centre[1] + axes[3 * i + 2] * centre[2] + axes[3 * i + 3] * centre[3]
        reach += half[i + 1] * (along < 0 ? -along : along)
    }
    print "size", sqrt(reach < 0 ? -reach : reach), 0, 0
}

function print_pose(m, frame,    b, n) {
    split("", posed)
    for (b = 1; b <= bones; b++) if (m) key_matrix(m, b, frame); else bind_matrix(b)
    for (b = 1; b <= bones; b++) chain(posed, b, m || bind_layout != "ik_a")
    if (!m) for (b in posed) bound[b] = posed[b]
    if (!m && bind_layout == "plain") return
    for (n = 1; n <= vertices; n += 1 + int(vertices / most)) {
        print_skinned(n, 1, 1)
        print_skinned(n, 4, 0)
    }
    for (b = 1; b <= bones; b++) {
        print_of_bone(b, "joint", 1)
        print_of_bone(b, "bounds_center", 1)
        print_reach(b, "bounds")
        if (bone[b, "shape_type"] ~ /none$/) continue
        print_of_bone(b, "center_of_mass", 1)
        print_of_bone(b, substr(bone[b, "shape_type"], match(bone[b, "shape_type"], /[a-z]*$/)) "_center", 1)
        if (bone[b, "shape_type"] ~ /cylinder$/) print_of_bone(b, "cylinder_direction", 0)
        if (bone[b, "shape_type"] ~ /box$/) print_reach(b, "box")
    }
}

END {
    print_pose(0)
    for (m = 1; m <= motions; m++)
        for (part = 0; part <= 2; part++) print_pose(m, int((frames[m] - 1) * part / 2))
}
