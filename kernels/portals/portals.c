/* The typed API of `portals`. */
#include "core/overlap.h"
#include "core/scratch.h"
#include "core/sort.h"
#include "portals/finder.h"

WB_DECLARE_KERNELS(portals);

static const wb_portals_functions *functions_of(const wb_portal_finder *f) {
    return f->instance.kernel->functions;
}

wb_status wb_portals_create(const wb_options *options, wb_portal_finder **finder) {
    if (!finder)
        return WB_INVALID_ARGUMENT;
    const wb_options o = options ? *options : wb_default_options();
    wb_status status;
    *finder = wb_instance_create(&o, wb_portals_kernels(), sizeof **finder, &status);
    return status;
}

void wb_portals_destroy(wb_portal_finder *f) {
    if (f && functions_of(f)->release)
        functions_of(f)->release(&f->instance.context);
    if (f)
        wb_instance_destroy(&f->instance);
}

static bool are_finite(const wb_portal *portals, size_t count) {
    bool all = true;
    for (size_t i = 0; i < count; i++)
        for (const wb_vec3 *c = portals[i].corners; c < portals[i].corners + 4; c++)
            all &= wb_is_within_reach(*c);
    return all;
}

/* Allocates all that a build and a walk need. */
static bool reserve(wb_portal_finder *f, size_t portals, size_t rooms) {
    wb_context *work = &f->instance.work;
    return WB_KEEP(work, WB_FINDER_PORTALS, f->portals, portals) &&
           WB_KEEP(work, WB_FINDER_LINKS, f->links, portals) &&
           WB_KEEP(work, WB_FINDER_OUTLINES, f->outlines, portals) &&
           WB_KEEP(work, WB_FINDER_EXTENTS, f->extents, portals) &&
           WB_KEEP(work, WB_FINDER_NUMBERS, f->seen_portals, portals) &&
           WB_KEEP(work, WB_FINDER_ROOMS, f->rooms, rooms + 1) &&
           WB_KEEP(work, WB_FINDER_SEEN_ROOMS, f->seen_rooms, rooms) &&
           WB_KEEP(work, WB_FINDER_VOLUMES, f->seen_volumes, rooms);
}

/* Makes the rooms and their links. `ends` is sorted, and has two items for portal i: its entry with
 * the value 2i, and its exit with 2i + 1. */
static void list_links(wb_portal_finder *f, const wb_keyed *ends, size_t count) {
    uint32_t *exit_rooms = f->seen_portals;
    uint32_t links = 0;
    for (size_t i = 0; i < 2 * count; i++) {
        if (i == 0 || ends[i].key != ends[i - 1].key)
            f->rooms[f->room_count++] = (wb_room){(uint32_t)ends[i].key, .first_link = links};
        if (ends[i].value % 2)
            exit_rooms[ends[i].value / 2] = f->room_count - 1;
        else
            f->links[links++].portal = (uint32_t)(ends[i].value / 2);
    }
    WB_ASSERT(links == count);
    f->rooms[f->room_count].first_link = links;
    for (uint32_t i = 0; i < links; i++)
        f->links[i].exit_room = exit_rooms[f->links[i].portal];
}

wb_status wb_portals_build(wb_portal_finder *f, const wb_portal *portals, size_t count) {
    if (!f)
        return WB_INVALID_ARGUMENT;
    f->portal_count = f->room_count = 0;
    f->progress = WB_BUILT;
    if (count == 0 || !portals)
        return count ? WB_INVALID_ARGUMENT : WB_OK;
    if (count > WB_MAX_PORTALS || !are_finite(portals, count))
        return count > WB_MAX_PORTALS ? WB_TOO_LARGE : WB_NOT_FINITE;
    wb_keyed *ends = nullptr;
    if (!WB_KEEP(&f->instance.work, WB_FINDER_ORDER, ends, 4 * count))
        return WB_OUT_OF_MEMORY;
    for (size_t i = 0; i < 2 * count; i++)
        ends[i] = (wb_keyed){i % 2 ? portals[i / 2].exit : portals[i / 2].entry, i};
    wb_sort(ends, 2 * count);
    size_t rooms = 1;
    for (size_t i = 1; i < 2 * count; i++)
        rooms += ends[i].key != ends[i - 1].key;
    if (!reserve(f, count, rooms))
        return WB_OUT_OF_MEMORY;
    memcpy(f->portals, portals, count * sizeof *portals);
    f->portal_count = (uint32_t)count;
    list_links(f, ends, count);
    WB_ASSERT(f->room_count == rooms);
    wb_mark_outer(f, ends);
    return WB_OK;
}

