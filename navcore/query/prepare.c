/* Prepares a mesh for quicker searches: places its landmarks, and floods the mesh from each.
 *
 * Each landmark is as far as can be from those before. Ground that it cannot reach is flooded from a place of
 * its own, at a cost above all the others, so that every island has a full set. */
#include "base/error.h"
#include "query/query.h"

#include <float.h>

/* On open ground the straight line is nearly as good a bound. So a mesh gets one potential for each such
 * share by which its costs exceed the straight line's. */
#define DETOUR_PER_POTENTIAL 0.0015

/* Where a flood began, and at what cost. */
typedef struct Seed {
    NavVec2 at;
    double offset;
} Seed;

/* Searches the mesh in one direction. */
typedef struct Flood {
    NavQueryFilter filter;
    NavSearch search;
    NAV_ARRAY(NavCorner *) corners; /* by row */
    NAV_ARRAY(NavSearchPolygon *) polygons;
    NAV_ARRAY(float) remoteness; /* by row: the least cost from any of its landmarks so far */
} Flood;

typedef struct Preparation {
    NavPool pool;
    const NavMesh *mesh;
    NavLandmarks *landmarks;
    Flood floods[2];  /* from the landmarks, and to them */
    bool is_directed; /* some links are one-way, so one flood gives only one potential */
    NavSortKeyArray order;
    NAV_ARRAY(Seed) seeds;    /* of the latest landmark, with rising offsets */
    double flooded, straight; /* sums of the costs to polygons so far, and of straight lines to them */
} Preparation;

/* A copy of a mesh's table of tiles, with every link turned round; or NULL. It lies in `pool`. */
static const NavMesh *reverse_links(NavPool *pool, const NavMesh *mesh)
{
    NavMesh *reversed = nav_pool_allocate(pool, 1, sizeof *reversed);
    NavMeshTile *tiles = nav_pool_copy(pool, mesh->tiles, mesh->tile_count, sizeof *tiles);
    NavEntranceArray *by_tile = nav_pool_allocate_zeroed(pool, mesh->tile_count, sizeof *by_tile);
    if (!reversed || !tiles || !by_tile)
        return NULL;
    for (const NavMeshTile *entry = mesh->tiles; entry < mesh->tiles + mesh->tile_count; entry++) {
        for (uint32_t i = 0; i < nav_entrance_count(entry); i++) {
            NavLandingWalk walk = nav_walk_landings(mesh, &entry->entrances.items[i]);
            NavEntrance back;
            for (NavPolygonRef polygon; (polygon = nav_next_landing(&walk, &back));)
                if (!nav_push(pool, &by_tile[nav_tile_of_ref(polygon)], back))
                    return NULL;
        }
    }
    for (size_t i = 0; i < mesh->tile_count; i++)
        if (!nav_group_entrances(pool, &by_tile[i], tiles[i].tile->data.polygons.count, &tiles[i].entrances))
            return NULL;
    *reversed = (NavMesh){.settings = mesh->settings,
                          .tiles = tiles,
                          .tile_count = mesh->tile_count,
                          .areas = mesh->areas,
                          .has_crouch_ground = mesh->has_crouch_ground,
                          .links = mesh->links};
    return reversed;
}

static uint32_t *rows_of(const Preparation *work, NavPolygonRef polygon)
{
    return work->landmarks->rows + work->landmarks->first_edges[nav_tile_of_ref(polygon)] +
           nav_tile_of(work->mesh, polygon)->polygons[(uint32_t)polygon].first_edge;
}

/* Until the first search, a corner's `root` holds one more than its row. */
static bool add_polygon(Preparation *work, Flood *flood, NavPolygonRef ref)
{
    NavSearchPolygon *polygon = nav_graph_find_polygon(&flood->search.graph, ref);
    if (!polygon || !nav_graph_make_ready(&flood->search.graph, polygon))
        return false;
    const NavSearchEdge *edge = polygon->edges;
    do {
        NavCorner *corner = edge->corner;
        if (corner->root == 0 && !nav_push(&work->pool, &flood->corners, corner))
            return false;
        corner->root = corner->root ? corner->root : (uint32_t)flood->corners.count;
        rows_of(work, ref)[edge - polygon->edges] = corner->root - 1;
    } while ((edge = edge->next) != polygon->edges);
    return nav_push(&work->pool, &flood->polygons, polygon);
}

/* Loads all of a mesh, and gives its corners their rows, which are the same in either direction. */
static bool load(Preparation *work, Flood *flood, const NavMesh *mesh)
{
    if (!mesh)
        return false;
    flood->filter = (NavQueryFilter){.given = work->landmarks->filter, .has_all_links = true};
    flood->search.pool = &work->pool;
    nav_filter_set_mesh(&flood->filter, mesh);
    nav_search_begin(&flood->search, &flood->filter, NULL);
    for (size_t i = 0; i < mesh->tile_count && !flood->search.is_out_of_memory; i++)
        for (uint32_t k = 0; k < mesh->tiles[i].tile->data.polygons.count; k++)
            if (nav_walkable_has(nav_filter_walkable(&flood->filter), nav_make_polygon_ref(i, k)) &&
                !add_polygon(work, flood, nav_make_polygon_ref(i, k)))
                return false;
    return !flood->search.is_out_of_memory &&
           nav_reserve(&work->pool, &flood->remoteness, flood->corners.count);
}

