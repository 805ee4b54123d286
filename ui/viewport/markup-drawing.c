/* Draws the level's markup, in pieces that hold all that their look depends on, so that an edit redraws few.
 */
#include "viewport/drawing.h"

#include <glib/gi18n.h>

#include "document/edit/objects.h"
#include "model/kinds/link.h"
#include "model/kinds/note.h"
#include "model/kinds/route.h"
#include "model/points.h"
#include "render/sketch.h"

#define ROUTE_ARROW_SPACING 4.0
#define LONGEST_NAME 30 /* in a label */

enum {
    MAX_NOTES = 20,
    NOTE_LINES = 3, /* that show until it is selected or hovered */
    OPEN_NOTE_LINES = 30,
    PIECE_IDS = 16 /* a piece has the items whose ids are the same when divided by this */
};

typedef struct Item {
    const NsObject *object;
    NsRouteWalk *walk; /* or NULL */

    gboolean is_link; /* the rest is set only if so */
    NavLink link;
    guint32 faults;
    gboolean is_attached;
    NavVec3 attached[2]; /* where its ends are on the mesh */
} Item;

typedef struct Piece {
    NsDrawnPiece base;
    NsLevel *level; /* for its areas */
    double radius;
    gboolean is_playing;
    GArray *items;
} Piece;

typedef struct Painter {
    NsPainter base;
    NsSketch *sketch;
    const NsLevel *level;
    const NsPalette *palette;
    NsStroke stroke;
} Painter;

static NsColor area_color(const Painter *painter, guint id)
{
    const NsArea *area = ns_level_find_area(painter->level, id);
    return area && id != NAV_AREA_WALKABLE ? area->color << 8 | 0xff : painter->palette->navmesh_boundary;
}

static void draw_dashes(NavVec3 from, NavVec3 to, gpointer user)
{
    ns_sketch_dashes(((Painter *)user)->sketch, from, to, ((Painter *)user)->stroke);
}

static void take_pen(Painter *painter)
{
    NsPen pen = painter->base.pen;
    painter->stroke = (NsStroke){.color = painter->palette->marker, .width = pen.width};
    if (pen.paint == NS_PAINT_AREA)
        painter->stroke.color = area_color(painter, pen.area);
    else if (pen.paint == NS_PAINT_KEY)
        painter->stroke.color = painter->palette->key;
    else if (pen.paint == NS_PAINT_OBSTACLE)
        painter->stroke.color = painter->palette->obstacle.lit | 0xff;
}

static void paint_line(NavVec3 from, NavVec3 to, gpointer user)
{
    Painter *painter = user;
    take_pen(painter);
    (painter->base.pen.is_dashed ? ns_sketch_dashes : ns_sketch_line)(painter->sketch, from, to,
                                                                      painter->stroke);
}

static void paint_ring(NsPainter *base, NavVec3 centre, double radius)
{
    Painter *painter = (Painter *)base;
    take_pen(painter);
    ns_sketch_ring(painter->sketch, centre, radius, painter->stroke);
}

static void paint_triangle(NsPainter *base, const NavVec3 corners[3], double opacity)
{
    Painter *painter = (Painter *)base;
    take_pen(painter);
    ns_sketch_triangle(painter->sketch, corners, NULL, ns_color_with_alpha(painter->stroke.color, opacity));
}

static void draw_leg(Painter *painter, const NsObject *route, const NsLeg *leg)
{
    const NavVec3 *points = (const NavVec3 *)leg->line->data;
    painter->stroke = (NsStroke){
        .color = leg->is_walkable ? painter->palette->route : painter->palette->broken, .width = 2.5};
    ns_sketch_cased_line(painter->sketch, points, leg->line->len, painter->stroke,
                         ns_color_with_alpha(painter->palette->path_casing, 0.7));
    double until_arrow = ROUTE_ARROW_SPACING / 2;
    for (guint i = 1; i < leg->line->len; i++) {
        double length = ns_vec3_distance(points[i - 1], points[i]);
        if (until_arrow < length)
            ns_sketch_arrowhead(painter->sketch, points[i - 1],
                                ns_vec3_lerp(points[i - 1], points[i], until_arrow / length), 0.35,
                                painter->stroke);
        until_arrow = until_arrow < length ? ROUTE_ARROW_SPACING / 2 : until_arrow - length;
    }
    if (!leg->is_walkable)
        draw_dashes(leg->line->len ? points[leg->line->len - 1] : ns_point_at(route->points, leg->from),
                    ns_point_at(route->points, leg->to), painter);
}

