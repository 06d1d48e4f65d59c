/* The spec `portals`: which volume each pixel lies in, by following its ray through portals.
 *
 * The library projects each open portal that faces the view to a wb_outline, the same for every
 * kernel. An outline holds five functions of a pixel's column x and row y, each evaluated in
 * float32 and without fused operations as
 *
 *     a * x + (b * y + c)
 *
 * Four are its edges: it covers the pixel if none is negative, and its mask lets the pixel through.
 * The fifth is its depth there, negated if the view's depths are reversed; so is the pixel's own.
 *
 * A pixel starts in the view's volume. Of that volume's portals that cover it, and whose depth is
 * under its own, it crosses the nearest, or of two as near the first in the input; and so on. A
 * pixel whose depth is NaN crosses nothing. Every kernel gives exactly this answer.
 *
 * A portal is *outer* if no portal into its volume lies beyond it, and not all lie in its plane. So
 * are those of a convex room with ways in on other walls. Any other portal, such as a window from
 * outdoors, may lie on a part of the ray that is already passed. It counts only if its depth is
 * over the pixel's *floor*, which each crossing raises to the depth of that portal or, after an
 * outer one, to a little under it. So rounded depths that tie or swap where portals meet do no
 * harm, unless a ray leaves two concave volumes at one spot. A pixel that would cross outer portals
 * for ever stays in the view's volume.
 *
 * The near plane clips nothing: a ray starts at the eye or, if orthographic, infinitely far back.
 * An eye that is just past an open portal of the view's volume is taken to have crossed it. That
 * holds up to about a thousandth of the portal's width, plus 2^-18 of its coordinates. So the view
 * may name either side of a doorway, or any of the rooms round a corner. */
#ifndef WORLDBENCH_PORTALS_H
#define WORLDBENCH_PORTALS_H

#include <worldbench/volumes.h>

WB_BEGIN_API

#define WB_MAX_PORTALS (UINT32_C(1) << 24)
#define WB_MAX_VIEW_SIDE 32768

/* One way only: a door is two. */
typedef struct wb_portal {
    /* Flat and convex, and counter-clockwise from the entry in a right-handed world: the cross
     * product of the first two edges points at the entry. A triangle repeats a corner. */
    wb_vec3 corners[4];
    uint32_t entry, exit; /* any numbers; WB_OUTSIDE is outdoors */
    /* Bit 8 * row + column blocks a 64th of it, so 0 is no mask. From corner 0, columns count
     * towards corner 1 and rows towards corner 3. It needs four different corners. */
    uint64_t mask;
    bool is_open;
} wb_portal;

/* A camera or a light. */
typedef struct wb_view {
    /* Row by row, it takes (x, y, z, 1) to clip space. The image runs from x/w = -1 on the left and
     * y/w = 1 at the top, and a depth is z/w. It may be perspective or orthographic. */
    double matrix[4][4];
    uint32_t width, height;
    uint32_t volume;  /* where the rays start */
    bool is_reversed; /* depths fall with distance, which keeps far portals apart in float32 */
} wb_view;

/* A row of the matrix, without its constant. */
static inline wb_point3 wb_view_row(const wb_view *view, int row) {
    const wb_point3 part = {view->matrix[row][0], view->matrix[row][1], view->matrix[row][2]};
    return part;
}

/* Two usual views, with square pixels. `half_height` is that of the image: for the first, at a
 * distance of 1. A point at a distance d ahead has the depth 1 / d in the first, d in the second.
 */
wb_view wb_perspective_view(wb_point3 eye, wb_point3 ahead, wb_point3 up, double half_height,
                            uint32_t width, uint32_t height);
wb_view wb_orthographic_view(wb_point3 middle, wb_point3 ahead, wb_point3 up, double half_height,
                             uint32_t width, uint32_t height);

/* Pixel (x, y), from the upper left, is at y * stride + x. A stride of 0 means the width. */
typedef struct wb_portal_images {
    const float *depths;
    uint32_t *ids;
    size_t depth_stride, id_stride;
} wb_portal_images;

/* All that a ray can reach or cross, whatever the depths, and perhaps more. */
typedef struct wb_visible {
    const uint32_t *volumes; /* the view's own is first */
    const uint32_t *portals; /* places in the input; one for each outline */
    uint32_t volume_count, portal_count;
} wb_visible;

/* Outlines with one entry volume lie together, in the order of the input. */
typedef struct wb_outline_group {
    uint32_t first, end;
} wb_outline_group;

/* A `floor` that is under every depth. */
#define WB_NO_FLOOR (-0x1p120F)

/* Edge i runs from corner i. Where their values are e0 to e3, and f1 and f2 are e1 and e2 times the
 * two `mask_scales`, the mask's column is the greatest k under 8 with k * (e3 + f1) <= 8 * e3, and
 * its row the greatest with k * (e0 + f2) <= 8 * e0. */
typedef struct wb_outline {
    float a[4], b[4], c[4];
    float depth[3]; /* its a, b and c */
    uint32_t exit;
    wb_outline_group next; /* those whose entry is that exit */
    uint32_t mask[2];      /* the low half first */
    float mask_scales[2];
    float floor; /* with the depth's a and b, the c of what a crossing raises the floor to */
    uint32_t is_outer;
} wb_outline;

/* What a shader needs. The pixel (x, y) is in tile t = (y >> tile_shift) * tile_columns +
 * (x >> tile_shift), whose list runs from items[starts[t]] up to items[starts[t + 1]]. Items are
 * places among the outlines, in rising order and so grouped by entry volume. */
typedef struct wb_portal_buffers {
    uint32_t width, height;
    uint32_t volume;        /* that the eye is in */
    float depth_sign;       /* 1, or -1 if reversed */
    wb_outline_group group; /* of that volume */
    uint32_t tile_shift, tile_columns, tile_rows;
    uint32_t outline_count, item_count;
    const wb_outline *outlines;
    const uint32_t *starts, *items;
} wb_portal_buffers;

typedef struct wb_portal_finder wb_portal_finder;

/* `options` may be NULL for the defaults. On failure *finder is NULL. It has no portals at first.
 */
wb_status wb_portals_create(const wb_options *options, wb_portal_finder **finder);

/* Accepts NULL. */
void wb_portals_destroy(wb_portal_finder *finder);

/* Replaces the portals by a copy of these. A coordinate that is not under 1e15 in size is
 * WB_NOT_FINITE. After a failure there are none. */
wb_status wb_portals_build(wb_portal_finder *finder, const wb_portal *portals, size_t count);

/* It counts from the next walk. */
wb_status wb_portals_set_open(wb_portal_finder *finder, size_t portal, bool is_open);

/* The three steps of a frame. Each needs the one before it, or is WB_INVALID_ARGUMENT, as is a view
 * that is flat or not finite. `visible` and `buffers` may be NULL; what they point to lasts until
 * the next walk or build. Only lists that are longer than ever before allocate. */
wb_status wb_portals_walk(wb_portal_finder *finder, const wb_view *view, wb_visible *visible);
wb_status wb_portals_bin(wb_portal_finder *finder, wb_portal_buffers *buffers);
wb_status wb_portals_resolve(wb_portal_finder *finder, const wb_portal_images *images);

/* All three. */
wb_status wb_portals_frame(wb_portal_finder *finder, const wb_view *view,
                           const wb_portal_images *images);

WB_END_API

#endif
