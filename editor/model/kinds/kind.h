/* A kind of item: its payload, its properties, and the hooks by which the rest of the editor handles it. Each
 * is defined in a file of this folder and named in list.h. anchor.c is the shortest example, and check.c the
 * shortest with a payload.
 *
 * Code outside this folder never compares kinds, which tests/test-kind-comparisons.py checks. It reads a
 * trait, calls a hook, lists a kind with ns_level_list_markup(), or takes a payload with ns_as_link() and the
 * like. */
#ifndef NS_MODEL_KINDS_KIND_H
#define NS_MODEL_KINDS_KIND_H

#include <glib/gi18n.h>
#include <navcore/obstacle.h>

#include "base/nav-autoptr.h"
#include "model/property.h"
#include "model/wireframe.h"

G_BEGIN_DECLS

/* What a tool knows when it makes an item. */
typedef struct NsPlacement {
    const struct NsLevel *level;
    const NsObject *selected; /* NULL unless exactly one item is */
    guint agent_type;         /* the one that is shown */
} NsPlacement;

/* A simple tool, whose gesture follows from the kind's shapes: one click for a point, two for a line between
 * two `is_point` properties, and otherwise a dragged box. The texts are untranslated. */
typedef struct NsKindTool {
    const char *label;    /* NULL for no such tool */
    const char *shortcut; /* a GTK accelerator that tools/tool-table.c and ui/window/commands.c leave free */
    const char *hint;     /* for the status bar; a box can do without */
    const char *second_hint, *step_name; /* a line's: after the first click, and for the undo history */
    double height;                       /* a box's least at first, in metres; 0 for 1 */
} NsKindTool;

typedef struct NsAssetItem {
    NavItem item;
    NavAgent agent; /* for `item.agent` to point to */
} NsAssetItem;

/* Only the names, the icon and `shapes` are required. With nothing else, an item is saved, listed, drawn as a
 * wireframe, picked, moved, copied and written to the asset. */
struct NsKind {
    const char *key;          /* in exports, and of its tool: "spawn" */
    const char *section;      /* of the level file: "spawns" */
    const char *label, *noun; /* untranslated: "Spawn Point" and "spawn point" */
    const char *icon;

    guint32 shapes;              /* NS_SHAPE_BIT() of each. The file names the shape if there is a choice */
    gboolean can_change_shape;   /* in the inspector */
    gboolean has_round_cylinder; /* navcore takes it as a true one, so it has no Sides */
    gboolean is_geometry;        /* all other kinds are markup */
    gboolean has_waypoints;      /* its line is any number of points, in NsObject's `points` */
    gboolean has_stops;          /* `points` are further places of its position, in the world */
    gboolean is_key;             /* doors and agents give its name */
    gboolean has_agent;          /* see agent.h */

    /* The payload is a struct of plain values, without pointers, that is copied with the item. */
    size_t payload_size;
    /* In the order of the file, and ending with {0}. Its shape's, Hidden and Locked are added for it. */
    const NsProperty *properties;
    /* Sets the defaults that navcore has, in place of the properties' `initial`. It is called once. */
    void (*init)(NsObject *object);
    /* For rules beyond the properties' ranges. The message names the keys at fault. */
    gboolean (*check)(const NsObject *object, GError **error);
    /* Updates dependent values after the user has changed a property or a point. */
    void (*edited)(NsObject *object, const NsObject *before);

    /* The bake. */
    NavObjectRole bake_role; /* of its solid, if markup has one that is baked */
    gboolean affects_bake;   /* by its properties, so that a change to one needs a new bake */
    NavStatus (*add_to_bake)(const NsObject *object, NavBaker *baker, NavError *error); /* or updates it */
    void (*remove_from_bake)(NavBaker *baker, uint64_t id);
    gboolean is_same_for_all_agents; /* a problem with it names no agent type */

    /* What it is to a carver, at rest: the editor's mesh and the checks' are then carved if its flags say so.
     */
    NavObstacle (*to_obstacle)(const NsObject *object);

    /* Play. An item has its own id in the simulation. */
    NavStatus (*add_to_sim)(const NsObject *object, NavSim *sim, NavError *error); /* or updates it */
    void (*remove_from_sim)(NavSim *sim, uint64_t id);

    /* The asset. A kind that navcore does not know leaves all this out: it is written as a NAV_ITEM_OBJECT
     * whose properties are "kind" and those of its payload. */
    gboolean is_editor_only; /* it is written only if it has custom properties */
    NavItemKind asset_kind;
    /* Name, pose and area are seen to. In both, references to items hold the asset's numbers, not ids. */
    void (*write_item)(const NsObject *object, NsAssetItem *out);
    void (*read_item)(NsObject *object, const NavItem *item);
    /* For a kind of which the asset also has a list of its own. Reading gives NULL past the end. */
    NavStatus (*write_entry)(const NsObject *object, NavAsset *asset, NavError *error);
    NsObject *(*read_entry)(const NavAsset *asset, size_t index);
    size_t (*find_entry)(const NavAsset *asset, uint64_t reference); /* if a reference is not the index */

