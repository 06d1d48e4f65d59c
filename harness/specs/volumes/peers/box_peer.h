// A kernel of `volumes` on somebody's tree of boxes, with the two tricks that suit one: scattered
// points are first sorted along a Z curve, and each point first tries the volume of the one before.
//
// A Tree has build(scene), and search(low, high, visit), which calls visit(shape) for at least the
// boxes that meet that one.
#ifndef HARNESS_SPECS_VOLUMES_PEERS_BOX_PEER_H
#define HARNESS_SPECS_VOLUMES_PEERS_BOX_PEER_H

#include <algorithm>
#include <numeric>
#include <vector>
#include <worldbench/volumes_kernel.h>

template <typename Tree> class BoxPeer {
  public:
    static constexpr wb_volumes_functions functions() {
        return {{sizeof(void *), build, release}, find, false};
    }

  private:
    static constexpr uint32_t NONE = UINT32_MAX;

    struct Query {
        wb_vec3 point;
        uint32_t number;
    };

    Tree tree;
    const wb_shape *shapes = nullptr;
    uint32_t shape_count = 0;
    uint32_t last = NONE;
    float low[3] = {}, high[3] = {};
    // The volumes that may outrank each one where they overlap, found when it is first met.
    std::vector<uint32_t> first_overlaps, overlaps;
    std::vector<uint32_t> keys, places;
    std::vector<Query> sorted;

    static wb_status build(void *state, const wb_scene *scene) {
        BoxPeer *&self = *static_cast<BoxPeer **>(state);
        self = self ? self : new BoxPeer;
        self->shapes = scene->shapes;
        self->shape_count = scene->count;
        self->last = NONE;
        self->first_overlaps.assign(scene->count, NONE);
        self->overlaps.assign(1, NONE);
        for (uint32_t i = 0; i < scene->count; i++) {
            for (int axis = 0; axis < 3; axis++) {
                self->low[axis] =
                    std::min(scene->shapes[i].low[axis], i ? self->low[axis] : INFINITY);
                self->high[axis] =
                    std::max(scene->shapes[i].high[axis], i ? self->high[axis] : -INFINITY);
            }
        }
        self->tree.build(*scene);
        return WB_OK;
    }

    static void release(void *state) {
        delete *static_cast<BoxPeer **>(state);
    }

    const uint32_t *overlaps_of(uint32_t own) {
        if (first_overlaps[own] == NONE) {
            const auto first = static_cast<uint32_t>(overlaps.size());
            tree.search(shapes[own].low, shapes[own].high, [&](uint32_t other) {
                if (other < own && !wb_shapes_are_apart(&shapes[own], &shapes[other]))
                    overlaps.push_back(other);
            });
            first_overlaps[own] = overlaps.size() > first ? first : 0;
            std::sort(overlaps.begin() + first, overlaps.end());
            if (first_overlaps[own])
                overlaps.push_back(NONE);
        }
        return &overlaps[first_overlaps[own]];
    }

    bool holds(uint32_t shape, wb_vec3 p) const {
        return wb_bounds_hold(&shapes[shape], p) && wb_shape_holds(&shapes[shape], p);
    }

    uint32_t find_one(wb_vec3 p) {
        uint32_t best = NONE;
        if (last != NONE && holds(last, p)) {
            best = last;
            for (const uint32_t *other = overlaps_of(last); *other < best; other++)
                best = holds(*other, p) ? *other : best;
        } else if (std::isfinite(p.x + p.y + p.z)) {
            const float at[] = {p.x, p.y, p.z};
            tree.search(at, at, [&](uint32_t shape) {
                best = shape < best && holds(shape, p) ? shape : best;
            });
        }
        last = best == NONE ? last : best;
        return best == NONE ? WB_OUTSIDE : shapes[best].id;
    }

    bool are_scattered(const wb_vec3 *points, size_t count) const {
        const float near = (high[0] - low[0] + high[1] - low[1]) / 32;
        size_t jumps = 0;
        for (size_t i = 1; i < std::min<size_t>(count, 64); i++)
            jumps +=
                std::abs(points[i].x - points[i - 1].x) + std::abs(points[i].y - points[i - 1].y) >
                near;
        return jumps > 32 && count >= 1024;
    }

    // A counting sort, into about as many cubes as there are points. Each bit halves the longest
    // side.
    void sort(const wb_vec3 *points, size_t count) {
        constexpr int MOST = 1024;
        int owners[20];
        int cells[] = {1, 1, 1};
        int bits = 0;
        for (; size_t{2} << bits <= count && bits < 20; bits++) {
            const auto side = [&](int a) {
                return cells[a] < MOST ? (high[a] - low[a]) / static_cast<float>(cells[a]) : -1;
            };
            cells[owners[bits] =
                      std::max({0, 1, 2}, [&](int a, int b) { return side(a) < side(b); })] *= 2;
        }
        uint32_t spread[3][MOST];
        int filled[] = {1, 1, 1};
        spread[0][0] = spread[1][0] = spread[2][0] = 0;
        for (int bit = 0; bit < bits; bit++) {
            const int axis = owners[bits - 1 - bit];
            for (int i = 0; i < filled[axis]; i++)
                spread[axis][filled[axis] + i] = spread[axis][i] | 1U << bit;
            filled[axis] *= 2;
        }
        float scale[3];
        for (int axis = 0; axis < 3; axis++)
            scale[axis] = static_cast<float>(cells[axis]) / (high[axis] - low[axis]);
        const auto part = [&](int a, float value) {
            return spread[a][static_cast<int>(std::min(
                static_cast<float>(cells[a] - 1), std::max(0.0F, (value - low[a]) * scale[a])))];
        };
        keys.resize(count);
        sorted.resize(count);
        places.assign((size_t{1} << bits) + 1, 0);
        for (size_t i = 0; i < count; i++)
            places[(keys[i] = part(0, points[i].x) | part(1, points[i].y) | part(2, points[i].z)) +
                   1]++;
        std::partial_sum(places.begin(), places.end(), places.begin());
        for (uint32_t i = 0; i < count; i++)
            sorted[places[keys[i]]++] = {points[i], i};
    }

    static void find(const void *state, const wb_vec3 *points, size_t count, uint32_t *ids) {
        BoxPeer &self = **static_cast<BoxPeer *const *>(state);
        if (self.shape_count && self.are_scattered(points, count)) {
            self.sort(points, count);
            for (const Query &query : self.sorted)
                ids[query.number] = self.find_one(query.point);
        } else {
            for (size_t i = 0; i < count; i++)
                ids[i] = self.find_one(points[i]);
        }
    }
};

#endif
