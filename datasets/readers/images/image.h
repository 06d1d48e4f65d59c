/* From an image's pixels to open and blocked cells. Which pixels are open depends on what the image
 * is, and that is known only at its end. So each cell first gets a bit for each rule, the image is
 * surveyed on the way, and then one bit is kept. */
#ifndef DATASETS_READERS_IMAGES_IMAGE_H
#define DATASETS_READERS_IMAGES_IMAGE_H

#include "grid.h"

extern const param image_params[];

typedef struct colour {
    uint16_t red, green, blue, alpha;
} colour;

typedef struct pixel_format {
    size_t channels;       /* grey or an index, grey and alpha, RGB, or RGBA */
    uint32_t full_scale;   /* of a sample, or of a palette's colours */
    const colour *palette; /* 256 entries, or NULL */
    const colour *clear;   /* the one colour that is transparent, or NULL */
} pixel_format;

enum : uint8_t { IS_LIGHT = 1, IS_NONZERO = 2, IS_OPAQUE = 4, IS_FREE = 8 };

/* In a robot's occupancy map of 8 bits this grey is unknown, and lighter ones are free. */
constexpr uint32_t UNKNOWN_GREY = 205;

/* What an image has shown of itself. A pixel's *level* is its luma, except that only black has 0
 * and only white has the full scale. */
typedef struct image_survey {
    uint32_t full_scale;
    bool has_palette, has_colour;
    bool has_black_but_not_as_0; /* in its palette, or an entry 0 that is not black */
    uint32_t combinations;       /* bit n: some pixel has just the IS_ bits n */
    uint8_t *has_level;
    /* Counts of pixels, on some of the rows. */
    size_t sampled, unknown, black_or_free;
    size_t greys, greys_in_runs;    /* neither black nor white; and like one beside them */
    size_t steps, steps_from_black; /* unlike the one before; and one of the two is black */
} image_survey;

typedef struct image_reader {
    const json_t *values;
    pixel_format format;
    bundle *world;
    size_t rows_taken;
    double threshold;  /* in samples */
    uint16_t *samples; /* for the caller to fill with the next row */
    uint16_t *levels;
    /* By sample, for an image of one channel. */
    uint8_t *bits_of, *is_used;
    uint16_t *level_of;
    uint8_t bits_of_byte[256][8];
    image_survey survey;
} image_reader;

/* Adds the grid to the world. */
bool image_begin(image_reader *r, const json_t *values, pixel_format format, uint64_t width,
                 uint64_t height, bundle *world, GError **error);

/* Takes the next row from `samples`. */
void image_take_row(image_reader *r);

/* Or, for samples of one bit, from bytes whose highest bit is leftmost. */
void image_take_bits(image_reader *r, const uint8_t *packed);

bool image_finish(image_reader *r, GError **error);
void image_clear(image_reader *r);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(image_reader, image_clear)

/* rule.c: the value of `open` that suits the image, or NULL if it can be read two ways. */
const char *image_choose_rule(const image_survey *s, bool has_threshold, GError **error);

#endif
