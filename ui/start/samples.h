#pragma once

#include <QString>
#include <vector>

#include "core/project/input_options.h"

namespace zl {

/// Data that ships inside the program, opened at the point where its story starts.
struct Sample {
  /// For --sample.
  QString name;
  QString title;
  QString story;
  QString icon;
  InputOptions options;
  std::optional<QString> startAt;
  /// Whether the corrected log is loaded at once.
  bool startsCorrected = false;
};

std::vector<Sample> samples();
/// Three columns and a fortnight, with no rows and no changes.
InputOptions emptySource();

/// The corrected log that ships with these inputs, if they are a sample that has one.
std::optional<QString> sampleCorrection(const InputOptions& options);

}  // namespace zl
