/* Signals, and properties that are plain fields, for a GObject's class_init. */
#ifndef NS_BASE_CLASS_H
#define NS_BASE_CLASS_H

#include <glib-object.h>

G_BEGIN_DECLS

/* It has up to two arguments, both of one type. */
guint ns_class_add_signal(gpointer class, const char *name, guint argument_count, GType argument);

/* A property kept at `offset` in the instance: a gboolean, a guint, a double or a string that the instance
 * frees. `changed`, which may be NULL, gets the instance after each write. Such a class has no other
 * properties. */
void ns_class_add_field(gpointer class, GParamSpec *spec, gsize offset, GCallback changed);
/* The same for a writable gboolean. Construction sets it to `initial`. */
void ns_class_add_switch(gpointer class, const char *name, gsize offset, gboolean initial, GCallback changed);

G_END_DECLS

#endif
