/* Edits. A stroke covers one span of each of its rows (#). All strokes are drawn first. Then the
 * frames one step round each (+) are found again and compared, so a cell is reported once, with its
 * net change. The time follows the strokes' area.
 *
 *     + + + + +
 *     + # # # + + +
 *     + + # # # # +
 *       + + + + + +
 */
#include "autotile/tiler.h"
#include "core/overlap.h"
#include "core/scratch.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

constexpr int SPAN_PART = 256;

/* The cells from `left` to `right` of a row, with both. Empty if `left` is past `right`. */
typedef struct span {
    int32_t left, right;
} span;

/* The rows of the map that a stroke covers, from `top`. */
typedef struct stroke_rows {
    int64_t top, bottom;
    span *spans;
} stroke_rows;

typedef struct editor {
    const wb_autotiler *tiler;
    wb_autotile_job job;
    wb_frame_change *changes;
    size_t count;
} editor;

/* The cells that a stroke could cover along one axis of the map. */
static span reach_of(int32_t from, int32_t to, uint32_t radius, uint32_t side) {
    return (span){WB_MAX(WB_MIN(from, to) - (int32_t)radius, 0),
                  WB_MIN(WB_MAX(from, to) + (int32_t)radius, (int32_t)side - 1)};
}

static size_t length_of(span s) {
    return (size_t)WB_MAX(s.right - s.left + 1, 0);
}

static int64_t steps_of(const wb_stroke *s) {
    return WB_MAX(llabs((int64_t)s->to_x - s->from_x), llabs((int64_t)s->to_y - s->from_y));
}

/* One coordinate of the brush's centre along its line, as a quotient and a remainder, as in
 * Bresenham's algorithm. */
typedef struct line_axis {
    int64_t place, rest, step, whole;
} line_axis;

static void advance(line_axis *w) {
    w->rest += w->step;
    const int64_t carry = (w->rest >= w->whole) - (w->rest < 0);
    w->place += carry;
    w->rest -= carry * w->whole;
}

/* Widens the spans to cover the brush at each centre of row y from `left` to `right`. */
static void stamp(const stroke_rows *o, int64_t left, int64_t right, int64_t y, int64_t radius) {
    for (int64_t row = WB_MAX(y - radius, o->top); row <= WB_MIN(y + radius, o->bottom); row++) {
        const int64_t reach = (int64_t)sqrt((double)(radius * radius - (row - y) * (row - y)));
        span *s = &o->spans[row - o->top];
        *s = (span){(int32_t)WB_MIN(s->left, left - reach),
                    (int32_t)WB_MAX(s->right, right + reach)};
    }
}

static stroke_rows rasterize(const wb_stroke *s, const wb_grid *grid, span *spans) {
    const span rows = reach_of(s->from_y, s->to_y, s->radius, grid->height);
    if (!length_of(rows) || !length_of(reach_of(s->from_x, s->to_x, s->radius, grid->width)))
        return (stroke_rows){0, -1, spans};
    const stroke_rows o = {rows.left, rows.right, spans};
    for (int64_t row = o.top; row <= o.bottom; row++)
        spans[row - o.top] = (span){INT32_MAX, INT32_MIN};
    const int64_t steps = steps_of(s);
    line_axis x = {s->from_x, steps, 2 * ((int64_t)s->to_x - s->from_x), 2 * steps};
    line_axis y = {s->from_y, steps, 2 * ((int64_t)s->to_y - s->from_y), 2 * steps};
    /* The centres of one row are stamped together. */
    for (int64_t i = 0, first = x.place; i <= steps; i++) {
        const int64_t last = x.place;
        const int64_t row = y.place;
        advance(&x);
        advance(&y);
        if (i == steps || y.place != row) {
            stamp(&o, WB_MIN(first, last), WB_MAX(first, last), row, s->radius);
            first = x.place;
        }
    }
    for (span *row = spans; row <= spans + (o.bottom - o.top); row++) {
        *row = (span){WB_MAX(row->left, 0), WB_MIN(row->right, (int32_t)grid->width - 1)};
        if (row->left > row->right)
            *row = (span){INT32_MAX, INT32_MIN};
    }
    return o;
}

static void draw(const wb_canvas *canvas, size_t stride, const stroke_rows *o, uint8_t paint) {
    for (int64_t y = o->top; y <= o->bottom; y++) {
        const span s = o->spans[y - o->top];
        if (s.left <= s.right)
            memset(canvas->cells + (size_t)y * stride + s.left, paint,
                   (size_t)(s.right - s.left) + 1);
    }
}

static void update_cells(editor *e, uint32_t left, uint32_t end, uint32_t y) {
    WB_ASSERT(end <= e->job.grid.width && y < e->job.grid.height);
    uint8_t *frames = e->job.frames + y * e->job.frame_stride;
    wb_frame_change *next = e->changes + e->count;
    for (; left < end; left += SPAN_PART) {
        uint8_t found[SPAN_PART];
        const uint32_t count = WB_MIN(end - left, SPAN_PART);
        e->tiler->kernel.span(&e->job, (wb_cell){left, y}, count, found);
        for (uint32_t i = 0; i < count; i++) {
            const uint8_t before = frames[left + i];
            *next = (wb_frame_change){{left + i, y}, before, found[i]};
            next += before != found[i];
            frames[left + i] = found[i];
        }
    }
    e->count = (size_t)(next - e->changes);
}

