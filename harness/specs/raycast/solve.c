/* `solve raycast`: the hits, as a table. */
#include "specs/raycast/raycast.h"

static bool write_hits(FILE *file, const void *content, GError **) {
    static const char *const snaps[] = {"face", "edge", "corner"};
    const wb_job *job = content;
    const wb_array *hits = &((const raycast_arrays *)job->arrays)->hits;
    /* `as_read` has the head starts of a file's rays. */
    const coordinates *c = &host_of(job)->inputs.coordinates;
    fputs("volume,side,t,x,y,z,leaving,on\n", file);
    for (size_t i = 0; i < hits->rows; i++) {
        const wb_hit *h = wb_row(hits, i);
        if (h->volume == WB_OUTSIDE) {
            fputs("0,,,,,,,\n", file);
            continue;
        }
        const double origins[] = {c->as_read ? c->as_read[i] : 0, c->origin.x, c->origin.y,
                                  c->origin.z};
        const float values[] = {h->t, h->point.x, h->point.y, h->point.z};
        fprintf(file, "%u,%u,", h->volume, h->side);
        for (size_t k = 0; k < G_N_ELEMENTS(values); k++) {
            print_coordinate(file, origins[k], values[k]);
            fputc(',', file);
        }
        fprintf(file, "%u,%s\n", h->is_leaving, snaps[h->snap]);
    }
    return true;
}

bool raycast_solve(wb_job *job, const char *path) {
    static const file_format formats[] = {{".csv", write_hits}, {0}};
    const raycast_arrays *a = job->arrays;
    if ((path && !file_writer_for(path, formats, "hits are", job_error(job))) ||
        !wb_succeeded(job, raycast_build(job)) || !wb_succeeded(job, raycast_run(job)))
        return false;
    size_t count = 0;
    for (size_t i = 0; i < a->hits.rows; i++)
        count += ((const wb_hit *)a->hits.data)[i].volume != WB_OUTSIDE;
    wb_report(job, "volumes", (double)a->plane_ends.rows, nullptr);
    wb_report(job, "rays", (double)a->hits.rows, nullptr);
    wb_report(job, "hits", (double)count, nullptr);
    return !path || file_write(path, write_hits, job, job_error(job));
}
