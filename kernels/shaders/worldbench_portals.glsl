// Which volume a pixel lies in, from the buffers of wb_portals_bin. It needs GLSL 4.40, and takes
// three bindings from WB_PORTALS_BINDING, which the includer defines. The answer is exactly the
// library's. Pixels count from the upper left.

struct WbOutline {
    vec4 a, b, c;
    vec3 depth;
    uint exit;
    uvec2 next, mask;
    vec2 mask_scales;
    float floor_c;
    uint is_outer;
};

layout(std430, binding = WB_PORTALS_BINDING) readonly buffer WbOutlines { WbOutline wb_outlines[]; };
layout(std430, binding = WB_PORTALS_BINDING + 1) readonly buffer WbStarts { uint wb_starts[]; };
layout(std430, binding = WB_PORTALS_BINDING + 2) readonly buffer WbItems { uint wb_items[]; };

// As in wb_portal_buffers.
struct WbPortals {
    uint volume;
    float depth_sign;
    uvec2 group;
    uint tile_shift, tile_columns;
};

bool wb_covers(uint outline, vec2 at) {
    precise vec4 e = wb_outlines[outline].a * at.x +
                     (wb_outlines[outline].b * at.y + wb_outlines[outline].c);
    uvec2 mask = wb_outlines[outline].mask;
    if (any(lessThan(e, vec4(0))))
        return false;
    if (mask == uvec2(0))
        return true;
    vec2 place = vec2(0);
    for (int stride = 4; stride > 0; stride /= 2) {
        precise vec2 tried = (place + float(stride)) * (e.wx + e.yz * wb_outlines[outline].mask_scales);
        place += float(stride) * vec2(lessThanEqual(tried, 8.0 * e.wx));
    }
    uint bit = 8u * uint(place.y) + uint(place.x);
    return ((bit < 32u ? mask.x : mask.y) >> (bit & 31u) & 1u) == 0u;
}

// The place of the first item from `first` up. It is often `guess`.
uint wb_find_item(uint low, uint high, uint first, uint guess) {
    if ((guess == high || wb_items[guess] >= first) && (guess == low || wb_items[guess - 1u] < first))
        return guess;
    while (low < high) {
        uint middle = (low + high) / 2u;
        if (wb_items[middle] < first)
            low = middle + 1u;
        else
            high = middle;
    }
    return low;
}

uint wb_resolve_pixel(WbPortals portals, uvec2 pixel, float depth) {
    const uint none = 0xFFFFFFFFu;
    uint volume = portals.volume;
    // NaN, by its bits, since a compiler may assume that there is none.
    if ((floatBitsToUint(depth) & 0x7FFFFFFFu) > 0x7F800000u)
        return volume;
    uvec2 tile = pixel >> portals.tile_shift;
    uint start = wb_starts[tile.y * portals.tile_columns + tile.x];
    uint end = wb_starts[tile.y * portals.tile_columns + tile.x + 1u];
    vec2 at = vec2(pixel);
    uvec2 group = portals.group;
    float last = -3e38;
    for (uint place = start, outer_run = 0u; outer_run <= end - start;) {
        uint best = none;
        float nearest = depth * portals.depth_sign;
        place = wb_find_item(start, end, group.x, place);
        for (; place < end && wb_items[place] < group.y; place++) {
            vec3 plane = wb_outlines[wb_items[place]].depth;
            precise float own = plane.x * at.x + (plane.y * at.y + plane.z);
            bool is_ahead = own > last || wb_outlines[wb_items[place]].is_outer != 0u;
            if (own < nearest && is_ahead && wb_covers(wb_items[place], at)) {
                nearest = own;
                best = wb_items[place];
            }
        }
        if (best == none)
            return volume;
        vec3 plane = wb_outlines[best].depth;
        precise float raised = plane.x * at.x + (plane.y * at.y + wb_outlines[best].floor_c);
        last = max(last, raised);
        outer_run = wb_outlines[best].is_outer != 0u ? outer_run + 1u : 0u;
        volume = wb_outlines[best].exit;
        group = wb_outlines[best].next;
    }
    // It has crossed some portal twice, and would go round for ever.
    return portals.volume;
}
