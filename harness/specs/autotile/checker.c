/* The contract leaves one right answer. The oracle finds each frame from the cell's neighbours. */
#include "specs/autotile/autotile.h"

#include <math.h>

/* Gives cells any values, and makes a few strokes of any paint that may lie off the map. */
static bool vary(wb_job *job) {
    autotile_arrays *a = job->arrays;
    if (!wb_make(job, &a->strokes, 16, 1))
        return false;
    for (uint32_t i = 0; i < a->strokes.rows; i++) {
        const int32_t x = (int32_t)(wb_random(job) % (a->cells.columns + 4)) - 2;
        const int32_t y = (int32_t)(wb_random(job) % (a->cells.rows + 4)) - 2;
        const int32_t to_x = x + (int32_t)(wb_random(job) % 41) - 20;
        *(wb_stroke *)wb_row(&a->strokes, i) =
            (wb_stroke){x, y, to_x, y + (int32_t)i % 5 - 2, i % 3, (uint8_t)(i % 2 << i / 2)};
    }
    return vary_open_cells(job, &a->cells);
}

/* Widths are round the sizes of vectors. */
const wb_edge_case autotile_edge_cases[] = {
    {"no cells", "empty", .settings = "width=0,5 height=0,5"},
    {"ragged rows", "noise", "width=7,16,17,33,64,65 height=4 scheme=edge16,blob47",
     .alter_inputs = vary},
    {"what lies off the map", "noise",
     "width=1,2,130 height=1,7 off_map=empty,painted,wrapped scheme=edge16,blob47",
     .alter_inputs = vary},
    {"a tileset's own frames", "noise", "width=9,97 height=40 frames=reversed scheme=edge16,blob47",
     .alter_inputs = vary},
    {"strips", "noise", "width=515 height=511 off_map=wrapped", .alter_inputs = vary},
    {0},
};

typedef struct rules {
    wb_off_map off_map;
    uint8_t frames[256]; /* by mask */
} rules;

/* A corner counts only in a blob, and only if both edges beside it are painted. */
static rules rules_of(const wb_job *job) {
    const wb_autotile_options options = autotile_options_of(job);
    rules r = {options.off_map, {}};
    for (int mask = 0, rank = 0; mask < 256; mask++) {
        const int corners = ((mask & 10) == 10) + 4 * ((mask & 18) == 18) +
                            32 * ((mask & 72) == 72) + 128 * ((mask & 80) == 80);
        const int counted = mask & (2 | 8 | 16 | 64 | (options.scheme == WB_BLOB47 ? corners : 0));
        rank += counted == mask;
        const uint8_t frame = options.frames ? options.frames[rank - 1] : (uint8_t)rank;
        r.frames[mask] = counted == mask ? frame : r.frames[counted];
    }
    return r;
}

static inline bool is_painted(const rules *r, const wb_array *cells, size_t x, size_t y) {
    if (x >= cells->columns || y >= cells->rows) {
        if (r->off_map != WB_OFF_MAP_WRAPS)
            return r->off_map == WB_OFF_MAP_PAINTED;
        x = (x + cells->columns) % cells->columns;
        y = (y + cells->rows) % cells->rows;
    }
    return ((const uint8_t *)wb_row(cells, y))[x];
}

static uint8_t frame_at(const rules *r, const wb_array *cells, size_t x, size_t y) {
    unsigned mask = 0;
#pragma GCC unroll 9
    for (size_t i = 0, bit = 0; i < 9; i++)
        if (i != 4)
            mask |= (unsigned)is_painted(r, cells, x + i % 3 - 1, y + i / 3 - 1) << bit++;
    return is_painted(r, cells, x, y) ? r->frames[mask] : 0;
}

/* Finds the frames in and round a stroke's box again, and counts those that change. */
static uint32_t retile(const rules *r, const wb_array *cells, wb_stroke s, const wb_array *frames) {
    const int64_t width = (int64_t)cells->columns;
    const int64_t height = (int64_t)cells->rows;
    const int64_t reach = s.radius + 1;
    const int64_t right = MIN(MAX(s.from_x, s.to_x) + reach, width);
    const int64_t bottom = MIN(MAX(s.from_y, s.to_y) + reach, height);
    uint32_t changes = 0;
    for (int64_t y = MAX(MIN(s.from_y, s.to_y) - reach, -1); y <= bottom; y++) {
        for (int64_t x = MAX(MIN(s.from_x, s.to_x) - reach, -1); x <= right; x++) {
            const wb_cell at = {(uint32_t)((x + width) % width), (uint32_t)((y + height) % height)};
            const uint8_t frame = frame_at(r, cells, at.x, at.y);
            changes += grid_row(frames, at.y)[at.x] != frame;
            grid_row(frames, at.y)[at.x] = frame;
        }
    }
    return changes;
}

