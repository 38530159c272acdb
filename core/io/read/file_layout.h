#pragma once

#include <QString>
#include <cstdint>
#include <set>

#include "core/io/column_names.h"
#include "core/io/scanner.h"
#include "core/model/column_type.h"
#include "core/model/image.h"

namespace zl {

/// What the top of a file, or some files of a folder, show about all of it.
struct FileLayout {
  /// What a backslash in a value does. In doubt, a value that could be read either way is refused.
  enum class Backslashes : std::uint8_t { Text, Escapes, InDoubt };

  QString path;
  /// For people: "Parquet", "tab-separated text".
  QString format;
  Names columns;
  ColumnTypes types;
  /// Whether values come in their types' own spelling, as those of Parquet do.
  bool spellsByType = false;
  /// The first rows, for recognising columns by their values. NULL is \N.
  std::vector<Names> preview;
  /// 0 if there is no header.
  std::uint32_t headerLine = 0;

  /// The last columns come from the names of folders. A file has one value of each, and a folder all of its files'.
  std::vector<Value> constants;
  std::vector<std::set<Value>> folderValues;
  /// The names of all its levels of folders, the outer first. The files themselves may hold some of these.
  Names folderColumns;
  /// The lines of the folder's earlier files.
  std::uint32_t linesBefore = 0;

  Separators separators;
  Backslashes backslashes = Backslashes::Text;
  std::string nullMarker{nullField};
  /// Tab-separated query output spells NULL out, whatever the marker.
  bool wordIsNull = false;
  /// A file that quotes everything has no other way to write the NULL marker than in quotes.
  bool quotesEverything = false;
  /// As in "id, name, city".
  bool spaceAfterDelimiter = false;
  /// Fields per row. Those after the last named column must be empty.
  std::size_t fieldCount = 0;
  /// The bytes up to the end of the header.
  std::size_t headerSize = 0;

  std::size_t ownColumns() const { return columns.size() - constants.size(); }
  /// Names the file's own columns, as text. Throws UserError on a name that repeats.
  void name(Names names);
  [[noreturn]] void refuse(std::uint32_t line, const QString& why) const;
};

}  // namespace zl
