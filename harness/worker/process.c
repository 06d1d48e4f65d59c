#include "worker/process.h"

#include "support/errors.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* These would pin threads, shrink teams or redirect Google Benchmark behind our back. */
static GStrv worker_environment(void) {
    static const char *const dropped[] = {
        "OMP_PROC_BIND=",         "OMP_PLACES=",        "OMP_THREAD_LIMIT=", "OMP_DYNAMIC=",
        "OMP_MAX_ACTIVE_LEVELS=", "GOMP_CPU_AFFINITY=", "KMP_AFFINITY=",     "BENCHMARK_"};
    GStrv variables = g_get_environ();
    char **kept = variables;
    for (char **variable = variables; *variable; variable++) {
        bool keep = true;
        for (size_t i = 0; i < G_N_ELEMENTS(dropped); i++)
            keep = keep && !g_str_has_prefix(*variable, dropped[i]);
        if (keep)
            *kept++ = *variable;
        else
            g_free(*variable);
    }
    *kept = nullptr;
    return variables;
}

void add_file_uri(json_t *uris, const char *path) {
    g_autofree char *absolute = g_canonicalize_filename(path, nullptr);
    g_autofree char *uri = g_filename_to_uri(absolute, nullptr, nullptr);
    json_array_append_new(uris, json_string(uri));
}

static void die_with_coordinator(void *coordinator) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != *(const pid_t *)coordinator)
        _exit(1);
}

bool worker_spawn(worker_process *w, const char *executable, int inputs, GError **error) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return fail(error, "cannot start a worker: %s", g_strerror(errno));
    const char *arguments[] = {executable, "worldbench", "worker", nullptr};
    g_auto(GStrv) environment = worker_environment();
    pid_t coordinator = getpid();
    /* Whatever a kernel prints goes to standard error, and not among the results. GLib 2.74 closes
     * the descriptor that it is given for that, so it gets a duplicate. */
    const int output = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    bool spawned = g_spawn_async_with_pipes_and_fds(
        nullptr, arguments, (const char *const *)environment,
        G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_FILE_AND_ARGV_ZERO |
            (output < 0 ? G_SPAWN_STDOUT_TO_DEV_NULL : 0),
        die_with_coordinator, &coordinator, -1, output, -1, (const int[]){ends[1], inputs},
        (const int[]){WORKER_CHANNEL, WORKER_INPUTS}, 2, &w->pid, nullptr, nullptr, nullptr, error);
    if (output >= 0)
        close(output);
    close(ends[1]);
    w->channel = ends[0];
    if (!spawned)
        close(ends[0]);
    return spawned;
}

/* Waits for the worker to end by the deadline, or kills it. NULL if it ended well. */
static json_t *reap(worker_process *w, gint64 deadline, double timeout) {
    close(w->channel);
    int status = 0;
    pid_t ended;
    while ((ended = waitpid(w->pid, &status, WNOHANG)) == 0 && g_get_monotonic_time() < deadline)
        g_usleep(100);
    if (ended == 0) {
        kill(w->pid, SIGKILL);
        waitpid(w->pid, nullptr, 0);
    }
    w->pid = 0;
    if (ended == 0)
        return message_failure("timeout", "no answer in %.3g s", timeout);
    /* Ctrl-C or a job's end may reach a worker first, and is no fault of its kernel. */
    if (WIFSIGNALED(status) &&
        (WTERMSIG(status) == SIGINT || WTERMSIG(status) == SIGTERM || WTERMSIG(status) == SIGHUP))
        raise(WTERMSIG(status));
    if (WIFSIGNALED(status))
        return message_failure("crashed", "signal %d (%s)", WTERMSIG(status),
                               g_strsignal(WTERMSIG(status)));
    return status ? message_failure("crashed", "exit status %d", WEXITSTATUS(status)) : nullptr;
}

json_t *worker_ask(worker_process *w, const json_t *message, double timeout) {
    message_send(w->channel, message);
    return worker_await(w, ends_worker(message), timeout);
}

json_t *worker_await(worker_process *w, bool is_last, double timeout) {
    gint64 deadline = g_get_monotonic_time() + (gint64)(timeout * G_USEC_PER_SEC);
    g_autoptr(json_t) reply = message_receive(w->channel, &deadline);
    if (is_ok(reply) && !is_last)
        return g_steal_pointer(&reply);
    g_autoptr(json_t) failure = reap(w, deadline, timeout);
    if (reply && !(failure && is_ok(reply)))
        return g_steal_pointer(&reply);
    return failure ? g_steal_pointer(&failure) : message_failure("crashed", "exit status 0");
}
