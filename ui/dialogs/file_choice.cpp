#include "ui/dialogs/file_choice.h"

#include <QFileDialog>

#include "core/base/words.h"

namespace zl {
namespace {

QFileDialog* fileDialog(QWidget* parent, const QString& title) {
  auto* dialog = new QFileDialog(parent, title, {}, say("All files (*)"));
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  return dialog;
}

}  // namespace

void chooseInputs(QWidget* parent, const QString& title, bool several,
                  const std::function<void(const QStringList&)>& chosen) {
  QFileDialog* dialog = fileDialog(parent, title);
  dialog->setFileMode(several ? QFileDialog::ExistingFiles : QFileDialog::ExistingFile);
  QObject::connect(dialog, &QFileDialog::filesSelected, parent, chosen);
  dialog->open();
}

void chooseFolder(QWidget* parent, const QString& title, const std::function<void(const QStringList&)>& chosen) {
  QFileDialog* dialog = fileDialog(parent, title);
  dialog->setFileMode(QFileDialog::Directory);
  QObject::connect(dialog, &QFileDialog::filesSelected, parent, chosen);
  dialog->open();
}

QStringList localPathsIn(const QMimeData& data) {
  QStringList paths;
  for (const QUrl& url : data.urls()) {
    if (url.isLocalFile()) paths << url.toLocalFile();
  }
  return paths;
}

void chooseOutput(QWidget* parent, const QString& suggested, bool confirmsReplacing,
                  const std::function<void(const QString&)>& chosen, const QString& defaultSuffix) {
  QFileDialog* dialog = fileDialog(parent, say("Save as"));
  dialog->setDefaultSuffix(defaultSuffix);
  dialog->setAcceptMode(QFileDialog::AcceptSave);
  dialog->setOption(QFileDialog::DontConfirmOverwrite, !confirmsReplacing);

  dialog->selectFile(suggested);
  QObject::connect(dialog, &QFileDialog::fileSelected, parent, chosen);
  dialog->open();
}

}  // namespace zl
