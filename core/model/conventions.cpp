#include "core/model/conventions.h"

#include "core/base/words.h"

namespace zl {
namespace {

QString folderName(const std::string& column, const Value& value) {
  return toText(column) + u'=' + toText(value && !value->empty() ? *value : hiveDefaultPartition);
}

}  // namespace

Value Conventions::spell(Day day) const {
  return day.isDate() ? dateStyle.spell(day) : markers.at(static_cast<std::size_t>(day.spelling()));
}

QString Conventions::startFolder(Partition partition) const { return folderName(startColumn, spell(partition.start)); }

QString Conventions::endFolder(Partition partition) const { return folderName(endColumn, spellEnd(partition.end)); }

QString Conventions::summary() const {
  const std::string openEnd = markers.front().value_or("NULL");
  return say("%1 · end date %2 · open end %3", layout == Layout::Monthly ? say("monthly") : say("continuous"),
             endDate == EndDate::Exclusive ? say("exclusive") : say("inclusive"),
             openEnd.empty() ? say("empty") : toText(openEnd));
}

}  // namespace zl
