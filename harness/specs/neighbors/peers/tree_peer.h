// What the peers of `neighbors` share: the contract, on top of any tree that can search a circle.
//
// A Tree has `build(std::vector<Unit> &)`, which leaves the units in its own order, and
// `search(point, reach, visit)`. That calls `visit(i)` for at least the units that were built
// within reach, and may narrow the reach to what `visit` returns.
#ifndef HARNESS_SPECS_NEIGHBORS_PEERS_TREE_PEER_H
#define HARNESS_SPECS_NEIGHBORS_PEERS_TREE_PEER_H

#include <worldbench/neighbors_kernel.h>

#include <algorithm>
#include <cmath>
#include <exception>
#include <memory>
#include <numeric>
#include <vector>

struct Unit {
    wb_vec2 at;
    uint32_t id;
    uint8_t team;
};

template <typename Tree> class TreePeer {
  public:
    static constexpr wb_neighbors_functions functions() {
        return {build, move, pairs, within, nearest, candidates, destroy};
    }

  private:
    struct Index {
        std::vector<Unit> units;
        Tree tree;
    };

    // With few teams, a tree for each finds enemies without wading through friends.
    static constexpr size_t MOST_TEAM_TREES = 4;

    Index all;
    std::vector<std::unique_ptr<Index>> teams;

    size_t team_count = 0;

    float slack = 0, moved = 0, usual_radius = 0;
    std::vector<Unit> sorted;
    std::vector<uint32_t> keys, places;

    static TreePeer &of(void *state) {
        return *static_cast<TreePeer *>(state);
    }

    template <typename Work> static wb_status guarded(Work work) try {
        work();
        return WB_OK;
    } catch (const std::exception &) {
        return WB_KERNEL_FAILED;
    }

    template <typename Item> static void add(wb_sink &sink, Item item, bool counts) {
        if (sink.count < sink.capacity)
            static_cast<Item *>(sink.items)[sink.count] = item;
        sink.count += counts ? 1 : 0;
    }

    static wb_status build(wb_context * /*context*/, const wb_neighbors_job *job, void **state) {
        // Their own tests of distance fail once a square overflows.
        if (job->radius > 1e18F)
            return WB_UNSUPPORTED;
        return guarded([&] {
            if (*state == nullptr)
                *state = new TreePeer;
            TreePeer &peer = of(*state);
            peer.slack = job->slack;
            peer.moved = 0;
            peer.usual_radius = job->radius;
            peer.all.units.resize(job->count);
            for (uint32_t id = 0; id < job->count; id++)
                peer.all.units[id] = {job->positions[id], id,
                                      job->teams ? job->teams[id] : uint8_t{0}};
            peer.all.tree.build(peer.all.units);
            peer.split_teams(job);
        });
    }

    void split_teams(const wb_neighbors_job *job) {
        team_count = 0;
        if (job->teams == nullptr)
            return;
        const size_t count = *std::max_element(job->teams, job->teams + job->count) + size_t{1};
        // In a whole tick they cost more to build than they save.
        if (count > MOST_TEAM_TREES || job->slack > 0)
            return;
        for (; team_count < count; team_count++) {
            if (teams.size() == team_count)
                teams.push_back(std::make_unique<Index>());
            Index &team = *teams[team_count];
            team.units.clear();
            for (const Unit &unit : all.units)
                if (unit.team == team_count)
                    team.units.push_back(unit);
            if (!team.units.empty())
                team.tree.build(team.units);
        }
    }

    static void move(void *state, const wb_vec2 *positions) {
        of(state).moved = of(state).slack;
        for (Unit &unit : of(state).all.units)
            unit.at = positions[unit.id];
    }

    // The queries are in the tree's order, which is much faster than any other.
    static wb_status pairs(void *state, float radius, wb_sink *out) {
        const TreePeer &peer = of(state);
        const Unit *units = peer.all.units.data();
        const float reach = wb_reach(radius) + peer.moved;
        wb_sink sink = *out;
        for (uint32_t i = 0; i < peer.all.units.size(); i++) {
            const Unit query = units[i];
            peer.all.tree.search(query.at, reach, [&](uint32_t other) {
                add(sink, wb_pair{query.id, units[other].id},
                    (other > i) & (wb_distance(query.at, units[other].at) <= radius * radius));
                return reach;
            });
        }
        *out = sink;
        return WB_OK;
    }

    // Points are sorted along a Z curve, to the same end.
    void sort_points(const wb_queries &queries) {
        const wb_vec2 *end = queries.points + queries.count;
        const auto xs = std::minmax_element(queries.points, end,
                                            [](wb_vec2 a, wb_vec2 b) { return a.x < b.x; });
        const auto ys = std::minmax_element(queries.points, end,
                                            [](wb_vec2 a, wb_vec2 b) { return a.y < b.y; });
        unsigned bits = 0;
        while (size_t{4} << 2 * bits < queries.count)
            bits++;
        const double extent =
            std::max(double{xs.second->x} - xs.first->x, double{ys.second->y} - ys.first->y);
        const double scale = extent > 0 ? ((1U << bits) - 0.5) / extent : 0;
        places.assign((size_t{1} << 2 * bits) + 1, 0);
        keys.resize(queries.count);
        for (size_t i = 0; i < queries.count; i++) {
            keys[i] = spread((double{queries.points[i].x} - xs.first->x) * scale) |
                      spread((double{queries.points[i].y} - ys.first->y) * scale) << 1;
            places[keys[i] + 1]++;
        }
        std::partial_sum(places.begin(), places.end(), places.begin());
        sorted.resize(queries.count);
        for (uint32_t i = 0; i < queries.count; i++)
            sorted[places[keys[i]]++] = {queries.points[i], i,
                                         queries.teams ? queries.teams[i] : uint8_t{0}};
    }

    static uint32_t spread(double place) {
        auto bits = static_cast<uint32_t>(place);
        bits = (bits | bits << 8) & 0x00FF00FF;
        bits = (bits | bits << 4) & 0x0F0F0F0F;
        bits = (bits | bits << 2) & 0x33333333;
        return (bits | bits << 1) & 0x55555555;
    }

    template <typename Answer> wb_status each_query(const wb_queries &queries, Answer answer) {
        return guarded([&] {
            if (queries.points != nullptr)
                sort_points(queries);
            for (const Unit &query : queries.points != nullptr ? sorted : all.units)
                answer(query, queries.radii != nullptr ? queries.radii[query.id] : queries.radius);
        });
    }

    static wb_status within(void *state, const wb_queries *queries, wb_span *spans, wb_sink *out) {
        TreePeer &peer = of(state);
        const Unit *units = peer.all.units.data();
        return peer.each_query(*queries, [&](const Unit &query, float radius) {
            const float reach = wb_reach(radius) + peer.moved;
            wb_sink sink = *out;
            peer.all.tree.search(query.at, reach, [&](uint32_t other) {
                add(sink, units[other].id,
                    wb_distance(query.at, units[other].at) <= radius * radius);
                return reach;
            });
            spans[query.id] = {static_cast<uint32_t>(out->count),
                               static_cast<uint32_t>(sink.count - out->count)};
            *out = sink;
        });
    }

    struct Best {
        float distance, reach;
        uint32_t id;
    };

    void search_index(const Index &index, const Unit &query, Best &best) const {
        index.tree.search(query.at, best.reach, [&](uint32_t other) {
            const Unit &unit = index.units[other];
            const float distance = wb_distance(query.at, unit.at);
            if (unit.team != query.team &&
                (distance < best.distance || (distance == best.distance && unit.id < best.id)))
                best = {distance, wb_reach(std::sqrt(distance)) + moved, unit.id};
            return best.reach;
        });
    }

    Best nearest_to(const Unit &query, float range) const {
        Best best = {range * range, wb_reach(range) + moved, WB_NO_UNIT};
        if (team_count == 0)
            search_index(all, query, best);
        for (size_t team = 0; team < team_count; team++)
            if (team != query.team && !teams[team]->units.empty())
                search_index(*teams[team], query, best);
        return best;
    }

    // A tree that cannot narrow its search tries close by first.
    static wb_status nearest(void *state, const wb_queries *queries, uint32_t *ids) {
        TreePeer &peer = of(state);
        return peer.each_query(*queries, [&](const Unit &query, float range) {
            const bool starts_close = !Tree::NARROWS && peer.usual_radius < range;
            const uint32_t close =
                starts_close ? peer.nearest_to(query, peer.usual_radius).id : WB_NO_UNIT;
            ids[query.id] = close != WB_NO_UNIT ? close : peer.nearest_to(query, range).id;
        });
    }

    static wb_status candidates(void *state, wb_vec2 point, float radius, wb_sink *sink) {
        const TreePeer &peer = of(state);
        const float reach = wb_reach(radius) + peer.slack;
        peer.all.tree.search(point, reach, [&](uint32_t other) {
            add(*sink, peer.all.units[other].id, true);
            return reach;
        });
        return WB_OK;
    }

    static void destroy(void *state) {
        delete &of(state);
    }
};

#endif
