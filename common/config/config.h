/* A config is what the game makes of one root file and all that it includes: sections of keys, with
 * inherited keys copied in and the overrides of DLTX merged. read.c gathers the sections, link.c
 * finds their parents, and inherit.c works out their keys. Files are reached only through the
 * callbacks of an xr_config_source, so they may lie in folders or archives. All text is
 * Windows-1251. */
#ifndef XR_CONFIG_CONFIG_H
#define XR_CONFIG_CONFIG_H

#include "base/names.h"
#include "config/line.h"

typedef struct {
    const char *name;   /* with `\`, such as `configs\system.ltx`; includes are relative to it */
    const char *path;   /* for the user; NULL for text that is part of another file */
    const void *handle; /* the source's own */
} xr_config_file;

typedef struct {
    xr_config_file *items;
    size_t count;
} xr_config_files;

typedef struct {
    const xr_config_file *file;
    uint32_t line;
} xr_config_place;

typedef enum {
    XR_FAULT_SYNTAX,
    XR_FAULT_NAME_LENGTH,
    XR_FAULT_WILDCARD,
    XR_FAULT_MISSING_INCLUDE,
    XR_FAULT_INCLUDE_CYCLE,
    XR_FAULT_DUPLICATE_SECTION,
    XR_FAULT_MISSING_PARENT,
    XR_FAULT_PARENT_ORDER, /* a parent comes too late, or inherits its own child */
    XR_FAULT_IDLE_OVERRIDE,
    XR_FAULT_LIMIT, /* of xr's, so the config is incomplete */
} xr_config_fault_kind;

typedef struct {
    xr_config_fault_kind kind;
    bool is_fatal; /* the game stops there; otherwise it reads something that was hardly meant */
    xr_config_place place;
    const char *subject; /* the file or section that is missing, if that is the fault */
    const char *message; /* ready to print */
} xr_config_fault;

typedef struct {
    /* Returns the file of this name, in any letter case, or all that match if it has a `*`, in the
     * order of their names. If this is NULL, includes are not followed. */
    xr_config_files (*find)(void *context, const char *name);
    /* The text must last as long as the config. A failure is for the source to report. */
    bool (*read)(void *context, const xr_config_file *file, xr_text *text);
    void *context;
} xr_config_source;

typedef struct {
    const char *name, *value; /* a key without a value has "" */
    xr_config_place place;
} xr_config_key;

typedef struct {
    const xr_config_key **items;
    size_t count;
} xr_config_keys;

typedef struct xr_section xr_section;

typedef struct {
    const char *name; /* as spelled; DLTX drops a parent with `!name` */
    xr_config_place place;
    xr_section *section; /* NULL if there is none, or it is dropped */
} xr_parent;

/* What the definition of a section says, or what all its overrides do. */
typedef struct {
    xr_config_place place; /* of the first header; no file if there is none */
    xr_config_keys keys;   /* in the order of the text */
    struct {
        xr_parent *items;
        size_t count;
    } parents;
} xr_section_text;

struct xr_section {
    const char *name; /* in lower case */
    xr_section_text own, overrides;
    xr_config_keys keys; /* after xr_inherit_keys: what the game sees, sorted by name */
    bool is_defined, is_deleted;

    size_t opened_at, closed_at; /* how many sections had ended by then, plus 1 */
    enum { XR_UNLINKED, XR_LINKING, XR_LINKED } state;
};

typedef struct {
    xr_section **items;
    size_t count;
} xr_sections;

/* The caller sets the first three members, and leaves the others zeroed. */
typedef struct xr_config {
    xr_arena *arena;
    const xr_dialect *dialect;
    xr_config_source source;

    xr_sections sections; /* those that are defined, each after its parents */
    struct {
        xr_config_fault *items;
        size_t count;
    } faults;
    struct {
        const xr_config_file **items; /* each that was read, the root first */
        size_t count;
    } files;
    bool is_partial; /* some file could not be read, so any section may exist */
    bool uses_overrides, uses_wildcards;

    xr_sections named;  /* all that any header names */
    xr_names positions; /* in `named` */
} xr_config;

/* Reads the text of a root with its includes and its mod files, and finds each section's parents.
 */
void xr_read_config(xr_config *config, const xr_config_file *root, xr_text text);
/* Sets the `keys` of each section. */
void xr_inherit_keys(xr_config *config);
/* These return NULL if there is none. A section is found in any letter case, and a key is not. */
xr_section *xr_find_section(const xr_config *config, const char *name);
const xr_config_key *xr_find_key(const xr_section *section, const char *name);
/* Returns the name of the file that an #include in the file `from` means, without `.` or `..`. */
const char *xr_included_name(xr_arena *arena, const char *from, xr_text include);

/* The rest is for the files of config/. */
void xr_link_sections(xr_config *config);
/* Returns the fault, so that its `subject` can be set. */
xr_config_fault *xr_add_fault(xr_config *config, xr_config_fault_kind kind, bool is_fatal,
                              xr_config_place place, const char *format, ...) XR_PRINTF(5, 6);
/* Makes a name from the text safe and short enough for a message. */
const char *xr_shown_name(const xr_config *config, xr_text name);

#endif