    /* The node that it goes under in glTF and Godot. With one, it is in every export to an engine, or warned
     * of; without, only if it has custom properties. */
    const char *export_folder;

    /* The viewport. */
    NsLook look;
    /* The lines by which it is picked and highlighted, in place of its shape's. */
    void (*trace)(const NsObject *object, double agent_apex, NsLineFunc line, gpointer user);
    void (*draw)(const NsObject *object, NsPainter *painter); /* in place of ns_paint_wireframe() */
    gboolean has_own_overlay;  /* ui/viewport/ draws it, since that takes the results of a bake or of play */
    const char *selected_hint; /* for the status bar; untranslated */

    NsKindTool tool;
    /* Gives a new item from a tool the values that a designer most likely wants. */
    void (*place)(NsObject *object, const NsPlacement *placement);
};

#define NS_KIND(name) extern const NsKind ns_kind_##name;
#include "model/kinds/list.h"
#undef NS_KIND

/* Defines ns_as_NAME() and ns_as_editable_NAME(), which give an item's payload, or NULL if it is of another
 * kind. */
/* NOLINTBEGIN(bugprone-macro-parentheses): Type is a type. */
#define NS_DEFINE_PAYLOAD(name, Type)                                                                        \
    static inline const Type *ns_as_##name(const NsObject *object)                                           \
    {                                                                                                        \
        return object->kind == &ns_kind_##name ? (const Type *)object->payload : NULL;                       \
    }                                                                                                        \
    static inline Type *ns_as_editable_##name(NsObject *object)                                              \
    {                                                                                                        \
        return (Type *)ns_as_##name(object);                                                                 \
    }

#define ns_foreach_kind(kind)                                                                                \
    for (const NsKind *const *each_kind = ns_kinds, *kind; (kind = *each_kind); each_kind++)
/* Those of other shapes than an item's are among them: see ns_property_applies(). */
#define ns_foreach_property(property, kind)                                                                  \
    for (const NsProperty *const *each_property = ns_kind_get_properties(kind), *property;                   \
         (property = *each_property); each_property++)
/* NOLINTEND(bugprone-macro-parentheses) */

extern const NsKind *const ns_kinds[]; /* NULL-terminated */
guint ns_kind_get_count(void);
guint ns_kind_get_index(const NsKind *kind);
const NsKind *ns_kind_find_by_section(const char *section); /* or NULL */
const NsKind *ns_kind_of_asset_item(const NavItem *item);
/* The index that `read_entry` takes. */
size_t ns_kind_find_asset_entry(const NsKind *kind, const NavAsset *asset, const NavItem *item);

const NsProperty *const *ns_kind_get_properties(const NsKind *kind);          /* NULL-terminated */
const NsProperty *ns_kind_find_property(const NsKind *kind, const char *key); /* or NULL */
/* Only for reading properties from. */
const NsObject *ns_kind_get_defaults(const NsKind *kind);
/* Those of all kinds, once each, and with each kind's in its own order. */
GPtrArray *ns_list_all_properties(void);

/* The kind's, for markup, and otherwise the shape's. The label is translated. */
const char *ns_get_label(const NsKind *kind, NsShape shape);
const char *ns_object_get_icon(const NsObject *object);
/* Whether `child` may have `parent`, which may be NULL. */
gboolean ns_object_can_hold(const NsObject *parent, const NsObject *child);

static inline gboolean ns_kind_allows(const NsKind *kind, NsShape shape)
{
    return (kind->shapes >> shape & 1) != 0;
}

static inline gboolean ns_kind_has_choice_of_shape(const NsKind *kind)
{
    return (kind->shapes & (kind->shapes - 1)) != 0;
}

/* For a kind that is given as data, such as a property's `target`. */
static inline gboolean ns_object_is_of_kind(const NsObject *object, const NsKind *kind)
{
    return object->kind == kind;
}

static inline void ns_object_edited(NsObject *object, const NsObject *before)
{
    if (object->kind->edited)
        object->kind->edited(object, before);
}

static inline gboolean ns_kind_is_known_to_navcore(const NsKind *kind)
{
    return kind->is_geometry || kind->asset_kind != NAV_ITEM_OBJECT;
}

static inline gboolean ns_object_is_markup(const NsObject *object)
{
    return !object->kind->is_geometry;
}

/* Whether it marks out space, as a volume does: one sees through it and clicks through it. */
static inline gboolean ns_object_is_region(const NsObject *object)
{
    return object->kind->look == NS_LOOK_WIREFRAME && object->shape != NS_SHAPE_POINT &&
           object->shape != NS_SHAPE_LINE;
}

G_END_DECLS

#endif
