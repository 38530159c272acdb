#pragma once

#include <QJsonObject>

#include "core/project/workspace.h"

namespace zl {

/// The jobs, with their mistakes and repairs, and the days that are out of date.
QJsonObject planOf(const Workspace& workspace);
/// `workspace` has its dataset already. Throws Damaged.
void adoptPlan(const QJsonObject& plan, Workspace& workspace);

}  // namespace zl
