/* This reports a script's errors, and counts its steps against the limit. */
#include "machine.h"

#include "cli/message.h"

#include <inttypes.h>
#include <stdarg.h>

symbol *predefined(machine *vm, const char *name)
{
    return symbol_named(&vm->host.heap, &vm->symbols, xr_text_of(name), &vm->error);
}

void say(void *vm, const char *message)
{
    fflush(((machine *)vm)->printed);
    /* A message that ends in ^ has several lines, and its control characters are already
     * replaced. */
    if (message[0] && message[strlen(message) - 1] == '^')
        fprintf(stderr, "xr-scene-run: %s\n", message);
    else
        xr_print_message(&(xr_tool){.name = "xr-scene-run"}, "%s", message);
}

void report(machine *vm, const char *at)
{
    vm->stopped |= vm->host.heap.failed || !at;
    if (++vm->errors <= MOST_MESSAGES || vm->stopped) {
        xr_error placed = {0};
        if (xr_failed(&vm->detail))
            say(vm, vm->detail.text);
        if (at)
            xr_scene_fail_at(&placed, vm->script->start, xr_scene_view(vm->script->text),
                             vm->error_at ? vm->error_at : at, vm->error.text);
        say(vm, at ? placed.text : vm->error.text);
    } else if (vm->errors == MOST_MESSAGES + 1) {
        say(vm, "more errors are not shown");
    }
    xr_clear_error(&vm->error);
    xr_clear_error(&vm->detail);
    vm->error_at = NULL;
}

bool stop(machine *vm, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!xr_failed(&vm->error))
        vsnprintf(vm->error.text, sizeof vm->error.text, format, arguments);
    va_end(arguments);
    vm->stopped = true;
    return false;
}

bool out_of_steps(machine *vm)
{
    return stop(vm,
                "the script takes more steps than the limit of %" PRIu64 "; --max-steps changes it",
                vm->most_steps);
}

bool spend(machine *vm, uint64_t work)
{
    vm->host.heap.work += work;
    return vm->steps + vm->host.heap.work / WORK_PER_STEP <= vm->most_steps || out_of_steps(vm);
}
