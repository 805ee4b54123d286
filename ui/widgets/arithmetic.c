/* Reads what a user types for a number. */
#include "widgets/number-entry.h"

#include <math.h>
#include <string.h>

enum {
    MAX_LENGTH = 200, /* which also bounds the recursion */
};

/* Each of these advances `at`, and gives NAN for bad text. */
static double read_sum(const char **at);

static gboolean take(const char **at, char wanted)
{
    while (g_ascii_isspace(**at))
        (*at)++;
    if (**at != wanted)
        return FALSE;
    (*at)++;
    return TRUE;
}

static double read_factor(const char **at)
{
    if (take(at, '-'))
        return -read_factor(at);
    if (take(at, '(')) {
        double value = read_sum(at);
        return take(at, ')') ? value : NAN;
    }
    char *end = NULL;
    double value = g_ascii_strtod(*at, &end);
    if (end == *at)
        return NAN;
    *at = end;
    return value;
}

static double read_product(const char **at)
{
    double value = read_factor(at);
    for (;;) {
        if (take(at, '*'))
            value *= read_factor(at);
        else if (take(at, '/'))
            value /= read_factor(at);
        else
            return value;
    }
}

static double read_sum(const char **at)
{
    double value = read_product(at);
    for (;;) {
        if (take(at, '+'))
            value += read_product(at);
        else if (take(at, '-'))
            value -= read_product(at);
        else
            return value;
    }
}

gboolean ns_evaluate(const char *text, const char *unit, double *value)
{
    if (strlen(text) > MAX_LENGTH)
        return FALSE;
    g_autofree char *plain = g_strdelimit(g_strstrip(g_strdup(text)), ",", '.');
    if (unit && g_str_has_suffix(plain, unit))
        plain[strlen(plain) - strlen(unit)] = '\0';
    const char *at = plain;
    *value = read_sum(&at);
    return take(&at, '\0') && isfinite(*value);
}
