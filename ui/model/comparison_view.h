#pragma once

#include <QWidget>

#include "core/project/model_comparison.h"

namespace zl {

/// The two ways side by side, and how they were measured.
QWidget* comparisonView(const Comparison& comparison);

}  // namespace zl
