#pragma once

#include <QStringList>
#include <QWidget>
#include <functional>

// File dialogs that do not block: `chosen` is called later, unless the user cancels.
namespace zl {

void chooseInputs(QWidget* parent, const QString& title, bool several,
                  const std::function<void(const QStringList&)>& chosen);
void chooseOutput(QWidget* parent, const QString& suggested, bool confirmsReplacing,
                  const std::function<void(const QString&)>& chosen);

}  // namespace zl
