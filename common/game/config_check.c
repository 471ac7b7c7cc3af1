#include "game/config_check.h"

#include "game/references.h"
#include "record/escape.h"

#include <stdarg.h>
#include <stdio.h>

static const char *escaped(const xr_config_checker *config, xr_text name)
{
    return xr_escaped(config->arena, xr_copy(config->arena, name.data, xr_min(name.size, 100)),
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
    config->report(config->context, rule, is_severe,
                   xr_sprintf(config->arena, "line %zu%s%s: %s", text->line,
                              text->path ? " of " : "", text->path ? text->path : "", fault));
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

static void check_include(xr_config_checker *config, const xr_config_text *text, xr_text name)
{
    const size_t room = config->game->dialect->include_buffer;
    const bool is_pattern = memchr(name.data, '*', name.size) != NULL;
    if (name.size == 0)
        xr_report_line(
            config, text, "userdata", true,
            "the #include names no file, so the game aborts; write the name in double quotes");
    else if (name.size >= room)
        xr_report_line(config, text, "name_length", true,
                       "the name in the #include has %zu bytes and overruns the parser's buffer; "
                       "shorten it to %zu bytes",
                       name.size, room - 1);
    else if (is_pattern)
        xr_report_line(config, text, "userdata", false,
                       "only forks such as Anomaly's expand the * in an #include, and other "
                       "engines abort; include each file by its name");
    if (name.size == 0 || is_pattern || !config->include || !config->include(config, text, name))
        config->is_partial = true;
}

static void end_section(xr_config_checker *config, const xr_config_text *text)
{
    if (text->section && xr_names_add(&config->sections, text->section)->value++ > 0)
        xr_report_line(
            config, &(xr_config_text){.line = text->section_line, .path = text->path}, "userdata",
            true,
            "the section `%s` is defined twice, so the game aborts; merge the two or rename one",
            escaped(config, xr_text_of(text->section)));
}

/* The engine ignores an empty name at the end of the list of parents. */
static void check_parents(xr_config_checker *config, const xr_config_text *text, xr_text list)
{
    while (list.size > 0 && !config->is_partial) {
        const xr_text parent = xr_trim(xr_next_piece(&list, ','));
        if (parent.size >= XR_NAME_BUFFER)
            xr_report_line(config, text, "name_length", true,
                           "the name of the inherited section has %zu bytes and overruns the "
                           "parser's buffer; shorten it to %d bytes",
                           parent.size, XR_NAME_BUFFER - 1);
        else if (!xr_names_find(&config->sections,
                                xr_copy(config->arena, parent.data, parent.size)))
            xr_report_line(config, text, "userdata", true,
                           "the section `%s` inherits `%s`, which does not come before it, so the "
                           "game aborts; define or include the parent first",
                           escaped(config, xr_text_of(text->section)), escaped(config, parent));
    }
}

static void start_section(xr_config_checker *config, xr_config_text *text, xr_text statement)
{
    xr_text rest = {statement.data + 1, statement.size - 1};
    const xr_text name = xr_next_piece(&rest, ']');
    end_section(config, text);
    text->section = xr_copy(config->arena, name.data, name.size);
    text->section_line = text->line;
    if (!rest.data)
        xr_report_line(config, text, "userdata", true,
                       "the section `%s` lacks its closing bracket, so the game aborts; add it",
                       escaped(config, name));
    else if (rest.size > 0 && rest.data[0] == ':')
        check_parents(config, text, (xr_text){rest.data + 1, rest.size - 1});
    else if (xr_trim(rest).size > 0 && xr_trim(rest).data[0] == ':')
        xr_report_line(config, text, "userdata", false,
                       "the section `%s` inherits nothing, as a blank comes before the colon; "
                       "remove the blank",
                       escaped(config, name));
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

/* A value with an open quote runs on over the following lines, in the games that have quotes. */
static void check_value(xr_config_checker *config, xr_config_text *text, xr_text statement)
{
    const xr_text key = xr_trim(xr_next_piece(&statement, '='));
    if (config->game->dialect->quotes == XR_QUOTES_ARE_TEXT || !has_odd_quotes(statement))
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
                   escaped(config, key),
                   is_stopped ? "every engine but OpenXRay takes the next lines for part of it"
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
        const xr_text statement =
            xr_ltx_statement((xr_text){line.data, strnlen(line.data, line.size)},
                             config->game->dialect->quotes != XR_QUOTES_ARE_TEXT);
        xr_text name;
        if (line.size >= XR_LINE_BUFFER)
            xr_report_line(config, text, "userdata", true,
                           "the line has %zu bytes, so the game aborts; shorten it to %d bytes",
                           line.size, XR_LINE_BUFFER - 1);
        if (xr_ltx_include(statement, &name))
            check_include(config, text, name);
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
    const xr_text whole = {xr_copy(config->arena, text.data, text.size), text.size};
    xr_buffer_free(&text);
    config->sections.arena = config->arena;
    xr_check_config(config, &(xr_config_text){.rest = whole, .folder = ""});
}
