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

/// One finding for each key whose fault ran on past the end of the source, where a repair has to leave it.
Findings faultsBeyondSource(const AuditedTable& table, const Audit& audit, const TableView& repaired);

/// The rows to remove (Side::Before) and to add, by key. Keys with no finding are untouched, and no value is invented.
ListedRows planRepair(const AuditedTable& table, const Audit& audit, std::vector<Choice> choices, Progress& progress);

}  // namespace zl
