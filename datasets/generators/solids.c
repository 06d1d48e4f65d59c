/* Convex solids side by side, each from so many points and from so many planes. */
#include "solids.h"
#include "generators/export.h"

enum { BOTH, POINTS, PLANES };

static const param params[] = {
    {"count", WB_PARAM_INTEGER, "1024", "solids", .most = WB_MAX_HULL_INPUTS / 4.0},
    {"inputs", WB_PARAM_INTEGER, "16", "points, or planes, of each", 6, .most = 1 << 20},
    {"shape", WB_PARAM_CHOICE, "general", "on an ellipsoid, a turned prism, or small integers",
     .choices = WB_CHOICES("general", "prism", "lattice")},
    {"given", WB_PARAM_CHOICE, "both", "or only one form, from which the other is found",
     .choices = WB_CHOICES("both", "points", "planes")},
    EXPORT_PARAMS,
    SEED_PARAM,
    {0},
};

/* One solid that is being made: a shape of size 1 that is stretched, turned and moved. */
typedef struct solid_frame {
    random_stream *stream;
    size_t inputs;
    wb_point3 axes[3], centre;
    double radii[3];
    export_settings exported;
} solid_frame;

static wb_point3 combine(const wb_point3 *axes, double x, double y, double z) {
    return wb_plus(wb_plus(wb_times(axes[0], x), wb_times(axes[1], y)), wb_times(axes[2], z));
}

static wb_point3 place_point(const solid_frame *s, wb_point3 p) {
    return wb_plus(s->centre,
                   combine(s->axes, p.x * s->radii[0], p.y * s->radii[1], p.z * s->radii[2]));
}

static wb_plane place_plane(const solid_frame *s, wb_point3 n) {
    const wb_point3 normal =
        combine(s->axes, n.x / s->radii[0], n.y / s->radii[1], n.z / s->radii[2]);
    return wb_unit_plane((wb_plane){normal, 1 + wb_dot(normal, s->centre)});
}

static wb_point3 along_axis(size_t side) {
    const double sign = side % 2 ? -1 : 1;
    return (wb_point3){side / 2 == 0 ? sign : 0, side / 2 == 1 ? sign : 0,
                       side / 2 == 2 ? sign : 0};
}

/* The first six lie near the axes, so that the planes are sure to close. */
static void general(const solid_frame *s, size_t i, wb_point3 *point, wb_plane *plane) {
    const wb_point3 any = random_direction(s->stream);
    const wb_point3 direction = i < 6 ? wb_unit(wb_plus(along_axis(i), wb_times(any, 0.35))) : any;
    *point = place_point(s, direction);
    *plane = place_plane(s, direction);
}

static void prism(const solid_frame *s, size_t i, wb_point3 *point, wb_plane *plane) {
    const size_t corners = MAX(s->inputs / 2, 1);
    const size_t corner = i / 2 % corners;
    const wb_point2 at = direction_at((double)corner / (double)corners);
    const wb_point2 side = direction_at(i < 2 ? 0 : (double)(i - 2) / (double)(s->inputs - 2));
    const double end = i % 2 ? -1 : 1;
    *point = place_point(s, (wb_point3){at.x, at.y, end});
    *plane = place_plane(s, i < 2 ? (wb_point3){0, 0, end} : (wb_point3){side.x, side.y, 0});
}

/* Points on the sides of a cube, and a cube with bevels. Many repeat, or share a plane or corner.
 */
static void lattice(const solid_frame *s, size_t i, wb_point3 *point, wb_plane *plane) {
    double any[3];
    for (size_t axis = 0; axis < 3; axis++)
        any[axis] = (double)random_below(s->stream, 5) - 2;
    any[i / 2 % 3] = i % 2 ? -2 : 2;
    const wb_point3 on_cube = {any[0], any[1], any[2]};
    const wb_point3 normal = i < 6 ? wb_times(along_axis(i), 2) : on_cube;
    *point = wb_plus(s->centre, wb_times(on_cube, 2));
    *plane = (wb_plane){normal, 4 + fabs(normal.x) * 2 + fabs(normal.y) * 2 + fabs(normal.z) * 2 +
                                    wb_dot(normal, s->centre)};
}

