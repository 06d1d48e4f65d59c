/* The tree of a few shapes. Sets of planes and of shapes are the bits of words: `alive` has the
 * shapes that may still hold the point, and `open` the planes whose side is not yet known.
 * Coincident planes are one, and the side of a plane says which side of some parallel ones a point
 * is on. */
#include "volumes/forest/tree.h"

constexpr int MOST_PLANES = 64;

typedef struct plane {
    uint32_t normal;
    float offset;
    uint32_t owners;     /* the shapes that have it */
    uint32_t only_on[2]; /* those that lie wholly below it, and above it */
    uint64_t settles[2]; /* the planes whose side is known below it, and above it */
} plane;

typedef struct partitioner {
    wb_bsp_builder *builder;
    plane planes[MOST_PLANES + 1];
    uint8_t guesses[256];           /* by a key's hash, the plane that last had it */
    uint64_t keys[MOST_PLANES + 1]; /* each plane's normal and offset */
    uint32_t plane_count, shape_count;
    /* For each shape: its planes, and those of them that it lies above. */
    uint64_t needs[WB_MOST_PARTITIONED], needs_above[WB_MOST_PARTITIONED];
    uint32_t leaves[WB_MOST_PARTITIONED];
} partitioner;

WB_INLINE uint32_t count_bits(uint32_t bits) {
    bits -= bits >> 1 & 0x55555555;
    bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333);
    return ((bits + (bits >> 4)) & 0x0F0F0F0F) * 0x01010101 >> 24;
}

WB_INLINE bool take_facet(partitioner *p, const wb_facet *facet) {
    const wb_half half = wb_half_of(p->builder, facet);
    uint32_t offset_bits;
    memcpy(&offset_bits, &half.offset, sizeof offset_bits);
    const uint64_t key = p->keys[p->plane_count] = (uint64_t)half.normal << 32 | offset_bits;
    /* A guess that is right, or none, saves the search. */
    uint8_t *guess = &p->guesses[key * 0x9E3779B97F4A7C15 >> 56];
    uint32_t i = WB_MIN(*guess, p->plane_count);
    if (p->keys[i] != key)
        for (i = 0; p->keys[i] != key;)
            i++;
    *guess = (uint8_t)i;
    if (i == MOST_PLANES)
        return false;
    p->planes[p->plane_count] = (plane){half.normal, .offset = half.offset};
    p->plane_count += i == p->plane_count;
    p->planes[i].owners |= 1U << p->shape_count;
    p->planes[i].only_on[half.is_above] |= 1U << p->shape_count;
    p->needs[p->shape_count] |= UINT64_C(1) << i;
    p->needs_above[p->shape_count] |= (uint64_t)half.is_above << i;
    return true;
}

/* Leaves out the facets that do not cut the region, the shapes outside it, and all after one that
 * fills it. */
static bool take_shapes(partitioner *p, const wb_shape *const *shapes, uint32_t count,
                        const wb_cell_box *region) {
    const wb_region_box box = wb_region_box_of(region);
    for (uint32_t i = 0; i < count; i++) {
        const wb_facet *cutting[MOST_PLANES + 1];
        uint32_t cuts = 0;
        bool is_outside = false;
        for (const wb_facet *f = shapes[i]->facets; f < shapes[i]->facets + shapes[i]->facet_count;
             f++) {
            const int side = wb_region_side(&box, f);
            cutting[WB_MIN(cuts, MOST_PLANES)] = f;
            cuts += side == 0;
            is_outside |= side < 0;
        }
        if (is_outside)
            continue;
        p->needs[p->shape_count] = p->needs_above[p->shape_count] = 0;
        for (uint32_t k = 0; k < cuts; k++)
            if (k == MOST_PLANES || !take_facet(p, cutting[k]))
                return false;
        p->leaves[p->shape_count++] = wb_builder_leaf(p->builder, shapes[i]);
        if (cuts == 0)
            break;
    }
    return true;
}

static void relate_parallels(partitioner *p) {
    for (uint32_t i = 0; i < p->plane_count; i++) {
        plane *own = &p->planes[i];
        for (uint32_t j = 0; j < p->plane_count; j++) {
            const plane *other = &p->planes[j];
            const uint32_t is_over =
                (other->normal == own->normal) & (other->offset >= own->offset);
            const uint32_t is_under =
                (other->normal == own->normal) & (other->offset <= own->offset);
            own->settles[0] |= (uint64_t)is_over << j;
            own->settles[1] |= (uint64_t)is_under << j;
            own->only_on[0] |= other->only_on[0] & -is_under;
            own->only_on[1] |= other->only_on[1] & -is_over;
        }
    }
}

