/* Triangles as a reader collects them. */
#ifndef NS_IMPORT_CHILD_SOUP_H
#define NS_IMPORT_CHILD_SOUP_H

#include "import/model.h"

typedef struct NsSoupTriangle {
    uint32_t corners[3];
    GQuark material; /* 0 if there is none */
    uint32_t group;  /* the reader's own */
    gboolean is_double_sided;
} NsSoupTriangle;

typedef struct NsSoup {
    GArray *positions; /* NavVec3 */
    GArray *triangles; /* NsSoupTriangle */
    uint64_t skipped_count;
    uint64_t not_finite_count;  /* of those */
    gboolean adds_double_sided; /* whether the faces that are added next are */
} NsSoup;

NsSoup *ns_soup_new(void);
void ns_soup_free(NsSoup *soup);

/* A face of any number of corners, each of which the caller has checked to be a position's index. */
void ns_soup_add_face(NsSoup *soup, const uint32_t *corners, uint32_t count, GQuark material, uint32_t group);

/* Joins vertices at the same position, for formats that split them by normal or material. Parts that are
 * closed already are left apart from whatever touches them. */
void ns_soup_weld(NsSoup *soup);
/* Removes and counts triangles with a corner that is not finite or two that coincide, leaving no hole. */
void ns_soup_drop_degenerate(NsSoup *soup);
/* For each vertex, a vertex that stands for its connected part if that part is closed, or NS_MODEL_NONE. */
uint32_t *ns_soup_find_closed_parts(const NsSoup *soup);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NsSoup, ns_soup_free)

#endif
