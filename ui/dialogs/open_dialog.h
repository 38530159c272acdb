#pragma once

#include <QDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <map>

#include "core/project/input_options.h"

namespace zl {

/// Asks for the files and, where they do not speak for themselves, the same options as the command line.
class OpenDialog : public QDialog {
 public:
  /// `problem` is why these options failed, if they did.
  OpenDialog(const InputOptions& options, const QString& problem, QWidget* parent);

  InputOptions options() const;

 private:
  QLineEdit* addPath(QFormLayout& form, const QString& label, const QString& hint, const QStringList& paths,
                     bool several);
  QWidget* optionsPanel(const InputOptions& options);

  QLineEdit* dimension_;
  QLineEdit* changes_;
  QLineEdit* table_;
  QLineEdit* verify_;
  InputOptions given_;
  std::map<const OptionSpec*, QLineEdit*> fields_;
};

}  // namespace zl
