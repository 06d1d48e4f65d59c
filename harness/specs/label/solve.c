/* `solve label`: the summary, and the answer as an array, a picture or a table. */
#include "module/job.h"
#include "specs/label/label.h"
#include "staggered.h"
#include "support/files.h"
#include "writers/writers.h"

#include <inttypes.h>

/* Small regions are the many, and their centroids are mostly whole or halves, which print several
 * times faster as integers. */
static void write_centroid(FILE *file, double value) {
    const uint32_t halves = (uint32_t)(2 * value);
    if (halves == 2 * value)
        fprintf(file, ",%u%s", halves / 2, halves % 2 ? ".5" : "");
    else
        fprintf(file, ",%.15g", value);
}

static bool write_regions(FILE *file, const void *content, GError **) {
    const wb_label_result *result = content;
    fputs("label,area,min_x,min_y,max_x,max_y,centroid_x,centroid_y\n", file);
    for (uint32_t i = 0; i < result->count; i++) {
        const wb_region *r = &result->regions[i];
        fprintf(file, "%u,%" PRIu64 ",%u,%u,%u,%u", i + 1, r->area, r->min_x, r->min_y, r->max_x,
                r->max_y);
        write_centroid(file, r->centroid_x);
        write_centroid(file, r->centroid_y);
        fputc('\n', file);
    }
    return true;
}

static json_t *summarize(wb_label_result result) {
    uint64_t open_cells = 0;
    uint64_t largest = 0;
    for (uint32_t i = 0; i < result.count; i++) {
        open_cells += result.regions[i].area;
        largest = MAX(largest, result.regions[i].area);
    }
    return json_pack("{sI sI sI}", "open_cells", (json_int_t)open_cells, "regions",
                     (json_int_t)result.count, "largest", (json_int_t)largest);
}

/* Puts the labels of a staggered map in the order of its own rows, and measures them there. */
static wb_region *renumber(const array *labels, uint32_t count) {
    g_autofree uint32_t *numbers = g_new0(uint32_t, (size_t)count + 1);
    uint32_t *label = labels->data;
    uint32_t used = 0;
    for (size_t i = 0; i < labels->rows * labels->columns; i++) {
        if (label[i] && !numbers[label[i]])
            numbers[label[i]] = ++used;
        label[i] = numbers[label[i]];
    }
    wb_region *regions = g_new0(wb_region, (size_t)count + 1);
    label_measure(labels, regions, count);
    return regions;
}

static file_writer *writer_for(const char *path, GError **error) {
    if (has_extension(path, ".npy"))
        return write_npy;
    if (has_extension(path, ".png"))
        return write_labels_png;
    if (has_extension(path, ".csv"))
        return write_regions;
    set_error(error, "%s: labels are saved as .npy or .png, and region statistics as .csv", path);
    return nullptr;
}

bool label_solve(wb_job *job, const char *path) {
    label_arrays *a = job->arrays;
    label_state *s = job->state;
    file_writer *writer = path ? writer_for(path, job_error(job)) : nullptr;
    if (path && !writer)
        return false;
    /* Only two of the files need a label for each cell. */
    const wb_label_options options = label_options_of(job);
    const bool saves_labels = writer && writer != write_regions;
    const bool turns = writer && staggered_from(job_params(job), &(staggered){});
    if ((saves_labels || turns ||
         wb_label_missing_features(options.common.descriptor, &options, WB_CELL_BYTES, false)) &&
        !wb_make(job, &a->labels, a->cells.rows, a->cells.columns))
        return false;
    if (!wb_succeeded(job, label_run(job)) ||
        !wb_succeeded(job, wb_label_normalize(s->labeler, &s->result)))
        return false;
    array *labels = bundle_find(&host_of(job)->outputs, "labels");
    if (turns && !staggered_turn_back(job_params(job), labels, job_error(job)))
        return false;
    g_autofree wb_region *on_map = turns ? renumber(labels, s->result.count) : nullptr;
    const wb_label_result result = {s->result.count, turns ? on_map : s->result.regions};
    return (!writer || file_write(path, writer, saves_labels ? (const void *)labels : &result,
                                  job_error(job))) &&
           job_summarize(job,
                         with_map_size(job_params(job), &host_of(job)->inputs, summarize(result)));
}
