#pragma once

#include "core/project/input_opener.h"
#include "core/project/preview.h"

namespace zl {

/// Fills in a captured log's tables, and then the chosen one's columns and first rows. The last two columns are each
/// change's type and time. Returns its primary key as --key takes it. Throws UserError once the tables are filled in.
QString previewLog(FilePreview& preview, const InputOpener& opener, const QStringList& paths, std::size_t rowCount);

}  // namespace zl
