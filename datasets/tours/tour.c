#include "tours/tour.h"

constexpr int MOST_PIXELS = 1 << 27;

void portal_append(GArray *portals, const wb_portal *portal) {
    g_array_set_size(portals, portals->len + 1);
    memcpy(&g_array_index(portals, wb_portal, portals->len - 1), portal,
           offsetof(wb_portal, is_open) + sizeof portal->is_open);
}

void portal_append_both_ways(GArray *portals, const wb_portal *portal) {
    const wb_vec3 *c = portal->corners;
    portal_append(portals, portal);
    portal_append(
        portals,
        &(wb_portal){
            {c[1], c[0], c[3], c[2]}, portal->exit, portal->entry, portal->mask, portal->is_open});
}

static bool add_frames(level *l, const json_t *values, bundle *tour, GError **error) {
    l->portals = tour->arrays[TOUR_PORTALS].data;
    l->portal_count = tour->arrays[TOUR_PORTALS].rows;
    g_autofree uint32_t *links = g_new(uint32_t, l->volumes.count + 1 + l->portal_count);
    l->first_portal = memset(links, 0xFF, (l->volumes.count + 1) * sizeof *links);
    l->next_portal = links + l->volumes.count + 1;
    for (uint32_t i = (uint32_t)l->portal_count; i-- > 0;) {
        uint32_t *first =
            &l->first_portal[l->portals[i].entry ? l->portals[i].entry : l->portals[i].exit];
        l->next_portal[i] = *first;
        *first = i;
    }
    const size_t frames = (size_t)json_integer_at(values, "frames");
    const size_t pixels =
        (size_t)(json_integer_at(values, "columns") * json_integer_at(values, "rows"));
    if (tour_pixels(values) > MOST_PIXELS)
        return fail(error, "the frames have more than the limit of %d pixels in all", MOST_PIXELS);
    if (!bundle_add(tour, frames, 1, sizeof(shot), error) ||
        !bundle_add(tour, frames, pixels, sizeof(float), error))
        return false;
    shot *shots = tour->arrays[TOUR_SHOTS].data;
    plan_shots(l, values, shots, frames);
    for (size_t i = 0; i < frames; i++)
        cast_depths(l, &shots[i], (float *)tour->arrays[TOUR_DEPTHS].data + i * pixels);
    return true;
}

/* Fails unless each corner is on the surface of its volume, to well over the hull's tolerance. */
static bool check_corners(wb_volumes volumes, const wb_solid *solids, GError **error) {
    for (size_t i = 0; i < volumes.count; i++) {
        if (solids[i].status != WB_SOLID)
            continue;
        const wb_box box = wb_box_of(solids[i].corners, solids[i].corner_count);
        const double slack =
            1e-4 * wb_size_of(wb_minus(box.high, box.low)) + 1e-10 * wb_size_of(box.low);
        for (uint32_t k = 0; k < solids[i].corner_count; k++) {
            double height = -INFINITY;
            for (uint32_t p = wb_start_of(volumes.ends, i); p < volumes.ends[i]; p++)
                height = fmax(
                    height, wb_height_over(wb_unit_plane(volumes.planes[p]), solids[i].corners[k]));
            if (!(fabs(height) <= slack))
                return fail(error, "the hull of volume %zu has a corner off its surface", i + 1);
        }
    }
    return true;
}

bool tour_make(const json_t *values, wb_volumes volumes, bundle *tour, GError **error) {
    g_autoptr(wb_hull) hull = nullptr;
    g_autoptr(wb_volume_index) index = nullptr;
    g_autoptr(wb_raycaster) caster = nullptr;
    /* The lookups name their kernels. Another hull kernel would give the corners in another order,
     * and so move doors by rounding, so the default one's are checked instead. */
    wb_volumes_options index_options = wb_volumes_default_options();
    wb_options caster_options = wb_default_options();
    index_options.common.kernel = "grid";
    caster_options.kernel = "bvh";
    const wb_solid *solids;
    if (!succeeded(wb_hull_create(nullptr, &hull), error) ||
        !succeeded(wb_hull_of_planes(hull, &volumes, &solids), error) ||
        !check_corners(volumes, solids, error) ||
        !succeeded(wb_volumes_create(&index_options, &index), error) ||
        !succeeded(wb_volumes_build(index, &volumes, nullptr), error) ||
        !succeeded(wb_raycast_create(&caster_options, &caster), error) ||
        !succeeded(wb_raycast_build(caster, &volumes), error))
        return false;
    level l = {volumes, solids, index, .caster = caster};
    const size_t most = (size_t)json_integer_at(values, "portals");
    g_autoptr(GArray) cut =
        tour->count ? nullptr
                    : cut_openings(&l, most ? most : WB_MAX_PORTALS, second_random_from(values));
    return (!cut || bundle_add_copy(tour, cut, error)) && add_frames(&l, values, tour, error);
}

void tour_use_opengl_depth(bundle *tour) {
    constexpr double NEAR = 0.1;
    constexpr double FAR = 1000;
    constexpr double SLOPE = (FAR + NEAR) / (FAR - NEAR);
    constexpr double OFFSET = -2 * FAR * NEAR / (FAR - NEAR);
    const array *depths = &tour->arrays[TOUR_DEPTHS];
    for (size_t frame = 0; frame < depths->rows; frame++) {
        wb_view *view = &((shot *)tour->arrays[TOUR_SHOTS].data)[frame].view;
        if (!view->is_reversed)
            continue;
        view->is_reversed = false;
        for (int i = 0; i < 4; i++)
            view->matrix[2][i] = SLOPE * view->matrix[3][i] + OFFSET * view->matrix[2][i];
        float *depth = (float *)depths->data + frame * depths->columns;
        for (size_t i = 0; i < depths->columns; i++)
            depth[i] = (float)(SLOPE + OFFSET * depth[i]);
    }
}

void tour_points(const bundle *tour, wb_vec3 *points) {
    const array *shots = &tour->arrays[TOUR_SHOTS];
    const float *depth = tour->arrays[TOUR_DEPTHS].data;
    for (const shot *s = shots->data; s < (const shot *)shots->data + shots->rows; s++)
        for (uint32_t y = 0; y < s->view.height; y++)
            for (uint32_t x = 0; x < s->view.width; x++, depth++) {
                const pixel_ray line = pixel_ray_of(s, x, y);
                const double t = s->view.is_reversed ? 1.0 / *depth : *depth;
                *points++ = *depth > 0 && isfinite(t)
                                ? narrowed(wb_plus(line.origin,
                                                   wb_times(line.direction, t * (1 - 0x1p-14))))
                                : (wb_vec3){INFINITY, 0, 0};
            }
}
