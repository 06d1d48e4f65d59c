/* Sections. Each has its own lists and trees. Its cells go into the forest in order and come out in
 * reverse, so a cursor says which are in. */
#include "volumes/forest/forest.h"

enum { GROVES, QUADS };

/* A tree whose quads are in the section's. */
typedef struct grove {
    int32_t cell[3];
    uint32_t list, root, first, count;
} grove;

struct wb_section {
    wb_volume_index *index;
    wb_shapes shapes;
    wb_lists lists;
    grove *groves; /* in the order of their lists */
    wb_quad *quads;
    uint32_t cursor;
    bool is_wanted, is_waiting;
    wb_section *next_waiting, *next_resident;
    wb_section *next_neighbour; /* of the section that a step is working on */
    wb_context memory;
};

static bool grow_trees(wb_section *s, wb_nursery *nursery) {
    const wb_cell_map *map = &s->lists.map;
    if (!WB_KEEP(&s->memory, GROVES, s->groves, s->lists.cell_count))
        return false;
    grove *g = s->groves;
    for (uint32_t place = 0, used = 0; place < wb_map_places(map); place++) {
        const uint32_t list = *wb_map_link_at(map, place);
        if (!list)
            continue;
        wb_tree tree;
        wb_map_cell_at(map, place, g->cell);
        if (!wb_nursery_add(nursery, &s->lists, list) ||
            !wb_tree_grow(nursery, &s->lists.layout, g->cell, &tree) ||
            !WB_KEEP(&s->memory, QUADS, s->quads, (size_t)used + tree.count))
            return false;
        *g = (grove){{g->cell[0], g->cell[1], g->cell[2]}, list, tree.root, used, tree.count};
        g++;
        for (uint32_t i = 0; i < tree.count; i++)
            s->quads[used++] = tree.quads[i];
    }
    return true;
}

/* A few volumes say little of those to come, and larger cells suit more of them. */
static wb_cell_size layout_from_sample(const wb_scene *scene) {
    wb_cell_size layout = wb_layout_for(scene);
    for (uint32_t fair = 64; fair > scene->count && scene->options->cell_size == 0; fair /= 8)
        for (int axis = 0; axis < 3; axis++) {
            layout.size[axis] *= 2;
            layout.scale[axis] /= 2;
        }
    return layout;
}

static wb_status prepare(wb_section *s) {
    wb_stage *stage = &s->index->stage;
    wb_forest *forest = stage->state;
    const wb_scene *scene = &s->shapes.scene;
    wb_status status = WB_OK;
    if (!stage->is_built || (!forest->has_layout && scene->count)) {
        forest->has_layout = true;
        status = wb_forest_lay_out(forest, &stage->shapes.scene, layout_from_sample(scene));
        stage->is_built = status == WB_OK;
    }
    const wb_cell_size *base = &forest->lists.layout;
    if (status != WB_OK || (status = wb_lists_make(&s->lists, scene, *base,
                                                   wb_layering_to_stream(scene, base))) != WB_OK)
        return status;
    wb_nursery nursery = {.memory.allocator = s->memory.allocator};
    const bool has_grown = grow_trees(s, &nursery);
    wb_scratch_release_all(&nursery.memory);
    wb_shapes_trim(&s->shapes);
    return has_grown ? WB_OK : WB_OUT_OF_MEMORY;
}

static void release_section(wb_section *s) {
    s->index->section_count--;
    wb_shapes_release(&s->shapes);
    wb_lists_release(&s->lists);
    wb_scratch_release_all(&s->memory);
    wb_release(s->memory.allocator, s, sizeof *s);
}

wb_status wb_section_create(wb_volume_index *index, const wb_volumes *volumes,
                            const int32_t *priorities, uint32_t first_id, wb_section **section) {
    if (section)
        *section = nullptr;
    if (!index || !volumes || !section)
        return WB_INVALID_ARGUMENT;
    if (!index->kernel.is_forest)
        return WB_UNSUPPORTED;
    const wb_volumes_options *options = &index->stage.options;
    wb_section *s = wb_zeroed(&options->common.allocator, sizeof *s);
    if (!s)
        return WB_OUT_OF_MEMORY;
    s->index = index;
    s->memory.allocator = options->common.allocator;
    index->section_count++;
    wb_status status = wb_shapes_make(&s->shapes, options, volumes, priorities, first_id);
    if (status == WB_OK && (status = prepare(s)) == WB_OK)
        *section = s;
    else
        release_section(s);
    return status;
}

