#include "cli/trace-file.h"

#include <errno.h>

#include "base/error.h"
#include "base/files.h"
#include "cli/cli.h"
#include "file/output-guard.h"
#include "import/import.h"
#include "platform/platform.h"

struct NsTraceFile {
    char *name;
    NsStagedFile *staged; /* NULL for a stream */
    int stream;
};

static gboolean is_stream(const char *path)
{
    NsFileStatus status;
    return ns_os_get_status(path, &status) == 0 &&
           (status.kind == NS_FILE_PIPE || status.kind == NS_FILE_DEVICE);
}

static gboolean open_stream(NsTraceFile *trace, int descriptor, GError **error)
{
    trace->stream = descriptor;
    return descriptor >= 0 || ns_file_fail(error, trace->name, "cannot write the file", errno);
}

static gboolean open_output(NsTraceFile *trace, const char *path, GError **error)
{
    FILE *standard = ns_os_find_standard_stream(path);
    if (standard == stdout)
        ns_output_send_results_to_stderr();
    if (standard)
        return open_stream(trace, ns_os_duplicate(standard), error);
    if (is_stream(path))
        return open_stream(trace, ns_os_open_stream(path), error);
    trace->staged = ns_staged_file_new(path, error);
    return trace->staged != NULL;
}

static gboolean check_path(const char *path, const NsLevel *level, const char *level_path, GError **error)
{
    if (ns_level_exports_to(level, path))
        return ns_error_invalid(error, "%s: this is an export target of the level; choose another name",
                                path);
    if (!ns_guard_output(path, NS_OUTPUT_EXPORT, level, level_path, error))
        return FALSE;
    if (ns_import_supports(path) && g_file_test(path, G_FILE_TEST_EXISTS))
        return ns_error_invalid(error, "%s: a trace must not replace a mesh file; choose another name", path);
    return TRUE;
}

NsTraceFile *ns_trace_file_open(const char *path, const NsLevel *level, const char *level_path,
                                GError **error)
{
    gboolean is_dash = g_str_equal(path, "-");
    g_autoptr(NsTraceFile) trace = g_new(NsTraceFile, 1);
    *trace = (NsTraceFile){g_strdup(is_dash ? "standard output" : path), NULL, -1};
    if (is_dash)
        ns_output_send_results_to_stderr();
    gboolean is_open = is_dash
                           ? open_stream(trace, ns_os_duplicate(stdout), error)
                           : check_path(path, level, level_path, error) && open_output(trace, path, error);
    return is_open ? g_steal_pointer(&trace) : NULL;
}

gboolean ns_trace_file_write(NsTraceFile *trace, const GString *rows, GError **error)
{
    return trace->staged ? ns_staged_file_write(trace->staged, rows->str, rows->len, error)
                         : ns_descriptor_write(trace->stream, trace->name, rows->str, rows->len, error);
}

gboolean ns_trace_file_finish(NsTraceFile *trace, GError **error)
{
    return !trace->staged ||
           (ns_staged_file_flush(trace->staged, error) && ns_staged_file_commit(trace->staged, error));
}

void ns_trace_file_free(NsTraceFile *trace)
{
    g_clear_pointer(&trace->staged, ns_staged_file_free);
    if (trace->stream >= 0)
        ns_os_close(trace->stream);
    g_free(trace->name);
    g_free(trace);
}
