layout(local_size_x = 8, local_size_y = 8) in;
layout(std430, binding = 0) readonly buffer Depths { float depths[]; };
layout(std430, binding = 1) writeonly buffer Ids { uint ids[]; };
layout(std140, binding = 0) uniform Settings { WbPortals portals; uint width, top, rows; };

void main() {
    uvec2 at = gl_GlobalInvocationID.xy;
    uint i = at.y * width + at.x;
    if (at.x < width && at.y < rows)
        ids[i] = wb_resolve_pixel(portals, uvec2(at.x, top + at.y), depths[i]);
}
