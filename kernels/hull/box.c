/* The fast path for a box along the axes, whose mesh is known. Most brushes of a real map are one.
 */
#include "hull/solid.h"

#include <string.h>

/* Corner i is at the high x, y and z by its bits 0, 1 and 2. Side 2a + 1 is the high one of axis a.
 */
static const uint32_t LOOPS[24] = {0, 4, 6, 2, 1, 3, 7, 5, 0, 1, 5, 4,
                                   2, 6, 7, 3, 0, 2, 3, 1, 4, 5, 7, 6};

static bool find_sides(const wb_plane *planes, double *places, uint32_t *sources) {
    unsigned found = 0;
    for (uint32_t i = 0; i < 6; i++) {
        const wb_point3 n = planes[i].normal;
        if ((n.x != 0) + (n.y != 0) + (n.z != 0) != 1)
            return false;
        const double along = n.x + n.y + n.z;
        const int side = 2 * (n.y != 0) + 4 * (n.z != 0) + (along > 0);
        places[side] = planes[i].offset / along + 0.0;
        sources[side] = i;
        found |= 1U << side;
    }
    return found == 63 && places[0] < places[1] && places[2] < places[3] && places[4] < places[5];
}

static bool find_box(const wb_point3 *points, double *places) {
    const wb_box box = wb_box_of(points, 8);
    memcpy(places, (double[]){box.low.x, box.high.x, box.low.y, box.high.y, box.low.z, box.high.z},
           6 * sizeof *places);
    unsigned found = 0;
    for (const wb_point3 *p = points; p < points + 8; p++) {
        const unsigned high =
            (p->x == box.high.x) + 2U * (p->y == box.high.y) + 4U * (p->z == box.high.z);
        const unsigned low =
            (p->x == box.low.x) + 2U * (p->y == box.low.y) + 4U * (p->z == box.low.z);
        found |= (unsigned)((high ^ low) == 7) << high;
    }
    return found == 255;
}

bool wb_hull_of_box(const wb_hull_job *job, wb_mesh *mesh) {
    double places[6];
    uint32_t sources[6];
    memset(sources, 0xFF, sizeof sources);
    if (job->planes ? job->count != 6 || !find_sides(job->planes, places, sources)
                    : job->count != 8 || !find_box(job->points, places))
        return false;
    for (unsigned i = 0; i < 8; i++)
        mesh->corners[i] =
            (wb_point3){places[i & 1], places[2 + (i >> 1 & 1)], places[4 + (i >> 2)]};
    for (uint32_t side = 0; side < 6; side++)
        wb_mesh_set_face(mesh, side, 4 * side, 4, sources[side]);
    memcpy(mesh->loops, LOOPS, sizeof LOOPS);
    mesh->corner_count = 8;
    mesh->face_count = 6;
    mesh->is_exact = wb_is_small_and_whole(job);
    return true;
}
