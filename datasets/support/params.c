#include "support/params.h"

#include <math.h>
#include <string.h>

const param *param_find(const param *list, const char *name) {
    for (; list && list->name; list++)
        if (g_str_equal(list->name, name))
            return list;
    return nullptr;
}

static const char *find_choice(const param *definition, const char *text, GError **error) {
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    for (const char *const *choice = definition->choices; *choice; choice++) {
        if (same_name(*choice, text))
            return *choice;
        g_ptr_array_add(known, (char *)*choice);
    }
    set_unknown_name_error(error, definition->name, text, known);
    return nullptr;
}

static json_t *parse_number(const param *definition, const char *text, GError **error) {
    const bool whole = definition->type == WB_PARAM_INTEGER;
    char *end;
    double value = g_ascii_strtod(text, &end);
    bool in_range =
        definition->choices || (value >= definition->least && value <= definition->most);
    if (end != text && !*end && in_range && (!whole || value == floor(value)))
        return whole ? json_integer((json_int_t)value) : json_real(value);
    set_error(error, "%s must be a %snumber from %.15g to %.15g, not '%s'", definition->name,
              whole ? "whole " : "", definition->least, definition->most, text);
    return nullptr;
}

/* Any other word is more likely a mistyped choice. */
bool param_is_path(const param *definition, const char *text) {
    return definition->type == WB_PARAM_CHOICE_OR_PATH && strpbrk(text, "./");
}

json_t *param_parse(const param *definition, const char *text, GError **error) {
    if (definition->choices && !param_is_path(definition, text))
        text = find_choice(definition, text, error);
    if (!text)
        return nullptr;
    if (definition->type == WB_PARAM_INTEGER || definition->type == WB_PARAM_REAL)
        return parse_number(definition, text, error);
    return json_from_bytes(text);
}

json_t *param_parse_list(const param *definition, const char *text, GError **error) {
    if (definition->type == WB_PARAM_TEXT || param_is_path(definition, text))
        return json_pack("[o]", param_parse(definition, text, error));
    g_auto(GStrv) items = split_list(text);
    g_autoptr(json_t) values = json_array();
    for (char **item = items; *item; item++)
        if (json_array_append_new(values, param_parse(definition, *item, error)) != 0)
            return nullptr;
    if (!*items) {
        set_error(error, "%s has no value", definition->name);
        return nullptr;
    }
    return g_steal_pointer(&values);
}

json_t *param_default(const param *definition, const json_t *values) {
    if (definition->default_from)
        return json_incref(json_object_get(values, definition->default_from));
    return param_parse(definition, definition->default_value, nullptr);
}

bool params_check(const param *list, GError **error) {
    g_autoptr(json_t) values = json_object();
    for (const param *p = list; p && p->name; p++) {
        const bool needs_choices = p->type == WB_PARAM_CHOICE || p->type == WB_PARAM_CHOICE_OR_PATH;
        if (!p->summary || (needs_choices && !p->choices) ||
            !(p->default_value || p->default_from) ||
            json_object_set_new(values, p->name, param_default(p, values)) != 0)
            return fail(
                error, "the parameter %s lacks its summary or choices, or a default that it allows",
                p->name);
    }
    return true;
}

bool param_is_default(const param *definition, const json_t *values) {
    g_autoptr(json_t) usual = param_default(definition, values);
    return json_equal(json_object_get(values, definition->name), usual);
}

int param_choice(const param *list, const json_t *values, const char *name) {
    const char *const *choices = param_find(list, name)->choices;
    g_autofree char *value = param_format(json_object_get(values, name));
    for (int i = 0; choices[i]; i++)
        if (g_str_equal(value, choices[i]))
            return i;
    return -1;
}

char *param_format(const json_t *value) {
    if (json_is_number(value))
        return g_strdup_printf("%.15g", json_number_value(value));
    return g_strdup(json_is_string(value) ? json_string_value(value) : "");
}

char *params_describe(const param *list, const param *overriding, const json_t *values) {
    GString *text = g_string_new(nullptr);
    for (; list && list->name; list++) {
        g_autofree char *written = param_format(json_object_get(values, list->name));
        if (!param_is_default(list, values) && !param_find(overriding, list->name))
            g_string_append_printf(text, "%s%s=%s", text->len ? " " : "", list->name, written);
    }
    return g_string_free(text, FALSE);
}

gboolean same_name(const void *one, const void *other) {
    return g_ascii_strcasecmp(one, other) == 0;
}

bool is_listed(char *const *names, const char *name) {
    while (*names && !same_name(*names, name))
        names++;
    return *names != nullptr;
}

bool has_word(const char *words, const char *word) {
    g_auto(GStrv) all = g_strsplit(words ? words : "", " ", -1);
    return is_listed(all, word);
}

GStrv split_list(const char *text) {
    GStrv items = g_strsplit(text, ",", -1);
    char **kept = items;
    for (char **item = items; *item; item++) {
        if (*g_strstrip(*item))
            *kept++ = *item;
        else
            g_free(*item);
    }
    *kept = nullptr;
    return items;
}
