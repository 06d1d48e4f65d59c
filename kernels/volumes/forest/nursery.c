/* The memory in which a tree grows. */
#include "volumes/forest/tree.h"

/* Each is put in its place by rank, which for the first list is at the end. */
bool wb_nursery_add(wb_nursery *n, const wb_lists *lists, uint32_t link) {
    uint32_t added = 1;
    while (!(lists->items[link + added - 1] & WB_LAST_ITEM))
        added++;
    uint32_t old = n->shape_count;
    if (!WB_KEEP(&n->memory, WB_NURSERY_SHAPES, n->shapes, (size_t)old + added)) {
        n->shape_count = 0;
        return false;
    }
    for (uint32_t to = n->shape_count += added; added;) {
        const wb_shape *shape =
            &lists->scene.shapes[lists->items[link + added - 1] & ~WB_LAST_ITEM];
        const bool is_later = old == 0 || !wb_outranks(shape, n->shapes[old - 1]);
        n->shapes[--to] = is_later ? shape : n->shapes[--old];
        added -= is_later;
    }
    return true;
}

/* Parallel planes share a normal. Those of one neighbourhood come together, so the last few
 * suffice. */
uint32_t wb_nursery_oblique(wb_nursery *n, wb_vec3 normal) {
    constexpr int SEARCHED = 32;
    for (uint32_t i = n->normal_count; i-- > 0 && i + SEARCHED >= n->normal_count;)
        if ((n->normals[i].x == normal.x) & (n->normals[i].y == normal.y) &
            (n->normals[i].z == normal.z))
            return WB_AXES + i;
    if (!WB_KEEP(&n->memory, WB_NURSERY_NORMALS, n->normals, (size_t)n->normal_count + 1)) {
        n->has_failed = true;
        return 0;
    }
    n->normals[n->normal_count] = normal;
    return WB_AXES + n->normal_count++;
}

/* Keeps just the nodes that can be reached, and their normals, so that a tree shows its own size.
 */
bool wb_nursery_finish(wb_nursery *n, uint32_t root, wb_tree *tree) {
    *tree = (wb_tree){root, 0, nullptr};
    if (!(root & WB_NODE_BIT) || n->has_failed)
        return !n->has_failed;
    const uint32_t end = (root & ~WB_NODE_BIT) + 1;
    const size_t most = (size_t)WB_AXES + n->normal_count + end + 1;
    uint32_t *normals = nullptr;
    wb_quad *quads = nullptr;
    if (!WB_KEEP(&n->memory, WB_NURSERY_NUMBERS, normals, most) ||
        !WB_KEEP(&n->memory, WB_NURSERY_QUADS, quads, most))
        return false;
    memset(normals, 0, most * sizeof *normals);
    uint32_t *places = normals + WB_AXES + n->normal_count;
    places[end - 1] = 1;
    for (uint32_t i = end; i-- > 0;) {
        const wb_node *node = &n->nodes[i];
        normals[node->normal] |= places[i];
        places[node->below & WB_NODE_BIT ? node->below & ~WB_NODE_BIT : end] |= places[i];
        places[node->above & WB_NODE_BIT ? node->above & ~WB_NODE_BIT : end] |= places[i];
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < n->normal_count; i++) {
        const uint32_t is_used = normals[WB_AXES + i];
        quads[count] = (wb_quad){.normal = {n->normals[i].x, n->normals[i].y, n->normals[i].z, 0}};
        normals[WB_AXES + i] = WB_AXES + count;
        count += is_used;
    }
    for (uint32_t axis = 0; axis < WB_AXES; axis++)
        normals[axis] = axis;
    for (uint32_t i = end; i-- > 0;)
        places[i] = places[i] ? WB_NODE_BIT | (WB_AXES + count++) : 0;
    for (uint32_t i = 0; i < end; i++) {
        const wb_node *node = &n->nodes[i];
        const uint32_t below = places[node->below & WB_NODE_BIT ? node->below & ~WB_NODE_BIT : end];
        const uint32_t above = places[node->above & WB_NODE_BIT ? node->above & ~WB_NODE_BIT : end];
        if (places[i])
            quads[(places[i] & ~WB_NODE_BIT) - WB_AXES].node =
                (wb_node){node->offset, normals[node->normal],
                          node->below & WB_NODE_BIT ? below : node->below,
                          node->above & WB_NODE_BIT ? above : node->above};
    }
    *tree = (wb_tree){places[end - 1], count, quads};
    return true;
}
