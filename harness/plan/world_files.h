/* The files that a folder or a glob stands for. */
#ifndef HARNESS_PLAN_WORLD_FILES_H
#define HARNESS_PLAN_WORLD_FILES_H

#include <glib.h>

/* `name` is relative to `folder`, unless that is NULL. So are the sorted names returned, which take
 * in subfolders. NULL if the name is neither. */
GPtrArray *files_behind(const char *folder, const char *name);

char *path_from(const char *folder, const char *name);

#endif
