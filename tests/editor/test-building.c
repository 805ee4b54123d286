/* Rooms, walls, doors and windows, clips, stairs and railings, from the tool to the path. */
#include "document/edit/clip.h"
#include "file/level-file.h"
#include "hand.h"
#include "model/kinds/kind.h"
#include "model/opening.h"
#include "model/pick.h"
#include "model/points.h"
#include "model/property.h"
#include "nav/level-baker.h"

#define V ns_vec3
#define OBJECTS(list) LEVEL("'objects': [" list "]")
#define ROOM "{'name': 'Room', 'shape': 'room', 'position': [0, 1.3, 0], 'size': [6, 3, 4]}"

static const NsLevel *level_of(Hand *hand)
{
    return ns_document_get_level(hand->document);
}

static const NsObject *selected(Hand *hand)
{
    g_assert_nonnull(ns_edit_get_single(hand->document));
    return ns_edit_get_single(hand->document);
}

static gboolean connects(NsDocument *document, NavVec3 from, NavVec3 to)
{
    g_autoptr(NavMesh) mesh = ns_level_bake(ns_document_get_level(document), 0, &(NsBakeOptions){0}, NULL);
    g_autoptr(NavQuery) query = NULL;
    g_autoptr(NavPath) path = NULL;
    nav_query_create(mesh, NULL, &query, NULL);
    nav_path_create(NULL, &path, NULL);
    g_assert_cmpint(nav_query_path(query, from, to, 0.5, path, NULL), ==, NAV_OK);
    g_assert_cmpint(nav_path_status(path), !=, NAV_PATH_INVALID);
    return nav_path_status(path) == NAV_PATH_COMPLETE;
}

static gboolean sees(Hand *hand, NavVec3 from, NavVec3 to)
{
    NsHit hit;
    return !ns_level_pick(level_of(hand), (NsRay){from, ns_vec3_normalize(ns_vec3_sub(to, from))},
                          ns_vec3_distance(from, to), NS_PICK_STATIC, &hit);
}

static void look_from_above(Hand *hand)
{
    hand->pointer.camera.orthographic = TRUE;
    hand->pointer.camera.pitch = 90;
    hand->pointer.camera.yaw = 0;
}

static void set(Hand *hand, const char *name, const char *key, guint component, double value)
{
    g_autoptr(GError) error = NULL;
    select_named(hand->document, name);
    ns_edit_property(hand->document, ns_document_get_selection(hand->document),
                     ns_kind_find_property(&ns_kind_object, key), component, value, &error);
    g_assert_no_error(error);
}

static void move_selection(NsDocument *document, NsMotion motion)
{
    g_autoptr(NsSelection) ids = ns_edit_get_movable(document);
    NsLevel *draft = ns_level_copy(ns_document_get_level(document));
    ns_motion_apply(&motion, ns_document_get_level(document), ids, draft);
    ns_document_apply(document, "Move", draft);
}

static void check_bounds(int line, const NsObject *object, NavVec3 min, NavVec3 max)
{
    NavBounds is = object->bounds;
    if (ns_vec3_distance(is.min, min) + ns_vec3_distance(is.max, max) > 1e-5)
        g_error("line %d: %s is from %g, %g, %g to %g, %g, %g", line, object->name, is.min.x, is.min.y,
                is.min.z, is.max.x, is.max.y, is.max.z);
}

#define assert_bounds(...) check_bounds(__LINE__, __VA_ARGS__)

static void assert_survives_saving(NsDocument *document)
{
    g_autoptr(NsDocument) reopened = save_and_reopen(document);
    g_autofree char *before = encode_level(document), *after = encode_level(reopened);
    g_assert_cmpstr(before, ==, after);
    ns_foreach_object (object, ns_document_get_level(document))
        g_assert_cmpfloat_with_epsilon(check_solid(object), check_solid(find_named(reopened, object->name)),
                                       1e-9);
}

static void click_all(Hand *hand, const char *tool, const NavVec3 *places, guint count)
{
    hand_use(hand, tool);
    for (guint i = 0; i < count; i++)
        hand_click(hand, places[i]);
}

#define CLICK(hand, tool, ...)                                                                               \
    click_all(hand, tool, (NavVec3[]){__VA_ARGS__}, sizeof((NavVec3[]){__VA_ARGS__}) / sizeof(NavVec3))

