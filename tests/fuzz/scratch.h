#ifndef TESTS_FUZZ_SCRATCH_H
#define TESTS_FUZZ_SCRATCH_H

#include <glib.h>

/* A folder of this process's own, which is removed when it exits. */
const char *scratch_get_folder(void);
/* Returns the file's path. */
char *scratch_write(const char *name, const void *bytes, size_t size);

#endif
