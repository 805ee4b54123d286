/* A town of prefab huts, for the tests of prefabs. */
#ifndef NS_TESTS_TOWN_H
#define NS_TESTS_TOWN_H

#include "support.h"

#define V ns_vec3
#define COPY(name, file, rest) "{'name': '" name "', 'shape': 'prefab', 'file': '" file ".navlevel'" rest "}"
#define HUT_WITH(height, more)                                                                               \
    LEVEL("'areas': [{'name': 'Mud', 'cost': 4}], 'objects': ["                                              \
          "{'name': 'Block', 'shape': 'box', 'position': [2, 1, 0], 'size': [4, " height                     \
          ", 4], 'properties': {'hp': 3}},"                                                                  \
          "{'name': 'Slope', 'shape': 'ramp', 'position': [-1, 0.5, 1], 'rotation': [0, 30, 0], 'area': "    \
          "'Mud'},"                                                                                          \
          "{'name': 'Hole', 'shape': 'cut', 'position': [4, 1, 0]}" more "],"                                \
          "'links': [{'name': 'Rope', 'start': [-0.8, 0, -1], 'end': [0.8, 2, -1]}],"                        \
          "'routes': [{'name': 'Round', 'points': [[-2, 0, 0], [-2, 0, 3]]}],"                               \
          "'agents': [{'name': 'Guard', 'position': [-2, 0, 0], 'yaw': 90, 'route': 'Round'}]")
#define HUT HUT_WITH("2", "")
#define PAIR                                                                                                 \
    LEVEL("'objects': [" COPY("Left", "hut", ", 'position': [0, 0, -4]") "," COPY(                           \
        "Right", "hut",                                                                                      \
        ", 'position': [0, 0, 4], 'rotation': [0, 180, 0], 'overrides': {'Block': {'static': false}}") "]")
#define ONE_HUT LEVEL("'objects': [" FLOOR "," COPY("A", "hut", "") "]")

#define assert_at(document, name, x, y, z) assert_near(find_named(document, name)->position, V(x, y, z), 1e-5)

/* A floor, the huts A and B, a Pair of two more, and a Player on the route of A. */
NsDocument *open_town(void);
/* A signal handler, connected swapped. */
void keep_text(char **kept, const char *text);
void set_value(NsDocument *document, const char *name, const NsProperty *property, double value);
void open_copy(NsDocument *document, const char *name);
void add_box(NsDocument *document, NavVec3 position);
void add_box_in(NsDocument *document, const char *copy);
gboolean has_item(NsDocument *document, const char *name);
const char *area_of(NsDocument *document, const char *name);
void assert_same(NsDocument *a, NsDocument *b);
GBytes *hash_inputs(NsDocument *document);
/* Saves it, and compares it with what opens from its files. */
void assert_survives_saving(NsDocument *document);

#endif
