#include "ui/charts/chart_data.h"

#include <QLocale>
#include <numeric>

#include "core/base/words.h"

namespace zl {
namespace {

ChartData byDay(const Statistics& statistics, const QString& title, std::vector<ChartSeries> series) {
  return {.title = title, .series = std::move(series), .firstDay = statistics.days.first};
}

ChartData ofStorage(const Statistics& statistics, const QString& title, DaySeries Storage::* figure) {
  return byDay(statistics, title,
               {{say("daily copies"), &Theme::removed, statistics.copies.*figure},
                {say("continuous"), &Theme::added, statistics.continuous.*figure},
                {say("monthly"), &Theme::accent, statistics.monthly.*figure}});
}

void addBar(ChartData& chart, const QString& name, Tally tally) {
  chart.names << name;
  chart.series.front().values.push_back(tally.count);
  chart.examples.push_back(tally.example);
}

ChartData versionsPerKey(const Statistics& statistics) {
  ChartData chart{
      say("Ids, by their number of versions"), {{say("ids"), &Theme::accent, {}}}, ChartData::Shape::StackedBars};
  std::size_t count = Statistics::mostVersionsTold;
  while (count > 4 && statistics.versionsPerKey.at(count - 1).count == 0) --count;
  for (std::size_t at = 1; at <= count; ++at)
    addBar(chart, toText(at) + (at == Statistics::mostVersionsTold ? "+" : ""), statistics.versionsPerKey.at(at - 1));
  return chart;
}

ChartData causes(const Statistics& statistics, const Schema& schema) {
  constexpr std::size_t mostColumns = 4;
  ChartData chart{say("New versions, by the column that changed"),
                  {{say("versions"), &Theme::accent, {}}},
                  ChartData::Shape::StackedBars};
  Columns columns = schema.tracked.empty() ? schema.key : schema.tracked;
  std::ranges::stable_sort(columns, std::greater(),
                           [&](std::size_t column) { return statistics.versionsByColumn[column].count; });
  for (const std::size_t column : std::span(columns).first(std::min(mostColumns, columns.size())))
    addBar(chart, toText(schema.names[column]), statistics.versionsByColumn[column]);
  return chart;
}

std::vector<ChartData> reads(const Statistics& statistics) {
  std::vector charts{byDay(statistics, say("Rows that an as-of query reads, if continuous"),
                           {{say("no partitions"), &Theme::muted,
                             DaySeries(statistics.rowsValid.size(), statistics.continuous.rows.back())},
                            {say("by end"), &Theme::rerun, statistics.rowsEndingLater},
                            {say("by start, end"), &Theme::accent, statistics.rowsValid}}),
                     ofStorage(statistics, say("Partitions that it reads"), &Storage::partitionsRead)};
  for (ChartData& chart : charts) chart.clock = ChartData::Clock::AsOf;
  return charts;
}

}  // namespace

QString ChartData::describe(int place) const {
  QStringList lines{isByDay() ? toText(firstDay + place) : names[place]};
  for (const ChartSeries& some : series) {
    const std::int64_t value = some.values[place];
    lines << say("%1: %2", some.name,
                 isBytes ? QLocale().formattedDataSize(value, 1, QLocale::DataSizeSIFormat) : toText(value));
  }
  return lines.join(u'\n');
}

std::vector<ChartData> chartsOf(ChartTopic topic, const Statistics& statistics, const Schema& schema) {
  switch (topic) {
    case ChartTopic::Storage: {
      ChartData bytes = ofStorage(statistics, say("Bytes stored, as CSV"), &Storage::bytes);
      bytes.isBytes = true;
      return {ofStorage(statistics, say("Rows stored"), &Storage::rows), bytes};
    }
    case ChartTopic::Partitions:
      return {ofStorage(statistics, say("Partitions, by start and end"), &Storage::partitions)};
    case ChartTopic::Changes: {
      ChartData chart = byDay(statistics, say("Changes per day"),
                              {{toText(RecordType::Insert), &Theme::added, statistics.changes[0]},
                               {toText(RecordType::Update), &Theme::accent, statistics.changes[1]},
                               {toText(RecordType::Delete), &Theme::removed, statistics.changes[2]}});
      chart.shape = ChartData::Shape::StackedBars;
      return {chart};
    }
    case ChartTopic::Reads: return reads(statistics);
    case ChartTopic::VersionCounts: return {versionsPerKey(statistics), causes(statistics, schema)};
    case ChartTopic::Designs: break;
  }
  return {};
}

}  // namespace zl
