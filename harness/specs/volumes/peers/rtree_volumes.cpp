// Boost.Geometry's R-tree of the volumes' boxes, packed in bulk and asked through an iterator that
// does not allocate.
#include "box_peer.h"
#include "specs/common/peers/peer.h"

#define BOOST_ALLOW_DEPRECATED_HEADERS
#include <boost/geometry/geometries/box.hpp>
#include <boost/geometry/geometries/point.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <boost/geometry/strategies/strategies.hpp>
#include <boost/iterator/function_output_iterator.hpp>

namespace {

namespace geometry = boost::geometry;
using Box = geometry::model::box<geometry::model::point<float, 3, geometry::cs::cartesian>>;
using Value = std::pair<Box, uint32_t>;

Box box_of(const float *low, const float *high) {
    return {{low[0], low[1], low[2]}, {high[0], high[1], high[2]}};
}

class RTree {
  public:
    void build(const wb_scene &scene) {
        values.resize(scene.count);
        for (uint32_t i = 0; i < scene.count; i++)
            values[i] = {box_of(scene.shapes[i].low, scene.shapes[i].high), i};
        tree = decltype(tree)(values);
    }

    template <typename Visit> void search(const float *low, const float *high, Visit visit) const {
        tree.query(
            geometry::index::intersects(box_of(low, high)),
            boost::make_function_output_iterator([&](const Value &value) { visit(value.second); }));
    }

  private:
    std::vector<Value> values;
    geometry::index::rtree<Value, geometry::index::linear<8>> tree;
};

constexpr wb_volumes_functions functions = BoxPeer<RTree>::functions();
constexpr wb_kernel kernel = serial_peer(
    "volumes", "rtree", "Boost's R-tree, with sorted points and the last volume first", &functions);

} // namespace

PEER_PLUGIN(&kernel);
