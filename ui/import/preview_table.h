#pragma once

#include <QTableWidget>

#include "core/project/preview.h"

namespace zl {

/// A file's first rows, below a row of buttons that give each column its role.
class PreviewTable : public QTableWidget {
  Q_OBJECT

 public:
  PreviewTable();

  const FilePreview& preview() const { return preview_; }
  void show(FilePreview preview, FileRole role);

 Q_SIGNALS:
  void roleChosen(std::size_t column, zl::ColumnRole role);

 private:
  QWidget* roleButton(std::size_t column, FileRole role);

  FilePreview preview_;
};

}  // namespace zl
