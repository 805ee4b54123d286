#include "platform/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <io.h>
#include <libintl.h>
#include <locale.h>
#include <signal.h>
#include <string.h>
#include <windows.h>

enum {
    SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
    LONGEST_PATH = 32768,
    /* Network drives refuse much more at once. */
    MOST_BYTES_AT_ONCE = 16 << 20,
    PIPE_BYTES = 1 << 20,
    /* A virus scanner, the search index or a game engine opens each new file for a moment. */
    RENAME_PATIENCE_MS = 2000,
};

#define TICKS_PER_SECOND 10000000
#define SECONDS_FROM_1601_TO_1970 11644473600
#define IS_EXCEPTION(status) ((status) >= 0x80000000U)

/* Sets errno from the system's last error. */
static int fail(void)
{
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_NOT_READY:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
        errno = ENOENT;
        break;
    case ERROR_ACCESS_DENIED:
        errno = EACCES;
        break;
    case ERROR_WRITE_PROTECT:
        errno = EROFS;
        break;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case ERROR_USER_MAPPED_FILE:
        errno = ETXTBSY;
        break;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        errno = EEXIST;
        break;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        errno = ENOSPC;
        break;
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA:
        errno = EPIPE;
        break;
    case ERROR_FILENAME_EXCED_RANGE:
        errno = ENAMETOOLONG;
        break;
    case ERROR_INVALID_NAME:
    case ERROR_BAD_PATHNAME:
    case ERROR_INVALID_PARAMETER:
        errno = EINVAL;
        break;
    default:
        errno = EIO;
    }
    return -1;
}

/* Text that is not UTF-8 becomes empty, which names no file. */
static wchar_t *widen(const char *text)
{
    wchar_t *wide = g_utf8_to_utf16(text, -1, NULL, NULL, NULL);
    return wide ? wide : g_new0(wchar_t, 1);
}

static char *narrow(const wchar_t *text)
{
    return g_utf16_to_utf8(text, -1, NULL, NULL, NULL);
}

static HANDLE open_handle(const char *path, DWORD access, DWORD sharing, DWORD creation, DWORD flags)
{
    wchar_t *wide = widen(path);
    HANDLE handle = CreateFileW(wide, access, sharing, NULL, creation, flags, NULL);
    DWORD cause = GetLastError();
    g_free(wide);
    SetLastError(cause);
    return handle;
}

/* Of a file or a folder, without the right to read it. */
static HANDLE open_to_ask(const char *path)
{
    return open_handle(path, 0, SHARE_ALL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
}

static int to_descriptor(HANDLE handle)
{
    if (handle == INVALID_HANDLE_VALUE)
        return fail();
    int descriptor = _open_osfhandle((intptr_t)handle, _O_NOINHERIT);
    if (descriptor < 0)
        CloseHandle(handle);
    return descriptor;
}

static HANDLE to_handle(int descriptor)
{
    return (HANDLE)_get_osfhandle(descriptor);
}

/* The paths of the drafts that this process holds, by descriptor. */
static GHashTable *drafts;
G_LOCK_DEFINE_STATIC(drafts);

static void remove_draft(G_GNUC_UNUSED gpointer descriptor, gpointer path, G_GNUC_UNUSED gpointer user)
{
    g_unlink(path);
}

/* On Ctrl+C, in a thread of its own. It keeps the lock, so that no draft is made or renamed afterwards. */
static BOOL WINAPI remove_drafts(G_GNUC_UNUSED DWORD event)
{
    G_LOCK(drafts);
    if (drafts)
        g_hash_table_foreach(drafts, remove_draft, NULL);
    /* Left to itself, wine would report success. */
    return TerminateProcess(GetCurrentProcess(), STATUS_CONTROL_C_EXIT);
}

GStrv ns_os_start_command(G_GNUC_UNUSED char **argv)
{
    /* Lines end in LF, as in every file that we write. */
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    SetConsoleCtrlHandler(remove_drafts, TRUE);
    return g_win32_get_command_line();
}

void ns_os_set_locale(const char *domain, const char *folder)
{
    setlocale(LC_ALL, "");
    /* msvcrt.dll has no locale for one thread, so all have the C locale's numbers. */
    setlocale(LC_NUMERIC, "C");
    g_autofree char *local = g_win32_locale_filename_from_utf8(folder);
    if (local)
        bindtextdomain(domain, local);
}

gpointer ns_os_enter_c_locale(void)
{
    return NULL;
}

void ns_os_leave_c_locale(G_GNUC_UNUSED gpointer entered)
{
}

char *ns_os_get_program(void)
{
    g_autofree wchar_t *path = g_new(wchar_t, LONGEST_PATH);
    return GetModuleFileNameW(NULL, path, LONGEST_PATH) ? narrow(path) : NULL;
}

const char *ns_os_get_program_suffix(void)
{
    return ".exe";
}

void ns_os_lower_priority(void)
{
    SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_LOWEST);
}