wb_status wb_portals_set_open(wb_portal_finder *f, size_t portal, bool is_open) {
    if (!f || portal >= f->portal_count)
        return f ? WB_NOT_FOUND : WB_INVALID_ARGUMENT;
    f->portals[portal].is_open = is_open;
    return WB_OK;
}

/* The view's own volume comes first, even where the eye turned out to be in another. */
static wb_visible list_visible(wb_portal_finder *f, uint32_t own) {
    wb_visible visible = {&f->buffers.volume, f->seen_portals, 1, f->buffers.outline_count};
    if (f->seen_count == 0)
        return visible;
    visible.volumes = f->seen_volumes;
    f->seen_volumes[0] = own;
    for (uint32_t i = 0; i < f->seen_count; i++)
        if (f->rooms[f->seen_rooms[i]].volume != own)
            f->seen_volumes[visible.volume_count++] = f->rooms[f->seen_rooms[i]].volume;
    return visible;
}

wb_status wb_portals_walk(wb_portal_finder *f, const wb_view *view, wb_visible *visible) {
    if (!f)
        return WB_INVALID_ARGUMENT;
    f->progress = WB_BUILT;
    wb_camera camera;
    if (!view || !wb_camera_of(view, &camera))
        return WB_INVALID_ARGUMENT;
    if (view->width > WB_MAX_VIEW_SIDE || view->height > WB_MAX_VIEW_SIDE)
        return WB_TOO_LARGE;
    f->buffers = (wb_portal_buffers){view->width, view->height, view->volume,
                                     view->is_reversed ? -1.0F : 1.0F, .outlines = f->outlines};
    wb_walk(f, &camera);
    f->progress = WB_WALKED;
    if (visible)
        *visible = list_visible(f, view->volume);
    return WB_OK;
}

wb_status wb_portals_bin(wb_portal_finder *f, wb_portal_buffers *buffers) {
    if (!f || f->progress == WB_BUILT)
        return WB_INVALID_ARGUMENT;
    f->progress = wb_bin(f) ? WB_BINNED : WB_WALKED;
    if (f->progress != WB_BINNED)
        return WB_OUT_OF_MEMORY;
    if (buffers)
        *buffers = f->buffers;
    return WB_OK;
}

wb_status wb_portals_resolve(wb_portal_finder *f, const wb_portal_images *images) {
    if (!f || !images || f->progress != WB_BINNED)
        return WB_INVALID_ARGUMENT;
    const size_t width = f->buffers.width;
    if (width == 0 || f->buffers.height == 0)
        return WB_OK;
    const wb_portal_images whole = {images->depths, images->ids,
                                    images->depth_stride ? images->depth_stride : width,
                                    images->id_stride ? images->id_stride : width};
    if (!whole.depths || !whole.ids || whole.depth_stride < width || whole.id_stride < width)
        return WB_INVALID_ARGUMENT;
    if (wb_overlap(WB_IMAGE_FOOTPRINT(whole.ids, width, f->buffers.height, whole.id_stride),
                   WB_IMAGE_FOOTPRINT(whole.depths, width, f->buffers.height, whole.depth_stride)))
        return WB_INVALID_ARGUMENT;
    return functions_of(f)->resolve(&f->instance.context, &f->buffers, &whole);
}

wb_status wb_portals_frame(wb_portal_finder *f, const wb_view *view,
                           const wb_portal_images *images) {
    wb_status status = wb_portals_walk(f, view, nullptr);
    if (status == WB_OK)
        status = wb_portals_bin(f, nullptr);
    return status == WB_OK ? wb_portals_resolve(f, images) : status;
}
