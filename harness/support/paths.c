#include "support/paths.h"

#include <glib.h>

char *installed_path(const char *relative) {
    g_autofree char *executable = g_file_read_link(OWN_EXECUTABLE, nullptr);
    g_autofree char *path =
        g_build_filename(executable ? executable : ".", "../..", relative, nullptr);
    return g_canonicalize_filename(path, nullptr);
}
