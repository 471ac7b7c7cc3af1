#include "game/config_check.h"

#include "game/references.h"
#include "record/escape.h"

#include <stdarg.h>
#include <stdio.h>

static const char *copied(const xr_config_checker *config, xr_text text)
{
    const char *const copy = xr_copy(config->arena, text.data, text.size);
    return copy ? copy : "";
}

static const char *shown(const xr_config_checker *config, const char *name)
{
    return xr_escaped(config->arena, copied(config, (xr_text){name, strnlen(name, 100)}),
                      XR_AS_TEXT);
}

void xr_report_line(const xr_config_checker *config, const xr_config_text *text, const char *rule,
                    bool is_severe, const char *format, ...)
{
    char fault[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fault, sizeof fault, format, arguments);
    va_end(arguments);
    const char *const message =
        xr_sprintf(config->arena, "line %zu%s%s: %s", text->line, text->path ? " of " : "",
                   text->path ? text->path : "", fault);
    if (message)
        config->report(config->context, rule, is_severe, message);
}

/* A carriage return alone ends a line too. */
static xr_text take_line(xr_config_text *text)
{
    size_t size = 0;
    const xr_text rest = text->rest;
    while (size < rest.size && rest.data[size] != '\r' && rest.data[size] != '\n')
        size++;
    const size_t taken = xr_min(size + 1, rest.size);
    text->line = text->next_line;
    text->next_line += size < rest.size && rest.data[size] == '\n';
    text->rest = (xr_text){rest.data + taken, rest.size - taken};
    return (xr_text){rest.data, size};
}

static void include(xr_config_checker *config, const xr_config_text *text, xr_text name)
{
    const size_t room = config->game->include_buffer;
    const bool is_pattern = memchr(name.data, '*', name.size) != NULL;
    if (name.size == 0)
        xr_report_line(
            config, text, "userdata", true,
            "the #include names no file, so the game aborts; write the name in double quotes");
    else if (name.size >= room)
        xr_report_line(
            config, text, "name_length", true,
            "the name in the #include has %zu bytes and overruns the parser's buffer; shorten it "
            "to %zu",
            name.size, room - 1);
    else if (is_pattern)
        xr_report_line(
            config, text, "userdata", false,
            "only forks such as Anomaly's expand the * in an #include, and other engines abort; "
            "include each file by its name");
    if (name.size == 0 || is_pattern || !config->include || !config->include(config, text, name))
        config->is_partial = true;
}

static void end_section(xr_config_checker *config, const xr_config_text *text)
{
    xr_named *const entry = text->section ? xr_names_add(&config->sections, text->section) : NULL;
    if (entry && entry->value++ > 0)
        xr_report_line(
            config, &(xr_config_text){.line = text->section_line, .path = text->path}, "userdata",
            true,
            "the section `%s` is defined twice, so the game aborts; merge the two or rename one",
            shown(config, text->section));
}

/* The engine counts no empty name at the end of the list. */
static void check_parents(xr_config_checker *config, const xr_config_text *text, xr_text list)
{
    while (list.size > 0 && !config->is_partial) {
        const char *const parent = copied(config, xr_trim(xr_next_piece(&list, ',')));
        if (strlen(parent) >= XR_NAME_BUFFER)
            xr_report_line(config, text, "name_length", true,
                           "the name of the inherited section has %zu bytes and overruns the "
                           "parser's buffer; shorten it to %d",
                           strlen(parent), XR_NAME_BUFFER - 1);
        else if (!xr_names_find(&config->sections, parent))
            xr_report_line(
                config, text, "userdata", true,
                "the section `%s` inherits `%s`, which does not come before it, so the game "
                "aborts; define or include the parent first",
                shown(config, text->section), shown(config, parent));
    }
}

