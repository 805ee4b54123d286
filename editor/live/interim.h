/* The tiles and links that unfinished bakes have made, to be drawn in place of the last mesh's. They make no
 * mesh, so nothing can export, check or play them. Immutable and reference-counted. */
#ifndef NS_LIVE_INTERIM_H
#define NS_LIVE_INTERIM_H

#include <glib.h>
#include <navcore/link.h>
#include <navcore/mesh.h>

G_BEGIN_DECLS

typedef struct NsPatch {
    NavBounds column;
    NavTile *tile; /* held; NULL where the column has no ground */
} NsPatch;

/* An empty array of NsPatch, which releases their tiles. */
GArray *ns_patches_new(void);

typedef struct NsInterim NsInterim;

/* `patches`, and those of `earlier`, which may be NULL, that they do not overlap. */
NsInterim *ns_interim_new(const NsInterim *earlier, const GArray *patches);
/* The same for links: `segment_links`, as from ns_list_segment_links(), are those of the patches' columns. */
NsInterim *ns_interim_new_linked(const NsInterim *earlier, const GArray *patches,
                                 const GArray *segment_links);
NsInterim *ns_interim_ref(NsInterim *interim);
void ns_interim_unref(NsInterim *interim);

/* References to its tiles, and to those of `mesh` that it does not overlap. Either may be NULL. */
GPtrArray *ns_interim_list_tiles(const NsInterim *interim, const NavMesh *mesh);
/* The same for segment links. `interim` may be NULL. */
GArray *ns_interim_list_segment_links(const NsInterim *interim, const GArray *segment_links);
/* Whether they add the same segment links. Either may be NULL. */
gboolean ns_interim_shares_segment_links(const NsInterim *a, const NsInterim *b);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NsInterim, ns_interim_unref)

G_END_DECLS

#endif
