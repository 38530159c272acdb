#pragma once

#include <absl/container/flat_hash_map.h>

#include "core/modelling/fingerprint.h"
#include "core/modelling/relation.h"

namespace zl {

/// Finds a relation's rows by the image of their key columns. Rows with no key are never found.
class RowIndex {
 public:
  /// Places in Relation::rows.
  struct Range {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
  };

  explicit RowIndex(SharedRelation relation);

  const Relation& relation() const { return *relation_; }
  void prefetch(Fingerprint key) const { ranges_.prefetch(key); }
  Range find(Fingerprint key) const {
    const auto found = ranges_.find(key);
    return found == ranges_.end() ? Range() : found->second;
  }
  std::span<const Version> rowsOf(Image key) const {
    const Range range = find(Fingerprint::of(key));
    return relation_->rows().subspan(range.begin, range.end - range.begin);
  }

 private:
  SharedRelation relation_;
  absl::flat_hash_map<Fingerprint, Range, Fingerprint::Hash> ranges_;
};

}  // namespace zl
