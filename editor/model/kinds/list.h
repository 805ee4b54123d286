/* Every kind of item, in the order of the level file, the outliner and the start of play. A kind comes after
 * those that its properties refer to. NS_KIND(door) stands for `ns_kind_door`, which door.c defines. There is
 * no include guard: the includer defines NS_KIND. */
NS_KIND(object)
NS_KIND(volume)
NS_KIND(link)
NS_KIND(lift)
NS_KIND(route)
NS_KIND(obstacle)
NS_KIND(door)
NS_KIND(key)
NS_KIND(bounds)
NS_KIND(anchor)
NS_KIND(agent)
NS_KIND(spawn)
NS_KIND(objective)
NS_KIND(check)
NS_KIND(note)
