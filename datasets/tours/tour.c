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

static bool film(venue *v, const json_t *values, bundle *tour, GError **error) {
    v->portals = tour->arrays[TOUR_PORTALS].data;
    v->portal_count = tour->arrays[TOUR_PORTALS].rows;
    g_autofree uint32_t *links = g_new(uint32_t, v->volumes.count + 1 + v->portal_count);
    v->first_portal = memset(links, 0xFF, (v->volumes.count + 1) * sizeof *links);
    v->next_portal = links + v->volumes.count + 1;
    for (uint32_t i = (uint32_t)v->portal_count; i-- > 0;) {
        uint32_t *first =
            &v->first_portal[v->portals[i].entry ? v->portals[i].entry : v->portals[i].exit];
        v->next_portal[i] = *first;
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
    plan_shots(v, values, shots, frames);
    for (size_t i = 0; i < frames; i++)
        cast_depths(v, &shots[i], (float *)tour->arrays[TOUR_DEPTHS].data + i * pixels);
    return true;
}

bool tour_make(const json_t *values, wb_volumes volumes, bundle *tour, GError **error) {
    g_autoptr(wb_hull) hull = nullptr;
    g_autoptr(wb_volume_index) index = nullptr;
    g_autoptr(wb_raycaster) caster = nullptr;
    const wb_solid *solids;
    if (!succeeded(wb_hull_create(nullptr, &hull), error) ||
        !succeeded(wb_hull_of_planes(hull, &volumes, &solids), error) ||
        !succeeded(wb_volumes_create(nullptr, &index), error) ||
        !succeeded(wb_volumes_build(index, &volumes, nullptr), error) ||
        !succeeded(wb_raycast_create(nullptr, &caster), error) ||
        !succeeded(wb_raycast_build(caster, &volumes), error))
        return false;
    venue v = {volumes, solids, index, .caster = caster};
    const size_t most = (size_t)json_integer_at(values, "portals");
    g_autoptr(GArray) cut =
        tour->count ? nullptr
                    : cut_openings(&v, most ? most : WB_MAX_PORTALS, second_random_from(values));
    return (!cut || bundle_add_copy(tour, cut, error)) && film(&v, values, tour, error);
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
                const sight_line line = sight_line_of(s, x, y);
                const double t = s->view.is_reversed ? 1.0 / *depth : *depth;
                *points++ = *depth > 0 && isfinite(t)
                                ? narrowed(wb_plus(line.origin,
                                                   wb_times(line.direction, t * (1 - 0x1p-14))))
                                : (wb_vec3){INFINITY, 0, 0};
            }
}
