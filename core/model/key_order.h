#pragma once

#include "core/model/keyed_records.h"
#include "core/model/schema.h"

namespace zl {

/// Orders keys column by column: as numbers where a column holds only integers, of any length, and otherwise by
/// their bytes. Every key must have a record.
KeyedRecords sortKeys(const KeyedRecords& groups, const Schema& schema);

/// Digits, with or without a minus sign.
bool isInteger(std::string_view text);

}  // namespace zl
