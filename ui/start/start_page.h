#pragma once

#include <QVBoxLayout>
#include <QWidget>

#include "ui/start/samples.h"

namespace zl {

/// Samples, recent files and a drop target. One click reaches a working view.
class StartPage : public QWidget {
  Q_OBJECT

 public:
  StartPage();

 Q_SIGNALS:
  void sampleChosen(const zl::Sample& sample);
  void recentChosen(const zl::InputOptions& options);
  void openRequested();

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  QWidget* card(const Sample& sample);

  QVBoxLayout* recent_;
};

}  // namespace zl