static void draw_route(Painter *painter, const NsObject *route, const NsRouteWalk *walk)
{
    painter->stroke = (NsStroke){.color = painter->palette->route, .width = 2.5};
    for (guint i = 0; i < route->points->len; i++) {
        NsWaypoint point = g_array_index(route->points, NsWaypoint, i);
        ns_sketch_ring(painter->sketch, point.position, NS_RING_RADIUS, painter->stroke);
        if (!point.has_facing)
            continue;
        NavVec3 tip = ns_waypoint_get_arrow_tip(point.position, point.facing);
        ns_sketch_line(painter->sketch, point.position, tip, painter->stroke);
        ns_sketch_arrowhead(painter->sketch, point.position, tip, 0.35, painter->stroke);
    }
    if (!walk)
        ns_trace_markup(route, 0, draw_dashes, painter);
    for (guint i = 0; walk && i < walk->legs->len; i++)
        draw_leg(painter, route, &g_array_index(walk->legs, NsLeg, i));
}

/* A ring marks where an end is attached, and a red dot one that is loose. */
static void draw_link(Painter *painter, const Item *item)
{
    const NsLinkValues *values = ns_as_link(item->object);
    NsStroke stroke = {.color = ns_color_with_alpha(painter->palette->marker, values->is_active ? 1 : 0.6),
                       .width = 3};
    if (values->is_active && item->link.area != NAV_AREA_WALKABLE)
        stroke.color = area_color(painter, item->link.area);
    if (item->faults)
        stroke.color = painter->palette->broken;
    ns_sketch_link(painter->sketch, &item->link, stroke);
    for (int k = 0; k < 2; k++) {
        NavVec3 placed = k ? values->end : values->start;
        if (item->faults & (k ? NAV_LINK_END_LOOSE : NAV_LINK_START_LOOSE))
            ns_sketch_line(painter->sketch, placed, placed, (NsStroke){.color = stroke.color, .width = 13});
        if (!item->is_attached)
            continue;
        ns_sketch_ring(painter->sketch, item->attached[k], NS_RING_RADIUS,
                       (NsStroke){.color = stroke.color, .width = 2});
        ns_sketch_line(painter->sketch, placed, item->attached[k],
                       (NsStroke){.color = stroke.color, .width = 1.5});
    }
}

static void sketch_piece(gconstpointer data, const NsViewOptions *options, NsSketch *sketch)
{
    const Piece *piece = data;
    Painter painter = {
        .base = {paint_line, paint_ring, paint_triangle, piece->radius, .is_playing = piece->is_playing},
        .sketch = sketch,
        .level = piece->level,
        .palette = options->palette};
    for (guint i = 0; i < piece->items->len; i++) {
        const Item *item = &g_array_index(piece->items, Item, i);
        if (item->is_link) {
            draw_link(&painter, item);
            continue;
        }
        ns_paint_markup(item->object, &painter.base);
        if (ns_as_route(item->object))
            draw_route(&painter, item->object, item->walk);
    }
}

static void clear_item(gpointer data)
{
    Item *item = data;
    ns_object_unref(item->object);
    g_clear_pointer(&item->walk, ns_route_walk_unref);
}

static void clear_piece(gpointer piece)
{
    ns_level_unref(((Piece *)piece)->level);
    g_array_unref(((Piece *)piece)->items);
}

static void unref_piece(gpointer piece)
{
    g_rc_box_release_full(piece, clear_piece);
}

/* The same for the pieces that hold the same items from one list to the next. */
static gpointer get_key(const Item *item)
{
    return GUINT_TO_POINTER(2 * (item->object->id / PIECE_IDS) + item->is_link);
}

static const Item *first_item(const Piece *piece)
{
    return &g_array_index(piece->items, Item, 0);
}

/* Takes over what `item` holds. */
static void add_item(GPtrArray *pieces, NsWorkspace *workspace, Item item)
{
    Piece *piece = pieces->len > 0 ? pieces->pdata[pieces->len - 1] : NULL;
    if (!piece || get_key(first_item(piece)) != get_key(&item)) {
        piece = g_rc_box_new(Piece);
        /* A kind may draw anywhere, so nothing is culled. */
        NavVec3 middle = ns_bounds_is_empty(item.object->bounds) ? item.object->position
                                                                 : ns_bounds_center(item.object->bounds);
        *piece =
            (Piece){{ns_bounds_grow((NavBounds){middle, middle}, 2 * NAV_MAX_PLAN_COORDINATE), sketch_piece},
                    ns_level_ref(ns_workspace_get_level(workspace)),
                    ns_workspace_get_settings(workspace).radius,
                    ns_playback_get_active(ns_workspace_get_playback(workspace)),
                    g_array_new(FALSE, FALSE, sizeof(Item))};
        g_array_set_clear_func(piece->items, clear_item);
        g_ptr_array_add(pieces, piece);
    }
    g_array_append_val(piece->items, item);
}

