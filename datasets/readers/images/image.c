#include "readers/images/image.h"

#include <math.h>
#include <string.h>

constexpr size_t MOST_SAMPLED_ROWS = 256;

const param image_params[] = {
    {"open", WB_PARAM_CHOICE, "auto",
     "which pixels are open; auto tells masks, occupancy maps and pictures apart",
     .choices = WB_CHOICES("auto", "light", "dark", "nonzero", "opaque", "clear", "free")},
    {"threshold", WB_PARAM_REAL, "0.5",
     "the least that is light or opaque: up to 1 a share of full scale, and above that a sample",
     .most = UINT16_MAX},
    {0},
};

/* By BT.601, times 1,000. */
static inline uint32_t luma_of(colour c) {
    return 299U * c.red + 587U * c.green + 114U * c.blue;
}

static inline uint16_t level_of(colour c) {
    const uint32_t luma = luma_of(c);
    return (uint16_t)MAX(luma / 1000, luma > 0);
}

static inline bool is_coloured(colour c) {
    return (c.red != c.green) | (c.green != c.blue);
}

static inline uint8_t bits_of(const image_reader *r, colour c) {
    const colour *clear = r->format.clear;
    const uint32_t luma = luma_of(c);
    const bool is_clear =
        clear && c.red == clear->red && c.green == clear->green && c.blue == clear->blue;
    return (uint8_t)(IS_LIGHT * (luma >= 1000 * r->threshold) | IS_NONZERO * (luma > 0) |
                     IS_OPAQUE * (!is_clear & (c.alpha >= r->threshold)) |
                     IS_FREE *
                         ((uint64_t)luma * 255 > 1000ULL * UNKNOWN_GREY * r->format.full_scale));
}

static size_t count_single_samples(const pixel_format *format) {
    return format->palette ? 256 : format->full_scale + 1;
}

static colour single_colour(const pixel_format *format, size_t sample) {
    const uint16_t grey = (uint16_t)sample;
    return format->palette ? format->palette[sample] : (colour){grey, grey, grey, UINT16_MAX};
}

static void make_tables(image_reader *r) {
    const size_t count = count_single_samples(&r->format);
    r->bits_of = g_malloc(count);
    r->is_used = g_malloc0(count);
    r->level_of = g_new(uint16_t, count);
    for (size_t sample = 0; sample < count; sample++) {
        const colour c = single_colour(&r->format, sample);
        r->bits_of[sample] = (uint8_t)((bits_of(r, c) | IS_NONZERO) ^ (sample ? 0 : IS_NONZERO));
        r->level_of[sample] = level_of(c);
    }
    for (unsigned byte = 0; byte < 256; byte++)
        for (unsigned bit = 0; bit < 8; bit++)
            r->bits_of_byte[byte][bit] = r->bits_of[byte >> (7 - bit) & 1];
}

bool image_begin(image_reader *r, const json_t *values, pixel_format format, uint64_t width,
                 uint64_t height, bundle *world, GError **error) {
    g_assert(format.full_scale >= 1 && format.full_scale <= UINT16_MAX);
    const double given = json_number_at(values, "threshold");
    if (given > format.full_scale)
        return fail(error, "the threshold is %g, but its samples go up to only %u", given,
                    format.full_scale);
    if (!grid_add(world, width, height, error) ||
        !bundle_admits(world, (double)width * (double)(format.channels + 1) * 2, error))
        return false;
    *r = (image_reader){values,
                        format,
                        world,
                        .threshold = given > 1 ? given : given * format.full_scale,
                        .samples = g_new(uint16_t, width *format.channels + 1),
                        .levels = g_new(uint16_t, width + 1),
                        .survey = {format.full_scale, format.palette != nullptr,
                                   .has_level = g_malloc0(format.full_scale + 1)}};
    if (format.channels == 1)
        make_tables(r);
    return true;
}

static void survey_row(image_survey *s, const uint16_t *levels, size_t width) {
    s->sampled += width;
    for (size_t x = 0; x < width; x++) {
        const uint16_t level = levels[x];
        const bool is_step = x > 0 && levels[x - 1] != level;
        const bool is_grey = level > 0 && level < s->full_scale;
        s->unknown += level == UNKNOWN_GREY;
        s->black_or_free += level == 0 || level >= 254;
        s->greys += is_grey;
        s->greys_in_runs +=
            is_grey && ((x > 0 && !is_step) || (x + 1 < width && levels[x + 1] == level));
        s->steps += is_step;
        s->steps_from_black += is_step && (level == 0 || levels[x - 1] == 0);
    }
}

