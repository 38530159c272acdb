#pragma once

#include "core/io/read/file_layout.h"
#include "core/io/read/read_options.h"

namespace zl {

/// Finds the delimiter and the header, below any title, or names the columns of a file that has none. `head` is
/// padded for scanning. Throws UserError.
FileLayout findLayout(const QString& path, std::string_view head, const ReadOptions& options);

/// Of some first rows that are not blank, the one with the column names.
std::size_t findHeader(const std::vector<Names>& rows);

/// Gives columns the types that `options` declare for them.
void adoptDeclaredTypes(FileLayout& layout, const ReadOptions& options);

}  // namespace zl