static Item describe_link(NsMarkupPreview *markup, guint link)
{
    const NsLevelLink *entry = &g_array_index(ns_markup_preview_get_links(markup), NsLevelLink, link);
    const NsLinkValues *values = ns_as_link(entry->object);
    size_t index = ns_markup_preview_find_link(markup, entry), count = 0;
    const NavLinkSpan *spans = index == SIZE_MAX || !values->is_active
                                   ? NULL
                                   : nav_mesh_link_spans(ns_markup_preview_get_mesh(markup), index, &count);
    Item item = {.object = ns_object_ref(entry->object),
                 .is_link = TRUE,
                 .link = entry->link,
                 .faults = ns_markup_preview_get_faults(markup, link),
                 .is_attached = count > 0};
    for (int k = 0; k < 2 && count > 0; k++) {
        const NavVec3 *line = k ? spans[count / 2].end : spans[count / 2].start;
        item.attached[k] = ns_segment_nearest(line[0], line[1], k ? values->end : values->start);
    }
    return item;
}

static gboolean look_alike(const Piece *one, const Piece *other)
{
    gboolean is_alike = one->items->len == other->items->len && one->radius == other->radius &&
                        one->is_playing == other->is_playing &&
                        ns_level_areas_equal(one->level, other->level);
    for (guint i = 0; is_alike && i < one->items->len; i++) {
        const Item *a = &g_array_index(one->items, Item, i), *b = &g_array_index(other->items, Item, i);
        is_alike = a->object == b->object && a->walk == b->walk && a->link.apex == b->link.apex &&
                   a->faults == b->faults && a->is_attached == b->is_attached &&
                   ns_vec3_equal(a->attached[0], b->attached[0]) &&
                   ns_vec3_equal(a->attached[1], b->attached[1]);
    }
    return is_alike;
}

static void share_pieces(GPtrArray *pieces, const GPtrArray *earlier)
{
    g_autoptr(GHashTable) by_key = g_hash_table_new(NULL, NULL);
    for (guint i = 0; earlier && i < earlier->len; i++)
        g_hash_table_insert(by_key, get_key(first_item(earlier->pdata[i])), earlier->pdata[i]);
    for (guint i = 0; i < pieces->len; i++) {
        Piece *piece = pieces->pdata[i], *twin = g_hash_table_lookup(by_key, get_key(first_item(piece)));
        if (twin && look_alike(twin, piece)) {
            pieces->pdata[i] = g_rc_box_acquire(twin);
            unref_piece(piece);
        }
    }
}

GPtrArray *ns_list_markup_pieces(NsWorkspace *workspace, const GPtrArray *earlier)
{
    NsToolbox *toolbox = ns_workspace_get_toolbox(workspace);
    NsMarkupPreview *markup = ns_workspace_get_markup(workspace);
    GPtrArray *pieces = g_ptr_array_new_with_free_func(unref_piece);
    ns_foreach_markup (object, ns_workspace_get_level(workspace), NS_ANY_KIND) {
        const NsRouteWalk *walk = ns_as_route(object) ? ns_markup_preview_get_walk(markup, object->id) : NULL;
        if (ns_toolbox_is_shown(toolbox, object))
            add_item(pieces, workspace,
                     (Item){.object = ns_object_ref(object), .walk = walk ? ns_route_walk_ref(walk) : NULL});
    }
    const GArray *links = ns_markup_preview_get_links(markup);
    for (guint i = 0; i < links->len; i++)
        if (ns_toolbox_is_shown(toolbox, g_array_index(links, NsLevelLink, i).object))
            add_item(pieces, workspace, describe_link(markup, i));
    share_pieces(pieces, earlier);
    return pieces;
}

static char *shorten(const char *name)
{
    return g_utf8_substring(name, 0, MIN(g_utf8_strlen(name, -1), LONGEST_NAME));
}

