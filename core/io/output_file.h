#pragma once

#include <QFileDevice>
#include <QStringList>
#include <memory>
#include <string_view>

namespace zl {

/// A file that appears whole on `commit`, or not at all. Until then a file of that name is untouched.
/// Everything here throws UserError.
class OutputFile {
 public:
  /// An empty path means standard output. A path that is one of `inputs` is refused.
  OutputFile(const QString& path, const QStringList& inputs);

  void write(std::string_view bytes);
  void commit();

 private:
  [[noreturn]] void fail() const;

  QString path_;
  std::unique_ptr<QFileDevice> device_;
};

}  // namespace zl
