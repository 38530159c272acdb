#pragma once

#include "core/audit/audit.h"

namespace zl {

/// What the user can do to a row that no evidence settles.
enum class Remedy : std::uint8_t { Remove, EndAtNextRow, CutAtMonthStarts, UseUsualOpenEnd };

struct Choice {
  KeyIndex key;
  Version row;
  Remedy remedy;
};

std::vector<Remedy> remediesFor(FindingKind kind);
QString toText(Remedy remedy);

/// The rows to remove (Side::Before) and to add, by key. Keys with no finding are untouched, and no value is invented.
ListedRows planRepair(const AuditedTable& table, const Audit& audit, std::vector<Choice> choices, Progress& progress);

}  // namespace zl
