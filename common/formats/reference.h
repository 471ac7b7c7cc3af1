/* A reference is a place where one file names another: a model its textures and .omf files, a
 * config its includes. Formats report them through their `list_references`; game/references.h then
 * finds the files that the game would load. */
#ifndef XR_FORMATS_REFERENCE_H
#define XR_FORMATS_REFERENCE_H

#include "record/tree.h"

/* The words that xr-deps prints for the kinds below, in the same order. */
#define XR_REFERENCE_KINDS                                                                         \
    "texture,bump,detail,normal_map,frame,thm,motions,lod,lod,include,geometry,sound,object,"      \
    "model,config,animation,post_process,level,section,particles,shader,compiler_shader,"          \
    "game_material,light_animation,sound_environment,mention,mention"

typedef enum {
    XR_REF_TEXTURE, /* this and the next four name textures */
    XR_REF_BUMP,
    XR_REF_DETAIL,
    XR_REF_NORMAL_MAP,
    XR_REF_FRAME,
    XR_REF_THM,
    XR_REF_MOTIONS,
    XR_REF_LOD,
    XR_REF_SOURCE_LOD, /* the LOD of an .object: another .object, or the .ogf made from that */
    XR_REF_INCLUDE,
    XR_REF_GEOMETRY,
    XR_REF_SOUND,
    XR_REF_OBJECT,
    XR_REF_MODEL,
    XR_REF_CONFIG,    /* an .ltx file, named from the config folder, with its extension */
    XR_REF_ANIMATION, /* an .anm */
    XR_REF_POST_PROCESS,

    /* These name no file, but something that a config or a library such as shaders.xr defines.
     */
    XR_REF_LEVEL,
    XR_REF_SECTION, /* of system.ltx */
    XR_REF_PARTICLES,
    XR_REF_SHADER,
    XR_REF_COMPILER_SHADER,
    XR_REF_GAME_MATERIAL,
    XR_REF_LIGHT_ANIMATION,
    XR_REF_SOUND_ENVIRONMENT,

    /* A word in text that does not tell what it names, and one that a script adds to. */
    XR_REF_WORD,
    XR_REF_WORD_START,
} xr_reference_kind;

typedef enum {
    XR_REQUIRED,
    XR_OPTIONAL, /* the game loads it if it exists */
    XR_DORMANT,  /* the name is stored in the file, but the game never loads it */
} xr_need;

typedef struct {
    xr_reference_kind kind;
    xr_need need;
    const char *name;    /* in Windows-1251, with backslashes */
    const xr_node *node; /* the record that holds the name; NULL in a text file */

    /* The rest is set only for a name in LTX text. */
    uint32_t line;  /* in the file, the userdata or the custom data, counted from 1 */
    bool is_in_key; /* the name is the record's key, and not in its value */
    /* The bytes of `node->text`, or of `node->key`, that stand for the name. They lack what the
     * game adds: the folder of the file before an include, and the `#` after a bump map. */
    xr_text spelled;
} xr_reference;

static inline bool xr_names_a_file(const xr_reference *reference)
{
    return reference->kind < XR_REF_LEVEL;
}

/* `visit` is called for each reference in file order, also for repeated ones. */
typedef struct {
    xr_arena *arena;
    void (*visit)(void *context, const xr_reference *reference);
    void *context;
    /* The path of the file, to which its includes are relative. xr_each_reference sets it. */
    const char *path;
    bool wants_bare_words; /* also the words of a text that have no folder and no extension */
} xr_reference_visitor;

/* Returns an asset name as the game stores it, with `\` for each `/`. */
const char *xr_with_backslashes(xr_arena *arena, xr_text name);

/* Reports one reference, unless the name is empty or that of a texture made by the engine itself.
 */
void xr_refer(const xr_reference_visitor *visitor, xr_reference_kind kind, xr_need need,
              xr_text name, const xr_node *node);
/* Reports the name in a string record, with `suffix` added. The record may be NULL. */
void xr_refer_by_record(const xr_reference_visitor *visitor, xr_reference_kind kind, xr_need need,
                        const xr_node *record, const char *suffix);
/* Reports each of the comma-separated names in a `texture` record; any other node is ignored. */
void xr_refer_if_texture(const xr_reference_visitor *visitor, const xr_node *node);
/* Reports the textures in all `texture` records under `root`. */
void xr_refer_to_textures(const xr_reference_visitor *visitor, const xr_node *root);
/* Reports the name in each string record under `root` whose key stands for a kind of reference,
 * such as `texture` or `shader`. A key has one meaning in all formats, so most need nothing else.
 */
void xr_refer_by_keys(const xr_reference_visitor *visitor, const xr_node *root);
/* Reports the includes and assets that LTX text names, such as a model's userdata or a spawn's
 * custom data. `node`, which may be NULL, is a branch with a `text` record for each line, or one
 * string record with all of them. */
void xr_refer_in_ltx_text(const xr_reference_visitor *visitor, const xr_node *node);
/* Reports a model's textures, motion files, LOD model and what its userdata names. The game
 * loads no motion files for a model of which `is_animated`, which may be NULL, says false. */
void xr_refer_as_model(const xr_reference_visitor *visitor, const xr_node *root,
                       xr_reference_kind lod_kind, bool (*is_animated)(const xr_node *model));

#endif
