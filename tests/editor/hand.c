#include "hand.h"

#include "nav/level-baker.h"
#include "tools/handles.h"

Hand *hand_new(const char *level)
{
    g_autoptr(NsPathPreview) path = ns_path_preview_new();
    Hand *hand = g_new0(Hand, 1);
    hand->document = open_text(level);
    hand->preview = ns_markup_preview_new();
    hand->toolbox = ns_toolbox_new(path, hand->preview);
    ns_toolbox_set_document(hand->toolbox, hand->document);
    hand->pointer.camera = (NsCamera){.distance = 30,
                                      .yaw = 30,
                                      .pitch = 40,
                                      .field_of_view = 45,
                                      .width = 1200,
                                      .height = 900,
                                      .scene = ns_bounds_empty()};
    return hand;
}

void hand_free(Hand *hand)
{
    g_object_unref(hand->toolbox);
    g_object_unref(hand->preview);
    g_object_unref(hand->document);
    g_free(hand);
}

NavMesh *hand_bake(Hand *hand)
{
    const NsLevel *level = ns_document_get_level(hand->document);
    g_autoptr(NavMesh) mesh = ns_level_bake(level, 0, &(NsBakeOptions){0}, NULL);
    g_assert_nonnull(mesh);
    ns_markup_preview_update(hand->preview, level, 0, mesh);
    return ns_markup_preview_get_mesh(hand->preview);
}

void hand_use(Hand *hand, const char *tool)
{
    g_object_set(hand->toolbox, "tool", tool, NULL);
}

void hand_point(Hand *hand, NavVec3 at)
{
    g_assert_true(ns_camera_project(&hand->pointer.camera, at, &hand->pointer.x, &hand->pointer.y));
    ns_toolbox_move(hand->toolbox, &hand->pointer);
}

void hand_press(Hand *hand, NavVec3 at)
{
    hand_point(hand, at);
    ns_toolbox_press(hand->toolbox, &hand->pointer);
}

void hand_release(Hand *hand, NavVec3 at)
{
    hand_point(hand, at);
    ns_toolbox_release(hand->toolbox, &hand->pointer);
}

void hand_click(Hand *hand, NavVec3 at)
{
    hand_press(hand, at);
    hand_release(hand, at);
}

void hand_drag(Hand *hand, NavVec3 from, NavVec3 to)
{
    hand_press(hand, from);
    hand_point(hand, ns_vec3_lerp(from, to, 0.6));
    hand_release(hand, to);
}

void hand_type(Hand *hand, const char *text)
{
    for (; *text; text++)
        g_assert_true(ns_toolbox_type(hand->toolbox, (gunichar)*text));
}

const NsObject *hand_draw(Hand *hand, const char *tool, NavVec3 from, NavVec3 to, NavVec3 lift)
{
    hand_use(hand, tool);
    hand_drag(hand, from, to);
    hand_click(hand, ns_vec3_add(to, lift));
    g_assert_false(ns_toolbox_is_busy(hand->toolbox));
    g_assert_nonnull(ns_edit_get_single(hand->document));
    return ns_edit_get_single(hand->document);
}

typedef struct Reader {
    NsCanvas canvas;
    GString *labels;
} Reader;

static void check_line(G_GNUC_UNUSED NsCanvas *canvas, NavVec3 from, NavVec3 to, G_GNUC_UNUSED NsInk ink,
                       double width)
{
    g_assert_true(isfinite(ns_vec3_distance(from, to) + width));
}

static void check_triangle(NsCanvas *canvas, NavVec3 a, NavVec3 b, NavVec3 c, NsInk ink, double opacity)
{
    check_line(canvas, a, ns_vec3_add(b, c), ink, opacity);
}

static void note_label(NsCanvas *canvas, G_GNUC_UNUSED NavVec3 at, const char *text, NsInk ink)
{
    g_string_append_printf(((Reader *)canvas)->labels, "%s%s\n", ink == NS_INK_WARNING ? "!" : "", text);
}

char *hand_read_labels(Hand *hand)
{
    Reader reader = {{&hand->pointer.camera, check_line, check_triangle, note_label}, g_string_new(NULL)};
    ns_toolbox_draw(hand->toolbox, &reader.canvas);
    return g_string_free(reader.labels, FALSE);
}

NavVec3 hand_gizmo_point(Hand *hand, NavVec3 pivot, NavVec3 shares)
{
    NsHandle handles[NS_MAX_HANDLES];
    g_assert_cmpuint(ns_list_handles(hand->toolbox, &hand->pointer.camera, handles), >, 0);
    assert_near(handles[0].origin, pivot, 1e-6);
    return ns_vec3_add_scaled(pivot, shares, handles[0].reach);
}
