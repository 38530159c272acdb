#include "ui/findings/findings_page.h"

#include <QMenu>
#include <QScopedValueRollback>

#include "core/base/words.h"
#include "ui/theme/theme.h"

namespace zl {
namespace {

bool isNote(FindingKind kind) { return kind >= FindingKind::Gap; }

}  // namespace

FindingsPage::FindingsPage(AppState& state, Auditor& auditor)
    : state_(&state),
      auditor_(&auditor),
      grouping_(new TaskRunner(this)),
      listing_(new TaskRunner(this)),
      verdict_(named(paragraph(), say("Verdict"))),
      cause_(withRole(new QPushButton, "primary")),
      lists_(new QWidget),
      groupList_(choiceList(say("Groups of findings"))),
      findings_(new FindingView(say("Findings"))),
      rerun_(named(flatButton({}, [this] { Q_EMIT rerunRequested(); }), say("Rerun from the day found"))),
      repair_(flatButton(say("Repair…"), [this] { Q_EMIT repairRequested(); })),
      report_(flatButton(say("Report…"), [this] { Q_EMIT reportRequested(); })) {
  verdict_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  verdict_->setAlignment(Qt::AlignTop);
  groupList_->setFixedWidth(px(190));
  lists_->setLayout(row({groupList_, findings_}));
  lists_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
  QHBoxLayout* top = row({verdict_, cause_}, {12, 5, 8, 3}, 10);
  top->setStretch(0, 1);
  QVBoxLayout* layout = column(this);
  layout->addLayout(top);
  layout->addWidget(lists_, 1);

  QToolButton* groupBy = menuButton(say("Group by"));
  for (const auto& [grouping, name] : {std::pair(Grouping::ByKind, say("by kind")),
                                       {Grouping::ByPartition, say("by partition")},
                                       {Grouping::ByDay, say("by day")}}) {
    groupBy->menu()->addAction(name, [this, groupBy, chosen = grouping, label = name] {
      groupedBy_ = chosen;
      groupBy->setText(say("%1 ▾", label));
      invalidate();
    });
  }
  groupBy->setText(say("%1 ▾", say("by kind")));
  controls()->setLayout(row(
      {groupBy, nullptr, withRole(rerun_, "action"), withRole(repair_, "action"), withRole(report_, "action")}, {}, 0));

  connect(cause_, &QPushButton::clicked, this, &FindingsPage::actOnCause);

  connect(groupList_, &QListWidget::currentRowChanged, this, &FindingsPage::listGroup);
  connect(findings_->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
    if (const Finding* finding = findings_->current(); finding && !syncing_) state_->selectFinding(*finding);
  });
  connect(&state, &AppState::selectionChanged, this, [this] {
    const QScopedValueRollback syncing(syncing_, true);
    if (state_->selection() && state_->selection()->finding) findings_->reveal(*state_->selection()->finding);
  });
  connect(&state, &AppState::findingsChanged, this, &FindingsPage::invalidate);
  connect(&state, &AppState::workspaceChanged, this, [this] {
    grouping_->cancel();
    listing_->cancel();
    groupList_->clear();
    findings_->setList({});
    invalidate();
  });
  connect(&auditor, &Auditor::diagnosisChanged, this, &FindingsPage::updateVerdict);
  connect(&polling_, &QTimer::timeout, this, &FindingsPage::updateVerdict);
  connect(&auditor.search(), &TaskRunner::busyChanged, this, [this](bool busy) {
    polling_.stop();
    if (busy) polling_.start(150);
    updateVerdict();
  });
}

void FindingsPage::refresh() {
  updateVerdict();
  if (!state_->findings()) return;
  grouping_->run(
      [dataset = state_->workspace()->dataset, audit = state_->findings()->audit, grouping = groupedBy_](Progress&) {
        std::vector<FindingGroup> groups = groupFindings(audit->findings, grouping, dataset->conventions);
        if (grouping == Grouping::ByKind)
          std::ranges::copy(groupFindings(audit->notes, grouping, dataset->conventions), std::back_inserter(groups));
        return groups;
      },
      [this](std::vector<FindingGroup> groups) { showGroups(std::move(groups)); });
}

