# Reads preprocessed C and lists where its strings can go, for check.awk. The rows are
#
#     literal ID FILE:LINE TEXT    a string literal
#     flow FROM TO                 FROM is assigned to TO, passed as TO or returned by TO
#     compare A B                  both are given to one function of libc or of common/base
#     search A B                   likewise, but the function matches only a part, as strncmp does
#
# FROM, TO, A and B are literals or places. A place is a variable, a parameter, a member of a struct
# or the result of a function, and holds text. An array is one place. The order of statements is
# ignored. A function of libc or of common/base is taken to return the text that it is given, unless
# it is given a printf format. Calls through pointers are not followed.

function tokenise(line,    count, word, i, quoted, code) {
    while (line != "") {
        quoted = ""
        if (match(line, /"([^"\\]|\\.)*"|'([^'\\]|\\.)*'/))
            quoted = substr(line, RSTART, RLENGTH)
        code = quoted == "" ? line : substr(line, 1, RSTART - 1)
        line = quoted == "" ? "" : substr(line, RSTART + RLENGTH)
        gsub(/->/, ".", code)
        gsub(/[-+*\/%&|^!<>=]=|[^A-Za-z0-9_ ]/, " & ", code)
        count = split(code, word, " ")
        for (i = 1; i <= count; i++)
            tokens[++token_count] = word[i]
        if (quoted != "") {
            tokens[++token_count] = quoted
            line_of[token_count] = file ":" line_number
        }
    }
}

function give_up() {
    print "flows.awk cannot follow the C in " file ", in " function_now " before: " token, \
          tokens[at + 1], tokens[at + 2], tokens[at + 3], tokens[at + 4] | "cat >&2"
    exit 2
}

function take(    taken, name) {
    taken = token
    token = ++at <= token_count ? tokens[at] : "}"
    if (at in file_starting && file != file_starting[at]) {
        file = file_starting[at]
        for (name in private_types)
            delete types[name]
        split("", private_types)
    }
    if (at > token_count + 1)
        give_up()
    tries = 0
    return taken
}

function accept(wanted) {
    if (++tries > 1000)
        give_up()
    return token == wanted && take() != ""
}

# Lists of literals and places are separated by spaces.
function connect(verb, sources, targets,    from, to, i, j) {
    if (sources == "" || targets == "")
        return
    for (i = split(sources, from, " "); i > 0; i--)
        for (j = split(targets, to, " "); j > 0; j--)
            print verb, from[i], to[j]
}

function text_in(place) {
    return type_of[place] == "char" || type_of[place] == "xr_text" ? " " place : ""
}

function starts_type(word) {
    return word in keywords || ((word in types || word ~ /_t$/) && !(word in locals))
}

# Reads what precedes the names of a declaration, and returns the type. A struct is called after its
# tag or its typedef. `outer` is the struct that takes the members of a union without a name.
function read_type(outer,    type, is_enum) {
    while (token in keywords || (type == "" && token ~ /^[A-Za-z_]/)) {
        if (token ~ /^(struct|union|enum)$/) {
            is_enum = take() == "enum"
            type = token != "{" ? take() : outer != "" && tokens[at - 1] == "union" ? outer : name_after_braces()
            if (token == "{" && is_enum)
                read_initialiser()
            else if (accept("{"))
                while (!accept("}"))
                    read_declaration(type)
        } else if (accept("__attribute__") || accept("_Alignas")) {
            read_operand()
        } else if (token in keywords && !keywords[token]) {
            take()
        } else {
            type = token in types ? types[token] : token
            take()
        }
    }
    return type
}

# Several files may each have a struct of one name.
function name_after_braces(    i, depth) {
    for (i = at; depth += (tokens[i] == "{") - (tokens[i] == "}"); i++)
        continue
    return tokens[i + 1] (file ~ /^common.*h$/ && tokens[i + 1] ~ /^xr_/ ? "" : "@" at)
}

