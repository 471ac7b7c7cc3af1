#include "folder_ties.h"

#include "base/path.h"
#include "formats/omf.h"

typedef struct {
    const xr_asset_file *versions[VERSIONS];
    const char *name, *key; /* the second is in lower case */
    uint8_t changed;        /* the sides that have a say in the file */
    uint8_t takers;         /* those that delete it, or give an .omf other bones */
} folder_file;

typedef struct {
    xr_tool *tool;
    xr_arena scratch; /* emptied after each file */
    version winner;
    folder_file *files;
    size_t count;
    xr_names numbers; /* for each key, the position of its file, counted from 1 */
    const char **causes;
    size_t conflicts;
} folders;

/* A file that cannot be read counts as empty here. It is reported when it is merged. */
static xr_bytes read_version(folders *all, const folder_file *own, version side)
{
    xr_bytes bytes = {0};
    if (!own->versions[side] ||
        !xr_read_asset(own->versions[side], &all->scratch, &bytes, &(xr_error){0}))
        return (xr_bytes){(const uint8_t *)"", 0};
    return bytes;
}

static xr_file decode_version(folders *all, const folder_file *own, version side)
{
    xr_file file = {own->name, .bytes = read_version(all, own, side)};
    file.format = xr_find_format(&all->tool->formats, xr_identify(file.bytes, file.name));
    xr_decode_file(&file, &all->scratch);
    return file;
}

static xr_strings bones_of(folders *all, const folder_file *own, version side)
{
    return xr_bone_names(&all->scratch, decode_version(all, own, side).tree.root);
}

static bool have_same_bones(folders *all, const folder_file *own, version a, version b)
{
    const xr_strings first = bones_of(all, own, a), second = bones_of(all, own, b);
    for (size_t i = 0; i < xr_max(first.count, second.count); i++)
        if (first.count != second.count || !xr_same_name(first.items[i], second.items[i]))
            return false;
    return true;
}

static bool are_same(folders *all, const folder_file *own, version a, version b)
{
    if (!own->versions[a] || !own->versions[b] || own->versions[a] == own->versions[b])
        return own->versions[a] == own->versions[b];
    return xr_same_bytes(read_version(all, own, a), read_version(all, own, b));
}

static void find_changes(folders *all, folder_file *own)
{
    if (are_same(all, own, OURS, THEIRS))
        return;
    for (version side = OURS; side <= THEIRS; side++) {
        if (are_same(all, own, BASE, side))
            continue;
        own->changed |= (uint8_t)side;
        if (!own->versions[side] || (own->versions[BASE] && xr_has_extension(own->name, ".omf") &&
                                     !have_same_bones(all, own, BASE, side)))
            own->takers |= (uint8_t)side;
    }
}

static void overrule(folders *all, folder_file *own, const char *cause)
{
    if (!own->changed || all->causes[own - all->files])
        return;
    all->causes[own - all->files] = cause;
    all->conflicts++;
    own->changed |= (uint8_t)all->winner;
    if (all->winner != BASE && !own->versions[all->winner])
        own->takers |= (uint8_t)all->winner;
}

/* If the other side wins such an .omf, the models that were changed to fit it must give way too. */
static void check_motions(folders *all, folder_file *own)
{
    if (own->changed != BOTH || !own->takers || !own->versions[OURS] || !own->versions[THEIRS] ||
        have_same_bones(all, own, OURS, THEIRS))
        return;
    overrule(all, own, "both sides change the file, and it has other bones on each");
    own->takers |= (uint8_t)all->winner;
}

static folder_file *find_file(folders *all, const char *key)
{
    const xr_named *const number = xr_names_find(&all->numbers, key);
    return number ? &all->files[number->value - 1] : NULL;
}

/* The files of each list come from one run of a compiler, and refer to one another by number. */
static void check_level(folders *all, const folder_file *own)
{
    static const char *const builds[] = {"level,level.geom,level.geomx,level.cform",
                                         "level.graph,level.ai,level.gct"};
    for (size_t i = 0; i < XR_COUNT(builds); i++) {
        if (!own->changed || xr_word_index(builds[i], xr_text_of(xr_base_name(own->key))) < 0)
            continue;
        for (xr_text rest = xr_text_of(builds[i]); rest.data;) {
            const xr_text name = xr_next_piece(&rest, ',');
            folder_file *const other =
                find_file(all, xr_sprintf(&all->scratch, "%s%.*s",
                                          xr_folder_of(&all->scratch, own->key), XR_SHOW(name)));
            if (!other || other == own || !other->changed ||
                (own->changed | other->changed) != BOTH)
                continue;
            const char *const cause = xr_sprintf(
                &all->tool->arena, "the sides change %s and %s, which must come from one build",
                own->name, other->name);
            overrule(all, other, cause);
            overrule(all, find_file(all, own->key), cause);
        }
    }
}