void FindingsPage::showGroups(std::vector<FindingGroup> groups) {
  groups_ = std::move(groups);
  groupList_->clear();
  addChoice(*groupList_, say("All    %1", state_->findings()->audit->findings.size()));
  for (const FindingGroup& group : std::span(groups_).first(std::min(mostListed, groups_.size()))) {
    const QString title = group.title(state_->dataset().conventions);
    addChoice(*groupList_, say("%1    %2", isNote(group.commonest) ? say("note: %1", title) : title, group.count));
    QListWidgetItem* item = groupList_->item(groupList_->count() - 1);
    item->setToolTip(plainTooltip(meaningOf(group.commonest)));
    if (isNote(group.commonest)) item->setForeground(theme().muted);
  }
  addRemainder(*groupList_, groups_.size());
  groupList_->setCurrentRow(0);
}

void FindingsPage::listGroup(int choice) {
  if (choice < 0 || !state_->findings()) return;
  const std::optional<FindingGroup> group = choice > 0 ? std::optional(groups_[choice - 1]) : std::nullopt;
  listing_->run(
      [dataset = state_->workspace()->dataset, audit = state_->findings()->audit, group](Progress&) {
        FindingList list{dataset, audit, {}};
        for (const Finding& finding : group&& isNote(group->commonest) ? audit->notes : audit->findings) {
          if (!group || group->contains(finding, dataset->conventions)) list.findings.push_back(&finding);
        }
        return list;
      },
      [this](FindingList list) {
        const QScopedValueRollback syncing(syncing_, true);
        findings_->setList(std::move(list));
        if (state_->selection() && state_->selection()->finding) findings_->reveal(*state_->selection()->finding);
      });
}

QStringList FindingsPage::explanation(const TableFindings& found) const {
  const Workspace& workspace = *state_->workspace();
  const JobRun& job = state_->history().jobAt(found.step);
  if (found.audit->findings.empty()) return found.audit->remarks;
  if (!workspace.mistakes.empty() && (job.isReplay || !workspace.dataset->has(Role::Table)))
    return {say("This run makes the mistake %1.", workspace.mistakes)};
  if (!workspace.staleDays.empty()) return {say("The log was corrected after these jobs ran.")};
  if (found.step > 0) return {};
  if (!auditor_->canSearch()) return found.audit->remarks;
  if (const Progress* progress = auditor_->search().progress())
    return {say("Looking for the cause. %1… %2%", progress->stage(), progress->percent())};
  return auditor_->diagnosis() ? diagnosisLines(*auditor_->diagnosis())
                               : QStringList(say("The search for a cause was cancelled."));
}

void FindingsPage::updateVerdict() {
  const TableFindings* found = state_->isOpen() ? state_->findings().get() : nullptr;
  const bool faulty = found && !found->audit->findings.empty();
  verdict_->setText(found ? findingsSummary(*found->audit) + u' ' + explanation(*found).join(u' ') : say("Auditing…"));
  if (state_->hidesAudit()) verdict_->setText(say("The lesson hides the audit for now."));
  if (faulty && found->rerunDay)
    verdict_->setText(say("%1 A rerun from %2 mends it.", verdict_->text().trimmed(), *found->rerunDay));
  verdict_->setToolTip(found ? plainTooltip(found->audit->remarks.join(u'\n')) : QString());
  repair_->setEnabled(faulty);
  report_->setEnabled(faulty || (found && state_->job().repair));
  rerun_->setVisible(faulty && found->rerunDay);
  if (faulty && found->rerunDay) rerun_->setText(say("Rerun from %1…", shortText(*found->rerunDay)));

  const std::optional<Diagnosis>& diagnosis = auditor_->diagnosis();
  cause_->setVisible(faulty && found->step == 0 && auditor_->canSearch() && !(diagnosis && diagnosis->causes.empty()));
  cause_->setText(auditor_->search().progress() ? say("Cancel") : (diagnosis ? say("Show me") : say("Find the cause")));
}

void FindingsPage::actOnCause() {
  if (auditor_->search().progress()) return auditor_->search().cancel();
  if (!auditor_->diagnosis()) return auditor_->startSearch();
  const std::vector<Cause> causes = auditor_->diagnosis()->causes;
  if (causes.size() == 1) return Q_EMIT replayRequested(causes.front().mistakes());
  auto* menu = new QMenu(this);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  for (const Cause& cause : causes)
    menu->addAction(toText(cause.mistakes()), [this, cause] { Q_EMIT replayRequested(cause.mistakes()); });
  menu->popup(cause_->mapToGlobal(cause_->rect().bottomLeft()));
}

}  // namespace zl