static void start_section(xr_config_checker *config, xr_config_text *text, xr_text statement)
{
    xr_text rest = {statement.data + 1, statement.size - 1};
    end_section(config, text);
    text->section = copied(config, xr_next_piece(&rest, ']'));
    text->section_line = text->line;
    if (!rest.data)
        xr_report_line(config, text, "userdata", true,
                       "the section `%s` lacks its closing bracket, so the game aborts; add it",
                       shown(config, text->section));
    else if (rest.size > 0 && rest.data[0] == ':')
        check_parents(config, text, (xr_text){rest.data + 1, rest.size - 1});
    else if (xr_trim(rest).size > 0 && xr_trim(rest).data[0] == ':')
        xr_report_line(
            config, text, "userdata", false,
            "the section `%s` inherits nothing, as a blank comes before the colon; remove the "
            "blank",
            shown(config, text->section));
}

static bool has_odd_quotes(xr_text text)
{
    bool is_odd = false;
    for (size_t i = 0; i < text.size; i++)
        is_odd ^= text.data[i] == '"';
    return is_odd;
}

static bool has_brackets(xr_text line)
{
    xr_next_piece(&line, '[');
    return line.data && memchr(line.data, ']', line.size);
}

/* After soc, a value with an open quote runs on over the following lines. */
static void check_value(xr_config_checker *config, xr_config_text *text, xr_text statement)
{
    const xr_text key = xr_trim(xr_next_piece(&statement, '='));
    if (!config->game->has_quoted_values || !has_odd_quotes(statement))
        return;
    xr_config_text ahead = *text;
    bool is_stopped = false;
    for (size_t size = statement.size; ahead.rest.size > 0 && !is_stopped;) {
        const xr_text line = take_line(&ahead);
        size += line.size + 1;
        is_stopped = has_brackets(line) || size >= XR_LINE_BUFFER;
        if (!is_stopped && has_odd_quotes(line)) {
            *text = ahead;
            return;
        }
    }
    xr_report_line(config, text, "userdata", !is_stopped,
                   "the value of `%s` opens a quote and does not close it, so %s; close the quote",
                   shown(config, copied(config, key)),
                   is_stopped ? "all but OpenXRay read on into what follows"
                              : "the game hangs or aborts");
}

void xr_check_config(xr_config_checker *config, xr_config_text *text)
{
    const xr_text unmarked = xr_skip_bom(text->rest);
    text->line = text->next_line = 1;
    if (unmarked.size < text->rest.size && unmarked.size > 0 && strchr("[#", unmarked.data[0]))
        xr_report_line(
            config, text, "userdata", false,
            "a byte order mark hides this line from the game; save the text as Windows-1251");
    while (text->rest.size > 0) {
        const xr_text line = take_line(text);
        const xr_text statement = xr_ltx_statement(
            (xr_text){line.data, strnlen(line.data, line.size)}, config->game->has_quoted_values);
        xr_text name;
        if (line.size >= XR_LINE_BUFFER)
            xr_report_line(config, text, "userdata", true,
                           "the line has %zu bytes, so the game aborts; shorten it to %d",
                           line.size, XR_LINE_BUFFER - 1);
        if (xr_ltx_include(statement, &name))
            include(config, text, name);
        else if (statement.size > 0 && statement.data[0] == '[')
            start_section(config, text, statement);
        else if (text->section)
            check_value(config, text, statement);
    }
    end_section(config, text);
}

void xr_check_userdata(xr_config_checker *config, const xr_node *userdata)
{
    const xr_node *const tail = xr_record(userdata, "raw");
    xr_buffer text = {0};
    XR_RECORDS (line, userdata, "text") {
        xr_puts(&text, line->text);
        xr_put_byte(&text, xr_record_from(line->next, "text") ? '\n' : '\0');
    }
    if (tail) /* the parser reads the whole chunk, and so goes on after the NUL */
        xr_put(&text, tail->data, tail->count);
    const size_t size = text.size;
    const char *const copy = size > 0 ? xr_copy(config->arena, text.data, size) : NULL;
    if (!config->game)
        config->game = xr_game_named(config->is_soc ? "soc" : "cop");
    config->sections.arena = config->arena;
    config->arena->failed |= text.failed;
    xr_buffer_free(&text);
    if (copy)
        xr_check_config(config, &(xr_config_text){.rest = {copy, size}, .folder = ""});
}
