#pragma once

#include <QTimer>

#include "ui/state/app_state.h"
#include "ui/state/task_runner.h"

namespace zl {

/// Keeps the state's findings in step with its cursor, and looks for the cause of an existing table's.
class Auditor : public QObject {
  Q_OBJECT

 public:
  Auditor(AppState& state, QObject* parent);

  /// Of the stored table. Nothing until the search has finished.
  const std::optional<Diagnosis>& diagnosis() const { return diagnosis_; }
  TaskRunner& search() { return *searching_; }
  /// Whether there is a stored table with findings and a log to replay.
  bool canSearch() const { return storedFindings_ != nullptr; }
  void startSearch();

 Q_SIGNALS:
  void diagnosisChanged();

 private:
  void follow();

  AppState* state_;
  TaskRunner* auditing_;
  TaskRunner* searching_;
  std::optional<StepIndex> requested_;
  std::weak_ptr<const Dataset> dataset_;
  std::shared_ptr<const TableFindings> storedFindings_;
  std::optional<Diagnosis> diagnosis_;
};

}  // namespace zl