/* All threads share one heap, which shrinks by itself. */
void ns_os_trim_memory(void)
{
}

/* GLib would make its own guess at the program from the registry. */
void ns_os_show_file(const char *path, G_GNUC_UNUSED GAppLaunchContext *context, GAsyncReadyCallback done,
                     gpointer user)
{
    g_autoptr(GTask) task = g_task_new(NULL, NULL, done, user);
    g_autofree char *native = g_canonicalize_filename(path, NULL);
    g_autofree gunichar2 *wide = g_utf8_to_utf16(native, -1, NULL, NULL, NULL);
    SHELLEXECUTEINFOW request = {
        .cbSize = sizeof request, .fMask = SEE_MASK_FLAG_NO_UI, .lpFile = wide, .nShow = SW_SHOWNORMAL};
    if (ShellExecuteExW(&request)) {
        g_task_return_boolean(task, TRUE);
        return;
    }
    g_autofree char *message = g_win32_error_message((int)GetLastError());
    g_task_return_new_error(task, G_IO_ERROR, G_IO_ERROR_FAILED, "%s", message);
}

gboolean ns_os_show_file_finish(GAsyncResult *result, GError **error)
{
    return g_task_propagate_boolean(G_TASK(result), error);
}

gboolean ns_os_has_command_key(void)
{
    return FALSE;
}

gboolean ns_os_needs_forward_compatible_gl(void)
{
    return FALSE;
}

/* GTK gives the virtual key, which moves with the layout. */
guint ns_os_get_scan_code(guint keycode)
{
    return MapVirtualKeyW(keycode, MAPVK_VK_TO_VSC);
}

const char *const *ns_os_get_library_extensions(void)
{
    static const char *const extensions[] = {"dll", NULL};
    return extensions;
}

/* The loader checks for itself. */
gboolean ns_os_library_is_cut_short(G_GNUC_UNUSED const char *bytes, G_GNUC_UNUSED size_t size)
{
    return FALSE;
}

static guint64 join(DWORD high, DWORD low)
{
    return (guint64)high << 32 | low;
}

static int get_status(HANDLE handle, NsFileStatus *status)
{
    DWORD type = GetFileType(handle);
    if (type == FILE_TYPE_PIPE || type == FILE_TYPE_CHAR) {
        *status = (NsFileStatus){.kind = type == FILE_TYPE_PIPE ? NS_FILE_PIPE : NS_FILE_DEVICE};
        return 0;
    }
    BY_HANDLE_FILE_INFORMATION found;
    if (!GetFileInformationByHandle(handle, &found))
        return fail();
    guint64 ticks = join(found.ftLastWriteTime.dwHighDateTime, found.ftLastWriteTime.dwLowDateTime);
    /* ReFS, as on a Dev Drive, gives all ones for each file whose number needs more than 64 bits. */
    guint64 number = join(found.nFileIndexHigh, found.nFileIndexLow);
    *status = (NsFileStatus){
        found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? NS_FILE_FOLDER : NS_FILE_REGULAR,
        join(found.nFileSizeHigh, found.nFileSizeLow),
        (gint64)(ticks / TICKS_PER_SECOND) - SECONDS_FROM_1601_TO_1970,
        found.dwVolumeSerialNumber,
        number == G_MAXUINT64 ? 0 : number,
    };
    return 0;
}

int ns_os_get_status(const char *path, NsFileStatus *status)
{
    /* To open a pipe would be to connect to it. */
    if (g_ascii_strncasecmp(path, "\\\\.\\pipe\\", strlen("\\\\.\\pipe\\")) == 0) {
        *status = (NsFileStatus){.kind = NS_FILE_PIPE};
        return 0;
    }
    HANDLE handle = open_to_ask(path);
    if (handle == INVALID_HANDLE_VALUE)
        return fail();
    int result = get_status(handle, status);
    CloseHandle(handle);
    return result;
}

int ns_os_check_writable(const char *path)
{
    return g_access(path, W_OK);
}

char *ns_os_resolve(const char *path)
{
    HANDLE handle = open_to_ask(path);
    if (handle == INVALID_HANDLE_VALUE)
        return NULL;
    g_autofree wchar_t *wide = g_new(wchar_t, LONGEST_PATH);
    DWORD length = GetFinalPathNameByHandleW(handle, wide, LONGEST_PATH, FILE_NAME_NORMALIZED);
    CloseHandle(handle);
    g_autofree char *final = length > 0 && length < LONGEST_PATH ? narrow(wide) : NULL;
    if (!final)
        return NULL;
    /* It comes as \\?\C:\folder or \\?\UNC\server\share, which GLib does not take apart. */
    if (g_str_has_prefix(final, "\\\\?\\UNC\\"))
        return g_strconcat("\\", final + strlen("\\\\?\\UNC"), NULL);
    return g_strdup(final + strlen("\\\\?\\"));
}

