# Writes the definitions of kernels/core/simd/tables.h.

# Sets count, position_sum, rank, select and compress to the rows for every mask of `lanes` bits.
# The rank of a set lane has `bias` added.
function(wb_mask_rows lanes bias)
  math(EXPR last_mask "(1 << ${lanes}) - 1")
  math(EXPR last_lane "${lanes} - 1")
  foreach(mask RANGE ${last_mask})
    set(below 0)
    set(sum 0)
    foreach(lane RANGE ${last_lane})
      math(EXPR bit "(${mask} >> ${lane}) & 1")
      math(EXPR biased "${below} + ${bit} * ${bias}")
      string(APPEND ranks "[${mask}][${lane}] = ${biased},")
      if(bit)
        string(APPEND selects "[${mask}][${lane}] = UINT32_MAX,")
        string(APPEND positions "[${mask}][${below}] = ${lane},")
        math(EXPR below "${below} + 1")
        math(EXPR sum "${sum} + ${lane}")
      endif()
    endforeach()
    string(APPEND counts "${below},")
    string(APPEND sums "${sum},")
  endforeach()
  set(position_sum "{${sums}}" PARENT_SCOPE)
  set(count "{${counts}}" PARENT_SCOPE)
  set(rank "{${ranks}}" PARENT_SCOPE)
  set(select "{${selects}}" PARENT_SCOPE)
  set(compress "{${positions}}" PARENT_SCOPE)
endfunction()

function(wb_write_simd_tables path)
  wb_mask_rows(8 -128)
  set(source "#include \"core/simd/tables.h\"
const uint32_t wb_count_table[256] = ${count};
const uint8_t wb_position_sum_table[256] = ${position_sum};
alignas(64) const int8_t wb_rank_table[256][8] = ${rank};
alignas(64) const uint8_t wb_compress_table[256][8] = ${compress};\n")
  wb_mask_rows(4 0)
  foreach(table rank select compress)
    string(APPEND source "alignas(64) const uint32_t wb_nibble_${table}_table[16][4] = ${${table}};\n")
  endforeach()
  file(CONFIGURE OUTPUT ${path} CONTENT "${source}")
endfunction()
