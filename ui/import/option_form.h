#pragma once

#include <QScrollArea>
#include <map>

#include "core/model/dataset.h"
#include "core/project/input_options.h"

namespace zl {

/// A field for each of the command line's options that is not a path.
class OptionForm : public QScrollArea {
  Q_OBJECT

 public:
  OptionForm();

  void setOptions(const InputOptions& options);
  /// With no files.
  InputOptions options() const;
  /// Shows, in the empty fields, what the files were found to have.
  void showFound(const Dataset* dataset);
  /// Marks the fields whose option a message names, and scrolls to the first. Returns a sentence that names them.
  QString pointAt(const QString& message);

 Q_SIGNALS:
  void edited();

 private:
  QWidget* makeField(const OptionSpec& spec);

  std::map<const OptionSpec*, QWidget*> fields_;
};

}  // namespace zl
