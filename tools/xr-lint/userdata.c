/* A model's userdata and the files that it includes, read as the engine's config parser does. */
#include "lint.h"

#include "formats/edit.h"

enum { DEEPEST_INCLUDE = 32 };
typedef enum { UNREAD, BEING_READ, READ, READ_WITH_SECTIONS } include_state;

typedef struct {
    lint *file;
    const xr_node *userdata;
    xr_names sections; /* those that have ended; only they can be inherited */
    xr_names includes; /* by path, to an include_state */
    bool is_partial;   /* some include was not at hand, and may hold any section */
} parser;

/* One text, and the place that has been reached in it. */
typedef struct {
    xr_text rest;
    size_t line, next_line;
    const char *path;    /* NULL for the userdata itself */
    const char *folder;  /* in the configs */
    const char *section; /* the one that is open, or NULL */
    size_t depth;
} source;

static void parse(parser *config, source *text);

static const char *copied(const parser *config, xr_text text)
{
    const char *const copy = xr_copy(config->file->job->arena, text.data, text.size);
    return copy ? copy : "";
}

static const char *place_of(const parser *config, const source *text)
{
    const char *const place =
        xr_sprintf(config->file->job->arena, "line %zu%s%s", text->line, text->path ? " of " : "",
                   text->path ? shown_path(config->file, text->path) : "");
    return place ? place : "";
}

/* A message that starts with the line. */
#define SAY(config, text, rule, is_severe, format, ...)                                            \
    report((config)->file, rule, is_severe, (config)->userdata, "%s: " format,                     \
           place_of(config, text), __VA_ARGS__)

/* A carriage return alone ends a line too. */
static xr_text take_line(source *text)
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

static void read_included(parser *config, const source *text, const char *name,
                          const xr_asset_file *asset)
{
    xr_job *const job = config->file->job;
    const char *const slash = strrchr(name, '\\');
    const size_t sections = config->sections.count;
    xr_named *state = xr_names_add(&config->includes, asset->path);
    xr_bytes bytes;
    if (!state || state->value == READ)
        return;
    if (state->value == READ_WITH_SECTIONS) {
        SAY(config, text, "userdata", true,
            "`%s` is included twice, so the game aborts on its repeated sections; include it once",
            shown(config->file, name));
    } else if (state->value == BEING_READ || text->depth == DEEPEST_INCLUDE) {
        SAY(config, text, "userdata", true,
            "`%s` leads back to itself, so the game includes it until it crashes; remove this line",
            shown(config->file, name));
    } else if (xr_read_asset(asset, job->arena, &bytes, &job->error)) {
        state->value = BEING_READ;
        parse(config,
              &(source){.rest = {(const char *)bytes.data, bytes.size},
                        .path = asset->path,
                        .folder = copied(config, xr_between(name, slash ? slash + 1 : name)),
                        .depth = text->depth + 1});
        if ((state = xr_names_add(&config->includes, asset->path)))
            state->value = config->sections.count > sections ? READ_WITH_SECTIONS : READ;
    }
}

static void include(parser *config, const source *text, xr_text own)
{
    lint *const file = config->file;
    const size_t room = file->run->is_soc ? INCLUDE_BUFFER_IN_SOC : PATH_BUFFER;
    const char *const joined =
        xr_sprintf(file->job->arena, "%s%.*s", text->folder, (int)own.size, own.data);
    const char *const name =
        xr_with_backslashes(file->job->arena, xr_text_of(joined ? joined : ""));
    const bool is_one_file = own.size > 0 && !strchr(name, '*');
    const xr_asset_file *const asset = is_one_file ? find_asset(file, XR_REF_INCLUDE, name) : NULL;
    config->is_partial |= !asset;
    if (own.size == 0)
        SAY(config, text, "userdata", true, "%s",
            "the #include names no file, so the game aborts; write the name in double quotes");
    else if (own.size >= room)
        SAY(config, text, "name_length", true,
            "the name in the #include has %zu bytes and overruns the parser's buffer; shorten it "
            "to %zu",
            own.size, room - 1);
    if (asset)
        read_included(config, text, name, asset);
    else if (is_one_file && text->path && file->run->gamedata.given) /* see check_references */
        SAY(config, text, is_format(file, "ogf") ? "missing_file" : "missing_extra", true,
            "the included file `%s` is not found; add it, or name the place that has it with -G",
            shown(file, name));
}

