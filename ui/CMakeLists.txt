sources_in(sources .)
add_library(zipperlab_ui STATIC ${sources})
target_link_libraries(zipperlab_ui PUBLIC zipperlab_core Qt6::Widgets PRIVATE Qt6::Charts Qt6::Svg)
set_target_properties(zipperlab_ui PROPERTIES AUTOMOC ON)
target_precompile_headers(zipperlab_ui PRIVATE
  <QApplication> <QBoxLayout> <QDialog> <QHeaderView> <QLabel> <QListWidget> <QMenu> <QPainter> <QPushButton>
  <QStackedWidget> <QTableView> <QThreadPool> <QTimeZone> <QTimer> <QToolButton> <QtEvents> <mutex> <set> <span>)

file(GLOB_RECURSE resources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/*)
qt_add_resources(zipperlab_ui resources PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${resources})

find_program(LRELEASE lrelease HINTS ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_BINS} REQUIRED)
set(chinese ${PROJECT_SOURCE_DIR}/translations/zh_CN.po)
add_custom_command(OUTPUT zh_CN.qm COMMAND ${LRELEASE} -silent ${chinese} -qm zh_CN.qm DEPENDS ${chinese})
qt_add_resources(zipperlab_ui translations PREFIX /translations BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${CMAKE_CURRENT_BINARY_DIR}/zh_CN.qm)
