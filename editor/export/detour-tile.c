/* One tile, written directly: Detour's own builder would round every vertex to a voxel. */
#include "export/binary.h"
#include "export/detour.h"
#include "nav/markup.h"

enum {
    TILE_MAGIC = 0x444E4156,
    TILE_VERSION = 7,
    USER_ID = 0x5376614E, /* "NavS", which marks the file as ours */
    MOST_DETAIL = 255,    /* vertices of a polygon, and triangles */
    PORTAL = 0x8000,
    SAME_TILE = 0xff,
    OFF_MESH_TYPE = 1 << 6,
    LINK_BYTES = 12,
    MOST_PORTAL_LINKS = 4,
    MOST_TREE_UNITS = 65000,
};

/* Walk and link are as in Recast's demo. docs/reference/export-detour.md lists them. */
enum {
    FLAG_WALK = 0x01,
    FLAG_CROUCH = 0x02,
    FLAG_DOOR = 0x04,
    FLAG_LINK = 0x08,
    FLAG_FIRST_MOTION = 0x20,
    FLAG_VAULT = 0x60, /* climbing and walking */
    FLAG_RIDE = 0xc0,  /* walking and teleporting */
    FLAG_FIRST_AREA = 0x100,
    FLAGGED_AREAS = 8,
};

/* In metres. */
#define SAME_POINT 2e-4

typedef struct Detail {
    NavVec3 vertices[MOST_DETAIL]; /* the face's corners come first */
    guint8 triangles[MOST_DETAIL][3];
    guint vertex_count, triangle_count;
} Detail;

typedef struct Writer {
    const NsDetourLayout *layout;
    const NsDetourTile *tile;
    GString *vertices, *polygons, *links, *meshes, *detail_vertices, *detail_triangles, *tree, *connections;
    GHashTable *numbers; /* of its vertices */
    guint vertex_count, detail_vertex_count, detail_triangle_count, link_count;
    NavBounds bounds;
} Writer;

static guint find_detail_vertex(Detail *detail, NavVec3 position)
{
    for (guint i = 0; i < detail->vertex_count; i++)
        if (fabs(detail->vertices[i].x - position.x) < SAME_POINT &&
            fabs(detail->vertices[i].z - position.z) < SAME_POINT)
            return i;
    if (detail->vertex_count == MOST_DETAIL)
        return NS_NO_INDEX;
    detail->vertices[detail->vertex_count] = position;
    return detail->vertex_count++;
}

static void start_detail(Detail *detail, const NavFaces *faces, NavFace face)
{
    detail->triangle_count = 0;
    for (detail->vertex_count = 0; detail->vertex_count < face.corner_count; detail->vertex_count++)
        detail->vertices[detail->vertex_count] = ns_face_get_corner(faces, face, detail->vertex_count);
}

static gboolean make_detail(Detail *detail, NavFaces *faces, NavFace face)
{
    const NavVec3 *ground;
    size_t count;
    nav_faces_ground(faces, face.index, &ground, &count, NULL);
    start_detail(detail, faces, face);
    for (guint i = 0; i < count; i += 3) {
        if (detail->triangle_count == MOST_DETAIL)
            return FALSE;
        guint8 *triangle = detail->triangles[detail->triangle_count];
        for (guint k = 0; k < 3; k++) {
            guint vertex = find_detail_vertex(detail, ground[i + k]);
            if (vertex == NS_NO_INDEX)
                return FALSE;
            triangle[k] = (guint8)vertex;
        }
        detail->triangle_count +=
            triangle[0] != triangle[1] && triangle[1] != triangle[2] && triangle[2] != triangle[0];
    }
    return TRUE;
}

static void make_fan(Detail *detail, const NavFaces *faces, NavFace face)
{
    start_detail(detail, faces, face);
    for (guint k = 2; k < face.corner_count; k++)
        memcpy(detail->triangles[detail->triangle_count++], (guint8[]){0, (guint8)(k - 1), (guint8)k}, 3);
}

