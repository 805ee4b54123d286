#include "cli/trace-file.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "base/files.h"
#include "cli/cli.h"
#include "file/output-guard.h"
#include "import/import.h"

struct NsTraceFile {
    char *name;
    NsStagedFile *staged; /* NULL for a stream */
    int stream;
};

static gboolean is_stream(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && (S_ISFIFO(status.st_mode) || S_ISCHR(status.st_mode));
}

static gboolean open_stream(NsTraceFile *trace, int descriptor, GError **error)
{
    trace->stream = descriptor;
    return descriptor >= 0 || ns_file_fail(error, trace->name, "cannot write the file", errno);
}

static gboolean open_output(NsTraceFile *trace, const char *path, GError **error)
{
    if (ns_path_is_same_file(path, "/dev/stdout") && !ns_path_is_same_file(path, "/dev/null")) {
        ns_output_send_results_to_stderr();
        return open_stream(trace, dup(STDOUT_FILENO), error);
    }
    if (ns_path_is_same_file(path, "/dev/stderr"))
        return open_stream(trace, dup(STDERR_FILENO), error);
    if (is_stream(path)) {
        /* A reader that goes away is then an error with a name, and not a silent end. */
        signal(SIGPIPE, SIG_IGN);
        return open_stream(trace, open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY), error);
    }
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
                           ? open_stream(trace, dup(STDOUT_FILENO), error)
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
        close(trace->stream);
    g_free(trace->name);
    g_free(trace);
}
