# CPack reads this once for each package.
list(GET CPACK_INSTALL_CMAKE_PROJECTS 0 build)
set(extra runtime)
if(CPACK_GENERATOR STREQUAL DEB)
  set(extra debian)
endif()
set(CPACK_INSTALL_CMAKE_PROJECTS "${build};ZipperLab;programs;/;${build};ZipperLab;${extra};/")
