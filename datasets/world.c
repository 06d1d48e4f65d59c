#include "world.h"

#include "support/files.h"

#include <string.h>
#include <unistd.h>

/* clang-format off */
#define SOURCES(X)                                                                                 \
    X(noise_generator) X(caves_generator) X(station_generator) X(maze_generator)                   \
    X(spiral_generator) X(serpentine_generator) X(checker_generator) X(empty_generator)            \
    X(full_generator) X(board_generator)                                                           \
    X(uniform_generator) X(clusters_generator) X(armies_generator) X(pile_generator)               \
    X(islands_generator) X(solids_generator) X(plans_generator) X(rooms_generator)                 \
    X(building_generator) X(hallway_generator) X(halls_generator) X(corridors_generator)           \
    X(movingai_reader) X(quake_reader)                                                             \
    X(png_reader) X(pbm_reader) X(pgm_reader) X(ppm_reader) X(pnm_reader)                          \
    X(unit_array_reader) X(npy_boards_reader) X(npy_reader) X(unit_csv_reader) X(plan_csv_reader)  \
    X(tmx_reader) X(tmj_reader) X(tiled_json_reader) X(dmm_reader)                                 \
    X(text_grid_reader) X(csv_grid_reader) X(tsv_grid_reader)                                      \
    X(unit_tsv_reader) X(plan_tsv_reader) X(unit_text_reader) X(plan_text_reader)
/* clang-format on */

#define DECLARE(source) extern const world_source source;
#define ADDRESS(source) &(source),
SOURCES(DECLARE)
static const world_source *const built_in[] = {SOURCES(ADDRESS)};

static GArray *all_sources(void) {
    static GArray *all;
    if (!all)
        all = g_array_append_vals(g_array_new(TRUE, FALSE, sizeof(void *)), built_in,
                                  G_N_ELEMENTS(built_in));
    return all;
}

const world_source *const *world_sources(void) {
    return (const world_source *const *)(void *)all_sources()->data;
}

void world_source_add(const world_source *source) {
    g_array_append_vals(all_sources(), &source, 1);
}

const world_kind *world_kind_named(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(built_in); i++)
        if (g_str_equal(built_in[i]->kind->name, name))
            return built_in[i]->kind;
    return nullptr;
}

const world_source *world_generator_named(const char *name) {
    for (const world_source *const *source = world_sources(); *source; source++)
        if (!(*source)->read && same_name((*source)->name, name))
            return *source;
    return nullptr;
}

/* Without `needs_claim`, any file goes to a reader that can say what is wrong with it. */
static const world_source *best_reader(const char *path, const char *wanted, bool needs_claim) {
    const world_source *best = nullptr;
    int best_fit = -1;
    for (const world_source *const *each = world_sources(); *each; each++) {
        const world_source *source = *each;
        if (!source->read || !has_extension(path, source->name))
            continue;
        const bool is_wanted = has_word(wanted, source->kind->name);
        const bool claims = !source->claims || source->claims(path);
        const int fit = needs_claim && !claims ? -1 : 2 * is_wanted + claims;
        best = fit > best_fit ? source : best;
        best_fit = MAX(fit, best_fit);
    }
    return best;
}

const world_source *world_reader_for(const char *path, const char *wanted) {
    return best_reader(path, wanted, true);
}

bool has_world_extension(const char *path) {
    return best_reader(path, nullptr, false);
}

const world_source *world_reader_of(const world_kind *kind) {
    const world_source *const *each = world_sources();
    while ((*each)->kind != kind || !g_str_equal((*each)->name, kind->extension))
        each++;
    return *each;
}

static GPtrArray *source_names(bool readers) {
    GPtrArray *names = g_ptr_array_new();
    for (const world_source *const *source = world_sources(); *source; source++)
        if (((*source)->read != nullptr) == readers &&
            !g_ptr_array_find_with_equal_func(names, (*source)->name, g_str_equal, nullptr))
            g_ptr_array_add(names, (char *)(*source)->name);
    return names;
}

const world_source *world_source_for(const char *name_or_path, const char *wanted, GError **error) {
    const world_source *source = world_generator_named(name_or_path);
    if (source)
        return source;
    const bool readable = access(name_or_path, R_OK) == 0;
    const int cause = errno;
    source = readable ? best_reader(name_or_path, wanted, false) : nullptr;
    if (source)
        return source;

    g_autoptr(GPtrArray) names = source_names(readable);
    if (readable && g_file_test(name_or_path, G_FILE_TEST_IS_DIR)) {
        set_error(error, "%s: a folder is a world only for run, check and gate", name_or_path);
    } else if (readable) {
        g_ptr_array_add(names, nullptr);
        g_autofree char *extensions = g_strjoinv(" ", (char **)names->pdata);
        set_error(error, "%s: a world's file must end in one of %s", name_or_path, extensions);
    } else if (strpbrk(name_or_path, "./")) {
        set_error(error, "%s: %s", name_or_path, g_strerror(cause));
    } else {
        set_unknown_name_error(error, "world", name_or_path, names);
    }
    return nullptr;
}

bool world_make(const world_source *source, const char *path, const json_t *params, bundle *world,
                GError **error) {
    const bool is_made = source->read ? source->read(path, params, world, error)
                                      : source->generate(params, world, error);
    for (size_t i = 0; i < world->count && source->kind->arrays[i]; i++)
        if (!world->arrays[i].name)
            world->arrays[i].name = source->kind->arrays[i];
    if (!is_made && source->generate)
        g_prefix_error(error, "%s: ", source->name);
    return is_made;
}
