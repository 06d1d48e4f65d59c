// Embree casts single rays at the volumes' faces as quads and triangles, which is what it is tuned
// for.
#include "specs/common/peers/embree_scene.h"
#include "specs/common/peers/peer.h"

#include <algorithm>
#include <vector>
#include <worldbench/hull.h>
#include <worldbench/raycast_kernel.h>

namespace {

class Faces : Scene {
  public:
    static wb_status build(void *state, const wb_scene *all) {
        Faces *&self = *static_cast<Faces **>(state);
        delete self;
        self = new Faces;
        wb_hull *hull = nullptr;
        wb_status status = wb_hull_create(nullptr, &hull);
        for (uint32_t i = 0; i < all->count && status == WB_OK; i++)
            status = self->add(hull, all->shapes[i], i);
        wb_hull_destroy(hull);
        // Embree reads a little past its buffers.
        self->corners.resize(self->corners.size() + 2);
        self->quads.resize(self->quads.size() + 4);
        RTCGeometry geometry = rtcNewGeometry(device(), RTC_GEOMETRY_TYPE_QUAD);
        rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                   self->corners.data(), 0, sizeof(wb_vec3),
                                   self->corners.size() - 2);
        rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT4,
                                   self->quads.data(), 0, 4 * sizeof(uint32_t),
                                   self->owners.size());
        self->commit(geometry, RTC_BUILD_QUALITY_HIGH);
        return status;
    }

    static void release(void *state) {
        delete *static_cast<Faces **>(state);
    }

    static void cast(const void *state, const wb_ray *rays, size_t count,
                     wb_intersection *nearest) {
        const Faces &self = **static_cast<Faces *const *>(state);
        for (size_t i = 0; i < count; i++) {
            const wb_vec3 from = rays[i].origin;
            const wb_vec3 way = rays[i].direction;
            RTCRayHit r;
            r.ray = {from.x, from.y, from.z,      rays[i].start, way.x, way.y,
                     way.z,  0,      rays[i].end, UINT32_MAX,    0,     0};
            r.hit.geomID = r.hit.instID[0] = RTC_INVALID_GEOMETRY_ID;
#if RTC_VERSION_MAJOR >= 4
            rtcIntersect1(self.scene, &r);
#else
            RTCIntersectContext context;
            rtcInitIntersectContext(&context);
            rtcIntersect1(self.scene, &context, &r);
#endif
            if (r.hit.geomID != RTC_INVALID_GEOMETRY_ID)
                nearest[i] = {r.ray.tfar,
                              self.owners[r.hit.primID].first,
                              self.owners[r.hit.primID].second,
                              r.hit.Ng_x * way.x + r.hit.Ng_y * way.y + r.hit.Ng_z * way.z > 0,
                              false,
                              nullptr};
        }
    }

  private:
    std::vector<wb_vec3> corners;
    std::vector<uint32_t> quads;
    std::vector<std::pair<uint32_t, uint32_t>> owners;
    std::vector<wb_plane> planes;

    wb_status add(wb_hull *hull, const wb_shape &shape, uint32_t number) {
        planes.clear();
        for (uint32_t i = 0; i < shape.facet_count; i++)
            planes.push_back({wb_widen(shape.facets[i].normal), shape.facets[i].offset});
        const wb_solid *solid = nullptr;
        const wb_status status = wb_hull_set_brush(hull, planes.data(), planes.size(), &solid);
        if (status != WB_OK)
            return status;
        const auto first = static_cast<uint32_t>(corners.size());
        for (const wb_point3 *p = solid->corners; p < solid->corners + solid->corner_count; p++)
            corners.push_back(
                {static_cast<float>(p->x), static_cast<float>(p->y), static_cast<float>(p->z)});
        for (const wb_face *face = solid->faces; face < solid->faces + solid->face_count; face++) {
            for (uint32_t k = 1; k + 1 < face->count; k += 2) {
                for (const uint32_t corner : {0U, k, k + 1, std::min(k + 2, face->count - 1)})
                    quads.push_back(first + solid->loops[face->first + corner]);
                owners.emplace_back(number, face->source);
            }
        }
        return WB_OK;
    }
};

constexpr wb_raycast_functions functions = {{sizeof(void *), Faces::build, Faces::release},
                                            Faces::cast};
constexpr wb_kernel kernel =
    serial_peer("raycast", "embree", "Embree's single rays, at the faces as quads", &functions);

} // namespace

PEER_PLUGIN(&kernel);
