#pragma once

#include <QStackedWidget>
#include <QTableWidget>
#include <array>

#include "ui/state/app_state.h"
#include "ui/widgets/parts.h"

namespace zl {

/// The selected version or change beside the one before, with links to where it came from.
class Inspector : public QWidget {
 public:
  explicit Inspector(AppState& state);

 private:
  void refresh();
  void showKey(KeyIndex key);
  void showRow(KeyIndex key, RowId row);
  void showAbsentRow(KeyIndex key, const Version& row);
  void showFinding(const Finding& finding);
  void showChange(KeyIndex key, const Record& change);
  void showValues(const QString& kind, KeyIndex key, const QString& detail, const Record* before, const Record& now,
                  const QString& beforeName = {});
  void showBookkeeping(const std::optional<Version>& before, const Version& row);
  void setFact(std::size_t line, const QString& name, const QString& text, std::function<void()> action = {});
  void setJobFact(std::size_t line, const QString& name, StepIndex step);

  AppState* state_;
  QLabel* title_;
  ElidedLabel* subject_;
  QStackedWidget* pages_;
  QTableWidget* values_;
  std::array<std::pair<QLabel*, Link*>, 5> facts_{};
};

}  // namespace zl
