/* Finds any command or tool by name, shows its key, and runs it. */
#ifndef NS_WINDOW_COMMAND_PALETTE_H
#define NS_WINDOW_COMMAND_PALETTE_H

#include <adwaita.h>

G_BEGIN_DECLS

#define NS_TYPE_COMMAND_PALETTE (ns_command_palette_get_type())
G_DECLARE_FINAL_TYPE(NsCommandPalette, ns_command_palette, NS, COMMAND_PALETTE, GtkBox)

void ns_command_palette_toggle(NsCommandPalette *self);

G_END_DECLS

#endif
