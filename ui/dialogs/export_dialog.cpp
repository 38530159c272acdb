#include "ui/dialogs/export_dialog.h"

#include <QGridLayout>
#include <QPushButton>
#include <QRadioButton>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/engine/narration.h"
#include "core/project/debugging.h"
#include "core/project/exports.h"
#include "core/sql/repair_script.h"
#include "ui/dialogs/file_choice.h"
#include "ui/theme/theme.h"
#include "ui/widgets/parts.h"

namespace zl {
namespace {

/// Why this may not be the table that the user means.
QString caveatFor(const Workspace& workspace, StepIndex cursor) {
  if (workspace.history.jobAt(cursor).isReplay) return say("This is the replay of a mistake, not your table.");
  if (cursor != workspace.history.lastStep() && !workspace.history.jobs.back().isReplay)
    return say("This is the table after \"%1\", not after the last job.", stepHeading(workspace.history, cursor));
  if (!workspace.staleDays.empty())
    return say("The correction for %1 is not in the table until you rerun.", *workspace.staleDays.begin());
  return {};
}

QStringList formatTitles() {
  QStringList titles;
  for (const FormatInfo& info : allFormats()) titles << say(info.title);
  return titles;
}

}  // namespace

struct ExportDialog::Request {
  What what;
  Format format;
  SharedWorkspace workspace;
  StepIndex cursor;
  std::shared_ptr<const RowList> shown;
  std::shared_ptr<const Audit> audit;
  Moment moment;
  DayRange days;
  Conversion conversion;
  bool repairsFirst;
  /// How many findings the table has that its rows come from, if that is known.
  std::size_t findingCount;

  Request prepared(Progress& progress) const {
    if (!repairsFirst) return *this;
    const Repair repair = repairTableAt(*workspace, cursor, {}, progress);
    Request request = *this;
    request.workspace = repair.workspace;
    request.cursor = repair.workspace->history.lastStep();
    request.findingCount = repair.unresolved.findings.size();
    return request;
  }

  RowStream stream() const {
    const Dataset& dataset = *workspace->dataset;
    const TableView table = workspace->history.tableAt(cursor);
    switch (what) {
      case Snapshot: return snapshotStream(dataset, table, moment);
      case Snapshots:
        if (days.empty()) throw UserError(say("The first day is after the last."));
        return snapshotsStream(dataset, table, days);
      case Table:
        return convertedStream(dataset, table, workspace->history.jobAt(cursor).through, conversion, isFolder(format));
      case Log: return logStream(dataset);
      case Findings: return findingsStream(dataset, audit);
      default: return shown->stream();
    }
  }

