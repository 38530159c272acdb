#pragma once

#include <span>

#include "core/io/write/hive_folder.h"

namespace zl {

enum class Format : std::uint8_t {
  Csv,
  Tsv,
  JsonLines,
  Parquet,
  Orc,
  Sqlite,
  Workbook,
  HiveParquet,
  HiveOrc,
  HiveText
};

struct FormatInfo {
  Format format;
  /// For --format.
  const char* name;
  const char* title;
  /// The usual one first. A folder has none.
  QStringList extensions;
};

std::span<const FormatInfo> allFormats();
inline const FormatInfo& infoOf(Format format) { return allFormats()[static_cast<std::size_t>(format)]; }
inline bool isFolder(Format format) { return format >= Format::HiveParquet; }

/// The format that a name's ending stands for, if any.
std::optional<Format> formatOfPath(const QString& path);
/// The one named, or else the path's, or else CSV. Throws UserError.
Format chooseFormat(const QString& path, const std::optional<QString>& name);

/// Where rows will go. Nothing is there until all of them are. Everything here throws UserError.
class TableOutput {
 public:
  /// An empty path means standard output. `inputs` are never replaced or written into.
  TableOutput(const QString& path, Format format, const QStringList& inputs);

  bool isFolder() const { return zl::isFolder(format_); }
  /// Returns the number of rows.
  std::size_t write(const RowStream& rows, const WriteContext& context);

 private:
  std::size_t writeFile(const RowStream& rows, const WriteContext& context);

  Format format_;
  std::optional<OutputFile> file_;
  std::optional<HiveFolder> folder_;
};

}  // namespace zl
