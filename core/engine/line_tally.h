#pragma once

#include <QStringList>
#include <algorithm>
#include <vector>

#include "core/base/words.h"
#include "core/model/dataset.h"

namespace zl {

/// Counts input lines of one kind and remembers the earliest few, whatever order they are added in.
class LineTally {
 public:
  void add(const Record& record) {
    ++count_;
    remember(record);
  }
  void add(const LineTally& other) {
    count_ += other.count_;
    for (const Record* record : other.earliest_) remember(*record);
  }

  std::size_t count() const { return count_; }

  /// "binlog.csv:14 (id 7), binlog.csv:20 (id 9), …"
  QString places(const Inputs& inputs) const {
    QStringList parts;
    for (const Record* record : earliest_) {
      const QString place = inputs.placeOf(*record);
      const Image image = record->image();
      parts << (inputs.schema.lacksKey(image)
                    ? place
                    : say("%1 (%2 %3)", place, inputs.schema.keyName(), inputs.schema.keyText(image)));
    }
    if (count_ > earliest_.size()) parts << QStringLiteral("…");
    return parts.join(", ");
  }

 private:
  static constexpr std::size_t remembered = 5;

  void remember(const Record& record) {
    const auto later =
        std::ranges::find_if(earliest_, [&](const Record* known) { return record.precedesInInput(*known); });
    earliest_.insert(later, &record);
    if (earliest_.size() > remembered) earliest_.pop_back();
  }

  std::size_t count_ = 0;
  std::vector<const Record*> earliest_;
};

}  // namespace zl
