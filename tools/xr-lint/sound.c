/* Checks a sound: its sample rate, the X-Ray comment with its distances, and its pages. */
#include "lint.h"

#include "formats/ogg_pages.h"

#define LEAST_DISTANCE 0.1F

static void check_rate(lint *file)
{
    const int64_t rate = xr_get_integer(file->root, "sample_rate");
    if (rate != XR_SAMPLE_RATE && !file->game->plays_any_sample_rate)
        report(file, "sound_rate", file->game->aborts_on_sample_rate,
               xr_record(file->root, "sample_rate"),
               "the sound has %lld samples a second, so %s %s; resample it to 44100",
               (long long)rate, file->game->title,
               file->game->aborts_on_sample_rate ? "aborts when it loads it" : "does not play it");
}

static bool check_distance(lint *file, const char *key)
{
    const xr_node *const record = xr_record(file->root, key);
    const float distance = xr_get_float(file->root, key);
    return !record || distance >= LEAST_DISTANCE ||
           report(file, "sound_distance", file->game->aborts_on_sound_distance, record,
                  "%s is %g, below 0.1, so the game %s; set another with xr-set %s=METRES", key,
                  (double)distance,
                  file->game->aborts_on_sound_distance ? "aborts when it loads the sound"
                                                       : "does not play the sound",
                  key);
}

static void check_comment(lint *file)
{
    if (!xr_record(file->root, "version")) {
        REPORT(
            file, "sound_comment", NULL,
            "the sound has no X-Ray comment, so it is heard up to 300 m and tells the AI nothing; "
            "add one with xr-set -i max_distance=METRES");
        return;
    }
    const float least = xr_get_float(file->root, "min_distance");
    const float most = xr_get_float(file->root, "max_distance");
    if (check_distance(file, "max_distance") && !(least <= most))
        WARN(file, "sound_distance", xr_record(file->root, "min_distance"),
             "min_distance %g is above max_distance %g, so the sound does not fade as it should; "
             "swap the two",
             (double)least, (double)most);
    check_distance(file, "max_ai_distance");
}

/* The decoder skips a page whose checksum is wrong. */
static void check_pages(lint *file)
{
    if (xr_record(file->root, "stored_crc"))
        REPORT(
            file, "sound_checksum", xr_record(file->root, "stored_crc"),
            "a page of the headers has a wrong checksum, as after a hex edit, so the game cannot "
            "open the sound; " CLEANING);
    const xr_node *const audio = xr_record(xr_branch(file->root, "audio"), "raw");
    xr_bytes rest = audio ? (xr_bytes){audio->data, audio->count} : (xr_bytes){0};
    xr_ogg_crc_table table;
    xr_ogg_page page = {0};
    size_t wrong = 0;
    xr_make_ogg_crc_table(&table);
    while (xr_next_ogg_page(&rest, &page))
        wrong += page.crc != xr_ogg_crc(&table, page.whole);
    if (wrong > 0)
        WARN(
            file, "sound_checksum", audio,
            "pages of audio with a wrong checksum, which the game skips: %zu; restore the file, or "
            "encode it again",
            wrong);
    if (!(page.flags & XR_OGG_LAST) && (rest.size > 0 || !audio))
        REPORT(file, "sound_end", audio,
               "the audio is cut short or damaged, so the sound ends early; restore the file, or "
               "encode it again");
}

void check_sound(lint *file)
{
    check_rate(file);
    check_comment(file);
    check_pages(file);
}
