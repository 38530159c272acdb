#pragma once

#include <optional>
#include <span>

#include "core/audit/shape_check.h"
#include "core/audit/source_check.h"
#include "core/base/progress.h"

namespace zl {

/// A table to audit. It borrows the dataset, which has its source, if any.
struct AuditedTable {
  const Dataset* dataset;
  TableView rows;
  /// The last day whose job has run.
  Day through;
};

AuditedTable storedTableOf(const Dataset& dataset);

/// Both checks, for one key at a time. One thread uses it at a time.
class KeyAuditor {
 public:
  KeyAuditor(const ShapeCheck& shape, const SourceCheck& source) : shape_(&shape), source_(&source) {}

  void audit(KeyIndex key, const Versions& rows, Findings& found);

 private:
  const ShapeCheck* shape_;
  const SourceCheck* source_;
  Versions mended_;
  Versions expected_;
};

struct Audit {
  /// Both by key.
  Findings findings;
  Findings notes;
  std::size_t faultyKeys = 0;
  /// What was judged, and anything else worth knowing.
  QStringList remarks;

  std::span<const Finding> findingsOf(KeyIndex key) const;
};

/// Needless splits take a second look at every row's values, so they are noted only `withSplits`.
Audit auditTable(const AuditedTable& table, bool withSplits, Progress& progress);

/// The latest day from which a rerun leaves no finding. Nothing if the table is sound or no rerun can mend it.
std::optional<Day> findRerunDay(const AuditedTable& table, const Audit& audit, Progress& progress);

}  // namespace zl
