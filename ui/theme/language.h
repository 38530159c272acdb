#pragma once

#include <QStringList>

namespace zl {

/// "en" and "zh_CN"
QStringList languages();
/// The first of the system's languages that the window has.
QString systemLanguage();

const QString& language();
/// It holds for what is said from now on. Widgets that exist keep their words.
void setLanguage(const QString& name);

}  // namespace zl
