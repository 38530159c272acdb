#pragma once

#include <QString>

#include "core/engine/history.h"

namespace zl {

/// "Close-out for July"
QString jobTitle(const Job& job);
/// What a step is for: "Drop June's open partitions"
QString stepTitle(const Conventions& conventions, const History& history, StepIndex step);
/// "Close-out for July, step 7 of 7"
QString stepHeading(const History& history, StepIndex step);
/// What it did, with its numbers: "dropped June's 6 open partitions (9 rows). …"
QString stepReport(const Dataset& dataset, const History& history, StepIndex step);

}  // namespace zl