char *ns_os_match_case(const char *path)
{
    g_autofree wchar_t *wide = widen(path);
    WIN32_FIND_DATAW found;
    HANDLE search = strpbrk(path, "*?<>\"") ? INVALID_HANDLE_VALUE : FindFirstFileW(wide, &found);
    if (search == INVALID_HANDLE_VALUE)
        return g_strdup(path);
    FindClose(search);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = narrow(found.cFileName);
    return name ? g_build_filename(folder, name, NULL) : g_strdup(path);
}

gboolean ns_os_paths_name_servers(void)
{
    return TRUE;
}

static void add_shares(GStrvBuilder *shares, DWORD scope)
{
    HANDLE list;
    if (WNetOpenEnumW(scope, RESOURCETYPE_ANY, 0, NULL, &list) != NO_ERROR)
        return;
    /* An entry's strings follow it in the buffer. */
    DWORD count = 1, size = sizeof(wchar_t) * 2 * LONGEST_PATH;
    g_autofree NETRESOURCEW *entry = g_malloc(size);
    while (WNetEnumResourceW(list, &count, entry, &size) == NO_ERROR && count == 1) {
        g_autofree char *share = entry->lpRemoteName ? narrow(entry->lpRemoteName) : NULL;
        if (share)
            g_strv_builder_add(shares, share);
    }
    WNetCloseEnum(list);
}

GStrv ns_os_list_connected_shares(void)
{
    g_autoptr(GStrvBuilder) shares = g_strv_builder_new();
    add_shares(shares, RESOURCE_CONNECTED);
    /* A mapped drive may not have been used since the user signed in. */
    add_shares(shares, RESOURCE_REMEMBERED);
    return g_strv_builder_end(shares);
}

int ns_os_open_to_read(const char *path, NsFileStatus *status)
{
    int descriptor =
        to_descriptor(open_handle(path, GENERIC_READ, SHARE_ALL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS));
    if (descriptor < 0 || get_status(to_handle(descriptor), status) == 0)
        return descriptor;
    ns_os_close(descriptor);
    return -1;
}

int ns_os_open_stream(const char *path)
{
    return to_descriptor(open_handle(path, GENERIC_WRITE, SHARE_ALL, OPEN_EXISTING, 0));
}

static gboolean goes_to(FILE *stream, const NsFileStatus *file)
{
    NsFileStatus own;
    return get_status(to_handle(_fileno(stream)), &own) == 0 && own.number != 0 &&
           own.number == file->number && own.volume == file->volume;
}

FILE *ns_os_find_standard_stream(const char *path)
{
    NsFileStatus file;
    if (ns_os_get_status(path, &file) != 0)
        return NULL;
    if (goes_to(stdout, &file))
        return stdout;
    return goes_to(stderr, &file) ? stderr : NULL;
}

int ns_os_duplicate(FILE *stream)
{
    return _dup(_fileno(stream));
}

gssize ns_os_read(int descriptor, void *buffer, gsize size)
{
    DWORD count;
    if (ReadFile(to_handle(descriptor), buffer, MIN(size, MOST_BYTES_AT_ONCE), &count, NULL))
        return count;
    return GetLastError() == ERROR_BROKEN_PIPE ? 0 : fail();
}

static gboolean is_console(HANDLE handle)
{
    DWORD mode;
    return GetFileType(handle) == FILE_TYPE_CHAR && GetConsoleMode(handle, &mode);
}

/* A console would take bytes to be in its own code page. */
static gssize write_to_console(HANDLE console, const char *text, gsize size)
{
    g_autofree char *valid = g_utf8_make_valid(text, (gssize)size);
    g_autofree wchar_t *wide = widen(valid);
    DWORD count;
    return WriteConsoleW(console, wide, wcslen(wide), &count, NULL) ? (gssize)size : fail();
}

gssize ns_os_write(int descriptor, const void *data, gsize size)
{
    HANDLE handle = to_handle(descriptor);
    if (is_console(handle))
        return write_to_console(handle, data, size);
    DWORD count;
    return WriteFile(handle, data, MIN(size, MOST_BYTES_AT_ONCE), &count, NULL) ? (gssize)count : fail();
}

void ns_os_close(int descriptor)
{
    int cause = errno;
    G_LOCK(drafts);
    if (drafts)
        g_hash_table_remove(drafts, GINT_TO_POINTER(descriptor));
    G_UNLOCK(drafts);
    _close(descriptor);
    errno = cause;
}

