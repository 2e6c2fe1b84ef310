# The build for WebAssembly: the parts that need no operating system, and the workbench's engine.
#
# Outside libraries are compiled from this system's own headers, so each part's CMakeLists.txt
# serves as it is: its find_package calls are answered here.
cmake_minimum_required(VERSION 3.24)

# Nothing is installed.
function(install)
endfunction()

add_compile_options(-fwasm-exceptions)
add_link_options(-fwasm-exceptions)
add_compile_definitions(VL_IGNORE_UNKNOWN_ARCH)
set(CMAKE_CXX_FLAGS_RELEASE "-Os -DNDEBUG")

# Only these are linked into a folder of their own, since /usr/include has another C library.
set(borrowed ${PROJECT_BINARY_DIR}/borrowed)
file(MAKE_DIRECTORY ${borrowed})
foreach(header IN ITEMS fmt/core.h nlohmann/json.hpp toml++/toml.h pugixml.hpp pugiconfig.hpp
                        utf8proc.h whereami.h)
  string(REGEX REPLACE "/.*" "" name ${header})
  find_path(COMET2_HEADERS_${name} ${header} PATHS /usr/local/include /usr/include
            NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  file(CREATE_LINK ${COMET2_HEADERS_${name}}/${name} ${borrowed}/${name} SYMBOLIC)
endforeach()
include_directories(SYSTEM ${borrowed})

foreach(package IN ITEMS fmt nlohmann_json pkgconfig pugixml threads tomlplusplus)
  file(WRITE ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${package}-config.cmake "")
endforeach()
function(pkg_check_modules)
endfunction()
foreach(library IN ITEMS fmt::fmt nlohmann_json::nlohmann_json PkgConfig::utf8proc pugixml::pugixml
                         Threads::Threads tomlplusplus::tomlplusplus)
  add_library(${library} INTERFACE IMPORTED)
endforeach()

# Of these parts, only what finds our own files and cores, a student's top module, and the starter.
add_library(comet2_host STATIC base/host/installation.cpp)
add_library(comet2_hdl STATIC sim/hdl/load_core.cpp sim/hdl/ports.cpp sim/hdl/scan/source_copies.cpp
            sim/hdl/scan/tokens.cpp sim/hdl/scan/top_module.cpp sim/hdl/scan/units.cpp)
add_library(comet2_course STATIC tools/course/starter.cpp)
list(REMOVE_ITEM COMET2_BELOW_course prove)
foreach(part IN ITEMS host hdl course)
  add_library(comet2::${part} ALIAS comet2_${part})
  list(TRANSFORM COMET2_BELOW_${part} PREPEND comet2:: OUTPUT_VARIABLE below)
  target_link_libraries(comet2_${part} PUBLIC ${below})
  target_include_directories(comet2_${part} PUBLIC ${PROJECT_SOURCE_DIR})
endforeach()

# The view is added before Verilator is found, so it leaves out FST, which needs zlib.
foreach(part IN ITEMS base golden asm sim/lockstep sim/stimulus sim/suite sim/view tools/cc
                      tools/debug tools/run tools/course/cases po)
  add_subdirectory(${part})
endforeach()
foreach(hot IN ITEMS golden lockstep)
  target_compile_options(comet2_${hot} PRIVATE -O2)
endforeach()

# There is no dlopen, so the cores are linked in. The folder has Verilator's code for one of them.
function(comet2_linked_core name folder)
  string(MAKE_C_IDENTIFIER ${name} identifier)
  configure_file(${PROJECT_SOURCE_DIR}/apps/web/engine/platform/linked_core.cpp.in ${name}.cpp @ONLY)
  add_custom_command(OUTPUT ${name}.h DEPENDS ${folder}/Vcore.h VERBATIM
    COMMAND sed "/^class Verilated[A-Za-z]*.$/d" ${folder}/Vcore.h > ${name}.h)
  add_library(core_${name} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp ${name}.h)
  set_property(SOURCE ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp PROPERTY OBJECT_DEPENDS ${folder}/all.cpp)
  target_include_directories(core_${name} SYSTEM PRIVATE ${folder})
  target_compile_options(core_${name} PRIVATE -O2 -w)
  target_link_libraries(core_${name} PUBLIC comet2_verilated)
  set_property(GLOBAL APPEND PROPERTY COMET2_LINKED_CORES core_${name})
endfunction()

set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE NEVER)
find_package(verilator REQUIRED HINTS $ENV{VERILATOR_ROOT} /usr/local/share/verilator /usr/share/verilator)
add_subdirectory(sim/hdl/plugin)
add_subdirectory(apps/web)
