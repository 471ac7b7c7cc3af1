/* Finds the names in the game's XML files. Those are often not well formed, since #include lines
 * are spliced in before they are parsed, so this only tells tags from what is between them. */
#include "formats/text_references.h"

#include <ctype.h>

typedef struct {
    const xr_reference_visitor *visitor;
    const char *at, *end;
    uint32_t line;
    xr_text element; /* the name in the latest tag, unless that has closed an element */
} document;

/* Returns XR_REF_WORD if the place does not tell. `attribute` is empty for an element's text. */
static xr_reference_kind kind_of(xr_text element, xr_text attribute, xr_text value)
{
    if (xr_is(attribute, "light_anim"))
        return XR_REF_LIGHT_ANIMATION;
    if (!xr_has_folder(value)) /* a texture without one is an id from the files of descriptions */
        return XR_REF_WORD;
    if (attribute.size > 0)
        return xr_is(element, "file") && xr_is(attribute, "name") ? XR_REF_TEXTURE : XR_REF_WORD;
    if (xr_is(element, "visual"))
        return XR_REF_MODEL;
    if (xr_is(element, "sound"))
        return XR_REF_SOUND;
    return xr_word_index("file_name,texture,texture_e,texture_h,texture_t,texture_d", element) >= 0
               ? XR_REF_TEXTURE
               : XR_REF_WORD;
}

/* A frame adds suffixes to the name of its texture, so only a file of descriptions is sure. */
static void refer_by_value(const document *in, xr_text attribute, xr_text value)
{
    const xr_reference_kind kind = kind_of(in->element, attribute, value);
    const bool is_stem = kind == XR_REF_TEXTURE && xr_word_index("file,file_name", in->element) < 0;
    if (kind == XR_REF_WORD)
        xr_refer_to_items(in->visitor, value, in->line);
    else
        xr_refer_as_spelled(in->visitor, kind, is_stem ? XR_OPTIONAL : XR_REQUIRED, value,
                            in->line);
}

static xr_text take_name(document *in)
{
    const char *const start = in->at;
    while (in->at < in->end && (isalnum((uint8_t)*in->at) || *in->at == '_'))
        in->at++;
    return xr_between(start, in->at);
}

static void move_to(document *in, const char *place)
{
    in->line += xr_count_line_ends(xr_between(in->at, place));
    in->at = place;
}

static void take_tag(document *in)
{
    in->at++;
    in->element = take_name(in);
    xr_text attribute = {0};
    while (in->at < in->end && *in->at != '>' && *in->at != '<') {
        const char quote[] = {*in->at, '\0'};
        if (isalnum((uint8_t)*quote)) {
            attribute = take_name(in);
        } else if (*quote == '"' || *quote == '\'') {
            const char *const closing = xr_skip_to(in->at + 1, in->end, quote);
            refer_by_value(in, attribute, xr_between(in->at + 1, closing));
            move_to(in, closing + (closing < in->end));
        } else {
            move_to(in, in->at + 1);
        }
    }
    if (in->at[-1] == '/')
        in->element = (xr_text){0};
    in->at += in->at < in->end && *in->at == '>';
}

/* Takes the text up to the next tag, or to the end of the line. */
static void take_text(document *in)
{
    const char *end = in->at;
    while (end < in->end && *end != '<' && *end != '\n' && *end != '\r')
        end++;
    xr_text text = xr_trim(xr_between(in->at, end));
    if (text.size > strlen("#include") && memcmp(text.data, "#include", strlen("#include")) == 0) {
        xr_next_piece(&text, '"');
        const xr_text name = text.data ? xr_next_piece(&text, '"') : text;
        if (name.data)
            xr_refer_as_spelled(in->visitor, XR_REF_INCLUDE,
                                memchr(name.data, '*', name.size) ? XR_OPTIONAL : XR_REQUIRED, name,
                                in->line);
    } else {
        refer_by_value(in, (xr_text){0}, text);
    }
    move_to(in, end + (end < in->end && *end != '<'));
}

static bool is_next(const document *in, const char *mark)
{
    return (size_t)(in->end - in->at) >= strlen(mark) && memcmp(in->at, mark, strlen(mark)) == 0;
}

/* All of it is text, even a `<`. */
static void take_character_data(document *in)
{
    document inner = *in;
    inner.at += strlen("<![CDATA[");
    inner.end = xr_skip_to(inner.at, in->end, "]]>");
    while (inner.at < inner.end) {
        inner.at += *inner.at == '<';
        take_text(&inner);
    }
    move_to(in, inner.end + (inner.end < in->end ? strlen("]]>") : 0));
}

void xr_refer_in_xml(const xr_reference_visitor *visitor, xr_text text)
{
    document in = {visitor, text.data, text.data + text.size, .line = 1};
    while (in.at < in.end) {
        if (is_next(&in, "<!--"))
            move_to(&in, xr_skip_to(in.at + 4, in.end, "-->"));
        else if (is_next(&in, "<![CDATA["))
            take_character_data(&in);
        else if (*in.at == '<')
            take_tag(&in);
        else
            take_text(&in);
    }
}
