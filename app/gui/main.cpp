#include <QApplication>
#include <QBuffer>
#include <QDir>
#include <QFileInfo>
#include <QScreen>
#include <QSettings>
#include <QTimer>
#include <cstdio>

#include "app/options.h"
#include "core/base/error.h"
#include "core/base/words.h"
#include "core/project/recognise.h"
#include "ui/shell/main_window.h"
#include "ui/theme/language.h"
#include "ui/theme/theme.h"

namespace zl {
namespace {

struct Launch {
  InputOptions inputs;
  QStringList files;
  std::optional<QString> sample, at, asOf, screenshot, theme, language, lesson;
  bool showsImport = false;
  bool showsModel = false;

  void declare(Options options) {
    options.values("files", "PATH", "Files whose roles are recognised from their columns", files);
    options.value("--sample", "users|rerun|broken|shop", "Open a sample", sample);
    options.value("--lesson", "NUMBER|FILE", "Start one of the lessons, from 1, or your own", lesson);
    options.value("--language", "en|zh_CN", "The window's language (default: the last chosen, or the system's)",
                  language);
    options.value("--at", "DAY[:STEP]", "Stop after that day's job, or after its numbered step", at);
    options.value("--as-of", "DAY", "Put the as-of line on this day", asOf);
    options.value("--theme", "light|dark", "The colours (default: the last used, or the desktop's)", theme);
    options.value("--screenshot", "FILE.png", "Save the window's picture and exit; needs no display", screenshot);
    options.flag("--import", "Show the inputs on the import page before opening them", showsImport);
    options.flag("--model", "Start in the Model view", showsModel);
    options.inputs(inputs);
  }
};

int fail(const QString& message) {
  std::fputs((message + u'\n').toUtf8().constData(), stderr);
  return exitBadInput;
}

/// The archive also runs on a system with no fonts and no keyboard layouts, without whose folder Qt fails on Wayland.
void useBundledData() {
  const QDir bundled(QFileInfo(QFileInfo("/proc/self/exe").canonicalFilePath()).path() + "/../share/zipperlab");
  if (!bundled.exists("fonts.conf")) return;
  qputenv("FONTCONFIG_FILE", QFile::encodeName(bundled.filePath("fonts.conf")));
  qputenv("XKB_CONFIG_EXTRA_PATH", QFile::encodeName(bundled.path()));
}

bool wantsDark(const Launch& launch) {
  if (!launch.theme)
    return !launch.screenshot &&
           QSettings().value("dark", QApplication::palette().window().color().lightness() < 128).toBool();
  if (*launch.theme != u"light" && *launch.theme != u"dark") throw UserError(say("--theme: give light or dark."));
  return *launch.theme == u"dark";
}

QString languageOf(const Launch& launch) {
  const QString chosen = launch.screenshot ? QString() : QSettings().value("language").toString();
  if (!launch.language) return languages().contains(chosen) ? chosen : systemLanguage();
  if (!languages().contains(*launch.language)) throw UserError(say("--language: give en or zh_CN."));
  return *launch.language;
}

void openInputs(const Launch& launch, MainWindow& window) {
  if (launch.lesson)
    return window.guide().start(
        shippedLessons().value(launch.lesson->toInt() - 1, QFileInfo(*launch.lesson).absoluteFilePath()));
  if (const std::optional<Day> day = parseDayOption("as-of", launch.asOf)) {
    QObject::connect(
        &window.operations(), &Operations::opened, &window, [&window, day] { window.state().setAsOf(day); },
        Qt::SingleShotConnection);
  }
  if (launch.showsModel) return window.showModel();
  if (launch.showsImport) return window.askToOpen(launch.inputs);
  if (!launch.inputs.allPaths().isEmpty()) return window.operations().open(launch.inputs, launch.at);
  // A picture of some step, with no inputs, can only mean the first sample.
  if (!launch.sample && !launch.at) return;
  for (const Sample& sample : samples()) {
    if (sample.name == launch.sample.value_or(sample.name)) return window.openSample(sample, launch.at);
  }
  throw UserError(say("--sample: there is no such sample. See --help for their names."));
}

int saveScreenshot(MainWindow& window, const QString& path, const QStringList& inputs) {
  OutputFile file(path, inputs);
  std::optional<QString> failure;
  QTimer waiting;
  QObject::connect(&window.operations(), &Operations::failed, &waiting,
                   [&](const QString& message) { failure = message; });
  QObject::connect(&window.operations(), &Operations::openFailed, &waiting,
                   [&](const InputOptions&, const QString& message) { failure = message; });
  // A pane that has just been laid out fills itself on a later turn of the event loop.
  constexpr int turnsToSettle = 4;
  int idleTurns = 0;
  QObject::connect(&waiting, &QTimer::timeout, [&] {
    idleTurns = TaskRunner::anyBusy(window) ? 0 : idleTurns + 1;
    if (idleTurns == turnsToSettle) QApplication::exit();
  });
  waiting.start(5);
  QApplication::exec();
  if (failure) return fail(*failure);
  QBuffer png;
  window.grab().save(&png, "PNG");
  file.write({png.data().constData(), static_cast<std::size_t>(png.size())});
  file.commit();
  return exitDone;
}

}  // namespace
}  // namespace zl

int main(int argc, char** argv) {
  using namespace zl;
  Launch launch;
  if (const auto status = parseCommandLine(argc, argv, "zipperlab", "Shows a zipper table and steps through its jobs.",
                                           [&](Options options) { launch.declare(options); })) {
    return *status;
  }
  if (launch.screenshot) qputenv("QT_QPA_PLATFORM", "offscreen");
  useBundledData();
  int ownArguments = 1;
  const QApplication application(ownArguments, argv);
  QApplication::setOrganizationName(QStringLiteral("ZipperLab"));
  QApplication::setApplicationName(QStringLiteral("ZipperLab"));
  QApplication::setDesktopFileName(QStringLiteral("org.zipperlab.ZipperLab"));
  try {
    setLanguage(languageOf(launch));
    if (launch.files.value(0).endsWith(u".lesson", Qt::CaseInsensitive)) launch.lesson = launch.files.takeFirst();
    if (isProjectName(launch.files.value(0))) launch.inputs.project = launch.files.takeFirst();
    if (!launch.files.isEmpty()) launch.inputs = withRecognisedFiles(launch.inputs, launch.files);
    applyTheme(wantsDark(launch));
    MainWindow window;
    const QSize room = window.screen()->availableSize();
    if (!launch.screenshot && (room.width() <= window.width() || room.height() <= window.height() + px(40))) {
      window.resize(window.size().boundedTo(room));
      window.setWindowState(Qt::WindowMaximized);
    }
    openInputs(launch, window);
    window.show();
    if (!launch.screenshot) window.keeper().offerRecovery();
    return launch.screenshot ? saveScreenshot(window, *launch.screenshot, launch.inputs.allPaths())
                             : QApplication::exec();
  } catch (const UserError& error) {
    return fail(error.message());
  }
}
