#include "run/memory.h"

#include "machine/system.h"

/* Less is not worth a look at the system's files. */
constexpr double ALWAYS_AT_HAND = 32 << 20;

bool memory_fits(const plan_group *group, double world_bytes, GError **error) {
    /* The shared copy and a worker's own. */
    const double needed = 2 * (world_bytes + group->spec->least_bytes(group->params, world_bytes));
    const char *limit = nullptr;
    const double available = needed < ALWAYS_AT_HAND ? needed : system_memory_left(&limit);
    if (needed <= available)
        return true;
    g_autofree char *more = g_format_size((guint64)MIN(needed, 1e19));
    g_autofree char *less = g_format_size((guint64)available);
    return fail(error, "%s on %s%s%s needs at least %s of memory, and %s is %s", group->spec->name,
                group->scene, *group->mode ? " with " : "", group->mode, more, limit, less);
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
        if (!memory_fits(group, bytes, error))
            return false;
    }
    return true;
}
