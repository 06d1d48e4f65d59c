/* `solve autotile`: the frames, as an array or drawn as pipes or blobs. A tile is drawn from its
 * frame alone, so a wrong one shows as a loose end or a notch. */
#include "module/job.h"
#include "specs/autotile/autotile.h"
#include "staggered.h"
#include "writers/writers.h"

constexpr int WIDEST_TILE = 24;
constexpr int NARROWEST_TILE = 3;

typedef struct drawing {
    const array *frames;
    size_t side;
    uint8_t sprites[WB_BLOB47 + 1][WIDEST_TILE][WIDEST_TILE];
} drawing;

/* A tile is a middle with a border round it, and each part of the border has a bit of the mask. */
static bool is_filled(unsigned mask, size_t side, size_t border, size_t x, size_t y) {
    const unsigned part = 3 * ((unsigned)(y >= border) + (y >= side - border)) +
                          (unsigned)(x >= border) + (x >= side - border);
    return part == 4 || mask >> (part - (part > 4)) & 1;
}

static void draw_sprite(uint8_t sprite[][WIDEST_TILE], unsigned mask, size_t side, size_t border) {
    for (size_t y = 0; y < side; y++) {
        for (size_t x = 0; x < side; x++) {
            const bool is_rim = side >= 8 && !(is_filled(mask, side, border, x - (x > 0), y) &&
                                               is_filled(mask, side, border, x + 1, y) &&
                                               is_filled(mask, side, border, x, y - (y > 0)) &&
                                               is_filled(mask, side, border, x, y + 1));
            if (is_filled(mask, side, border, x, y))
                sprite[y][x] = is_rim ? 255 : 170;
        }
    }
}

static void draw_row(const void *subject, size_t y, uint8_t *pixels) {
    const drawing *d = subject;
    const uint8_t *frames = grid_row(d->frames, y / d->side);
    for (size_t x = 0; x < d->frames->columns; x++)
        memcpy(pixels + x * d->side, d->sprites[MIN(frames[x], WB_BLOB47)][y % d->side], d->side);
}

static bool save_picture(const char *path, const array *frames, const wb_autotile_options *options,
                         GError **error) {
    const size_t longest = MAX(1, MAX(frames->rows, frames->columns));
    drawing d = {frames, .side = CLAMP(PICTURE_SIDE / longest, NARROWEST_TILE, WIDEST_TILE)};
    const size_t border = MAX(1, d.side / (options->scheme == WB_EDGE16 ? 3 : 5));
    for (unsigned rank = 1; rank <= options->scheme; rank++)
        draw_sprite(d.sprites[options->frames ? options->frames[rank - 1] : rank],
                    wb_autotile_mask(options->scheme, rank), d.side, border);
    const picture p = {frames->columns * d.side, frames->rows * d.side, PIXEL_GREY, draw_row, &d};
    return file_write(path, write_png, &p, error);
}

bool autotile_solve(wb_job *job, const char *path) {
    static const file_format formats[] = {{".npy", write_npy}, {".png", write_png}, {0}};
    GError **error = job_error(job);
    file_writer *writer = path ? file_writer_for(path, formats, "frames are", error) : nullptr;
    const wb_autotile_options options = autotile_options_of(job);
    const bundle *world = &host_of(job)->inputs;
    array *frames = bundle_find(&host_of(job)->outputs, "frames");
    if ((path && !writer) || !wb_succeeded(job, autotile_full(job)) ||
        (writer == write_npy && !(staggered_turn_back(job_params(job), frames, error) &&
                                  file_write(path, writer, frames, error))) ||
        (writer == write_png && !save_picture(path, frames, &options, error)))
        return false;
    json_t *summary = json_pack("{sI}", "painted", (json_int_t)grid_count_open(world));
    return job_summarize(job, with_map_size(job_params(job), world, summary));
}
