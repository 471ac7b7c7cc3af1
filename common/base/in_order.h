/* Shares one long job out among threads, in pieces that are begun and finished in order. Only the
 * work in between overlaps, so the outcome is that of one thread. */
#ifndef XR_BASE_IN_ORDER_H
#define XR_BASE_IN_ORDER_H

#include <stdbool.h>
#include <stddef.h>

/* The caller keeps its own arrays, by these numbers. A slot is used again once its piece is
 * finished. */
typedef struct {
    size_t slot;   /* below threads * slots_per_thread */
    size_t thread; /* at most `threads`; one thread begins a piece and works on it */
} xr_piece;

typedef struct {
    bool (*begin)(void *context, xr_piece piece); /* returns false if there is no further piece */
    void (*work)(void *context, xr_piece piece);
    /* This runs on the caller's thread, which alone takes signals. It returns false to give up the
     * later pieces. */
    bool (*finish)(void *context, size_t slot);
    /* With slots to spare, a thread need not wait for a slow piece before its own. */
    size_t slots_per_thread;
    /* If `begin` may wait for input, the caller's thread is kept free to finish pieces meanwhile,
     * and so is not one of the `threads`. */
    bool may_wait;
    /* Unless this is NULL, the spare slots are used only while it returns true. It is called under
     * a lock, while the stages go on. */
    bool (*has_memory_to_spare)(void *context);
} xr_stages;

enum { XR_MOST_SLOTS = 64 };

/* `threads` is below XR_MOST_THREADS, and they have at most XR_MOST_SLOTS between them. Returns
 * false if it has stopped since memory ran out. */
bool xr_work_in_order(size_t threads, const xr_stages *stages, void *context);

#endif
