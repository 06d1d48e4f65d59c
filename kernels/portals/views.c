/* The two usual views. */
#include <worldbench/portals.h>

static void set_row(double *row, wb_point3 axis, wb_point3 origin) {
    row[0] = axis.x;
    row[1] = axis.y;
    row[2] = axis.z;
    row[3] = -wb_dot(axis, origin);
}

static wb_view view_from(wb_point3 origin, wb_point3 ahead, wb_point3 up, double half_height,
                         wb_view view) {
    const wb_point3 forward = wb_unit(ahead);
    const wb_point3 right = wb_unit(wb_cross(forward, up));
    const double aspect = view.width && view.height ? (double)view.width / view.height : 1;
    set_row(view.matrix[0], wb_times(right, 1 / (half_height * aspect)), origin);
    set_row(view.matrix[1], wb_times(wb_cross(right, forward), 1 / half_height), origin);
    set_row(view.matrix[view.is_reversed ? 3 : 2], forward, origin);
    view.matrix[view.is_reversed ? 2 : 3][3] = 1;
    return view;
}

wb_view wb_perspective_view(wb_point3 eye, wb_point3 ahead, wb_point3 up, double half_height,
                            uint32_t width, uint32_t height) {
    return view_from(eye, ahead, up, half_height,
                     (wb_view){.width = width, .height = height, .is_reversed = true});
}

wb_view wb_orthographic_view(wb_point3 middle, wb_point3 ahead, wb_point3 up, double half_height,
                             uint32_t width, uint32_t height) {
    return view_from(middle, ahead, up, half_height, (wb_view){.width = width, .height = height});
}
