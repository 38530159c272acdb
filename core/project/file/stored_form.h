#pragma once

#include <QJsonArray>
#include <QJsonObject>

#include "core/model/dataset.h"
#include "core/project/input_options.h"

namespace zl {

// How the small parts of a project are spelled in its file. Released spellings never change: docs/projects.md.

/// Thrown on anything that a sound file could not hold.
struct Damaged : std::exception {};
inline void requireSound(bool isSo) {
  if (!isSo) throw Damaged();
}

/// A whole number from 0 up to, but not including, `limit`.
std::size_t indexFrom(const QJsonValue& value, std::size_t limit);
/// One that jobs can run for.
Day plausibleDayFrom(const QJsonValue& value);

/// Paths are kept relative to `folder`, which tells less of the machine that they were on.
QJsonObject jsonOf(const InputOptions& options, const QString& folder);
InputOptions optionsFrom(const QJsonObject& json, const QString& folder);

/// All but the files.
QJsonObject jsonOf(const Inputs& inputs);
Inputs inputsFrom(const QJsonObject& json);

/// All but the records.
QJsonObject jsonOf(const InputFile& file);
InputFile fileFrom(const QJsonObject& json);

}  // namespace zl
