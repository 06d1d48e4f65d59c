#include "specs/scene.h"

/* The pieces are those of the plans where they stand, as `decompose` gives them. */
static bool extrude(double height, bundle *world, GError **error) {
    const wb_plans plans = plans_view(world);
    const size_t count = world->arrays[PLANS_POINTS].rows;
    wb_box box = {};
    for (size_t i = 0; i < count; i++) {
        const wb_point3 point = {plans.points[i].x, plans.points[i].y, 0};
        box = i ? wb_box_with(box, point) : (wb_box){point, point};
    }
    const wb_point3 origin = world->coordinates.origin = local_origin_for(box);
    g_autofree wb_point2 *local = g_new(wb_point2, count);
    for (size_t i = 0; i < count; i++)
        local[i] = (wb_point2){plans.points[i].x - origin.x, plans.points[i].y - origin.y};
    const wb_plans moved = {local, plans.ends, plans.count};
    g_autoptr(wb_decomposer) decomposer = nullptr;
    const wb_pieces *pieces;
    wb_volumes volumes;
    if (!succeeded(wb_decompose_create(nullptr, &decomposer), error) ||
        !succeeded(wb_decompose_run(decomposer, &plans, &pieces), error) ||
        !succeeded(wb_decompose_extrude(decomposer, &moved, pieces, 0, height, &volumes), error) ||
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
    const wb_point3 origin = world->coordinates.origin = survey_local_origin(volumes_view(world));
    const array *all = &world->arrays[SOLIDS_PLANES];
    wb_plane *planes = all->data;
    for (size_t i = 0; i < all->rows && wb_size_of(origin) > 0; i++)
        planes[i].offset -= wb_dot(planes[i].normal, origin);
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
    return survey_make(volumes, &closed, error) && tour_make(values, volumes, tour, error);
}

bool scene_built(wb_status status, wb_volumes volumes, GError **error) {
    g_auto(survey) s = {};
    return (status != WB_UNBOUNDED || survey_make(volumes, &s, error)) && succeeded(status, error);
}

typedef struct query_table {
    GArray *values;
    size_t columns;
} query_table;

static bool take_row(void *user, table_row *row, GError **error) {
    const query_table *t = user;
    double values[TABLE_MAX_COLUMNS];
    for (size_t column = 0; column < t->columns; column++) {
        if (!table_number(row, column, &values[column], error))
            return false;
        if (fabs(values[column]) > FLT_MAX)
            return fail_at_line(&row->lines, error, "%s is %g, which is too large for float32",
                                row->names[column], values[column]);
    }
    g_array_append_vals(t->values, values, (guint)t->columns);
    return true;
}

bool scene_read_queries(const json_t *params, const char *key, const char *const *names,
                        size_t columns, bundle *world, size_t *rows, GError **error) {
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(double));
    table_format format = {.required = columns, take_row, 1 << 26};
    memcpy(format.names, names, columns * sizeof *names);
    if (!table_read(json_text_at(params, key), &format, params, &(query_table){values, columns},
                    error))
        return false;
    *rows = values->len / columns;
    world->coordinates.as_read = g_array_steal(values, nullptr);
    return true;
}

wb_vec3 scene_round(const survey *s, wb_point3 local, coordinates *c) {
    const wb_vec3 rounded = narrowed(local);
    if (wb_size_of(local) <= 2 * MAX(wb_size_of(s->box.low), wb_size_of(s->box.high)))
        c->rounding = MAX(c->rounding, wb_size_of(wb_minus(local, wb_widen(rounded))));
    return rounded;
}

bool scene_check_precision(const survey *s, coordinates *c, double share, GError **error) {
    c->rounding = MAX(MAX(c->rounding, s->rounding), DBL_EPSILON * wb_size_of(c->origin));
    return c->rounding <= share * s->width ||
           fail(error,
                "there is too little precision: the volumes are about %.3g wide but spread over "
                "%.3g, so even about a local origin float32 moves them or the queries by %.2g; "
                "solve the far parts apart",
                s->width, wb_size_of(wb_minus(s->box.high, s->box.low)), c->rounding);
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
