/* --why prints what uses one file. It reads the same files as --unused, and asks of each by itself
 * whether it would keep that one. */
#include "deps.h"

#include "cli/listed_path.h"
#include "formats/ltx_assets.h"
#include "game/gamedata_root.h"
#include "record/escape.h"

typedef struct {
    xr_job *job;
    const char *user; /* the path of the file that is being read */
    xr_surroundings around;
    xr_arena *arena;
    bool is_text; /* its places are lines, and not record paths */
} inquiry;

void print_use(xr_job *job, const char *user, xr_text kind, const char *name, const char *place)
{
    deps *const run = job->context;
    xr_put_listed_path(job->out, user);
    xr_putf(job->out, "\t%.*s\t", XR_SHOW(kind));
    xr_put_cell(job->out, xr_text_of(name), XR_AS_ASSET);
    xr_putf(job->out, "\t%s\n", place);
    run->use_count++;
}

static bool has_file(xr_assets files, const char *name)
{
    for (size_t i = 0; i < files.count; i++)
        if (xr_same_name(files.items[i]->name, name))
            return true;
    return false;
}

static void print_if_it_leads_there(void *context, const xr_reference *reference)
{
    inquiry *const asked = context;
    const deps *const run = asked->job->context;
    xr_meaning meanings[XR_KINDS_OF_WORD] = {{.kind = reference->kind}};
    xr_error ignored = {0}; /* the folders have been read already */
    size_t count = 0;
    if (reference->kind == XR_REF_WORD)
        count = xr_find_meanings(&asked->around, reference->name, asked->arena, meanings, &ignored);
    else if (xr_names_a_file(reference))
        count = xr_resolve_with_numbers(&asked->around, reference, asked->arena, &meanings->files,
                                        &ignored);
    for (size_t i = 0; i < count; i++) {
        if (!has_file(meanings[i].files, run->why))
            continue;
        const char *const place = asked->is_text || !reference->node
                                      ? xr_sprintf(asked->arena, "%u", reference->line)
                                      : xr_path_of(asked->arena, reference->node);
        print_use(asked->job, asked->user, xr_word_at(XR_REFERENCE_KINDS, reference->kind),
                  reference->name, place);
    }
}

/* usage_of goes only by the Latin letters and the digits of a name, of which it may have none. */
static bool has_other_letters_of(xr_arena *arena, xr_bytes bytes, const char *name)
{
    const char *start = name, *end;
    while (*start && (uint8_t)*start < 0x80)
        start++;
    for (end = start; (uint8_t)*end >= 0x80;)
        end++;
    if (start == end)
        return true;
    xr_buffer text = {0};
    xr_put_caseless(&text, (xr_text){(const char *)bytes.data, bytes.size});
    const char *const letters = xr_caseless(arena, xr_between(start, end));
    const bool found = text.size > 0 && memmem(text.data, text.size, letters, strlen(letters));
    xr_buffer_free(&text);
    return found;
}

void print_uses(xr_job *job, const xr_file *file, const mentions *named, xr_arena *arena)
{
    deps *const run = job->context;
    const size_t before = run->use_count;
    inquiry asked = {
        job, file->name, {.game = run->why_places}, arena, xr_is_of_kind(file, XR_KIND_CONFIG)};
    const xr_reference_visitor visitor = {arena, print_if_it_leads_there, .context = &asked};
    const char *const inside = xr_path_in_gamedata(file->name);
    if (inside && xr_name_starts_with(inside, "levels/") && strchr(inside + strlen("levels/"), '/'))
        asked.around.level_name =
            xr_copy(arena, inside, (size_t)(strchr(inside + strlen("levels/"), '/') - inside));
    if (!xr_refer_in_lua_or_xml(&visitor, file->name, file->bytes) && file->tree.root)
        xr_each_reference(file, &visitor);
    if (asked.is_text && run->use_count == before)
        xr_refer_to_ltx_words(&visitor,
                              (xr_text){(const char *)file->bytes.data, file->bytes.size});
    const usage found = run->use_count > before ? UNUSED : usage_of(named, run->why);
    if (found != UNUSED && has_other_letters_of(arena, file->bytes, run->why))
        print_use(job, file->name, xr_text_of(found == USED ? "mention" : "stem"), run->why, "-");
}

const char *name_for_why(xr_arena *arena, const char *operand)
{
    char real[XR_PATH_SIZE];
    const char *const typed = xr_name_from_disk(arena, operand);
    const char *const path = xr_name_for_disk(arena, typed ? typed : "");
    const char *inside = xr_find_name_in_path(arena, path);
    if (!inside && xr_os_real_path(path, real))
        inside = xr_find_name_in_path(arena, real);
    const char *const name = inside ? xr_name_from_disk(arena, inside) : NULL;
    xr_asset_name tidy;
    return name && xr_tidy_name(name, &tidy) ? xr_sprintf(arena, "%s", tidy.text) : NULL;
}
