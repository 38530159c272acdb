#include "ui/theme/language.h"

#include <QCoreApplication>
#include <QLibraryInfo>
#include <QLocale>
#include <QTranslator>

namespace zl {
namespace {

QString& current() {
  static QString name = QStringLiteral("en");
  return name;
}

}  // namespace

QStringList languages() { return {"en", "zh_CN"}; }

QString systemLanguage() {
  for (const QString& name : QLocale::system().uiLanguages()) {
    const QLocale::Language spoken = QLocale(name).language();
    if (spoken == QLocale::Chinese) return QStringLiteral("zh_CN");
    if (spoken == QLocale::English) break;
  }
  return QStringLiteral("en");
}

const QString& language() { return current(); }

void setLanguage(const QString& name) {
  current() = name;
  for (QTranslator* old : QCoreApplication::instance()->findChildren<QTranslator*>(Qt::FindDirectChildrenOnly))
    delete old;
  QLocale::setDefault(QLocale(name));
  if (name == u"en") return;
  for (const QString& path :
       {QLibraryInfo::path(QLibraryInfo::TranslationsPath) + "/qtbase_" + name, ":/translations/" + name}) {
    auto* translator = new QTranslator(QCoreApplication::instance());
    if (translator->load(path)) QCoreApplication::installTranslator(translator);
  }
}

}  // namespace zl
