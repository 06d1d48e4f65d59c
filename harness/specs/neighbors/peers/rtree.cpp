// Boost.Geometry's R-tree, packed in bulk and asked for boxes through an iterator that does not
// allocate.
#include "specs/common/peers/peer.h"
#include "tree_peer.h"

#define BOOST_ALLOW_DEPRECATED_HEADERS
#include <boost/geometry/geometries/box.hpp>
#include <boost/geometry/geometries/point.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <boost/geometry/strategies/strategies.hpp>
#include <boost/iterator/function_output_iterator.hpp>

namespace {

namespace geometry = boost::geometry;
using Point = geometry::model::point<float, 2, geometry::cs::cartesian>;

struct Value {
    Point point;
    mutable uint32_t place;
};

struct PointOf {
    using result_type = const Point &;

    const Point &operator()(const Value &value) const {
        return value.point;
    }
};

class RTree {
  public:
    static constexpr bool NARROWS = false;

    void build(std::vector<Unit> &units) {
        values.resize(units.size());
        for (uint32_t i = 0; i < units.size(); i++)
            values[i] = {{units[i].at.x, units[i].at.y}, i};
        tree = Tree(values);
        spare.clear();
        for (const Value &value : tree) {
            spare.push_back(units[value.place]);
            value.place = static_cast<uint32_t>(spare.size() - 1);
        }
        units.swap(spare);
    }

    template <typename Visit> void search(wb_vec2 point, float reach, Visit visit) const {
        const geometry::model::box<Point> box({point.x - reach, point.y - reach},
                                              {point.x + reach, point.y + reach});
        tree.query(
            geometry::index::intersects(box),
            boost::make_function_output_iterator([&](const Value &value) { visit(value.place); }));
    }

  private:
    using Tree = geometry::index::rtree<Value, geometry::index::quadratic<16>, PointOf>;
    Tree tree;
    std::vector<Value> values;
    std::vector<Unit> spare;
};

constexpr wb_neighbors_functions functions = TreePeer<RTree>::functions();

constexpr wb_kernel kernel =
    serial_peer("neighbors", "rtree", "Boost's R-tree, packed in bulk and queried in its own order",
                &functions);

} // namespace

PEER_PLUGIN(&kernel);
