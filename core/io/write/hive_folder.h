#pragma once

#include "core/io/write/writers.h"

namespace zl {

/// A folder of partitions that appears whole, or not at all. Everything here throws UserError.
class HiveFolder {
 public:
  /// Only an empty folder or an earlier export is replaced, and never one that holds or lies in an input.
  HiveFolder(const QString& path, const QStringList& inputs);

  /// Text if there is no `format`.
  std::size_t write(const RowStream& rows, std::optional<Columnar> format, const WriteContext& context);

 private:
  void publish();

  QString path_;
  DraftFolder drafts_;
};

}  // namespace zl
