/* A tree of boxes over the units as they are now, for searches that a grid serves badly: those
 * whose nearest enemy lies beyond thousands of friends, or among thousands of others. O(log units)
 * each. */
#ifndef WB_NEIGHBORS_TREE_H
#define WB_NEIGHBORS_TREE_H

#include "neighbors/simd/queries.h"

#define tree_build WB_PER_ISA(wb_neighbors_tree_build)
#define tree_nearest WB_PER_ISA(wb_neighbors_tree_nearest)

/* Sets the grid's tree. False if memory ran out. */
bool tree_build(sorted_grid *g);

/* Answers the queries of a list from `first` up to `end`. */
void tree_nearest(const struct unit_tree *tree, const query_list *list, size_t first, size_t end,
                  uint32_t *ids);

#endif
