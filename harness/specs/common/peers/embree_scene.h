// An Embree scene of one geometry, on one thread, for the peers of `volumes` and `raycast`.
#ifndef HARNESS_SPECS_COMMON_PEERS_EMBREE_SCENE_H
#define HARNESS_SPECS_COMMON_PEERS_EMBREE_SCENE_H

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

inline RTCDevice device() {
    static RTCDevice only = rtcNewDevice("threads=1");
    return only;
}

class Scene {
  public:
    Scene() = default;
    Scene(const Scene &) = delete;
    Scene &operator=(const Scene &) = delete;

    ~Scene() {
        if (scene)
            rtcReleaseScene(scene);
    }

  protected:
    RTCScene scene = nullptr;

    void commit(RTCGeometry geometry, RTCBuildQuality quality) {
        if (scene)
            rtcReleaseScene(scene);
        scene = rtcNewScene(device());
        rtcSetSceneBuildQuality(scene, quality);
        rtcCommitGeometry(geometry);
        rtcAttachGeometry(scene, geometry);
        rtcReleaseGeometry(geometry);
        rtcCommitScene(scene);
    }
};

#endif