static void test_rooms_make_a_house(void)
{
    g_autoptr(Hand) hand = hand_new(OBJECTS(""));
    hand_use(hand, "room");
    hand_drag(hand, V(-6, 0, -2), V(0, 0, 2));
    assert_bounds(selected(hand), V(-6, -0.2, -2), V(0, 2.8, 2));
    g_assert_cmpfloat_with_epsilon(check_solid(selected(hand)), 72 - 5.6 * 3.6 * 2.8, 1e-9);
    g_assert_cmpstr(ns_document_get_undo_name(hand->document), ==, "Draw Room");
    CLICK(hand, "door-opening", V(0, 1, 0.1));
    assert_bounds(selected(hand), V(-0.2, 0, -0.75), V(0, 2.25, 0.75));

    /* Begun on the top of the first one's corner, the second stands beside it, and the door goes on through.
     */
    look_from_above(hand);
    hand_use(hand, "room");
    hand_drag(hand, V(-0.05, 0, -1.95), V(5, 0, 2));
    assert_bounds(selected(hand), V(0, -0.2, -2), V(5, 2.8, 2));
    g_assert_true(connects(hand->document, V(-3, 0, 0), V(3, 0, 0)));
    g_assert_false(sees(hand, V(0, 0.1, 0), V(0, -0.1, 0)));
    g_assert_cmpfloat_with_epsilon(check_solid(selected(hand)), 60 - 4.6 * 3.6 * 2.8 - 1.5 * 2.25 * 0.2,
                                   1e-9);

    hand_drag(hand, V(-5.95, 0, -1.95), V(0, 0, 2));
    assert_bounds(selected(hand), V(-6, 2.8, -2), V(0, 5.8, 2));
    g_assert_false(connects(hand->document, V(-3, 0, 0), V(-3, 3, 0)));

    /* One inside another shares its floor. */
    hand_drag(hand, V(2.5, 0, -1), V(4.5, 0, 1));
    assert_bounds(selected(hand), V(2.5, 0, -1), V(4.5, 2.8, 1));
    g_assert_false(selected(hand)->has_floor);
    assert_survives_saving(hand->document);
    for (int i = 0; i < 5; i++)
        ns_document_undo(hand->document);
    g_assert_cmpuint(ns_level_get_object_count(level_of(hand)), ==, 0);
}

static void test_typed_room(void)
{
    g_autoptr(Hand) hand = hand_new(OBJECTS(FLOOR));
    CLICK(hand, "room", V(0, 0, 0));
    hand_point(hand, V(-1, 0, 1));
    hand_type(hand, "0.3\n");
    g_autofree char *hint = ns_toolbox_get_hint(hand->toolbox);
    assert_contains(hint, "no room between the walls");
    hand_type(hand, "\b\b\b6.2x4x3.5\n");
    assert_bounds(selected(hand), V(-6.2, 0, 0), V(0, 3.5, 4));

    /* The next has the height and the values of the last, as the inspector has left them. */
    set(hand, "Room", "ceiling", 0, TRUE);
    set(hand, "Room", "thickness", 0, 0.5);
    hand_drag(hand, V(3, 0, 0), V(8, 0, 4));
    assert_bounds(selected(hand), V(3, 0, 0), V(8, 3.5, 4));
    g_assert_cmpfloat_with_epsilon(check_solid(selected(hand)), 70 - 4 * 3 * 3.1, 1e-9);
    g_assert_false(connects(hand->document, V(5.5, 0.2, 2), V(5.5, 0, 7)));
    CLICK(hand, "door-opening", V(5.5, 1, 4));
    g_assert_true(connects(hand->document, V(5.5, 0.2, 2), V(5.5, 0, 7)));
}

static void test_walls(void)
{
    g_autoptr(Hand) hand = hand_new(OBJECTS(FLOOR));
    look_from_above(hand);
    CLICK(hand, "wall", V(-4, 0, 0), V(0, 0, 0));
    hand_point(hand, V(0, 0, 1));
    hand_type(hand, "2.3\n4x-30\n\n");
    g_assert_false(ns_toolbox_is_busy(hand->toolbox));
    /* With mitres, what is added outside a corner is what is lost inside it. */
    g_assert_cmpfloat_with_epsilon(check_solid(selected(hand)), 10.3 * 0.2 * 3, 1e-5);
    g_autoptr(GArray) corners = ns_object_get_points(selected(hand));
    assert_near(ns_point_at(corners, 3), V(2 * sqrt(3), 1.5, 4.3), 1e-5);

    /* From its first end it goes on as the same wall, and closes at the other, which is off the grid. */
    CLICK(hand, "wall", V(-3.97, 0, 0), V(-4, 0, 8), V(9, 0, 9));
    hand_type(hand, "\b");
    hand_click(hand, V(3.5, 0, 8));
    hand_click(hand, V(3.46, 0, 4.3));
    g_assert_false(ns_toolbox_is_busy(hand->toolbox));
    g_assert_cmpuint(ns_level_get_object_count(level_of(hand)), ==, 2);
    g_assert_true(selected(hand)->is_loop);
    g_assert_cmpuint(selected(hand)->points->len, ==, 6);
    g_assert_false(connects(hand->document, V(-2, 0, 4), V(-8, 0, 4)));
    CLICK(hand, "door-opening", V(1.7, 0, 3.3));
    g_assert_true(connects(hand->document, V(-2, 0, 4), V(-8, 0, 4)));

    /* A wall or a box that is begun on its top stands on the same floor. */
    hand_use(hand, "wall");
    hand_drag(hand, V(-4, 0, 4), V(-9, 0, 4));
    assert_bounds(selected(hand), V(-9, 0, 3.9), V(-4.1, 3, 4.1));
    hand_use(hand, "box");
    hand_drag(hand, V(-7, 0, 4), V(-7, 0, 8));
    hand_type(hand, "2\n");
    assert_bounds(selected(hand), V(-7, 0, 4), V(-6.5, 2, 8));
    hand_drag(hand, V(-6.9, 0, 7.9), V(-9, 0, 8));
    hand_type(hand, "\n");
    assert_bounds(selected(hand), V(-9, 0, 8), V(-7, 2, 8.5));
    assert_survives_saving(hand->document);
}