bool ns_detour_detail_fits(G_GNUC_UNUSED void *unused, NavFaces *faces, uint32_t face)
{
    Detail detail;
    return make_detail(&detail, faces, nav_faces_get(faces, face));
}

/* Gives the bounds. */
static NavBounds put_detail(Writer *writer, NavFace face)
{
    Detail detail;
    /* Detour crashes on a polygon with no triangles, which is what welding leaves of a speck. */
    if (!make_detail(&detail, writer->layout->faces, face) || detail.triangle_count == 0)
        make_fan(&detail, writer->layout->faces, face);
    ns_put_u32(writer->meshes, writer->detail_vertex_count);
    ns_put_u32(writer->meshes, writer->detail_triangle_count);
    ns_put_u8(writer->meshes, detail.vertex_count - face.corner_count);
    ns_put_u8(writer->meshes, detail.triangle_count);
    ns_put_u16(writer->meshes, 0);
    writer->detail_vertex_count += detail.vertex_count - face.corner_count;
    writer->detail_triangle_count += detail.triangle_count;

    NavBounds bounds = ns_bounds_empty();
    for (guint i = 0; i < detail.vertex_count; i++) {
        bounds = ns_bounds_add(bounds, detail.vertices[i]);
        if (i >= face.corner_count)
            ns_put_vec3(writer->detail_vertices, detail.vertices[i]);
    }
    guint8 edges[MOST_DETAIL][(MOST_DETAIL + 7) / 8] = {0};
    for (guint i = 0; i < detail.triangle_count; i++) {
        for (guint k = 0; k < 3; k++) {
            guint from = detail.triangles[i][k], to = detail.triangles[i][(k + 1) % 3];
            edges[from][to / 8] |= 1U << to % 8;
        }
    }
    for (guint i = 0; i < detail.triangle_count; i++) {
        guint outer_edges = 0;
        for (guint k = 0; k < 3; k++) {
            guint from = detail.triangles[i][k], to = detail.triangles[i][(k + 1) % 3];
            ns_put_u8(writer->detail_triangles, from);
            if (!(edges[to][from / 8] >> from % 8 & 1))
                outer_edges |= 1U << 2 * k;
        }
        ns_put_u8(writer->detail_triangles, outer_edges);
    }
    return bounds;
}

/* +X is 0, and the rest follow by eighths of a turn toward +Z. */
static guint find_side(const Writer *writer, guint other_tile)
{
    static const guint sides[3][3] = {{5, 6, 7}, {4, SAME_TILE, 0}, {3, 2, 1}};
    const NsDetourTile *other = ns_detour_tile_at(writer->layout, other_tile);
    return sides[other->z - writer->tile->z + 1][other->x - writer->tile->x + 1];
}

static guint get_area_flag(guint area)
{
    return area >= NS_BUILT_IN_AREAS && area < NS_BUILT_IN_AREAS + FLAGGED_AREAS
               ? (guint)FLAG_FIRST_AREA << (area - NS_BUILT_IN_AREAS)
               : 0;
}

static guint get_door_flag(const NsDetourLayout *layout, guint blockers)
{
    return ns_carving_has_door(layout->carving, blockers) ? FLAG_DOOR : 0;
}

guint ns_detour_get_face_flags(const NsDetourLayout *layout, NavFace face)
{
    return FLAG_WALK | get_door_flag(layout, face.group) | (face.is_crouched ? FLAG_CROUCH : 0) |
           get_area_flag(face.area);
}

