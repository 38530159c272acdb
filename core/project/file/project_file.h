#pragma once

#include <QJsonObject>

#include "core/project/workspace.h"

namespace zl {

// A project is one SQLite file, which docs/projects.md describes. Everything here throws UserError and Cancelled.

struct Project {
  SharedWorkspace workspace;
  StepIndex cursor = 0;
  /// Whatever else the window needs to look the same.
  QJsonObject view;
};

inline bool isProjectName(const QString& path) { return path.endsWith(u".zlab", Qt::CaseInsensitive); }

/// Whatever happens meanwhile, `path` is then the old file or the new one, whole.
void saveProject(const Project& project, const QString& path, Progress& progress);
/// It writes nothing, and reads no other file.
Project openProject(const QString& path, Progress& progress);

/// Throws if the options name anything that a project settles by itself.
void refuseOtherInputs(InputOptions options);
/// For commands. With `options.table` set, its table is the one that the project's last job left, replays aside.
Dataset projectDataset(const InputOptions& options, Progress& progress);

}  // namespace zl
