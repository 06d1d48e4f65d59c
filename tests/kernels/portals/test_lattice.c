/* Views across an open lattice of rooms, where every wall is a portal and portals meet at every
 * corner. Each pixel gets the depth of a point that is well inside some room. The truth is the room
 * of that point, by its coordinates. */
#include "kernels/portals/soup.h"

constexpr int ACROSS = 16;
constexpr int STOREYS = 3;
constexpr int WIDTH = 161;
constexpr int HEIGHT = 45;
static const double ROOM[3] = {4, 4, 3};
static const int CELLS[3] = {ACROSS, ACROSS, STOREYS};

typedef struct lattice {
    double cosine, sine;
    wb_point3 place;
    bool has_gaps;      /* some rooms are missing, and are outdoors */
    bool has_junctions; /* walls across x are cut in two, so their corners meet the others' edges */
    wb_portal portals[8 * (ACROSS + 1) * (ACROSS + 1) * (STOREYS + 1)];
    size_t count;
} lattice;

static double uniform(uint64_t *seed) {
    return test_random(seed) / 0x1p32;
}

static uint32_t room_at(const lattice *l, const int *cell) {
    uint32_t id = 0;
    for (int axis = 2; axis >= 0; axis--) {
        if (cell[axis] < 0 || cell[axis] >= CELLS[axis])
            return WB_OUTSIDE;
        id = id * (uint32_t)CELLS[axis] + (uint32_t)cell[axis];
    }
    return l->has_gaps && (id * 0x9E3779B9U) >> 29 == 0 ? WB_OUTSIDE : id + 1;
}

static wb_point3 turned(const lattice *l, const double *p) {
    return (wb_point3){p[0] * l->cosine - p[1] * l->sine, p[0] * l->sine + p[1] * l->cosine, p[2]};
}

/* Both ways through the low side of a cell, between two shares of its height. */
static void add_wall(lattice *l, const int *cell, int axis, double from, double to) {
    int before[] = {cell[0], cell[1], cell[2]};
    before[axis]--;
    wb_portal p = {.entry = room_at(l, cell), .exit = room_at(l, before), .is_open = true};
    if (p.entry == p.exit)
        return;
    for (int i = 0; i < 4; i++) {
        double at[] = {cell[0], cell[1], cell[2]};
        at[(axis + 1) % 3] += i == 1 || i == 2;
        at[(axis + 2) % 3] += i < 2 ? from : to;
        const wb_point3 c = wb_plus(
            l->place, turned(l, (double[]){at[0] * ROOM[0], at[1] * ROOM[1], at[2] * ROOM[2]}));
        p.corners[i] = (wb_vec3){(float)c.x, (float)c.y, (float)c.z};
    }
    l->portals[l->count++] = p;
    l->portals[l->count++] = (wb_portal){
        {p.corners[1], p.corners[0], p.corners[3], p.corners[2]}, p.exit, p.entry, 0, true};
}

static void add_walls(lattice *l) {
    l->count = 0;
    for (int i = 0; i < (ACROSS + 1) * (ACROSS + 1) * (STOREYS + 1); i++) {
        const int cell[] = {i % (ACROSS + 1), i / (ACROSS + 1) % (ACROSS + 1),
                            i / (ACROSS + 1) / (ACROSS + 1)};
        add_wall(l, cell, 0, 0, l->has_junctions ? 0.375 : 1);
        if (l->has_junctions)
            add_wall(l, cell, 0, 0.375, 1);
        add_wall(l, cell, 1, 0, 1);
        add_wall(l, cell, 2, 0, 1);
    }
}

/* The depth at a distance d ahead is slope + offset / d. */
typedef struct convention {
    double slope, offset;
    bool is_reversed;
} convention;

/* OpenGL's and Direct3D's from 0.1 to 1000, the second reversed, and reversed without a far plane.
 */
static const convention CONVENTIONS[] = {{1000.1 / 999.9, -200 / 999.9, false},
                                         {1000 / 999.9, -100 / 999.9, false},
                                         {-0.1 / 999.9, 100 / 999.9, true},
                                         {0, 0.1, true}};

typedef struct frame {
    wb_view view;
    float depths[WIDTH * HEIGHT];
    uint32_t rooms[WIDTH * HEIGHT];
} frame;

static uint32_t room_of_point(const lattice *l, const double *p, double *clearance) {
    int cell[3];
    *clearance = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        cell[axis] = (int)floor(p[axis] / ROOM[axis]);
        const double within = p[axis] - cell[axis] * ROOM[axis];
        *clearance = fmin(*clearance, fmin(within, ROOM[axis] - within));
    }
    return room_at(l, cell);
}

