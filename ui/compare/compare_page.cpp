#include "ui/compare/compare_page.h"

#include <QFileInfo>

#include "core/base/words.h"
#include "core/engine/narration.h"
#include "core/report/diff_report.h"
#include "ui/theme/theme.h"

namespace zl {
namespace {

QString countsText(std::size_t removed, std::size_t added) {
  QStringList parts;
  if (removed > 0) parts << u'−' + toText(removed);
  if (added > 0) parts << u'+' + toText(added);
  return parts.join(u' ');
}

}  // namespace

ComparePage::ComparePage(AppState& state)
    : state_(&state),
      comparing_(new TaskRunner(this)),
      listing_(new TaskRunner(this)),
      pages_(new QStackedWidget),
      logs_(flatButton(say("Logs"), [this] { showLogs(); })),
      tables_(flatButton(say("Steps"), [this] { showTables(); })),
      other_(flatButton(say("Other table"), [this] { showOtherTable(); })),
      summary_(named(new ElidedLabel, say("Comparison"))),
      rerun_(named(withRole(new QPushButton, "primary"), say("Rerun the corrected days"))),
      partitions_(choiceList(say("Partitions that differ"))),
      rows_(new RowView(state, say("Rows that differ"))) {
  auto* empty = new QWidget;
  QLabel* hint = paragraph(
      say("Nothing to compare yet. Load a corrected log to see what it changes, then rerun to see the table before and "
          "after. Or choose \"Compare from this step\", and move the cursor."),
      "muted");
  hint->setAlignment(Qt::AlignCenter);
  auto* load = new QPushButton(say("Load a corrected log…"));
  QVBoxLayout* emptyLayout = column(empty, {60, 0, 60, 0}, 10);
  emptyLayout->addStretch();
  emptyLayout->addWidget(hint);
  emptyLayout->addLayout(row({nullptr, load, nullptr}));
  emptyLayout->addStretch();

  auto* result = new QWidget;
  QVBoxLayout* resultLayout = column(result);
  summary_->setMinimumHeight(px(28));
  partitions_->setFixedWidth(px(190));
  resultLayout->addLayout(row({summary_, nullptr, rerun_}, {12, 2, 8, 0}));
  resultLayout->addLayout(row({partitions_, rows_}), 1);
  pages_->addWidget(empty);
  pages_->addWidget(result);
  setLayout(row({pages_}));

  for (QToolButton* button : {logs_, tables_, other_}) {
    button->setCheckable(true);
    button->setAutoExclusive(true);
  }
  QToolButton* mark = flatButton(say("Compare from this step"), [this] {
    baseline_ = state_->cursor();
    showTables();
  });
  QToolButton* save = named(flatButton(say("Export…"), [this] { Q_EMIT exportRequested(rows_->list()); }),
                            say("Export the differences"));
  controls()->setLayout(row({logs_, tables_, other_, nullptr, mark, save}, {}, 2));

  connect(load, &QPushButton::clicked, this, &ComparePage::correctionRequested);
  connect(rerun_, &QPushButton::clicked, this, &ComparePage::rerunRequested);
  connect(partitions_, &QListWidget::currentRowChanged, this, &ComparePage::listRowsOf);
  connect(&state, &AppState::workspaceChanged, this, [this](bool fresh) {
    comparing_->cancel();
    listing_->cancel();
    // Their rows are those of the workspace that has gone.
    partitions_->clear();
    releaseInBackground(std::exchange(diff_, nullptr));
    const std::optional<StepIndex> rerun = state_->workspace()->beforeLatestRerun();
    if (std::exchange(knownRerun_, rerun) != rerun || fresh) baseline_ = rerun;
    state_->workspace()->staleDays.empty() ? showTables() : showLogs();
  });
  connect(&state, &AppState::cursorChanged, this, [this] {
    if (!logs_->isChecked()) invalidate();
  });
}

void ComparePage::showLogs() {
  logs_->setChecked(true);
  invalidate();
}

void ComparePage::showTables() {
  tables_->setChecked(true);
  invalidate();
}

void ComparePage::showOtherTable() {
  other_->setChecked(true);
  invalidate();
}

void ComparePage::refresh() {
  const SharedWorkspace& workspace = state_->workspace();
  const bool ofLogs = logs_->isChecked();
  logs_->setEnabled(workspace->correction != nullptr);
  other_->setVisible(workspace->dataset->has(Role::OtherTable));
  const bool ofOther = other_->isChecked();
  pages_->setCurrentIndex(ofLogs || ofOther || baseline_ ? 1 : 0);
  rerun_->setVisible(ofLogs && !workspace->staleDays.empty());
  if (!workspace->staleDays.empty()) rerun_->setText(say("Rerun from %1…", shortText(*workspace->staleDays.begin())));
  comparing_->cancel();
  if (ofLogs) return showDiff(workspace->correction);
  if (!baseline_ && !ofOther) return;
  comparing_->run(
      [workspace, ofOther, before = baseline_.value_or(0), cursor = state_->cursor()](Progress& progress) {
        const TableView here = workspace->history.tableAt(cursor);
        const Dataset& dataset = *workspace->dataset;
        return std::make_shared<const Diff>(
            ofOther ? diffTables(here, dataset.otherTable(), dataset, progress)
                    : diffTables(workspace->history.tableAt(before), here, dataset, progress));
      },
      [this](std::shared_ptr<const Diff> diff) { showDiff(std::move(diff)); });
}

QString ComparePage::summaryOf(const Diff& diff) const {
  if (logs_->isChecked()) {
    if (diff.rows.empty()) return say("The corrected log has the same changes as before, for the days that are run.");
    return say("The corrected log adds %1 and removes %2, for %3.", changesText(diff.added), diff.removed,
               idsText(diff.keys));
  }
  if (other_->isChecked())
    return say("From this table to %1: %2",
               QFileInfo(state_->workspace()->options.otherTable.value_or(QString())).fileName(), diffSummary(diff));
  const Job& last = state_->history().jobs.back();
  if (baseline_ != knownRerun_)
    return say("Since \"%1\": %2", stepHeading(state_->history(), baseline_.value_or(0)), diffSummary(diff));
  if (last.isReplay) return say("The replay, against your table: %1", diffSummary(diff));
  return last.repair ? say("Against the table before the repair: %1", diffSummary(diff))
                     : say("Against the table before the rerun: %1", diffSummary(diff));
}

void ComparePage::showDiff(std::shared_ptr<const Diff> diff) {
  releaseInBackground(std::exchange(diff_, std::move(diff)));
  summary_->setText(summaryOf(*diff_));
  const bool ofLogs = logs_->isChecked();
  partitions_->clear();
  addChoice(*partitions_, ofLogs ? say("All days") : say("All partitions"));

  for (const PartitionDifference& some :
       std::span(diff_->partitions).first(std::min(mostListed, diff_->partitions.size()))) {
    const QString name =
        ofLogs ? toText(some.partition.start) : state_->dataset().conventions.shortName(some.partition);
    addChoice(*partitions_, name + "    " + countsText(some.removed, some.added));
  }
  addRemainder(*partitions_, diff_->partitions.size());
  partitions_->setCurrentRow(0);
}

void ComparePage::listRowsOf(int choice) {
  if (choice < 0 || !diff_) return;
  Filter filter;
  if (choice > 0) filter.partitions = PartitionBlock::of(diff_->partitions[choice - 1].partition);
  listing_->run(
      [workspace = state_->workspace(), diff = diff_, filter,
       kind = logs_->isChecked() ? RowKind::LogDiff : RowKind::TableDiff](Progress&) {
        const Conventions conventions = kind == RowKind::LogDiff ? Conventions() : workspace->dataset->conventions;
        ListedRows rows;
        std::ranges::copy_if(diff->rows, std::back_inserter(rows),
                             [&](const ListedRow& listed) { return filter.admits(listed.row, conventions); });
        return std::make_shared<const RowList>(workspace, kind, std::move(rows));
      },
      [this](std::shared_ptr<const RowList> list) { rows_->setList(std::move(list)); });
}

}  // namespace zl
