#include "specs/common/scene.h"

/* The pieces are those of the plans where they stand, as `decompose` gives them. */
static bool extrude(wb_job *job) {
    bundle *world = &host_of(job)->inputs;
    scene_arrays *a = job->arrays;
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
    if (!wb_succeeded(job, wb_decompose_create(nullptr, &decomposer)) ||
        !wb_succeeded(job, wb_decompose_run(decomposer, &plans, &pieces)) ||
        !wb_succeeded(job, wb_decompose_extrude(decomposer, &moved, pieces, 0,
                                                wb_number(job, "height"), &volumes)) ||
        !wb_make(job, &a->planes, wb_start_of(volumes.ends, volumes.count), 1) ||
        !wb_make(job, &a->plane_ends, volumes.count, 1))
        return false;
    memcpy(a->planes.data, volumes.planes, array_bytes(&a->planes));
    memcpy(a->plane_ends.data, volumes.ends, array_bytes(&a->plane_ends));
    return true;
}

bool scene_prepare(wb_job *job) {
    if (host_of(job)->kind == &plans_kind)
        return extrude(job);
    const wb_point3 origin = host_of(job)->inputs.coordinates.origin =
        survey_local_origin(scene_volumes(job));
    const array *all = &((const scene_arrays *)job->arrays)->planes;
    wb_plane *planes = all->data;
    for (size_t i = 0; i < all->rows && wb_size_of(origin) > 0; i++)
        planes[i].offset -= wb_dot(planes[i].normal, origin);
    return true;
}

bool scene_tour(wb_job *job, bundle *tour) {
    array *portals = bundle_find(&host_of(job)->inputs, "portals");
    if (portals) {
        tour->arrays[tour->count++] = *portals;
        portals->data = nullptr;
    }
    g_auto(survey) closed = {};
    return scene_prepare(job) && survey_make(scene_volumes(job), &closed, job_error(job)) &&
           tour_make(job_params(job), scene_volumes(job), tour, job_error(job));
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
