#include "plan/world_files.h"

#include "support/files.h"

#include <glob.h>
#include <string.h>

char *path_from(const char *folder, const char *name) {
    return folder && !g_path_is_absolute(name) ? g_build_filename(folder, name, nullptr)
                                               : g_strdup(name);
}

/* A link to a folder is followed only where it was named, so that no walk goes round in circles. */
static void add_files(const char *folder, const char *name, bool is_named, GPtrArray *files) {
    g_autofree char *path = path_from(folder, name);
    if (!g_file_test(path, G_FILE_TEST_IS_DIR))
        g_ptr_array_add(files, g_strdup(name));
    if (!is_named && g_file_test(path, G_FILE_TEST_IS_SYMLINK))
        return;
    g_autoptr(GPtrArray) names = folder_names(path);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *inner = g_build_filename(name, names->pdata[i], nullptr);
        add_files(folder, inner, false, files);
    }
}

GPtrArray *files_behind(const char *folder, const char *name) {
    g_autofree char *path = path_from(folder, name);
    const bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
    if (!is_folder && (g_file_test(path, G_FILE_TEST_EXISTS) || !strpbrk(name, "*?[{")))
        return nullptr;
    GPtrArray *files = g_ptr_array_new_with_free_func(g_free);
    if (is_folder) {
        add_files(folder, name, true, files);
        return files;
    }
    const size_t prefix = strlen(path) - strlen(name);
    g_autoptr(GString) pattern = g_string_new(nullptr);
    for (size_t i = 0; path[i]; i++)
        g_string_append_printf(pattern, i < prefix && strchr("*?[{\\", path[i]) ? "\\%c" : "%c",
                               path[i]);
    glob_t found;
    if (glob(pattern->str, GLOB_BRACE, nullptr, &found) == 0)
        for (size_t i = 0; i < found.gl_pathc; i++)
            add_files(folder, found.gl_pathv[i] + prefix, true, files);
    globfree(&found);
    return files;
}
