#pragma once

#include <QButtonGroup>
#include <QWidget>

#include "core/project/recognise.h"

class QVBoxLayout;

namespace zl {

/// The files to open, each with its role. One of them is the current one.
class FileList : public QWidget {
  Q_OBJECT

 public:
  FileList();

  const NamedFiles& files() const { return files_; }
  /// Null if there is no file.
  const NamedFile* current() const { return files_.empty() ? nullptr : &files_[current_]; }
  void setFiles(NamedFiles files, std::size_t current);

 Q_SIGNALS:
  void edited();
  void currentChanged();

 private:
  QWidget* lineFor(std::size_t number);

  NamedFiles files_;
  std::size_t current_ = 0;
  QVBoxLayout* lines_;
  QButtonGroup names_;
};

}  // namespace zl
