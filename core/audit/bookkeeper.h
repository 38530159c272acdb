#pragma once

#include "core/audit/finding.h"

// Keeps the bookkeeping columns of one key's rows true. Everywhere here, rows are sorted.
namespace zl {

/// Finds each hash's recipe, if it is a usual one, and the partition values that the first rows did not show.
void studyBookkeeping(Conventions& conventions, const Schema& schema, const InputFile& table);

/// Reports the rows whose partition, flag or version number is not what their dates call for.
void checkBookkeeping(const Conventions& conventions, KeyIndex key, const Versions& rows, bool withNumbers,
                      Findings& found);

/// Gives `rows` records whose bookkeeping is true, taking what cannot be worked out from the `stored` rows. Returns
/// the column that has no such value for some row, if there is one.
const Bookkeeping* keepBooks(const Conventions& conventions, const Versions& stored, Versions& rows,
                             SharedArena& arena);

}  // namespace zl
