#pragma once

#include "ui/charts/chart_data.h"
#include "ui/state/app_state.h"

class QWidget;

namespace zl {

/// A chart with its title and legend. Hovering gives the values. A click or the arrow keys move the cursor or the
/// as-of line to that day, or select an id that the bar counts.
QWidget* chartView(AppState& state, ChartData data);

}  // namespace zl
