/* Runs navsmith-cli in the test's own folder, and checks its exit status. Spaces divide the arguments.
 * It gets 2 GB of memory and a minute of processor time. */
#ifndef TESTS_EDITOR_COMMAND_H
#define TESTS_EDITOR_COMMAND_H

#include "support.h"

/* Gives the output. */
char *run_command(const char *arguments, int status);
/* Looks for `expected` in the output, or in the errors if the status is 2. */
void check_command(const char *arguments, int status, const char *expected);
/* Looks for it in the errors, whatever the status. */
void check_command_warns(const char *arguments, int status, const char *expected);

#endif