static void test_walls_meet_cleanly(void)
{
    g_autoptr(Hand) hand = hand_new(OBJECTS(ROOM));
    look_from_above(hand);
    hand_use(hand, "wall");
    hand_drag(hand, V(0, 0, -1.9), V(0, 0, 2));
    assert_bounds(selected(hand), V(-0.1, 0, -1.8), V(0.1, 2.8, 1.8));
    hand_drag(hand, V(2.9, 0, 0), V(7, 0, 0));
    assert_bounds(selected(hand), V(3, -0.2, -0.1), V(7, 2.8, 0.1));
    ns_document_undo(hand->document);

    /* A wall from the end of one to the end of another makes one of the three, with the door of the second.
     */
    hand_drag(hand, V(-6, 0, 4), V(-6, 0, 8));
    hand_drag(hand, V(0, 0, 4), V(0, 0, 8));
    CLICK(hand, "door-opening", V(0, 0, 6));
    CLICK(hand, "wall", V(-6, 0, 8), V(0, 0, 8));
    g_assert_false(ns_toolbox_is_busy(hand->toolbox));
    g_assert_cmpuint(ns_level_get_object_count(level_of(hand)), ==, 4);
    g_assert_cmpuint(find_named(hand->document, "Opening")->parent, ==, selected(hand)->id);
    g_assert_cmpfloat_with_epsilon(check_solid(selected(hand)), (14 * 3 - 1.5 * 2.25) * 0.2, 1e-6);
    assert_survives_saving(hand->document);
}

/* Whatever passes the check is a closed solid, walls that cross themselves included, and stays one when cut.
 */
static void test_random_plans(void)
{
    static const NsShape shapes[] = {NS_SHAPE_WALL, NS_SHAPE_ROOM, NS_SHAPE_RAILING, NS_SHAPE_TURNING_STAIRS,
                                     NS_SHAPE_SPIRAL_STAIRS};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    guint built = 0, rounds = g_test_thorough() ? 20000 : 400;
    for (guint round = 0; round < rounds; round++) {
        g_autoptr(NsObject) object = ns_object_new("It", shapes[round % G_N_ELEMENTS(shapes)]);
        object->size = V(g_rand_double_range(random, 0.1, 6), g_rand_double_range(random, 0.5, 4),
                         g_rand_double_range(random, 0.1, 6));
        object->is_loop = object->shape != NS_SHAPE_ROOM && g_rand_boolean(random);
        object->has_ceiling = object->has_railings = g_rand_boolean(random);
        object->has_floor = object->is_clockwise = g_rand_boolean(random);
        object->turn = g_rand_boolean(random);
        g_autoptr(GArray) points = ns_points_new();
        for (int i = g_rand_int_range(random, 2, 7); i > 0; i--)
            ns_points_add(points, V(g_rand_int_range(random, -4, 5), 0, g_rand_int_range(random, -4, 5)));
        if (ns_object_has_point_list(object))
            ns_object_set_points(object, points);
        if (!ns_object_check(object, NULL))
            continue;
        g_autoptr(NsLevel) level = ns_level_new();
        NsObject *opening = ns_object_new("Opening", NS_SHAPE_OPENING);
        opening->position = ns_point_at(points, 0);
        ns_opening_fit(opening, object);
        ns_level_put_object(level, opening);
        ns_level_put_object(level, ns_object_copy(object));
        g_test_message("round %u", round);
        g_assert_cmpfloat(check_solid(ns_level_find_object(level, object->id)), >, 0);
        ns_level_apply_cuts(level, NULL, NS_ANY_BUDGET);
        g_assert_cmpfloat(check_solid(ns_level_find_object(level, object->id)), >=, 0);
        built++;
    }
    g_assert_cmpuint(built, >, rounds / 2);
}

static void test_corners_stay_editable(void)
{
    g_autoptr(Hand) hand = hand_new(OBJECTS(ROOM));
    look_from_above(hand);
    CLICK(hand, "window-opening", V(3, 0, 0));
    select_named(hand->document, "Room");
    hand_use(hand, "select");
    hand_drag(hand, V(3, 0, 2), V(7, 0, 2));
    assert_bounds(selected(hand), V(-3, -0.2, -2), V(7, 2.8, 2));
    g_assert_cmpfloat_with_epsilon(fabs(remainder(find_named(hand->document, "Window")->rotation.y, 90)), 45,
                                   1e-5);
    NavVec3 window = find_named(hand->document, "Window")->position;
    g_assert_true(sees(hand, ns_vec3_add(window, V(-1, 0, 1)), ns_vec3_add(window, V(1, 0, -1))));
    g_assert_cmpfloat(window.y, ==, 1.625);
    hand_drag(hand, V(-0.5, 0, 2), V(-1, 0, 5));
    g_assert_cmpuint(selected(hand)->points->len, ==, 5);
    g_assert_cmpfloat(check_solid(selected(hand)), >, 0);
}

