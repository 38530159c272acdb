#pragma once

#include <QWidget>

#include "ui/state/app_state.h"

namespace zl {

/// The matrix or the folder tree, above a line on what the as-of query reads.
class PartitionsPane : public QWidget {
 public:
  explicit PartitionsPane(AppState& state);
};

}  // namespace zl