/* The eye and the way ahead are in the lattice's own frame. */
static void aim(frame *f, const lattice *l, wb_point3 eye, wb_point3 ahead, convention depth,
                uint64_t *seed) {
    f->view = wb_perspective_view(wb_plus(l->place, turned(l, (double[]){eye.x, eye.y, eye.z})),
                                  turned(l, (double[]){ahead.x, ahead.y, ahead.z}),
                                  (wb_point3){0, 0, 1}, 0.2, WIDTH, HEIGHT);
    for (int i = 0; i < 4; i++)
        f->view.matrix[2][i] = depth.slope * f->view.matrix[3][i] + (i == 3 ? depth.offset : 0);
    f->view.is_reversed = depth.is_reversed;
    const wb_point3 right = wb_unit(wb_cross(ahead, (wb_point3){0, 0, 1}));
    const wb_point3 up = wb_cross(right, ahead);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const int row = i / WIDTH;
        const wb_point3 way =
            wb_plus(ahead, wb_plus(wb_times(right, 0.2 * (2 * (i % WIDTH) + 1 - WIDTH) / HEIGHT),
                                   wb_times(up, 0.2 * (HEIGHT - 1 - 2 * row) / HEIGHT)));
        f->depths[i] = NAN;
        for (int attempt = 0; attempt < 4 && isnan(f->depths[i]); attempt++) {
            const double distance = 0.2 + 70 * uniform(seed);
            const wb_point3 p = wb_plus(eye, wb_times(way, distance));
            double clearance;
            f->rooms[i] = room_of_point(l, (double[]){p.x, p.y, p.z}, &clearance);
            f->depths[i] = clearance > 0.05 ? (float)(depth.slope + depth.offset / distance) : NAN;
        }
    }
}

static void assert_rooms(wb_portal_finder *finder, const frame *f, uint32_t trial) {
    static uint32_t ids[WIDTH * HEIGHT];
    assert_int_equal(wb_portals_frame(finder, &f->view, &(wb_portal_images){f->depths, .ids = ids}),
                     WB_OK);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        if (!isnan(f->depths[i]) && ids[i] != f->rooms[i])
            fail_msg("trial %u: pixel (%d, %d) is in room %u, not %u", trial, i % WIDTH, i / WIDTH,
                     f->rooms[i], ids[i]);
}

/* Along each axis the eye is anywhere in a room, or on or beside a wall. Then *claimed may be
 * across that wall. */
static wb_point3 any_eye(double *claimed, uint64_t *seed) {
    static const double past[] = {0, 1e-9, 1e-6, 1e-5, 5e-5, 2e-4, 1e-3};
    double at[3];
    for (int axis = 0; axis < 3; axis++) {
        const double wall = ROOM[axis] * (1 + test_random(seed) % (uint32_t)(CELLS[axis] - 1));
        const double side = test_random(seed) % 2 ? 1 : -1;
        const uint32_t kind = test_random(seed) % 4;
        const double off = kind == 0   ? past[test_random(seed) % COUNT_OF(past)]
                           : kind == 1 ? ROOM[axis] / 2
                                       : 0.1 + 2 * uniform(seed);
        at[axis] = wall + side * off;
        claimed[axis] = kind ? at[axis] : wall + (test_random(seed) % 2 ? 0.1 : -0.1);
    }
    return (wb_point3){at[0], at[1], at[2]};
}

static void each_pixel_gets_the_room_of_its_point(void **) {
    static lattice l;
    static frame f;
    static const char *const kernels[] = {"auto", "walked", "auto", "auto", "reference"};
    uint64_t seed = 1;
    for (uint32_t world = 0; world < 24; world++) {
        const double angle = world % 2 ? 6 * uniform(&seed) : 0;
        l.cosine = cos(angle);
        l.sine = sin(angle);
        l.place = world % 3 ? (wb_point3){} : (wb_point3){-300, 170, 20};
        l.has_gaps = world / 2 % 2;
        l.has_junctions = world / 4 % 2;
        add_walls(&l);
        const char *name = kernels[world % (l.has_gaps ? 4 : 5)];
        wb_portal_finder *finder = finder_for(
            wb_find_kernel(wb_builtin_kernels(), "portals", name, wb_isa_default()), &(ledger){});
        assert_int_equal(wb_portals_build(finder, l.portals, l.count), WB_OK);
        for (uint32_t trial = 0; trial < 12; trial++) {
            double claimed[3];
            const wb_point3 eye = any_eye(claimed, &seed);
            const bool is_square = test_random(&seed) % 4 == 0;
            const double yaw = is_square ? M_PI / 4 * (test_random(&seed) % 8) : 7 * uniform(&seed);
            const wb_point3 ahead = {cos(yaw), sin(yaw), is_square ? 0 : test_normal(&seed) / 9};
            aim(&f, &l, eye, wb_unit(ahead), CONVENTIONS[trial % 4], &seed);
            f.view.volume = room_of_point(&l, claimed, &(double){0});
            assert_rooms(finder, &f, 100 * world + trial);
        }
        wb_portals_destroy(finder);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_pixel_gets_the_room_of_its_point)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
