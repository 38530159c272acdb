#include "ui/shell/main_window.h"

#include <QFileInfo>
#include <QKeyEvent>
#include <QMenuBar>
#include <QScreen>
#include <QStatusBar>
#include <QTimer>
#include <numeric>

#include "core/base/words.h"
#include "ui/dialogs/change_dialog.h"
#include "ui/dialogs/present.h"
#include "ui/lessons/lesson_panel.h"
#include "ui/shell/commands.h"
#include "ui/shell/model_actions.h"
#include "ui/shell/outcomes.h"
#include "ui/start/recent_inputs.h"
#include "ui/theme/language.h"
#include "ui/theme/theme.h"

namespace zl {

MainWindow::MainWindow()
    : state_(new AppState(this)),
      operations_(new Operations(*state_, this)),
      auditor_(new Auditor(*state_, this)),
      player_(new Player(*state_, this)),
      guide_(new LessonGuide(*state_, *operations_, this)) {
  setWindowIcon(icon(QStringLiteral("zipperlab")));
  setAcceptDrops(true);
  setMinimumSize(960, 600);
  resize(1366, 768);
  keeper_ = new ProjectKeeper(*this);
  build();
  showStartPage(true);

  connect(state_, &AppState::workspaceChanged, this, &MainWindow::updateStatus);
  connect(state_, &AppState::cursorChanged, this, &MainWindow::updateStatus);
  connect(state_, &AppState::editRequested, operations_, &Operations::edit);
  connect(state_, &AppState::editProposed, this, [this](const LogEdit& edit) {
    player_->pause();
    present(new ChangeDialog(state_->dataset(), edit, this),
            [this](const ChangeDialog& dialog) { operations_->edit(dialog.edit()); });
  });
  connect(operations_, &Operations::opened, this, &MainWindow::showOpened);
  connect(guide_, &LessonGuide::finished, this, [this] { showStartPage(true); });
  connect(guide_, &LessonGuide::changed, this, &MainWindow::showLessonPage);
  reportOutcomes(*this);
}

// The panes go first, since they use the state.
MainWindow::~MainWindow() { delete centralWidget(); }

void MainWindow::build() {
  toolBar_ = new ToolBar(*state_);
  messages_ = new MessageBar(operations_->runner());
  pages_ = new QStackedWidget;
  start_ = new StartPage;
  import_ = new ImportPage(scratch_);
  model_ = new ModelPage(drafts_);
  workbench_ = new Workbench(*state_, *auditor_);
  pages_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);
  pages_->addWidget(start_);
  pages_->addWidget(import_);
  pages_->addWidget(workbench_);
  pages_->addWidget(model_);
  setCentralWidget(new QWidget);
  QVBoxLayout* layout = column(centralWidget());
  layout->addWidget(toolBar_);
  layout->addWidget(messages_);
  layout->addLayout(row({new LessonPanel(*guide_), pages_}, {}, 0), 1);

  status_ = named(new ElidedLabel("muted"), say("Status"));
  status_->setFont(smallFont());
  status_->setContentsMargins(px(10), 0, 0, 0);
  statusBar()->addWidget(status_, 1);
  QToolButton* change = flatButton(say("Change conventions…"), [this] { askToOpen(state_->workspace()->options); });
  change->setFont(smallFont());
  statusBar()->addPermanentWidget(change);
  statusBar()->setSizeGripEnabled(false);
  commands_ = new Commands(*this, centralWidget());

  connect(start_, &StartPage::sampleChosen, this, [this](const Sample& sample) { openSample(sample); });
  connect(start_, &StartPage::inputsChosen, this, [this](const InputOptions& options) { operations_->open(options); });
  connect(start_, &StartPage::lessonChosen, guide_, &LessonGuide::start);
  connectModelPage(*model_, *this);
  connect(start_, &StartPage::modelRequested, this, &MainWindow::showModel);
  connect(start_, &StartPage::openRequested, this, [this] { askToOpen(); });
  connect(start_, &StartPage::ownLessonRequested, this, &MainWindow::askForLesson);
  connect(start_, &StartPage::generationRequested, this, &MainWindow::askToGenerate);
  connect(import_, &ImportPage::cancelled, this, [this] { showStartPage(!state_->isOpen()); });
  connect(import_, &ImportPage::openRequested, this,
          [this](const InputOptions& options, const std::shared_ptr<Dataset>& dataset) {
            operations_->open(options, dataset);
          });
  connect(&workbench_->rows(), &RowsPage::exportRequested, this, &MainWindow::askToExport);
  connect(&workbench_->console(), &ConsolePage::exportRequested, this, &MainWindow::askToExportResult);
  connect(&workbench_->compare(), &ComparePage::exportRequested, this, &MainWindow::askToExport);
  connect(&workbench_->compare(), &ComparePage::correctionRequested, this,
          [this] { askForCorrection(QCursor::pos()); });
  connect(&workbench_->compare(), &ComparePage::rerunRequested, this, &MainWindow::askToRerun);
}

void MainWindow::rebuildAfter(const std::function<void()>& change) {
  // The menu that asked for this is among what goes.
  QTimer::singleShot(0, this, [this, change] {
    const int page = pages_->currentIndex();
    QJsonObject view;
    if (state_->isOpen()) workbench_->remember(view);
    const InputOptions importing = import_->options();
    delete centralWidget();
    delete menuBar();
    delete statusBar();
    change();
    build();
    if (state_->isOpen()) state_->announce();
    workbench_->recall(view);
    showPage(pages_->widget(page));
    if (pages_->currentWidget() == import_) import_->start(importing);
    if (showsWorkbench()) workbench_->timeline().setFocus();
    if (guide_->isActive()) return guide_->repeat();
    if (pages_->currentWidget() == model_) model_->edit();
  });
}

