/* --baseline hides the findings that an earlier run has already reported. The baseline is the saved
 * output of that run, perhaps of an older version of xr-lint, so a finding is recognised by its
 * identity, which does not depend on the wording of its message. */
#include "findings.h"

#include "base/input.h"
#include "compress/crc32.h"

#include <stdio.h>

typedef struct {
    xr_text file, path, message, rule_name;
    bool is_error;
} columns;

/* The findings of one kind that the baseline only counts, in a row "and 6 more of this kind". */
typedef struct {
    size_t count;
    uint32_t checksum;
} folded;

static const char *find(xr_text text, const char *string)
{
    return memmem(text.data, text.size, string, strlen(string));
}

static bool split_row(xr_text line, columns *row)
{
    const char *const error = find(line, ": error: "), *const warning = find(line, ": warning: ");
    row->is_error = error && (!warning || error < warning);
    const char *const place_end = row->is_error ? error : warning;
    if (!place_end || line.data[line.size - 1] != ']')
        return false;
    const char *const colon = xr_find_last(line.data, ':', (size_t)(place_end - line.data));
    const char *const bracket = xr_find_last(line.data, '[', line.size);
    if (!colon || !bracket || bracket < place_end)
        return false;
    row->file = xr_between(line.data, colon);
    row->path = xr_between(colon + 1, place_end);
    row->message =
        xr_between(place_end + strlen(row->is_error ? ": error: " : ": warning: "), bracket);
    row->rule_name = xr_between(bracket + 1, line.data + line.size - 1);
    return true;
}

const char *identity_of(xr_arena *arena, xr_text line)
{
    columns row;
    xr_buffer identity = {0};
    if (!split_row(line, &row))
        return "";
    while (row.file.data) {
        const xr_text step = xr_next_piece(&row.file, '/');
        if (!xr_is(step, "."))
            xr_putf(&identity, "%.*s/", (int)step.size, step.data);
    }
    while (row.path.data) {
        const xr_text step = xr_next_piece(&row.path, '/');
        const bool is_number = strspn(step.data, "0123456789") == step.size;
        xr_putf(&identity, ":%.*s", is_number ? 0 : (int)step.size, step.data);
    }
    for (bool is_name = false; row.message.data; is_name = !is_name) {
        const xr_text piece = xr_next_piece(&row.message, '`');
        if (is_name)
            xr_putf(&identity, "`%.*s", (int)piece.size, piece.data);
    }
    xr_putf(&identity, " %d %.*s", row.is_error, XR_SHOW(row.rule_name));
    return xr_keep_string(arena, &identity);
}

uint32_t checksum_of(const finding *found)
{
    return xr_crc32(0, (xr_bytes){(const uint8_t *)found->identity, strlen(found->identity)});
}

bool read_baseline(lint_run *run, const char *path, xr_error *error)
{
    xr_bytes bytes;
    if (!xr_read_file(&run->arena, path, &bytes, error))
        return false;
    run->baseline = xr_skip_bom((xr_text){(const char *)bytes.data, bytes.size});
    if (memchr(run->baseline.data, '\0', run->baseline.size))
        return xr_fail(error,
                       "%s: the baseline is binary, or UTF-16 as PowerShell saves it; write it "
                       "with xr-lint --all -o FILE",
                       path);
    return true;
}

static bool add_folded(xr_arena *arena, const columns *row, folded *kinds)
{
    const char *const message = xr_copy(arena, row->message.data, row->message.size);
    const finding example = {.rule = rule_named(row->rule_name), .is_error = row->is_error};
    folded more = {0};
    // NOLINTBEGIN(cert-err34-c): a number that is too large only makes the baseline miss
    if (sscanf(message, FOLDED_START, &more.count) != 1)
        return false;
    if (strchr(message, '('))
        sscanf(strchr(message, '('), FOLDED_END, &more.checksum);
    // NOLINTEND(cert-err34-c)
    kinds[kind_of(&example)].count += more.count;
    kinds[kind_of(&example)].checksum += more.checksum;
    return true;
}

/* Counts the rows of each identity in `listed`. Other lines, such as notes, are ignored. */
static void read_rows(xr_job *job, xr_text text, xr_names *listed, folded *kinds)
{
    bool has_rows = false, has_text = false;
    while (text.data) {
        xr_text line = xr_next_piece(&text, '\n');
        columns row;
        line = xr_trim(xr_next_piece(&line, '\r'));
        has_text |= line.size > 0;
        if (!split_row(line, &row))
            continue;
        has_rows = true;
        if (!add_folded(job->arena, &row, kinds))
            xr_names_add(listed, identity_of(job->arena, line))->value++;
    }
    if (has_text && !has_rows)
        xr_say(job, "the baseline has no rows of xr-lint, so it hides nothing; name a file that "
                    "holds the output of an earlier run");
}

/* Looks for `added` findings in a row, such as those of a new file, whose checksums add up to
 * `sum`. Returns the position of the first of them, or SIZE_MAX if there are none. */
static size_t find_added(finding *const *unlisted, size_t count, size_t added, uint32_t sum)
{
    for (size_t i = 0; i < count; i++) {
        sum -= checksum_of(unlisted[i]);
        if (i >= added)
            sum += checksum_of(unlisted[i - added]);
        if (i + 1 >= added && sum == 0)
            return i + 1 - added;
    }
    return SIZE_MAX;
}

/* Compares the findings of one kind that the baseline does not list with those that it counts. */
static void match_folded(xr_job *job, finding *const *unlisted, size_t count, folded earlier)
{
    uint32_t sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += checksum_of(unlisted[i]);
    const size_t added = count > earlier.count ? count - earlier.count : 0;
    const size_t first = find_added(unlisted, count, added, sum - earlier.checksum);
    const bool is_certain = first != SIZE_MAX;
    const bool hides = is_certain || count < earlier.count || (!added && earlier.checksum == 0);
    for (size_t i = 0; hides && i < count; i++)
        unlisted[i]->is_hidden = i < first || i >= first + added;
    if (!is_certain)
        xr_say(job,
               "the baseline only counts %zu findings of the rule %s, and now there are %zu that "
               "cannot be matched with them, so all are %s; save a baseline with --all to compare "
               "them one by one",
               earlier.count, unlisted[0]->rule->name, count, hides ? "hidden" : "reported");
}

void apply_baseline(xr_job *job, finding *findings, size_t count)
{
    const lint_run *const run = job->context;
    xr_names listed = {.arena = job->arena};
    folded kinds[KINDS] = {0};
    finding **const unlisted = XR_NEW(job->arena, finding *, count);
    read_rows(job, run->baseline, &listed, kinds);
    for (size_t i = 0; i < count; i++) {
        xr_named *const entry = xr_names_add(&listed, findings[i].identity);
        findings[i].is_hidden = entry->value > 0;
        entry->value -= findings[i].is_hidden;
    }
    for (size_t kind = 0; kind < KINDS; kind++) {
        size_t left = 0;
        for (size_t i = 0; kinds[kind].count > 0 && i < count; i++)
            if (!findings[i].is_hidden && kind_of(&findings[i]) == kind)
                unlisted[left++] = &findings[i];
        if (left > 0)
            match_folded(job, unlisted, left, kinds[kind]);
    }
}
