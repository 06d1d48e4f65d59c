#include "plans.h"

#include "writers/writers.h"

static char *describe(const bundle *world) {
    const size_t count = plans_view(world).count;
    const size_t points = world->arrays[PLANS_POINTS].rows;
    return count == 1 ? g_strdup_printf("%zu points", points)
                      : g_strdup_printf("%zu plans, %zu points", count, points);
}

static bool write_table(FILE *file, const void *content, GError **) {
    const wb_plans *plans = &((const plans_picture *)content)->plans;
    fputs("x,y,plan\n", file);
    for (size_t plan = 0; plan < plans->count; plan++)
        for (uint32_t i = wb_start_of(plans->ends, plan); i < plans->ends[plan]; i++)
            fprintf(file, "%.17g,%.17g,%zu\n", plans->points[i].x, plans->points[i].y, plan + 1);
    return true;
}

static bool save(const bundle *world, const char *path, GError **error) {
    static const file_format formats[] = {{".csv", write_table}, {".png", write_plans_png}, {0}};
    file_writer *writer = file_writer_for(path, formats, "plans are", error);
    return writer && file_write(path, writer,
                                &(plans_picture){plans_view(world), nullptr, PICTURE_SIDE}, error);
}

static bool write_thumbnail(FILE *file, const bundle *world) {
    constexpr int SIDE = 96;
    plans_picture first = {plans_view(world), nullptr, SIDE};
    first.plans.count = MIN(first.plans.count, 1);
    return first.plans.count && write_plans_png(file, &first, nullptr);
}

static bool measure(const json_t *params, double *bytes, GError **) {
    *bytes =
        json_number_at(params, "count") * json_number_at(params, "vertices") * sizeof(wb_point2);
    return true;
}

const world_kind plans_kind = {"plans",
                               "list of floor plans",
                               WB_CHOICES("outlines", "outline_ends"),
                               describe,
                               save,
                               write_thumbnail,
                               measure,
                               ".csv",
                               bundle_parts,
                               bundle_crop_parts};
