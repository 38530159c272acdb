#pragma once

#include <functional>

#include "core/base/parallel.h"
#include "core/base/progress.h"
#include "core/io/column_names.h"
#include "core/io/scanner.h"
#include "core/model/column_type.h"
#include "core/model/image.h"

namespace zl {

/// Rows to write, made on demand so that they need never all be in memory.
struct RowStream {
  /// What a sheet or a database table of them is called.
  std::string name;
  Names columns;
  ColumnTypes types;
  /// The rows come from this many units, such as keys.
  std::size_t units = 0;
  /// Returns how many rows some units have and, given `lines`, appends each as an image and a line feed. Called on any
  /// thread.
  std::function<std::size_t(Piece units, ByteSink* lines)> render;
  /// How many of the last columns would be the levels of a Hive folder.
  std::size_t partitionColumns = 0;
};

std::size_t countRows(const RowStream& rows, Progress& progress);

/// Some rows of a stream.
class RenderedRows {
 public:
  void render(const RowStream& stream, Piece units);

  std::size_t count() const { return count_; }
  std::string_view lines() const { return lines_.view(); }

  /// Call it before any of the rest.
  void split();
  Field field(std::size_t row, std::size_t column) const { return fields(row, column, column + 1); }
  /// With the commas between them.
  std::string_view fields(std::size_t row, std::size_t first, std::size_t end) const {
    const std::uint32_t* starts = &index_.fieldStarts[row * width_];
    return {lines_.view().data() + starts[first], starts[end] - 1 - starts[first]};
  }

 private:
  ByteSink lines_;
  TextIndex index_;
  std::size_t count_ = 0;
  std::size_t width_ = 0;
};

/// Renders the rows and calls `prepare` on all threads, then `consume` in order. Callers keep one set of buffers for
/// each slot (see pipelineSlots). Returns the number of rows.
using TakeRows = std::function<void(RenderedRows&, std::size_t slot)>;
std::size_t pumpRows(const RowStream& rows, Progress& progress, const TakeRows& prepare, const TakeRows& consume);

/// Throws UserError: this value has no place in the format being written.
[[noreturn]] void refuseValue(const QString& path, std::string_view column, std::string_view value, const QString& why);

}  // namespace zl
