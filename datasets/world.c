#include "world.h"

#include "support/files.h"

#include <string.h>
#include <unistd.h>

extern const world_source noise_generator, caves_generator, station_generator, maze_generator,
    spiral_generator, serpentine_generator, board_generator, checker_generator, empty_generator,
    full_generator;
extern const world_source movingai_reader, png_reader, pbm_reader, pgm_reader, npy_reader;

const world_source *const world_sources[] = {
    &noise_generator,  &caves_generator,      &station_generator, &maze_generator,
    &spiral_generator, &serpentine_generator, &checker_generator, &empty_generator,
    &full_generator,   &board_generator,      &movingai_reader,   &png_reader,
    &pbm_reader,       &pgm_reader,           &npy_reader,        NULL,
};

const world_source *world_generator_named(const char *name) {
    for (const world_source *const *source = world_sources; *source; source++)
        if ((*source)->generate && same_name((*source)->name, name))
            return *source;
    return NULL;
}

const world_source *world_reader_for(const char *path) {
    for (const world_source *const *source = world_sources; *source; source++)
        if ((*source)->read && has_extension(path, (*source)->name))
            return *source;
    return NULL;
}

static GPtrArray *source_names(bool readers) {
    GPtrArray *names = g_ptr_array_new();
    for (const world_source *const *source = world_sources; *source; source++)
        if (((*source)->read != NULL) == readers)
            g_ptr_array_add(names, (char *)(*source)->name);
    return names;
}

const world_source *world_source_for(const char *name_or_path, GError **error) {
    const world_source *source = world_generator_named(name_or_path);
    if (source)
        return source;
    const bool readable = access(name_or_path, R_OK) == 0;
    const int cause = errno;
    source = readable ? world_reader_for(name_or_path) : NULL;
    if (source)
        return source;

    g_autoptr(GPtrArray) names = source_names(readable);
    if (readable) {
        g_ptr_array_add(names, NULL);
        g_autofree char *extensions = g_strjoinv(" ", (char **)names->pdata);
        set_error(error, "%s: a world's file must end in one of %s", name_or_path, extensions);
    } else if (strpbrk(name_or_path, "./")) {
        set_error(error, "%s: %s", name_or_path, g_strerror(cause));
    } else {
        set_unknown_name_error(error, "world", name_or_path, names);
    }
    return NULL;
}

bool world_make(const world_source *source, const char *path, const json_t *params, bundle *world,
                GError **error) {
    if (source->read)
        return source->read(path, params, world, error);
    if (source->generate(params, world, error))
        return true;
    g_prefix_error(error, "%s: ", source->name);
    return false;
}