void ns_os_print(FILE *stream, const char *text)
{
    if (ns_os_is_terminal(stream))
        write_to_console(to_handle(_fileno(stream)), text, strlen(text));
    else
        fputs(text, stream);
    /* The C library buffers it when it is a pipe. */
    if (stream == stderr)
        fflush(stream);
}

gboolean ns_os_is_terminal(FILE *stream)
{
    return _isatty(_fileno(stream)) && is_console(to_handle(_fileno(stream)));
}

/* tmpfile() would try the root of the drive, where users may not write. */
FILE *ns_os_open_scratch(void)
{
    g_autofree char *name = g_uuid_string_random();
    g_autofree char *path = g_build_filename(g_get_tmp_dir(), name, NULL);
    int descriptor = to_descriptor(open_handle(path, GENERIC_READ | GENERIC_WRITE, 0, CREATE_NEW,
                                               FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE));
    return descriptor >= 0 ? _fdopen(descriptor, "w+b") : NULL;
}

int ns_os_create_nameless_draft(G_GNUC_UNUSED const char *folder)
{
    errno = ENOTSUP;
    return -1;
}

int ns_os_name_draft(G_GNUC_UNUSED int descriptor, G_GNUC_UNUSED const char *path)
{
    g_return_val_if_reached(-1);
}

/* Sharing all lets it be renamed while it is open, and be read as soon as it is. */
int ns_os_create_draft(const char *path)
{
    G_LOCK(drafts);
    if (!drafts)
        drafts = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    int descriptor =
        to_descriptor(open_handle(path, GENERIC_WRITE, SHARE_ALL, CREATE_NEW, FILE_ATTRIBUTE_NORMAL));
    if (descriptor >= 0)
        g_hash_table_insert(drafts, GINT_TO_POINTER(descriptor), g_strdup(path));
    G_UNLOCK(drafts);
    return descriptor;
}

/* Sharing nothing, it cannot be opened while its writer has it open. */
void ns_os_remove_abandoned_draft(const char *path)
{
    HANDLE handle =
        open_handle(path, DELETE, 0, OPEN_EXISTING, FILE_FLAG_DELETE_ON_CLOSE | FILE_FLAG_OPEN_REPARSE_POINT);
    if (handle != INVALID_HANDLE_VALUE)
        CloseHandle(handle);
}

/* A new file takes its folder's, as the old one did. */
void ns_os_copy_permissions(G_GNUC_UNUSED const char *from, G_GNUC_UNUSED int descriptor)
{
}

int ns_os_flush(int descriptor)
{
    if (FlushFileBuffers(to_handle(descriptor)))
        return 0;
    /* Not every file system can, and saving must work there too. */
    return GetLastError() == ERROR_INVALID_FUNCTION || GetLastError() == ERROR_NOT_SUPPORTED ? 0 : fail();
}

static int rename_once(const char *from, const char *to)
{
    g_autofree wchar_t *wide_from = widen(from), *wide_to = widen(to);
    G_LOCK(drafts);
    int result =
        MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) ? 0 : fail();
    G_UNLOCK(drafts);
    /* Access is denied to a file that is open, too. */
    if (result != 0 && errno == EACCES) {
        HANDLE handle = open_handle(to, DELETE, 0, OPEN_EXISTING, 0);
        errno =
            handle != INVALID_HANDLE_VALUE || GetLastError() == ERROR_SHARING_VIOLATION ? ETXTBSY : EACCES;
        if (handle != INVALID_HANDLE_VALUE)
            CloseHandle(handle);
    }
    return result;
}

int ns_os_rename(const char *from, const char *to)
{
    for (DWORD pause = 1, waited = 0;; waited += pause, pause *= 2) {
        int result = rename_once(from, to);
        if (result == 0 || errno != ETXTBSY || waited >= RENAME_PATIENCE_MS)
            return result;
        Sleep(pause);
    }
}

/* ns_os_rename() writes through. */
void ns_os_flush_folder(G_GNUC_UNUSED const char *folder)
{
}

/* To hold the folder itself would stop files from being renamed in it. */
NsLockResult ns_os_lock_folder(const char *folder, int *descriptor)
{
    g_autofree char *path = g_build_filename(folder, "lock", NULL);
    if (*descriptor < 0)
        *descriptor =
            to_descriptor(open_handle(path, GENERIC_WRITE, 0, OPEN_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE));
    if (*descriptor >= 0)
        return NS_LOCK_TAKEN;
    return errno == ETXTBSY || errno == ENOENT ? NS_LOCK_REFUSED : NS_LOCK_UNSUPPORTED;
}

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
