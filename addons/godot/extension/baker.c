/* NavsmithBaker: takes a scene's triangles and markup, and bakes them off the calling thread. */
#include "instances.h"

static GdValue queue(NsBaker *self, NsEdit edit)
{
    if (!ns_bake_job_queue(&self->job, edit))
        gd_check(self, gd_fail(&self->base.error, NAV_ERROR_NO_MEMORY, "out of memory"));
    return GD_NOTHING;
}

static GdValue get_packed(const GdValue *array, size_t index, GdType type)
{
    GdValue packed;
    return gd_from_variant(gd.array_operator_index_const(&array->as, (int64_t)index), type, &packed)
               ? packed
               : gd_new(type);
}

/* With no `vertices` yet, this only counts. An index out of range stays so, for navcore to refuse. */
static void add_surface(NsEdit *edit, const GdValue *surfaces, size_t index)
{
    GdValue points = get_packed(surfaces, 2 * index, GD_POINTS),
            indices = get_packed(surfaces, 2 * index + 1, GD_INDICES);
    const GdVector3 *point_items = gd_items(&points);
    const int32_t *index_items = gd_items(&indices);
    size_t point_count = gd_size(&points), count = (index_items ? gd_size(&indices) : point_count) / 3;
    size_t first = edit->as.triangles.vertex_count;
    if (edit->as.triangles.vertices && edit->as.triangles.indices) {
        for (size_t i = 0; i < point_count; i++)
            edit->as.triangles.vertices[first + i] = gd_widen(point_items[i]);
        uint32_t *corners = edit->as.triangles.indices + 3 * edit->as.triangles.triangle_count;
        for (size_t i = 0; i < 3 * count; i++) {
            size_t from = i - i % 3 + (3 - i % 3) % 3; /* Godot's are clockwise */
            size_t vertex = index_items ? (size_t)index_items[from] : from;
            corners[i] = vertex < point_count ? (uint32_t)(first + vertex) : UINT32_MAX;
        }
    }
    edit->as.triangles.vertex_count += point_count;
    edit->as.triangles.triangle_count += count;
    gd_clear(&points);
    gd_clear(&indices);
}

/* `surfaces` has the vertices and then the indices, which may be null, of each. */
static GdValue add_geometry(void *instance, const GdValue *arguments)
{
    NsBaker *self = instance;
    NsEdit counted = {.as.triangles = {0}},
           edit = {NS_EDIT_ADD_GEOMETRY, self->geometry_count++, .as.triangles = {0}};
    for (size_t i = 0; i < gd_size(&arguments[0]) / 2; i++)
        add_surface(&counted, &arguments[0], i);
    edit.as.triangles.vertices = malloc((counted.as.triangles.vertex_count + 1) * sizeof(NavVec3));
    edit.as.triangles.indices = malloc((3 * counted.as.triangles.triangle_count + 1) * sizeof(uint32_t));
    if (edit.as.triangles.vertices && edit.as.triangles.indices) {
        for (size_t i = 0; i < gd_size(&arguments[0]) / 2; i++)
            add_surface(&edit, &arguments[0], i);
        queue(self, edit);
    } else {
        free(edit.as.triangles.vertices);
        free(edit.as.triangles.indices);
    }
    return gd_int((int64_t)edit.id);
}

static GdValue remove_geometry(void *instance, const GdValue *arguments)
{
    return queue(instance, (NsEdit){NS_EDIT_REMOVE_GEOMETRY, .id = (uint64_t)arguments[0].as.whole});
}

static GdValue set_object(void *instance, const GdValue *arguments)
{
    NsEdit edit = {NS_EDIT_OBJECT,
                   (uint64_t)arguments[0].as.whole,
                   (uint64_t)arguments[1].as.whole,
                   {.object = nav_object_defaults()}};
    gd_get_matrix(&arguments[2], edit.as.object.transform);
    edit.as.object.area = gd_unsigned(&arguments[3]);
    edit.as.object.role = arguments[4].as.flag ? NAV_ROLE_VOLUME : NAV_ROLE_GROUND;
    return queue(instance, edit);
}

