/* The spec `portals` for the harness. A call takes every frame of the tour. */
#include "results/record.h"
#include "specs/portals/portals.h"

#include <stdlib.h>

static const param params[] = {
    TOUR_PARAMS,
    {"depth", PARAM_CHOICE, "reversed", "1 / distance, or OpenGL's from 0.1 to 1000",
     .choices = PARAM_CHOICES("reversed", "opengl")},
    HEIGHT_PARAM,
    {0},
};

/* `bin` and `resolve` go on from an earlier step, so each frame has a finder of its own. */
typedef struct frame {
    wb_portal_finder *finder;
    wb_visible visible;
    wb_portal_buffers buffers;
} frame;

typedef struct session {
    spec_setup setup;
    const array *tour;
    size_t frame_count, pixels;
    frame *frames;
    uint32_t *ids;
    wb_status trouble; /* of an untimed step, for the next run to return */
    bool is_ready;
} session;

static bool has_phase(const wb_kernel *kernel, const char *phase) {
    return g_str_equal(phase, "resolve") ||
           (!kernel->device &&
            (g_str_equal(phase, "frame") || kernel->features & WB_PORTALS_TILES));
}

static bool prepare(const json_t *values, const world_kind *kind, bundle *world, GError **error) {
    g_auto(bundle) tour = {};
    if (!scene_tour(values, kind, world, &tour, error))
        return false;
    if (json_text_is(values, "depth", "opengl"))
        tour_use_opengl_depth(&tour);
    for (size_t i = 0; i < tour.count; i++)
        world->arrays[world->count++] = tour.arrays[i];
    tour.count = 0;
    return true;
}

static void close_session(void *opened) {
    session *s = opened;
    for (size_t i = 0; i < s->frame_count; i++)
        wb_portals_destroy(s->frames[i].finder);
    g_free(s->frames);
    free(s->ids);
    g_free(s);
}

static void *open_session(const spec_setup *setup, GError **error) {
    const array *tour = tour_of(setup->worlds);
    const array *depths = &tour[TOUR_DEPTHS];
    uint32_t *ids = setup->allocate(array_bytes(depths), &setup->options, error);
    return ids ? g_memdup2(&(session){*setup, tour, depths->rows, depths->columns,
                                      g_new0(frame, depths->rows), .ids = ids},
                           sizeof(session))
               : nullptr;
}

static wb_status create(void *opened) {
    session *s = opened;
    return portals_open(&s->setup.options, s->tour, &s->frames->finder);
}

static size_t portals(const void *opened) {
    return ((const session *)opened)->tour[TOUR_PORTALS].rows;
}

static size_t portal_bytes(const void *opened) {
    return portals(opened) * sizeof(wb_portal);
}

static size_t frames(const void *opened) {
    return ((const session *)opened)->frame_count;
}

static size_t pixels(const void *opened) {
    return frames(opened) * ((const session *)opened)->pixels;
}

static size_t pixel_bytes(const void *opened) {
    return pixels(opened) * (sizeof(float) + sizeof(uint32_t));
}

static wb_portal_images images_of(const session *s, size_t i) {
    return (wb_portal_images){depths_of(s->tour, i), .ids = s->ids + i * s->pixels};
}

static wb_status build(void *opened, size_t) {
    const session *s = opened;
    return wb_portals_build(s->frames->finder, s->tour[TOUR_PORTALS].data, portals(s));
}

static wb_status walk(void *opened, size_t) {
    session *s = opened;
    for (size_t i = 0; i < s->frame_count && s->trouble == WB_OK; i++)
        s->trouble =
            wb_portals_walk(s->frames[i].finder, view_of(s->tour, i), &s->frames[i].visible);
    return s->trouble;
}

static wb_status bin(void *opened, size_t) {
    session *s = opened;
    for (size_t i = 0; i < s->frame_count && s->trouble == WB_OK; i++)
        s->trouble = wb_portals_bin(s->frames[i].finder, &s->frames[i].buffers);
    return s->trouble;
}

static wb_status resolve(void *opened, size_t) {
    session *s = opened;
    for (size_t i = 0; i < s->frame_count && s->trouble == WB_OK; i++)
        s->trouble = wb_portals_resolve(s->frames[i].finder, (wb_portal_images[]){images_of(s, i)});
    return s->trouble;
}

static wb_status whole_frames(void *opened, size_t) {
    session *s = opened;
    for (size_t i = 0; i < s->frame_count && s->trouble == WB_OK; i++)
        s->trouble = wb_portals_frame(s->frames->finder, view_of(s->tour, i),
                                      (wb_portal_images[]){images_of(s, i)});
    return s->trouble;
}

