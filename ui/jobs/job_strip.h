#pragma once

#include <QWidget>

#include "ui/jobs/job_chips.h"
#include "ui/state/app_state.h"

namespace zl {

/// The jobs in the order they ran. Click or drag to move the cursor.
class JobStrip : public QWidget {
 public:
  explicit JobStrip(AppState& state);

  const std::vector<JobChip>& chips() const { return chips_; }

 protected:
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void contextMenuEvent(QContextMenuEvent* event) override;
  bool event(QEvent* event) override;

 private:
  void layOut();
  StepIndex stepUnder(double x) const { return stepAt(chips_, state_->history(), laidOutFor_, x); }
  void paintChip(QPainter& painter, const JobChip& chip) const;
  bool isStale(const JobRun& job) const;

  AppState* state_;
  std::vector<JobChip> chips_;
  JobIndex laidOutFor_ = 0;
  /// Chips keep their places during a drag, or they would slide away from under the pointer.
  bool dragging_ = false;
};

}  // namespace zl
