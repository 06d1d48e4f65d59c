/* `solve decompose`: the pieces, as lists of points or drawn. */
#include "specs/decompose/decompose.h"
#include "writers/writers.h"

static void list_pieces(const wb_point2 *points, const wb_pieces *pieces, json_t *list) {
    for (uint32_t piece = 0; piece < pieces->count; piece++) {
        json_t *corners = json_array();
        for (uint32_t i = wb_start_of(pieces->ends, piece); i < pieces->ends[piece]; i++)
            json_array_append_new(corners, json_pack("[ff]", points[pieces->corners[i]].x,
                                                     points[pieces->corners[i]].y));
        json_array_append_new(list, corners);
    }
}

json_t *decompose_solve(const spec_setup *setup, const char *path, GError **error) {
    static const file_format formats[] = {{".png", write_plans_png}, {0}};
    file_writer *writer = path ? file_writer_for(path, formats, "pieces are", error) : nullptr;
    plans_picture drawn = {plans_view(setup->worlds), nullptr, PICTURE_SIDE};
    g_autoptr(wb_decomposer) decomposer = nullptr;
    if ((path && !writer) || !succeeded(wb_decompose_create(&setup->options, &decomposer), error))
        return nullptr;
    const wb_kernel *kernel = setup->options.descriptor;
    const wb_status status = wb_decompose_run(decomposer, &drawn.plans, &drawn.pieces);
    if (status == WB_UNSUPPORTED) {
        set_error(error, "%s takes plans of at most %u points", kernel->name,
                  ((const wb_decompose_functions *)kernel->functions)->most_points);
        return nullptr;
    }
    if (!succeeded(status, error) || (path && !file_write(path, writer, &drawn, error)))
        return nullptr;
    json_t *list = json_array();
    for (size_t plan = 0; drawn.pieces && plan < drawn.plans.count; plan++)
        list_pieces(drawn.plans.points + wb_start_of(drawn.plans.ends, plan), &drawn.pieces[plan],
                    list);
    return json_pack("{sI sI so}", "plans", (json_int_t)drawn.plans.count, "count",
                     (json_int_t)json_array_size(list), "pieces", list);
}
