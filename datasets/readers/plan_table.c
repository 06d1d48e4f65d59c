/* Floor plans from a table with the columns x and y. Each change in a column `plan` starts another.
 * So does each change in a column `id`, unless it changes on every row, and so numbers the points.
 */
#include "plans.h"
#include "support/table.h"

enum { X, Y, PLAN, ID };

/* What a row changes. */
enum : uint8_t { NEW_PLAN = 1, NEW_ID = 2, FIRST_ID_AGAIN = 4 };

typedef struct plan_rows {
    GArray *points, *lines, *changes;
    GString *plan, *id, *first_id;
    bool has_id_runs;
} plan_rows;

/* A name is often written only in its plan's first row. */
static bool takes_new_name(GString *last, const char *name) {
    const bool is_new = name && *name && !same_name(name, last->str);
    if (is_new)
        g_string_assign(last, name);
    return is_new;
}

static bool take_row(void *user, table_row *row, GError **error) {
    plan_rows *r = user;
    wb_point2 point;
    if (!table_number(row, X, &point.x, error) || !table_number(row, Y, &point.y, error))
        return false;
    if (!(fabs(point.x) < 1e60 && fabs(point.y) < 1e60))
        return fail_at_line(&row->lines, error, "a coordinate is past the limit of 1e60");
    uint8_t change =
        takes_new_name(r->plan, row->fields[PLAN]) || r->points->len == 0 ? NEW_PLAN : 0;
    if (takes_new_name(r->id, row->fields[ID]))
        change |= same_name(r->id->str, r->first_id->str) ? NEW_ID | FIRST_ID_AGAIN : NEW_ID;
    if (change & NEW_PLAN)
        g_string_assign(r->first_id, r->id->str);
    r->has_id_runs |= row->fields[ID] && change == 0;
    g_array_append_val(r->points, point);
    g_array_append_val(r->lines, row->lines.number);
    g_array_append_val(r->changes, change);
    return true;
}

static bool find_ends(const char *path, const plan_rows *r, GArray *ends, GError **error) {
    const uint8_t *changes = (const uint8_t *)r->changes->data;
    const uint8_t starts = r->has_id_runs ? NEW_PLAN | NEW_ID : NEW_PLAN;
    for (uint32_t i = 1, start = 0; i <= r->points->len; i++) {
        const size_t line = g_array_index(r->lines, size_t, i - 1);
        const bool is_last = i == r->points->len || changes[i] & starts;
        if (i - start > WB_MAX_PLAN_POINTS)
            return fail(error, "%s:%zu: past the limit of %u points in a plan", path, line,
                        WB_MAX_PLAN_POINTS);
        /* The last point of a plan may repeat its first. */
        if (!is_last && i - 1 > start && changes[i - 1] & FIRST_ID_AGAIN)
            return fail(error,
                        "%s:%zu: the column id starts again, so this may be another plan; name the "
                        "plans in a column plan, or --set ignore=id",
                        path, line);
        if (is_last)
            g_array_append_vals(ends, &(uint32_t){start = i}, 1);
    }
    return true;
}

static char *edge_text(const wb_point2 *points, const size_t *lines, const uint32_t *ends) {
    return g_strdup_printf("edge %u, from (%.10g, %.10g) on line %zu to (%.10g, %.10g) on line %zu",
                           ends[0] + 1, points[ends[0]].x, points[ends[0]].y, lines[ends[0]],
                           points[ends[1]].x, points[ends[1]].y, lines[ends[1]]);
}

static bool check_plans(const char *path, wb_plans plans, const size_t *all_lines, GError **error) {
    g_autoptr(wb_decomposer) decomposer = nullptr;
    const wb_pieces *pieces;
    if (!succeeded(wb_decompose_create(nullptr, &decomposer), error) ||
        !succeeded(wb_decompose_run(decomposer, &plans, &pieces), error))
        return false;
    for (size_t plan = 0; plan < plans.count; plan++) {
        const wb_point2 *points = plans.points + wb_start_of(plans.ends, plan);
        const size_t *lines = all_lines + wb_start_of(plans.ends, plan);
        if (pieces[plan].status == WB_PLAN_CUT)
            continue;
        if (pieces[plan].status != WB_PLAN_CROSSING)
            return fail(
                error,
                "%s:%zu: the plan has no area: it needs three points that are not in one line%s",
                path, *lines,
                plans.count > 1 ? " (each new name in the column plan or id starts another)" : "");
        g_autofree char *one = edge_text(points, lines, pieces[plan].crossing[0]);
        g_autofree char *other = edge_text(points, lines, pieces[plan].crossing[1]);
        return fail(error, "%s:%zu: the plan crosses or touches itself: %s, meets %s", path,
                    lines[pieces[plan].crossing[0][0]], one, other);
    }
    return true;
}

static const table_format FORMAT = {
    {"x", "y", "plan", "id|fid|shapeid|shape_id|polygon|polygon_id|room", "z", "ring"},
    2,
    take_row,
    WB_MAX_DECOMPOSE_POINTS,
    .named_only = 3,
    .constant = 2};

static bool read_plans(const char *path, const json_t *values, bundle *world, GError **error) {
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(wb_point2));
    g_autoptr(GArray) ends = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(size_t));
    g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, 1);
    g_autoptr(GString) plan = g_string_new(nullptr);
    g_autoptr(GString) id = g_string_new(nullptr);
    g_autoptr(GString) first_id = g_string_new(nullptr);
    plan_rows rows = {points, lines, changes, plan, id, first_id, false};
    return table_read(path, &FORMAT, values, &rows, error) &&
           (points->len || fail(error, "%s: the table has no points", path)) &&
           find_ends(path, &rows, ends, error) && bundle_add_copy(world, points, error) &&
           bundle_add_copy(world, ends, error) &&
           check_plans(path, plans_view(world), (const size_t *)(void *)lines->data, error);
}

/* Traces, units in teams and points in space have x and y too. */
static bool claims(const char *path) {
    static const char *const others[] = {"op", "team", "z"};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        if (table_has_columns(path, &(table_format){{others[i], "x", "y"}, .required = 3}))
            return false;
    return table_has_columns(path, &FORMAT);
}

static const param params[] = {TABLE_PARAMS, {0}};

const world_source plan_csv_reader = {".csv",
                                      "floor plans, with the columns x, y and perhaps plan",
                                      &plans_kind,
                                      params,
                                      .read = read_plans,
                                      .claims = claims};
const world_source plan_tsv_reader = {".tsv", "floor plans, as in a .csv", &plans_kind,
                                      params, .read = read_plans,          .claims = claims};
const world_source plan_text_reader = {".txt", "floor plans, as in a .csv", &plans_kind,
                                       params, .read = read_plans,          .claims = claims};
