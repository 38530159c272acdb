#pragma once

#include "ui/charts/chart_data.h"
#include "ui/state/app_state.h"
#include "ui/state/task_runner.h"
#include "ui/widgets/drawer_page.h"
#include "ui/widgets/view_switch.h"

namespace zl {

/// What the loaded data costs to store and to query, and how it changes.
class ChartsPage : public DrawerPage {
 public:
  /// `column` gives the one whose history the designs show.
  ChartsPage(AppState& state, std::function<std::size_t()> column);

  ChartTopic topic() const { return static_cast<ChartTopic>(topics_->current()); }
  void setTopic(ChartTopic topic);

 protected:
  void changeEvent(QEvent* event) override;

 private:
  void refresh() override;
  void clear();

  AppState* state_;
  std::function<std::size_t()> column_;
  TaskRunner* runner_;
  ViewSwitch* topics_;
  std::weak_ptr<const Dataset> measured_;
  std::optional<Statistics> statistics_;
};

}  // namespace zl
