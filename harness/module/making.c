/* From a world's source and parameters to a job's inputs and answers. */
#include "module/job.h"

/* The rest of the program reads a built-in kind's arrays by their places, and trusts their ends. */
static bool put_in_order(const world_kind *kind, host_job *h, bundle *world) {
    for (const char *const *name = kind->arrays; *name; name++) {
        array *made = bundle_find(&h->inputs, *name);
        if (!made && name - kind->arrays < (kind == &grid_kind ? 1 : 2))
            return wb_fail(&h->job, "a %s needs the array %s", kind->title, *name);
        if (!made)
            break;
        const uint32_t *ends = made->data;
        for (size_t i = 0; g_str_has_suffix(*name, "_ends") && i < made->rows; i++)
            if (made->item_bytes != sizeof *ends || ends[i] < wb_start_of(ends, i) ||
                ends[i] > world->arrays[world->count - 1].rows)
                return wb_fail(&h->job, "%s must rise, and stay within its list", *name);
        world->arrays[world->count++] = *made;
        made->data = nullptr;
    }
    for (array *a = h->inputs.arrays; a < h->inputs.arrays + h->inputs.count; a++) {
        if (a->data)
            world->arrays[world->count++] = *a;
        a->data = nullptr;
    }
    return true;
}

bool job_make_world(const world_source *source, const char *path, json_t *params, bundle *world,
                    GError **error) {
    const wb_generator *generator = source->module;
    if (!generator)
        return world_make(source, path, params, world, error);
    g_autoptr(host_job) h = job_new(generator->arrays, generator->params, nullptr, params);
    h->inputs.guard = world->guard;
    h->stream = random_from(params);
    return job_conclude(h,
                        (generator->generate(&h->job) && put_in_order(source->kind, h, world)) ||
                            wb_fail(&h->job, "%s: ", source->name),
                        error);
}

static bool call_if_given(bool (*callback)(wb_job *), host_job *h) {
    return !callback || (callback(&h->job) && job_bind(h));
}

host_job *job_make(const job_request *r, GError **error) {
    g_autoptr(host_job) h = job_new(r->spec->arrays, r->source->params, r->spec->params, r->params);
    h->kind = r->source->kind;
    h->inputs.guard = r->guard;
    h->job.is_solving = r->is_solving;
    const wb_edge_case *edge = r->edge ? r->edge : &(wb_edge_case){};
    const bool is_prepared = job_make_world(r->source, r->path, r->params, &h->inputs, &h->error) &&
                             job_bind(h) && call_if_given(edge->alter_world, h) &&
                             call_if_given(r->spec->prepare, h) &&
                             call_if_given(edge->alter_inputs, h);
    const bool is_made = is_prepared && (r->is_solving || call_if_given(r->spec->answer, h) ||
                                         wb_fail(&h->job, "%s: ", r->path));
    return job_conclude(h, is_made, error) ? g_steal_pointer(&h) : nullptr;
}
