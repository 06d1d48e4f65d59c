#include "report/analysis/sweeps.h"

static void sweep_free(void *freed) {
    sweep *over = freed;
    g_free(over->rest);
    g_ptr_array_unref(over->inputs);
    g_array_unref(over->values[0]);
    g_array_unref(over->values[1]);
    g_free(over);
}

static int compare_inputs(const void *first, const void *second, void *parameter) {
    const double a = json_number_at((*(const input *const *)first)->params, parameter);
    const double b = json_number_at((*(const input *const *)second)->params, parameter);
    return (a > b) - (a < b);
}

static void list_values(sweep *over, const char *parameter, GArray *values) {
    g_ptr_array_sort_with_data(over->inputs, compare_inputs, (char *)parameter);
    for (guint i = 0; i < over->inputs->len; i++) {
        double value = json_number_at(((const input *)over->inputs->pdata[i])->params, parameter);
        if (i == 0 || value != g_array_index(values, double, values->len - 1))
            g_array_append_val(values, value);
    }
}

static bool has_number(const input *in, const char *parameter) {
    return !parameter || json_is_number(json_object_get(in->params, parameter));
}

GPtrArray *sweeps_over(const section *s, const char *first, const char *second) {
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    g_autoptr(GHashTable) by_rest = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < s->inputs->len; i++) {
        input *in = s->inputs->pdata[i];
        if (!has_number(in, first) || !has_number(in, second) || in->kernels->len == 0)
            continue;
        g_autofree char *rest =
            input_name_without(s, in, (char *[]){(char *)first, (char *)second, nullptr});
        sweep *over = g_hash_table_lookup(by_rest, rest);
        if (!over) {
            over = g_new(sweep, 1);
            *over = (sweep){g_steal_pointer(&rest),
                            g_ptr_array_new(),
                            {g_array_new(FALSE, FALSE, sizeof(double)),
                             g_array_new(FALSE, FALSE, sizeof(double))}};
            g_hash_table_insert(by_rest, over->rest, over);
            g_ptr_array_add(all, over);
        }
        g_ptr_array_add(over->inputs, in);
    }
    GPtrArray *kept = g_ptr_array_new_with_free_func(sweep_free);
    for (guint i = 0; i < all->len; i++) {
        sweep *over = all->pdata[i];
        if (second)
            list_values(over, second, over->values[1]);
        list_values(over, first, over->values[0]);
        const bool enough =
            second ? over->values[0]->len >= 2 && over->values[1]->len >= 2 &&
                         over->inputs->len >= 6 &&
                         3 * over->inputs->len >= 2 * over->values[0]->len * over->values[1]->len
                   : over->values[0]->len >= 3;
        if (enough)
            g_ptr_array_add(kept, over);
        else
            sweep_free(over);
    }
    return kept;
}

bool sweep_changes_size(const sweep *over) {
    const input *first = over->inputs->pdata[0];
    const input *last = over->inputs->pdata[over->inputs->len - 1];
    return last->items >= 2 * first->items && last->items > 0;
}
