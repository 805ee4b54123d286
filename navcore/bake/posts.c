#include "bake/posts.h"

/* In cells. An edge that leans farther than this is found by the lines that it crosses. */
#define MAX_LEAN 3.0
#define POST_WIDTH 0.25

/* The faces round an upright edge, and those stacked on them, give one post between them. */
static inline void add_post(NavPostMaker *maker, NavPost post)
{
    NavPostArray *posts = maker->posts;
    uint32_t place = (uint32_t)(int32_t)post.x * 45 + (uint32_t)(int32_t)post.z;
    uint32_t *entry = &maker->latest[place % NAV_POST_PLACES];
    NavPost *other = *entry ? &posts->items[*entry - 1] : NULL;
    if (other && (other->x == post.x) & (other->z == post.z) & (other->share == post.share) &
                     (other->low <= post.high) & (post.low <= other->high)) {
        other->low = nav_min(other->low, post.low);
        other->high = nav_max(other->high, post.high);
        return;
    }
    posts->items[posts->count++] = post;
    *entry = (uint32_t)posts->count;
}

/* `a` is the lower end. */
static inline bool add_edge(NavPostMaker *maker, NavVec3 a, NavVec3 b, double lean, uint32_t share)
{
    int pieces = 1 + (int)(lean / POST_WIDTH);
    if (!nav_reserve_more(maker->pool, maker->posts, (size_t)pieces))
        return false;
    double length = 1.0 / pieces, low = a.y;
    for (int i = 1; i <= pieces; i++) {
        double middle = (i - 0.5) * length, high = i == pieces ? b.y : nav_lerp(a.y, b.y, i * length);
        add_post(maker, (NavPost){nav_lerp(a.x, b.x, middle), nav_lerp(a.z, b.z, middle), low, high, share});
        low = high;
    }
    return true;
}

bool nav_add_posts(NavPostMaker *maker, const NavFace *face, bool is_closed)
{
    double steepness = 4 * maker->cell_size * maker->cell_size, leans[NAV_FACE_CORNERS];
    uint32_t upright = 0;
    for (int i = 0; i < NAV_FACE_CORNERS; i++) {
        NavVec3 way = nav_subtract(face->corners[nav_next_corner(i)], face->corners[i]);
        leans[i] = way.x * way.x + way.z * way.z;
        /* In a closed part another face has the same edge, running the other way. */
        bool is_own = (way.y > 0) | !is_closed;
        upright |=
            (uint32_t)(is_own & (leans[i] <= MAX_LEAN * MAX_LEAN) & (way.y * way.y > steepness * leans[i]))
            << i;
    }
    for (; upright; upright &= upright - 1) {
        int edge = (int)nav_lowest_bit(upright);
        const NavVec3 *ends[2] = {&face->corners[edge], &face->corners[nav_next_corner(edge)]};
        bool falls = ends[0]->y > ends[1]->y;
        if (!add_edge(maker, *ends[falls], *ends[!falls], sqrt(leans[edge]), face->share))
            return false;
    }
    return true;
}
