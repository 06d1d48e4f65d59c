/* The phase `stream`: takes some of a world's sections out, and puts them back, a step at a time.
 */
#include "specs/volumes/volumes.h"

static wb_status finish_changes(volumes_state *s) {
    wb_status status = WB_OK;
    for (s->is_done = false; !s->is_done && status == WB_OK;)
        status = wb_volumes_step(s->index, &s->is_done);
    return status;
}

static wb_status add_section(wb_job *job, size_t first, size_t count) {
    const volumes_state *s = job->state;
    const int32_t *priorities = ((volumes_arrays *)job->arrays)->priorities.data;
    const wb_volumes all = scene_volumes(job);
    const uint32_t start = wb_start_of(all.ends, first);
    g_autofree uint32_t *ends = g_new(uint32_t, count);
    for (size_t i = 0; i < count; i++)
        ends[i] = all.ends[first + i] - start;
    wb_section *section;
    const wb_status status =
        wb_section_create(s->index, &(wb_volumes){all.planes + start, ends, count},
                          priorities ? priorities + first : nullptr, (uint32_t)first + 1, &section);
    g_ptr_array_add(s->sections, section);
    wb_section_add(section);
    return status;
}

void stream_destroy_sections(volumes_state *s) {
    for (guint i = 0; s->sections && i < s->sections->len; i++) {
        wb_section_remove(s->sections->pdata[i]);
        /* These fail only if memory ran out, which the case has reported. */
        (void)finish_changes(s);
        (void)wb_section_destroy(s->sections->pdata[i]);
    }
    g_clear_pointer(&s->sections, g_ptr_array_unref);
}

static size_t streamed(const volumes_state *s) {
    return (s->sections->len + STREAMED_EVERY - 1) / STREAMED_EVERY;
}

/* What a game does in a frame. */
wb_status stream_step(wb_job *job, size_t) {
    volumes_state *s = job->state;
    if (s->is_done) {
        const size_t change = s->next_change++ % (2 * streamed(s));
        wb_section *section = s->sections->pdata[change % streamed(s) * STREAMED_EVERY];
        (change < streamed(s) ? wb_section_remove : wb_section_add)(section);
    }
    return wb_volumes_step(s->index, &s->is_done);
}

/* Steps until so many more sections have gone out or come in, and counts the steps. */
static wb_status make_changes(wb_job *job, size_t count, size_t *steps) {
    const volumes_state *s = job->state;
    const size_t end = s->next_change + count;
    wb_status status = WB_OK;
    for (*steps = 0; status == WB_OK && (s->next_change < end || !s->is_done); ++*steps)
        status = stream_step(job, *steps);
    return status;
}

wb_status stream_run(wb_job *job) {
    return make_changes(job, 2 * streamed(job->state), &job->count);
}

/* The index is made afresh, since its options depend on the world. One run counts the steps. */
wb_status stream_setup(wb_job *job) {
    volumes_state *s = job->state;
    const wb_volumes volumes = scene_volumes(job);
    g_auto(survey) all = {};
    survey_make(volumes, &all, nullptr);
    const wb_volumes_options options = {job->options, (uint32_t)wb_number(job, "step"),
                                        .bounds = all.box, .room_for = (uint32_t)volumes.count};
    volumes_destroy(job);
    *s = (volumes_state){.sections = g_ptr_array_new()};
    wb_status status = wb_volumes_create(&options, &s->index);
    const size_t size = (size_t)wb_number(job, "section");
    for (size_t first = 0; first < volumes.count && status == WB_OK; first += size)
        status = add_section(job, first, MIN(size, volumes.count - first));
    if (status == WB_OK && (status = finish_changes(s)) == WB_OK)
        status = stream_run(job);
    job->items = job->count;
    return status;
}

bool stream_check(wb_job *job) {
    const volumes_arrays *a = job->arrays;
    size_t steps;
    return volumes_check_index(job, &a->right_ids) &&
           wb_succeeded(job, make_changes(job, streamed(job->state), &steps)) &&
           volumes_check_index(job, &a->right_ids_without) &&
           wb_succeeded(job, make_changes(job, streamed(job->state), &steps));
}