static void end_section(parser *config, const source *text)
{
    xr_named *const entry = text->section ? xr_names_add(&config->sections, text->section) : NULL;
    if (entry && entry->value++ > 0)
        REPORT(config->file, "userdata", config->userdata,
               "the section `%s` is defined twice, so the game aborts; merge the two or rename one",
               shown(config->file, text->section));
}

/* The engine counts no empty name at the end of the list. */
static void check_parents(parser *config, const source *text, xr_text list)
{
    while (list.size > 0 && !config->is_partial) {
        const char *const parent = copied(config, xr_trim(xr_next_piece(&list, ',')));
        if (!xr_names_find(&config->sections, parent))
            SAY(config, text, "userdata", true,
                "the section `%s` inherits `%s`, which does not come before it, so the game "
                "aborts; define or include the parent first",
                shown(config->file, text->section), shown(config->file, parent));
    }
}

static void start_section(parser *config, source *text, xr_text statement)
{
    xr_text rest = {statement.data + 1, statement.size - 1};
    end_section(config, text);
    text->section = copied(config, xr_next_piece(&rest, ']'));
    if (!rest.data)
        SAY(config, text, "userdata", true,
            "the section `%s` lacks its closing bracket, so the game aborts; add it",
            shown(config->file, text->section));
    else if (rest.size > 0 && rest.data[0] == ':')
        check_parents(config, text, (xr_text){rest.data + 1, rest.size - 1});
    else if (xr_trim(rest).size > 0 && xr_trim(rest).data[0] == ':')
        SAY(config, text, "userdata", false,
            "the section `%s` inherits nothing, as a blank comes before the colon; remove the "
            "blank",
            shown(config->file, text->section));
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
static void check_value(parser *config, source *text, xr_text statement)
{
    const xr_text key = xr_trim(xr_next_piece(&statement, '='));
    if (config->file->run->is_soc || !has_odd_quotes(statement))
        return;
    source ahead = *text;
    bool is_stopped = false;
    for (size_t size = statement.size; ahead.rest.size > 0 && !is_stopped;) {
        const xr_text line = take_line(&ahead);
        size += line.size + 1;
        is_stopped = has_brackets(line) || size >= LINE_BUFFER;
        if (!is_stopped && has_odd_quotes(line)) {
            *text = ahead;
            return;
        }
    }
    SAY(config, text, "userdata", !is_stopped,
        "the value of `%s` opens a quote and does not close it, so %s; close the quote",
        shown(config->file, copied(config, key)),
        is_stopped ? "all but OpenXRay read on into what follows" : "the game hangs or aborts");
}

static void parse(parser *config, source *text)
{
    const xr_text unmarked = xr_skip_bom(text->rest);
    text->line = text->next_line = 1;
    if (unmarked.size < text->rest.size && unmarked.size > 0 && strchr("[#", unmarked.data[0]))
        SAY(config, text, "userdata", false, "%s",
            "a byte order mark hides this line from the game; save the text as Windows-1251");
    while (text->rest.size > 0) {
        const xr_text line = take_line(text);
        const xr_text statement = xr_ltx_statement(line, !config->file->run->is_soc);
        xr_text name;
        if (line.size >= LINE_BUFFER)
            SAY(config, text, "userdata", true,
                "the line has %zu bytes, so the game aborts; shorten it to %d", line.size,
                LINE_BUFFER - 1);
        if (xr_ltx_include(statement, &name))
            include(config, text, name);
        else if (statement.size > 0 && statement.data[0] == '[')
            start_section(config, text, statement);
        else if (text->section)
            check_value(config, text, statement);
    }
    end_section(config, text);
}

void check_userdata(lint *file)
{
    xr_arena *const arena = file->job->arena;
    parser config = {
        file, xr_branch(file->root, "userdata"), {.arena = arena}, {.arena = arena}, false};
    xr_buffer text = {0};
    XR_RECORDS (line, config.userdata, "text")
        xr_putf(&text, "%s\n", line->text);
    if (text.size > 0)
        parse(&config, &(source){.rest = xr_text_of(xr_keep_string(arena, &text)), .folder = ""});
}
