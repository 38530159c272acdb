#pragma once

#include "core/model/dataset.h"

// One key's sorted rows, sound or not, from one layout to the other.
namespace zl {

/// Cuts a row at each close-out of `monthly` that it spans, through the given day. The pieces go last.
void cutAtCloseOuts(std::size_t row, const Conventions& monthly, Day through, Versions& rows);
void cutAtCloseOuts(const Inputs& inputs, const Conventions& monthly, Day through, Versions& rows);

/// Makes one row again of each that a close-out ended and carried over.
void joinCarriedRows(const Schema& schema, Versions& rows);

}  // namespace zl
