#include "parallel.h"

#include "batches.h"

#include "base/in_order.h"
#include "base/memory.h"

/* With more threads than this, reading the stream is the limit. */
enum { MOST_THREADS = 8 };

/* What came of the records of one file. */
typedef struct {
    const char *name;
    const xr_format *format;
    size_t start, size; /* of its bytes among those of the batch */
    bool has_source;
    uint32_t source_size, source_crc;
    xr_strings warnings;
    const char *failure; /* or NULL */
} outcome;

typedef struct {
    xr_arena arena;
    xr_buffer bytes;
    outcome *items;
    size_t count;
} outcomes;

typedef struct {
    xr_input batch;
    size_t lines_before;
    xr_encoder encoder;
    xr_arena arena;
} worker;

typedef struct {
    xr_job *job;
    xr_file_action *on_file;
    size_t lines; /* of all batches so far */
    worker *workers;
    outcomes *slots;
} packing;

static bool read_batch(void *context, xr_piece piece)
{
    packing *const all = context;
    worker *const own = &all->workers[piece.thread];
    own->lines_before = all->lines;
    all->lines += take_batch(all->job->input, &own->batch.buffer);
    return all->lines > own->lines_before;
}

static const char *kept(outcomes *list, const char *text)
{
    return text ? xr_copy(&list->arena, text, strlen(text)) : NULL;
}

static void note_warning(void *context, const char *message)
{
    outcomes *const list = context;
    XR_APPEND(&list->arena, list->items[list->count - 1].warnings, kept(list, message));
}

static void pack_file(const xr_tool *tool, worker *own, xr_reader *reader, outcomes *list)
{
    XR_APPEND(&list->arena, *list, (outcome){0});
    outcome *const last = &list->items[list->count - 1];
    xr_file file;
    xr_error error = {0};
    if (xr_pack_text(reader, &tool->formats, &own->arena, &own->encoder, &file, &error)) {
        *last = (outcome){NULL,
                          file.format,
                          list->bytes.size,
                          file.bytes.size,
                          file.has_source,
                          .warnings = last->warnings};
        xr_put(&list->bytes, file.bytes.data, file.bytes.size);
        last->source_size = file.has_source ? file.source_size : 0;
        last->source_crc = file.has_source ? file.source_crc : 0;
    } else {
        last->failure = kept(list, error.text);
    }
    last->name = kept(list, file.name);
    xr_arena_reset(&own->arena);
}

static void pack_batch(void *context, xr_piece piece)
{
    const packing *const all = context;
    worker *const own = &all->workers[piece.thread];
    own->encoder.warn_context = &all->slots[piece.slot];
    xr_reader reader;
    for (xr_reader_resume(&reader, &own->batch, own->lines_before); reader.has_line;)
        pack_file(all->job->tool, own, &reader, &all->slots[piece.slot]);
}

static bool write_files(void *context, size_t slot)
{
    const packing *const all = context;
    xr_job *const job = all->job;
    outcomes *const list = &all->slots[slot];
    const char *const stream_name = job->name;
    const uint8_t *const bytes = (const uint8_t *)xr_buffer_string(&list->bytes);
    for (const outcome *own = list->items; own < list->items + list->count; own++) {
        for (size_t i = 0; i < own->warnings.count; i++)
            xr_say_warning(job, own->warnings.items[i]);
        xr_file file = {own->name,
                        own->format,
                        {bytes + own->start, own->size},
                        .has_source = own->has_source,
                        own->source_size,
                        own->source_crc};
        job->name = own->name ? own->name : stream_name;
        if (!(own->failure ? xr_fail(&job->error, "%s", own->failure) : all->on_file(job, &file)))
            xr_report_failure(job);
        job->name = stream_name;
        xr_end_file(job);
    }
    xr_arena_reset(&list->arena);
    list->count = list->bytes.size = 0;
    return true;
}

/* Leaves in the input's buffer only the reader's line and what follows it. */
static void drop_what_is_read(const xr_reader *reader)
{
    xr_buffer *const buffer = &reader->input->buffer;
    buffer->size -= (size_t)((const uint8_t *)reader->line.head.data - buffer->data);
    memmove(buffer->data, reader->line.head.data, buffer->size);
}

size_t pack_on_all_threads(xr_job *job, xr_reader *reader, xr_file_action *on_file)
{
    static const xr_stages stages = {read_batch, pack_batch, write_files};
    const size_t threads = xr_min(xr_thread_count(job->tool), MOST_THREADS);
    if (threads == 1 || reader->line.file.size == 0 || job->input->ended)
        return SIZE_MAX;
    worker workers[MOST_THREADS + 1];
    outcomes slots[2 * MOST_THREADS] = {0};
    for (size_t i = 0; i <= threads; i++)
        workers[i] = (worker){{XR_NOT_OPEN, .ended = true},
                              .encoder = {job->input_encoder->clean, job->input_encoder->force,
                                          .warn = note_warning}};
    packing all = {job, on_file, reader->number - 1, workers, slots};
    drop_what_is_read(reader);
    const bool had_memory = xr_work_in_order(threads, &stages, &all);
    for (size_t i = 0; i <= threads; i++) {
        xr_input_free(&workers[i].batch);
        xr_encoder_free(&workers[i].encoder);
        xr_arena_free(&workers[i].arena);
    }
    if (!had_memory) /* its name may lie in a slot */
        job->name = NULL;
    for (size_t i = 0; i < XR_COUNT(slots); i++) {
        xr_arena_free(&slots[i].arena);
        xr_buffer_free(&slots[i].bytes);
    }
    if (!had_memory) {
        xr_say(job, "packing on one thread, with -j 1, takes less memory");
        xr_out_of_memory();
    }
    const size_t last_line = all.lines + count_lines(xr_contents(&job->input->buffer));
    xr_reader_resume(reader, job->input, all.lines);
    return last_line;
}
