/* The spec `portals`: its parameters, arrays and phases. A call takes every frame of the tour. */
#include "specs/portals/portals.h"

static const param params[] = {
    TOUR_PARAMS,
    {"depth", WB_PARAM_CHOICE, "reversed", "1 / distance, or OpenGL's from 0.1 to 1000",
     .choices = WB_CHOICES("reversed", "opengl")},
    HEIGHT_PARAM,
    {0},
};

static const wb_array_info arrays[] = {
    SCENE_ARRAYS(portals_arrays),
    WB_ARRAY(portals_arrays, portals, wb_portal, WB_INPUT),
    WB_ARRAY(portals_arrays, shots, shot, WB_INPUT),
    WB_ARRAY(portals_arrays, depths, float, WB_INPUT | WB_STRIDED),
    WB_ARRAY(portals_arrays, right_ids, uint32_t, WB_ANSWER),
    WB_ARRAY(portals_arrays, crossings, crossing, WB_ANSWER),
    WB_ARRAY(portals_arrays, crossing_ends, uint32_t, WB_ANSWER),
    WB_ARRAY(portals_arrays, ids, uint32_t, WB_OUTPUT | WB_STRIDED),
    {0},
};

static bool prepare(wb_job *job) {
    portals_arrays *a = job->arrays;
    g_auto(bundle) tour = {};
    if (!scene_tour(job, &tour))
        return false;
    if (g_str_equal(wb_text(job, "depth"), "opengl"))
        tour_use_opengl_depth(&tour);
    const size_t frames = job->is_solving ? 1 : tour.arrays[TOUR_SHOTS].rows;
    return job_adopt(job, &a->portals, &tour.arrays[TOUR_PORTALS]) &&
           job_adopt(job, &a->shots, &tour.arrays[TOUR_SHOTS]) &&
           job_adopt(job, &a->depths, &tour.arrays[TOUR_DEPTHS]) &&
           wb_make(job, &a->ids, frames * shot_of(a, 0)->view.height, shot_of(a, 0)->view.width);
}

static wb_status create(wb_job *job) {
    portals_state *s = job->state;
    s->frame_count = (size_t)wb_number(job, "frames");
    s->frames = g_new0(portals_frame, s->frame_count);
    return wb_portals_create(&job->options, &s->frames->finder);
}

static void destroy(wb_job *job) {
    const portals_state *s = job->state;
    for (size_t i = 0; i < s->frame_count; i++)
        wb_portals_destroy(s->frames[i].finder);
    g_free(s->frames);
}

/* Defines a callback that evaluates `call` for each frame `f`, number `i`, until one fails. */
#define FOR_EACH_FRAME(name, call)                                                                 \
    static wb_status name(wb_job *job) {                                                           \
        [[maybe_unused]] const portals_arrays *a = job->arrays;                                    \
        const portals_state *s = job->state;                                                       \
        wb_status status = WB_OK;                                                                  \
        for (size_t i = 0; i < s->frame_count && status == WB_OK; i++) {                           \
            [[maybe_unused]] portals_frame *f = &s->frames[i];                                     \
            status = (call);                                                                       \
        }                                                                                          \
        return status;                                                                             \
    }

FOR_EACH_FRAME(walk, wb_portals_walk(f->finder, &shot_of(a, i)->view, &f->visible))
FOR_EACH_FRAME(bin, wb_portals_bin(f->finder, &f->buffers))
FOR_EACH_FRAME(resolve, wb_portals_resolve(f->finder, (wb_portal_images[]){images_of(a, i)}))
FOR_EACH_FRAME(whole_frames, wb_portals_frame(s->frames->finder, &shot_of(a, i)->view,
                                              (wb_portal_images[]){images_of(a, i)}))

static wb_status build(wb_job *job) {
    const wb_array *portals = &((const portals_arrays *)job->arrays)->portals;
    return wb_portals_build(((portals_state *)job->state)->frames->finder, portals->data,
                            portals->rows);
}

/* Gives each frame a finder, and takes it as far as `bin`. */
static wb_status set_up_frames(wb_job *job) {
    const portals_arrays *a = job->arrays;
    const portals_state *s = job->state;
    wb_status status = WB_OK;
    for (portals_frame *f = s->frames; f < s->frames + s->frame_count; f++)
        if ((!f->finder && (status = wb_portals_create(&job->options, &f->finder)) != WB_OK) ||
            (status = wb_portals_build(f->finder, a->portals.data, a->portals.rows)) != WB_OK)
            return status;
    status = walk(job);
    return status == WB_OK ? bin(job) : status;
}

static wb_status spoil_portals(wb_job *job) {
    return wb_portals_build(((portals_state *)job->state)->frames->finder, nullptr, 0);
}

static wb_status spoil_visible(wb_job *job) {
    const portals_state *s = job->state;
    for (size_t i = 0; i < s->frame_count; i++)
        s->frames[i].visible = (wb_visible){};
    return WB_OK;
}

static wb_status spoil_lists(wb_job *job) {
    const portals_state *s = job->state;
    for (const portals_frame *f = s->frames; f < s->frames + s->frame_count; f++)
        memset((void *)f->buffers.items, WB_POISON, f->buffers.item_count * sizeof(uint32_t));
    return WB_OK;
}

static bool check_build(wb_job *job) {
    return wb_succeeded(job, whole_frames(job)) && portals_check_ids(job);
}

static bool check_walk(wb_job *job) {
    return wb_succeeded(job, bin(job)) && portals_check_lists(job);
}

static bool is_on_cpu(const wb_kernel *kernel) {
    return !kernel->device;
}

static bool has_tiles(const wb_kernel *kernel) {
    return is_on_cpu(kernel) && kernel->features & WB_PORTALS_TILES;
}

static const wb_phase phases[] = {
    {"build", "portals", .rows_of = "portals", .moves = "portals", build, check_build, has_tiles,
     .spoil = spoil_portals},
    {"walk", "frames", .rows_of = "shots", .moves = "portals", walk, check_walk, has_tiles,
     set_up_frames, .spoil = spoil_visible, .measure = portals_measure_walk},
    {"bin", "frames", .rows_of = "shots", .moves = "portals", bin, portals_check_lists, has_tiles,
     set_up_frames, .spoil = spoil_lists, .measure = portals_measure_bin},
    {"resolve", "pixels", .elements_of = "ids", "depths ids", resolve, portals_check_ids,
     .setup = set_up_frames},
    {"frame", "pixels", .elements_of = "ids", "depths ids", whole_frames, portals_check_ids,
     is_on_cpu, .setup = build},
    {0},
};

const wb_spec portals_spec = {
    .name = "portals",
    .summary = "find the volume of each pixel by following its ray through portals",
    .kinds = "solids plans",
    .default_world = "hallway",
    .params = params,
    .arrays = arrays,
    .phases = phases,
    .edge_cases = portals_edge_cases,
    .prepare = prepare,
    .answer = portals_answer,
    .state_bytes = sizeof(portals_state),
    .create = create,
    .destroy = destroy,
    .solve = portals_solve,
    .one_in_solve = "frames",
    .one_world = true,
};
