#include "parallel.h"

#include "batches.h"

#include "base/in_order.h"
#include "base/memory.h"

#include <stdatomic.h>

/* With more threads than this, reading the stream is the limit. */
enum { MOST_THREADS = 8, SLOTS_PER_THREAD = 8 };
_Static_assert(XR_MOST_SLOTS >= MOST_THREADS * SLOTS_PER_THREAD, "each thread has its slots");
/* In bytes: how much may wait to be written before the threads stop running ahead, and how much a
 * slot keeps for its next batch. */
enum { MOST_WAITING = 32 << 20, MOST_KEPT = 1 << 20 };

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
    /* Only for a range. */
    uint64_t end;
    size_t lines;
    bool has_messages;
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
    size_t lines; /* of all batches so far; a range counts once it is written */
    xr_input probe;
    uint64_t next_range; /* its offset */
    worker *workers;
    outcomes *slots;
    atomic_size_t waiting; /* the bytes in all slots */
} packing;

static bool read_batch(void *context, xr_piece piece)
{
    packing *const all = context;
    worker *const own = &all->workers[piece.thread];
    own->lines_before = all->lines;
    all->lines += take_batch(all->job->input, &own->batch.buffer);
    return all->lines > own->lines_before;
}

static bool choose_range(void *context, xr_piece piece)
{
    packing *const all = context;
    xr_input *const range = &all->workers[piece.thread].batch;
    *range = (xr_input){all->probe.descriptor, .buffer = range->buffer, .offset = all->next_range,
                        .end = find_end_of_range(&all->probe, all->next_range)};
    range->buffer.size = 0;
    all->next_range = all->slots[piece.slot].end = range->end;
    return range->end > 0;
}

static const char *kept(outcomes *list, const char *text)
{
    return text ? xr_copy(&list->arena, text, strlen(text)) : NULL;
}

static void note_warning(void *context, const char *message)
{
    outcomes *const list = context;
    XR_APPEND(&list->arena, list->items[list->count - 1].warnings, kept(list, message));
    list->has_messages = true;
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
        list->has_messages = true;
    }
    last->name = kept(list, file.name);
    xr_arena_reset(&own->arena);
}

static void pack_batch(void *context, xr_piece piece)
{
    packing *const all = context;
    worker *const own = &all->workers[piece.thread];
    outcomes *const list = &all->slots[piece.slot];
    own->encoder.warn_context = list;
    xr_reader reader;
    for (xr_reader_resume(&reader, &own->batch, own->lines_before); reader.has_line;)
        pack_file(all->job->tool, own, &reader, list);
    all->waiting += list->bytes.size;
    list->lines = reader.number;
    list->has_messages |= xr_failed(&reader.error);
}

static bool write_files(void *context, size_t slot)
{
    packing *const all = context;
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
    all->waiting -= list->bytes.size;
    list->count = list->bytes.size = 0;
    if (list->bytes.capacity > MOST_KEPT)
        xr_buffer_free(&list->bytes);
    return true;
}

static bool is_little_waiting(void *context)
{
    packing *const all = context;
    return all->waiting < MOST_WAITING;
}

/* Nobody has counted the lines before a range, so its messages would have wrong numbers. A range
 * that has any is left to be packed again. */
static bool write_range(void *context, size_t slot)
{
    packing *const all = context;
    const outcomes *const list = &all->slots[slot];
    if (list->has_messages)
        return false;
    all->lines += list->lines;
    all->job->input->offset = list->end;
    return write_files(context, slot);
}

static void work_on_threads(packing *all, size_t threads, const xr_stages *stages)
{
    const xr_encoder *const options = all->job->input_encoder;
    worker workers[MOST_THREADS + 1];
    outcomes slots[MOST_THREADS * SLOTS_PER_THREAD] = {0};
    for (size_t i = 0; i <= threads; i++)
        workers[i] = (worker){{XR_NOT_OPEN, .ended = true},
                              .encoder = {options->clean, options->force, .warn = note_warning}};
    all->workers = workers;
    all->slots = slots;
    all->waiting = 0;
    const bool had_memory = xr_work_in_order(threads, stages, all);
    all->workers = NULL;
    all->slots = NULL;
    xr_buffer_free(&all->probe.buffer);
    for (size_t i = 0; i <= threads; i++) {
        xr_buffer_free(&workers[i].batch.buffer);
        xr_encoder_free(&workers[i].encoder);
        xr_arena_free(&workers[i].arena);
    }
    if (!had_memory) /* its name may lie in a slot */
        all->job->name = NULL;
    for (size_t i = 0; i < XR_COUNT(slots); i++) {
        xr_arena_free(&slots[i].arena);
        xr_buffer_free(&slots[i].bytes);
    }
    if (!had_memory) {
        xr_say(all->job, "packing on one thread, with -j 1, takes less memory");
        xr_out_of_memory();
    }
}

void prepare_for_threads(xr_input *input)
{
    const xr_status status = xr_os_status_of_open(input->descriptor);
    if (status.is_file && status.size > 0 && xr_os_is_at_start(input->descriptor))
        input->end = status.size;
}

/* Goes on for as long as ranges can be found, and leaves the input at the end of the last. */
static void pack_ranges(packing *all, size_t threads)
{
    static const xr_stages stages = {choose_range,     pack_batch,        write_range,
                                     SLOTS_PER_THREAD, .may_wait = false, is_little_waiting};
    xr_input *const input = all->job->input;
    all->next_range = input->offset -= input->buffer.size;
    input->buffer.size = 0;
    all->probe = (xr_input){input->descriptor, .end = input->end};
    work_on_threads(all, threads, &stages);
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
    static const xr_stages stages = {read_batch,       pack_batch,       write_files,
                                     SLOTS_PER_THREAD, .may_wait = true, is_little_waiting};
    const size_t threads = xr_min(xr_thread_count(job->tool), MOST_THREADS);
    if (threads == 1 || reader->line.file.size == 0 || job->input->ended)
        return SIZE_MAX;
    packing all = {job, on_file, .lines = reader->number - 1};
    drop_what_is_read(reader);
    if (job->input->end > 0)
        pack_ranges(&all, threads);
    work_on_threads(&all, threads, &stages);
    const size_t last_line = all.lines + count_lines(xr_contents(&job->input->buffer));
    xr_reader_resume(reader, job->input, all.lines);
    return last_line;
}
