#include "support/temporaries.h"

#include <errno.h>
#include <unistd.h>

typedef struct temporary {
    char *path;
    size_t number; /* from 1 */
    struct temporary *earlier;
} temporary;

static temporary *_Atomic latest;

/* Returns whether a folder is left because it is not empty. */
static bool remove_each(size_t above) {
    bool is_left = false;
    for (const temporary *t = latest; t && t->number > above; t = t->earlier)
        is_left |= unlink(t->path) != 0 && rmdir(t->path) != 0 && errno == ENOTEMPTY;
    return is_left;
}

/* A child may still be writing into a folder, which is then tried again. */
void temporaries_remove_at_exit(void) {
    constexpr int MOST_TRIES = 10;
    for (int tries = 1; remove_each(0) && tries < MOST_TRIES; tries++)
        continue;
}

size_t temporaries_count(void) {
    const temporary *top = latest;
    return top ? top->number : 0;
}

void temporaries_remove_above(size_t count) {
    remove_each(count);
    for (temporary *t; (t = latest) && t->number > count;) {
        latest = t->earlier;
        g_free(t->path);
        g_free(t);
    }
}

void temporaries_note(const char *path) {
    latest =
        g_memdup2(&(temporary){g_strdup(path), temporaries_count() + 1, latest}, sizeof(temporary));
}

char *temporaries_make_folder(GError **error) {
    const sigset_t before = signals_hold();
    char *folder = g_dir_make_tmp("worldbench-XXXXXX", error);
    if (folder)
        temporaries_note(folder);
    signals_release(&before);
    return folder;
}

static void on_signal(int number) {
    temporaries_remove_at_exit();
    raise(number);
}

void temporaries_catch_signals(void) {
    static const int numbers[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGPIPE, SIGALRM, SIGXCPU};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        struct sigaction before;
        if (sigaction(numbers[i], nullptr, &before) == 0 && before.sa_handler == SIG_DFL)
            sigaction(numbers[i],
                      &(struct sigaction){.sa_handler = on_signal, .sa_flags = (int)SA_RESETHAND},
                      nullptr);
    }
}

sigset_t signals_hold(void) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    return before;
}

void signals_release(const sigset_t *before) {
    pthread_sigmask(SIG_SETMASK, before, nullptr);
}
