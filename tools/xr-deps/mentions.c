/* Decides for --unused whether anything names an asset. Scripts and configs name files in
 * many ways, so every word that was read counts. In doubt a file is taken for used, since the user
 * may delete whatever is listed as unused. */
#include "deps.h"

#include "game/asset_name.h"

/* In a binary file, up to this many bytes before a name may happen to be letters. */
enum { MOST_JUNK = 4, MOST_JUNK_BEFORE_FOLDER = 32 };

/* Any other character separates words, in a text and in a file's name alike. So a name with spaces
 * or Cyrillic letters is found whatever its quoting and encoding. */
static bool is_in_word(uint8_t c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
           c == '#' || c == '\\' || c == '/';
}

static bool starts_comment(xr_text text)
{
    return text.size >= 2 && text.data[0] == '/' && text.data[1] == '/';
}

/* Takes the next word off `rest`, in lower case and with single backslashes. False at the end. */
static bool next_word(xr_text *rest, xr_asset_name *word)
{
    size_t size = 0;
    for (; rest->size > 0; rest->data++, rest->size--) {
        const uint8_t c = xr_fold((uint8_t)rest->data[0]);
        if (!is_in_word(c) || starts_comment(*rest)) {
            if (size > 0)
                break;
        } else if (size < XR_LONGEST_ASSET_NAME &&
                   (c != '\\' || (size > 0 && word->text[size - 1] != '\\'))) {
            word->text[size++] = (char)c;
        }
    }
    word->text[size] = '\0';
    return size > 0;
}

/* Whether the text after a word adds to it, as in "skin_" .. n, "skin%d" and skin*. */
static bool is_continued(xr_text rest)
{
    if (rest.size > 0 && (rest.data[0] == '%' || rest.data[0] == '*'))
        return true;
    size_t at = 0;
    while (at < rest.size && rest.data[at] && strchr("\"'] \t\r\n", rest.data[at]))
        at++;
    return at > 0 && at + 2 <= rest.size && memcmp(rest.data + at, "..", 2) == 0;
}

static void note_word(mentions *named, const char *word, bool is_start)
{
    if (word[0])
        is_new(&named->words, word);
    if (word[0] && is_start)
        is_new(&named->starts, word);
}

static size_t most_junk_in(const char *word)
{
    const size_t folder = strcspn(word, "\\");
    return word[folder] ? xr_min(folder, MOST_JUNK_BEFORE_FOLDER)
                        : xr_min(folder - xr_min(folder, 3), MOST_JUNK);
}

mentions new_mentions(xr_arena *arena)
{
    return (mentions){.words.arena = arena,
                      .starts.arena = arena,
                      .referred.arena = arena,
                      .patterns.arena = arena};
}

void note_words(mentions *named, xr_bytes bytes)
{
    static const char *const roots[] = {"textures\\", "meshes\\", "sounds\\", "anims\\"};
    const bool is_binary = bytes.size > 0 && memchr(bytes.data, '\0', bytes.size);
    xr_asset_name word;
    for (xr_text rest = {(const char *)bytes.data, bytes.size}; next_word(&rest, &word);) {
        const size_t size = strlen(word.text);
        const bool is_start = strchr("_\\", word.text[size - 1]) || is_continued(rest);
        /* Any short word turns up among the numbers of a large file. */
        note_word(named, word.text, is_start && (!is_binary || size > MOST_JUNK));
        for (size_t junk = is_binary ? most_junk_in(word.text) : 0; junk > 0; junk--)
            note_word(named, word.text + junk, false);
        /* A level joins its shader and its texture with a slash. */
        for (const char *at = word.text;
             is_binary && (at = strchr(at, '\\')) && strchr(++at, '\\');)
            note_word(named, at, false);
        for (size_t i = 0; i < XR_COUNT(roots); i++)
            if (strstr(word.text, roots[i]))
                note_word(named, strstr(word.text, roots[i]) + strlen(roots[i]), is_start);
    }
}

static void drop_extension(char *name)
{
    char *const dot = strrchr(name, '.');
    if (dot && !strchr(dot, '\\'))
        *dot = '\0';
}

