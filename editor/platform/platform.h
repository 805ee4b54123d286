/* What GLib cannot do alike on Linux, macOS and Windows. Only the code in this folder knows which system this
 * is: tests/test-layers.py holds the rest to that.
 *
 * Paths are in GLib's encoding, which on Windows is UTF-8. Files are binary, and no child inherits them.
 * Unless more is said, a function that returns an int gives 0 or a descriptor, or else -1 with errno set.
 * ETXTBSY means that another program has the file open. */
#ifndef NS_PLATFORM_PLATFORM_H
#define NS_PLATFORM_PLATFORM_H

#include <gio/gio.h>
#include <stdio.h>

G_BEGIN_DECLS

/* This program */

/* Call it first in a program with no window. Gives the arguments in GLib's encoding. */
GStrv ns_os_start_command(char **argv);
/* Takes on the user's locale, and finds the translations of `domain` in `folder`. */
void ns_os_set_locale(const char *domain, const char *folder);
/* Between these two, this thread prints and reads numbers in the C locale. */
gpointer ns_os_enter_c_locale(void);
void ns_os_leave_c_locale(gpointer entered);
/* The running program's absolute path, or NULL. */
char *ns_os_get_program(void);
/* What ends the name of a program: "" or ".exe". */
const char *ns_os_get_program_suffix(void);
/* Of the calling thread. It cannot be undone. */
void ns_os_lower_priority(void);
/* Gives freed memory back to the system. */
void ns_os_trim_memory(void);
/* macOS has OpenGL 3.2 and later in no other form. OpenGL ES refuses it. */
gboolean ns_os_needs_forward_compatible_gl(void);
/* Whether shortcuts are made with a Command key, and not with Ctrl. */
gboolean ns_os_has_command_key(void);
/* From a key event's keycode, the scan code that a PC's keyboard has at that place, or 0. */
guint ns_os_get_scan_code(guint keycode);
/* Opens a file in the user's program for its kind. */
void ns_os_show_file(const char *path, GAppLaunchContext *context, GAsyncReadyCallback done, gpointer user);
gboolean ns_os_show_file_finish(GAsyncResult *result, GError **error);

/* Plugins */

/* Without their dots. */
const char *const *ns_os_get_library_extensions(void);
/* Whether the system's loader would crash on this library, for being only partly copied. */
gboolean ns_os_library_is_cut_short(const char *bytes, size_t size);

/* Paths */

typedef enum NsFileKind {
    NS_FILE_REGULAR,
    NS_FILE_FOLDER,
    NS_FILE_PIPE,
    NS_FILE_DEVICE, /* a terminal, or the null device */
    NS_FILE_OTHER,
} NsFileKind;

typedef struct NsFileStatus {
    NsFileKind kind;
    guint64 size;
    gint64 time;            /* of the last change, in seconds since 1970 */
    guint64 volume, number; /* together they tell one file from another */
} NsFileStatus;

/* Follows links. */
int ns_os_get_status(const char *path, NsFileStatus *status);
int ns_os_check_writable(const char *path);
/* Absolute, and with no link in it. NULL if there is no such file. */
char *ns_os_resolve(const char *path);
/* With its last name in the letter case that it has on disk, where the system would open it in any. */
char *ns_os_match_case(const char *path);
/* Whether the system contacts a server because a path names it, as in "//server/share". */
gboolean ns_os_paths_name_servers(void);
/* The paths of the shares that the user has a connection or a mapped drive to. It contacts none. */
GStrv ns_os_list_connected_shares(void);

/* Reading and writing */

/* Does not wait for a pipe's writer, and leaves others free to rewrite, rename or remove the file. */
int ns_os_open_to_read(const char *path, NsFileStatus *status);
/* A pipe or a device. If its reader goes away, writing fails and the program goes on. */
int ns_os_open_stream(const char *path);
/* stdout or stderr if `path` leads to where that goes, or else NULL. */
FILE *ns_os_find_standard_stream(const char *path);
int ns_os_duplicate(FILE *stream);
/* Each gives how many bytes it moved, which may be fewer than `size`, or -1 with errno set. */
gssize ns_os_read(int descriptor, void *buffer, gsize size);
gssize ns_os_write(int descriptor, const void *data, gsize size);
void ns_os_close(int descriptor);
/* `text` is UTF-8. */
void ns_os_print(FILE *stream, const char *text);
gboolean ns_os_is_terminal(FILE *stream);
/* For writing and reading back. It is gone when it is closed. NULL sets errno. */
FILE *ns_os_open_scratch(void);

/* Replacing a file. A draft is held for as long as its descriptor is open. */

/* Few file systems can. */
int ns_os_create_nameless_draft(const char *folder);
int ns_os_name_draft(int descriptor, const char *path);
/* EEXIST if the name is taken. */
int ns_os_create_draft(const char *path);
/* Leaves one that somebody holds. */
void ns_os_remove_abandoned_draft(const char *path);
/* As far as the file system has any. */
void ns_os_copy_permissions(const char *from, int descriptor);
/* Waits for the disk. */
int ns_os_flush(int descriptor);
/* Replaces `to` in one step. */
int ns_os_rename(const char *from, const char *to);
/* Waits until the renamings in it are on the disk. */
void ns_os_flush_folder(const char *folder);

/* Locks */

typedef enum NsLockResult {
    NS_LOCK_TAKEN,
    NS_LOCK_REFUSED, /* somebody holds it, or there is no such folder */
    NS_LOCK_UNSUPPORTED,
} NsLockResult;

/* `descriptor` starts as -1. Once it is another number, close it to let go. So does the end of the process.
 */
NsLockResult ns_os_lock_folder(const char *folder, int *descriptor);

/* A child process with limits. The parent keeps the time. */

typedef struct NsChild NsChild;

typedef struct NsChildEnd {
    const char *crash; /* what it died of, or NULL */
    int status;        /* with which it exited otherwise */
} NsChildEnd;

/* It has no console, its standard error is discarded, and it does not outlive this process for long. It must
 * call ns_os_limit_self() with the same `memory_mb`: some systems set limits from outside, and some from
 * within. */
NsChild *ns_child_start(const char *const *arguments, guint memory_mb, GError **error);
/* From its standard output. Gives 0 at the end, and -1 if nothing came in time or the wait was cancelled. */
gssize ns_child_read(NsChild *child, void *buffer, gsize size, int timeout_ms, GCancellable *cancellable);
/* Does not wait. */
gboolean ns_child_has_ended(NsChild *child, NsChildEnd *end);
/* Kills it if it still runs. */
void ns_child_free(NsChild *child);

/* In the child. Past the limit, allocations fail or else the process exits with `no_memory_status`. */
gboolean ns_os_limit_self(guint memory_mb, guint seconds, int no_memory_status);
/* In the child: its standard output, for the caller alone. What libraries print goes to standard error. */
FILE *ns_os_take_output(void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NsChild, ns_child_free)

G_END_DECLS

#endif
