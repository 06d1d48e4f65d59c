/* Cuts a world down from either end, in steps that halve. Each trial goes through a file, so the
 * one that is kept is known to fail. */
#include "run/shrink.h"

#include "module/job.h"
#include "module/plugins.h"
#include "results/record.h"
#include "run/coordinator.h"
#include "support/files.h"
#include "support/temporaries.h"

constexpr double MOST_SECONDS = 5;

typedef struct shrinker {
    const catalog *kernels;
    plan_group trial;
    const world_kind *kind;
    const char *status;
    GTimer *timer;
    bundle world;
    json_t *failure; /* the record on that world */
} shrinker;

static bool has_time(const shrinker *s) {
    return g_timer_elapsed(s->timer, nullptr) < MOST_SECONDS;
}

/* Keeps the candidate if the kernel fails on it. */
static bool try_world(shrinker *s, bundle *candidate) {
    g_autoptr(inputs) shared = s->kind->save(candidate, s->trial.path, nullptr)
                                   ? inputs_make(&s->trial, nullptr)
                                   : nullptr;
    g_autoptr(json_t) records =
        shared ? coordinator_run(&(coordinator){s->kernels, true, nullptr,
                                                &(progress){.is_silent = true}, nullptr},
                                 &s->trial, shared, nullptr)
               : nullptr;
    const bool fails = json_text_is(json_array_get(records, 0), "status", s->status);
    if (fails) {
        const bundle larger = s->world;
        s->world = *candidate;
        *candidate = larger;
        json_decref(s->failure);
        s->failure = json_incref(json_array_get(records, 0));
    }
    bundle_clear(candidate);
    return fails;
}

static bool try_part(shrinker *s, int axis, size_t first, size_t count) {
    g_auto(bundle) part = {};
    return s->kind->crop(&s->world, axis, first, count, &part) && try_world(s, &part);
}

static void shrink(shrinker *s) {
    size_t steps[] = {s->kind->extent(&s->world, 0) / 2, s->kind->extent(&s->world, 1) / 2};
    for (int axis = 0; (steps[0] || steps[1]) && has_time(s); axis = !axis) {
        const size_t step = steps[axis];
        const size_t left = s->kind->extent(&s->world, axis) - step;
        const bool shrank = step && (try_part(s, axis, 0, left) || try_part(s, axis, step, left));
        steps[axis] = shrank ? MIN(step, left / 2) : step / 2;
    }
}

/* A small world is timed with further seeds, and any of them may be the one. */
static bool find_failing_world(shrinker *s, const plan_group *group, json_int_t seeds) {
    for (json_int_t raised = 0; raised < seeds && has_time(s); raised++) {
        g_autoptr(json_t) params = json_copy(group->params);
        json_object_set_new(params, "seed", json_integer(json_integer_at(params, "seed") + raised));
        g_auto(bundle) world = {};
        if (job_make_world(group->source, group->path, params, &world, nullptr) &&
            try_world(s, &world))
            return true;
    }
    return false;
}

static void add_option(GString *command, const char *option, const char *value) {
    g_autofree char *word = shell_word(value);
    g_string_append_printf(command, " --%s %s", option, word);
}

static char *command_for(const shrinker *s, plan_case failed, const char *path) {
    GString *command = g_string_new("worldbench check");
    static const char *const keys[] = {"spec", "phase", "kernel", "isa"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        add_option(command, keys[i], json_text_at(s->failure, keys[i]));
    g_string_append_printf(command, " --threads %d", failed.threads);
    add_option(command, "world", path);
    for (const param *each = s->trial.spec->params; each && each->name; each++) {
        g_autofree char *value = param_format(json_object_get(s->trial.params, each->name));
        g_autofree char *assignment = g_strconcat(each->name, "=", value, nullptr);
        if (!param_is_default(each, s->trial.params))
            add_option(command, "set", assignment);
    }
    g_autofree char *uri = plugin_uri_of_spec(s->trial.spec);
    g_autofree char *of_spec = uri ? g_filename_from_uri(uri, nullptr, nullptr) : nullptr;
    const char *of_kernel = g_hash_table_lookup(s->kernels->plugin_paths, failed.kernel);
    if (of_spec && g_strcmp0(of_spec, of_kernel) != 0)
        add_option(command, "plugin", of_spec);
    if (of_kernel)
        add_option(command, "plugin", of_kernel);
    return g_string_free(command, FALSE);
}

/* The hash in its name keeps it from replacing any other file. */
static char *keep(const shrinker *s, plan_case failed) {
    g_autofree char *path =
        g_strdup_printf("%s-%.40s-%.8s%s", failed.kernel->spec, failed.kernel->name,
                        json_text_at(s->failure, "world_hash"), s->kind->extension);
    g_strcanon(path, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "-.", '_');
    g_autoptr(GError) error = nullptr;
    if (!s->kind->save(&s->world, path, &error))
        return g_strconcat("cannot save a failing world: ", error->message, nullptr);
    g_autofree char *absolute = g_canonicalize_filename(path, nullptr);
    g_autofree char *command = command_for(s, failed, absolute);
    return g_strdup_printf("%s also fails on %s (%s): %s. To see it again: %s", failed.kernel->name,
                           path, json_text_at(s->failure, "world_shape"),
                           json_text_at(s->failure, "reason"), command);
}

char *shrink_failure(const catalog *kernels, const plan_group *group, plan_case failed,
                     const json_t *record) {
    const world_kind *kind = group->source->kind;
    if (!kind->crop)
        return nullptr;
    const size_t temporaries_before = temporaries_count();
    g_autofree char *folder = temporaries_make_folder(nullptr);
    if (!folder)
        return nullptr;
    g_autofree char *path = g_strconcat(folder, "/world", kind->extension, nullptr);
    temporaries_note(path);
    g_autoptr(GArray) cases = g_array_new(FALSE, FALSE, sizeof failed);
    g_autoptr(GTimer) timer = g_timer_new();
    g_autoptr(json_t) params = json_object();
    for (const param *each = group->spec->params; each && each->name; each++)
        json_object_set(params, each->name, json_object_get(group->params, each->name));
    shrinker s = {kernels, *group, kind, json_text_at(record, "status"), .timer = timer};
    s.trial.source = world_reader_of(kind);
    for (const param *each = s.trial.source->params; each && each->name; each++)
        if (!json_object_get(params, each->name))
            json_object_set_new(params, each->name, param_default(each, params));
    s.trial.path = path;
    s.trial.params = params;
    s.trial.cases = g_array_append_val(cases, failed);
    char *message = nullptr;
    if (find_failing_world(&s, group, json_integer_at(record, "worlds_rotated"))) {
        shrink(&s);
        message = keep(&s, failed);
    }
    temporaries_remove_above(temporaries_before);
    bundle_clear(&s.world);
    json_decref(s.failure);
    return message;
}
