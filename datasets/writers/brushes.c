/* Volumes as the brushes of a Quake map, whose planes are three points each. */
#include "solids.h"

static void write_face(FILE *file, wb_plane given) {
    const wb_plane plane = wb_unit_plane(given);
    const wb_point3 n = plane.normal;
    const wb_point3 at = wb_times(n, plane.offset);
    const double reach = ldexp(1, ilogb(fabs(plane.offset) + 1));
    const wb_point3 u =
        wb_times(wb_cross(n, fabs(n.x) < 0.5 ? (wb_point3){1, 0, 0} : (wb_point3){0, 1, 0}), reach);
    const wb_point3 points[] = {wb_plus(at, u), at, wb_plus(at, wb_cross(n, u))};
    for (const wb_point3 *p = points; p < points + 3; p++)
        fprintf(file, "( %.17g %.17g %.17g ) ", p->x, p->y, p->z);
    fputs("wall 0 0 0 1 1\n", file);
}

bool write_brushes(FILE *file, const void *content, GError **) {
    const wb_volumes *volumes = content;
    fputs("{\n\"classname\" \"worldspawn\"\n", file);
    for (size_t i = 0; i < volumes->count; i++) {
        fputs("{\n", file);
        for (uint32_t k = wb_start_of(volumes->ends, i); k < volumes->ends[i]; k++)
            write_face(file, volumes->planes[k]);
        fputs("}\n", file);
    }
    fputs("}\n", file);
    return true;
}
