#include "ui/state/saved_view.h"

#include <QJsonArray>

#include "core/base/words.h"

namespace zl {
namespace {

/// JSON's numbers cannot hold every moment.
QString textOf(Interval interval) {
  return QStringLiteral("%1 %2").arg(interval.start.micros()).arg(interval.end.micros());
}

Selection selectionFrom(const AppState& state, KeyIndex key, const QJsonObject& view) {
  Selection selection{key};
  Versions rows;
  state.history().tableAt(state.cursor())(key, rows);
  for (const Version& row : rows) {
    if (view["selectedRow"] == textOf(row.interval)) selection.row = row;
  }
  const Records changes = state.workspace()->editionAt(state.cursor()).changes.of(key);
  if (const auto place = static_cast<std::size_t>(view["selectedChange"].toInteger(-1)); place < changes.size())
    selection.change = changes[place];
  return selection;
}

}  // namespace

void remember(const AppState& state, QJsonObject& view) {
  if (const std::optional<Day> day = state.chosenAsOf()) view["asOf"] = day->number();
  if (const std::optional<Selection>& selection = state.selection()) {
    view["selectedKey"] = qint64{selection->key};
    if (const std::optional<RowId> row = state.selectedRow())
      view["selectedRow"] = textOf(state.history().version(*row).interval);
    const Records changes = state.workspace()->editionAt(state.cursor()).changes.of(selection->key);
    view["selectedChange"] = qint64{std::ranges::find(changes, selection->change) - changes.begin()};
  }
  view["find"] = toText(state.filter().text);
  if (const std::optional<PartitionBlock>& block = state.filter().partitions)
    view["partitions"] = QJsonArray{block->starts.first.number(), block->starts.last.number(),
                                    block->ends.first.number(), block->ends.last.number()};
  QJsonArray pinned;
  QJsonArray breakpoints;
  for (const KeyIndex key : state.pinned()) pinned << qint64{key};
  for (const Day day : state.breakpoints()) breakpoints << day.number();
  view["pinned"] = pinned;
  view["breakpoints"] = breakpoints;
}

void recall(AppState& state, const QJsonObject& view) {
  const auto keyFrom = [&](const QJsonValue& value) {
    const auto key = static_cast<std::size_t>(value.toInteger(-1));
    return key < state.dataset().keyCount() ? std::optional(static_cast<KeyIndex>(key)) : std::nullopt;
  };
  if (view.contains("asOf")) state.setAsOf(Day(view["asOf"].toInt()));
  for (const auto& pinned : view["pinned"].toArray()) {
    if (const std::optional<KeyIndex> key = keyFrom(pinned)) state.togglePinned(*key);
  }
  for (const auto& day : view["breakpoints"].toArray()) state.toggleBreakpoint(Day(day.toInt()));
  const QJsonArray days = view["partitions"].toArray();
  const PartitionBlock block{{Day(days[0].toInt()), Day(days[1].toInt())},
                             {Day(days[2].toInt()), Day(days[3].toInt())}};
  const auto has = [&](const auto& test) { return std::ranges::any_of(state.history().partitions, test); };
  const bool isReal = days.size() == 4 && has([&](Partition some) { return some.start == block.starts.first; }) &&
                      has([&](Partition some) { return some.end == block.ends.first; });
  state.setFilter({isReal ? std::optional(block) : std::nullopt, view["find"].toString().toStdString()});
  if (const std::optional<KeyIndex> key = keyFrom(view["selectedKey"])) state.select(selectionFrom(state, *key, view));
}

}  // namespace zl
