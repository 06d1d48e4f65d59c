/* The builder's lists of shapes and normals, and the last step from its nodes to a tree. */
#include "volumes/forest/tree.h"

/* Merges the list into the builder's shapes, from the back. Both are in order of rank. */
bool wb_builder_add(wb_bsp_builder *b, const wb_lists *lists, uint32_t link) {
    WB_ASSERT(link >= 1 && link <= lists->item_count);
    uint32_t added = 1;
    while (!(lists->items[link + added - 1] & WB_LAST_ITEM))
        added++;
    uint32_t old = b->shape_count;
    if (!WB_KEEP(&b->memory, WB_BUILDER_SHAPES, b->shapes, (size_t)old + added)) {
        b->shape_count = 0;
        return false;
    }
    for (uint32_t to = b->shape_count += added; added;) {
        const wb_shape *shape =
            &lists->scene.shapes[lists->items[link + added - 1] & ~WB_LAST_ITEM];
        const bool is_later = old == 0 || !wb_outranks(shape, b->shapes[old - 1]);
        b->shapes[--to] = is_later ? shape : b->shapes[--old];
        added -= is_later;
    }
    return true;
}

/* Parallel planes share a normal. Those of one neighbourhood come together, so the last few
 * suffice. */
uint32_t wb_builder_normal(wb_bsp_builder *b, wb_vec3 normal) {
    constexpr int SEARCHED = 32;
    for (uint32_t i = b->normal_count; i-- > 0 && i + SEARCHED >= b->normal_count;)
        if ((b->normals[i].x == normal.x) & (b->normals[i].y == normal.y) &
            (b->normals[i].z == normal.z))
            return WB_AXES + i;
    if (!WB_KEEP(&b->memory, WB_BUILDER_NORMALS, b->normals, (size_t)b->normal_count + 1)) {
        b->has_failed = true;
        return 0;
    }
    b->normals[b->normal_count] = normal;
    return WB_AXES + b->normal_count++;
}

/* Keeps just the nodes that can be reached, and their normals, so that a tree shows its own size.
 */
bool wb_builder_finish(wb_bsp_builder *b, uint32_t root, wb_bsp *tree) {
    *tree = (wb_bsp){root, 0, nullptr};
    if (!(root & WB_NODE_BIT) || b->has_failed)
        return !b->has_failed;
    const uint32_t end = (root & ~WB_NODE_BIT) + 1;
    WB_ASSERT(end <= b->node_count);
    const size_t most = (size_t)WB_AXES + b->normal_count + end + 1;
    uint32_t *normals = nullptr;
    wb_quad *quads = nullptr;
    if (!WB_KEEP(&b->memory, WB_BUILDER_NUMBERS, normals, most) ||
        !WB_KEEP(&b->memory, WB_BUILDER_QUADS, quads, most))
        return false;
    memset(normals, 0, most * sizeof *normals);
    /* Each entry first marks a normal or node as reached, and then holds its new number. Leaves
     * share the spare entry places[end]. */
    uint32_t *places = normals + WB_AXES + b->normal_count;
    places[end - 1] = 1;
    for (uint32_t i = end; i-- > 0;) {
        const wb_node *node = &b->nodes[i];
        normals[node->normal] |= places[i];
        places[node->below & WB_NODE_BIT ? node->below & ~WB_NODE_BIT : end] |= places[i];
        places[node->above & WB_NODE_BIT ? node->above & ~WB_NODE_BIT : end] |= places[i];
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < b->normal_count; i++) {
        const uint32_t is_used = normals[WB_AXES + i];
        quads[count] = (wb_quad){.normal = {b->normals[i].x, b->normals[i].y, b->normals[i].z, 0}};
        normals[WB_AXES + i] = WB_AXES + count;
        count += is_used;
    }
    for (uint32_t axis = 0; axis < WB_AXES; axis++)
        normals[axis] = axis;
    for (uint32_t i = end; i-- > 0;)
        places[i] = places[i] ? WB_NODE_BIT | (WB_AXES + count++) : 0;
    for (uint32_t i = 0; i < end; i++) {
        const wb_node *node = &b->nodes[i];
        const uint32_t below = places[node->below & WB_NODE_BIT ? node->below & ~WB_NODE_BIT : end];
        const uint32_t above = places[node->above & WB_NODE_BIT ? node->above & ~WB_NODE_BIT : end];
        if (places[i])
            quads[(places[i] & ~WB_NODE_BIT) - WB_AXES].node =
                (wb_node){node->offset, normals[node->normal],
                          node->below & WB_NODE_BIT ? below : node->below,
                          node->above & WB_NODE_BIT ? above : node->above};
    }
    *tree = (wb_bsp){places[end - 1], count, quads};
    return true;
}
