/* Jobs, and the calls of bench.h that are about their parameters, errors and memory. */
#include "module/job.h"

#include "results/record.h"

#include <math.h>

host_job *job_new(const wb_array_info *arrays, const param *of_world, const param *of_spec,
                  json_t *params) {
    size_t bytes = 1;
    for (const wb_array_info *info = arrays; info->name; info++)
        bytes = MAX(bytes, info->offset + sizeof(wb_array));
    host_job *h = g_new(host_job, 1);
    *h = (host_job){{g_malloc0(bytes), .options = wb_default_options()},
                    arrays,
                    {of_world, of_spec},
                    json_incref(params),
                    .stream = second_random_from(params)};
    /* So it does not repeat the choices of a spec that has a stream of its own. */
    h->stream.state = random_next(&h->stream);
    return h;
}

void job_free(host_job *h) {
    if (!h->is_borrowed) {
        bundle_clear(&h->inputs);
        bundle_clear(&h->answers);
        bundle_clear(&h->outputs);
    }
    json_decref(h->params);
    json_decref(h->report);
    g_clear_error(&h->error);
    g_free(h->job.arrays);
    g_free(h);
}

static const json_t *value_of(const wb_job *job, const char *name) {
    const json_t *value = json_object_get(job_params(job), name);
    if (!value)
        g_error("there is no parameter %s", name);
    return value;
}

double wb_number(const wb_job *job, const char *name) {
    return json_number_value(value_of(job, name));
}

const char *wb_text(const wb_job *job, const char *name) {
    return json_string_value(value_of(job, name));
}

int wb_choice(const wb_job *job, const char *name) {
    const param *const *lists = host_of(job)->declared;
    const param *list = param_find(lists[1], name) ? lists[1] : lists[0];
    if (!param_find(list, name) || !param_find(list, name)->choices)
        g_error("there is no parameter %s with choices", name);
    return param_choice(list, job_params(job), name);
}

uint64_t wb_random(wb_job *job) {
    return random_next(&host_of(job)->stream);
}

bool wb_fail(wb_job *job, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (*job_error(job))
        g_prefix_error(job_error(job), "%s", text);
    else
        set_error(job_error(job), "%s", text);
    return false;
}

bool wb_succeeded(wb_job *job, wb_status status) {
    return status == WB_OK || wb_fail(job, "%s", wb_status_text(status));
}

bool job_conclude(host_job *h, bool is_fine, GError **error) {
    if (!is_fine)
        set_error(error, "%s", h->error ? h->error->message : "the spec gives no reason");
    g_clear_error(&h->error);
    return is_fine;
}

void wb_report(wb_job *job, const char *name, double value, const char *unit) {
    json_t *report = host_of(job)->report;
    const bool is_whole = value == floor(value) && fabs(value) < 0x1p53;
    if (json_is_array(report))
        json_array_append_new(report, metric_new(name, value, unit));
    else
        json_object_set_new(report, name,
                            is_whole ? json_integer((json_int_t)value) : json_real(value));
}

bool job_summarize(wb_job *job, json_t *members) {
    return json_object_update_new(host_of(job)->report, members) == 0;
}

bundle *job_bundle_of(host_job *h, const wb_array_info *info) {
    if (info->flags & WB_INPUT)
        return &h->inputs;
    return info->flags & WB_ANSWER ? &h->answers : &h->outputs;
}

bool job_bind(host_job *h) {
    for (const wb_array_info *info = h->arrays; info->name; info++) {
        const array *held = bundle_find(job_bundle_of(h, info), info->name);
        array *bound = job_array(h, info);
        *bound = held ? *held : (array){.item_bytes = info->item_bytes};
        if (bound->item_bytes != info->item_bytes)
            return wb_fail(&h->job, "the array %s has items of %zu bytes, and is declared with %zu",
                           info->name, bound->item_bytes, info->item_bytes);
        bound->name = info->name;
        bound->type = info->type;
        if (!h->is_borrowed)
            bound->stride = bound->columns;
    }
    return true;
}

static const wb_array_info *info_of(const host_job *h, const wb_array *member) {
    for (const wb_array_info *info = h->arrays; info->name; info++)
        if (job_array(h, info) == member)
            return info;
    g_error("an array is not among the job's own");
}

bool job_adopt(wb_job *job, wb_array *made, array *from) {
    host_job *h = host_of(job);
    g_assert(!h->is_borrowed);
    const wb_array_info *info = info_of(h, made);
    bundle *b = job_bundle_of(h, info);
    array *place = bundle_find(b, info->name);
    if (!place && b->count == BUNDLE_MAX_ARRAYS)
        return wb_fail(job, "there are more than the limit of %d arrays", BUNDLE_MAX_ARRAYS);
    place = place ? place : &b->arrays[b->count++];
    free(place->data);
    *place = *from;
    place->name = info->name;
    from->data = nullptr;
    return job_bind(h);
}

/* Workers give the outputs their memory, but `solve` has no worker. */
bool wb_make(wb_job *job, wb_array *made, size_t rows, size_t columns) {
    host_job *h = host_of(job);
    if (h->is_borrowed)
        return wb_fail(job, "arrays are made in prepare, answer or solve");
    const wb_array_info *info = info_of(h, made);
    const double bytes = (double)rows * (double)columns * (double)info->item_bytes;
    if (!bundle_admits(&h->inputs,
                       bytes + (double)(bundle_bytes(&h->answers) + bundle_bytes(&h->outputs)),
                       &h->error))
        return false;
    if (info->flags & WB_OUTPUT && !job->is_solving)
        return job_adopt(job, made,
                         &(array){nullptr, rows, columns, .item_bytes = info->item_bytes});
    g_auto(bundle) fresh = {};
    array *added = bundle_add(&fresh, rows, columns, info->item_bytes, &h->error);
    if (added && !(info->flags & WB_OUTPUT))
        memset(added->data, 0, array_bytes(added));
    return added && job_adopt(job, made, added);
}

bool job_make_copy(wb_job *job, wb_array *made, GArray *elements) {
    g_auto(bundle) fresh = {};
    array *added = bundle_add_copy(&fresh, elements, job_error(job));
    return added && job_adopt(job, made, added);
}
