#include "record/io.h"

#include <stdarg.h>
#include <stdio.h>

enum { MOST_WARNINGS = 10, UNPACKED_RATIO = 64 };

#define FORMAT_INTO(message, format)                                                               \
    do {                                                                                           \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        vsnprintf((message).text, sizeof(message).text, format, arguments);                        \
        va_end(arguments);                                                                         \
    } while (0)

static void describe(xr_io *io, xr_error *error, const xr_error *cause)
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
                xr_buffer_string(&path), xr_left(io), cause->text);
    error->kind = XR_DAMAGED_BYTES;
    error->path_size = xr_min(path.size, strlen(error->text) - 1);
    xr_buffer_free(&path);
}

void xr_reject(xr_io *io, const char *format, ...)
{
    xr_error cause;
    FORMAT_INTO(cause, format);
    if (io->decoding)
        describe(io, io->error, &cause);
    else
        xr_source_fail(io->source, "%s", cause.text);
}

void xr_refuse(xr_io *io, const char *format, ...)
{
    if (io->decoding || io->encoder->force)
        return;
    xr_error cause;
    FORMAT_INTO(cause, format);
    xr_source_fail_scope(io->source, "%s (xr-pack --force writes it anyway)", cause.text);
}

void xr_problem(xr_io *io, const char *format, ...)
{
    if (!io->decoding || xr_stopped(io))
        return;
    xr_error cause;
    FORMAT_INTO(cause, format);
    describe(io, io->problem, &cause);
}

void xr_warn(xr_io *io, const char *format, ...)
{
    if (io->decoding || !io->encoder->warn || xr_stopped(io) || io->warnings++ > MOST_WARNINGS)
        return;
    xr_error cause, message = {0};
    FORMAT_INTO(cause, format);
    if (io->warnings > MOST_WARNINGS)
        xr_fail(&message, "more warnings are not shown");
    else if (io->source->reader)
        xr_fail(&message, "line %zu: warning: %s", io->source->reader->number - 1, cause.text);
    else
        xr_fail(&message, "warning: %s", cause.text);
    io->encoder->warn(io->encoder->warn_context, message.text);
}

bool xr_stopped(const xr_io *io)
{
    return xr_failed(io->error) || io->tree->arena->failed;
}

void *xr_set_context(xr_io *io, void *context)
{
    void *const outer = io->context;
    io->context = context;
    return outer;
}

void *xr_context(const xr_io *io)
{
    return io->context;
}

xr_arena *xr_arena_of(const xr_io *io)
{
    return io->tree->arena;
}

const xr_shape *xr_io_shape(xr_io *io, const char *spec)
{
    return xr_stopped(io) ? NULL : xr_shape_of(&io->tree->shapes, io->tree->arena, spec);
}

const uint8_t *xr_take(xr_io *io, const char *what, size_t size)
{
    if (size > xr_left(io))
        xr_reject(io, "%s needs %zu bytes, %zu left", what, size, xr_left(io));
    if (xr_stopped(io))
        return NULL;
    io->in.at += size;
    return io->in.at - size;
}

void xr_emit_string(xr_io *io, const char *key, xr_kind kind, const char *text)
{
    xr_add_string(io->tree, io->scope, key, kind, text);
}

void xr_note_site(xr_io *io, xr_site site)
{
    site.scope = site.scope ? site.scope : io->scope;
    if (io->sites)
        xr_put(io->sites, &site, sizeof site);
}

xr_mark xr_mark_here(const xr_io *io)
{
    return (xr_mark){io->in,
                     io->other_in,
                     io->scope,
                     io->scope->last,
                     io->scope->parent ? io->scope->parent->last : NULL,
                     io->item,
                     io->depth,
                     io->sites ? io->sites->size : 0,
                     io->second,
                     xr_failed(io->problem)};
}

void xr_roll_back(xr_io *io, const xr_mark *mark)
{
    io->in = mark->in;
    io->other_in = mark->other_in;
    io->scope = mark->scope;
    io->item = mark->item;
    io->depth = mark->depth;
    io->second = mark->second;
    if (io->sites)
        io->sites->size = mark->sites;
    xr_cut_after(mark->scope, mark->last);
    if (mark->last_beside) /* compiled motions add branches beside their own */
        xr_cut_after(mark->scope->parent, mark->last_beside);
    xr_forget(io->error);
    if (!mark->had_problem)
        xr_forget(io->problem);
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

bool xr_decode(xr_layout *layout, xr_bytes bytes, xr_decoding options, xr_tree *tree,
               xr_error *problem)
{
    static const uint8_t nothing[1];
    if (!tree->root)
        return false;
    if (bytes.size == 0)
        bytes.data = nothing;
    xr_error error;
    xr_forget(&error);
    xr_io io = {.decoding = true,
                .tree = tree,
                .error = &error,
                .file = bytes,
                .in = {bytes.data, bytes.data + bytes.size},
                .scope = tree->root,
                .unpack_budget = xr_min(UNPACKED_RATIO * bytes.size, XR_LARGEST_FILE),
                .exact = options.exact,
                .skips_unread = options.skips_unread,
                .sites = options.sites,
                .problem = problem};
    const xr_mark start = xr_mark_here(&io);
    layout(&io);
    if (xr_failed(&error)) {
        const xr_error cause = error;
        xr_roll_back(&io, &start);
        xr_pass_on(problem, &cause);
    }
    xr_tail(&io);
    return !tree->arena->failed;
}

bool xr_encode(xr_layout *layout, xr_source *source, xr_arena *arena, xr_encoder *encoder)
{
    xr_tree tree = {.arena = arena};
    xr_io io = {.tree = &tree,
                .error = source->error,
                .source = source,
                .encoder = encoder,
                .out = &encoder->out,
                .other_out = &encoder->second};
    xr_buffer *const buffers[] = {&encoder->out, &encoder->origins, &encoder->index_notes,
                                  &encoder->second, &encoder->scratch};
    for (size_t i = 0; i < XR_COUNT(buffers); i++) {
        if (buffers[i]->failed)
            xr_buffer_free(buffers[i]);
        buffers[i]->size = 0;
    }
    source->index_notes = &encoder->index_notes;
    if (xr_at_record(source, "raw")) {
        xr_raw(&io, "raw", xr_to_end());
    } else {
        layout(&io);
        xr_tail(&io);
    }
    for (size_t i = 0; i < XR_COUNT(buffers); i++)
        if (buffers[i]->failed || arena->failed)
            xr_fail(source->error, "out of memory");
    return !xr_failed(source->error);
}

void xr_encoder_free(xr_encoder *encoder)
{
    xr_buffer_free(&encoder->out);
    xr_buffer_free(&encoder->origins);
    xr_buffer_free(&encoder->index_notes);
    xr_buffer_free(&encoder->second);
    xr_buffer_free(&encoder->scratch);
}
