# The target `solver`: solver.js, solver.worker.js and solver.wasm.

# compat/ has the page's own forms of these.
foreach(library support notation)
  get_target_property(sources ${library} SOURCES)
  list(FILTER sources EXCLUDE REGEX "/(encoding|parallel)\\.cpp$")
  set_target_properties(${library} PROPERTIES SOURCES "${sources}")
endforeach()

file(GLOB own CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.cpp ${CMAKE_CURRENT_LIST_DIR}/compat/*.cpp)
add_executable(solver ${own})
set_target_properties(solver PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
# The native build answers for warnings in the libraries, but it never sees this folder.
target_compile_options(solver PRIVATE -O1 $<$<BOOL:${RETROPROOF_WERROR}>:-Werror>)
target_link_libraries(solver PRIVATE notation)

target_precompile_headers(board PRIVATE ${CMAKE_CURRENT_LIST_DIR}/compat/prelude.h)
foreach(target support conditions forward retro proofgames problem notation solver)
  target_precompile_headers(${target} REUSE_FROM board)
endforeach()
# CMake counts the precompiled header among the objects that go first to the linker.
get_target_property(objects problem INTERFACE_LINK_OPTIONS)
list(TRANSFORM objects REPLACE ".+" "$<FILTER:\\0,EXCLUDE,pch$>")
set_target_properties(problem PROPERTIES INTERFACE_LINK_OPTIONS "${objects}")

# Debian's Emscripten looks for its JavaScript parser only where Debian's own Node.js does.
set_target_properties(solver PROPERTIES CXX_LINKER_LAUNCHER "env;NODE_PATH=/usr/share/nodejs")
# An overflow of a stack would go unnoticed, so each is twice that of a native thread.
target_link_options(solver PRIVATE -O1 -pthread -fwasm-exceptions --no-entry
  -Wno-pthreads-mem-growth -Wl,--wrap=clock_gettime
  -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sFILESYSTEM=0 -sASSERTIONS=0
  -sWASM_BIGINT -sDYNAMIC_EXECUTION=0 -sALLOW_TABLE_GROWTH -sALLOW_MEMORY_GROWTH
  -sTOTAL_STACK=16MB -sDEFAULT_PTHREAD_STACK_SIZE=16MB -sINITIAL_MEMORY=32MB -sMAXIMUM_MEMORY=2GB
  -sPTHREAD_POOL_SIZE=Module.helpers -sEXPORTED_FUNCTIONS=_retroproof_ask,_malloc,_free
  -sEXPORTED_RUNTIME_METHODS=addFunction,allocateUTF8,UTF8ToString,removeRunDependency)

# The names of the functions are a third of the file.
find_program(WASM_STRIP NAMES llvm-strip-14 llvm-strip NO_CMAKE_FIND_ROOT_PATH)
if(WASM_STRIP)
  add_custom_command(TARGET solver POST_BUILD COMMAND ${WASM_STRIP} --strip-all solver.wasm)
endif()
