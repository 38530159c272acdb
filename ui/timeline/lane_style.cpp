#include "ui/timeline/lane_style.h"

#include <QHash>
#include <set>

#include "core/io/column_names.h"

namespace zl {
namespace {

Records recordsOf(const Dataset& dataset, KeyIndex key) {
  return dataset.latest().changes.of(key).empty() ? dataset.stored.of(key) : dataset.latest().changes.of(key);
}

/// A delete may have no values.
const Record& latestValuesOf(const Dataset& dataset, KeyIndex key) {
  constexpr std::size_t mostLookedAt = 64;
  const Records all = recordsOf(dataset, key);
  const Record* latest = nullptr;
  for (const Record* record : all.last(std::min(all.size(), mostLookedAt))) {
    if (!record->isDelete() && (!latest || record->start >= latest->start)) latest = record;
  }
  return latest ? *latest : *dataset.keys[key];
}

template <class Visit>
void forSampledRecords(const Dataset& dataset, Visit visit) {
  constexpr std::size_t most = 200;
  for (KeyIndex key = 0; key < std::min(dataset.keyCount(), most); ++key) {
    const Records all = recordsOf(dataset, key);
    for (std::size_t at = 0; at < std::min<std::size_t>(all.size(), 12); ++at)
      visit(*all[at], *all[at > 0 ? at - 1 : 0]);
  }
}

QString oneLine(Field field) { return displayText(field).left(120).simplified(); }

}  // namespace

LaneStyle::LaneStyle(const Dataset& dataset) {
  const Schema& schema = dataset.schema;
  for (std::size_t column = schema.size(); column-- > 0;) {
    const QString name = foldedName(schema.names[column]);
    if (!schema.isKey(column) && (name.endsWith(u"name") || name == u"姓名" || name == u"名称")) nameColumn_ = column;
  }
  std::size_t chosen = schema.key.front();
  double best = -1;
  for (const std::size_t column : std::span(schema.tracked).first(std::min<std::size_t>(schema.tracked.size(), 64))) {
    std::set<Field> values;
    std::size_t changes = 0;
    forSampledRecords(dataset, [&](const Record& record, const Record& before) {
      const Field value = fieldAt(record.image(), column);
      values.insert(value);
      changes += value != fieldAt(before.image(), column) ? 1 : 0;
    });
    const bool wordy =
        std::ranges::any_of(values, [](Field value) { return !value.empty() && (value[0] < '0' || value[0] > '9'); });
    const double merit =
        static_cast<double>(changes) * (wordy ? 2 : 1) / static_cast<double>(std::max<std::size_t>(values.size(), 8));
    if (merit > best) std::tie(best, chosen) = std::pair(merit, column);
  }
  colourBy(dataset, chosen);
}

void LaneStyle::colourBy(const Dataset& dataset, std::size_t column) {
  colourColumn_ = column;
  colours_.clear();
  forSampledRecords(dataset, [&](const Record& record, const Record&) {
    colours_.emplace(fieldAt(record.image(), column), colours_.size());
  });
}

std::size_t LaneStyle::colourOf(Image image) const {
  const Field value = fieldAt(image, colourColumn_);
  const auto known = colours_.find(value);
  return known != colours_.end() ? known->second : qHashBits(value.data(), value.size());
}

QString LaneStyle::barText(Image image) const { return oneLine(fieldAt(image, colourColumn_)); }

QString LaneStyle::laneText(const Dataset& dataset, KeyIndex key) const {
  const QString id = dataset.keyText(key).left(120).simplified();
  return nameColumn_ ? id + u' ' + oneLine(fieldAt(latestValuesOf(dataset, key).image(), *nameColumn_)) : id;
}

}  // namespace zl
