#include "ui/dialogs/repair_dialog.h"

#include <QHeaderView>
#include <QMenu>

#include "core/base/words.h"
#include "ui/theme/theme.h"
#include "ui/widgets/parts.h"

namespace zl {

RepairDialog::RepairDialog(SharedWorkspace workspace, QWidget* parent)
    : QDialog(parent),
      workspace_(std::move(workspace)),
      planning_(new TaskRunner(this)),
      summary_(named(paragraph(), say("Plan"))),
      partitions_(named(new QTreeWidget, say("Partitions to change"))),
      unresolvedTitle_(named(paragraph(), say("Left unresolved"))),
      unresolved_(new FindingView(say("Unresolved findings"))),
      settleOne_(new QPushButton(say("Settle this one"))),
      settleAll_(new QPushButton(say("Settle all of its kind"))),
      forget_(new QPushButton(say("Forget my choices"))) {
  setWindowTitle(say("Repair"));
  resize(px(780), px(520));
  summary_->setFont(boldFont());
  partitions_->setRootIsDecorated(false);
  partitions_->setUniformRowHeights(true);
  partitions_->setHeaderLabels({say("action"), say("partition"), say("rows before"), say("rows after")});
  partitions_->header()->setStretchLastSection(false);
  partitions_->header()->setSectionResizeMode(1, QHeaderView::Stretch);
  for (QPushButton* button : {settleOne_, settleAll_}) button->setMenu(new QMenu(button));
  for (QPushButton* button : {settleOne_, settleAll_, forget_}) button->setAutoDefault(false);

  QVBoxLayout* layout = column(this, {18, 16, 18, 14}, 8);
  layout->addWidget(summary_);
  layout->addWidget(partitions_, 1);
  layout->addWidget(unresolvedTitle_);
  layout->addWidget(unresolved_, 1);
  layout->addLayout(row({settleOne_, settleAll_, forget_, nullptr}));
  layout->addWidget(paragraph(say("Applying changes only what you see here, as steps that you can go back through. "
                                  "Then export the table, a snapshot or the SQL."),
                              "muted"));
  apply_ = addDialogButtons(*this, *layout, say("Apply"));

  connect(unresolved_->selectionModel(), &QItemSelectionModel::selectionChanged, this, &RepairDialog::offerRemedies);
  connect(forget_, &QPushButton::clicked, this, [this] {
    choices_.clear();
    plan();
  });
  connect(planning_, &TaskRunner::failed, summary_, &QLabel::setText);
  showPlan({});
  plan();
}

void RepairDialog::plan() {
  summary_->setText(say("Planning…"));
  for (QPushButton* button : {apply_, settleOne_, settleAll_}) button->setEnabled(false);
  planning_->run([workspace = workspace_,
                  choices = choices_](Progress& progress) { return repairTable(*workspace, choices, progress); },
                 [this](Repair repair) { showPlan(std::move(repair)); });
}

void RepairDialog::showPlan(Repair repair) {
  releaseInBackground(std::exchange(repaired_, std::move(repair.workspace)));
  const auto left = std::make_shared<const Audit>(std::move(repair.unresolved));
  for (QWidget* widget : std::initializer_list<QWidget*>{unresolved_, settleOne_, settleAll_})
    widget->setVisible(!left->findings.empty());
  forget_->setVisible(!choices_.empty());
  if (!repaired_) return;

  const History& history = repaired_->history;
  const JobRun& job = history.jobs.back();
  summary_->setText(planSummary(history, job));
  apply_->setEnabled(!job.repair->empty());
  apply_->setFocus();
  partitions_->clear();
  std::size_t listed = 0;
  for (const StepIndex step : {job.writeStep, job.lastStep}) {
    for (const PartitionChange& change : history.steps[step].partitions) {
      if (++listed > mostListed) continue;
      auto* item = new QTreeWidgetItem(partitions_,
                                       {change.rowsAfter > 0 ? say("overwrite") : say("drop"),
                                        repaired_->dataset->conventions.folder(history.partitions[change.partition]),
                                        toText(change.rowsBefore), toText(change.rowsAfter)});
      item->setForeground(0, change.rowsAfter > 0 ? theme().added : theme().removed);
    }
  }
  if (listed > mostListed) new QTreeWidgetItem(partitions_, {QString(), say("… and %1 more.", listed - mostListed)});
  unresolvedTitle_->setText(
      left->findings.empty()
          ? say("No finding is left afterwards.")
          : say("Left unresolved: %1 Nothing proves what is right there, but you may know.", findingsSummary(*left)));
  FindingList list{repaired_->dataset, left, {}};
  for (const Finding& finding : left->findings) list.findings.push_back(&finding);
  unresolved_->setList(std::move(list));
  unresolved_->selectRow(0);
}

void RepairDialog::offerRemedies() {
  const Finding* finding = unresolved_->current();
  const std::vector<Remedy> remedies = finding ? remediesFor(finding->kind) : std::vector<Remedy>();
  for (QPushButton* button : {settleOne_, settleAll_}) {
    button->menu()->clear();
    button->setEnabled(!remedies.empty() && !planning_->progress());
    for (const Remedy remedy : remedies)
      button->menu()->addAction(toText(remedy), [this, remedy, all = button == settleAll_] { choose(remedy, all); });
  }
}

void RepairDialog::choose(Remedy remedy, bool wholeKind) {
  const Finding* chosen = unresolved_->current();
  if (!chosen) return;
  for (const Finding* finding : unresolved_->list().findings) {
    if (finding == chosen || (wholeKind && finding->kind == chosen->kind))
      choices_.push_back({finding->key, finding->row, remedy});
  }
  plan();
}

}  // namespace zl
