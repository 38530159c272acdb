#pragma once

#include <QWidget>

#include "ui/state/lesson_guide.h"

class QBoxLayout;
class QLabel;
class QProgressBar;
class QPushButton;
class QScrollArea;

namespace zl {

/// The current page of a lesson, beside the panes. It is hidden when there is none.
class LessonPanel : public QWidget {
 public:
  explicit LessonPanel(LessonGuide& guide);

 private:
  void refresh();
  void addQuestion(const Question& question, QBoxLayout& layout);
  QWidget* feedback(const Question& question) const;

  LessonGuide* guide_;
  QLabel* title_;
  QLabel* place_;
  QProgressBar* progress_;
  QScrollArea* body_;
  QPushButton* back_;
  QPushButton* show_;
  QPushButton* next_;
};

}  // namespace zl
