/* `solve raycast`: the hits, as a table. */
#include "specs/raycast/raycast.h"

static bool write_hits(FILE *file, const void *content, GError **) {
    static const char *const snaps[] = {"face", "edge", "corner"};
    const array *all = content;
    fputs("volume,side,t,x,y,z,leaving,on\n", file);
    for (const wb_hit *h = all->data; h < (const wb_hit *)all->data + all->rows; h++) {
        if (h->volume == WB_OUTSIDE)
            fputs("0,,,,,,,\n", file);
        else
            fprintf(file, "%u,%u,%.9g,%.9g,%.9g,%.9g,%u,%s\n", h->volume, h->side, h->t, h->point.x,
                    h->point.y, h->point.z, h->is_leaving, snaps[h->snap]);
    }
    return true;
}

json_t *raycast_solve(const spec_setup *setup, const char *path, GError **error) {
    static const file_format formats[] = {{".csv", write_hits}, {0}};
    if (path && !file_writer_for(path, formats, "hits are", error))
        return nullptr;
    g_auto(bundle) output = {};
    const array *hits =
        bundle_add(&output, scene_queries(setup->worlds)->rows, 1, sizeof(wb_hit), error);
    if (!hits ||
        !raycast_all(&setup->options, setup->params, setup->worlds, hits->rows, hits->data,
                     error) ||
        (path && !file_write(path, write_hits, hits, error)))
        return nullptr;
    json_int_t count = 0;
    for (size_t i = 0; i < hits->rows; i++)
        count += ((const wb_hit *)hits->data)[i].volume != WB_OUTSIDE;
    return json_pack("{sI sI sI}", "volumes", (json_int_t)scene_volumes(setup->worlds).count,
                     "rays", (json_int_t)hits->rows, "hits", count);
}
