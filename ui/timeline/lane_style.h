#pragma once

#include <QString>
#include <map>
#include <optional>
#include <string>

#include "core/model/dataset.h"

namespace zl {

/// Which column names a lane, and which one labels and colours its bars.
class LaneStyle {
 public:
  LaneStyle() = default;
  /// Colours by the column whose few values change most often in the first keys.
  explicit LaneStyle(const Dataset& dataset);

  std::size_t colourColumn() const { return colourColumn_; }
  void colourBy(const Dataset& dataset, std::size_t column);
  /// The first values seen get colours of their own; later ones share.
  std::size_t colourOf(Image image) const;
  QString barText(Image image) const;
  QString laneText(const Dataset& dataset, KeyIndex key) const;

 private:
  std::size_t colourColumn_ = 0;
  std::optional<std::size_t> nameColumn_;
  std::map<std::string, std::size_t, std::less<>> colours_;
};

}  // namespace zl
