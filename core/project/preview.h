#pragma once

#include "core/base/progress.h"
#include "core/model/column_type.h"
#include "core/project/recognise.h"

namespace zl {

enum class ColumnRole : std::uint8_t { Key, Tracked, Untracked, Start, End, Bookkeeping, Time, Type, Order, Unused };

QString toText(ColumnRole role);
/// Those that a column of such a file can be given.
std::vector<ColumnRole> columnRolesFor(FileRole role);

struct LoggedTable {
  QString name;
  std::size_t changes;
  DayRange days;
  bool isChosen;
};

/// The top of one input, as the real reader takes it.
struct FilePreview {
  QString format;
  Names columns;
  ColumnTypes types;
  std::vector<ColumnRole> roles;
  std::vector<std::vector<Value>> rows;
  /// Why some or all of the above is missing.
  QString problem;
  /// Of a binary or JSON log, whose files are read together.
  std::vector<LoggedTable> tables;
};

FilePreview previewFile(const InputOptions& options, const NamedFile& file, Progress& progress);

/// The options that give one column of that file another role.
InputOptions withColumnRole(InputOptions options, const FilePreview& file, std::size_t column, ColumnRole role);

}  // namespace zl
