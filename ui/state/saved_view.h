#pragma once

#include <QJsonObject>

#include "ui/state/app_state.h"

namespace zl {

/// The as-of day, the selection, the filter and the marks, for a project file.
void remember(const AppState& state, QJsonObject& view);
/// Whatever does not fit the open workspace is left out.
void recall(AppState& state, const QJsonObject& view);

}  // namespace zl
