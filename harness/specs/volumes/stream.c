/* The phase `stream`: takes some of a world's sections out, and puts them back, a step at a time.
 */
#include "specs/latency.h"
#include "specs/volumes/volumes.h"

static void finish(streamer *s) {
    for (s->is_done = false; !s->is_done && s->status == WB_OK;)
        s->status = wb_volumes_step(s->index, &s->is_done);
}

static wb_status add_section(streamer *s, wb_volumes all, size_t first, size_t count) {
    const uint32_t start = wb_start_of(all.ends, first);
    g_autofree uint32_t *ends = g_new(uint32_t, count);
    for (size_t i = 0; i < count; i++)
        ends[i] = all.ends[first + i] - start;
    wb_section *section;
    const wb_status status =
        wb_section_create(s->index, &(wb_volumes){all.planes + start, ends, count}, nullptr,
                          (uint32_t)first + 1, &section);
    g_ptr_array_add(s->sections, section);
    wb_section_add(section);
    return status;
}

wb_status streamer_open(streamer *s, const json_t *values, wb_options common, wb_volumes volumes) {
    g_auto(survey) town = {};
    survey_make(volumes, &town, nullptr);
    const wb_volumes_options options = {common, (uint32_t)json_integer_at(values, "step"),
                                        .bounds = town.box, .room_for = (uint32_t)volumes.count};
    *s = (streamer){.sections = g_ptr_array_new()};
    s->status = wb_volumes_create(&options, &s->index);
    const size_t size = (size_t)json_integer_at(values, "section");
    for (size_t first = 0; first < volumes.count && s->status == WB_OK; first += size)
        s->status = add_section(s, volumes, first, MIN(size, volumes.count - first));
    finish(s);
    return s->status;
}

void streamer_close(streamer *s) {
    for (guint i = 0; s->sections && i < s->sections->len; i++) {
        wb_section_remove(s->sections->pdata[i]);
        s->status = WB_OK;
        finish(s);
        /* This fails only if memory ran out, which the case has reported. */
        (void)wb_section_destroy(s->sections->pdata[i]);
    }
    g_clear_pointer(&s->sections, g_ptr_array_unref);
    wb_volumes_destroy(s->index);
}

static size_t streamed(const streamer *s) {
    return (s->sections->len + STREAMED_EVERY - 1) / STREAMED_EVERY;
}

/* What a game does in a frame. */
static void take_step(void *opened, size_t) {
    streamer *s = opened;
    if (s->is_done) {
        const size_t change = s->next_change++ % (2 * streamed(s));
        (change < streamed(s) ? wb_section_remove : wb_section_add)(
            s->sections->pdata[change % streamed(s) * STREAMED_EVERY]);
    }
    s->status = wb_volumes_step(s->index, &s->is_done);
}

size_t streamer_run_half(streamer *s) {
    size_t steps = 0;
    for (const size_t end = s->next_change + streamed(s);
         s->status == WB_OK && (s->next_change < end || !s->is_done); steps++)
        take_step(s, 0);
    return steps;
}

static void stay(void *) {}

json_t *streamer_measure(streamer *s, double seconds) {
    size_t steps = streamer_run_half(s);
    steps += streamer_run_half(s);
    return latency_metrics(&(replay){s, steps, stay, take_step}, seconds);
}
