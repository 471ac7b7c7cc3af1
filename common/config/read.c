/* Reads the lines of a root and of the files that it includes, and gathers them into sections. */
#include "config/config.h"

#include "record/escape.h"
#include "record/reader.h"

/* Files that include each other several times can stand for more text than any machine holds. */
enum { DEEPEST_INCLUDE = 1024, MOST_READS = 200000, MOST_BYTES = 256 << 20 };
enum { PARENT_BUFFER = 256 };

typedef enum { UNREAD, BEING_READ, HAS_NO_HEADERS, HAS_OVERRIDES, HAS_SECTIONS } file_state;

typedef struct {
    xr_config *config;
    xr_names states; /* the file_state of each name */
    size_t depth, reads, bytes, definitions, headers, closed;
    bool is_stopped;
} reader;

/* How far the reading of one file has come. */
typedef struct {
    xr_config_place place;
    xr_section *section;   /* the one that is open, if any */
    xr_section_text *text; /* where its keys go */
} cursor;

static void read_text(reader *state, const xr_config_file *file, xr_text bytes);

static bool is_within_limits(reader *state, xr_config_place from)
{
    if (!state->is_stopped && (state->depth >= DEEPEST_INCLUDE || state->reads++ >= MOST_READS ||
                               state->bytes > MOST_BYTES)) {
        xr_add_fault(state->config, XR_FAULT_LIMIT, true, from,
                     "the includes pass a limit (%d deep, %d in all, or %d MiB of text), so the "
                     "rest are not read; include each file once",
                     DEEPEST_INCLUDE, MOST_READS, MOST_BYTES >> 20);
        state->is_stopped = state->config->is_partial = true;
    }
    return !state->is_stopped;
}

static void read_file(reader *state, const xr_config_file *file, xr_config_place from,
                      xr_text shown)
{
    xr_config *const config = state->config;
    const file_state before = xr_names_add(&state->states, file->name)->value;
    xr_text text;
    if (before == BEING_READ)
        xr_add_fault(config, XR_FAULT_INCLUDE_CYCLE, true, from,
                     "`%s` leads back to itself, so the game includes it until it crashes; remove "
                     "this line",
                     xr_shown_name(config, shown));
    else if (before == HAS_SECTIONS)
        xr_add_fault(config, XR_FAULT_DUPLICATE_SECTION, true, from,
                     "`%s` is included twice, so the game aborts on its repeated sections; include "
                     "it once",
                     xr_shown_name(config, shown));
    else if (before != HAS_NO_HEADERS && config->source.read(config->source.context, file, &text))
        read_text(state, file, text);
    else if (before != HAS_NO_HEADERS)
        config->is_partial = true;
}

static bool check_include(xr_config *config, xr_config_place place, xr_text name)
{
    const size_t room = config->dialect->include_buffer;
    if (name.size == 0)
        xr_add_fault(
            config, XR_FAULT_SYNTAX, true, place,
            "the #include names no file, so the game aborts; write the name in double quotes");
    else if (name.size >= room)
        xr_add_fault(config, XR_FAULT_NAME_LENGTH, true, place,
                     "the name in the #include has %zu bytes and overruns the parser's buffer; "
                     "shorten it to %zu bytes",
                     name.size, room - 1);
    if (!memchr(name.data, '*', name.size))
        return name.size > 0;
    if (config->dialect->has_wildcards && memmem(name.data, name.size, "*.ltx", strlen("*.ltx")))
        return true;
    xr_add_fault(
        config, XR_FAULT_WILDCARD, true, place,
        config->dialect->has_wildcards
            ? "the * in an #include is expanded only before .ltx, so the game aborts; end "
              "the name in *.ltx"
            : "only forks such as Anomaly's expand the * in an #include, and other engines "
              "abort; include each file by its name");
    return false;
}

/* Messages name a file from the config folder, as users do. */
static xr_text short_name(const char *name)
{
    xr_text rest = xr_text_of(name);
    return xr_word_index("config,configs", xr_next_piece(&rest, '\\')) >= 0 && rest.data
               ? rest
               : xr_text_of(name);
}

static void include(reader *state, xr_config_place place, xr_text spelled)
{
    xr_config *const config = state->config;
    if (!check_include(config, place, spelled) || !config->source.find ||
        !is_within_limits(state, place)) {
        config->is_partial = true;
        return;
    }
    const char *const name = xr_included_name(config->arena, place.file->name, spelled);
    const bool is_pattern = strchr(name, '*') != NULL;
    config->uses_wildcards |= is_pattern;
    const xr_config_files found = config->source.find(config->source.context, name);
    for (size_t i = 0; i < found.count && (i == 0 || is_within_limits(state, place)); i++)
        /* OGSR passes over the including file when a pattern matches it. */
        if (!is_pattern || config->dialect->has_late_parents ||
            !xr_same_name(found.items[i].name, place.file->name))
            read_file(state, &found.items[i], place, short_name(found.items[i].name));
    if (found.count > 0 || is_pattern)
        return;
    config->is_partial = true;
    xr_add_fault(config, XR_FAULT_MISSING_INCLUDE, true, place,
                 "the included file `%s` is not found, so the game aborts; add it, or name the "
                 "place that has it with -G",
                 xr_shown_name(config, short_name(name)))
        ->subject = short_name(name).data;
}

