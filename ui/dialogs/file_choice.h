#pragma once

#include <QMimeData>
#include <QStringList>
#include <QWidget>
#include <functional>

// File dialogs that do not block: `chosen` is called later, unless the user cancels.
namespace zl {

void chooseInputs(QWidget* parent, const QString& title, bool several,
                  const std::function<void(const QStringList&)>& chosen);
void chooseFolder(QWidget* parent, const QString& title, const std::function<void(const QStringList&)>& chosen);
void chooseOutput(QWidget* parent, const QString& suggested, bool confirmsReplacing,
                  const std::function<void(const QString&)>& chosen, const QString& defaultSuffix = {});

/// The files and folders that were dropped or copied.
QStringList localPathsIn(const QMimeData& data);

}  // namespace zl
