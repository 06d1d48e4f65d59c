/* Reading, adding and taking gas. */
#include "compartments/map.h"
#include "core/bits.h"

static wb_status find_gas(const wb_compartments *map, wb_compartment_id id, uint32_t gas,
                          uint64_t **held) {
    if (!map)
        return WB_INVALID_ARGUMENT;
    if (gas >= map->ledger.gases)
        return WB_OUT_OF_RANGE;
    const wb_ledger_slot slot = wb_ledger_slot_of(&map->ledger, id);
    *held = wb_ledger_gas(&map->ledger, slot) + gas;
    return slot ? WB_OK : WB_NOT_FOUND;
}

wb_status wb_compartments_gas(const wb_compartments *map, wb_compartment_id id, uint32_t gas,
                              uint64_t *amount) {
    if (!amount)
        return WB_INVALID_ARGUMENT;
    uint64_t *held;
    const wb_status status = find_gas(map, id, gas, &held);
    *amount = status == WB_OK ? *held : 0;
    return status;
}

wb_status wb_compartments_add_gas(wb_compartments *map, wb_compartment_id id, uint32_t gas,
                                  uint64_t amount) {
    uint64_t *held;
    const wb_status status = find_gas(map, id, gas, &held);
    if (status != WB_OK)
        return status;
    if (amount > UINT64_MAX - map->ledger.totals[gas])
        return WB_OUT_OF_RANGE;
    map->ledger.totals[gas] += amount;
    *held += amount;
    return WB_OK;
}

wb_status wb_compartments_take_gas(wb_compartments *map, wb_compartment_id id, uint32_t gas,
                                   uint64_t wanted, uint64_t *taken) {
    uint64_t *held;
    const wb_status status = find_gas(map, id, gas, &held);
    const uint64_t amount = status == WB_OK ? WB_MIN(wanted, *held) : 0;
    if (taken)
        *taken = amount;
    if (status == WB_OK) {
        map->ledger.totals[gas] -= amount;
        *held -= amount;
    }
    return status;
}
