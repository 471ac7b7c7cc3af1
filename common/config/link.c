/* Finds the parents of each section of a config, and lists the sections with parents first. */
#include "config/config.h"

static const char *shown(const xr_config *config, const char *name)
{
    return xr_shown_name(config, xr_text_of(name));
}

/* Applies what the overrides of DLTX say: `name` adds a parent, and `!name` drops one. */
static void override_parents(xr_config *config, xr_section *section)
{
    xr_section_text *const own = &section->own;
    const xr_section_text before = *own;
    xr_names drops = {.arena = config->arena}; /* the position of the last `!name`, plus 1 */
    for (size_t i = 0; i < section->overrides.parents.count; i++)
        if (section->overrides.parents.items[i].name[0] == '!')
            xr_names_add(&drops, section->overrides.parents.items[i].name + 1)->value =
                (uint32_t)i + 1;
    own->parents.items = NULL;
    own->parents.count = 0;
    for (size_t i = 0; i < before.parents.count; i++)
        if (!xr_names_find(&drops, before.parents.items[i].name))
            XR_APPEND(config->arena, own->parents, before.parents.items[i]);
    for (size_t i = 0; i < section->overrides.parents.count; i++) {
        const xr_parent added = section->overrides.parents.items[i];
        const xr_named *const drop = xr_names_find(&drops, added.name);
        if (added.name[0] != '!' && !(drop && drop->value > i))
            XR_APPEND(config->arena, own->parents, added);
    }
}

/* A section that DLTX deletes still hands its keys down. */
static void find_parent(xr_config *config, const xr_section *child, xr_parent *parent)
{
    const xr_named *const known = xr_names_find(&config->positions, parent->name);
    xr_section *const found = known ? config->named.items[known->value] : NULL;
    const bool may_be_late = config->dialect->has_late_parents || config->uses_overrides;
    if (!found || !found->is_defined) {
        xr_add_fault(config, XR_FAULT_MISSING_PARENT, true, parent->place,
                     "the section `%s` inherits `%s`, which is not defined, so the game aborts; "
                     "define or include the parent first",
                     shown(config, child->name), shown(config, parent->name))
            ->subject = parent->name;
    } else if (found->state == XR_LINKING) {
        xr_add_fault(config, XR_FAULT_PARENT_ORDER, true, parent->place,
                     "the section `%s` inherits `%s`, which leads back to it in a cycle, so the "
                     "game aborts; remove one of the parents",
                     shown(config, child->name), shown(config, parent->name));
    } else {
        parent->section = found;
        if (!may_be_late && found->closed_at >= child->opened_at)
            xr_add_fault(config, XR_FAULT_PARENT_ORDER, true, parent->place,
                         "the section `%s` inherits `%s`, which does not come before it, so the "
                         "game aborts; define or include the parent first",
                         shown(config, child->name), shown(config, parent->name));
    }
}

/* A chain of parents may be as long as the config, so it is followed without recursion. */
typedef struct {
    xr_section *section;
    size_t next_parent;
} step;

static void link_from(xr_config *config, xr_section *first, step *path)
{
    size_t depth = 0;
    for (path[depth++] = (step){first, 0}; depth > 0;) {
        step *const top = &path[depth - 1];
        xr_section *const section = top->section;
        if (section->state == XR_UNLINKED && section->overrides.parents.count > 0)
            override_parents(config, section);
        section->state = XR_LINKING;
        if (top->next_parent == section->own.parents.count) {
            section->state = XR_LINKED;
            XR_APPEND(config->arena, config->sections, section);
            depth--;
            continue;
        }
        xr_parent *const parent = &section->own.parents.items[top->next_parent++];
        find_parent(config, section, parent);
        if (parent->section && parent->section->state == XR_UNLINKED)
            path[depth++] = (step){parent->section, 0};
    }
}

void xr_link_sections(xr_config *config)
{
    step *const path = XR_NEW(config->arena, step, config->named.count);
    for (size_t i = 0; i < config->named.count; i++) {
        xr_section *const section = config->named.items[i];
        if (section->is_defined && section->state == XR_UNLINKED)
            link_from(config, section, path);
        else if (!section->is_defined && !section->is_deleted)
            xr_add_fault(config, XR_FAULT_IDLE_OVERRIDE, false, section->overrides.place,
                         "there is no section `%s` to override, so the game ignores these keys; "
                         "correct the name, or write @[ to create it",
                         shown(config, section->name))
                ->subject = section->name;
    }
}
