# Turns a spelled file into its bytes and the records that they must give. It uses no code of xr.
# Usage: awk -v common=FOLDER [-v most=VARIANTS] -f spell.awk FILE
# It writes N.records, and N.bytes as escapes for printf, for each variant N from 0 on.
#
# A spelled file follows the format's description from the first byte to the last. A line is
#
#     BYTES | RECORD | CHOICES
#
# and any of the three may be absent. A line that ends in a backslash goes on in the next one.
#
# BYTES is a type and its values, any number of times. Numbers are little-endian.
#     u8 u16 u32 u64 s8 s16 s32 f32    numbers; an integer may be written as 0x1f
#     strz, text                       strings with and without a final NUL; %XX is any byte,
#                                      and "" is the empty string
#     hex                              bytes as they are
#     chunk ID { ... }                 the id and the size as u32, then what is between the braces,
#                                      which may be many lines
# RECORD is a key and its values. "..." stands for all the values of BYTES.
# CHOICES are pairs of STORED=SHOWN, which take the place of "?" in BYTES and in RECORD; a comma
# in them stands for a space. Variant N takes pair N of each line, going round in shorter lists.
# Where only BYTES or a path has a "?", the choices are single words.
#
# The other lines are
#     # TEXT          a comment
#     @ PATH          the path of the records that follow
#     include NAME    the lines of common/NAME.txt
#     > NAME          the records that follow belong where "< NAME" stands, up to a lone ">".
#                     This is for items that a file stores in two places.

function fail(message) {
    print FILENAME ": " message | "cat >&2"
    exit 1
}

function load(file,    line, more, word, status) {
    while ((status = getline line <file) > 0) {
        while (sub(/\\$/, "", line) && (getline more <file) > 0)
            line = line more
        if (split(line, word, " ") == 0 || word[1] ~ /^#/)
            continue
        if (word[1] == "include")
            load(common "/" word[2] ".txt")
        else
            lines[++line_count] = line
    }
    if (status < 0)
        fail("cannot read " file)
    close(file)
}

function from_hex(digits,    i, value) {
    for (i = 1; i <= length(digits); i++)
        value = value * 16 + index("0123456789abcdef", tolower(substr(digits, i, 1))) - 1
    return value
}

function number(word) {
    if (word ~ /^0x[0-9a-fA-F]+$/)
        return from_hex(substr(word, 3))
    if (word !~ /^-?[0-9]+(\.[0-9]+)?$/)
        fail("\"" word "\" is neither a type nor a number")
    return word + 0
}

# Each byte becomes an escape of four characters.
function integer(value, size,    bytes) {
    if (value < 0)
        value += 256 ^ size
    if (value < 0 || value >= 256 ^ size || value != int(value))
        fail(value " is not an integer of " size " bytes")
    for (; size > 0; size--) {
        bytes = bytes sprintf("\\%03o", value % 256)
        value = int(value / 256)
    }
    return bytes
}

# IEEE 754: a sign bit, 8 bits of exponent plus 127, and 23 bits of fraction.
function real(word,    value, sign, exponent) {
    sign = sub(/^-/, "", word) * 2 ^ 31
    if ((value = number(word)) == 0)
        return integer(sign, 4)
    for (exponent = 127; value >= 2; exponent++)
        value /= 2
    for (; value < 1; exponent--)
        value *= 2
    return integer(sign + exponent * 2 ^ 23 + int((value - 1) * 2 ^ 23 + 0.5), 4)
}

function string(word,    bytes, escaped) {
    for (; word != "" && word != "\"\""; word = substr(word, escaped ? 4 : 2)) {
        escaped = word ~ /^%/
        bytes = bytes integer(escaped ? from_hex(substr(word, 2, 2)) : code[substr(word, 1, 1)], 1)
    }
    return bytes
}

function encode(type, word) {
    if (type == "f32")
        return real(word)
    if (type ~ /^[us][0-9]/)
        return integer(number(word), substr(type, 2) / 8)
    if (type == "hex")
        gsub(/../, "%&", word)
    return string(word) (type == "strz" ? integer(0, 1) : "")
}

# Adds to the innermost open chunk, and returns the values as a record has them.
function put_bytes(text,    word, count, i, type, values) {
    count = split(text, word, " ")
    for (i = 1; i <= count; i++) {
        if (word[i] ~ /^([us](8|16|32|64)|f32|strz|text|hex)$/) {
            type = word[i]
        } else if (word[i] == "chunk") {
            body[depth] = body[depth] integer(number(word[i + 1]), 4)
            body[++depth] = ""
            i += 2
        } else if (word[i] == "}") {
            depth--
            body[depth] = body[depth] integer(length(body[depth + 1]) / 4, 4) body[depth + 1]
        } else {
            body[depth] = body[depth] encode(type, word[i])
            if (word[i] != "\"\"")
                values = values " " word[i]
        }
    }
    return values
}

function put_record(text, values,    word, count, i, record) {
    if ((i = index(text, "...")) > 0)
        text = substr(text, 1, i - 1) values substr(text, i + 3)
    count = split(text, word, " ")
    for (i = 1; i <= count; i++)
        record = record "\t" word[i]
    if (count > 0)
        records[place] = records[place] path record "\n"
}

# Splits a line into the global `column`, with the variant's choice in place of each "?".
function choose(line, variant,    choices, count, pair) {
    split(line, column, "|")
    if ((count = split(column[3], choices, " ")) == 0)
        return
    if (count > variant_count)
        variant_count = count
    gsub(/,/, " ", choices[variant % count + 1])
    split(choices[variant % count + 1], pair, "=")
    gsub(/\?/, pair[1], column[1])
    gsub(/\?/, pair[2], column[2])
}

function print_records(name, file,    record, count, i) {
    count = split(records[name], record, "\n")
    for (i = 1; i < count; i++)
        if (record[i] ~ /^</)
            print_records(substr(record[i], 2), file)
        else
            print record[i] >file
}

function spell(variant,    i, word) {
    split("", records)
    body[depth = 0] = place = ""
    path = "."
    for (i = 1; i <= line_count; i++) {
        choose(lines[i], variant)
        split(column[1], word, " ")
        if (word[1] == "@")
            path = word[2]
        else if (word[1] == ">")
            place = word[2]
        else if (word[1] == "<")
            records[place] = records[place] "<" word[2] "\n"
        else
            put_record(column[2], put_bytes(column[1]))
    }
    if (depth != 0)
        fail("the braces of the chunks do not match")
    print body[0] >(variant ".bytes")
    print_records("", variant ".records")
    print ".\tend" >(variant ".records")
    close(variant ".bytes")
    close(variant ".records")
}

BEGIN {
    for (i = 32; i < 127; i++)
        code[sprintf("%c", i)] = i
    load(FILENAME = ARGV[1])
    variant_count = 1
    for (variant = 0; variant < variant_count && (!most || variant < most); variant++)
        spell(variant)
}
