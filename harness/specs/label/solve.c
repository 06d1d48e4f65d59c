/* `solve label`: the summary, and the answer as an array, a picture or a table. */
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
    wb_region *regions = g_new0(wb_region, (size_t)count + 1);
    uint32_t *label = labels->data;
    for (uint32_t y = 0, used = 0; y < labels->rows; y++) {
        for (uint32_t x = 0; x < labels->columns; x++, label++) {
            if (!*label)
                continue;
            uint32_t *number = &numbers[*label];
            *label = *number = *number ? *number : ++used;
            wb_region *r = &regions[*label - 1];
            *r = (wb_region){.area = r->area + 1,
                             .min_x = r->area ? MIN(r->min_x, x) : x,
                             .min_y = r->area ? r->min_y : y,
                             .max_x = MAX(r->max_x, x),
                             .max_y = y,
                             .centroid_x = r->centroid_x + x,
                             .centroid_y = r->centroid_y + y};
        }
    }
    for (wb_region *r = regions; r < regions + count; r++) {
        r->centroid_x /= (double)r->area;
        r->centroid_y /= (double)r->area;
    }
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

json_t *label_solve(const spec_setup *setup, const char *path, GError **error) {
    file_writer *writer = path ? writer_for(path, error) : nullptr;
    if (path && !writer)
        return nullptr;
    /* The summary needs the areas, and only two of the files need a label for each cell. */
    wb_label_options options = label_options_from(setup->params, setup->options);
    options.stats = true;
    const wb_grid grid = grid_view(setup->worlds);
    const bool saves_labels = writer && writer != write_regions;
    const bool turns = writer && staggered_from(setup->params, &(staggered){});
    g_auto(bundle) output = {};
    if ((saves_labels || turns ||
         wb_label_missing_features(options.common.descriptor, &options, WB_CELL_BYTES, false)) &&
        !bundle_add(&output, grid.height, grid.width, sizeof(uint32_t), error))
        return nullptr;

    g_autoptr(wb_labeler) labeler = nullptr;
    wb_label_result result;
    if (!label_once(&options, setup->worlds, output.arrays->data, &labeler, &result, error))
        return nullptr;
    if (turns && !staggered_turn_back(setup->params, output.arrays, error))
        return nullptr;
    g_autofree wb_region *on_map = turns ? renumber(output.arrays, result.count) : nullptr;
    result.regions = turns ? on_map : result.regions;
    const void *content = saves_labels ? (const void *)output.arrays : &result;
    if (writer && !file_write(path, writer, content, error))
        return nullptr;
    return with_map_size(setup->params, setup->worlds, summarize(result));
}
