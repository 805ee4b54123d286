/* Lists and edits the level's export targets, and writes them. */
#ifndef NS_WINDOW_EXPORT_DIALOG_H
#define NS_WINDOW_EXPORT_DIALOG_H

#include "window/window.h"

G_BEGIN_DECLS

#define NS_TYPE_EXPORT_DIALOG (ns_export_dialog_get_type())
G_DECLARE_FINAL_TYPE(NsExportDialog, ns_export_dialog, NS, EXPORT_DIALOG, AdwWindow)

void ns_export_dialog_show(NsWindow *window);
/* An item for each format, which activates `action` with its index. */
void ns_menu_add_export_formats(GMenu *menu, const char *action);

G_END_DECLS

#endif
