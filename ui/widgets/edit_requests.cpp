#include "ui/widgets/edit_requests.h"

#include <QMenu>

#include "core/base/words.h"
#include "ui/widgets/parts.h"

namespace zl {

void requestNewChange(AppState& state, std::optional<KeyIndex> key, Day day) {
  Q_EMIT state.editProposed({std::nullopt, suggestChange(state.dataset(), key, day)});
}

void requestRewrite(AppState& state, const Record& change) {
  const ChangeDraft draft = draftOf(state.dataset(), change);
  Q_EMIT state.editProposed({draft, draft});
}

void requestMove(AppState& state, const Record& change, int days) {
  ChangeDraft moved = draftOf(state.dataset(), change);
  moved.when = moved.when + days * Moment::perDay;
  Q_EMIT state.editRequested({draftOf(state.dataset(), change), moved});
}

void requestRemoval(AppState& state, const Record& change) {
  Q_EMIT state.editRequested({draftOf(state.dataset(), change), std::nullopt});
}

void addEditActions(QMenu& menu, AppState& state, const std::optional<Selection>& under, Day day) {
  QObject::connect(&state, &AppState::workspaceChanged, &menu, &QMenu::close);
  if (const Record* change = under ? under->change : nullptr) {
    menu.addAction(say("Edit this change…"), [&state, change] { requestRewrite(state, *change); });
    menu.addAction(say("Delete this change"), [&state, change] { requestRemoval(state, *change); });
  }
  if (under) {
    menu.addAction(say("Add a change of %1…", withoutShortcut(state.dataset().keyText(under->key).left(40))),
                   [&state, key = under->key, day] { requestNewChange(state, key, day); });
  }
  menu.addAction(say("Add a new id…"), [&state, day] { requestNewChange(state, std::nullopt, day); });
}

}  // namespace zl
