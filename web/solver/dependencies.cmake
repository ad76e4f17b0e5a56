# In place of find_package under Emscripten. The libraries that are used consist of headers, which
# are borrowed from the host without the rest of its include folder.
set(borrowed ${CMAKE_BINARY_DIR}/borrowed)
file(MAKE_DIRECTORY ${borrowed})
foreach(header boost/version.hpp fmt/core.h nlohmann/json.hpp utf8cpp/utf8.h range/v3/algorithm.hpp
               cereal/cereal.hpp concepts/concepts.hpp meta/meta.hpp std/detail/associated_types.hpp)
  string(REGEX REPLACE "/.*" "" folder ${header})
  find_path(HOST_INCLUDE_${folder} ${header} PATHS /usr/include /usr/local/include
    NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  file(CREATE_LINK ${HOST_INCLUDE_${folder}}/${folder} ${borrowed}/${folder} SYMBOLIC)
endforeach()
include_directories(SYSTEM ${borrowed} ${borrowed}/utf8cpp ${CMAKE_CURRENT_LIST_DIR}/compat)

foreach(name Threads::Threads Boost::headers fmt::fmt nlohmann_json::nlohmann_json yaml-cpp
             cereal::cereal CLI11::CLI11 SQLiteCpp uchardet)
  add_library(${name} INTERFACE IMPORTED)
endforeach()

set(CMAKE_CXX_FLAGS_RELEASE "-O3 -DNDEBUG")
add_compile_options(-pthread -fwasm-exceptions -msimd128 -mbulk-memory -msign-ext
  -mnontrapping-fptoint -Wno-error -Wno-unknown-pragmas -Wno-unused-parameter)