/* Returns NULL for the kinds of file that are not judged. */
static const char *folder_of(xr_reference_kind kind)
{
    if (kind <= XR_REF_THM)
        return "textures";
    if (kind <= XR_REF_SOURCE_LOD || kind == XR_REF_MODEL)
        return "meshes";
    if (kind == XR_REF_ANIMATION || kind == XR_REF_POST_PROCESS)
        return "anims";
    return kind == XR_REF_SOUND ? "sounds" : NULL;
}

void note_reference(void *context, const xr_reference *reference)
{
    mentions *const named = context;
    const char *const folder = folder_of(reference->kind);
    xr_buffer whole = {0};
    xr_asset_name name;
    xr_putf(&whole, "%s\\%s", folder ? folder : "", reference->name);
    if (folder && xr_tidy_name(xr_buffer_string(&whole), &name)) {
        if (is_new(&named->referred, name.text) && strchr(name.text, '*')) {
            char *const pattern = xr_copy(named->patterns.arena, name.text, strlen(name.text));
            xr_index_pattern(&named->patterns, pattern, pattern);
        }
        drop_extension(name.text);
        is_new(&named->referred, name.text);
    }
    xr_buffer_free(&whole);
}

/* Whether the word begins with one that a script adds to. Without a folder, such a beginning would
 * match too many names, so then only a number may follow it. */
static bool has_known_start(const mentions *named, char *word)
{
    bool found = false;
    for (char *end = word + 1; !found && end[-1]; end++) {
        const char kept = *end;
        const bool is_number = end[strspn(end, "0123456789")] == '\0';
        *end = '\0';
        found = (is_number || strchr(word, '\\')) && xr_names_find(&named->starts, word);
        *end = kept;
    }
    return found;
}

/* Leading folders may be left out, as a script may add them. */
static bool is_word_mentioned(const mentions *named, char *word)
{
    for (char *tail = word; tail && *tail;
         tail = strchr(tail, '\\') ? strchr(tail, '\\') + 1 : NULL)
        if (xr_names_find(&named->words, tail) || has_known_start(named, tail))
            return true;
    return false;
}

static bool is_mentioned(const mentions *named, const char *name)
{
    xr_asset_name word;
    xr_text rest = xr_text_of(name);
    for (bool is_first = true; next_word(&rest, &word); is_first = false) {
        if (is_first && rest.size > 0 && strchr(word.text, '\\') &&
            has_known_start(named, word.text))
            return true;
        if (!is_word_mentioned(named, word.text))
            return false;
    }
    return true;
}

static bool drop_ending(char *stem)
{
    const size_t size = xr_length_of_texture_stem(stem);
    const bool has_ending = stem[size] != '\0';
    stem[size] = '\0';
    return has_ending;
}

static bool matches_reference(void *pattern, const char *name)
{
    return xr_matches_wildcard(pattern, name);
}

static bool is_named(const mentions *named, const char *stem)
{
    return xr_names_find(&named->referred, stem) || is_mentioned(named, strchr(stem, '\\') + 1);
}

/* The game adds an ending to the name of a texture, and a number to that of a sound or of the
 * camera motion that goes with an animation of the hands. */
static bool is_named_or_derived(const mentions *named, xr_asset_name stem)
{
    const bool is_texture = xr_name_starts_with(stem.text, "textures\\");
    drop_extension(stem.text);
    do {
        if (is_named(named, stem.text))
            return true;
    } while (is_texture && drop_ending(stem.text));
    if (!xr_name_starts_with(stem.text, "sounds\\") && !xr_name_starts_with(stem.text, "anims\\"))
        return false;
    size_t shortest = xr_length_of_sound_stem(stem.text);
    shortest -= stem.text[shortest] && stem.text[shortest - 1] == '_'; /* name .. "_" .. n */
    for (size_t size = strlen(stem.text); size-- > shortest && stem.text[size - 1] != '\\';) {
        stem.text[size] = '\0';
        if (is_named(named, stem.text))
            return true;
    }
    return false;
}

usage usage_of(const mentions *named, const char *name)
{
    mentions whole_names = *named;
    xr_asset_name stem;
    whole_names.starts = (xr_names){0};
    if (!xr_tidy_name(name, &stem) || !strchr(stem.text, '\\') ||
        xr_test_patterns(&named->patterns, name, matches_reference) ||
        is_named_or_derived(&whole_names, stem))
        return USED;
    return is_named_or_derived(named, stem) ? PERHAPS_USED : UNUSED;
}