static void step_once(void *opened, size_t world) {
    session *s = opened;
    if (s->is_ready)
        return;
    s->is_ready = true;
    for (size_t i = 1; i < s->frame_count && s->trouble == WB_OK; i++)
        s->trouble = portals_open(&s->setup.options, s->tour, &s->frames[i].finder);
    if (walk(s, world) == WB_OK)
        s->trouble = bin(s, world);
}

static void empty_finder(void *opened) {
    session *s = opened;
    s->trouble = wb_portals_build(s->frames->finder, nullptr, 0);
}

static void forget_visible(void *opened) {
    const session *s = opened;
    for (size_t i = 0; i < s->frame_count; i++)
        s->frames[i].visible = (wb_visible){};
}

static void spoil_lists(void *opened) {
    const session *s = opened;
    for (size_t i = 0; i < s->frame_count && s->trouble == WB_OK; i++)
        memset((void *)s->frames[i].buffers.items, 0xDB,
               s->frames[i].buffers.item_count * sizeof(uint32_t));
}

static void spoil_ids(void *opened) {
    memset(((session *)opened)->ids, 0xDB, pixels(opened) * sizeof(uint32_t));
}

static bool check_steps(void *opened, const bundle *answer, GError **error) {
    session *s = opened;
    for (size_t i = 0; i < s->frame_count; i++) {
        const frame *f = &s->frames[i];
        if (!portals_check_visible(crossings_of(answer, i), view_of(s->tour, i), &f->visible,
                                   error) ||
            !portals_check_lists(crossings_of(answer, i), &f->visible, &f->buffers, error)) {
            g_prefix_error(error, "in frame %zu, ", i + 1);
            return false;
        }
    }
    return true;
}

static bool check_walk(void *opened, const bundle *answer, GError **error) {
    return succeeded(bin(opened, 0), error) && check_steps(opened, answer, error);
}

static bool check_ids(void *opened, const bundle *answer, GError **error) {
    const session *s = opened;
    return portals_check_ids(&answer->arrays[PORTAL_IDS], s->ids, view_of(s->tour, 0)->width,
                             error);
}

static bool check_build(void *opened, const bundle *answer, GError **error) {
    spoil_ids(opened);
    return succeeded(whole_frames(opened, 0), error) && check_ids(opened, answer, error);
}

static json_t *excess(const session *s, double found, double needed, const char *unit) {
    const double count = (double)s->frame_count;
    return json_pack("[oo]", metric_new("listed", found / count, unit),
                     metric_new("excess", (found - needed) / count, unit));
}

static json_t *measure_walk(void *opened, double) {
    const session *s = opened;
    size_t found = 0;
    size_t needed = 0;
    for (size_t i = 0; i < s->frame_count; i++) {
        found += s->frames[i].visible.portal_count;
        needed += count_crossed_portals(crossings_of(s->setup.answers, i));
    }
    return excess(s, (double)found, (double)needed, "portals");
}

static json_t *measure_bin(void *opened, double) {
    const session *s = opened;
    size_t found = 0;
    for (size_t i = 0; i < s->frame_count; i++)
        found += s->frames[i].buffers.item_count;
    return excess(s, (double)found, (double)s->setup.answers->arrays[PORTAL_CROSSINGS].rows,
                  "items");
}

static double least_bytes(const json_t *values, double) {
    return tour_pixels(values) * (sizeof(float) + sizeof(uint32_t));
}

const spec portals_spec = {
    .name = "portals",
    .summary = "find the volume of each pixel by following its ray through portals",
    .world_kinds = {&solids_kind, &plans_kind},
    .default_world = "hallway",
    .params = params,
    .phases = (const spec_phase[]){{"build", "portals", portals, portal_bytes, nullptr, build,
                                    empty_finder, .check = check_build},
                                   {"walk", "frames", frames, portal_bytes, step_once, walk,
                                    forget_visible, check_walk, nullptr, measure_walk},
                                   {"bin", "frames", frames, portal_bytes, step_once, bin,
                                    spoil_lists, check_steps, nullptr, measure_bin},
                                   {"resolve", "pixels", pixels, pixel_bytes, step_once, resolve,
                                    spoil_ids, .check = check_ids},
                                   {"frame", "pixels", pixels, pixel_bytes, nullptr, whole_frames,
                                    spoil_ids, .check = check_ids},
                                   {0}},
    .one_world = true,
    .one_in_solve = "frames",
    .has_phase = has_phase,
    .prepare = prepare,
    .least_bytes = least_bytes,
    .make_answer = portals_make_answer,
    .open = open_session,
    .create = create,
    .close = close_session,
    .solve = portals_solve,
};
