// Which volume holds a point, from the buffers of wb_volumes_buffers. It needs GLSL 4.40, and takes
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

uint wb_find_volume(WbVolumes volumes, vec3 point) {
    const uint node_bit = 0x80000000u;
    precise vec3 scaled = point * volumes.cell_scale;
    // Under 2^30, by its bits, since a compiler may assume that there is no NaN.
    if (any(greaterThanEqual(floatBitsToUint(scaled) & 0x7FFFFFFFu, uvec3(0x4E800000u))))
        return 0u;
    // A tiny negative coordinate can scale to 0.
    uint link = wb_root_of(volumes, min(ivec3(floor(scaled)),
                                        ivec3(greaterThanEqual(point, vec3(0))) * 0x40000000 - 1));
    while (link >= node_bit) {
        uvec4 node = wb_quads[link - node_bit];
        vec3 normal = uintBitsToFloat(wb_quads[node.y].xyz);
        precise float height = (normal.x * point.x + normal.y * point.y) + normal.z * point.z;
        link = height < uintBitsToFloat(node.x) ? node.z : node.w;
    }
    return link;
}
