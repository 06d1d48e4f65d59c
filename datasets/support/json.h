/* Jansson, with short ways to read a member that may be missing. */
#ifndef DATASETS_SUPPORT_JSON_H
#define DATASETS_SUPPORT_JSON_H

#include <glib.h>
#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* 15 digits give back 0.1 as it was typed. */
#define JSON_LINE (JSON_COMPACT | JSON_REAL_PRECISION(15))

static inline const char *json_text_at(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static inline double json_number_at(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

static inline json_int_t json_integer_at(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

/* The value at a key, which is made if there is none. */
static inline json_t *json_member(json_t *object, const char *key, json_t *(*make)(void)) {
    if (!json_object_get(object, key))
        json_object_set_new(object, key, make());
    return json_object_get(object, key);
}

static inline gboolean json_text_is(const json_t *object, const char *key, const char *text) {
    return g_str_equal(json_text_at(object, key), text);
}

/* File names and plug-ins' messages need not be UTF-8, but JSON must. */
static inline json_t *json_from_bytes(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

#endif
