/* Follows the files that a document depends on: reads its meshes and prefabs again when they change or turn
 * up, and notices when someone else writes the level.
 *
 * Signals:
 *   "file-reloaded" (const char *path, const char *orphans)  the rules that now match nothing, or NULL
 *   "file-failed" (const char *message)                      the last good version stays
 *   "level-changed" ()                                       see ns_document_differs_on_disk()
 */
#ifndef NS_LIVE_FILE_WATCH_H
#define NS_LIVE_FILE_WATCH_H

#include "document/document.h"

G_BEGIN_DECLS

#define NS_TYPE_FILE_WATCH (ns_file_watch_get_type())
G_DECLARE_FINAL_TYPE(NsFileWatch, ns_file_watch, NS, FILE_WATCH, GObject)

NsFileWatch *ns_file_watch_new(NsDocument *document);

G_END_DECLS

#endif
