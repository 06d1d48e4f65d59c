#include "plan/memory.h"

#include "machine/system.h"

/* Less is not worth a look at the system's files. */
constexpr double ALWAYS_AT_HAND = 32 << 20;

static bool is_at_hand(const char *job, double needed, GError **error) {
    const char *limit = nullptr;
    const double available = needed < ALWAYS_AT_HAND ? needed : system_memory_left(&limit);
    if (needed <= available)
        return true;
    g_autofree char *more = g_format_size((guint64)MIN(needed, 1e19));
    g_autofree char *less = g_format_size((guint64)available);
    return fail(error, "%s needs at least %s of memory, and %s is %s", job, more, limit, less);
}

static double bytes_of_one_call(const plan_group *group, double world_bytes) {
    return world_bytes * (1 + group->spec->output_factor);
}

/* There is the shared copy, and a worker's own. */
static bool admits_run(const void *user, double bytes, double passing, GError **error) {
    const plan_group *group = user;
    g_autofree char *job = g_strconcat(group->spec->name, " on ", group->scene,
                                       *group->mode ? " with " : "", group->mode, nullptr);
    return is_at_hand(job, MAX(2 * bytes_of_one_call(group, bytes), bytes + passing), error);
}

static bool admits_solving(const void *user, double bytes, double passing, GError **error) {
    const plan_group *group = user;
    return is_at_hand(group->spec->name, MAX(bytes_of_one_call(group, bytes), bytes + passing),
                      error);
}

static bool admits_saving(const void *, double bytes, double passing, GError **error) {
    return is_at_hand("the world", bytes + passing, error);
}

size_guard memory_guard_to_run(const plan_group *group) {
    return (size_guard){admits_run, group};
}

size_guard memory_guard_to_solve(const plan_group *group) {
    return (size_guard){admits_solving, group};
}

size_guard memory_guard_to_save(void) {
    return (size_guard){admits_saving, nullptr};
}

bool memory_fits_plan(const GPtrArray *plan, GError **error) {
    for (guint i = 0; i < plan->len; i++) {
        const plan_group *group = plan->pdata[i];
        double bytes = 0;
        if (group->source->generate &&
            !group->source->kind->measure(group->params, &bytes, error)) {
            g_prefix_error(error, "%s: ", group->world);
            return false;
        }
        if (!admits_run(group, bytes, 0, error))
            return false;
    }
    return true;
}
