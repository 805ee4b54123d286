/* A level's area types. Their order decides which volume wins an overlap: the later. */
#ifndef NS_MODEL_AREAS_H
#define NS_MODEL_AREAS_H

#include <glib.h>
#include <navcore/query.h>

G_BEGIN_DECLS

typedef struct NsLevel NsLevel;

enum {
    NS_BUILT_IN_AREAS = 4
}; /* the ids below it */

typedef struct NsArea {
    const char *name;
    guint id;
    guint32 color; /* 0xRRGGBB */
    double cost;
    struct json_t *source; /* the keys that this version ignores, or NULL */
} NsArea;

/* What a built-in area is at first, or a new one with no name. */
NsArea ns_area_get_default(guint id);
gboolean ns_area_equal(const NsArea *a, const NsArea *b);

/* These are good until the level's areas change. */
guint ns_level_get_area_count(const NsLevel *level);
const NsArea *ns_level_get_area_at(const NsLevel *level, guint index);
const NsArea *ns_level_find_area(const NsLevel *level, guint id);
const NsArea *ns_level_find_area_named(const NsLevel *level, const char *name);
guint ns_level_get_area_index(const NsLevel *level, guint id);
/* NAV_MAX_AREAS if there is no room. */
guint ns_level_get_free_area_id(const NsLevel *level);
gboolean ns_level_areas_equal(const NsLevel *a, const NsLevel *b);
/* The areas' costs, with nothing avoided. */
NavFilter ns_level_get_filter(const NsLevel *level);

/* Copies `area` over the one with its id, or to the end. */
void ns_level_put_area(NsLevel *draft, const NsArea *area);
void ns_level_move_area(NsLevel *draft, guint id, guint index);
/* Nothing may use it: see ns_level_map_areas(). */
void ns_level_remove_area(NsLevel *draft, guint id);
/* Replaces all of the draft's areas by those of another level. */
void ns_level_take_areas(NsLevel *draft, const NsLevel *source);
/* The id of the area with that one's name, which is added if need be. NAV_MAX_AREAS if there is no room. */
guint ns_level_adopt_area(NsLevel *draft, const NsArea *area);

G_END_DECLS

#endif
