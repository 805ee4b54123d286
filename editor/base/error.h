/* The editor's errors. A message is a whole sentence for the user, without its full stop. */
#ifndef NS_BASE_ERROR_H
#define NS_BASE_ERROR_H

#include <gio/gio.h>
#include <navcore/base.h>

G_BEGIN_DECLS

#define NS_ERROR (ns_error_quark())
GQuark ns_error_quark(void);

typedef enum NsErrorCode {
    NS_ERROR_INVALID,      /* a bad file or value */
    NS_ERROR_VERSION,      /* made by a newer Navsmith */
    NS_ERROR_LIMIT,        /* too large */
    NS_ERROR_FOREIGN_FILE, /* an export would replace a file that Navsmith did not write */
    NS_ERROR_CONFLICT,     /* a save would replace what someone else has written since */
} NsErrorCode;

/* All return FALSE. */
gboolean ns_error_invalid(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Puts "place: " before the message. */
gboolean ns_error_prefix(GError **error, const char *place);
/* A cancelled bake becomes G_IO_ERROR_CANCELLED. */
gboolean ns_error_from_nav(GError **error, const NavError *cause);

G_END_DECLS

#endif
