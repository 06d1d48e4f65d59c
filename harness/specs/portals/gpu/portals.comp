layout(local_size_x = 8, local_size_y = 8) in;
layout(std430, binding = 0) readonly buffer Depths { float depths[]; };
layout(std430, binding = 1) writeonly buffer Ids { uint ids[]; };
layout(std140, binding = 0) uniform Settings { WbPortals portals; uint width, top, rows; };

layout(std430, binding = 2) writeonly buffer Trouble { uint is_cut_short; };

void main() {
    uvec2 at = gl_GlobalInvocationID.xy;
    uint i = at.y * width + at.x;
    if (at.x >= width || at.y >= rows)
        return;
    ids[i] = wb_resolve_pixel(portals, uvec2(at.x, top + at.y), depths[i]);
    // llvmpipe ends every loop early once a shader has taken 65,535 turns. This one then shows it.
    uint turns = 0u;
    for (uint rest = 1u << portals.tile_shift; rest > 1u; rest >>= 1)
        turns++;
    if (turns != portals.tile_shift)
        is_cut_short = 1u;
}