static xr_section *section_named(xr_config *config, xr_text spelled)
{
    char *const name = xr_copy(config->arena, spelled.data, spelled.size);
    for (char *at = name; *at; at++)
        *at = (char)(*at >= 'A' && *at <= 'Z' ? *at + ('a' - 'A') : *at);
    xr_named *const slot = xr_names_add(&config->positions, name);
    if (config->positions.count > config->named.count) {
        slot->value = (uint32_t)config->named.count;
        XR_APPEND(config->arena, config->named, XR_NEW(config->arena, xr_section, 1));
        config->named.items[slot->value]->name = name;
    }
    return config->named.items[slot->value];
}

static void close_section(reader *state, const cursor *at)
{
    if (at->section && at->text == &at->section->own)
        at->section->closed_at = ++state->closed;
}

static void check_header(xr_config *config, const cursor *at, const xr_ltx_line *line)
{
    const char *const end = xr_end_of(line->statement);
    if (line->lacks_bracket) {
        xr_add_fault(config, XR_FAULT_SYNTAX, true, at->place,
                     "the section `%s` lacks its closing bracket, so the game aborts; add it",
                     xr_shown_name(config, line->name));
        return;
    }
    const xr_text rest = xr_trim(xr_between(xr_end_of(line->name) + 1, end));
    if (!line->value.data && rest.size > 0 && rest.data[0] == ':')
        xr_add_fault(config, XR_FAULT_SYNTAX, false, at->place,
                     "the section `%s` inherits nothing, as a blank comes before the colon; remove "
                     "the blank",
                     xr_shown_name(config, line->name));
}

static void add_parents(xr_config *config, const cursor *at, xr_text list)
{
    for (xr_text name; xr_next_ltx_item(&list, &name);) {
        if (name.size >= PARENT_BUFFER)
            xr_add_fault(config, XR_FAULT_NAME_LENGTH, true, at->place,
                         "the name of the inherited section has %zu bytes and overruns the "
                         "parser's buffer; shorten it to %d bytes",
                         name.size, PARENT_BUFFER - 1);
        else
            XR_APPEND(config->arena, at->text->parents,
                      (xr_parent){xr_copy(config->arena, name.data, name.size), at->place, NULL});
    }
}

static void report_duplicate(xr_config *config, const cursor *at, xr_text name)
{
    const xr_config_place first = at->section->own.place;
    const bool is_elsewhere = first.file != at->place.file && first.file->path;
    xr_add_fault(config, XR_FAULT_DUPLICATE_SECTION, true, at->place,
                 "the section `%s` is defined twice, so the game aborts; merge it with the one in "
                 "line %u%s%s, or rename one",
                 xr_shown_name(config, name), first.line, is_elsewhere ? " of " : "",
                 is_elsewhere ? xr_escaped(config->arena, first.file->path, XR_AS_UTF8) : "");
}

static void open_section(reader *state, cursor *at, const xr_ltx_line *line)
{
    xr_config *const config = state->config;
    close_section(state, at);
    xr_section *const section = at->section = section_named(config, line->name);
    const bool defines = line->action == XR_LTX_DEFINE;
    at->text = defines ? &section->own : &section->overrides;
    if (defines && section->own.place.file) {
        report_duplicate(config, at, line->name);
        at->text = XR_NEW(config->arena, xr_section_text, 1);
    } else if (defines) {
        section->opened_at = state->closed + 1;
    }
    if (!at->text->place.file)
        at->text->place = at->place;
    section->is_defined |= defines || line->action == XR_LTX_ENSURE;
    section->is_deleted |= line->action == XR_LTX_DELETE;
    config->uses_overrides |= !defines;
    state->definitions += defines;
    state->headers++;
    check_header(config, at, line);
    add_parents(config, at, line->value);
}

static void add_key(xr_config *config, const cursor *at, const xr_ltx_line *line)
{
    if (line->quotes != XR_QUOTES_PAIR)
        xr_add_fault(
            config, XR_FAULT_SYNTAX, line->quotes == XR_QUOTE_NEVER_CLOSED, at->place,
            "the value of `%s` opens a quote and does not close it, so %s; close the quote",
            xr_shown_name(config, line->name),
            line->quotes == XR_QUOTE_CUT_SHORT
                ? "every engine but OpenXRay takes the next lines for part of it"
                : "the game hangs or aborts");
    if (line->name.size == 0)
        return;
    xr_config_key *const key = XR_NEW(config->arena, xr_config_key, 1);
    *key = (xr_config_key){xr_copy(config->arena, line->name.data, line->name.size),
                           xr_ltx_value(config->arena, line), at->place};
    XR_APPEND(config->arena, at->text->keys, key);
}

