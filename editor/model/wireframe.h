/* Markup as lines in the world, by which it is both drawn and picked. */
#ifndef NS_MODEL_WIREFRAME_H
#define NS_MODEL_WIREFRAME_H

#include <navcore/link.h>
#include <navcore/query.h>

#include "model/object.h"

G_BEGIN_DECLS

enum {
    NS_MAX_CURVE_POINTS = 13
};

/* In metres: of the pole that stands for a point, and of the ring that marks a place on the ground. */
#define NS_POLE_HEIGHT 1.2
#define NS_RING_RADIUS 0.25

/* The way across a link, at a share of its width or between two points. They give the number of points. */
guint ns_link_get_curve(const NavLink *link, double share, NavVec3 points[NS_MAX_CURVE_POINTS]);
guint ns_link_get_curve_between(const NavLink *link, NavVec3 from, NavVec3 to,
                                NavVec3 points[NS_MAX_CURVE_POINTS]);
gboolean ns_link_is_wide(const NavLink *link);
NavBounds ns_link_get_bounds(const NavLink *link); /* of its ends */

/* Appends a path's ground points to an array of NavVec3, with the curves of its links. `teleports`, which may
 * be NULL, gets the index of each point that a teleport leads to. */
void ns_path_get_line(const NavPath *path, GArray *points, GArray *teleports);

typedef void (*NsLineFunc)(NavVec3 from, NavVec3 to, gpointer user);

/* Its curve or, if it is wide, its edges. */
void ns_trace_link(const NavLink *link, NsLineFunc line, gpointer user);
/* Its kind's own lines, or else a solid's sharp edges, a pole on a point, or straight lines between points.
 */
void ns_trace_markup(const NsObject *object, double agent_apex, NsLineFunc line, gpointer user);

/* The window's palette gives the colours. */
typedef enum NsPaint {
    NS_PAINT_MARKER,
    NS_PAINT_AREA,
    NS_PAINT_OBSTACLE,
    NS_PAINT_KEY,
} NsPaint;

typedef struct NsPen {
    NsPaint paint;
    guint area;   /* for NS_PAINT_AREA */
    double width; /* in pixels. Ends are round, so a line of no length is a dot */
    gboolean is_dashed;
} NsPen;

/* What a kind draws with. */
typedef struct NsPainter NsPainter;
struct NsPainter {
    NsLineFunc line; /* its last argument is the painter */
    void (*ring)(NsPainter *painter, NavVec3 centre, double radius);
    void (*triangle)(NsPainter *painter, const NavVec3 corners[3], double opacity);
    double agent_radius;
    gboolean is_playing;
    NsPen pen;
};

/* Draws an item as its kind says, starting with a thin marker pen. */
void ns_paint_markup(const NsObject *object, NsPainter *painter);
void ns_paint_wireframe(const NsObject *object, NsPainter *painter);

G_END_DECLS

#endif
