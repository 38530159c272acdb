#include "core/engine/day_order.h"

#include <charconv>

#include "core/base/error.h"
#include "core/base/words.h"

namespace zl {
namespace {

/// Reads a number off the front of `text`.
bool takeNumber(std::string_view& text, std::int64_t& number) {
  const auto [rest, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  text.remove_prefix(static_cast<std::size_t>(rest - text.data()));
  return error == std::errc();
}

std::int64_t fractionOf(std::string_view digits) {
  std::int64_t scaled = 0;
  for (std::size_t place = 0; place < 18; ++place)
    scaled = scaled * 10 + (place < digits.size() ? digits[place] - '0' : 0);
  return scaled;
}

int typeRank(const Record& change) {
  if (change.type == RecordType::Insert) return 0;
  return change.isDelete() ? 2 : 1;
}

}  // namespace

bool DayOrder::arrange(std::span<const Record*> changes, bool live) {
  if (!readPositions(changes)) return false;
  if (byTime_) {
    chooseTimeOrder(live);
  } else {
    sortByPosition(false);
  }
  std::ranges::transform(ranked_, changes.begin(), &Ranked::record);
  return endsInTie(live);
}

bool DayOrder::readPositions(std::span<const Record* const> changes) {
  const InputFile& first = *inputs_->files[changes.front()->file];
  columns_ = first.orderColumns;
  byTime_ = first.orderedByTime;
  positions_.clear();
  ranked_.clear();
  for (const Record* change : changes) {
    const InputFile& file = *inputs_->files[change->file];
    if (columns_ == 0 || file.orderColumns != columns_ || file.orderedByTime != byTime_) return false;
    ranked_.push_back({change, positions_.size()});
    FieldReader fields(change->extraFields());
    for (std::size_t column = 0; column < columns_; ++column) {
      const std::string_view text = trimmed(fields.next());
      if (text.empty() || text == nullField || text == "NULL" || text.starts_with("0000-00-00")) return false;
      Position& position = positions_.emplace_back();
      std::string_view rest = text;
      if (takeNumber(rest, position.major) && rest.empty()) continue;
      if (const std::optional<ParsedTime> time = parseTime(text, file.dateOrder)) {
        position.major = time->utcMicros();
        continue;
      }
      if (rest.starts_with('.') && rest.find_first_not_of("0123456789", 1) == std::string_view::npos && rest != text) {
        position.minor = fractionOf(rest.substr(1));
        continue;
      }
      const std::string_view beforeOffset = text.substr(0, text.rfind(':'));
      position.name = text.substr(0, beforeOffset.find_last_not_of("0123456789") + 1);
      rest = text.substr(position.name.size());
      const bool numbered =
          takeNumber(rest, position.major) && (rest.empty() || takeNumber(rest = rest.substr(1), position.minor));
      if (byTime_ || !numbered || !rest.empty()) {
        file.refuse(*change, byTime_ ? explainBadDate(text)
                                     : say("changes cannot be ordered by %1. Name a column of numbers or times with "
                                           "--order-by, or give --order-by input.",
                                           cited(text)));
      }
    }
  }
  return true;
}

std::strong_ordering DayOrder::compare(const Ranked& a, const Ranked& b) const {
  const Position* left = &positions_[a.firstPosition];
  const Position* right = &positions_[b.firstPosition];
  return std::lexicographical_compare_three_way(left, left + columns_, right, right + columns_);
}

void DayOrder::sortByPosition(bool breakTiesByType) {
  std::ranges::sort(ranked_, [&](const Ranked& a, const Ranked& b) {
    if (const auto order = compare(a, b); order != 0) return order < 0;
    if (breakTiesByType && typeRank(*a.record) != typeRank(*b.record)) return typeRank(*a.record) < typeRank(*b.record);
    return a.firstPosition < b.firstPosition;
  });
}

// A delete carries the row's last image and so its old time, which is why time alone can give an impossible order.
void DayOrder::chooseTimeOrder(bool live) {
  sortByPosition(false);
  if (isPossible(live)) return;
  std::ranges::sort(ranked_, {}, &Ranked::firstPosition);
  if (isPossible(live)) return;
  sortByPosition(true);
  if (!isPossible(live)) sortByPosition(false);
}

bool DayOrder::isPossible(bool live) const {
  for (const Ranked& change : ranked_) {
    const RecordType type = change.record->type;
    if (type != RecordType::Upsert && live == (type == RecordType::Insert)) return false;
    live = type != RecordType::Delete;
  }
  return true;
}

bool DayOrder::endsInTie(bool live) {
  Ranked& last = ranked_.back();
  for (auto rival = ranked_.rbegin() + 1; rival != ranked_.rend() && compare(*rival, last) == 0; ++rival) {
    const Record& a = *rival->record;
    const Record& b = *last.record;
    if (a.isDelete() == b.isDelete() && (a.isDelete() || a.image() == b.image())) continue;
    if (!isPossible(live)) return true;
    std::swap(*rival, last);
    return isPossible(live);
  }
  return false;
}

}  // namespace zl
