#include "solids.h"

#include "writers/writers.h"

/* The solids of these planes, which last as long as *hull, or NULL. */
static const wb_solid *solids_of(wb_volumes volumes, wb_hull **hull, GError **error) {
    const wb_solid *solids = nullptr;
    if (succeeded(wb_hull_create(nullptr, hull), error))
        succeeded(wb_hull_of_planes(*hull, &volumes, &solids), error);
    return solids;
}

bool solids_add_portals(bundle *world, GArray *portals, GError **error) {
    array *added = bundle_add_copy(world, portals, error);
    if (added)
        added->name = "portals";
    return added;
}

void solids_append_box(GArray *planes, GArray *ends, wb_box box) {
    const wb_plane sides[] = {{{-1, 0, 0}, 0 - box.low.x}, {{1, 0, 0}, box.high.x},
                              {{0, -1, 0}, 0 - box.low.y}, {{0, 1, 0}, box.high.y},
                              {{0, 0, -1}, 0 - box.low.z}, {{0, 0, 1}, box.high.z}};
    g_array_append_vals(planes, sides, G_N_ELEMENTS(sides));
    g_array_append_val(ends, planes->len);
}

static char *describe(const bundle *world) {
    const size_t count = volumes_view(world).count;
    return g_strdup_printf("%zu solid%s", count, count == 1 ? "" : "s");
}

static bool save(const bundle *world, const char *path, GError **error) {
    static const file_format formats[] = {
        {".obj", write_obj}, {".png", write_meshes_png}, {".map", write_brushes}, {0}};
    file_writer *writer = file_writer_for(path, formats, "solids are", error);
    const wb_volumes volumes = volumes_view(world);
    if (writer == write_brushes)
        return file_write(path, writer, &volumes, error);
    g_autoptr(wb_hull) hull = nullptr;
    const meshes all = {writer ? solids_of(volumes, &hull, error) : nullptr, volumes.count,
                        PICTURE_SIDE};
    return all.solids && file_write(path, writer, &all, error);
}

static bool write_thumbnail(FILE *file, const bundle *world) {
    constexpr int SIDE = 160;
    constexpr int MOST_SOLIDS = 2000;
    wb_volumes volumes = volumes_view(world);
    volumes.count = MIN(volumes.count, MOST_SOLIDS);
    g_autoptr(wb_hull) hull = nullptr;
    const meshes drawn = {solids_of(volumes, &hull, nullptr), volumes.count, SIDE};
    return drawn.solids && drawn.count && write_meshes_png(file, &drawn, nullptr);
}

static bool measure(const json_t *params, double *bytes, GError **) {
    *bytes = json_number_at(params, "count") * MAX(6, json_number_at(params, "inputs")) *
             sizeof(wb_point3);
    return true;
}

const world_kind solids_kind = {"solids",
                                "list of solids",
                                WB_CHOICES("planes", "plane_ends", "points", "point_ends"),
                                describe,
                                save,
                                write_thumbnail,
                                measure,
                                ".map",
                                bundle_parts,
                                bundle_crop_parts};
