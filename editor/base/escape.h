/* Keeps any name plain text, wherever it is written. All take text that may not be valid UTF-8. */
#ifndef NS_BASE_ESCAPE_H
#define NS_BASE_ESCAPE_H

#include <glib.h>

G_BEGIN_DECLS

/* For a terminal or a label: line breaks and other control characters are spelt out, as in JSON. */
char *ns_escape_line(const char *text);
/* The same, cut short with an ellipsis after that many characters. */
char *ns_escape_short_line(const char *text, glong most);
/* For an element or an attribute. Control characters that XML cannot hold are spelt out too. */
char *ns_escape_xml(const char *text);

G_END_DECLS

#endif