static void test_openings_belong_to_their_wall(void)
{
    g_autoptr(Hand) hand = hand_new(OBJECTS(ROOM));
    NsDocument *document = hand->document;
    CLICK(hand, "window-opening", V(1, 2, 2));
    assert_bounds(selected(hand), V(0.25, 1, 1.8), V(1.75, 2.25, 2));
    CLICK(hand, "door-opening", V(3, 2, 0));

    /* It slides as far as the corner, and no nudge takes it out of the wall. */
    hand_use(hand, "select");
    hand_drag(hand, V(3, 0.4, 0.3), V(3, 1.4, 5));
    assert_bounds(selected(hand), V(2.8, 0, 0.3), V(3, 2.25, 1.8));
    ns_edit_nudge(document, V(0.5, -0.5, -0.5));
    assert_bounds(selected(hand), V(2.8, 0, -0.2), V(3, 2.25, 1.3));
    set(hand, "Opening", "size", 1, 2.1);
    g_assert_cmpfloat_with_epsilon(selected(hand)->bounds.min.y, 0, 1e-6);

    /* The door goes with the wall that is moved, and the window stays in the one that is lengthened. */
    select_named(document, "Room");
    hand_drag(hand, V(3, 1.3, 0), V(6, 1.3, 0));
    set(hand, "Room", "thickness", 0, 0.4);
    assert_bounds(find_named(document, "Opening"), V(5.6, 0, -0.2), V(6, 2.1, 1.3));
    assert_bounds(find_named(document, "Window"), V(0.25, 1, 1.6), V(1.75, 2.25, 2));
    set(hand, "Room", "rotation", 1, 90);
    assert_bounds(find_named(document, "Opening"), V(1.3, 0, -4.5), V(2.8, 2.1, -4.1));

    double volume = check_solid(selected(hand));
    ns_edit_duplicate(document, V(20, 0, 0));
    g_assert_cmpfloat_with_epsilon(check_solid(selected(hand)), volume, 1e-6);
    g_assert_true(selected(hand)->instances->geometry == find_named(document, "Room")->instances->geometry);
    NsMotion mirror = ns_motion_none();
    mirror.scale.z = -1;
    move_selection(document, mirror);
    assert_bounds(find_named(document, "Opening 2"), V(21.3, 0, 4.1), V(22.8, 2.1, 4.5));
    g_assert_cmpfloat_with_epsilon(check_solid(selected(hand)), volume, 1e-6);
    assert_survives_saving(document);
    ns_edit_delete(document);
    g_assert_cmpuint(ns_level_get_object_count(level_of(hand)), ==, 3);
}

static void test_openings_in_other_shapes(void)
{
    g_autoptr(Hand) hand = hand_new(
        OBJECTS(FLOOR ", {'name': 'Wall', 'shape': 'box', 'position': [0, 1, 0], 'size': [0.5, 4, 20]},"
                      "{'name': 'Slab', 'shape': 'outline', 'position': [6, 1.5, 6], 'size': [4, 3, 1], "
                      "'points': [[0, 0], [1, 0], [1, 1], [0, 1]]}"));
    g_assert_false(connects(hand->document, V(-3, 0, 0), V(3, 0, 0)));
    hand_use(hand, "door-opening");
    hand_press(hand, V(0.25, 2, -2));
    hand_type(hand, "2x2.5");
    hand_release(hand, V(0.25, 2, -2));
    assert_bounds(selected(hand), V(-0.25, 0, -3), V(0.25, 2.5, -1));
    set(hand, "Wall", "size", 0, 1);
    g_assert_true(connects(hand->document, V(-3, 0, 0), V(3, 0, 0)));
    hand_click(hand, V(6, 1, 6.5));
    assert_bounds(selected(hand), V(5, 0, 5.5), V(7, 2.5, 6.5));
}

static void test_extrude(void)
{
    g_autoptr(Hand) hand = hand_new(OBJECTS(FLOOR));
    CLICK(hand, "extrude", V(0, 0, 0), V(4, 0, 0), V(4, 0, 2), V(2, 0, 2), V(2, 0, 4), V(0, 0, 4),
          V(0, 0, 0));
    hand_click(hand, V(0, 2, 0));
    g_assert_false(ns_toolbox_is_busy(hand->toolbox));
    g_assert_cmpfloat_with_epsilon(check_solid(selected(hand)), 24, 1e-9);
    hand_use(hand, "select");
    hand_drag(hand, V(2, 1, 2), V(3, 1, 3));
    g_assert_cmpfloat_with_epsilon(check_solid(selected(hand)), 28, 1e-9);

    CLICK(hand, "extrude", V(-8, 0, 4), V(-4, 0, 8), V(-4, 0, 4), V(-8, 0, 8));
    hand_type(hand, "\n");
    g_autofree char *hint = ns_toolbox_get_hint(hand->toolbox);
    assert_contains(hint, "cross");
    hand_type(hand, "\b\n1.25\n");
    g_assert_cmpfloat_with_epsilon(check_solid(selected(hand)), 10, 1e-9);
}

