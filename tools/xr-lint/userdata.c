/* Checks the userdata of a model, which is LTX text, together with the files that it includes.
 * game/config_check.h finds the faults; this file finds the included files for it. */
#include "lint.h"

#include "game/config_check.h"

enum { DEEPEST_INCLUDE = 32 };
typedef enum { UNREAD, BEING_READ, READ, READ_WITH_SECTIONS } include_state;

typedef struct {
    lint *file;
    xr_names includes; /* the include_state of each path */
} reading;

static void report_fault(void *context, const char *rule_name, bool is_severe, const char *message)
{
    const reading *const read = context;
    report(read->file, rule_name, is_severe, xr_branch(read->file->root, "userdata"), "%s",
           message);
}

static void read_included(xr_config_checker *config, const xr_config_text *text, const char *name,
                          const xr_asset_file *asset)
{
    reading *const read = config->context;
    const char *const slash = strrchr(name, '\\');
    const char *const folder = xr_copy(config->arena, name, slash ? (size_t)(slash + 1 - name) : 0);
    const size_t sections = config->sections.count;
    xr_named *state = xr_names_add(&read->includes, asset->path);
    xr_bytes bytes;
    if (state->value == READ)
        return;
    if (state->value == READ_WITH_SECTIONS) {
        xr_report_line(
            config, text, "userdata", true,
            "`%s` is included twice, so the game aborts on its repeated sections; include it once",
            escaped(read->file, name));
    } else if (state->value == BEING_READ || text->depth == DEEPEST_INCLUDE) {
        xr_report_line(
            config, text, "userdata", true,
            "`%s` leads back to itself, so the game includes it until it crashes; remove this line",
            escaped(read->file, name));
    } else if (xr_read_asset(asset, config->arena, &bytes, &read->file->job->error)) {
        state->value = BEING_READ;
        xr_check_config(config, &(xr_config_text){.rest = {(const char *)bytes.data, bytes.size},
                                                  .path = escaped_path(read->file, asset->path),
                                                  .folder = folder,
                                                  .depth = text->depth + 1});
        state = xr_names_add(&read->includes, asset->path); /* the table may have moved */
        state->value = config->sections.count > sections ? READ_WITH_SECTIONS : READ;
    }
}

static bool include(xr_config_checker *config, const xr_config_text *text, xr_text own)
{
    lint *const file = ((reading *)config->context)->file;
    const char *const joined =
        xr_sprintf(config->arena, "%s%.*s", text->folder, (int)own.size, own.data);
    const char *const name = xr_with_backslashes(config->arena, xr_text_of(joined));
    const xr_asset_file *const asset = find_asset(file, XR_REF_INCLUDE, name);
    if (asset)
        read_included(config, text, name, asset);
    else if (text->path && file->run->gamedata.given) /* references.c reports the others */
        xr_report_line(config, text, is_format(file, "ogf") ? "missing_file" : "missing_extra",
                       true,
                       "the included file `%s` is not found, so the game aborts; add it, or name "
                       "the place that has it with -G",
                       escaped(file, name));
    return asset != NULL;
}

void check_userdata(lint *file)
{
    reading read = {file, {.arena = file->arena}};
    xr_check_userdata(&(xr_config_checker){.arena = file->arena,
                                           .game = file->game,
                                           .report = report_fault,
                                           .include = include,
                                           .context = &read},
                      xr_branch(file->root, "userdata"));
}