static void take_colours(image_reader *r, uint8_t *restrict cells, size_t width) {
    const size_t channels = r->format.channels;
    const size_t green = channels >= 3;
    const uint16_t *sample = r->samples;
    uint8_t *restrict has_level = r->survey.has_level;
    uint32_t combinations = 0;
    bool has_colour = false;
    for (size_t x = 0; x < width; x++, sample += channels) {
        const colour c = {sample[0], sample[green], sample[2 * green],
                          channels == 3 ? UINT16_MAX : sample[channels - 1]};
        cells[x] = bits_of(r, c);
        combinations |= 1U << cells[x];
        has_colour |= is_coloured(c);
        has_level[r->levels[x] = level_of(c)] = 1;
    }
    r->survey.combinations |= combinations;
    r->survey.has_colour |= has_colour;
}

void image_take_row(image_reader *r) {
    const array *grid = &r->world->arrays[GRID_CELLS];
    const size_t width = grid->columns;
    const bool is_sampled = r->rows_taken % (grid->rows / MOST_SAMPLED_ROWS + 1) == 0;
    uint8_t *restrict cells = grid_row(grid, r->rows_taken++);
    if (r->format.channels == 1) {
        const uint16_t *samples = r->samples;
        const uint8_t *bits = r->bits_of;
        uint8_t *restrict is_used = r->is_used;
        for (size_t x = 0; x < width; x++) {
            cells[x] = bits[samples[x]];
            is_used[samples[x]] = 1;
        }
        for (size_t x = 0; is_sampled && x < width; x++)
            r->levels[x] = r->level_of[samples[x]];
    } else {
        take_colours(r, cells, width);
    }
    if (is_sampled)
        survey_row(&r->survey, r->levels, width);
}

void image_take_bits(image_reader *r, const uint8_t *packed) {
    const array *grid = &r->world->arrays[GRID_CELLS];
    const size_t width = grid->columns;
    uint8_t *cells = grid_row(grid, r->rows_taken++);
    for (size_t i = 0; i < width / 8; i++)
        memcpy(cells + 8 * i, r->bits_of_byte[packed[i]], 8);
    if (width % 8)
        memcpy(cells + width / 8 * 8, r->bits_of_byte[packed[width / 8]], width % 8);
    for (size_t sample = 0; sample < 2; sample++)
        r->is_used[sample] = r->is_used[sample] || memchr(cells, r->bits_of[sample], width);
}

static void survey_used_samples(image_reader *r) {
    image_survey *s = &r->survey;
    for (size_t sample = 0; sample < count_single_samples(&r->format); sample++) {
        if (!r->is_used[sample])
            continue;
        s->combinations |= 1U << r->bits_of[sample];
        s->has_level[r->level_of[sample]] = 1;
        s->has_colour |= is_coloured(single_colour(&r->format, sample));
        s->has_black_but_not_as_0 |= (sample == 0) != (r->level_of[sample] == 0);
    }
}

bool image_finish(image_reader *r, GError **error) {
    static const struct {
        const char *name;
        uint8_t bit, wanted;
    } rules[] = {{"light", IS_LIGHT, IS_LIGHT},       {"dark", IS_LIGHT, 0},
                 {"nonzero", IS_NONZERO, IS_NONZERO}, {"free", IS_FREE, IS_FREE},
                 {"opaque", IS_OPAQUE, IS_OPAQUE},    {"clear", IS_OPAQUE, 0}};
    if (r->format.channels == 1)
        survey_used_samples(r);
    const char *name = json_text_at(r->values, "open");
    if (g_str_equal(name, "auto")) {
        const bool has_threshold = !param_is_default(&image_params[1], r->values);
        name = image_choose_rule(&r->survey, has_threshold, error);
    }
    if (!name)
        return false;
    size_t chosen = 0;
    while (chosen + 1 < G_N_ELEMENTS(rules) && !g_str_equal(rules[chosen].name, name))
        chosen++;
    g_assert(g_str_equal(rules[chosen].name, name));
    r->world->open_rule = rules[chosen].name;
    const uint8_t bit = rules[chosen].bit;
    const uint8_t wanted = rules[chosen].wanted;
    uint8_t *cells = r->world->arrays[GRID_CELLS].data;
    for (size_t i = 0, count = array_bytes(&r->world->arrays[GRID_CELLS]); i < count; i++)
        cells[i] = (cells[i] & bit) == wanted;
    return true;
}

void image_clear(image_reader *r) {
    g_free(r->samples);
    g_free(r->levels);
    g_free(r->bits_of);
    g_free(r->is_used);
    g_free(r->level_of);
    g_free(r->survey.has_level);
}
