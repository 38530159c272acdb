#pragma once

#include "core/lessons/question.h"
#include "core/project/modelling.h"

namespace zl {

/// Whether this answer is about the result of a modelling task, and not about a table's history.
inline bool asksAboutModel(const QString& answer) { return answer.startsWith(u"result-", Qt::CaseInsensitive); }

/// Throws UserError and Cancelled.
Question poseModelQuestion(const QString& answer, const ModelTask& task, const ModelOutcome& outcome,
                           Progress& progress);

}  // namespace zl
