/* Changes that open a missing path, and the search for them. */
#ifndef NS_ANALYSIS_REACH_FIX_H
#define NS_ANALYSIS_REACH_FIX_H

#include "analysis/reach/parts.h"
#include "document/document.h"
#include "model/keys.h"
#include "model/kinds/link.h"
#include "model/property.h"

G_BEGIN_DECLS

typedef enum NsTweakKind {
    NS_TWEAK_SETTING,
    NS_TWEAK_PROPERTY,
    NS_TWEAK_ALLOW_AREA,
    NS_TWEAK_ADD_LINK,
    NS_TWEAK_HOLD_KEY,
} NsTweakKind;

/* One change. Only the fields of its kind are set. */
typedef struct NsTweak {
    NsTweakKind kind;
    NsSetting setting;
    NsId object;
    const NsProperty *property;
    double value; /* of the setting or the property */
    guint area;
    NsBreak gap; /* that the link bridges */
    NsLinkMotion motion;
    const char *key; /* interned */
} NsTweak;

typedef struct NsPathFix {
    GArray *tweaks; /* NsTweak: usually one, and never more than it needs */
    NavVec3 at;     /* where the path that it opens leaves the ground that could be reached before */
    GArray *line;   /* NavVec3, of that path */
    double length;
} NsPathFix;

typedef struct NsPathQuestion {
    NsLevel *level;
    guint agent_type;
    NavFilter filter;
    NavVec3 from, to;
    NavMesh *mesh; /* the level's, carved; NULL if it is yet to be baked */
    NsKeyring keys;
} NsPathQuestion;

typedef struct NsFixListener {
    /* Called on the searching thread. The first two may be NULL, and the last two take over what they get. */
    void (*progressed)(double share, gpointer user);
    void (*found_breaks)(GArray *breaks, gpointer user);
    void (*found_fix)(NsPathFix *fix, gpointer user);
    gpointer user;
} NsFixListener;

/* Finds the breaks and then the fixes, each of which it has baked and found a complete path on. A complete
 * path has none. It takes several bakes' time. `threads` is as in NsBakeOptions. */
gboolean ns_find_path_fixes(const NsPathQuestion *question, const NsFixListener *listener, guint threads,
                            GCancellable *cancellable, GError **error);
void ns_path_fix_free(NsPathFix *fix);

/* locks.c. Such as "The door “Vault” is locked and needs “Gold”". NULL unless locked doors are all that stops
 * the path. The question must have a mesh. */
char *ns_explain_locks(const NsPathQuestion *question);
/* `keys` with those that some tweaks take up, which nothing below applies. */
NsKeyring ns_tweaks_hold_keys(const GArray *tweaks, NsKeyring keys);

/* `avoided` has a bit for each area, as in a filter. */
void ns_tweak_apply(const NsTweak *tweak, NsLevel *draft, guint agent_type, guint32 *avoided);
/* Plain text, with `separator` between the tweaks. */
char *ns_path_fix_describe(const NsPathFix *fix, const NsPathQuestion *question, const char *separator);
/* A fix's tweaks as one undo step, or none if they only allow areas or hold keys. The level must be the one
 * that it was found for. */
void ns_edit_apply_tweaks(NsDocument *document, guint agent_type, const GArray *tweaks, guint32 *avoided);

G_END_DECLS

#endif
