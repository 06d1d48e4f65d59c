/* A saved map, all in little-endian words of 64 bits: the header; a byte of blockers for each tile,
 * padded with zeros to a word; for each compartment, in raster order, its id, area and gases; and a
 * checksum of all that. */
#include "compartments/map.h"
#include "core/bits.h"
#include "core/invariants.h"
#include "core/scratch.h"

#include <string.h>

constexpr int WORD = sizeof(uint64_t);
constexpr uint64_t MAGIC = 0x31504d4f43425700; /* "\0WBCOMP1" */

typedef struct header {
    uint64_t magic, width, height, connectivity, stagger, gases, count, next_id;
} header;

static uint64_t word_at(const uint8_t *bytes, size_t index) {
    uint64_t word;
    memcpy(&word, bytes + index * WORD, WORD);
    return word;
}

/* A hash of the words. Each step is a bijection, so a change within one word always shows. */
static uint64_t checksum(const uint8_t *bytes, size_t size) {
    uint64_t sum = 0;
    for (size_t i = 0; i < size / WORD; i++) {
        sum = (sum ^ word_at(bytes, i)) * 0x9E3779B97F4A7C15;
        sum = (sum ^ sum >> 32) * 0xBF58476D1CE4E5B9;
        sum ^= sum >> 29;
    }
    return sum;
}

static size_t table_start(const header *h) {
    const size_t tiles = wb_size_product(h->width, h->height);
    return wb_size_sum(tiles, sizeof *h + -tiles % WORD);
}

static size_t entry_bytes(const header *h) {
    return (size_t)(2 + h->gases) * WORD;
}

static size_t checksum_start(const header *h) {
    return wb_size_sum(table_start(h), wb_size_product(h->count, entry_bytes(h)));
}

static header header_of(const wb_compartments *map) {
    const wb_ledger *ledger = &map->ledger;
    return (header){MAGIC,
                    map->width,
                    map->height,
                    map->adjacency.connectivity,
                    map->adjacency.stagger,
                    ledger->gases,
                    ledger->count,
                    ledger->next_id};
}

size_t wb_compartments_saved_bytes(const wb_compartments *map) {
    const header h = header_of(map);
    return wb_size_sum(checksum_start(&h), WORD);
}

static void write_entry(const wb_ledger *ledger, wb_ledger_slot slot, uint8_t *entry) {
    const uint64_t words[] = {ledger->records[slot].id, ledger->records[slot].area};
    memcpy(entry, words, sizeof words);
    memcpy(entry + sizeof words, wb_ledger_gas(ledger, slot), ledger->gases * sizeof(uint64_t));
}

wb_status wb_compartments_save(wb_compartments *map, void *bytes, size_t capacity) {
    if (!map || !bytes)
        return WB_INVALID_ARGUMENT;
    if (!map->keeps_ledger)
        return WB_UNSUPPORTED;
    if (capacity < wb_compartments_saved_bytes(map))
        return WB_NO_ROOM;
    bool *written = nullptr;
    if (!WB_KEEP(&map->instance.work, WB_WORK_TILES, written, (size_t)map->ledger.last_slot + 1))
        return WB_OUT_OF_MEMORY;
    memset(written + 1, 0, map->ledger.last_slot);
    written[0] = true;

    const header h = header_of(map);
    uint8_t *blockers = (uint8_t *)memcpy(bytes, &h, sizeof h) + sizeof h;
    uint8_t *entry = (uint8_t *)bytes + table_start(&h);
    memset(blockers + wb_map_tiles(map), 0, (size_t)(entry - blockers) - wb_map_tiles(map));
    for (wb_map_scan scan = {}; wb_map_scan_next(map, &scan);) {
        const size_t first = wb_map_index(map, scan.first);
        for (uint32_t i = 0; i < scan.count; i++) {
            const wb_ledger_slot slot = scan.slots[i];
            blockers[first + i] = (uint8_t)((slot == 0) + wb_extra_count(&map->extra, first + i));
            if (written[slot])
                continue;
            written[slot] = true;
            write_entry(&map->ledger, slot, entry);
            entry += entry_bytes(&h);
        }
    }
    WB_ASSERT(entry == (uint8_t *)bytes + checksum_start(&h));
    const uint64_t sum = checksum(bytes, checksum_start(&h));
    memcpy(entry, &sum, sizeof sum);
    return WB_OK;
}

static bool read_header(const uint8_t *bytes, size_t size, header *h) {
    if (size < sizeof *h)
        return false;
    memcpy(h, bytes, sizeof *h);
    /* Ids cannot run out: a billion a second would take centuries to use the upper half. */
    return h->magic == MAGIC && h->width <= WB_MAX_CELLS && h->height <= WB_MAX_CELLS &&
           h->connectivity <= WB_CONNECT_8 && h->stagger <= WB_STAGGER_EVEN_COLUMNS &&
           h->gases <= WB_MAX_GASES && h->count <= WB_MAX_CELLS && h->next_id > h->count &&
           h->next_id <= INT64_MAX && checksum_start(h) <= size - WORD &&
           word_at(bytes, checksum_start(h) / WORD) == checksum(bytes, checksum_start(h));
}

/* Gives a new map the saved ids and gas. Its slots are in raster order, as the entries are. */
static bool read_entries(wb_compartments *map, const header *h, const uint8_t *entry) {
    wb_ledger *ledger = &map->ledger;
    if (ledger->count != h->count)
        return false;
    for (wb_ledger_slot slot = 1; slot <= h->count; slot++)
        wb_ledger_rename(ledger, slot, 0);
    ledger->next_id = h->next_id;
    for (wb_ledger_slot slot = 1; slot <= h->count; slot++, entry += entry_bytes(h)) {
        const wb_compartment_id id = word_at(entry, 0);
        if (id == 0 || id >= h->next_id || wb_ledger_slot_of(ledger, id) ||
            word_at(entry, 1) != wb_ledger_area(ledger, slot))
            return false;
        wb_ledger_rename(ledger, slot, id);
        for (uint32_t gas = 0; gas < h->gases; gas++)
            if (wb_compartments_add_gas(map, id, gas, word_at(entry, 2 + gas)) != WB_OK)
                return false;
    }
    return true;
}

wb_status wb_compartments_restore(const wb_options *options, const void *bytes, size_t size,
                                  wb_compartments **map) {
    if (map)
        *map = nullptr;
    if (!map || (size && !bytes))
        return WB_INVALID_ARGUMENT;
    header h;
    if (!read_header(bytes, size, &h))
        return WB_DAMAGED;
    const wb_compartments_options saved = {
        options ? *options : wb_default_options(),
        {(wb_connectivity)h.connectivity, (wb_stagger)h.stagger, WB_WRAP_NONE},
        (uint32_t)h.gases};
    const wb_grid blockers = {(const uint8_t *)bytes + sizeof h, (uint32_t)h.width,
                              (uint32_t)h.height, 0, WB_CELL_BYTES};
    if (wb_adjacency_check(saved.adjacency, blockers.width, blockers.height) != WB_OK)
        return WB_DAMAGED;
    const wb_status status = wb_compartments_build_from_blockers(&saved, &blockers, map);
    if (status != WB_OK || read_entries(*map, &h, (const uint8_t *)bytes + table_start(&h)))
        return status;
    wb_compartments_destroy(*map);
    *map = nullptr;
    return WB_DAMAGED;
}
