#pragma once

#include <QScrollArea>

#include "core/project/model_sketch.h"

class QBoxLayout;
class QLineEdit;
class QMenu;

namespace zl {

/// A field for each option of a modelling task.
class TaskForm : public QScrollArea {
  Q_OBJECT

 public:
  TaskForm();

  const ModelTask& task() const { return task_; }
  void setTask(const ModelTask& task);
  /// The tables whose columns its menus offer.
  void offerColumnsOf(const std::vector<ModelBox>& boxes) { boxes_ = boxes; }

 Q_SIGNALS:
  void edited();

 private:
  void addOption(const ModelOption& option, QBoxLayout& layout);
  void addField(const ModelOption& option, const QString& text, QBoxLayout& fields);
  void addReading(QBoxLayout& layout);
  void fillColumnMenu(QMenu& menu, const ModelOption& option, QLineEdit& field);

  ModelTask task_;
  std::vector<ModelBox> boxes_;
  std::map<QString, std::vector<QLineEdit*>> fields_;
};

}  // namespace zl
