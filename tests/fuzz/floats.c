/* Prints and parses every one of the 2^32 floats. */
#include "../unit/float_proof.h"

#include <inttypes.h>
#include <sys/wait.h>
#include <unistd.h>

static bool share_holds(uint64_t first, uint64_t step)
{
    for (uint64_t bits = first; bits <= UINT32_MAX; bits += step) {
        const char *const fault = float_fault((uint32_t)bits);
        if (fault) {
            fprintf(stderr, "0x%08" PRIx64 ": %s\n", bits, fault);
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
        puts("all 4294967296 floats print shortest and read back");
    return held == cores ? EXIT_SUCCESS : EXIT_FAILURE;
}
