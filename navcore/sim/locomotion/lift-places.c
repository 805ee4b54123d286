/* Shares out the places on a platform. A full one leaves no room to squeeze past, so nobody is given a place
 * that would keep anyone from getting off. Sets of places are bitboards, which makes a flood fill cheap. */
#include "sim/locomotion/lifts.h"

#define FIRST_COLUMN UINT64_C(0x0101010101010101)
#define LAST_COLUMN (FIRST_COLUMN << (NAV_DECK_SIDE - 1))

static NavPlaces only(uint32_t place)
{
    return UINT64_C(1) << place;
}

static NavPlaces all_places(const NavDeck *deck)
{
    NavPlaces places = 0;
    for (uint32_t row = 0; row < deck->rows; row++)
        places |= (only(deck->columns) - 1) << row * NAV_DECK_SIDE;
    return places;
}

static NavPlaces with_neighbours(NavPlaces places)
{
    return places | places << NAV_DECK_SIDE | places >> NAV_DECK_SIDE | (places & ~LAST_COLUMN) << 1 |
           (places & ~FIRST_COLUMN) >> 1;
}

static NavPlaces flood(uint32_t start, NavPlaces open)
{
    NavPlaces reached = only(start) & open;
    for (NavPlaces before = 0; reached != before; reached = with_neighbours(reached) & open)
        before = reached;
    return reached;
}

static uint32_t count_places(NavPlaces places)
{
    uint32_t count = 0;
    for (; places; places &= places - 1)
        count++;
    return count;
}

uint8_t nav_deck_nearest_place(const NavDeck *deck, NavVec2 at)
{
    int32_t column =
                nav_floor(nav_clamp((at.x / deck->size.x + 0.5) * deck->columns, 0, deck->columns - 0.5)),
            row = nav_floor(nav_clamp((at.z / deck->size.z + 0.5) * deck->rows, 0, deck->rows - 0.5));
    return (uint8_t)(nav_max_int(row, 0) * NAV_DECK_SIDE + nav_max_int(column, 0));
}

void nav_load_add(NavLoad *load, NavPassenger passenger)
{
    NAV_ASSERT(!(load->taken & only(passenger.place)));
    load->passengers[load->count++] = passenger;
    load->taken |= only(passenger.place);
}

static NavPlaces open_to(const NavLoad *load, uint8_t own)
{
    return (all_places(&load->deck) & ~load->taken) | only(own);
}

bool nav_load_has_way(const NavLoad *load, uint8_t from, uint8_t to)
{
    return (flood(from, open_to(load, from)) & only(to)) != 0;
}

/* The rectangle with two places at its corners. */
static NavPlaces spanned_by(uint32_t one, uint32_t other)
{
    const int32_t columns[] = {(int32_t)(one % NAV_DECK_SIDE), (int32_t)(other % NAV_DECK_SIDE)},
                  rows[] = {(int32_t)(one / NAV_DECK_SIDE), (int32_t)(other / NAV_DECK_SIDE)};
    NavPlaces places = 0, line = only((uint32_t)nav_max_int(columns[0], columns[1]) + 1) -
                                 only((uint32_t)nav_min_int(columns[0], columns[1]));
    for (int32_t row = nav_min_int(rows[0], rows[1]); row <= nav_max_int(rows[0], rows[1]); row++)
        places |= line << row * NAV_DECK_SIDE;
    return places;
}

uint8_t nav_load_next_place(const NavLoad *load, uint8_t from, uint8_t to)
{
    NavPlaces open = open_to(load, from) | only(to);
    /* Going out from the goal a step at a time, the first place in plain sight is the nearest to it. */
    for (NavPlaces reached = only(to), seen = 0; reached != seen; reached = with_neighbours(reached) & open) {
        for (NavPlaces ring = reached & ~seen; ring; ring &= ring - 1)
            if (!(spanned_by(from, nav_lowest_bit(ring)) & ~open))
                return (uint8_t)nav_lowest_bit(ring);
        seen = reached;
    }
    return from;
}

/* Whoever of the earliest turn has a way out leaves, until none is left. That never hinders another, so the
 * order among them does not matter. */
static bool can_all_leave(NavLoad load)
{
    while (load.count > 0) {
        uint8_t turn = UINT8_MAX;
        for (uint32_t i = 0; i < load.count; i++)
            turn = load.passengers[i].turn < turn ? load.passengers[i].turn : turn;
        uint32_t count = load.count;
        for (uint32_t i = count; i-- > 0;) {
            NavPassenger each = load.passengers[i];
            if (each.turn != turn || !nav_load_has_way(&load, each.place, each.exit))
                continue;
            load.taken &= ~only(each.place);
            load.passengers[i] = load.passengers[--load.count];
        }
        if (load.count == count)
            return false;
    }
    return true;
}

/* It takes the place that leaves most for those behind it, and of those the one nearest the middle. */
bool nav_load_find_place(const NavLoad *load, uint8_t entry, NavPassenger *passenger)
{
    NavPlaces reached = flood(entry, all_places(&load->deck) & ~load->taken);
    double best = -INFINITY, diagonal = nav_vec2_length(load->deck.size);
    for (NavPlaces rest = reached; rest; rest &= rest - 1) {
        NavPassenger trial = *passenger;
        trial.place = (uint8_t)nav_lowest_bit(rest);
        double score = count_places(flood(entry, reached & ~only(trial.place))) -
                       nav_vec2_length(nav_deck_place(&load->deck, trial.place)) / diagonal;
        if (score <= best)
            continue;
        NavLoad fuller = *load;
        nav_load_add(&fuller, trial);
        if (can_all_leave(fuller)) {
            best = score;
            *passenger = trial;
        }
    }
    return reached && best > -INFINITY;
}
