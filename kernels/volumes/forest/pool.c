/* The pool of quads: a block for each tree, and a free list for each size of block. */
#include "volumes/forest/forest.h"

constexpr int EXACT_SIZES = 64;
constexpr int MOST_QUADS = 1 << 29;

/* Which free list a block belongs to. Over EXACT_SIZES, its size is rounded up to a power of 2. */
static uint32_t class_of(uint32_t *count) {
    WB_ASSERT(*count >= 1 && *count <= MOST_QUADS);
    if (*count <= EXACT_SIZES)
        return *count - 1;
    const uint32_t bits = 32 - (uint32_t)__builtin_clz(*count - 1);
    *count = 1U << bits;
    return EXACT_SIZES + bits;
}

bool wb_pool_reset(wb_pool *pool, wb_allocator allocator, size_t room) {
    *pool = (wb_pool){.count = WB_AXES, .memory = pool->memory};
    pool->memory.allocator = allocator;
    if (!WB_KEEP(&pool->memory, 0, pool->quads, wb_size_sum(WB_AXES, room)))
        return false;
    for (int axis = 0; axis < WB_AXES; axis++) {
        pool->quads[axis] = (wb_quad){.normal = {}};
        pool->quads[axis].normal[axis] = 1;
    }
    return true;
}

/* Returns the first quad of a block, or 0 if memory ran out. */
static uint32_t take(wb_pool *pool, uint32_t count) {
    if (count > MOST_QUADS)
        return 0;
    uint32_t *freed = &pool->freed[class_of(&count)];
    const uint32_t first = *freed ? *freed : pool->count;
    if (*freed)
        *freed = pool->quads[first].node.below;
    else if (count <= MOST_QUADS - first &&
             WB_KEEP(&pool->memory, 0, pool->quads, (size_t)first + count))
        pool->count += count;
    else
        return 0;
    return first;
}

static uint32_t moved(uint32_t link, uint32_t distance) {
    return link + (link & WB_NODE_BIT ? distance : 0);
}

bool wb_pool_insert(wb_pool *pool, const wb_bsp *tree, uint32_t *root) {
    const uint32_t first = tree->count ? take(pool, tree->count) : WB_AXES;
    if (first == 0)
        return false;
    const uint32_t distance = first - WB_AXES;
    const uint32_t normals = (tree->root & ~WB_NODE_BIT) - WB_AXES;
    for (uint32_t i = 0; i < tree->count; i++) {
        const wb_node *node = &tree->quads[i].node;
        pool->quads[first + i] =
            i < normals
                ? tree->quads[i]
                : (wb_quad){{node->offset, node->normal + (node->normal < WB_AXES ? 0 : distance),
                             moved(node->below, distance), moved(node->above, distance)}};
    }
    *root = moved(tree->root, distance);
    return true;
}

/* A tree's block runs from its first normal to the last node that it links to. */
void wb_pool_remove(wb_pool *pool, uint32_t root) {
    if (!(root & WB_NODE_BIT))
        return;
    uint32_t first = root & ~WB_NODE_BIT;
    for (uint32_t link = root; link <= root; link++) {
        const wb_node *node = &pool->quads[link & ~WB_NODE_BIT].node;
        first = node->normal < WB_AXES ? first : WB_MIN(first, node->normal);
        root = WB_MAX(root, WB_MAX(node->below, node->above));
    }
    uint32_t count = (root & ~WB_NODE_BIT) + 1 - first;
    uint32_t *freed = &pool->freed[class_of(&count)];
    WB_ASSERT(first >= WB_AXES && first + count <= pool->count);
    pool->quads[first].node.below = *freed;
    *freed = first;
}
