#include "ui/state/player.h"

namespace zl {

Player::Player(AppState& state, QObject* parent) : QObject(parent), state_(&state) {
  connect(&timer_, &QTimer::timeout, this, &Player::advance);
  connect(&state, &AppState::workspaceChanged, this, &Player::pause);
  connect(&state, &AppState::cursorChanged, this, [this] {
    if (!advancing_) pause();
  });
}

void Player::jump(StepIndex step) {
  pause();
  state_->seek(step);
}

void Player::previousJob() { jump(std::max<StepIndex>(state_->job().firstStep, 1) - 1); }

StepIndex Player::endOfNextJob() const {
  return state_->history().jobAt(std::min(state_->cursor() + 1, state_->history().lastStep())).lastStep;
}

bool Player::stopsAfter(StepIndex step) const {
  const JobRun& job = state_->history().jobAt(step);
  if (step == state_->history().lastStep()) return true;
  if (step != job.lastStep || job.kind == JobKind::Rewind) return false;
  const KeyedRecords& log = state_->workspace()->editionAt(step).changes;
  return state_->breakpoints().contains(job.day) ||
         std::ranges::any_of(state_->pinned(), [&](KeyIndex key) { return !changesOn(log.of(key), job.day).empty(); });
}

void Player::runToEnd() {
  StepIndex step = endOfNextJob();
  while (!stopsAfter(step)) ++step;
  jump(step);
}

void Player::play() {
  if (state_->atEnd()) state_->seek(0);
  if (state_->atEnd()) return;
  wasSound_ = false;
  timer_.start(stepTime_);
  Q_EMIT playingChanged(true);
  advance();
}

void Player::pause() {
  if (!isPlaying()) return;
  timer_.stop();
  Q_EMIT playingChanged(false);
}

void Player::advance() {
  if (stopsAtFirstFinding_) {
    if (!state_->findingsAreCurrent()) return;
    if (std::exchange(wasSound_, !state_->hasFindings()) && state_->hasFindings()) return pause();
  }
  const JobRun& next = state_->history().jobAt(state_->cursor() + 1);
  const bool whole = next.kind == JobKind::Daily;
  advancing_ = true;
  state_->seek(whole ? next.lastStep : state_->cursor() + 1);
  advancing_ = false;
  const bool quiet =
      whole && state_->history().steps[next.firstStep + 1].rows + state_->history().steps[next.writeStep - 1].rows == 0;
  timer_.setInterval(std::chrono::round<std::chrono::milliseconds>(stepTime_ / speed_ / (quiet ? 6 : (whole ? 2 : 1))));
  if (stopsAfter(state_->cursor())) pause();
}

}  // namespace zl