# Reads one name with its stars and brackets, and returns its place.
function read_declarator(type, owner, is_static,    name, place, is_pointer) {
    while (token == "*" || token == "(" || token in keywords)
        is_pointer += take() == "("
    name = token ~ /^[A-Za-z_]/ ? take() : ""
    place = owner != "" ? owner "." name : function_now != "" ? function_now "/" name "@" at : \
            is_static ? file ":" name : program() name
    type_of[place] = type
    dimensions[place] = 0
    name_of[place] = name
    while (token == "[" || token == "(" || (token == ")" && is_pointer-- > 0)) {
        if (token == "[") {
            dimensions[place]++
            read_list()
        } else if (take() == "(") {
            read_parameters(place)
        }
    }
    if (accept("__attribute__"))
        read_operand()
    return place
}

function program(    step) {
    split(file, step, "/")
    return step[1] == "tools" ? step[2] ":" : ""
}

# A parameter is known by its number, since a prototype may call it something else.
function read_parameters(place,    count, own) {
    for (count = 1; !accept(")"); count += accept(",")) {
        if (token !~ /^[A-Za-z_]/ && take() != "") # the dots of a variadic function
            continue
        own = read_declarator(read_type(), place)
        type_of[place "#" count] = type_of[own]
        name_of[place "#" count] = name_of[own]
    }
    parameter_count[place] = count
    if (file !~ /^common\/(base|os)\//)
        followed[place] = 1
}

function define_type(name, type) {
    types[name] = type
    if (file ~ /\.c$/)
        private_types[name] = 1
}

function read_declaration(struct,    is_static, is_typedef, type, place) {
    is_static = token == "static"
    is_typedef = token == "typedef"
    type = read_type(struct)
    while (!accept(";")) {
        place = read_declarator(type, struct, is_static)
        if (is_typedef)
            define_type(name_of[place], type)
        else if (struct != "")
            members[struct, ++member_count[struct]] = place
        else if (function_now != "")
            locals[name_of[place]] = place
        else
            globals[name_of[place]] = place
        if (accept("=") || accept(":"))
            read_initialiser(place, dimensions[place])
        if (token == "{")
            return read_function(place)
        if (token != ";")
            take()
    }
}

function read_function(place,    i) {
    function_now = place
    for (i = 1; i <= parameter_count[place]; i++)
        locals[name_of[place "#" i]] = place "#" i
    read_block()
    function_now = ""
    split("", locals)
}

function read_block() {
    for (take(); !accept("}");) {
        if (token == "{")
            read_block()
        else if (starts_type(token))
            read_declaration()
        else if (accept("return"))
            connect("flow", read_expression(), text_in(function_now) == "" ? "" : function_now "()")
        else if (token == "case" || tokens[at + 1] == ":")
            while (take() != ":")
                continue
        else if (accept("for") || token ~ /^([],;)]|else|do)$/)
            take()
        else if (accept("if") || accept("while") || accept("switch"))
            read_list()
        else
            read_expression()
    }
}

# Each column of a table of strings is a place of its own, called PLACE[COLUMN].
function read_initialiser(place, depth,    struct, position, member) {
    if (!accept("{"))
        return connect("flow", read_expression(), text_in(place))
    struct = depth <= 0 && !text_in(place) ? type_of[place] : ""
    for (position = 1; !accept("}"); position += accept(",")) {
        member = struct != "" ? members[struct, position] : place
        if (depth == 1 && dimensions[place] == 2 && text_in(place)) {
            type_of[member = place "[" position - 1 "]"] = "char"
            connect("flow", member, place)
        }
        if (token == "[")
            read_list()
        while (accept(".")) {
            member = struct != "" ? struct "." token : place
            for (position = member_count[struct]; position > 0 && members[struct, position] != member;)
                position--
            take()
        }
        accept("=")
        read_initialiser(member, struct != "" ? dimensions[member] : depth - 1)
    }
}

