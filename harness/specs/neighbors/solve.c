/* `solve neighbors`: the pairs, as an array or drawn. */
#include "module/job.h"
#include "specs/neighbors/neighbors.h"
#include "writers/writers.h"

static void sort_by_member(const wb_pair *from, wb_pair *to, size_t count, size_t units,
                           bool by_first) {
    g_autofree uint32_t *places = g_new0(uint32_t, units + 1);
    for (size_t i = 0; i < count; i++)
        places[(by_first ? MIN(from[i].a, from[i].b) : MAX(from[i].a, from[i].b)) + 1]++;
    for (size_t unit = 0; unit < units; unit++)
        places[unit + 1] += places[unit];
    for (size_t i = 0; i < count; i++) {
        const wb_pair pair = {MIN(from[i].a, from[i].b), MAX(from[i].a, from[i].b)};
        to[places[by_first ? pair.a : pair.b]++] = pair;
    }
}

/* Sorted, with the lower of each pair first, so that every kernel gives the same file. */
static bool save_pairs(const char *path, wb_pair *pairs, size_t count, size_t units,
                       GError **error) {
    g_autofree wb_pair *spare = block_new(count * sizeof *spare, error);
    if (!spare)
        return false;
    sort_by_member(pairs, spare, count, units, false);
    sort_by_member(spare, pairs, count, units, true);
    return file_write(path, write_npy, &(array){pairs, count, 2, .item_bytes = sizeof(uint32_t)},
                      error);
}

/* Counts the pairs and, if they are wanted, leaves them in the job's array. */
static bool find_pairs(wb_job *job, float radius, bool are_wanted, size_t *count) {
    neighbors_arrays *a = job->arrays;
    wb_neighbors *index = ((neighbors_state *)job->state)->index;
    const wb_units units = {a->positions.data, .count = a->positions.rows};
    wb_status status = wb_neighbors_build(index, &units, radius, 0);
    *count = are_wanted ? 8 * units.count : 0;
    for (bool is_due = status == WB_OK; is_due; is_due = status == WB_NO_ROOM && are_wanted) {
        if (*count > MOST_FOUND)
            return wb_fail(job, "%zu neighbours in all are past the limit of %zu", *count,
                           MOST_FOUND);
        if (!wb_make(job, &a->pairs, *count, 1))
            return false;
        status = wb_neighbors_pairs(index, radius, a->pairs.data, a->pairs.rows, count);
    }
    return status == WB_NO_ROOM || wb_succeeded(job, status);
}

/* Of pairs that were found with room for rounding, keeps those that the file's own numbers make.
 * Units that are typed exactly a radius apart are a pair, however their decimals round. */
static size_t keep_true_pairs(const wb_point2 *positions, double radius, wb_pair *pairs,
                              size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const wb_point2 a = positions[pairs[i].a];
        const wb_point2 b = positions[pairs[i].b];
        const double reach = radius + DBL_EPSILON * (fabs(a.x) + fabs(a.y) + radius);
        pairs[kept] = pairs[i];
        kept += (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) <= reach * reach;
    }
    return kept;
}

bool neighbors_solve(wb_job *job, const char *path) {
    static const file_format formats[] = {{".npy", write_npy}, {".png", write_scatter}, {0}};
    GError **error = job_error(job);
    file_writer *writer = path ? file_writer_for(path, formats, "pairs are", error) : nullptr;
    const wb_units units = units_view(&host_of(job)->inputs);
    const coordinates *file = &host_of(job)->inputs.coordinates;
    const double radius = wb_number(job, "radius");
    const bool in_double = coordinates_need_double(file, radius);
    const double widened =
        (radius + 2 * file->rounding) * (1 + 0x1p-20) + 4 * DBL_EPSILON * wb_size_of(file->origin);
    const float reach = (float)(in_double ? MIN(widened, FLT_MAX) : radius);
    size_t count = 0;
    if ((path && !writer) || (in_double && !neighbors_check_crowding(job, reach)) ||
        !find_pairs(job, reach, path || in_double, &count))
        return false;
    wb_pair *pairs = ((neighbors_arrays *)job->arrays)->pairs.data;
    if (in_double)
        count = keep_true_pairs((const wb_point2 *)file->as_read, radius, pairs, count);
    const units_picture drawn = {units, pairs, count, PICTURE_SIDE};
    if ((writer == write_npy && !save_pairs(path, pairs, count, units.count, error)) ||
        (writer == write_scatter && !file_write(path, writer, &drawn, error)))
        return false;
    return job_summarize(job, json_pack("{sI sf sI}", "units", (json_int_t)units.count, "radius",
                                        radius, "pairs", (json_int_t)count));
}