void MainWindow::showLessonPage() {
  workbench_->pointAt(guide_->isActive() && state_->isOpen() ? std::optional(guide_->page().pane) : std::nullopt);
  if (!guide_->isActive()) {
    if (pages_->currentWidget() == model_) model_->edit();
    return;
  }
  setWindowTitle(say("%1 – ZipperLab", guide_->lesson().title.in(language())));
  const LessonPage& page = guide_->page();
  if (page.model && page.pane == Pane::Model) {
    showPage(model_);
    model_->present(*page.model, page.select.text, guide_->hidesResults());
  } else if (!showsWorkbench()) {
    showPage(workbench_);
    workbench_->timeline().setFocus();
  }
}

void MainWindow::showModel() {
  guide_->leave();
  messages_->hide();
  showPage(model_);
  model_->edit();
  model_->setFocus();
}

void MainWindow::speak(const QString& name) {
  if (name != language()) rebuildAfter([name] { setLanguage(name); });
}

void MainWindow::setPresenting(bool presenting) {
  if (std::exchange(isPresenting_, presenting) == presenting) return;
  rebuildAfter([this, presenting] {
    // As large as leaves room for the smallest layout that works.
    const QSizeF room = screen()->size();
    setTextScale(presenting ? std::max(1.1, std::min(room.width() / 1000, room.height() / 580)) : 1);
    setWindowState(windowState().setFlag(Qt::WindowFullScreen, presenting));
  });
}

// Qt lets Enter press a button only in a dialog.
void MainWindow::keyPressEvent(QKeyEvent* event) {
  auto* button = qobject_cast<QAbstractButton*>(focusWidget());
  if (button && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)) return button->click();
  QMainWindow::keyPressEvent(event);
}

void MainWindow::closeEvent(QCloseEvent* event) {
  event->setAccepted(!operations_->hasUnsavedWork());
  if (!event->isAccepted()) operations_->afterWorkIsSafe([this] { close(); });
}

void MainWindow::openSample(const Sample& sample, const std::optional<QString>& at) {
  correctionToLoad_ = sample.startsCorrected ? sampleCorrection(sample.options) : std::nullopt;
  operations_->open(sample.options, at ? at : sample.startAt);
}

void MainWindow::showOpened() {
  const InputOptions& options = state_->workspace()->options;
  if (!options.project && !scratch_.holdsAny(options.allPaths())) rememberInputs(options);
  exportHabits_.asOf.reset();
  showStartPage(false);
  workbench_->timeline().setFocus();
  tellNotices(state_->dataset().allNotices());
  const std::optional<QString> correction = std::exchange(correctionToLoad_, std::nullopt);
  if (correction && correction == sampleCorrection(options)) operations_->loadCorrection({*correction});
}

void MainWindow::tellNotices(const QStringList& notices) {
  if (!notices.isEmpty()) messages_->tell(MessageBar::Tone::Notice, notices.join(u'\n'));
}

void MainWindow::showPage(QWidget* page) {
  player_->pause();
  pages_->setCurrentWidget(page);
  if (page == start_ || page == import_) guide_->leave();
  toolBar_->setVisible(page == workbench_);
  statusBar()->setVisible(page == workbench_ && !isPresenting_);
  commands_->enable();
}

void MainWindow::setDark(bool dark) {
  applyTheme(dark);
  // Panes that keep colours in their items draw them again.
  if (state_->isOpen()) Q_EMIT state_->cursorChanged(state_->cursor());
}

void MainWindow::updateStatus() {
  const Dataset& dataset = state_->dataset();
  QStringList names;
  const InputOptions& options = state_->workspace()->options;
  for (const QString& path : options.project ? QStringList(*options.project) : options.paths())
    names << QFileInfo(QDir::cleanPath(path)).fileName();
  if (!guide_->isActive()) setWindowTitle(say("%1 – ZipperLab", names.join(", ")));
  const std::vector<std::uint32_t>& sizes = state_->partitionSizes();
  status_->setText(say("user_link · %1 · key %2 · %3 · %4 in the log", dataset.conventions.summary(),
                       dataset.schema.keyName(), rowsText(std::accumulate(sizes.begin(), sizes.end(), std::size_t{0})),
                       changesText(state_->workspace()->editionAt(state_->cursor()).changeCount)));
  if (const QString zone = dataset.zone(); !zone.isEmpty()) {
    status_->setText(
        say("%1 · days in %2, %3 on another day in UTC", status_->text(), zone, dataset.latest().changesOffUtcDay));
  }
  if (const Mistakes& mistakes = state_->workspace()->mistakes; !mistakes.empty())
    status_->setText(say("Mistake: %1 · %2", mistakes, status_->text()));
}

void MainWindow::askToOpen(const InputOptions& options) {
  messages_->hide();
  showPage(import_);
  InputOptions files = options;
  files.project.reset();
  import_->start(files);
}

void MainWindow::paste() {
  if (pages_->currentWidget() != import_) askToReopen();
  import_->paste();
}

void MainWindow::askToReopen() {
  const bool ownFiles = state_->isOpen() && !state_->workspace()->options.paths().value(0).startsWith(u":/");
  askToOpen(ownFiles ? state_->workspace()->options : InputOptions());
}

}  // namespace zl