/* The plane that leaves the fewest shapes on both sides, and then halves them best. */
WB_INLINE const plane *choose(const partitioner *p, uint32_t alive, uint64_t open) {
    uint32_t best = 0;
    for (; open; open &= open - 1) {
        const plane *each = &p->planes[wb_lowest_bit(open)];
        const uint32_t below = count_bits(each->only_on[0] & alive);
        const uint32_t above = count_bits(each->only_on[1] & alive);
        const uint32_t score =
            (2 * (below + above) + WB_MIN(below, above)) << 8 | wb_lowest_bit(open);
        best = WB_MAX(best, each->owners & alive ? score : 0);
    }
    return &p->planes[best & 0xFF];
}

static uint32_t subtree(const partitioner *p, uint32_t alive, uint64_t open, uint32_t budget);

/* Tests the first shape alone. Every way out of it leads to one tree of the rest. */
static uint32_t peel(const partitioner *p, uint32_t alive, uint64_t open, uint32_t budget) {
    const uint32_t first = wb_lowest_bit(alive);
    const uint32_t rest =
        alive & (alive - 1) ? subtree(p, alive & (alive - 1), open, budget) : WB_OUTSIDE;
    uint32_t link = p->leaves[first];
    for (uint64_t left = p->needs[first] & open; left; left &= left - 1) {
        const plane *own = &p->planes[wb_lowest_bit(left)];
        const bool is_above = p->needs_above[first] >> wb_lowest_bit(left) & 1;
        link =
            wb_builder_node(p->builder, (wb_node){own->offset, own->normal, is_above ? rest : link,
                                                  is_above ? link : rest});
    }
    return link;
}

WB_INLINE uint32_t subtree_or_leaf(const partitioner *p, uint32_t alive, uint64_t open,
                                   uint32_t budget) {
    if (!alive)
        return WB_OUTSIDE;
    const uint32_t first = wb_lowest_bit(alive);
    return p->needs[first] & open ? subtree(p, alive, open, budget) : p->leaves[first];
}

static uint32_t subtree(const partitioner *p, uint32_t alive, uint64_t open, uint32_t budget) {
    WB_ASSERT(alive != 0);
    if (!(alive & (alive - 1)) || !(p->needs[wb_lowest_bit(alive)] & open))
        return peel(p, alive & -alive, open, budget);
    const plane *cut = choose(p, alive, open);
    const uint32_t below = alive & ~cut->only_on[1];
    const uint32_t above = alive & ~cut->only_on[0];
    const uint32_t below_count = count_bits(below);
    const uint32_t both = below_count + count_bits(above);
    if (both > budget || both + 1 >= 2 * count_bits(alive))
        return peel(p, alive, open, budget);
    const uint32_t share = below_count + (budget - both) / 2;
    const uint32_t second = subtree_or_leaf(p, above, open & ~cut->settles[1], budget - share);
    const uint32_t first = subtree_or_leaf(p, below, open & ~cut->settles[0], share);
    return wb_builder_node(p->builder, (wb_node){cut->offset, cut->normal, first, second});
}

bool wb_partition(wb_bsp_builder *builder, const wb_shape *const *shapes, uint32_t count,
                  const wb_cell_box *region, uint32_t budget, uint32_t *root) {
    WB_ASSERT(count <= WB_MOST_PARTITIONED);
    partitioner p;
    p.builder = builder;
    memset(p.guesses, MOST_PLANES, sizeof p.guesses);
    p.plane_count = p.shape_count = 0;
    if (!take_shapes(&p, shapes, count, region))
        return false;
    relate_parallels(&p);
    uint32_t alive = (uint32_t)wb_low_bits(p.shape_count);
    /* One that lies on both sides of a plane is empty. */
    for (uint32_t i = 0; i < p.plane_count; i++)
        alive &= ~(p.planes[i].only_on[0] & p.planes[i].only_on[1]);
    *root =
        subtree_or_leaf(&p, alive, p.plane_count ? UINT64_MAX >> (64 - p.plane_count) : 0, budget);
    return true;
}