# The functions below return the text that an expression may stand for, and leave its type in
# `last_type`.
function read_expression(    chosen, values, operand) {
    while (token !~ /^[],;)}]$/) {
        if (token ~ /^[A-Za-z_"(]/) {
            operand = read_operand()
            values = values (token == "+" ? "" : operand) # the end of a string is another string
        } else if (token == "{") {
            read_initialiser()
        } else if (accept("=")) {
            connect("flow", read_expression(), values)
        } else if (token == "?" || token == ":") {
            chosen = chosen (take() == ":" ? values : "")
            values = ""
        } else {
            take()
        }
    }
    return chosen values
}

# What is between brackets of any kind. Each item is also left in `item`.
function read_list(item,    count, values) {
    for (take(); token != ")" && token != "]"; accept(",") || accept(";"))
        values = values (item[++count] = token == "}" ? take() : read_expression())
    take()
    return values
}

function read_literal(    id, text) {
    for (id = at; token ~ /^"/; take())
        text = text substr(token, 2, length(token) - 2)
    print "literal", id, line_of[id], text
    has_format = has_format || text ~ /%/
    return " " id
}

function read_cast(    type, place, values) {
    take()
    place = read_declarator(type = read_type())
    take()
    if (token == "{")
        read_initialiser(place, dimensions[place])
    else if (token ~ /^[A-Za-z_"(]/)
        values = read_operand()
    last_type = type
    return text_in(place) ? values " " place : ""
}

function read_call(callee, name,    argument, values, had_format, i, j) {
    had_format = has_format
    has_format = 0
    values = read_list(argument)
    for (i = 1; i in argument; i++)
        if (callee in followed)
            connect("flow", argument[i], text_in(callee "#" i))
        else if (!has_format && callee !~ /\.[a-z_0-9]+$/)
            for (j = 1; j < i; j++)
                connect(name ~ /ncmp|memcmp|strstr|_with$/ ? "search" : "compare", argument[i], argument[j])
    if (callee in followed)
        values = text_in(callee) == "" ? "" : " " callee "()"
    else if (has_format || (type_of[callee] != "" && !text_in(callee)))
        values = ""
    has_format = had_format
    return values
}

function read_operand(    place, values, type, subscripts) {
    if (token ~ /^"/) {
        values = read_literal()
    } else if (token == "(") {
        values = starts_type(tokens[at + 1]) ? read_cast() : read_list()
        type = last_type
    } else {
        place = token in locals ? locals[token] : token in globals ? globals[token] : ""
        values = text_in(place)
        type = type_of[place]
        take()
    }
    while (token == "." || token == "[" || token == "(") {
        if (token == "(") {
            values = read_call(place, tokens[at - 1])
        } else if (token == "[") {
            if (++subscripts == 2 && dimensions[place] == 2 && tokens[at + 1] ~ /^[0-9]/)
                values = text_in(place "[" tokens[at + 1] "]")
            read_list()
        } else if (take() && type != "xr_text") {
            values = text_in(place = type "." take())
            type = type_of[place]
        } else {
            values = take() == "data" ? values : ""
        }
    }
    if (type != "")
        last_type = type
    return values
}

BEGIN {
    for (i = split("const static extern inline typedef volatile restrict _Atomic _Noreturn " \
                   "_Thread_local _Alignas __attribute__ struct union enum", word, " "); i > 0; i--)
        keywords[word[i]] = 0
    for (i = split("void char short int long signed unsigned float double _Bool", word, " "); i > 0; i--)
        keywords[word[i]] = 1
}

/^# [0-9]/ {
    line_number = $2
    file = substr($3, 2, length($3) - 2)
    sub(/^\.\//, "", file)
    if (is_ours = file ~ /^(common|tools)\//)
        file_starting[token_count + 1] = file
    next
}

is_ours && !/^#/ { tokenise($0) }

{ line_number++ }

END {
    for (take(); at <= token_count;)
        read_declaration()
}
