#pragma once

#include "core/base/progress.h"
#include "core/engine/mistake.h"
#include "core/project/input_options.h"

namespace zl {

/// Those whose traces a beginner can see in the timeline.
inline constexpr std::array mysteryMistakes{MistakeKind::StaleOpen,       MistakeKind::DaySkipped,
                                            MistakeKind::DeleteIgnored,   MistakeKind::StaticOverwrite,
                                            MistakeKind::CloseoutSkipped, MistakeKind::EmptiedPartition};

/// Writes a small source, and the table that one mistake made of it, into `folder`. The table has findings, and a
/// rerun mends it. Returns the options that open all three. Throws UserError and Cancelled.
InputOptions writeMystery(std::uint64_t seed, const QString& folder, Progress& progress);

}  // namespace zl
