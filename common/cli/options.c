#include "cli/options.h"

#include "base/memory.h"
#include "base/parse_number.h"
#include "base/path.h"
#include "cli/message.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_OPTIONS = 32, FIRST_LONG = 256, HELP = 1000, VERSION, HELP_COLUMN = 28 };

void xr_usage_error(const xr_tool *tool, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    xr_vprint_message(tool, format, arguments);
    va_end(arguments);
    fprintf(stderr, "usage: %s %s\nTry `%s --help`.\n", tool->name, tool->usage, tool->name);
    exit(XR_EXIT_USAGE);
}

static _Noreturn void exit_after_printing(const xr_tool *tool)
{
    if (fflush(stdout) == 0)
        exit(XR_EXIT_OK);
    perror(tool->name);
    exit(XR_EXIT_BAD_INPUT);
}

static void print_option(const xr_option *option)
{
    int width = option->letter ? printf("  -%c, ", option->letter) : printf("      ");
    width += printf("--%s%s%s", option->name, option->argument ? " " : "",
                    option->argument ? option->argument : "");
    printf("%*s  %s\n", width < HELP_COLUMN ? HELP_COLUMN - width : 0, "", option->help);
}

static _Noreturn void print_help(const xr_tool *tool, const xr_option *options)
{
    printf("usage: %s %s\n%s\n\n", tool->name, tool->usage, tool->summary);
    bool takes_format = false;
    for (const xr_option *option = options; option->name; option++) {
        print_option(option);
        takes_format |= option->letter == 'f';
    }
    print_option(&(xr_option){.name = "help", .help = "show this help"});
    print_option(&(xr_option){.name = "version", .help = "show the version"});
    if (takes_format) {
        printf("\nformats:");
        for (const xr_format *const *format = tool->formats.items; *format; format++)
            printf(" %s", (*format)->name);
        printf("\n");
    }
    printf("\nexample:\n  %s\n", tool->example);
    exit_after_printing(tool);
}

/* Returns the allowed value that matches in any case, as the table spells it. */
static const char *choose(xr_tool *tool, const xr_option *option, const char *value)
{
    for (xr_text rest = xr_text_of(option->argument); rest.data;) {
        const xr_text choice = xr_next_piece(&rest, '|');
        if (xr_is_any_case(choice, value))
            return xr_copy(&tool->arena, choice.data, choice.size);
    }
    xr_usage_error(tool, "--%s takes %s, not `%s`", option->name, option->argument, value);
}

static void add_glob(xr_arena *arena, xr_globs *globs, const char *glob)
{
    globs->index.arena = arena;
    globs->count++;
    xr_index_pattern(&globs->index, xr_caseless(arena, xr_text_of(glob)),
                     xr_copy(arena, glob, strlen(glob)));
}

static void take_value(xr_tool *tool, const xr_option *option, const char *value)
{
    const xr_text kind = xr_text_of(option->argument ? option->argument : "");
    const bool names_file = xr_word_index("FILE,MODEL,PLACE,SCRIPT", kind) >= 0;
    if (names_file || xr_is(kind, "DIR"))
        value = xr_typed_path(&tool->arena, xr_text_of(value));
    if (option->argument && strchr(option->argument, '|'))
        value = choose(tool, option, value);
    if (option->flag)
        *option->flag = true;
    if (option->text)
        *option->text = value;
    if (option->take)
        option->take(option->context, option->name, value);
    if (option->number &&
        xr_parse_integer(xr_text_of(value), 0, INT64_MAX, option->number) != XR_PARSED)
        xr_usage_error(tool, "--%s takes a whole number, not `%s`", option->name, value);
    if (option->globs)
        add_glob(&tool->arena, option->globs, value);
    if (option->list)
        XR_APPEND(&tool->arena, *option->list, value);
    if (names_file && option->letter != 'o')
        XR_APPEND(&tool->arena, tool->option_files, value);
}

static void check_shared_options(xr_tool *tool)
{
    if ((tool->output != NULL) + (tool->directory != NULL) + tool->in_place > 1)
        xr_usage_error(tool, "-o, -C and -i exclude one another");
    if ((tool->output && !tool->output[0]) || (tool->directory && !tool->directory[0]))
        xr_usage_error(tool, "the name after -o or -C is empty");
    tool->format = tool->format_name ? xr_signature_named(xr_text_of(tool->format_name)) : NULL;
    if (tool->format_name && !tool->format)
        xr_usage_error(tool, "there is no format `%s`; --help lists them", tool->format_name);
}

/* Returns what getopt_long gives for this option. */
static int code_of(const xr_option *options, size_t index)
{
    return options[index].letter ? options[index].letter : FIRST_LONG + (int)index;
}

void xr_parse_options(xr_tool *tool, const xr_option *options, int argc, char **argv)
{
    struct option longs[MOST_OPTIONS + 3] = {{"help", no_argument, NULL, HELP},
                                             {"version", no_argument, NULL, VERSION}};
    char shorts[2 * MOST_OPTIONS + 2] = ":";
    char *letter = shorts + 1;
    xr_program_name = tool->name;
    for (size_t i = 0; i < MOST_OPTIONS && options[i].name; i++) {
        longs[i + 2] = (struct option){options[i].name, options[i].argument != NULL, NULL,
                                       code_of(options, i)};
        if (options[i].letter)
            *letter++ = options[i].letter;
        if (options[i].letter && options[i].argument)
            *letter++ = ':';
    }
    for (int code; (code = getopt_long(argc, argv, shorts, longs, NULL)) != -1;) {
        if (code == HELP)
            print_help(tool, options);
        if (code == VERSION) {
            printf("%s " XR_VERSION "\n", tool->name);
            exit_after_printing(tool);
        }
        if (code == ':')
            xr_usage_error(tool, "%s needs a value", argv[optind - 1]);
        if (code == '?' && optopt > 0 && optopt < FIRST_LONG && !strchr(shorts + 1, optopt))
            xr_usage_error(tool, "there is no option -%c", optopt);
        if (code == '?')
            xr_usage_error(tool, "there is no option %s", argv[optind - 1]);
        for (size_t i = 0; options[i].name; i++)
            if (code_of(options, i) == code)
                take_value(tool, &options[i], optarg);
    }
    for (int i = optind; i < argc; i++) {
        if (tool->operands.count < tool->word_operands)
            XR_APPEND(&tool->arena, tool->operands, argv[i]);
        else
            xr_add_typed_paths(&tool->arena, argv[i], &tool->operands);
    }
    check_shared_options(tool);
}

const char *xr_take_operand(xr_tool *tool, const char *what)
{
    if (tool->operands.count == 0)
        xr_usage_error(tool, "%s is missing", what);
    tool->operands.count--;
    return *tool->operands.items++;
}

double xr_positive_number(const xr_tool *tool, const char *name, const char *value,
                          double otherwise)
{
    double number = otherwise;
    if (value && (xr_parse_double(xr_text_of(value), &number) != XR_PARSED ||
                  !(number >= 1e-6 && number <= 1e6)))
        xr_usage_error(tool, "--%s takes a number from 0.000001 to 1000000, not `%s`", name, value);
    return number;
}

static bool matches(void *glob, const char *cp1251)
{
    xr_buffer name = {0};
    xr_put_as_utf8(&name, xr_text_of(cp1251));
    const bool is_match = xr_glob(glob, xr_buffer_string(&name));
    xr_buffer_free(&name);
    return is_match;
}

bool xr_is_selected(xr_globs globs, const char *cp1251)
{
    return globs.count == 0 || xr_test_patterns(&globs.index, cp1251, matches);
}
