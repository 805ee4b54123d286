/* Tests a lane's vaults against the limits. A vault goes each way on which the thing is within the vault
 * height of the floor before it, and the floor beyond is within either that or the drop height. */
#include "bake/links/generator.h"
#include "bake/settings.h"

/* Keeps the crossings of vaults apart from those of jumps in the cache's verdicts. */
#define VAULT_ATTEMPT 0x80000000U

static bool is_low_enough(const NavLinkRules *rules, double height)
{
    return height <= rules->settings.vault_height + NAV_LIMIT_TOLERANCE;
}

static NavLinkLimits limits_on(const NavLinkRules *rules, const NavPlacement *object)
{
    return object ? nav_link_limits_override(rules->agent, object->link_limits) : rules->agent;
}

static bool allows(const NavLinkRules *rules, const NavPlacement *start, double top, double from, double to)
{
    double drop = nav_max(rules->step, limits_on(rules, start).drop_height);
    return !(start && start->starts_no_links) && is_low_enough(rules, top - from) &&
           (is_low_enough(rules, top - to) || from - to <= drop + NAV_LIMIT_TOLERANCE);
}

/* The index from 1, or 0 when memory runs out. */
static uint32_t cache_vault(NavLinkGenerator *generator, NavCachedLane *lane, const NavLanding *landing)
{
    NavLinkCache *cache = generator->cache;
    for (uint32_t i = lane->first_candidate; i; i = cache->vaults.items[i - 1].next)
        if (nav_is_same_landing(&cache->vaults.items[i - 1].landing, landing))
            return i;
    NavCachedVault vault = {.landing = *landing, .next = lane->first_candidate};
    vault.is_valid = nav_measure_vault(generator, lane, &vault);
    generator->has_failed |= !nav_push(&cache->pool, &cache->vaults, vault);
    if (!generator->has_failed)
        lane->first_candidate = (uint32_t)cache->vaults.count;
    return generator->has_failed ? 0 : lane->first_candidate;
}

void nav_evaluate_vault_lane(NavLinkGenerator *generator, NavCachedLane *lane)
{
    const NavLinkRules *rules = generator->rules;
    const NavLedge *near = &lane->ledge;
    if (!is_low_enough(rules, lane->top - lane->side_rise - near->y))
        return;
    double fall = nav_max(rules->settings.vault_height, nav_max(rules->step, rules->greatest.drop_height));
    NavLaneBox beyond = {near->at + nav_radii(generator, 0.5),
                         near->at + rules->settings.vault_depth + nav_radii(generator, NAV_LEDGE_REACH),
                         near->y - fall - nav_height_slack(generator), lane->top, 0};
    NavLanding landings[NAV_MAX_LANDINGS];
    size_t count = nav_find_landings(generator, &lane->lane, beyond, landings);
    for (size_t i = 0; i < count; i++) {
        uint32_t index = cache_vault(generator, lane, &landings[i]);
        const NavCachedVault *vault = index ? &generator->cache->vaults.items[index - 1] : NULL;
        if (!vault || !vault->is_valid || vault->depth > rules->settings.vault_depth + NAV_LIMIT_TOLERANCE)
            continue;
        uint8_t directions =
            (uint8_t)(allows(rules, vault->start_object, vault->top, near->y, vault->far_y) * NAV_FORWARD |
                      allows(rules, vault->end_object, vault->top, vault->far_y, near->y) * NAV_BACKWARD);
        NavCrossing crossing = {vault->start, vault->end, directions, vault->arc,
                                .attempt = index | VAULT_ATTEMPT};
        if (directions) {
            generator->has_failed |= !nav_push(&generator->pool, &generator->crossings, crossing);
            return;
        }
    }
}
