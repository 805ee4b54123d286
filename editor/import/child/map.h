/* What the parts of the reader of brush maps share. Places are in metres with Y up as soon as they are read.
 */
#ifndef NS_IMPORT_CHILD_MAP_H
#define NS_IMPORT_CHILD_MAP_H

#include "import/child/brush.h"
#include "import/child/output.h"
#include "import/child/scene.h"

#define NS_MAP_UNIT (1.0 / 32)
#define NS_UNITS(count) ((count)*NS_MAP_UNIT)
#define NS_MAP_PLAYER_HEIGHT NS_UNITS(56)
#define NS_MAP_STEP_HEIGHT NS_UNITS(18)

/* Their flags and textures differ. */
typedef enum NsGame {
    NS_GAME_QUAKE,
    NS_GAME_QUAKE_2,
    NS_GAME_QUAKE_3,
    NS_GAME_HALF_LIFE,
    NS_GAME_OTHER, /* such as one made with func_godot, whose flags are its own */
} NsGame;

/* What a brush is, and so in which of its entity's nodes it goes. */
typedef enum NsContents {
    NS_CONTENTS_SOLID,
    NS_CONTENTS_OUTSIDE, /* a solid whose top is outside a sealed map */
    NS_CONTENTS_ROOF,    /* the same, over a room */
    NS_CONTENTS_CEILING, /* a solid over a room, with its top buried */
    NS_CONTENTS_SKY,
    NS_CONTENTS_MONSTER_CLIP,
    NS_CONTENTS_CLIP,
    NS_CONTENTS_WATER, /* nothing from here on blocks */
    NS_CONTENTS_SLIME,
    NS_CONTENTS_LAVA,
    NS_CONTENTS_EMPTY,
    NS_CONTENTS_COUNT,
} NsContents;

/* A brush, or a curved patch of Quake 3. */
typedef struct NsMapShape {
    NsBrush brush; /* a patch has only its bounds */
    NsSoup *patch; /* NULL for a brush */
    NsContents contents;
    GQuark texture; /* that which gave its contents, or else the one on top */
    guint32 flags;  /* the contents that Quake 2 and 3 write after each face's texture */
    gboolean is_ladder;
} NsMapShape;

typedef struct NsMapEntity {
    GHashTable *values; /* by lower-case key */
    const char *class;
    GArray *shapes; /* NsMapShape */
    guint line;
    NsOmission omission;        /* its own, or else its layer's */
    gboolean is_absent;         /* from the game, so it gives no item and opens no door */
    struct NsMapEntity *holder; /* its group or layer, or NULL */
    uint32_t node;              /* NS_MODEL_NONE until it is needed */
    uint32_t contents_nodes[NS_CONTENTS_COUNT];
} NsMapEntity;

typedef struct NsMap {
    NsScene *scene;
    GPtrArray *entities;
    NsGame game;
    struct NsMapIndex *index; /* of the shapes, in plan */
} NsMap;

/* map-parse.c */

void ns_map_parse(NsMap *map, const char *text);
NsMapEntity *ns_map_add_entity(NsMap *map, guint line);
const char *ns_map_get_text(const NsMapEntity *entity, const char *key); /* empty if absent */
double ns_map_get_number(const NsMapEntity *entity, const char *key, double fallback);
/* Three numbers, as they are written. */
gboolean ns_map_get_triple(const NsMapEntity *entity, const char *key, double values[3]);
gboolean ns_map_get_origin(const NsMapEntity *entity, NavVec3 *origin);
gboolean ns_map_has_flag(const NsMapEntity *entity, guint flag); /* among its spawnflags */
/* `pattern` may have a "*". */
gboolean ns_map_is_class(const NsMapEntity *entity, const char *pattern);
gboolean ns_map_is_any_class(const NsMapEntity *entity, const char *const *patterns); /* NULL-terminated */

/* map-textures.c */

/* Gives each shape its contents. */
void ns_map_classify_shapes(NsMap *map);

/* map-outside.c */

/* If the map is sealed, tells its solid brushes from those that are outside, roofs and ceilings. */
void ns_map_find_outside(NsMap *map);

/* map-items.c */

/* Gives NS_OMISSION_ITEM to the brush entities that are doors and lifts. */
void ns_map_choose_movers(NsMap *map);
void ns_map_add_items(NsMap *map);

/* map.c */

uint32_t ns_map_get_node(NsMap *map, NsMapEntity *entity);

/* NOLINTBEGIN(bugprone-macro-parentheses): these declare their first argument. */
#define ns_foreach_entity(entity, map)                                                                       \
    for (NsMapEntity **entity##_at = (NsMapEntity **)(map)->entities->pdata, *entity;                        \
         (entity = *entity##_at); entity##_at++)
#define ns_foreach_shape(shape, entity)                                                                      \
    for (NsMapShape *shape = (NsMapShape *)(entity)->shapes->data;                                           \
         shape < (NsMapShape *)(entity)->shapes->data + (entity)->shapes->len; shape++)
/* NOLINTEND(bugprone-macro-parentheses) */

static inline gboolean ns_contents_are_liquid(NsContents contents)
{
    return contents >= NS_CONTENTS_WATER && contents <= NS_CONTENTS_LAVA;
}

static inline gboolean ns_contents_block(NsContents contents)
{
    return contents < NS_CONTENTS_WATER;
}

#endif
