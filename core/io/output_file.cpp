#include "core/io/output_file.h"

#include <QDir>
#include <QFileInfo>
#include <QSaveFile>
#include <QTemporaryFile>
#include <filesystem>

#include "core/base/error.h"
#include "core/base/words.h"

namespace zl {
namespace {

bool isSameFile(const QString& a, const QString& b) {
  std::error_code missing;
  return std::filesystem::equivalent(QFileInfo(a).filesystemFilePath(), QFileInfo(b).filesystemFilePath(), missing);
}

/// A temporary file is private to its owner. Creating an ordinary one shows what the user's settings would give.
bool publish(QTemporaryFile& written, const QString& path) {
  QFile ordinary(path);
  if (!ordinary.open(QIODevice::WriteOnly | QIODevice::NewOnly)) return false;
  written.setPermissions(ordinary.permissions());
  written.setAutoRemove(ordinary.remove() && !written.rename(path));
  return written.fileName() == path;
}

}  // namespace

OutputFile::OutputFile(const QString& path, const QStringList& inputs) : path_(path) {
  constexpr auto mode = QIODevice::WriteOnly | QIODevice::Unbuffered;
  if (path.isEmpty()) {
    auto out = std::make_unique<QFile>();
    out->open(1, mode);
    device_ = std::move(out);
    return;
  }
  if (std::ranges::any_of(inputs, [&](const QString& input) { return isSameFile(input, path); })) {
    throw UserError(path, 0, say("this is one of the inputs, which are never replaced. Choose another name."));
  }
  const QFileInfo target(path);
  if (!target.exists() && !target.isSymLink()) {
    // QSaveFile would wait for the disk, which is worth it only when there is an old file to lose.
    device_ = std::make_unique<QTemporaryFile>(target.absoluteDir().filePath(QStringLiteral(".zipperlab-XXXXXX")));
  } else if (target.isFile() || !target.exists()) {
    device_ = std::make_unique<QSaveFile>(path);
  } else {
    device_ = std::make_unique<QFile>(path);
  }
  if (!device_->open(mode)) fail();
}

void OutputFile::write(std::string_view bytes) {
  const auto size = static_cast<qint64>(bytes.size());
  if (size > 0 && device_->write(bytes.data(), size) != size) fail();
}

void OutputFile::commit() {
  if (!device_->flush()) fail();
  if (auto* replacing = qobject_cast<QSaveFile*>(device_.get()); replacing && !replacing->commit()) fail();
  if (auto* fresh = qobject_cast<QTemporaryFile*>(device_.get()); fresh && !publish(*fresh, path_)) fail();
}

void OutputFile::fail() const {
  throw UserError(
      path_.isEmpty() ? say("standard output") : path_, 0,
      say("cannot be written (%1). Check the folder, its permissions and its free space.", device_->errorString()));
}

}  // namespace zl
