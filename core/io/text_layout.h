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

  /// A file that quotes everything has no other way to write the NULL marker than in quotes.
  bool quotesEverything = false;
  /// As in "id, name, city".
  bool spaceAfterDelimiter = false;

  std::vector<std::string> columns;
  /// Fields per row. Those after the last named column must be empty.
  std::size_t fieldCount = 0;
  std::uint32_t headerLine = 1;
  /// The bytes up to the end of the header.
  std::size_t headerSize = 0;
  /// The first rows, for recognising columns by their values.
  std::vector<std::vector<std::string>> preview;

  /// Whether a field without awkward bytes is spelled as an Image spells it.
  bool spellsLikeImages() const { return nullMarker == "\\N" && !wordIsNull && !spaceAfterDelimiter; }
};

/// Finds the delimiter and the header, below any title. `head` is padded for scanning. Throws UserError.
TextLayout findLayout(const QString& path, std::string_view head, const TextOptions& options);

}  // namespace zl
