/* The scanners for names in Lua, XML and LTX. What they report must lie inside the text. */
#include "formats/text_references.h"
#include "targets.h"

static void check_reference(void *context, const xr_reference *reference)
{
    const xr_text *const text = context;
    const xr_text spelled = reference->spelled;
    must(spelled.data >= text->data && spelled.data + spelled.size <= text->data + text->size,
         "a name lies inside the text", reference->name);
    must(spelled.size > 0 && reference->line > 0, "a name has bytes and a line", reference->name);
}

void fuzz_text(xr_bytes input, xr_arena *arena)
{
    xr_text text = {input.size ? (const char *)input.data : "", input.size};
    const xr_reference_visitor visitor = {arena, check_reference, .context = &text,
                                          .wants_bare_words = true};
    xr_refer_in_lua(&visitor, text);
    xr_refer_in_xml(&visitor, text);
    xr_refer_to_ltx_words(&visitor, text);
}
