#pragma once

#include <QTimeZone>

#include "core/io/create_table.h"
#include "core/model/image.h"

namespace zl {

struct FileLayout;

struct FolderValue {
  std::string column;
  Value value;

  bool operator==(const FolderValue&) const = default;
};

struct ReadOptions {
  TextOptions text;
  /// Where a file with no header may take its names from, and any text its types, the likeliest first.
  std::vector<DeclaredTable> declared;
  /// For timestamps that are stored in UTC.
  QTimeZone zone;
  /// Of a folder, only the files below this partition.
  std::optional<FolderValue> only;
  /// Folders such as dt=2019-07-01 above the path itself give columns too.
  bool readsFoldersAbove = false;
  /// A date in each file's name gives the column `nameDateColumn`.
  bool readsDateInName = false;

  /// For a file of a folder: the columns that the folders give, and the layout of a file already seen.
  std::optional<Names> folderColumns;
  const FileLayout* sibling = nullptr;
};

inline constexpr std::string_view nameDateColumn = "snapshot_date";

}  // namespace zl
