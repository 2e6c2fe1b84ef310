# The module that GHDL and Icarus load. They supply the VPI's functions, and Verilator its header.

add_library(comet2_bridge MODULE bridge.cpp host.cpp signals.cpp
  ${PROJECT_SOURCE_DIR}/sim/hdl/memory_bus.cpp ${PROJECT_SOURCE_DIR}/sim/hdl/wired_core.cpp)
target_include_directories(comet2_bridge PRIVATE
  ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/base/include ${PROJECT_SOURCE_DIR}/golden/include)
target_link_libraries(comet2_bridge PRIVATE fmt::fmt)
# Or each of thousands of copies would look the same functions up.
target_link_options(comet2_bridge PRIVATE LINKER:-z,now,-Bsymbolic)
target_include_directories(comet2_bridge SYSTEM PRIVATE ${VERILATOR_ROOT}/include/vltstd)
comet2_warnings(comet2_bridge)
comet2_unity(comet2_bridge)
set_target_properties(comet2_bridge PROPERTIES
  PREFIX "" SUFFIX .vpi LIBRARY_OUTPUT_DIRECTORY ${COMET2_LIB_DIR})
install(TARGETS comet2_bridge DESTINATION lib/comet2)
comet2_needed_at_run_time(comet2_bridge)

# The simulators have no sanitizer's runtime.
if(COMET2_SANITIZE)
  target_compile_options(comet2_bridge PRIVATE -fno-sanitize=all)
  target_link_options(comet2_bridge PRIVATE -fno-sanitize=all)
endif()
