#include "platform/platform.h"
#include "platform/windows/wide.h"

#include <fcntl.h>
#include <io.h>
#include <signal.h>

enum {
    PIPE_BYTES = 1 << 20
};

#define IS_EXCEPTION(status) ((status) >= 0x80000000U)

/* GLib's own spawning cannot put a child in a job before it runs, and opens a console for it. */
struct NsChild {
    HANDLE job, process, output, has_read;
};

static void close_handle(HANDLE handle)
{
    if (handle && handle != INVALID_HANDLE_VALUE)
        CloseHandle(handle);
}

/* Backslashes are special only before a quote. */
static wchar_t *make_command_line(const char *const *arguments)
{
    g_autoptr(GString) line = g_string_new(NULL);
    for (; *arguments; arguments++) {
        g_string_append(line, line->len > 0 ? " \"" : "\"");
        gsize backslashes = 0;
        for (const char *c = *arguments; *c; c++) {
            for (gsize i = 0; *c == '"' && i <= backslashes; i++)
                g_string_append_c(line, '\\');
            backslashes = *c == '\\' ? backslashes + 1 : 0;
            g_string_append_c(line, *c);
        }
        for (gsize i = 0; i < backslashes; i++)
            g_string_append_c(line, '\\');
        g_string_append_c(line, '"');
    }
    return widen(line->str);
}

