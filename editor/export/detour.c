/* Chooses a size of tile that suits Detour's limits, and writes the set. */
#include "export/detour.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "base/number.h"
#include "export/binary.h"
#include "model/kinds/door.h"

enum {
    SET_MAGIC = 0x4D534554,
    SET_VERSION = 1,
    REFERENCE_BITS = 22, /* for the tile and the polygon together */
    MOST_POLYGONS = 0x7fff,
    MOST_VERTICES = 0xfffe,
    USUAL_SPAN = 4, /* of our tiles along each side of Detour's */
};

/* Our tiles' lattice, as docs/reference/navmesh-format.md gives it, in cells. Detour's tiles meet on our
 * seams. */
#define TILE_CELLS 128
#define SHIFT_X (21.0 / 64)
#define SHIFT_Z (27.0 / 64)
/* In metres. Detour takes 1 cm off each end of an edge before it looks for its match in the next tile. */
#define LEAST_PORTAL 0.021

static void clear_tile(gpointer data)
{
    NsDetourTile *tile = data;
    g_array_unref(tile->faces);
    g_array_unref(tile->links);
}

static void clear_layout(NsDetourLayout *layout)
{
    g_clear_pointer(&layout->tiles, g_array_unref);
    g_clear_pointer(&layout->face_tiles, g_free);
    g_clear_pointer(&layout->face_numbers, g_free);
    g_clear_pointer(&layout->lost_links, g_ptr_array_unref);
    g_clear_pointer(&layout->lost_gaps, g_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(NsDetourLayout, clear_layout)

static guint find_tile(NsDetourLayout *layout, GHashTable *numbers, NavPolygonRef polygon)
{
    NavBounds bounds =
        nav_tile_bounds(nav_mesh_tile(nav_faces_mesh(layout->faces), nav_polygon_ref_tile(polygon)));
    NavVec3 place = ns_vec3_sub(ns_bounds_center(bounds), layout->origin);
    int x = (int)floor(place.x / layout->tile_size), z = (int)floor(place.z / layout->tile_size);
    guint number = ns_places_get_number(numbers, ns_vec3(x, 0, z));
    if (number == layout->tiles->len) {
        NsDetourTile tile = {x, z, g_array_new(FALSE, FALSE, sizeof(guint)),
                             .links = g_array_new(FALSE, FALSE, sizeof(NsDetourLink))};
        g_array_append_val(layout->tiles, tile);
    }
    return number;
}

static void place_link(NsDetourLayout *layout, GHashTable *numbers, const NsExportLink *link)
{
    gboolean is_lost = FALSE;
    for (guint i = 0; i < link->passages->len; i++) {
        const NavPassage *passage = &g_array_index(link->passages, NavPassage, i);
        NsDetourLink placed = {link, passage, find_tile(layout, numbers, passage->start.polygon),
                               find_tile(layout, numbers, passage->end.polygon)};
        NsDetourTile *from = ns_detour_tile_at(layout, placed.from),
                     *to = ns_detour_tile_at(layout, placed.to);
        if (abs(from->x - to->x) > 1 || abs(from->z - to->z) > 1) {
            is_lost = TRUE;
        } else {
            g_array_append_val(from->links, placed);
            to->arrivals++;
        }
    }
    if (is_lost)
        g_ptr_array_add(layout->lost_links, link->name);
}

/* A short edge between tiles matters only where there is no way round either end of it. */
static void find_lost_gaps(NsDetourLayout *layout)
{
    const NavFaces *faces = layout->faces;
    g_autofree gboolean *on_border = g_new0(gboolean, nav_faces_vertex_count(faces) + 1);
    for (guint i = 0; i < nav_faces_count(faces); i++)
        for (guint k = 0; k < nav_faces_get(faces, i).corner_count; k++)
            if (nav_faces_neighbour(faces, i, k) == NAV_NO_FACE)
                on_border[nav_faces_get(faces, i).corners[k]] = TRUE;
    for (guint i = 0; i < nav_faces_count(faces); i++) {
        NavFace face = nav_faces_get(faces, i);
        for (guint k = 0; k < face.corner_count; k++) {
            guint beyond = nav_faces_neighbour(layout->faces, face.index, k);
            NavVec3 start = ns_face_get_corner(faces, face, k);
            if (beyond < i && layout->face_tiles[beyond] != layout->face_tiles[i] &&
                on_border[face.corners[k]] && on_border[face.corners[(k + 1) % face.corner_count]] &&
                ns_plan_distance(start, ns_face_get_corner(faces, face, k + 1)) < LEAST_PORTAL)
                g_array_append_val(layout->lost_gaps, start);
        }
    }
}

static guint count_bits(guint count)
{
    return count > 1 ? g_bit_storage(count - 1) : 0;
}

static void lay_out(NsDetourLayout *layout, const GArray *links, guint span)
{
    guint count = nav_faces_count(layout->faces);
    clear_layout(layout);
    layout->tile_size = layout->settings.cell_size * TILE_CELLS * span;
    layout->tiles = g_array_new(FALSE, FALSE, sizeof(NsDetourTile));
    g_array_set_clear_func(layout->tiles, clear_tile);
    layout->face_tiles = g_new0(guint, count);
    layout->face_numbers = g_new(guint, count);
    layout->lost_links = g_ptr_array_new();
    layout->lost_gaps = g_array_new(FALSE, FALSE, sizeof(NavVec3));
    g_autoptr(GHashTable) numbers = ns_places_new();
    for (guint i = 0; i < count; i++) {
        NavFace face = nav_faces_get(layout->faces, i);
        layout->face_tiles[i] = find_tile(layout, numbers, face.polygon);
        NsDetourTile *tile = ns_detour_tile_at(layout, layout->face_tiles[i]);
        layout->face_numbers[i] = tile->faces->len;
        g_array_append_val(tile->faces, i);
    }
    for (guint i = 0; i < links->len; i++)
        place_link(layout, numbers, &g_array_index(links, NsExportLink, i));
    find_lost_gaps(layout);
    layout->tile_bits = MAX(1, count_bits(layout->tiles->len));
    layout->polygon_bits = MIN(REFERENCE_BITS - layout->tile_bits, 16);
}

static gboolean is_within_limits(const NsDetourLayout *layout)
{
    guint most = 0; /* polygons in a tile */
    g_autofree guint *last_users = g_new0(guint, nav_faces_vertex_count(layout->faces) + 1);
    for (guint i = 0; i < layout->tiles->len; i++) {
        const NsDetourTile *tile = ns_detour_tile_at(layout, i);
        most = MAX(most, tile->faces->len + tile->links->len);
        guint vertices = 2 * tile->links->len;
        for (guint k = 0; k < tile->faces->len; k++) {
            NavFace face = nav_faces_get(layout->faces, g_array_index(tile->faces, guint, k));
            for (guint corner = 0; corner < face.corner_count; corner++) {
                vertices += last_users[face.corners[corner]] != i + 1;
                last_users[face.corners[corner]] = i + 1;
            }
        }
        if (vertices > MOST_VERTICES)
            return FALSE;
    }
    return most <= MOST_POLYGONS && layout->tile_bits + count_bits(most) <= REFERENCE_BITS;
}

/* The usual size if that loses nothing, and else the one within the limits that loses least. */
static gboolean choose_layout(NsDetourLayout *layout, const GArray *links)
{
    guint best = 0, least_lost = G_MAXUINT;
    gboolean is_growing = TRUE;
    for (guint span = USUAL_SPAN; span > 0 && least_lost > 0; span = is_growing ? span * 2 : span / 2) {
        lay_out(layout, links, span);
        guint lost = layout->lost_links->len + layout->lost_gaps->len;
        if (lost < least_lost && is_within_limits(layout)) {
            least_lost = lost;
            best = span;
        }
        if (is_growing && layout->tiles->len <= 1) {
            is_growing = FALSE;
            span = USUAL_SPAN;
        }
    }
    if (best > 0 && least_lost > 0)
        lay_out(layout, links, best);
    return best > 0;
}

static NavVec3 find_origin(const NavMesh *mesh, double cell)
{
    NavVec3 low = nav_mesh_bounds(mesh).min;
    return ns_vec3((floor((low.x / cell - SHIFT_X) / TILE_CELLS) * TILE_CELLS + SHIFT_X) * cell, low.y,
                   (floor((low.z / cell - SHIFT_Z) / TILE_CELLS) * TILE_CELLS + SHIFT_Z) * cell);
}

static GBytes *encode_set(const NsDetourLayout *layout)
{
    GString *bytes = g_string_new(NULL);
    ns_put_u32(bytes, SET_MAGIC);
    ns_put_u32(bytes, SET_VERSION);
    ns_put_u32(bytes, layout->tiles->len);
    ns_put_vec3(bytes, layout->origin);
    ns_put_f32(bytes, layout->tile_size);
    ns_put_f32(bytes, layout->tile_size);
    ns_put_u32(bytes, 1U << layout->tile_bits);
    ns_put_u32(bytes, 1U << layout->polygon_bits);
    for (guint i = 0; i < layout->tiles->len; i++) {
        g_autoptr(GString) tile = ns_detour_encode_tile(layout, i);
        ns_put_u32(bytes, ns_detour_get_tile_ref(layout, i));
        ns_put_u32(bytes, (guint32)tile->len);
        ns_put_bytes(bytes, tile);
    }
    ns_detour_put_obstacles(bytes, layout);
    return g_string_free_to_bytes(bytes);
}

static void warn(const NsExportInput *input, const NsDetourLayout *layout, const GArray *links)
{
    ns_export_warn_of_names(input, _("links are left out, as no tile within Detour's limits is long enough"),
                            layout->lost_links);
    g_autoptr(GPtrArray) places = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < layout->lost_gaps->len; i++)
        g_ptr_array_add(places, ns_place_format(g_array_index(layout->lost_gaps, NavVec3, i)));
    ns_export_warn_of_names(input, _("Detour does not join tiles where the way is under 2 cm wide"), places);
    ns_export_warn_of_costs(input, nav_faces_mesh(layout->faces), _("the game must set the costs of areas"));
    if (nav_mesh_has_crouch_ground(nav_faces_mesh(layout->faces)))
        ns_export_warn(input,
                       _("the game must set the cost of crouch ground, whose area is its own plus 32"));
    g_autoptr(GPtrArray) priced = g_ptr_array_new();
    for (guint i = 0; i < links->len; i++)
        if (g_array_index(links, NsExportLink, i).link->cost >= 0 &&
            !g_array_index(links, NsExportLink, i).lift)
            g_ptr_array_add(priced, g_array_index(links, NsExportLink, i).name);
    ns_export_warn_of_names(input, _("links lose their own costs"), priced);
    g_autoptr(GPtrArray) timed = g_ptr_array_new();
    for (guint i = 0; i < links->len; i++) {
        const NsExportLink *link = &g_array_index(links, NsExportLink, i);
        if (link->object && nav_link_duration(link->link) > 0)
            g_ptr_array_add(timed, link->name);
    }
    ns_export_warn_of_names(input, _("links lose their durations"), timed);
    ns_export_warn_of_items(input, (const NsKind *const[]){&ns_kind_obstacle, &ns_kind_door, NULL});
    g_autoptr(GPtrArray) keyed = g_ptr_array_new();
    ns_foreach_markup (door, input->level, &ns_kind_door)
        if (ns_door_get_key(door))
            g_ptr_array_add(keyed, door->name);
    ns_export_warn_of_names(input, _("the game must know which keys open doors"), keyed);
    ns_export_warn_of_properties(input);
    ns_export_warn_of_grid(input);
    ns_export_warn_of_floats(input);
}

GBytes *ns_export_encode_detour(const NsExportInput *input, GError **error)
{
    NavMesh *mesh = input->meshes[input->agent_type];
    g_autoptr(NsCarving) carving = ns_carving_new(input, error);
    if (!carving)
        return NULL;
    g_autoptr(GArray) links = ns_export_list_links(input, carving);
    NavSettings settings = ns_mesh_get_settings(mesh);
    g_autoptr(NavFaces) faces = ns_carving_make_faces(carving);
    nav_faces_divide(faces, NS_DETOUR_MOST_CORNERS, ns_detour_detail_fits, NULL, settings.cell_size, NULL);
    nav_faces_connect(faces, NULL);
    g_auto(NsDetourLayout) layout = {faces, settings, .origin = find_origin(mesh, settings.cell_size),
                                     .carving = carving};
    if (!choose_layout(&layout, links)) {
        g_set_error(error, NS_ERROR, NS_ERROR_LIMIT,
                    _("%u polygons and their links are over the limit of Detour's 32-bit references"),
                    nav_faces_count(faces));
        return NULL;
    }
    ns_carving_warn(carving, input, FALSE);
    warn(input, &layout, links);
    return encode_set(&layout);
}

const NsExportOption ns_export_detour_options[] = {NS_EXPORT_CARVE_OPTION, {0}};