static folder_file *find_target(folders *all, const xr_reference *reference)
{
    static const struct {
        xr_reference_kind kind;
        const char *folder, *extension;
    } places[] = {
        {XR_REF_TEXTURE, "textures", ".dds"}, {XR_REF_BUMP, "textures", ".dds"},
        {XR_REF_DETAIL, "textures", ".dds"},  {XR_REF_FRAME, "textures", ".dds"},
        {XR_REF_MOTIONS, "meshes", ".omf"},   {XR_REF_LOD, "meshes", ".ogf"},
        {XR_REF_MODEL, "meshes", ".ogf"},     {XR_REF_SOUND, "sounds", ".ogg"},
        {XR_REF_ANIMATION, "anims", ".anm"},  {XR_REF_POST_PROCESS, "anims", ".ppe"},
        {XR_REF_INCLUDE, "config", ".ltx"},   {XR_REF_INCLUDE, "configs", ".ltx"},
        {XR_REF_CONFIG, "config", ".ltx"},    {XR_REF_CONFIG, "configs", ".ltx"},
    };
    folder_file *found = NULL;
    for (size_t i = 0; i < XR_COUNT(places) && !found; i++) {
        if (places[i].kind != reference->kind)
            continue;
        const bool is_whole = xr_has_extension(reference->name, places[i].extension);
        const char *const name = xr_sprintf(&all->scratch, "%s/%s%s", places[i].folder,
                                            reference->name, is_whole ? "" : places[i].extension);
        found = find_file(all, xr_caseless(&all->scratch, xr_text_of(name)));
    }
    return found;
}

/* The files that one version of a file needs, and that some side takes away. */
typedef struct {
    folders *all;
    xr_names keys;
    folder_file **items;
    size_t count;
} needs;

static void note_need(void *context, const xr_reference *reference)
{
    needs *const list = context;
    folder_file *const target = find_target(list->all, reference);
    if (target && target->takers && reference->need == XR_REQUIRED &&
        xr_names_add(&list->keys, target->key)->value++ == 0)
        XR_APPEND(&list->all->scratch, *list, target);
}

static needs needs_of(folders *all, const folder_file *own, version side)
{
    needs list = {all, .keys.arena = &all->scratch};
    if (!own->versions[side] || !xr_has_known_extension(own->name))
        return list;
    xr_file file = decode_version(all, own, side);
    file.name = xr_join_path(&all->scratch, "gamedata", own->name);
    xr_each_reference(&file, &(xr_reference_visitor){&all->scratch, note_need, .context = &list});
    return list;
}

/* A need that the base has too is the other side's to mend, as long as that side keeps the file. */
static void check_needs(folders *all, folder_file *own, version side)
{
    const version other = other_side(side);
    const needs list = needs_of(all, own, side);
    if (list.count == 0)
        return;
    const bool is_whole =
        !own->versions[other] || (all->causes[own - all->files] && all->winner == side);
    const needs of_base = needs_of(all, own, BASE), of_other = needs_of(all, own, other);
    for (size_t i = 0; i < list.count; i++) {
        folder_file *const target = list.items[i];
        const bool is_new = is_whole || !(xr_names_find(&of_base.keys, target->key) ||
                                          xr_names_find(&of_other.keys, target->key));
        const bool has_lost_its_motions = all->winner == other && target->takers == BOTH &&
                                          !have_same_bones(all, own, OURS, THEIRS);
        if (!(target->takers & other) || !target->versions[side] ||
            !(is_new || has_lost_its_motions))
            continue;
        const char *const cause =
            xr_sprintf(&all->tool->arena, "in %s, %s needs %s, which %s %s", side_name(side),
                       own->name, target->name, side_name(other),
                       target->versions[other] ? "has made for other bones" : "deletes");
        if (all->winner != other)
            overrule(all, target, cause);
        if (all->winner != side)
            overrule(all, own, cause);
    }
}

static void check_files(folders *all)
{
    uint8_t takers = 0;
    for (size_t i = 0; i < all->count; i++)
        takers |= all->files[i].takers;
    for (folder_file *own = all->files; own < all->files + all->count; own++) {
        check_level(all, own);
        check_motions(all, own);
        for (version side = OURS; side <= THEIRS; side++)
            if (own->changed & side && takers & other_side(side))
                check_needs(all, own, side);
        xr_arena_reset(&all->scratch);
    }
}

const char **find_folder_conflicts(xr_tool *tool, const xr_version_list *list, version winner,
                                   bool overlay)
{
    xr_arena *const arena = &tool->arena;
    folders all = {tool,
                   .winner = winner,
                   .files = XR_NEW(arena, folder_file, list->count),
                   .count = list->in_folders ? list->count : 0,
                   .numbers.arena = arena,
                   .causes = XR_NEW(arena, const char *, list->count)};
    for (size_t i = 0; i < all.count; i++) {
        const xr_versions *const given = &list->items[i];
        folder_file *const own = &all.files[i];
        for (size_t j = 0; j < VERSIONS; j++) {
            own->versions[j] = given->files[j] || !overlay ? given->files[j] : given->files[BASE];
            own->name = own->name ? own->name : given->names[j];
        }
        own->key = xr_caseless(arena, xr_text_of(own->name));
        xr_names_add(&all.numbers, own->key)->value = (uint32_t)i + 1;
        find_changes(&all, own);
        xr_arena_reset(&all.scratch);
    }
    /* A file that is settled may bring back needs of its own. */
    for (size_t known = SIZE_MAX; known != all.conflicts;) {
        known = all.conflicts;
        check_files(&all);
    }
    xr_arena_free(&all.scratch);
    return all.causes;
}
