/* Worlds are dealt out in turn. All the specs, modes and kernels on one world stay together. */
#include "plan/shard.h"

/* Leaves out the threads and instruction sets, which go by the machine. */
static void hash_group(GChecksum *hash, const plan_group *group) {
    g_autoptr(json_t) names = json_pack("{sn sn sn}", group->spec->name, group->scene, group->mode);
    for (guint i = 0; i < group->cases->len; i++) {
        const plan_case *each = &g_array_index(group->cases, plan_case, i);
        json_object_set_new(names, each->phase->name, json_null());
        json_object_set_new(names, each->kernel->name, json_null());
    }
    g_autofree char *text = json_dumps(names, JSON_SORT_KEYS);
    g_checksum_update(hash, (const guchar *)text, -1);
}

json_t *shard_take(GPtrArray *plan, const char *text, GError **error) {
    constexpr int MOST_SHARDS = 100000;
    g_auto(GStrv) parts = g_strsplit(text, "/", 2);
    guint64 index = 0;
    guint64 count = 1;
    if (g_strv_length(parts) != 2 ||
        !g_ascii_string_to_unsigned(parts[1], 10, 1, MOST_SHARDS, &count, nullptr) ||
        !g_ascii_string_to_unsigned(parts[0], 10, 1, count, &index, nullptr)) {
        set_error(error, "--shard takes I/N, with I from 1 to N and N at most %d, not '%s'",
                  MOST_SHARDS, text);
        return nullptr;
    }
    g_autoptr(json_t) turns = json_object();
    g_autoptr(GChecksum) hash = g_checksum_new(G_CHECKSUM_MD5);
    guint kept = 0;
    json_int_t cases = 0;
    for (guint i = 0; i < plan->len; i++) {
        plan_group *group = plan->pdata[i];
        if (!json_object_get(turns, group->scene))
            json_object_set_new(turns, group->scene,
                                json_integer((json_int_t)json_object_size(turns)));
        hash_group(hash, group);
        if ((guint64)json_integer_at(turns, group->scene) % count + 1 != index)
            continue;
        cases += group->cases->len;
        plan->pdata[i] = plan->pdata[kept];
        plan->pdata[kept++] = group;
    }
    g_ptr_array_set_size(plan, (gint)kept);
    if (kept == 0)
        g_printerr("worldbench: shard %s has nothing to run, since there are only %zu worlds\n",
                   text, json_object_size(turns));
    return json_pack("{sI sI sI ss#}", "index", (json_int_t)index, "count", (json_int_t)count,
                     "cases", cases, "plan", g_checksum_get_string(hash), 8);
}
