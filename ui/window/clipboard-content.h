/* Copied objects on the clipboard. They become text only when something is pasted, and then on a worker. */
#ifndef NS_WINDOW_CLIPBOARD_CONTENT_H
#define NS_WINDOW_CLIPBOARD_CONTENT_H

#include <gtk/gtk.h>

#include "document/document.h"

#define NS_TYPE_CLIPBOARD_CONTENT (ns_clipboard_content_get_type())
G_DECLARE_FINAL_TYPE(NsClipboardContent, ns_clipboard_content, NS, CLIPBOARD_CONTENT, GdkContentProvider)

/* Of the selection as it is now. */
GdkContentProvider *ns_clipboard_content_new(NsDocument *document);

#endif
