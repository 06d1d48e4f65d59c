#include "units.h"

#include "writers/writers.h"

#include <inttypes.h>

bool units_add(bundle *world, uint64_t count, GError **error) {
    if (count > WB_MAX_UNITS)
        return fail(error, "%" PRIu64 " units are past the limit of %u", count, WB_MAX_UNITS);
    return bundle_add(world, count, 2, sizeof(float), error) &&
           bundle_add(world, count, 1, 1, error);
}

void units_take_positions(bundle *world, wb_point2 *as_read) {
    const array *positions = &world->arrays[UNITS_POSITIONS];
    coordinates *c = &world->coordinates;
    const bool is_float32 = are_all_float32((double *)as_read, 2 * positions->rows);
    wb_box box = {{as_read->x, as_read->y, 0}, {as_read->x, as_read->y, 0}};
    for (size_t i = 0; i < positions->rows && !is_float32; i++)
        box = wb_box_with(box, (wb_point3){as_read[i].x, as_read[i].y, 0});
    if (!is_float32)
        *c = (coordinates){local_origin_for(box), .as_read = (double *)as_read};
    for (size_t i = 0; i < positions->rows; i++) {
        const wb_point2 local = {as_read[i].x - c->origin.x, as_read[i].y - c->origin.y};
        const wb_vec2 rounded = {(float)local.x, (float)local.y};
        ((wb_vec2 *)positions->data)[i] = rounded;
        if (!is_float32)
            c->rounding = MAX(c->rounding, fabs(local.x - rounded.x) + fabs(local.y - rounded.y));
    }
    if (is_float32)
        g_free(as_read);
}

static char *describe(const bundle *world) {
    const size_t count = units_view(world).count;
    return g_strdup_printf("%zu unit%s", count, count == 1 ? "" : "s");
}

/* Nine digits give a float back exactly, and 17 a double. Most doubles were typed with 15 or fewer.
 */
static bool write_table(FILE *file, const void *world, GError **) {
    const wb_units units = units_view(world);
    const double *as_read = ((const bundle *)world)->coordinates.as_read;
    fputs("x,y,team\n", file);
    for (size_t i = 0; i < units.count; i++) {
        for (size_t axis = 0; as_read && axis < 2; axis++) {
            char text[G_ASCII_DTOSTR_BUF_SIZE];
            const double value = as_read[2 * i + axis];
            if (g_ascii_strtod(g_ascii_formatd(text, sizeof text, "%.15g", value), nullptr) !=
                value)
                g_ascii_dtostr(text, sizeof text, value);
            fprintf(file, "%s,", text);
        }
        if (!as_read)
            fprintf(file, "%.9g,%.9g,", units.positions[i].x, units.positions[i].y);
        fprintf(file, "%u\n", units.teams[i]);
    }
    return true;
}

static bool write_array(FILE *file, const void *world, GError **) {
    const wb_units units = units_view(world);
    const double *as_read = ((const bundle *)world)->coordinates.as_read;
    write_npy_header(file, as_read ? "<f8" : "<f4", 0, units.count, 3);
    for (size_t i = 0; i < units.count; i++) {
        if (as_read)
            fwrite((double[]){as_read[2 * i], as_read[2 * i + 1], units.teams[i]}, sizeof(double),
                   3, file);
        else
            fwrite((float[]){units.positions[i].x, units.positions[i].y, units.teams[i]},
                   sizeof(float), 3, file);
    }
    return true;
}

static bool save(const bundle *world, const char *path, GError **error) {
    static const file_format formats[] = {
        {".csv", write_table}, {".npy", write_array}, {".png", write_scatter}, {0}};
    file_writer *writer = file_writer_for(path, formats, "units are", error);
    const units_picture drawn = {units_view(world), .longest_side = PICTURE_SIDE};
    return writer &&
           file_write(path, writer, writer == write_scatter ? (const void *)&drawn : world, error);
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

const world_kind units_kind = {"units",
                               "list of units",
                               WB_CHOICES("positions", "teams"),
                               describe,
                               save,
                               write_thumbnail,
                               measure,
                               ".npy",
                               bundle_parts,
                               crop};