/* The default filter takes any flag, so only having none keeps it off a polygon. */
guint ns_detour_get_link_flags(const NsDetourLayout *layout, const NsDetourLink *placed)
{
    const NavLink *link = placed->link->link;
    if (link->flags & NAV_LINK_OFF)
        return 0;
    return FLAG_LINK | get_door_flag(layout, placed->passage->blockers) | get_area_flag(link->area) |
           (link->flags & NAV_LINK_CROUCHED ? FLAG_CROUCH : 0) |
           (link->motion == NAV_MOTION_JUMP    ? 0
            : link->motion == NAV_MOTION_VAULT ? FLAG_VAULT
            : link->motion == NAV_MOTION_RIDE  ? FLAG_RIDE
                                               : FLAG_FIRST_MOTION << (link->motion - 1));
}

typedef struct Polygon {
    guint vertices[NS_DETOUR_MOST_CORNERS], neighbours[NS_DETOUR_MOST_CORNERS];
    guint flags, vertex_count, area_and_type;
} Polygon;

static void put_polygon(Writer *writer, const Polygon *polygon)
{
    ns_put_u32(writer->polygons, 0);
    for (guint k = 0; k < NS_DETOUR_MOST_CORNERS; k++)
        ns_put_u16(writer->polygons, polygon->vertices[k]);
    for (guint k = 0; k < NS_DETOUR_MOST_CORNERS; k++)
        ns_put_u16(writer->polygons, polygon->neighbours[k]);
    ns_put_u16(writer->polygons, polygon->flags);
    ns_put_u8(writer->polygons, polygon->vertex_count);
    ns_put_u8(writer->polygons, polygon->area_and_type);
}

static guint put_vertex(Writer *writer, NavVec3 position)
{
    ns_put_vec3(writer->vertices, position);
    return writer->vertex_count++;
}

static void put_face(Writer *writer, guint index)
{
    const NsDetourLayout *layout = writer->layout;
    NavFace face = nav_faces_get(layout->faces, index);
    Polygon polygon = {.flags = ns_carving_starts_closed(layout->carving, face.group)
                                    ? 0
                                    : ns_detour_get_face_flags(layout, face),
                       .vertex_count = face.corner_count,
                       .area_and_type = face.area + (face.is_crouched ? NAV_MAX_AREAS : 0)};
    for (guint k = 0; k < face.corner_count; k++) {
        NavVec3 corner = ns_face_get_corner(layout->faces, face, k);
        polygon.vertices[k] = ns_places_get_number(writer->numbers, corner);
        if (polygon.vertices[k] == writer->vertex_count)
            put_vertex(writer, corner);
        guint beyond = nav_faces_neighbour(layout->faces, face.index, k);
        if (beyond == NS_NO_INDEX)
            continue;
        guint side = find_side(writer, layout->face_tiles[beyond]);
        polygon.neighbours[k] = side == SAME_TILE ? layout->face_numbers[beyond] + 1 : PORTAL | side;
        writer->link_count += side == SAME_TILE ? 1 : MOST_PORTAL_LINKS;
    }
    put_polygon(writer, &polygon);
}

static void put_link(Writer *writer, guint index)
{
    const NsDetourLink *placed = &g_array_index(writer->tile->links, NsDetourLink, index);
    const NavLink *link = placed->link->link;
    NavVec3 start = placed->passage->start.position, end = placed->passage->end.position;
    Polygon polygon = {.vertex_count = 2, .area_and_type = link->area | OFF_MESH_TYPE};
    polygon.vertices[0] = put_vertex(writer, start);
    polygon.vertices[1] = put_vertex(writer, end);
    polygon.flags = ns_carving_starts_closed(writer->layout->carving, placed->passage->blockers)
                        ? 0
                        : ns_detour_get_link_flags(writer->layout, placed);
    put_polygon(writer, &polygon);
    writer->link_count += 3; /* to each end, and from the ground at its start */

    ns_put_vec3(writer->connections, start);
    ns_put_vec3(writer->connections, end);
    ns_put_f32(writer->connections, writer->layout->settings.radius);
    ns_put_u16(writer->connections, writer->tile->faces->len + index);
    ns_put_u8(writer->connections, !(link->flags & NAV_LINK_ONE_WAY));
    ns_put_u8(writer->connections, find_side(writer, placed->to));
    ns_put_u32(writer->connections,
               placed->link->object || placed->link->lift ? (guint32)ns_link_get_named_id(link) : 0);
}

