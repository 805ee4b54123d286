#include "query/bidirectional.h"

/* A node of a heap is an index, times the number of kinds, plus its kind. */
typedef enum NodeKind {
    NODE_TURN,
    NODE_VIEW,
    NODE_BEAM,
    NODE_KINDS = 4
} NodeKind;

typedef struct Search {
    NavTautSearch *memory;
    NavPool *pool;
    NavBeamTarget ends[2];
    uint32_t side; /* the end whose search is going on */
    double limit;  /* a priority that leads to nothing better */
    double best;
    uint32_t meeting[2]; /* the best path's last turn from each end, which are at one place */
} Search;

/* Takes the latest turn, and one of the other side's at the same place. */
static void meet(Search *search, double length, uint32_t other)
{
    search->best = length;
    search->meeting[search->side] = (uint32_t)search->memory->turns.count - 1;
    search->meeting[!search->side] = other;
}

static inline bool queue(Search *search, double priority, NodeKind kind, size_t index)
{
    return nav_key_heap_push(search->pool, &search->memory->heaps[search->side], priority,
                             (uint32_t)index * NODE_KINDS + kind);
}

/* A spot's turns may be left over from another search, and then do not point back at it. */
static inline NavTautTurn *find_turn(const NavTautSearch *memory, uint32_t spot, uint32_t side)
{
    uint32_t index = memory->atlas.spots.items[spot].turns[side];
    NavTautTurn *turn = &memory->turns.items[index < memory->turns.count ? index : 0];
    return (turn->spot == spot) & (turn->side == side) ? turn : NULL;
}

/* `way` leads from the turn before. */
static inline bool reach_spot(Search *search, NavSight sight, NavVec2 way, uint32_t before, uint32_t how)
{
    NavTautSearch *memory = search->memory;
    uint32_t side = search->side, index = (uint32_t)memory->turns.count;
    double gone = memory->turns.items[before].gone + nav_vec2_length(way);
    NavTautTurn *known = find_turn(memory, sight.index, side);
    if (known && gone >= known->gone)
        return true;
    if (known)
        known->is_beaten = true;
    NavSpot *spot = &memory->atlas.spots.items[sight.index];
    nav_prefetch(&memory->atlas.sights.items[spot->outlooks[sight.kind]]);
    double detour = nav_max(gone - nav_vec2_length(nav_vec2_sub(spot->place, search->ends[side].place)), 0);
    double priority = gone + detour + nav_vec2_length(nav_vec2_sub(search->ends[!side].place, spot->place));
    if (!nav_push(search->pool, &memory->turns,
                  (NavTautTurn){spot->place, gone, detour, sight.index, before, how, (uint8_t)side,
                                sight.kind, false}))
        return false;
    spot->turns[side] = index;
    const NavTautTurn *other = find_turn(memory, sight.index, !side);
    if (other && gone + other->gone < search->best)
        meet(search, gone + other->gone, spot->turns[!side]);
    return priority >= search->limit || queue(search, priority, NODE_TURN, index);
}

static bool offer_beam(Search *search, size_t index)
{
    const NavBeams *beams = &search->memory->beams;
    const NavBeam *beam = &beams->parts.items[index];
    const NavSearchEdge *search_edges = nav_stakes_of(beams->mesh, beam->exit.tile),
                        *from = &search_edges[beam->exit.edge];
    if (from->pocket && (from->pocket != beams->target.pocket || beam->exit.tile != beams->target.tile))
        return true;
    double priority = nav_length_through(beam->right, beam->left, nav_offset_to_start(beams->root, from),
                                         nav_offset_to_start(beams->root, &search_edges[from->next]),
                                         nav_vec2_sub(beams->target.place, beams->root));
    return priority >= search->best || queue(search, priority, NODE_BEAM, index);
}

static bool offer_glimpse(Search *search, NavGlimpse glimpse)
{
    NavAtlas *atlas = &search->memory->atlas;
    uint32_t spot;
    if (!nav_atlas_find_spot(atlas, glimpse, &spot))
        return false;
    if (spot == NAV_NO_SPOT)
        return true;
    NavVec2 way = nav_vec2_sub(atlas->spots.items[spot].place, search->ends[search->side].place);
    NavSightKind kind = nav_spot_sight_kind(&atlas->walls.items[spot], way);
    return kind == NAV_SIGHT_NONE ||
           reach_spot(search, (NavSight){spot, kind, 0}, way, search->side, glimpse.step);
}

