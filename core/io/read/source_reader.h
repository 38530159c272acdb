#pragma once

#include <QTimeZone>
#include <optional>

#include "core/io/read/record_builder.h"

namespace zl {

/// A source that marks deleted rows instead of removing them.
struct SoftDelete {
  std::size_t column = 0;
  std::string value;
};

struct SourceColumns {
  RecordColumns record;
  std::optional<SoftDelete> softDelete;
  /// A log's day, or a dimension's modification time.
  std::optional<std::size_t> time;
  std::optional<std::size_t> type;
  bool orderedByTime = false;
};

struct SourceContext {
  const Schema& schema;
  std::uint32_t fileNumber;
  DateOrder dateOrder;
  /// Invalid unless the user gave one.
  QTimeZone zone;
  /// Otherwise a change is at the start of its day.
  bool keepsTimes;
  Progress& progress;
};

InputFile readChanges(TableReader& reader, const SourceColumns& columns, const SourceContext& context);

/// If `columns.time` is set, a row modified after `loadedOn` is refused: the dump was taken later than assumed.
/// `role` is Dimension or Dump.
InputFile readDimension(TableReader& reader, const SourceColumns& columns, Role role, Day loadedOn,
                        const SourceContext& context);

}  // namespace zl
