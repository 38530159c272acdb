#pragma once

#include <vector>

#include "core/model/conventions.h"

namespace zl {

/// Conventions::nextCut, looked up rather than worked out for the usual days. It borrows the conventions.
class Cuts {
 public:
  Cuts(const Conventions& conventions, DayRange usual) : conventions_(&conventions), first_(usual.first - 1) {
    for (Day day = first_; day <= usual.last; ++day) cuts_.push_back(conventions.nextCut(day));
  }

  Day after(Day day) const {
    const auto place = static_cast<std::size_t>(day - first_);
    return place < cuts_.size() ? cuts_[place] : conventions_->nextCut(day);
  }
  bool isAt(Day day) const { return day.isDate() && after(day - 1) == day; }

 private:
  const Conventions* conventions_;
  Day first_;
  std::vector<Day> cuts_;
};

}  // namespace zl
