#pragma once

#include "core/project/column_roles.h"

namespace zl {

/// What each column of an existing table is for.
struct TableRoles {
  std::size_t start = 0;
  std::size_t end = 0;
  std::vector<Bookkeeping> bookkeeping;
  Columns bookkeepingPlaces;
  Names dataNames;
};

/// What `source` has too is data, whatever its name. Throws UserError, naming the option to give.
TableRoles findTableRoles(const FileLayout& table, const FileLayout* source, const InputOptions& options);

/// Sets how the table is partitioned: as the options say, or else as its folders, its CREATE TABLE or its columns show.
void findPartitioning(Conventions& conventions, const FileLayout& table, const ReadOptions& read,
                      const InputOptions& options);

}  // namespace zl
