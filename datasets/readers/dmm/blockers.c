/* Which things block a tile. The usual ones are those of the families of Space Station 13: /tg/,
 * Goonstation, Paradise and Baystation. */
#include "readers/dmm/dmm.h"

#include <string.h>

static const char DOOR[] = "/obj/machinery/door";

static const char *const USUAL[] = {
    "/turf/closed", "/turf/wall", "/turf/simulated/wall", "/turf/simulated/shuttle/wall",
    "/turf/simulated/asteroid/wall", "/turf/simulated/mineral", "/turf/unsimulated/wall",
    "/turf/unsimulated/shuttle/wall", DOOR, "/obj/structure/window", "/obj/structure/falsewall",
    "/obj/window", "/obj/window_pod",
    /* These turn into windows when the map is loaded. */
    "/obj/effect/spawner/structure/window", "/obj/effect/spawner/window", "/obj/wingrille_spawn",
    "/obj/effect/wingrille_spawn", "/obj/mapping_helper/wingrille_spawn", "/obj/wallframe_spawn",
    "/obj/effect/wallframe_spawn", nullptr};

static bool is_a(const thing *t, const char *parent) {
    size_t same = 0;
    while (same < t->length && parent[same] == t->type[same])
        same++;
    return !parent[same] && (same == t->length || t->type[same] == '/');
}

static bool is_any_of(const thing *t, const char *const *parents) {
    while (*parents && !is_a(t, *parents))
        parents++;
    return *parents != nullptr;
}

/* Whether a step of its path, such as "/open", is this one. */
static bool has_step(const thing *t, const char *step) {
    for (size_t i = 0; i < t->length; i++)
        if (is_a(&(thing){t->type + i, .length = t->length - i}, step))
            return true;
    return false;
}

bool thing_is_door(const thing *t) {
    return is_a(t, DOOR);
}

static bool starts_open(const thing *door) {
    return has_step(door, "/preopen") || has_step(door, "/open") ||
           (has_step(door, "/firedoor") && !has_step(door, "/closed"));
}

bool thing_blocks(const thing *t, const blockers *b) {
    if (is_any_of(t, (const char *const *)b->types))
        return true;
    if (!b->has_usual || !is_any_of(t, USUAL))
        return false;
    if (t->density != DENSITY_OF_TYPE)
        return t->density == DENSE;
    return !(thing_is_door(t) && starts_open(t));
}

bool blockers_parse(const char *text, blockers *b, GError **error) {
    g_autofree char *listed = g_strdelimit(g_strdup(text), "; \t", ',');
    *b = (blockers){.types = split_list(listed)};
    for (char **type = b->types; *type; type++) {
        if (same_name(*type, "usual")) {
            b->has_usual = true;
            continue;
        }
        if (**type != '/' || (*type)[strspn(*type, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "/_")])
            return fail(error, "blocks holds '%s', which is not a type such as /turf/closed",
                        *type);
        if (g_str_has_suffix(*type, "/"))
            (*type)[strlen(*type) - 1] = '\0';
    }
    return true;
}
