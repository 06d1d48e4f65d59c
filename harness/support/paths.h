#ifndef HARNESS_SUPPORT_PATHS_H
#define HARNESS_SUPPORT_PATHS_H

#define OWN_EXECUTABLE "/proc/self/exe"

/* A path under the folder that holds bin/, lib/ and share/. */
char *installed_path(const char *relative);

#endif
