/* Exact arithmetic on a cone's rows, in integers. Each column is cut to 60 bits, which is far less
 * than the error bound. */
#include "hull/cone.h"

__extension__ typedef __int128 wide;

/* Long sums are kept in digits of 61 bits. */
constexpr int DIGIT_BITS = 61;
constexpr int64_t DIGIT = (INT64_C(1) << DIGIT_BITS) - 1;

typedef struct whole_row {
    int64_t of[4];
} whole_row;

WB_INLINE wb_row scales_of(const wb_cone *c) {
    return (wb_row){0x1p59 * wb_normalizer(c->largest.x), 0x1p59 * wb_normalizer(c->largest.y),
                    0x1p59 * wb_normalizer(c->largest.z), 0x1p59 * wb_normalizer(c->largest.w)};
}

WB_INLINE whole_row whole_row_of(const wb_cone *c, uint32_t row) {
    const wb_row scales = scales_of(c);
    const wb_row r = c->rows[row];
    return (whole_row){{(int64_t)(r.x * scales.x), (int64_t)(r.y * scales.y),
                        (int64_t)(r.z * scales.z), (int64_t)(r.w * scales.w)}};
}

/* The determinants of two rows in each pair of columns. */
enum { XY, ZX, XW, YZ, YW, ZW };

static void minors_of(const wb_cone *c, uint32_t first, uint32_t second, wide *minors) {
    const whole_row a = whole_row_of(c, first);
    const whole_row b = whole_row_of(c, second);
    static const uint8_t columns[6][2] = {{0, 1}, {2, 0}, {0, 3}, {1, 2}, {1, 3}, {2, 3}};
#pragma GCC unroll 6
    for (int i = 0; i < 6; i++)
        minors[i] = (wide)a.of[columns[i][0]] * b.of[columns[i][1]] -
                    (wide)a.of[columns[i][1]] * b.of[columns[i][0]];
}

/* Laplace's expansion by two rows. */
int wb_cone_exact_side(const wb_cone *cone, uint32_t triangle, uint32_t row) {
    const uint32_t *rows = cone->from + 4 * triangle;
    wide upper[6];
    wide lower[6];
    minors_of(cone, rows[0], rows[1], upper);
    minors_of(cone, row, rows[2], lower);
    wide high = 0;
    wide middle = 0;
    wide low = 0;
#pragma GCC unroll 6
    for (int i = 0; i < 6; i++) {
        const int64_t a_high = (int64_t)(upper[i] >> DIGIT_BITS);
        const int64_t a_low = (int64_t)upper[i] & DIGIT;
        const int64_t b_high = (int64_t)(lower[5 - i] >> DIGIT_BITS);
        const int64_t b_low = (int64_t)lower[5 - i] & DIGIT;
        high += (wide)a_high * b_high;
        middle += (wide)a_high * b_low + (wide)a_low * b_high;
        low += (wide)a_low * b_low;
    }
    middle += low >> DIGIT_BITS;
    high += middle >> DIGIT_BITS;
    return high < 0 ? -1 : high > 0 || ((middle | low) & DIGIT);
}

/* The sum of three products, rounded only at the end. */
static double exact_dot(const int64_t *factors, const wide *minors) {
    wide high = 0;
    wide low = 0;
    for (int i = 0; i < 3; i++) {
        high += (wide)factors[i] * (int64_t)(minors[i] >> DIGIT_BITS);
        low += (wide)factors[i] * ((int64_t)minors[i] & DIGIT);
    }
    /* What is left of `low` is at most half a digit either way, so the two parts cannot cancel. */
    const wide carry = (low + DIGIT / 2) >> DIGIT_BITS;
    return (double)(high + carry) * 0x1p61 + (double)(low - carry * (DIGIT + 1));
}

wb_row wb_cone_exact_ray(const wb_cone *cone, uint32_t triangle) {
    const uint32_t *rows = cone->from + 4 * triangle;
    const whole_row first = whole_row_of(cone, rows[0]);
    const int64_t x = first.of[0];
    const int64_t y = first.of[1];
    const int64_t z = first.of[2];
    const int64_t w = first.of[3];
    wide m[6];
    minors_of(cone, rows[1], rows[2], m);
    const wb_row s = scales_of(cone);
    return (wb_row){
        exact_dot((int64_t[]){y, -z, w}, (wide[]){m[ZW], m[YW], m[YZ]}) / s.y / s.z / s.w,
        exact_dot((int64_t[]){z, -x, w}, (wide[]){m[XW], m[ZW], m[ZX]}) / s.x / s.z / s.w,
        exact_dot((int64_t[]){x, -y, w}, (wide[]){m[YW], m[XW], m[XY]}) / s.x / s.y / s.w,
        exact_dot((int64_t[]){-y, -x, -z}, (wide[]){m[ZX], m[YZ], m[XY]}) / s.x / s.y / s.z};
}
