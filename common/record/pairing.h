/* Finds out which child of a branch in one version of a file is which child in another, for xr-diff
 * and xr-merge. A name that each version has once decides. Children without a name, or with a
 * repeated one, are paired by their contents, and failing that by their neighbours. The time is
 * linear in the size of the branches. */
#ifndef XR_RECORD_PAIRING_H
#define XR_RECORD_PAIRING_H

#include "record/outline.h"

typedef struct {
    const xr_item *item; /* NULL if the other version does not have the child */
    bool is_guess;       /* the two may well be different things */
} xr_partner;

/* Each array has the partners of one version's children, in their order. */
typedef struct {
    xr_partner *of_old, *of_new;
} xr_pairing;

xr_pairing xr_pair_children(xr_arena *arena, const xr_item *old, const xr_item *new);

#endif
