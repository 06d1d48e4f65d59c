/* `solve bubbles`: the bubbles that float, as a mask or on a picture of the boards. */
#include "specs/bubbles/bubbles.h"
#include "writers/writers.h"

json_t *bubbles_solve(const spec_setup *setup, const char *path, GError **error) {
    static const file_format formats[] = {{".npy", write_boards_npy}, {".png", write_hexes}, {0}};
    file_writer *writer =
        path ? file_writer_for(path, formats, "floating bubbles are", error) : nullptr;
    const wb_boards boards = bubbles_boards(setup->params, setup->worlds);
    g_auto(bundle) output = {};
    g_autoptr(wb_bubbles) solver = nullptr;
    if ((path && !writer) || !bubbles_add_output(&output, &boards, error) ||
        !succeeded(wb_bubbles_create(&setup->options, &solver), error))
        return nullptr;
    const hex_picture drawn = {boards, output.arrays[0].data, PICTURE_SIDE};
    wb_boards mask = boards;
    mask.cells = drawn.fates;
    wb_bubble_tally *tallies = output.arrays[1].data;
    if (!succeeded(
            wb_bubbles_anchor(solver, &boards, path ? output.arrays[0].data : nullptr, tallies),
            error) ||
        (path &&
         !file_write(path, writer, writer == write_hexes ? (const void *)&drawn : &mask, error)))
        return nullptr;
    json_int_t floating = 0;
    for (size_t i = 0; i < boards.count; i++)
        floating += tallies[i].dropped;
    return json_pack("{sI sI sI sI sI}", "width", (json_int_t)boards.width, "height",
                     (json_int_t)boards.height, "boards", (json_int_t)boards.count, "bubbles",
                     (json_int_t)grid_count_open(setup->worlds), "floating", floating);
}