static void test_clip(void)
{
    g_autoptr(Hand) hand =
        hand_new(OBJECTS("{'name': 'Block', 'shape': 'box', 'position': [0, 1, 0], 'size': [4, 2, 4]}"));
    CLICK(hand, "clip", V(1, 2, 1.9), V(1.9, 2, 1));
    g_free(hand_read_labels(hand));
    hand_type(hand, "\n");
    double kept = check_solid(selected(hand));
    g_assert_cmpfloat_with_epsilon(MIN(kept, 32 - kept), 1, 1e-4);
    ns_document_undo(hand->document);
    CLICK(hand, "clip", V(1, 2, 1.9), V(1.9, 2, 1));
    hand_type(hand, "r\n");
    g_assert_cmpfloat_with_epsilon(check_solid(selected(hand)), 32 - kept, 1e-4);
    ns_edit_remove_clips(hand->document);
    g_assert_cmpfloat_with_epsilon(check_solid(selected(hand)), 32, 1e-9);
    ns_document_undo(hand->document);
    ns_document_undo(hand->document);

    /* Three points take off a corner, and both pieces stay. */
    CLICK(hand, "clip", V(1, 2, 1.9), V(1.9, 2, 1), V(1.9, 1, 2));
    hand_type(hand, "rr\n");
    double one = check_solid(find_named(hand->document, "Block")),
           other = check_solid(find_named(hand->document, "Block 2"));
    g_assert_cmpfloat_with_epsilon(MIN(one, other), 1.0 / 6, 1e-4);
    g_assert_cmpfloat_with_epsilon(one + other, 32, 1e-4);
    assert_survives_saving(hand->document);

    CLICK(hand, "clip", V(6, 0, 6));
    hand_type(hand, "90\n");
    g_autofree char *hint = ns_toolbox_get_hint(hand->toolbox);
    assert_contains(hint, "goes through no selected");
}

/* From the floor to a deck that meets the top step, whichever way the stairs face or turn. */
static void test_stairs_can_be_climbed(void)
{
    static const struct {
        const char *stairs;
        NavVec3 deck;
    } cases[] = {
        {"'turning_stairs', 'size': [4, 3, 4]", {0, 3, -4}},
        {"'turning_stairs', 'size': [4, 3, 4], 'railings': true, 'clockwise': true", {0, 3, 4}},
        {"'turning_stairs', 'size': [4, 3, 3], 'turn': 'u'", {-4, 3, 0}},
        {"'turning_stairs', 'size': [4, 3, 3], 'turn': 'u', 'railings': true", {-4, 3, 0}},
        {"'spiral_stairs', 'size': [4, 3, 4]", {-4, 3, 0}},
        {"'spiral_stairs', 'size': [4, 3, 4], 'railings': true, 'clockwise': true", {0, 3, -4}},
        {"'spiral_stairs', 'size': [4, 6, 4], 'sweep': 630", {-4, 6, 0}},
        {"'stairs', 'size': [4, 3, 1.5], 'railings': true", {4, 3, 0}},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        NavVec3 deck = cases[i].deck;
        g_autofree char *text = g_strdup_printf(
            OBJECTS(FLOOR ", {'name': 'Stairs', 'shape': %s, 'position': [0, %g, 0]},"
                          "{'name': 'Deck', 'shape': 'box', 'position': [%g, %g, %g], 'size': [4, 0.2, 4]}"),
            cases[i].stairs, deck.y / 2, deck.x, deck.y - 0.1, deck.z);
        g_autoptr(NsDocument) document = open_text(text);
        g_test_message("%s", cases[i].stairs);
        g_assert_cmpfloat(check_solid(find_named(document, "Stairs")), >, 0);
        g_assert_true(connects(document, V(0, 0, 8), deck));
        NsMotion motion = ns_motion_none();
        motion.scale.x = -1;
        motion.degrees = 37;
        ns_document_select(document, ns_selection_new_all(ns_document_get_level(document)));
        move_selection(document, motion);
        g_assert_true(connects(document, V(0, 0, 8), ns_motion_move_point(&motion, deck)));
    }
}

static void test_stairs_start_where_the_drag_does(void)
{
    g_autoptr(Hand) hand = hand_new(OBJECTS(FLOOR));
    for (int corner = 0; corner < 8; corner++) {
        NavVec3 from = {(corner & 1 ? 1 : -1) * (corner & 4 ? 2 : 3), 0,
                        (corner & 2 ? 1 : -1) * (corner & 4 ? 3 : 2)};
        hand_use(hand, "turning-stairs");
        hand_drag(hand, from, ns_vec3_scale(from, -1));
        hand_type(hand, "u\n");
        g_assert_cmpint(selected(hand)->turn, ==, corner % 2 ? NS_TURN_L : NS_TURN_U);
        NsHit hit;
        NsRay down = {ns_vec3_with_axis(ns_vec3_scale(from, 0.98), 1, 9), {0, -1, 0}};
        g_assert_true(ns_level_pick(level_of(hand), down, INFINITY, NS_PICK_ANY, &hit));
        g_assert_cmpfloat_with_epsilon(hit.position.y, 0.2, 1e-9);
        ns_document_undo(hand->document);
    }
}

