#include "worker/protocol.h"

#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

bool message_send(int channel, const json_t *message) {
    char *text = json_dumps(message, JSON_COMPACT);
    g_autofree char *line = g_strconcat(text, "\n", nullptr);
    free(text);
    /* A blocking socket takes it all. A dead worker must not kill us by SIGPIPE. */
    size_t length = strlen(line);
    return send(channel, line, length, MSG_NOSIGNAL) == (ssize_t)length;
}

/* The two sides take turns, so nothing follows the line. */
json_t *message_receive(int channel, gint64 *deadline) {
    g_autoptr(GString) line = g_string_new(nullptr);
    while (line->len == 0 || line->str[line->len - 1] != '\n') {
        const gint64 start = g_get_monotonic_time();
        const gint64 microseconds = MIN(*deadline - start, G_USEC_PER_SEC);
        if (microseconds <= 0)
            return nullptr;
        struct pollfd readable = {channel, POLLIN, 0};
        const int ready = poll(&readable, 1, (int)(microseconds / 1000 + 1));
        /* The time for which a job was suspended does not count. */
        const gint64 overslept = g_get_monotonic_time() - start - microseconds;
        *deadline += overslept > G_USEC_PER_SEC / 2 ? overslept : 0;
        if (ready <= 0)
            continue;
        char piece[4096];
        ssize_t bytes = read(channel, piece, sizeof piece);
        if (bytes <= 0)
            return nullptr;
        g_string_append_len(line, piece, bytes);
    }
    return json_loadb(line->str, line->len, 0, nullptr);
}

json_t *message_failure(const char *status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *reason = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return json_pack("{ss so}", "status", status, "reason", json_from_bytes(reason));
}
