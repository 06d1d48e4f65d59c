// CGAL's convex partitions, on its usual kernel with exact predicates. CGAL's packages for these
// are under the GPL, so this module must stay optional.
#define CGAL_NDEBUG
#define CGAL_DISABLE_GMP 1

#include "specs/common/peers/peer.h"

#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Partition_traits_2.h>
#include <CGAL/Small_side_angle_bisector_decomposition_2.h>
#include <CGAL/partition_2.h>
#include <boost/iterator/function_output_iterator.hpp>
#include <worldbench/decompose_kernel.h>

namespace {

using Kernel = CGAL::Exact_predicates_inexact_constructions_kernel;
using Point = Kernel::Point_2;
using Polygon = CGAL::Polygon_2<Kernel>;

// The pieces come back as points, whose numbers are found again in a hash table.
class Numbers {
  public:
    explicit Numbers(const wb_polygon *outline)
        : points(outline->points), slots(static_cast<uint32_t *>(outline->scratch)) {
        while (mask < 2 * outline->count)
            mask = 2 * mask + 1;
        std::fill_n(slots, mask + 1, UINT32_MAX);
        for (uint32_t i = 0; i < outline->count; i++)
            slot(points[i].x, points[i].y) = i;
    }

    uint32_t &slot(double x, double y) const {
        uint32_t at =
            (static_cast<uint32_t>(x) * 0x9E3779B1U + static_cast<uint32_t>(y)) * 0x85EBCA6BU >> 15;
        while (slots[at &= mask] != UINT32_MAX &&
               (points[slots[at]].x != x || points[slots[at]].y != y))
            at++;
        return slots[at];
    }

  private:
    const wb_point2 *points;
    uint32_t *slots;
    uint32_t mask = 1;
};

// Takes each piece as CGAL makes it, so that none is stored twice.
template <typename Partition>
uint32_t run(const wb_polygon *outline, uint32_t *loops, uint32_t *ends, Partition partition) {
    static Polygon polygon;
    polygon.clear();
    for (uint32_t i = 0; i < outline->count; i++)
        polygon.push_back({outline->points[i].x, outline->points[i].y});
    const Numbers numbers(outline);
    uint32_t used = 0;
    uint32_t count = 0;
    const auto take = [&](const auto &piece) {
        if (used + piece.size() > 3 * outline->count || count == outline->count)
            return;
        for (auto corner = piece.vertices_begin(); corner != piece.vertices_end(); ++corner)
            loops[used++] = numbers.slot(corner->x(), corner->y());
        ends[count++] = used;
    };
    partition(polygon, boost::make_function_output_iterator(std::cref(take)));
    return count;
}

uint32_t greene(const wb_polygon *outline, uint32_t *loops, uint32_t *ends) {
    return run(outline, loops, ends, [](const Polygon &polygon, auto pieces) {
        CGAL::greene_approx_convex_partition_2(polygon.vertices_begin(), polygon.vertices_end(),
                                               pieces);
    });
}

uint32_t bisector(const wb_polygon *outline, uint32_t *loops, uint32_t *ends) {
    return run(outline, loops, ends, [](const Polygon &polygon, auto pieces) {
        CGAL::Small_side_angle_bisector_decomposition_2<Kernel>()(polygon, pieces);
    });
}

constexpr wb_decompose_functions greene_functions = {greene, WB_MAX_PLAN_POINTS};
constexpr wb_decompose_functions bisector_functions = {bisector, 1024};
constexpr wb_kernel greene_kernel = serial_peer(
    "decompose", "cgal-greene", "CGAL's partition by Greene's sweep", &greene_functions);
constexpr wb_kernel bisector_kernel =
    serial_peer("decompose", "cgal-bisector", "CGAL's small-side angle-bisector decomposition",
                &bisector_functions);

} // namespace

PEER_PLUGIN(&greene_kernel, &bisector_kernel);
