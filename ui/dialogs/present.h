#pragma once

#include <QDialog>

namespace zl {

/// Shows a dialog without blocking, calls `accepted(dialog)` if the user agrees, and deletes it.
template <class Dialog, class Accepted>
void present(Dialog* dialog, Accepted accepted) {
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  QObject::connect(dialog, &QDialog::accepted, dialog, [dialog, accepted] { accepted(*dialog); });
  dialog->open();
}

}  // namespace zl