/* The job ends with its last handle, which is ours, and so with this process. */
static gboolean make_job(NsChild *child, guint memory_mb)
{
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {
        .BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_PROCESS_MEMORY |
                                            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
                                            JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
        .ProcessMemoryLimit = (SIZE_T)memory_mb << 20,
    };
    child->job = CreateJobObjectW(NULL, NULL);
    return child->job &&
           SetInformationJobObject(child->job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
}

static HANDLE open_for_child(const wchar_t *path)
{
    SECURITY_ATTRIBUTES inherited = {.nLength = sizeof inherited, .bInheritHandle = TRUE};
    return CreateFileW(path, GENERIC_WRITE | FILE_READ_ATTRIBUTES, FILE_SHARE_READ | FILE_SHARE_WRITE,
                       &inherited, OPEN_EXISTING, 0, NULL);
}

/* Gives the child's end. Only a pipe with a name can be read with a time limit. */
static HANDLE make_pipe(NsChild *child)
{
    g_autofree char *unique = g_uuid_string_random();
    g_autofree char *name = g_strconcat("\\\\.\\pipe\\navsmith-", unique, NULL);
    g_autofree wchar_t *wide = widen(name);
    child->has_read = CreateEventW(NULL, TRUE, FALSE, NULL);
    child->output =
        CreateNamedPipeW(wide, PIPE_ACCESS_INBOUND | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
                         PIPE_REJECT_REMOTE_CLIENTS, 1, 0, PIPE_BYTES, 0, NULL);
    return child->has_read && child->output != INVALID_HANDLE_VALUE ? open_for_child(wide)
                                                                    : INVALID_HANDLE_VALUE;
}

/* Returns an error code. It inherits only `streams`, since other threads may be starting children too. */
static DWORD run_in_job(NsChild *child, const char *const *arguments, HANDLE streams[2])
{
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(NULL, 1, 0, &size);
    g_autofree void *attributes = g_malloc(size);
    if (!InitializeProcThreadAttributeList(attributes, 1, 0, &size))
        return GetLastError();
    STARTUPINFOEXW start = {
        {.cb = sizeof start,
         .dwFlags = STARTF_USESTDHANDLES | STARTF_FORCEOFFFEEDBACK,
         .hStdOutput = streams[0],
         .hStdError = streams[1]},
        attributes,
    };
    g_autofree wchar_t *program = widen(arguments[0]), *line = make_command_line(arguments);
    DWORD flags = CREATE_SUSPENDED | DETACHED_PROCESS | EXTENDED_STARTUPINFO_PRESENT;
    PROCESS_INFORMATION made = {0};
    gboolean runs =
        UpdateProcThreadAttribute(attributes, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, streams,
                                  2 * sizeof *streams, NULL, NULL) &&
        CreateProcessW(program, line, NULL, NULL, TRUE, flags, NULL, NULL, &start.StartupInfo, &made) &&
        AssignProcessToJobObject(child->job, made.hProcess) && ResumeThread(made.hThread) != (DWORD)-1;
    DWORD cause = runs ? ERROR_SUCCESS : GetLastError();
    child->process = made.hProcess;
    close_handle(made.hThread);
    DeleteProcThreadAttributeList(attributes);
    return cause;
}

NsChild *ns_child_start(const char *const *arguments, guint memory_mb, GError **error)
{
    g_autoptr(NsChild) child = g_new0(NsChild, 1);
    HANDLE streams[2] = {NULL, NULL};
    gboolean is_ready = make_job(child, memory_mb) &&
                        (streams[0] = make_pipe(child)) != INVALID_HANDLE_VALUE &&
                        (streams[1] = open_for_child(L"NUL")) != INVALID_HANDLE_VALUE;
    DWORD cause = is_ready ? run_in_job(child, arguments, streams) : GetLastError();
    close_handle(streams[0]);
    close_handle(streams[1]);
    if (is_ready && cause == ERROR_SUCCESS)
        return g_steal_pointer(&child);
    g_autofree char *message = g_win32_error_message((int)cause);
    g_set_error(error, G_IO_ERROR, g_io_error_from_win32_error((int)cause), "%s: %s", arguments[0], message);
    return NULL;
}

gssize ns_child_read(NsChild *child, void *buffer, gsize size, int timeout_ms, GCancellable *cancellable)
{
    OVERLAPPED reading = {.hEvent = child->has_read};
    if (!ReadFile(child->output, buffer, MIN(size, PIPE_BYTES), NULL, &reading) &&
        GetLastError() != ERROR_IO_PENDING)
        return 0;
    GPollFD cancelled = {0};
    gboolean can_cancel = g_cancellable_make_pollfd(cancellable, &cancelled);
    HANDLE events[] = {child->has_read, (HANDLE)(gintptr)cancelled.fd};
    if (WaitForMultipleObjects(can_cancel ? 2 : 1, events, FALSE, timeout_ms) != WAIT_OBJECT_0)
        CancelIoEx(child->output, &reading);
    if (can_cancel)
        g_cancellable_release_fd(cancellable);
    DWORD count;
    if (GetOverlappedResult(child->output, &reading, &count, TRUE))
        return count > 0 ? (gssize)count : -1;
    return GetLastError() == ERROR_OPERATION_ABORTED ? -1 : 0;
}

gboolean ns_child_has_ended(NsChild *child, NsChildEnd *end)
{
    DWORD status = 0;
    if (WaitForSingleObject(child->process, 0) == WAIT_TIMEOUT)
        return FALSE;
    GetExitCodeProcess(child->process, &status);
    g_autofree char *crash = IS_EXCEPTION(status) ? g_strdup_printf("exception 0x%08lX", status) : NULL;
    *end = (NsChildEnd){g_intern_string(crash), (int)status};
    return TRUE;
}

void ns_child_free(NsChild *child)
{
    if (child->process && TerminateProcess(child->process, EXIT_FAILURE))
        WaitForSingleObject(child->process, INFINITE);
    close_handle(child->process);
    close_handle(child->job);
    close_handle(child->output);
    close_handle(child->has_read);
    g_free(child);
}

/* abort() would exit with 3, like a program that chose to. */
static void end_as_crashed(G_GNUC_UNUSED int number)
{
    TerminateProcess(GetCurrentProcess(), STATUS_NONCONTINUABLE_EXCEPTION);
}

/* The parent's job has the limits. */
gboolean ns_os_limit_self(G_GNUC_UNUSED guint memory_mb, G_GNUC_UNUSED guint seconds,
                          G_GNUC_UNUSED int no_memory_status)
{
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    return signal(SIGABRT, end_as_crashed) != SIG_ERR;
}

FILE *ns_os_take_output(void)
{
    int descriptor = _dup(_fileno(stdout));
    if (descriptor < 0 || _dup2(_fileno(stderr), _fileno(stdout)) != 0)
        return NULL;
    _setmode(descriptor, _O_BINARY);
    return _fdopen(descriptor, "wb");
}
