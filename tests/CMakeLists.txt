find_package(GTest REQUIRED)
find_package(Qt6 REQUIRED COMPONENTS Test)
include(GoogleTest)

# Tests wait on compiling more than on running.
if(NOT MSVC)
  add_compile_options(-O0)
endif()

sources_in(sources support core cli)
add_executable(core_tests ${sources})
target_link_libraries(core_tests PRIVATE zipperlab_core GTest::gmock SQLite::SQLite3 TBB::tbb ZLIB::ZLIB PkgConfig::Highway PkgConfig::Workbooks)
target_compile_definitions(core_tests PRIVATE CLI_PATH="$<TARGET_FILE:zipperlab-cli>" WINDOW_PATH="$<TARGET_FILE:zipperlab>" SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_precompile_headers(core_tests PRIVATE <gmock/gmock.h> <QStringList> <QTemporaryDir> <QTimeZone> <random>)
add_dependencies(core_tests zipperlab-cli zipperlab)
gtest_discover_tests(core_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)

sources_in(sources ui)
add_executable(window_tests ${sources})
target_link_libraries(window_tests PRIVATE zipperlab_ui GTest::gmock Qt6::Test)
target_compile_definitions(window_tests PRIVATE WINDOW_PATH="$<TARGET_FILE:zipperlab>" SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_precompile_headers(window_tests PRIVATE <gmock/gmock.h> <QMainWindow> <QTableView> <QTest> <QToolButton>)
add_dependencies(window_tests zipperlab)
gtest_discover_tests(window_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)

add_executable(window_bench bench/window_bench.cpp)
target_link_libraries(window_bench PRIVATE zipperlab_ui Qt6::Test)

add_test(NAME Translations.AreFinished COMMAND ${PROJECT_SOURCE_DIR}/translations/update.sh --check)

# What only other presets link is at least compiled in every build.
option(ZIPPERLAB_FUZZERS "Link the fuzzers, which needs Clang" OFF)
if(ZIPPERLAB_FUZZERS)
  add_executable(fuzz fuzz/fuzz.cpp)
  target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
else()
  add_library(fuzz OBJECT fuzz/fuzz.cpp threads/plain_threads.cpp)
endif()
target_link_libraries(fuzz PRIVATE zipperlab_core fmt::fmt SQLite::SQLite3 PkgConfig::Workbooks PkgConfig::xxHash)
target_compile_definitions(fuzz PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
