/* Temporary files and folders, which are removed however the program ends: by a signal that it can
 * catch, or for want of memory. For one thread. */
#ifndef DATASETS_SUPPORT_TEMPORARIES_H
#define DATASETS_SUPPORT_TEMPORARIES_H

#include <glib.h>
#include <signal.h>

/* Call it once, from main. A signal that is being ignored stays so. */
void temporaries_catch_signals(void);

/* Makes signals wait, so that none comes between making a file and noting it. Returns the mask to
 * give to signals_release. */
sigset_t signals_hold(void);
void signals_release(const sigset_t *before);

/* Note a folder before the files in it. The path need not exist yet. */
void temporaries_note(const char *path);

/* Makes and notes a new one in TMPDIR, or returns NULL. */
char *temporaries_make_folder(GError **error);

/* They form a stack. This gives its height, and the next removes and forgets all above one. */
size_t temporaries_count(void);
void temporaries_remove_above(size_t count);

/* Removes them all, for a program that is about to end. It is safe in a signal handler. */
void temporaries_remove_at_exit(void);

#endif
