/* Reports the faults that the parser has found in one root, and checks what its keys name. */
#include "configs.h"

#include "formats/ltx_assets.h"

typedef struct {
    config_root *root;
    const xr_section *section;
    const xr_config_key *key;
} key_check;

static const char *const rule_of_fault[] = {
    [XR_FAULT_SYNTAX] = "config_syntax",          [XR_FAULT_NAME_LENGTH] = "name_length",
    [XR_FAULT_WILDCARD] = "config_syntax",        [XR_FAULT_MISSING_INCLUDE] = "missing_file",
    [XR_FAULT_INCLUDE_CYCLE] = "include_cycle",   [XR_FAULT_DUPLICATE_SECTION] = "section_repeated",
    [XR_FAULT_MISSING_PARENT] = "section_parent", [XR_FAULT_PARENT_ORDER] = "section_parent",
    [XR_FAULT_IDLE_OVERRIDE] = "unused_override", [XR_FAULT_LIMIT] = XR_UNREADABLE,
};

static void report_fault(const config_root *root, const xr_config_fault *fault)
{
    const bool lacks_section = fault->subject && fault->kind != XR_FAULT_MISSING_INCLUDE;
    const bool is_fragment = lacks_section && !root->is_loaded;
    site where = {.line = fault->place, .absent = fault->subject};
    if (is_fragment) {
        /* It may be part of a root that is not at hand, or be left over from one. */
        if (root->system && xr_find_section(root->system, fault->subject))
            return;
    } else if (lacks_section && root->config.is_partial && root->file->base == HAS_GAME) {
        return; /* the missing include is the fault */
    } else if (lacks_section && !may_have_more_sections(&root->config)) {
        where.absent = NULL;
    }
    report_at(root->file, rule_of_fault[fault->kind],
              fault->is_fatal && !is_fragment && !root->is_doubtful, where, "%s", fault->message);
}

/* A description in textures.ltx does nothing unless its texture is there. */
static bool describes_absent_texture(const key_check *check, const xr_reference *reference)
{
    const xr_reference texture = {XR_REF_TEXTURE, .name = check->key->name};
    return (reference->kind == XR_REF_BUMP || reference->kind == XR_REF_DETAIL) &&
           !find_either(check->root->file, &check->root->around, check->root->own, &texture);
}

static void check_name(void *context, const xr_reference *reference)
{
    const key_check *const check = context;
    config_root *const root = check->root;
    const site where = {.line = check->key->place};
    if (reference->need != XR_REQUIRED || describes_absent_texture(check, reference))
        return;
    if (reference->kind == XR_REF_SECTION) {
        if (root->system == &root->config)
            check_section(root->file, root->system, reference->name, true, where);
    } else if (!xr_names_a_file(reference)) {
        check_definition(root->file, root->around.game, reference, root->is_loaded, where);
    } else if (!find_either(root->file, &root->around, root->own, reference)) {
        /* The game only logs that the file of custom_data is absent. */
        report_missing(root->file, reference,
                       root->is_loaded && strcmp(check->key->name, "custom_data") != 0, where,
                       NULL);
    }
}

/* A key that another line replaces names nothing, and an inherited one is checked in its parent. */
static void check_keys(config_root *root, const xr_section *section, xr_config_keys lines)
{
    key_check check = {root, section, NULL};
    const xr_reference_visitor visitor = {root->file->arena, check_name, .context = &check};
    for (size_t i = 0; i < lines.count; i++) {
        check.key = lines.items[i];
        const xr_config_key *const seen = xr_find_key(section, check.key->name);
        if (is_checked(root, check.key) && (seen == check.key || check.key->name[0] == '>'))
            xr_refer_by_ltx_key(&visitor, &(xr_ltx_entry){xr_text_of(section->name),
                                                          xr_text_of(check.key->name),
                                                          xr_text_of(check.key->value),
                                                          .line = check.key->place.line});
    }
}

void check_root(config_root *root)
{
    xr_config *const config = &root->config;
    lint *const file = root->file;
    xr_inherit_keys(config);
    /* Only forks read these, and all of them go on without a sound. */
    file->is_for_fork = !file->run->named_game && root->system &&
                        (root->system->uses_wildcards || root->system->uses_overrides);
    for (size_t i = 0; i < config->faults.count; i++)
        report_fault(root, &config->faults.items[i]);
    for (size_t i = 0; i < config->sections.count && !root->is_doubtful; i++) {
        const xr_section *const section = config->sections.items[i];
        if (!section->is_deleted) {
            check_keys(root, section, section->own.keys);
            check_keys(root, section, section->overrides.keys);
        }
    }
    if (!root->is_doubtful)
        check_huds(root);
}
