/* The right answer. `reference` takes too long for every edit of a large map, so `local` replays
 * the trace, and at checkpoints `reference` is handed the map and must take the same step. */
#include "specs/compartments/compartments.h"

constexpr int CHECKPOINT_TILES = 1 << 23;
constexpr int LEAST_CHECKPOINTS = 2;

step_answer observe_step(const scenario *s, const wb_compartments *map, size_t step) {
    const wb_compartment_id id = wb_compartments_at(map, s->pairs[step % (2 * s->pair_count)]);
    return (step_answer){.id = id,
                         .area = wb_compartments_area(map, id),
                         .count = wb_compartments_count(map),
                         .connected = scenario_probe(s, map, step)};
}

GBytes *saved_map(wb_compartments *map) {
    const size_t size = wb_compartments_saved_bytes(map);
    void *bytes = g_malloc0(size);
    assert_ok(wb_compartments_save(map, bytes, size));
    return g_bytes_new_take(bytes, size);
}

static bool edit_beside_reference(const scenario *s, wb_compartments *map, size_t step,
                                  wb_compartment_events *events, GError **error) {
    wb_options options = s->options.common;
    options.kernel = "reference";
    g_autoptr(wb_compartments) reference = nullptr;
    g_autoptr(GBytes) before = saved_map(map);
    wb_compartment_events right;
    if (!succeeded(wb_compartments_restore(&options, g_bytes_get_data(before, nullptr),
                                           g_bytes_get_size(before), &reference),
                   error) ||
        !succeeded(scenario_edit(s, reference, step, &right), error) ||
        !succeeded(scenario_edit(s, map, step, events), error) ||
        !check_events(right.events, right.count, *events, error))
        return false;
    g_autoptr(GBytes) expected = saved_map(reference);
    g_autoptr(GBytes) found = saved_map(map);
    return g_bytes_equal(expected, found) || fail(error, "`local` and `reference` disagree");
}

static bool record_steps(const scenario *s, wb_compartments *map, step_answer *steps,
                         GArray *all_events, GError **error) {
    const size_t tiles = MAX(1, (size_t)s->grid.width * s->grid.height);
    /* An odd distance meets closings as well as openings. */
    const size_t distance = s->steps / MAX(CHECKPOINT_TILES / tiles, LEAST_CHECKPOINTS) | 1;
    for (size_t step = 0; step < s->steps; step++) {
        const bool checked = step % distance == distance / 2;
        wb_compartment_events events;
        if (checked ? !edit_beside_reference(s, map, step, &events, error)
                    : !succeeded(scenario_edit(s, map, step, &events), error)) {
            g_prefix_error(error, "no answer for edit %zu: ", step + 1);
            return false;
        }
        g_array_append_vals(all_events, events.events, (guint)events.count);
        steps[step] = observe_step(s, map, step);
        steps[step].events_end = all_events->len;
        steps[step].checked = checked;
    }
    return true;
}

bool compartments_answer(const json_t *params, const bundle *world, bundle *answer,
                         GError **error) {
    scenario s = scenario_of(params, world, wb_default_options());
    s.options.common.kernel = "local";
    g_autoptr(wb_compartments) map = nullptr;
    const array *steps = bundle_add(answer, s.steps, 1, sizeof(step_answer), error);
    if (!steps || !succeeded(scenario_build(&s, &map), error) ||
        !check_partition(&s, map, 0, true, error))
        return false;
    g_autoptr(GArray) connected =
        g_array_sized_new(FALSE, FALSE, sizeof(bool), (guint)s.pair_count);
    for (const wb_cell *pair = s.pairs; pair < s.pairs + 2 * s.pair_count; pair += 2) {
        const wb_compartment_id id = wb_compartments_at(map, pair[0]);
        const bool same = id && id == wb_compartments_at(map, pair[1]);
        g_array_append_val(connected, same);
    }
    g_autoptr(GArray) events = g_array_new(FALSE, FALSE, sizeof(wb_compartment_event));
    if (!record_steps(&s, map, steps->data, events, error) ||
        !bundle_add_copy(answer, events, error))
        return false;
    const array *saved = bundle_add(answer, 1, wb_compartments_saved_bytes(map), 1, error);
    return saved && succeeded(wb_compartments_save(map, saved->data, saved->columns), error) &&
           bundle_add_copy(answer, connected, error);
}

char *compartments_how_checked(const bundle *answer) {
    const array *steps = &answer->arrays[ANSWER_STEPS];
    size_t checked = 0;
    for (size_t i = 0; i < steps->rows; i++)
        checked += ((const step_answer *)steps->data)[i].checked;
    return checked == steps->rows
               ? nullptr
               : g_strdup_printf(
                     "every edit against `local`, and that against the reference at %zu "
                     "of %zu",
                     checked, steps->rows);
}
