// Which volume holds a point, from the buffers of wb_volumes_layered_buffers. It needs GLSL 4.40, and takes
// three bindings from WB_VOLUMES_BINDING, which the includer defines. A GPU may take a denormal
// coordinate for 0; else the answer is exactly the library's.

layout(std430, binding = WB_VOLUMES_BINDING) readonly buffer WbDense { uint wb_dense[]; };
layout(std430, binding = WB_VOLUMES_BINDING + 1) readonly buffer WbSlots { ivec4 wb_slots[]; };
layout(std430, binding = WB_VOLUMES_BINDING + 2) readonly buffer WbQuads { uvec4 wb_quads[]; };

// As in wb_volume_buffers; cell_scale is 1 / cell_size.
struct WbVolumes {
    vec3 cell_scale;
    ivec3 origin;
    uvec3 extent;
    uint slot_count, slot_shift;
};

uint wb_root_of(WbVolumes volumes, ivec3 cell) {
    uvec3 at = uvec3(cell - volumes.origin);
    if (all(lessThan(at, volumes.extent)))
        return wb_dense[(at.z * volumes.extent.y + at.y) * volumes.extent.x + at.x];
    if (volumes.slot_count == 0u)
        return 0u;
    uint sum = uint(cell.x) * 0x9E3779B1u + uint(cell.y) * 0x85EBCA77u + uint(cell.z) * 0xC2B2AE3Du;
    uint slot = (sum ^ sum >> 15) * 0x2C1B3C6Du >> volumes.slot_shift;
    for (;; slot = (slot + 1u) & (volumes.slot_count - 1u)) {
        ivec4 found = wb_slots[slot];
        if (found.w == 0 || found.xyz == cell)
            return uint(found.w);
    }
}

// The id and the priority of the point's volume in one layer.
ivec2 wb_find_in_layer(WbVolumes volumes, int layer, vec3 point) {
    const uint node_bit = 0x80000000u;
    const int base = 16;
    const int layer_reach = 0x1000000;
    precise vec3 scaled = point * (volumes.cell_scale * ldexp(1.0, 3 * (base - layer)));
    // Under 2^30, by its bits, since a compiler may assume that there is no NaN.
    if (any(greaterThanEqual(floatBitsToUint(scaled) & 0x7FFFFFFFu, uvec3(0x4E800000u))))
        return ivec2(0);
    // A tiny negative coordinate can scale to 0.
    ivec3 cell = min(ivec3(floor(scaled)), ivec3(greaterThanEqual(point, vec3(0))) * 0x40000000 - 1);
    if (layer != base && abs(cell.x) >= layer_reach)
        return ivec2(0);
    cell.x += layer == base ? 0 : (2 * layer + 65) * layer_reach;
    uint link = wb_root_of(volumes, cell);
    uint priority = 0u;
    while (link >= node_bit) {
        uvec4 node = wb_quads[link - node_bit];
        vec3 normal = uintBitsToFloat(wb_quads[node.y].xyz);
        precise float height = (normal.x * point.x + normal.y * point.y) + normal.z * point.z;
        link = height < uintBitsToFloat(node.x) ? node.z : node.w;
        priority = node.z == node.w ? node.x : 0u;
    }
    return ivec2(link, priority);
}

// For an index without layers, which is all that wb_volumes_buffers gives.
uint wb_find_volume(WbVolumes volumes, vec3 point) {
    return uint(wb_find_in_layer(volumes, 16, point).x);
}

uint wb_find_layered_volume(WbVolumes volumes, uint layers, vec3 point) {
    ivec2 best = wb_find_in_layer(volumes, 16, point);
    for (; layers != 0u; layers &= layers - 1u) {
        ivec2 found = wb_find_in_layer(volumes, findLSB(layers), point);
        bool outranks = found.y != best.y ? found.y > best.y : found.x < best.x;
        if (found.x != 0 && (best.x == 0 || outranks))
            best = found;
    }
    return uint(best.x);
}
