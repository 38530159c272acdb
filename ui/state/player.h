#pragma once

#include <QTimer>

#include "ui/state/app_state.h"

namespace zl {

/// Moves the cursor: by step, by job, or by itself until a breakpoint or the end.
class Player : public QObject {
  Q_OBJECT

 public:
  Player(AppState& state, QObject* parent);

  void reset() { jump(0); }
  void back() { jump(state_->cursor() - (state_->cursor() > 0 ? 1 : 0)); }
  void step() { jump(state_->cursor() + 1); }
  void previousJob();
  void nextJob() { jump(endOfNextJob()); }
  void runToEnd();

  bool isPlaying() const { return timer_.isActive(); }
  /// Close-outs and rewinds play step by step, and daily jobs whole.
  void play();
  void pause();
  /// Whether play waits for each job's audit, and stops when a sound table gets a finding.
  void setStopsAtFirstFinding(bool stops) { stopsAtFirstFinding_ = stops; }
  bool stopsAtFirstFinding() const { return stopsAtFirstFinding_; }
  double speed() const { return speed_; }
  void setSpeed(double speed) { speed_ = speed; }
  void setStepTime(std::chrono::milliseconds time) { stepTime_ = time; }

 Q_SIGNALS:
  void playingChanged(bool playing);

 private:
  void jump(StepIndex step);
  void advance();
  StepIndex endOfNextJob() const;
  bool stopsAfter(StepIndex step) const;

  AppState* state_;
  QTimer timer_;
  std::chrono::milliseconds stepTime_{900};
  double speed_ = 1;
  bool advancing_ = false;
  bool stopsAtFirstFinding_ = false;
  bool wasSound_ = false;
};

}  // namespace zl
