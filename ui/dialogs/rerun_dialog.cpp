#include "ui/dialogs/rerun_dialog.h"

#include <QPushButton>

#include "core/base/error.h"
#include "core/base/words.h"
#include "ui/theme/theme.h"
#include "ui/widgets/parts.h"

namespace zl {
namespace {

/// Throws UserError if the rerun would be refused.
QString describeRerun(const Workspace& workspace, Day from) {
  Schedule schedule{std::ranges::max(workspace.schedule, {}, &Job::day)};
  appendRerun(schedule, *workspace.dataset, from);
  const auto closeOuts =
      std::count_if(schedule.begin() + 1, schedule.end(), [](const Job& job) { return job.kind == JobKind::CloseOut; });
  QString text =
      say("The table is rewound to before %1. Then every job through %2 runs again, because each one starts from the "
          "table that the last one left.",
          from, schedule.back().day);
  if (closeOuts > 0)
    text +=
        u' ' + (closeOuts == 1 ? say("That includes a close-out.") : say("That includes %1 close-outs.", closeOuts));
  if (!workspace.staleDays.empty() && *workspace.staleDays.begin() < from) {
    text += "\n\n" + say("This leaves out the correction for %1.", *workspace.staleDays.begin());
  }
  return text;
}

Day suggestedDay(const AppState& state) {
  const Day usual = state.workspace()->suggestedRerunDay(state.job().day);
  return state.findings() ? state.findings()->rerunDay.value_or(usual) : usual;
}

}  // namespace

RerunDialog::RerunDialog(const AppState& state, QWidget* parent)
    : QDialog(parent), from_(new DayEdit(say("Rerun from"), suggestedDay(state), state.workspace()->days())) {
  setWindowTitle(say("Rerun"));
  QLabel* plan = named(paragraph(), say("What will run"));
  plan->setMinimumSize(px(420), px(96));
  plan->setAlignment(Qt::AlignTop);

  QVBoxLayout* layout = column(this, {18, 16, 18, 14}, 12);
  layout->addLayout(row({plainLabel(say("Rerun from")), from_, nullptr}, {}, 10));
  layout->addWidget(plan);
  QPushButton* rerun = addDialogButtons(*this, *layout, say("Rerun"));

  const auto describe = [this, workspace = state.workspace(), plan, rerun] {
    try {
      plan->setText(describeRerun(*workspace, day()));
      rerun->setEnabled(true);
    } catch (const UserError& refusal) {
      plan->setText(refusal.message());
      rerun->setEnabled(false);
    }
  };
  connect(from_, &QDateEdit::dateChanged, this, describe);
  describe();
}

}  // namespace zl
