// Embree finds a point's volumes by a point query on their boxes.
#include "box_peer.h"
#include "specs/common/peers/embree_scene.h"
#include "specs/common/peers/peer.h"

namespace {

class Boxes : Scene {
  public:
    void build(const wb_scene &all) {
        RTCGeometry geometry = rtcNewGeometry(device(), RTC_GEOMETRY_TYPE_USER);
        rtcSetGeometryUserPrimitiveCount(geometry, all.count);
        rtcSetGeometryUserData(geometry, const_cast<wb_shape *>(all.shapes));
        const RTCBoundsFunction bound = [](const RTCBoundsFunctionArguments *a) {
            const wb_shape &s = static_cast<const wb_shape *>(a->geometryUserPtr)[a->primID];
            *a->bounds_o = {s.low[0], s.low[1], s.low[2], 0, s.high[0], s.high[1], s.high[2], 0};
        };
        rtcSetGeometryBoundsFunction(geometry, bound, nullptr);
        commit(geometry, RTC_BUILD_QUALITY_MEDIUM);
    }

    template <typename Visit> void search(const float *low, const float *high, Visit visit) const {
        const float size[] = {high[0] - low[0], high[1] - low[1], high[2] - low[2]};
        RTCPointQuery query = {
            low[0] + size[0] / 2, low[1] + size[1] / 2, low[2] + size[2] / 2, 0,
            0.6F * std::sqrt(size[0] * size[0] + size[1] * size[1] + size[2] * size[2])};
        RTCPointQueryContext context;
        rtcInitPointQueryContext(&context);
        const RTCPointQueryFunction call = [](RTCPointQueryFunctionArguments *a) {
            (*static_cast<Visit *>(a->userPtr))(a->primID);
            return false;
        };
        rtcPointQuery(scene, &query, &context, call, &visit);
    }
};

constexpr wb_volumes_functions functions = BoxPeer<Boxes>::functions();
constexpr wb_kernel kernel =
    serial_peer("volumes", "embree",
                "Embree's point query, with sorted points and the last volume first", &functions);

} // namespace

PEER_PLUGIN(&kernel);