static bool begin(Preparation *work)
{
    const NavMesh *mesh = work->mesh;
    NavLandmarks *landmarks = work->landmarks;
    for (size_t i = 0; i < mesh->links.count; i++)
        work->is_directed |= (mesh->links.items[i].flags & NAV_LINK_ONE_WAY) != 0;
    NavPool *pool = &landmarks->extra.pool;
    size_t *firsts = landmarks->first_edges =
        nav_pool_allocate_zeroed(pool, mesh->tile_count + 1, sizeof *firsts);
    for (size_t i = 0; firsts && i < mesh->tile_count; i++)
        firsts[i + 1] = firsts[i] + mesh->tiles[i].tile->edge_count;
    landmarks->rows =
        firsts ? nav_pool_allocate(pool, firsts[mesh->tile_count], sizeof *landmarks->rows) : NULL;
    if (!landmarks->rows)
        return false;
    for (size_t i = 0; i < firsts[mesh->tile_count]; i++)
        landmarks->rows[i] = UINT32_MAX;
    if (!load(work, &work->floods[0], mesh) ||
        (work->is_directed && !load(work, &work->floods[1], reverse_links(&work->pool, mesh))))
        return false;
    landmarks->corners = nav_pool_allocate(pool, work->floods[0].corners.count, sizeof *landmarks->corners);
    landmarks->links = nav_pool_allocate(pool, mesh->links.count, sizeof *landmarks->links);
    return landmarks->corners && landmarks->links &&
           nav_resize(&work->pool, &work->order, work->floods[0].polygons.count);
}

static double cost_of(const Flood *flood, const NavCorner *corner)
{
    return corner->search == flood->search.id ? corner->cost : INFINITY;
}

static bool is_reached(const Flood *flood, const NavSearchPolygon *polygon)
{
    const NavSearchEdge *edge = polygon->edges;
    while (isinf(cost_of(flood, edge->corner)) && edge->next != polygon->edges)
        edge = edge->next;
    return isfinite(cost_of(flood, edge->corner));
}

/* Floods from a polygon at a cost of `offset`, and raises that well past what it reaches. */
static bool flood_from(Preparation *work, NavSearch *search, const NavSearchPolygon *polygon, double *offset)
{
    size_t first_root = search->roots.count, budget = SIZE_MAX;
    NavVec3 place = nav_place_inside(work->mesh, polygon->ref, nav_at_height(polygon->edges->at, 0));
    nav_search_add_start(search, (NavSearchEnd){place, polygon->ref}, *offset);
    nav_search_run(search, &budget);
    if (search->is_out_of_memory || !nav_push(&work->pool, &work->seeds, (Seed){polygon->edges->at, *offset}))
        return false;
    double farthest = 0;
    for (const NavSearchRoot *roots = search->roots.items, *root = roots + first_root + 1;
         root < roots + search->roots.count; root++) {
        farthest = nav_max(farthest, root->cost - *offset);
        work->landmarks->error = (float)nav_max(work->landmarks->error, root->error);
    }
    *offset += 2 * (farthest + NAV_TILE_UNITS);
    return true;
}

static const Seed *find_seed(const Preparation *work, double cost)
{
    size_t after;
    NAV_LOWER_BOUND(after, work->seeds.count, work->seeds.items[after].offset <= cost);
    return &work->seeds.items[after - (after > 0)];
}

static void record_costs(Preparation *work, Flood *flood)
{
    for (size_t row = 0; row < flood->corners.count; row++) {
        double cost = cost_of(flood, flood->corners.items[row]);
        float *remoteness = &flood->remoteness.items[row],
              own = (float)(cost - find_seed(work, cost)->offset);
        *remoteness = flood->remoteness.count == 0 || own < *remoteness ? own : *remoteness;
        float *potentials = work->landmarks->corners[row] + work->landmarks->count;
        potentials[0] = (float)(flood == work->floods ? -cost : cost);
        if (!work->is_directed)
            potentials[1] = (float)cost;
    }
    flood->remoteness.count = flood->corners.count;
    work->landmarks->count += work->is_directed ? 1 : 2;
    for (size_t i = 0; i < flood->polygons.count && work->landmarks->count <= NAV_POTENTIAL_BATCH; i++) {
        const NavSearchEdge *edge = flood->polygons.items[i]->edges;
        double cost = cost_of(flood, edge->corner);
        const Seed *seed = find_seed(work, cost);
        work->flooded += cost - seed->offset;
        work->straight += flood->filter.least_cost * nav_vec2_length(nav_vec2_sub(edge->at, seed->at));
    }
}

