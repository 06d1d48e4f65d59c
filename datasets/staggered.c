#include "staggered.h"

#include <stdlib.h>
#include <string.h>

void staggered_note(staggered map, json_t *implied) {
    json_object_update_new(implied, json_pack("{sI sI ss}", "map_width", (json_int_t)map.width,
                                              "map_height", (json_int_t)map.height, "map_stagger",
                                              stagger_name(map.stagger)));
}

bool staggered_from(const json_t *params, staggered *map) {
    *map = (staggered){(uint32_t)json_integer_at(params, "map_width"),
                       (uint32_t)json_integer_at(params, "map_height"), WB_STAGGER_ODD_ROWS};
    while (map->stagger < WB_STAGGER_EVEN_COLUMNS &&
           !json_text_is(params, "map_stagger", stagger_name(map->stagger)))
        map->stagger++;
    return json_object_get(params, "map_stagger");
}

/* Both count in half diamonds. */
wb_cell staggered_cell(staggered map, wb_cell cell) {
    const bool by_rows = map.stagger <= WB_STAGGER_EVEN_ROWS;
    const uint32_t shift = ((by_rows ? cell.y : cell.x) ^ (uint32_t)map.stagger) & 1;
    const uint32_t x = by_rows ? 2 * cell.x + shift : cell.x;
    const uint32_t y = by_rows ? cell.y : 2 * cell.y + shift;
    return (wb_cell){(x + y) / 2, (y + (map.width << by_rows) - 1 - x) / 2};
}

static void copy(staggered map, const array *of_map, const array *of_grid, bool to_map) {
    const size_t bytes = of_map->item_bytes;
    for (uint32_t y = 0; y < map.height && map.width; y++) {
        for (uint32_t x = 0; x < map.width; x++) {
            const wb_cell turned = staggered_cell(map, (wb_cell){x, y});
            char *in_map = (char *)of_map->data + ((size_t)y * map.width + x) * bytes;
            char *in_grid =
                (char *)of_grid->data + (turned.y * of_grid->columns + turned.x) * bytes;
            memcpy(to_map ? in_map : in_grid, to_map ? in_grid : in_map, bytes);
        }
    }
}

static void swap(array *one, array *other) {
    const array kept = *one;
    *one = *other;
    *other = kept;
}

bool staggered_turn(staggered map, bundle *world, GError **error) {
    const uint64_t side = ((uint64_t)map.width + map.height +
                           (map.stagger <= WB_STAGGER_EVEN_ROWS ? map.width : map.height)) /
                          2;
    g_auto(bundle) other = {};
    array *grid = grid_add(&other, side, side, error);
    if (!grid) {
        g_prefix_error(error, "turned into a square grid, ");
        return false;
    }
    memset(grid->data, 0, array_bytes(grid));
    copy(map, world->arrays, grid, false);
    swap(world->arrays, grid);
    return true;
}

bool staggered_turn_back(const json_t *params, array *answer, GError **error) {
    staggered map;
    g_auto(bundle) other = {};
    if (!staggered_from(params, &map))
        return true;
    if (!bundle_add(&other, map.height, map.width, answer->item_bytes, error))
        return false;
    copy(map, other.arrays, answer, true);
    swap(other.arrays, answer);
    return true;
}

json_t *with_map_size(const json_t *params, const bundle *world, json_t *summary) {
    staggered map;
    if (!staggered_from(params, &map))
        map = (staggered){grid_view(world).width, .height = grid_view(world).height};
    json_t *whole =
        json_pack("{sI sI}", "width", (json_int_t)map.width, "height", (json_int_t)map.height);
    json_object_update_new(whole, summary);
    return whole;
}
