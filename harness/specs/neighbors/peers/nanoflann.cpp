// nanoflann's k-d tree, with leaves of 32, a result set that does not allocate, and the points
// copied into the tree's order so that a leaf is read in one piece.
#include "specs/common/peers/peer.h"
#include "tree_peer.h"

#include <nanoflann.hpp>

namespace {

struct Cloud {
    std::vector<wb_vec2> points;

    size_t kdtree_get_point_count() const {
        return points.size();
    }

    float kdtree_get_pt(size_t index, size_t axis) const {
        return axis == 0 ? points[index].x : points[index].y;
    }

    template <typename Box> bool kdtree_get_bbox(Box & /*box*/) const {
        return false;
    }
};

template <typename Visit> struct Visitor {
    using DistanceType = float;
    Visit visit;
    float reach;

    bool addPoint(float /*distance*/, uint32_t index) {
        reach = visit(index);
        return true;
    }

    // Its test is strict, and it sums distances in an order of its own.
    float worstDist() const {
        return reach * reach * 1.0001F;
    }

    static bool full() {
        return true;
    }

    static void sort() {}
};

// The order was renamed in 1.5.
template <typename Index> auto order_of(Index &index) -> decltype((index.vAcc)) {
    return index.vAcc;
}

template <typename Index> auto order_of(Index &index) -> decltype((index.vAcc_)) {
    return index.vAcc_;
}

class KdTree {
  public:
    static constexpr bool NARROWS = true;

    void build(std::vector<Unit> &units) {
        cloud.points.resize(units.size());
        for (size_t i = 0; i < units.size(); i++)
            cloud.points[i] = units[i].at;
        index.buildIndex();
        spare.resize(units.size());
        auto &order = order_of(index);
        for (uint32_t i = 0; i < units.size(); i++) {
            spare[i] = units[order[i]];
            cloud.points[i] = spare[i].at;
            order[i] = i;
        }
        units.swap(spare);
    }

    template <typename Visit> void search(wb_vec2 point, float reach, Visit visit) const {
        Visitor<Visit> visitor{visit, reach};
        const float coordinates[] = {point.x, point.y};
        index.findNeighbors(visitor, coordinates, {});
    }

  private:
    Cloud cloud;
    std::vector<Unit> spare;
    nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<float, Cloud>, Cloud, 2,
                                        uint32_t>
        index{2, cloud, nanoflann::KDTreeSingleIndexAdaptorParams(32)};
};

constexpr wb_neighbors_functions functions = TreePeer<KdTree>::functions();

constexpr wb_kernel kernel = serial_peer(
    "neighbors", "nanoflann", "nanoflann's k-d tree, queried in its own order", &functions);

} // namespace

PEER_PLUGIN(&kernel);
