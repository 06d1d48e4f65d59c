#include "traces/trace.h"

#include "support/table.h"

void trace_start(trace *t, const array *cells) {
    *t = (trace){g_array_new(FALSE, FALSE, sizeof(wb_blocker_change)),
                 g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                 g_memdup2(cells->data, array_bytes(cells)), (uint32_t)cells->columns,
                 (uint32_t)cells->rows};
}

void trace_clear(trace *t) {
    g_clear_pointer(&t->changes, g_array_unref);
    g_clear_pointer(&t->step_ends, g_array_unref);
    g_clear_pointer(&t->open, g_free);
}

void trace_set(trace *t, wb_cell tile, bool open) {
    g_assert(tile.x < t->width && tile.y < t->height);
    uint8_t *cell = &t->open[(size_t)tile.y * t->width + tile.x];
    const wb_blocker_change change = {tile, (*cell != 0) - open};
    g_array_append_val(t->changes, change);
    *cell = open;
}

void trace_end_step(trace *t) {
    const uint32_t end = t->changes->len;
    g_array_append_val(t->step_ends, end);
}

typedef struct reading {
    trace *t;
    const staggered *map; /* or NULL */
} reading;

static bool take_row(void *user, table_row *row, GError **error) {
    trace *t = ((reading *)user)->t;
    const staggered *map = ((reading *)user)->map;
    const wb_cell size = map ? (wb_cell){map->width, map->height} : (wb_cell){t->width, t->height};
    const bool open = same_name(row->fields[0], "open");
    if (!open && !same_name(row->fields[0], "close"))
        return fail_at_line(&row->lines, error, "op is '%.40s', not open or close", row->fields[0]);
    double x;
    double y;
    if (!table_whole_number(row, 1, &x, error) || !table_whole_number(row, 2, &y, error))
        return false;

    if (x < 0 || y < 0 || x >= size.x || y >= size.y)
        return fail_at_line(&row->lines, error,
                            "(%.15g, %.15g) is outside the %ux%u grid, which counts from 0", x, y,
                            size.x, size.y);
    const wb_cell cell = {(uint32_t)x, (uint32_t)y};
    trace_set(t, map ? staggered_cell(*map, cell) : cell, open);
    trace_end_step(t);
    return true;
}

bool trace_read(trace *t, const char *path, const array *cells, const json_t *params,
                GError **error) {
    trace_start(t, cells);
    staggered map;
    reading into = {t, staggered_from(params, &map) ? &map : nullptr};
    return table_read(
        path,
        &(table_format){
            {"op", "x", "y", "z"}, 3, take_row, TRACE_MOST_STEPS, .named_only = 1, .constant = 1},
        params, &into, error);
}
