#include "ui/import/import_page.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QMimeData>
#include <QShortcut>
#include <QStyle>
#include <QThread>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/io/write/output_file.h"
#include "core/project/load.h"
#include "ui/dialogs/file_choice.h"
#include "ui/theme/theme.h"
#include "ui/widgets/parts.h"

namespace zl {
namespace {

QString summaryOf(const Dataset& dataset) {
  QStringList parts{idsText(dataset.keyCount())};
  if (dataset.has(Role::Table)) parts << say("%1 in the table", rowsText(dataset.files.front()->entries.size()));
  if (dataset.has(Role::Changes)) parts << changesText(dataset.latest().changeCount);
  return (say("Ready: %1, for %2.", parts.join(", "), dataset.days()) + u' ' + dataset.zoneSummary()).trimmed();
}

}  // namespace

ImportPage::ImportPage(ScratchFolder& scratch)
    : scratch_(&scratch),
      recognising_(new TaskRunner(this)),
      previewing_(new TaskRunner(this)),
      checking_(new TaskRunner(this)),
      files_(new FileList),
      fileArea_(new QScrollArea),
      form_(new OptionForm),
      pages_(new QStackedWidget),
      about_(named(new ElidedLabel("muted"), say("About the file"))),
      logTables_(new LogTables),
      table_(new PreviewTable),
      report_(named(new QPlainTextEdit, say("Warnings"))),
      command_(named(new QLineEdit, say("Command line"))),
      open_(withRole(new QPushButton(say("Open")), "primary")) {
  command_->setReadOnly(true);
  command_->setFont(codeFont());
  auto* copy = named(new QPushButton(say("Copy")), say("Copy the command line"));
  auto* cancel = new QPushButton(say("Cancel"));
  auto* footer = withRole(new QWidget, "footer");
  QHBoxLayout* buttons =
      row({plainLabel(say("Command line"), "muted"), command_, copy, cancel, open_}, {14, 9, 14, 9}, 8);
  buttons->insertSpacing(3, px(28));
  footer->setLayout(buttons);
  QVBoxLayout* layout = column(this);
  layout->addLayout(row({sidePanel(), mainPanel()}, {}, 0), 1);
  layout->addWidget(footer);

  connect(copy, &QPushButton::clicked, this, [this] { QGuiApplication::clipboard()->setText(command_->text()); });
  connect(cancel, &QPushButton::clicked, this, &ImportPage::cancelled);
  connect(open_, &QPushButton::clicked, this, [this] {
    checking_->cancel();
    Q_EMIT openRequested(options_, std::exchange(checked_, nullptr));
  });
  new QShortcut(
      QKeySequence(Qt::CTRL | Qt::Key_Return), this, [this] { open_->click(); }, Qt::WidgetWithChildrenShortcut);
  connect(files_, &FileList::edited, this, &ImportPage::refresh);
  connect(files_, &FileList::currentChanged, this, &ImportPage::preview);
  connect(form_, &OptionForm::edited, this, &ImportPage::refresh);
  connect(table_, &PreviewTable::roleChosen, this, [this](std::size_t column, ColumnRole role) {
    form_->setOptions(withColumnRole(form_->options(), table_->preview(), column, role));
    refresh();
  });
  connect(logTables_, &LogTables::chosen, this, [this](const QString& names) {
    InputOptions options = form_->options();
    options.sourceTable = names.isEmpty() ? InputOptions::Text() : names;
    form_->setOptions(options);
    refresh();
  });
  connect(checking_, &TaskRunner::failed, this, [this](const QString& message) {
    report(message, "error");
    const NamedFiles& files = files_->files();
    const auto log = std::ranges::find(files, FileRole::Changes, &NamedFile::role);
    if (!message.contains(u"--source-table") || log == files.end() || files_->current()->role == FileRole::Changes)
      return;
    files_->setFiles(files, static_cast<std::size_t>(log - files.begin()));
    preview();
  });
}

QWidget* ImportPage::sidePanel() {
  const auto add = [this](const QStringList& paths) { addFiles(paths); };
  const auto action = [](const QString& text, const std::function<void()>& run) {
    return withRole(flatButton(text, run), "action");
  };
  fileArea_->setWidget(files_);
  fileArea_->setWidgetResizable(true);
  fileArea_->setFocusPolicy(Qt::NoFocus);
  fileArea_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  auto* side = withRole(new QWidget, "side");
  side->setFixedWidth(px(350));
  QVBoxLayout* layout = column(side, {0, 4, 1, 0});
  layout->addLayout(row({paneTitle(say("Files")), nullptr,
                         action(say("Add files…"), [=, this] { chooseInputs(this, say("Add files"), true, add); }),
                         action(say("Add a folder…"), [=, this] { chooseFolder(this, say("Add a folder"), add); }),
                         action(say("Paste"), [this] { paste(); })},
                        {14, 0, 8, 0}, 0));
  layout->addWidget(fileArea_);
  layout->addWidget(form_, 1);
  return side;
}

QWidget* ImportPage::mainPanel() {
  QLabel* hint =
      paragraph(say("Drop files or Hive folders here, or paste a query's output with Ctrl+V.\n\n"
                    "To watch a zipper table grow, give a log of changes, and the dimension as it was before.\n"
                    "To find what is wrong with one, give the table, and its log if you have it.\n\n"
                    "CSV and other delimited text, gzip, JSON Lines, Parquet, ORC, SQLite and .xlsx all open,\n"
                    "and so do MySQL's binary logs, and Canal, Maxwell and Debezium JSON."),
                "muted");
  hint->setAlignment(Qt::AlignCenter);
  hint->setMargin(px(24));
  report_->setReadOnly(true);
  report_->setTabChangesFocus(true);
  report_->setFixedHeight(px(104));
  report_->document()->setDocumentMargin(px(10));
  auto* filled = new QWidget;
  QVBoxLayout* layout = column(filled, {0, 4, 0, 0});
  layout->addLayout(row({paneTitle(say("Preview")), about_, nullptr}, {14, 0, 10, 0}, 10));
  layout->addLayout(row({logTables_}, {11, 0, 0, 0}));
  layout->addLayout(row({table_}, {11, 0, 0, 0}), 1);
  layout->addWidget(report_);
  pages_->addWidget(hint);
  pages_->addWidget(filled);
  return withRole(pages_, "pane");
}

void ImportPage::start(const InputOptions& options) {
  recognising_->cancel();
  form_->setOptions(options);
  files_->setFiles(filesOf(options), 0);
  refresh();
}

void ImportPage::addFiles(const QStringList& paths) {
  recognising_->run([paths, options = options_](Progress&) { return recogniseFiles(paths, options); },
                    [this](const NamedFiles& added) {
                      NamedFiles all = files_->files();
                      const std::size_t first = all.size();
                      for (const NamedFile& file : added) {
                        if (std::ranges::count(all, file.path, &NamedFile::path) == 0) all.push_back(file);
                      }
                      files_->setFiles(all, first);
                      refresh();
                    });
}

void ImportPage::paste() {
  const QMimeData* copied = QGuiApplication::clipboard()->mimeData();
  if (!copied) return;
  if (const QStringList paths = localPathsIn(*copied); !paths.isEmpty()) return addFiles(paths);
  if (copied->text().trimmed().isEmpty()) return;
  const QString path = scratch_->newPath(QStringLiteral("pasted-%1.txt").arg(options_.allPaths().size() + 1));
  try {
    OutputFile file(path, {});
    // The mark keeps it UTF-8 whatever encoding the other files are given.
    file.write("\xEF\xBB\xBF" + copied->text().toStdString());
    file.commit();
    addFiles({path});
  } catch (const UserError& error) {
    pages_->setCurrentIndex(1);
    report(error.message(), "error");
  }
}

void ImportPage::keyPressEvent(QKeyEvent* event) {
  const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
  if (isEnter && !qobject_cast<QAbstractButton*>(focusWidget())) return open_->click();
  QWidget::keyPressEvent(event);
}

void ImportPage::hideEvent(QHideEvent* event) {
  if (event->spontaneous()) return;
  checking_->cancel();
  releaseInBackground(std::exchange(checked_, nullptr));
}

void ImportPage::refresh() {
  constexpr std::size_t mostInView = 5;
  const NamedFiles& files = files_->files();
  fileArea_->setFixedHeight(px(32) * static_cast<int>(std::min(files.size(), mostInView)) +
                            (files.empty() ? 0 : px(4)));
  pages_->setCurrentIndex(files.empty() ? 0 : 1);
  tabInLayoutOrder(*this);
  checking_->cancel();
  releaseInBackground(std::exchange(checked_, nullptr));
  form_->showFound(nullptr);
  command_->clear();
  report({}, "");
  open_->setEnabled(!files.empty());
  try {
    options_ = withFiles(form_->options(), files);
    if (!files.empty()) check();
  } catch (const UserError& error) {
    report(error.message(), "error");
  }
  preview();
}

void ImportPage::preview() {
  const NamedFile* file = files_->current();
  if (!file) return previewing_->cancel();
  previewing_->run(
      [options = options_, chosen = *file](Progress& progress) { return previewFile(options, chosen, progress); },
      [this, chosen = *file](FilePreview preview) {
        const QString name = QFileInfo(chosen.path).fileName();
        const std::size_t columns = chosen.role == FileRole::Schema ? preview.rows.size() : preview.columns.size();
        about_->setText(preview.columns.empty() ? preview.problem
                                                : say("%1 is %2, with %3 columns.", name, preview.format, columns));
        if (preview.columns.empty() && !preview.tables.empty())
          about_->setText(say("%1 has changes to these tables.", name));
        logTables_->list(preview.tables);
        table_->show(std::move(preview), chosen.role);
      });
}

void ImportPage::check() {
  command_->setText((options_.table ? "zipperlab-cli audit " : "zipperlab-cli build ") + commandLineOf(options_));
  command_->setCursorPosition(0);
  report(say("Reading every row…"), "");
  checking_->run(
      [options = options_](Progress& progress) {
        // Reading it all may take every core, so it waits to see whether the user types on.
        QThread::msleep(120);
        progress.stopIfCancelled();
        return std::make_shared<Dataset>(loadDataset(options, progress));
      },
      [this](std::shared_ptr<Dataset> dataset) {
        const QStringList notices = dataset->allNotices();
        report((QStringList(summaryOf(*dataset)) + notices).join(u'\n'), notices.isEmpty() ? "done" : "notice");
        form_->showFound(dataset.get());
        checked_ = std::move(dataset);
      });
}

void ImportPage::report(const QString& text, const char* tone) {
  const bool isError = std::string_view(tone) == "error";
  QString shown = text;
  // The list shows where each file is, and a long path would push the reason out of sight.
  for (const NamedFile& file : files_->files()) {
    if (QFileInfo(file.path).isAbsolute()) shown.replace(file.path, QFileInfo(QDir::cleanPath(file.path)).fileName());
  }
  if (isError && text.contains(u"--schema"))
    shown += u'\n' + say("To give a CREATE TABLE, copy it and click Paste, or add it as a file.");
  if (const QString fields = form_->pointAt(isError ? text : QString()); !fields.isEmpty()) shown += u'\n' + fields;
  report_->setPlainText(shown);
  report_->setProperty("tone", QLatin1String(tone));
  report_->style()->polish(report_);
  if (isError) open_->setEnabled(false);
}

}  // namespace zl
