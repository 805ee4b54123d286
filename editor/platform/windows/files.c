#include "platform/platform.h"
#include "platform/windows/drafts.h"
#include "platform/windows/wide.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <io.h>
#include <string.h>

enum {
    SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
    /* Network drives refuse much more at once. */
    MOST_BYTES_AT_ONCE = 16 << 20,
    /* A virus scanner, the search index or a game engine opens each new file for a moment. */
    RENAME_PATIENCE_MS = 2000,
};

#define TICKS_PER_SECOND 10000000
#define SECONDS_FROM_1601_TO_1970 11644473600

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

void ns_os_remove_drafts_on_interrupt(void)
{
    SetConsoleCtrlHandler(remove_drafts, TRUE);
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