/* The route's name and state go on its first waypoint, or on the one at fault. */
static void label_route(NsOverlay *overlay, NsWorkspace *workspace, const NsObject *route,
                        const NsPalette *palette)
{
    NsMarkupPreview *markup = ns_workspace_get_markup(workspace);
    const NsRouteWalk *walk = ns_markup_preview_get_walk(markup, route->id);
    gboolean is_sound,
        is_open =
            route->id == ns_toolbox_get_hovered(ns_workspace_get_toolbox(workspace)) ||
            ns_selection_contains(ns_document_get_selection(ns_workspace_get_document(workspace)), route->id);
    g_autofree char *state = ns_markup_preview_describe(markup, route, &is_sound);
    /* The labels of a few routes together would bury the level. */
    if (is_sound && !is_open)
        return;
    g_autofree char *name = shorten(route->name);
    guint labelled = is_sound ? 0 : walk->first_broken->at_fault;
    for (guint i = 0; i < route->points->len; i++) {
        if (!is_open && i != labelled)
            continue;
        NsWaypoint point = g_array_index(route->points, NsWaypoint, i);
        g_autoptr(GString) text = g_string_new(NULL);
        g_string_printf(text, "%s%u", i == labelled && !is_sound ? "⚠ " : "", i + 1);
        if (point.wait > 0 && is_open)
            g_string_append_printf(text, _(" · waits %g s"), point.wait);
        if (i == labelled && state)
            g_string_append_printf(text, " · %s: %s", name, state);
        if (point.position.y <= ns_toolbox_get_cut_height(ns_workspace_get_toolbox(workspace)))
            ns_overlay_label(overlay, point.position, text->str,
                             i == labelled && !is_sound ? palette->warning : palette->route);
    }
}

typedef struct Note {
    const NsObject *object;
    double distance; /* negative if it is selected or hovered */
} Note;

static int compare_notes(gconstpointer first, gconstpointer second)
{
    double a = ((const Note *)first)->distance, b = ((const Note *)second)->distance;
    return (a > b) - (a < b);
}

/* There is room for few, so the nearest come first. */
static void label_notes(NsOverlay *overlay, const NsFrame *frame, NsWorkspace *workspace)
{
    NsToolbox *toolbox = ns_workspace_get_toolbox(workspace);
    const NsObject *single = ns_edit_get_single(ns_workspace_get_document(workspace));
    g_autoptr(GArray) notes = g_array_new(FALSE, FALSE, sizeof(Note));
    ns_foreach_markup (object, ns_workspace_get_level(workspace), &ns_kind_note) {
        gboolean is_open = object == single || object->id == ns_toolbox_get_hovered(toolbox);
        Note note = {object, is_open ? -1 : ns_vec3_distance(object->position, frame->eye)};
        if (object->position.y <= frame->options.cut_height && ns_toolbox_is_shown(toolbox, object) &&
            ns_frustum_meets(&frame->frustum, ns_bounds_grow(object->bounds, NS_POLE_HEIGHT)))
            g_array_append_val(notes, note);
    }
    g_array_sort(notes, compare_notes);
    for (guint i = 0; i < MIN(notes->len, MAX_NOTES); i++) {
        Note note = g_array_index(notes, Note, i);
        ns_overlay_note(overlay, ns_vec3_add(note.object->position, ns_vec3(0, NS_POLE_HEIGHT, 0)),
                        ns_note_get_text(note.object), frame->options.palette->note,
                        note.distance < 0 ? OPEN_NOTE_LINES : NOTE_LINES, note.object->id);
    }
}

void ns_label_markup(NsOverlay *overlay, const NsFrame *frame, NsWorkspace *workspace)
{
    const NsPalette *palette = frame->options.palette;
    NsToolbox *toolbox = ns_workspace_get_toolbox(workspace);
    NsMarkupPreview *markup = ns_workspace_get_markup(workspace);
    const GArray *links = ns_markup_preview_get_links(markup);
    for (guint i = 0; i < links->len; i++) {
        const NsLevelLink *entry = &g_array_index(links, NsLevelLink, i);
        uint32_t faults =
            ns_toolbox_is_shown(toolbox, entry->object) ? ns_markup_preview_get_faults(markup, i) : 0;
        if (!faults)
            continue;
        g_autofree char *name = shorten(entry->object->name);
        g_autofree char *text =
            g_strdup_printf("⚠ %s: %s", name, ns_describe_link_faults(entry->object, faults));
        ns_overlay_label(overlay,
                         faults & NAV_LINK_START_LOOSE ? ns_as_link(entry->object)->start
                                                       : ns_as_link(entry->object)->end,
                         text, palette->warning);
    }
    ns_foreach_markup (route, ns_workspace_get_level(workspace), &ns_kind_route)
        if (ns_frustum_meets(&frame->frustum, route->bounds) && ns_toolbox_is_shown(toolbox, route))
            label_route(overlay, workspace, route, palette);
    label_notes(overlay, frame, workspace);
}
