/* Units from a table with the columns x, y and perhaps team, or from a NumPy array with those two
 * or three. Without teams, units are on two by turns. */
#include "readers/npy_array.h"
#include "support/table.h"
#include "units.h"

#include <math.h>
#include <string.h>

constexpr int MOST_TEAMS = 256;

typedef struct unit_list {
    GArray *positions, *teams;
    GHashTable *team_numbers; /* from 1, by name */
} unit_list;

static void unit_list_clear(unit_list *r) {
    g_array_unref(r->positions);
    g_array_unref(r->teams);
    g_hash_table_unref(r->team_numbers);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(unit_list, unit_list_clear)

static unit_list unit_list_new(void) {
    return (unit_list){g_array_new(FALSE, FALSE, sizeof(wb_point2)), g_array_new(FALSE, FALSE, 1),
                       g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr)};
}

/* Teams are numbered as they first appear, whatever the letter case of their names or the form of
 * their numbers. */
static bool number_team(unit_list *r, const char *name, uint8_t *team, GError **error) {
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(r->team_numbers, name));
    if (!number) {
        char *end;
        const double value = g_ascii_strtod(name, &end);
        char *lower = *name && !*end ? g_strdup_printf("%.17g", value) : g_ascii_strdown(name, -1);
        number = GPOINTER_TO_UINT(g_hash_table_lookup(r->team_numbers, lower));
        number = number ? number : g_hash_table_size(r->team_numbers) + 1;
        g_hash_table_insert(r->team_numbers, lower, GUINT_TO_POINTER(number));
    }
    *team = (uint8_t)(number - 1);
    return number <= MOST_TEAMS ||
           fail(error, "there are more than the limit of %d teams", MOST_TEAMS);
}

static bool add_unit(unit_list *r, double x, double y, uint8_t team, GError **error) {
    const guint unit = r->positions->len;

    if (unit == WB_MAX_UNITS)
        return fail(error, "there are more than the limit of %u units", WB_MAX_UNITS);
    /* Anything less rounds to a finite float. */
    if (!(fabs(x) < 0x1.FFFFFFp127 && fabs(y) < 0x1.FFFFFFp127))
        return fail(error, "unit %u is at (%g, %g), which is not finite as float32", unit, x, y);

    g_array_append_vals(r->positions, &(wb_point2){x, y}, 1);
    g_array_append_val(r->teams, team);
    return true;
}

static bool add_units(unit_list *r, bundle *world, GError **error) {
    const size_t count = r->positions->len;
    if (!units_add(world, count, error))
        return false;
    if (count) {
        memcpy(world->arrays[UNITS_TEAMS].data, r->teams->data, count);
        units_take_positions(world, g_array_steal(r->positions, nullptr));
    }
    return true;
}

static bool take_row(void *user, table_row *row, GError **error) {
    unit_list *r = user;
    double x;
    double y;
    g_autoptr(GError) cause = nullptr;
    if (!table_number(row, 0, &x, &cause) || !table_number(row, 1, &y, &cause))
        return fail(error, "%s (unit %u)", cause->message, r->positions->len);
    uint8_t team = r->positions->len % 2;
    return ((!row->fields[2] || number_team(r, row->fields[2], &team, &cause)) &&
            add_unit(r, x, y, team, &cause)) ||
           fail_at_line(&row->lines, error, "%s", cause->message);
}

static const table_format FORMAT = {
    {"x", "y", "team", "z"}, 2, take_row, WB_MAX_UNITS, .named_only = 1, .constant = 1};

static bool read_table(const char *path, const json_t *values, bundle *world, GError **error) {
    g_auto(unit_list) r = unit_list_new();
    return table_read(path, &FORMAT, values, &r, error) && add_units(&r, world, error);
}

/* Traces and lists of plans have x and y too. */
static bool claims_table(const char *path) {
    return table_has_columns(path, &FORMAT) &&
           !table_has_columns(path, &(table_format){{"op", "x", "y"}, .required = 3}) &&
           !table_has_columns(path, &(table_format){{"plan", "x", "y"}, .required = 3});
}

static bool read_rows(const npy_array *a, unit_list *r, GError **error) {
    for (size_t i = 0; i < a->rows; i++) {
        double values[3] = {};
        npy_read_row(a, i, 0, a->columns, values);
        if (!(values[2] >= 0 && values[2] < MOST_TEAMS && values[2] == floor(values[2])))
            return fail(error,
                        "unit %zu has team %g; a third column must be whole numbers from 0 to %d",
                        i, values[2], MOST_TEAMS - 1);
        if (!add_unit(r, values[0], values[1],
                      (uint8_t)(a->columns == 3 ? (size_t)values[2] : i % 2), error))
            return false;
    }
    return true;
}

static bool read_array(const char *path, const json_t *, bundle *world, GError **error) {
    g_auto(npy_array) a = {};
    if (!npy_open(&a, path, false, error))
        return false;
    if (a.columns != 2 && a.columns != 3)
        return fail(error, "%s: units have 2 or 3 columns (x, y, team), not %" G_GUINT64_FORMAT,
                    path, a.columns);
    if (a.rows > WB_MAX_UNITS)
        return fail(error, "%s: there are more than the limit of %u units", path, WB_MAX_UNITS);
    g_auto(unit_list) r = unit_list_new();
    if (!npy_is_whole(&a, path, error))
        return false;
    if (read_rows(&a, &r, error))
        return add_units(&r, world, error);
    g_prefix_error(error, "%s: ", path);
    return false;
}

static bool claims_array(const char *path) {
    g_auto(npy_array) a = {};
    return npy_open(&a, path, false, nullptr) && a.type == 'f' &&
           (a.columns == 2 || a.columns == 3) && a.rows > 3;
}

static const param params[] = {TABLE_PARAMS, {0}};

const world_source unit_csv_reader = {".csv",
                                      "units, with the columns x, y and perhaps team",
                                      &units_kind,
                                      params,
                                      .read = read_table,
                                      .claims = claims_table};
const world_source unit_tsv_reader = {".tsv", "units, as in a .csv", &units_kind,
                                      params, .read = read_table,    .claims = claims_table};
const world_source unit_text_reader = {".txt", "units, as in a .csv", &units_kind,
                                       params, .read = read_table,    .claims = claims_table};
const world_source unit_array_reader = {".npy",
                                        "units: an array with the columns x, y and perhaps team",
                                        &units_kind, .read = read_array, .claims = claims_array};
