/* `solve volumes`: the ids of the points, or a picture of a level slice. */
#include "specs/common/volume_oracle.h"
#include "specs/volumes/volumes.h"
#include "writers/writers.h"

typedef struct slice {
    const wb_volume_index *index;
    wb_point3 corner; /* the upper left one */
    double pixel;
    size_t width;
} slice;

static void draw_row(const void *subject, size_t y, uint8_t *pixels) {
    const slice *s = subject;
    wb_vec3 points[PICTURE_SIDE + 1];
    uint32_t ids[PICTURE_SIDE + 1];
    for (size_t x = 0; x < s->width; x++)
        points[x] = narrowed(wb_plus(s->corner, (wb_point3){((double)x + 0.5) * s->pixel,
                                                            -((double)y + 0.5) * s->pixel, 0}));
    assert_ok(wb_volumes_find(s->index, points, s->width, ids));
    for (size_t x = 0; x < s->width; x++)
        label_colour(ids[x], pixels + 3 * x);
}

static bool draw_slice(wb_job *job, const survey *all, const char *path) {
    static const param height = {"slice", WB_PARAM_REAL, .least = -1e15, .most = 1e15};
    g_assert(all->middles);
    const char *given = wb_text(job, "slice");
    g_autoptr(json_t) z = *given ? param_parse(&height, given, job_error(job)) : nullptr;
    if (*given && !z)
        return false;
    const wb_point3 size = wb_minus(all->box.high, all->box.low);
    const wb_point3 middle = g_array_index(all->middles, wb_point3, all->middles->len / 2);
    const double origin = host_of(job)->inputs.coordinates.origin.z;
    slice s = {((volumes_state *)job->state)->index,
               {all->box.low.x, all->box.high.y, z ? json_number_value(z) - origin : middle.z},
               .pixel = MAX(MAX(size.x, size.y), 1e-30) / PICTURE_SIDE};
    s.width = MAX(1, (size_t)(size.x / s.pixel));
    const picture drawn = {s.width, MAX(1, (size_t)(size.y / s.pixel)), PIXEL_RGB, draw_row, &s};
    return file_write(path, write_png, &drawn, job_error(job)) &&
           job_summarize(job,
                         json_pack("{sf}", "slice", z ? json_number_value(z) : origin + middle.z));
}

/* Finds a point's volume in double, and corrects its id if it is within `doubt` of a wall. */
static void settle(wb_volumes volumes, const box_tree *tree, wb_point3 p, double doubt,
                   uint32_t *id) {
    uint32_t best = WB_OUTSIDE;
    bool is_in_doubt = false;
    for (box_search s = {.near.origin = p, .margin = doubt}; box_tree_next(tree, &s);) {
        const plane_list own = planes_of(volumes, s.volume);
        double highest = -INFINITY;
        bool holds = true;
        for (uint32_t i = 0; i < own.count; i++) {
            const wb_plane plane = wb_unit_plane(own.planes[i]);
            const double height = wb_height_over(plane, p);
            highest = MAX(highest, height);
            holds &= height < 0 || (height == 0 && owns_its_points(plane.normal));
        }
        is_in_doubt |= fabs(highest) <= doubt;
        if (holds && (best == WB_OUTSIDE || s.volume < best))
            best = s.volume + 1;
    }
    if (is_in_doubt)
        *id = best;
}

/* Float32 may have moved a file's point across a wall, so the file's own numbers decide. */
static void settle_in_double(const wb_job *job, const survey *all, const wb_array *ids) {
    const coordinates *c = &host_of(job)->inputs.coordinates;
    if (!coordinates_need_double(c, all->width))
        return;
    const wb_point3 *as_read = (const wb_point3 *)c->as_read;
    const double doubt = 8 * FLT_EPSILON * MAX(wb_size_of(all->box.low), wb_size_of(all->box.high));
    g_auto(box_tree) tree = box_tree_of(scene_volumes(job));
    for (size_t i = 0; i < ids->rows; i++)
        settle(scene_volumes(job), &tree, wb_minus(as_read[i], c->origin), doubt, wb_row(ids, i));
}

bool volumes_solve(wb_job *job, const char *path) {
    static const file_format formats[] = {{".npy", write_npy_list}, {".png", write_png}, {0}};
    const volumes_arrays *a = job->arrays;
    file_writer *writer =
        path ? file_writer_for(path, formats, "ids are", job_error(job)) : nullptr;
    job->count = a->queries.rows;
    if ((path && !writer) || !wb_succeeded(job, volumes_build(job)) ||
        !wb_succeeded(job, volumes_query(job)))
        return false;
    /* Only a file's points and a picture need it. */
    g_auto(survey) all = {};
    if ((wb_choice(job, "points") < 0 || writer == write_png) &&
        !survey_make(scene_volumes(job), &all, job_error(job)))
        return false;
    settle_in_double(job, &all, &a->ids);
    size_t inside = 0;
    for (size_t i = 0; i < a->ids.rows; i++)
        inside += ((const uint32_t *)a->ids.data)[i] != WB_OUTSIDE;
    wb_report(job, "volumes", (double)a->plane_ends.rows, nullptr);
    wb_report(job, "points", (double)a->ids.rows, nullptr);
    wb_report(job, "inside", (double)inside, nullptr);
    if (writer == write_png)
        return draw_slice(job, &all, path);
    return !writer || file_write(path, writer, &a->ids, job_error(job));
}
