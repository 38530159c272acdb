#include "ui/state/auditor.h"

#include <QThread>

#include "core/project/debugging.h"

namespace zl {

Auditor::Auditor(AppState& state, QObject* parent)
    : QObject(parent), state_(&state), auditing_(new TaskRunner(this)), searching_(new TaskRunner(this)) {
  connect(&state, &AppState::cursorChanged, this, &Auditor::follow);
  connect(&state, &AppState::auditWanted, this, &Auditor::follow);
  connect(&state, &AppState::workspaceChanged, this, [this] {
    if (dataset_.lock() != state_->workspace()->dataset) {
      dataset_ = state_->workspace()->dataset;
      searching_->cancel();
      storedFindings_.reset();
      diagnosis_.reset();
    }
    requested_.reset();
    follow();
  });
}

void Auditor::follow() {
  if (state_->hidesAudit()) return auditing_->cancel();
  const StepIndex step = state_->history().settledStep(state_->cursor());
  if (std::exchange(requested_, step) == step) return;
  auditing_->run(
      [workspace = state_->workspace(), step](Progress& progress) {
        // A long audit takes every core, so it waits to see whether the user steps on.
        constexpr std::size_t manyRows = 1'000'000;
        for (int naps = 0; step > 0 && workspace->history.rows.size() > manyRows && naps < 15; ++naps) {
          QThread::msleep(10);
          progress.stopIfCancelled();
        }
        const AuditedTable table = tableAt(*workspace, step);
        auto audit = std::make_shared<const Audit>(auditTable(table, true, progress));
        return std::make_shared<const TableFindings>(
            TableFindings{{audit, findRerunDay(table, *audit, progress), {}},
                          step,
                          groupFindings(audit->findings, Grouping::ByPartition, workspace->dataset->conventions)});
      },
      [this](const std::shared_ptr<const TableFindings>& found) {
        const bool isStored = found->step == 0 && state_->dataset().has(Role::Table);
        if (isStored && !storedFindings_ && state_->dataset().has(Role::Changes) && !found->audit->findings.empty()) {
          storedFindings_ = found;
          startSearch();
        }
        state_->setFindings(found);
      });
}

void Auditor::startSearch() {
  searching_->run([dataset = state_->workspace()->dataset, found = storedFindings_](
                      Progress& progress) { return findCauses(*dataset, *found->audit, found->rerunDay, progress); },
                  [this](Diagnosis diagnosis) {
                    diagnosis_ = std::move(diagnosis);
                    Q_EMIT diagnosisChanged();
                  });
}

}  // namespace zl