/* Each makes point i and plane i of a solid. They are in the order of the choices of `shape`. */
static void (*const shapes[])(const solid_frame *, size_t, wb_point3 *,
                              wb_plane *) = {general, prism, lattice};

static void fill(solid_frame s, int shape, wb_point3 *points, wb_plane *planes) {
    s.axes[0] = random_direction(s.stream);
    s.axes[1] = wb_unit(wb_cross(s.axes[0], random_direction(s.stream)));
    s.axes[2] = wb_cross(s.axes[0], s.axes[1]);
    for (int axis = 0; axis < 3; axis++)
        s.radii[axis] = 3 + 2 * random_even(s.stream);
    for (size_t i = 0; i < s.inputs; i++) {
        /* In a random order, by Fisher and Yates. */
        const size_t place = random_below(s.stream, i + 1);
        if (place < i) {
            points[i] = points[place];
            planes[i] = planes[place];
        }
        shapes[shape](&s, i, &points[place], &planes[place]);
        points[place] = exported_point(s.exported, points[place]);
        planes[place] = exported_plane(s.exported, planes[place], s.centre);
    }
}

/* Adds two arrays: the planes of the hulls of some points, and their ends. */
static bool add_planes_of(bundle *world, const array *points, const array *point_ends,
                          GError **error) {
    const wb_clouds clouds = {points->data, point_ends->data, point_ends->rows};
    g_autoptr(wb_hull) hull = nullptr;
    const wb_solid *solids;
    if (!succeeded(wb_hull_create(nullptr, &hull), error) ||
        !succeeded(wb_hull_of_points(hull, &clouds, &solids), error))
        return false;
    g_autoptr(GArray) planes = g_array_new(FALSE, FALSE, sizeof(wb_plane));
    g_autoptr(GArray) ends = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (size_t i = 0; i < clouds.count; i++) {
        for (uint32_t face = 0; face < solids[i].face_count; face++)
            g_array_append_val(planes, solids[i].faces[face].plane);
        g_array_append_val(ends, planes->len);
    }
    return bundle_add_copy(world, planes, error) && bundle_add_copy(world, ends, error);
}

static bool generate(const json_t *values, bundle *world, GError **error) {
    const size_t count = (size_t)json_integer_at(values, "count");
    const size_t inputs = (size_t)json_integer_at(values, "inputs");
    if (count * inputs > WB_MAX_HULL_INPUTS / 2)
        return fail(error, "count times inputs is past the limit of %u", WB_MAX_HULL_INPUTS / 2);
    g_auto(bundle) both = {};
    for (int form = 0; form < 2; form++)
        if (!bundle_add(&both, count * inputs, 1, form ? sizeof(wb_point3) : sizeof(wb_plane),
                        error) ||
            !bundle_add(&both, count, 1, sizeof(uint32_t), error))
            return false;
    random_stream stream = random_from(values);
    for (size_t i = 0; i < count; i++) {
        const wb_point2 spot = place_in_batch(i);
        fill((solid_frame){&stream, inputs, .centre = {12 * spot.x, 12 * spot.y, 0},
                           .exported = export_settings_from(values)},
             param_choice(params, values, "shape"),
             (wb_point3 *)both.arrays[SOLIDS_POINTS].data + i * inputs,
             (wb_plane *)both.arrays[SOLIDS_PLANES].data + i * inputs);
        ((uint32_t *)both.arrays[SOLIDS_PLANE_ENDS].data)[i] =
            ((uint32_t *)both.arrays[SOLIDS_POINT_ENDS].data)[i] = (uint32_t)((i + 1) * inputs);
    }
    const int given = param_choice(params, values, "given");
    if (given == POINTS &&
        !add_planes_of(world, &both.arrays[SOLIDS_POINTS], &both.arrays[SOLIDS_POINT_ENDS], error))
        return false;
    for (size_t i = given == POINTS ? SOLIDS_POINTS : 0;
         i < (given == PLANES ? SOLIDS_POINTS : SOLIDS_ARRAYS); i++)
        world->arrays[world->count++] =
            (array){g_steal_pointer(&both.arrays[i].data), both.arrays[i].rows, 1,
                    both.arrays[i].item_bytes, .stride = 1};
    return true;
}

const world_source solids_generator = {"solids",     "convex solids, as points and as planes",
                                       &solids_kind, params,
                                       true,         .generate = generate};
