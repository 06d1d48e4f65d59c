#include "support/lines.h"

#include <string.h>

size_t bom_length(const char *text, size_t size) {
    return size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

bool lines_open(line_reader *lines, const char *path, GBytes *bytes, GError **error) {
    size_t size;
    const char *text = g_bytes_get_data(bytes, &size);
    *lines = (line_reader){.path = path, .next = text + bom_length(text, size), .end = text + size};
    if (memchr(text, 0, MIN(size, 256)))
        return fail(error, "%s: not UTF-8 text; if it is UTF-16, save it as UTF-8", path);

    return true;
}

static const char *find_or_end(const char *from, const char *end, char wanted) {
    const char *found = memchr(from, wanted, (size_t)(end - from));
    return found ? found : end;
}

bool lines_next(line_reader *lines) {
    while (lines->next < lines->end) {
        const char *first = lines->untrimmed = lines->next;
        if (!lines->next_feed || lines->next_feed < first)
            lines->next_feed = find_or_end(first, lines->end, '\n');
        const char *last = find_or_end(first, lines->next_feed, '\r');
        const char *ending = last + 1 == lines->next_feed ? lines->next_feed : last;
        lines->next = ending < lines->end ? ending + 1 : ending;
        lines->number++;
        while (first < last && g_ascii_isspace(*first))
            first++;
        while (first < last && g_ascii_isspace(last[-1]))
            last--;
        lines->text = first;
        lines->length = (size_t)(last - first);
        if (lines->length)
            return true;
    }
    return false;
}

size_t lines_left(line_reader lines) {
    size_t count = 0;
    while (lines_next(&lines))
        count++;
    return count;
}
