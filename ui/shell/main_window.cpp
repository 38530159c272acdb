#include "ui/shell/main_window.h"

#include <QDropEvent>
#include <QFileInfo>
#include <QMenu>
#include <QMimeData>
#include <QStatusBar>
#include <numeric>

#include "core/base/error.h"
#include "core/base/words.h"
#include "ui/dialogs/export_dialog.h"
#include "ui/dialogs/file_choice.h"
#include "ui/dialogs/present.h"
#include "ui/dialogs/rerun_dialog.h"
#include "ui/shell/commands.h"
#include "ui/start/recent_inputs.h"
#include "ui/theme/theme.h"

namespace zl {
namespace {

using Tone = MessageBar::Tone;

}  // namespace

MainWindow::MainWindow()
    : state_(new AppState(this)),
      operations_(new Operations(*state_, this)),
      auditor_(new Auditor(*state_, this)),
      player_(new Player(*state_, this)),
      toolBar_(new ToolBar(*state_)),
      messages_(new MessageBar(operations_->runner())),
      pages_(new QStackedWidget),
      start_(new StartPage),
      import_(new ImportPage),
      workbench_(new Workbench(*state_, *auditor_)),
      status_(named(new ElidedLabel("muted"), say("Status"))) {
  setWindowIcon(icon(QStringLiteral("zipperlab")));
  setAcceptDrops(true);
  setMinimumSize(960, 600);
  resize(1366, 768);
  pages_->addWidget(start_);
  pages_->addWidget(import_);
  pages_->addWidget(workbench_);
  setCentralWidget(new QWidget);
  QVBoxLayout* layout = column(centralWidget());
  layout->addWidget(toolBar_);
  layout->addWidget(messages_);
  layout->addWidget(pages_, 1);
  status_->setFont(smallFont());
  status_->setContentsMargins(px(10), 0, 0, 0);
  statusBar()->addWidget(status_, 1);
  QToolButton* change = flatButton(say("Change conventions…"), [this] { askToOpen(state_->workspace()->options); });
  change->setFont(smallFont());
  statusBar()->addPermanentWidget(change);
  statusBar()->setSizeGripEnabled(false);
  addCommands(*this, *pages_);
  showStartPage(true);

  connect(start_, &StartPage::sampleChosen, this, [this](const Sample& sample) { openSample(sample); });
  connect(start_, &StartPage::recentChosen, this, [this](const InputOptions& options) { operations_->open(options); });
  connect(start_, &StartPage::openRequested, this, [this] { askToOpen(); });
  connect(import_, &ImportPage::cancelled, this, [this] { showStartPage(!state_->isOpen()); });
  connect(import_, &ImportPage::openRequested, this,
          [this](const InputOptions& options, const std::shared_ptr<Dataset>& dataset) {
            operations_->open(options, dataset);
          });
  connect(&workbench_->rows(), &RowsPage::exportRequested, this, &MainWindow::askToExport);
  connect(&workbench_->compare(), &ComparePage::exportRequested, this, &MainWindow::askToExport);
  connect(&workbench_->compare(), &ComparePage::correctionRequested, this,
          [this] { askForCorrection(QCursor::pos()); });
  connect(&workbench_->compare(), &ComparePage::rerunRequested, this, &MainWindow::askToRerun);
  connect(state_, &AppState::workspaceChanged, this, &MainWindow::updateStatus);
  connect(state_, &AppState::cursorChanged, this, &MainWindow::updateStatus);
  reportOutcomes();
}

void MainWindow::reportOutcomes() {
  connect(operations_, &Operations::opened, this, &MainWindow::showOpened);
  connect(operations_, &Operations::failed, this,
          [this](const QString& message) { messages_->tell(Tone::Error, message); });
  connect(operations_, &Operations::exported, this,
          [this](const QString& message) { messages_->tell(Tone::Done, message); });
  connect(operations_, &Operations::openFailed, this, [this](const InputOptions& options, const QString& message) {
    messages_->tell(Tone::Error, message, say("Change files or options…"), [this, options] { askToOpen(options); });
  });
  connect(operations_, &Operations::correctionLoaded, this, [this] {
    workbench_->compare().showLogs();
    workbench_->reveal(workbench_->compare());
    const std::vector<Edition>& editions = state_->dataset().editions;
    if (editions.back().notices != editions[editions.size() - 2].notices) tellNotices(editions.back().notices);
  });
  connect(operations_, &Operations::rerunReady, this, [this] {
    workbench_->reveal(workbench_->step());
    player_->play();
  });
  connect(state_, &AppState::cursorChanged, this, [this, shown = std::weak_ptr<const Workspace>()]() mutable {
    const bool rerunJustEnded =
        state_->atEnd() && state_->job().run > 0 && !state_->job().isReplay && shown.lock() != state_->workspace();
    if (!rerunJustEnded) return;
    shown = state_->workspace();
    if (state_->job().repair) {
      messages_->tell(Tone::Done,
                      say("The repair is applied. Your files are unchanged: export the table, a snapshot or the SQL."),
                      say("Export…"), [this] { askToExport(); });
      return workbench_->reveal(workbench_->findings());
    }
    workbench_->reveal(workbench_->compare());
  });
  connect(operations_, &Operations::mistakeMade, this, [this] {
    if (!state_->job().isReplay) return;
    messages_->tell(Tone::Notice,
                    say("This is a replay of %1, stopped where it first goes wrong. Step on to see the damage spread.",
                        state_->workspace()->mistakes),
                    say("Back to my table"), [this] {
                      operations_->undoRun();
                      workbench_->reveal(workbench_->findings());
                    });
  });
}

void MainWindow::openSample(const Sample& sample, const std::optional<QString>& at) {
  correctionToLoad_ = sample.startsCorrected ? sampleCorrection(sample.options) : std::nullopt;
  operations_->open(sample.options, at ? at : sample.startAt);
}

void MainWindow::showOpened() {
  const InputOptions& options = state_->workspace()->options;
  if (!import_->holdsPasted(options)) rememberInputs(options);
  showStartPage(false);
  workbench_->timeline().setFocus();
  tellNotices(state_->dataset().allNotices());
  const std::optional<QString> correction = std::exchange(correctionToLoad_, std::nullopt);
  if (correction && correction == sampleCorrection(options)) operations_->loadCorrection({*correction});
}

void MainWindow::tellNotices(const QStringList& notices) {
  if (!notices.isEmpty()) messages_->tell(Tone::Notice, notices.join(u'\n'));
}

void MainWindow::showPage(QWidget* page) {
  player_->pause();
  pages_->setCurrentWidget(page);
  toolBar_->setVisible(page == workbench_);
  statusBar()->setVisible(page == workbench_);
}

void MainWindow::setDark(bool dark) {
  applyTheme(dark);
  // Panes that keep colours in their items draw them again.
  if (state_->isOpen()) Q_EMIT state_->cursorChanged(state_->cursor());
}

void MainWindow::updateStatus() {
  const Dataset& dataset = state_->dataset();
  QStringList names;
  for (const QString& path : state_->workspace()->options.paths()) names << QFileInfo(QDir::cleanPath(path)).fileName();
  setWindowTitle(say("%1 – ZipperLab", names.join(", ")));
  const std::vector<std::uint32_t>& sizes = state_->partitionSizes();
  status_->setText(say("user_link · %1 · key %2 · %3 · %4 in the log", dataset.conventions.summary(),
                       dataset.schema.keyName(), rowsText(std::accumulate(sizes.begin(), sizes.end(), std::size_t{0})),
                       changesText(state_->workspace()->editionAt(state_->cursor()).changeCount)));
  if (const Mistakes& mistakes = state_->workspace()->mistakes; !mistakes.empty())
    status_->setText(say("Mistake: %1 · %2", mistakes, status_->text()));
}

void MainWindow::askToOpen(const InputOptions& options) {
  messages_->hide();
  showPage(import_);
  import_->start(options);
}

void MainWindow::paste() {
  if (pages_->currentWidget() != import_) askToReopen();
  import_->paste();
}

void MainWindow::askToReopen() {
  const bool ownFiles = state_->isOpen() && !state_->workspace()->options.paths().front().startsWith(u":/");
  askToOpen(ownFiles ? state_->workspace()->options : InputOptions());
}

void MainWindow::askForCorrection(QPoint where) {
  const auto chooseFile = [this] {
    chooseInputs(this, say("Corrected log"), true,
                 [this](const QStringList& paths) { operations_->loadCorrection(paths); });
  };
  const std::optional<QString> shipped = sampleCorrection(state_->workspace()->options);
  if (!shipped) return chooseFile();
  auto* menu = new QMenu(this);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  menu->addAction(say("The sample's corrected log"), [this, path = *shipped] { operations_->loadCorrection({path}); });
  menu->addAction(say("A file…"), chooseFile);
  menu->popup(where);
}

void MainWindow::askToRerun() {
  player_->pause();
  present(new RerunDialog(*state_, this), [this](const RerunDialog& dialog) { operations_->rerun(dialog.day()); });
}

void MainWindow::askToExport(std::shared_ptr<const RowList> shown) {
  // Whoever exports while a rerun or a repair is playing wants its result.
  if (player_->isPlaying() && state_->history().jobs.back().run > 0 && !shown)
    state_->seek(state_->history().lastStep());
  player_->pause();
  present(new ExportDialog(*state_, std::move(shown), this),
          [this](const ExportDialog& dialog) { operations_->exportTo(dialog.path(), dialog.writer()); });
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  if (!localPathsIn(*event->mimeData()).isEmpty()) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
  const QStringList paths = localPathsIn(*event->mimeData());
  if (pages_->currentWidget() == import_) return import_->addFiles(paths);
  operations_->runner().run([paths](Progress&) { return recogniseFiles(paths, {}); },
                            [this](const NamedFiles& files) { openDropped(files); });
}

void MainWindow::openDropped(const NamedFiles& dropped) {
  const auto count = [&](FileRole role) {
    return static_cast<std::size_t>(std::ranges::count(dropped, role, &NamedFile::role));
  };
  const bool isOpen = showsWorkbench();
  QStringList paths;
  for (const NamedFile& file : dropped) paths << file.path;
  if (count(FileRole::Changes) == dropped.size() && isOpen && state_->dataset().has(Role::Changes)) {
    return messages_->tell(Tone::Notice, say("Is this a correction of the open log? To open it by itself, use Open."),
                           say("Load as a corrected log"), [this, paths] { operations_->loadCorrection(paths); });
  }
  const bool joinsTable = isOpen && count(FileRole::Table) == 0 && !state_->dataset().hasSource();
  const InputOptions base = joinsTable ? state_->workspace()->options : InputOptions();
  const bool isComplete = count(FileRole::Changes) + count(FileRole::Table) > 0;
  if (isComplete && std::max({count(FileRole::Table), count(FileRole::Dimension),
                              count(FileRole::Schema) + (base.schema ? 1 : 0)}) < 2)
    return operations_->open(withFiles(base, concatenated<NamedFiles>({filesOf(base), dropped})));
  askToOpen(base);
  import_->addFiles(paths);
}

}  // namespace zl
