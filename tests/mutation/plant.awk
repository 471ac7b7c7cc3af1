# Lists the small faults that could be planted in C source, one a row:
#   FILE <TAB> LINE <TAB> START <TAB> KIND <TAB> the line with the fault
# START is the line of the brace that opens the function, or 0 outside any function.
# A fault of the kind `fields` takes the place of two lines, with \n between them.

function propose(kind, start, size, replacement) {
    print FILENAME "\t" FNR "\t" opening "\t" kind "\t" substr($0, 1, start - 1) replacement substr($0, start + size)
}

# The line with comments blanked, and with either its strings or all else blanked too.
function mask(keeps_strings,    i, c, quote, result, hidden) {
    hidden = was_in_comment
    for (i = 1; i <= length($0); i++) {
        c = substr($0, i, 1)
        if (!quote && !hidden && substr($0, i, 2) == "/*")
            hidden = 1
        if (!hidden && (c == "\"" || c == "'") && substr($0, i - 1, 1) != "\\" && (!quote || quote == c))
            quote = quote ? "" : c
        result = result (!hidden && (quote != "") == keeps_strings ? c : " ")
        if (hidden && substr($0, i - 1, 2) == "*/")
            hidden = 0
    }
    in_comment = hidden
    return result
}

function replace_each(kind, old, new,    at, found) {
    for (at = 0; (found = index(substr(code, at + 1), old)) > 0; at += found)
        propose(kind, at + found, length(old), new)
}

function change_constants(    at, digits) {
    for (at = 0; match(substr(code, at + 1), /[^A-Za-z0-9_.][0-9]+[^A-Za-z0-9_.]/); at += RSTART + RLENGTH - 2) {
        digits = substr(code, at + RSTART + 1, RLENGTH - 2)
        if (substr(code, at + RSTART, RLENGTH) != "{0}")
            propose("constant", at + RSTART + 1, RLENGTH - 2, digits + 1)
    }
}

# The words of an enum or of flags, as a layout lists them.
function swap_words(    at, pair) {
    for (at = 0; match(substr(strings, at + 1), /[a-z0-9_]+,[a-z0-9_]+/); at += RSTART + length(pair[1])) {
        split(substr(strings, at + RSTART, RLENGTH), pair, ",")
        propose("words", at + RSTART, RLENGTH, pair[2] "," pair[1])
    }
}

# Whether this line of the file only asks if a word is in a list. The order of such a list means
# nothing, so swapping two of its words would be no fault.
function asks_membership(line,    call) {
    call = source[line] (source[line] ~ /,$/ && (line + 1) in source ? source[line + 1] : "")
    return call ~ /is_one_of\(|xr_word_index\(.*\) (>=|<) 0/
}

function is_unordered_list(    line, name, uses) {
    for (line = FNR; line > 1 && source[line - 1] ~ /\\$/; line--)
        continue
    if (split(source[line], name, " ") < 2 || name[1] != "#define")
        return asks_membership(FNR)
    for (line = FNR + 1; line in source; line++)
        if (source[line] ~ "[( ]" name[2] "[,)]" && ++uses && !asks_membership(line))
            return 0
    return uses > 0
}

FNR == 1 {
    in_comment = opening = 0
    previous = ""
    split("", source)
    for (lines = 1; (getline whole <FILENAME) > 0; lines++)
        source[lines] = whole
    close(FILENAME)
}

/^[{}]$/ { opening = $0 == "{" ? FNR : 0 }

{
    was_in_comment = in_comment
    code = mask(0)
    strings = mask(1)
    is_field = $0 ~ /^ *xr_[a-z_0-9]*\(io, "[a-z_]*".*\);$/
    if (is_field && previous != "")
        print FILENAME "\t" FNR - 1 "\t" opening "\tfields\t" $0 "\\n" previous
    previous = is_field ? $0 : ""
}

/^#include/ { next }

{
    change_constants()
    if (strings ~ /,/ && !is_unordered_list())
        swap_words()
    replace_each("comparison", " < ", " >= ")
    replace_each("comparison", " <= ", " < ")
    replace_each("comparison", " > ", " <= ")
    replace_each("comparison", " >= ", " > ")
    replace_each("comparison", " == ", " != ")
    replace_each("comparison", " != ", " == ")
    replace_each("sign", " + ", " - ")
    replace_each("sign", " - ", " + ")
}
