/* `solve raycast`: the hits, as a table. */
#include "specs/raycast/raycast.h"

typedef struct hit_table {
    const array *hits;
    const coordinates *coordinates; /* `as_read` has the head starts of a file's rays */
} hit_table;

static bool write_hits(FILE *file, const void *content, GError **) {
    static const char *const snaps[] = {"face", "edge", "corner"};
    const hit_table *table = content;
    const coordinates *c = table->coordinates;
    fputs("volume,side,t,x,y,z,leaving,on\n", file);
    for (size_t i = 0; i < table->hits->rows; i++) {
        const wb_hit *h = (const wb_hit *)table->hits->data + i;
        if (h->volume == WB_OUTSIDE) {
            fputs("0,,,,,,,\n", file);
            continue;
        }
        const double origins[] = {c->as_read ? c->as_read[i] : 0, c->origin.x, c->origin.y,
                                  c->origin.z};
        const float values[] = {h->t, h->point.x, h->point.y, h->point.z};
        fprintf(file, "%u,%u,", h->volume, h->side);
        for (size_t k = 0; k < G_N_ELEMENTS(values); k++) {
            print_coordinate(file, origins[k], values[k]);
            fputc(',', file);
        }
        fprintf(file, "%u,%s\n", h->is_leaving, snaps[h->snap]);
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
        (path &&
         !file_write(path, write_hits, &(hit_table){hits, &setup->worlds->coordinates}, error)))
        return nullptr;
    json_int_t count = 0;
    for (size_t i = 0; i < hits->rows; i++)
        count += ((const wb_hit *)hits->data)[i].volume != WB_OUTSIDE;
    return json_pack("{sI sI sI}", "volumes", (json_int_t)scene_volumes(setup->worlds).count,
                     "rays", (json_int_t)hits->rows, "hits", count);
}
