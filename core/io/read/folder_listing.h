#pragma once

#include "core/io/read/read_options.h"

namespace zl {

struct FolderFile {
  QString path;
  std::size_t size = 0;
  /// What its folders and its name say, the outer first. All files of a listing have the same columns.
  std::vector<FolderValue> values;
};

/// The data files in and below a folder, in order of their paths, or else the one file. Those of no bytes go to
/// `empty`. Throws UserError.
std::vector<FolderFile> listFolder(const QString& path, const ReadOptions& options, std::vector<FolderFile>& empty);

}  // namespace zl