static void paint(const wb_array *cells, wb_stroke s) {
    const int steps = MAX(1, MAX(abs(s.to_x - s.from_x), abs(s.to_y - s.from_y)));
    const int radius = (int)s.radius;
    for (int i = 0; i <= steps; i++) {
        const int x = s.from_x + (int)floor((2.0 * i * (s.to_x - s.from_x) + steps) / (2 * steps));
        const int y = s.from_y + (int)floor((2.0 * i * (s.to_y - s.from_y) + steps) / (2 * steps));
        for (int row = MAX(y - radius, 0); row <= MIN(y + radius, (int)cells->rows - 1); row++) {
            const int half = (int)sqrt(radius * radius - (row - y) * (row - y));
            for (int column = MAX(x - half, 0); column <= MIN(x + half, (int)cells->columns - 1);
                 column++)
                grid_row(cells, (size_t)row)[column] = s.paint;
        }
    }
}

bool autotile_answer(wb_job *job) {
    autotile_arrays *a = job->arrays;
    const rules r = rules_of(job);
    wb_array *const maps[] = {&a->right_frames, &a->edited_cells, &a->edited_frames, &a->canvas};
    for (size_t i = 0; i < G_N_ELEMENTS(maps); i++)
        if (!wb_make(job, maps[i], a->cells.rows, a->cells.columns))
            return false;
    if (!wb_make(job, &a->right_counts, a->strokes.rows, 1) ||
        !wb_make(job, &a->counts, a->strokes.rows, 1))
        return false;
    for (size_t y = 0; y < a->cells.rows; y++)
        for (size_t x = 0; x < a->cells.columns; x++)
            grid_row(&a->right_frames, y)[x] = frame_at(&r, &a->cells, x, y);
    memcpy(a->edited_cells.data, a->cells.data, array_bytes(&a->cells));
    memcpy(a->edited_frames.data, a->right_frames.data, array_bytes(&a->cells));
    for (size_t i = 0; i < a->strokes.rows; i++) {
        const wb_stroke *stroke = wb_row(&a->strokes, i);
        paint(&a->edited_cells, *stroke);
        ((uint32_t *)a->right_counts.data)[i] =
            retile(&r, &a->edited_cells, *stroke, &a->edited_frames);
    }
    return true;
}

bool autotile_check_full(wb_job *job) {
    const autotile_arrays *a = job->arrays;
    return wb_expect_equal(job, &a->frames, &a->right_frames, a->frames.rows, "frame");
}

/* A run keeps only the counts of its changes, so the lists are checked in a replay. A list is right
 * if it is as long as the oracle's, and each change is true of a copy that it is then made to. */
bool autotile_check_edits(wb_job *job) {
    const autotile_arrays *a = job->arrays;
    const wb_frame_changes *last = &((const autotile_state *)job->state)->changes;
    const rules r = rules_of(job);
    if (!wb_expect_equal(job, &a->canvas, &a->edited_cells, a->cells.rows, "paint") ||
        !wb_expect_equal(job, &a->frames, &a->edited_frames, a->cells.rows, "frame") ||
        !wb_expect_equal(job, &a->counts, &a->right_counts, a->counts.rows, "a change count of") ||
        !wb_succeeded(job, autotile_reset(job)))
        return false;
    g_autofree uint8_t *copy = g_memdup2(a->right_frames.data, array_bytes(&a->right_frames));
    for (size_t i = 0; i < a->strokes.rows; i++) {
        if (!wb_succeeded(job, autotile_step(job, i)))
            return false;
        for (size_t k = 0; k < last->count; k++) {
            const wb_frame_change c = last->changes[k];
            const size_t cell = c.cell.y * a->cells.columns + c.cell.x;
            if (c.cell.x >= a->cells.columns || c.cell.y >= a->cells.rows || c.before == c.after ||
                c.before != copy[cell] || c.after != frame_at(&r, &a->canvas, c.cell.x, c.cell.y))
                return wb_fail(job, "edit %zu: cell (%u, %u) did not change from frame %u to %u",
                               i + 1, c.cell.x, c.cell.y, c.before, c.after);
            copy[cell] = c.after;
        }
    }
    return wb_expect_equal(job, &a->counts, &a->right_counts, a->counts.rows, "a change count of");
}
