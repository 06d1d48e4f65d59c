#include "kernels/volumes/town.h"

double test_share(uint64_t *seed) {
    return test_random(seed) / 2147483648.0 - 1;
}

static wb_point3 any_point(uint64_t *seed, double reach, bool is_whole) {
    double p[3];
    for (int axis = 0; axis < 3; axis++)
        p[axis] = is_whole ? round(reach * test_share(seed)) : reach * test_share(seed);
    return (wb_point3){p[0], p[1], p[2]};
}

static void add_plane(town *t, uint32_t volume, wb_point3 normal, double reach) {
    t->planes[t->ends[volume]++] =
        (wb_plane){normal, wb_dot(normal, t->centres[volume]) + reach * t->unit};
}

static void add_volume(town *t, uint32_t i, const wb_point3 *axes, double stretch, double length,
                       uint64_t *seed) {
    /* Some are flat or empty. */
    for (int side = 0; side < 6; side++)
        add_plane(t, i, wb_times(axes[side / 2], side % 2 ? 1 : -1),
                  (side < 2 ? length : stretch) *
                      (test_random(seed) % 40 ? 1.0 + test_random(seed) % 2 : -1));
    const uint32_t cuts = test_random(seed) % 50 == 0 ? 90 : test_random(seed) % 4 == 0 ? 2 : 0;
    for (uint32_t k = 0; k < cuts; k++) {
        const wb_point3 normal = wb_plus(any_point(seed, 2, cuts == 2), (wb_point3){0.5, 0, 0});
        add_plane(t, i, normal, cuts == 2 ? 0 : sqrt(wb_dot(normal, normal)));
    }
}

void town_make(town *t, uint32_t count, int style, uint64_t *seed) {
    static const wb_point3 upright[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    static const wb_point3 turned[] = {{0.6, 0.8, 0}, {-0.48, 0.36, 0.8}, {0.64, -0.48, 0.6}};
    t->volumes = (wb_volumes){t->planes, t->ends, count};
    t->unit = style == 4 ? 0.001 : 1;
    for (uint32_t i = 0; i < count; i++) {
        const wb_point3 *axes =
            style == 1 || style == 6 || (style && test_random(seed) % 4 == 0) ? turned : upright;
        const wb_point3 at = wb_times(any_point(seed, style == 5 ? 1 : 9, true), t->unit);
        const double shift = style == 3              ? 1e5 * (i % 3)
                             : style == 0 && i == 50 ? 3000
                             : style == 4            ? 300
                                                     : 0;
        t->centres[i] = (wb_point3){wb_dot(axes[0], at) + shift, at.y - shift, at.z};
        t->ends[i] = wb_start_of(t->ends, i);
        t->priorities[i] = (int32_t)(test_random(seed) % 3) - 1;
        const double stretch = style == 2 && i == count / 2 ? 1e4 : 1;
        add_volume(t, i, axes, stretch, style == 6 ? 300 : stretch, seed);
    }
}

wb_vec3 town_point(const town *t, uint64_t *seed) {
    const uint32_t volume = test_random(seed) % (uint32_t)t->volumes.count;
    const uint32_t start = wb_start_of(t->ends, volume);
    const uint32_t kind = test_random(seed) % 3;
    wb_point3 p = wb_plus(t->centres[volume], wb_times(any_point(seed, 2.4, kind == 0), t->unit));
    for (int k = 0; kind == 1 && k < 2; k++) {
        const wb_plane plane =
            wb_unit_plane(t->planes[start + test_random(seed) % (t->ends[volume] - start)]);
        p = wb_minus(p, wb_times(plane.normal, wb_height_over(plane, p)));
    }
    return (wb_vec3){(float)p.x, (float)p.y, (float)p.z};
}
