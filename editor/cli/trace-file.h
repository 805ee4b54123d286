/* Where `simulate --trace` writes. Standard output, a pipe or a device gets the rows as they come. A regular
 * file is replaced only once the new trace is whole. */
#ifndef NS_CLI_TRACE_FILE_H
#define NS_CLI_TRACE_FILE_H

#include "model/level.h"

G_BEGIN_DECLS

typedef struct NsTraceFile NsTraceFile;

/* "-" is standard output, and the command's result then goes to standard error. */
NsTraceFile *ns_trace_file_open(const char *path, const NsLevel *level, const char *level_path,
                                GError **error);
gboolean ns_trace_file_write(NsTraceFile *trace, const GString *rows, GError **error);
gboolean ns_trace_file_finish(NsTraceFile *trace, GError **error);
void ns_trace_file_free(NsTraceFile *trace);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NsTraceFile, ns_trace_file_free)

G_END_DECLS

#endif
