#pragma once

#include "core/io/log/log_source.h"

namespace zl {

/// What one logged row does to one key. An update that changes the key is a delete of one and an insert of another.
struct KeyStep {
  Record* record;
  LoggedRow* row;

  bool isHalfOfMove() const { return record->type != row->type; }
};

/// Takes one key's steps as a JSON log has them. Removes those that a restart repeated, and sorts the rest if files or
/// partitions came in another order than they were written in. Returns how many it removed.
std::size_t putInLogOrder(std::vector<KeyStep>& steps);

}  // namespace zl
