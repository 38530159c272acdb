#pragma once

#include <QString>

#include "core/io/read/read_options.h"

namespace zl {

/// dt=2019-07-01, escaped as Hive does. Whatever the value, it is one plain name inside its parent folder.
QString partitionFolderName(const FolderValue& level);
std::optional<FolderValue> parsePartitionFolder(const QString& name);

/// The CREATE TABLE that an exported folder carries. Hive and Spark skip it, as its name starts with an underscore.
inline constexpr QStringView folderSchemaFile = u"_schema.sql";

}  // namespace zl