static void put_header(GString *bytes, const Writer *writer, double tree_scale)
{
    const NavSettings *settings = &writer->layout->settings;
    guint faces = writer->tile->faces->len, links = writer->tile->links->len;
    const guint32 fields[] = {
        TILE_MAGIC,
        TILE_VERSION,
        (guint32)writer->tile->x,
        (guint32)writer->tile->z,
        0, /* layer */
        USER_ID,
        faces + links,
        writer->vertex_count,
        writer->link_count,
        faces, /* detail meshes */
        writer->detail_vertex_count,
        writer->detail_triangle_count,
        2 * faces - 1, /* nodes of the tree */
        links,
        faces, /* the first link's polygon */
    };
    for (guint i = 0; i < G_N_ELEMENTS(fields); i++)
        ns_put_u32(bytes, fields[i]);
    ns_put_f32(bytes, settings->height);
    ns_put_f32(bytes, settings->radius);
    /* Detour joins tiles' edges within twice this, which must not reach the next storey. */
    ns_put_f32(bytes, CLAMP(settings->step_height, settings->height / 40, settings->height / 4));
    ns_put_vec3(bytes, writer->bounds.min);
    ns_put_vec3(bytes, writer->bounds.max);
    ns_put_f32(bytes, tree_scale);
}

GString *ns_detour_encode_tile(const NsDetourLayout *layout, guint index)
{
    const NsDetourTile *tile = ns_detour_tile_at(layout, index);
    g_autoptr(GHashTable) numbers = ns_places_new();
    /* Detour writes to the last link as it loads, so there is always one. */
    Writer writer = {layout, tile, .numbers = numbers, .link_count = tile->arrivals + 1,
                     .bounds = ns_bounds_empty()};
    GString **sections[] = {&writer.vertices, &writer.polygons,        &writer.links,
                            &writer.meshes,   &writer.detail_vertices, &writer.detail_triangles,
                            &writer.tree,     &writer.connections};
    for (gsize i = 0; i < G_N_ELEMENTS(sections); i++)
        *sections[i] = g_string_new(NULL);
    g_autofree NavBounds *bounds = g_new(NavBounds, tile->faces->len);
    for (guint i = 0; i < tile->faces->len; i++) {
        guint face = g_array_index(tile->faces, guint, i);
        put_face(&writer, face);
        bounds[i] = put_detail(&writer, nav_faces_get(layout->faces, face));
        writer.bounds = ns_bounds_union(writer.bounds, bounds[i]);
    }
    for (guint i = 0; i < tile->links->len; i++)
        put_link(&writer, i);
    NavVec3 corner = ns_vec3_add_scaled(layout->origin, ns_vec3(tile->x, 0, tile->z), layout->tile_size);
    writer.bounds.min = ns_vec3(corner.x, writer.bounds.min.y, corner.z);
    writer.bounds.max =
        ns_vec3(corner.x + layout->tile_size, writer.bounds.max.y, corner.z + layout->tile_size);
    double tree_scale = fmin(1 / layout->settings.cell_size,
                             MOST_TREE_UNITS / fmax(layout->tile_size, ns_bounds_size(writer.bounds).y));

    for (guint i = 0; i < writer.link_count * LINK_BYTES; i++)
        ns_put_u8(writer.links, 0);
    ns_detour_put_tree(writer.tree, bounds, tile->faces->len, writer.bounds.min, tree_scale);

    GString *bytes = g_string_new(NULL);
    put_header(bytes, &writer, tree_scale);
    for (gsize i = 0; i < G_N_ELEMENTS(sections); i++) {
        ns_put_bytes(bytes, *sections[i]);
        g_string_free(*sections[i], TRUE);
    }
    return bytes;
}
