#include "run/progress.h"

#include "support/text.h"

#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define CLEAR_LINE "\r\033[K"

/* A guess at starting and verifying a worker, which counts as this many steps of evidence. */
constexpr double GUESSED_OVERHEAD_SECONDS = 0.05;
constexpr int WEIGHT_OF_GUESS = 5;

/* 0 unless standard error is a terminal that can redraw. */
static size_t terminal_columns(void) {
    struct winsize size = {};
    if (!isatty(STDERR_FILENO) || g_strcmp0(g_getenv("TERM"), "dumb") == 0)
        return 0;
    ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
    return size.ws_col ? MIN(size.ws_col, TEXT_COLUMNS) : TEXT_COLUMNS;
}

static int seconds_left(const progress *p) {
    double elapsed = (double)(g_get_monotonic_time() - p->start) / G_USEC_PER_SEC;
    double overhead = (elapsed - p->timed_seconds + WEIGHT_OF_GUESS * GUESSED_OVERHEAD_SECONDS) /
                      (double)(p->step + WEIGHT_OF_GUESS);
    double left = p->timing_seconds - p->timed_seconds + overhead * (double)(p->steps - p->step);
    return (int)MAX(1, left + 0.5);
}

static void show(const progress *p, const char *kernel) {
    const size_t columns = terminal_columns();
    const int left = seconds_left(p);
    g_autofree char *line =
        g_strdup_printf("[%zu/%zu] %d:%02d left  %s%s%s", p->group, p->groups, left / 60, left % 60,
                        p->title, *kernel ? ": " : "", kernel);
    g_autofree char *fitted = text_shorten(line, (columns ? columns : TEXT_COLUMNS) - 1);
    fprintf(stderr, columns ? CLEAR_LINE "%s" : "%s\n", fitted);
}

void progress_plan(progress *p, size_t steps, double timing_seconds) {
    p->groups++;
    p->steps += steps;
    p->timing_seconds += timing_seconds;
    p->start = g_get_monotonic_time();
}

void progress_begin_group(progress *p, const char *title, size_t steps, double timing_seconds) {
    p->group++;
    p->group_end += steps;
    p->seconds_a_step = timing_seconds / (double)steps;
    p->title = title;
    if (terminal_columns() || !p->only_on_terminal)
        show(p, "");
}

void progress_step(progress *p, const char *kernel) {
    if (p->is_silent)
        return;
    if (terminal_columns())
        show(p, kernel);
    p->step++;
    p->timed_seconds += p->seconds_a_step;
}

void progress_end_group(progress *p) {
    /* A group that could not run leaves steps untaken. */
    p->timing_seconds -= p->seconds_a_step * (double)(p->group_end - p->step);
    p->step = p->group_end;
    if (terminal_columns())
        fputs(CLEAR_LINE, stderr);
}