static GdValue set_link(void *instance, const GdValue *arguments)
{
    NsEdit edit = {NS_EDIT_LINK, gd_name_id(&arguments[0]), .as.link = nav_link_defaults()};
    edit.as.link.id = edit.id;
    nav_link_set_ends(&edit.as.link, gd_point(&arguments[1]), gd_point(&arguments[2]), 0);
    edit.as.link.cost = arguments[3].as.number;
    edit.as.link.flags = gd_unsigned(&arguments[4]) & (NAV_LINK_ONE_WAY | NAV_LINK_OFF);
    queue(instance, edit);
    return gd_int((int64_t)edit.id);
}

static GdValue set_door(void *instance, const GdValue *arguments)
{
    NsEdit edit = {NS_EDIT_DOOR, gd_name_id(&arguments[0]), .as.door = nav_door_defaults()};
    edit.as.door.id = edit.id;
    gd_get_matrix(&arguments[1], edit.as.door.transform);
    edit.as.door.state = gd_unsigned(&arguments[2]);
    edit.as.door.key = gd_name_id(&arguments[3]);
    edit.as.door.open_time = arguments[4].as.number;
    queue(instance, edit);
    return gd_int((int64_t)edit.id);
}

static GdValue remove_item(void *instance, const GdValue *arguments)
{
    return queue(instance, (NsEdit){NS_EDIT_REMOVE, .id = (uint64_t)arguments[0].as.whole});
}

static GdValue start(void *instance, const GdValue *arguments)
{
    NsBaker *self = instance;
    NavError *error = &self->base.error;
    NavSettings settings = nav_settings_defaults();
    return gd_bool(gd_read_fields(&arguments[0], nav_settings_fields(), &settings, error) == NAV_OK &&
                   nav_settings_check(&settings, error) == NAV_OK &&
                   ns_bake_job_start(&self->job, &settings, gd_unsigned(&arguments[1]), error) == NAV_OK);
}

static GdValue is_baking(void *instance, const GdValue *arguments)
{
    (void)arguments;
    return gd_bool(((NsBaker *)instance)->job.is_running);
}

static GdValue cancel(void *instance, const GdValue *arguments)
{
    (void)arguments;
    ((NsBaker *)instance)->job.is_cancelled = true;
    return GD_NOTHING;
}

static GdValue take_refusals(void *instance, const GdValue *arguments)
{
    (void)arguments;
    NsBakeJob *job = &((NsBaker *)instance)->job;
    ns_bake_job_wait(job);
    GdValue refusals = gd_new(GD_DICTIONARY);
    for (size_t i = 0; i < job->refusals.count; i++)
        gd_put_at(&refusals, gd_int((int64_t)job->refusals.items[i].id),
                  gd_string(job->refusals.items[i].error.message));
    job->refusals.count = 0;
    return refusals;
}

/* A clearance is measured along the floor, but what is to blame may be above that. */
static NavVec3 find_point_on_culprit(const NavFinding *finding)
{
    NavVec3 point = finding->place;
    if (finding->reason == NAV_REASON_CLEARANCE && finding->brink == NAV_BRINK_CEILING)
        point.y += finding->brink_value;
    else if (finding->reason == NAV_REASON_CLEARANCE &&
             (finding->brink == NAV_BRINK_WALL || finding->brink == NAV_BRINK_STEP))
        point.y += 0.05;
    return point;
}

