/* Tells a mask, an occupancy map and a picture apart. A mask has a few values, or patches of one
 * value on black. In a scan or a photograph the greys change from pixel to pixel. */
#include "readers/images/image.h"

typedef struct levels {
    size_t count;
    uint32_t highest;
} levels;

static levels levels_of(const image_survey *s) {
    levels found = {};
    for (uint32_t level = 0; level <= s->full_scale; level++)
        if (s->has_level[level])
            found = (levels){found.count + 1, level};
    return found;
}

/* Whether some pixel has just `wanted` of these bits. */
static bool has_pixel(const image_survey *s, unsigned bits, unsigned wanted) {
    for (unsigned combination = 0; combination < 16; combination++)
        if (s->combinations >> combination & 1 && (combination & bits) == wanted)
            return true;
    return false;
}

static bool rules_agree(const image_survey *s, unsigned one, unsigned other) {
    return !has_pixel(s, one | other, one) && !has_pixel(s, one | other, other);
}

static bool is_share(size_t part, size_t whole, double least) {
    return (double)part >= least * (double)whole;
}

/* One that was touched up in a paint program has other greys too. */
static bool is_occupancy_map(const image_survey *s, levels found) {
    if (s->full_scale != 255 || s->has_colour || !s->has_level[UNKNOWN_GREY] || found.highest < 254)
        return false;
    const size_t usual = 1U + s->has_level[0] + s->has_level[254] + s->has_level[255];
    return found.count == usual || (is_share(s->unknown + s->black_or_free, s->sampled, 0.9) &&
                                    is_share(s->unknown, s->sampled - s->black_or_free, 0.6));
}

static bool is_like_mask(const image_survey *s, levels found) {
    constexpr size_t FEW_LEVELS = 32;
    return is_share(s->greys_in_runs, s->greys, 0.9) ||
           is_share(s->steps_from_black, s->steps, 0.9) ||
           (found.count <= FEW_LEVELS &&
            (s->full_scale >= 255 || 2 * found.highest < s->full_scale));
}

/* For a mask with light values and dark ones: whether the light ones are just more ids. */
static bool has_only_ids(const image_survey *s, levels found) {
    if (s->has_colour || s->full_scale < 255 || !is_share(s->steps_from_black, s->steps, 0.1))
        return false;
    return 2 * found.count > found.highest ||
           (s->full_scale > 255 && found.highest < s->full_scale);
}

static const char *refuse(GError **error, const char *cause, const char *choices) {
    set_error(error, "%s, so it can be read in more than one way; choose with --set %s", cause,
              choices);
    return nullptr;
}

const char *image_choose_rule(const image_survey *s, bool has_threshold, GError **error) {
    if (has_pixel(s, IS_OPAQUE, 0) && !rules_agree(s, IS_LIGHT, IS_OPAQUE))
        return refuse(error, "it has transparent pixels",
                      "open=opaque, open=clear, open=light or open=dark");
    const levels found = levels_of(s);
    if (has_threshold || found.highest == 0)
        return "light";
    if (is_occupancy_map(s, found))
        return "free";
    const bool is_mask = is_like_mask(s, found);
    const bool has_light = has_pixel(s, IS_LIGHT, IS_LIGHT);
    if (rules_agree(s, IS_LIGHT, IS_NONZERO))
        return "light";
    if (s->has_palette && s->has_colour && is_mask)
        return refuse(error, "its palette may hold ids or colours",
                      "open=nonzero for every entry but the first, open=light or open=dark");
    const bool has_dark_grey = has_pixel(s, IS_LIGHT, 0) && found.count > 1U + s->has_level[0];
    if (has_light && (!is_mask || !s->has_level[0] || !has_dark_grey))
        return "light";
    if (is_mask && (s->has_level[0] || found.count == 1) && !s->has_black_but_not_as_0 &&
        (!has_light || has_only_ids(s, found)))
        return "nonzero";
    return has_light ? refuse(error, "it has dark values, such as ids, beside light ones",
                              "open=nonzero, open=light or open=dark")
                     : refuse(error, "no pixel is half as light as white",
                              "open=nonzero, or open=light with a threshold");
}
