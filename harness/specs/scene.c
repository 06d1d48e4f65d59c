#include "specs/scene.h"

#include "results/statistics.h"
#include "support/table.h"

static bool extrude(double height, bundle *world, GError **error) {
    const wb_plans plans = plans_view(world);
    g_autoptr(wb_decomposer) decomposer = nullptr;
    const wb_pieces *pieces;
    wb_volumes volumes;
    if (!succeeded(wb_decompose_create(nullptr, &decomposer), error) ||
        !succeeded(wb_decompose_run(decomposer, &plans, &pieces), error) ||
        !succeeded(wb_decompose_extrude(decomposer, &plans, pieces, 0, height, &volumes), error) ||
        !bundle_add(world, wb_start_of(volumes.ends, volumes.count), 1, sizeof(wb_plane), error) ||
        !bundle_add(world, volumes.count, 1, sizeof(uint32_t), error))
        return false;
    const array *added = &world->arrays[PLANS_ARRAYS];
    memcpy(added[0].data, volumes.planes, array_bytes(&added[0]));
    memcpy(added[1].data, volumes.ends, array_bytes(&added[1]));
    return true;
}

bool scene_prepare(const json_t *values, const world_kind *kind, bundle *world, GError **error) {
    if (kind == &plans_kind)
        return extrude(json_number_at(values, "height"), world, error);
    bundle_truncate(world, SOLIDS_POINTS);
    return true;
}

bool scene_tour(const json_t *values, const world_kind *kind, bundle *world, bundle *tour,
                GError **error) {
    if (kind == &solids_kind && world->count == SOLIDS_PORTALS + 1)
        tour->arrays[tour->count++] = world->arrays[--world->count];
    if (!scene_prepare(values, kind, world, error))
        return false;
    const wb_volumes volumes = volumes_with_ends(&world->arrays[world->count - 1]);
    g_auto(survey) closed = {};
    return scene_survey(volumes, &closed, error) && tour_make(values, volumes, tour, error);
}

bool scene_survey(wb_volumes volumes, survey *s, GError **error) {
    *s = (survey){.middles = g_array_new(FALSE, FALSE, sizeof(wb_point3)), .size = 1};
    g_autoptr(GArray) sizes = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(wb_hull) hull = nullptr;
    if (!succeeded(wb_hull_create(nullptr, &hull), error))
        return false;
    for (size_t i = 0; i < volumes.count; i++) {
        const uint32_t start = wb_start_of(volumes.ends, i);
        const wb_solid *solid;
        if (!succeeded(
                wb_hull_set_brush(hull, volumes.planes + start, volumes.ends[i] - start, &solid),
                error))
            return false;
        if (solid->status == WB_SOLID_UNBOUNDED)
            return fail(error, "volume %zu is not closed on all sides", i + 1);
        if (solid->status != WB_SOLID)
            continue;
        const wb_box box = wb_box_of(solid->corners, solid->corner_count);
        wb_point3 middle = {0, 0, 0};
        for (uint32_t k = 0; k < solid->corner_count; k++)
            middle = wb_plus(middle, wb_times(solid->corners[k], 1.0 / solid->corner_count));
        s->box = sizes->len ? wb_box_with(wb_box_with(s->box, box.low), box.high) : box;
        g_array_append_val(s->middles, middle);
        g_array_append_vals(sizes, &(double){wb_size_of(wb_minus(box.high, box.low))}, 1);
    }
    if (sizes->len)
        s->size = median_of((double *)(void *)sizes->data, sizes->len);
    else
        g_array_append_val(s->middles, s->box.low);
    return true;
}

bool scene_built(wb_status status, wb_volumes volumes, GError **error) {
    g_auto(survey) s = {};
    return (status != WB_UNBOUNDED || scene_survey(volumes, &s, error)) && succeeded(status, error);
}

wb_point3 survey_any_point(const survey *s, random_stream *stream) {
    const wb_point3 size = wb_minus(s->box.high, s->box.low);
    const double x = size.x * (random_even(stream) + 0.5);
    const double y = size.y * (random_even(stream) + 0.5);
    return wb_plus(s->box.low, (wb_point3){x, y, size.z * (random_even(stream) + 0.5)});
}

wb_point3 survey_any_middle(const survey *s, random_stream *stream) {
    return g_array_index(s->middles, wb_point3, random_below(stream, s->middles->len));
}

typedef struct query_table {
    GArray *values;
    size_t columns;
} query_table;

static bool take_row(void *user, table_row *row, GError **error) {

    const query_table *t = user;

    float values[TABLE_MAX_COLUMNS];
    for (size_t column = 0; column < t->columns; column++) {
        double value;
        if (!table_number(row, column, &value, error))
            return false;
        if (fabs(value) > FLT_MAX)
            return fail_at_line(&row->lines, error, "%s is %g, which is too large for float32",
                                row->names[column], value);
        values[column] = (float)value;
    }
    g_array_append_vals(t->values, values, (guint)t->columns);
    return true;
}

bool scene_read_queries(const char *path, const char *const *names, size_t count, bundle *world,
                        GError **error) {
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(float));
    table_format format = {.required = count, take_row, 1 << 26};
    memcpy(format.names, names, count * sizeof *names);
    array *added = table_read(path, &format, &(query_table){values, count}, error)
                       ? bundle_add_copy(world, values, error)
                       : nullptr;
    if (added)
        *added = (array){added->data, added->rows / count, count, sizeof(float)};
    return added;
}

size_t scene_reference_share(const bundle *world) {
    constexpr int TRIALS = 1 << 25;
    return MIN(scene_queries(world)->rows, TRIALS / (scene_volumes(world).count + 1) + 16);
}

char *scene_how_checked(const bundle *answer) {
    const size_t share = answer->arrays[answer->count - 1].rows;
    return share == answer->arrays[0].rows
               ? nullptr
               : g_strdup_printf(
                     "against the reference on the first %zu queries, and bvh on the rest", share);
}

double scene_shorten(wb_status (*run)(void *, size_t), void *session, size_t *count,
                     double seconds) {
    const size_t all = *count;
    g_autoptr(GTimer) timer = g_timer_new();
    for (*count = MIN(all, 16); *count < all; *count = MIN(all, 2 * *count)) {
        g_timer_start(timer);
        if (run(session, 0) != WB_OK || 2 * g_timer_elapsed(timer, nullptr) > seconds)
            break;
    }
    return all ? (double)*count / (double)all : 1;
}
