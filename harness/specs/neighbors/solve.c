/* `solve neighbors`: the pairs, as an array or drawn. */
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
static bool save_pairs(const char *path, const findings *f, size_t units, bundle *memory,
                       GError **error) {
    const array *spare = bundle_add(memory, f->pair_count, 1, sizeof(wb_pair), error);
    if (!spare)
        return false;
    sort_by_member(f->pairs, spare->data, f->pair_count, units, false);
    sort_by_member(spare->data, f->pairs, f->pair_count, units, true);
    return file_write(path, write_npy, &(array){f->pairs, f->pair_count, 2, sizeof(uint32_t)},
                      error);
}

static bool count_pairs(wb_neighbors *index, float radius, findings *f, GError **error) {
    const wb_status status = wb_neighbors_pairs(index, radius, nullptr, 0, &f->pair_count);
    return status == WB_NO_ROOM || succeeded(status, error);
}

/* Of pairs that were found with room for rounding, keeps those that the file's own numbers make.
 * Units that are typed exactly a radius apart are a pair, however their decimals round. */
static void keep_true_pairs(const wb_point2 *positions, double radius, findings *f) {
    size_t kept = 0;
    for (size_t i = 0; i < f->pair_count; i++) {
        const wb_point2 a = positions[f->pairs[i].a];
        const wb_point2 b = positions[f->pairs[i].b];
        const double reach = radius + DBL_EPSILON * (fabs(a.x) + fabs(a.y) + radius);
        f->pairs[kept] = f->pairs[i];
        kept += (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) <= reach * reach;
    }
    f->pair_count = kept;
}

json_t *neighbors_solve(const spec_setup *setup, const char *path, GError **error) {
    static const file_format formats[] = {{".npy", write_npy}, {".png", write_scatter}, {0}};
    file_writer *writer = path ? file_writer_for(path, formats, "pairs are", error) : nullptr;
    const battle b = battle_of(setup->params, setup->worlds);
    const size_t count = b.units.count;
    g_autoptr(wb_neighbors) index = nullptr;
    g_auto(bundle) memory = {};
    findings f = {.pair_capacity = 8 * count};
    const coordinates *file = &setup->worlds->coordinates;
    const double radius = json_number_at(setup->params, "radius");
    const bool in_double = coordinates_need_double(file, radius);
    const double widened =
        (radius + 2 * file->rounding) * (1 + 0x1p-20) + 4 * DBL_EPSILON * wb_size_of(file->origin);
    const float reach = in_double ? (float)MIN(widened, FLT_MAX) : b.radius;
    if ((path && !writer) || (in_double && !check_crowding(b.units, reach, error)) ||
        !succeeded(wb_neighbors_create(&setup->options, &index), error) ||
        !succeeded(
            wb_neighbors_build(index, &(wb_units){b.units.positions, .count = count}, reach, 0),
            error) ||
        !(path || in_double ? find_pairs(index, reach, &memory, &f, error)
                            : count_pairs(index, reach, &f, error)))
        return nullptr;
    if (in_double)
        keep_true_pairs((const wb_point2 *)file->as_read, radius, &f);
    const units_picture drawn = {b.units, f.pairs, f.pair_count, PICTURE_SIDE};
    if (path && !(writer == write_npy ? save_pairs(path, &f, count, &memory, error)
                                      : file_write(path, writer, &drawn, error)))
        return nullptr;
    return json_pack("{sI sf sI}", "units", (json_int_t)count, "radius", radius, "pairs",
                     (json_int_t)f.pair_count);
}
