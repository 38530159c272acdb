#include "ui/start/recent_inputs.h"

#include <QFileInfo>
#include <QSettings>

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
    InputOptions& options = recent.emplace_back();
    for (const OptionSpec& spec : optionSpecs()) {
      if (saved.contains(spec.name)) options.*spec.field = saved[spec.name].toString();
    }
    for (const PathListSpec& spec : pathListSpecs()) options.*spec.field = saved[spec.name].toStringList();
  }
  return recent;
}

void rememberInputs(const InputOptions& options) {
  if (options.paths().front().startsWith(u":/")) return;
  QVariantMap saved;
  for (const PathListSpec& spec : pathListSpecs()) saved[spec.name] = absolute(options.*spec.field);
  for (const OptionSpec& spec : optionSpecs()) {
    const InputOptions::Text& value = options.*spec.field;
    if (value) saved[spec.name] = spec.takesPath() ? absolute({*value}).front() : *value;
  }
  constexpr qsizetype most = 4;
  QSettings settings;
  QVariantList recent = settings.value("recent").toList();
  recent.removeIf([&](const QVariant& entry) {
    return std::ranges::all_of(std::array{"table", "dimension", "changes", "snapshots"}, [&](const char* name) {
      return entry.toMap().value(name).toStringList() == saved.value(name).toStringList();
    });
  });
  recent.prepend(saved);
  settings.setValue("recent", recent.mid(0, most));
}

}  // namespace zl
