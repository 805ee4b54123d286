/* The entry point: registers the classes, and carries calls over to their methods. */
#include "classes.h"

#include <stdlib.h>
#include <string.h>

#include "bake-job.h"

#define NOTIFICATION_HASH 4023243586

enum {
    NOTIFICATION_POSTINITIALIZE = 0,
    METHOD_NORMAL = 1,
    USAGE_DEFAULT = 6,
};

static const GdClass *const classes[] = {&ns_baker_class, &ns_mesh_class, &ns_query_class, &ns_crowd_class};

#define CLASS_COUNT (sizeof classes / sizeof(const GdClass *))

bool gd_check(void *instance, NavStatus status)
{
    const GdInstance *self = instance;
    if (status != NAV_OK)
        gd.print_error(self->error.message, self->class->name, "Navsmith", 0, false);
    return status == NAV_OK;
}

GdValue gd_get_error(void *instance, const GdValue *arguments)
{
    (void)arguments;
    return gd_string(((const GdInstance *)instance)->error.message);
}

static size_t count_arguments(const GdMethod *method)
{
    size_t count = 0;
    while (count < GD_MOST_ARGUMENTS && method->arguments[count].name)
        count++;
    return count;
}

static GdValue run(const GdMethod *method, void *instance, GdValue *arguments, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (arguments[i].type != GD_OBJECT || !arguments[i].as.object)
            continue;
        GdInstance *other = gd.object_get_instance_binding(arguments[i].as.object, gd.library, NULL);
        arguments[i].as.object = other && other->class == method->arguments[i].class ? other : NULL;
    }
    GdValue result = instance ? method->call(instance, arguments) : GD_NOTHING;
    return result.type == GD_NIL ? gd_new(method->result) : result;
}

/* The engine has checked the types. Its values can be moved as bytes. */
static void call_typed(const void *user, void *instance, const void *const *given, void *result)
{
    const GdMethod *method = user;
    GdValue arguments[GD_MOST_ARGUMENTS];
    size_t count = count_arguments(method);
    for (size_t i = 0; i < count; i++) {
        arguments[i] = (GdValue){method->arguments[i].type, {.object = NULL}};
        if (given[i])
            memcpy(&arguments[i].as, given[i], gd_type_size(arguments[i].type));
    }
    GdValue value = run(method, instance, arguments, count), old = {value.type, {0}};
    if (value.type == GD_NIL)
        return;
    memcpy(&old.as, result, gd_type_size(value.type));
    memcpy(result, &value.as, gd_type_size(value.type));
    gd_clear(&old);
}

static void call(const void *user, void *instance, const GdVariant *const *given, int64_t given_count,
                 GdVariant *result, GdCallError *error)
{
    const GdMethod *method = user;
    size_t count = count_arguments(method), read = 0;
    if (given_count != (int64_t)count) {
        *error = (GdCallError){given_count < (int64_t)count ? GD_CALL_TOO_FEW : GD_CALL_TOO_MANY, 0,
                               (int32_t)count};
        return;
    }
    GdValue arguments[GD_MOST_ARGUMENTS];
    while (read < count && gd_from_variant(given[read], method->arguments[read].type, &arguments[read]))
        read++;
    if (read == count)
        gd_to_variant(run(method, instance, arguments, count), result);
    else
        *error = (GdCallError){GD_CALL_BAD_ARGUMENT, (int32_t)read, (int32_t)method->arguments[read].type};
    while (read > 0)
        gd_clear(&arguments[--read]);
}

/* Also for an object that outlives a reload of the extension, and starts afresh. */
static void *attach(const void *user, void *object)
{
    static const GdBindingHooks no_hooks;
    const GdClass *class = user;
    GdInstance *instance = calloc(1, class->size);
    if (instance) {
        instance->class = class;
        gd.object_set_instance_binding(object, gd.library, instance, &no_hooks);
    }
    return instance;
}