static bool add_landmark(Preparation *work)
{
    Flood *flood = &work->floods[work->landmarks->count % 2];
    for (uint32_t i = 0; i < work->order.count; i++) {
        const NavSearchPolygon *polygon = flood->polygons.items[i];
        /* The first is at one end of the level. */
        work->order.items[i] =
            (NavSortKey){flood->remoteness.count ? -flood->remoteness.items[*rows_of(work, polygon->ref)]
                                                 : polygon->edges->at.x + polygon->edges->at.z,
                         i};
    }
    nav_sort_keys(work->order.items, work->order.count);
    nav_search_begin(&flood->search, &flood->filter, NULL);
    work->seeds.count = 0;
    double offset = 0;
    for (size_t i = 0; i < work->order.count; i++) {
        const NavSearchPolygon *polygon = flood->polygons.items[work->order.items[i].index];
        if (!is_reached(flood, polygon) && !flood_from(work, &flood->search, polygon, &offset))
            return false;
    }
    record_costs(work, flood);
    return true;
}

/* Only polygons that do not fit together leave a corner unreached. */
static void drop_unreached(const Preparation *work)
{
    const NavLandmarks *landmarks = work->landmarks;
    for (size_t i = 0; i < landmarks->first_edges[work->mesh->tile_count]; i++)
        for (int k = 0; k < landmarks->count && landmarks->rows[i] != UINT32_MAX; k++)
            if (isinf(landmarks->corners[landmarks->rows[i]][k]))
                landmarks->rows[i] = UINT32_MAX;
}

static void lower_to_landings(const Preparation *work, const NavSearchLink *link)
{
    float *whole = work->landmarks->links[link->entrance->link][link->entrance->is_reversed],
          part[NAV_POTENTIALS];
    for (const NavLanding *landing = link->landings; landing; landing = landing->next) {
        nav_landmarks_bound_line(work->landmarks, work->mesh, landing->polygon->ref, landing->inside, -1,
                                 part);
        for (int k = 0; k < work->landmarks->count; k++)
            whole[k] = (float)nav_min(whole[k], part[k]);
    }
}

static bool find_link_potentials(Preparation *work)
{
    for (size_t i = 0; i < 2 * work->mesh->links.count; i++)
        for (int k = 0; k < NAV_POTENTIALS; k++)
            work->landmarks->links[i / 2][i % 2][k] = FLT_MAX;
    Flood *flood = &work->floods[0];
    for (size_t i = 0; i < flood->polygons.count; i++) {
        const NavSearchPolygon *polygon = flood->polygons.items[i];
        for (uint32_t k = 0; k < polygon->link_count; k++) {
            NavSearchLink *link = &polygon->links[k];
            if (!link->has_landings && !nav_graph_find_landings(&flood->search.graph, polygon, link))
                return false;
            lower_to_landings(work, link);
        }
    }
    return true;
}

static bool wants_more(const Preparation *work)
{
    int count = work->landmarks->count;
    return count == 0 || count % NAV_POTENTIAL_BATCH != 0 ||
           (count < NAV_POTENTIALS &&
            fabs(work->flooded - work->straight) > count * DETOUR_PER_POTENTIAL * work->straight);
}

static bool place_landmarks(Preparation *work)
{
    if (!begin(work))
        return false;
    while (wants_more(work))
        if (!add_landmark(work))
            return false;
    drop_unreached(work);
    return find_link_potentials(work);
}

static bool is_prepared(const NavMesh *mesh, const NavFilter *filter)
{
    for (const NavMeshExtra *extra = nav_mesh_extras(mesh); extra; extra = extra->next)
        if (nav_filters_agree(&((const NavLandmarks *)extra)->filter, filter, nav_mesh_area_ids(mesh)))
            return true;
    return false;
}

NavStatus nav_mesh_prepare(NavMesh *mesh, const NavFilter *filter, NavError *error)
{
    if (!mesh)
        return nav_fail(error, NAV_ERROR_INVALID, "there is no mesh to prepare");
    mesh = mesh->baked ? mesh->baked : mesh;
    NavFilter whole = nav_filter_defaults();
    NavStatus status = filter ? nav_filter_read(&whole, filter, error) : NAV_OK;
    if (status != NAV_OK || is_prepared(mesh, &whole))
        return status;
    Preparation work = {{.allocator = mesh->pool.allocator},
                        mesh,
                        .landmarks = nav_pool_create(&mesh->pool.allocator, sizeof(NavLandmarks))};
    if (!work.landmarks)
        return nav_fail_memory(error);
    work.landmarks->filter = whole;
    if (place_landmarks(&work)) {
        nav_mesh_add_extra(mesh, &work.landmarks->extra);
    } else {
        nav_pool_clear(&work.landmarks->extra.pool);
        status = nav_fail_memory(error);
    }
    nav_pool_clear(&work.pool);
    return status;
}
