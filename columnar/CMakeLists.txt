# Parquet and ORC, from the Apache Arrow that installer/arrow.sh fetches. Without it, all else still builds.
set(ZIPPERLAB_ARROW ${PROJECT_SOURCE_DIR}/build/arrow CACHE PATH "A prefix that has Arrow, Parquet and ORC")
# As a prefix path it would also offer its own zlib, Abseil and others to the rest of the build.
find_package(Arrow QUIET CONFIG PATHS ${ZIPPERLAB_ARROW}/lib/cmake/Arrow NO_DEFAULT_PATH)
find_package(Parquet QUIET CONFIG PATHS ${ZIPPERLAB_ARROW}/lib/cmake/Parquet NO_DEFAULT_PATH)
find_library(ORC_LIBRARY orc PATHS ${ZIPPERLAB_ARROW}/lib NO_DEFAULT_PATH)
if(NOT Parquet_FOUND OR NOT ORC_LIBRARY)
  message(WARNING "Arrow was not found, so Parquet and ORC are left out. See docs/development.md.")
  return()
endif()

sources_in(sources .)
add_library(zipperlab_columnar MODULE ${sources})
target_link_libraries(zipperlab_columnar PRIVATE Parquet::parquet_shared ${ORC_LIBRARY})
set_target_properties(zipperlab_columnar PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${private_libraries} CXX_VISIBILITY_PRESET hidden)

# Arrow needs newer releases of these than the system has, and a process can load only one of each. The programs look
# in their private folder first.
foreach(library libstdc++.so.6 libgcc_s.so.1 libcrypto.so.3)
  if(EXISTS ${ZIPPERLAB_ARROW}/lib/${library})
    file(REAL_PATH ${ZIPPERLAB_ARROW}/lib/${library} original)
    configure_file(${original} ${PROJECT_BINARY_DIR}/${private_libraries}/${library} COPYONLY)
  endif()
endforeach()
