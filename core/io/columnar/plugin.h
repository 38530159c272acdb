#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/column_type.h"

// Parquet and ORC live in a plug-in, so that only those who use them wait for their libraries to load. This header is
// all that the two sides share. The plug-in throws any std::exception.
namespace zl {

enum class Columnar : std::uint8_t { Parquet, Orc };

struct ColumnarSchema {
  std::vector<std::string> names;
  ColumnTypes types;
};

/// Some values of one column. The lists that its type uses have an item for each row.
struct ColumnValues {
  std::vector<char> present;
  /// A boolean, an integer, a date's days, a timestamp's seconds or a decimal's low bits.
  std::vector<std::int64_t> numbers;
  /// A timestamp's nanoseconds or a decimal's high bits.
  std::vector<std::int64_t> extras;
  std::vector<double> reals;
  std::vector<std::string_view> texts;

  void resize(std::size_t rows, ColumnType type) {
    using Kind = ColumnType::Kind;
    present.resize(rows);
    if (type.kind == Kind::Text || type.kind == Kind::Binary) return texts.resize(rows);
    if (type.kind == Kind::Float || type.kind == Kind::Double) return reals.resize(rows);
    numbers.resize(rows);
    if (type.kind == Kind::Decimal || type.kind == Kind::Timestamp) extras.resize(rows);
  }
};

struct ColumnBatch {
  std::size_t rows = 0;
  std::vector<ColumnValues> columns;
};

class ColumnarFile {
 public:
  virtual ~ColumnarFile() = default;

  virtual const ColumnarSchema& schema() const = 0;
  /// The rows in each row group or stripe.
  virtual std::vector<std::size_t> parts() const = 0;
  /// The earliest day in a part's column of dates or timestamps, if the file says and the column has no NULL.
  virtual std::optional<std::int64_t> firstDay(std::size_t /*part*/, std::size_t /*column*/) const {
    return std::nullopt;
  }
  /// Any thread may read a part. A batch is valid only while `take` runs, and has only the `wanted` columns filled.
  virtual void read(std::size_t part, const std::vector<bool>& wanted,
                    const std::function<void(const ColumnBatch&)>& take) const = 0;
};

class ColumnarWriter {
 public:
  virtual ~ColumnarWriter() = default;

  virtual void write(const ColumnBatch& batch) = 0;
  virtual void close() = 0;
};

/// What a writer borrows from the program. `write` does not throw.
struct WriterHost {
  std::function<void(std::string_view bytes)> write;
  std::function<void(std::size_t count, const std::function<void(std::size_t)>& work)> inParallel;
};

struct ColumnarPlugin {
  std::unique_ptr<ColumnarFile> (*open)(Columnar format, const std::string& path);
  std::unique_ptr<ColumnarWriter> (*create)(Columnar format, const ColumnarSchema& schema, WriterHost host);
};

}  // namespace zl
