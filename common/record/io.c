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

const xr_shape *xr_io_shape(xr_io *io, const char *spec)
{
    return xr_stopped(io) ? NULL : xr_shape_of(&io->tree->shapes, io->tree->arena, spec);
}

const uint8_t *xr_take(xr_io *io, const char *what, size_t size)
{
    if (size > xr_bytes_left(io))
        xr_reject(io, "%s needs %zu bytes, %zu left", what, size, xr_bytes_left(io));
    if (xr_stopped(io))
        return NULL;
    io->in.at += size;
    return io->in.at - size;
}

void xr_emit_string(xr_io *io, const char *key, xr_kind kind, const char *text)
{
    xr_add_string(io->tree, io->scope, key, kind, text);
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

static void note_origin(xr_io *io, const char *key)
{
    if (io->source->reader) {
        const xr_origin origin = {key, io->source->reader->number};
        xr_put(&io->encoder->origins, &origin, sizeof origin);
    }
}

bool xr_expect(xr_io *io, const char *key)
{
    if (xr_stopped(io) || !xr_source_expect(io->source, key))
        return false;
    note_origin(io, key);
    return true;
}

static xr_text keep_bytes(xr_io *io, xr_buffer *bytes)
{
    const size_t size = bytes->size;
    return (xr_text){xr_keep_string(io->tree->arena, bytes), size};
}

xr_text xr_unescaped_text(xr_io *io, xr_text text, xr_spelling spelling)
{
    xr_buffer bytes = {0};
    xr_error cause = {0};
    if (!xr_unescape(&bytes, text, spelling, &cause))
        xr_reject(io, "%s", cause.text);
    return keep_bytes(io, &bytes);
}

xr_text xr_take_text(xr_io *io, xr_spelling spelling)
{
    xr_buffer bytes = {0};
    xr_source_string(io->source, spelling, &bytes);
    return keep_bytes(io, &bytes);
}
