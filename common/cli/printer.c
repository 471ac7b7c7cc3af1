#include "cli/printer.h"

#include <stdio.h>

enum { MOST_PARKED_BYTES = 8 << 20 };

/* Where in `parked_bytes` the output of an input is. Its messages follow it. */
typedef struct xr_parked_text {
    bool is_parked;
    size_t start, out_size, message_size;
} parked_text;

bool xr_open_printer(xr_printer *printer, xr_tool *tool, size_t count, const char *path,
                     xr_error *error)
{
    *printer = (xr_printer){tool, count, XR_NEW_MUTEX, XR_NEW_CONDITION,
                            .parked = XR_NEW(&tool->arena, parked_text, count)};
    if (!xr_output_open(&printer->output, path, error))
        return false;
    /* Neither buffer ever grows past its first size, so printing and parking allocate nothing. */
    xr_room(&printer->output.buffer, 1);
    xr_room(&printer->parked_bytes, count > 1 ? MOST_PARKED_BYTES : 0);
    printer->shows_progress =
        count > 1 && xr_is_terminal(XR_STDERR) && !xr_is_terminal(printer->output.descriptor);
    printer->last_progress = xr_clock_seconds() + 1;
    return true;
}

static void erase_progress(xr_printer *printer)
{
    if (printer->progress_shown)
        fputs("\r\033[K", stderr);
    printer->progress_shown = false;
}

static void show_progress(xr_printer *printer)
{
    if (printer->turn >= printer->count) {
        erase_progress(printer);
    } else if (printer->shows_progress && xr_clock_seconds() > printer->last_progress) {
        printer->last_progress = xr_clock_seconds();
        printer->progress_shown = true;
        fprintf(stderr, "\r%s: %zu of %zu files", printer->tool->name, printer->turn,
                printer->count);
    }
}

static void print(xr_printer *printer, xr_bytes out, xr_bytes messages)
{
    xr_output_write(&printer->output, out);
    printer->has_printed |= out.size > 0;
    /* The list of files that -i has replaced must not be lost if the run is killed. */
    if (messages.size > 0 || (out.size > 0 && printer->tool->in_place))
        xr_output_flush(&printer->output);
    if (messages.size > 0) {
        erase_progress(printer);
        xr_os_write(XR_STDERR, messages.data, messages.size);
    }
}

bool xr_print_in_turn(xr_printer *printer, size_t index, bool wait, xr_buffer *out,
                      xr_buffer *messages)
{
    xr_lock(&printer->lock);
    while (wait && printer->turn != index)
        xr_wait(&printer->turn_passed, &printer->lock);
    const bool has_turn = printer->turn == index;
    xr_unlock(&printer->lock);
    if (has_turn) {
        print(printer, xr_contents(out), xr_contents(messages));
        out->size = messages->size = 0;
    }
    return has_turn;
}

/* Returns false if there is no room. The caller holds the lock. */
static bool park(xr_printer *printer, size_t index, xr_buffer *out, xr_buffer *messages)
{
    xr_buffer *const bytes = &printer->parked_bytes;
    if (bytes->size + out->size + messages->size > MOST_PARKED_BYTES)
        return false;
    printer->parked[index] = (parked_text){true, bytes->size, out->size, messages->size};
    printer->parked_count++;
    xr_put(bytes, out->data, out->size);
    xr_put(bytes, messages->data, messages->size);
    out->size = messages->size = 0;
    return true;
}

bool xr_end_turn(xr_printer *printer, size_t index, xr_buffer *out, xr_buffer *messages)
{
    xr_lock(&printer->lock);
    if (printer->turn != index && park(printer, index, out, messages)) {
        xr_unlock(&printer->lock);
        return true;
    }
    while (printer->turn != index)
        xr_wait(&printer->turn_passed, &printer->lock);
    print(printer, xr_contents(out), xr_contents(messages));
    out->size = messages->size = 0;
    while (++printer->turn < printer->count && printer->parked[printer->turn].is_parked) {
        const parked_text text = printer->parked[printer->turn];
        const uint8_t *const start = printer->parked_bytes.data + text.start;
        print(printer, (xr_bytes){start, text.out_size},
              (xr_bytes){start + text.out_size, text.message_size});
        printer->parked_count--;
    }
    if (printer->parked_count == 0)
        printer->parked_bytes.size = 0;
    show_progress(printer);
    const bool can_print = printer->output.error_number == 0;
    xr_wake_all(&printer->turn_passed);
    xr_unlock(&printer->lock);
    return can_print;
}
