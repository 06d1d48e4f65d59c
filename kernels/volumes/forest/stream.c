/* Sections. Each has its own lists and trees. Its cells go into the forest in order and come out in
 * reverse, so a cursor says which are in. */
#include "volumes/forest/forest.h"

enum { TREES, QUADS };

/* A section's own tree for one cell. Its quads are `count` of the section's, from `first`. */
typedef struct cell_tree {
    int32_t cell[3];
    uint32_t list, root, first, count;
} cell_tree;

struct wb_section {
    wb_volume_index *index;
    wb_shapes shapes;
    wb_lists lists;
    cell_tree *trees; /* in the order of their lists */
    wb_quad *quads;
    uint32_t cursor;
    bool is_wanted, is_waiting;
    wb_section *next_waiting, *next_resident;
    wb_section *next_neighbour; /* of the section that a step is working on */
    wb_context memory;
};

static bool build_trees(wb_section *s, wb_bsp_builder *builder) {
    const wb_cell_map *map = &s->lists.map;
    if (!WB_KEEP(&s->memory, TREES, s->trees, s->lists.cell_count))
        return false;
    cell_tree *own = s->trees;
    for (uint32_t place = 0, used = 0; place < wb_map_places(map); place++) {
        const uint32_t list = *wb_map_link_at(map, place);
        if (!list)
            continue;
        wb_bsp tree;
        wb_map_cell_at(map, place, own->cell);
        if (!wb_builder_add(builder, &s->lists, list) ||
            !wb_bsp_build(builder, &s->lists.layout, own->cell, &tree) ||
            !WB_KEEP(&s->memory, QUADS, s->quads, (size_t)used + tree.count))
            return false;
        *own = (cell_tree){
            {own->cell[0], own->cell[1], own->cell[2]}, list, tree.root, used, tree.count};
        own++;
        for (uint32_t i = 0; i < tree.count; i++)
            s->quads[used++] = tree.quads[i];
    }
    return true;
}

/* The size of cells, from the first section. A few volumes say little of those to come, and larger
 * cells suit more of them. */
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
    wb_scene_index *common = &s->index->common;
    wb_forest *forest = common->state;
    const wb_scene *scene = &s->shapes.scene;
    wb_status status = WB_OK;
    if (!common->is_built || (!forest->has_layout && scene->count)) {
        forest->has_layout = true;
        status = wb_forest_lay_out(forest, &common->shapes.scene, layout_from_sample(scene));
        common->is_built = status == WB_OK;
    }
    const wb_cell_size *base = &forest->lists.layout;
    if (status != WB_OK || (status = wb_lists_make(&s->lists, scene, *base,
                                                   wb_layering_to_stream(scene, base))) != WB_OK)
        return status;
    wb_bsp_builder builder = {.memory.allocator = s->memory.allocator};
    const bool has_trees = build_trees(s, &builder);
    wb_scratch_release_all(&builder.memory);
    wb_shapes_trim(&s->shapes);
    return has_trees ? WB_OK : WB_OUT_OF_MEMORY;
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
    const wb_volumes_options *options = &index->common.options;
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
    wb_forest *f = s->index->common.state;
    WB_ASSERT(!has_arrived(s) && s->cursor <= s->lists.cell_count);
    const cell_tree *own = &s->trees[s->cursor - !s->is_wanted];
    const uint32_t built = wb_map_get(&f->lists.map, own->cell);
    if (built && !wb_builder_add(&f->builder, &f->lists, built))
        return false;
    for (const wb_section *other = neighbours; other; other = other->next_neighbour) {
        WB_ASSERT(other->cursor > 0);
        const uint32_t list = wb_map_get(&other->lists.map, own->cell);
        if (list && list <= other->trees[other->cursor - 1].list &&
            !wb_builder_add(&f->builder, &other->lists, list))
            return false;
    }
    wb_bsp tree =
        s->is_wanted ? (wb_bsp){own->root, own->count, s->quads + own->first} : (wb_bsp){};
    if (f->builder.shape_count &&
        !((!s->is_wanted || wb_builder_add(&f->builder, &s->lists, own->list)) &&
          wb_bsp_build(&f->builder, &f->lists.layout, own->cell, &tree)))
        return false;
    return wb_forest_set(f, own->cell, &tree);
}

static void move_cursor(wb_section *s) {
    wb_section **link = &s->index->resident;
    if (s->cursor == 0) {
        wb_forest *f = s->index->common.state;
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
        WB_ASSERT(*link == s);
        *link = s->next_resident;
    }
}

wb_status wb_volumes_step(wb_volume_index *index, bool *is_done) {
    if (!index || !is_done)
        return WB_INVALID_ARGUMENT;
    *is_done = false;
    uint32_t left = index->common.options.cells_per_step;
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
