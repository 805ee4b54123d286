/* An open level with its history and its file. Use it from the main thread only.
 *
 * Signal "changed" (NsLevel *before, NsLevel *after): after each edit, undo, redo or cancelled gesture,
 * and when a worker has made the cuts that were too much for an edit.
 * ns_level_diff_objects() on the two lists what changed.
 *
 * Signal "selection-changed" (): after "changed", when an edit changes both.
 *
 * Signal "refused" (const char *why): an edit was dropped, since the document is read-only or the level would
 * pass a limit.
 *
 * Signal "saved" (): the file has been written, though edits since the save began may be unsaved.
 *
 * Signal "state-changed" (): the path, the names of undo and redo, or whether it is modified, in a gesture or
 * cutting. The detail is "path" or "cutting" if that is among them. */
#ifndef NS_DOCUMENT_DOCUMENT_H
#define NS_DOCUMENT_DOCUMENT_H

#include <gio/gio.h>

#include "document/index.h"
#include "document/selection.h"
#include "model/prefab.h"

G_BEGIN_DECLS

#define NS_TYPE_DOCUMENT (ns_document_get_type())
G_DECLARE_FINAL_TYPE(NsDocument, ns_document, NS, DOCUMENT, GObject)

/* Empty and untitled. */
NsDocument *ns_document_new(void);
/* Untitled and unmodified, starting from `level`: a copy of a sample, say. */
NsDocument *ns_document_new_for_level(const NsLevel *level, const char *title);

/* Opens a `.navlevel`, or a mesh file as an untitled level with one static object, or a `.navmesh` read-only.
 * The result is a new document, so a failure touches nothing that is open. An error names the file and the
 * cause. */
NsDocument *ns_document_open(const char *path, GCancellable *cancellable, GError **error);
void ns_document_open_async(const char *path, GCancellable *cancellable, GAsyncReadyCallback callback,
                            gpointer user);
NsDocument *ns_document_open_finish(GAsyncResult *result, GError **error);
/* What opening had to say, such as unknown keys. NULL-terminated. */
const char *const *ns_document_get_warnings(NsDocument *self);

/* Replaces the file atomically, and makes `path` the document's. NULL means the path that it has. */
gboolean ns_document_save(NsDocument *self, const char *path, GError **error);
/* The same on a worker, for the level as it is now, after any saves that are under way. Unless it
 * `overwrites`, it fails with NS_ERROR_CONFLICT rather than replace what someone else has written to the
 * document's own file or its project. */
void ns_document_save_async(NsDocument *self, const char *path, gboolean overwrites,
                            GAsyncReadyCallback callback, gpointer user);
gboolean ns_document_save_finish(GAsyncResult *result, GError **error);
gboolean ns_document_is_saving(NsDocument *self);
const char *ns_document_get_path(NsDocument *self);  /* absolute; NULL while untitled */
const char *ns_document_get_title(NsDocument *self); /* the file's name without its extension */
gboolean ns_document_get_modified(NsDocument *self);
/* Whether the file, or its project, now holds something other than what was opened or last saved, or is gone.
 */
gboolean ns_document_differs_on_disk(NsDocument *self);
/* Of that file, as a recovery copy notes it. NULL while untitled. */
const char *ns_document_get_checksum(NsDocument *self);
/* A document whose unsaved level is `level`. `path` and `checksum`, which may be NULL, are those that it had.
 */
NsDocument *ns_document_new_recovered(const NsLevel *level, const char *path, const char *checksum,
                                      const char *title);
/* The level without the gesture that is under way, or NULL if that is what was saved. */
const NsLevel *ns_document_get_unsaved_level(NsDocument *self);

/* Whether the level has cuts pending that a worker is making. */
gboolean ns_document_is_cutting(NsDocument *self);

/* It shows an asset, has no path, and takes no edit. */
gboolean ns_document_is_read_only(NsDocument *self);
/* Tells whoever listens that something was not done for that reason, if it is so. */
gboolean ns_document_refuse_if_read_only(NsDocument *self);
/* Shows that agent type's ground in a read-only document. That is no undo step and no unsaved change. */
void ns_document_show_ground(NsDocument *self, guint agent_type);

/* Good until the next change; take a reference to keep it. */
const NsLevel *ns_document_get_level(NsDocument *self);

/* Swaps in `draft`, an edited ns_level_copy(), and takes it over. Outside a gesture this is one undo step
 * called `name`. A draft that changes nothing is dropped. */
void ns_document_apply(NsDocument *self, const char *name, NsLevel *draft);

/* The same, and selects `selection`, which it takes over, as part of the step. */
void ns_document_apply_and_select(NsDocument *self, const char *name, NsLevel *draft, NsSelection *selection);
/* The same, but a run of edits with one name and one selection, such as a held key makes, is one step. */
void ns_document_apply_repeated(NsDocument *self, const char *name, NsLevel *draft);

/* Gives every object that places this file its new contents. That is no undo step and no unsaved change. */
void ns_document_set_mesh_file(NsDocument *self, const char *path, NsMeshFile *mesh);

/* Likewise. `is_new` says whether it holds anything that the document did not know of. It is an error if the
 * prefab has unsaved changes here, which then stay. */
gboolean ns_document_set_prefab(NsDocument *self, const NsPrefab *prefab, gboolean *is_new, GError **error);

/* While a copy is open, whatever is added to the level or changed in that copy is an edit of its prefab, and
 * shows in every copy. Selecting something outside closes it. Opening and closing are no undo steps. */
gboolean ns_document_open_copy(NsDocument *self, NsId id, GError **error);
/* Selects it. The copy that it is in, if any, is then the open one. */
void ns_document_close_copy(NsDocument *self);
const NsObject *ns_document_get_open_copy(NsDocument *self); /* or NULL */

/* A version of a prefab, with the checksum of its file. */
typedef struct NsPrefabFile {
    NsPrefab *prefab;
    char *checksum;
} NsPrefabFile;

/* Of NsPrefabFile, by path: those that saving `level` would write. */
GHashTable *ns_document_list_unsaved_prefabs(NsDocument *self, const NsLevel *level);

/* Names and children in the current level. */
const NsIndex *ns_document_get_index(NsDocument *self);

/* Never NULL, and holds only objects that exist. Selecting is no undo step and no unsaved change, but undo
 * and redo bring back the selection that went with an edit. */
const NsSelection *ns_document_get_selection(NsDocument *self);
/* Takes over `selection`. NULL selects nothing. */
void ns_document_select(NsDocument *self, NsSelection *selection);

/* Makes everything applied until the commit one undo step. Cancelling goes back to where the gesture began.
 * Gestures nest; the outermost gives the name. Undo and redo are off meanwhile. */
void ns_document_begin(NsDocument *self, const char *name);
void ns_document_commit(NsDocument *self);
void ns_document_cancel(NsDocument *self);
gboolean ns_document_in_gesture(NsDocument *self);

enum {
    NS_MAX_UNDO_STEPS = 1000
};
/* These do nothing when there is nothing to undo or redo, and the names are then NULL. */
void ns_document_undo(NsDocument *self);
void ns_document_redo(NsDocument *self);
const char *ns_document_get_undo_name(NsDocument *self);
const char *ns_document_get_redo_name(NsDocument *self);

G_END_DECLS

#endif