/* An `object` of 0 is one that was kept from the baker. The result is empty if the last bake failed. */
static GdValue survey(void *instance, const GdValue *arguments)
{
    NsBaker *self = instance;
    NavFinding *finding = &self->finding;
    NavVec3 point = gd_point(&arguments[0]);
    *finding = (NavFinding){sizeof *finding, NAV_REASON_NOT_STATIC, .position = point, .place = point};
    ns_bake_job_wait(&self->job);
    NavSurvey *made = NULL;
    bool is_found =
        self->job.mesh &&
        (arguments[2].as.whole == 0 ||
         (gd_check(self, nav_survey_create(self->job.baker, self->job.mesh, &made, &self->base.error)) &&
          gd_check(self, nav_survey_face(made, point, gd_point(&arguments[1]),
                                         (uint64_t)arguments[2].as.whole, finding, &self->base.error))));
    nav_survey_destroy(made);
    if (!is_found)
        return GD_NOTHING;
    GdValue result = gd_new(GD_DICTIONARY);
    gd_put(&result, "walkable", gd_bool(finding->reason == NAV_REASON_NONE));
    gd_put(&result, "position", gd_vector(finding->position));
    gd_put(&result, "place", gd_vector(finding->place));
    gd_put(&result, "area", gd_int(finding->area));
    gd_put(&result, "culprit", gd_int((int64_t)finding->culprit));
    gd_put(&result, "on_culprit", gd_vector(find_point_on_culprit(finding)));
    return result;
}

/* The sentence for the last survey. */
static GdValue describe(void *instance, const GdValue *arguments)
{
    NsBaker *self = instance;
    ns_bake_job_wait(&self->job);
    if (!self->job.mesh || self->finding.size == 0)
        return GD_NOTHING;
    char *culprit = gd_text(&arguments[0]), *area = gd_text(&arguments[2]), text[512];
    NavWording wording = {sizeof wording, culprit,
                          arguments[1].as.flag ? NAV_CULPRIT_VOLUME : NAV_CULPRIT_OBJECT, .area = area};
    NavSettings settings = nav_settings_defaults();
    nav_mesh_get_settings(self->job.mesh, &settings);
    nav_finding_describe(&self->finding, &settings, &wording, text, sizeof text);
    free(culprit);
    free(area);
    return gd_string(text);
}

static void clear(void *instance)
{
    ns_bake_job_clear(&((NsBaker *)instance)->job);
}

static const GdMethod methods[] = {
    {"add_geometry", add_geometry, GD_INT, {{"surfaces", GD_ARRAY}}},
    {"remove_geometry", remove_geometry, GD_NIL, {{"geometry", GD_INT}}},
    {"set_object",
     set_object,
     GD_NIL,
     {{"id", GD_INT},
      {"geometry", GD_INT},
      {"transform", GD_TRANSFORM},
      {"area", GD_INT},
      {"is_volume", GD_BOOL}}},
    {"set_link",
     set_link,
     GD_INT,
     {{"name", GD_STRING},
      {"start", GD_VECTOR3},
      {"end", GD_VECTOR3},
      {"cost", GD_FLOAT},
      {"flags", GD_INT}}},
    {"set_door",
     set_door,
     GD_INT,
     {{"name", GD_STRING},
      {"transform", GD_TRANSFORM},
      {"state", GD_INT},
      {"key", GD_STRING},
      {"open_time", GD_FLOAT}}},
    {"remove", remove_item, GD_NIL, {{"id", GD_INT}}},
    {"start", start, GD_BOOL, {{"settings", GD_DICTIONARY}, {"threads", GD_INT}}},
    {"is_baking", is_baking, GD_BOOL},
    {"cancel", cancel, GD_NIL},
    {"take_refusals", take_refusals, GD_DICTIONARY},
    {"survey", survey, GD_DICTIONARY, {{"point", GD_VECTOR3}, {"normal", GD_VECTOR3}, {"object", GD_INT}}},
    {"describe", describe, GD_STRING, {{"culprit", GD_STRING}, {"is_volume", GD_BOOL}, {"area", GD_STRING}}},
    {"get_error", gd_get_error, GD_STRING},
    {0},
};

static const GdConstant constants[] = {
    {"LinkFlag", "LINK_ONE_WAY", NAV_LINK_ONE_WAY},
    {"LinkFlag", "LINK_OFF", NAV_LINK_OFF},
    {0},
};

const GdClass ns_baker_class = {"NavsmithBaker", sizeof(NsBaker), clear, methods, constants};
