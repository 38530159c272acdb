#pragma once

#include "core/audit/audit.h"
#include "core/engine/mistake.h"

namespace zl {

struct Cause {
  /// Each of these gives the same result. They have the same names and differ in their days.
  std::vector<Mistakes> forms;
  /// Whether a replay on every key gives the very table that was audited.
  bool exact = false;
  /// The share of the findings whose key the replay reproduces.
  double explained = 0;

  const Mistakes& mistakes() const { return forms.front(); }
};

struct Diagnosis {
  /// All exact, or else guesses from the best down.
  std::vector<Cause> causes;
  /// Some days or pairs were not tried, or some promising ones not replayed in full.
  bool cutShort = false;
};

/// Replays likely mistakes on the source, alone and then in pairs, and compares each result with the stored table.
/// `audit` is of that table.
Diagnosis findCauses(const Dataset& dataset, const Audit& audit, std::optional<Day> rerunDay, Progress& progress);

}  // namespace zl
