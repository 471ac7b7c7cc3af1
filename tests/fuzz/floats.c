/* Prints and parses every one of the 2^32 floats. */
#include "../unit/float_proof.h"

#include <inttypes.h>
#include <sys/wait.h>
#include <unistd.h>

static bool share_holds(uint64_t first, uint64_t step)
{
    const judge by = new_judge();
    for (uint64_t from = first * PROVED_AT_ONCE; from <= UINT32_MAX;
         from += step * PROVED_AT_ONCE) {
        uint32_t bits[PROVED_AT_ONCE];
        for (uint32_t i = 0; i < PROVED_AT_ONCE; i++)
            bits[i] = (uint32_t)from + i;
        const char *const fault = floats_fault(&by, bits);
        if (fault) {
            fprintf(stderr, "among the %d from 0x%08" PRIx64 ": %s\n", PROVED_AT_ONCE, from, fault);
            return false;
        }
    }
    return true;
}

int main(void)
{
    const uint64_t cores = (uint64_t)sysconf(_SC_NPROCESSORS_ONLN);
    for (uint64_t core = 0; core < cores; core++)
        if (fork() == 0)
            return share_holds(core, cores) ? EXIT_SUCCESS : EXIT_FAILURE;
    uint64_t held = 0;
    for (int status; wait(&status) > 0;)
        held += status == 0;
    if (held == cores)
        printf("all 4294967296 floats print shortest and read back%s\n",
               xr_has_avx2() ? ", one by one and in batches" : "");
    return held == cores ? EXIT_SUCCESS : EXIT_FAILURE;
}