static void test_stairs_open_the_floor_above(void)
{
    static const char *const tools[] = {"stairs", "turning-stairs", "spiral-stairs"};
    for (gsize i = 0; i < 2 * G_N_ELEMENTS(tools); i++) {
        g_autoptr(Hand) hand = hand_new(
            OBJECTS("{'name': 'Hall', 'shape': 'room', 'position': [0, 1.3, 0], 'size': [12, 3, 12]}"));
        look_from_above(hand);
        hand_use(hand, tools[i / 2]);
        hand_drag(hand, V(-2, 0, 2), V(2, 0, i < 2 ? 0 : -2));
        hand_type(hand, "\n");
        g_autofree char *name = g_strdup(selected(hand)->name);
        double volume = check_solid(selected(hand));

        /* The storey above comes afterwards, and may be higher than was planned. */
        select_named(hand->document, "Hall");
        ns_edit_duplicate(hand->document, V(0, 3 + (double)(i % 2), 0));
        if (i % 2) {
            set(hand, name, "size", 1, 4);
            set(hand, name, "position", 1, 2);
        } else {
            g_assert_cmpfloat_with_epsilon(check_solid(find_named(hand->document, name)), volume, 1e-9);
        }
        g_assert_true(connects(hand->document, V(4, 0, 4), V(4, 3 + (double)(i % 2), 4)));
        assert_survives_saving(hand->document);
        select_named(hand->document, name);
        ns_edit_delete(hand->document);
        g_assert_cmpuint(ns_level_get_object_count(level_of(hand)), ==, 2);
    }
}

static void test_railing(void)
{
    g_autoptr(Hand) hand = hand_new(
        OBJECTS(FLOOR ", {'name': 'Ramp', 'shape': 'ramp', 'position': [0, 0.5, 6], 'size': [4, 1, 2]}"));
    CLICK(hand, "railing", V(-3, 0, -3), V(3, 0, -3), V(3, 0, 1), V(-3, 0, 1), V(-3, 0, -3));
    g_assert_true(selected(hand)->is_loop);
    g_assert_cmpfloat(check_solid(selected(hand)), >, 0);
    g_assert_false(connects(hand->document, V(0, 0, -1), V(6, 0, 0)));
    CLICK(hand, "railing", V(-4, 0, 6), V(-1.5, 0.125, 6), V(1.5, 0.875, 6));
    hand_type(hand, "\n");
    g_autoptr(GArray) corners = ns_object_get_points(selected(hand));
    assert_near(ns_point_at(corners, 2), V(1.5, 0.875, 6), 1e-6);
    g_assert_cmpfloat_with_epsilon(selected(hand)->bounds.max.y, 1.875, 1e-6);
    assert_survives_saving(hand->document);
}

static void test_ladder_to_a_balcony(void)
{
    static const char *const railings[] = {
        "'railing', 'position': [2, 3.5, 0], 'size': [6, 1, 1], 'rotation': [0, 90, 0]",
        "'box', 'position': [1.85, 3.55, 0], 'size': [0.3, 1.1, 6]",
        "'wall', 'position': [1.9, 3.6, 0], 'size': [0.2, 1.2, 6], 'points': [[0, 0], [0, 6]]",
    };
    for (gsize i = 0; i < 2 * G_N_ELEMENTS(railings); i++) {
        g_autofree char *text =
            g_strdup_printf(OBJECTS(FLOOR ", {'shape': 'box', 'position': [0, 2.85, 0], 'size': [4, 0.3, "
                                          "6]}, {'name': 'Rail', 'shape': %s}"),
                            railings[i / 2]);
        g_autoptr(Hand) hand = hand_new(text);
        CLICK(hand, "ladder", V(2.03, i % 2 ? 3.97 : 2.85, 0.5));
        g_assert_cmpuint(find_named(hand->document, "Gap")->parent, ==,
                         find_named(hand->document, "Rail")->id);
        g_assert_true(connects(hand->document, V(6, 0, 0), V(0, 3, 0)));
        g_assert_true(sees(hand, V(3, 3.97, 0.5), V(0, 3.97, 0.5)));
        g_assert_false(sees(hand, V(3, 3.97, 2), V(0, 3.97, 2)));
        ns_document_undo(hand->document);
        g_assert_cmpuint(ns_level_get_object_count(level_of(hand)), ==, 3);
    }
}

