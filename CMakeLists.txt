cmake_minimum_required(VERSION 3.22)
project(retroproof VERSION 0.2.0 LANGUAGES CXX)

option(RETROPROOF_NATIVE "Use this processor's instructions (BMI2, AVX2)" ON)
option(RETROPROOF_SANITIZE "Build with ASan, UBSan and assertions" OFF)
option(RETROPROOF_WERROR "Treat warnings as errors" OFF)
option(RETROPROOF_FUZZ "Build the libFuzzer targets (needs Clang)" OFF)
option(RETROPROOF_TESTS "Build the tests and benchmarks" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR})
if(NOT CMAKE_BUILD_TYPE AND NOT RETROPROOF_SANITIZE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

add_compile_options(-Wall -Wextra -Wpedantic -Wno-missing-field-initializers -fopenmp-simd)
if(RETROPROOF_WERROR)
  add_compile_options(-Werror)
endif()
if(RETROPROOF_NATIVE AND NOT EMSCRIPTEN)
  include(CheckCXXCompilerFlag)
  check_cxx_compiler_flag(-march=native HAVE_MARCH_NATIVE)
  if(HAVE_MARCH_NATIVE)
    add_compile_options(-march=native)
  endif()
endif()
if(RETROPROOF_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()
if(RETROPROOF_SANITIZE)
  # UBSan's checks on pointers nearly double the time to compile, and ASan catches most of the same.
  add_compile_options(-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all
    -fno-sanitize=null,alignment,vptr,object-size,pointer-overflow,nonnull-attribute)
  add_link_options(-fsanitize=address,undefined)
endif()

if(EMSCRIPTEN)
  include(web/solver/dependencies.cmake)
else()
  find_package(Threads REQUIRED)
  find_package(Boost 1.74 REQUIRED)
  find_package(cereal 1.3 REQUIRED)
  find_package(fmt 8 REQUIRED)
  find_package(nlohmann_json 3.9 REQUIRED)
  find_package(CLI11 2 REQUIRED)
  find_package(SQLiteCpp REQUIRED)
  find_package(yaml-cpp 0.7 REQUIRED)
endif()

# One library a folder, from every source in it. Includes are written from the project's root.
function(retroproof_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/(main|allocator)\\.cpp$")
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(${name} PUBLIC ${ARGN})
endfunction()

retroproof_library(board)
retroproof_library(support board Threads::Threads cereal::cereal)
retroproof_library(conditions support)
retroproof_library(forward conditions Boost::headers)
retroproof_library(retro forward)
retroproof_library(proofgames retro)
retroproof_library(problem proofgames)
retroproof_library(notation problem fmt::fmt nlohmann_json::nlohmann_json yaml-cpp uchardet)
retroproof_library(app notation CLI11::CLI11 SQLiteCpp)
retroproof_library(api notation)
target_include_directories(api PUBLIC include)

# Stored results are keyed by a hash of the program's sources.
set(hashed)
foreach(folder board support conditions forward retro proofgames problem notation app)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${folder}/*.cpp ${folder}/*.h)
  list(APPEND hashed ${sources})
endforeach()
add_custom_command(OUTPUT solver_version.cpp
  COMMAND ${CMAKE_COMMAND} -DVERSION=${PROJECT_VERSION} "-DSOURCES=${hashed}"
          -DOUTPUT=${CMAKE_BINARY_DIR}/solver_version.cpp -P cmake/solver_version.cmake
  DEPENDS ${hashed} cmake/solver_version.cmake WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} VERBATIM)
target_sources(notation PRIVATE ${CMAKE_BINARY_DIR}/solver_version.cpp)

# Reading and printing take no time worth having, and compile much sooner with less optimisation.
foreach(library problem notation app api)
  target_compile_options(${library} PRIVATE $<IF:$<BOOL:${RETROPROOF_SANITIZE}>,-O0,-O1>)
endforeach()

# Of an inline function the linker keeps the first copy that it meets, which must be a fast one.
foreach(library proofgames retro forward conditions support board)
  target_link_options(problem INTERFACE $<TARGET_OBJECTS:${library}>)
endforeach()

# These are many short files on the same heavy headers, so each folder compiles as one.
foreach(library conditions forward retro proofgames problem notation app)
  set_target_properties(${library} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${library} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    # Each unit that handles JSON costs seconds before its first line, so small folders join others.
    string(REGEX REPLACE "^(exports|stored)$" write group ${group})
    string(REGEX REPLACE "^(batch|nightly)$" app group ${group})
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endforeach()
set_source_files_properties(forward/changes/mobility.cpp ${CMAKE_BINARY_DIR}/solver_version.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(EMSCRIPTEN)
  include(web/solver/module.cmake)
  return()
endif()

add_executable(retroproof app/main.cpp)
target_link_libraries(retroproof PRIVATE app)
if(NOT RETROPROOF_SANITIZE)
  target_sources(retroproof PRIVATE app/allocator.cpp)
  include(cmake/install.cmake)
endif()

# fuzz/NAME.cpp is the program fuzz_NAME.
if(RETROPROOF_FUZZ)
  file(GLOB fuzzers CONFIGURE_DEPENDS fuzz/*.cpp)
  foreach(source IN LISTS fuzzers)
    get_filename_component(name ${source} NAME_WE)
    add_executable(fuzz_${name} ${source})
    target_link_libraries(fuzz_${name} PRIVATE app -fsanitize=fuzzer)
  endforeach()
endif()

if(NOT RETROPROOF_TESTS)
  return()
endif()

# bench/NAME.cpp, with any bench/NAME/, is the program bench_NAME.
file(GLOB benchmarks CONFIGURE_DEPENDS bench/*.cpp)
if(RETROPROOF_SANITIZE)
  set(benchmarks)
endif()
foreach(source IN LISTS benchmarks)
  get_filename_component(name ${source} NAME_WE)
  add_executable(bench_${name} ${source})
  file(GLOB parts CONFIGURE_DEPENDS bench/${name}/*.cpp)
  target_sources(bench_${name} PRIVATE ${parts})
  target_link_libraries(bench_${name} PRIVATE notation proofgames)
  target_compile_options(bench_${name} PRIVATE -O1)
endforeach()

find_package(Catch2 2 REQUIRED)
enable_testing()
add_library(test_main OBJECT tests/support/main.cpp)
target_link_libraries(test_main PUBLIC Catch2::Catch2)
target_compile_options(test_main PRIVATE -O0 -fno-sanitize=all)

# tests/FOLDER/ is the program test_FOLDER, and each file in it is one test for CTest.
# The files of a folder compile as one, so their private names must differ.
file(GLOB_RECURSE tests CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/tests tests/*.cpp)
list(FILTER tests EXCLUDE REGEX "^support/")
foreach(source IN LISTS tests)
  string(REGEX REPLACE "/.*" "" folder ${source})
  get_filename_component(name ${source} NAME_WE)
  if(NOT TARGET test_${folder})
    add_executable(test_${folder})
    target_link_libraries(test_${folder} PRIVATE test_main notation proofgames)
    # The tests of the upper folders do no searching of their own.
    target_compile_options(test_${folder} PRIVATE
      $<IF:$<IN_LIST:${folder},app$<SEMICOLON>notation$<SEMICOLON>problem$<SEMICOLON>board>,-O0,-O1>)
    set_target_properties(test_${folder} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    target_compile_definitions(test_${folder} PRIVATE RETROPROOF_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  endif()
  target_sources(test_${folder} PRIVATE tests/${source})
  add_test(NAME ${folder}/${name}
    COMMAND test_${folder} --filenames-as-tags --warn NoTests "[#${name}]")
endforeach()
if(TARGET test_app)
  target_link_libraries(test_app PRIVATE app api)
endif()

# tests/system/NAME.sh drives the program itself. Under the sanitizers it would only be slower.
if(NOT RETROPROOF_SANITIZE)
  foreach(name kills slurm page packages)
    add_test(NAME system/${name}
      COMMAND ${PROJECT_SOURCE_DIR}/tests/system/${name}.sh $<TARGET_FILE:retroproof>)
    set_tests_properties(system/${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
  endforeach()
endif()
