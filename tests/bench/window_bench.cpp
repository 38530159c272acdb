// Times the real window on FOLDER/dimension.csv and FOLDER/binlog.csv. Each action includes its repaint.
#include <QApplication>
#include <QElapsedTimer>
#include <QLineEdit>
#include <QProgressBar>
#include <QScrollBar>
#include <QTemporaryDir>
#include <QTest>
#include <cstdio>
#include <random>

#include "core/project/file/project_file.h"
#include "core/sql/console/console.h"
#include "ui/shell/main_window.h"
#include "ui/theme/theme.h"

namespace zl {
namespace {

double millisecondsOf(const std::function<void()>& action) {
  QElapsedTimer clock;
  clock.start();
  action();
  // Once for the layouts that the action disturbed, and once for the painting that they ask for.
  QApplication::processEvents();
  QApplication::processEvents();
  return static_cast<double>(clock.nsecsElapsed()) / 1e6;
}

/// 0 except on Linux.
qlonglong peakMegabytes() {
  QFile status("/proc/self/status");
  status.open(QIODevice::ReadOnly);
  return QString::fromLatin1(status.readAll()).section("VmHWM:", 1).simplified().section(u' ', 0, 0).toLongLong() *
         1024 / 1'000'000;
}

class Bench {
 public:
  explicit Bench(const QString& folder) {
    options_.dimension = folder + "/dimension.csv";
    options_.changes << folder + "/binlog.csv";
    window_.show();
    window_.activateWindow();
  }

  /// Whether every floor holds. A brief run leaves out what needs room for a second copy of the data.
  bool run(bool isBrief) {
    cancel();
    open();
    if (!window_.state().isOpen()) return false;
    step();
    scrollAndZoom();
    query();
    std::printf("peak memory %lld MB\n", peakMegabytes());
    if (isBrief) return holds_;
    saveAndReopen();
    chartAndEdit();
    return holds_;
  }

 private:
  void report(const char* what, std::vector<double> times, double share, std::optional<double> floor = {}) {
    std::ranges::sort(times);
    const double judged = times[static_cast<std::size_t>(static_cast<double>(times.size() - 1) * share)];
    std::printf("%-28s n=%-5zu median %8.1f ms   %3.0f%% within %8.1f ms", what, times.size(), times[times.size() / 2],
                share * 100, judged);
    if (floor) std::printf("   floor %5.0f ms  %s", *floor, judged <= *floor ? "ok" : "MISSED");
    std::puts("");
    std::fflush(stdout);
    holds_ = holds_ && judged <= floor.value_or(judged);
  }

  void waitUntilIdle() {
    while (TaskRunner::anyBusy(window_)) QTest::qWait(1);
  }

  void cancel() {
    window_.operations().open(options_);
    auto* bar = window_.findChild<QProgressBar*>();
    if (!QTest::qWaitFor([&] { return bar->isVisible(); }, 1000)) {
      std::puts("The open was over before it showed progress, so Cancel was not tried.");
      return;
    }
    const double time = millisecondsOf([&] {
      QTest::mouseClick(bar->parentWidget()->findChild<QPushButton*>(), Qt::LeftButton);
      // The runner has one thread, so this finishes only when the cancelled work has stopped.
      window_.operations().runner().run([](Progress&) { return 0; }, [](int) {});
      waitUntilIdle();
    });
    holds_ = holds_ && !window_.state().isOpen();
    report("cancel, until work stops", {time}, 1, 200);
  }

  void open() {
    std::vector<double> gaps;
    QElapsedTimer sinceTick;
    QTimer ticker;
    QObject::connect(&ticker, &QTimer::timeout, [&] { gaps.push_back(static_cast<double>(sinceTick.restart())); });
    sinceTick.start();
    ticker.start(1);
    const double time = millisecondsOf([&] {
      window_.operations().open(options_);
      while (window_.operations().runner().progress()) QTest::qWait(1);
    });
    report("open", {time}, 1, 3000);
    report("then rows and audit", {millisecondsOf([&] { waitUntilIdle(); })}, 1);
    gaps.push_back(static_cast<double>(sinceTick.elapsed()));
    report("window stall while opening", gaps, 1, 100);
  }

  void step() {
    const StepIndex count = std::min<StepIndex>(700, window_.state().history().lastStep());
    window_.state().seek(window_.state().history().lastStep() - count);
    window_.workbench().reveal(window_.workbench().step());
    std::vector<double> forwards;
    std::vector<double> back;
    const auto press = [&](Qt::Key key) { return millisecondsOf([&] { QTest::keyClick(&window_, key); }); };
    for (StepIndex step = 0; step < count; ++step) forwards.push_back(press(Qt::Key_F5));
    holds_ = holds_ && window_.state().atEnd();
    for (std::size_t step = 0; step < forwards.size(); ++step) back.push_back(press(Qt::Key_F4));
    report("step forwards", forwards, 1, 50);
    report("step back", back, 1, 50);
    window_.player().runToEnd();
  }

