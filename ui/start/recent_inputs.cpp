#include "ui/start/recent_inputs.h"

#include <QDir>
#include <QFileInfo>
#include <QSettings>

#include "core/base/words.h"

namespace zl {
namespace {

QStringList absolute(QStringList paths) {
  for (QString& path : paths) path = QFileInfo(path).absoluteFilePath();
  return paths;
}

}  // namespace

std::vector<InputOptions> recentInputs() {
  std::vector<InputOptions> recent;
  for (const QVariant& entry : QSettings().value("recent").toList()) {
    const QVariantMap saved = entry.toMap();
    recent.push_back(saved.contains("project") ? InputOptions{.project = saved["project"].toString()}
                                               : optionsWith(saved));
  }
  return recent;
}

QString titleOf(const InputOptions& options) {
  const QStringList paths = options.project ? QStringList(*options.project) : options.paths();
  QStringList names;
  for (const QString& path : paths) names << QFileInfo(path).fileName();
  return say("%1  in %2", names.join(", "), QDir::toNativeSeparators(QFileInfo(paths.value(0)).path()));
}

void rememberInputs(const InputOptions& options) {
  if (options.paths().value(0).startsWith(u":/")) return;
  QVariantMap saved;
  if (options.project) saved["project"] = absolute({*options.project}).front();
  for (const PathListSpec& spec : pathListSpecs()) saved[spec.name] = absolute(options.*spec.field);
  for (const OptionSpec& spec : optionSpecs()) {
    const InputOptions::Text& value = options.*spec.field;
    if (value) saved[spec.name] = spec.takesPath() ? absolute({*value}).front() : *value;
  }
  constexpr qsizetype most = 4;
  QSettings settings;
  QVariantList recent = settings.value("recent").toList();
  recent.removeIf([&](const QVariant& entry) {
    return std::ranges::all_of(
        std::array{"project", "table", "dimension", "changes", "snapshots"},
        [&](const char* name) { return entry.toMap().value(name).toStringList() == saved.value(name).toStringList(); });
  });
  recent.prepend(saved);
  settings.setValue("recent", recent.mid(0, most));
}

}  // namespace zl
