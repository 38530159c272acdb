#include "core/io/write/output_file.h"

#include <QDir>
#include <QFileInfo>
#include <QSaveFile>
#include <QTemporaryFile>
#include <filesystem>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/io/read/table_reader.h"

namespace zl {
namespace {

bool isSameFile(const QString& a, const QString& b) {
  std::error_code missing;
  return std::filesystem::equivalent(QFileInfo(a).filesystemFilePath(), QFileInfo(b).filesystemFilePath(), missing);
}

bool liesIn(const QString& path, const QString& folder) {
  const QFileInfo file(path);
  QString step = file.exists() ? file.canonicalFilePath() : QDir::cleanPath(file.absoluteFilePath());
  for (; !isSameFile(step, folder); step = QFileInfo(step).path()) {
    if (QFileInfo(step).path() == step) return false;
  }
  return true;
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
  refuseIfInput(path, inputs);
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

OutputFile OutputFile::draft(const QString& path, const QString& shownPath) {
  OutputFile file;
  file.path_ = shownPath;
  file.device_ = std::make_unique<QFile>(path);
  if (!file.device_->open(QIODevice::WriteOnly | QIODevice::NewOnly | QIODevice::Unbuffered)) file.fail();
  return file;
}

QString OutputFile::path() const { return path_.isEmpty() ? say("standard output") : path_; }

void OutputFile::copy(const QString& from) {
  QFile source(from);
  source.open(QIODevice::ReadOnly);
  for (QByteArray bytes; !(bytes = source.read(1 << 20)).isEmpty();)
    write({bytes.constData(), static_cast<std::size_t>(bytes.size())});
  if (source.error() != QFile::NoError) throw UserError(path(), 0, cannotBeWritten(source.errorString()));
}

void OutputFile::write(std::string_view bytes) {
  // A disk that fills up takes a part, and tells why only at the next try.
  while (!bytes.empty()) {
    const qint64 count = device_->write(bytes.data(), std::ssize(bytes));
    if (count <= 0) fail();
    bytes.remove_prefix(static_cast<std::size_t>(count));
  }
}

void OutputFile::commit() {
  if (!device_->flush()) fail();
  if (auto* replacing = qobject_cast<QSaveFile*>(device_.get()); replacing && !replacing->commit()) fail();
  if (auto* fresh = qobject_cast<QTemporaryFile*>(device_.get()); fresh && !publish(*fresh, path_)) fail();
}

void OutputFile::fail() const { throw UserError(path(), 0, cannotBeWritten(device_->errorString())); }

DraftFolder::DraftFolder(const QString& target)
    : QTemporaryDir((QFileInfo(target).isFile() || QFileInfo(target).isDir() || !QFileInfo::exists(target)
                         ? QFileInfo(target).absoluteDir()
                         : QDir::temp())
                        .filePath(".zipperlab-XXXXXX")) {
  if (!isValid()) throw UserError(target, 0, cannotBeWritten(errorString()));
}

void refuseIfInput(const QString& path, const QStringList& inputs) {
  for (const QString& input : inputs) {
    if (isSameFile(fileOf(input), path) || liesIn(fileOf(input), path))
      throw UserError(path, 0,
                      say("this is or holds one of the inputs, which are never replaced. Choose another name."));
    if (liesIn(path, input))
      throw UserError(
          path, 0, say("this is inside the input %1, and would be read as part of it. Choose another folder.", input));
  }
}

}  // namespace zl
