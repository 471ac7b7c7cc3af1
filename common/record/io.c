/* The basics of the layout language: errors, taking bytes, and undoing a failed attempt. */
#include "record/io.h"

enum { MOST_WARNINGS = 10 };

static void fail_at_cursor(xr_io *io, xr_error *error, const xr_error *cause)
{
    if (xr_failed(error))
        return;
    xr_buffer path = {0};
    xr_put_path(&path, io->scope);
    const uintptr_t offset = (uintptr_t)io->in.at - (uintptr_t)io->file.data;
    if (offset <= io->file.size)
        xr_fail(error, "%s at byte %zu: %s", xr_buffer_string(&path), (size_t)offset, cause->text);
    else
        xr_fail(error, "%s at %zu bytes before the end of a compressed chunk: %s",
                xr_buffer_string(&path), xr_bytes_left(io), cause->text);
    error->kind = XR_DAMAGED_BYTES;
    error->path_size = xr_min(path.size, strlen(error->text) - 1);
    xr_buffer_free(&path);
}

void xr_reject(xr_io *io, const char *format, ...)
{
    if (io->decoding && xr_stopped(io))
        return;
    xr_error cause;
    XR_FORMAT_INTO(cause, format);
    if (io->decoding)
        fail_at_cursor(io, io->error, &cause);
    else
        xr_source_fail(io->source, "%s", cause.text);
}

void xr_refuse_to_pack(xr_io *io, const char *format, ...)
{
    if (io->decoding || io->encoder->force)
        return;
    xr_error cause;
    XR_FORMAT_INTO(cause, format);
    xr_source_fail_scope(io->source, "%s (xr-pack --force writes it anyway)", cause.text);
}

void xr_report_damage(xr_io *io, const char *format, ...)
{
    if (!io->decoding || xr_stopped(io))
        return;
    xr_error cause;
    XR_FORMAT_INTO(cause, format);
    fail_at_cursor(io, io->problem, &cause);
}

void xr_warn_on_pack(xr_io *io, const char *format, ...)
{
    if (io->decoding || !io->encoder->warn || xr_stopped(io) || io->warnings++ > MOST_WARNINGS)
        return;
    xr_error cause, message = {0};
    XR_FORMAT_INTO(cause, format);
    if (io->warnings > MOST_WARNINGS)
        xr_fail(&message, "there are more warnings, which are not shown");
    else if (io->source->reader)
        xr_fail(&message, "line %zu: warning: %s", io->source->reader->number - 1, cause.text);
    else
        xr_fail(&message, "warning: %s", cause.text);
    io->encoder->warn(io->encoder->warn_context, message.text);
}

bool xr_stopped(const xr_io *io)
{
    return xr_failed(io->error);
}

void *xr_context(const xr_io *io)
{
    return io->context;
}

xr_arena *xr_arena_of(const xr_io *io)
{
    return io->tree->arena;
}

const char *xr_keep_text(const xr_io *io, xr_text text)
{
    return xr_copy(io->tree->arena, text.data, text.size);
}

void xr_emit_string(xr_io *io, const char *key, xr_kind kind, const char *text)
{
    if (key && text)
        xr_append_node(io->tree->arena, io->scope, key, kind)->text = text;
}

bool xr_is_in_view(const xr_io *io, const char *keys)
{
    const xr_node *top = io->scope;
    while (top->parent && top->parent->parent)
        top = top->parent;
    return io->options.view && xr_may_show(io->options.view, top->key, keys);
}

bool xr_skip_keys(xr_io *io, const char *keys)
{
    if (!io->decoding || !io->options.skips_keys || xr_is_in_view(io, keys))
        return false;
    io->in.at = io->in.end;
    return true;
}

void xr_note_location(xr_io *io, xr_chunk_location site)
{
    site.scope = site.scope ? site.scope : io->scope;
    if (io->options.sites)
        xr_put(io->options.sites, &site, sizeof site);
}

xr_checkpoint xr_save_checkpoint(const xr_io *io)
{
    return (xr_checkpoint){io->in,
                           io->other_in,
                           io->scope,
                           io->scope->last,
                           io->scope->parent ? io->scope->parent->last : NULL,
                           io->item,
                           io->depth,
                           io->options.sites ? io->options.sites->size : 0,
                           io->second,
                           xr_failed(io->problem)};
}

void xr_roll_back(xr_io *io, const xr_checkpoint *mark)
{
    io->in = mark->in;
    io->other_in = mark->other_in;
    io->scope = mark->scope;
    io->item = mark->item;
    io->depth = mark->depth;
    io->second = mark->second;
    if (io->options.sites)
        io->options.sites->size = mark->sites;
    xr_cut_after(mark->scope, mark->last);
    if (mark->last_beside) /* compiled motions add branches beside their own */
        xr_cut_after(mark->scope->parent, mark->last_beside);
    xr_clear_error(io->error);
    if (!mark->had_problem)
        xr_clear_error(io->problem);
}

static xr_text keep_scratch(xr_io *io)
{
    const xr_buffer *const bytes = &io->encoder->scratch;
    return (xr_text){xr_copy(io->tree->arena, bytes->data, bytes->size), bytes->size};
}

xr_text xr_unescaped_text(xr_io *io, xr_text text, xr_spelling spelling)
{
    xr_error cause;
    xr_clear_error(&cause);
    io->encoder->scratch.size = 0;
    if (!xr_unescape(&io->encoder->scratch, text, spelling, &cause))
        xr_reject(io, "%s", cause.text);
    return keep_scratch(io);
}

xr_text xr_take_text(xr_io *io, xr_spelling spelling)
{
    io->encoder->scratch.size = 0;
    xr_source_string(io->source, spelling, &io->encoder->scratch);
    return keep_scratch(io);
}
