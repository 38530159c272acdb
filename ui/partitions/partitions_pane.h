#pragma once

#include <QToolButton>
#include <QWidget>

#include "ui/state/app_state.h"

namespace zl {

/// The matrix or the folder tree, above a line on what the as-of query reads.
class PartitionsPane : public QWidget {
 public:
  explicit PartitionsPane(AppState& state);

  bool showsFolders() const { return folders_->isChecked(); }
  void showFolders(bool shown) { (shown ? folders_ : matrix_)->click(); }

 private:
  QToolButton* matrix_ = nullptr;
  QToolButton* folders_ = nullptr;
};

}  // namespace zl
