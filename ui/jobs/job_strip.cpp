#include "ui/jobs/job_strip.h"

#include <QMenu>
#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

#include "core/base/words.h"
#include "core/engine/narration.h"
#include "ui/theme/theme.h"
#include "ui/widgets/parts.h"

namespace zl {

JobStrip::JobStrip(AppState& state) : state_(&state) {
  setAccessibleName(say("Jobs"));
  setFocusPolicy(Qt::TabFocus);
  setFixedHeight(px(34));
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
  setCursor(Qt::PointingHandCursor);
  connect(&state, &AppState::workspaceChanged, this, [this] {
    dragging_ = false;
    layOut();
  });
  connect(&state, &AppState::cursorChanged, this, &JobStrip::layOut);
  connect(&state, &AppState::marksChanged, this, qOverload<>(&QWidget::update));
  connect(&state, &AppState::auditWanted, this, qOverload<>(&QWidget::update));
}

void JobStrip::layOut() {
  update();
  if (dragging_ || !state_->isOpen()) return;
  laidOutFor_ = state_->history().steps[state_->cursor()].job;
  chips_ = layOutJobs(state_->history(), state_->workspace()->staleDays, laidOutFor_,
                      QRectF(rect()).adjusted(1, px(6), 0, -px(3)));
}

void JobStrip::resizeEvent(QResizeEvent* /*event*/) { layOut(); }

bool JobStrip::isStale(const JobRun& job) const {
  return state_->workspace()->staleDays.contains(job.day) && state_->history().findJob(job.day) == &job;
}

void JobStrip::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  for (const JobChip& chip : chips_) paintChip(painter, chip);
}

void JobStrip::paintChip(QPainter& painter, const JobChip& chip) const {
  const History& history = state_->history();
  const std::span jobs(&history.jobs[chip.first], chip.last - chip.first + 1);
  const StepIndex cursor = state_->cursor();
  const bool hasRun = jobs.back().lastStep < cursor;
  const bool isCurrent = !hasRun && jobs.front().firstStep <= cursor;
  const bool isRerun = jobs.back().run > 0;
  const QColor strong = isRerun ? theme().rerun : theme().accent;
  const QColor soft = isRerun ? theme().rerunSoft : theme().accentSoft;
  const bool stale = std::ranges::any_of(jobs, [&](const JobRun& job) { return isStale(job); });

  painter.setBrush(isCurrent ? strong : (hasRun ? soft : theme().surface));
  painter.setPen(hasRun || isCurrent ? QPen(Qt::NoPen) : QPen(isRerun ? soft : theme().border));
  const bool mistaken =
      !state_->hidesAudit() && std::ranges::any_of(jobs, [](const Job& job) { return !job.rules.isCorrect(); });
  if (mistaken) painter.setPen(QPen(theme().removed, 1.5));
  if (stale) painter.setPen(QPen(theme().asOf, 2, Qt::DashLine));
  if (isCurrent && hasFocus()) painter.setPen(QPen(theme().text, 2));
  painter.drawRoundedRect(chip.rect.adjusted(0.5, 0.5, -0.5, -0.5), 5, 5);

  if (mistaken) paintFaultCorner(painter, chip.rect.adjusted(1, 1, -1, -1));

  const StepIndex steps = jobs.front().lastStep - jobs.front().firstStep + 1;
  const bool showsSteps = isCurrent && jobs.size() == 1 && steps > 1;
  painter.setFont(isCurrent ? boldFont(smallFont()) : smallFont());
  painter.setPen(isCurrent ? theme().onAccent : (hasRun ? theme().text : theme().muted));
  painter.drawText(chip.rect.adjusted(0, 0, 0, showsSteps ? -px(4) : 0), Qt::AlignCenter, chip.label);
  const double pip = (chip.rect.width() - 8) / steps;
  for (StepIndex step = 0; showsSteps && step < steps; ++step) {
    const bool done = jobs.front().firstStep + step <= cursor;
    painter.fillRect(QRectF(chip.rect.left() + 5 + pip * step, chip.rect.bottom() - px(5), pip - 2, px(2)),
                     mixed(strong, theme().onAccent, done ? 1 : 0.3));
  }
  if (std::ranges::any_of(jobs, [&](const Job& job) {
        return job.kind != JobKind::Rewind && state_->breakpoints().contains(job.day);
      })) {
    painter.setPen(QPen(theme().surface, 1.5));
    painter.setBrush(theme().removed);
    painter.drawEllipse(chip.rect.topRight() + QPointF(-3, 1), px(4), px(4));
  }
}

void JobStrip::mousePressEvent(QMouseEvent* event) {
  dragging_ = event->button() == Qt::LeftButton && !chips_.empty();
  mouseMoveEvent(event);
}

void JobStrip::mouseMoveEvent(QMouseEvent* event) {
  if (dragging_) state_->seek(stepUnder(event->position().x()));
}

void JobStrip::mouseReleaseEvent(QMouseEvent* /*event*/) {
  dragging_ = false;
  layOut();
}

void JobStrip::keyPressEvent(QKeyEvent* event) {
  switch (event->key()) {
    case Qt::Key_Left: return state_->seek(std::max<StepIndex>(state_->job().firstStep, 1) - 1);
    case Qt::Key_Right:
      return state_->seek(
          state_->history().jobAt(std::min(state_->job().lastStep + 1, state_->history().lastStep())).lastStep);
    default: QWidget::keyPressEvent(event);
  }
}

void JobStrip::contextMenuEvent(QContextMenuEvent* event) {
  const Day day = state_->history().jobAt(stepUnder(event->pos().x())).day;
  auto* menu = new QMenu(this);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  menu->addAction(state_->breakpoints().contains(day) ? say("Do not stop after %1", day) : say("Stop after %1", day),
                  [this, day] { state_->toggleBreakpoint(day); });
  menu->popup(event->globalPos());
}

bool JobStrip::event(QEvent* event) {
  if (event->type() != QEvent::ToolTip || chips_.empty()) return QWidget::event(event);
  const auto* help = static_cast<QHelpEvent*>(event);
  const JobRun& job = state_->history().jobAt(stepUnder(help->pos().x()));
  QString title =
      isStale(job) ? say("%1: its log was corrected since. Rerun from here.", jobTitle(job)) : jobTitle(job);
  if (!job.rules.isCorrect()) title = say("%1, with %2", title, job.rules.names());
  QToolTip::showText(help->globalPos(), plainTooltip(title), this);
  return true;
}

}  // namespace zl