/* Returns the text that is worth reading. */
static xr_text check_encoding(xr_config *config, const xr_config_file *file, xr_text text)
{
    const xr_config_place start = {file, 1};
    const xr_text unmarked = xr_skip_bom(text);
    if (xr_is_utf16((xr_bytes){(const uint8_t *)text.data, text.size})) {
        xr_add_fault(config, XR_FAULT_SYNTAX, true, start,
                     "the text is UTF-16, which the game cannot read; save it as Windows-1251");
        config->is_partial = true;
        return xr_text_of("");
    }
    if (unmarked.size == text.size || unmarked.size == 0 || !strchr("[#!@", unmarked.data[0]))
        return unmarked;
    xr_add_fault(config, XR_FAULT_SYNTAX, false, start,
                 "a byte order mark hides this line from the game; save the text as Windows-1251");
    return config->dialect->skips_byte_order_mark ? unmarked : text;
}

static void read_text(reader *state, const xr_config_file *file, xr_text bytes)
{
    xr_config *const config = state->config;
    const size_t definitions = state->definitions, headers = state->headers;
    xr_ltx_text text = {config->dialect, check_encoding(config, file, bytes), 0};
    cursor at = {.place.file = file};
    XR_APPEND(config->arena, config->files, file);
    xr_names_add(&state->states, file->name)->value = BEING_READ;
    state->bytes += bytes.size;
    state->depth++;
    for (xr_ltx_line line; xr_next_ltx_line(&text, &line);) {
        at.place.line = line.number;
        if (line.whole.size >= XR_LINE_BUFFER && !line.inner_comment.data)
            xr_add_fault(config, XR_FAULT_SYNTAX, true, at.place,
                         "the line has %zu bytes, so the game aborts; shorten it to %d bytes",
                         line.whole.size, XR_LINE_BUFFER - 1);
        if (line.kind == XR_LTX_INCLUDE)
            include(state, at.place, line.name);
        else if (line.kind == XR_LTX_HEADER)
            open_section(state, &at, &line);
        else if (line.kind == XR_LTX_KEY && at.section)
            add_key(config, &at, &line);
    }
    close_section(state, &at);
    state->depth--;
    xr_names_add(&state->states, file->name)->value = state->definitions > definitions
                                                          ? HAS_SECTIONS
                                                      : state->headers > headers ? HAS_OVERRIDES
                                                                                 : HAS_NO_HEADERS;
}

static const char *own_name(const char *name)
{
    return strrchr(name, '\\') ? strrchr(name, '\\') + 1 : name;
}

/* mod_system_x_y.ltx is not for system.ltx if there is a system_x.ltx beside them. */
static bool is_for_another_root(xr_config *config, const char *mod, size_t root_size)
{
    const char *const rest = own_name(mod) + strlen("mod_");
    for (const char *gap = strchr(rest + root_size + 1, '_'); gap; gap = strchr(gap + 1, '_')) {
        const char *const other =
            xr_sprintf(config->arena, "%.*s%.*s.ltx", (int)(own_name(mod) - mod), mod,
                       (int)(gap - rest), rest);
        if (config->source.find(config->source.context, other).count > 0)
            return true;
    }
    return false;
}

static void read_mod_files(reader *state, const xr_config_file *root)
{
    xr_config *const config = state->config;
    const char *const own = own_name(root->name), *const dot = strrchr(own, '.');
    if (!config->dialect->has_overrides || !config->source.find || !root->path || !dot)
        return;
    /* One pattern serves all the roots of a folder, so that the source can remember its files. */
    const xr_config_files mods =
        config->source.find(config->source.context,
                            xr_included_name(config->arena, root->name, xr_text_of("mod_*.ltx")));
    const char *const start = xr_sprintf(config->arena, "mod_%.*s_", (int)(dot - own), own);
    const xr_config_place from = {root, 1};
    for (size_t i = 0; i < mods.count; i++) {
        if (!xr_name_starts_with(own_name(mods.items[i].name), start) ||
            is_for_another_root(config, mods.items[i].name, (size_t)(dot - own)) ||
            !is_within_limits(state, from))
            continue;
        config->uses_overrides = true;
        read_file(state, &mods.items[i], from, short_name(mods.items[i].name));
    }
}

void xr_read_config(xr_config *config, const xr_config_file *root, xr_text text)
{
    reader state = {config, .states.arena = config->arena};
    config->positions.arena = config->arena;
    read_text(&state, root, text);
    read_mod_files(&state, root);
    xr_link_sections(config);
}
