#pragma once

#include <QTimeZone>

#include "core/io/columnar/plugin.h"
#include "core/io/write/output_file.h"
#include "core/io/write/row_stream.h"

// The writers behind TableOutput. Each returns the number of rows, and leaves `out` to be committed.
namespace zl {

struct WriteContext {
  std::string nullMarker{nullField};
  /// For timestamps that are stored in UTC.
  QTimeZone zone;
  Progress& progress;
};

void appendHeader(const Names& columns, char delimiter, ByteSink& out);
std::size_t writeDelimited(const RowStream& rows, char delimiter, OutputFile& out, const WriteContext& context);
std::size_t writeHiveText(const RowStream& rows, OutputFile& out, const WriteContext& context);
std::size_t writeJsonLines(const RowStream& rows, OutputFile& out, const WriteContext& context);
std::size_t writeColumnar(const RowStream& rows, Columnar format, OutputFile& out, const WriteContext& context);
std::size_t writeSqlite(const RowStream& rows, OutputFile& out, const WriteContext& context);
std::size_t writeWorkbook(const RowStream& rows, OutputFile& out, const WriteContext& context);

/// The most that one sheet holds below its header.
inline constexpr std::size_t mostSheetRows = 1'048'575;
QString tooManyForSheet(std::size_t rows);

}  // namespace zl
