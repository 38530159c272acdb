#pragma once

#include <QFileDevice>
#include <QStringList>
#include <QTemporaryDir>
#include <memory>
#include <string_view>

namespace zl {

/// A file that appears whole on `commit`, or not at all. Until then a file of that name is untouched.
/// Everything here throws UserError.
class OutputFile {
 public:
  /// An empty path means standard output. A path that is one of `inputs` is refused.
  OutputFile(const QString& path, const QStringList& inputs);

  /// A file inside a DraftFolder, which needs no care of its own. Messages name `shownPath`.
  static OutputFile draft(const QString& path, const QString& shownPath);

  /// For messages.
  QString path() const;
  void write(std::string_view bytes);
  void copy(const QString& from);
  void commit();

 private:
  OutputFile() = default;
  [[noreturn]] void fail() const;

  QString path_;
  std::unique_ptr<QFileDevice> device_;
};

/// Room for unfinished work beside its target, and so on the same disk. It goes away with all that is in it.
class DraftFolder : public QTemporaryDir {
 public:
  explicit DraftFolder(const QString& target);
};

/// Throws UserError if `path` is one of `inputs`, holds one, or lies in one.
void refuseIfInput(const QString& path, const QStringList& inputs);

}  // namespace zl
