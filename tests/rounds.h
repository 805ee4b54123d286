/* How long a randomised case runs. */
#ifndef TESTS_ROUNDS_H
#define TESTS_ROUNDS_H

#include <glib.h>

/* A sanitizer makes each round several times slower, and looks for faults that most rounds would show. */
static inline guint count_rounds(G_GNUC_UNUSED guint sanitized, G_GNUC_UNUSED guint usual, guint thorough)
{
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    return g_test_thorough() ? thorough : sanitized;
#else
    return g_test_thorough() ? thorough : usual;
#endif
}

#endif
