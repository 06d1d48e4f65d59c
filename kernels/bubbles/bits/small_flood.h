/* The floods of a small board, for words of the type BITS. Included once for uint64_t, which has
 * the least latency for one board, and once for vectors, in which each word is another board's.
 * FOR_BITS(name) is a function's name, ANY(bits) whether any bit is set, and NONZERO(bits) all ones
 * in each word that has one. */

/* What the cells of a word touch in their own rows, and in those above and below. */
typedef struct FOR_BITS(touch) {
    BITS beside, across;
} FOR_BITS(touch);

WB_INLINE FOR_BITS(touch) FOR_BITS(touch_of)(const small_shape *s, BITS cells, unsigned word) {
    const BITS right = cells << 1 & s->from_left;
    const BITS left = cells >> 1 & s->from_right;
    const uint64_t shifted = s->shifted[word % 2];
    return (FOR_BITS(touch)){left | right, cells | (right & shifted) | (left & ~shifted)};
}

/* Floods only straight down and down the slopes, which is a third of the work of a full step, and
 * reaches most of what hangs from the top. */
WB_INLINE void FOR_BITS(flood_down)(const small_shape *s, const BITS *open, BITS *reached,
                                    unsigned words) {
#pragma GCC unroll 4
    for (unsigned k = 0; k < words; k++) {
        if (k > 0)
            reached[k] |=
                FOR_BITS(touch_of)(s, reached[k - 1], k - 1).across >> (s->word_cells - s->width) &
                open[k];
        const bool starts_shifted = s->shifted[k % 2] & 1;
        const uint64_t right = (s->from_left & s->shifted[k % 2]) << s->width;
        const uint64_t left = (s->from_right & ~s->shifted[k % 2]) << s->width;
        const BITS odd_slopes = open[k] & (starts_shifted ? right : left);
        const BITS even_slopes = open[k] & (starts_shifted ? left : right);
        const unsigned to_odd = starts_shifted ? s->width + 1 : s->width - 1;
        const unsigned to_even = 2 * s->width - to_odd;
        const unsigned rows = WB_MIN(s->rows_per_word, s->height - k * s->rows_per_word);
        for (unsigned row = 1; row < rows; row += 2) {
            reached[k] |= (reached[k] << s->width & open[k]) | (reached[k] << to_odd & odd_slopes);
            reached[k] |=
                (reached[k] << s->width & open[k]) | (reached[k] << to_even & even_slopes);
        }
    }
}

/* Moves every reached bubble to its six neighbours, and returns those that are new. */
WB_INLINE BITS FOR_BITS(step)(const small_shape *s, const BITS *open, BITS *reached,
                              unsigned words) {
    const unsigned to_last_row = s->word_cells - s->width;
    BITS gained = {};
    BITS from_above = {};
    FOR_BITS(touch) own = FOR_BITS(touch_of)(s, reached[0], 0);
#pragma GCC unroll 4
    for (unsigned k = 0; k < words; k++) {
        const FOR_BITS(touch) below =
            FOR_BITS(touch_of)(s, k + 1 < words ? reached[k + 1] : (BITS){}, k + 1);
        const BITS fresh = (own.beside | own.across << s->width | own.across >> s->width |
                            from_above | below.across << to_last_row) &
                           (open[k] & ~reached[k]);
        reached[k] |= fresh;
        gained |= fresh;
        from_above = own.across >> to_last_row;
        own = below;
    }
    return gained;
}

WB_INLINE void FOR_BITS(flood)(const small_shape *s, const BITS *open, BITS *reached,
                               unsigned words) {
    /* A vector is seldom done early, and fewer tests are fewer mispredictions. */
    do {
        if (sizeof(BITS) > sizeof *s->shifted)
            FOR_BITS(step)(s, open, reached, words);
    } while (ANY(FOR_BITS(step)(s, open, reached, words)));
}

/* All ones for the boards whose group has three bubbles or more. */
WB_INLINE BITS FOR_BITS(is_large_group)(const BITS *group, unsigned words) {
    static_assert(WB_POPPING_GROUP == 3, "counts to three");
    BITS one = {};
    BITS two = {};
    BITS three = {};
#pragma GCC unroll 4
    for (unsigned k = 0; k < words; k++) {
        const BITS but_one = group[k] & (group[k] - 1);
        three |=
            NONZERO(but_one & (but_one - 1)) | (NONZERO(but_one) & one) | (NONZERO(group[k]) & two);
        two |= NONZERO(but_one) | (NONZERO(group[k]) & one);
        one |= NONZERO(group[k]);
    }
    return three;
}

/* Turns `bubbles` into those that drop, and `shot` into those that pop. */
WB_INLINE void FOR_BITS(settle)(const small_shape *s, BITS *bubbles, const BITS *alike, BITS *shot,
                                const uint64_t *anchors, unsigned words, bool shots) {
    BITS reached[MOST_SMALL_WORDS];
    BITS pops = {};
    if (shots) {
        FOR_BITS(flood)(s, alike, shot, words);
        pops = FOR_BITS(is_large_group)(shot, words);
    }
#pragma GCC unroll 4
    for (unsigned k = 0; k < words; k++) {
        if (shots)
            bubbles[k] &= ~(shot[k] &= pops);
        reached[k] = bubbles[k] & anchors[k];
    }
    FOR_BITS(flood_down)(s, bubbles, reached, words);
    FOR_BITS(flood)(s, bubbles, reached, words);
#pragma GCC unroll 4
    for (unsigned k = 0; k < words; k++)
        bubbles[k] ^= reached[k];
}

#undef BITS
#undef FOR_BITS
#undef ANY
#undef NONZERO
