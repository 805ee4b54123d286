#include "layout.h"

#include <math.h>
#include <navcore/door.h>

static uint64_t get_door(const NavMesh *mesh, NavPolygonRef polygon, uint32_t index)
{
    return nav_tile_polygon_door(nav_mesh_tile(mesh, nav_polygon_ref_tile(polygon)),
                                 nav_polygon_ref_index(polygon), index);
}

static bool have_same_doors(const NavMesh *mesh, NavPolygonRef a, NavPolygonRef b)
{
    for (uint32_t i = 0; get_door(mesh, a, i) == get_door(mesh, b, i); i++)
        if (get_door(mesh, a, i) == 0)
            return true;
    return false;
}

static bool group_by_doors(NavFaces *faces)
{
    const NavMesh *mesh = nav_faces_mesh(faces);
    NS_LIST(NavPolygonRef) firsts = {0}; /* of each group after 0 */
    bool has_memory = true;
    for (uint32_t i = 0; i < nav_faces_count(faces) && has_memory; i++) {
        NavPolygonRef polygon = nav_faces_get(faces, i).polygon;
        if (get_door(mesh, polygon, 0) == 0)
            continue;
        uint32_t group = 0;
        while (group < firsts.count && !have_same_doors(mesh, firsts.items[group], polygon))
            group++;
        has_memory = group < firsts.count || ns_list_push(&firsts, polygon);
        nav_faces_set_group(faces, i, group + 1);
    }
    free(firsts.items);
    return has_memory;
}

static bool list_passages(NsLayout *layout, NavMesh *mesh)
{
    NavQuery *query = NULL;
    bool has_memory = nav_query_create(mesh, NULL, &query, NULL) == NAV_OK;
    for (size_t i = 0; i < nav_mesh_door_count(mesh) && has_memory; i++)
        has_memory = nav_query_switch_door(query, nav_mesh_door(mesh, i)->id, NAV_DOOR_OPEN, NULL) == NAV_OK;
    for (size_t link = 0; link < nav_mesh_link_count(mesh); link++) {
        size_t span_count;
        const NavLinkSpan *spans = nav_mesh_link_spans(mesh, link, &span_count);
        for (size_t i = 0; i < span_count; i++) {
            uint32_t count = nav_mesh_passage_count(mesh, nav_link_span_width(&spans[i]));
            for (uint32_t k = 0; k < count && has_memory; k++) {
                NsPassage passage = {.link = link};
                if (nav_query_passage(query, &spans[i], (k + 0.5) / count, &passage.start, &passage.end))
                    has_memory = ns_list_push(&layout->passages, passage);
            }
        }
    }
    nav_query_destroy(query);
    return has_memory;
}

static void note_conflict(void *user, bool is_coarse, NavVec3 place)
{
    (void)is_coarse;
    (void)ns_list_push(&((NsLayout *)user)->conflicts, place);
}

static bool is_cancelled(void *user)
{
    const NsLayout *layout = user;
    return layout->is_cancelled && layout->is_cancelled(layout->user);
}

NavStatus ns_layout_fill(NsLayout *layout, NavMesh *mesh, const NavAllocator *allocator, NavError *error)
{
    NavStatus status = nav_faces_create(mesh, allocator, &layout->faces, error);
    if (status != NAV_OK)
        return status;
    if (!group_by_doors(layout->faces) || !list_passages(layout, mesh))
        return gd_fail(error, NAV_ERROR_NO_MEMORY, "out of memory");
    NavGodotTarget target = nav_godot_target_defaults();
    /* The extension loads in no Godot that merges by the coarse cells. */
    target.coarse_cell = target.fine_cell;
    target.link_count = (uint32_t)layout->passages.count;
    target.conflict = note_conflict;
    target.is_cancelled = is_cancelled;
    target.user = layout;
    return nav_faces_fit_godot(layout->faces, &target, error);
}

void ns_layout_clear(NsLayout *layout)
{
    nav_faces_destroy(layout->faces);
    free(layout->passages.items);
    free(layout->conflicts.items);
    *layout = (NsLayout){0};
}

/* `doors` says, by id, whether each starts locked. */
static void put_door(GdValue *doors, const NavMesh *mesh, uint64_t id)
{
    size_t index = nav_mesh_find_door(mesh, id);
    if (index != SIZE_MAX)
        gd_put_at(doors, gd_int((int64_t)id), gd_bool(nav_mesh_door(mesh, index)->state == NAV_DOOR_LOCKED));
}

static void put_doors_on(GdValue *doors, const NavMesh *mesh, NavPolygonRef polygon)
{
    for (uint32_t i = 0; get_door(mesh, polygon, i); i++)
        put_door(doors, mesh, get_door(mesh, polygon, i));
}

static GdValue describe_ground(uint32_t area_ids, uint32_t area, bool is_crouched)
{
    GdValue ground = gd_new(GD_DICTIONARY);
    gd_put(&ground, "area", gd_int(area));
    gd_put(&ground, "crouched", gd_bool(is_crouched));
    gd_put(&ground, "layers", gd_int(nav_godot_layers(area_ids, area, is_crouched)));
    return ground;
}

