#include "unit.h"

#include <stdlib.h>

static SRunner *runner;

void add_suite(const char *name, const TTest *const *tests)
{
    Suite *const suite = suite_create(name);
    TCase *const all = tcase_create(name);
    tcase_set_timeout(all, 0); /* no test is timed */
    for (; *tests; tests++)
        tcase_add_test(all, *tests);
    suite_add_tcase(suite, all);
    if (runner)
        srunner_add_suite(runner, suite);
    else
        runner = srunner_create(suite);
}

int main(void)
{
    srunner_run_all(runner, CK_ENV);
    const int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
