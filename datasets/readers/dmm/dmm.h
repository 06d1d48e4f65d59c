/* BYOND's maps: a dictionary from keys to the things on a tile, and then blocks of keys. TGM is the
 * same with other line breaks, and a block for each column. */
#ifndef DATASETS_READERS_DMM_H
#define DATASETS_READERS_DMM_H

#include "support/lines.h"
#include "support/params.h"

#include <stdint.h>

constexpr int LONGEST_KEY = 4;
constexpr int KEY_LETTERS = 52;

/* What a key stands for. */
constexpr int TILE_OPEN = 1;
constexpr int TILE_KNOWN = 2;
constexpr int TILE_DOOR = 4;

typedef struct dictionary {
    size_t key_length;
    uint8_t *tiles; /* by a key's number, and then one for what is no key */
    size_t key_count;
} dictionary;

/* Letters are digits in base 52. Keys with anything else all get the number `key_count`. */
static inline size_t key_number(const dictionary *d, const char *key) {
    size_t number = 0;
    bool is_key = true;
    for (size_t i = 0; i < d->key_length; i++) {
        const size_t letter = (size_t)((uint8_t)key[i] | 0x20) - 'a';
        is_key &= letter < 26;
        number = number * KEY_LETTERS + 2 * letter + (key[i] >> 5 & 1);
    }
    return is_key ? number : d->key_count;
}

/* Something on a tile. The map may override whether its type is solid. */
typedef struct thing {
    const char *type;
    size_t length;
    enum { DENSITY_OF_TYPE, DENSE, NOT_DENSE } density;
} thing;

typedef struct blockers {
    GStrv types;    /* that always block, with their subtypes */
    bool has_usual; /* so do walls, windows and the doors that start shut */
} blockers;

/* blockers.c: the caller frees the types, even after a failure. */
bool blockers_parse(const char *text, blockers *b, GError **error);
bool thing_blocks(const thing *t, const blockers *b);
bool thing_is_door(const thing *t);

/* dictionary.c: leaves the reader before the first block. The caller frees the tiles. */
bool dictionary_read(line_reader *lines, const blockers *b, dictionary *d, GError **error);

#endif
