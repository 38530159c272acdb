#pragma once

#include <QDir>
#include <QFile>
#include <QTemporaryDir>
#include <stdexcept>
#include <string>

namespace zl::test {

inline std::string contentsOf(const QString& path) {
  QFile file(path);
  if (!file.open(QIODevice::ReadOnly)) throw std::runtime_error("cannot read " + path.toStdString());
  return file.readAll().toStdString();
}

/// A folder that goes away with the test.
class Scratch {
 public:
  QString path(const QString& name = {}) const { return folder_.filePath(name); }

  QString write(const QString& name, std::string_view text) const {
    QDir().mkpath(QFileInfo(path(name)).path());
    QFile file(path(name));
    const auto size = static_cast<qint64>(text.size());
    if (!file.open(QIODevice::WriteOnly) || file.write(text.data(), size) != size)
      throw std::runtime_error("cannot write");
    return file.fileName();
  }
  std::string read(const QString& name) const { return contentsOf(path(name)); }

 private:
  QTemporaryDir folder_;
};

}  // namespace zl::test
