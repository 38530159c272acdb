#pragma once

#include <QFrame>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QTimer>
#include <functional>

#include "ui/state/task_runner.h"

namespace zl {

/// Errors, notices and the progress of long work, shown in place above the panes.
class MessageBar : public QFrame {
 public:
  enum class Tone : std::uint8_t { Error, Notice, Done, Busy };

  explicit MessageBar(TaskRunner& runner);

  void tell(Tone tone, const QString& text, const QString& actionText = {}, std::function<void()> action = {});

 private:
  void showProgress();

  TaskRunner* runner_;
  QLabel* text_;
  QProgressBar* progress_;
  QPushButton* action_;
  QWidget* close_;
  std::function<void()> act_;
  QTimer polling_;
  Tone tone_ = Tone::Notice;
};

}  // namespace zl