  void scrollAndZoom() {
    TimelineView& timeline = window_.workbench().timeline();
    std::vector<double> frames;
    for (int frame = 0; frame < 2000; ++frame) {
      const bool zooms = frame % 2 == 0;
      const QPointF pointer(200 + below(600), 100);
      QWheelEvent wheel(pointer, pointer, {}, {0, zooms && frame % 48 < 24 ? 120 : -120}, {},
                        zooms ? Qt::ControlModifier : Qt::NoModifier, Qt::NoScrollPhase, false);
      frames.push_back(millisecondsOf([&] {
        if (frame % 10 == 1) timeline.verticalScrollBar()->setValue(below(timeline.verticalScrollBar()->maximum() + 1));
        QApplication::sendEvent(timeline.viewport(), &wheel);
      }));
    }
    report("scroll and zoom frames", frames, 0.99, 16);
  }

  void query() {
    AppState& state = window_.state();
    const DayRange days = state.workspace()->days();
    waitUntilIdle();
    std::vector<double> moves;
    std::vector<double> finds;
    std::vector<double> searches;
    std::vector<double> jumps;
    for (int turn = 0; turn < 10; ++turn) {
      const QString id = state.dataset().keyText(below(static_cast<int>(state.dataset().keyCount())));
      finds.push_back(millisecondsOf([&] {
        window_.toolBar().findChild<QLineEdit*>()->setText(id);
        while (!state.selection() || state.dataset().keyText(state.selection()->key) != id) QTest::qWait(1);
      }));
      searches.push_back(finds.back() + millisecondsOf([&] { waitUntilIdle(); }));
    }
    state.setFilter({});
    for (int turn = 0; turn < 100; ++turn)
      moves.push_back(millisecondsOf([&] { state.setAsOf(days.first + below(days.last - days.first + 1)); }));
    report("move the as-of line", moves, 1, 200);
    report("find an id", finds, 1, 200);
    report("and all that have that text", searches, 1);
    const std::vector<JobRun>& jobs = state.history().jobs;
    for (int turn = 0; turn < 100; ++turn)
      jumps.push_back(millisecondsOf([&] { state.seek(jobs[below(static_cast<int>(jobs.size()))].lastStep); }));
    report("jump to a day", jumps, 1, 200);
    window_.player().runToEnd();
  }

  void saveAndReopen() {
    const QTemporaryDir folder;
    const QString path = folder.filePath("bench.zlab");
    const Project project{window_.state().workspace(), window_.state().cursor()};
    Progress progress;
    report("save a project", {millisecondsOf([&] { saveProject(project, path, progress); })}, 1);
    SharedWorkspace reopened;
    report("open that project", {millisecondsOf([&] { reopened = openProject(path, progress).workspace; })}, 1);
    for (const QString sql : {"SELECT * FROM user_link WHERE id = 7", "SELECT count(*) FROM user_link"})
      report(qPrintable(sql.right(26)), {millisecondsOf([&] { runQuery(*reopened, project.cursor, sql, progress); })},
             1);
  }

  void chartAndEdit() {
    waitUntilIdle();
    const auto timeUntilIdle = [&](const std::function<void()>& start) {
      return millisecondsOf([&] {
        start();
        waitUntilIdle();
      });
    };
    report("first chart", {timeUntilIdle([&] { window_.workbench().reveal(window_.workbench().charts()); })}, 1, 1000);
    window_.workbench().reveal(window_.workbench().step());
    const AppState& state = window_.state();
    const LogEdit edit{{}, suggestChange(state.dataset(), std::nullopt, state.asOf())};
    report("edit the log, and audit", {timeUntilIdle([&] { window_.operations().edit(edit); })}, 1);
    report("undo that, and audit", {timeUntilIdle([&] { window_.operations().undo(); })}, 1);
  }

  int below(int limit) { return static_cast<int>(random_() % static_cast<unsigned>(limit)); }

  MainWindow window_;
  InputOptions options_;
  std::mt19937 random_{1};
  bool holds_ = true;
};

}  // namespace
}  // namespace zl

int main(int argc, char** argv) {
  const QApplication application(argc, argv);
  if (QApplication::arguments().size() < 2) {
    std::puts("usage: window_bench [-platform offscreen] [--brief] FOLDER");
    return 2;
  }
  QApplication::setOrganizationName(QStringLiteral("ZipperLabBench"));
  zl::applyTheme(false);
  return zl::Bench(QApplication::arguments().last()).run(QApplication::arguments().contains("--brief")) ? 0 : 1;
}