/* Follows a beam from the end, or looks all round from it in its polygon. */
static bool look_from_end(Search *search, const NavBeam *beam, NavPolygonRef polygon)
{
    NavBeams *beams = &search->memory->beams;
    size_t first_part = beams->parts.count;
    beams->root = search->ends[search->side].place;
    beams->target = search->ends[!search->side];
    beams->target_step = NAV_NO_STEP;
    beams->glimpses.count = 0;
    if (!(beam ? nav_beams_follow(beams, beam) : nav_beams_look_round(beams, polygon)))
        return false;
    if (beams->target_step != NAV_NO_STEP) {
        NavTautTurn arrival = {beams->target.place, .spot = NAV_NO_SPOT, .before = search->side,
                               .sight = beams->target_step};
        if (!nav_push(search->pool, &search->memory->turns, arrival))
            return false;
        meet(search, nav_vec2_length(nav_vec2_sub(arrival.place, beams->root)), !search->side);
        search->memory->heaps[0].count = search->memory->heaps[1].count = 0;
        return true;
    }
    for (size_t i = 0; i < beams->glimpses.count; i++)
        if (!offer_glimpse(search, beams->glimpses.items[i]))
            return false;
    for (size_t i = first_part; i < beams->parts.count; i++)
        if (!offer_beam(search, i))
            return false;
    return true;
}

static bool offer_view(Search *search, NavTautView view, NavVec2 ahead)
{
    NavTautSearch *memory = search->memory;
    const NavVista *vista = &memory->atlas.vistas.items[view.vista];
    const NavBeamTarget *target = &search->ends[!search->side];
    if (vista->pocket && (vista->pocket != target->pocket || vista->beam.exit.tile != target->tile))
        return true;
    const NavTautTurn *turn = &memory->turns.items[view.turn];
    NavVec2 right = vista->beam.right, left = vista->beam.left;
    if (turn->kind == NAV_SIGHT_LEFTWARD && nav_vec2_cross(ahead, left) > 0)
        left = ahead;
    if (turn->kind == NAV_SIGHT_RIGHTWARD && nav_vec2_cross(right, ahead) > 0)
        right = ahead;
    if (nav_vec2_cross(right, left) <= 0)
        return true;
    double priority =
        turn->gone + turn->detour +
        nav_length_through(right, left, vista->a, vista->b, nav_vec2_sub(target->place, turn->place));
    return priority >= search->limit || (queue(search, priority, NODE_VIEW, memory->views.count) &&
                                         nav_push(search->pool, &memory->views, view));
}

/* A taut path goes on between straight ahead and the wall that it bends round. */
static bool read_outlook(Search *search, uint32_t index, uint32_t outlook)
{
    const NavAtlas *atlas = &search->memory->atlas;
    const NavTautTurn *turn = &search->memory->turns.items[index];
    NavVec2 root = turn->place, ahead = nav_vec2_sub(root, search->memory->turns.items[turn->before].place);
    for (const NavSight *sight = &atlas->sights.items[outlook]; sight->kind != NAV_SIGHT_NONE; sight++)
        nav_prefetch(sight->kind == NAV_SIGHT_VISTA ? (const void *)&atlas->vistas.items[sight->index]
                                                    : &atlas->spots.items[sight->index]);
    double sign = turn->kind == NAV_SIGHT_LEFTWARD ? 1 : -1;
    for (NavSight sight; (sight = atlas->sights.items[outlook]).kind != NAV_SIGHT_NONE; outlook++) {
        if (sight.kind == NAV_SIGHT_VISTA) {
            if (!offer_view(search, (NavTautView){index, sight.index}, ahead))
                return false;
            continue;
        }
        NavVec2 way = nav_vec2_sub(atlas->spots.items[sight.index].place, root);
        if (nav_vec2_cross(way, ahead) * sign >= 0 && !reach_spot(search, sight, way, index, outlook))
            return false;
    }
    return true;
}

static bool expand(Search *search, uint32_t node)
{
    NavTautSearch *memory = search->memory;
    NavAtlas *atlas = &memory->atlas;
    uint32_t index = node / NODE_KINDS, outlook;
    if (node % NODE_KINDS == NODE_BEAM)
        return look_from_end(search, &memory->beams.parts.items[index], 0);
    if (node % NODE_KINDS == NODE_VIEW) {
        NavTautView view = memory->views.items[index];
        index = view.turn;
        if (!atlas->vistas.items[view.vista].outlook &&
            !nav_atlas_look_through(atlas, memory->turns.items[index].spot, view.vista))
            return false;
        outlook = atlas->vistas.items[view.vista].outlook;
    } else {
        const NavTautTurn *turn = &memory->turns.items[index];
        if (turn->is_beaten)
            return true;
        if (!atlas->spots.items[turn->spot].outlooks[turn->kind] &&
            !nav_atlas_look_past(atlas, turn->spot, turn->kind))
            return false;
        outlook = atlas->spots.items[turn->spot].outlooks[turn->kind];
    }
    return read_outlook(search, index, outlook);
}

