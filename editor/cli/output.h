/* Text output. Each of the printing functions ends one line, and spells out any control character in it, so a
 * name can neither start a line of its own nor steer the terminal. */
#ifndef NS_CLI_OUTPUT_H
#define NS_CLI_OUTPUT_H

#include <glib.h>

G_BEGIN_DECLS

/* GLib's own printing would turn names into question marks in a build server's C locale. */
void ns_output_init(void);
/* For when standard output carries a trace. */
void ns_output_send_results_to_stderr(void);

void ns_print_line(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* To standard error, after the program's name. */
void ns_print_diagnostic(const char *format, ...) G_GNUC_PRINTF(1, 2);
#define ns_print_warning(...) ns_print_diagnostic("warning: " __VA_ARGS__)

G_END_DECLS

#endif
