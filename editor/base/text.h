/* Text files as people save them. */
#ifndef NS_BASE_TEXT_H
#define NS_BASE_TEXT_H

#include <glib.h>

G_BEGIN_DECLS

/* Returns a NUL-terminated copy with no byte-order mark, and with CRLF or CR turned into LF. A UTF-16 mark
 * has it converted to UTF-8. Other bytes pass unchanged, so the result may not be valid UTF-8.  Broken
 * UTF-16, or a zero byte, as in UTF-16 with no mark, is a G_CONVERT_ERROR that does not name the file. */
char *ns_text_decode(const void *data, gsize size, GError **error);

G_END_DECLS

#endif