static bool begin(Search *search, const NavMesh *mesh, const NavSearchEnd ends[2])
{
    NavTautSearch *memory = search->memory;
    memory->beams.pool = search->pool;
    memory->beams.mesh = mesh;
    memory->beams.steps.count = memory->beams.parts.count = memory->views.count = 0;
    if (!nav_atlas_open(&memory->atlas, search->pool, mesh) || !nav_resize(search->pool, &memory->turns, 2))
        return false;
    for (uint32_t side = 0; side < 2; side++) {
        const NavPolygon *polygon =
            &nav_tile_of(mesh, ends[side].polygon)->polygons[(uint32_t)ends[side].polygon];
        NavVec2 place = {ends[side].place.x, ends[side].place.z};
        search->ends[side] = (NavBeamTarget){place, nav_tile_of_ref(ends[side].polygon), polygon->first_edge,
                                             polygon->edge_count, polygon->pocket};
        memory->turns.items[side] = (NavTautTurn){place, .spot = NAV_NO_SPOT};
        memory->heaps[side].count = 0;
    }
    for (search->side = 0; search->side < 2 && search->best == INFINITY; search->side++)
        if (!look_from_end(search, NULL, ends[search->side].polygon))
            return false;
    return true;
}

static bool close_in(Search *search)
{
    NavKeyHeap *heaps = search->memory->heaps;
    for (;;) {
        search->side = heaps[1].count < heaps[0].count;
        search->limit = 2 * search->best - nav_key_heap_least(&heaps[!search->side]);
        if (!(nav_key_heap_least(&heaps[search->side]) < search->limit))
            return true;
        if (!expand(search, nav_key_heap_pop(&heaps[search->side])))
            return false;
    }
}

/* An outlook does not show an end, so each end must see for itself all the spots that could matter. */
static bool finish_ends(Search *search)
{
    search->limit = 0;
    for (search->side = 0; search->side < 2; search->side++) {
        for (NavKeyHeap *heap = &search->memory->heaps[search->side];
             nav_key_heap_least(heap) < search->best;) {
            uint32_t node = nav_key_heap_pop(heap);
            if (node % NODE_KINDS == NODE_BEAM &&
                !look_from_end(search, &search->memory->beams.parts.items[node / NODE_KINDS], 0))
                return false;
        }
    }
    return true;
}

/* Adds the polygons from a turn back to the one before. */
static bool list_polygons(const Search *search, const NavTautTurn *turn, NavTrail *trail)
{
    NavAtlas *atlas = &search->memory->atlas;
    const NavTautTurn *before = &search->memory->turns.items[turn->before];
    if (before->spot == NAV_NO_SPOT)
        return nav_beams_list_polygons(&search->memory->beams, turn->sight, &trail->polygons);
    NavSight *sight = &atlas->sights.items[turn->sight];
    if (!sight->polygons && !nav_atlas_retrace(atlas, before->spot, before->kind, sight))
        return false;
    for (const NavPolygonRef *polygon = &atlas->polygons.items[sight->polygons]; *polygon; polygon++)
        if (!nav_push(search->pool, &trail->polygons, *polygon))
            return false;
    return true;
}

static NavVec3 place_of_turn(const NavTautSearch *memory, const NavTautTurn *turn, NavVec3 goal)
{
    if (turn->spot == NAV_NO_SPOT)
        return goal;
    NavEdgeRef edge = memory->atlas.walls.items[turn->spot].leaving;
    const NavTile *tile = memory->beams.mesh->tiles[edge.tile].tile;
    return nav_tile_to_lattice(tile, nav_tile_edge_start(tile, (uint32_t)edge.edge));
}

static bool trace(const Search *search, NavVec3 goal, double rate, NavTrail *trail)
{
    NavTautSearch *memory = search->memory;
    const NavTautTurn *turns = memory->turns.items;
    memory->chain.count = 0;
    for (uint32_t turn = search->meeting[0]; turn != 0; turn = turns[turn].before)
        if (!nav_push(search->pool, &memory->chain, turn))
            return false;
    while (memory->chain.count > 0) {
        const NavTautTurn *turn = &turns[memory->chain.items[--memory->chain.count]];
        NavTrailLeg leg = {.end = place_of_turn(memory, turn, goal), .rate = rate};
        if (!list_polygons(search, turn, trail) || !nav_trail_end_leg(search->pool, trail, leg, true))
            return false;
    }
    for (uint32_t turn = search->meeting[1]; turn != 1; turn = turns[turn].before) {
        NavTrailLeg leg = {.end = place_of_turn(memory, &turns[turns[turn].before], goal), .rate = rate};
        if (!list_polygons(search, &turns[turn], trail) ||
            !nav_trail_end_leg(search->pool, trail, leg, false))
            return false;
    }
    return true;
}

bool nav_taut_search(NavTautSearch *memory, NavPool *pool, const NavRules *rules, const NavSearchEnd ends[2],
                     NavTrail *trail)
{
    Search search = {memory, pool, .limit = INFINITY, .best = INFINITY, .meeting = {0, 1}};
    nav_trail_reset(trail, ends[0].place);
    return begin(&search, rules->mesh, ends) && close_in(&search) && finish_ends(&search) &&
           trace(&search, ends[1].place, rules->ground_cost, trail);
}
