#pragma once

#include <QToolButton>

#include "ui/state/task_runner.h"
#include "ui/timeline/timeline_view.h"
#include "ui/widgets/parts.h"

namespace zl {

/// The timeline with its header: how lanes are coloured, sorted and filtered, and a legend.
class TimelinePane : public QWidget {
 public:
  explicit TimelinePane(AppState& state);

  TimelineView& view() { return *view_; }

  void remember(QJsonObject& view) const;
  void recall(const QJsonObject& view);

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  KeyQuery query() const {
    return {state_->filter(), sort_, state_->pinned(), state_->findings() ? state_->findings()->audit : nullptr};
  }
  void chooseLanes(bool fromTop);
  void fillColourMenu();
  void updateHeader();

  AppState* state_;
  TimelineView* view_;
  TaskRunner* runner_;
  KeySort sort_ = KeySort::ByKey;
  /// Where to scroll once the lanes have been chosen.
  std::optional<int> wantedLane_;
  QLabel* count_;
  QToolButton* colourButton_;
  QToolButton* sortButton_;
  QToolButton* chip_;
};

}  // namespace zl
