/* Floor plans from a table with the columns x, y and perhaps plan, whose every change starts
 * another. */
#include "plans.h"
#include "support/table.h"

typedef struct survey {
    GArray *points, *ends, *lines;
    GString *name;
} survey;

static bool take_row(void *user, table_row *row, GError **error) {
    survey *s = user;
    wb_point2 point;
    if (!table_number(row, 0, &point.x, error) || !table_number(row, 1, &point.y, error))
        return false;
    if (!(fabs(point.x) < 1e60 && fabs(point.y) < 1e60))
        return fail_at_line(&row->lines, error, "a coordinate is past the limit of 1e60");
    /* A name is often written only in its plan's first row. */
    const char *name = row->fields[2] && *row->fields[2] ? row->fields[2] : nullptr;
    if (s->ends->len == 0 || (name && !same_name(name, s->name->str))) {
        g_array_append_val(s->ends, s->points->len);
        g_string_assign(s->name, name ? name : "");
    }
    const uint32_t start = wb_start_of((const uint32_t *)(void *)s->ends->data, s->ends->len - 1);
    if (s->points->len - start == WB_MAX_PLAN_POINTS || s->points->len == WB_MAX_DECOMPOSE_POINTS)
        return fail_at_line(&row->lines, error,
                            "past the limit of %u points in a plan, or %u in all",
                            WB_MAX_PLAN_POINTS, WB_MAX_DECOMPOSE_POINTS);
    g_array_append_val(s->points, point);
    g_array_append_val(s->lines, row->lines.number);
    g_array_index(s->ends, uint32_t, s->ends->len - 1)++;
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
                plans.count > 1 ? " (each new name in the column plan starts another)" : "");
        g_autofree char *one = edge_text(points, lines, pieces[plan].crossing[0]);
        g_autofree char *other = edge_text(points, lines, pieces[plan].crossing[1]);
        return fail(error, "%s:%zu: the plan crosses or touches itself: %s, meets %s", path,
                    lines[pieces[plan].crossing[0][0]], one, other);
    }
    return true;
}

static const table_format FORMAT = {{"x", "y", "plan"}, 2, take_row, WB_MAX_DECOMPOSE_POINTS};

static bool read_plans(const char *path, const json_t *, bundle *world, GError **error) {
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(wb_point2));
    g_autoptr(GArray) ends = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(size_t));
    g_autoptr(GString) name = g_string_new(nullptr);
    return table_read(path, &FORMAT, &(survey){points, ends, lines, name}, error) &&
           (points->len || fail(error, "%s: the table has no points", path)) &&
           bundle_add_copy(world, points, error) && bundle_add_copy(world, ends, error) &&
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

const world_source plan_reader = {".csv", "floor plans, with the columns x, y and perhaps plan",
                                  &plans_kind, .read = read_plans, .claims = claims};