wb_status wb_section_destroy(wb_section *s) {
    if (!s)
        return WB_OK;
    if (s->cursor || s->is_waiting)
        return WB_INVALID_ARGUMENT;
    release_section(s);
    return WB_OK;
}

static bool has_arrived(const wb_section *s) {
    return s->cursor == (s->is_wanted ? s->lists.cell_count : 0);
}

static void ask(wb_section *s, bool is_wanted) {
    s->is_wanted = is_wanted;
    if (s->is_waiting || has_arrived(s))
        return;
    wb_volume_index *index = s->index;
    *(index->first_waiting ? &index->last_waiting->next_waiting : &index->first_waiting) = s;
    index->last_waiting = s;
    s->next_waiting = nullptr;
    s->is_waiting = true;
}

void wb_section_add(wb_section *section) {
    if (section)
        ask(section, true);
}

void wb_section_remove(wb_section *section) {
    if (section)
        ask(section, false);
}

static bool ranges_meet(const wb_cell_range *a, const wb_cell_range *b) {
    for (int axis = 0; axis < 3; axis++)
        if (a->low[axis] > b->high[axis] || b->low[axis] > a->high[axis])
            return false;
    return true;
}

static wb_section *neighbours_of(const wb_section *s) {
    wb_section *found = nullptr;
    for (wb_section *other = s->index->resident; other; other = other->next_resident) {
        if (other != s && (ranges_meet(&other->lists.range, &s->lists.range) ||
                           ranges_meet(&other->lists.layered_range, &s->lists.layered_range))) {
            other->next_neighbour = found;
            found = other;
        }
    }
    return found;
}

/* Puts in the section's next cell, or takes out its last. */
static bool change_cell(wb_section *s, const wb_section *neighbours) {
    wb_forest *f = s->index->stage.state;
    const grove *g = &s->groves[s->cursor - !s->is_wanted];
    const uint32_t built = wb_map_get(&f->lists.map, g->cell);
    if (built && !wb_nursery_add(&f->nursery, &f->lists, built))
        return false;
    for (const wb_section *other = neighbours; other; other = other->next_neighbour) {
        const uint32_t list = wb_map_get(&other->lists.map, g->cell);
        if (list && list <= other->groves[other->cursor - 1].list &&
            !wb_nursery_add(&f->nursery, &other->lists, list))
            return false;
    }
    wb_tree tree = s->is_wanted ? (wb_tree){g->root, g->count, s->quads + g->first} : (wb_tree){};
    if (f->nursery.shape_count &&
        !((!s->is_wanted || wb_nursery_add(&f->nursery, &s->lists, g->list)) &&
          wb_tree_grow(&f->nursery, &f->lists.layout, g->cell, &tree)))
        return false;
    return wb_forest_set(f, g->cell, &tree);
}

static void move_cursor(wb_section *s) {
    wb_section **link = &s->index->resident;
    if (s->cursor == 0) {
        wb_forest *f = s->index->stage.state;
        f->priorities = wb_priorities_with(f->priorities, s->lists.priorities);
        f->layered_priorities =
            wb_priorities_with(f->layered_priorities, s->lists.layered_priorities);
        s->next_resident = *link;
        *link = s;
    }
    s->cursor += s->is_wanted ? 1 : UINT32_MAX;
    if (s->cursor == 0) {
        while (*link && *link != s)
            link = &(*link)->next_resident;
        *link = s->next_resident;
    }
}

wb_status wb_volumes_step(wb_volume_index *index, bool *is_done) {
    if (!index || !is_done)
        return WB_INVALID_ARGUMENT;
    *is_done = false;
    uint32_t left = index->stage.options.cells_per_step;
    for (wb_section *s; left && (s = index->first_waiting);) {
        for (const wb_section *neighbours = neighbours_of(s); left && !has_arrived(s); left--) {
            if (!change_cell(s, neighbours))
                return WB_OUT_OF_MEMORY;
            move_cursor(s);
        }
        if (has_arrived(s)) {
            index->first_waiting = s->next_waiting;
            s->is_waiting = false;
        }
    }
    *is_done = !index->first_waiting;
    return WB_OK;
}
