#include "specs/common/volume_oracle.h"

/* At a smaller angle, in radians, two planes have no edge, and an edge and a plane no corner. */
constexpr double PARALLEL = 1e-6;

/* Beyond any volume, and still finite. */
constexpr double FAR = 1e30;

static const wb_box NO_BOX = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

/* Keeps the part of a segment where t * rate <= depth. */
static void keep_below(segment *s, double rate, double depth) {
    if (rate > 0)
        s->end = MIN(s->end, depth / rate);
    else if (rate < 0)
        s->start = MAX(s->start, depth / rate);
    else if (!(depth >= 0))
        s->end = -INFINITY;
}

segment segment_clip(segment s, plane_list volume, double margin) {
    for (uint32_t i = 0; i < volume.count && s.start <= s.end; i++) {
        const wb_plane plane = wb_unit_plane(volume.planes[i]);
        keep_below(&s, wb_dot(plane.normal, s.direction), margin - wb_height_over(plane, s.origin));
    }
    return s;
}

segment volume_edge(plane_list volume, uint32_t i, uint32_t j, double margin) {
    const wb_plane a = wb_unit_plane(volume.planes[i]);
    const wb_plane b = wb_unit_plane(volume.planes[j]);
    const wb_point3 along = wb_cross(a.normal, b.normal);
    const double square = wb_dot(along, along);
    if (square < PARALLEL * PARALLEL)
        return (segment){.end = -INFINITY};
    const wb_point3 origin =
        wb_plus(wb_times(wb_cross(b.normal, along), (a.offset + margin) / square),
                wb_times(wb_cross(along, a.normal), (b.offset + margin) / square));
    segment edge = {origin, wb_unit(along), -FAR, FAR};
    const double rounding = 0x1p-44 * wb_size_of(origin);
    for (uint32_t k = 0; k < volume.count && edge.start <= edge.end; k++) {
        const wb_plane plane = wb_unit_plane(volume.planes[k]);
        const double rate = wb_dot(plane.normal, edge.direction);
        if (fabs(rate) > PARALLEL)
            keep_below(&edge, rate, margin + rounding - wb_height_over(plane, origin));
    }
    /* A plane along the edge makes no corner, but the whole edge may be outside it. */
    for (uint32_t k = 0; k < volume.count && edge.start <= edge.end; k++) {
        const wb_plane plane = wb_unit_plane(volume.planes[k]);
        const wb_point3 start = segment_point(edge, edge.start);
        const wb_point3 end = segment_point(edge, edge.end);
        if (MIN(wb_height_over(plane, start), wb_height_over(plane, end)) >
            margin + 0x1p-22 * wb_size_of(start))
            edge.end = -INFINITY;
    }
    return edge;
}

static wb_box box_of_edges(plane_list volume, double margin) {
    wb_box box = NO_BOX;
    for (uint32_t i = 0; i < volume.count; i++) {
        for (uint32_t j = 0; j < i; j++) {
            const segment edge = volume_edge(volume, i, j, margin);
            if (edge.start > edge.end)
                continue;
            box = wb_box_with(box, segment_point(edge, edge.start));
            box = wb_box_with(box, segment_point(edge, edge.end));
        }
    }
    return box;
}

/* A box round every point that float32 could put in the volume. Its error is under 2^-21 of a
 * point's largest coordinate, which is guessed from the planes until the box bears it out. */
static wb_box box_of(plane_list volume) {
    double reach = 1 / FAR;
    for (uint32_t i = 0; i < volume.count; i++)
        reach = MAX(reach, fabs(volume.planes[i].offset));
    for (;;) {
        const wb_box box = box_of_edges(volume, 0x1p-19 * reach);
        const double found = MAX(wb_size_of(box.low), wb_size_of(box.high));
        if (!isfinite(found) || found <= 2 * reach)
            return box;
        reach = found;
    }
}

static double rounded_part(double part) {
    return fabs(part) < 0x1p-30 ? 0 : (float)part;
}

static wb_plane rounded(wb_plane given) {
    const wb_plane p = wb_unit_plane(given);
    return (wb_plane){
        {rounded_part(p.normal.x), rounded_part(p.normal.y), rounded_part(p.normal.z)},
        (float)CLAMP(p.offset, -FAR, FAR)};
}

