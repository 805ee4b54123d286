/* Asks before an export replaces a file that Navsmith did not write. */
#ifndef NS_WINDOW_REPLACE_DIALOG_H
#define NS_WINDOW_REPLACE_DIALOG_H

#include "window/window.h"

typedef void (*NsReplaceConfirmed)(NsWindow *window);

/* Calls `confirmed` at once if there is nothing to ask, and never if the user cancels. NULL for `path` stands
 * for the level's targets. */
void ns_confirm_replacing(NsWindow *window, const char *path, NsReplaceConfirmed confirmed);

#endif
