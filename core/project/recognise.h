#pragma once

#include "core/project/input_options.h"

namespace zl {

/// The part that a file plays, which is the option that names it.
enum class FileRole : std::uint8_t { Dimension, Changes, Snapshots, Table, Corrected, Dump, Schema };

struct NamedFile {
  QString path;
  FileRole role;

  bool operator==(const NamedFile&) const = default;
};
using NamedFiles = std::vector<NamedFile>;

QString toText(FileRole role);
NamedFiles filesOf(const InputOptions& options);
/// The same options for other files. Throws UserError if two of them have a role that only one can.
InputOptions withFiles(InputOptions options, const NamedFiles& files);

/// The role that each file's columns suggest. A database or a workbook stands for each of its tables, and a file that
/// cannot be read is taken for what its name suggests.
NamedFiles recogniseFiles(const QStringList& paths, const InputOptions& options);
/// `options` with those files added. Throws UserError.
InputOptions withRecognisedFiles(const InputOptions& options, const QStringList& paths);

}  // namespace zl
