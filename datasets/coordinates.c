#include "coordinates.h"

#include <float.h>
#include <glib.h>

static double longest_side(wb_box box) {
    return wb_size_of(wb_minus(box.high, box.low));
}

bool is_far_from_origin(wb_box box) {
    const wb_point3 nearest = {CLAMP(0, box.low.x, box.high.x), CLAMP(0, box.low.y, box.high.y),
                               CLAMP(0, box.low.z, box.high.z)};
    return wb_size_of(nearest) > 16 * longest_side(box);
}

/* A multiple of a power of two comes off a coordinate without rounding. */
wb_point3 local_origin_for(wb_box box) {
    if (!is_far_from_origin(box))
        return (wb_point3){};
    int exponent;
    frexp(longest_side(box), &exponent);
    const double step = ldexp(1, exponent);
    const wb_point3 middle = wb_times(wb_plus(box.low, box.high), 0.5);
    return wb_minus(middle, (wb_point3){remainder(middle.x, step), remainder(middle.y, step),
                                        remainder(middle.z, step)});
}

bool are_all_float32(const double *values, size_t count) {
    for (const double *value = values; value < values + count; value++) {
        const double rounding = fabs(*value - (float)*value);
        if (rounding > 0 && rounding > 0.501 * pow(10, floor(log10(fabs(*value))) - 8))
            return false;
    }
    return true;
}

void print_coordinate(FILE *file, double origin, float local) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    for (int digits = FLT_DECIMAL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        g_snprintf(text, sizeof text, "%.*g", digits, origin + local);
        if (origin == 0 || (float)(g_ascii_strtod(text, nullptr) - origin) == local)
            break;
    }
    fputs(text, file);
}
