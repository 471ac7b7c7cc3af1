/* Textures and archives. */
#include "game/archive.h"
#include "targets.h"
#include "texture/image.h"

#include <sys/mman.h>
#include <unistd.h>

void fuzz_dds(xr_bytes input, xr_arena *arena)
{
    xr_dds dds;
    xr_image image;
    xr_buffer png = {0};
    xr_error ignored = {0};
    if (xr_decode_texture(input, SIZE_MAX, arena, &image, NULL, &ignored))
        xr_write_png(&png, &image);
    if (xr_dds_parse(input, &dds, &ignored))
        xr_dds_decode(&dds, dds.mips - 1, dds.faces - 1, arena, &image, &ignored);
    xr_buffer_free(&png);
}

void fuzz_archive(xr_bytes input, xr_arena *arena)
{
    const int file = memfd_create("archive", 0);
    must(write(file, input.data, input.size) == (ssize_t)input.size, "the input can be stored", "");
    xr_archive archive;
    xr_error ignored = {0};
    if (xr_archive_open(&archive, arena, xr_sprintf(arena, "/proc/self/fd/%d", file), &ignored)) {
        xr_entry_point(archive.header, arena);
        for (size_t i = 0; i < xr_min(archive.count, 64); i++) {
            xr_bytes bytes = {0};
            if (xr_archive_read(&archive, &archive.entries[i], arena, &bytes, &ignored))
                must(bytes.size == archive.entries[i].size, "an entry has its size", "");
        }
        xr_archive_close(&archive);
    }
    close(file);
}