/* `numbers` and `used` have room for every vertex. The first is zero before and after, and meanwhile holds
 * each vertex's number in the region, plus 1. */
static void put_polygons(GdValue *region, const NavFaces *faces, uint32_t first, uint32_t *numbers,
                         uint32_t *used)
{
    GdValue polygons = gd_new(GD_ARRAY), polygon, vertices;
    uint32_t count = 0;
    for (uint32_t i = first, end = nav_faces_region_end(faces, first); i < end; i++) {
        NavFace face = nav_faces_get(faces, i);
        int32_t *corners = gd_new_packed(GD_INDICES, face.corner_count, &polygon);
        for (uint32_t k = 0; corners && k < face.corner_count; k++) {
            uint32_t vertex = face.corners[k ? face.corner_count - k : 0]; /* clockwise */
            if (numbers[vertex] == 0) {
                used[count] = vertex;
                numbers[vertex] = ++count;
            }
            corners[k] = (int32_t)numbers[vertex] - 1;
        }
        gd_append(&polygons, polygon);
    }
    GdVector3 *points = gd_new_packed(GD_POINTS, count, &vertices);
    for (uint32_t i = 0; i < count; i++) {
        numbers[used[i]] = 0;
        if (points)
            points[i] = gd_narrow(nav_faces_vertex(faces, used[i]));
    }
    gd_put(region, "vertices", vertices);
    gd_put(region, "polygons", polygons);
}

static GdValue describe_regions(const NavFaces *faces, const NavFilter *filter, uint32_t area_ids)
{
    const NavMesh *mesh = nav_faces_mesh(faces);
    GdValue regions = gd_new(GD_ARRAY);
    size_t vertex_count = nav_faces_vertex_count(faces);
    uint32_t *numbers = calloc(2 * vertex_count + 1, sizeof *numbers);
    for (uint32_t first = 0; numbers && first < nav_faces_count(faces);
         first = nav_faces_region_end(faces, first)) {
        NavFace face = nav_faces_get(faces, first);
        GdValue region = describe_ground(area_ids, face.area, face.is_crouched),
                doors = gd_new(GD_DICTIONARY);
        put_polygons(&region, faces, first, numbers, numbers + vertex_count);
        put_doors_on(&doors, mesh, face.polygon);
        gd_put(&region, "doors", doors);
        gd_put(&region, "travel_cost",
               gd_float(filter->costs[face.area] *
                        (face.is_crouched ? nav_mesh_crouch_factor(mesh, filter) : 1)));
        gd_append(&regions, region);
    }
    free(numbers);
    return regions;
}

static GdValue describe_passage(const NavMesh *mesh, const NsPassage *passage, const NavFilter *filter,
                                uint32_t area_ids)
{
    const NavLink *link = nav_mesh_link(mesh, passage->link);
    GdValue entry = describe_ground(area_ids, link->area, link->flags & NAV_LINK_CROUCHED),
            doors = gd_new(GD_DICTIONARY);
    put_doors_on(&doors, mesh, passage->start.polygon);
    put_doors_on(&doors, mesh, passage->end.polygon);
    for (uint32_t i = 0; nav_mesh_link_door(mesh, passage->link, i); i++)
        put_door(&doors, mesh, nav_mesh_link_door(mesh, passage->link, i));
    gd_put(&entry, "doors", doors);
    gd_put(&entry, "id", gd_int((int64_t)link->id));
    gd_put(&entry, "kind", gd_int(link->kind));
    gd_put(&entry, "motion", gd_int(link->motion));
    gd_put(&entry, "apex", gd_float(link->apex));
    gd_put(&entry, "start", gd_vector(passage->start.position));
    gd_put(&entry, "end", gd_vector(passage->end.position));
    gd_put(&entry, "bidirectional", gd_bool(!(link->flags & NAV_LINK_ONE_WAY)));
    gd_put(&entry, "active", gd_bool(!(link->flags & NAV_LINK_OFF)));
    gd_put(&entry, "enter_cost", gd_float(fmax(link->cost, 0)));
    gd_put(&entry, "travel_cost", gd_float(link->cost >= 0 ? 0 : filter->costs[link->area]));
    return entry;
}

GdValue ns_layout_describe(const NsLayout *layout, const NavFilter *filter, uint32_t area_ids)
{
    GdValue whole = gd_new(GD_DICTIONARY), links = gd_new(GD_ARRAY);
    for (size_t i = 0; i < layout->passages.count; i++)
        gd_append(&links, describe_passage(nav_faces_mesh(layout->faces), &layout->passages.items[i], filter,
                                           area_ids));
    gd_put(&whole, "regions", describe_regions(layout->faces, filter, area_ids));
    gd_put(&whole, "links", links);
    gd_put(&whole, "conflicts", gd_points(layout->conflicts.items, layout->conflicts.count));
    return whole;
}
