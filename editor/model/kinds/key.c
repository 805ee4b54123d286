/* A key lies in the level until an agent reaches it. It opens the locked doors that give its name. */
#include "model/kinds/kind.h"

/* In metres, of the key that is drawn standing on the place. */
#define BOW_HEIGHT 0.95
#define BOW_RADIUS 0.16
#define TIP_HEIGHT 0.3
#define TOOTH 0.13

enum {
    BOW_SIDES = 12
};

static NavStatus add_to_sim(const NsObject *object, NavSim *sim, NavError *error)
{
    return nav_sim_set_key(sim, object->id, nav_name_id(object->name), object->position, error);
}

static void write_item(const NsObject *object, NsAssetItem *out)
{
    out->item.reference = nav_name_id(object->name);
}

/* It stands across the diagonal, so that it shows from the front and from the side. */
static NavVec3 point_of(const NsObject *object, double across, double height)
{
    return ns_vec3_add(object->position, ns_vec3(across * G_SQRT2 / 2, height, -across * G_SQRT2 / 2));
}

static NavVec3 point_of_bow(const NsObject *object, int corner)
{
    double angle = 2 * G_PI * corner / BOW_SIDES;
    return point_of(object, BOW_RADIUS * sin(angle), BOW_HEIGHT - BOW_RADIUS * cos(angle));
}

static void trace(const NsObject *object, G_GNUC_UNUSED double agent_apex, NsLineFunc line, gpointer user)
{
    for (int i = 0; i < BOW_SIDES; i++)
        line(point_of_bow(object, i), point_of_bow(object, i + 1), user);
    line(point_of_bow(object, 0), point_of(object, 0, TIP_HEIGHT), user);
    for (int tooth = 0; tooth < 2; tooth++)
        line(point_of(object, 0, TIP_HEIGHT + tooth * TOOTH),
             point_of(object, TOOTH, TIP_HEIGHT + tooth * TOOTH), user);
}

static void draw(const NsObject *object, NsPainter *painter)
{
    painter->pen.width = 6.5;
    ns_paint_wireframe(object, painter);
    painter->pen = (NsPen){NS_PAINT_KEY, .width = 3.5};
    ns_paint_wireframe(object, painter);
    painter->ring(painter, object->position, NS_RING_RADIUS);
}

const NsKind ns_kind_key = {
    .key = "key",
    .section = "keys",
    .label = N_("Key"),
    .noun = N_("key"),
    .icon = "ns-key-symbolic",
    .shapes = NS_SHAPE_BIT(POINT),
    .is_key = TRUE,
    .add_to_sim = add_to_sim,
    .remove_from_sim = nav_sim_remove_key,
    .asset_kind = NAV_ITEM_KEY,
    .write_item = write_item,
    .export_folder = "Keys",
    .trace = trace,
    .draw = draw,
};
