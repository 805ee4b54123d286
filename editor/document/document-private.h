/* What document.c, which edits, shares with document-file.c, which opens and saves. */
#ifndef NS_DOCUMENT_DOCUMENT_PRIVATE_H
#define NS_DOCUMENT_DOCUMENT_PRIVATE_H

#include "document/cut-job.h"
#include "document/document.h"
#include "document/history.h"

G_BEGIN_DECLS

struct _NsDocument {
    GObject parent_instance;

    NsLevel *level;
    NsSelection *selection;
    NsIndex *index;
    GHashTable *meshes; /* by path, the files that have been read again since the level was opened */
    NsJobRunner *cut_job;

    NsHistory history;
    GQueue gestures;    /* an NsStep for where each began, the innermost first */
    gboolean repeating; /* the last step is open to more ns_document_apply_repeated() */

    char *path;
    char *title;
    GStrv warnings;
    NsLevel *saved;      /* what "modified" compares with; NULL in a recovered document */
    GBytes *saved_bytes; /* the file that holds `saved`; NULL while untitled or recovered */
    char *checksum;      /* of the file as it was opened or saved */

    /* As last notified. */
    gboolean modified, in_gesture, cutting;
    char *undo_name, *redo_name;
};

/* Notifies the properties that follow from the level and the history, if they have changed. */
void ns_document_update_properties(NsDocument *self);

G_END_DECLS

#endif
