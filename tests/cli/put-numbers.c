/* put-numbers TYPE NUMBER... [TYPE NUMBER...]...: writes them as f32, or integers of 8, 16 or 32
 * bits: i8, i16, i32. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    const char *type = "f32";
    for (int i = 1; i < argc; i++) {
        const float real = strtof(argv[i], NULL);
        const int64_t integer = strtoll(argv[i], NULL, 10);
        if (argv[i][0] == 'f' || argv[i][0] == 'i')
            type = argv[i];
        else if (type[0] == 'f')
            fwrite(&real, sizeof real, 1, stdout);
        else
            fwrite(&integer, strtoul(type + 1, NULL, 10) / 8, 1, stdout);
    }
    return 0;
}
