/* navcore's faces, as the exports use them. A face's group is its blockers: see engine-obstacles.h. */
#ifndef NS_EXPORT_FACES_H
#define NS_EXPORT_FACES_H

#include <navcore/blockers.h>

#include "analysis/reach/parts.h"

G_BEGIN_DECLS

/* Their memory is GLib's, so no call on them runs out of it. */
NavFaces *ns_faces_new(NavMesh *mesh);
NavBlockers *ns_blockers_new(NavMesh *mesh);

/* `corner` wraps round. */
static inline NavVec3 ns_face_get_corner(const NavFaces *faces, NavFace face, guint corner)
{
    return nav_faces_vertex(faces, face.corners[corner % face.corner_count]);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NavFaces, nav_faces_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NavBlockers, nav_blockers_destroy)

G_END_DECLS

#endif
