/* A field for a number, which is entered with Return, with the Up and Down keys, or by leaving the field.
 *
 * Properties, for templates: "step", "unit", "zero-text", which stands for 0, and "may-be-empty", which
 * enters NAN. Signal "entered" (double value): the owner applies it, or not, and then sets the value to show.
 */
#ifndef NS_WIDGETS_NUMBER_ENTRY_H
#define NS_WIDGETS_NUMBER_ENTRY_H

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define NS_TYPE_NUMBER_ENTRY (ns_number_entry_get_type())
G_DECLARE_FINAL_TYPE(NsNumberEntry, ns_number_entry, NS, NUMBER_ENTRY, GtkEntry)

/* NAN leaves the field empty, to show its placeholder. Text that is being typed stays unless the value
 * differs. */
void ns_number_entry_set_value(NsNumberEntry *self, double value);
/* Enters what has been typed, as leaving the field would. */
void ns_number_entry_commit(NsNumberEntry *self);

/* Reads what a user types. Takes a point or a comma as the decimal mark in any locale, + - * / and brackets,
 * and a trailing `unit`, which may be NULL. FALSE for anything else, and for a result that is not finite. */
gboolean ns_evaluate(const char *text, const char *unit, double *value);

G_END_DECLS

#endif
