#pragma once

#include <QDir>
#include <QTemporaryDir>
#include <optional>

namespace zl {

/// Holds pasted text and results on their way to the timeline. They last as long as the window.
class ScratchFolder {
 public:
  /// No two calls give the same path.
  QString newPath(const QString& name) {
    const QDir folder((folder_ ? *folder_ : folder_.emplace()).filePath(QString::number(++count_)));
    folder.mkpath(QStringLiteral("."));
    return folder.filePath(name);
  }

  bool holdsAny(const QStringList& paths) const { return folder_ && !paths.filter(folder_->path()).isEmpty(); }

 private:
  std::optional<QTemporaryDir> folder_;
  int count_ = 0;
};

}  // namespace zl
