#include "ui/dialogs/export_dialog.h"

#include <QDir>
#include <QFileInfo>
#include <QRadioButton>

#include "core/base/words.h"
#include "core/engine/narration.h"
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

}  // namespace

ExportDialog::ExportDialog(const AppState& state, std::shared_ptr<const RowList> shown, QWidget* parent)
    : QDialog(parent),
      workspace_(state.workspace()),
      cursor_(state.cursor()),
      shown_(std::move(shown)),
      counting_(new TaskRunner(this)),
      day_(new DayEdit(say("Snapshot day"), state.asOf(), workspace_->days())),
      path_(named(new QLineEdit, say("File"))),
      count_(named(paragraph(), say("What will be written"))) {
  setWindowTitle(say("Export"));
  QVBoxLayout* layout = column(this, {18, 16, 18, 14}, 8);
  const auto choice = [&](What what, const QString& text) {
    auto* button = new QRadioButton(text);
    what_.addButton(button, what);
    return button;
  };
  layout->addLayout(row({choice(Snapshot, say("The snapshot as of")), day_, nullptr}));
  layout->addWidget(choice(Table, say("The whole zipper table")));
  if (workspace_->history.jobs.back().repair)
    layout->addWidget(choice(RepairSql, say("The Hive SQL that applies the repair")));
  if (shown_) layout->addWidget(choice(Shown, say("The rows shown in the drawer")));
  what_.button(shown_ ? Shown : Snapshot)->setChecked(true);

  auto* browse = new QPushButton(say("Browse…"));
  browse->setAutoDefault(false);
  path_->setMinimumWidth(px(400));
  layout->addLayout(row({plainLabel(say("File")), path_, browse}, {0, 6, 0, 4}));
  count_->setMinimumHeight(px(96));
  count_->setAlignment(Qt::AlignTop);
  layout->addWidget(count_);
  export_ = addDialogButtons(*this, *layout, say("Export"));
  connect(browse, &QPushButton::clicked, this, [this] {
    chooseOutput(this, path(), false, [this](const QString& chosen) {
      path_->setText(QDir::toNativeSeparators(chosen));
      path_->setModified(true);
    });
  });
  connect(&what_, &QButtonGroup::idClicked, this, &ExportDialog::describe);
  connect(day_, &QDateEdit::dateChanged, this, &ExportDialog::describe);
  connect(path_, &QLineEdit::textChanged, this, &ExportDialog::updateButton);
  connect(counting_, &TaskRunner::busyChanged, this, &ExportDialog::updateButton);
  connect(counting_, &TaskRunner::failed, count_, &QLabel::setText);
  describe();
  path_->setFocus();
  path_->selectAll();
}

QString ExportDialog::path() const { return QFileInfo(path_->text().trimmed()).absoluteFilePath(); }

Operations::Writer ExportDialog::writer() const {
  return [what = what_.checkedId(), workspace = workspace_, cursor = cursor_, shown = shown_, day = day_->day(),
          path = path()](OutputFile& file, Progress& progress) {
    const Dataset& dataset = *workspace->dataset;
    const History& history = workspace->history;
    if (what == RepairSql) {
      writeRepairScript(dataset, history, history.jobs.back(), hiveDialect(), file);
      return say("the repair's SQL");
    }
    const TableView table = history.tableAt(cursor);
    const RowStream rows = what == Shown
                               ? shown->stream()
                               : (what == Table ? tableStream(dataset, table) : snapshotStream(dataset, table, day));
    return rowsText(writeCsv(rows, csvStyleFor(path, textOptionsOf(workspace->options)), file, progress));
  };
}

void ExportDialog::describe() {
  const int what = what_.checkedId();
  const Day day = day_->day();
  day_->setEnabled(what == Snapshot);
  if (!path_->isModified()) {
    const QStringList names{QStringLiteral("snapshot-%1.csv").arg(toText(day)), "user_link.csv", "rows.csv",
                            "repair.sql"};
    path_->setText(QDir::toNativeSeparators(QDir::current().filePath(names[what])));
  }
  if (what == RepairSql) {
    counting_->cancel();
    doubled_ = false;
    count_->setText(say("%1 The script backs those partitions up first, and replaces only the repaired ids.",
                        planSummary(workspace_->history, workspace_->history.jobs.back())));
    return updateButton();
  }
  count_->setText(say("Counting…"));
  counting_->run(
      [what, day, workspace = workspace_, cursor = cursor_, shown = shown_](Progress& progress) {
        const History& history = workspace->history;
        const std::vector<std::uint32_t> sizes = history.partitionSizes(cursor);
        std::size_t count = what == Shown ? shown->rows().size() : 0;
        for (PartitionId partition = 0; what != Shown && partition < sizes.size(); ++partition) {
          if (what == Table || history.partitions[partition].serves(day)) count += sizes[partition];
        }
        return std::pair(count, what == Snapshot
                                    ? describeDoubledKeys(*workspace->dataset, history.tableAt(cursor), day, progress)
                                    : std::nullopt);
      },
      [this](const std::pair<std::size_t, std::optional<QString>>& found) {
        doubled_ = found.second.has_value();
        QStringList lines{say("%1 will be written.", rowsText(found.first)),
                          doubled_ ? say("Some ids appear more than once on that day.") : QString(),
                          caveatFor(*workspace_, cursor_)};
        lines.removeAll(QString());
        count_->setToolTip(plainTooltip(found.second.value_or(QString())));
        count_->setText(lines.join(u'\n'));
        updateButton();
      });
}

void ExportDialog::updateButton() {
  const bool replaces = QFileInfo(path()).isFile();
  if (doubled_) {
    export_->setText(replaces ? say("Replace, with duplicates") : say("Export with duplicates"));
  } else {
    export_->setText(replaces ? say("Replace the file") : say("Export"));
  }
  export_->setEnabled(!path_->text().trimmed().isEmpty() && !counting_->progress());
}

}  // namespace zl
