/* What document.c, which edits, shares with the files that open, save and cut. */
#ifndef NS_DOCUMENT_DOCUMENT_PRIVATE_H
#define NS_DOCUMENT_DOCUMENT_PRIVATE_H

#include "base/job-runner.h"
#include "document/document.h"

G_BEGIN_DECLS

struct _NsDocument {
    GObject parent_instance;

    NsLevel *level;
    NsSelection *selection;
    NsIndex *index;
    GHashTable *meshes,
        *prefabs;                /* by path, the files that have been read again since the level was opened */
    GHashTable *dropped_prefabs; /* by path, as they were when a copy was last deleted or cut */
    GHashTable *written_prefabs; /* of NsPrefabFile, by path */
    NsJobRunner *cut_job, *save_job;
    GQueue saves; /* of GTask, the one under way first */

    GQueue undo, redo;  /* of Step, the nearest first */
    GQueue gestures;    /* a Step for where each began, the innermost first */
    gboolean repeating; /* the last step is open to more ns_document_apply_repeated() */

    char *path;
    char *title;
    GStrv warnings;
    NsLevel *saved;      /* what "modified" compares with; NULL in a recovered document */
    GBytes *saved_bytes; /* the file that holds `saved`; NULL while untitled or recovered */
    char *checksum;      /* of the file as it was opened or saved */

    /* As "state-changed" last told of them. */
    gboolean modified, in_gesture, cutting;
    const char *undo_name, *redo_name;
};

/* Makes them the document's, with no undo step. */
void ns_document_set_state(NsDocument *self, const NsLevel *level, const NsSelection *selection);
/* Emits "state-changed" if it has. */
void ns_document_update_state(NsDocument *self);

extern const NsJobFuncs ns_cut_job_funcs, ns_save_job_funcs; /* the owner is the document */

/* Of a level's bytes, and then of its project, which may be NULL, as that is on disk now. */
char *ns_checksum_level_file(GBytes *bytes, const char *project);

/* `cut` is `level` with its cuts made. The document may have been edited since `level`: then only the objects
 * that are still to be cut in the same way take the result. */
void ns_document_take_cuts(NsDocument *self, const NsLevel *level, const NsLevel *cut);

/* document-prefabs.c */
GHashTable *ns_prefab_files_new(void);
void ns_prefab_files_put(GHashTable *files, const NsPrefab *prefab, const char *checksum);
gboolean ns_document_settle_prefabs(NsDocument *self, NsLevel *draft, GError **error);
/* Undo brings back edits, not old versions of files. What `level` shares with `known` is up to date. */
NsLevel *ns_document_with_latest_files(NsDocument *self, const NsLevel *known, const NsLevel *level,
                                       GError **error);
/* Closes copies until all that is selected is inside the one that is open. */
NsLevel *ns_level_close_round(const NsLevel *level, const NsSelection *selection);

G_END_DECLS

#endif
