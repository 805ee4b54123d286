/* Asks for a local file. */
#ifndef NS_WINDOW_FILE_DIALOG_H
#define NS_WINDOW_FILE_DIALOG_H

#include "window/window.h"

/* Not called if the user cancels. */
typedef void (*NsFileChosen)(NsWindow *window, const char *path);

/* `extensions` are without dots, and NULL-terminated. It starts in the level's folder. */
void ns_choose_file_to_open(NsWindow *window, const char *title, const char *kind,
                            const char *const *extensions, NsFileChosen chosen);
/* Suggests the level's folder and its title. A name without the extension gets it, and replacing a file is
 * confirmed either way. */
void ns_choose_file_to_save(NsWindow *window, const char *title, const char *kind, const char *extension,
                            NsFileChosen chosen);
/* The same, but it suggests `stem`. */
void ns_choose_named_file_to_save(NsWindow *window, const char *title, const char *kind, const char *stem,
                                  const char *extension, NsFileChosen chosen);

#endif
