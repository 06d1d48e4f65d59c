/* `solve decompose`: the pieces, as lists of points or drawn. */
#include "module/job.h"
#include "plans.h"
#include "specs/decompose/decompose.h"
#include "writers/writers.h"

static void list_pieces(const wb_point2 *points, const wb_pieces *pieces, json_t *list) {
    for (uint32_t piece = 0; piece < pieces->count; piece++) {
        json_t *corners = json_array();
        for (uint32_t i = wb_start_of(pieces->ends, piece); i < pieces->ends[piece]; i++)
            json_array_append_new(corners, json_pack("[ff]", points[pieces->corners[i]].x,
                                                     points[pieces->corners[i]].y));
        json_array_append_new(list, corners);
    }
}

bool decompose_solve(wb_job *job, const char *path) {
    static const file_format formats[] = {{".png", write_plans_png}, {0}};
    if (path && !file_writer_for(path, formats, "pieces are", job_error(job)))
        return false;
    const decompose_state *s = job->state;
    const wb_kernel *kernel = job->options.descriptor;
    const wb_status status = decompose_run(job);
    if (status == WB_UNSUPPORTED)
        return wb_fail(job, "%s takes plans of at most %u points", kernel->name,
                       ((const wb_decompose_functions *)kernel->functions)->most_points);
    const plans_picture drawn = {s->plans, s->pieces, PICTURE_SIDE};
    if (!wb_succeeded(job, status) ||
        (path && !file_write(path, write_plans_png, &drawn, job_error(job))))
        return false;
    json_t *list = json_array();
    for (size_t plan = 0; plan < s->plans.count; plan++)
        list_pieces(s->plans.points + wb_start_of(s->plans.ends, plan), &s->pieces[plan], list);
    return job_summarize(job, json_pack("{sI sI so}", "plans", (json_int_t)s->plans.count, "count",
                                        (json_int_t)json_array_size(list), "pieces", list));
}
