#pragma once

#include <stdexcept>

#include "core/io/columnar/plugin.h"

namespace zl {

std::unique_ptr<ColumnarFile> openParquet(const std::string& path);
std::unique_ptr<ColumnarFile> openOrc(const std::string& path);
std::unique_ptr<ColumnarWriter> createParquet(const ColumnarSchema& schema, WriterHost host);
std::unique_ptr<ColumnarWriter> createOrc(const ColumnarSchema& schema, WriterHost host);

/// A batch of this many rows stays in a core's own cache.
inline constexpr std::size_t batchRows = 2048;

[[noreturn]] inline void refuseType(const std::string& column, const std::string& type) {
  throw std::runtime_error("column " + column + " has the type " + type +
                           ", which is not a plain value; cast it to a string");
}

inline std::int64_t unitsPerSecond(ColumnType timestamp) {
  if (timestamp.scale <= 3) return 1000;
  return timestamp.scale <= 6 ? 1'000'000 : 1'000'000'000;
}

}  // namespace zl
