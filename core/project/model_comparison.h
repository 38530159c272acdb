#pragma once

#include "core/project/modelling.h"

namespace zl {

/// Two ways to do one thing, measured on the task's own data.
struct Comparison {
  struct Figure {
    /// For lessons.
    const char* name;
    QString label;
    std::array<QString, 2> texts;
    /// What a lesson may ask for.
    std::size_t count = 0;
  };

  std::array<QString, 2> ways;
  std::vector<Figure> figures;
  /// What was measured, exactly.
  QStringList remarks;

  QString describe(const Figure& figure) const;
};

bool canCompare(const ModelTask& task);
/// The wide table beside the split ones, or natural keys beside surrogate ones. Nothing for other tasks, and for keys
/// with no facts or with several sources. `outcome` is the task's. Throws UserError and Cancelled.
std::optional<Comparison> compareDesigns(const ModelTask& task, const ModelOutcome& outcome, Progress& progress);

}  // namespace zl
