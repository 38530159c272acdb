#pragma once

#include <QColor>
#include <QStringList>

#include "core/engine/statistics.h"
#include "ui/theme/theme.h"

namespace zl {

struct ChartSeries {
  QString name;
  QColor Theme::* colour;
  std::vector<std::int64_t> values;
};

/// What one chart shows. Its places are days, or else named things.
struct ChartData {
  enum class Shape : std::uint8_t { Lines, StackedBars };
  enum class Clock : std::uint8_t { Jobs, AsOf };

  QString title;
  std::vector<ChartSeries> series;
  Shape shape = Shape::Lines;
  bool isBytes = false;
  Day firstDay;
  /// The one that a click moves.
  Clock clock = Clock::Jobs;
  QStringList names;
  /// For each name, a key to select on a click.
  std::vector<KeyIndex> examples;

  int placeCount() const { return series.empty() ? 0 : static_cast<int>(series.front().values.size()); }
  bool isByDay() const { return names.isEmpty(); }
  /// The values at one place, a line for each.
  QString describe(int place) const;
};

enum class ChartTopic : std::uint8_t { Storage, Partitions, Changes, Reads, VersionCounts, Designs };

/// One or two.
std::vector<ChartData> chartsOf(ChartTopic topic, const Statistics& statistics, const Schema& schema);

}  // namespace zl
