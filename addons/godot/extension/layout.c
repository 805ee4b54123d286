#include "layout.h"

#include <math.h>
#include <navcore/door.h>

static NavStatus note_blocker(NsLayout *layout, uint64_t id, bool starts_closed, NavError *error)
{
    return ns_list_push(&layout->states, (NsBlocker){id, starts_closed})
               ? NAV_OK
               : gd_fail(error, NAV_ERROR_NO_MEMORY, "out of memory");
}

NavStatus ns_layout_start(NsLayout *layout, NavMesh *mesh, const NavAllocator *allocator, NavError *error)
{
    NavStatus status = nav_blockers_create(mesh, allocator, &layout->blockers, error);
    for (size_t i = 0; i < nav_mesh_door_count(mesh) && status == NAV_OK; i++) {
        const NavDoor *door = nav_mesh_door(mesh, i);
        status = nav_blockers_add_door(layout->blockers, door->id, error);
        if (status == NAV_OK)
            status = note_blocker(layout, door->id, door->state == NAV_DOOR_LOCKED, error);
    }
    return status;
}

NavStatus ns_layout_add_obstacle(NsLayout *layout, uint64_t id, const NavObstacle *obstacle, NavError *error)
{
    NavStatus status = nav_blockers_add_obstacle(layout->blockers, obstacle, error);
    return status == NAV_OK ? note_blocker(layout, id, !(obstacle->flags & NAV_OBSTACLE_OFF), error) : status;
}

static NavStatus list_passages(NsLayout *layout, NavError *error)
{
    NavStatus status = NAV_OK;
    for (size_t link = 0; link < nav_mesh_link_count(nav_faces_mesh(layout->faces)) && status == NAV_OK;
         link++) {
        const NavPassage *ways;
        size_t count;
        status = nav_blockers_list_passages(layout->blockers, link, &ways, &count, error);
        for (size_t i = 0; i < count; i++)
            if (!ns_list_push(&layout->passages, (NsPassage){link, ways[i]}))
                return gd_fail(error, NAV_ERROR_NO_MEMORY, "out of memory");
    }
    return status;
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

NavStatus ns_layout_finish(NsLayout *layout, NavError *error)
{
    NavStatus status = nav_blockers_make_faces(layout->blockers, &layout->faces, error);
    if (status == NAV_OK)
        status = list_passages(layout, error);
    if (status != NAV_OK)
        return status;
    NavGodotTarget target = nav_godot_target_defaults();
    /* The extension loads in no Godot that merges by the coarse cells. */
    target.coarse_cell = target.fine_cell;
    target.link_count = (uint32_t)layout->passages.count;
    target.conflict = note_conflict;
    target.is_cancelled = is_cancelled;
    target.user = layout;
    return nav_faces_fit_godot(layout->faces, &target, error);
}

NavStatus ns_layout_fill(NsLayout *layout, NavMesh *mesh, const NavAllocator *allocator, NavError *error)
{
    NavStatus status = ns_layout_start(layout, mesh, allocator, error);
    return status == NAV_OK ? ns_layout_finish(layout, error) : status;
}

void ns_layout_clear(NsLayout *layout)
{
    nav_blockers_destroy(layout->blockers);
    free(layout->states.items);
    nav_faces_destroy(layout->faces);
    free(layout->passages.items);
    free(layout->conflicts.items);
    *layout = (NsLayout){0};
}

/* Says, by id, whether each door or obstacle of the set starts closed. */
static GdValue describe_blockers(const NsLayout *layout, uint32_t set)
{
    GdValue blockers = gd_new(GD_DICTIONARY);
    for (uint32_t i = 0; nav_blockers_member(layout->blockers, set, i) != NAV_NO_BLOCKER; i++) {
        NsBlocker blocker = layout->states.items[nav_blockers_member(layout->blockers, set, i)];
        gd_put_at(&blockers, gd_int((int64_t)blocker.id), gd_bool(blocker.starts_closed));
    }
    return blockers;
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

static GdValue describe_regions(const NsLayout *layout, const NavFilter *filter, uint32_t area_ids)
{
    const NavFaces *faces = layout->faces;
    const NavMesh *mesh = nav_faces_mesh(faces);
    GdValue regions = gd_new(GD_ARRAY);
    size_t vertex_count = nav_faces_vertex_count(faces);
    uint32_t *numbers = calloc(2 * vertex_count + 1, sizeof *numbers);
    for (uint32_t first = 0; numbers && first < nav_faces_count(faces);
         first = nav_faces_region_end(faces, first)) {
        NavFace face = nav_faces_get(faces, first);
        GdValue region = describe_ground(area_ids, face.area, face.is_crouched);
        put_polygons(&region, faces, first, numbers, numbers + vertex_count);
        gd_put(&region, "blockers", describe_blockers(layout, face.group));
        gd_put(&region, "travel_cost",
               gd_float(filter->costs[face.area] *
                        (face.is_crouched ? nav_mesh_crouch_factor(mesh, filter) : 1)));
        gd_append(&regions, region);
    }
    free(numbers);
    return regions;
}

GdValue ns_layout_describe_link(const NsLayout *layout, size_t index, const NavFilter *filter,
                                uint32_t area_ids)
{
    const NavPassage *passage = &layout->passages.items[index].way;
    const NavLink *link = nav_mesh_link(nav_faces_mesh(layout->faces), layout->passages.items[index].link);
    GdValue entry = describe_ground(area_ids, link->area, link->flags & NAV_LINK_CROUCHED);
    gd_put(&entry, "blockers", describe_blockers(layout, passage->blockers));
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
    GdValue whole = gd_new(GD_DICTIONARY);
    gd_put(&whole, "regions", describe_regions(layout, filter, area_ids));
    gd_put(&whole, "link_count", gd_int((int64_t)layout->passages.count));
    gd_put(&whole, "conflicts", gd_points(layout->conflicts.items, layout->conflicts.count));
    return whole;
}
