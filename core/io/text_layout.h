#pragma once

#include <QString>
#include <cstdint>
#include <string>
#include <vector>

#include "core/io/scanner.h"
#include "core/io/text_options.h"

namespace zl {

/// What the top of a delimited file shows about all of it.
struct TextLayout {
  QString path;
  Separators separators;
  std::string nullMarker;
  /// Tab-separated query output spells NULL out, whatever the marker.
  bool wordIsNull = false;

  std::vector<std::string> columns;
  /// Fields per row. Those after the last named column must be empty.
  std::size_t fieldCount = 0;
  std::uint32_t headerLine = 1;
  /// The bytes up to the end of the header.
  std::size_t headerSize = 0;
  /// The first rows, for recognising columns by their values.
  std::vector<std::vector<std::string>> preview;
};

/// Finds the delimiter and the header, below any title. `head` is padded for scanning. Throws UserError.
TextLayout findLayout(const QString& path, std::string_view head, const TextOptions& options);

}  // namespace zl
