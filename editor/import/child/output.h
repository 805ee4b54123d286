/* The importer's one reply. */
#ifndef NS_IMPORT_CHILD_OUTPUT_H
#define NS_IMPORT_CHILD_OUTPUT_H

#include "import/import.h"

G_BEGIN_DECLS

/* Keeps standard output for the reply, and sends what libraries print there to standard error. */
void ns_output_open(void);
void ns_output_section(const void *data, gsize size);
G_GNUC_NORETURN void ns_output_finish(void);

/* The process reads one file, so a reader that meets a fault replies and exits instead of unwinding. */
G_GNUC_NORETURN G_GNUC_PRINTF(3, 4) void ns_refuse_line(NsImportError error, guint line, const char *format,
                                                        ...);
#define ns_refuse(error, ...) ns_refuse_line(error, 0, __VA_ARGS__)
G_GNUC_NORETURN void ns_refuse_no_memory(void);

G_END_DECLS

#endif