static void test_ladder_from_a_floor(void)
{
    g_autoptr(Hand) hand = hand_new(
        OBJECTS(FLOOR ", {'shape': 'box', 'position': [0, 2.9, 0], 'size': [4, 0.2, 6]}, "
                      "{'shape': 'room', 'position': [-4, 4.3, 0], 'size': [4, 3, 6], 'ceiling': true}, "
                      "{'shape': 'box', 'position': [0, 2.9, -4], 'size': [4, 0.2, 2]}, "
                      "{'name': 'Rail', 'shape': 'railing', 'position': [2, 3.5, 0], 'size': [6, 1, 1], "
                      "'rotation': [0, 90, 0]}"));
    /* The middle, a seam, and the foot of a wall. */
    const NavVec3 no_edges[] = {{0, 3, 0}, {0, 3, -2.8}, {-1.8, 3, 0}};
    for (gsize i = 0; i < G_N_ELEMENTS(no_edges); i++) {
        CLICK(hand, "ladder", no_edges[i]);
        g_assert_cmpuint(ns_level_get_object_count(level_of(hand)), ==, 5);
    }
    CLICK(hand, "ladder", V(0, 3, 2.6));
    g_assert_cmpfloat_with_epsilon(find_named(hand->document, "Ladder")->position.z, 3, 0.1);
    g_assert_true(connects(hand->document, V(6, 0, 0), V(0, 3, 0)));
    ns_document_undo(hand->document);
    CLICK(hand, "ladder", V(1.4, 3, 0.5));
    g_assert_cmpuint(find_named(hand->document, "Gap")->parent, ==, find_named(hand->document, "Rail")->id);
    g_assert_true(connects(hand->document, V(6, 0, 0), V(0, 3, 0)));
}

/* A mirrored shape has the volume and the bounds of the original's image. */
static void test_mirror_images(void)
{
    static const char *const shapes[] = {
        "'wall', 'points': [[0, 0], [4, 1], [5, 4]]",
        "'room', 'size': [6, 3, 5], 'points': [[0, 0], [6, 0], [6, 2], [0, 5]]",
        "'turning_stairs', 'size': [5, 3, 4]",
        "'spiral_stairs', 'size': [4, 3, 4]",
        "'box', 'size': [2, 3, 4], 'clips': [[1, 0.5, 0.25, 0.3]]",
        "'ramp', 'size': [2, 3, 4], 'clips': [[1, 0, 1, 0.3]]",
        "'railing', 'points': [[0, 0, 0], [4, 1, 0], [4, 1, 3]]",
    };
    for (gsize i = 0; i < 3 * G_N_ELEMENTS(shapes); i++) {
        g_autofree char *text = g_strdup_printf(
            OBJECTS("{'name': 'It', 'shape': %s, 'position': [1, 2, 3], 'rotation': [0, 20, 0]}"),
            shapes[i / 3]);
        g_autoptr(NsDocument) document = open_text(text);
        g_autoptr(NsLevel) before = ns_level_ref((NsLevel *)ns_document_get_level(document));
        const NsObject *original = ns_level_get_object_at(before, 0);
        NsMotion motion = ns_motion_none();
        motion.scale = ns_vec3_with_axis(motion.scale, (int)(i % 3), -1);
        select_named(document, "It");
        move_selection(document, motion);
        const NsObject *image = find_named(document, "It");
        g_assert_cmpfloat_with_epsilon(check_solid(image), check_solid(original), 1e-4);
        NavBounds expected = ns_bounds_empty(), found = expected;
        for (uint32_t k = 0; k < original->instances->geometry->vertex_count; k++)
            expected = ns_bounds_add(
                expected, ns_motion_move_point(
                              &motion, ns_transform_point(&original->instances->transform,
                                                          original->instances->geometry->positions[k])));
        for (uint32_t k = 0; k < image->instances->geometry->vertex_count; k++)
            found = ns_bounds_add(found, ns_transform_point(&image->instances->transform,
                                                            image->instances->geometry->positions[k]));
        assert_near(found.min, expected.min, 1e-4);
        assert_near(found.max, expected.max, 1e-4);
    }
}

/* Whatever is clicked and typed, the level can be saved and opened, and undo leads back. */
static void test_random_gestures(void)
{
    static const char *const tools[] = {"room",           "wall",          "door-opening", "window-opening",
                                        "turning-stairs", "spiral-stairs", "stairs",       "railing",
                                        "extrude",        "clip",          "ladder",       "select"};
    for (guint32 seed = 0; seed < (g_test_thorough() ? 200 : 4); seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(Hand) hand = hand_new(OBJECTS(FLOOR ", " ROOM));
        g_test_message("seed %u", seed);
        if (seed % 2)
            look_from_above(hand);
        for (int step = 0; step < 200; step++) {
            NavVec3 at = V(2 * g_rand_int_range(random, -3, 4), 0, 2 * g_rand_int_range(random, -3, 4));
            int choice = g_rand_int_range(random, 0, 12);
            if (choice < 3 && !ns_toolbox_is_busy(hand->toolbox))
                hand_use(hand, tools[g_rand_int_range(random, 0, G_N_ELEMENTS(tools))]);
            else if (choice < 7)
                hand_click(hand, at);
            else if (choice < 9)
                hand_drag(hand, at, V(at.z, 0, -at.x));
            else
                ns_toolbox_type(hand->toolbox,
                                (gunichar) "\n\n\n\n\b\b2x0ru"[g_rand_int_range(random, 0, 11)]);
            g_free(hand_read_labels(hand));
            g_free(ns_toolbox_get_hint(hand->toolbox));
        }
        ns_toolbox_cancel(hand->toolbox);
        g_autoptr(NsDocument) reopened = save_and_reopen(hand->document);
        g_autofree char *saved = encode_level(hand->document), *opened = encode_level(reopened);
        g_assert_cmpstr(saved, ==, opened);
        while (ns_document_get_undo_name(hand->document))
            ns_document_undo(hand->document);
        g_assert_cmpuint(ns_level_get_object_count(level_of(hand)), ==, 2);
    }
}

