/* Runs two shell commands in turn and prints the median seconds of each, then the peak kilobytes
 * of each. Usage: ratio cpu|wall RUNS COMMAND COMMAND [BEFORE]; BEFORE runs untimed before each. */
#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { MOST_RUNS = 99 };

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static double seconds(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

static double run(const char *command, bool wall, long *peak)
{
    const double start = now();
    const pid_t child = fork();
    if (child == 0) {
        dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDOUT_FILENO);
        execlp("sh", "sh", "-c", command, (char *)NULL);
        _exit(127);
    }
    int status = 0;
    struct rusage used;
    if (child < 0 || wait4(child, &status, 0, &used) < 0 || status != 0) {
        fprintf(stderr, "ratio: failed: %.200s\n", command);
        exit(EXIT_FAILURE);
    }
    *peak = used.ru_maxrss;
    return wall ? now() - start : seconds(used.ru_utime) + seconds(used.ru_stime);
}

static int ascending(const void *left, const void *right)
{
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

int main(int argc, char **argv)
{
    const size_t runs = argc >= 5 ? strtoul(argv[2], NULL, 10) : 0;
    if (runs < 1 || runs > MOST_RUNS) {
        fputs("usage: ratio cpu|wall RUNS COMMAND COMMAND [BEFORE]\n", stderr);
        return EXIT_FAILURE;
    }
    double times[2][MOST_RUNS];
    long peaks[2] = {0};
    for (size_t i = 0; i < 2 * runs; i++) {
        if (argc > 5)
            run(argv[5], false, &peaks[i % 2]);
        times[i % 2][i / 2] = run(argv[3 + i % 2], strcmp(argv[1], "wall") == 0, &peaks[i % 2]);
    }
    qsort(times[0], runs, sizeof(double), ascending);
    qsort(times[1], runs, sizeof(double), ascending);
    printf("%f %f %ld %ld\n", times[0][runs / 2], times[1][runs / 2], peaks[0], peaks[1]);
    return EXIT_SUCCESS;
}
