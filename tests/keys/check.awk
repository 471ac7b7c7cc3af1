# Finds the string literals that are used as a record key, a label, a column, a format name or a
# shape spec, and prints those that are misspelt, each with the route by which it gets to its use.
# Usage: awk -f check.awk words.txt RECORDS FLOWS
# RECORDS are streams that xr-dump must print, and FLOWS is the output of flows.awk.
#
# No list of functions is needed. Such a literal either ends up in one of the places that are named
# under END, or is compared with text from one of them, through whatever helpers and tables.

function learn(kind, word) {
    if ((kind, word) in known)
        return
    known[kind, word] = 1
    all_words[kind] = all_words[kind] " " word
    if (kind == "key" || kind == "label")
        learn("name", word)
    if (kind == "label" && word !~ /\.chunk$/) # the branch for what is wrong with that chunk
        learn(kind, word ".chunk")
}

FNR == 1 { part++ }

/^#/ { next }

part == 1 {
    for (i = 2; i <= NF; i++)
        learn($1, $i)
}

part == 2 && !seen[$0]++ {
    learn("key", $2)
    for (i = split($1, steps, "/"); i > 0; i--)
        learn("label", steps[i])
    for (i = 3; i <= NF; i++)
        if ($i ~ /^[A-Za-z]/)
            learn($2 == "columns" ? "column" : $2 == "format" ? "format" : "value", $i)
}

part == 3 && $1 == "literal" {
    where[$2] = $3
    text[$2] = substr($0, length($1 $2 $3) + 4)
}

part == 3 && $1 == "flow" {
    targets[$2] = targets[$2] " " $3
    sources[$3] = sources[$3] " " $2
}

part == 3 && ($1 == "compare" || $1 == "search") {
    partners[$1, $2] = partners[$1, $2] " " $3
    partners[$1, $3] = partners[$1, $3] " " $2
}

function is_member(place) {
    return place ~ /\.[a-z_0-9]+$/
}

function is_result(place) {
    return place ~ /\)$/
}

# Checks every literal that can get to one of the places. `is_part` asks for a part of a word only.
# The way into a function by its result does not lead out to all its other callers.
function trace_back(places, kind, route, is_part, in_result,    place, i, here) {
    for (i = split(places, place, " "); i > 0; i--) {
        here = place[i]
        if ((route != "" && ("stop", here) in known) || (in_result && here ~ /#/) ||
            traced[here, kind, is_part + 0, in_result + 0]++)
            continue
        if (here in text)
            check(here, text[here], kind, is_part, route)
        else if (kind != "spec" && !is_part && !is_result(here) && here !~ /^xr_[a-z_]*\./)
            check_compared_literals(here, kind == "key" || kind == "label" ? "name" : kind, route)
        trace_back(sources[here], kind, " " here route, is_part,
                   is_result(here) || (in_result && !is_member(here)))
    }
}

# Notes in `holders` the variables and parameters that the text in the places is copied to.
function trace_forward(places, holders, route,    place, i, here) {
    for (i = split(places, place, " "); i > 0; i--) {
        here = place[i]
        if (!(here in holders) && (route == "" || !(is_member(here) || is_result(here))))
            trace_forward(targets[here], holders, holders[here] = " " here route)
    }
}

# Checks what is compared with the text of a member. Two variables that both hold that text, such as
# a start and an end, say nothing about the other callers of their function.
function check_comparisons_with(member, kind,    holders, here, is_part, place, i) {
    require(member)
    trace_forward(member, holders)
    for (here in holders)
        for (is_part = 0; is_part < 2; is_part++)
            for (i = split(partners[is_part ? "search" : "compare", here], place, " "); i > 0; i--)
                if (!(place[i] in holders && place[i] ~ /@[0-9]+$/))
                    trace_back(place[i], kind, " compared with" holders[here], is_part)
}

# Text that is on its way to being used as a name may be compared with literals first.
function check_compared_literals(here, kind, route,    place, i) {
    if (compared[here, kind]++)
        return
    for (i = split(partners["compare", here], place, " "); i > 0; i--)
        if (place[i] in text && text[place[i]] ~ /^[a-z]/)
            check(place[i], text[place[i]], kind, 0, " compared with " here route)
    for (i = split(targets[here], place, " "); i > 0; i--)
        if (place[i] ~ /#/)
            check_compared_literals(place[i], kind, " " here route)
}

function complain(id, what, word, route) {
    if (!said[id, word]++)
        print where[id] ": unknown " what " \"" word "\"; route:" route
    status = 1
}

# A literal may be a list or a path. In a table of chunks, a spec may follow the key after a NUL.
function check(id, words, kind, is_part, route,    word, i) {
    if (kind == "spec")
        return check_spec(id, words, route)
    if (split(words, word, /\\0/) == 2 && word[2] !~ /^(string|asset)$/)
        check_spec(id, word[2], route)
    sub(/\\0.*/, "", words)
    for (i = split(words, word, /[,\/]/); i > 0; i--)
        if (!(is_part ? index(all_words[kind], word[i]) : (kind, word[i]) in known))
            complain(id, kind, word[i], route)
}

# A word that is no type would be taken for a column, so a column must be known and follow a type.
# Each word of an enum or of flags must be the value of some record.
function check_spec(id, spec, route,    word, count, i, j, piece, has_type) {
    count = split(spec, word, " ")
    for (i = 1; i <= count; i++) {
        has_type += word[i] ~ /^([us](8|16|32|64)|f32)$/
        if (word[i] ~ /^([us](8|16|32|64)|f32|\*|([@?]|grid:)[0-9]+|@[0-9]+\.[0-7])$/)
            continue
        sub(/:[0-9]+$/, "", word[i])
        for (j = split(word[i], piece, /[=|,]/); j > 1; j--)
            if (piece[j] != "" && !(("value", piece[j]) in known))
                complain(id, "value", piece[j], route)
        if (!has_type || (piece[1] != "" && !(("column", piece[1]) in known)))
            complain(id, "type or column", piece[1], route)
    }
}

function require(place) {
    if (!(place in sources) && !(place in targets)) {
        print "check.awk: the source has no " place "; if it was renamed, rename it here too"
        status = 1
    }
}

function check_text_for(place, kind) {
    require(place)
    trace_back(place, kind)
}

END {
    for (i = split("xr_node.key xr_node.text xr_column.name xr_format.name", members, " "); i > 0; i--)
        learn("stop", members[i])
    # A node's key is a record's key or a branch's label. These parameters tell which, so that
    # "portal" is not accepted for "portals".
    check_text_for("xr_record_from#2", "key")
    check_text_for("xr_branch#2", "label")
    check_text_for("xr_shows_key#2", "key")
    check_text_for("xr_node.key", "name")
    check_text_for("xr_format.name", "format")
    check_text_for("xr_shape.spec", "spec")
    check_comparisons_with("xr_node.key", "name")
    check_comparisons_with("xr_source.word", "name")
    check_comparisons_with("xr_line.key", "name")
    check_comparisons_with("xr_column.name", "column")
    check_comparisons_with("xr_format.name", "format")
    check_comparisons_with("xr_signature.name", "format")
    exit status
}