  std::optional<QString> doubledKeys(Progress& progress) const {
    const TableView table = workspace->history.tableAt(cursor);
    if (what == Snapshot) return describeDoubledKeys(*workspace->dataset, table, moment, progress);
    return what == Snapshots ? describeDoubledKeys(*workspace->dataset, table, days, progress) : std::nullopt;
  }
};

ExportDialog::ExportDialog(const AppState& state, std::shared_ptr<const RowList> shown, bool suggestsLog, Habits habits,
                           QWidget* parent)
    : QDialog(parent),
      workspace_(state.workspace()),
      cursor_(state.cursor()),
      shown_(std::move(shown)),
      audit_(state.hasFindings() && state.findingsAreCurrent() ? state.findings()->audit : nullptr),
      habits_(std::move(habits)),
      counting_(new TaskRunner(this)),
      day_(new DayEdit(say("Snapshot day"), habits_.asOf == state.asOf() ? habits_.day : state.asOf(),
                       workspace_->days())),
      time_(named(new QTimeEdit(QTime(23, 59, 59)), say("Snapshot time"))),
      firstDay_(new DayEdit(say("First day"), state.asOf() - 6, workspace_->days())),
      lastDay_(new DayEdit(say("Last day"), state.asOf(), workspace_->days())),
      layout_(choiceBox(say("Layout"), {say("monthly"), say("continuous")})),
      endDate_(choiceBox(say("End date"), {say("end date exclusive"), say("end date inclusive")})),
      openEnd_(named(new QLineEdit, say("Open end"))),
      repairFirst_(new QCheckBox(say("Correct the snapshot from the source, as Repair would"), this)),
      format_(choiceBox(say("Format"), formatTitles())),
      path_(named(new QLineEdit, say("File"))),
      count_(named(paragraph(), say("What will be written"))) {
  setWindowTitle(say("Export"));
  habits_.asOf = state.asOf();
  format_->setCurrentIndex(static_cast<int>(habits_.format));
  const bool mayBeWrong = state.hasFindings() || !state.findingsAreCurrent();
  repairFirst_->setChecked(mayBeWrong && state.job().kind == JobKind::Open && state.dataset().hasSource());
  repairFirst_->setVisible(repairFirst_->isChecked());
  auto* browse = new QPushButton(say("Browse…"));
  browse->setAutoDefault(false);
  path_->setMinimumWidth(px(400));
  count_->setMinimumHeight(px(76));
  count_->setAlignment(Qt::AlignTop);
  auto* target = new QGridLayout;
  target->setContentsMargins(0, px(10), 0, px(4));
  target->addWidget(plainLabel(say("Format")), 0, 0);
  target->addLayout(row({format_, nullptr}), 0, 1);
  target->addWidget(plainLabel(say("Save as")), 1, 0);
  target->addLayout(row({path_, browse}), 1, 1);
  QVBoxLayout* layout = column(this, {18, 16, 18, 14}, 8);
  layout->addLayout(choices(state));
  if (suggestsLog && !shown_) what_.button(Log)->setChecked(true);
  layout->addWidget(repairFirst_);
  layout->addLayout(target);
  layout->addWidget(count_);
  export_ = addDialogButtons(*this, *layout, say("Export"));

  connect(browse, &QPushButton::clicked, this, [this] {
    chooseOutput(this, path(), false, [this](const QString& chosen) {
      path_->setText(QDir::toNativeSeparators(chosen));
      path_->setModified(true);
    });
  });
  connect(&what_, &QButtonGroup::idClicked, this, &ExportDialog::describe);
  for (const DayEdit* day : {day_, firstDay_, lastDay_})
    connect(day, &QDateEdit::dateChanged, this, &ExportDialog::describe);
  for (const QComboBox* box : {layout_, endDate_, format_})
    connect(box, &QComboBox::currentIndexChanged, this, &ExportDialog::describe);
  connect(repairFirst_, &QCheckBox::toggled, this, &ExportDialog::describe);
  connect(time_, &QTimeEdit::timeChanged, this, &ExportDialog::describe);
  connect(format_, &QComboBox::activated, this, &ExportDialog::nameFile);
  connect(path_, &QLineEdit::textChanged, this, [this](const QString& text) {
    const std::optional<Format> named = formatOfPath(text.trimmed());
    if (named && !isFolder(*named) && what_.checkedId() != RepairSql)
      format_->setCurrentIndex(static_cast<int>(*named));
    updateButton();
  });
  connect(counting_, &TaskRunner::busyChanged, this, &ExportDialog::updateButton);
  connect(counting_, &TaskRunner::failed, this, [this](const QString& message) {
    count_->setText(message);
    isPossible_ = false;
    updateButton();
  });
  describe();
  tabInLayoutOrder(*this);
  path_->setFocus();
  path_->selectAll();
}

QLayout* ExportDialog::choices(const AppState& state) {
  const Conventions& conventions = state.dataset().conventions;
  time_->setDisplayFormat(QStringLiteral("HH:mm:ss"));
  layout_->setCurrentIndex(static_cast<int>(conventions.layout));
  endDate_->setCurrentIndex(static_cast<int>(conventions.endDate));
  openEnd_->setPlaceholderText(say("open end %1", conventions.markers.front().value_or("NULL")));
  openEnd_->setToolTip(plainTooltip(say("The end of an open row, or null")));
  openEnd_->setMinimumWidth(px(150));

  auto* grid = new QGridLayout;
  grid->setVerticalSpacing(px(6));
  grid->setColumnStretch(1, 1);
  const auto add = [&](What what, const QString& text, std::initializer_list<QWidget*> details) {
    auto* button = new QRadioButton(text);
    button->setMinimumHeight(px(26));
    what_.addButton(button, what);
    grid->addWidget(button, what, 0, 1, details.size() == 0 ? 2 : 1);
    if (details.size() > 0) grid->addLayout(row(details), what, 1);
  };
  add(Snapshot, say("The snapshot as of"), {day_, time_, nullptr});
  add(Snapshots, say("Each day's snapshot from"), {firstDay_, plainLabel(say("to")), lastDay_, nullptr});
  add(Table, say("The whole zipper table"), {layout_, endDate_, openEnd_});
  if (state.dataset().has(Role::Changes))
    add(Log, latestEdits(state.dataset()) ? say("The log, with your edits") : say("The log"), {});
  if (audit_) add(Findings, say("The findings"), {});
  if (shown_)
    add(Shown,
        shown_->firstDataColumn() > 0 ? say("The differences shown in the drawer")
                                      : say("The rows shown in the drawer"),
        {});
  if (workspace_->history.jobs.back().repair) add(RepairSql, say("The Hive SQL that applies the repair"), {});
  if (!conventions.isInstant()) time_->hide();
  if (conventions.isInstant()) layout_->hide();
  what_.button(shown_ ? Shown : Snapshot)->setChecked(true);
  return grid;
}

QString ExportDialog::path() const { return QFileInfo(path_->text().trimmed()).absoluteFilePath(); }

ExportDialog::Request ExportDialog::request() const {
  const QString openEnd = openEnd_->text().trimmed();
  // A time stands for the end of its second, as a day does for the end of the day.
  const Moment moment(day_->day(), (time_->time().msecsSinceStartOfDay() + std::int64_t{1000}) * 1000 - 1);
  return {static_cast<What>(what_.checkedId()),
          format(),
          workspace_,
          cursor_,
          shown_,
          audit_,
          moment,
          {firstDay_->day(), lastDay_->day()},
          {static_cast<Layout>(layout_->currentIndex()), static_cast<EndDate>(endDate_->currentIndex()),
           openEnd.isEmpty() ? std::nullopt : parseOpenEnd(openEnd)},
          writesSnapshots() && repairFirst_->isChecked(),
          audit_ ? audit_->findings.size() : 0};
}

Operations::Writer ExportDialog::writer() const {
  return [asked = request(), path = path()](Progress& progress) {
    const Request request = asked.prepared(progress);
    const Workspace& workspace = *request.workspace;
    const QStringList inputs = workspace.options.allPaths();
    refuseIfInput(path, inputs);
    QDir().mkpath(QFileInfo(QDir::cleanPath(path)).path());
    if (request.what != RepairSql)
      return rowsText(TableOutput(path, request.format, inputs)
                          .write(request.stream(), writeContextOf(workspace.options, progress)));
    OutputFile file(path, inputs);
    writeRepairScript(*workspace.dataset, workspace.history, workspace.history.jobs.back(), hiveDialect(),
                      SqlNames().table, file);
    return say("the repair's SQL");
  };
}

void ExportDialog::nameFile() {
  const int what = what_.checkedId();
  const QStringList names{
      "snapshot-" + toText(day_->day()), "snapshots", "user_link", "user_binlog", "findings", "rows", "repair"};
  const bool isOwn = path_->isModified();
  QString path = isOwn ? path_->text().trimmed() : QDir(habits_.folder).filePath(names[what]);
  if (isOwn && (formatOfPath(path) || path.endsWith(u".sql")))
    path.truncate(path.lastIndexOf(path.endsWith(u'/') ? u'/' : u'.'));
  const QString extension = what == RepairSql ? "sql" : infoOf(format()).extensions.value(0);
  path_->setText(QDir::toNativeSeparators(extension.isEmpty() ? path : path + u'.' + extension));
  path_->setModified(isOwn);
}

void ExportDialog::describe() {
  const int what = what_.checkedId();
  for (QWidget* detail : std::initializer_list<QWidget*>{day_, time_}) detail->setEnabled(what == Snapshot);
  for (QWidget* detail : {firstDay_, lastDay_}) detail->setEnabled(what == Snapshots);
  for (QWidget* detail : std::initializer_list<QWidget*>{layout_, endDate_, openEnd_})
    detail->setEnabled(what == Table);
  repairFirst_->setEnabled(writesSnapshots());
  for (QAbstractButton* choice : what_.buttons())
    choice->setFocusPolicy(choice->isChecked() ? Qt::StrongFocus : Qt::ClickFocus);
  format_->setEnabled(what != RepairSql);
  if (!path_->isModified()) nameFile();
  doubled_ = false;
  isPossible_ = true;
  if (what == RepairSql) {
    counting_->cancel();
    count_->setText(say("%1 The script backs those partitions up first, and replaces only the repaired ids.",
                        planSummary(workspace_->history, workspace_->history.jobs.back())));
    return updateButton();
  }
  count_->setText(say("Counting…"));
  struct Forecast {
    QStringList lines;
    std::optional<QString> doubled;
  };
  counting_->run(
      [asked = request()](Progress& progress) {
        const Request request = asked.prepared(progress);
        const std::size_t count = countRows(request.stream(), progress);
        if (request.format == Format::Workbook && count > mostSheetRows) throw UserError(tooManyForSheet(count));
        Forecast forecast{{say("%1 will be written.", rowsText(count))}, request.doubledKeys(progress)};
        if (forecast.doubled) {
          forecast.lines << say("Some ids appear more than once on one day. For the corrected rows, use Repair first.");
        } else if (request.what <= Table && request.findingCount > 0) {
          forecast.lines << say("They come from a table that still has %1.", findingsText(request.findingCount));
        }
        if (request.what != Log) forecast.lines << caveatFor(*request.workspace, request.cursor);
        return forecast;
      },
      [this](const Forecast& forecast) {
        doubled_ = forecast.doubled.has_value();
        count_->setToolTip(plainTooltip(forecast.doubled.value_or(QString())));
        count_->setText(forecast.lines.join(u'\n').trimmed());
        updateButton();
      });
}

void ExportDialog::updateButton() {
  const QFileInfo target(path());
  const bool toFolder = isFolder(format()) && what_.checkedId() != RepairSql;
  const bool replaces = toFolder ? target.isDir() && !QDir(path()).isEmpty() : target.isFile();
  if (doubled_) {
    export_->setText(replaces ? say("Replace, with duplicates") : say("Export with duplicates"));
  } else if (!QFileInfo(QDir::cleanPath(path())).dir().exists()) {
    export_->setText(say("Create the folder and export"));
  } else {
    export_->setText(replaces ? (toFolder ? say("Replace the folder") : say("Replace the file")) : say("Export"));
  }
  export_->setEnabled(isPossible_ && !path_->text().trimmed().isEmpty() && !counting_->progress());
}

}  // namespace zl
