/* BYOND's maps: a dictionary from keys to the things on a tile, and then blocks of keys. TGM is the
 * same with other line breaks, and a block for each column. */
#ifndef DATASETS_READERS_DMM_H
#define DATASETS_READERS_DMM_H

#include "support/lines.h"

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

/* dictionary.c: leaves the reader before the first block. `blockers` are types. The caller frees
 * the tiles. */
bool dictionary_read(line_reader *lines, char **blockers, dictionary *d, GError **error);

#endif