/* Nodes are in depth-first order, so a subtree is a run of them. A leaf is a run of one. */
typedef struct box_node {
    wb_box box;
    uint32_t volume; /* of a leaf */
    uint32_t end;    /* of its run */
} box_node;

static wb_point3 centre_of(const box_node *node) {
    return wb_times(wb_plus(node->box.low, node->box.high), 0.5);
}

/* Puts first the leaves in the lower half of the longest side, and returns how many they are. */
static size_t partition(box_node *leaves, size_t count) {
    wb_box centres = NO_BOX;
    for (size_t i = 0; i < count; i++)
        centres = wb_box_with(centres, centre_of(&leaves[i]));
    const wb_point3 sides = wb_minus(centres.high, centres.low);
    const double longest = wb_size_of(sides);
    wb_point3 axis = {0, 0, 1};
    if (sides.x == longest)
        axis = (wb_point3){1, 0, 0};
    else if (sides.y == longest)
        axis = (wb_point3){0, 1, 0};
    const double middle = wb_dot(axis, centres.low) + longest / 2;
    size_t below = 0;
    for (size_t i = 0; i < count; i++) {
        const box_node leaf = leaves[i];
        leaves[i] = leaves[below];
        leaves[below] = leaf;
        below += wb_dot(axis, centre_of(&leaf)) < middle;
    }
    return below > 0 && below < count ? below : count / 2;
}

static void add_subtree(GArray *nodes, box_node *leaves, size_t count) {
    box_node root = {NO_BOX, leaves->volume, nodes->len + 2 * (uint32_t)count - 1};
    for (size_t i = 0; i < count; i++)
        root.box = wb_box_with(wb_box_with(root.box, leaves[i].box.low), leaves[i].box.high);
    g_array_append_val(nodes, root);
    if (count > 1) {
        const size_t below = partition(leaves, count);
        add_subtree(nodes, leaves, below);
        add_subtree(nodes, leaves + below, count - below);
    }
    g_assert(nodes->len == root.end);
}

box_tree box_tree_of(wb_volumes volumes) {
    const size_t plane_count = wb_start_of(volumes.ends, volumes.count);
    wb_plane *planes = g_new(wb_plane, plane_count);
    for (size_t i = 0; i < plane_count; i++)
        planes[i] = rounded(volumes.planes[i]);
    const box_tree tree = {{planes, volumes.ends, volumes.count},
                           g_array_new(FALSE, FALSE, sizeof(box_node))};
    g_autofree box_node *leaves = g_new(box_node, volumes.count);
    size_t count = 0;
    for (uint32_t i = 0; i < volumes.count; i++) {
        leaves[count] = (box_node){box_of(planes_of(tree.rounded, i)), .volume = i};
        count += leaves[count].box.low.x <= leaves[count].box.high.x;
    }
    if (count)
        add_subtree(tree.nodes, leaves, count);
    return tree;
}

void box_tree_clear(box_tree *tree) {
    g_free((wb_plane *)tree->rounded.planes);
    g_clear_pointer(&tree->nodes, g_array_unref);
}

static bool meets(segment s, const wb_box *box, double margin) {
    const wb_point3 to_high = wb_minus(box->high, s.origin);
    const wb_point3 from_low = wb_minus(s.origin, box->low);
    keep_below(&s, s.direction.x, to_high.x + margin);
    keep_below(&s, s.direction.y, to_high.y + margin);
    keep_below(&s, s.direction.z, to_high.z + margin);
    keep_below(&s, -s.direction.x, from_low.x + margin);
    keep_below(&s, -s.direction.y, from_low.y + margin);
    keep_below(&s, -s.direction.z, from_low.z + margin);
    return s.start <= s.end;
}

bool box_tree_next(const box_tree *tree, box_search *s) {
    while (s->next_node < tree->nodes->len) {
        const box_node *node = &g_array_index(tree->nodes, box_node, s->next_node++);
        if (!meets(s->near, &node->box, s->margin)) {
            s->next_node = node->end;
        } else if (node->end == s->next_node) {
            s->volume = node->volume;
            return true;
        }
    }
    return false;
}
