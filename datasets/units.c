#include "units.h"

#include "writers/writers.h"

#include <inttypes.h>

bool units_add(bundle *world, uint64_t count, GError **error) {
    if (count > WB_MAX_UNITS)
        return fail(error, "%" PRIu64 " units are past the limit of %u", count, WB_MAX_UNITS);
    return bundle_add(world, count, 2, sizeof(float), error) &&
           bundle_add(world, count, 1, 1, error);
}

static char *describe(const bundle *world) {
    const size_t count = units_view(world).count;
    return g_strdup_printf("%zu unit%s", count, count == 1 ? "" : "s");
}

/* Nine digits give a float back exactly. */
static bool write_table(FILE *file, const void *content, GError **) {
    const wb_units *units = &((const units_picture *)content)->units;
    fputs("x,y,team\n", file);
    for (size_t i = 0; i < units->count; i++)
        fprintf(file, "%.9g,%.9g,%u\n", units->positions[i].x, units->positions[i].y,
                units->teams[i]);
    return true;
}

static bool write_array(FILE *file, const void *content, GError **) {
    const wb_units *units = &((const units_picture *)content)->units;
    write_npy_header(file, "<f4", 0, units->count, 3);
    for (size_t i = 0; i < units->count; i++)
        fwrite((float[]){units->positions[i].x, units->positions[i].y, units->teams[i]},
               sizeof(float), 3, file);
    return true;
}

static bool save(const bundle *world, const char *path, GError **error) {
    static const file_format formats[] = {
        {".csv", write_table}, {".npy", write_array}, {".png", write_scatter}, {0}};
    file_writer *writer = file_writer_for(path, formats, "units are", error);
    return writer &&
           file_write(path, writer,
                      &(units_picture){units_view(world), .longest_side = PICTURE_SIDE}, error);
}

/* More dots would only fill the picture. */
static bool write_thumbnail(FILE *file, const bundle *world) {
    constexpr int SIDE = 96;
    constexpr int MOST_DOTS = 3000;
    units_picture drawn = {units_view(world), .longest_side = SIDE};
    drawn.units.count = MIN(drawn.units.count, MOST_DOTS);
    return drawn.units.count && write_scatter(file, &drawn, nullptr);
}

static bool measure(const json_t *params, double *bytes, GError **) {
    *bytes = json_number_at(params, "units") * (sizeof(wb_vec2) + 1);
    return true;
}

static bool crop(const bundle *world, int, size_t first, size_t count, bundle *part) {
    return bundle_add_part(part, &world->arrays[UNITS_POSITIONS], false, first, count) &&
           bundle_add_part(part, &world->arrays[UNITS_TEAMS], false, first, count);
}

const world_kind units_kind = {"list of units", describe, save,         write_thumbnail,
                               measure,         ".npy",   bundle_parts, crop};
