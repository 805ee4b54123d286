/* Keeps any name plain text, wherever it is written. Both take text that may not be valid UTF-8. */
#ifndef NS_BASE_ESCAPE_H
#define NS_BASE_ESCAPE_H

#include <glib.h>

G_BEGIN_DECLS

/* For a terminal or a label: line breaks and other control characters become their visible signs. */
char *ns_escape_line(const char *text);
/* For an element or an attribute. Control characters that XML cannot hold become their signs. */
char *ns_escape_xml(const char *text);

G_END_DECLS

#endif
