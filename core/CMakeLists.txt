find_package(absl REQUIRED)
find_package(fmt REQUIRED)
find_package(simdjson REQUIRED)
find_package(TBB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(Highway REQUIRED IMPORTED_TARGET GLOBAL libhwy libhwy-contrib)
pkg_check_modules(xxHash REQUIRED IMPORTED_TARGET libxxhash)

sources_in(sources .)
add_library(zipperlab_core STATIC ${sources})
target_link_libraries(zipperlab_core
  PUBLIC Qt6::Core
  PRIVATE absl::flat_hash_map absl::inlined_vector fmt::fmt simdjson::simdjson TBB::tbb PkgConfig::Highway PkgConfig::xxHash)
target_precompile_headers(zipperlab_core PRIVATE <QStringList> <algorithm> <functional> <map> <memory> <mutex> <set> <span>)
