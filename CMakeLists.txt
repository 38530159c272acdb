cmake_minimum_required(VERSION 3.25)
project(ZipperLab VERSION 0.1.0 LANGUAGES CXX)

option(ZIPPERLAB_TESTS "Build the tests and benchmarks" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Widgets Svg)

include_directories(${PROJECT_SOURCE_DIR})
add_compile_definitions(QT_NO_KEYWORDS QT_DISABLE_DEPRECATED_BEFORE=0x060400 ZIPPERLAB_VERSION="${PROJECT_VERSION}")
if(MSVC)
  add_compile_options(/W4 /utf-8)
else()
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers)
endif()

# Lists a target's sources: every .cpp and .h file below the given folders.
function(sources_in variable)
  list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE sources)
  list(TRANSFORM ARGN APPEND "/*.h" OUTPUT_VARIABLE headers)
  file(GLOB_RECURSE found CONFIGURE_DEPENDS ${sources} ${headers})
  set(${variable} ${found} PARENT_SCOPE)
endfunction()

add_subdirectory(core)
add_subdirectory(ui)
add_subdirectory(app)
if(ZIPPERLAB_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
