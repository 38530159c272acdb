#pragma once

#include <QScrollArea>
#include <QVBoxLayout>

#include "ui/start/samples.h"

namespace zl {

/// Lessons, samples, recent files and a drop target. One click reaches a working view.
class StartPage : public QScrollArea {
  Q_OBJECT

 public:
  StartPage();

 Q_SIGNALS:
  void sampleChosen(const zl::Sample& sample);
  void inputsChosen(const zl::InputOptions& options);
  void lessonChosen(const QString& path);
  void ownLessonRequested();
  void generationRequested();
  void modelRequested();
  void openRequested();

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  QWidget* card(const Sample& sample);

  void listLessons();

  QGridLayout* lessons_;
  QVBoxLayout* recent_;
};

}  // namespace zl
