#pragma once

#include "core/base/progress.h"
#include "core/project/input_options.h"

namespace zl {

/// Made-up customers. The same recipe gives the same bytes on every machine.
struct Recipe {
  static constexpr std::size_t mostIds = 50'000'000;
  static constexpr int mostDays = 36'500;
  static constexpr std::size_t mostChanges = 500'000'000;

  std::size_t ids = 100;
  int days = 45;
  std::uint64_t seed = 1;
  /// A day's updates and deletes, as percentages of the ids. As many are inserted as deleted, on average.
  double changeRate = 5;
  double deleteRate = 0.5;

  std::size_t expectedChanges() const {
    return static_cast<std::size_t>(static_cast<double>(ids) * days * (changeRate + 2 * deleteRate) / 100);
  }
};

/// Writes dimension.csv and binlog.csv into a folder, and returns the options that open them. It replaces only files
/// that were generated too. Throws UserError and Cancelled.
InputOptions generateSource(const Recipe& recipe, const QString& folder, Progress& progress);

}  // namespace zl