static void *create(const void *user, bool wants_notification)
{
    GdValue names[] = {gd_name("RefCounted"), gd_name(((const GdClass *)user)->name), gd_name("Object"),
                       gd_name("notification")};
    void *object = gd.classdb_construct_object2(&names[0].as), *instance = attach(user, object);
    if (instance)
        gd.object_set_instance(object, &names[1].as, instance);
    if (wants_notification)
        gd.object_method_bind_ptrcall(
            gd.classdb_get_method_bind(&names[2].as, &names[3].as, NOTIFICATION_HASH), object,
            (const void *[]){&(int64_t){NOTIFICATION_POSTINITIALIZE}, &(bool){false}}, NULL);
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        gd_clear(&names[i]);
    return object;
}

static void destroy(const void *user, void *instance)
{
    if (instance)
        ((const GdClass *)user)->clear(instance);
    free(instance);
}

static void register_method(const GdValue *class_name, const GdMethod *method)
{
    /* The result comes after the arguments. */
    size_t count = count_arguments(method);
    GdValue name = gd_name(method->name), no_hint = gd_string(""), names[GD_MOST_ARGUMENTS + 1][2];
    GdPropertyInfo infos[GD_MOST_ARGUMENTS + 1];
    int32_t metadata[GD_MOST_ARGUMENTS] = {0};
    for (size_t i = 0; i <= count; i++) {
        GdArgument argument = i < count ? method->arguments[i] : (GdArgument){"", method->result, NULL};
        names[i][0] = gd_name(argument.name);
        names[i][1] = gd_name(argument.class ? argument.class->name : "");
        infos[i] =
            (GdPropertyInfo){argument.type, &names[i][0].as, &names[i][1].as, 0, &no_hint.as, USAGE_DEFAULT};
    }
    GdMethodInfo info = {&name.as,
                         method,
                         call,
                         call_typed,
                         METHOD_NORMAL,
                         method->result != GD_NIL,
                         &infos[count],
                         .argument_count = (uint32_t)count,
                         .arguments = infos,
                         .argument_metadata = metadata};
    gd.classdb_register_extension_class_method(gd.library, &class_name->as, &info);
    for (size_t i = 0; i <= count; i++) {
        gd_clear(&names[i][0]);
        gd_clear(&names[i][1]);
    }
    gd_clear(&name);
    gd_clear(&no_hint);
}

static void register_class(const GdClass *class)
{
    GdValue name = gd_name(class->name), parent = gd_name("RefCounted");
    GdClassInfo info = {
        .is_exposed = true, .create = create, .destroy = destroy, .recreate = attach, .user = class};
    gd.classdb_register_extension_class5(gd.library, &name.as, &parent.as, &info);
    for (const GdMethod *method = class->methods; method->name; method++)
        register_method(&name, method);
    for (const GdConstant *constant = class->constants; constant && constant->name; constant++) {
        GdValue group = gd_name(constant->group), own = gd_name(constant->name);
        gd.classdb_register_extension_class_integer_constant(gd.library, &name.as, &group.as, &own.as,
                                                             constant->value, false);
        gd_clear(&group);
        gd_clear(&own);
    }
    gd_clear(&name);
    gd_clear(&parent);
}

static void start(void *user, int32_t level)
{
    (void)user;
    for (size_t i = 0; level == GD_LEVEL_SCENE && i < CLASS_COUNT; i++)
        register_class(classes[i]);
}

static void stop(void *user, int32_t level)
{
    (void)user;
    if (level != GD_LEVEL_SCENE)
        return;
    /* Their code is about to be unmapped. */
    ns_bake_jobs_stop_all();
    for (size_t i = CLASS_COUNT; i-- > 0;) {
        GdValue name = gd_name(classes[i]->name);
        gd.classdb_unregister_extension_class(gd.library, &name.as);
        gd_clear(&name);
    }
}

NAV_EXPORT bool navsmith_godot_start(GdLookUp look_up, void *library, GdInitialization *initialization);

bool navsmith_godot_start(GdLookUp look_up, void *library, GdInitialization *initialization)
{
    *initialization = (GdInitialization){GD_LEVEL_SCENE, NULL, start, stop};
    return gd_values_start(look_up, library);
}
