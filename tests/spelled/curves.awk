# The engine's formulas for envelopes, written from their description and not from xr's code.
# It reads the records of an .anm, and prints the six channels at each of its frames.

BEGIN { channels = split("pos_x pos_y pos_z heading pitch bank", channel_names) }
{ c = $1; sub(/.*\//, "", c) }
$2 ~ /^(frame_start|frame_end|fps|version)$/ { motion[$2] = $3 }
$2 == "behaviour" { before[c] = $3; after[c] = $4 }
$2 == "key" {
    k = keys[c]++
    time[c, k] = $3; value[c, k] = $4; shape[c, k] = $5
    tension[c, k] = parameter(6); continuity[c, k] = parameter(7); bias[c, k] = parameter(8)
    p0[c, k] = parameter(9); p1[c, k] = parameter(10); p2[c, k] = parameter(11); p3[c, k] = parameter(12)
}

function parameter(column) {
    return column > NF ? 0 : motion["version"] == 3 ? $column : $column * 64 / 65535 - 32
}

function floor(x) {
    return int(x) - (int(x) > x)
}

# The tangent that leaves key a for the next one.
function outgoing(a,    span, rise, earlier, share) {
    span = time[c, a + 1] - time[c, a]
    rise = value[c, a + 1] - value[c, a]
    earlier = a == 0 ? 0 : value[c, a] - value[c, a - 1]
    share = a == 0 ? 1 : span / (time[c, a + 1] - time[c, a - 1])
    if (shape[c, a] == "tcb")
        return share * (1 - tension[c, a]) * ((1 + continuity[c, a]) * (1 + bias[c, a]) * earlier + \
                                              (1 - continuity[c, a]) * (1 - bias[c, a]) * rise)
    if (shape[c, a] == "linear")
        return share * (earlier + rise)
    if (shape[c, a] == "bezier_2d")
        return span * p3[c, a] / p2[c, a]
    return shape[c, a] == "step" ? 0 : share * p1[c, a]
}

# The tangent that reaches key b from the one before.
function incoming(b,    span, rise, later, share) {
    span = time[c, b] - time[c, b - 1]
    rise = value[c, b] - value[c, b - 1]
    later = b == keys[c] - 1 ? 0 : value[c, b + 1] - value[c, b]
    share = b == keys[c] - 1 ? 1 : span / (time[c, b + 1] - time[c, b - 1])
    if (shape[c, b] == "tcb")
        return share * (1 - tension[c, b]) * ((1 - continuity[c, b]) * (1 + bias[c, b]) * rise + \
                                              (1 + continuity[c, b]) * (1 - bias[c, b]) * later)
    if (shape[c, b] == "linear")
        return share * (rise + later)
    if (shape[c, b] == "bezier_2d")
        return span * p1[c, b] / p0[c, b]
    return shape[c, b] == "step" ? 0 : share * p0[c, b]
}

function bezier(c0, c1, c2, c3, u) {
    return (1 - u) ^ 3 * c0 + 3 * u * (1 - u) ^ 2 * c1 + 3 * u ^ 2 * (1 - u) * c2 + u ^ 3 * c3
}

function bezier_span(a, b, t,    x, y, u, step) {
    x = time[c, a] + (shape[c, a] == "bezier_2d" ? p2[c, a] : (time[c, b] - time[c, a]) / 3)
    y = value[c, a] + (shape[c, a] == "bezier_2d" ? p3[c, a] : p1[c, a] / 3)
    for (step = u = 0.5; (step /= 2) > 1e-7;)
        u += bezier(time[c, a], x, time[c, b] + p0[c, b], time[c, b], u) > t ? -step : step
    return bezier(value[c, a], y, value[c, b] + p1[c, b], value[c, b], u)
}

function inside(t,    a, b, u) {
    for (a = 0; t > time[c, a + 1];)
        a++
    b = a + 1
    u = (t - time[c, a]) / (time[c, b] - time[c, a])
    if (u == 0 || u == 1)
        return value[c, a + u]
    if (shape[c, b] == "step")
        return value[c, a]
    if (shape[c, b] == "linear")
        return value[c, a] + u * (value[c, b] - value[c, a])
    if (shape[c, b] == "bezier_2d")
        return bezier_span(a, b, t)
    return (2 * u ^ 3 - 3 * u ^ 2 + 1) * value[c, a] + (3 * u ^ 2 - 2 * u ^ 3) * value[c, b] + \
           (u ^ 3 - 2 * u ^ 2 + u) * outgoing(a) + (u ^ 3 - u ^ 2) * incoming(b)
}

# The first key is taken to be at time 0, where the engine's repetition is a true one.
function at(t,    last, period, cycle, behaviour) {
    if ((last = keys[c] - 1) < 1)
        return value[c, 0] + 0
    period = time[c, last]
    if (t >= 0 && t <= period)
        return inside(t)
    behaviour = t < 0 ? before[c] : after[c]
    cycle = floor(t / period)
    if (behaviour == "reset")
        return 0
    if (behaviour == "constant")
        return value[c, t < 0 ? 0 : last]
    if (behaviour == "linear" && t < 0)
        return value[c, 0] + t * outgoing(0) / time[c, 1]
    if (behaviour == "linear")
        return value[c, last] + (t - period) * incoming(last) / (period - time[c, last - 1])
    t -= cycle * period
    if (behaviour == "oscillate" && cycle % 2)
        t = period - t
    return inside(t) + (behaviour == "offset" ? cycle * (value[c, last] - value[c, 0]) : 0)
}

END {
    for (frame = motion["frame_start"]; frame <= motion["frame_end"]; frame++) {
        for (i = 1; i <= channels; i++) {
            c = channel_names[i]
            printf "%.6f%s", at(frame / motion["fps"]), i < channels ? " " : "\n"
        }
    }
}