/* Updates the cells one step round a span of a row, which may be one step off the map. */
static void update_row(editor *e, span s, int64_t y) {
    const uint32_t width = e->job.grid.width;
    const int64_t height = e->job.grid.height;
    const bool wraps = e->job.tileset->off_map == WB_OFF_MAP_WRAPS;
    if (s.left > s.right || (!wraps && (y < 0 || y == height)))
        return;
    const uint32_t row = (uint32_t)wb_wrapped(y, height);
    update_cells(e, (uint32_t)WB_MAX(s.left - 1, 0), WB_MIN((uint32_t)s.right + 2, width), row);
    if (wraps && s.left == 0)
        update_cells(e, width - 1, width, row);
    if (wraps && (uint32_t)s.right == width - 1)
        update_cells(e, 0, 1, row);
}

static void update(editor *e, const stroke_rows *o) {
    for (int64_t y = o->top - 1; y <= o->bottom + 1; y++) {
        span near = {INT32_MAX, INT32_MIN};
        for (int64_t row = WB_MAX(y - 1, o->top); row <= WB_MIN(y + 1, o->bottom); row++)
            near = (span){WB_MIN(near.left, o->spans[row - o->top].left),
                          WB_MAX(near.right, o->spans[row - o->top].right)};
        update_row(e, near, y);
    }
}

static bool is_near(int32_t place, uint32_t side) {
    return place >= -WB_MAX_BRUSH && place < (int64_t)side + WB_MAX_BRUSH;
}

/* Checks the strokes, and takes all the memory that they need before anything is changed. */
static wb_status reserve(wb_autotiler *tiler, editor *e, const wb_stroke *strokes, size_t count,
                         span **spans) {
    const wb_grid *grid = &e->job.grid;
    size_t rows = 1;
    size_t cells = 0;
    for (const wb_stroke *s = strokes; s < strokes + count; s++) {
        if (s->radius > WB_MAX_BRUSH || !is_near(s->from_x, grid->width) ||
            !is_near(s->to_x, grid->width) || !is_near(s->from_y, grid->height) ||
            !is_near(s->to_y, grid->height))
            return WB_OUT_OF_RANGE;
        const size_t down = length_of(reach_of(s->from_y, s->to_y, s->radius, grid->height));
        const size_t across = length_of(reach_of(s->from_x, s->to_x, s->radius, grid->width));
        rows = WB_MAX(rows, down);
        /* Each step adds at most a row and a column to the square round the brush. */
        const size_t side = 2 * (size_t)s->radius + 3;
        cells += WB_MIN(wb_size_product(side, side + 2 * (uint64_t)steps_of(s)),
                        wb_size_product(down + 2, across + 2));
        cells = WB_MIN(cells, (size_t)grid->width * grid->height);
    }
    wb_context *work = &tiler->instance.work;
    return WB_KEEP(work, WB_TILER_SPANS, *spans, rows) &&
                   WB_KEEP(work, WB_TILER_CHANGES, e->changes, cells + 1)
               ? WB_OK
               : WB_OUT_OF_MEMORY;
}

wb_status wb_autotile_edit(wb_autotiler *tiler, const wb_canvas *canvas, const wb_stroke *strokes,
                           size_t count, wb_frame_changes *changes) {
    if (changes)
        *changes = (wb_frame_changes){};
    if (!tiler || !canvas || (count && !strokes))
        return WB_INVALID_ARGUMENT;
    editor e = {tiler, .job = {&tiler->tileset,
                               {canvas->cells, canvas->width, canvas->height, canvas->stride,
                                WB_CELL_BYTES},
                               canvas->frames,
                               canvas->frame_stride ? canvas->frame_stride : canvas->width}};
    const size_t cells = (size_t)canvas->width * canvas->height;
    wb_status status = cells > WB_MAX_CELLS ? WB_TOO_LARGE : wb_grid_prepare(&e.job.grid);
    if (status != WB_OK || cells == 0)
        return status;
    if (!canvas->frames || e.job.frame_stride < canvas->width)
        return WB_INVALID_ARGUMENT;
    const wb_footprint painted = wb_grid_footprint(&e.job.grid);
    const wb_footprint frames =
        WB_IMAGE_FOOTPRINT(canvas->frames, canvas->width, canvas->height, e.job.frame_stride);
    const wb_footprint drawn = WB_ARRAY_FOOTPRINT(strokes, count);
    if (wb_overlap(frames, painted) || wb_overlap(drawn, painted) || wb_overlap(drawn, frames))
        return WB_INVALID_ARGUMENT;
    span *spans = nullptr;
    status = tiler->kernel.span ? reserve(tiler, &e, strokes, count, &spans) : WB_UNSUPPORTED;
    if (status != WB_OK)
        return status;
    stroke_rows o = {0, -1, spans};
    for (size_t i = 0; i < count; i++) {
        o = rasterize(&strokes[i], &e.job.grid, spans);
        draw(canvas, e.job.grid.stride, &o, strokes[i].paint);
    }
    for (size_t i = 0; i < count; i++) {
        if (count > 1)
            o = rasterize(&strokes[i], &e.job.grid, spans);
        update(&e, &o);
    }
    if (changes)
        *changes = (wb_frame_changes){e.changes, e.count};
    return WB_OK;
}
