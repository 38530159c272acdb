find_package(CLI11 REQUIRED)

add_library(zipperlab_options STATIC options.cpp options.h help_files.cpp help_files.h)
target_compile_definitions(zipperlab_options PRIVATE ZIPPERLAB_RELEASED="${ZIPPERLAB_RELEASED}")
target_link_libraries(zipperlab_options PUBLIC zipperlab_core PRIVATE CLI11::CLI11)

sources_in(sources cli)
add_executable(zipperlab-cli ${sources})
target_link_libraries(zipperlab-cli PRIVATE zipperlab_options)
target_precompile_headers(zipperlab-cli PRIVATE <QStringList> <QTimeZone> <functional> <memory> <mutex> <set> <span>)

add_executable(zipperlab gui/main.cpp)
target_link_libraries(zipperlab PRIVATE zipperlab_options zipperlab_ui)
