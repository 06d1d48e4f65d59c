layout(local_size_x = 64) in;
layout(std430, binding = 0) readonly buffer Points { float points[]; };
layout(std430, binding = 1) writeonly buffer Ids { uint ids[]; };
layout(std140, binding = 0) uniform Settings { WbVolumes volumes; uint count, layers; };

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i < count)
        ids[i] = wb_find_layered_volume(volumes, layers, vec3(points[3u * i], points[3u * i + 1u], points[3u * i + 2u]));
}
