/* The recovery files. Each copy is a folder with `about.ini`, the level, and the version of it before. Its
 * writer holds a lock on the folder, so a folder that can be locked was left by a crash. */
#ifndef NS_DOCUMENT_RECOVERY_H
#define NS_DOCUMENT_RECOVERY_H

#include "document/document.h"

G_BEGIN_DECLS

typedef struct NsRecovery {
    char *folder;
    char *title;
    char *path;          /* where the level was last saved, or NULL */
    char *checksum;      /* of that file as it then was, or NULL; set it before writing */
    GHashTable *prefabs; /* likewise, from ns_document_list_unsaved_prefabs() */
    char *damage;        /* why opening could not read the newest version, or NULL */
    gint64 time;         /* of the copy, in seconds since 1970 */
    int lock;            /* a file descriptor, or -1 */
} NsRecovery;

/* Touches nothing until it is written. */
NsRecovery *ns_recovery_new(void);
/* Leaves the files. */
void ns_recovery_free(NsRecovery *recovery);
/* Takes the lock, so that others no longer list it. */
gboolean ns_recovery_claim(NsRecovery *recovery);
/* Claims it, and says whether it is there and nobody else's. That is so even where locks do not work. */
gboolean ns_recovery_claim_abandoned(NsRecovery *recovery);
/* These two block, and may run on any one thread at a time. */
gboolean ns_recovery_write(NsRecovery *recovery, const NsLevel *level, const char *path, const char *title,
                           GError **error);
void ns_recovery_remove(NsRecovery *recovery);

/* Of NsRecovery, the newest first. They are not locked. */
GPtrArray *ns_recovery_list_abandoned(void);
/* Falls back on the version before if the latest is damaged, and sets `damage`. The level's own meshes are
 * left unread. */
NsDocument *ns_recovery_open(NsRecovery *recovery, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NsRecovery, ns_recovery_free)

G_END_DECLS

#endif
