#include <worldbench/core.h>

const char *wb_status_text(wb_status status) {
    switch (status) {
    case WB_OK:
        return "ok";
    case WB_INVALID_ARGUMENT:
        return "invalid argument";
    case WB_TOO_LARGE:
        return "the input is past the size limit";
    case WB_OUT_OF_MEMORY:
        return "out of memory";
    case WB_UNKNOWN_KERNEL:
        return "unknown kernel";
    case WB_UNSUPPORTED:
        return "the kernel or the CPU does not support this";
    case WB_CANNOT_WRAP:
        return "a hex grid wraps only across an even number of shifted rows or columns";
    case WB_KERNEL_FAILED:
        return "the kernel reported an error";
    case WB_OUT_OF_RANGE:
        return "a cell is outside the grid, or an amount is out of range";
    case WB_NOT_FOUND:
        return "nothing has this id";
    case WB_NO_ROOM:
        return "the buffer is too small for the answer";
    case WB_UNBOUNDED:
        return "a volume is not closed on all sides within 1e15";
    case WB_DAMAGED:
        return "the saved bytes are damaged";
    case WB_NOT_FINITE:
        return "a coordinate is not finite, or a length is not a number from 0 up";
    }
    return "unknown status";
}
