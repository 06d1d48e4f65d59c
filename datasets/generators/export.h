/* What an editor or a survey does to coordinates when it saves them: they are far from the origin,
 * and rounded. */
#ifndef DATASETS_GENERATORS_EXPORT_H
#define DATASETS_GENERATORS_EXPORT_H

#include "generators/generator.h"

/* clang-format off */
#define EXPORT_PARAMS                                                                              \
    {"far", WB_PARAM_REAL, "0", "added to each x and y", .most = 1e9},                                \
    {"rounding", WB_PARAM_CHOICE, "none", "to float32 or six decimals, as an editor saves numbers",   \
     .choices = WB_CHOICES("none", "float32", "decimals")}
/* clang-format on */

typedef struct export_settings {
    double far;
    bool to_float32, to_decimals;
} export_settings;

static inline export_settings export_settings_from(const json_t *values) {
    return (export_settings){json_number_at(values, "far"),
                             json_text_is(values, "rounding", "float32"),
                             json_text_is(values, "rounding", "decimals")};
}

static inline double exported_number(export_settings e, double value) {
    if (e.to_decimals)
        return round(value * 1e6) / 1e6;
    return e.to_float32 ? (float)value : value;
}

static inline wb_point3 exported_point(export_settings e, wb_point3 p) {
    if (e.far > 0)
        p = wb_plus(p, (wb_point3){e.far, e.far, 0});
    return (wb_point3){exported_number(e, p.x), exported_number(e, p.y), exported_number(e, p.z)};
}

/* The rounded normal turns about `near`, a point near the face, so that the face stays in place. */
static inline wb_plane exported_plane(export_settings e, wb_plane plane, wb_point3 near) {
    const wb_point3 normal =
        exported_point((export_settings){0, e.to_float32, e.to_decimals}, plane.normal);
    const double moved =
        wb_dot(wb_minus(normal, plane.normal), near) + (normal.x + normal.y) * e.far;
    return (wb_plane){normal, exported_number(e, moved == 0 ? plane.offset : plane.offset + moved)};
}

#endif
