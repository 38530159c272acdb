#pragma once

#include "ui/state/app_state.h"

class QMenu;

namespace zl {

// How any pane asks for an edit of the log.

void requestNewChange(AppState& state, std::optional<KeyIndex> key, Day day);
void requestRewrite(AppState& state, const Record& change);
void requestMove(AppState& state, const Record& change, int days);
void requestRemoval(AppState& state, const Record& change);

/// Those that apply to what is under the pointer.
void addEditActions(QMenu& menu, AppState& state, const std::optional<Selection>& under, Day day);

}  // namespace zl
