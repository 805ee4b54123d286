/* Reads what a user types for a number. */
#ifndef NS_WIDGETS_ARITHMETIC_H
#define NS_WIDGETS_ARITHMETIC_H

#include <glib.h>

/* Takes a point or a comma as the decimal mark in any locale, + - * / and brackets, and a trailing `unit`,
 * which may be NULL. FALSE for anything else, and for a result that is not finite. */
gboolean ns_evaluate(const char *text, const char *unit, double *value);

#endif