static void test_bad_keys(void)
{
    static const char *const cases[][2] = {
        {"'wall', 'points': [[0, 0]]", "at least two corners"},
        {"'wall', 'points': []", "must not be empty"},
        {"'wall', 'loop': true", "three corners for a loop"},
        {"'wall', 'points': [[0, 0], [0, 0], [4, 4]]", "those of side 1"},
        {"'wall', 'points': [[0, 0], [9, 0], [0, 0.1]]", "sharper than 10°: number 2"},
        {"'wall', 'points': [[0, 0], [4, 0], [4, 0.1], [0, 0.1]]", "side 2 is too short"},
        {"'wall', 'thickness': 0", "\"thickness\""},
        {"'room', 'size': [0.4, 3, 4]", "too short"},
        {"'room', 'size': [4, 0.4, 4], 'ceiling': true", "no height"},
        {"'room', 'points': [[0, 0], [9, 0], [9, 5], [4.5, 0.3], [0, 5]]", "opposite walls meet"},
        {"'railing', 'points': [[0, 0], [4, 0]]", "[x, y, z]"},
        {"'railing', 'size': [4, 1, 1], 'points': [[0, 0, 0], [4, 1, 0]]", "over the highest"},
        {"'spiral_stairs', 'sweep': 10", "\"sweep\""},
        {"'box', 'clips': [[1, 0, 0]]", "[x, y, z, distance]"},
        {"'box', 'clips': [[0, 0, 0, 0]]", "direction"},
        {"'box', 'clips': [[1, 0, 0, -1e9]]", "leave some"},
        {"'opening', 'name': 'It', 'parent': 'It'", "\"parent\""},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text =
            g_strdelimit(g_strdup_printf(OBJECTS("{'shape': %s}"), cases[i][0]), "'", '"');
        g_autoptr(GError) error = NULL;
        g_assert_null(ns_level_parse(text, "bad.navlevel", NULL, &error));
        assert_contains(error->message, cases[i][1]);
    }
}

static void test_decimal_grid(void)
{
    g_autoptr(Hand) hand = hand_new(OBJECTS(FLOOR));
    g_object_set(hand->toolbox, "grid", 0.1, NULL);
    const NsObject *box = hand_draw(hand, "box", V(0.31, 0, 0.69), V(1.21, 0, 2.11), V(0, 0.71, 0));
    g_assert_true(ns_vec3_equal(box->size, V(0.9, 0.7, 1.4)));
    ns_toolbox_step_grid(hand->toolbox, 2);
    ns_toolbox_step_grid(hand->toolbox, -1);
    g_assert_cmpfloat(ns_toolbox_get_grid(hand->toolbox), ==, 0.2);
    g_object_set(hand->toolbox, "grid", 0.25, NULL);
    ns_toolbox_step_grid(hand->toolbox, 4);
    g_assert_cmpfloat(ns_toolbox_get_grid(hand->toolbox), ==, 4);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/building/rooms-make-a-house", test_rooms_make_a_house);
    g_test_add_func("/building/typed-room", test_typed_room);
    g_test_add_func("/building/walls", test_walls);
    g_test_add_func("/building/walls-meet-cleanly", test_walls_meet_cleanly);
    g_test_add_func("/building/random-plans", test_random_plans);
    g_test_add_func("/building/corners-stay-editable", test_corners_stay_editable);
    g_test_add_func("/building/openings-belong-to-their-wall", test_openings_belong_to_their_wall);
    g_test_add_func("/building/openings-in-other-shapes", test_openings_in_other_shapes);
    g_test_add_func("/building/extrude", test_extrude);
    g_test_add_func("/building/clip", test_clip);
    g_test_add_func("/building/stairs-can-be-climbed", test_stairs_can_be_climbed);
    g_test_add_func("/building/stairs-start-where-the-drag-does", test_stairs_start_where_the_drag_does);
    g_test_add_func("/building/stairs-open-the-floor-above", test_stairs_open_the_floor_above);
    g_test_add_func("/building/railing", test_railing);
    g_test_add_func("/building/ladder-to-a-balcony", test_ladder_to_a_balcony);
    g_test_add_func("/building/ladder-from-a-floor", test_ladder_from_a_floor);
    g_test_add_func("/building/mirror-images", test_mirror_images);
    g_test_add_func("/building/random-gestures", test_random_gestures);
    g_test_add_func("/building/bad-keys", test_bad_keys);
    g_test_add_func("/building/decimal-grid", test_decimal_grid);
    return g_test_run();
}
