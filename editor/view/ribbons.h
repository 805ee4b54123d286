/* Generated links as a designer sees them. */
#ifndef NS_VIEW_RIBBONS_H
#define NS_VIEW_RIBBONS_H

#include <glib.h>
#include <navcore/link.h>

G_BEGIN_DECLS

/* An array of NavLink: the generated links that a path can take. A drop and the jump back up it are one
 * two-way link, with the drop's id. `mesh` may be NULL. */
GArray *ns_list_ribbons(const NavMesh *mesh);

G_END_DECLS

#endif
